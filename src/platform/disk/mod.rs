//! Files.

mod journal_file;

use std::path::Path;
use std::{fs, io};

pub use journal_file::{JournalFile, read_journal};

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn make_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

/// Makes the file's folder too.
pub fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    path.parent().map(make_folder).transpose()?;
    fs::write(path, contents)
}
