//! This game's part of the profile: only the size of its die.

use anyhow::{Context, Result};
use glam::Vec2;
use image::RgbImage;
use serde::{Deserialize, Serialize};
use vision::calibration::{Learnt, Pieces, Showing, Spread, check_sizes};

use super::sight::{middle_of, white_in};

pub type Profile = vision::calibration::Profile<Die>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Die {
    /// In picture heights.
    width: f32,
}

/// Its middle and its width, in pixels.
fn die_in(picture: &RgbImage) -> Result<Option<(Vec2, f32)>> {
    let white = white_in(picture)?;
    Ok(middle_of(&white).map(|at| (at, (white.iter().filter(|&&level| level > 0).count() as f32).sqrt())))
}

impl Pieces for Die {
    const GAME: &str = "highest-die";
    const SECTION: &str = "dice";
    const DEFAULT_PROFILE: &str = r#"
        version = 1
        game = "highest-die"
        palette = [{ name = "white", rgb = [240, 240, 240] }, { name = "black", rgb = [15, 15, 15] }]"#;
    const STEEPEST_DEGREES: f32 = 30.0;

    fn check(&self) -> Result<()> {
        check_sizes([self.width])
    }

    fn learn(mut profile: Profile, Showing { pieces, .. }: Showing) -> Result<Learnt<Self>> {
        let (_, width_px) = die_in(pieces)?.context("no die was found: lay a white one on a dark table")?;
        profile.pieces = Some(Self { width: width_px / pieces.height() as f32 });
        Ok(Learnt { profile, overlay: pieces.clone(), pieces: 1, cautions: Vec::new() })
    }

    fn spread(picture: &RgbImage, _: &Profile) -> Result<Spread> {
        Ok(Spread { pieces: Vec::from_iter(die_in(picture)?), alike: Vec::new(), wanted: 1, is_small: false })
    }
}
