//! The words for a call, and for the score and turn that follow it.

use super::{Detail, Line, Narrator, Words};
use crate::engine::journal::{Call, Deed, Ruling, Scorebook, Seating};
use crate::voice::Cue;

impl<G: Words> Narrator<G> {
    /// A past call, without any secret.
    pub(crate) fn describe(&self, call: &Call<G>, book: &Scorebook<G>) -> String {
        let mut line = Line::default();
        match call.outcome.ruling {
            Ruling::Ignored => line.add(self.words.plain("ignored")),
            _ => self.add_call(&mut line, call, book),
        }
        line.spoiler_free
    }

    pub(super) fn add_call(&self, line: &mut Line, call: &Call<G>, book: &Scorebook<G>) {
        line.cue = call.outcome.ruling.is_right().map(|right| if right { Cue::Match } else { Cue::Miss });
        match call.deed.seating() {
            Some(Seating::Join(_)) => line.add(self.about_call("joined", call, book, &[])),
            Some(Seating::Leave { .. }) => line.add(self.about_call("left", call, book, &[])),
            None => G::tell_call(line, call, self, book),
        }
    }

    pub(super) fn add_sequel(&self, line: &mut Line, call: &Call<G>, book: &Scorebook<G>) {
        let outcome = &call.outcome;
        if outcome.winner.is_some() {
            return;
        }
        if matches!(outcome.ruling, Ruling::Right | Ruling::Wrong | Ruling::Take | Ruling::Joined) {
            if self.wants(Detail::Full) {
                line.add(self.scores(book));
            } else {
                let scored = outcome.player.into_iter().chain(G::also_scored(&call.deed));
                scored.for_each(|player| line.add(self.score(player, book)));
            }
        }
        G::tell_next(call, self, book).into_iter().for_each(|next| line.add(next));
    }

    pub(super) fn add_standing(&self, line: &mut Line, book: &Scorebook<G>, with_scores: bool) {
        if book.game().winner().is_none() {
            if with_scores {
                line.add(self.scores(book));
            }
            line.add(self.turn(book));
        }
    }

    pub(super) fn turn(&self, book: &Scorebook<G>) -> String {
        book.game().winner().map_or_else(|| G::tell_turn(self, book), |winner| self.about("won", winner, book))
    }

    pub(super) fn scores(&self, book: &Scorebook<G>) -> String {
        book.present().iter().map(|&(player, _)| self.score(player, book)).collect::<Vec<_>>().join(" ")
    }

    fn score(&self, player: usize, book: &Scorebook<G>) -> String {
        self.words.text(G::SCORE, &[("player", book.name(player).into()), ("count", book.game().score(player).into())])
    }
}
