//! One ball's pull, and whose it was.

use glam::Vec2;

use crate::games::dog_rush::observation::Pull;
use crate::rules::Dog;
use crate::seat::Seat;
use crate::vision::arms::{self, Hand};
use crate::vision::{Doubt, Reading, color};

/// In ball widths from the fingertips.
const FIRM_GRIP: f32 = 2.0;
pub const CLOSE_GRIP: f32 = 0.9;
/// The error of a pull whose moment was not seen.
pub const UNDATED_S: f64 = 0.5;

#[derive(Debug, Clone)]
pub struct Tug {
    pub ball: usize,
    pub from: Vec2,
    pub heading: Vec2,
    pub at_s: f64,
    pub error_s: f64,
    /// The puller's hand in the frames around the pull.
    pub hands: Vec<Hand>,
    /// How far the fingertips were from the ball, in ball widths.
    pub miss: f32,
    /// Whether the ball and that hand set off together.
    pub goes_with_the_hand: bool,
    /// Whether the hand may be another arm's than it seems.
    pub is_mistakable: bool,
    /// Whether the ball itself was seen to set off, and not only the hand over it.
    pub was_seen: bool,
    /// Whether another ball left from under the same fingers, and may be the one that they held.
    pub has_neighbour: bool,
}

impl Tug {
    pub fn pull(&self, seats: &[Seat], dog: Reading<Dog>) -> Pull {
        let by = match self.shoulder() {
            Some(shoulder) => arms::seat_towards(shoulder, seats),
            None => Reading::from_ranked(seats.to_vec(), Some(Doubt::Hidden)),
        };
        let agreeing = self.hands.iter().filter(|hand| hand.seat(seats).best() == by.best()).count();
        let is_steady = seats.is_empty() || (10 * agreeing >= 7 * self.hands.len() && !self.is_mistakable);
        let by =
            if is_steady { by } else { Reading::from_ranked(ranked_first(&by, seats), Some(Doubt::WitnessesDisagree)) };
        Pull { by, dog, ball: self.from, at_s: self.at_s, error_s: self.error_s }
    }

    pub fn shoulder(&self) -> Option<Vec2> {
        shoulder_of(&self.hands)
    }

    /// Whether the ball was seen to go with the fingers that were on it.
    pub fn is_firm(&self) -> bool {
        self.miss < FIRM_GRIP && self.goes_with_the_hand
    }

    pub fn is_same_hand(&self, other: &Self) -> bool {
        arms::distinct([self, other].into_iter().filter_map(Self::shoulder)) == 1
    }
}

pub fn shoulder_of(hands: &[Hand]) -> Option<Vec2> {
    let middle = |axis: usize| color::median(hands.iter().map(|hand| hand.shoulder[axis]));
    Some(Vec2::new(middle(0)?, middle(1)?))
}

fn ranked_first(by: &Reading<Seat>, seats: &[Seat]) -> Vec<Seat> {
    by.candidates().iter().chain(seats.iter().filter(|seat| !by.candidates().contains(seat))).copied().collect()
}
