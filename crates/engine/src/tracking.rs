//! All pixel work across frames: frames in, one observation for each gesture out.
//! Positions are in the picture's pixels, and times in the source's seconds.

use anyhow::Result;
use base::source::Frame;
use glam::Vec2;
use rules::Color;
use serde::Serialize;
use vision::arms;
pub use vision::scene::{Hand, Obstruction};

use super::Data;
use super::judge::Judging;
pub use super::ruler::Ruler;

/// How far apart the frames may be, with nothing lost by it. A machine that has fallen behind skips no more than this.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tempo {
    /// Something is being timed, so every frame counts.
    Race,
    /// A hand may begin a race, or wave.
    Reaching,
    /// Hands are at work.
    Handling,
    #[default]
    Waiting,
    /// A hand is being steered, for which an old frame is worse than none.
    Steering,
}

pub trait Tracker<G: Judging>: Send {
    fn observe(&mut self, frame: &Frame) -> Result<Vec<G::Observation>>;

    /// The recording has ended, so whatever was still being watched is reported as it stands.
    fn finish(&mut self) -> Result<Vec<G::Observation>> {
        Ok(Vec::new())
    }

    fn watch(&mut self, watch: G::Watch);

    fn view(&self) -> G::View;

    fn tempo(&self) -> Tempo {
        Tempo::Handling
    }

    /// The hands in the newest frame, from which seats are learnt. `None` if it cannot see people at all.
    fn arms(&self) -> Option<&[arms::DetectedHand]> {
        None
    }

    /// The profile, if the players' corrections have taught it something worth storing.
    fn taught(&self) -> Option<G::Profile> {
        None
    }
}

/// Where things are just now, for the live picture and for guiding a hand.
pub trait Visible: Data + Default {
    fn hands(&self) -> &[Hand];

    /// They go on the board, so they must give no answer away.
    fn marks(&self) -> Vec<Mark>;

    /// `None` if nothing is known of the camera's tilt or the table's size.
    fn ruler(&self) -> Option<Ruler> {
        None
    }
}

/// How a piece is pointed out in the live picture.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mark {
    Ring(Vec2),
    Dot(Vec2),
    Named(Color, Vec2),
}

impl Mark {
    pub fn at(&self) -> Vec2 {
        let (Self::Ring(at) | Self::Dot(at) | Self::Named(_, at)) = self;
        *at
    }
}
