//! Where a player sits: the clock position at which their arm enters the picture.

use std::f32::consts::TAU;
use std::fmt;

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// 12 is the top edge of the picture, and 3 the right.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Seat(u8);

impl Seat {
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=12).map(Self)
    }

    /// So many seats, evenly round the table and clockwise from the bottom.
    pub fn clockwise(count: usize) -> impl Iterator<Item = Self> {
        (0..count).map(move |place| Self(((5 + place * 12 / count) % 12) as u8 + 1))
    }

    /// The shorter way round.
    pub fn hours_from(self, other: Self) -> u8 {
        let apart = self.0.abs_diff(other.0);
        apart.min(12 - apart)
    }

    pub fn opposite(self) -> Self {
        Self((self.0 + 5) % 12 + 1)
    }

    pub fn hour(self) -> u8 {
        self.0
    }

    /// The unit vector from the picture's centre towards this seat, with y down.
    pub fn direction(self) -> Vec2 {
        let angle = f32::from(self.0) * TAU / 12.0;
        Vec2::new(angle.sin(), -angle.cos())
    }

    /// A vector of the picture as the player in this seat has it: x to their right, and y away from them.
    pub fn seen_from(self, vector: Vec2) -> Vec2 {
        let forward = -self.direction();
        Vec2::new(vector.dot(forward.perp()), vector.dot(forward))
    }
}

impl TryFrom<u8> for Seat {
    type Error = String;

    fn try_from(hour: u8) -> Result<Self, String> {
        match hour {
            1..=12 => Ok(Self(hour)),
            _ => Err(format!("{hour} is not a seat: use a clock position from 1 to 12")),
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
