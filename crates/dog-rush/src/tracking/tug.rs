//! One ball's pull, and whose it was.

use base::seat::Seat;
use glam::Vec2;
use rules::Dog;
use vision::arms::{self, DetectedHand};
use vision::{Doubt, Reading, color};

use crate::observation::Pull;

/// The error of a pull whose moment was not seen.
pub(crate) const UNDATED_S: f64 = 0.5;

#[derive(Debug, Clone)]
pub struct Tug {
    pub ball: usize,
    pub from: Vec2,
    pub heading: Vec2,
    pub at_s: f64,
    pub error_s: f64,
    /// The puller's hand while it held the ball.
    pub hands: Vec<DetectedHand>,
    /// Whether the hand may be another arm's than it seems.
    pub is_mistakable: bool,
    /// Whether the fingers may have held another ball, or none.
    pub may_be_another: bool,
}

impl Tug {
    /// A ball that may have been pulled at about this time, by nobody who was seen.
    pub fn unseen(ball: usize, from: Vec2, at_s: f64) -> Self {
        let (heading, hands) = (Vec2::ZERO, Vec::new());
        Self { ball, from, heading, at_s, error_s: UNDATED_S, hands, is_mistakable: true, may_be_another: true }
    }

    pub fn pull(&self, seats: &[Seat], dog: Reading<Dog>) -> Pull {
        let by = match self.median(|hand| hand.bearing) {
            Some(bearing) => arms::seat_towards(bearing, seats),
            None => Reading::from_ranked(seats.to_vec(), Some(Doubt::Hidden)),
        };
        let agreeing = self.hands.iter().filter(|hand| hand.seat(seats).best() == by.best()).count();
        // Fingers that were never seen to stop, nor to set off, may only have been passing.
        let is_mistakable = self.is_mistakable || (self.hands.len() <= 2 && self.error_s >= UNDATED_S);
        let is_steady = seats.is_empty() || (10 * agreeing >= 7 * self.hands.len() && !is_mistakable);
        let by =
            if is_steady { by } else { Reading::from_ranked(ranked_first(&by, seats), Some(Doubt::WitnessesDisagree)) };
        Pull { by, dog, ball: self.from, at_s: self.at_s, error_s: self.error_s }
    }

    pub fn shoulder(&self) -> Option<Vec2> {
        self.median(|hand| hand.shoulder)
    }

    fn median(&self, of: impl Fn(&DetectedHand) -> Vec2) -> Option<Vec2> {
        let middle = |axis: usize| color::median(self.hands.iter().map(|hand| of(hand)[axis]));
        Some(Vec2::new(middle(0)?, middle(1)?))
    }

    /// Whether another pull came before this one, or too soon after it to tell.
    pub(crate) fn is_matched_by(&self, other: &Self) -> bool {
        self.pull(&[], Reading::Absent).ties_with(&other.pull(&[], Reading::Absent))
    }
}

fn ranked_first(by: &Reading<Seat>, seats: &[Seat]) -> Vec<Seat> {
    by.candidates().iter().chain(seats.iter().filter(|seat| !by.candidates().contains(seat))).copied().collect()
}
