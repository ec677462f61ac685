//! Follows each round of Dog Rush from the leads in a hand to the verdict.

mod first_pull;
mod open_rounds;
mod spoken;
mod terms;

use engine::journal::{Alone, Rules};
use engine::judge::{self, Caller, Judge, Said};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rules::Dog;
use serde_json::{Value, json};

use self::first_pull::FirstPull;
use self::open_rounds::OpenRounds;
pub use self::terms::{Choice, Remark, Topic, Unknown};
use super::observation::Observation;
use super::{Deed, DogRush, VoidReason};
use crate::journal::ByTouch;
use crate::solo::Stopwatch;

type Decision = judge::Decision<DogRush>;
type Question = judge::Question<DogRush>;
type Situation<'a> = judge::Situation<'a, DogRush>;

const LAST_SECONDS: u16 = 10;

#[derive(Debug, Clone)]
enum RoundState {
    Over,
    Held,
    /// A foul before the landing has voided the drop that is about to land.
    Spoilt,
    Searching {
        landed_at: f64,
        searched_s: f64,
        pulling: bool,
    },
    Asking {
        pull: FirstPull,
        question: Question,
    },
}

struct RoundJudge {
    caller: Caller<Dog>,
    rng: StdRng,
    drops: usize,
    round: RoundState,
    /// The dog that was last called aloud, for this round or the one about to begin.
    said: Option<Said<Dog>>,
    open: OpenRounds,
    stopwatch: Stopwatch,
}

impl RoundJudge {
    fn new(caller: Caller<Dog>, seed: u64, stopwatch: Stopwatch) -> Self {
        let (rng, open) = (StdRng::seed_from_u64(seed), OpenRounds::default());
        Self { caller, rng, drops: 0, round: RoundState::Over, said: None, open, stopwatch }
    }

    /// Ends whatever is left of the last round, and calls the next dog unless a call still stands.
    fn begin_round(&mut self, now: Situation) -> Vec<Decision> {
        self.open.stop_asking();
        let mut decisions = match self.round {
            RoundState::Searching { .. } => self.void(VoidReason::NoPull),
            _ => self.play_on(now),
        };
        let standing = now.book.ledger().called().filter(|_| decisions.is_empty());
        let dog = match &self.caller {
            Caller::Players => None,
            Caller::List(dogs) if self.drops < dogs.len() => Some(dogs[self.drops]),
            _ => standing.or_else(|| now.book.setup().variant.dogs.choose(&mut self.rng).copied()),
        };
        decisions.extend(dog.filter(|&dog| Some(dog) != standing).map(Decision::CallGoal));
        decisions.extend(self.early_call(now));
        self.round = RoundState::Held;
        decisions
    }

    /// Ends a round whose question is still unanswered, and keeps that for later.
    fn play_on(&mut self, now: Situation) -> Vec<Decision> {
        if let RoundState::Asking { pull, question } = &self.round
            && let Some(called) = now.book.ledger().called()
        {
            // Nobody knows more of a tie later on. A void round by touch or against the clock is played again.
            let by_touch = now.book.present().into_iter().any(|(player, _)| now.book.plays_by_touch(player));
            if question.topic.unknown != Unknown::DeadHeat && !by_touch && lone_player(now).is_none() {
                self.open.keep(now.t, called, pull.clone());
            }
        }
        self.void_if_unanswered()
    }

    fn void_if_unanswered(&mut self) -> Vec<Decision> {
        let RoundState::Asking { question, .. } = &self.round else { return Vec::new() };
        let is_a_tie = question.topic.unknown == Unknown::DeadHeat;
        self.void(if is_a_tie { VoidReason::DeadHeat } else { VoidReason::Unanswered })
    }

    fn land(&mut self, all_in_view: bool, now: Situation) -> Vec<Decision> {
        let spoilt = matches!(self.round, RoundState::Spoilt);
        let mut decisions = if spoilt { Vec::new() } else { self.begin_round(now) };
        self.drops += 1;
        if spoilt {
            self.round = RoundState::Over;
        } else if all_in_view {
            self.round = RoundState::Searching { landed_at: now.t, searched_s: 0.0, pulling: false };
            decisions.extend(now.book.touch_s().map(|seconds| seconds_left(seconds, now)));
        } else {
            decisions.extend(self.void(VoidReason::OutOfView));
        }
        decisions
    }

    fn judge(&mut self, pull: FirstPull, called: Option<Dog>, now: Situation) -> Vec<Decision> {
        let solo = lone_player(now);
        let question = match pull.settle(called, solo, now) {
            Ok(deed) => {
                self.round = RoundState::Over;
                return vec![Decision::Play(deed)];
            }
            Err(question) => question,
        };
        // What would settle it at the table is said once, before the first question that it would answer.
        let (was, is) = (self.question().map(|asked| asked.topic.unknown), question.topic.unknown);
        let prompt = if is.is_of_the_player() && !was.is_some_and(Unknown::is_of_the_player) {
            Some(Remark::WaveIfFirst)
        } else {
            pull.player()
                .or(solo)
                .filter(|_| is.is_of_the_dog() && !was.is_some_and(Unknown::is_of_the_dog))
                .map(Remark::PullItOut)
        };
        self.round = RoundState::Asking { pull, question: question.clone() };
        prompt.map(Decision::Say).into_iter().chain([Decision::Ask(question)]).collect()
    }

    fn void(&mut self, reason: VoidReason) -> Vec<Decision> {
        self.round = RoundState::Over;
        vec![Decision::Play(Deed::Void { reason })]
    }
}

impl Judge<DogRush> for RoundJudge {
    fn observe(&mut self, observation: &Observation, now: Situation) -> Vec<Decision> {
        self.stopwatch.observe(observation, now);
        match (observation, &mut self.round) {
            (Observation::LeadsHeld, _) => self.begin_round(now),
            (Observation::LeftLying, RoundState::Over | RoundState::Held) => vec![Decision::Say(Remark::DropAfresh)],
            (&Observation::Landed { all_in_view }, _) => self.land(all_in_view, now),
            (Observation::PullInDoubt { by }, RoundState::Searching { pulling, .. }) => {
                *pulling = true;
                vec![Decision::Say(Remark::KeepPulling(now.surely(by)))]
            }
            (Observation::Pulled(pulls), &mut RoundState::Searching { landed_at, .. }) => {
                let pull = FirstPull::new(&pulls.pulls, landed_at, now);
                let Some(pull) = pull else { return Vec::new() };
                let foul = self.said.take().and_then(|said| self.foul_if_before(said, &pull));
                foul.unwrap_or_else(|| self.judge(pull, now.book.ledger().called(), now))
            }
            (Observation::PulledOut { dog, by }, RoundState::Asking { pull, question })
                if question.topic.unknown.is_of_the_dog() =>
            {
                // Another child may pull out another lead, to show which was the right one.
                let is_theirs = now.surely(by).is_some_and(|by| Some(by) == pull.player().or(lone_player(now)));
                if is_theirs { self.answer(&Choice::Dog(*dog), now) } else { Vec::new() }
            }
            (
                Observation::Stirred { by },
                round @ (RoundState::Held | RoundState::Searching { pulling: false, .. }),
            ) if now.book.game().solo().is_none() => {
                *round = if matches!(round, RoundState::Held) { RoundState::Spoilt } else { RoundState::Over };
                let blameless = Deed::Void { reason: VoidReason::Stirred };
                let blamed = now.surely(by).filter(|&player| !now.book.plays_by_touch(player));
                vec![Decision::Play(blamed.map_or(blameless, |player| Deed::Foul { player }))]
            }
            (Observation::Gathered, RoundState::Searching { .. }) => self.void(VoidReason::NoPull),
            _ => Vec::new(),
        }
    }

    fn wait(&mut self, elapsed_s: f64, now: Situation) -> Vec<Decision> {
        self.stopwatch.count(elapsed_s, now);
        let (RoundState::Searching { searched_s, pulling: false, .. }, Some(limit)) =
            (&mut self.round, now.book.touch_s())
        else {
            return Vec::new();
        };
        let was_left = f64::from(limit) - *searched_s;
        *searched_s += elapsed_s;
        let (left, warning) = (f64::from(limit) - *searched_s, f64::from(LAST_SECONDS));
        if left <= 0.0 {
            return self.void(VoidReason::TimeUp);
        }
        Vec::from_iter((was_left > warning && left <= warning).then(|| seconds_left(LAST_SECONDS, now)))
    }

    fn begin_unseen(&mut self, now: Situation) -> Vec<Decision> {
        self.stopwatch.start_unseen(now);
        let (Some(player), Some(seconds)) = (now.book.game().solo(), now.book.touch_s()) else { return Vec::new() };
        self.round = RoundState::Searching { landed_at: now.t, searched_s: 0.0, pulling: false };
        vec![Decision::Say(Remark::LendAHand { player }), seconds_left(seconds, now)]
    }

    fn is_timing(&self, now: Situation) -> bool {
        self.stopwatch.wants_ticks()
            || matches!(self.round, RoundState::Searching { pulling: false, .. }) && now.book.game().solo().is_some()
    }

    fn take_clock_s(&mut self, deed: &Deed) -> Option<f64> {
        self.stopwatch.take(deed)
    }

    fn hear_goal(&mut self, said: Said<Dog>, now: Situation) -> Vec<Decision> {
        self.hear(said, now)
    }

    fn question(&self) -> Option<&Question> {
        if let RoundState::Asking { question, .. } = &self.round { Some(question) } else { self.open.question() }
    }

    fn suspend(&self) -> Option<Value> {
        let asking =
            if let RoundState::Asking { pull, question } = &self.round { Some((pull, question)) } else { None };
        (asking.is_some() || !self.open.is_empty()).then(|| json!((asking, &self.open)))
    }

    fn resume(&mut self, suspended: Value) {
        let Ok((asking, open)) = serde_json::from_value::<(Option<_>, _)>(suspended) else { return };
        self.open = open;
        self.round = asking.map_or(RoundState::Over, |(pull, question)| RoundState::Asking { pull, question });
    }

    fn answer(&mut self, choice: &Choice, now: Situation) -> Vec<Decision> {
        let RoundState::Asking { mut pull, question } = self.round.clone() else {
            return self.open.answer(choice, now);
        };
        match (question.topic.unknown, choice) {
            _ if !pull.allows(choice) => Vec::new(),
            (Unknown::DeadHeat, Choice::DropAgain) => self.void(VoidReason::DeadHeat),
            (_, Choice::DropAgain) => self.void(VoidReason::Agreed),
            (Unknown::WhichCall, &Choice::Dog(dog)) => {
                [vec![Decision::LateGoal(dog)], self.judge(pull, Some(dog), now)].concat()
            }
            (unknown, choice) => {
                pull.learn(unknown, choice);
                self.judge(pull, now.book.ledger().called(), now)
            }
        }
    }

    fn ask_at_a_pause(&mut self, now: Situation) -> Option<Question> {
        // Children who keep still over a tangle are searching it.
        matches!(self.round, RoundState::Over | RoundState::Held).then(|| self.open.ask_the_latest(now))?
    }

    fn ask_before_the_win(&mut self, now: Situation) -> Option<Question> {
        self.round = RoundState::Over;
        self.open.ask_what_could_change_the_winner(now)
    }

    fn give_up(&mut self) -> Vec<Decision> {
        self.open = OpenRounds::default();
        self.void_if_unanswered()
    }

    fn scored_by_hand(&mut self) {
        self.stopwatch.reset();
        self.round = RoundState::Over;
        self.open.stop_asking();
    }

    fn overruled(&mut self) {
        self.open.stop_asking();
    }
}

/// The one player who may pull in this round, if it is not a race.
fn lone_player(now: Situation) -> Option<usize> {
    now.book.game().solo().or(now.book.setup().variant.against_clock.then_some(Alone::CHILD))
}

fn seconds_left(seconds: u16, now: Situation) -> Decision {
    Decision::Say(Remark::SecondsLeft { player: now.book.game().turn(), seconds })
}
