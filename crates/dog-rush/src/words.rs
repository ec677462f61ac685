//! Dog Rush in sentences and JSON.

use base::language::{Catalogue, Language, Rank, Sentence};
use engine::journal::{Call, Deed as _, Rules, Ruling, Scorebook};
use engine::judge::Situation;
use engine::narrator::{Aim, Bearings, Cue, Detail, Errand, Line, Narrator, Step, Words};
use glam::Vec2;
use rules::Dog;
use serde::Serialize;
use serde_json::{Value, json};

use super::coaching::{self, Round};
use super::judge::{Choice, Remark, Topic, Unknown};
use super::observation::Observation;
use super::{Deed, DogRush, Variant, VoidReason};
use crate::journal::ByTouch;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    CalledDog,
    /// To gather them.
    Leads,
    /// To drop them in view.
    Middle,
}

pub(crate) trait DogNames {
    fn dog(&self, dog: Dog) -> String;
}

impl DogNames for Catalogue {
    fn dog(&self, dog: Dog) -> String {
        self.color(&dog.into())
    }
}

impl Words for DogRush {
    const SCORE: &str = "bones";
    /// Every question is about a pull that has no verdict yet.
    const QUESTION_CUE: Option<Cue> = Some(Cue::Pull);

    type Target = Target;
    type Places = Round;

    fn sentences(language: Language) -> &'static str {
        match language {
            Language::English => concat!(include_str!("en.ftl"), include_str!("solo/en.ftl")),
            Language::French => concat!(include_str!("fr.ftl"), include_str!("solo/fr.ftl")),
        }
    }

    fn tell_call(line: &mut Line, call: &Call<Self>, narrator: &Narrator<Self>, book: &Scorebook<Self>) {
        let (ruling, by_touch) = (call.outcome.ruling, |player| book.plays_by_touch(player));
        let id = match call.deed {
            Deed::Pull { .. } if ruling == Ruling::Right => "right-dog",
            Deed::Pull { .. } => "wrong-dog",
            Deed::PullTwo { .. } => "pulled-two",
            Deed::Foul { .. } if ruling == Ruling::Wrong => "second-foul",
            // The round is played again, so whoever is next had it.
            Deed::Foul { player } if call.outcome.next.into_iter().chain([player]).any(by_touch) => "foul-wait",
            Deed::Foul { .. } => "foul",
            Deed::Void { reason } => match reason {
                VoidReason::DeadHeat => "void-dead-heat",
                VoidReason::OutOfView => "void-out-of-view",
                VoidReason::NoPull => "void-no-pull",
                VoidReason::Stirred => "void-stirred",
                VoidReason::Unanswered => "void-unanswered",
                VoidReason::Agreed => "void",
                VoidReason::TimeUp => "time-up",
            },
            Deed::Seating(_) => return,
        };
        line.push(narrator.ranked(Rank::Needed, id, call, book, &[]));
        if let (Deed::Pull { dog, .. }, true) = (&call.deed, narrator.wants(Detail::Normal)) {
            line.push(narrator.ranked(Rank::Extra, "pulled", call, book, &[("dog", narrator.words.dog(*dog).into())]));
        }
        crate::solo::words::add_time(line, call, narrator, book);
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
        if let Some(turn) = crate::solo::words::turn(narrator, book) {
            return turn;
        }
        let is_apart = book.game().solo().is_some() && book.setup().variant.touch_s.is_none();
        narrator.about(if is_apart { "turn-by-touch" } else { "turn-to-drop" }, book.game().turn(), book)
    }

    fn tell_question(topic: Topic, narrator: &Narrator<Self>, book: &Scorebook<Self>) -> String {
        let words = &narrator.words;
        let question = match topic.unknown {
            Unknown::DeadHeat => words.plain("ask-dead-heat"),
            Unknown::WasItPlayer(player) => narrator.about("ask-if-player", player, book),
            Unknown::WhoPulled => words.plain("ask-who"),
            Unknown::WhichCall => words.plain("ask-call"),
            Unknown::WasItDog { player, dog } => {
                let id = if topic.earlier.is_some() { "ask-if-pulled" } else { "ask-if-dog" };
                words.text(id, &[("player", book.name(player).into()), ("dog", words.dog(dog).into())])
            }
            Unknown::WhichDog { player } => narrator.about("ask-dog", player, book),
        };
        let Some(called) = topic.earlier else { return question };
        format!("{} {question}", words.text("earlier-round", &[("dog", words.dog(called).into())]))
    }

    fn tell_choice(choice: &Choice, narrator: &Narrator<Self>, book: &Scorebook<Self>) -> String {
        match *choice {
            Choice::Player(player) => book.name(player),
            Choice::Dog(dog) => narrator.words.dog(dog),
            Choice::Yes => narrator.words.plain("yes"),
            Choice::No => narrator.words.plain("no"),
            Choice::DropAgain => narrator.words.plain("drop-again"),
            Choice::Forgotten => narrator.words.plain("forgotten"),
        }
    }

    fn tell_remark(line: &mut Line, remark: &Remark, narrator: &Narrator<Self>, book: &Scorebook<Self>) {
        match *remark {
            Remark::PulledBeforeCall => line.add(narrator.words.plain("pulled-before-call")),
            Remark::DropAfresh => line.add(narrator.words.plain("drop-afresh")),
            Remark::KeepPulling(player) => {
                line.cue = Some(Cue::Pull);
                line.add(match player {
                    Some(player) => narrator.about("keep-pulling", player, book),
                    None => narrator.words.plain("keep-pulling-whoever"),
                });
            }
            Remark::PullItOut(player) => line.add(narrator.about("pull-it-out", player, book)),
            Remark::WaveIfFirst => line.add(narrator.words.plain("wave-if-first")),
            Remark::LendAHand { player } => line.add(narrator.about("lend-a-hand", player, book)),
            Remark::SecondsLeft { player, seconds } => {
                let args = [("player", book.name(player).into()), ("count", seconds.into())];
                line.push(narrator.words.sentence(Rank::Passing, "seconds-left", &args));
            }
        }
    }

    fn tell_wanted(narrator: &Narrator<Self>, book: &Scorebook<Self>) -> String {
        about_the_call("called", &narrator.words, book)
    }

    fn tell_goal(narrator: &Narrator<Self>, book: &Scorebook<Self>) -> Sentence {
        let [whole, short] = ["called", "called-brief"].map(|id| about_the_call(id, &narrator.words, book));
        Sentence {
            text: if narrator.wants(Detail::Normal) { whole } else { short.clone() },
            short,
            rank: Rank::Passing,
        }
    }

    fn tell_late_goal(narrator: &Narrator<Self>, book: &Scorebook<Self>) -> String {
        about_the_call("called-late", &narrator.words, book)
    }

    fn tell_arrangements(narrator: &Narrator<Self>, book: &Scorebook<Self>) -> Vec<String> {
        if let Some(opening) = crate::solo::words::opening(narrator, book) {
            return opening;
        }
        let apart = book.present().into_iter().filter(|(_, player)| player.needs.touch);
        apart.map(|(player, _)| narrator.about("plays-by-touch", player, book)).collect()
    }

    fn tell_lesson(narrator: &Narrator<Self>, _: &Scorebook<Self>) -> Vec<String> {
        vec![narrator.words.plain("lesson-leads")]
    }

    fn step(narrator: &Narrator<Self>, book: &Scorebook<Self>) -> Option<Step> {
        coaching::step(narrator, book)
    }

    fn tell_closing(narrator: &Narrator<Self>, _: &Scorebook<Self>) -> Vec<String> {
        vec![narrator.words.plain("lesson-bones")]
    }

    fn tell_token(call: &Call<Self>, narrator: &Narrator<Self>, book: &Scorebook<Self>) -> Option<String> {
        let (player, calls) = (call.outcome.player?, book.ledger().calls());
        let earlier = calls.iter().rev().nth(1).and_then(|earlier| earlier.outcome.scores.get(player));
        match call.outcome.ruling {
            Ruling::Right => Some(narrator.words.plain("take-bone")),
            // Everyone starts with a bone, and whoever has none loses none.
            Ruling::Wrong if earlier != Some(&0) => Some(narrator.words.plain("put-bone-back")),
            _ => None,
        }
    }

    fn coach(call: &Call<Self>, narrator: &Narrator<Self>, _: &Scorebook<Self>) -> Option<String> {
        Some(narrator.words.plain(match (call.outcome.ruling.is_right(), &call.deed) {
            (Some(true), _) => "coach-right",
            (Some(false), _) => "coach-wrong",
            (None, Deed::Void { reason: VoidReason::TimeUp }) => "coach-time-up",
            (None, _) => return None,
        }))
    }

    /// A round for each who plays by touch, and a race if anyone is left to run it.
    fn has_practised(book: &Scorebook<Self>) -> bool {
        let is_played_out =
            |call: &&Call<Self>| call.deed.goal().is_some() || call.deed == Deed::Void { reason: VoidReason::TimeUp };
        let present = book.present();
        let feelers = present.iter().filter(|&&(player, _)| book.plays_by_touch(player)).count();
        book.ledger().calls().iter().filter(is_played_out).count() >= present.len().min(feelers + 1)
    }

    fn tell_what_is_at(
        at: Vec2,
        is_touched: &dyn Fn(Vec2) -> bool,
        narrator: &Narrator<Self>,
        now: Situation<Self>,
    ) -> Option<String> {
        let nearest = now.view.dogs.iter().min_by(|a, b| a.1.distance(at).total_cmp(&b.1.distance(at)));
        let &(dog, _) = nearest.filter(|&&(_, lies)| is_touched(lies) && narrator.is_practice)?;
        Some(narrator.words.text("this-dog", &[("dog", narrator.words.dog(dog).into())]))
    }

    fn goal_words(dog: Dog, narrator: &Narrator<Self>) -> Vec<String> {
        let ways = narrator.words.text("say-dog", &[("dog", narrator.words.dog(dog).into())]);
        ways.split(',').map(|way| way.trim().to_owned()).collect()
    }

    fn tell_table(narrator: &Narrator<Self>, now: Situation<Self>) -> String {
        let dogs: Vec<_> = now.view.dogs.iter().map(|&(dog, _)| narrator.words.dog(dog)).collect();
        narrator.words.text("dogs-seen", &[("count", dogs.len().into()), ("dogs", dogs.join(", ").into())])
    }

    fn starts_uneven(variant: &Variant) -> bool {
        !variant.head_starts.is_empty()
    }

    fn follow(round: &mut Round, bearings: Bearings, now: Situation<Self>) {
        round.follow(bearings, now);
    }

    fn notice(round: &mut Round, observation: &Observation, now: Situation<Self>) {
        round.notice(observation, now);
    }

    fn locate(target: Target, bearings: Bearings, round: &Round, now: Situation<Self>) -> Vec<Aim> {
        Vec::from_iter(round.locate(target, bearings, now))
    }

    fn guided_player(book: &Scorebook<Self>) -> Option<usize> {
        // Whoever plays by touch has rounds of their own, and sits out the races.
        let mut racing = book.present().into_iter().filter(|(_, player)| !player.needs.touch);
        book.game().solo().or(racing.find(|(_, player)| player.needs.guidance).map(|(player, _)| player))
    }

    fn errands(_: Bearings, narrator: &Narrator<Self>, now: Situation<Self>) -> Vec<Errand<Target>> {
        Vec::from_iter(coaching::errand(narrator, now.book))
    }

    fn tell_target(errand: Errand<Target>, narrator: &Narrator<Self>, book: &Scorebook<Self>) -> Option<String> {
        coaching::tell_target(errand.target, narrator, book)
    }

    fn tell_arrival(target: Target, _: Vec2, narrator: &Narrator<Self>, _: Situation<Self>) -> Option<String> {
        Some(coaching::tell_arrival(target, narrator))
    }

    fn is_only_a_start(target: Target) -> bool {
        target == Target::CalledDog
    }
}

fn about_the_call(id: &str, words: &Catalogue, book: &Scorebook<DogRush>) -> String {
    match book.ledger().called() {
        Some(dog) => words.text(id, &[("dog", words.dog(dog).into())]),
        None => words.plain("no-call"),
    }
}
