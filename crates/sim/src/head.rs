//! Someone who leans over the table: hair or a cap, a face and shoulders.

use glam::{Mat3, Vec2, Vec3};

use super::Random;
use super::random::hsv;
use super::render::{Paint, Part, Print, Solid};

#[derive(Clone)]
pub struct Head {
    radius_mm: f32,
    hair: Paint,
    skin: Paint,
    shirt: Paint,
    /// How much of the brow shows from above, in radii.
    brow: f32,
    /// The ends of plaits and bunches, in radii.
    bunches: Vec<Vec3>,
    peak: Option<Paint>,
}

impl Head {
    pub fn random(rng: &mut Random) -> Self {
        let (tone, fairness, has_cap) = (rng.between(0.22, 0.98), rng.between(0.0, 1.0).powi(2), rng.odds(0.15));
        let color = match rng.below(8) {
            _ if has_cap => rng.color(),
            0 => hsv(rng.between(10.0, 24.0), 0.8, rng.between(0.35, 0.75)),
            1 => Vec3::splat(rng.between(0.05, 0.8)),
            _ => hsv(20.0 + 22.0 * fairness, rng.between(0.4, 0.7), 0.07 + 0.75 * fairness),
        };
        let strands = Vec2::new(rng.scale(15.0, 150.0), rng.scale(1.2, 8.0));
        let ink = color * rng.between(0.55, 0.92);
        let hair = Paint { print: Print::blots(rng, ink, strands, 0.45), ..Paint::new(color, rng.between(0.0, 0.2)) };
        let bunch = |rng: &mut Random| Vec3::new(rng.between(-1.3, 0.3), rng.around(1.4), -rng.between(0.0, 1.2));
        let (ink, size_mm) = (rng.color(), rng.scale(15.0, 90.0));
        let print = if rng.odds(0.4) { Print::any(rng, ink, size_mm) } else { Print::Plain };
        Self {
            radius_mm: rng.between(62.0, 92.0),
            hair,
            skin: Paint::new(hsv(rng.between(10.0, 30.0), 0.68 - 0.45 * tone + rng.around(0.1), tone), 0.05),
            shirt: Paint { print, ..Paint::new(rng.color(), 0.0) },
            brow: rng.between(0.0, 0.55),
            bunches: (0..rng.pick(&[0, 0, 1, 2])).map(|_| bunch(rng)).collect(),
            peak: has_cap.then(|| Paint::new(color * 0.8, 0.0)),
        }
    }

    /// The same head held up, so that its face shows.
    pub fn upright(&self, at: Vec3, facing: Vec2, skin: Paint, out: &mut Vec<Solid>) {
        let (turn, radius) =
            (Mat3::from_rotation_z(facing.to_angle()) * Mat3::from_rotation_y(self.brow), self.radius_mm);
        let mut lump = |middle: Vec3, half_size: Vec3, paint: Paint| {
            out.push(Solid::ellipsoid(at + turn * middle * radius, turn, half_size * radius, paint, Part::Body));
        };
        let lips = Paint::new(skin.color * Vec3::new(0.95, 0.45, 0.5), 0.2);
        lump(Vec3::ZERO, Vec3::new(0.95, 0.86, 1.1), skin);
        lump(Vec3::new(-0.22, 0.0, 0.25), Vec3::new(1.05, 0.98, 1.02), self.hair);
        lump(Vec3::new(0.93, 0.0, -0.2), Vec3::new(0.14, 0.13, 0.17), skin);
        lump(Vec3::new(0.76, 0.0, -0.56), Vec3::new(0.1, 0.26, 0.06 + 0.15 * self.brow), lips);
        for side in [-1.0, 1.0] {
            lump(Vec3::new(0.82, 0.34 * side, 0.08), Vec3::new(0.08, 0.15, 0.08), Paint::new(Vec3::splat(0.9), 0.3));
            lump(Vec3::new(0.87, 0.34 * side, 0.08), Vec3::splat(0.07), Paint::new(Vec3::splat(0.08), 0.5));
        }
        self.bunches.iter().for_each(|&bunch| lump(bunch, Vec3::new(0.3, 0.3, 0.7), self.hair));
        self.peak.inspect(|&paint| lump(Vec3::new(0.8, 0.0, 0.6), Vec3::new(0.8, 0.8, 0.08), paint));
    }

    pub fn solids(&self, at: Vec3, facing: Vec2, out: &mut Vec<Solid>) {
        let (turn, radius) = (Mat3::from_rotation_z(facing.to_angle()), self.radius_mm);
        let mut lump = |middle: Vec3, half_size: Vec3, paint: Paint| {
            out.push(Solid::ellipsoid(at + turn * middle * radius, turn, half_size * radius, paint, Part::Body));
        };
        lump(Vec3::ZERO, Vec3::new(1.12, 1.0, 1.0), self.hair);
        lump(Vec3::new(self.brow, 0.0, -0.45), Vec3::new(0.9, 0.85, 0.9), self.skin);
        lump(Vec3::new(self.brow + 0.85, 0.0, -0.6), Vec3::splat(0.14), self.skin);
        lump(Vec3::new(-1.7, 0.0, -1.5), Vec3::new(1.3, 2.1, 1.2), self.shirt);
        self.bunches.iter().for_each(|&bunch| lump(bunch, Vec3::new(0.55, 0.3, 0.5), self.hair));
        self.peak.inspect(|&paint| lump(Vec3::new(1.0, 0.0, 0.0), Vec3::new(0.8, 0.8, 0.08), paint));
    }
}
