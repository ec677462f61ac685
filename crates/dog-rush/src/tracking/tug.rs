//! One ball's pull, and whose it was.

use base::seat::Seat;
use glam::Vec2;
use rules::Dog;
use vision::arms::{self, DetectedHand};
use vision::{Doubt, Reading};

use super::limits::TIMES;
use super::pull_model::Owner;
use crate::observation::Pull;

#[derive(Debug, Clone)]
pub struct Tug {
    pub ball: usize,
    pub from: Vec2,
    pub heading: Vec2,
    pub at_s: f64,
    pub error_s: f64,
    pub owner: Owner,
    /// Whether it may have been someone else.
    pub is_mistakable: bool,
    /// Whether the fingers may have held another ball, or none.
    pub may_be_another: bool,
}

impl Tug {
    /// A ball that may have been pulled at about this time, by nobody who was seen.
    pub fn unseen(ball: usize, from: Vec2, at_s: f64) -> Self {
        let (heading, owner) = Default::default();
        Self { ball, from, heading, at_s, error_s: TIMES.undated, owner, is_mistakable: true, may_be_another: true }
    }

    pub fn pull(&self, seats: &[Seat], dog: Reading<Dog>) -> Pull {
        // The seats may have been learnt since.
        let by = match self.owner.seat.filter(|seat| seats.contains(seat)) {
            Some(seat) => Reading::Sure(seat),
            None if self.owner.bearing == Vec2::ZERO => Reading::from_ranked(seats.to_vec(), Some(Doubt::Hidden)),
            None => arms::seat_towards(self.owner.bearing, seats),
        };
        let others = seats.iter().filter(|seat| !by.candidates().contains(seat));
        let everyone = by.candidates().iter().chain(others).copied().collect();
        let by = if self.is_mistakable { Reading::from_ranked(everyone, Some(Doubt::WitnessesDisagree)) } else { by };
        Pull { by, dog, ball: self.from, at_s: self.at_s, error_s: self.error_s }
    }

    pub fn is_by(&self, hand: &DetectedHand) -> bool {
        hand.is_owned_from(self.owner.bearing)
    }

    /// Where the pulling hand is among the hands of each frame since the pull, if it shows.
    pub fn way<'a, H: Iterator<Item = &'a DetectedHand>>(
        &self,
        frames: impl Iterator<Item = H>,
    ) -> impl Iterator<Item = Option<Vec2>> {
        frames.scan(self.from, |last, hands| {
            let own = hands.filter(|hand| self.is_by(hand)).map(|hand| hand.fingertips);
            Some(own.min_by(|a, b| a.distance(*last).total_cmp(&b.distance(*last))).inspect(|&at| *last = at))
        })
    }

    /// Whether the two are too close to call, though both were dated as well as can be.
    pub(super) fn is_level_with(&self, other: &Self) -> bool {
        let [one, other] = [self, other].map(|tug| Pull { error_s: 0.0, ..tug.pull(&[], Reading::Absent) });
        one.ties_with(&other) && other.ties_with(&one)
    }

    /// Owns that it may have been as early as another.
    pub(super) fn level_with(&mut self, other: &Self) {
        self.error_s = self.error_s.max(self.at_s - other.at_s);
    }

    /// It surely came after another, so neither date can be off by much of the gap.
    pub(super) fn follow(&mut self, first: &mut Self) {
        let most_s = (self.at_s - first.at_s).abs() / 2.0;
        (self.error_s, first.error_s) = (self.error_s.min(most_s), first.error_s.min(most_s));
    }
}
