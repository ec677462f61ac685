//! The pieces that a profile finds in one picture, for a user to check and point at.

use glam::{Vec2, Vec3};
use image::RgbImage;
use rules::Color;

pub struct Survey {
    /// The pieces, drawn over the picture.
    pub overlay: RgbImage,
    pub pieces: Vec<Piece>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Piece {
    /// The id of the sentence that names it, by its `$number` and `$color`.
    pub words: &'static str,
    pub at: Vec2,
    /// The colour that it was taken for.
    pub color: Option<Color>,
    /// The colour that was measured, if pointing at it can teach that.
    pub rgb: Option<Vec3>,
}
