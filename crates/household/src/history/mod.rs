//! Past matches and each player's record, read from journals as they were written.

mod alone;
mod arrivals;
mod export;
mod folder;
mod forgetting;
mod register;

use std::path::{Path, PathBuf};

pub use alone::{LevelRecord, PlayedAlone};
use anyhow::Result;
pub use arrivals::Arrivals;
use base::GameId;
use base::fault::Cause;
use base::names::same_name as same;
use engine::journal::{Call, Ledger, Ruling};
pub use register::{Register, remove};
use serde::Serialize;
use serde_json::Value;

use crate::Listed;

/// A deleted player's place in the others' matches is kept under this mark and a number.
const FORGOTTEN: &str = "?";

#[derive(Debug, Clone, Default, PartialEq)]
pub struct History {
    /// Oldest first.
    pub matches: Vec<PastMatch>,
    /// One for each journal that could not be read.
    pub unreadable: Vec<Cause>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct PastMatch {
    #[serde(skip)]
    pub path: PathBuf,
    pub game: GameId,
    pub started_unix_s: u64,
    pub players: Vec<String>,
    pub winner: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alone: Option<PlayedAlone>,
    pub rounds: Vec<Round>,
}

/// One call of a past match.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Round {
    /// Several calls can belong to one round.
    pub number: usize,
    pub t: f64,
    pub player: Option<String>,
    /// As the journal has it.
    pub deed: Value,
    pub ruling: Ruling,
    /// In the order of the match's players.
    pub scores: Vec<u8>,
    #[serde(skip)]
    pub digest: Digest,
}

/// What the history needs to know of a deed of any game.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Digest {
    pub opens_round: bool,
    /// What was to be found, and what was.
    pub wanted: String,
    pub shown: String,
    pub reaction_s: Option<f64>,
    /// A few words of English, for the terminal.
    pub gist: String,
}

/// How one player has done at one game.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Record {
    pub name: String,
    pub game: GameId,
    pub matches: usize,
    pub wins: usize,
    pub attempts: usize,
    pub right: usize,
    /// From 0 to 1.
    pub accuracy: Option<f64>,
    /// From the pieces lying still to the move.
    pub median_reaction_s: Option<f64>,
}

impl History {
    /// The latest match, if it can go on.
    pub fn unfinished(&self) -> Option<&PastMatch> {
        self.matches.last().filter(|past| past.can_go_on())
    }

    /// One record for each player at each game, over all their matches with others.
    pub fn records(&self) -> Vec<Record> {
        let mut records: Vec<Record> = Vec::new();
        for past in self.matches.iter().filter(|past| past.alone.is_none()) {
            for name in past.players.iter().filter(|name| !is_forgotten(name)) {
                if !records.iter().any(|record| record.game == past.game && same(&record.name, name)) {
                    records.push(Record::over(name, past.game, &self.matches));
                }
            }
        }
        records
    }
}

impl PastMatch {
    /// There is no match to speak of until its first call.
    pub(crate) fn new<G: Listed>(path: &Path, ledger: &Ledger<G>) -> Result<Option<Self>> {
        // A call that was undone or struck out can be brought back.
        if !ledger.can_undo() && !ledger.can_redo() {
            return Ok(None);
        }
        let players: Vec<_> = ledger.players().into_iter().map(|entrant| entrant.name).collect();
        let name = |player: Option<usize>| players.get(player?).cloned();
        let (mut rounds, mut number, mut opening) = (Vec::new(), 0, None);
        for Call { t, deed, outcome } in ledger.calls().iter().filter(|call| call.outcome.ruling != Ruling::Ignored) {
            let digest = G::digest(deed, opening);
            if digest.opens_round {
                (number, opening) = (number + 1, Some(deed));
            }
            let (player, ruling, scores) = (name(outcome.player), outcome.ruling, outcome.scores.clone());
            rounds.push(Round { number, t: *t, player, deed: serde_json::to_value(deed)?, ruling, scores, digest });
        }
        Ok(Some(Self {
            path: path.to_owned(),
            game: G::id(),
            started_unix_s: ledger.header().started_unix_s,
            winner: name(ledger.calls().last().and_then(|last| last.outcome.winner)),
            alone: PlayedAlone::of(ledger),
            rounds,
            players,
        }))
    }

    /// Whether nobody has won it yet, and none of its players has been deleted.
    pub fn can_go_on(&self) -> bool {
        self.winner.is_none() && !self.players.iter().any(|name| is_forgotten(name))
    }

    /// The player's record in this match alone: one point of a plot.
    pub fn record(&self, name: &str) -> Record {
        Record::over(name, self.game, std::slice::from_ref(self))
    }
}

impl Record {
    fn over(name: &str, game: GameId, matches: &[PastMatch]) -> Self {
        let is_theirs = |player: &Option<String>| player.as_ref().is_some_and(|player| same(player, name));
        let together = || matches.iter().filter(|past| past.game == game && past.alone.is_none());
        let played = || together().filter(|past| past.players.iter().any(|player| same(player, name)));
        let rounds = || played().flat_map(|past| &past.rounds).filter(|round| is_theirs(&round.player));
        let attempts: Vec<bool> = rounds().filter_map(|round| round.ruling.is_right()).collect();
        let (right, attempts) = (attempts.iter().filter(|&&right| right).count(), attempts.len());
        let mut times: Vec<_> = rounds().filter_map(|round| round.digest.reaction_s).collect();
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

/// Takes every step, though one fails. The error is the first one's, and in English tells of them all.
pub fn all_of<T>(steps: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
    let mut errors = Vec::new();
    let done = steps.into_iter().filter_map(|step| step.map_err(|error| errors.push(error)).ok()).collect();
    let Some(first) = errors.first() else { return Ok(done) };
    let english: Vec<_> = errors.iter().map(|error| Cause::from(error).to_string()).collect();
    Err(Cause::from(first).reworded(english.join("; ")).into())
}

pub fn is_forgotten(name: &str) -> bool {
    name.strip_prefix(FORGOTTEN).is_some_and(|number| number.parse::<u8>().is_ok())
}
