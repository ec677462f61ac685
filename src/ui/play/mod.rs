//! The play screen.

mod caption;
mod cast;
mod corrections;
mod dialogs;
mod draft;
mod keys;
mod photo_finish;
mod plan;
mod scoreboard;
mod stage;

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Rect, Ui, Vec2, vec2};

pub(crate) use cast::Cast;
pub(crate) use corrections::Row;
pub(crate) use dialogs::GuideStep;
pub(crate) use draft::{Draft, Progress};
pub(crate) use plan::Plan;
pub(crate) use stage::Tableau;

use super::job::{Job, finished};
use super::picture::{self, Picture};
use super::prompt::Prompt;
use super::{Destination, GameScreen, Screen, Shell, setup, widgets};
use crate::calibration::Profile;
use crate::engine::narrator::Narration;
use crate::engine::session::{Board, Command};
use dialogs::Dialog;
use plan::Started;

/// The heights of the parts around the two panes, which get the rest.
struct Heights {
    scoreboard: f32,
    caption: f32,
    gap: f32,
}

const ROOMY: Heights = Heights { scoreboard: 96.0, caption: 76.0, gap: 10.0 };
/// For a small window or large text. It too needs no scrolling.
const TIGHT: Heights = Heights { scoreboard: 46.0, caption: 56.0, gap: 5.0 };
const LOWEST_PANE: f32 = 120.0;

pub(super) struct Play<G: GameScreen> {
    plan: Plan,
    starting: Option<Job<Started<G>>>,
    failure: Option<String>,
    under_way: Option<MatchScreen<G>>,
}

/// A match under way.
struct MatchScreen<G: GameScreen> {
    plan: Plan,
    started: Started<G>,
    narration: Narration,
    live: Picture,
    still: photo_finish::StillPicture,
    draft: Draft<G>,
    dialog: Option<Dialog<G>>,
    wants_report: bool,
    /// Where the clip of a wrong call is on its way to.
    reporting: Option<PathBuf>,
    diagnostics: bool,
}

impl<G: GameScreen> Play<G> {
    pub fn start(plan: Plan, shell: &mut Shell) -> Self {
        Self { starting: Some(plan.start(shell)), plan, failure: None, under_way: None }
    }

    fn show_failure(&self, ui: &mut Ui, shell: &mut Shell, failure: &str) {
        widgets::card(ui, |ui| {
            widgets::live(&widgets::paragraph(ui, failure));
            ui.horizontal_wrapped(|ui| {
                if widgets::primary(ui, true, &shell.text("try-again")).clicked() {
                    shell.go(Destination::Play(self.plan.clone()));
                }
                if let Some(plan) = self.plan.without_camera() {
                    if widgets::button(ui, &shell.text("no-camera")).clicked() {
                        shell.go(Destination::Play(plan));
                    }
                    if widgets::button(ui, &shell.text("change-setup")).clicked() {
                        shell.go(Destination::Setup(self.plan.game(), setup::Step::Camera));
                    }
                }
            });
        });
    }
}

impl<G: GameScreen> Screen for Play<G> {
    fn is_match(&self) -> bool {
        self.under_way.is_some()
    }

    fn is_in_play(&self) -> bool {
        let board = self.under_way.as_ref().map(|screen| screen.started.running.board());
        self.starting.is_some() || board.is_some_and(|now| now.winner.is_none() && !now.ended && !now.paused)
    }

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        match finished(&mut self.starting) {
            Some(Ok(started)) => self.under_way = Some(MatchScreen::new(self.plan.clone(), started)),
            Some(Err(error)) => shell.say(self.failure.insert(shell.explain(&error))),
            None => {}
        }
        if let Some(screen) = &mut self.under_way {
            return screen.show(ui, shell);
        }
        widgets::title_bar(ui, shell, &shell.for_game("game", self.plan.game()));
        match &self.failure {
            Some(failure) => self.show_failure(ui, shell, failure),
            None => picture::placeholder(ui, ui.available_rect_before_wrap(), &shell.text("getting-ready")),
        }
    }
}

impl<G: GameScreen> MatchScreen<G> {
    fn new(plan: Plan, started: Started<G>) -> Self {
        Self {
            plan,
            narration: started.running.board().narration,
            started,
            live: Picture::default(),
            still: photo_finish::StillPicture::default(),
            draft: Draft::default(),
            dialog: None,
            wants_report: false,
            reporting: None,
            diagnostics: false,
        }
    }

    fn send(&self, command: Command<G>) {
        self.started.running.send(command);
    }

    fn is_demo(&self) -> bool {
        matches!(self.plan, Plan::Demo { .. })
    }

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let board = self.started.running.board();
        self.keep_in_step(&board, shell);
        let cast = Cast { board: &board, profile: self.started.profile.clone() };
        let uncovered = self.dialog.is_none() && ui.ctx().memory(|memory| memory.top_modal_layer().is_none());

        let whole = ui.available_rect_before_wrap();
        let heights = if widgets::is_narrow(ui) { TIGHT } else { ROOMY };
        let (above, below) = whole.split_top_bottom_at_y(whole.bottom() - heights.caption);
        widgets::within(ui, above.with_max_y(above.bottom() - heights.gap), "table", |ui| {
            widgets::page(ui, "play", |ui| {
                ui.spacing_mut().item_spacing = Vec2::splat(heights.gap);
                self.toolbar(ui, shell, &cast);
                scoreboard::show(ui, shell, &board, heights.scoreboard);
                // Rounding must not bring up a scroll bar.
                let height = (ui.available_height() - 1.0).max(LOWEST_PANE);
                let (_, both) = ui.allocate_space(vec2(ui.available_width(), height));
                self.show_panes(ui, shell, &cast, both, uncovered);
            });
        });
        if caption::show(ui, shell, &board, below) {
            self.act(keys::Action::Captions, shell, &cast);
        }
        // The list of keys answers them itself.
        let is_helping = matches!(self.dialog, Some(Dialog::Help));
        self.show_dialog(ui, shell, &cast);
        if !is_helping {
            self.shortcuts(ui, shell, &cast, uncovered);
        }
    }

    fn show_panes(&mut self, ui: &mut Ui, shell: &mut Shell, cast: &Cast<G>, both: Rect, keys: bool) {
        let is_tight = widgets::is_narrow(ui);
        let keeping_score = !self.started.watching && cast.board.winner.is_none();
        let widest = both.width() * if is_tight && !keeping_score { 0.4 } else { 0.61 };
        let width = if self.started.watching { widest.min(both.height() * 16.0 / 9.0) } else { widest };
        let (left, right) = both.split_left_right_at_x(both.left() + width);
        let right = right.with_min_x(right.left() + ui.spacing().item_spacing.x);
        // Where three things do not fit, the live picture gives way.
        if let Some(call) = self.call_prompt(shell, cast).filter(|_| is_tight) {
            stage::show(ui, shell, cast, widgets::paint_card(ui, left));
            let room = widgets::paint_card(ui, right);
            return call.show(ui, room, keys).into_iter().for_each(|command| self.send(command));
        }
        self.show_table(ui, shell, cast, left, keys);
        self.show_stage(ui, shell, cast, right, keys);
    }

    /// Passes changed settings to the session, and what it has learnt or refused to the shell.
    fn keep_in_step(&mut self, board: &Board<G>, shell: &mut Shell) {
        let narration = shell.narration(board.narration.listener);
        if std::mem::replace(&mut self.narration, narration) != narration {
            self.send(Command::Narrate(narration));
        }
        if let Some(taught) = board.taught.as_ref().filter(|taught| **taught != self.started.profile) {
            self.started.profile = Arc::<Profile>::clone(taught);
            if !self.is_demo() {
                shell.save_profile(taught);
            }
        }
        // The correction that follows a report would cover the caption that says why it failed.
        if let Some(refusal) = self.started.refusals.try_iter().last().filter(|_| self.reporting.take().is_some()) {
            shell.notify(refusal);
        }
        if let Some(folder) = self.reporting.take_if(|folder| folder.join("report.json").exists()) {
            shell.notify_saved(&folder);
        }
    }

    /// The live picture or the photo finish. With no camera, the buttons that keep the score.
    fn show_table(&mut self, ui: &mut Ui, shell: &mut Shell, cast: &Cast<G>, pane: Rect, keys: bool) {
        let board = cast.board;
        if !self.started.watching {
            let room = widgets::paint_card(ui, pane);
            if board.winner.is_some() {
                stage::podium(ui, board, room);
            } else if let Some(step) = self.draft.prompt(shell, cast).show(ui, room, keys) {
                self.take_step(step, shell, cast);
            }
        } else if let Some(trouble) = &board.interruption {
            picture::placeholder(ui, widgets::paint_card(ui, pane), trouble);
        } else if let Some(finish) = photo_finish::on_show(board) {
            self.still.show(ui, shell, cast, finish, finish.before_the_move(), pane);
        } else if let Some(frame) = &board.frame {
            let placed = self.live.show(ui, pane, &frame.image, &shell.text("live-picture"));
            cast.present().for_each(|(number, player)| placed.seat(player.seat, number, &player.name));
            placed.marks(&board.hands, &board.marks, shell, &cast.profile.palette);
        } else {
            picture::placeholder(ui, widgets::paint_card(ui, pane), &shell.text("opening-camera"));
        }
        if self.diagnostics {
            keys::diagnostics(ui, shell, board, pane.shrink(8.0));
        }
    }

    fn show_stage(&mut self, ui: &mut Ui, shell: &mut Shell, cast: &Cast<G>, pane: Rect, keys: bool) {
        let board = cast.board;
        let mut room = widgets::paint_card(ui, pane);
        if let Some(question) = cast.question() {
            return question.show(ui, room, keys).into_iter().for_each(|command| self.send(command));
        }
        let mut take_bottom = |height: f32| {
            let bottom;
            (room, bottom) = room.split_top_bottom_at_y(room.bottom() - height);
            bottom
        };
        let ran_out = board.ended && self.is_demo();
        if board.winner.is_some() || ran_out {
            let mut clicked = false;
            widgets::within(ui, take_bottom(44.0), "rematch", |ui| {
                ui.vertical_centered(|ui| clicked = widgets::primary(ui, true, &shell.text("rematch")).clicked());
            });
            if clicked {
                self.rematch(shell);
            }
        } else if let Some(prompt) = self.call_prompt(shell, cast) {
            prompt.show(ui, take_bottom(100.0), keys).into_iter().for_each(|command| self.send(command));
        }
        stage::show(ui, shell, cast, room);
    }

    /// Between rounds, the goals that a player may call.
    fn call_prompt(&self, shell: &Shell, cast: &Cast<G>) -> Option<Prompt<Command<G>>> {
        let board = cast.board;
        let between_rounds =
            board.called.is_none() && board.question.is_none() && !board.paused && board.winner.is_none();
        (between_rounds && self.started.watching && !self.is_demo()).then(|| G::goal_prompt(shell, cast))?
    }

    /// Returns whether the call is now complete.
    fn take_step(&mut self, step: Progress<G>, shell: &Shell, cast: &Cast<G>) -> bool {
        match step {
            Progress::Answered(answers) => {
                self.draft.answers = answers;
                shell.say(&self.draft.prompt(shell, cast).spoken(shell));
                shell.ctx.request_repaint();
                false
            }
            Progress::Send(command) => {
                let complete = !matches!(command, Command::CallGoal(_) | Command::CallAnyGoal);
                self.draft = Draft::default();
                self.send_reported(command, cast.board, shell);
                complete
            }
        }
    }

    fn rematch(&mut self, shell: &mut Shell) {
        self.draft = Draft::default();
        match self.plan {
            Plan::Demo { game, seed } => shell.go(Destination::Play(Plan::Demo { game, seed: seed.wrapping_add(1) })),
            Plan::Match { .. } => [Command::Rematch, Command::Pause(false)].into_iter().for_each(|one| self.send(one)),
        }
    }
}
