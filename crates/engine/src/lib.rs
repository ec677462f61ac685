//! Runs one game: frames and commands in; announcements, questions and a board out. It knows no game by name.

mod game;
pub mod journal;
pub mod judge;
mod lookout;
pub mod narrator;
pub mod report;
mod ruler;
pub mod session;
mod specimen;
pub mod tracking;

pub use game::{Data, Demo, Game, Never, Rerun, Stored, demo_children};
pub use lookout::{Glimpse, Lookout, Trial};
pub use specimen::{Labeller, Specimen};
