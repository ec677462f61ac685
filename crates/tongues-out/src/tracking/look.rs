//! One look at a part of the table, with all that the tracker knows beside it.

use std::ops::Deref;

use base::seat::Seat;
use glam::Vec2;
use vision::Reading;
use vision::arms::DetectedHand;

use super::evidence::Finds;
use super::limits::LIMITS;
use super::trail::Trails;
use crate::Profile;

pub struct Look<'a> {
    pub t: f64,
    pub finds: &'a Finds,
    pub profile: &'a Profile,
    pub trails: &'a Trails,
    pub seats: &'a [Seat],
}

impl Deref for Look<'_> {
    type Target = Finds;

    fn deref(&self) -> &Finds {
        self.finds
    }
}

impl Look<'_> {
    /// Whether anyone comes within this many pug lengths of a place.
    pub fn is_hidden(&self, at: Vec2, lengths: f32) -> bool {
        self.scene.people.hide(at, lengths * self.pug_px)
    }

    /// Whether something at this place would have been seen.
    pub fn shows(&self, at: Vec2) -> bool {
        self.takes_in(at) && !self.is_hidden(at, LIMITS.same_piece)
    }

    /// The nearest hand within this many pug lengths.
    pub fn hand_near(&self, at: Vec2, lengths: f32) -> Option<&DetectedHand> {
        let hands = self.scene.reaching().filter(|hand| hand.fingertips.distance(at) < lengths * self.pug_px);
        hands.min_by(|a, b| a.fingertips.distance(at).total_cmp(&b.fingertips.distance(at)))
    }

    pub fn seat_near(&self, at: Vec2, lengths: f32) -> Option<Reading<Seat>> {
        self.hand_near(at, lengths).map(|hand| hand.seat(self.seats))
    }

    pub fn is_from_the_edge(&self) -> bool {
        self.scene.bounds.area.is_some()
    }

    pub fn is_at_rest(&self) -> bool {
        !self.scene.has_arms && self.scene.still_s > LIMITS.settling_s && self.is_whole()
    }
}
