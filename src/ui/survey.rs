//! The pieces that a profile finds in one picture, for a user to check and point at.

use anyhow::Result;
use glam::{Vec2, Vec3};
use image::RgbImage;

use super::GameScreen;
use crate::calibration::Profile;
use crate::games::with_game;
use crate::rules::Color;

pub struct Survey {
    /// The pieces, drawn over the picture.
    pub overlay: RgbImage,
    pub pieces: Vec<Piece>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Piece {
    pub kind: PieceKind,
    pub at: Vec2,
}

#[derive(Debug, Clone, PartialEq)]
pub enum PieceKind {
    /// With the colour that it was taken for, and the one that was measured.
    Dog(Color, Vec3),
    Ball,
    Die(Color),
    Pug,
}

pub(super) fn survey(picture: &RgbImage, profile: &Profile) -> Result<Survey> {
    with_game!(profile.game, G => G::survey(picture, profile))
}
