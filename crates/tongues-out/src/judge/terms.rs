//! What the judge of Tongues Out! can ask and say, and how it is joined to its tracker.

use std::mem::discriminant;

use anyhow::Result;
use base::seat::Seat;
use engine::journal::{Call, Scorebook};
use engine::judge::{Beat, Caller, Judge, Judging};
use engine::tracking::Tracker;
use engine::{Labeller, Never};
use glam::Vec2;
use rules::Color;
use serde::{Deserialize, Serialize};
use vision::Reading;
use vision::blanking::Spread;

use super::TurnJudge;
use crate::observation::{Observation, View, Watch};
use crate::{Deed, Profile, TonguesOut, Variant, label, tracking};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Topic {
    WhichDice,
    WhichTongue {
        player: usize,
    },
    WonAPug {
        player: usize,
    },
    /// Than the score says.
    HasMorePugs {
        player: usize,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Choice {
    Dice([Color; 2]),
    /// Not the best guess, so the others are offered.
    OtherDice,
    Color(Color),
    Won(bool),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Remark {
    RollAgain,
    SamePug,
    NoSqueezesLeft { next: usize },
    OutOfTurn { turn: usize },
    MissedRoll { player: usize },
    MissedSqueeze { player: usize },
    KeptWrongly,
    NotTaken { player: usize },
    WrongPlace,
    Shuffled,
    TongueStuck { at: Vec2 },
    PugMissing,
}

impl Judging for TonguesOut {
    type Profile = Profile;
    type Observation = Observation;
    type View = View;
    type Watch = Watch;
    type Topic = Topic;
    type Choice = Choice;
    type Remark = Remark;
    type Finish = Never;

    fn default_profile() -> Profile {
        Profile::embedded()
    }

    fn tracker(profile: &Profile) -> Result<Box<dyn Tracker<Self>>> {
        Ok(Box::new(tracking::TurnTracker::new(profile.clone())))
    }

    fn judge(_: &Scorebook<Self>, _: &Caller<Never>, profile: &Profile) -> Box<dyn Judge<Self>> {
        Box::new(TurnJudge::new(profile.palette.iter().map(|swatch| swatch.name.clone()).collect()))
    }

    fn briefing(_: &Variant, seats: Vec<Seat>) -> Vec<Watch> {
        vec![Watch::Seats(seats)]
    }

    /// The tracker remembers only the look of its last roll and its last tongue.
    fn lesson(calls: &[Call<Self>], correction: &Deed) -> Option<Watch> {
        let (call, later) = calls.split_first()?;
        let superseded = later.iter().any(|later| discriminant(&later.deed) == discriminant(correction));
        match (&call.deed, correction) {
            _ if superseded => None,
            (Deed::Roll { dice: read, .. }, Deed::Roll { dice, .. }) if read != dice => {
                Some(Watch::DiceWere(dice.clone()))
            }
            (Deed::Reveal { color: read, pug: Some(_), .. }, Deed::Reveal { color, .. }) if read != color => {
                Some(Watch::TongueWas(color.clone()))
            }
            _ => None,
        }
    }

    fn beat(observation: &Observation) -> Option<Beat<Self>> {
        match observation {
            Observation::Obstructed(obstruction) => Some(Beat::Obstructed(*obstruction)),
            Observation::PutDown { .. } => Some(Beat::SecretHidden),
            _ => None,
        }
    }

    fn is_play(observation: &Observation) -> bool {
        matches!(observation, Observation::Rolled { .. } | Observation::Revealed { .. })
    }

    fn labeller(observation: &Observation, view: &View, _: &Profile, _: u32) -> Option<Labeller> {
        label::of(observation, view)
    }

    fn spread(observation: &Observation, view: &View) -> Spread {
        let dice = view.dice.iter().map(|die| &die.1).chain(&view.unsure_dice);
        let held = if let Observation::Revealed { at, .. } = observation { Some(*at) } else { None };
        Spread { resting: view.pugs.iter().map(|pug| &pug.2).chain(dice).copied().collect(), held }
    }

    fn colors_seen(deed: &Deed) -> Vec<Color> {
        match deed {
            Deed::Roll { dice, .. } => dice.to_vec(),
            Deed::Reveal { color, .. } => vec![color.clone()],
            Deed::Keep { .. } | Deed::Seating(_) => Vec::new(),
        }
    }

    fn reading(observation: &Observation) -> Option<Reading<Color>> {
        if let Observation::Revealed { color, .. } = observation { Some(color.clone()) } else { None }
    }
}
