//! What a game asks its players to do next at the table.

use base::language::{Rank, Sentence};
use base::seat::Seat;
use glam::Vec2;
use serde::Serialize;

use crate::tracking::Ruler;

/// One thing to try, in a lesson or in laying the table. It lasts until the game sees it done.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Step {
    /// The game's screen chooses the picture by it.
    pub id: &'static str,
    pub player: usize,
    #[serde(skip)]
    pub sentences: Vec<Sentence>,
}

impl Step {
    /// What of it is unsaid when the next step comes is left out.
    pub fn new(id: &'static str, player: usize, words: impl IntoIterator<Item = String>) -> Self {
        Self { id, player, sentences: words.into_iter().map(|text| Sentence::new(Rank::Turn, text)).collect() }
    }

    /// With sentences before it that are still said if it is done at once.
    pub fn after(mut self, teaching: impl IntoIterator<Item = String>) -> Self {
        self.sentences.splice(..0, teaching.into_iter().map(|text| Sentence::new(Rank::Teaching, text)));
        self
    }

    /// Its first sentence and the rest, to go under its picture.
    pub fn words(&self) -> (String, String) {
        let mut own = self.sentences.iter().filter(|one| one.rank == Rank::Turn).map(|one| one.text.clone());
        (own.next().unwrap_or_default(), own.collect::<Vec<_>>().join(" "))
    }
}

/// A reach that a player is guided through, once.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Errand<Target> {
    pub player: usize,
    pub target: Target,
    /// Tells it from the same reach just before.
    pub number: usize,
}

/// How the table lies for the listener, from whose seat places are named.
#[derive(Debug, Clone, Copy)]
pub struct Bearings {
    pub seat: Seat,
    pub ruler: Ruler,
}

/// Where a hand is to go.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Aim {
    /// In the picture.
    pub at: Vec2,
    /// Fingers that are within so many hands of it can find it by touch, and will take nothing else for it.
    pub within: f32,
}
