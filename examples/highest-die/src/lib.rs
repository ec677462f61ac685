//! Highest Die: everyone rolls once, the highest roll takes a point, and three points win.

mod judge;
mod listed;
mod profile;
mod rules;
mod screen;
mod sight;
pub mod table;
mod words;

use anyhow::Result;
use engine::journal::Scorebook;
use engine::judge::Caller;
use engine::{Demo, Game};

#[derive(Debug, Clone, PartialEq)]
pub struct HighestDie {
    points: Vec<u8>,
    /// Those of the round under way, in turn order.
    rolls: Vec<u8>,
}

impl Game for HighestDie {
    type Standing = Vec<u8>;

    fn standing(book: &Scorebook<Self>, _: bool) -> Vec<u8> {
        book.game().rolls.clone()
    }

    fn demo(seed: u64) -> Result<Demo<Self>> {
        let (players, seats) = engine::demo_children();
        Ok(Demo { source: Box::new(table::Throws::film(seed, seats)), players, caller: Caller::Referee })
    }
}
