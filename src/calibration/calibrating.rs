//! What calibration and the advice on aiming need of each game.

use anyhow::Result;
use glam::Vec2;
use image::RgbImage;

use super::{Caution, Learnt, Profile, Showing};
use crate::rules::Color;

pub trait Calibrating {
    /// The text of the profile for a table that has not been calibrated.
    const DEFAULT_PROFILE: &str;
    /// What `Learnt::pieces` counts, in English.
    const PIECES: &str;
    /// Past this tilt, many readings become questions.
    const STEEPEST_DEGREES: f32;
    /// For a game whose colours are taught one picture at a time, and so may be any.
    const SHOWN_COLORS: Option<ShownColors> = None;

    fn learn(profile: Profile, showing: Showing) -> Result<Learnt>;

    fn spread(picture: &RgbImage, profile: &Profile) -> Result<Spread>;
}

pub struct ShownColors {
    pub learn_face: LearnFace,
    pub learn_squeeze: fn(&mut Profile, &RgbImage) -> Result<Vec<Caution>>,
}

/// The first picture shows the colour, and the second the bare table.
type LearnFace = fn(&mut Profile, &Color, &RgbImage, Option<&RgbImage>) -> Result<Vec<Caution>>;

/// The pieces as they are laid out for aiming the camera. Each is a place and a size in pixels.
pub struct Spread {
    pub pieces: Vec<(Vec2, f32)>,
    /// Those of one true size, which show the tilt.
    pub alike: Vec<(Vec2, f32)>,
    /// How many there should be.
    pub wanted: usize,
    pub is_small: bool,
}

impl Profile {
    /// `None` unless its game's colours are taught one picture at a time.
    pub fn shown_colors(&self) -> Option<ShownColors> {
        crate::with_game!(self.game, G => G::SHOWN_COLORS)
    }
}
