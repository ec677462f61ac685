//! The window: it draws boards and sends commands, and leaves all slow work to other threads.

pub(crate) mod art;
mod box_check;
mod chooser;
pub(crate) mod classroom;
mod equipment;
mod fonts;
pub(crate) mod form;
mod game_screen;
mod hearing;
pub(crate) mod history;
mod home;
pub(crate) mod job;
pub(crate) mod needs;
pub(crate) mod picture;
pub(crate) mod play;
pub(crate) mod plot;
mod preferences;
mod preview;
pub(crate) mod prompt;
mod right_to_left;
pub(crate) mod setup;
mod shell;
mod survey;
mod theme;
pub(crate) mod widgets;

use std::sync::Arc;

use egui::output::OutputEvent;
use egui::{Align2, Context, Event, Key, Rect, Role, Ui, vec2};

pub use equipment::Equipment;
pub use hearing::Hearing;
pub use shell::{Folders, sentences};
pub use survey::{Piece, PieceKind, Survey};

use crate::games::{Dispute, with_game};
use crate::history::History;
use crate::rules::GameKind;
use crate::settings::Settings;
use chooser::{Answer, Chooser, Wanted};
pub(crate) use game_screen::GameScreen;
use play::{Plan, Play};
use preferences::Preferences;
pub(crate) use shell::{Shell, capitalised};
use theme::Colors;

const NOTICE_HEIGHT: f32 = 48.0;

/// What the window shows first.
#[derive(Debug, Clone, Copy)]
pub enum Opening {
    Home,
    Demo { game: GameKind, seed: u64 },
}

/// Where a screen can send the user.
pub(crate) enum Destination {
    Home,
    Setup(GameKind, setup::Step),
    /// The players' step of the set-up, before this match.
    Seats(Plan),
    Play(Plan),
    Class(classroom::Tab, Option<GameKind>),
    History,
    BoxCheck(GameKind),
}

trait Screen {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell);

    /// Whether it is a match, which hides the wallpaper and has its own keys.
    fn is_match(&self) -> bool {
        false
    }

    fn is_in_play(&self) -> bool {
        false
    }
}

pub struct Dashboard {
    shell: Shell,
    screen: Option<Box<dyn Screen>>,
    preferences: Preferences,
    /// For the photo or clip of a dispute.
    chooser: Option<Chooser>,
    dispute: Option<Dispute>,
    /// Whether the last key was one that moves the focus.
    navigating: bool,
    /// The control that had the focus before a dialog opened, and whether that is still open.
    opener: (Option<egui::Id>, bool),
}

impl Dashboard {
    pub fn new(ctx: &Context, equipment: Arc<dyn Equipment>, folders: Folders, opening: Opening) -> Self {
        fonts::install(ctx);
        let mut shell = Shell::new(ctx.clone(), equipment, folders);
        shell.go(match opening {
            Opening::Home => Destination::Home,
            Opening::Demo { game, seed } => Destination::Play(Plan::Demo { game, seed }),
        });
        Self {
            shell,
            screen: None,
            preferences: Preferences::default(),
            chooser: None,
            dispute: None,
            navigating: false,
            opener: (None, false),
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.shell.settings
    }

    /// Changes the settings without saving them.
    pub fn adjust_for_now(&mut self, adjust: impl FnOnce(&mut Settings)) {
        self.shell.adjust_for_now(adjust);
    }

    /// Whether a game is going on, during which nobody touches the computer.
    pub fn is_in_play(&self) -> bool {
        self.screen.as_ref().is_some_and(|screen| screen.is_in_play())
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let is_idle = |event: &Event| matches!(event, Event::PointerMoved(_) | Event::MouseMoved(_));
        if !ui.input(|input| input.events.iter().all(is_idle)) {
            self.shell.catch_up();
        }
        theme::apply(ui, &self.shell.settings);
        self.travel();
        let whole = ui.available_rect_before_wrap();
        let notice_height = if self.shell.notice().is_some() { NOTICE_HEIGHT } else { 0.0 };
        let (notice, rest) = whole.split_top_bottom_at_y(whole.top() + notice_height);

        let Self { shell, screen, preferences, .. } = self;
        if let Some(screen) = screen {
            if !screen.is_match() {
                art::paw_prints(&ui.painter_at(whole), whole, Colors::of(ui).pattern);
            }
            let margin = if screen.is_match() && widgets::is_narrow(ui) { 4.0 } else { 12.0 };
            widgets::within(ui, rest.shrink(margin), "screen", |ui| screen.show(ui, shell));
            if !screen.is_match() && widgets::pressed(ui, Key::R) {
                shell.repeat();
            }
        }
        // Drawn last, so that it is not the first stop of the Tab key.
        if notice_height > 0.0 {
            show_notice(ui, shell, notice);
        }
        preferences.show(ui, shell);
        self.show_dispute(ui);
        self.shell.settle();
        self.speak_focus(ui);
        self.return_focus(ui.ctx());
        right_to_left::mend_frame(ui.ctx());
    }

    /// Or each child's card would send the Tab key back to the top of the class list.
    fn return_focus(&mut self, ctx: &Context) {
        let (focused, is_covered) = ctx.memory(|memory| (memory.focused(), memory.top_modal_layer().is_some()));
        let (opener, was_covered) = &mut self.opener;
        if !is_covered && !*was_covered {
            *opener = focused.or(*opener).filter(|_| focused.is_some() || !ctx.input(|input| input.pointer.any_down()));
        } else if let Some(id) =
            opener.filter(|&id| !is_covered && focused.is_none() && ctx.read_response(id).is_some())
        {
            ctx.memory_mut(|memory| memory.request_focus(id));
        }
        *was_covered = is_covered;
    }

    /// Its file is chosen in a dialog, or dropped on the window.
    fn show_dispute(&mut self, ui: &Ui) {
        let shell = &mut self.shell;
        if std::mem::take(&mut shell.wants_dispute) {
            self.chooser = Some(Chooser::new(Wanted::PhotoOrClip, shell.folders.personal.clone(), shell));
        }
        let dropped = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        if let Some(answer) = dropped.map(Answer::Chosen).or_else(|| self.chooser.as_mut()?.show(ui, shell)) {
            self.chooser = None;
            ui.ctx().request_repaint();
            if let Answer::Chosen(file) = answer {
                self.dispute = Some(Dispute::start(file, shell));
            }
        }
        self.dispute.take_if(|dispute| dispute.show(ui, shell));
    }

    /// The old screen must let go of the camera and the journal before another opens.
    fn leave_screen(&mut self) {
        let may_leave_a_journal = self.screen.take().is_none_or(|screen| screen.is_match());
        if may_leave_a_journal {
            History::delete_unplayed(&self.shell.folders.matches());
        }
        self.opener = (None, false);
    }

    fn travel(&mut self) {
        let Some(destination) = self.shell.take_destination() else { return };
        self.leave_screen();
        let shell = &mut self.shell;
        shell.catch_up();
        self.screen = Some(match destination {
            Destination::Home => Box::new(home::Home::new(shell)),
            Destination::Setup(game, step) => Box::new(setup::Wizard::new(Plan::fresh(game), step, shell)),
            Destination::Seats(plan) => Box::new(setup::Wizard::new(plan, setup::Step::Players, shell)),
            Destination::Class(tab, game) => Box::new(classroom::Classroom::new(tab, game, shell)),
            Destination::Play(plan) => with_game!(plan.game(), G => Box::new(Play::<G>::start(plan, shell))),
            Destination::History => Box::new(history::PastMatches::new(shell)),
            Destination::BoxCheck(game) => Box::new(box_check::BoxCheck::new(game, shell)),
        });
    }

    /// Screen readers are not always there, or do not always follow, so the voice names the focused control.
    fn speak_focus(&mut self, ui: &Ui) {
        let moves = [Key::Tab, Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight];
        ui.input(|input| {
            for event in &input.events {
                match event {
                    Event::Key { key, pressed: true, .. } => self.navigating = moves.contains(key),
                    Event::PointerButton { .. } => self.navigating = false,
                    _ => {}
                }
            }
        });
        let focused = ui.ctx().output(|output| {
            output.events.iter().find_map(|event| match event {
                OutputEvent::FocusGained(info) => Some(info.clone()),
                _ => None,
            })
        });
        let Some(info) = focused.filter(|_| self.navigating && self.shell.settings.speak_controls) else { return };
        let name = info.label.filter(|label| !label.is_empty()).or(info.hint_text).unwrap_or_default();
        let id = match (info.selected, info.role) {
            (Some(true), _) => "control-on",
            (_, Role::CheckBox) => "control-off",
            _ => return self.shell.say_in_passing(&name),
        };
        self.shell.say_in_passing(&self.shell.fill(id, &[("name", name.into())]));
    }
}

impl Drop for Dashboard {
    fn drop(&mut self) {
        self.leave_screen();
    }
}

fn show_notice(ui: &mut Ui, shell: &mut Shell, rect: Rect) {
    let Some(notice) = shell.notice() else { return };
    let colors = Colors::of(ui);
    ui.painter().rect_filled(rect, 0, colors.card);
    let (words, button) = rect.shrink2(vec2(12.0, 4.0)).split_left_right_at_x(rect.right() - 72.0);
    widgets::fit_text(ui, words, notice, 16.0, colors.ink, Align2::LEFT_CENTER);
    widgets::live(&widgets::describe(ui, words, "notice", notice));
    if widgets::within(ui, button, "notice", |ui| widgets::button(ui, &shell.text("dismiss")).clicked()) {
        shell.dismiss_notice();
    }
}
