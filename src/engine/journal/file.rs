//! A journal on disk: whole lines only, synced before they count, and one writer at a time.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use serde_json::Value;

use super::{Entry, FORMAT, Header, Ledger};

const MAX_BYTES: u64 = 16 << 20;
/// Room for about a thousand calls, which is several matches.
#[cfg(target_os = "linux")]
const RESERVE_BYTES: u64 = 256 << 10;
const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
const FORMAT_KEY: &str = "pugeye_journal";
const MAX_HEADER_BYTES: u64 = 64 << 10;

pub(super) struct JournalFile {
    path: PathBuf,
    file: File,
    /// The length of the whole lines on disk. Anything after them is torn.
    saved: u64,
    unsaved: Vec<u8>,
    has_reserve: bool,
}

pub(super) struct Contents {
    pub header: Header,
    pub entries: Vec<Entry>,
    line_numbers: Vec<usize>,
}

impl JournalFile {
    /// Opens or creates the file and locks it. Nothing in it changes until the first `append`.
    pub fn open(path: &Path) -> Result<(Self, Option<Contents>)> {
        let mut journal = Self::lock(path)?;
        let bytes = read_capped(&journal.file)?;
        let (contents, torn) = parse(&bytes)?;
        let whole = &bytes[..bytes.len() - torn];
        journal.saved = whole.len() as u64;
        if whole.last().is_some_and(|&last| last != b'\n') {
            journal.unsaved.push(b'\n');
        }
        Ok((journal, contents))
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
        ensure!(!is_full, "its disk is full: free some space");
        Ok(())
    }

    /// A line that cannot be written is kept, and goes out with the next.
    pub fn append(&mut self, line: &impl Serialize) -> io::Result<()> {
        push_line(&mut self.unsaved, line)?;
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

impl Contents {
    pub fn ledger(self) -> Result<Ledger> {
        let mut ledger = Ledger::new(self.header);
        for (entry, number) in self.entries.into_iter().zip(self.line_numbers) {
            ledger.apply(entry).with_context(|| damaged(number))?;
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
    Ok(parse(&read_capped(&File::open(path)?)?)?.0)
}

pub(super) fn is_journal(path: &Path) -> Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(MAX_HEADER_BYTES).read_to_end(&mut start)?;
    Ok(starts_as_a_journal(unmarked(&start)))
}

#[cfg(target_os = "linux")]
fn claim_space(file: &File, from: u64) -> io::Result<()> {
    Ok(rustix::fs::fallocate(file, rustix::fs::FallocateFlags::KEEP_SIZE, from, RESERVE_BYTES)?)
}

#[cfg(not(target_os = "linux"))]
fn claim_space(_: &File, _: u64) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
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

fn unmarked(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes)
}

/// A whole header may have its keys in any order. One that is torn or damaged is known by how Pugeye starts it.
fn starts_as_a_journal(text: &[u8]) -> bool {
    let first = serde_json::Deserializer::from_slice(text).into_iter::<Value>().next();
    let unspaced = text.iter().filter(|byte| !byte.is_ascii_whitespace());
    matches!(first, Some(Ok(header)) if header.get(FORMAT_KEY).is_some())
        || format!("{{\"{FORMAT_KEY}\":").bytes().zip(unspaced).all(|(wanted, &byte)| byte == wanted)
}

fn damaged(line_number: usize) -> String {
    format!("line {line_number} is damaged")
}

/// The contents, and the length of a last line that breaks off. A formatter may have spread an entry over several lines.
fn parse(bytes: &[u8]) -> Result<(Option<Contents>, usize)> {
    let text = unmarked(bytes);
    ensure!(starts_as_a_journal(text), "it is not a Pugeye journal, or is no longer in UTF-8");
    let mut values = serde_json::Deserializer::from_slice(text).into_iter::<Value>();
    let (mut contents, mut start, mut number) = (None::<Contents>, 0, 1);
    loop {
        let rest = text[values.byte_offset()..].trim_ascii_start();
        let previous_start = std::mem::replace(&mut start, text.len() - rest.len());
        number += text[previous_start..start].iter().filter(|&&byte| byte == b'\n').count();
        let Some(Ok(value)) = values.next() else {
            ensure!(!rest.contains(&b'\n') && !rest.contains(&b'\r'), damaged(number));
            return Ok((contents, rest.len()));
        };
        if let Some(contents) = &mut contents {
            contents.entries.push(serde_json::from_value(value).ok().with_context(|| damaged(number))?);
            contents.line_numbers.push(number);
        } else {
            ensure!(
                value[FORMAT_KEY].as_f64().is_none_or(|format| format <= FORMAT as f64),
                "it is from a newer release, and is left as it is: update Pugeye to use it"
            );
            let header = serde_json::from_value(value).ok().with_context(|| damaged(number))?;
            contents = Some(Contents { header, entries: Vec::new(), line_numbers: Vec::new() });
        }
    }
}
