//! A journal on disk: whole lines only, synced before they count, and one writer at a time.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use base::fault::Fault;
use serde::Serialize;

use super::{MAX_JOURNAL_BYTES, parse_journal};
use crate::journal::Lines;

/// Room for about a thousand calls, which is several matches.
#[cfg(target_os = "linux")]
const RESERVE_BYTES: u64 = 256 << 10;

pub struct JournalFile {
    path: PathBuf,
    file: File,
    /// The length of the whole lines on disk. Anything after them is torn.
    saved: u64,
    unsaved: Vec<u8>,
    has_reserve: bool,
}

impl JournalFile {
    /// Opens or creates the file, locks it and reads it. Nothing in it changes until the first `append`.
    pub fn open(path: &Path) -> Result<(Self, Option<Lines>)> {
        let mut journal = Self::lock(path)?;
        let mut bytes = Vec::new();
        (&journal.file).take(MAX_JOURNAL_BYTES + 1).read_to_end(&mut bytes)?;
        let (lines, torn) = parse_journal(&bytes)?;
        let whole = &bytes[..bytes.len() - torn];
        journal.saved = whole.len() as u64;
        if whole.last().is_some_and(|&last| last != b'\n') {
            journal.unsaved.push(b'\n');
        }
        Ok((journal, lines))
    }

    /// Keeps other copies of the program away from the file, without reading it.
    pub fn lock(path: &Path) -> Result<Self> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        ensure!(!path.exists() || path.is_file(), "it is not an ordinary file");
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => bail!(Fault::SecondCopy),
            // Some network drives have no locks, and a journal without one is better than none.
            Ok(()) | Err(TryLockError::Error(_)) => {}
        }
        // A new file's name survives a power cut only once its folder is synced, where that is possible.
        File::open(folder).and_then(|folder| folder.sync_all()).ok();
        Ok(Self { path: path.to_owned(), file, saved: 0, unsaved: Vec::new(), has_reserve: false })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Claims disk space beyond the file's end, so that a disk that fills up during play costs no call.
    /// It fails only if the disk is full already: not every file system can do this.
    pub fn reserve(&mut self) -> Result<()> {
        self.has_reserve = true;
        let is_full = claim_space(&self.file, self.saved)
            .is_err_and(|error| matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded));
        ensure!(!is_full, Fault::DiskFull);
        Ok(())
    }

    /// A line that cannot be written is kept, and goes out with the next.
    pub fn append(&mut self, line: &impl Serialize) -> io::Result<()> {
        self.unsaved.extend(serde_json::to_vec(line)?);
        self.unsaved.push(b'\n');
        // Cutting off a torn line also gives the reserve up, so it is done only when there is one.
        if self.file.metadata()?.len() != self.saved {
            self.file.set_len(self.saved)?;
        }
        // If it cannot be topped up, what is left of it serves.
        self.reserve().ok();
        self.file.seek(SeekFrom::Start(self.saved))?;
        self.file.write_all(&self.unsaved)?;
        self.file.sync_data()?;
        self.saved += self.unsaved.len() as u64;
        self.unsaved.clear();
        Ok(())
    }
}

impl Drop for JournalFile {
    fn drop(&mut self) {
        if self.has_reserve {
            self.file.metadata().and_then(|file| self.file.set_len(file.len())).ok();
        }
        // Closing is not enough: a program that is being started holds a copy of the handle for a moment.
        self.file.unlock().ok();
    }
}

#[cfg(target_os = "linux")]
fn claim_space(file: &File, from: u64) -> io::Result<()> {
    Ok(rustix::fs::fallocate(file, rustix::fs::FallocateFlags::KEEP_SIZE, from, RESERVE_BYTES)?)
}

#[cfg(not(target_os = "linux"))]
fn claim_space(_: &File, _: u64) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
