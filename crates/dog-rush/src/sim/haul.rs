//! The way of a ball in a hand.

use glam::{Vec2, Vec3, Vec3Swizzles};
use sim::Random;
use sim::film::eased;

use super::physics::{Ropes, STEPS_PER_SECOND};

/// One hand's way with one ball: yanked, drawn aside or lifted, near or far.
pub struct Haul {
    pub lead: usize,
    pub from: Vec3,
    pub way: Vec3,
    pub during_s: (f32, f32),
}

impl Haul {
    pub fn any(rng: &mut Random, tangle: &Ropes, lead: usize, length_mm: f32, start_s: f32) -> Self {
        let from = tangle.ball(lead);
        let heading = (from.xy().normalize_or_zero() * rng.between(0.0, 1.2) + rng.direction()).normalize_or(Vec2::X);
        let height = if rng.odds(0.3) { rng.between(40.0, 220.0) } else { rng.between(0.0, 20.0) };
        let way = (heading * length_mm * rng.between(0.12, 0.95)).extend(height);
        Self { lead, from, way, during_s: (start_s, start_s + rng.between(0.35, 1.2)) }
    }

    pub fn hand_at(&self, t: f32) -> Option<(usize, Vec3)> {
        let (start, end) = self.during_s;
        (start..end + 0.1).contains(&t).then(|| (self.lead, self.from + self.way * eased(t, start, end)))
    }
}

/// Moves the tangle on from one time to a later one.
pub fn play(tangle: &mut Ropes, hauls: &[Haul], from_s: f32, to_s: f32) {
    for step in (from_s * STEPS_PER_SECOND).round() as u32..(to_s * STEPS_PER_SECOND).round() as u32 {
        let t = (step + 1) as f32 / STEPS_PER_SECOND;
        tangle.step(&Vec::from_iter(hauls.iter().filter_map(|haul| haul.hand_at(t))));
    }
}
