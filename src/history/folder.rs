//! A folder of journals: reading it, and deleting from it.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{FORGOTTEN, History, PastMatch};
use crate::engine::journal::{Lines, is_journal};
use crate::fault::Cause;
use crate::games::with_game;
use crate::platform::disk::{JournalFile, read_journal};
use crate::rules::GameKind;
use crate::{folders, storage};

const MAX_HEADER_BYTES: u64 = 64 << 10;
const REPORTS: &str = "reports";

impl History {
    /// Where the dashboard keeps its matches.
    pub fn default_folder() -> Result<PathBuf> {
        Ok(folders::data()?.join("matches"))
    }

    /// Where the clips of a match's wrong calls are saved, so that they are deleted with it.
    pub fn reports_of(journal: &Path) -> PathBuf {
        journal.with_extension(REPORTS)
    }

    /// The exports that the dashboard saves here are deleted with the names in them.
    pub fn exports_in(folder: &Path) -> PathBuf {
        folder.join("pugeye-exports")
    }

    pub fn read(folder: &Path) -> Result<Self> {
        let mut history = Self::default();
        for path in journals_in(folder)? {
            match read_match(&path) {
                Ok(past) => history.matches.extend(past),
                Err(error) => history.unreadable.push(error.context(format!("cannot read {}", path.display())).into()),
            }
        }
        history.matches.sort_by_key(|past| past.started_unix_s);
        Ok(history)
    }

    /// Takes a player's name out of every journal, and returns how many had it. The clips of those
    /// matches go too, and so do the exports.
    pub fn delete_player(folder: &Path, name: &str) -> Result<usize> {
        for_each_journal(folder, |path| {
            // Looking first spares the lock on a match that is being played by others.
            if !read_journal(path)?.is_some_and(|mut lines| forget(&mut lines, name)) {
                return Ok(false);
            }
            let (lock, lines) = JournalFile::open(path)?;
            let mut lines = lines.context("it has been emptied")?;
            forget(&mut lines, name);
            remove_folder(&Self::reports_of(path))?;
            remove_folder(&Self::exports_in(folder))?;
            // Windows replaces no file that is open, which there also keeps the file of another copy safe.
            let _lock = (!cfg!(windows)).then_some(lock);
            storage::replace(path, lines.to_text().as_bytes())?;
            Ok(true)
        })
    }

    /// Deletes every journal, damaged ones too, with all clips and exports. Returns how many journals there were.
    pub fn delete_everything(folder: &Path) -> Result<usize> {
        remove_folder(&Self::exports_in(folder))?;
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            if entry.path().is_dir() && entry.path().extension().is_some_and(|extension| extension == REPORTS) {
                remove_folder(&entry.path())?;
            }
        }
        for_each_journal(folder, |path| {
            let mut start = Vec::new();
            File::open(path)?.take(MAX_HEADER_BYTES).read_to_end(&mut start)?;
            if !is_journal(&start) {
                return Ok(false);
            }
            JournalFile::lock(path).and_then(|_lock| Ok(fs::remove_file(path)?)).map(|()| true)
        })
    }
}

fn read_match(path: &Path) -> Result<Option<PastMatch>> {
    let Some(lines) = read_journal(path)? else { return Ok(None) };
    let game: GameKind = lines.game()?.parse()?;
    with_game!(game, G => PastMatch::new(path, &lines.ledger::<G>()?))
}

/// Whether the name was there.
fn forget(lines: &mut Lines, name: &str) -> bool {
    lines.rename(|entrant| entrant.is_called(name).then(|| format!("{FORGOTTEN}{}", entrant.seat)))
}

fn remove_folder(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)
            .with_context(|| format!("cannot delete {} (delete it by hand)", folder.display()))?;
    }
    Ok(())
}

fn journals_in(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read the folder {}", folder.display()))?;
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.is_file() && path.extension().is_some_and(|extension| extension == "jsonl"));
    paths.sort();
    Ok(paths)
}

/// Counts the journals that `change` changed. One that fails does not spare the others.
fn for_each_journal(folder: &Path, change: impl Fn(&Path) -> Result<bool>) -> Result<usize> {
    let (mut changed, mut failures) = (0, Vec::new());
    for path in journals_in(folder)? {
        match change(&path) {
            Ok(done) => changed += usize::from(done),
            Err(error) => failures.push((format!("{} ({error:#})", path.display()), error)),
        }
    }
    let (listed, errors): (Vec<_>, Vec<_>) = failures.into_iter().unzip();
    let Some(first) = errors.first() else { return Ok(changed) };
    let english = format!("these were left as they are, and can be deleted by hand: {}", listed.join(", "));
    Err(Cause::from(first).reworded(english).into())
}
