//! What Pugeye says as a player. Each gives nothing in any other match.

use base::language::{Catalogue, Rank, Sentence};
use engine::journal::{Alone, Call, Rules, Ruling, Scorebook};
use engine::narrator::Narrator;

use super::{PUGEYE, memory_span, wanted};
use crate::words::Phrases;
use crate::{Spot, TonguesOut};

pub fn opening(narrator: &Narrator<TonguesOut>, book: &Scorebook<TonguesOut>) -> Option<Vec<String>> {
    let (words, span) = (&narrator.words, memory_span(book.setup().alone()?.level));
    let memory = words.text("pugeye-remembers", &[("count", span.into())]);
    Some(vec![words.plain("pugeye-begins"), memory, words.plain("pugeye-set-up")])
}

/// What the child is to do on Pugeye's turn.
pub fn turn(narrator: &Narrator<TonguesOut>, book: &Scorebook<TonguesOut>) -> Option<String> {
    is_pugeyes_turn(book).then(|| request(&narrator.words, &book.name(Alone::CHILD), wanted(book)))
}

pub(super) fn request(words: &Catalogue, child: &str, wanted: Option<Spot>) -> String {
    match wanted {
        Some(spot) => words.text("pugeye-squeeze", &[("player", child.into()), ("spot", words.spot(spot).into())]),
        None => words.about("pugeye-roll", child),
    }
}

/// The child cannot go on without it, so it is said at every level of narration and at any pace.
pub fn next(
    call: &Call<TonguesOut>,
    narrator: &Narrator<TonguesOut>,
    book: &Scorebook<TonguesOut>,
) -> Option<Sentence> {
    let text = turn(narrator, book)?;
    let is_again = call.outcome.next == Some(PUGEYE) && call.outcome.player == Some(PUGEYE);
    let text = if is_again { narrator.about("pugeye-roll-again", Alone::CHILD, book) } else { text };
    Some(Sentence::new(Rank::Turn, text))
}

/// Where a pug that Pugeye has just won is to go. A child's habit would take it to their own parklet.
pub fn take(
    call: &Call<TonguesOut>,
    narrator: &Narrator<TonguesOut>,
    book: &Scorebook<TonguesOut>,
) -> Option<Sentence> {
    let is_pugeyes = call.outcome.player.is_some_and(|player| book.setup().is_referee(player));
    (is_pugeyes && call.outcome.ruling == Ruling::Take)
        .then(|| narrator.words.sentence(Rank::Needed, "pugeye-takes", &[]))
}

fn is_pugeyes_turn(book: &Scorebook<TonguesOut>) -> bool {
    book.setup().is_referee(book.game().turn()) && book.game().winner().is_none()
}
