//! What is said of a match against the clock. Each gives nothing in any other match.

use base::language::{Rank, Sentence};
use engine::journal::{Alone, Call, Deed as _, Scorebook, in_tenths};
use engine::narrator::{Line, Narrator};

use crate::words::DogNames;
use crate::{DogRush, solo};

pub fn opening(narrator: &Narrator<DogRush>, book: &Scorebook<DogRush>) -> Option<Vec<String>> {
    let (words, Alone { level, .. }) = (&narrator.words, book.setup().alone()?);
    let dogs: Vec<_> = book.setup().variant.dogs.iter().map(|&dog| words.dog(dog)).collect();
    let leads = match level == *solo::LEVELS.end() {
        true => words.plain("clock-every-lead"),
        false => words.text("clock-leads", &[("count", level.into()), ("dogs", dogs.join(", ").into())]),
    };
    let start = if book.needs(Alone::CHILD).touch { "clock-from-touch" } else { "clock-from-drop" };
    Some(vec![words.plain("clock-begins"), leads, words.plain(start)])
}

/// Every round is the child's, so none is said to be theirs alone.
pub fn turn(narrator: &Narrator<DogRush>, book: &Scorebook<DogRush>) -> Option<String> {
    book.setup().alone().map(|_| narrator.about("clock-drop", Alone::CHILD, book))
}

/// A pull's time, and after the winning one the match's.
pub fn add_time(line: &mut Line, call: &Call<DogRush>, narrator: &Narrator<DogRush>, book: &Scorebook<DogRush>) {
    let (ledger, words) = (book.ledger(), &narrator.words);
    let pull = call.deed.goal().and_then(|_| ledger.calls().iter().rposition(|other| other == call));
    if let Some(seconds) = pull.and_then(|index| ledger.clock_s_of(index)) {
        line.push(Sentence::new(Rank::Extra, words.text("clock-round", &in_tenths(seconds))));
    }
    if let Some(seconds) = call.outcome.winner.and(ledger.clock_s()) {
        line.push(Sentence::new(Rank::Needed, words.text("clock-total", &in_tenths(seconds))));
    }
}
