//! This game's part of the profile, and how the set-up looks at the pieces.

use anyhow::{Result, ensure};
use glam::Vec2;
use image::RgbImage;
use rules::GameKind;
use serde::{Deserialize, Serialize};
use vision::Stages;
use vision::calibration::{Learnt, Pieces, Showing, ShownColors, Spread, check_sizes};
use vision::marks::Marks;
use vision::rings::Rings;

use super::sight::toys;
use super::teaching;

pub type Profile = vision::calibration::Profile<Pugs>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Pugs {
    /// In picture heights at the picture's middle.
    pub length: f32,
    /// The dice's body in the light of set-up. It serves as a white card if it is pale.
    pub die_rgb: Option<[u8; 3]>,
    pub look: Option<Rings>,
    /// Whether the network does not know these pugs, so that they are found by their look.
    #[serde(default)]
    pub are_strange: bool,
    pub dice: Option<Dice>,
    pub tongues: Option<Tongues>,
    /// Collars and the like that were taken for tongues: each one's colour, and how plain it seemed.
    #[serde(default)]
    pub trimmings: Vec<([u8; 3], f32)>,
    #[serde(default)]
    pub marks: Marks,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Dice {
    /// In pug lengths.
    pub width: f32,
    /// Whether the network does not know these dice, so that they are found by their look.
    pub are_strange: bool,
    /// How the top of a die that lies flat leans.
    pub level: Option<Vec2>,
}

/// The tongues that were shown, of which the network may make less than of those that it was trained on.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Tongues {
    pub shown: u16,
    pub plainness: f32,
}

impl Pieces for Pugs {
    const GAME: &str = GameKind::TonguesOut.name();
    const DEFAULT_PROFILE: &str = include_str!("../profile.toml");
    const SECTION: &str = "pugs";
    const STEEPEST_DEGREES: f32 = 60.0;
    const SHOWN_COLORS: Option<ShownColors<Self>> =
        Some(ShownColors { learn_face: teaching::learn_face, learn_squeeze: teaching::learn_squeeze });

    fn check(&self) -> Result<()> {
        let is_plain = self.tongues.is_none_or(|tongues| (0.01..=1.0).contains(&tongues.plainness));
        ensure!(is_plain, "its plainness is not between 0.01 and 1");
        check_sizes([self.length, self.dice.map_or(1.0, |dice| dice.width)])
    }

    fn on_another_table(self) -> Option<Self> {
        let dice = self.dice.map(|dice| Dice { level: None, ..dice });
        Some(Self { die_rgb: None, dice, marks: Marks::default(), ..self })
    }

    fn learn(profile: Profile, showing: Showing) -> Result<Learnt<Self>> {
        teaching::learn(profile, showing)
    }

    fn spread(picture: &RgbImage, profile: &Profile) -> Result<Spread> {
        let toys = toys::read(picture, profile, &mut Stages::default())?;
        let pugs: Vec<_> = toys.plain_pugs().map(|pug| (pug.at, pug.length_px)).collect();
        let dice = toys.dice.iter().map(|die| (die.at, 20.0));
        Ok(Spread {
            pieces: pugs.iter().copied().chain(dice).collect(),
            alike: pugs,
            wanted: 14,
            is_small: toys.pug_px().is_some_and(|px| px < 36.0),
        })
    }
}
