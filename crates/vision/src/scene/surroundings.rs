//! What the scene knows of one frame, as plain data that a tracker can judge with no picture.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::PlayArea;
use crate::arms::{DetectedHand, People};
use crate::network::Region;

/// A hand that has stayed this long within this many picture heights of the edge is resting.
pub(super) const RESTING: (f64, f32) = (0.6, 0.28);

/// Where the game is in the picture.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Bounds {
    pub picture: Vec2,
    /// The picture without any plain border.
    pub window: Region,
    /// Only from the table's edge.
    pub area: Option<PlayArea>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Surroundings {
    pub t: f64,
    pub bounds: Bounds,
    pub hands: Vec<DetectedHand>,
    pub people: People,
    /// Whether anyone is reaching over the table.
    pub has_arms: bool,
    /// Since a piece last moved, or a hand that is not resting.
    pub still_s: f64,
}

impl Bounds {
    /// From 0 to 1 across and down the picture.
    pub fn in_window(&self, at: Vec2) -> Vec2 {
        (at - self.window.low) / self.window.size()
    }

    /// From -1 to 1 across and down the play area.
    pub fn outwards(&self, at: Vec2) -> Vec2 {
        self.area.map_or(self.in_window(at) * 2.0 - 1.0, |area| area.outwards(at, self.picture))
    }

    /// How far a place is from the edge of the picture or of the play area, in their heights.
    pub fn depth(&self, at: Vec2) -> f32 {
        let depth = (at - self.window.low).min(self.window.high - at).min_element() / self.window.size().min_element();
        self.area.map_or(depth, |area| area.depth(at, self.picture).min(depth))
    }

    /// A hand that keeps still at the edge for `held_s` more may be holding something up.
    pub fn is_resting(&self, hand: &DetectedHand, held_s: f64) -> bool {
        hand.stayed_s >= RESTING.0 + held_s && self.depth(hand.fingertips) <= RESTING.1
    }
}

impl Surroundings {
    /// The hands that are not resting at the edge.
    pub fn reaching(&self) -> impl Iterator<Item = &DetectedHand> {
        self.hands.iter().filter(|hand| !hand.is_resting)
    }
}
