//! Each game as a pure state machine: state and action in, state and events out.
//!
//! An action that the rules forbid is an [`Illegal`], and leaves the game as it was.

pub mod dog_rush;
mod illegal;
mod pieces;
mod roster;
#[cfg(test)]
mod tests;
pub mod tongues_out;

pub use illegal::Illegal;
pub use pieces::{Color, Dog, GameKind, UnknownName, by_name};
pub use roster::{Player, Roster};
