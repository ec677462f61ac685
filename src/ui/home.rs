//! The first screen: one click to play again, to resume, or to watch the demo.

use egui::{Align, Layout, Rect, RichText, Ui, Vec2, vec2};

use super::art::Icon;
use super::classroom::Tab;
use super::job::{Job, finished};
use super::play::Plan;
use super::setup::Step;
use super::{Destination, GameScreen, Screen, Shell, widgets};
use crate::games::{self, with_game};
use crate::history::{History, PastMatch};
use crate::rules::GameKind;

pub struct Home {
    reading: Option<Job<Option<PastMatch>>>,
    unfinished: Option<PastMatch>,
    searching: Option<Job<bool>>,
    no_camera: bool,
}

impl Home {
    pub fn new(shell: &Shell) -> Self {
        let folder = shell.folders.matches();
        let search = || Job::start(shell, "cameras", |equipment| Ok(equipment.cameras().is_empty()));
        shell.say(&shell.text("welcome"));
        Self {
            reading: Some(Job::start(shell, "history", move |_| Ok(History::read(&folder)?.unfinished().cloned()))),
            unfinished: None,
            searching: shell.settings.camera.is_none().then(search),
            no_camera: false,
        }
    }

    fn offer_to_resume(&self, ui: &mut Ui, shell: &mut Shell) {
        let Some(past) = &self.unfinished else { return };
        widgets::card(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                if widgets::primary(ui, true, &shell.text("resume-match")).clicked() {
                    shell.go(Destination::Play(Plan::resume(past)));
                }
                let args =
                    [("game", shell.for_game("game", past.game).into()), ("players", past.players.join(", ").into())];
                ui.add(egui::Label::new(shell.fill("unfinished-match", &args)).truncate());
            });
        });
    }
}

impl Screen for Home {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if let Some(result) = finished(&mut self.reading) {
            self.unfinished = shell.or_notice(result).flatten();
        }
        self.no_camera |= matches!(finished(&mut self.searching), Some(Ok(true)));
        widgets::page(ui, "home", |ui| {
            let is_narrow = widgets::is_narrow(ui);
            ui.horizontal(|ui| {
                widgets::icon(ui, &Icon::Referee, if is_narrow { 52.0 } else { 88.0 });
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    ui.label(RichText::new("Pugeye").size(if is_narrow { 24.0 } else { 44.0 }));
                    widgets::paragraph(ui, &shell.text(if self.no_camera { "no-camera-found" } else { "tagline" }));
                });
            });
            // The scope keeps the ids of the controls below, and so the focus, when the offer turns up.
            ui.scope(|ui| self.offer_to_resume(ui, shell));
            let art_height = (ui.available_height() - 290.0).clamp(64.0, 240.0);
            widgets::two_columns(ui, 0.5, |ui, column| {
                for game in games::ALL.into_iter().skip(column).step_by(2) {
                    widgets::card(ui, |ui| game_card(ui, shell, game, art_height));
                }
            });
            ui.horizontal_wrapped(|ui| {
                if widgets::button(ui, &shell.text("class")).clicked() {
                    shell.go(Destination::Class(Tab::likely(shell), None));
                }
                if widgets::button(ui, &shell.text("history")).clicked() {
                    shell.go(Destination::History);
                }
                shell.preferences_open |= widgets::button(ui, &shell.text("settings")).clicked();
                shell.wants_dispute |= widgets::button(ui, &shell.text("settle-dispute")).clicked();
            });
        });
    }
}

fn game_card(ui: &mut Ui, shell: &mut Shell, game: GameKind, art_height: f32) {
    let (_, banner) = ui.allocate_space(vec2(ui.available_width(), art_height));
    paint_banner(ui, banner, game);
    let lineup = shell.lineup(game);
    let ready = lineup.check(game).is_ok();
    let title = shell.for_game("game", game);
    let of_game = |shell: &Shell, id| shell.fill(id, &[("game", title.as_str().into())]);
    ui.with_layout(Layout::top_down_justified(Align::Center), |ui| {
        let names: Vec<_> = lineup.players.iter().map(|player| player.name.trim()).collect();
        let line = if ready { names.join(", ") } else { shell.for_game("blurb", game) };
        ui.add(egui::Label::new(line).truncate());
        if widgets::primary(ui, true, &of_game(shell, "play-game")).clicked() {
            let first = if shell.settings.camera.is_some() { Step::Aim } else { Step::Camera };
            shell.go(if ready { Destination::Play(Plan::fresh(game)) } else { Destination::Setup(game, first) });
        }
    });
    ui.horizontal_wrapped(|ui| {
        let demo = Destination::Play(Plan::Demo { game, seed: 1 });
        for (id, offered, destination) in [
            ("watch-demo", true, demo),
            ("learn-to-play", ready, Destination::Play(Plan::fresh(game).after_practice())),
            ("change-setup", ready, Destination::Setup(game, Step::Players)),
            ("check-box", shell.settings.camera.is_some(), Destination::BoxCheck(game)),
        ] {
            let name = format!("{}: {title}", shell.text(id));
            if offered && widgets::named_button(ui, &shell.text(id), &name).clicked() {
                shell.go(destination);
            }
        }
    });
}

fn paint_banner(ui: &Ui, rect: Rect, game: GameKind) {
    let icons = with_game!(game, G => G::banner());
    let side = rect.height().min(rect.width() / 2.4);
    let places = [(-0.85, 0.14, 0.68, -0.12), (0.0, 0.0, 1.0, 0.0), (0.86, 0.14, 0.68, 0.12), (0.68, -0.35, 0.27, 0.3)];
    for (icon, (x, y, size, angle)) in icons.iter().zip(places) {
        let place = Rect::from_center_size(rect.center() + side * vec2(x, y), Vec2::splat(side * size));
        icon.paint_turned(ui.painter(), place, angle);
    }
}
