//! What the judge of Dog Rush can ask and say, and how it is joined to its tracker.

use anyhow::Result;
use base::seat::Seat;
use engine::Labeller;
use engine::journal::{Rules, Scorebook};
use engine::judge::{Beat, Caller, Judge, Judging};
use engine::tracking::Tracker;
use rules::{Color, Dog};
use serde::{Deserialize, Serialize};
use vision::Reading;
use vision::blanking::Spread;

use super::RoundJudge;
use crate::observation::{Observation, Pulls, View, Watch};
use crate::solo::Stopwatch;
use crate::{Deed, DogRush, Profile, Variant, label, tracking};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Topic {
    pub unknown: Unknown,
    /// The call of its round, if play has gone on since.
    pub earlier: Option<Dog>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unknown {
    DeadHeat,
    WasItPlayer(usize),
    WhoPulled,
    WhichCall,
    WasItDog { player: usize, dog: Dog },
    WhichDog { player: usize },
}

impl Unknown {
    pub(super) fn is_of_the_player(self) -> bool {
        matches!(self, Self::DeadHeat | Self::WasItPlayer(_) | Self::WhoPulled)
    }

    pub(super) fn is_of_the_dog(self) -> bool {
        matches!(self, Self::WasItDog { .. } | Self::WhichDog { .. })
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Choice {
    Player(usize),
    Dog(Dog),
    /// Answers to the best guess.
    Yes,
    No,
    DropAgain,
    /// Closes an earlier round with no score.
    Forgotten,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Remark {
    /// To the player who pulls, if it is known who that is.
    KeepPulling(Option<usize>),
    /// To the player who pulled, once that has not been enough.
    PullItOut(usize),
    WaveIfFirst,
    /// The leads lay there before anyone was seen to drop them.
    DropAfresh,
    PulledBeforeCall,
    /// With no camera to guide a hand to the called dog, someone else must.
    LendAHand {
        player: usize,
    },
    /// The clock of a round by touch has started, or is running low.
    SecondsLeft {
        player: usize,
        seconds: u16,
    },
}

impl Judging for DogRush {
    type Profile = Profile;
    type Observation = Observation;
    type View = View;
    type Watch = Watch;
    type Topic = Topic;
    type Choice = Choice;
    type Remark = Remark;
    type Finish = Pulls;

    fn default_profile() -> Profile {
        Profile::embedded()
    }

    fn tracker(profile: &Profile) -> Result<Box<dyn Tracker<Self>>> {
        Ok(Box::new(tracking::RoundTracker::new(profile.clone())))
    }

    fn judge(book: &Scorebook<Self>, caller: &Caller<Dog>, _: &Profile) -> Box<dyn Judge<Self>> {
        Box::new(RoundJudge::new(caller.clone(), book.setup().seed, Stopwatch::new(book.setup().variant.against_clock)))
    }

    fn briefing(variant: &Variant, seats: Vec<Seat>) -> Vec<Watch> {
        vec![Watch::Dogs(variant.dogs.clone()), Watch::Feeling(variant.touch_s.is_some()), Watch::Seats(seats)]
    }

    fn next_round(book: &Scorebook<Self>) -> Option<Watch> {
        let is_mixed = book.ledger().players().iter().any(|player| player.needs.touch);
        is_mixed.then(|| Watch::Feeling(book.game().solo().is_some()))
    }

    fn beat(observation: &Observation) -> Option<Beat<Self>> {
        match observation {
            Observation::Obstructed(obstruction) => Some(Beat::Obstructed(*obstruction)),
            Observation::Landed { .. } => Some(Beat::RoundBegan),
            Observation::PullInDoubt { .. } => Some(Beat::MoveMade),
            Observation::Pulled(pulls) => Some(Beat::Finished(pulls.clone())),
            _ => None,
        }
    }

    fn is_play(observation: &Observation) -> bool {
        matches!(observation, Observation::Landed { .. } | Observation::PullInDoubt { .. } | Observation::Pulled(_))
    }

    fn reading(observation: &Observation) -> Option<Reading<Color>> {
        let Observation::Pulled(pulls) = observation else { return None };
        let dog = &pulls.pulls.first()?.dog;
        let doubt = if let Reading::Unsure { doubt, .. } = dog { Some(*doubt) } else { None };
        Some(Reading::from_ranked(dog.candidates().iter().map(|&dog| dog.into()).collect(), doubt))
    }

    fn labeller(observation: &Observation, _: &View, profile: &Profile, height_px: u32) -> Option<Labeller> {
        if let Observation::Pulled(pulls) = observation { label::of_pulls(pulls, profile, height_px) } else { None }
    }

    fn spread(observation: &Observation, view: &View) -> Spread {
        let resting = match observation {
            Observation::Pulled(Pulls { pulls, leads }) => {
                leads.iter().flat_map(|lead| &lead.path).chain(pulls.iter().map(|pull| &pull.ball)).copied().collect()
            }
            _ => view.dogs.iter().map(|dog| &dog.1).chain(&view.balls).copied().collect(),
        };
        Spread { resting, held: None }
    }

    fn colors_seen(deed: &Deed) -> Vec<Color> {
        if let Deed::Pull { dog, .. } = *deed { vec![dog.into()] } else { Vec::new() }
    }

    fn goal_as_answer(topic: Topic, dog: Dog) -> Option<Choice> {
        (topic.unknown == Unknown::WhichCall).then_some(Choice::Dog(dog))
    }

    /// Whoever was not the best guess may wave too.
    fn wave_as_answer(topic: Topic, player: usize) -> Option<Choice> {
        topic.unknown.is_of_the_player().then_some(Choice::Player(player))
    }

    /// It would tell a late caller which dog to name.
    fn shows_finish(topic: Topic) -> bool {
        topic.unknown != Unknown::WhichCall && topic.earlier.is_none()
    }
}
