//! One maker's idea of how the dogs, leads and balls look.

use glam::{Mat3, Vec2, Vec3};
use rules::Dog;
use sim::Random;
use sim::random::hsv;
use sim::render::{Form, Paint, Part, Print, Solid};

use super::figure::{Breed, Figure, Paintwork};
use super::physics::{BALL, Build, Ropes};

#[derive(Clone)]
pub struct Pieces {
    pub build: Build,
    /// These three are in the order of `Dog::ALL`.
    cords: [Paint; 6],
    balls: [Paint; 6],
    figures: Vec<Figure>,
    /// How far the cord's knotted end sticks out of a ball.
    stub_mm: f32,
}

/// Hue, saturation and value, and how far the hue may stray.
const DOG_SHADES: [([f32; 3], f32); 6] = [
    ([50.0, 0.8, 0.95], 8.0),
    ([213.0, 0.76, 0.78], 17.0),
    ([0.0, 0.82, 0.82], 9.0),
    ([125.0, 0.68, 0.64], 28.0),
    ([330.0, 0.48, 0.96], 15.0),
    ([275.0, 0.6, 0.6], 16.0),
];

impl Pieces {
    /// `table` is the surface's colour: no maker could count on contrast, but nobody plays with leads they cannot see.
    pub fn random(rng: &mut Random, table: Vec3) -> Self {
        let length_mm = rng.between(420.0, 680.0);
        let cord_radius_mm = length_mm / rng.scale(105.0, 210.0) / 2.0;
        let build = Build {
            length_mm,
            cord_radius_mm,
            ball_radius_mm: (cord_radius_mm * rng.between(3.6, 7.0)).clamp(6.0, 14.0),
            dog_reach_mm: length_mm * rng.between(0.03, 0.048),
            dog_half_height_mm: rng.between(3.5, 7.0),
            stiffness: rng.scale(0.045, 0.12),
            friction: rng.scale(0.15, 0.6),
        };
        let ball = match rng.below(4) {
            0 | 1 => hsv(rng.between(25.0, 45.0), rng.between(0.1, 0.55), rng.between(0.6, 1.0)),
            2 => rng.vivid(),
            _ => rng.color(),
        };
        let ball = Paint::new(ball, rng.between(0.0, 0.4));
        let cords = [cord_paint(rng, table, cord_radius_mm); 6];
        Self { build, cords, balls: [ball; 6], figures: Vec::new(), stub_mm: 0.0 }.rebuilt(rng, build)
    }

    /// The same cord and balls in other sizes, with new dogs to fit.
    pub fn rebuilt(self, rng: &mut Random, build: Build) -> Self {
        let paintwork = Paint { flatness: rng.between(0.0, 1.0), ..Paint::new(Vec3::ONE, rng.between(0.0, 0.35)) };
        let marked = rng.odds(0.35);
        let figures = DOG_SHADES.map(|(shade, reach)| {
            let paint = Paint { color: rng.shade_of(shade, reach), ..paintwork };
            Figure::random(rng, build.dog_reach_mm, paint, marked)
        });
        Self { build, figures: figures.into(), ..self }
    }

    /// The same sizes in any look that the rulebook allows.
    pub fn restyled(mut self, rng: &mut Random, table: Vec3) -> Self {
        let (breed, paintwork) = (Breed::any(rng), Paintwork::any(rng));
        let (reach_mm, vividness) = (self.build.dog_reach_mm, rng.pick(&[1.0, 1.0, 1.0, 0.85, 0.7]));
        let colors = DOG_SHADES.map(|(shade, reach)| Vec3::ONE.lerp(rng.shade_of(shade, reach), vividness));
        let paint = Paint { flatness: rng.between(0.0, 1.0), ..Paint::new(Vec3::ONE, rng.between(0.0, 0.45)) };
        let figure = |color: Vec3| {
            let breed = if rng.odds(0.25) { Breed::any(rng) } else { breed };
            Figure::of(rng, breed, reach_mm, Paint { color, ..paint }).painted(rng, paintwork)
        };
        self.figures = colors.map(figure).into();
        let in_dogs_colors = |paint: Paint| colors.map(|color| Paint { color, ..paint });
        let cord = any_cord_paint(rng, table, self.build.cord_radius_mm, 0.25);
        self.cords = if rng.odds(0.09) { in_dogs_colors(cord) } else { [cord; 6] };
        let ball = self.balls[0];
        self.balls = match rng.below(14) {
            0 => in_dogs_colors(ball),
            1 => self.balls.map(|ball| Paint { color: rng.vivid(), ..ball }),
            2 => [Paint { color: rng.pick(&colors), ..ball }; 6],
            3 => [Paint { color: cord.color, ..ball }; 6],
            4 | 5 => {
                let (ink, size_mm) = (ball.color.lerp(rng.color(), rng.between(0.3, 1.0)), rng.scale(3.0, 14.0));
                [Paint { print: Print::any(rng, ink, size_mm), ..ball }; 6]
            }
            _ => self.balls,
        };
        if rng.odds(0.5) {
            rng.shuffle(&mut self.balls);
        }
        Self { stub_mm: if rng.odds(0.2) { rng.between(1.0, 5.0) } else { 0.0 }, ..self }
    }

    /// Dark leads and wooden balls, for the demo.
    pub fn homely(rng: &mut Random) -> Self {
        let pieces = Self::random(rng, Vec3::ONE);
        let build = Build {
            length_mm: 400.0,
            cord_radius_mm: 1.8,
            ball_radius_mm: 10.0,
            dog_reach_mm: 19.0,
            stiffness: 0.09,
            ..pieces.build
        };
        let mut pieces = pieces.rebuilt(rng, build);
        pieces.cords = [Paint::new(Vec3::new(0.16, 0.15, 0.18), 0.2); 6];
        pieces.balls = [Paint::new(Vec3::new(0.62, 0.38, 0.2), 0.2); 6];
        pieces
    }

    pub fn solids(&self, tangle: &Ropes, dogs: &[Dog], out: &mut Vec<Solid>) {
        let Build { cord_radius_mm, ball_radius_mm, dog_half_height_mm, .. } = self.build;
        for (lead, &dog) in tangle.leads().zip(dogs) {
            let (cord, ball) = (self.cords[dog as usize], self.balls[dog as usize]);
            cord_solids(&centre_line(lead), cord_radius_mm, cord, out);
            out.push(Solid::ellipsoid(lead[BALL], Mat3::IDENTITY, Vec3::splat(ball_radius_mm), ball, Part::Ball));
            if self.stub_mm > 0.0 {
                let end =
                    lead[BALL] + (lead[BALL] - lead[BALL - 1]).normalize_or_zero() * (ball_radius_mm + self.stub_mm);
                out.push(Solid::capsule([lead[BALL], end], [1.3 * cord_radius_mm; 2], cord, Part::Ball));
            }
            let figure = &self.figures[dog as usize];
            figure.solids(lead[0], lead[1], dog_half_height_mm, Part::Dog(dog as u8), out);
            if figure.rise_mm > 0.0 {
                cord_solids(&[lead[1], lead[1] + Vec3::Z * figure.rise_mm], cord_radius_mm, cord, out);
            }
        }
    }
}

/// A cord that may be striped or flecked, and differs from the table by at least `contrast`.
pub(crate) fn any_cord_paint(rng: &mut Random, table: Vec3, radius_mm: f32, contrast: f32) -> Paint {
    let mut paint = cord_paint(rng, table, radius_mm);
    if rng.odds(0.18) {
        let nearer = table.lerp(paint.color, rng.between(1.0, 1.6) * contrast / paint.color.distance(table));
        paint.color = nearer.clamp(Vec3::splat(0.04), Vec3::ONE);
    }
    let any = rng.color();
    let ink = rng.pick(&[Vec3::splat(0.95), Vec3::splat(0.08), any, any]);
    let size_mm = radius_mm * rng.scale(2.5, 14.0);
    paint.print = match rng.below(12) {
        0..=2 => Print::any(rng, ink, size_mm),
        3 => Print::Stripes { ink, per_mm: Vec2::new(rng.around(0.02), 0.5 / radius_mm), share: 0.35 },
        _ => Print::Plain,
    };
    paint
}

pub(crate) fn cord_paint(rng: &mut Random, table: Vec3, radius_mm: f32) -> Paint {
    let color = loop {
        let color = match rng.below(5) {
            0 => Vec3::splat(rng.between(0.06, 0.25)) * rng.tint(0.2),
            1 => Vec3::splat(rng.between(0.8, 1.0)) * rng.tint(0.05),
            _ => rng.color(),
        };
        if color.distance(table) > 0.33 {
            break color;
        }
    };
    let ribs = (if rng.odds(0.25) { rng.between(0.1, 0.55) } else { 0.0 }, radius_mm * rng.between(1.5, 5.0));
    Paint { ribs, flatness: rng.between(0.0, 0.6).powi(2), ..Paint::new(color, rng.between(0.0, 0.7).powi(2)) }
}

/// The cord from the knot to the ball, rounded between its beads.
pub fn centre_line(lead: &[Vec3]) -> Vec<Vec3> {
    let cord = &lead[1..];
    let mut line = vec![cord[0]];
    for index in 0..cord.len() - 1 {
        let (a, b) = (cord[index], cord[index + 1]);
        let before = index.checked_sub(1).map_or(2.0 * a - b, |before| cord[before]);
        let after = cord.get(index + 2).copied().unwrap_or(2.0 * b - a);
        line.extend([(9.0 * (a + b) - before - after) / 16.0, b]);
    }
    line
}

pub(crate) fn cord_solids(line: &[Vec3], radius_mm: f32, paint: Paint, out: &mut Vec<Solid>) {
    let mut start_mm = 0.0;
    for link in line.windows(2) {
        let form = Form::Capsule { ends: [link[0], link[1]], radii: [radius_mm; 2], start_mm };
        out.push(Solid { form, paint, part: Part::Cord });
        start_mm += link[0].distance(link[1]);
    }
}
