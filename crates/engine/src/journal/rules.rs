//! A game's rules, spoken to in the journal's terms.

use anyhow::Result;
use base::GameId;
use serde_json::{Value, json};

use super::{Alone, Entrant, Outcome, Ruling, Seating};
use crate::{Data, Stored};

/// The state of a game, and how a deed changes it. Players are numbered from 0 in the order of joining.
pub trait Rules: Data {
    /// As in journals and `--game`.
    const NAME: &str;
    /// The field that holds a goal, in journals and JSON.
    const GOAL_FIELD: &str = "goal";

    /// The variants and house rules of one match. It is a struct.
    type Variant: Stored + Default;
    type Deed: Deed<Self::Goal>;
    /// What is called out in each round, for the players to find.
    type Goal: Stored + Copy;

    fn id() -> GameId {
        GameId::new(Self::NAME)
    }

    fn start(players: usize, variant: &Self::Variant) -> Result<Self>;

    /// The game just started, with a head start or rounds by touch for those who need them.
    fn provide_for(self, _players: &[Entrant], _seed: u64) -> Result<Self> {
        Ok(self)
    }

    /// The game after `deed`, or why the rules refuse it.
    fn play(&self, deed: &Self::Deed) -> Result<(Self, Verdict)>;

    fn score(&self, player: usize) -> u8;

    fn turn(&self) -> usize;

    fn winner(&self) -> Option<usize>;

    /// Whether this player has joined and not left.
    fn is_playing(&self, player: usize) -> bool;

    /// The player who has this round to themselves, to play it by touch.
    fn solo(&self) -> Option<usize> {
        None
    }

    /// How a match with this variant is played by one child, if it is.
    fn alone(_variant: &Self::Variant) -> Option<Alone> {
        None
    }

    /// The variant's fields in a journal's header.
    fn header_fields(variant: &Self::Variant) -> Value {
        json!(variant)
    }

    /// The goals that the referee may call.
    fn goals(&self) -> Vec<Self::Goal> {
        Vec::new()
    }

    /// Whether this goal may be called now.
    fn check_goal(&self, _goal: Self::Goal) -> Result<()> {
        Ok(())
    }

    /// The variant for a new match among `players`, who are given by their old numbers.
    fn rematch(variant: &Self::Variant, _players: &[usize]) -> Self::Variant {
        variant.clone()
    }
}

/// What was done at the table. It is stored as an object, whose `kind` says which deed it is.
pub trait Deed<Goal>: Stored + From<Seating> {
    /// The joining or leaving that this is, if it is one.
    fn seating(&self) -> Option<&Seating>;

    /// The goal of its round, if it names it.
    fn goal(&self) -> Option<Goal> {
        None
    }

    fn changes_players(&self) -> bool {
        self.seating().is_some()
    }
}

/// What the rules make of a deed.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Verdict {
    pub ruling: Ruling,
    /// Whom it is about.
    pub player: Option<usize>,
    /// Who plays next, if the deed ended a round or a turn.
    pub next: Option<usize>,
}

impl Verdict {
    pub fn rule(&mut self, ruling: Ruling, player: usize) {
        (self.ruling, self.player) = (ruling, Some(player));
    }

    /// With how the game stands after it. `players` counts everyone who had joined before.
    pub(super) fn outcome(self, game: &impl Rules, players: usize) -> Outcome {
        let Self { ruling, player, next } = self;
        let scores = (0..players + usize::from(ruling == Ruling::Joined)).map(|player| game.score(player)).collect();
        Outcome { ruling, player, scores, next, winner: game.winner() }
    }
}
