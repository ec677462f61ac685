//! Whatever another maker might put in the box.

use glam::{Vec2, Vec3};
use sim::Chance;
use sim::chance::hsv;
use sim::render::{Motif, Paint, Print};

use super::Pieces;

/// The first lumps of a pug. Each side's ear, eye and two paws follow.
const BODY: usize = 0;
const HEAD: usize = 1;
const MUZZLE: usize = 2;
const EYES: [usize; 2] = [5, 9];

impl Pieces {
    pub fn any(chance: &mut Chance) -> Self {
        let mut pieces = Self::random(chance);
        pieces.dress_pugs(chance);
        pieces.print_dice(chance);
        let pallor = chance.between(-0.25, 0.25).max(0.0);
        pieces.tongue_colors = pieces
            .colors
            .map(|color| (color.lerp(Vec3::ONE, pallor) * chance.tint(0.05) * chance.between(0.88, 1.08)).saturate());
        pieces.tongue_size *= Vec3::new(chance.scale(0.75, 1.3), chance.scale(0.6, 1.2), 1.0);
        if chance.odds(0.5) {
            pieces.card_drawing = Some(chance.between(0.0, 900.0).floor());
            pieces.card.1 = chance.pick(&[Vec3::splat(0.96), pieces.card.1]);
        }
        pieces
    }

    fn dress_pugs(&mut self, chance: &mut Chance) {
        let (old_coat, old_mask) = (self.lumps[BODY].2.color, self.lumps[MUZZLE].2.color);
        let grey =
            |chance: &mut Chance, low: f32, high: f32| Vec3::splat(chance.between(low, high)) * chance.tint(0.06);
        let (coat, mask) = match chance.below(12) {
            0 | 1 => (grey(chance, 0.1, 0.28), grey(chance, 0.04, 0.45)),
            2 => (grey(chance, 0.35, 0.97), old_mask),
            3 => (hsv(chance.between(14.0, 32.0), 0.6, chance.between(0.3, 0.6)), chance.wood()),
            4 | 5 => (chance.color().lerp(Vec3::ONE, 0.3), chance.color()),
            6 => (old_coat, old_coat * chance.between(0.5, 0.85)),
            _ => (old_coat, old_mask),
        };
        let (ink, size_mm) = (chance.pick(&[mask, Vec3::splat(0.95), coat * 0.75]), chance.scale(6.0, 24.0));
        let print = if chance.odds(0.22) { Print::any(chance, ink, size_mm) } else { Print::Plain };
        for (_, _, paint) in &mut self.lumps {
            if paint.color == old_coat {
                *paint = Paint { color: coat, print, ..*paint };
            } else if paint.color == old_mask {
                paint.color = mask;
            }
        }
        let (head, skull, fur) = self.lumps[HEAD];
        if chance.odds(0.35) {
            // As round as a ball, with the head sunk into it.
            let (middle, half_size, _) = &mut self.lumps[BODY];
            *half_size = half_size.max(Vec3::splat(chance.between(0.36, 0.45)));
            (middle.x, middle.z) = (half_size.x - 0.5, half_size.z);
        }
        if chance.odds(0.5) {
            for (eye, size, _) in EYES.map(|eye| self.lumps[eye]) {
                let white = eye - (eye - head).normalize_or_zero() * 0.75 * size.x;
                self.lumps.push((white, size * 1.6, Paint::new(Vec3::splat(0.95), 0.2)));
            }
        }
        if chance.odds(0.3) {
            self.lumps.push((
                head - Vec3::new(0.55 * skull.x, 0.0, 0.03),
                Vec3::new(0.12, 1.15 * skull.y, 1.08 * skull.z),
                fur,
            ));
        }
        let any = chance.color();
        let trim = Paint::new(if chance.odds(0.7) { chance.pick(&self.colors) } else { any }, 0.15);
        if chance.odds(0.3) {
            let band = Vec3::new(chance.between(0.05, 0.13), 1.2 * skull.y, 1.15 * skull.z);
            self.lumps.push((head - Vec3::new(0.6 * skull.x, 0.0, 0.05), band, trim));
            let tag =
                (head + Vec3::new(0.55, 0.0, -1.05) * skull.x, Vec3::splat(0.055), Paint::new(chance.vivid(), 0.5));
            self.lumps.extend(chance.odds(0.4).then_some(tag));
        } else if chance.odds(0.1) {
            let on_back = self.lumps[BODY].0 + Vec3::Z * 0.6 * self.lumps[BODY].1.z;
            let bow = (head + Vec3::new(-0.1, 0.4, 0.9) * skull.x, Vec3::new(0.06, 0.11, 0.05), trim);
            self.lumps.push(chance.pick(&[bow, (on_back, Vec3::new(0.2, 0.3, 0.18), trim)]));
        }
    }

    fn print_dice(&mut self, chance: &mut Chance) {
        use Motif::*;
        let (shape, print) = (chance.below(10), &mut self.print);
        print.motif = chance.pick(&[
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
        print.swirl = (print.swirl.0 * chance.between(0.8, 1.35), chance.between(0.6, 1.0));
        if chance.odds(0.4) {
            print.winding = ((2 + chance.below(5)) as f32, chance.between(0.0, 1.8));
            print.swirl.0 = chance.between(0.25, 0.5);
        }
        if print.motif != Lollipop {
            (print.offset, print.radius) = (Vec2::ZERO, chance.between(0.48, 0.8));
        }
        print.is_reversed = print.motif != Whole && print.radius < 0.65 && chance.odds(0.15);
        self.die_half_mm *= chance.pick(&[1.0, 1.0, 1.15]);
        self.die.color = match chance.below(12) {
            0 | 1 => Vec3::splat(chance.between(0.07, 0.2)) * chance.tint(0.15),
            2 => hsv(chance.between(0.0, 360.0), chance.between(0.3, 0.75), chance.between(0.2, 0.45)),
            3 => hsv(chance.between(28.0, 42.0), chance.between(0.25, 0.5), chance.between(0.7, 0.95)),
            _ => self.die.color,
        };
        let backing = if chance.odds(0.7) { Vec3::splat(0.96) } else { Vec3::splat(0.1) };
        print.backing = chance.odds(0.2).then(|| (backing, print.radius + chance.between(0.06, 0.3)));
    }
}
