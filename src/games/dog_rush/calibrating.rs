//! How the set-up looks at the pieces.

use anyhow::Result;
use image::RgbImage;

use super::sight::leads;
use super::{DogRush, teaching};
use crate::calibration::{Calibrating, Learnt, Profile, Showing, Spread};
use crate::rules::Dog;
use crate::vision::Stages;

impl Calibrating for DogRush {
    const DEFAULT_PROFILE: &str = include_str!("../../../calibration/dog-rush.toml");
    const PIECES: &str = "leads";
    /// A tilt crowds the cords.
    const STEEPEST_DEGREES: f32 = 30.0;

    fn learn(profile: Profile, showing: Showing) -> Result<Learnt> {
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
