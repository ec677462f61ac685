//! A round that teaches the game. It is played in a book of its own, which is then thrown away.

use anyhow::{Result, ensure};
use base::fault::Fault;
use glam::Vec2;

use super::Session;
use crate::Game;
use crate::journal::{Deed, Entrant, Keeping, Needs, Ruling, Scorebook, Seating, Setup};
use crate::judge::Caller;
use crate::narrator::{News, THERE};
use crate::tracking::Visible;

/// A hand that only passes over a thing is not told its name.
const DWELL_S: f64 = 0.5;

pub(super) struct Practice<G: Game> {
    pub real: Scorebook<G>,
    /// The name of what a hand is on, since when, and whether it has been said.
    pointed: Option<(String, f64, bool)>,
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
        self.practice = Some(Practice { real: std::mem::replace(&mut self.book, book), pointed: None });
        self.narrator.is_practice = true;
        self.begin_afresh(&if self.options.caller == Caller::Players { Caller::Players } else { Caller::Referee });
        self.brief_tracker();
        self.open_with(News::Practice(true));
        Ok(())
    }

    /// A question about the last call is answered first.
    pub(super) fn end_practice_if_done(&mut self) {
        let is_done =
            || self.book.game().winner().is_some() || (G::has_practised(&self.book) && self.judge.question().is_none());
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

    /// Names what the listener's hand, or the only hand, rests on. `size` is the picture's.
    pub(super) fn name_what_is_touched(&mut self, size: Vec2) {
        if self.practice.is_none()
            || self.is_calling_the_roll()
            || self.guide.is_some()
            || self.judge.question().is_some()
        {
            return;
        }
        let (now, seat) = (self.situation(), self.narrator.listener_seat(&self.book));
        let (t, hands) = (now.t, now.view.hands());
        let hand = hands.iter().find(|hand| Some(hand.seat) == seat).or(hands.first().filter(|_| hands.len() == 1));
        let name =
            hand.and_then(|hand| G::tell_what_is_at(hand.fingertips, THERE * size.min_element(), &self.narrator, now));
        let Some(Practice { pointed, .. }) = &mut self.practice else { return };
        match (name, pointed) {
            (Some(name), Some((known, since_s, is_said))) if name == *known => {
                if t - *since_s >= DWELL_S && !std::mem::replace(is_said, true) {
                    self.announce(News::Pointed(name));
                }
            }
            (name, pointed) => *pointed = name.map(|name| (name, t, false)),
        }
    }
}
