//! Dog Rush in sentences and JSON.

use glam::Vec2;
use serde::Serialize;
use serde_json::{Value, json};

use super::judge::{Choice, Remark, Topic};
use super::{Deed, DogRush, Variant, VoidReason};
use crate::engine::journal::{Call, Rules, Ruling, Scorebook};
use crate::engine::judge::Situation;
use crate::engine::narrator::{Catalogue, Detail, Language, Line, Narrator, Words};
use crate::rules::Dog;
use crate::seat::Seat;
use crate::voice::Cue;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    CalledDog,
}

impl Catalogue {
    pub fn dog(&self, dog: Dog) -> String {
        self.color(&dog.into())
    }
}

impl Words for DogRush {
    const SCORE: &str = "bones";
    /// Every question is about a pull that has no verdict yet.
    const QUESTION_CUE: Option<Cue> = Some(Cue::Pull);

    type Target = Target;
    type Places = ();

    fn sentences(language: Language) -> &'static str {
        match language {
            Language::English => include_str!("en.ftl"),
            Language::French => include_str!("fr.ftl"),
        }
    }

    fn tell_call(line: &mut Line, call: &Call<Self>, narrator: &Narrator<Self>, book: &Scorebook<Self>) {
        let ruling = call.outcome.ruling;
        let id = match call.deed {
            Deed::Pull { dog, .. } => {
                if narrator.wants(Detail::Normal) {
                    line.add(narrator.about_call("pulled", call, book, &[("dog", narrator.words.dog(dog).into())]));
                }
                if ruling == Ruling::Right { "right-dog" } else { "wrong-dog" }
            }
            Deed::PullTwo { .. } => "pulled-two",
            Deed::Foul { .. } if ruling == Ruling::Wrong => "second-foul",
            Deed::Foul { .. } => "foul",
            Deed::Void { reason } => match reason {
                VoidReason::DeadHeat => "void-dead-heat",
                VoidReason::OutOfView => "void-out-of-view",
                VoidReason::NoPull => "void-no-pull",
                VoidReason::Stirred => "void-stirred",
                VoidReason::Unanswered | VoidReason::Agreed => "void",
                VoidReason::TimeUp => "time-up",
            },
            Deed::Seating(_) => return,
        };
        line.add(narrator.about_call(id, call, book, &[]));
    }

    fn call_fields(Call { deed, outcome, .. }: &Call<Self>, book: &Scorebook<Self>) -> Value {
        let player = outcome.player.map(|player| book.name(player));
        match deed {
            Deed::Pull { called, .. } | Deed::PullTwo { called, .. } => json!({
                "event": "pull",
                "player": player,
                "pulled_at": deed.sighting().map(|seen| seen.pulled_at),
                "called": called,
                "dog": json!(deed)["dog"],
                "ball": deed.sighting().map(|seen| seen.ball.map(|px| px as i32)),
                "right": outcome.ruling == Ruling::Right,
                "two_balls": matches!(deed, Deed::PullTwo { .. }),
            }),
            Deed::Foul { .. } => {
                json!({ "event": "foul", "player": player, "penalty": outcome.ruling == Ruling::Wrong })
            }
            Deed::Void { reason } => json!({ "event": "void", "reason": reason }),
            Deed::Seating(_) => Value::Null,
        }
    }

    fn tell_turn(narrator: &Narrator<Self>, book: &Scorebook<Self>) -> String {
        narrator.about("turn-to-drop", book.game().turn(), book)
    }

    fn tell_question(topic: Topic, narrator: &Narrator<Self>, book: &Scorebook<Self>) -> String {
        match topic {
            Topic::DeadHeat => narrator.words.plain("ask-dead-heat"),
            Topic::WhoPulled => narrator.words.plain("ask-who"),
            Topic::WhichCall => narrator.words.plain("ask-call"),
            Topic::WhichDog { player } => narrator.about("ask-dog", player, book),
        }
    }

    fn tell_choice(choice: &Choice, narrator: &Narrator<Self>, book: &Scorebook<Self>) -> String {
        match *choice {
            Choice::Player(player) => book.name(player),
            Choice::Dog(dog) => narrator.words.dog(dog),
            Choice::DropAgain => narrator.words.plain("drop-again"),
        }
    }

    fn tell_remark(line: &mut Line, remark: &Remark, narrator: &Narrator<Self>, book: &Scorebook<Self>) {
        match *remark {
            Remark::KeepPulling => {
                line.cue = Some(Cue::Pull);
                line.add(narrator.words.plain("keep-pulling"));
            }
            Remark::SecondsLeft { player, seconds } => {
                let args = [("player", book.name(player).into()), ("count", seconds.into())];
                line.add(narrator.words.text("seconds-left", &args));
            }
        }
    }

    fn tell_wanted(narrator: &Narrator<Self>, book: &Scorebook<Self>) -> String {
        about_the_call("called", &narrator.words, book)
    }

    fn tell_goal(narrator: &Narrator<Self>, book: &Scorebook<Self>) -> String {
        about_the_call(if narrator.wants(Detail::Normal) { "called" } else { "called-brief" }, &narrator.words, book)
    }

    fn tell_table(narrator: &Narrator<Self>, now: Situation<Self>) -> String {
        let dogs: Vec<_> = now.view.dogs.iter().map(|&(dog, _)| narrator.words.dog(dog)).collect();
        narrator.words.text("dogs-seen", &[("count", dogs.len().into()), ("dogs", dogs.join(", ").into())])
    }

    fn starts_uneven(variant: &Variant) -> bool {
        !variant.head_starts.is_empty()
    }

    fn locate(_: Target, _: Option<Vec2>, _: Seat, (): &(), now: Situation<Self>, _: Vec2) -> Option<Vec2> {
        called_dog_at(now)
    }

    /// In the touch game only one player feels for the dog.
    fn guided_player(book: &Scorebook<Self>) -> Option<usize> {
        book.setup().variant.touch_s.map(|_| book.game().turn())
    }

    fn opening_target(now: Situation<Self>) -> Option<Target> {
        now.book.setup().variant.touch_s.and(called_dog_at(now)).map(|_| Target::CalledDog)
    }
}

fn about_the_call(id: &str, words: &Catalogue, book: &Scorebook<DogRush>) -> String {
    match book.ledger().called() {
        Some(dog) => words.text(id, &[("dog", words.dog(dog).into())]),
        None => words.plain("no-call"),
    }
}

fn called_dog_at(now: Situation<DogRush>) -> Option<Vec2> {
    now.view.dogs.iter().find(|&&(dog, _)| Some(dog) == now.book.ledger().called()).map(|&(_, at)| at)
}
