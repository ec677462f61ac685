//! What a referee can decide.

use glam::Vec2;

use crate::engine::journal::Deed;
use crate::engine::tracking::Watch;
use crate::rules::{Color, Dog};

#[derive(Debug, Clone, PartialEq)]
pub enum Decision {
    CallDog(Dog),
    Play(Deed),
    /// Replaces the call with this index, or strikes it out.
    Correct(usize, Option<Deed>),
    Ask(Question),
    Say(Remark),
    Teach(Watch),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Question {
    pub topic: Topic,
    pub options: Vec<Choice>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    DeadHeat,
    WhoPulled,
    WhichCall,
    WhichDog { player: usize },
    WhichDice,
    WhichTongue { player: usize },
}

#[derive(Debug, Clone, PartialEq)]
pub enum Choice {
    Player(usize),
    Dog(Dog),
    DropAgain,
    Dice([Color; 2]),
    Color(Color),
}

/// A friendly word that changes no score.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Remark {
    KeepPulling,
    /// The touch game's clock has started, or is running low.
    SecondsLeft {
        player: usize,
        seconds: u16,
    },
    RollAgain,
    SamePug,
    NoSqueezesLeft {
        next: usize,
    },
    OutOfTurn {
        turn: usize,
    },
    MissedRoll {
        player: usize,
    },
    KeptWrongly,
    NotTaken {
        player: usize,
    },
    WrongPlace,
    Shuffled,
    TongueStuck {
        at: Vec2,
    },
    PugMissing,
}
