//! Tongues Out! in sentences and JSON.

use glam::Vec2;
use serde::Serialize;
use serde_json::{Value, json};

use super::judge::{Choice, Remark, Topic};
use super::observation::{Place, PugId};
use super::places::{Places, Spot};
use super::{Deed, TonguesOut};
use crate::engine::journal::{Call, Ruling, Scorebook};
use crate::engine::judge::Situation;
use crate::engine::narrator::{Catalogue, Detail, Language, Line, Narrator, Words};
use crate::rules::{self, Color};
use crate::seat::Seat;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    Spot(Spot),
    Parklet(usize),
    Dice,
}

impl Catalogue {
    pub(super) fn dice(&self, [first, second]: &[Color; 2]) -> String {
        self.text("dice", &[("first", self.color(first).into()), ("second", self.color(second).into())])
    }

    pub(super) fn spot(&self, spot: Spot) -> String {
        self.text("spot", &[("row", spot.row.into()), ("column", spot.column.into())])
    }

    pub(super) fn turn(&self, player: &str, attempts_left: usize) -> String {
        let id = if attempts_left > 0 { "turn-to-squeeze" } else { "turn-to-roll" };
        self.text(id, &[("player", player.into()), ("count", attempts_left.into())])
    }
}

impl Words for TonguesOut {
    const SCORE: &str = "pugs";

    type Target = Target;
    type Places = Places;

    fn sentences(language: Language) -> &'static str {
        match language {
            Language::English => include_str!("en.ftl"),
            Language::French => include_str!("fr.ftl"),
        }
    }

    fn tell_call(line: &mut Line, call: &Call<Self>, narrator: &Narrator<Self>, book: &Scorebook<Self>) {
        let say = |id, key, value: String| narrator.about_call(id, call, book, &[(key, value.into())]);
        let plain = |id| narrator.about_call(id, call, book, &[]);
        match &call.deed {
            Deed::Roll { dice, .. } => line.add(say("rolled", "dice", narrator.words.dice(dice))),
            Deed::Reveal { color, owner, pug } => {
                line.add_secret(&say("revealed", "color", narrator.words.color(color)), &plain("squeezed"));
                if let Some(place) = place_of(*owner, *pug, narrator, book).filter(|_| narrator.wants(Detail::Normal)) {
                    line.add(format!("{place}."));
                }
                line.add(plain(match call.outcome.ruling {
                    Ruling::Take => "take",
                    Ruling::Match => "match",
                    _ => "miss",
                }));
            }
            Deed::Keep { .. } => line.add(plain("kept")),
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
        let game = &book.game().0;
        narrator.words.turn(&book.name(game.turn().0), game.attempts_left())
    }

    fn tell_question(topic: Topic, narrator: &Narrator<Self>, book: &Scorebook<Self>) -> String {
        match topic {
            Topic::WhichDice => narrator.words.plain("ask-dice"),
            Topic::WhichTongue { player } => narrator.about("ask-tongue", player, book),
        }
    }

    fn tell_choice(choice: &Choice, narrator: &Narrator<Self>, _: &Scorebook<Self>) -> String {
        match choice {
            Choice::Dice(dice) => narrator.words.dice(dice),
            Choice::Color(color) => narrator.words.color(color),
        }
    }

    fn tell_remark(line: &mut Line, remark: &Remark, narrator: &Narrator<Self>, book: &Scorebook<Self>) {
        let words = &narrator.words;
        line.add(match *remark {
            Remark::RollAgain => words.plain("cocked"),
            Remark::SamePug => words.plain("same-pug"),
            Remark::NoSqueezesLeft { next } => narrator.about("no-squeezes-left", next, book),
            Remark::OutOfTurn { turn } => narrator.about("out-of-turn", turn, book),
            Remark::MissedRoll { player } => narrator.about("missed-roll", player, book),
            Remark::KeptWrongly => words.plain("kept-wrongly"),
            Remark::NotTaken { player } => narrator.about("not-taken", player, book),
            Remark::WrongPlace => words.plain("wrong-place"),
            Remark::Shuffled => words.plain("shuffled"),
            Remark::TongueStuck { at } => {
                let spot = narrator.listener_seat(book).and_then(|seat| narrator.places.spot_at(at, seat));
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
        let spots = narrator.listener_seat(now.book).map(|seat| narrator.places.occupied(now.view, seat));
        spots.into_iter().flatten().fold(count, |text, spot| format!("{text} {}.", narrator.words.spot(spot)))
    }

    fn tell_next(call: &Call<Self>, narrator: &Narrator<Self>, book: &Scorebook<Self>) -> Option<String> {
        match (call.outcome.next, &call.deed) {
            (Some(next), Deed::Reveal { .. }) if Some(next) == call.outcome.player => {
                Some(narrator.about("rolls-again", next, book))
            }
            (Some(_), _) => Some(Self::tell_turn(narrator, book)),
            (None, Deed::Roll { .. } | Deed::Reveal { .. }) => {
                narrator.wants(Detail::Full).then(|| Self::tell_turn(narrator, book))
            }
            (None, _) => None,
        }
    }

    fn also_scored(deed: &Deed) -> Option<usize> {
        if let Deed::Reveal { owner, .. } | Deed::Keep { owner, .. } = *deed { owner } else { None }
    }

    fn follow(places: &mut Places, now: Situation<Self>) {
        places.follow(now.view, !now.book.ledger().calls().is_empty());
    }

    fn locate(
        target: Target,
        known: Option<Vec2>,
        seat: Seat,
        places: &Places,
        now: Situation<Self>,
        size: Vec2,
    ) -> Option<Vec2> {
        match target {
            Target::Spot(spot) => places.position(spot, seat),
            Target::Dice => known.or(now.view.dice.first().map(|&(_, at)| at)),
            Target::Parklet(owner) => {
                let seat = now.book.ledger().players().get(owner)?.seat;
                let pug = now.view.pugs.iter().find(|&&(_, place, _)| place == Place::Parklet(seat));
                // An empty parklet is taken to lie in front of its owner.
                let in_front = size / 2.0 * (1.0 + 0.8 * seat.direction() / seat.direction().abs().max_element());
                known.or(pug.map(|&(_, _, at)| at)).or(Some(in_front))
            }
        }
    }
}

fn place_of(
    owner: Option<usize>,
    pug: Option<u32>,
    narrator: &Narrator<TonguesOut>,
    book: &Scorebook<TonguesOut>,
) -> Option<String> {
    match owner {
        Some(owner) => Some(narrator.about("on-parklet", owner, book)),
        None => Some(narrator.words.spot(narrator.places.spot_of(PugId(pug?), narrator.listener_seat(book)?)?)),
    }
}
