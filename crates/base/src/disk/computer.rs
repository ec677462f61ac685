//! The computer's own files.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

pub fn make_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

/// The files and folders in a folder, in order. One that is not there has none.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let mut paths: Vec<_> = fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect();
    // Opening a pipe would wait for ever.
    paths.retain(|path| path.is_file() || path.is_dir());
    paths.sort();
    Ok(paths)
}

pub fn read_start(path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Makes the file's folder too.
pub fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    path.parent().map(make_folder).transpose()?;
    fs::write(path, contents)
}

/// Writes a file so that a crash leaves either the old contents or the new.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(contents)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Other copies of the program wait for it until it is dropped.
#[must_use]
pub struct Lock(Option<fs::File>);

/// Waits for the turn to read, change and write `path`. Where no lock can be had, the work goes on without one.
pub fn lock(path: &Path) -> Lock {
    let take = || {
        path.parent().map(make_folder).transpose()?;
        // The file itself is replaced, and its lock would go with it.
        let file = fs::File::options().write(true).create(true).truncate(false).open(path.with_extension("lock"))?;
        file.lock().map(|()| file)
    };
    Lock(take().ok())
}

impl Drop for Lock {
    /// Closing is not enough: a program that is being started holds a copy of the handle for a moment.
    fn drop(&mut self) {
        self.0.take().map(|file| file.unlock());
    }
}

/// Only a browser fails later. Here each step of a deletion gives its own error.
pub fn note_deletion() {}

/// Deletes a file, or a folder with all that is in it, if it is there.
pub fn remove(path: &Path) -> io::Result<()> {
    match path.exists() {
        true if path.is_dir() => fs::remove_dir_all(path),
        true => fs::remove_file(path),
        false => Ok(()),
    }
}
