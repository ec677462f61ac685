//! The window: it draws the screens with egui.

mod canvas;
mod chooser;
mod fonts;
mod form;
mod frame;
mod picture;
mod play;
mod plot;
mod pointer;
mod prompt;
mod right_to_left;
mod scenery;
mod taps;
mod theme;
mod widgets;

use std::sync::Arc;
use std::time::Duration;

use base::language::Language;
use egui::output::OutputEvent;
use egui::{Align2, Context, Event, Key, Rect, Role, Ui, vec2};
use form::{Desk, Window};
pub(crate) use frame::open;
use household::settings::Settings;
use screens::watch::Feed;
use screens::{App, Equipment, Folders, GameEntry, Opening, Redraw, Shell};
use theme::Colors;

const NOTICE_HEIGHT: f32 = 48.0;

pub struct Dashboard {
    app: App,
    desk: Desk,
    /// Whether the last key was one that moves the focus.
    navigating: bool,
    /// The control that had the focus before a dialog opened, and whether that is still open.
    opener: (Option<egui::Id>, bool),
}

impl Dashboard {
    pub fn new(
        ctx: &Context,
        games: Vec<GameEntry>,
        equipment: Arc<dyn Equipment>,
        folders: Folders,
        opening: Opening,
    ) -> Self {
        fonts::install(ctx);
        let (ctx, language) = (ctx.clone(), sys_locale::get_locales().find_map(|locale| Language::named(&locale)));
        let redraw = Redraw(Arc::new(move |seconds| ctx.request_repaint_after(Duration::from_secs_f32(seconds))));
        let shell = Shell::new(games, equipment, folders, language.unwrap_or_default(), redraw);
        Self { app: App::new(shell, opening), desk: Desk::default(), navigating: false, opener: (None, false) }
    }

    pub fn settings(&self) -> &Settings {
        &self.app.shell.settings
    }

    /// Whether a game is going on, during which nobody touches the computer.
    pub fn is_in_play(&self) -> bool {
        self.app.is_in_play()
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let Self { app, desk, .. } = self;
        let is_idle = |event: &Event| matches!(event, Event::PointerMoved(_) | Event::MouseMoved(_));
        if !ui.input(|input| input.events.iter().all(is_idle)) {
            app.shell.catch_up();
        }
        taps::follow(ui.ctx());
        theme::apply(ui, &app.shell.settings);
        if app.travel() {
            (self.opener, *desk) = ((None, false), Desk::default());
        }
        if let Some(file) = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            desk.chooser = None;
            app.shell.judge(Feed::File(file));
        }
        let whole = ui.available_rect_before_wrap();
        let notice_height = NOTICE_HEIGHT * (app.shell.notices().len() as f32).sqrt();
        let (notice, rest) = whole.split_top_bottom_at_y(whole.top() + notice_height);
        if !app.is_match() {
            scenery::paw_prints(&ui.painter_at(whole), whole, Colors::of(ui).pattern);
        }
        let margin = if app.is_match() && widgets::is_narrow(ui) { 4.0 } else { 12.0 };
        self.navigating = is_navigating(ui).unwrap_or(self.navigating);
        widgets::within(ui, rest.shrink(margin), "screen", |ui| app.show(&mut Window { ui, desk }));
        // Drawn last, so that it is not the first stop of the Tab key.
        if notice_height > 0.0 {
            show_notice(ui, &mut app.shell, notice);
        }
        desk.tidy(ui, &mut app.shell);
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

    fn speak_focus(&self, ui: &Ui) {
        let focused = ui.ctx().output(|output| {
            output.events.iter().find_map(|event| match event {
                OutputEvent::FocusGained(info) => Some(info.clone()),
                _ => None,
            })
        });
        let Some(info) = focused.filter(|_| self.navigating) else { return };
        let name = info.label.filter(|label| !label.is_empty()).or(info.hint_text).unwrap_or_default();
        self.app.shell.say_control(&name, info.selected.filter(|&is_on| is_on || info.role == Role::CheckBox));
    }
}

impl Drop for Dashboard {
    fn drop(&mut self) {
        self.app.close();
    }
}

/// Whether the last key or click of this frame, if there was one, moves the focus.
fn is_navigating(ui: &Ui) -> Option<bool> {
    let moves = [Key::Tab, Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight];
    ui.input(|input| {
        input.events.iter().rev().find_map(|event| match event {
            Event::Key { key, pressed: true, .. } => Some(moves.contains(key)),
            Event::PointerButton { .. } => Some(false),
            _ => None,
        })
    })
}

fn show_notice(ui: &mut Ui, shell: &mut Shell, rect: Rect) {
    let notice = &shell.notices().join("\n");
    let colors = Colors::of(ui);
    ui.painter().rect_filled(rect, 0, colors.card);
    let (words, button) = rect.shrink2(vec2(12.0, 4.0)).split_left_right_at_x(rect.right() - 72.0);
    widgets::fit_text(ui, words, notice, 16.0, colors.ink, Align2::LEFT_CENTER);
    widgets::live(&widgets::describe(ui, words, "notice", notice));
    if widgets::within(ui, button, "notice", |ui| widgets::button(ui, &shell.text("dismiss"))) {
        shell.dismiss_notices();
    }
}
