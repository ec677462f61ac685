//! What there is to tell, and its words.

use base::fault::Cause;
use base::language::{Rank, Sentence};
use base::seat::Seat;

use super::{Direction, Step};
use crate::journal::{Call, Ruling};
use crate::judge::{Judging, Question};
use crate::narrator::{Cue, Occasion};
use crate::tracking::Obstruction;

#[derive(Debug, Clone, PartialEq)]
pub enum News<G: Judging> {
    Started {
        resumed: bool,
    },
    /// This player is to show where they sit.
    Wave(usize),
    Seated(usize, Seat),
    /// The picture has turned, and is being turned back.
    Turned,
    /// A practice round begins, or with `false` is over.
    Practice(bool),
    /// What to try next.
    Step(Step),
    Called(G::Goal),
    /// The goal was entered after the move.
    CalledLate(G::Goal),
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
    /// A word to this player about their hand.
    Guided(usize, Direction, String),
    /// The name of what a hand has come to.
    Pointed(String),
}

impl<G: Judging> News<G> {
    pub(crate) fn occasion(&self) -> Occasion {
        match self {
            Self::Guided(..) | Self::Pointed(_) => Occasion::Hint,
            Self::Called(_) => Occasion::Opening,
            Self::Played(call) => match call.outcome.ruling {
                Ruling::Rolled => Occasion::Opening,
                Ruling::Joined | Ruling::Left => Occasion::Aside,
                _ => Occasion::Verdict,
            },
            Self::CalledLate(_)
            | Self::Corrected { .. }
            | Self::Asked(_)
            | Self::Seated(..)
            | Self::Turned
            | Self::Remarked(_)
            | Self::Interrupted(_)
            | Self::Restored
            | Self::Unsaved(_)
            | Self::Saved => Occasion::Aside,
            Self::Won(_) => Occasion::Finale,
            Self::Started { .. }
            | Self::Wave(_)
            | Self::Undone
            | Self::Redone
            | Self::Paused(_)
            | Self::Refused(_)
            | Self::Reply(_) => Occasion::Reply,
            Self::Step(_) => Occasion::Step,
            Self::Practice(_) => Occasion::Lesson,
        }
    }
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
    /// The text once more, for the voice.
    pub sentences: Vec<Sentence>,
}

impl Line {
    /// A sentence that is said whole, however quick the play.
    pub fn add(&mut self, sentence: String) {
        self.push(Sentence::new(Rank::Passing, sentence));
    }

    pub fn push(&mut self, sentence: Sentence) {
        self.push_secret(&sentence.text.clone(), sentence);
    }

    /// The sentence is said once, and from then on stands as `later`.
    pub fn push_secret(&mut self, later: &str, sentence: Sentence) {
        for (text, more) in [(&mut self.text, sentence.text.as_str()), (&mut self.spoiler_free, later)] {
            if !text.is_empty() {
                text.push(' ');
            }
            text.push_str(more);
        }
        self.sentences.push(sentence);
    }
}
