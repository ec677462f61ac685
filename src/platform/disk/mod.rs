//! Files: the computer's own, or in a browser those that the page keeps.

#[cfg(not(target_family = "wasm"))]
mod files;
#[cfg(not(target_family = "wasm"))]
mod journal_file;

use std::io;
use std::path::Path;

use anyhow::{Result, ensure};

#[cfg(target_family = "wasm")]
use super::web::{files, journal_file};
use crate::engine::journal::Lines;
pub use files::{Lock, exists, is_folder, list, lock, make_folder, note_deletion, read_start, remove, replace, write};
pub use journal_file::JournalFile;

pub(super) const MAX_JOURNAL_BYTES: u64 = 16 << 20;

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    read_start(path, u64::MAX)
}

/// Reads without locking or changing the file.
pub fn read_journal(path: &Path) -> Result<Option<Lines>> {
    Ok(parse_journal(&read_start(path, MAX_JOURNAL_BYTES + 1)?)?.0)
}

/// Also gives the length of a last line that breaks off.
pub(crate) fn parse_journal(bytes: &[u8]) -> Result<(Option<Lines>, usize)> {
    ensure!(bytes.len() as u64 <= MAX_JOURNAL_BYTES, "it is larger than 16 MiB");
    Lines::parse(bytes)
}
