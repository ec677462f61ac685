//! One maker's idea of how the dogs, leads and balls look.

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles};

use super::physics::{BALL, Build, Tangle};
use crate::rules::Dog;
use crate::sim::Chance;
use crate::sim::chance::hsv;
use crate::sim::render::{Form, Paint, Part, Solid};

#[derive(Clone)]
pub struct Pieces {
    pub build: Build,
    pub cord: Paint,
    pub ball: Paint,
    /// In the order of `Dog::ALL`.
    figures: Vec<Figure>,
}

/// A dog in profile: strokes and their radii around its middle, with the knot along x.
#[derive(Clone)]
struct Figure {
    strokes: Vec<([Vec2; 2], f32)>,
    paint: Paint,
    marks: Vec<(Vec2, Vec3)>,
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
    pub fn random(chance: &mut Chance, table: Vec3) -> Self {
        let length_mm = chance.between(420.0, 680.0);
        let cord_radius_mm = length_mm / chance.scale(105.0, 210.0) / 2.0;
        let build = Build {
            length_mm,
            cord_radius_mm,
            ball_radius_mm: (cord_radius_mm * chance.between(3.6, 7.0)).clamp(6.0, 14.0),
            dog_reach_mm: length_mm * chance.between(0.03, 0.048),
            dog_half_height_mm: chance.between(3.5, 7.0),
            stiffness: chance.scale(0.045, 0.12),
            friction: chance.scale(0.15, 0.6),
        };
        let ball = match chance.below(4) {
            0 | 1 => hsv(chance.between(25.0, 45.0), chance.between(0.1, 0.55), chance.between(0.6, 1.0)),
            2 => chance.vivid(),
            _ => chance.color(),
        };
        let ball = Paint::new(ball, chance.between(0.0, 0.4));
        Self { build, cord: cord_paint(chance, table, cord_radius_mm), ball, figures: Vec::new() }
            .rebuilt(chance, build)
    }

    /// The same cord and balls in other sizes, with new dogs to fit.
    pub fn rebuilt(self, chance: &mut Chance, build: Build) -> Self {
        let finish = Paint { flatness: chance.between(0.0, 1.0), ..Paint::new(Vec3::ONE, chance.between(0.0, 0.35)) };
        let marked = chance.odds(0.35);
        let figures = DOG_SHADES.map(|(shade, reach)| {
            let paint = Paint { color: chance.shade_of(shade, reach), ..finish };
            Figure::random(chance, build.dog_reach_mm, paint, marked)
        });
        Self { build, figures: figures.into(), ..self }
    }

    /// Dark leads and wooden balls, for the demo.
    pub fn homely(chance: &mut Chance) -> Self {
        let pieces = Self::random(chance, Vec3::ONE);
        let build = Build {
            length_mm: 400.0,
            cord_radius_mm: 1.8,
            ball_radius_mm: 10.0,
            dog_reach_mm: 19.0,
            stiffness: 0.09,
            ..pieces.build
        };
        let mut pieces = pieces.rebuilt(chance, build);
        pieces.cord = Paint::new(Vec3::new(0.16, 0.15, 0.18), 0.2);
        pieces.ball = Paint::new(Vec3::new(0.62, 0.38, 0.2), 0.2);
        pieces
    }

    pub fn solids(&self, tangle: &Tangle, dogs: &[Dog], out: &mut Vec<Solid>) {
        for (lead, dog) in tangle.leads().zip(dogs) {
            cord_solids(&centre_line(lead), self.build.cord_radius_mm, self.cord, out);
            out.push(Solid::ellipsoid(
                lead[BALL],
                Mat3::IDENTITY,
                Vec3::splat(self.build.ball_radius_mm),
                self.ball,
                Part::Ball,
            ));
            let figure = &self.figures[*dog as usize];
            let (to_knot, part) = ((lead[1] - lead[0]).xy().normalize_or(Vec2::X), Part::Dog(*dog as u8));
            let place = |at: Vec2| lead[0] + to_knot.rotate(at).extend(0.0);
            for &(ends, radius) in &figure.strokes {
                // Thick strokes sink, so that the top stays level.
                let sink = Vec3::Z * (radius - self.build.dog_half_height_mm);
                out.push(Solid::capsule(ends.map(|end| place(end) - sink), [radius; 2], figure.paint, part));
            }
            for &(at, color) in &figure.marks {
                let at = place(at) + Vec3::Z * self.build.dog_half_height_mm;
                out.push(Solid::capsule([at; 2], [1.6; 2], Paint::new(color, 0.0), part));
            }
        }
    }
}

pub fn cord_paint(chance: &mut Chance, table: Vec3, radius_mm: f32) -> Paint {
    let color = loop {
        let color = match chance.below(5) {
            0 => Vec3::splat(chance.between(0.06, 0.25)) * chance.tint(0.2),
            1 => Vec3::splat(chance.between(0.8, 1.0)) * chance.tint(0.05),
            _ => chance.color(),
        };
        if color.distance(table) > 0.33 {
            break color;
        }
    };
    let ribs = (if chance.odds(0.25) { chance.between(0.1, 0.55) } else { 0.0 }, radius_mm * chance.between(1.5, 5.0));
    Paint { ribs, flatness: chance.between(0.0, 0.6).powi(2), ..Paint::new(color, chance.between(0.0, 0.7).powi(2)) }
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

pub fn cord_solids(line: &[Vec3], radius_mm: f32, paint: Paint, out: &mut Vec<Solid>) {
    let mut start_mm = 0.0;
    for link in line.windows(2) {
        let form = Form::Capsule { ends: [link[0], link[1]], radii: [radius_mm; 2], start_mm };
        out.push(Solid { form, paint, part: Part::Cord });
        start_mm += link[0].distance(link[1]);
    }
}

impl Figure {
    fn random(chance: &mut Chance, reach_mm: f32, paint: Paint, marked: bool) -> Self {
        let length = reach_mm / 0.36;
        let (back, girth, limb) = (chance.between(0.15, 0.28), chance.between(0.1, 0.19), chance.between(0.045, 0.085));
        let (chest, rump) = (Vec2::new(back, 0.0), Vec2::new(-back, chance.around(0.03)));
        let head = chest + Vec2::new(chance.between(0.05, 0.17), chance.between(0.08, 0.26));
        let snout = head + Vec2::from_angle(chance.around(0.5)) * chance.between(0.08, 0.2);
        let leg = girth + chance.between(0.04, 0.18);
        let mut strokes = vec![
            ([chest, rump], girth),
            ([chest, head], girth * 0.75),
            ([head, head], chance.between(0.1, 0.17)),
            ([head, snout], chance.between(0.055, 0.1)),
            ([head, head + Vec2::from_angle(chance.between(1.2, 2.6)) * chance.between(0.1, 0.22)], limb * 0.8),
            (
                [rump, rump + Vec2::from_angle(chance.between(1.6, 3.0)) * (girth + chance.between(0.03, 0.18))],
                limb * 0.7,
            ),
        ];
        for hip in [chest, rump] {
            for _ in 0..1 + chance.below(2) {
                strokes.push(([hip, hip + Vec2::new(chance.around(0.1), -leg)], limb));
            }
        }
        // The lead is tied on at the nose, the neck, the back or the tail; the figure is shifted to meet it.
        let knot = chance.pick(&[
            snout,
            snout,
            head.midpoint(chest),
            head,
            Vec2::Y * girth * 0.7,
            rump - Vec2::X * girth * 0.7,
        ]);
        let (turn, mirror) = (Vec2::from_angle(-knot.to_angle()), Vec2::new(1.0, chance.pick(&[1.0, -1.0])));
        let place = |at: Vec2| turn.rotate(at - knot) * mirror * length + Vec2::X * reach_mm;
        let marks = [(head, Vec3::splat(0.05)), (chance.within(Vec2::new(back, 0.03)), chance.color())];
        Self {
            strokes: strokes.into_iter().map(|(ends, radius)| (ends.map(place), radius * length)).collect(),
            paint,
            marks: marks.into_iter().filter(|_| marked).map(|(at, color)| (place(at), color)).collect(),
        }
    }
}
