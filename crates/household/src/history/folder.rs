//! A folder of journals: reading it, and deleting from it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use base::disk::{self};
use base::fault::Cause;
use base::names::same_name;
use base::{folders, storage};
use engine::journal::{JournalFile, is_journal, parse_journal, read_journal};

use super::{History, PastMatch, all_of, forgetting, remove};
use crate::Games;

const MAX_HEADER_BYTES: u64 = 64 << 10;
const FIRST_CALL_WITHIN_BYTES: u64 = 4 << 10;
const REPORTS: &str = "reports";

impl History {
    /// Where the dashboard keeps its matches.
    pub fn default_folder() -> Result<PathBuf> {
        Ok(folders::data()?.join("matches"))
    }

    /// Where earlier releases saved the clips of a match's wrong calls. They are deleted with it.
    pub fn reports_of(journal: &Path) -> PathBuf {
        journal.with_extension(REPORTS)
    }

    /// The exports that the dashboard saves here are deleted with the names in them.
    pub fn exports_in(folder: &Path) -> PathBuf {
        folder.join("pugeye-exports")
    }

    pub fn read(folder: &Path, games: &Games) -> Result<Self> {
        let mut history = Self::default();
        for path in journals_in(folder)? {
            match read_match(&path, games) {
                Ok(past) => history.matches.extend(past),
                Err(error) => history.unreadable.push(error.context(format!("cannot read {}", path.display())).into()),
            }
        }
        history.matches.sort_by_key(|past| past.started_unix_s);
        Ok(history)
    }

    /// A name that this match alone has.
    pub fn key_of(journal: &Path) -> String {
        journal.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// `None` if the match has been deleted, or has no call yet.
    pub fn read_one(folder: &Path, key: &str, games: &Games) -> Result<Option<PastMatch>> {
        let found = journals_in(folder)?.into_iter().find(|path| Self::key_of(path) == key);
        found.map_or(Ok(None), |path| {
            read_match(&path, games).with_context(|| format!("cannot read {}", path.display()))
        })
    }

    /// Fails if the match is being played.
    pub fn replace_match(journal: &Path, contents: &[u8]) -> Result<()> {
        claim(journal).and_then(|_lock| storage::replace(journal, contents))
    }

    /// With its clips, and the exports that hold it.
    pub fn delete_match(journal: &Path) -> Result<()> {
        disk::note_deletion();
        let _lock = JournalFile::lock(journal).with_context(|| format!("cannot delete {}", journal.display()))?;
        let exports = journal.parent().map(Self::exports_in);
        [Self::reports_of(journal)]
            .into_iter()
            .chain(exports)
            .chain([journal.into()])
            .try_for_each(|path| remove(&path))
    }

    /// Deletes the journals of matches that were left before their first call. No screen lists the names in them.
    pub fn delete_unplayed(folder: &Path, games: &Games) {
        let is_unplayed = |path: &Path| {
            // Most are told by their start. An empty one is about to be written.
            let start = disk::read_start(path, FIRST_CALL_WITHIN_BYTES).unwrap_or_default();
            !start.is_empty()
                && !String::from_utf8_lossy(&start).contains("\"outcome\"")
                && matches!(read_match(path, games), Ok(None))
        };
        for path in journals_in(folder).unwrap_or_default().iter().filter(|path| is_unplayed(path)) {
            // One that is locked is on another window's screen.
            if let Ok(_lock) = claim(path)
                && is_unplayed(path)
            {
                disk::remove(path).ok();
            }
        }
    }

    /// A match in which another player has the new name is left as it is.
    pub fn rename_player(folder: &Path, old: &str, new: &str) -> Result<()> {
        let rename = |journal: &[u8]| {
            let mut lines = match parse_journal(journal) {
                Ok((Some(lines), _)) => lines,
                Err(error) if storage::mentions(journal, old) => return Err(error),
                _ => return Ok(None),
            };
            let is_taken = |name: &str| same_name(name, new) && !same_name(name, old);
            let is_changed = !lines.rename(|other| is_taken(&other.name).then(String::new))
                && lines.rename(|entrant| same_name(&entrant.name, old).then(|| new.to_owned()));
            Ok(is_changed.then(|| lines.to_text().into_bytes()))
        };
        for_each_journal(folder, |path| rewrite(path, rename, || Ok(()))).map(drop)
    }

    /// Takes a player's name out of every journal, damaged ones too, and returns how many had it. The clips of those
    /// matches go too, and so do the exports.
    pub fn delete_player(folder: &Path, name: &str) -> Result<usize> {
        disk::note_deletion();
        for_each_journal(folder, |path| {
            let before = || remove(&Self::reports_of(path)).and(remove(&Self::exports_in(folder)));
            rewrite(path, |journal| forgetting::without(journal, name), before)
        })
    }

    /// Deletes every journal, damaged ones too, with all clips and exports. Returns how many journals there were.
    pub fn delete_everything(folder: &Path) -> Result<usize> {
        disk::note_deletion();
        let mut others = disk::list(folder).unwrap_or_default();
        others.retain(|path| disk::is_folder(path) && path.extension().is_some_and(|extension| extension == REPORTS));
        others.push(Self::exports_in(folder));
        let journals = for_each_journal(folder, |path| {
            if !is_journal(&disk::read_start(path, MAX_HEADER_BYTES)?) {
                return Ok(false);
            }
            JournalFile::lock(path).and_then(|_lock| Ok(disk::remove(path)?)).map(|()| true)
        });
        let others = others.iter().map(|path| remove(path).map(|()| 0));
        Ok(all_of([journals].into_iter().chain(others))?.into_iter().sum())
    }
}

fn read_match(path: &Path, games: &Games) -> Result<Option<PastMatch>> {
    let Some(lines) = read_journal(path)? else { return Ok(None) };
    (games.named(lines.game()?)?.read_match)(path, lines)
}

/// Fails if the match is being played.
fn claim(path: &Path) -> Result<Option<JournalFile>> {
    // Windows reads no file that is locked, and replaces none that is open, which there keeps another copy's safe.
    JournalFile::lock(path).map(|lock| (!cfg!(windows)).then_some(lock))
}

/// Returns whether `change` gave new contents. `before` runs only then.
fn rewrite(
    path: &Path,
    change: impl Fn(&[u8]) -> Result<Option<Vec<u8>>>,
    before: impl Fn() -> Result<()>,
) -> Result<bool> {
    // Looking first spares the lock on a match that is being played by others.
    if change(&disk::read(path)?)?.is_none() {
        return Ok(false);
    }
    let _lock = claim(path)?;
    let Some(contents) = change(&disk::read(path)?)? else { return Ok(false) };
    before()?;
    storage::replace(path, &contents).map(|()| true)
}

fn journals_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = disk::list(folder).with_context(|| format!("cannot read the folder {}", folder.display()))?;
    paths.retain(|path| !disk::is_folder(path) && path.extension().is_some_and(|extension| extension == "jsonl"));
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
