//! The lines of a journal. These types are the file format, so a change to them needs a new `FORMAT`,
//! unless it adds a field or an entry that may be left out.
//! A player is an index into the set-up's players, followed by those who joined later.

use base::seat::Seat;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

use super::{Entrant, Rules, Setup};

pub const FORMAT: u64 = 1;

/// The first line.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Header<G: Rules> {
    pub pugeye_journal: u64,
    pub started_unix_s: u64,
    pub setup: Setup<G>,
}

/// Each later line.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", tag = "entry", rename_all = "kebab-case")]
pub enum Entry<G: Rules> {
    /// The goal of the round under way.
    Called {
        t: f64,
        #[serde(flatten, serialize_with = "write_goal::<G, _>", deserialize_with = "read_goal::<G, _>")]
        goal: G::Goal,
    },
    /// The players take back a goal that they had called.
    Uncalled,
    Play {
        #[serde(flatten)]
        call: Call<G>,
        /// What the narrator needs to name the same places when the match is resumed.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        places: Option<Value>,
        /// Against the clock, how long its round took. A correction of the call keeps it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        clock_s: Option<f64>,
    },
    /// These replace the calls from index `from` on, with their outcomes worked out afresh.
    Correct {
        from: usize,
        calls: Vec<Call<G>>,
    },
    /// A player takes this seat, and whoever had it takes theirs. It is no call, so no undo takes it back.
    Seat {
        t: f64,
        player: usize,
        seat: Seat,
    },
    Undo,
    Redo,
}

fn write_goal<G: Rules, S: Serializer>(goal: &G::Goal, fields: S) -> Result<S::Ok, S::Error> {
    fields.collect_map([(G::GOAL_FIELD, goal)])
}

fn read_goal<'de, G: Rules, D: Deserializer<'de>>(fields: D) -> Result<G::Goal, D::Error> {
    let goal = Map::<String, Value>::deserialize(fields)?.remove(G::GOAL_FIELD).unwrap_or_default();
    serde_json::from_value(goal).map_err(D::Error::custom)
}

/// One of the referee's decisions.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Call<G: Rules> {
    /// The source's time in seconds.
    pub t: f64,
    pub deed: G::Deed,
    pub outcome: Outcome,
}

/// The deeds that every game has.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Seating {
    Join(Entrant),
    Leave { player: usize },
}

/// What the rules made of a deed at the time.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub ruling: Ruling,
    pub player: Option<usize>,
    pub scores: Vec<u8>,
    /// Who plays next, if the deed ended a round or a turn.
    pub next: Option<usize>,
    pub winner: Option<usize>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ruling {
    Right,
    Wrong,
    Void,
    Rolled,
    Miss,
    /// A match that wins nothing.
    Match,
    Take,
    Joined,
    Left,
    /// A correction to an earlier call left no place for this one. Another may bring it back.
    #[default]
    Ignored,
}

impl Ruling {
    /// `None` if the deed was no attempt to score.
    pub fn is_right(self) -> Option<bool> {
        match self {
            Self::Right | Self::Match | Self::Take => Some(true),
            Self::Wrong | Self::Miss => Some(false),
            Self::Void | Self::Rolled | Self::Joined | Self::Left | Self::Ignored => None,
        }
    }
}

/// Times are written to the millisecond, which also lets them read back exactly.
pub fn to_the_millisecond(seconds: f64) -> f64 {
    (seconds * 1000.0).round() / 1000.0
}
