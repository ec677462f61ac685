//! Tongues Out! in sentences and JSON.

use base::language::{Catalogue, Language, Rank, Sentence};
use engine::journal::{Call, Entrant, Rules, Ruling, Scorebook};
use engine::judge::Situation;
use engine::narrator::{Aim, Bearings, Detail, Errand, Line, Narrator, Step, Words};
use glam::Vec2;
use rules::{self, Color};
use serde::Serialize;
use serde_json::{Value, json};

use super::coaching::{self, Table};
use super::judge::{Choice, Remark, Topic};
use super::observation::{Observation, PugId};
use super::places::Spot;
use super::{Deed, TonguesOut};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    Spot(Spot),
    Parklet(usize),
    Dice,
    /// When it lies far from the first.
    OtherDie,
    /// The nearest in the middle.
    Pugs,
    /// Where this pug, which is in a hand, stood.
    Back(PugId),
}

pub(crate) trait Phrases {
    fn dice(&self, dice: &[Color; 2]) -> String;
    fn spot(&self, spot: Spot) -> String;
    fn turn(&self, player: &str, attempts_left: usize) -> String;
}

impl Phrases for Catalogue {
    fn dice(&self, [first, second]: &[Color; 2]) -> String {
        self.text("dice", &[("first", self.color(first).into()), ("second", self.color(second).into())])
    }

    fn spot(&self, spot: Spot) -> String {
        self.text("spot", &[("row", spot.row.into()), ("column", spot.column.into())])
    }

    fn turn(&self, player: &str, attempts_left: usize) -> String {
        let id = if attempts_left > 0 { "turn-to-squeeze" } else { "turn-to-roll" };
        self.text(id, &[("player", player.into()), ("count", attempts_left.into())])
    }
}

impl Words for TonguesOut {
    const SCORE: &str = "pugs";

    type Target = Target;
    type Places = Table;

    fn sentences(language: Language) -> &'static str {
        match language {
            Language::English => concat!(include_str!("en.ftl"), include_str!("solo/en.ftl")),
            Language::French => concat!(include_str!("fr.ftl"), include_str!("solo/fr.ftl")),
        }
    }

    fn tell_call(line: &mut Line, call: &Call<Self>, narrator: &Narrator<Self>, book: &Scorebook<Self>) {
        let words = &narrator.words;
        let say = |rank, id, more: &[_]| narrator.ranked(rank, id, call, book, more);
        match &call.deed {
            Deed::Roll { dice, .. } => line.push(say(Rank::Needed, "rolled", &[("dice", words.dice(dice).into())])),
            Deed::Reveal { color, owner, pug } => {
                let ruling = call.outcome.ruling;
                line.push(say(Rank::Needed, if ruling == Ruling::Miss { "miss" } else { "match" }, &[]));
                let found = say(Rank::Needed, "revealed", &[("color", words.color(color).into())]);
                line.push_secret(&narrator.about_call("squeezed", call, book, &[]), found);
                if let Some(place) =
                    place_of(*owner, *pug, call.t, narrator, book).filter(|_| narrator.wants(Detail::Normal))
                {
                    // The game is to remember where each colour went back to.
                    let is_needed = ruling != Ruling::Take && book.needs(narrator.listener(book)).goes_by_ear();
                    let (text, rank) = (format!("{place}."), if is_needed { Rank::Needed } else { Rank::Extra });
                    // A pause takes as long as a word.
                    line.push(Sentence { short: text.replace(',', ""), text, rank });
                }
                match ruling {
                    Ruling::Take => line.push(crate::solo::words::take(call, narrator, book).unwrap_or(say(
                        Rank::Extra,
                        "take",
                        &[],
                    ))),
                    Ruling::Match => line.push(say(Rank::Needed, "stays", &[])),
                    _ => {}
                }
            }
            Deed::Keep { .. } => line.push(say(Rank::Needed, "kept", &[])),
            Deed::Seating(_) => {}
        }
    }

    fn call_fields(Call { deed, outcome, .. }: &Call<Self>, book: &Scorebook<Self>) -> Value {
        let name = |player: Option<usize>| player.map(|player| book.name(player));
        let player = name(outcome.player);
        match deed {
            Deed::Roll { dice, .. } => json!({ "event": "roll", "player": player, "colors": dice }),
            Deed::Reveal { color, owner, .. } => json!({
                "event": "reveal",
                "player": player,
                "color": color,
                "match": outcome.ruling != Ruling::Miss,
                "taken": outcome.ruling == Ruling::Take,
                "from": name(*owner),
            }),
            Deed::Keep { owner, .. } => json!({ "event": "keep", "player": player, "from": name(*owner) }),
            Deed::Seating(_) => Value::Null,
        }
    }

    fn tell_turn(narrator: &Narrator<Self>, book: &Scorebook<Self>) -> String {
        if let Some(turn) = crate::solo::words::turn(narrator, book) {
            return turn;
        }
        let game = &book.game().0;
        narrator.words.turn(&book.name(game.turn().0), game.attempts_left())
    }

    fn tell_question(topic: Topic, narrator: &Narrator<Self>, book: &Scorebook<Self>) -> String {
        match topic {
            Topic::WhichDice => narrator.words.plain("ask-dice"),
            Topic::WhichTongue { player } => narrator.about("ask-tongue", player, book),
            Topic::WonAPug { player } => narrator.about("ask-won", player, book),
            Topic::HasMorePugs { player } => {
                let args = [("player", book.name(player).into()), ("count", book.game().score(player).into())];
                narrator.words.text("ask-count", &args)
            }
        }
    }

    fn tell_choice(choice: &Choice, narrator: &Narrator<Self>, _: &Scorebook<Self>) -> String {
        match choice {
            Choice::Dice(dice) => narrator.words.dice(dice),
            Choice::Color(color) => narrator.words.color(color),
            Choice::Won(was_won) => narrator.words.plain(if *was_won { "yes" } else { "no" }),
            Choice::OtherDice => narrator.words.plain("other-dice"),
        }
    }

    fn tell_remark(line: &mut Line, remark: &Remark, narrator: &Narrator<Self>, book: &Scorebook<Self>) {
        let words = &narrator.words;
        line.add(match *remark {
            Remark::RollAgain => words.plain("cocked"),
            Remark::SamePug => words.plain("same-pug"),
            Remark::NoSqueezesLeft { next } => narrator.about("no-squeezes-left", next, book),
            Remark::OutOfTurn { turn } => narrator.about("out-of-turn", turn, book),
            Remark::MissedSqueeze { player } => narrator.about("missed-squeeze", player, book),
            Remark::MissedRoll { player } => narrator.about("missed-roll", player, book),
            Remark::KeptWrongly => words.plain("kept-wrongly"),
            Remark::NotTaken { player } => narrator.about("not-taken", player, book),
            Remark::WrongPlace => words.plain("wrong-place"),
            Remark::Shuffled => words.plain("shuffled"),
            Remark::TongueStuck { at } => {
                let spot = narrator.listener_seat(book).and_then(|seat| narrator.places.places.spot_at(at, seat));
                let place = spot.map(|spot| format!(" {}.", words.spot(spot))).unwrap_or_default();
                words.plain("tongue-stuck") + &place
            }
            Remark::PugMissing => words.plain("pug-missing"),
        });
    }

    fn tell_wanted(narrator: &Narrator<Self>, book: &Scorebook<Self>) -> String {
        match book.game().0.dice() {
            Some(dice) => narrator.words.text("dice-show", &[("dice", narrator.words.dice(dice).into())]),
            None => narrator.words.plain("no-roll"),
        }
    }

    fn tell_table(narrator: &Narrator<Self>, now: Situation<Self>) -> String {
        let in_the_middle = now.book.game().0.pugs(rules::tongues_out::Place::Middle);
        let count = narrator.words.text("in-the-middle", &[("count", in_the_middle.into())]);
        let spots = narrator.listener_seat(now.book).map(|seat| narrator.places.places.occupied(now.view, seat));
        spots.into_iter().flatten().fold(count, |text, spot| format!("{text} {}.", narrator.words.spot(spot)))
    }

    fn tell_next(call: &Call<Self>, narrator: &Narrator<Self>, book: &Scorebook<Self>) -> Option<Sentence> {
        if let Some(next) = crate::solo::words::next(call, narrator, book) {
            return Some(next);
        }
        match (call.outcome.next, &call.deed) {
            (Some(next), Deed::Reveal { .. }) if Some(next) == call.outcome.player => {
                Some(narrator.ranked(Rank::Turn, "rolls-again", call, book, &[]))
            }
            (Some(_), _) => Some(narrator.whose_turn(book)),
            (None, Deed::Roll { .. } | Deed::Reveal { .. }) => {
                narrator.wants(Detail::Full).then(|| Sentence::new(Rank::Extra, Self::tell_turn(narrator, book)))
            }
            (None, _) => None,
        }
    }

    fn tell_arrangements(narrator: &Narrator<Self>, book: &Scorebook<Self>) -> Vec<String> {
        if let Some(opening) = crate::solo::words::opening(narrator, book) {
            return opening;
        }
        let ahead = book.setup().players.iter().filter(|player| player.needs.head_start > 0);
        let args =
            |player: &Entrant| [("player", player.name.clone().into()), ("count", player.needs.head_start.into())];
        let ahead = ahead.map(|player| narrator.words.text("starts-with-pugs", &args(player)));
        coaching::rows_on_trust(narrator, book).into_iter().chain(ahead).collect()
    }

    fn tell_lesson(narrator: &Narrator<Self>, book: &Scorebook<Self>) -> Vec<String> {
        [narrator.words.plain("lesson-pugs")].into_iter().chain(coaching::rows_on_trust(narrator, book)).collect()
    }

    fn step(narrator: &Narrator<Self>, book: &Scorebook<Self>) -> Option<Step> {
        coaching::step(narrator, book)
    }

    /// With a camera, putting a pug down is a step of its own.
    fn coach(call: &Call<Self>, narrator: &Narrator<Self>, _: &Scorebook<Self>) -> Option<String> {
        Some(narrator.words.plain(match call.outcome.ruling {
            Ruling::Take | Ruling::Match if call.outcome.next == call.outcome.player => "coach-again",
            Ruling::Miss if !narrator.has_camera => "coach-miss",
            Ruling::Take if !narrator.has_camera => "coach-take",
            _ => return None,
        }))
    }

    /// Everyone has rolled, and the last of them has squeezed twice.
    fn has_practised(book: &Scorebook<Self>) -> bool {
        let has_rolled = |player| {
            let mut calls = book.ledger().calls().iter().map(|call| &call.outcome);
            calls.any(|outcome| outcome.ruling == Ruling::Rolled && outcome.player == Some(player))
        };
        book.game().0.attempts_left() == 0 && book.present().into_iter().all(|(player, _)| has_rolled(player))
    }

    fn tell_closing(narrator: &Narrator<Self>, book: &Scorebook<Self>) -> Vec<String> {
        let stealing = book.setup().variant.steal.then_some("lesson-steal");
        stealing.into_iter().chain(["lesson-win", "tidy-pugs"]).map(|id| narrator.words.plain(id)).collect()
    }

    fn tell_what_is_at(
        at: Vec2,
        is_touched: &dyn Fn(Vec2) -> bool,
        narrator: &Narrator<Self>,
        now: Situation<Self>,
    ) -> Option<String> {
        coaching::tell_what_is_at(at, is_touched, narrator, now)
    }

    fn also_scored(deed: &Deed) -> Option<usize> {
        if let Deed::Reveal { owner, .. } | Deed::Keep { owner, .. } = *deed { owner } else { None }
    }

    fn follow(table: &mut Table, bearings: Bearings, now: Situation<Self>) {
        table.follow(bearings, now);
    }

    fn note_guidance(table: &mut Table, errand: Errand<Target>, t: f64) {
        table.note_guidance(errand.player, t);
    }

    fn notice(table: &mut Table, observation: &Observation, now: Situation<Self>) {
        table.notice(observation, now);
    }

    fn note_places(Table { places, .. }: &Table, deed: &Deed) -> Option<Value> {
        let pug = if let Deed::Reveal { owner: None, pug, .. } = *deed { pug.map(PugId) } else { None };
        places.note(pug).map(|note| json!(note))
    }

    fn recall_places(Table { places, .. }: &mut Table, t: f64, note: &Value) {
        places.recall(t, serde_json::from_value(note.clone()).unwrap_or_default());
    }

    fn guided_player(book: &Scorebook<Self>) -> Option<usize> {
        Some(coaching::hand_for(book.game().turn(), book)).filter(|&player| book.needs(player).goes_by_ear())
    }

    fn errands(bearings: Bearings, narrator: &Narrator<Self>, now: Situation<Self>) -> Vec<Errand<Target>> {
        coaching::errands(bearings, narrator, now)
    }

    fn locate(target: Target, bearings: Bearings, table: &Table, now: Situation<Self>) -> Vec<Aim> {
        table.locate(target, bearings, now)
    }

    fn tell_target(errand: Errand<Target>, narrator: &Narrator<Self>, book: &Scorebook<Self>) -> Option<String> {
        Some(coaching::tell_target(errand, narrator, book))
    }

    fn tell_arrival(target: Target, at: Vec2, narrator: &Narrator<Self>, now: Situation<Self>) -> Option<String> {
        coaching::tell_arrival(target, at, narrator, now)
    }

    fn target_words(player: usize, narrator: &Narrator<Self>) -> Vec<(Target, Vec<String>)> {
        coaching::target_words(player, narrator)
    }
}

fn place_of(
    owner: Option<usize>,
    pug: Option<u32>,
    t: f64,
    narrator: &Narrator<TonguesOut>,
    book: &Scorebook<TonguesOut>,
) -> Option<String> {
    match owner {
        Some(owner) => Some(narrator.about("on-parklet", owner, book)),
        None => {
            Some(narrator.words.spot(narrator.places.places.spot_of(PugId(pug?), t, narrator.listener_seat(book)?)?))
        }
    }
}
