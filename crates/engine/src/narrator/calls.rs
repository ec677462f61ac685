//! The words for a call, and for the score and turn that follow it.

use base::language::{Rank, Sentence};

use super::{Detail, Line, Narrator, Words};
use crate::journal::{Alone, Call, Deed, Ruling, Scorebook, Seating};
use crate::narrator::Cue;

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
        let told = line.sentences.len();
        match call.deed.seating() {
            Some(Seating::Join(_)) => line.add(self.about_call("joined", call, book, &[])),
            Some(Seating::Leave { .. }) => line.add(self.about_call("left", call, book, &[])),
            None => G::tell_call(line, call, self, book),
        }
        let unranked = line.sentences[told..].iter_mut().filter(|sentence| sentence.rank == Rank::Passing);
        unranked.for_each(|sentence| sentence.rank = Rank::Needed);
    }

    pub(super) fn add_sequel(&self, line: &mut Line, call: &Call<G>, book: &Scorebook<G>) {
        let outcome = &call.outcome;
        if self.is_practice {
            G::coach(call, self, book).into_iter().for_each(|advice| line.push(Sentence::new(Rank::Turn, advice)));
        } else if let Some(text) = G::tell_token(call, self, book).filter(|_| self.wants(Detail::Normal)) {
            // In quick play the score says as much.
            line.push(Sentence { text, short: String::new(), rank: Rank::Extra });
        }
        if outcome.winner.is_some() || (self.is_practice && (G::has_practised(book) || self.has_step(book))) {
            return;
        }
        if matches!(outcome.ruling, Ruling::Right | Ruling::Wrong | Ruling::Take | Ruling::Joined) {
            if self.wants(Detail::Full) {
                self.add_scores(line, book);
            } else if !self.is_practice {
                let scored = outcome.player.into_iter().chain(G::also_scored(&call.deed));
                scored.for_each(|player| line.push(self.score(player, book)));
            }
        }
        G::tell_next(call, self, book).into_iter().for_each(|next| line.push(next));
    }

    pub(super) fn add_standing(&self, line: &mut Line, book: &Scorebook<G>, with_scores: bool) {
        if book.game().winner().is_none() {
            if with_scores {
                self.add_scores(line, book);
            }
            if !self.has_step(book) {
                line.push(self.whose_turn(book));
            }
        }
    }

    /// A step says whose turn it is.
    fn has_step(&self, book: &Scorebook<G>) -> bool {
        G::step(self, book).is_some()
    }

    pub fn whose_turn(&self, book: &Scorebook<G>) -> Sentence {
        let id = if book.game().solo().is_some() { "whose-round" } else { "whose-turn" };
        let (text, turn) = (G::tell_turn(self, book), book.game().turn());
        // On the referee's turn the child must hear what to do for it.
        let short = if book.setup().is_referee(turn) { text.clone() } else { self.about(id, turn, book) };
        Sentence { text, short, rank: Rank::Turn }
    }

    /// The id of a sentence about this player, and its `$player`. A referee who plays speaks of itself with the
    /// twin that ends in `-referee`, where there is one, and its `$player` is the child.
    pub(super) fn worded_for(&self, id: &str, player: usize, book: &Scorebook<G>) -> (String, String) {
        let twin = book.setup().is_referee(player).then(|| format!("{id}-referee")).filter(|twin| self.words.has(twin));
        twin.map_or_else(|| (id.to_owned(), book.name(player)), |twin| (twin, book.name(Alone::CHILD)))
    }

    pub(super) fn turn(&self, book: &Scorebook<G>) -> String {
        book.game().winner().map_or_else(|| G::tell_turn(self, book), |winner| self.about("won", winner, book))
    }

    pub(super) fn add_scores(&self, line: &mut Line, book: &Scorebook<G>) {
        if !self.is_practice {
            book.present().iter().for_each(|&(player, _)| line.push(self.score(player, book)));
        }
    }

    pub(super) fn scores(&self, book: &Scorebook<G>) -> String {
        let mut line = Line::default();
        self.add_scores(&mut line, book);
        if self.is_practice { self.words.plain("practice-no-score") } else { line.text }
    }

    fn score(&self, player: usize, book: &Scorebook<G>) -> Sentence {
        let (id, name) = self.worded_for(G::SCORE, player, book);
        let args = [("player", name.into()), ("count", book.game().score(player).into())];
        self.words.sentence(Rank::Score(player), &id, &args)
    }
}
