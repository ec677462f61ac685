//! The part of the table where the game is played. From above, that is the picture. From the table's edge, the picture
//! also has a room in it, and the far players are no nearer to its border than the pieces are.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::calibration::Perspective;
use crate::color::median;

/// Half its width and depth, in units of the latter.
const SHAPE: Vec2 = Vec2::new(1.33, 1.0);

/// Its lengths are those of `Perspective`.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct PlayArea {
    pub perspective: Perspective,
    middle: Vec2,
    half_depth: f32,
}

impl PlayArea {
    /// Around pieces at these places in a picture, unless that was taken from above.
    pub fn around(pieces: &[Vec2], half_depth: f32, perspective: Perspective, picture: Vec2) -> Option<Self> {
        let on_table = || pieces.iter().map(|&at| perspective.table_from_image(at, picture));
        let middle = Vec2::new(median(on_table().map(|at| at.x))?, median(on_table().map(|at| at.y))?);
        perspective.is_oblique().then_some(Self { perspective, middle, half_depth })
    }

    /// From -1 to 1 across it and towards the camera.
    pub fn outwards(&self, at: Vec2, picture: Vec2) -> Vec2 {
        (self.perspective.table_from_image(at, picture) - self.middle) / (SHAPE * self.half_depth)
    }

    /// How far inside it a place is, as a share of its depth.
    pub(super) fn depth(&self, at: Vec2, picture: Vec2) -> f32 {
        ((1.0 - self.outwards(at, picture).abs()) * SHAPE).min_element() / 2.0
    }
}
