//! This game's part of the profile, and how the set-up looks at the pieces.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use image::RgbImage;
use rules::{Dog, GameKind};
use serde::{Deserialize, Serialize};
use vision::Stages;
use vision::calibration::{Learnt, Pieces, Showing, Spread, check_sizes};
use vision::silhouette::Silhouette;

use super::sight::leads;
use super::teaching;

pub type Profile = vision::calibration::Profile<Leads>;

/// Sizes are in picture heights at the picture's middle.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Leads {
    pub length: f32,
    pub cord_width: f32,
    pub ball_width: f32,
    #[serde(default)]
    pub ball_rgbs: Vec<[u8; 3]>,
    /// Each is marked where its lead is tied on.
    #[serde(default)]
    pub dogs: BTreeMap<Dog, Silhouette>,
    /// Whether the sizes were measured in play, and not at set-up. Such sizes last for one match.
    #[serde(skip)]
    pub were_dropped: bool,
}

impl Pieces for Leads {
    const GAME: &str = GameKind::DogRush.name();
    const DEFAULT_PROFILE: &str = include_str!("../profile.toml");
    const SECTION: &str = "leads";
    const STEEPEST_DEGREES: f32 = 60.0;

    fn check(&self) -> Result<()> {
        ensure!(self.dogs.values().all(Silhouette::is_sound), "a dog's shape in it is empty or too large");
        check_sizes(
            [self.length, self.cord_width, self.ball_width].into_iter().chain(self.dogs.values().map(|dog| dog.square)),
        )
    }

    fn learn(profile: Profile, showing: Showing) -> Result<Learnt<Self>> {
        teaching::learn(profile, showing)
    }

    fn spread(picture: &RgbImage, profile: &Profile) -> Result<Spread> {
        let tangle = leads::read(picture, profile, &Dog::ALL, &mut Stages::default())?;
        let dogs = tangle.leads.iter().map(|lead| (lead.dog_at, 2.0 * lead.dog_radius_px));
        Ok(Spread {
            pieces: dogs.chain(tangle.balls.iter().copied()).collect(),
            wanted: 2 * tangle.leads.len().max(tangle.balls.len()).max(3),
            is_small: tangle.cord_width_px < 2.8,
            alike: tangle.balls,
        })
    }
}
