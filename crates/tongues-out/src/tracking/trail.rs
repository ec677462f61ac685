//! Where each hand has lately been.

use std::collections::VecDeque;

use glam::Vec2;
use vision::arms::DetectedHand;

const MEMORY_S: f64 = 3.0;

#[derive(Default)]
pub struct Trails(VecDeque<(f64, Vec<DetectedHand>)>);

/// One hand's fingertips, the newest first.
#[derive(Default)]
pub struct Trail(pub Vec<(f64, Vec2)>);

impl Trails {
    pub fn follow(&mut self, t: f64, hands: &[DetectedHand]) {
        self.0.push_back((t, hands.to_vec()));
        while self.0.pop_front_if(|(old, _)| t - *old > MEMORY_S).is_some() {}
    }

    /// The way that a hand of the newest frame came.
    pub fn of(&self, hand: &DetectedHand) -> Trail {
        let place =
            |(t, hands): &(f64, Vec<DetectedHand>)| Some((*t, hands.iter().find(|it| it.id == hand.id)?.fingertips));
        Trail(self.0.iter().rev().filter_map(place).collect())
    }

    /// Whether fingertips that were not resting have been within reach of a place since some time.
    pub fn passed(&self, at: Vec2, reach_px: f32, since_s: f64) -> bool {
        let mut hands = self.0.iter().filter(|(t, _)| *t > since_s).flat_map(|(_, hands)| hands);
        hands.any(|hand| !hand.is_resting && hand.fingertips.distance(at) < reach_px)
    }
}

impl Trail {
    pub fn between(&self, from_s: f64, until_s: f64) -> impl Iterator<Item = (f64, Vec2)> {
        self.0.iter().copied().filter(move |(t, _)| (from_s..=until_s).contains(t))
    }
}
