//! House rule: one child against the referee, which says what it wants while the child's hands play for it.

mod memory;
pub(crate) mod screen;
mod stand_in;
pub(crate) mod words;

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use engine::journal::Alone;

pub(crate) use self::memory::note;
pub use self::memory::{number_by_hand, wanted};
pub(crate) use self::stand_in::as_played;
use crate::Variant;

pub const LEVELS: RangeInclusive<u8> = 1..=4;
const PUGEYE: usize = Alone::CHILD + 1;

pub fn variant(level: u8) -> Variant {
    Variant { against_pugeye: Some(level), ..Variant::default() }
}

/// How many pugs Pugeye remembers: those that were shown last.
pub fn memory_span(level: u8) -> usize {
    match level {
        ..=1 => 1,
        2 => 3,
        3 => 6,
        4.. => 12,
    }
}

/// `players` counts Pugeye.
pub(crate) fn check(players: usize, variant: &Variant) -> Result<()> {
    let Some(level) = variant.against_pugeye else { return Ok(()) };
    ensure!(LEVELS.contains(&level), "play against Pugeye at a level from 1 to 4");
    ensure!(players == PUGEYE + 1, "playing against Pugeye is for one player: leave the others out");
    ensure!(!variant.steal, "Pugeye does not play with stealing: leave it out");
    Ok(())
}
