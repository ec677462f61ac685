//! Stickers, and what earns them. Most need no win.

use base::GameId;
use engine::journal::{Outcome, Ruling};
use engine::session::Board;
use serde::{Deserialize, Serialize};

use super::avatar::pictured;
use super::{Child, Class, Fixture};
use crate::Listed;

const MATCHES_OF_A_REGULAR: usize = 5;
const RIGHT_IN_A_ROW: usize = 3;
const FAR_BEHIND: u8 = 2;
/// In place of a match's key: a final whose winner was named, in the latest tournament and in an earlier one.
const NAMED: &str = "";
const NAMED_EARLIER: &str = "earlier";

pictured! {
    /// The Fluent file says how each is earned, under its `word_id` and `-how`.
    Sticker, "sticker":
    FirstMatch "first-match" "🐾",
    Winner "winner" "👑",
    SoClose "so-close" "💖",
    HatTrick "hat-trick" "🎩",
    SharpEyes "sharp-eyes" "🔍",
    Comeback "comeback" "🚀",
    AllRounder "all-rounder" "🌈",
    Regular "regular" "⭐",
    Finalist "finalist" "🏅",
    Champion "champion" "🏆",
}

/// A match that was won.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub game: GameId,
    /// By player number, with guests and those who left.
    pub players: Vec<String>,
    pub winner: usize,
    /// Of every call, oldest first.
    pub outcomes: Vec<Outcome>,
}

impl Report {
    /// A match that a child plays alone is none of the class's business.
    pub fn of<G: Listed>(board: &Board<G>) -> Option<Self> {
        Some(Self {
            winner: board.winner.filter(|_| board.alone.is_none())?,
            game: G::id(),
            players: board.players.iter().map(|player| player.name.clone()).collect(),
            outcomes: board.calls.iter().map(|past| past.call.outcome.clone()).collect(),
        })
    }

    pub(super) fn score(&self, player: usize) -> u8 {
        self.outcomes.last().and_then(|last| last.scores.get(player).copied()).unwrap_or(0)
    }

    pub(super) fn has_left(&self, player: usize) -> bool {
        self.outcomes.iter().any(|outcome| outcome.ruling == Ruling::Left && outcome.player == Some(player))
    }

    /// The winner is best. Of others with the same score, whoever added to theirs last is better.
    pub(super) fn rank(&self, player: usize) -> impl Ord + use<> {
        let score = |outcome: &Outcome| outcome.scores.get(player).copied();
        let last_gain = self.outcomes.windows(2).rposition(|pair| score(&pair[1]) > score(&pair[0]));
        (player == self.winner, self.score(player), last_gain)
    }

    fn earns(&self, sticker: Sticker, player: usize, child: &Child) -> bool {
        let own = self.outcomes.iter().filter(|outcome| outcome.player == Some(player));
        let attempts: Vec<bool> = own.filter_map(|outcome| outcome.ruling.is_right()).collect();
        let is_far_behind = |Outcome { scores, .. }: &Outcome| {
            scores.get(player).is_some_and(|own| scores.iter().any(|other| other.saturating_sub(*own) >= FAR_BEHIND))
        };
        match sticker {
            Sticker::FirstMatch => true,
            Sticker::Winner => self.winner == player,
            Sticker::SoClose => self.score(self.winner).checked_sub(self.score(player)) == Some(1),
            Sticker::HatTrick => attempts.split(|right| !right).any(|run| run.len() >= RIGHT_IN_A_ROW),
            Sticker::SharpEyes => !attempts.is_empty() && attempts.iter().all(|&right| right),
            Sticker::Comeback => self.winner == player && self.outcomes.iter().any(is_far_behind),
            Sticker::AllRounder => child.recent.iter().any(|(_, game)| *game != self.game),
            Sticker::Regular => child.recent.len() >= MATCHES_OF_A_REGULAR,
            Sticker::Finalist | Sticker::Champion => false,
        }
    }
}

impl Class {
    /// What this match earned, and for whom.
    pub fn stickers_from(&self, key: &str) -> Vec<(&Child, Sticker)> {
        let all = self.children.iter().flat_map(|child| child.stickers.iter().map(move |earned| (child, earned)));
        all.filter(|(_, (_, from))| *from == key).map(|(child, (&sticker, _))| (child, sticker)).collect()
    }

    pub(super) fn award(&mut self, key: &str, report: &Report) {
        self.take_back(key);
        for (player, name) in report.players.iter().enumerate() {
            let id = self.called(name).map(|child| child.id);
            let Some(child) = self.children.iter_mut().find(|child| Some(child.id) == id) else { continue };
            child.recent.retain(|(other, _)| other != key);
            child.recent.push((key.to_owned(), report.game));
            child.recent.drain(..child.recent.len().saturating_sub(MATCHES_OF_A_REGULAR));
            for &sticker in Sticker::ALL {
                if report.earns(sticker, player, child) {
                    child.stickers.entry(sticker).or_insert_with(|| key.to_owned());
                }
            }
        }
    }

    pub(super) fn take_back(&mut self, key: &str) {
        for child in &mut self.children {
            child.stickers.retain(|_, from| from != key);
            child.recent.retain(|(other, _)| other != key);
        }
    }

    pub(super) fn decided_final(&self) -> Option<Fixture> {
        self.tournament.as_ref()?.the_final().filter(|last| last.decided).cloned()
    }

    pub(super) fn award_the_final(&mut self) {
        let Some(last) = self.decided_final() else { return };
        for child in &mut self.children {
            let earned =
                [(Sticker::Finalist, last.was_played_by(child.id)), (Sticker::Champion, last.winner == Some(child.id))];
            for (sticker, _) in earned.into_iter().filter(|one| one.1) {
                child.stickers.entry(sticker).or_insert_with(|| last.key.as_deref().unwrap_or(NAMED).to_owned());
            }
        }
    }

    pub(super) fn take_back_the_final(&mut self, last: &Fixture) {
        let is_title = |sticker: &Sticker| matches!(sticker, Sticker::Finalist | Sticker::Champion);
        for child in self.children.iter_mut().filter(|child| last.players.contains(&child.id)) {
            child.stickers.retain(|sticker, from| !is_title(sticker) || from != last.key.as_deref().unwrap_or(NAMED));
        }
    }

    /// So that overruling the next final takes none away.
    pub(super) fn keep_past_titles(&mut self) {
        let sources = self.children.iter_mut().flat_map(|child| child.stickers.values_mut());
        sources.filter(|from| *from == NAMED).for_each(|from| NAMED_EARLIER.clone_into(from));
    }
}
