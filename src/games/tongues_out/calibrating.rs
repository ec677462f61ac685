//! How the set-up looks at the pieces.

use anyhow::Result;
use image::RgbImage;

use super::sight::toys;
use super::{TonguesOut, teaching};
use crate::calibration::{Calibrating, Learnt, Profile, Showing, ShownColors, Spread};
use crate::vision::Stages;

impl Calibrating for TonguesOut {
    const DEFAULT_PROFILE: &str = include_str!("../../../calibration/tongues-out.toml");
    const PIECES: &str = "pugs";
    const STEEPEST_DEGREES: f32 = 60.0;
    const SHOWN_COLORS: Option<ShownColors> =
        Some(ShownColors { learn_face: teaching::learn_face, learn_squeeze: teaching::learn_squeeze });

    fn learn(profile: Profile, showing: Showing) -> Result<Learnt> {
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
