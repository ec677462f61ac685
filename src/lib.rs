//! Pugeye, a webcam referee for *Dog Rush* and *Tongues Out!*
//!
//! The supported interface is [`rules`] and [`run`]. The other modules are public only for the
//! project's tests and tools, and may change in any release.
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

mod cli;
#[doc(hidden)]
pub mod native;
#[doc(hidden)]
pub mod window;

pub use cli::run;
#[doc(inline)]
pub use rules;
