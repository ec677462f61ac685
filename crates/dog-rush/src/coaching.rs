//! What each player is to do next at the table: the steps of the lesson, and the reaches that are guided.

use engine::journal::{Rules, Scorebook};
use engine::narrator::{Aim, Bearings, Errand, Step, Words};
use glam::Vec2;
use rules::Dog;

use crate::journal::ByTouch;
use crate::observation::Observation;
use crate::words::DogNames;
use crate::{DogRush, Target};

type Narrator = engine::narrator::Narrator<DogRush>;
type Situation<'a> = engine::judge::Situation<'a, DogRush>;
type Book = Scorebook<DogRush>;

pub const GATHER: &str = "step-gather";
pub const DROP: &str = "step-drop";
pub const FOLLOW: &str = "step-follow";
pub const PULL: &str = "step-pull";

/// Eyes cannot be seen to follow a lead, so after this long those who look are told to pull.
const LOOKING_S: f64 = 8.0;
/// Fingers within this many hands of a piece are at it.
const AT: f32 = 0.4;
/// How near a hand is led, in hands: to a dog among others, to one that lies by itself, and to something large.
const AMONG_DOGS: f32 = 0.25;
const BY_ITSELF: f32 = 0.5;
const ANY_PART: f32 = 0.9;

/// What the narrator remembers of the round.
#[derive(Debug, Default)]
pub struct Round {
    phase: Phase,
    /// When the leads were last held up or landed, and how often that has happened.
    since_s: f64,
    number: usize,
    /// Where the leads and the dogs were last seen, since a hand hides them.
    leads: Option<Vec2>,
    dogs: Vec<(Dog, Vec2)>,
    has_touched_dog: bool,
    /// It goes by any ball, so that it gives no answer away.
    is_at_a_ball: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Over,
    Held,
    Landed,
    Pulling,
}

impl Round {
    pub(crate) fn follow(&mut self, Bearings { ruler, .. }: Bearings, now: Situation) {
        self.leads = now.view.leads.or(self.leads);
        if !now.view.dogs.is_empty() {
            self.dogs.clone_from(&now.view.dogs);
        }
        if self.phase(now.book) == Phase::Landed {
            let is_touched = |at| now.view.hands.iter().any(|hand| ruler.hands_between(hand.fingertips, at) < AT);
            self.has_touched_dog |= self.called_dog(now.book).is_some_and(is_touched);
            let is_at_a_ball = now.view.balls.iter().copied().any(is_touched);
            self.is_at_a_ball |= match now.book.game().solo() {
                Some(_) => self.has_touched_dog && is_at_a_ball,
                None => is_at_a_ball || now.t - self.since_s > LOOKING_S,
            };
        }
    }

    pub(crate) fn notice(&mut self, observation: &Observation, now: Situation) {
        let begun = |phase, old: &Self| Self {
            phase,
            since_s: now.t,
            number: old.number + 1,
            leads: now.view.leads,
            dogs: now.view.dogs.clone(),
            ..Self::default()
        };
        match observation {
            Observation::LeadsHeld => *self = begun(Phase::Held, self),
            Observation::Landed { all_in_view: true } => *self = begun(Phase::Landed, self),
            Observation::PullInDoubt { .. } => self.phase = Phase::Pulling,
            Observation::Gathered if self.phase == Phase::Held => {}
            Observation::Gathered => (self.phase, self.leads) = (Phase::Over, None),
            Observation::Landed { .. } | Observation::Pulled(_) => self.phase = Phase::Over,
            _ => {}
        }
    }

    pub(crate) fn locate(&self, target: Target, Bearings { ruler, .. }: Bearings, now: Situation) -> Option<Aim> {
        match target {
            Target::CalledDog => self.called_dog(now.book).map(|at| {
                let others = self.dogs.iter().filter(|dog| dog.1 != at).map(|dog| ruler.hands_between(dog.1, at));
                Aim { at, within: (others.fold(f32::MAX, f32::min) / 2.0).clamp(AMONG_DOGS, BY_ITSELF) }
            }),
            Target::Leads => self.leads.map(|at| Aim { at, within: ANY_PART }),
            Target::Middle => Some(Aim { at: ruler.picture / 2.0, within: ANY_PART }),
        }
    }

    /// A call ends the round, whoever made it.
    fn phase(&self, book: &Book) -> Phase {
        let mut calls = book.ledger().calls().iter().rev().take_while(|call| call.t > self.since_s);
        if calls.any(|call| !matches!(call.deed, crate::Deed::Seating(_))) { Phase::Over } else { self.phase }
    }

    fn called_dog(&self, book: &Book) -> Option<Vec2> {
        self.dogs.iter().find(|&&(dog, _)| Some(dog) == book.ledger().called()).map(|&(_, at)| at)
    }
}

pub fn step(narrator: &Narrator, book: &Book) -> Option<Step> {
    if !narrator.is_practice || DogRush::has_practised(book) {
        return None;
    }
    let (round, player, solo) = (&narrator.places, book.game().turn(), book.game().solo());
    let is_called = book.ledger().called().is_some();
    let follow = if solo.is_some() { "step-feel" } else { FOLLOW };
    let alone = solo.filter(|_| book.setup().variant.touch_s.is_none()).map(|_| "step-alone");
    let (id, ids) = match round.phase(book) {
        // With no camera, only the call shows that a round has begun.
        _ if !narrator.has_camera && is_called => (FOLLOW, [Some(follow), Some(PULL), None]),
        _ if !narrator.has_camera => (GATHER, [alone, Some(GATHER), Some("step-call-and-drop")]),
        Phase::Over => (GATHER, [alone, Some(GATHER), None]),
        Phase::Held => (DROP, [Some(if is_called { DROP } else { "step-call-and-drop" }), None, None]),
        Phase::Landed if !round.is_at_a_ball => (FOLLOW, [Some(follow), None, None]),
        Phase::Landed | Phase::Pulling => (PULL, [Some(PULL), solo.is_none().then_some("step-first"), None]),
    };
    Some(Step::new(id, player, ids.into_iter().flatten().map(|id| narrator.about(id, player, book))))
}

pub fn errand(narrator: &Narrator, book: &Book) -> Option<Errand<Target>> {
    let (round, turn) = (&narrator.places, book.game().turn());
    let dropper = Some(turn).filter(|&turn| book.plays_by_touch(turn) || book.needs(turn).guidance);
    let (player, target) = match round.phase(book) {
        Phase::Over => (round.leads.and(dropper)?, Target::Leads),
        Phase::Held => (dropper?, Target::Middle),
        Phase::Landed => (round.called_dog(book).and(DogRush::guided_player(book))?, Target::CalledDog),
        Phase::Pulling => return None,
    };
    Some(Errand { player, target, number: round.number })
}

pub fn tell_target(target: Target, narrator: &Narrator, book: &Book) -> Option<String> {
    Some(match target {
        Target::CalledDog => {
            narrator.words.text("to-dog", &[("dog", narrator.words.dog(book.ledger().called()?).into())])
        }
        Target::Leads => narrator.words.plain("to-leads"),
        Target::Middle => narrator.words.plain("to-middle"),
    })
}

pub fn tell_arrival(target: Target, narrator: &Narrator) -> String {
    narrator.words.plain(match target {
        Target::CalledDog => "at-dog",
        Target::Leads => "at-leads",
        Target::Middle => "at-middle",
    })
}
