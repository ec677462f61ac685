//! One wooden dog.

use glam::{Vec2, Vec3};
use sim::Random;
use sim::render::{Form, Paint, Part, Print, Solid};

/// The first strokes of every figure. Legs follow.
const BODY: usize = 0;
const NECK: usize = 1;
const HEAD: usize = 2;
const SNOUT: usize = 3;
const EAR: usize = 4;
const TAIL: usize = 5;

/// Strokes around its middle, with the knot along x, and flat marks on top of them.
#[derive(Clone)]
pub struct Figure {
    strokes: Vec<Stroke>,
    marks: Vec<Stroke>,
    /// How far its legs lift it.
    pub rise_mm: f32,
}

#[derive(Clone, Copy)]
struct Stroke {
    ends: [Vec2; 2],
    radius: f32,
    paint: Paint,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Breed {
    Usual,
    Long,
    Stout,
    /// On its feet, and so seen from its back.
    Standing,
}

/// What a maker does beyond dipping a dog in paint.
#[derive(Clone, Copy)]
pub enum Paintwork {
    Plain,
    /// Patches, a collar and a face in this ink.
    Printed(Vec3),
    /// Only its coat, or only its head and patches, have its colour. The rest has this one.
    Partly(Vec3),
}

impl Breed {
    pub fn any(rng: &mut Random) -> Self {
        rng.pick(&[Self::Usual, Self::Usual, Self::Usual, Self::Long, Self::Stout, Self::Standing])
    }
}

impl Paintwork {
    pub fn any(rng: &mut Random) -> Self {
        let (white, black, wood) =
            (Vec3::splat(0.95), Vec3::splat(0.1), rng.wood().lerp(Vec3::new(0.9, 0.78, 0.58), 0.6));
        match rng.below(10) {
            0..=3 => Self::Printed(rng.pick(&[white, white, black, wood])),
            4..=6 => Self::Partly(rng.pick(&[white, white, wood, wood, black])),
            _ => Self::Plain,
        }
    }
}

impl Figure {
    /// A dog of the usual shape, in one colour.
    pub fn random(rng: &mut Random, reach_mm: f32, paint: Paint, marked: bool) -> Self {
        let (mut figure, back) = Self::shaped(rng, Breed::Usual, reach_mm, paint);
        let [chest, rump] = figure.strokes[BODY].ends;
        let along = rng.within(Vec2::new(back, 0.03)).x / back;
        let marks =
            [(figure.strokes[HEAD].ends[0], Vec3::splat(0.05)), (rump.lerp(chest, 0.5 + along / 2.0), rng.color())];
        let mark = |(at, color)| Stroke { ends: [at; 2], radius: 1.6, paint: Paint::new(color, 0.0) };
        figure.marks.extend(marks.into_iter().filter(|_| marked).map(mark));
        figure
    }

    pub fn of(rng: &mut Random, breed: Breed, reach_mm: f32, paint: Paint) -> Self {
        Self::shaped(rng, breed, reach_mm, paint).0
    }

    /// With half the length of its back, as a share of its own.
    fn shaped(rng: &mut Random, breed: Breed, reach_mm: f32, paint: Paint) -> (Self, f32) {
        let length = reach_mm / 0.36;
        let (longer, stouter, taller) = match breed {
            Breed::Usual => (1.0, 1.0, 1.0),
            Breed::Long => (1.75, 0.75, 0.45),
            Breed::Stout => (0.6, 1.4, 0.5),
            Breed::Standing => (1.1, 0.8, 0.1),
        };
        let (back, girth) = (longer * rng.between(0.15, 0.28), stouter * rng.between(0.1, 0.19));
        let limb = rng.between(0.045, 0.085);
        let (chest, rump) = (Vec2::new(back, 0.0), Vec2::new(-back, rng.around(0.03)));
        let head = chest + Vec2::new(rng.between(0.05, 0.17), taller * rng.between(0.08, 0.26));
        let snout = head + Vec2::from_angle(rng.around(0.5)) * rng.between(0.08, 0.2);
        let leg = girth + taller * rng.between(0.04, 0.18);
        let mut strokes = vec![
            ([chest, rump], girth),
            ([chest, head], girth * 0.75),
            ([head, head], stouter.max(0.9) * rng.between(0.1, 0.17)),
            ([head, snout], rng.between(0.055, 0.1)),
            ([head, head + Vec2::from_angle(rng.between(1.2, 2.6)) * rng.between(0.1, 0.22)], limb * 0.8),
            ([rump, rump + Vec2::from_angle(rng.between(1.6, 3.0)) * (girth + rng.between(0.03, 0.18))], limb * 0.7),
        ];
        for hip in [chest, rump] {
            for _ in 0..1 + rng.below(2) {
                strokes.push(([hip, hip + Vec2::new(rng.around(0.1), -leg)], limb));
            }
        }
        if breed == Breed::Standing {
            strokes.truncate(TAIL + 1);
            strokes[EAR].0 = [1.0, -1.0].map(|side| head + Vec2::new(-0.04, 0.16 * side));
            strokes[TAIL].0[1].y *= 0.3;
        }
        // The lead is tied on at the nose, the neck, the back or the tail; the figure is shifted to meet it.
        let knot =
            rng.pick(&[snout, snout, head.midpoint(chest), head, Vec2::Y * girth * 0.7, rump - Vec2::X * girth * 0.7]);
        let (turn, mirror) = (Vec2::from_angle(-knot.to_angle()), Vec2::new(1.0, rng.pick(&[1.0, -1.0])));
        let place = |at: Vec2| turn.rotate(at - knot) * mirror * length + Vec2::X * reach_mm;
        let stroke =
            |(ends, radius): ([Vec2; 2], f32)| Stroke { ends: ends.map(place), radius: radius * length, paint };
        let rise_mm = if breed == Breed::Standing { 0.3 * length } else { 0.0 };
        (Self { strokes: strokes.into_iter().map(stroke).collect(), marks: Vec::new(), rise_mm }, back)
    }

    pub fn painted(mut self, rng: &mut Random, paintwork: Paintwork) -> Self {
        let (Paintwork::Printed(ink) | Paintwork::Partly(ink)) = paintwork else { return self };
        let (body, head, own) = (self.strokes[BODY], self.strokes[HEAD], self.strokes[BODY].paint.color);
        let patch_mm = Vec2::splat(body.radius * rng.scale(0.5, 1.6));
        let mark =
            |ends: [Vec2; 2], radius: f32, color: Vec3| Stroke { ends, radius, paint: Paint { color, ..body.paint } };
        if matches!(paintwork, Paintwork::Partly(_)) {
            self.strokes.iter_mut().for_each(|stroke| stroke.paint.color = ink);
            let colored: &[usize] =
                rng.pick(&[&[BODY][..], &[BODY, EAR, TAIL], &[NECK, HEAD, SNOUT, EAR, TAIL], &[EAR]]);
            colored.iter().for_each(|&stroke| self.strokes[stroke].paint.color = own);
            if !colored.contains(&BODY) {
                let saddle = [0.15, 0.85].map(|part| body.ends[0].lerp(body.ends[1], part));
                self.marks.push(mark(saddle, body.radius * rng.between(0.6, 0.95), own));
            }
        } else {
            for (number, stroke) in self.strokes.iter_mut().enumerate() {
                if number >= SNOUT && rng.odds(0.3) {
                    stroke.paint.color = ink;
                } else if rng.odds(0.4) {
                    stroke.paint.print = Print::blots(rng, ink, patch_mm, 0.33);
                }
            }
            let patch = [0; 2].map(|_| body.ends[0].lerp(body.ends[1], rng.between(0.0, 1.0)));
            self.marks.extend(rng.odds(0.6).then(|| mark(patch, body.radius * rng.between(0.25, 0.6), ink)));
        }
        let (neck, across) =
            (body.ends[0].midpoint(head.ends[0]), (head.ends[0] - body.ends[0]).normalize_or_zero().perp());
        let collar = [neck - across * 0.7 * body.radius, neck + across * 0.7 * body.radius];
        self.marks.extend(rng.odds(0.4).then(|| mark(collar, 1.3, rng.color())));
        let eye = [(0.4, Vec3::splat(0.97)), (0.2, Vec3::splat(0.05))]
            .map(|(size, color)| mark(head.ends, size * head.radius, color));
        self.marks.extend(eye.into_iter().skip(rng.below(3)));
        self
    }

    pub fn solids(&self, middle: Vec3, knot: Vec3, half_height_mm: f32, part: Part, out: &mut Vec<Solid>) {
        // On a heap it leans, so that it still reaches its knot.
        let span = knot - middle;
        let lean_mm = span.z - span.z.clamp(-half_height_mm, half_height_mm);
        let (ahead, aside) = (span.with_z(lean_mm).normalize_or(Vec3::X), span.truncate().normalize_or(Vec2::X).perp());
        let place = |at: Vec2| middle + at.x * ahead + (at.y * aside).extend(self.rise_mm);
        let marks = self.marks.iter().zip(0_u8..).map(|(mark, layer)| (mark, 1.6 + 0.5 * f32::from(layer / 2)));
        for (number, (stroke, above_mm)) in self.strokes.iter().map(|stroke| (stroke, 0.0)).chain(marks).enumerate() {
            // Thick strokes sink, so that the top stays level.
            let sink = Vec3::Z * (stroke.radius - half_height_mm - above_mm);
            let (ends, radii) = (stroke.ends.map(|end| place(end) - sink), [stroke.radius; 2]);
            out.push(Solid {
                form: Form::Capsule { ends, radii, start_mm: 37.0 * number as f32 },
                paint: stroke.paint,
                part,
            });
        }
    }
}
