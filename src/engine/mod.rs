//! Runs one game: frames and commands in; events, questions and a board out.

pub mod journal;
pub mod judge;
pub mod narrator;
pub mod session;
pub mod tracking;
