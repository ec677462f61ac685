//! The cards that lie on a table.

use glam::{Vec2, Vec3};

use super::surface::{edge, hash, noise};
use crate::random::hsv;

/// A printed card with six spaces.
#[derive(Clone)]
pub struct Card {
    pub centre: Vec2,
    pub along: Vec2,
    pub half_size: Vec2,
    pub paper: Vec3,
    pub ink: Vec3,
    /// The seed of a drawing of ponds, paths and flowers, on which the spaces are only outlined.
    pub drawing: Option<f32>,
}

impl Card {
    /// The middle of one of the six spaces.
    pub fn space(&self, index: usize) -> Vec2 {
        let local = Vec2::new((index % 3) as f32 * 0.64 - 0.64, (index / 3) as f32 - 0.5) * self.half_size;
        self.centre + self.along.rotate(local)
    }

    pub(super) fn color_at(&self, table_mm: Vec2) -> Option<Vec3> {
        let from_centre = table_mm - self.centre;
        let local = Vec2::new(from_centre.dot(self.along), from_centre.dot(self.along.perp()));
        if local.abs().cmpgt(self.half_size).any() {
            return None;
        }
        let from_space = (0..6).map(|index| self.space(index).distance(table_mm)).fold(f32::MAX, f32::min);
        let radius = self.half_size.y * 0.38;
        if let Some(seed) = self.drawing {
            let outline = edge((from_space - radius).abs() - 0.4 - hash(Vec2::splat(seed)));
            return Some(self.drawn(local, seed).lerp(self.ink, outline));
        }
        let flower = local / 11.0;
        let lot = hash(flower.round());
        Some(if from_space < radius * 0.45 && noise(local / 5.0) > 0.5 {
            Vec3::splat(0.95)
        } else if from_space > radius && lot < 0.2 && flower.distance(flower.round()) < 0.15 + lot {
            hsv(lot * 36000.0, 0.85, 0.9)
        } else {
            self.paper.lerp(self.ink, edge(from_space - radius)) * (0.92 + 0.16 * noise(local / 2.0))
        })
    }

    fn drawn(&self, local: Vec2, seed: f32) -> Vec3 {
        let lot = |salt: f32| hash(Vec2::new(seed, salt));
        let paint = |salt: f32| hsv(360.0 * lot(salt), 0.25 + 0.65 * lot(salt + 1.0), 0.65 + 0.35 * lot(salt + 2.0));
        let pond = edge(60.0 * (0.68 - noise(local / 38.0 + seed)));
        let path = edge(70.0 * (noise(local / 70.0 - seed) - 0.5).abs() - 7.0 * lot(1.0));
        let period_mm = 12.0 + 16.0 * lot(2.0);
        let cell = (local / period_mm + seed).round();
        let own = |salt: f32| hash(cell + 31.0 * salt);
        let from_flower = Vec2::from_angle(6.3 * own(1.0)).rotate(local - (cell - seed) * period_mm);
        let petal = (from_flower * Vec2::new(1.0, 1.0 + own(2.0))).length() - 2.0 - 4.5 * own(3.0);
        let flower = edge(petal) * f32::from(own(4.0) < 0.15 + 0.4 * lot(3.0));
        self.paper
            .lerp(paint(4.0), pond)
            .lerp(paint(7.0), path)
            .lerp(hsv(360.0 * own(5.0), 0.5 + 0.45 * own(6.0), 0.92), flower)
    }
}
