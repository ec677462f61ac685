//! The way of a ball in a hand.

use glam::{Vec2, Vec3, Vec3Swizzles};
use sim::Random;
use sim::film::{Gesture, eased};
use sim::hand::Arm;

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

/// A lead is drawn towards a player, hand over hand, until its dog has come.
pub struct Hauling {
    pub player: usize,
    pub haul: Haul,
    pub gesture: Gesture,
}

impl Hauling {
    pub fn any(
        rng: &mut Random,
        (player, arm): (usize, &Arm),
        tangle: &Ropes,
        lead: usize,
        length_mm: f32,
        start_s: f32,
    ) -> Self {
        let (from, homewards) = (tangle.ball(lead), arm.rest().xy().normalize_or_zero());
        let heading = homewards.rotate(Vec2::from_angle(rng.around(0.3)));
        let to = (heading * length_mm * rng.between(1.35, 1.9)).extend(rng.between(10.0, 120.0));
        let during_s = (start_s + 0.7, start_s + 0.7 + rng.between(1.5, 3.0));
        let haul = Haul { lead, from, way: to - from, during_s };
        let reaching = Gesture::default().to(start_s, arm.rest(), 50.0).to(during_s.0 - 0.1, from, 25.0);
        let follow = |gesture: Gesture, step: u8| {
            let t = during_s.0 + (during_s.1 - during_s.0) * f32::from(step) / 20.0;
            let hand = from + haul.way * eased(t, during_s.0, during_s.1);
            gesture.to(t, hand.clamp_length_max(0.9 * arm.rest().length()), 15.0)
        };
        let gesture = (0..=20).fold(reaching, follow).to(during_s.1 + 0.6, arm.rest(), 50.0);
        Self { player, haul, gesture }
    }
}

/// Moves the tangle on from one time to a later one.
pub fn play(tangle: &mut Ropes, hauls: &[Haul], from_s: f32, to_s: f32) {
    for step in (from_s * STEPS_PER_SECOND).round() as u32..(to_s * STEPS_PER_SECOND).round() as u32 {
        let t = (step + 1) as f32 / STEPS_PER_SECOND;
        tangle.step(&Vec::from_iter(hauls.iter().filter_map(|haul| haul.hand_at(t))));
    }
}
