//! Which pug Pugeye wants. That follows from the journal alone, so it can know no tongue that was not shown, and it
//! forgets one that is undone.

use engine::journal::{Alone, Call, Rules, Ruling, Scorebook};
use engine::judge::Situation;
use rules::Color;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sim::Random;

use super::{PUGEYE, memory_span};
use crate::observation::PugId;
use crate::places::Places;
use crate::{Deed, Spot, TonguesOut};

/// The pugs that are entered by hand are numbered from here, by their place. No tracker counts so far.
const FIRST_BY_HAND: u32 = 1_000_000;

/// What the journal keeps with a roll, and with a pug that was won unseen. Only this tells which pug that was.
#[derive(Serialize, Deserialize)]
struct Note {
    /// The row and column of each pug in the middle.
    standing: Vec<[usize; 2]>,
}

/// A tongue that was shown from the middle.
struct Shown<'a> {
    /// Its index among the calls.
    call: usize,
    spot: Spot,
    color: &'a Color,
    was_taken: bool,
}

pub(super) fn every_spot() -> impl Iterator<Item = Spot> {
    (0..Spot::ROWS).flat_map(|row| (0..Spot::COLUMNS).map(move |column| Spot { row, column }))
}

/// The number, in a deed that is entered by hand, of the pug on this spot.
pub fn number_by_hand(spot: Spot) -> u32 {
    FIRST_BY_HAND + (spot.row * Spot::COLUMNS + spot.column) as u32
}

pub(super) fn spot_by_hand(pug: u32) -> Option<Spot> {
    every_spot().find(|&spot| number_by_hand(spot) == pug)
}

pub fn note(deed: &Deed, places: &Places, now: Situation<TonguesOut>) -> Option<Value> {
    now.book.setup().alone().filter(|_| matches!(deed, Deed::Roll { .. } | Deed::Keep { .. }))?;
    let spots = places.occupied(now.view, now.book.ledger().players()[Alone::CHILD].seat);
    let standing: Vec<_> = spots.into_iter().map(|spot| [spot.row, spot.column]).collect();
    (!standing.is_empty()).then(|| json!(Note { standing }))
}

/// `None` unless it is Pugeye's turn to squeeze.
pub fn wanted(book: &Scorebook<TonguesOut>) -> Option<Spot> {
    let (level, calls) = (book.setup().alone()?.level, book.ledger().calls());
    let dice = book.game().0.dice().filter(|_| book.game().turn() == PUGEYE)?;
    let roll = calls.iter().rposition(|call| call.outcome.ruling == Ruling::Rolled)?;
    let shown = shown(book);

    let mut sought = dice.to_vec();
    for Call { deed, outcome, .. } in &calls[roll..] {
        if let (Deed::Reveal { color, .. }, Some(true)) = (deed, outcome.ruling.is_right())
            && let Some(die) = sought.iter().position(|face| face == color)
        {
            sought.remove(die);
        }
    }
    let (open, remembered) = (open_spots(book, roll, &shown), remembered(&shown, memory_span(level)));
    let known = remembered.iter().find(|it| open.contains(&it.spot) && sought.contains(it.color));
    known.map(|it| it.spot).or_else(|| {
        let is_new = |spot: &Spot| remembered.iter().all(|it| it.spot != *spot);
        let new: Vec<_> = open.iter().copied().filter(is_new).collect();
        let guesses = if new.is_empty() { open } else { new };
        let seed = book.setup().seed.rotate_left(16) ^ calls.len() as u64;
        (!guesses.is_empty()).then(|| Random::new(seed).pick(&guesses))
    })
}

/// Oldest first.
fn shown(book: &Scorebook<TonguesOut>) -> Vec<Shown<'_>> {
    let (ledger, mut places) = (book.ledger(), Places::default());
    for (t, note) in ledger.places() {
        places.recall(*t, serde_json::from_value(note.clone()).unwrap_or_default());
    }
    let seat = ledger.players()[Alone::CHILD].seat;
    let calls = ledger.calls().iter().enumerate().filter(|(_, call)| call.outcome.ruling != Ruling::Ignored);
    let shown = calls.filter_map(|(call, Call { t, deed, outcome })| {
        let Deed::Reveal { color, owner: None, pug: Some(pug) } = deed else { return None };
        let spot = spot_by_hand(*pug).or_else(|| places.spot_of(PugId(*pug), *t, seat))?;
        Some(Shown { call, spot, color, was_taken: outcome.ruling == Ruling::Take })
    });
    shown.collect()
}

/// The latest sight of each of the last pugs that were shown, newest first, but for those that have been won.
fn remembered<'a>(shown: &'a [Shown<'a>], span: usize) -> Vec<&'a Shown<'a>> {
    let is_latest = |(index, it): &(usize, &Shown)| shown[index + 1..].iter().all(|later| later.spot != it.spot);
    let latest = shown.iter().enumerate().rev().filter(is_latest).map(|(_, it)| it);
    latest.take(span).filter(|it| !it.was_taken).collect()
}

/// Where a pug stands that has not been squeezed since this roll.
fn open_spots(book: &Scorebook<TonguesOut>, roll: usize, shown: &[Shown]) -> Vec<Spot> {
    let since_the_roll = &book.ledger().calls()[roll..];
    let mut notes = book.ledger().places().iter().rev().filter(|(t, _)| since_the_roll.iter().any(|call| call.t == *t));
    let seen = notes.find_map(|(_, note)| Note::deserialize(note).ok()).map(|note| note.standing).unwrap_or_default();
    let is_untried = |spot: &Spot| shown.iter().all(|it| it.call < roll || it.spot != *spot);
    let is_untaken = |spot: &Spot| shown.iter().all(|it| !it.was_taken || it.spot != *spot);
    let was_seen = |spot: &Spot| seen.contains(&[spot.row, spot.column]);
    // The camera and the calls can each be wrong about a pug, so a place on which they agree is best.
    let trust = |spot: &Spot| (was_seen(spot), is_untaken(spot));
    let most = every_spot().filter(is_untried).map(|spot| trust(&spot)).max();
    every_spot().filter(is_untried).filter(|spot| Some(trust(spot)) == most).collect()
}
