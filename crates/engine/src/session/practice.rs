//! A round that teaches the game. It is played in a book of its own, which is then thrown away.

use anyhow::{Result, ensure};
use base::fault::Fault;

use super::Session;
use crate::Game;
use crate::journal::{Deed, Entrant, Keeping, Needs, Ruling, Scorebook, Seating, Setup};
use crate::judge::Caller;
use crate::narrator::News;

pub(super) struct Practice<G: Game> {
    pub real: Scorebook<G>,
}

impl<G: Game> Session<G> {
    pub(super) fn begin_practice(&mut self) -> Result<()> {
        if self.practice.is_some() {
            return Ok(());
        }
        ensure!(self.book.ledger().calls().iter().all(|call| call.deed.changes_players()), Fault::AgainstTheRules);
        let level =
            |player: &Entrant| Entrant { needs: Needs { head_start: 0, ..player.needs.clone() }, ..player.clone() };
        let (setup, seated) = (self.book.setup(), self.book.ledger().players());
        let players = seated[..setup.players.len()].iter().map(level).collect();
        // With this seed, those who play by touch go first.
        let setup = Setup { players, seed: 0, ..setup.clone() };
        let mut book = Scorebook::open(setup, &Keeping::Nowhere)?;
        for seating in self.book.ledger().calls() {
            let newcomer = seating.outcome.player.filter(|_| seating.outcome.ruling == Ruling::Joined);
            let joined = newcomer.map(|newcomer| Seating::Join(seated[newcomer].clone()).into());
            book.play(seating.t, joined.unwrap_or_else(|| seating.deed.clone()))?;
        }
        self.practice = Some(Practice { real: std::mem::replace(&mut self.book, book) });
        self.narrator.is_practice = true;
        self.begin_afresh(&if self.options.caller == Caller::Players { Caller::Players } else { Caller::Referee });
        self.brief_tracker();
        self.open_with(News::Practice(true));
        Ok(())
    }

    /// A question about the last call is answered first, and the last step is done.
    pub(super) fn end_practice_if_done(&mut self) {
        let has_ended = || self.judge.question().is_none() && G::step(&self.narrator, &self.book).is_none();
        let is_done = || self.book.game().winner().is_some() || (G::has_practised(&self.book) && has_ended());
        if self.practice.is_some() && is_done() {
            self.end_practice();
        }
    }

    pub(super) fn end_practice(&mut self) {
        let Some(practice) = self.practice.take() else { return };
        self.announce(News::Practice(false));
        (self.book, self.narrator.is_practice) = (practice.real, false);
        self.begin_afresh(&self.options.caller.clone());
        self.open_match();
    }

    /// Says the next step, once the last is done.
    pub(super) fn teach(&mut self) {
        self.end_practice_if_done();
        if self.is_busy() {
            return;
        }
        let step = G::step(&self.narrator, &self.book).filter(|_| self.winner().is_none());
        if step != self.step {
            self.step.clone_from(&step);
            step.into_iter().for_each(|step| self.announce(News::Step(step)));
        }
    }
}
