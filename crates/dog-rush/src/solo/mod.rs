//! House rule: one child against the clock. The level is the number of leads.

pub(crate) mod screen;
mod stopwatch;
pub(crate) mod words;

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use rules::Dog;
use rules::dog_rush::Game;

pub(crate) use self::stopwatch::Stopwatch;
use crate::Variant;

pub const LEVELS: RangeInclusive<u8> = 3..=6;

pub fn variant(leads: u8) -> Variant {
    Variant { dogs: Dog::ALL.into_iter().take(leads.into()).collect(), against_clock: true, ..Variant::default() }
}

pub(crate) fn start(players: usize, variant: &Variant) -> Result<Game> {
    ensure!(players == 1, "playing against the clock is for one player: leave the others out");
    ensure!(variant.head_starts.is_empty(), "there is no head start in playing alone: choose an easier level");
    ensure!(variant.touch_s.is_none(), "the touch game is for a table of players: play alone with --by-touch");
    Ok(Game::alone())
}
