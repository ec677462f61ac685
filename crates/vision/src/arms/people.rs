//! Where the picture shows anyone's arm, head or body.

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::network::Region;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct People {
    /// The part of the picture that the cells cover, row by row.
    pub(super) window: Region,
    pub(super) cells: IVec2,
    pub(super) is_someone: Vec<bool>,
}

impl People {
    /// With so many cells across and down, each asked about at its middle.
    pub fn wherever(window: Region, cells: IVec2, is_someone_at: impl Fn(Vec2) -> bool) -> Self {
        let middle = |cell: i32| (IVec2::new(cell % cells.x, cell / cells.x).as_vec2() + 0.5) / cells.as_vec2();
        let is_someone =
            (0..cells.element_product()).map(|cell| is_someone_at(window.low + middle(cell) * window.size()));
        Self { window, cells, is_someone: is_someone.collect() }
    }

    pub fn is_empty(&self) -> bool {
        !self.is_someone.contains(&true)
    }

    /// Whether anyone comes within reach of a point.
    pub fn hide(&self, at: Vec2, reach_px: f32) -> bool {
        if self.is_someone.is_empty() {
            return false;
        }
        let scale = self.cells.as_vec2() / self.window.size();
        let (middle, reach) = ((at - self.window.low + 0.5) * scale, reach_px * scale.element_sum() / 2.0);
        let [low, high] = [middle - reach, middle + reach].map(|it| it.as_ivec2().clamp(IVec2::ZERO, self.cells - 1));
        (low.y..=high.y).any(|y| (low.x..=high.x).any(|x| self.is_someone[(y * self.cells.x + x) as usize]))
    }
}
