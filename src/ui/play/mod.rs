//! The play screen.

pub(crate) mod caption;
mod cast;
mod corrections;
mod dialogs;
mod draft;
pub(crate) mod keys;
pub(crate) mod photo_finish;
mod plan;
mod scoreboard;
mod stage;
mod tally;
mod victory;

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Rect, Ui, Vec2, vec2};

pub(crate) use cast::Cast;
pub(crate) use corrections::Row;
pub(crate) use dialogs::GuideStep;
pub(crate) use draft::{Draft, Progress};
pub(crate) use plan::Plan;
pub(crate) use stage::Tableau;
pub(crate) use tally::Tally;

use super::hearing::Listening;
use super::job::{Job, finished};
use super::picture::{self, Marker, Picture};
use super::prompt::Prompt;
use super::{Destination, GameScreen, Screen, Shell, setup, widgets};
use crate::calibration::Profile;
use crate::engine::narrator::Narration;
use crate::engine::session::{Board, Command};
use dialogs::Dialog;
use plan::Started;
use scoreboard::Cards;

/// The heights of the parts around the two panes, which get the rest.
struct Heights {
    scoreboard: Cards,
    caption: f32,
    gap: f32,
}

const ROOMY: Heights =
    Heights { scoreboard: Cards { narrowest: 210.0, heights: [88.0, 58.0] }, caption: 70.0, gap: 10.0 };
/// For a small window or large text. It too needs no scrolling.
const TIGHT: Heights =
    Heights { scoreboard: Cards { narrowest: 122.0, heights: [46.0, 40.0] }, caption: 48.0, gap: 3.0 };
const LOWEST_PANE: f32 = 110.0;
/// In less width than this, answers to choose from need all of it.
const TWO_PANES_FROM: f32 = 480.0;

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
    tally: Tally,
    listening: Listening,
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
            tally: Tally::new(plan.fixture()),
            listening: Listening::default(),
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
        self.tally.absences(&board, shell).into_iter().for_each(|command| self.send(command));
        self.tally.follow(&board, shell);
        if !self.is_demo() {
            self.listening.follow(&board, shell).into_iter().for_each(|command| self.send(command));
        }
        let cast = Cast::new(&board, self.started.profile.clone(), shell);
        if board.winner.is_some() {
            victory::paint_backdrop(ui);
        }
        let uncovered = self.dialog.is_none() && ui.ctx().memory(|memory| memory.top_modal_layer().is_none());

        let whole = ui.available_rect_before_wrap();
        let heights = if widgets::is_narrow(ui) { TIGHT } else { ROOMY };
        let (above, below) = whole.split_top_bottom_at_y(whole.bottom() - heights.caption);
        widgets::within(ui, above.with_max_y(above.bottom() - heights.gap), "table", |ui| {
            widgets::page(ui, "play", |ui| {
                ui.spacing_mut().item_spacing = Vec2::splat(heights.gap);
                self.toolbar(ui, shell, &cast);
                if board.winner.is_none() {
                    scoreboard::show(ui, shell, &cast, &heights.scoreboard);
                }
                // Rounding must not bring up a scroll bar.
                let height = (ui.available_height() - 1.0).max(LOWEST_PANE);
                let (_, both) = ui.allocate_space(vec2(ui.available_width(), height));
                match board.winner.filter(|_| board.question.is_none()) {
                    Some(winner) => self.show_victory(ui, shell, &cast, winner, both),
                    None => self.show_panes(ui, shell, &cast, both, uncovered),
                }
                if self.diagnostics {
                    keys::diagnostics(ui, shell, &board, both.shrink(8.0));
                }
            });
        });
        if caption::show(ui, shell, &cast, below) {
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
        let (is_tight, is_tiny, gap) =
            (widgets::is_narrow(ui), both.width() < TWO_PANES_FROM, ui.spacing().item_spacing.x);
        let split = |share: f32| {
            let (left, right) = both.split_left_right_at_fraction(share);
            (left, right.with_min_x(right.left() + gap))
        };
        if !self.started.watching {
            let (left, right) = split(if is_tiny { 1.0 } else { 0.58 });
            if let Some(step) = self.draft.prompt(shell, cast).show(ui, widgets::paint_card(ui, left), keys) {
                self.take_step(step, shell, cast);
            }
            if !is_tiny {
                self.show_stage(ui, shell, cast, right, keys);
            }
            return;
        }
        let (left, mut right) = split(if is_tight { 0.58 } else { 0.6 });
        let ask = |ui: &mut Ui, call: Prompt<Command<G>>, pane: Rect| {
            call.show(ui, widgets::paint_card(ui, pane), keys).into_iter().for_each(|command| self.send(command));
        };
        // Where three things do not fit, the live picture gives way, unless nobody needs to call.
        match self.call_prompt(shell, cast) {
            Some(call) if is_tight && !self.started.players_call => {
                call.answered_by_key(ui).filter(|_| keys).into_iter().for_each(|command| self.send(command))
            }
            Some(call) if is_tiny => return ask(ui, call, both),
            Some(call) if is_tight => {
                let (left, right) = split(0.4);
                ask(ui, call, right);
                return self.show_stage(ui, shell, cast, left, keys);
            }
            call if !is_tight => {
                let below;
                (right, below) =
                    right.split_top_bottom_at_y(right.top() + (right.width() * 9.0 / 16.0).min(0.6 * right.height()));
                let below = below.with_min_y(below.top() + gap);
                match call {
                    Some(call) => ask(ui, call, below),
                    None => stage::show_goal(ui, shell, cast, widgets::paint_card(ui, below)),
                }
            }
            _ => {}
        }
        if is_tiny && cast.board.question.is_some() {
            return self.show_stage(ui, shell, cast, both, keys);
        }
        self.show_stage(ui, shell, cast, left, keys);
        self.show_table(ui, shell, cast, right);
    }

    /// Passes changed settings to the session, and what it has learnt or refused to the shell.
    fn keep_in_step(&mut self, board: &Board<G>, shell: &mut Shell) {
        let narration = shell.narration(board.narration.listener);
        if std::mem::replace(&mut self.narration, narration) != narration {
            self.send(Command::Narrate(narration));
        }
        if let Some(taught) = board.taught.as_ref().filter(|taught| **taught != self.started.profile) {
            let before = std::mem::replace(&mut self.started.profile, Arc::<Profile>::clone(taught));
            if !self.is_demo() {
                shell.save_taught(&before, taught);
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

    /// The live picture or the photo finish.
    fn show_table(&mut self, ui: &mut Ui, shell: &mut Shell, cast: &Cast<G>, pane: Rect) {
        let board = cast.board;
        if let Some(trouble) = &board.interruption {
            picture::placeholder(ui, widgets::paint_card(ui, pane), trouble);
        } else if let Some(finish) = photo_finish::on_show(board) {
            self.still.show(ui, shell, cast, finish, finish.before_the_move(), pane);
        } else if let Some(frame) = &board.frame {
            let placed = self.live.show(ui, pane, &frame.image, &shell.text("live-picture"));
            cast.present().for_each(|(number, player)| placed.seat(player.seat, &cast.face(number), &player.name));
            placed.marks(&board.hands, &board.marks, shell, &cast.profile.palette);
        } else {
            let why = shell.text(if board.paused { "paused" } else { "opening-camera" });
            picture::placeholder(ui, widgets::paint_card(ui, pane), &why);
        }
    }

    fn show_stage(&mut self, ui: &mut Ui, shell: &mut Shell, cast: &Cast<G>, pane: Rect, keys: bool) {
        let board = cast.board;
        let mut room = widgets::paint_card(ui, pane);
        if let Some(question) = cast.question() {
            return question.show(ui, room, keys).into_iter().for_each(|command| self.send(command));
        }
        if board.ended && self.is_demo() {
            let button;
            (room, button) = room.split_top_bottom_at_y(room.bottom() - 44.0);
            widgets::centred_row(ui, button, "rematch", |ui| {
                if widgets::primary(ui, true, &shell.text("rematch")).clicked() {
                    self.rematch(shell);
                }
            });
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
        shell.ctx.request_repaint();
        let Some((command, complete)) = self.draft.advance(step, shell, cast) else { return false };
        self.send_reported(command, cast.board, shell);
        complete
    }

    fn rematch(&mut self, shell: &mut Shell) {
        self.draft = Draft::default();
        match self.plan {
            Plan::Demo { game, seed } => shell.go(Destination::Play(Plan::Demo { game, seed: seed.wrapping_add(1) })),
            Plan::Match { .. } => [Command::Rematch, Command::Pause(false)].into_iter().for_each(|one| self.send(one)),
        }
    }
}
