//! All pixel work across frames: frames in, one observation for each gesture out.

mod observation;

use anyhow::Result;

pub use crate::games::dog_rush::tracking::DogRush;
use crate::games::tongues_out;
pub use observation::*;

use crate::calibration::Profile;
use crate::rules::{Color, Dog, GameKind};
use crate::seat::Seat;
use crate::source::Frame;

/// What the referee tells tracking.
#[derive(Debug, Clone, PartialEq)]
pub enum Watch {
    /// The players sit here.
    Seats(Vec<Seat>),
    /// These dogs are in play.
    Dogs(Vec<Dog>),
    /// In the touch game hands may rest on the leads and feel along them.
    Feeling(bool),
    /// The players say that the last tongue had this colour.
    TongueWas(Color),
    /// The players say that the last roll showed these, in the order reported.
    DiceWere([Color; 2]),
}

pub trait Tracker: Send {
    fn observe(&mut self, frame: &Frame) -> Result<Vec<Observation>>;

    fn watch(&mut self, watch: Watch);

    fn view(&self) -> View;

    /// The profile, if the players' corrections have taught it something worth storing.
    fn taught(&self) -> Option<Profile> {
        None
    }
}

/// The tracker for the profile's game.
pub fn start(profile: &Profile) -> Result<Box<dyn Tracker>> {
    Ok(match profile.game {
        GameKind::DogRush => Box::new(DogRush::new(profile.clone())),
        GameKind::TonguesOut => Box::new(tongues_out::tracking::TonguesOut::new(profile.clone())),
    })
}
