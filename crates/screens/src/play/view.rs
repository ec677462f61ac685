//! The play screen as plain data, for a front end to lay out.

use crate::art::Icon;
use crate::picture::Picture;
use crate::prompt::Prompt;

/// Stands for what a control does.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Handle(usize);

pub(crate) struct Handles<A>(Vec<A>);

impl<A> Default for Handles<A> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<A> Handles<A> {
    pub fn add(&mut self, action: A) -> Handle {
        self.0.push(action);
        Handle(self.0.len() - 1)
    }

    pub fn take(mut self, Handle(index): Handle) -> A {
        self.0.swap_remove(index)
    }
}

pub struct MatchView {
    pub title: String,
    pub tools: Vec<Tool>,
    pub listening: Option<(Icon, String)>,
    /// That this is a demo, or practice.
    pub ribbon: Option<String>,
    /// Of those who are playing.
    pub scores: Vec<Score>,
    pub token: Icon,
    pub to_win: u8,
    /// What it takes to win, in words.
    pub goal: String,
    pub referee: Icon,
    pub stage: Stage,
    /// What can follow a match that is over. The first is the likeliest.
    pub endings: Vec<Tool>,
    pub table: Table,
    /// Between rounds, the goals that a player may call, and whether the round waits for that.
    pub call: Option<(Prompt<Handle>, bool)>,
    pub caption: Caption,
    pub diagnostics: Option<String>,
}

pub struct Tool {
    pub icon: Icon,
    /// Whether its picture says enough, where there is little room for words.
    pub is_plain: bool,
    /// Whether it is for a player who must find it without seeing it.
    pub is_large: bool,
    pub label: String,
    /// `None` while it cannot be used.
    pub action: Option<Handle>,
}

pub struct Score {
    pub player: usize,
    pub name: String,
    pub count: u8,
    /// As a sentence.
    pub spoken: String,
    /// It is their turn, or they have won.
    pub is_up: bool,
    pub face: Icon,
    pub figure: Icon,
    /// Those that this match has earned them.
    pub stickers: Vec<Icon>,
}

pub enum Stage {
    /// With a name that no other question of the match has.
    Question(String, Prompt<Handle>),
    /// With the number of calls so far, since the same words twice are news twice.
    Tableau(Tableau, usize),
    Victory(Tableau),
}

/// The one thing to know just now, as a large picture with a few words under it.
#[derive(Default)]
pub struct Tableau {
    /// Side by side, each with a smaller sign at its corner.
    pub figures: Vec<(Icon, Option<Icon>)>,
    /// A smaller row under them.
    pub extras: Vec<(Icon, Option<Icon>)>,
    pub headline: String,
    pub detail: String,
}

pub enum Table {
    /// With no camera, the buttons that keep the score.
    ByHand(Prompt<Handle>),
    Picture(Box<Picture>),
    /// Why there is no picture, and the way to go on without one.
    Missing(String, Option<Tool>),
}

/// The referee's last words and sound.
pub struct Caption {
    pub number: u64,
    pub text: String,
    /// A caption is reworded when its secret is hidden, which is no news to read out.
    pub is_news: bool,
    /// The sound's picture and name.
    pub cue: Option<(Icon, String)>,
    /// Shows the last few in full.
    pub more: Tool,
}
