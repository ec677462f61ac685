//! Everything that a screen shows of a session, and nothing that the players may not see.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::seat::Seat;
use base::source::Frame;
use serde::{Deserialize, Serialize};

use super::{Caption, PhotoFinish, Session};
use crate::Game;
use crate::journal::{Call, Needs};
use crate::judge::Caller;
use crate::narrator::{Narration, Step};
use crate::tracking::{Hand, Mark, Visible};

/// Cheap to make for each frame. Pictures and what is only for saving are left out when it is serialised.
#[derive(Clone, Serialize)]
#[serde(bound = "")]
pub struct Board<G: Game> {
    pub game: &'static str,
    pub variant: G::Variant,
    pub narration: Narration,
    pub hands: Vec<Hand>,
    pub marks: Vec<Mark>,

    /// By player number, with those who have left.
    pub players: Vec<PlayerState>,
    pub turn: usize,
    /// The player who has this round to themselves, to play it by touch.
    pub solo: Option<usize>,
    /// The player who has been asked to wave, and has not yet.
    pub waving: Option<usize>,
    /// This is a practice round, which changes no score.
    pub practice: bool,
    /// What is to be tried now, in practice or in laying the table.
    pub step: Option<Step>,
    pub winner: Option<usize>,
    /// The goal of the round under way.
    pub called: Option<G::Goal>,
    /// What the players may call, each with its ways of being said. It is empty unless they are the callers.
    #[serde(skip)]
    pub goals: Vec<(G::Goal, Vec<String>)>,
    pub standing: G::Standing,
    pub alone: Option<super::AloneState<G>>,
    pub question: Option<OpenQuestion<G>>,
    pub guiding_to: Option<G::Target>,
    /// What a hand can be guided to by a word, each with its ways of being said. It is empty unless someone goes by ear.
    #[serde(skip)]
    pub targets: Vec<(G::Target, Vec<String>)>,

    /// Oldest first.
    pub captions: Vec<Caption>,
    /// Oldest first. An index here is what `Command::Correct` takes.
    #[serde(serialize_with = "as_a_list")]
    pub calls: Arc<[PastCall<G>]>,
    pub can_undo: bool,
    pub can_redo: bool,

    pub paused: bool,
    /// The recording has run out.
    pub ended: bool,
    /// Why the referee cannot see, and the remedy.
    pub interruption: Option<String>,
    /// Why the journal cannot be written.
    pub unsaved: Option<String>,

    /// `None` from a pause or an interruption until the next one.
    #[serde(skip)]
    pub frame: Option<Frame>,
    /// The last round's, until the next begins or a call is undone or corrected.
    #[serde(skip)]
    pub photo_finish: Option<Arc<PhotoFinish<G>>>,
    #[serde(skip)]
    pub suspended: Option<Suspended>,
    #[serde(skip)]
    pub journal: Option<PathBuf>,
    /// The profile, once corrections have taught it something worth saving.
    #[serde(skip)]
    pub taught: Option<Arc<G::Profile>>,
}

fn as_a_list<T: Serialize, S: serde::Serializer>(items: &Arc<[T]>, out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(items.iter())
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct PlayerState {
    pub name: String,
    pub seat: Seat,
    pub score: u8,
    pub present: bool,
    pub needs: Needs,
}

/// An open question, in a form that outlasts the program. It may give a secret away, so it is never shown.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Suspended {
    /// It holds only while the journal is this long.
    pub(super) entries: usize,
    pub(super) judge: serde_json::Value,
}

/// No two questions of a session share one, so a late answer cannot settle the next question.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct QuestionId(pub(super) u64);

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(bound = "")]
pub struct OpenQuestion<G: Game> {
    pub id: QuestionId,
    pub text: String,
    /// Each with its label, in the order in which the voice numbers them from 1.
    pub options: Vec<(G::Choice, String)>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(bound = "")]
pub struct PastCall<G: Game> {
    pub text: String,
    /// Its deed is concealed. A correction may be made from it all the same.
    pub call: Call<G>,
    /// The goal of its round.
    pub called: Option<G::Goal>,
}

impl<G: Game> Session<G> {
    pub fn board(&self) -> Board<G> {
        let (book, narrator) = (self.book(), &self.narrator);
        let (game, ledger) = (book.game(), book.ledger());
        let real = self.practice.as_ref().map_or(book, |practice| &practice.real);
        let players = ledger.players().into_iter().enumerate().map(|(player, entrant)| PlayerState {
            name: entrant.name,
            seat: entrant.seat,
            score: real.game().score(player),
            present: game.is_playing(player),
            needs: entrant.needs,
        });
        let labelled = |choice: &G::Choice| (choice.clone(), G::tell_choice(choice, narrator, book));
        let question = self.judge.question().map(|question| OpenQuestion {
            id: self.question_id,
            text: G::tell_question(question.topic, narrator, book),
            options: question.options.iter().map(labelled).collect(),
        });
        let goals = if self.options.caller == Caller::Players { game.goals() } else { Vec::new() };
        // The last frame before a stop may show a secret that has been put away since.
        let has_stopped = self.paused || (self.watched_t.is_none() && game.winner().is_none());
        let view = Some(&self.view).filter(|_| !has_stopped && !self.ended);
        let guided = self.guided_player();
        let can_ask_the_way = self.tracker.is_some() && book.needs(guided).goes_by_ear();
        Board {
            game: G::NAME,
            variant: book.setup().variant.clone(),
            narration: narrator.narration(),
            hands: view.map(|view| view.hands().to_vec()).unwrap_or_default(),
            marks: view.map(Visible::marks).unwrap_or_default(),
            players: players.collect(),
            turn: game.turn(),
            solo: game.solo(),
            waving: self.asked_to_wave(),
            practice: self.practice.is_some(),
            step: self.step.clone(),
            winner: self.winner(),
            called: ledger.called(),
            goals: goals.into_iter().map(|goal| (goal, G::goal_words(goal, narrator))).collect(),
            standing: G::standing(book, self.captions.shows_secret()),
            alone: self.alone_state(),
            question,
            guiding_to: self.guide.as_ref().map(|guide| guide.errand.target),
            targets: if can_ask_the_way { G::target_words(guided, narrator) } else { Vec::new() },
            captions: self.captions.list(),
            calls: self.past_calls.clone(),
            can_undo: ledger.can_undo() || self.can_take_back_goal(),
            can_redo: ledger.can_redo(),
            paused: self.paused,
            ended: self.ended,
            interruption: self.trouble.as_ref().map(|trouble| narrator.trouble(trouble)),
            unsaved: book.unsaved().map(|cause| cause.worded(narrator.narration().language)),
            frame: self.frame.clone().filter(|_| !has_stopped),
            photo_finish: self.photo_finish.clone(),
            suspended: self
                .judge
                .suspend()
                .filter(|_| self.practice.is_none())
                .map(|judge| Suspended { entries: ledger.entries(), judge }),
            journal: real.path().map(Path::to_owned),
            taught: self.taught.clone(),
        }
    }

    pub(super) fn list_calls(&self) -> Arc<[PastCall<G>]> {
        let ledger = self.book.ledger();
        let past = |(index, call): (usize, &Call<G>)| PastCall {
            text: self.narrator.describe(call, &self.book),
            call: Call { t: call.t, deed: G::concealed(&call.deed), outcome: call.outcome.clone() },
            called: ledger.called_before(index),
        };
        ledger.calls().iter().enumerate().map(past).collect()
    }
}
