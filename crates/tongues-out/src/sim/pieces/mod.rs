//! One maker's idea of how the pugs, dice and parklets look.

use glam::{Mat3, Vec2, Vec3};
use sim::Random;
use sim::random::hsv;
use sim::render::{Card, DiePrint, Form, Motif, Paint, Part, Solid};

mod editions;

pub const COLOR_NAMES: [&str; 6] = ["blue", "yellow", "green", "pink", "red", "orange"];

/// Hue, saturation and value, and how far the hue may stray.
const SHADES: [([f32; 3], f32); 6] = [
    ([212.0, 0.78, 0.82], 16.0),
    ([52.0, 0.82, 0.98], 5.0),
    ([128.0, 0.7, 0.68], 24.0),
    ([323.0, 0.52, 0.98], 16.0),
    ([357.0, 0.84, 0.85], 7.0),
    ([27.0, 0.86, 0.98], 5.0),
];

#[derive(Clone)]
pub struct Pieces {
    pub colors: [Vec3; 6],
    pub pug_length_mm: f32,
    pub die_half_mm: f32,
    /// The pug's lumps, in pug lengths: middle, half size and paint. It faces along x.
    lumps: Vec<(Vec3, Vec3, Paint)>,
    mouth: Vec3,
    tongue_size: Vec3,
    tongue_droop: f32,
    tongue_bluntness: f32,
    die: Paint,
    print: DiePrint,
    card: (Vec3, Vec3),
    card_drawing: Option<f32>,
    /// Rubber and print never match exactly.
    pub tongue_colors: [Vec3; 6],
}

#[derive(Clone, Copy)]
pub struct Pug {
    /// The point under its middle.
    pub at: Vec3,
    pub turn: Mat3,
    pub color: usize,
    /// From 0, hidden, to 1, right out.
    pub tongue: f32,
}

#[derive(Clone, Copy)]
pub struct Die {
    pub at: Vec3,
    pub turn: Mat3,
    pub top: usize,
}

impl Pieces {
    pub fn random(rng: &mut Random) -> Self {
        let coat = if rng.odds(0.85) {
            hsv(rng.between(22.0, 44.0), rng.between(0.15, 0.62), rng.between(0.55, 1.0))
        } else {
            rng.color().max(Vec3::splat(0.3))
        };
        let (coat, dark) = (Paint::new(coat, rng.between(0.0, 0.2)), Paint::new(coat * rng.between(0.1, 0.35), 0.15));
        let body = Vec3::new(rng.between(0.3, 0.42), rng.between(0.28, 0.38), rng.between(0.27, 0.38));
        let skull = rng.between(0.24, 0.35);
        let head = Vec3::new(0.5 - skull - rng.between(0.0, 0.08), 0.0, body.z + rng.between(0.05, 0.35));
        let on_head = |x: f32, y: f32, z: f32| head + Vec3::new(x, y, z).normalize() * skull * 0.92;
        let muzzle = Vec3::new(rng.between(0.07, 0.13), rng.between(0.12, 0.2), rng.between(0.1, 0.15));
        let (snout_up, ear_back, ear) = (rng.between(-0.2, 0.3), rng.between(-0.2, 0.3), rng.between(0.08, 0.14));
        let (ear_up, eye, paw) = (rng.between(0.4, 1.1), rng.between(0.035, 0.07), rng.between(0.08, 0.13));
        let mut lumps = vec![
            (Vec3::new(body.x - 0.48, 0.0, body.z + 0.03), body, coat),
            (head, Vec3::new(1.0, rng.between(1.0, 1.15), 0.95) * skull, coat),
            (on_head(1.0, 0.0, snout_up), muzzle, dark),
            (Vec3::new(-0.47, 0.0, body.z * rng.between(1.1, 1.6)), Vec3::splat(rng.between(0.04, 0.09)), coat),
        ];
        for side in [1.0, -1.0] {
            lumps.push((on_head(ear_back, side * 0.85, ear_up), Vec3::new(ear * 1.15, ear * 0.8, ear), dark));
            lumps.push((
                on_head(0.8, side * 0.45, snout_up + 0.55),
                Vec3::splat(eye),
                Paint::new(Vec3::splat(0.05), 0.6),
            ));
            lumps.extend([0.22, -0.27].map(|x| (Vec3::new(x, side * body.y * 0.68, paw), Vec3::splat(paw), coat)));
        }
        if rng.odds(0.15) {
            lumps.push((
                head - Vec3::X * skull * 0.6,
                Vec3::new(0.05, skull * 1.1, skull),
                Paint::new(rng.color(), 0.1),
            ));
        }
        let body = match rng.below(10) {
            0 | 2 => hsv(38.0, rng.between(0.1, 0.35), 0.95),
            1 => rng.color(),
            _ => hsv(rng.between(30.0, 60.0), rng.between(0.0, 0.1), rng.between(0.88, 1.0)),
        };
        let radius = rng.between(0.42, 0.72);
        let paper = if rng.odds(0.6) { rng.shade_of([105.0, 0.65, 0.65], 25.0) } else { rng.color() };
        let colors = SHADES.map(|(shade, reach)| rng.shade_of(shade, reach));
        Self {
            colors,
            tongue_colors: colors,
            card_drawing: None,
            pug_length_mm: rng.between(42.0, 62.0),
            die_half_mm: rng.between(7.5, 12.0),
            lumps,
            mouth: on_head(1.0, 0.0, snout_up - 0.2),
            tongue_size: Vec3::new(rng.between(0.12, 0.26), rng.between(0.07, 0.14), rng.between(0.035, 0.1)),
            tongue_droop: rng.between(-0.2, 0.4),
            tongue_bluntness: rng.between(0.0, 0.55),
            die: Paint::new(body, rng.between(0.0, 0.15)),
            print: DiePrint {
                motif: Motif::Lollipop,
                backing: None,
                is_reversed: false,
                radius,
                offset: rng.pick(&[Vec2::X, Vec2::Y, Vec2::ONE.normalize()]) * rng.between(0.0, 0.9 - radius),
                swirl: (if rng.odds(0.7) { rng.between(0.1, 0.35) } else { 0.0 }, 0.7),
                winding: (1.0, 2.2),
                stick: rng.wood() * rng.between(0.4, 1.0),
                rounding: rng.between(0.02, 0.3),
            },
            card: (paper, paper.lerp(if rng.odds(0.7) { Vec3::ONE } else { rng.color() }, rng.between(0.25, 0.6))),
        }
    }

    /// Fawn pugs and white dice, for the demo.
    pub fn homely(rng: &mut Random) -> Self {
        let mut pieces = Self::random(rng);
        let coat = pieces.lumps[0].2.color;
        for (_, _, paint) in &mut pieces.lumps {
            paint.color = if paint.color == coat { Vec3::new(0.8, 0.6, 0.38) } else { Vec3::new(0.17, 0.13, 0.11) };
        }
        let colors = SHADES.map(|([hue, saturation, value], _)| hsv(hue, saturation, value));
        Self {
            colors,
            tongue_colors: colors,
            pug_length_mm: 52.0,
            die_half_mm: 11.0,
            die: Paint::new(Vec3::splat(0.97), 0.05),
            card: (Vec3::new(0.35, 0.62, 0.3), Vec3::new(0.66, 0.82, 0.52)),
            ..pieces
        }
    }

    pub fn parklet(&self, centre: Vec2, along: Vec2) -> Card {
        Card {
            centre,
            along,
            half_size: Vec2::new(1.75, 1.15) * self.pug_length_mm,
            paper: self.card.0,
            ink: self.card.1,
            drawing: self.card_drawing,
        }
    }

    pub fn middle_of(&self, pug: &Pug) -> Vec3 {
        pug.at + Vec3::Z * 0.4 * self.pug_length_mm
    }

    fn place(&self, pug: &Pug, in_lengths: Vec3) -> Vec3 {
        self.middle_of(pug) + pug.turn * (in_lengths - Vec3::Z * 0.4) * self.pug_length_mm
    }

    pub(crate) fn tongue_of(&self, pug: &Pug) -> Vec3 {
        let out = Mat3::from_rotation_y(self.tongue_droop).x_axis;
        self.place(pug, self.mouth + out * (0.05 + 0.8 * self.tongue_size.x) * pug.tongue)
    }

    pub fn pug_solids(&self, pug: &Pug, out: &mut Vec<Solid>) {
        for &(middle, half_size, paint) in &self.lumps {
            out.push(Solid::ellipsoid(
                self.place(pug, middle),
                pug.turn,
                half_size * self.pug_length_mm,
                paint,
                Part::Pug,
            ));
        }
        if pug.tongue > 0.1 {
            let size = self.tongue_size * Vec3::new(pug.tongue, 1.0, 1.0) * self.pug_length_mm;
            let (turn, paint) = (
                pug.turn * Mat3::from_rotation_y(self.tongue_droop),
                Paint { flatness: self.tongue_bluntness, ..Paint::new(self.tongue_colors[pug.color], 0.12) },
            );
            let tip = turn.x_axis * size.x * self.tongue_bluntness;
            for (shift, size) in [(Vec3::ZERO, size), (tip, size.with_x(size.x * (1.0 - self.tongue_bluntness)))] {
                out.push(Solid::ellipsoid(
                    self.tongue_of(pug) + shift,
                    turn,
                    size,
                    paint,
                    Part::Tongue(pug.color as u8),
                ));
            }
        }
    }

    /// The middle of a die's top face.
    pub fn top_of(&self, die: &Die) -> Vec3 {
        die.at + (Vec3::Z + die.turn.z_axis) * self.die_half_mm
    }

    pub fn die_solid(&self, die: &Die) -> Solid {
        // Face 2 is the one on top.
        let faces = std::array::from_fn(|face| self.colors[(die.top + face + 4) % 6]);
        let (centre, axes) = (die.at + Vec3::Z * self.die_half_mm, die.turn * self.die_half_mm);
        Solid {
            form: Form::Die { centre, axes, faces, print: self.print, number: die.top as u8 },
            paint: self.die,
            part: Part::DieSide,
        }
    }
}

impl Pug {
    pub fn standing(rng: &mut Random, at: Vec2, color: usize) -> Self {
        Self { at: at.extend(0.0), turn: Mat3::from_rotation_z(rng.angle()), color, tongue: 0.0 }
    }

    /// Lifted by a hand that reaches along `heading`, and tipped back so that the others can see.
    pub fn shown(&self, rng: &mut Random, heading: Vec2) -> Self {
        let turn = Mat3::from_rotation_z(heading.to_angle() + rng.around(0.9))
            * Mat3::from_rotation_y(-rng.between(0.0, 0.9))
            * Mat3::from_rotation_x(rng.around(0.5));
        Self { at: self.at.with_z(rng.between(20.0, 80.0)), turn, tongue: 1.0, ..*self }
    }
}

impl Die {
    pub fn rolled(rng: &mut Random, at: Vec2) -> Self {
        Self { at: at.extend(0.0), turn: Mat3::from_rotation_z(rng.angle()), top: rng.below(6) }
    }

    /// Leaning on something.
    pub fn cocked(self, rng: &mut Random, half_mm: f32) -> Self {
        let lean = rng.between(28.0, 45.0).to_radians();
        let lift = Vec3::Z * half_mm * (lean.sin() + lean.cos() - 1.0);
        Self { at: self.at + lift, turn: self.turn * Mat3::from_rotation_x(lean), ..self }
    }
}
