//! A second colour on a solid: stripes, spots, grain or hair.

use glam::{Vec2, Vec3};

use super::Paint;
use super::surface::noise;
use crate::Random;

#[derive(Clone, Copy, PartialEq)]
pub enum Print {
    Plain,
    /// `per_mm` counts stripes along the solid and across it.
    Stripes {
        ink: Vec3,
        per_mm: Vec2,
        share: f32,
    },
    Blots {
        ink: Vec3,
        size_mm: Vec2,
        share: f32,
        seed: f32,
    },
}

impl Print {
    pub fn any(rng: &mut Random, ink: Vec3, size_mm: f32) -> Self {
        if rng.odds(0.5) {
            let per_mm = Vec2::new(1.0, rng.around(1.5)) / size_mm;
            Self::Stripes { ink, per_mm, share: rng.between(0.15, 0.5) }
        } else {
            let share = rng.between(0.2, 0.45);
            Self::blots(rng, ink, Vec2::splat(0.6 * size_mm), share)
        }
    }

    pub fn blots(rng: &mut Random, ink: Vec3, size_mm: Vec2, share: f32) -> Self {
        Self::Blots { ink, size_mm, share, seed: rng.around(500.0) }
    }
}

impl Paint {
    /// As it is at a place on its solid, in millimetres along and across.
    pub(super) fn at(self, place: Vec2) -> Self {
        let (ink, inside) = match self.print {
            Print::Plain => return self,
            Print::Stripes { ink, per_mm, share } => {
                (ink, (share / 2.0 - (place.dot(per_mm).rem_euclid(1.0) - 0.5).abs()) / per_mm.length())
            }
            Print::Blots { ink, size_mm, share, seed } => (ink, 8.0 * (share - noise(place / size_mm + seed))),
        };
        Self { color: self.color.lerp(ink, (0.5 + 1.5 * inside).clamp(0.0, 1.0)), ..self }
    }
}
