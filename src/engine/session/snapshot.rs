//! Everything that a screen shows of a session, cheap to make for each frame.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Caption, PhotoFinish, Session};
use crate::calibration::Profile;
use crate::engine::journal::{Call, Deed, Game, Ruling, Setup};
use crate::engine::judge::{Choice, Topic};
use crate::engine::narrator::{Narration, Target};
use crate::engine::tracking::View;
use crate::rules::{Color, Dog, Player};
use crate::seat::Seat;
use crate::source::Frame;

#[derive(Clone)]
pub struct Snapshot {
    pub setup: Setup,
    pub narration: Narration,
    pub journal: Option<PathBuf>,
    pub frame: Option<Frame>,
    pub view: View,

    /// By player number, with those who have left.
    pub players: Vec<PlayerState>,
    pub turn: usize,
    pub winner: Option<usize>,
    pub called: Option<Dog>,
    /// The last roll and the squeezes since. They stay until the next roll.
    pub dice: Option<[Color; 2]>,
    pub reveals: Vec<TurnReveal>,
    /// 0 when the dice must be rolled.
    pub attempts_left: usize,
    /// The last pull, until the next drop lands or a call is undone or corrected.
    pub photo_finish: Option<Arc<PhotoFinish>>,
    pub question: Option<OpenQuestion>,
    pub guiding_to: Option<Target>,

    /// Oldest first.
    pub captions: Vec<Caption>,
    /// Oldest first. An index here is what `Command::Correct` takes.
    pub calls: Arc<[PastCall]>,
    pub can_undo: bool,
    pub can_redo: bool,

    pub paused: bool,
    /// The recording has run out.
    pub ended: bool,
    /// Why the referee cannot see, and the remedy.
    pub interruption: Option<String>,
    /// Why the journal cannot be written.
    pub unsaved: Option<String>,
    /// The profile, once corrections have taught it something worth saving.
    pub taught: Option<Arc<Profile>>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct PlayerState {
    pub name: String,
    pub seat: Seat,
    pub score: u8,
    pub present: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct TurnReveal {
    /// `None` once the tongue is back in.
    pub color: Option<Color>,
    /// A miss, a match or a take.
    pub ruling: Ruling,
}

#[derive(Debug, Clone, PartialEq)]
pub struct OpenQuestion {
    pub topic: Topic,
    pub text: String,
    /// Each with its label, in the order in which the voice numbers them from 1.
    pub options: Vec<(Choice, String)>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct PastCall {
    /// Safe to show. `call` itself holds hidden tongues' colours, and is for building a correction.
    pub text: String,
    pub call: Call,
    /// The dog of its round.
    pub called: Option<Dog>,
}

impl Session {
    pub fn snapshot(&self) -> Snapshot {
        let book = self.book();
        let (game, ledger) = (book.game(), book.ledger());
        let (dice, reveals) = self.last_roll().unzip();
        let players = ledger.players().into_iter().enumerate().map(|(player, entrant)| PlayerState {
            name: entrant.name,
            seat: entrant.seat,
            score: game.score(player),
            present: game.roster().contains(Player(player)),
        });
        let question = self.referee.question().map(|question| OpenQuestion {
            topic: question.topic,
            text: self.narrator.question(question.topic, book),
            options: question
                .options
                .iter()
                .map(|choice| (choice.clone(), self.narrator.option(choice, book)))
                .collect(),
        });
        Snapshot {
            setup: book.setup().clone(),
            narration: self.narrator.narration(),
            journal: book.path().map(Path::to_owned),
            frame: self.frame.clone(),
            view: self.view.clone(),
            players: players.collect(),
            turn: game.turn(),
            winner: game.winner(),
            called: ledger.called(),
            dice,
            reveals: reveals.unwrap_or_default(),
            attempts_left: if let Game::TonguesOut(game) = game { game.attempts_left() } else { 0 },
            photo_finish: self.photo_finish.clone(),
            question,
            guiding_to: self.guide.as_ref().map(|guide| guide.target()),
            captions: self.captions.list(),
            calls: self.past_calls.clone(),
            can_undo: ledger.can_undo(),
            can_redo: ledger.can_redo(),
            paused: self.paused,
            ended: self.ended,
            interruption: self.trouble.as_ref().map(|trouble| self.narrator.trouble(trouble)),
            unsaved: book.unsaved().map(str::to_owned),
            taught: self.taught.clone(),
        }
    }

    pub(super) fn list_calls(&self) -> Arc<[PastCall]> {
        let ledger = self.book.ledger();
        let past = |(index, call): (usize, &Call)| PastCall {
            text: self.narrator.describe(call, &self.book),
            call: call.clone(),
            called: ledger.called_before(index),
        };
        ledger.calls().iter().enumerate().map(past).collect()
    }

    fn last_roll(&self) -> Option<([Color; 2], Vec<TurnReveal>)> {
        let mut reveals = Vec::new();
        for call in self.book().ledger().calls().iter().rev().filter(|call| call.outcome.ruling != Ruling::Ignored) {
            let color = match &call.deed {
                Deed::Roll { dice, .. } => return Some((dice.clone(), reveals)),
                Deed::Reveal { color, .. } if reveals.is_empty() && self.captions.shows_color() => Some(color.clone()),
                Deed::Reveal { .. } | Deed::Keep { .. } => None,
                _ => continue,
            };
            reveals.insert(0, TurnReveal { color, ruling: call.outcome.ruling });
        }
        None
    }
}
