//! Highest Die: everyone rolls once, the highest roll takes a point, and three points win.

mod judge;
mod rules;
mod sight;
pub mod table;
mod words;

use anyhow::Result;
use pugeye::engine::journal::Scorebook;
use pugeye::engine::judge::Caller;
use pugeye::engine::{Demo, Game};
use pugeye::sim::demo;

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
        let (players, seats) = demo::children();
        Ok(Demo { source: Box::new(table::Throws::film(seed, seats)), players, caller: Caller::Referee })
    }
}
