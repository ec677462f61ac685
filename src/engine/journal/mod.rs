//! The match as an append-only log of what was done and what came of it.

mod entry;
mod export;
mod file;
mod game;
mod history;
mod ledger;
mod scorebook;
mod setup;

pub use entry::{Call, Deed, Entry, FORMAT, Header, Outcome, Ruling, Sighting, VoidReason, to_the_millisecond};
pub use game::Game;
pub use history::{History, PastMatch, Record, Round};
pub use ledger::Ledger;
pub use scorebook::{Keeping, Scorebook};
pub use setup::{Entrant, Party, Setup};
