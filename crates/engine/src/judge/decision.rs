//! What a judge can decide.

use super::Judging;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq)]
pub enum Decision<G: Judging> {
    CallGoal(G::Goal),
    /// A goal that a player called aloud.
    HeardGoal(Said<G::Goal>),
    /// The goal of a round whose move has been made.
    LateGoal(G::Goal),
    Play(G::Deed),
    /// Replaces the call with this index, or strikes it out.
    Correct(usize, Option<G::Deed>),
    Ask(Question<G>),
    Say(G::Remark),
    Teach(G::Watch),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "G::Topic: crate::Stored, G::Choice: crate::Stored")]
pub struct Question<G: Judging> {
    pub topic: G::Topic,
    pub options: Vec<G::Choice>,
}

/// A goal as it was heard.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Said<Goal> {
    pub goal: Goal,
    /// When the word began.
    pub t: f64,
    /// Nothing shortly before it can have been the same call, misheard.
    pub first_try: bool,
}

/// Who calls each round's goal.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Caller<Goal> {
    #[default]
    Referee,
    /// One for each round, void ones included. The referee goes on when they run out.
    List(Vec<Goal>),
    /// A player, who may enter the call even after the round is played.
    Players,
}
