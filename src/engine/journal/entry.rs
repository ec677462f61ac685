//! The lines of a journal. These types are the file format, so a change to them needs a new `FORMAT`.
//! A player is an index into the set-up's players, followed by those who joined later.

use serde::{Deserialize, Serialize};

use super::{Entrant, Setup};
use crate::rules::{Color, Dog};

pub const FORMAT: u64 = 1;

/// The first line.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub pugeye_journal: u64,
    pub started_unix_s: u64,
    pub setup: Setup,
}

/// Each later line.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "entry", rename_all = "kebab-case")]
pub enum Entry {
    /// The dog of the round under way. The pull that ends the round names it again.
    Called {
        t: f64,
        dog: Dog,
    },
    Play(Call),
    /// These replace the calls from index `from` on, with their outcomes worked out afresh.
    Correct {
        from: usize,
        calls: Vec<Call>,
    },
    Undo,
    Redo,
}

/// One of the referee's decisions.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Call {
    /// The source's time in seconds.
    pub t: f64,
    pub deed: Deed,
    pub outcome: Outcome,
}

/// What was done at the table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Deed {
    Pull {
        player: usize,
        called: Dog,
        dog: Dog,
        seen: Option<Sighting>,
    },
    /// Two balls at once. `dog` is one of them that was not called, if the camera could tell.
    PullTwo {
        player: usize,
        called: Dog,
        dog: Option<Dog>,
        seen: Option<Sighting>,
    },
    Foul {
        player: usize,
    },
    Void {
        reason: VoidReason,
    },

    /// Whoever rolls has the turn, which puts the game back in step after anything that went unseen.
    Roll {
        player: usize,
        dice: [Color; 2],
    },
    /// A squeeze by the player who rolled. The pug stood on `owner`'s parklet, or in the middle.
    Reveal {
        color: Color,
        owner: Option<usize>,
        pug: Option<u32>,
    },
    /// A pug won with a match that went unseen.
    Keep {
        player: usize,
        owner: Option<usize>,
    },

    Join(Entrant),
    Leave {
        player: usize,
    },
}

/// What the camera measured of a pull.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    pub pulled_at: f64,
    /// From when the leads lay still.
    pub reaction_s: f64,
    pub ball: [f32; 2],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum VoidReason {
    DeadHeat,
    OutOfView,
    NoPull,
    Stirred,
    Unanswered,
    /// The players chose to drop again.
    Agreed,
    TimeUp,
}

/// What the rules made of a deed at the time.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub ruling: Ruling,
    pub player: Option<usize>,
    pub scores: Vec<u8>,
    /// Who drops or rolls next, if the deed ended a round or a turn.
    pub next: Option<usize>,
    pub winner: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ruling {
    Right,
    Wrong,
    Void,
    Rolled,
    Miss,
    /// A match on a pug that stays where it is.
    Match,
    Take,
    Joined,
    Left,
    /// A correction to an earlier call left no place for this one. Another may bring it back.
    Ignored,
}

impl Deed {
    pub fn changes_players(&self) -> bool {
        matches!(self, Self::Join(_) | Self::Leave { .. })
    }

    pub fn called(&self) -> Option<Dog> {
        match self {
            Self::Pull { called, .. } | Self::PullTwo { called, .. } => Some(*called),
            _ => None,
        }
    }

    pub fn sighting(&self) -> Option<Sighting> {
        match self {
            Self::Pull { seen, .. } | Self::PullTwo { seen, .. } => *seen,
            _ => None,
        }
    }
}

/// Times are written to the millisecond, which also lets them read back exactly.
pub fn to_the_millisecond(seconds: f64) -> f64 {
    (seconds * 1000.0).round() / 1000.0
}
