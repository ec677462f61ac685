//! Past matches and each player's record, read from journals as they were written.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::file::{self, JournalFile};
use super::{Call, Deed, Entry, Ledger, Ruling, Setup};
use crate::rules::GameKind;
use crate::{folders, storage};

/// A deleted player's place in the others' matches is kept under this mark and a number.
const FORGOTTEN: &str = "?";
const REPORTS: &str = "reports";

#[derive(Debug, Clone, Default, PartialEq)]
pub struct History {
    /// Oldest first.
    pub matches: Vec<PastMatch>,
    /// A sentence for each journal that could not be read.
    pub unreadable: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct PastMatch {
    /// With `setup`, what `Scorebook::open` needs to go on with the match.
    #[serde(skip)]
    pub path: PathBuf,
    #[serde(skip)]
    pub setup: Setup,
    pub game: GameKind,
    pub started_unix_s: u64,
    pub players: Vec<String>,
    pub winner: Option<String>,
    pub rounds: Vec<Round>,
}

/// One call of a past match.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Round {
    /// It goes up with each drop, or each roll.
    pub number: usize,
    pub t: f64,
    pub player: Option<String>,
    pub deed: Deed,
    pub ruling: Ruling,
    /// In the order of the match's players.
    pub scores: Vec<u8>,
}

/// How one player has done at one game. An attempt is a pull or a squeeze.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Record {
    pub name: String,
    pub game: GameKind,
    pub matches: usize,
    pub wins: usize,
    pub attempts: usize,
    pub right: usize,
    /// From 0 to 1.
    pub accuracy: Option<f64>,
    /// From the leads lying still to the pull.
    pub median_reaction_s: Option<f64>,
}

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
            match file::read(&path).and_then(|contents| contents.map(file::Contents::ledger).transpose()) {
                Ok(ledger) => history.matches.extend(ledger.and_then(|ledger| PastMatch::new(path, &ledger))),
                Err(error) => history.unreadable.push(format!("cannot read {}: {error:#}", path.display())),
            }
        }
        history.matches.sort_by_key(|past| past.started_unix_s);
        Ok(history)
    }

    /// The latest match, if nobody has won it yet.
    pub fn unfinished(&self) -> Option<&PastMatch> {
        self.matches.last().filter(|past| past.winner.is_none())
    }

    /// One record for each player at each game, over all their matches.
    pub fn records(&self) -> Vec<Record> {
        let mut records: Vec<Record> = Vec::new();
        for past in &self.matches {
            for name in past.players.iter().filter(|name| !is_forgotten(name)) {
                if !records.iter().any(|record| record.game == past.game && same(&record.name, name)) {
                    records.push(Record::over(name, past.game, &self.matches));
                }
            }
        }
        records
    }

    /// Takes a player's name out of every journal, and returns how many had it. The clips of those
    /// matches go too, and so do the exports.
    pub fn delete_player(folder: &Path, name: &str) -> Result<usize> {
        for_each_journal(folder, |path| {
            // Looking first spares the lock on a match that is being played by others.
            if !file::read(path)?.is_some_and(|mut contents| forget(&mut contents, name)) {
                return Ok(false);
            }
            let (lock, contents) = JournalFile::open(path)?;
            let mut contents = contents.context("it has been emptied")?;
            forget(&mut contents, name);
            remove_folder(&Self::reports_of(path))?;
            remove_folder(&Self::exports_in(folder))?;
            // Windows replaces no file that is open, which there also keeps the file of another copy safe.
            let _lock = (!cfg!(windows)).then_some(lock);
            storage::replace(path, &contents.to_bytes()?)?;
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
            if !file::is_journal(path)? {
                return Ok(false);
            }
            JournalFile::lock(path).and_then(|_lock| Ok(fs::remove_file(path)?)).map(|()| true)
        })
    }
}

impl PastMatch {
    /// There is no match to speak of until its first call.
    fn new(path: PathBuf, ledger: &Ledger) -> Option<Self> {
        let players: Vec<_> = ledger.players().into_iter().map(|entrant| entrant.name).collect();
        let name = |player: Option<usize>| players.get(player?).cloned();
        let header = ledger.header();
        let mut number = 0;
        let round = |Call { t, deed, outcome }: &Call| {
            number += usize::from(!deed.changes_players() && !matches!(deed, Deed::Reveal { .. } | Deed::Keep { .. }));
            let (player, ruling, scores) = (name(outcome.player), outcome.ruling, outcome.scores.clone());
            Round { number, t: *t, player, deed: deed.clone(), ruling, scores }
        };
        Some(Self {
            path,
            setup: header.setup.clone(),
            game: header.setup.game,
            started_unix_s: header.started_unix_s,
            winner: name(ledger.calls().last()?.outcome.winner),
            rounds: ledger.calls().iter().filter(|call| call.outcome.ruling != Ruling::Ignored).map(round).collect(),
            players,
        })
    }

    /// The player's record in this match alone: one point of a plot.
    pub fn record(&self, name: &str) -> Record {
        Record::over(name, self.game, std::slice::from_ref(self))
    }
}

impl Record {
    fn over(name: &str, game: GameKind, matches: &[PastMatch]) -> Self {
        let is_theirs = |player: &Option<String>| player.as_ref().is_some_and(|player| same(player, name));
        let played =
            || matches.iter().filter(|past| past.game == game && past.players.iter().any(|player| same(player, name)));
        let rounds = || played().flat_map(|past| &past.rounds).filter(|round| is_theirs(&round.player));
        let count = |rulings: &[Ruling]| rounds().filter(|round| rulings.contains(&round.ruling)).count();
        let right = count(&[Ruling::Right, Ruling::Match, Ruling::Take]);
        let attempts = right + count(&[Ruling::Wrong, Ruling::Miss]);
        let mut times: Vec<_> = rounds().filter_map(|round| Some(round.deed.sighting()?.reaction_s)).collect();
        times.sort_by(f64::total_cmp);
        Self {
            name: name.to_owned(),
            game,
            matches: played().count(),
            wins: played().filter(|past| is_theirs(&past.winner)).count(),
            attempts,
            right,
            accuracy: (attempts > 0).then(|| right as f64 / attempts as f64),
            median_reaction_s: times.get(times.len() / 2).map(|upper| (times[(times.len() - 1) / 2] + upper) / 2.0),
        }
    }
}

fn same(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

fn is_forgotten(name: &str) -> bool {
    name.strip_prefix(FORGOTTEN).is_some_and(|number| number.parse::<u8>().is_ok())
}

/// Whether the name was there.
fn forget(contents: &mut file::Contents, name: &str) -> bool {
    let calls = contents.entries.iter_mut().flat_map(|entry| match entry {
        Entry::Play(call) => std::slice::from_mut(call),
        Entry::Correct { calls, .. } => calls.as_mut_slice(),
        _ => &mut [],
    });
    let late = calls.filter_map(|call| if let Deed::Join(entrant) = &mut call.deed { Some(entrant) } else { None });
    let mut found = false;
    for entrant in contents.header.setup.players.iter_mut().chain(late).filter(|entrant| entrant.is_called(name)) {
        entrant.name = format!("{FORGOTTEN}{}", entrant.seat);
        found = true;
    }
    found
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
            Err(error) => failures.push(format!("{} ({error:#})", path.display())),
        }
    }
    ensure!(failures.is_empty(), "these were left as they are, and can be deleted by hand: {}", failures.join(", "));
    Ok(changed)
}
