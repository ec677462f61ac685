//! What there is to tell, and its words.

use super::Direction;
use crate::engine::journal::Call;
use crate::engine::judge::{Judging, Question};
use crate::engine::tracking::Obstruction;
use crate::fault::Cause;
use crate::voice::Cue;

#[derive(Debug, Clone, PartialEq)]
pub enum News<G: Judging> {
    Started {
        resumed: bool,
    },
    Called(G::Goal),
    Played(Call<G>),
    /// `now` is `None` if the call was struck out.
    Corrected {
        index: usize,
        now: Option<Call<G>>,
    },
    Undone,
    Redone,
    Asked(Question<G>),
    Remarked(G::Remark),
    Won(usize),
    Interrupted(Trouble),
    Restored,
    Unsaved(Cause),
    Saved,
    Paused(bool),
    /// Something that was asked for could not be done.
    Refused(Cause),
    Reply(String),
    Guided(Direction),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Trouble {
    Source(Cause),
    Picture(Obstruction),
}

/// What a player can ask at any time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Query {
    Repeat,
    Turn,
    Score,
    /// What is to be found or beaten.
    Wanted,
    Table,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Line {
    pub text: String,
    /// The text without its secret, for when that is hidden again.
    pub spoiler_free: String,
    pub cue: Option<Cue>,
}

impl Line {
    pub fn add(&mut self, sentence: String) {
        self.add_secret(&sentence, &sentence);
    }

    /// `now` is said once, and from then on stands as `later`.
    pub fn add_secret(&mut self, now: &str, later: &str) {
        for (text, sentence) in [(&mut self.text, now), (&mut self.spoiler_free, later)] {
            if !text.is_empty() {
                text.push(' ');
            }
            text.push_str(sentence);
        }
    }
}
