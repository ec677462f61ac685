//! A journal's file.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "computer.rs")]
mod writer;

use std::path::Path;

use anyhow::{Result, ensure};
use base::disk::read_start;
pub use writer::JournalFile;

use super::Lines;

const MAX_JOURNAL_BYTES: u64 = 16 << 20;

/// Reads without locking or changing the file.
pub fn read_journal(path: &Path) -> Result<Option<Lines>> {
    Ok(parse_journal(&read_start(path, MAX_JOURNAL_BYTES + 1)?)?.0)
}

/// Also gives the length of a last line that breaks off.
pub fn parse_journal(bytes: &[u8]) -> Result<(Option<Lines>, usize)> {
    ensure!(bytes.len() as u64 <= MAX_JOURNAL_BYTES, "it is larger than 16 MiB");
    Lines::parse(bytes)
}
