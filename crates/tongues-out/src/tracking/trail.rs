//! Where each hand has lately been.

use std::collections::VecDeque;

use base::seat::Seat;
use glam::Vec2;
use vision::arms::DetectedHand;
use vision::{Doubt, Reading};

use super::limits::LIMITS;

#[derive(Default)]
pub struct Trails(VecDeque<(f64, Vec<DetectedHand>)>);

/// One hand's fingertips, the newest first.
#[derive(Default)]
pub struct Trail(pub Vec<(f64, Vec2)>);

impl Trails {
    pub fn follow(&mut self, t: f64, hands: &[DetectedHand]) {
        self.0.push_back((t, hands.to_vec()));
        while self.0.pop_front_if(|(old, _)| t - *old > LIMITS.memory_s).is_some() {}
    }

    pub fn newest(&self) -> &[DetectedHand] {
        self.0.back().map_or(&[], |(_, hands)| hands)
    }

    /// The way that a hand of the newest frame came.
    pub fn of(&self, hand: &DetectedHand) -> Trail {
        let place =
            |(t, hands): &(f64, Vec<DetectedHand>)| Some((*t, hands.iter().find(|it| it.id == hand.id)?.fingertips));
        Trail(self.0.iter().rev().filter_map(place).collect())
    }

    /// Whose a hand of the newest frame is, by its whole way. One frame can take it for a neighbour's.
    pub fn seat_of(&self, hand: &DetectedHand, seats: &[Seat]) -> Reading<Seat> {
        let sightings = self.0.iter().filter_map(|(_, hands)| hands.iter().find(|it| it.id == hand.id));
        let votes = Vec::from_iter(sightings.map(|it| it.seat(seats)));
        let count = |seat: &Seat| votes.iter().filter(|vote| **vote == Reading::Sure(*seat)).count();
        let mut ranked = Vec::from_iter(votes.iter().rev().filter_map(Reading::best).copied());
        ranked.sort_by_key(|seat| (std::cmp::Reverse(count(seat)), *seat));
        ranked.dedup();
        let is_agreed =
            |seat: &Seat| count(seat) >= LIMITS.agreed.1 && count(seat) as f32 >= LIMITS.agreed.0 * votes.len() as f32;
        let doubt = (!ranked.first().is_some_and(is_agreed)).then_some(Doubt::WitnessesDisagree);
        Reading::from_ranked(ranked, doubt)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hand_is_its_owners_though_the_last_frame_gives_it_to_a_neighbour_and_nobodys_surely_if_many_do() {
        let seats @ [left, right] = [9, 3].map(|hour| Seat::try_from(hour).unwrap());
        let after = |lefts: usize, rights: usize| {
            let (mut trails, seen) = (Trails::default(), [vec![left; lefts], vec![right; rights]].concat());
            for (seat, frame) in seen.iter().zip(0..) {
                trails.follow(
                    f64::from(frame) / 15.0,
                    &[DetectedHand { bearing: seat.direction(), ..Default::default() }],
                );
            }
            trails.seat_of(&trails.newest()[0], &seats)
        };
        assert_eq!(after(10, 1), Reading::Sure(left));
        assert!(!after(6, 5).is_sure() && !after(0, 2).is_sure());
    }
}
