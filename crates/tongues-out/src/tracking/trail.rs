//! Where each hand has lately been.

use std::collections::VecDeque;

use glam::Vec2;
use vision::arms::DetectedHand;

const MEMORY_S: f64 = 3.0;
/// A hand may be lost for this long, and go this many pug lengths in a second.
const LOST_S: f64 = 0.5;
const FASTEST: f32 = 35.0;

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
    pub fn of(&self, hand: &DetectedHand, pug_px: f32) -> Trail {
        let (mut trail, mut last) = (Vec::<(f64, Vec2)>::new(), *hand);
        for (t, hands) in self.0.iter().rev() {
            let gap_s = trail.last().map_or(0.0, |(seen_s, _)| seen_s - t);
            if gap_s > LOST_S {
                break;
            }
            let apart = |other: &DetectedHand| other.fingertips.distance(last.fingertips) / pug_px;
            let may_be_it = |other: &&DetectedHand| {
                let is_its_arm = other.shoulder.distance(last.shoulder) < 0.45;
                apart(other) < if is_its_arm { 1.0 + FASTEST * gap_s as f32 } else { 0.5 }
            };
            if let Some(&earlier) = hands.iter().filter(may_be_it).min_by(|a, b| apart(a).total_cmp(&apart(b))) {
                trail.push((*t, earlier.fingertips));
                last = earlier;
            }
        }
        Trail(trail)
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
