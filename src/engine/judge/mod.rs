//! Observations over time into one action for each gesture, or a question. It sees no pixels and keeps no score.

mod decision;

pub use crate::games::dog_rush::judge::Caller;
use crate::games::{dog_rush, tongues_out};
pub use decision::{Choice, Decision, Question, Remark, Topic};

use super::journal::Scorebook;
use super::tracking::{Observation, View};
use crate::rules::{Color, GameKind, Player};
use crate::seat::Seat;
use crate::vision::Reading;

/// What a referee knows besides its own memory.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub t: f64,
    pub book: &'a Scorebook,
    pub view: &'a View,
}

impl Table<'_> {
    /// The player in this seat, if they are still playing.
    pub fn player_at(&self, seat: Seat) -> Option<usize> {
        self.book.seated_at(seat).filter(|&player| self.book.game().roster().contains(Player(player)))
    }

    pub fn surely(&self, by: &Reading<Seat>) -> Option<usize> {
        self.player_at(*by.best().filter(|_| by.is_sure())?)
    }

    pub fn after(&self, player: usize) -> usize {
        self.book.game().roster().after(Player(player)).0
    }
}

/// The caller carries out each batch of decisions before it passes on anything else.
pub trait Referee: Send {
    fn observe(&mut self, observation: &Observation, table: Table) -> Vec<Decision>;

    /// `elapsed_s` more of play has been watched.
    fn wait(&mut self, _elapsed_s: f64, _table: Table) -> Vec<Decision> {
        Vec::new()
    }

    fn question(&self) -> Option<&Question>;

    /// The players chose one of the open question's options.
    fn answer(&mut self, choice: &Choice, table: Table) -> Vec<Decision>;

    /// Nobody is going to answer the open question.
    fn give_up(&mut self) -> Vec<Decision>;

    /// The players entered a call by hand.
    fn scored_by_hand(&mut self);

    /// The players undid or corrected a call, or left or joined.
    fn overruled(&mut self) {}
}

/// The referee for the book's game. `caller` serves Dog Rush, and `palette` Tongues Out!
pub fn start(book: &Scorebook, caller: Caller, palette: Vec<Color>) -> Box<dyn Referee> {
    match book.setup().game {
        GameKind::DogRush => Box::new(dog_rush::judge::DogRush::new(caller, book.setup().seed)),
        GameKind::TonguesOut => Box::new(tongues_out::judge::TonguesOut::new(palette)),
    }
}
