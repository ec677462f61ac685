//! Long lines in a table top that are no cords: folds in a cloth, seams, and the hem of a mat.

use glam::{Vec2, Vec3};

use super::surface::{edge, noise};
use crate::Random;

#[derive(Clone)]
pub struct Crease {
    through: Vec2,
    across: Vec2,
    /// How far it wanders from a straight line.
    wander_mm: f32,
    width_mm: f32,
    depth: f32,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    /// Lit on one flank and shaded on the other.
    Fold,
    /// A groove between two boards, with a lip that catches the light.
    Seam,
    /// A cloth of this colour begins here, and casts a thin shadow.
    Hem(Vec3),
}

impl Crease {
    /// One that passes within `reach_mm` of `near`.
    pub fn random(rng: &mut Random, near: Vec2, reach_mm: f32) -> Self {
        let cloth = rng.color();
        let kind = rng.pick(&[Kind::Fold, Kind::Seam, Kind::Hem(cloth), Kind::Hem(cloth)]);
        Self {
            through: near + rng.within(Vec2::splat(reach_mm)),
            across: rng.direction(),
            wander_mm: if matches!(kind, Kind::Seam) { 0.0 } else { rng.scale(2.0, 60.0) },
            width_mm: if matches!(kind, Kind::Fold) { rng.scale(1.5, 9.0) } else { rng.scale(0.6, 4.0) },
            depth: rng.between(0.2, 0.8),
            kind,
        }
    }

    pub fn over(&self, color: Vec3, at: Vec2) -> Vec3 {
        let offset = at - self.through;
        let along = Vec2::new(offset.dot(self.across.perp()) / 130.0, self.through.x);
        let past_mm = offset.dot(self.across) + self.wander_mm * (noise(along) - 0.5);
        let past = past_mm / self.width_mm;
        let bell = |middle: f32| (-(past - middle).powi(2)).exp();
        match self.kind {
            Kind::Fold => color * (1.0 + self.depth * noise(along * 1.7) * (0.6 * bell(0.8) - bell(-0.8))),
            Kind::Seam => color * (1.0 + self.depth * (0.25 * bell(1.6) - bell(0.0))),
            Kind::Hem(cloth) => {
                let woven =
                    cloth * (0.92 + 0.16 * noise(at / 1.5)) * (1.0 + 0.3 * self.depth * (bell(1.0) - bell(3.5)));
                (color * (1.0 - self.depth * bell(0.0))).lerp(woven, edge(-past_mm))
            }
        }
    }
}
