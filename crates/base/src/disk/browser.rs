//! A browser's files. All are in memory, and the page stores each change before it shows what followed from it.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

mod host {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen(raw_module = "../host.js")]
    extern "C" {
        /// Stores a file, or with `None` deletes it.
        pub fn store(path: &str, contents: Option<Vec<u8>>);

        #[wasm_bindgen(js_name = noteDeletion)]
        pub fn note_deletion();
    }
}

thread_local! {
    static FILES: RefCell<BTreeMap<PathBuf, Vec<u8>>> = RefCell::default();
}

/// Takes in a file that is stored already.
pub fn hold(path: &Path, contents: Vec<u8>) {
    FILES.with_borrow_mut(|files| files.insert(path.to_owned(), contents));
}

/// The file itself, or every file under a folder.
fn under(path: &Path) -> Vec<PathBuf> {
    FILES.with_borrow(|files| files.keys().filter(|file| file.starts_with(path)).cloned().collect())
}

pub fn exists(path: &Path) -> bool {
    !under(path).is_empty()
}

pub fn is_folder(path: &Path) -> bool {
    under(path).iter().any(|file| file != path)
}

/// A folder is there for as long as a file is in it.
pub fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entry = |file: PathBuf| Some(folder.join(file.strip_prefix(folder).ok()?.components().next()?));
    Ok(Vec::from_iter(under(folder).into_iter().filter_map(entry).collect::<BTreeSet<_>>()))
}

pub fn read_start(path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
    let start = |contents: &Vec<u8>| contents[..most_bytes.min(contents.len() as u64) as usize].to_vec();
    FILES.with_borrow(|files| files.get(path).map(start)).ok_or(io::ErrorKind::NotFound.into())
}

pub fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    hold(path, contents.to_vec());
    host::store(&path.to_string_lossy(), Some(contents.to_vec()));
    Ok(())
}

pub use write as replace;

/// The page lets only one tab have the files.
#[must_use]
pub struct Lock;

pub fn lock(_: &Path) -> Lock {
    Lock
}

/// The user was told that the latest changes delete something, and must hear of it if they cannot be stored.
pub fn note_deletion() {
    host::note_deletion();
}

pub fn remove(path: &Path) -> io::Result<()> {
    for file in under(path) {
        FILES.with_borrow_mut(|files| files.remove(&file));
        host::store(&file.to_string_lossy(), None);
    }
    Ok(())
}
