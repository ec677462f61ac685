//! Matches from another copy of Pugeye, which join the history and cost it none of its own.

use std::path::{Path, PathBuf};

use anyhow::Result;
use base::disk;
use engine::journal::{Lines, read_journal};

use super::History;

pub struct Arrivals {
    folder: PathBuf,
    known: Vec<(PathBuf, Texts)>,
}

struct Texts {
    whole: String,
    /// A match is still the same one after a player has been renamed or deleted.
    nameless: String,
}

impl Texts {
    fn of(lines: Lines) -> Self {
        let mut lines = lines.without_recordings();
        let whole = lines.to_text();
        lines.rename(|_| Some(String::new()));
        Self { whole, nameless: lines.to_text() }
    }
}

impl Arrivals {
    pub fn to(folder: &Path) -> Result<Self> {
        let read = |path: PathBuf| read_journal(&path).ok()?.map(|lines| (path, Texts::of(lines)));
        Ok(Self { folder: folder.to_owned(), known: disk::list(folder)?.into_iter().filter_map(read).collect() })
    }

    /// A match that went on elsewhere takes its own place. One that went another way is kept beside it, in a file that
    /// is named after `stem`. Returns whether it brought anything.
    pub fn add(&mut self, stem: &str, lines: Lines) -> Result<bool> {
        let new = Texts::of(lines);
        if self.known.iter().any(|(_, own)| own.nameless.starts_with(&new.nameless)) {
            return Ok(false);
        }
        if let Some((path, own)) = self.known.iter_mut().find(|(_, own)| new.whole.starts_with(&own.whole)) {
            History::replace_match(path, new.whole.as_bytes())?;
            *own = new;
        } else {
            let stems = [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
            let mut paths = stems.map(|stem| self.folder.join(format!("{stem}.jsonl")));
            let path = paths.find(|path| !disk::exists(path)).unwrap_or_default();
            disk::replace(&path, new.whole.as_bytes())?;
            self.known.push((path, new));
        }
        Ok(true)
    }
}
