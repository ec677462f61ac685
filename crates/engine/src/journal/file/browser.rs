//! A journal among a browser's files. The page lets only one tab have them, so there is nothing to lock.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use base::disk;
use serde::Serialize;

use crate::journal::Lines;

pub struct JournalFile {
    path: PathBuf,
    /// Whole lines only.
    text: Vec<u8>,
}

impl JournalFile {
    pub fn open(path: &Path) -> Result<(Self, Option<Lines>)> {
        let mut text = disk::read(path).unwrap_or_default();
        let (lines, torn) = super::parse_journal(&text)?;
        text.truncate(text.len() - torn);
        text.extend(text.last().filter(|&&last| last != b'\n').map(|_| b'\n'));
        Ok((Self { path: path.to_owned(), text }, lines))
    }

    pub fn lock(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), text: Vec::new() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A browser sets no space aside.
    pub fn reserve(&mut self) -> Result<()> {
        Ok(())
    }

    pub fn append(&mut self, line: &impl Serialize) -> io::Result<()> {
        self.text.extend(serde_json::to_vec(line)?);
        self.text.push(b'\n');
        disk::write(&self.path, &self.text)
    }
}
