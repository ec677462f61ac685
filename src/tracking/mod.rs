//! All pixel work across frames: frames in, one observation for each gesture out.

mod dog_rush;
mod flow;
mod observation;
mod scene;
mod tongues_out;

use anyhow::Result;

pub use dog_rush::DogRush;
pub use flow::Steadier;
pub use observation::*;
pub use scene::Scene;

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
        GameKind::TonguesOut => Box::new(tongues_out::TonguesOut::new(profile.clone())),
    })
}
