//! How each child has done alone. It is worked out from the journals each time, so no stored best can go stale.

use base::GameId;
use base::names::same_name;
use engine::journal::{Alone, Ledger, Rules};
use serde::Serialize;

use super::{History, is_forgotten};

/// What a past match has if one child played it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct PlayedAlone {
    #[serde(flatten)]
    pub rule: Alone,
    /// Against the clock, its time if it was finished with every round timed.
    pub time_s: Option<f64>,
}

/// One child's matches at one level of one game.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct LevelRecord {
    pub name: String,
    pub game: GameId,
    #[serde(flatten)]
    pub rule: Alone,
    pub matches: usize,
    pub wins: usize,
    pub best_s: Option<f64>,
}

impl PlayedAlone {
    pub(super) fn of<G: Rules>(ledger: &Ledger<G>) -> Option<Self> {
        let winner = ledger.calls().last().and_then(|last| last.outcome.winner);
        Some(Self { rule: ledger.header().setup.alone()?, time_s: winner.and(ledger.clock_s()) })
    }
}

impl LevelRecord {
    pub fn is_of(&self, name: &str, game: GameId, level: u8) -> bool {
        self.game == game && self.rule.level == level && same_name(&self.name, name)
    }
}

impl History {
    /// The easier levels come first.
    pub fn level_records(&self) -> Vec<LevelRecord> {
        let mut records: Vec<LevelRecord> = Vec::new();
        for past in &self.matches {
            let child = past.players.get(Alone::CHILD).filter(|name| !is_forgotten(name));
            let Some((PlayedAlone { rule, time_s }, name)) = past.alone.zip(child) else { continue };
            let index = records.iter().position(|record| record.is_of(name, past.game, rule.level));
            let index = index.unwrap_or_else(|| {
                records.push(LevelRecord {
                    name: name.clone(),
                    game: past.game,
                    rule,
                    matches: 0,
                    wins: 0,
                    best_s: None,
                });
                records.len() - 1
            });
            let record = &mut records[index];
            record.matches += 1;
            record.wins += usize::from(past.winner.as_ref() == Some(name));
            record.best_s = record.best_s.into_iter().chain(time_s).min_by(f64::total_cmp);
        }
        records.sort_by_key(|record| record.rule.level);
        records
    }
}
