//! Each game as a pure state machine: state and action in, state and events out.

mod pieces;

pub use pieces::{Color, Dog, GameKind, UnknownName};
