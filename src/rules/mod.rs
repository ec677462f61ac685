//! Each game as a pure state machine: state and action in, state and events out.
//!
//! An action that the rules forbid is an [`Illegal`], and leaves the game as it was.
//!
//! ```
//! use pugeye::rules::dog_rush::{Action, Game};
//! use pugeye::rules::{Dog, Player};
//!
//! let (game, _) = Game::new(2)?.play(Action::Call(Dog::Red))?;
//! let (game, _) = game.play(Action::Pull { player: Player(1), dog: Dog::Red })?;
//! assert_eq!(game.bones(Player(1)), 2);
//! # Ok::<(), pugeye::rules::Illegal>(())
//! ```

pub mod dog_rush;
mod illegal;
mod pieces;
mod roster;
#[cfg(test)]
mod tests;
pub mod tongues_out;

pub use illegal::Illegal;
pub use pieces::{Color, Dog, GameKind, UnknownName};
pub use roster::{Player, Roster};
