//! Which game a match, a profile or a tournament is of.

use std::fmt;

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

/// A game's name, as in journals and `--game`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameId(ArrayString<32>);

impl GameId {
    pub fn new(name: &'static str) -> Self {
        Self(ArrayString::from(name).expect("a game's name has at most 32 letters"))
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
