//! The play screen. Nothing on it needs a touch, but for a question.

mod actions;
mod alone;
mod cast;
mod corrections;
mod describe;
mod dialogs;
mod draft;
mod photo_finish;
mod plan;
mod referee;
mod seating;
mod tally;
pub mod view;

use std::sync::Arc;

pub use cast::Cast;
pub use corrections::Row;
use describe::Press;
use dialogs::Dialog;
pub use dialogs::GuideStep;
pub use draft::{Draft, Progress};
use engine::narrator::Narration;
use engine::session::{Board, Command, QuestionId};
pub use plan::Bookmark;
use plan::Moment;
pub(crate) use plan::Plan;
use referee::Referee;
use tally::Tally;
pub use view::Tableau;
use view::{Handles, Stage, Table};

use crate::dispute::CameraInUse;
use crate::form::{Form, Page, Text};
use crate::hearing::Listening;
use crate::prompt::Prompt;
use crate::setup::Step;
use crate::sharing::Sharing;
use crate::watch::Watch;
use crate::{Destination, GameScreen, Screen, Shell};

const RECENT_CALLS: usize = 6;

pub(crate) struct Match<G: GameScreen> {
    plan: Plan,
    referee: Watch<Referee<G>>,
    profile: Arc<G::Profile>,
    /// Whether there is a picture.
    is_watching: bool,
    /// Whether every round waits for a player to call its goal.
    players_call: bool,
    has_told_failure: bool,
    narration: Narration,
    tally: Tally,
    to_beat: alone::TimeToBeat,
    listening: Listening,
    draft: Draft<G>,
    dialog: Option<Dialog<G>>,
    /// The number of the last caption, and its moment's words as they were first said.
    said: (u64, String),
    /// For each question so far, its id and how many calls had been made.
    questions: Vec<(QuestionId, usize)>,
    has_offered_teaching: bool,
    wants_report: bool,
    sharing: Option<Sharing>,
    /// The last second's drawings, while the diagnostics are on show.
    drawn_at_s: Option<Vec<f64>>,
}

impl<G: GameScreen> Screen for Match<G> {
    fn is_match(&self) -> bool {
        self.board().is_some()
    }

    fn is_in_play(&self) -> bool {
        self.referee.latest().is_none_or(|board| board.is_ok_and(|board| referee::is_in_play(&board)))
    }

    fn bookmark(&self) -> Option<Bookmark> {
        let board = self.board()?;
        let moment = Moment { practice: board.practice, paused: board.paused, question: board.suspended.clone() };
        Some(Bookmark { journal: board.journal.clone()?, camera: self.is_watching, moment })
    }

    fn camera_in_use(&self) -> Option<CameraInUse> {
        let board = self.board().filter(|board| referee::is_in_play(board) && board.interruption.is_none());
        self.is_watching.then(|| CameraInUse(board.and_then(|board| board.frame.clone())))
    }

    fn show(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        let failure = match self.referee.latest() {
            Some(Ok(board)) => return self.show_match(form, shell, &board),
            failed => failed.and_then(Result::err).map(|cause| shell.cause(&cause)),
        };
        let page = Page { name: "starting".into(), title: shell.for_game("game", G::id()), ..Page::default() };
        form.page(shell, &page, |form, shell| match &failure {
            Some(failure) => form.card(|form| self.show_failure(form, shell, failure)),
            None => form.no_picture(shell, &shell.text("getting-ready")),
        });
    }
}

impl<G: GameScreen> Match<G> {
    fn board(&self) -> Option<Arc<Board<G>>> {
        self.referee.latest()?.ok()
    }

    /// A command that is refused comes back as a caption.
    fn send(&self, command: Command<G>) {
        self.referee.send(|referee| referee.obey(command));
    }

    fn is_demo(&self) -> bool {
        matches!(self.plan, Plan::Demo { .. })
    }

    fn show_failure(&mut self, form: &mut dyn Form, shell: &mut Shell, failure: &str) {
        if !std::mem::replace(&mut self.has_told_failure, true) {
            shell.say(failure);
        }
        form.text(Text::Status, failure);
        form.buttons(|form| {
            if form.primary(&shell.text("try-again")) {
                shell.go(Destination::Play(self.plan.clone()));
            }
            if self.is_watching && !self.is_demo() {
                if form.button(&shell.text("no-camera")) {
                    shell.go(Destination::Play(self.plan.clone().changed(|planned| planned.camera = false)));
                }
                if form.button(&shell.text("change-setup")) {
                    let plan = if self.plan.is_alone() { self.plan.clone() } else { Plan::fresh(G::id()) };
                    shell.go(Destination::Setup(plan, Step::Camera));
                }
            }
        });
    }

    fn show_match(&mut self, form: &mut dyn Form, shell: &mut Shell, board: &Board<G>) {
        self.keep_in_step(board, shell);
        if let Some(times) = &mut self.drawn_at_s {
            // It is drawn without rest, so that the rate shown is the most that can be done.
            let now_s = form.animate();
            times.retain(|time| now_s - time < 1.0);
            times.push(now_s);
        }
        let (cast, mut presses) = (Cast::new(board, self.profile.clone(), shell), Handles::default());
        let (mut view, is_uncovered) =
            (self.view(form.is_narrow(), shell, &cast, &mut presses), self.dialog.is_none() && self.sharing.is_none());
        self.to_beat.dress(&mut view, shell, &cast);
        let asked = match (&view.stage, &view.table) {
            (Stage::Question(_, prompt), _) | (Stage::Tableau(..), Table::ByHand(prompt)) => Some(prompt),
            _ => view.call.as_ref().map(|(prompt, _)| prompt),
        };
        let chosen = form.play(shell, &view).or_else(|| form.digit(asked.filter(|_| is_uncovered)?));
        match chosen.map(|handle| presses.take(handle)) {
            Some(Press::Act(action)) => self.act(action, shell, &cast),
            Some(Press::Send(command)) => self.send(command),
            Some(Press::Step(step)) => _ = self.take_step(step, shell, &cast),
            None => {}
        }
        self.show_dialog(form, shell, &cast);
        self.sharing.take_if(|sharing| sharing.show(form, shell));
        self.shortcuts(form, shell, &cast, is_uncovered);
    }

    /// Passes changed settings and spoken words to the session, and what it has done or learnt to the shell.
    fn keep_in_step(&mut self, board: &Board<G>, shell: &mut Shell) {
        let narration = shell.narration(board.narration.listener);
        if std::mem::replace(&mut self.narration, narration) != narration {
            self.send(Command::Narrate(narration));
        }
        self.tally.absences(board, shell).into_iter().for_each(|command| self.send(command));
        self.tally.follow(board, shell);
        self.to_beat.follow(board, shell);
        if self.is_demo() {
            return;
        }
        self.offer_teaching(board, shell);
        self.listening.follow(board, shell).into_iter().for_each(|command| self.send(command));
        if let Some(taught) = board.taught.as_ref().filter(|taught| **taught != self.profile) {
            let before = std::mem::replace(&mut self.profile, taught.clone());
            shell.save_taught::<G>(&*before, &**taught);
        }
    }

    /// Once, when three of the last few calls have needed a question.
    fn offer_teaching(&mut self, board: &Board<G>, shell: &mut Shell) {
        let (Some(question), calls) = (&board.question, board.calls.len()) else { return };
        if self.questions.last().is_none_or(|&(id, before)| id != question.id && before != calls) {
            self.questions.push((question.id, calls));
        }
        let is_often = self.questions.iter().nth_back(2).is_some_and(|&(_, before)| calls < before + RECENT_CALLS);
        if is_often && !std::mem::replace(&mut self.has_offered_teaching, true) {
            shell.notify(shell.text("teach-offer"));
        }
    }

    /// Between rounds, the goals that a player may call.
    fn call_prompt(&self, shell: &Shell, cast: &Cast<G>) -> Option<Prompt<Command<G>>> {
        let board = cast.board;
        let is_busy = board.question.is_some() || board.paused || board.waving.is_some();
        let between_rounds = board.called.is_none() && !is_busy && board.winner.is_none();
        // A child who plays alone would call the easiest.
        (between_rounds && self.is_watching && !self.is_demo() && board.alone.is_none())
            .then(|| G::goal_prompt(shell, cast))?
    }

    /// Returns whether the call is now complete.
    fn take_step(&mut self, step: Progress<G>, shell: &Shell, cast: &Cast<G>) -> bool {
        shell.redraw.now();
        let Some((command, complete)) = self.draft.advance(step, shell, cast) else { return false };
        self.send_reported(command, shell);
        complete
    }
}
