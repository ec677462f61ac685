//! What the scene tells a game.

use base::seat::Seat;
use glam::Vec2;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Hand {
    pub fingertips: Vec2,
    /// Among the players' seats, or among all twelve if the tracker was given none.
    pub seat: Seat,
    /// Whether it has not been seen to move just now.
    pub is_idle: bool,
}

impl Hand {
    pub fn moving(fingertips: Vec2, seat: Seat) -> Self {
        Self { fingertips, seat, is_idle: false }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Obstruction {
    /// The lens is covered, or the room is dark.
    Covered,
    /// The camera moved too far to be followed.
    Moved,
    Blurred,
    /// The picture has no colour.
    Grey,
}
