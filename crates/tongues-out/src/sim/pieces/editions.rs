//! Whatever another maker might put in the box.

use glam::{Vec2, Vec3};
use sim::Random;
use sim::random::hsv;
use sim::render::{Motif, Paint, Print};

use super::Pieces;

/// The first lumps of a pug. Each side's ear, eye and two paws follow.
const BODY: usize = 0;
const HEAD: usize = 1;
const MUZZLE: usize = 2;
const EYES: [usize; 2] = [5, 9];

impl Pieces {
    pub fn any(rng: &mut Random) -> Self {
        let mut pieces = Self::random(rng);
        pieces.dress_pugs(rng);
        pieces.print_dice(rng);
        let pallor = rng.between(-0.25, 0.25).max(0.0);
        pieces.tongue_colors = pieces
            .colors
            .map(|color| (color.lerp(Vec3::ONE, pallor) * rng.tint(0.05) * rng.between(0.88, 1.08)).saturate());
        pieces.tongue_size *= Vec3::new(rng.scale(0.75, 1.3), rng.scale(0.6, 1.2), 1.0);
        if rng.odds(0.5) {
            pieces.card_drawing = Some(rng.between(0.0, 900.0).floor());
            pieces.card.1 = rng.pick(&[Vec3::splat(0.96), pieces.card.1]);
        }
        pieces
    }

    fn dress_pugs(&mut self, rng: &mut Random) {
        let (old_coat, old_mask) = (self.lumps[BODY].2.color, self.lumps[MUZZLE].2.color);
        let grey = |rng: &mut Random, low: f32, high: f32| Vec3::splat(rng.between(low, high)) * rng.tint(0.06);
        let (coat, mask) = match rng.below(12) {
            0 | 1 => (grey(rng, 0.1, 0.28), grey(rng, 0.04, 0.45)),
            2 => (grey(rng, 0.35, 0.97), old_mask),
            3 => (hsv(rng.between(14.0, 32.0), 0.6, rng.between(0.3, 0.6)), rng.wood()),
            4 | 5 => (rng.color().lerp(Vec3::ONE, 0.3), rng.color()),
            6 => (old_coat, old_coat * rng.between(0.5, 0.85)),
            _ => (old_coat, old_mask),
        };
        let (ink, size_mm) = (rng.pick(&[mask, Vec3::splat(0.95), coat * 0.75]), rng.scale(6.0, 24.0));
        let print = if rng.odds(0.22) { Print::any(rng, ink, size_mm) } else { Print::Plain };
        for (_, _, paint) in &mut self.lumps {
            if paint.color == old_coat {
                *paint = Paint { color: coat, print, ..*paint };
            } else if paint.color == old_mask {
                paint.color = mask;
            }
        }
        let (head, skull, fur) = self.lumps[HEAD];
        if rng.odds(0.35) {
            // As round as a ball, with the head sunk into it.
            let (middle, half_size, _) = &mut self.lumps[BODY];
            *half_size = half_size.max(Vec3::splat(rng.between(0.36, 0.45)));
            (middle.x, middle.z) = (half_size.x - 0.5, half_size.z);
        }
        if rng.odds(0.5) {
            for (eye, size, _) in EYES.map(|eye| self.lumps[eye]) {
                let white = eye - (eye - head).normalize_or_zero() * 0.75 * size.x;
                self.lumps.push((white, size * 1.6, Paint::new(Vec3::splat(0.95), 0.2)));
            }
        }
        if rng.odds(0.3) {
            self.lumps.push((
                head - Vec3::new(0.55 * skull.x, 0.0, 0.03),
                Vec3::new(0.12, 1.15 * skull.y, 1.08 * skull.z),
                fur,
            ));
        }
        let any = rng.color();
        let trim = Paint::new(if rng.odds(0.7) { rng.pick(&self.colors) } else { any }, 0.15);
        if rng.odds(0.3) {
            let band = Vec3::new(rng.between(0.05, 0.13), 1.2 * skull.y, 1.15 * skull.z);
            self.lumps.push((head - Vec3::new(0.6 * skull.x, 0.0, 0.05), band, trim));
            let tag = (head + Vec3::new(0.55, 0.0, -1.05) * skull.x, Vec3::splat(0.055), Paint::new(rng.vivid(), 0.5));
            self.lumps.extend(rng.odds(0.4).then_some(tag));
        } else if rng.odds(0.1) {
            let on_back = self.lumps[BODY].0 + Vec3::Z * 0.6 * self.lumps[BODY].1.z;
            let bow = (head + Vec3::new(-0.1, 0.4, 0.9) * skull.x, Vec3::new(0.06, 0.11, 0.05), trim);
            self.lumps.push(rng.pick(&[bow, (on_back, Vec3::new(0.2, 0.3, 0.18), trim)]));
        }
    }

    fn print_dice(&mut self, rng: &mut Random) {
        use Motif::*;
        let (shape, print) = (rng.below(10), &mut self.print);
        print.motif = rng.pick(&[
            Lollipop,
            Lollipop,
            Lollipop,
            Lollipop,
            Pips,
            Paw,
            Bone,
            Shape(shape),
            Shapes(shape),
            Shapes(shape),
            Whole,
        ]);
        print.swirl = (print.swirl.0 * rng.between(0.8, 1.35), rng.between(0.6, 1.0));
        if rng.odds(0.4) {
            print.winding = ((2 + rng.below(5)) as f32, rng.between(0.0, 1.8));
            print.swirl.0 = rng.between(0.25, 0.5);
        }
        if print.motif != Lollipop {
            (print.offset, print.radius) = (Vec2::ZERO, rng.between(0.48, 0.8));
        }
        print.is_reversed = print.motif != Whole && print.radius < 0.65 && rng.odds(0.15);
        self.die_half_mm *= rng.pick(&[1.0, 1.0, 1.15]);
        self.die.color = match rng.below(12) {
            0 | 1 => Vec3::splat(rng.between(0.07, 0.2)) * rng.tint(0.15),
            2 => hsv(rng.between(0.0, 360.0), rng.between(0.3, 0.75), rng.between(0.2, 0.45)),
            3 => hsv(rng.between(28.0, 42.0), rng.between(0.25, 0.5), rng.between(0.7, 0.95)),
            _ => self.die.color,
        };
        let backing = if rng.odds(0.7) { Vec3::splat(0.96) } else { Vec3::splat(0.1) };
        print.backing = rng.odds(0.2).then(|| (backing, print.radius + rng.between(0.06, 0.3)));
    }
}
