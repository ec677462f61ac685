//! A journal on disk: whole lines only, synced before they count, and one writer at a time.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use super::{Entry, FORMAT, Header, Ledger};

const MAX_BYTES: u64 = 16 << 20;
const OPENING: &[u8] = b"{\"pugeye_journal\":";

pub(super) struct JournalFile {
    path: PathBuf,
    file: File,
    /// The length of the whole lines on disk. Anything after them is torn.
    saved: u64,
    unsaved: Vec<u8>,
}

pub(super) struct Contents {
    pub header: Header,
    pub entries: Vec<Entry>,
}

impl JournalFile {
    /// Opens or creates the file and locks it. Nothing in it changes until the first `append`.
    pub fn open(path: &Path) -> Result<(Self, Option<Contents>)> {
        let mut journal = Self::lock(path)?;
        let bytes = read_capped(&journal.file)?;
        journal.saved = whole_lines(&bytes).len() as u64;
        Ok((journal, parse(&bytes)?))
    }

    /// Keeps other copies of the program away from the file, without reading it.
    pub fn lock(path: &Path) -> Result<Self> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        ensure!(!path.exists() || path.is_file(), "it is not an ordinary file");
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => bail!("another copy of Pugeye is using it"),
            // Some network drives have no locks, and a journal without one is better than none.
            Ok(()) | Err(TryLockError::Error(_)) => {}
        }
        // A new file's name survives a power cut only once its folder is synced, where that is possible.
        File::open(folder).and_then(|folder| folder.sync_all()).ok();
        Ok(Self { path: path.to_owned(), file, saved: 0, unsaved: Vec::new() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A line that cannot be written is kept, and goes out with the next.
    pub fn append(&mut self, line: &impl Serialize) -> io::Result<()> {
        push_line(&mut self.unsaved, line)?;
        self.file.set_len(self.saved)?;
        self.file.seek(SeekFrom::Start(self.saved))?;
        self.file.write_all(&self.unsaved)?;
        self.file.sync_data()?;
        self.saved += self.unsaved.len() as u64;
        self.unsaved.clear();
        Ok(())
    }
}

impl Drop for JournalFile {
    /// Closing is not enough: a program that is being started holds a copy of the handle for a moment.
    fn drop(&mut self) {
        self.file.unlock().ok();
    }
}

impl Contents {
    pub fn ledger(self) -> Result<Ledger> {
        let mut ledger = Ledger::new(self.header);
        for (index, entry) in self.entries.into_iter().enumerate() {
            ledger.apply(entry).with_context(|| format!("line {} is damaged", index + 2))?;
        }
        Ok(ledger)
    }

    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        push_line(&mut bytes, &self.header)?;
        self.entries.iter().try_for_each(|entry| push_line(&mut bytes, entry))?;
        Ok(bytes)
    }
}

/// Reads without locking or changing the file. There are no contents until the header is whole.
pub(super) fn read(path: &Path) -> Result<Option<Contents>> {
    parse(&read_capped(&File::open(path)?)?)
}

pub(super) fn is_journal(path: &Path) -> Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(OPENING.len() as u64).read_to_end(&mut start)?;
    Ok(OPENING.starts_with(&start))
}

fn push_line(bytes: &mut Vec<u8>, line: &impl Serialize) -> io::Result<()> {
    bytes.extend(serde_json::to_vec(line)?);
    bytes.push(b'\n');
    Ok(())
}

fn read_capped(file: &File) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "it is larger than 16 MiB");
    Ok(bytes)
}

fn whole_lines(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)]
}

fn parse(bytes: &[u8]) -> Result<Option<Contents>> {
    ensure!(bytes.starts_with(OPENING) || OPENING.starts_with(bytes), "it is not a Pugeye journal");
    let version = String::from_utf8_lossy(bytes.get(OPENING.len()..).unwrap_or_default());
    let version = version.split(|character: char| !character.is_ascii_digit()).next().unwrap_or_default();
    ensure!(
        version.is_empty() || version.parse().is_ok_and(|version: u64| version <= FORMAT),
        "it is from a newer release, and is left as it is: update Pugeye to use it"
    );
    let mut lines = whole_lines(bytes).split_inclusive(|&byte| byte == b'\n');
    let Some(header) = lines.next() else { return Ok(None) };
    let header = serde_json::from_slice(header).ok().context("line 1 is damaged")?;
    let entry = |(line, number)| serde_json::from_slice(line).ok().with_context(|| format!("line {number} is damaged"));
    Ok(Some(Contents { header, entries: lines.zip(2usize..).map(entry).collect::<Result<_>>()? }))
}
