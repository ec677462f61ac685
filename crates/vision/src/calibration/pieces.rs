//! A game's own part of the profile, and how it is learnt.

use std::fmt::Debug;

use anyhow::Result;
use glam::Vec2;
use image::RgbImage;
use rules::Color;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Caution, Learnt, Profile, Showing};

pub trait Pieces: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static {
    const GAME: &str;
    /// Its table in the profile's file, and in English what `Learnt::pieces` counts.
    const SECTION: &str;
    /// The text of the profile for a table that has not been calibrated.
    const DEFAULT_PROFILE: &str;
    /// Past this tilt, many readings become questions.
    const STEEPEST_DEGREES: f32;
    /// For a game whose colours are taught one picture at a time, and so may be any.
    const SHOWN_COLORS: Option<ShownColors<Self>> = None;

    /// Refuses what no calibration could have written.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// What still holds when the box has moved to another table, or the camera to another place.
    fn on_another_table(self) -> Option<Self> {
        None
    }

    fn learn(profile: Profile<Self>, showing: Showing) -> Result<Learnt<Self>>;

    fn spread(picture: &RgbImage, profile: &Profile<Self>) -> Result<Spread>;
}

pub struct ShownColors<P> {
    pub learn_face: LearnFace<P>,
    pub learn_squeeze: fn(&mut Profile<P>, &RgbImage) -> Result<Vec<Caution>>,
}

/// The first picture shows the colour, and the second the bare table.
type LearnFace<P> = fn(&mut Profile<P>, &Color, &RgbImage, Option<&RgbImage>) -> Result<Vec<Caution>>;

/// The pieces as they are laid out for aiming the camera. Each is a place and a size in pixels.
pub struct Spread {
    pub pieces: Vec<(Vec2, f32)>,
    /// Those of one true size, which show the tilt.
    pub alike: Vec<(Vec2, f32)>,
    /// How many there should be.
    pub wanted: usize,
    pub is_small: bool,
}
