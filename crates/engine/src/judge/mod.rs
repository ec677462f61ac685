//! Observations over time into one deed for each gesture, or a question. A judge sees no pixels and keeps no score.

mod decision;
mod judging;
pub mod linear_model;

use base::seat::Seat;
pub use decision::{Caller, Decision, Question, Said};
pub use judging::{Beat, Finish, Judging};
use serde_json::Value;
use vision::Reading;

use super::journal::Scorebook;

/// What a judge knows besides its own memory.
pub struct Situation<'a, G: Judging> {
    pub t: f64,
    pub book: &'a Scorebook<G>,
    pub view: &'a G::View,
}

// Deriving these would ask the same of the game.
impl<G: Judging> Copy for Situation<'_, G> {}

impl<G: Judging> Clone for Situation<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Judging> Situation<'_, G> {
    /// The player whose arm this surely is, if they are still playing.
    pub fn surely(&self, by: &Reading<Seat>) -> Option<usize> {
        let seat = *by.best().filter(|_| by.is_sure())?;
        self.book.seated_at(seat).filter(|&player| self.book.game().is_playing(player))
    }
}

/// The session carries out each batch of decisions before it passes on anything else.
pub trait Judge<G: Judging>: Send {
    fn observe(&mut self, observation: &G::Observation, now: Situation<G>) -> Vec<Decision<G>>;

    /// `elapsed_s` more of play has been watched.
    fn wait(&mut self, _elapsed_s: f64, _now: Situation<G>) -> Vec<Decision<G>> {
        Vec::new()
    }

    /// With no camera, the call of its goal is all that shows that a round has begun.
    fn begin_unseen(&mut self, _now: Situation<G>) -> Vec<Decision<G>> {
        Vec::new()
    }

    /// Whether a player's time is running.
    fn is_timing(&self, _now: Situation<G>) -> bool {
        false
    }

    /// Against the clock, the time of the round that this deed ends. It is given once.
    fn take_clock_s(&mut self, _deed: &G::Deed) -> Option<f64> {
        None
    }

    /// A player said a goal, which may be the round's call or only talk.
    fn hear_goal(&mut self, _said: Said<G::Goal>, _now: Situation<G>) -> Vec<Decision<G>> {
        Vec::new()
    }

    /// There is a gap in the frames.
    fn looked_away(&mut self) {}

    fn question(&self) -> Option<&Question<G>>;

    /// All that it takes to ask the open question again and act on its answer, if there is one.
    fn suspend(&self) -> Option<Value> {
        None
    }

    /// A judge that has seen nothing yet takes up what `suspend` gave.
    fn resume(&mut self, _suspended: Value) {}

    /// The players chose one of the open question's options, or gave an answer by a wave.
    fn answer(&mut self, choice: &G::Choice, now: Situation<G>) -> Vec<Decision<G>>;

    /// Play has stopped for a while, so a question that it went past can be asked again.
    fn ask_at_a_pause(&mut self, _now: Situation<G>) -> Option<Question<G>> {
        None
    }

    /// The book has a winner. Any open question gives way to one that play went past, if that could change who wins.
    fn ask_before_the_win(&mut self, _now: Situation<G>) -> Option<Question<G>> {
        None
    }

    /// Nobody is going to answer the open question, or any that was kept for later.
    fn give_up(&mut self) -> Vec<Decision<G>>;

    /// The players entered a call by hand.
    fn scored_by_hand(&mut self);

    /// The players undid or corrected a call, or left or joined.
    fn overruled(&mut self) {}
}
