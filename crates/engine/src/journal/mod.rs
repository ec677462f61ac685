//! The match as an append-only log of what was done and what came of it.

mod alone;
mod entry;
mod file;
mod ledger;
mod lines;
mod needs;
mod rules;
mod scorebook;
mod setup;

pub use alone::{Alone, Rival, in_tenths};
pub use entry::{Call, Entry, FORMAT, Header, Outcome, Ruling, Seating, to_the_millisecond};
pub use file::{JournalFile, parse_journal, read_journal};
pub use ledger::Ledger;
pub use lines::{Lines, is_journal};
pub use needs::Needs;
pub use rules::{Deed, Rules, Verdict};
pub use scorebook::{Keeping, Scorebook};
pub use setup::{Entrant, Names, Party, Setup};
