//! Leads as chains of beads that fall, bend, rub on the table and lie over each other.

use glam::{Vec2, Vec3, Vec3Swizzles};
use sim::Random;

pub(crate) const STEPS_PER_SECOND: f32 = 240.0;
/// Bead 0 is the dog's middle, bead 1 its knot, and the last is the ball's middle.
pub const BEADS: usize = 56;
pub const BALL: usize = BEADS - 1;
const GRAVITY: f32 = 9810.0 / (STEPS_PER_SECOND * STEPS_PER_SECOND);
const STEPS_BETWEEN_SEARCHES: u32 = 5;

#[derive(Clone, Copy)]
pub struct Build {
    pub length_mm: f32,
    pub cord_radius_mm: f32,
    pub ball_radius_mm: f32,
    /// From the knot to the dog's middle.
    pub dog_reach_mm: f32,
    pub dog_half_height_mm: f32,
    pub stiffness: f32,
    pub friction: f32,
}

#[derive(Clone)]
pub struct Ropes {
    build: Build,
    beads: Vec<Vec3>,
    before: Vec<Vec3>,
    supported: Vec<bool>,
    /// Pairs of links near each other, each named by its first bead.
    near: Vec<(usize, usize)>,
    steps: u32,
    /// The share of its motion that a cord passes to one that it touches, at each step.
    pub cling: f32,
    /// Pairs of beads where one lead has caught in another.
    snags: Vec<[usize; 2]>,
}

impl Ropes {
    /// Leads crumpled in a hand above the table, about to fall within `spread_mm` of its middle.
    pub fn held(rng: &mut Random, build: Build, leads: usize, spread_mm: Vec2) -> Self {
        let link = build.length_mm / (BEADS - 2) as f32;
        let (crumple, scatter) = (rng.between(0.12, 0.26), build.length_mm * rng.between(0.03, 0.14));
        let mut beads = Vec::new();
        for _ in 0..leads {
            let grip = BEADS / 5 + rng.below(BEADS * 3 / 5);
            let (start, heading, bend) = (rng.within(Vec2::splat(scatter)), rng.direction(), rng.normal() * crumple);
            let mut wander = |count: usize, mut heading: Vec2, mut bend: f32| {
                let (mut at, mut points) = (start, Vec::new());
                let looseness = if rng.odds(0.2) { 0.15 } else { rng.between(0.4, 1.2) };
                for _ in 0..count {
                    let outside = (((at + heading * 6.0 * link) / spread_mm).length() - 0.8).clamp(0.0, 0.3);
                    bend = 0.9 * bend
                        + 0.44 * crumple * looseness * rng.normal()
                        + 0.5 * outside * heading.perp_dot(-at).signum();
                    bend = bend.clamp(-0.4, 0.4);
                    heading = Vec2::from_angle(bend).rotate(heading);
                    at += heading * link;
                    points.push(at);
                }
                points
            };
            let (dog_side, ball_side) = (wander(grip, -heading, -bend), wander(BALL - grip, heading, bend));
            let mut flat: Vec<Vec2> = dog_side.into_iter().rev().chain([start]).chain(ball_side).collect();
            flat[0] = flat[1] + (flat[0] - flat[1]).normalize() * build.dog_reach_mm;
            let (height, phase) = (rng.between(40.0, 90.0), rng.angle());
            beads.extend(
                flat.iter().enumerate().map(|(bead, at)| at.extend(height + 18.0 * (phase + bead as f32 * 0.15).sin())),
            );
        }
        Self::of(build, beads)
    }

    /// Leads laid side by side, as for a calibration.
    pub fn laid_out(rng: &mut Random, build: Build, leads: usize, apart_mm: f32) -> Self {
        let link = build.length_mm / (BEADS - 2) as f32;
        let mut beads = Vec::new();
        for lead in 0..leads {
            let mut at = Vec2::new(
                rng.around(15.0) - build.length_mm / 2.0,
                (lead as f32 - (leads - 1) as f32 / 2.0) * apart_mm,
            );
            let (wave, pace, phase) = (rng.between(0.0, 0.25), rng.between(0.15, 0.3), rng.angle());
            beads.push((at - Vec2::X * build.dog_reach_mm).extend(10.0));
            for bead in 1..BEADS {
                beads.push(at.extend(10.0));
                at += Vec2::from_angle(wave * (phase + pace * bead as f32).sin()) * link;
            }
        }
        Self::of(build, beads)
    }

    fn of(build: Build, beads: Vec<Vec3>) -> Self {
        Self {
            build,
            before: beads.clone(),
            supported: vec![false; beads.len()],
            beads,
            near: Vec::new(),
            steps: 0,
            cling: 0.0,
            snags: Vec::new(),
        }
    }

    pub fn settled(mut self) -> Self {
        (0..130).for_each(|_| self.step(&[]));
        self
    }

    pub fn leads(&self) -> std::slice::ChunksExact<'_, Vec3> {
        self.beads.chunks_exact(BEADS)
    }

    pub fn length_mm(&self) -> f32 {
        self.build.length_mm
    }

    pub fn ball(&self, lead: usize) -> Vec3 {
        self.beads[lead * BEADS + BALL]
    }

    /// Lays it on the table as it is, moved and turned.
    pub fn flattened(&self, to: Vec2, turn: Vec2) -> Self {
        Self::of(self.build, self.beads.iter().map(|bead| (to + turn.rotate(bead.xy())).extend(4.0)).collect())
    }

    /// Moves everything at once, as a closed hand does.
    pub fn carried(&self, to: Vec3, squeeze: f32) -> Self {
        Self::of(self.build, self.beads.iter().map(|&bead| to + bead * squeeze).collect())
    }

    /// `held` lists the leads whose ball is in a hand, and where that hand is.
    pub fn step(&mut self, held: &[(usize, Vec3)]) {
        for ((bead, before), &supported) in self.beads.iter_mut().zip(&mut self.before).zip(&self.supported) {
            let velocity = (*bead - *before) * if supported { Vec3::new(0.8, 0.8, 0.0) } else { Vec3::splat(0.97) };
            *before = *bead;
            *bead += velocity - Vec3::Z * GRAVITY;
        }
        self.supported.fill(false);
        let build = self.build;
        let link = |bead: usize| if bead == 0 { build.dog_reach_mm } else { build.length_mm / (BEADS - 2) as f32 };
        for lead in self.beads.chunks_exact_mut(BEADS) {
            for _ in 0..3 {
                for bead in 2..BALL {
                    let kink = (lead[bead - 1] + lead[bead + 1] - 2.0 * lead[bead])
                        * build.stiffness
                        * Vec3::new(1.0, 1.0, 0.5);
                    lead[bead] += 2.0 * kink;
                    lead[bead - 1] -= kink;
                    lead[bead + 1] -= kink;
                }
                for bead in 0..BALL {
                    let span = lead[bead + 1] - lead[bead];
                    let excess = span * (0.5 - 0.5 * link(bead) / span.length().max(1e-3));
                    lead[bead] += excess;
                    lead[bead + 1] -= excess;
                }
            }
        }
        self.cords_touch();
        self.bodies_touch();
        self.rub_table();
        held.iter().for_each(|&(lead, hand)| self.draw(lead * BEADS + BALL, hand, link));
        let mut drawn = Vec::from_iter(held.iter().map(|&(lead, _)| lead));
        while let Some([from, to]) = self.snag_out_of(&drawn) {
            let slack = (self.beads[to] - self.beads[from]).clamp_length_max(2.0 * link(1));
            self.draw(to, self.beads[from] + slack, link);
            drawn.push(to / BEADS);
        }
        self.steps += 1;
    }

    /// Takes one bead somewhere. A cord does not stretch, however hard it is pulled.
    fn draw(&mut self, bead: usize, to: Vec3, link: impl Fn(usize) -> f32) {
        let (lead, held) = (&mut self.beads[bead / BEADS * BEADS..][..BEADS], bead % BEADS);
        lead[held] = to;
        for (bead, from) in
            (0..held).rev().map(|bead| (bead, bead + 1)).chain((held..BALL).map(|from| (from + 1, from)))
        {
            lead[bead] = lead[from] + (lead[bead] - lead[from]).clamp_length_max(link(bead.min(from)) * 1.01);
        }
    }

    /// Catches the leads in each other at so many of the places where they touch, so that the heap comes with a pull.
    pub fn snag(&mut self, rng: &mut Random, count: usize) {
        let mut touching =
            Vec::from_iter(self.near.iter().filter(|(a, b)| a / BEADS != b / BEADS).map(|&(a, b)| [a, b]));
        rng.shuffle(&mut touching);
        self.snags = touching.into_iter().take(count).collect();
    }

    /// Slides everything over the table.
    pub fn slide(&mut self, by: Vec2) {
        self.beads.iter_mut().chain(&mut self.before).for_each(|bead| *bead += by.extend(0.0));
    }

    /// A snag from one of these leads to one of the rest.
    fn snag_out_of(&self, leads: &[usize]) -> Option<[usize; 2]> {
        let mut both_ways = self.snags.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
        both_ways.find(|snag| snag.map(|bead| leads.contains(&(bead / BEADS))) == [true, false])
    }

    fn cords_touch(&mut self) {
        let thickness = 2.0 * self.build.cord_radius_mm;
        if self.steps.is_multiple_of(STEPS_BETWEEN_SEARCHES) {
            let reach = 1.3 * self.build.length_mm / BEADS as f32 + thickness;
            let links = (0..self.beads.len()).filter(|bead| (1..BALL).contains(&(bead % BEADS)));
            let middles: Vec<_> =
                links.map(|bead| (bead, self.beads[bead].midpoint(self.beads[bead + 1]).xy())).collect();
            self.near.clear();
            for (index, &(a, at)) in middles.iter().enumerate() {
                let close = middles[index..]
                    .iter()
                    .filter(|(b, other)| b - a > 3 && at.distance_squared(*other) < reach * reach);
                self.near.extend(close.map(|&(b, _)| (a, b)));
            }
        }
        for &(a, b) in &self.near {
            let beads = &mut self.beads;
            let (along_a, along_b) =
                nearest_between([beads[a].xy(), beads[a + 1].xy()], [beads[b].xy(), beads[b + 1].xy()]);
            let apart = beads[a].lerp(beads[a + 1], along_a) - beads[b].lerp(beads[b + 1], along_b);
            if apart.length() >= thickness {
                continue;
            }
            // Links that cross can only part upwards; others roll off each other too.
            let direction = if apart.xy().length() < 0.05 { Vec3::Z.copysign(apart) } else { apart.normalize() };
            let slip = (beads[b] - self.before[b] - beads[a] + self.before[a]).with_z(0.0);
            let push = direction * (thickness - apart.length()) * Vec3::new(0.15, 0.15, 0.7) + self.cling * slip;
            for (first, along, push) in [(a, along_a, push), (b, along_b, -push)] {
                beads[first] += push * (1.0 - along);
                beads[first + 1] += push * along;
                self.supported[first..=first + 1].fill(true);
            }
        }
    }

    /// A dog or ball rests on what was under it, and holds up what fell later.
    fn bodies_touch(&mut self) {
        let Build { cord_radius_mm, ball_radius_mm, dog_reach_mm, dog_half_height_mm, .. } = self.build;
        let shape = |bead: usize| match bead % BEADS {
            0 => (dog_reach_mm * 0.9, dog_half_height_mm),
            BALL => (ball_radius_mm, ball_radius_mm),
            _ => (cord_radius_mm, cord_radius_mm),
        };
        for body in (0..self.beads.len()).filter(|bead| matches!(bead % BEADS, 0 | BALL)) {
            for other in
                (0..self.beads.len()).filter(|&other| other / BEADS != body / BEADS || other.abs_diff(body) > 4)
            {
                let apart = (self.beads[other] - self.beads[body]).xy();
                let (reach, height) = (shape(body).0 + shape(other).0, shape(body).1 + shape(other).1);
                if apart.length_squared() >= reach * reach {
                    continue;
                }
                let (lower, upper) =
                    if self.before[other].z > self.before[body].z { (body, other) } else { (other, body) };
                let rest = self.beads[lower].z + height * (1.0 - (apart.length() / reach).powi(4)).sqrt();
                if self.beads[upper].z < rest {
                    let is_body = matches!(other % BEADS, 0 | BALL);
                    let slide = apart.normalize_or_zero()
                        * if is_body {
                            0.4
                        } else if body % BEADS == BALL {
                            0.1
                        } else {
                            0.0
                        };
                    self.beads[other] += slide.extend(0.0);
                    self.beads[body] -= slide.extend(0.0);
                    self.beads[upper].z = rest.min(self.before[upper].z + 1.0).min(3.0 * height);
                    self.supported[upper] = true;
                }
            }
        }
    }

    fn rub_table(&mut self) {
        let build = self.build;
        for (index, bead) in self.beads.iter_mut().enumerate() {
            let (floor, weight) = match index % BEADS {
                0 => (build.dog_half_height_mm, 10.0),
                BALL => (build.ball_radius_mm, 3.0),
                _ => (build.cord_radius_mm, 1.0),
            };
            if bead.z <= floor + 0.3 || self.supported[index] {
                let slip = (*bead - self.before[index]).xy();
                *bead -= slip.clamp_length_max(build.friction * GRAVITY * weight).extend(0.0);
                bead.z = bead.z.max(floor);
                self.supported[index] = true;
            }
        }
    }

    /// How often the cords cross, seen from above.
    pub fn crossings(&self) -> usize {
        let links: Vec<[Vec2; 2]> =
            self.leads().flat_map(|lead| lead[1..].windows(2).map(|link| [link[0].xy(), link[1].xy()])).collect();
        let straddles = |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
        (0..links.len())
            .map(|a| links[..a].iter().filter(|&&b| straddles(links[a], b) && straddles(b, links[a])).count())
            .sum()
    }
}

/// How far along each of two segments they come nearest.
fn nearest_between([a, a_end]: [Vec2; 2], [b, b_end]: [Vec2; 2]) -> (f32, f32) {
    let (u, v) = (a_end - a, b_end - b);
    let along = |from: Vec2, span: Vec2, point: Vec2| {
        ((point - from).dot(span) / span.length_squared().max(1e-6)).clamp(0.0, 1.0)
    };
    let meeting = if u.perp_dot(v).abs() < 1e-3 { 0.5 } else { ((b - a).perp_dot(v) / u.perp_dot(v)).clamp(0.0, 1.0) };
    let along_b = along(b, v, a + u * meeting);
    (along(a, u, b + v * along_b), along_b)
}
