//! "Check my box": ten drops or squeezes, and how often the referee was right on this table.

use std::time::SystemTime;

use anyhow::Context;
use egui::Ui;
use serde::Serialize;
use serde_json::json;

use super::art::{Icon, Paint};
use super::preview::Preview;
use super::prompt::{Offer, Prompt};
use super::{Destination, Screen, Shell, widgets};
use crate::calibration::Profile;
use crate::rules::{Color, GameKind};
use crate::storage;

const TRIES: usize = 10;

pub struct BoxCheck {
    profile: Profile,
    preview: Option<Preview>,
    /// What the referee made of this try, until the user says what it was.
    reading: Option<Try>,
    tries: Vec<Try>,
}

#[derive(Clone, Default, Serialize)]
struct Try {
    /// `None` if the referee missed it.
    read: Option<Color>,
    sure: bool,
    /// `None` if there was nothing to see, or nobody was asked.
    truth: Option<Color>,
}

impl Try {
    fn is_right(&self) -> bool {
        self.read.is_some() && self.read == self.truth
    }
}

impl BoxCheck {
    pub fn new(game: GameKind, shell: &mut Shell) -> Self {
        let profile = shell.profile(game);
        let preview = shell.settings.camera.as_ref().map(|camera| Preview::open(camera, shell));
        preview.iter().for_each(|preview| preview.track(Some(profile.clone())));
        let check = Self { profile, preview, reading: None, tries: Vec::new() };
        shell.say(&check.prompt(shell).spoken(shell));
        check
    }

    fn listen(&mut self, shell: &Shell) {
        for reading in self.preview.iter().flat_map(Preview::take_readings) {
            let (read, sure) = (reading.best().cloned(), reading.is_sure());
            if self.reading.is_none() {
                self.reading = Some(Try { read, sure, truth: None });
                shell.say(&self.prompt(shell).spoken(shell));
            }
        }
    }

    fn prompt(&self, shell: &Shell) -> Prompt<Try> {
        let game = self.profile.game;
        let Some(reading) = &self.reading else {
            let text = shell.fill(&format!("check-do-{game}"), &[("number", (self.tries.len() + 1).into())]);
            let missed = Offer { icon: Icon::Wrong, label: shell.text("check-missed"), action: Try::default() };
            return Prompt { text, offers: vec![missed] };
        };
        let offer = |color: &Color| Offer {
            icon: Icon::Badge(Paint::of(color, &self.profile.palette)),
            label: shell.words.color(color),
            action: Try { truth: Some(color.clone()), ..reading.clone() },
        };
        let mut offers: Vec<_> = self.profile.palette.iter().map(|swatch| offer(&swatch.name)).collect();
        offers.push(Offer { icon: Icon::Wrong, label: shell.text("check-nothing"), action: reading.clone() });
        // The user answers without hearing the referee's reading, so as not to be led by it.
        Prompt { text: shell.for_game("check-truth", game), offers }
    }

    fn record(&mut self, done: Try, shell: &mut Shell) {
        let verdict = shell.text(if done.is_right() { "check-agreed" } else { "check-differed" });
        self.tries.push(done);
        self.reading = None;
        if self.tries.len() < TRIES {
            return shell.say(&format!("{verdict} {}", self.prompt(shell).text));
        }
        self.preview = None;
        shell.say(&self.summary(shell));
        let now_s = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
        let path = shell.folders.box_checks().join(format!("{now_s}-{}.json", self.profile.game));
        let report =
            json!({ "version": 1, "release": env!("CARGO_PKG_VERSION"), "tries": self.tries, "profile": self.profile });
        let saved = storage::replace(&path, format!("{report:#}\n").as_bytes());
        if shell.or_notice(saved.with_context(|| format!("cannot write {}", path.display()))).is_some() {
            shell.notify_saved(&path);
        }
    }

    fn summary(&self, shell: &Shell) -> String {
        let count = |wanted: fn(&Try) -> bool| self.tries.iter().filter(|one| wanted(one)).count();
        shell.fill(
            "check-summary",
            &[
                ("right", count(Try::is_right).into()),
                ("tries", self.tries.len().into()),
                ("unsure", count(|one| one.read.is_some() && !one.sure).into()),
                ("wrong", count(|one| one.sure && !one.is_right()).into()),
                ("missed", count(|one| one.read.is_none()).into()),
            ],
        )
    }

    fn show_progress(&self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            for index in 0..TRIES {
                let mark = |done: &Try| if done.is_right() { Icon::Right } else { Icon::Wrong };
                widgets::icon(ui, &self.tries.get(index).map_or(Icon::Paw(egui::Color32::GRAY), mark), 36.0);
            }
        });
    }
}

impl Screen for BoxCheck {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.listen(shell);
        widgets::page(ui, "box check", |ui| {
            widgets::title_bar(ui, shell, &shell.text("check-box"));
            if self.tries.len() == TRIES {
                return widgets::card(ui, |ui| {
                    self.show_progress(ui);
                    widgets::live(&widgets::subheading(ui, &self.summary(shell)));
                    widgets::paragraph(ui, &shell.text("check-advice"));
                    if widgets::button(ui, &shell.text("change-setup")).clicked() {
                        shell.go(Destination::Setup(self.profile.game, super::setup::Step::Aim));
                    }
                });
            }
            widgets::two_columns(ui, 0.56, |ui, column| {
                widgets::card(ui, |ui| {
                    // In a narrow window the question comes first.
                    if column == usize::from(widgets::is_narrow(ui)) {
                        self.preview.as_mut().map(|preview| preview.show(ui, shell, ui.available_width()));
                        self.show_progress(ui);
                    } else if let Some(done) = self.prompt(shell).show_below(ui, true) {
                        self.record(done, shell);
                    }
                });
            });
        });
    }
}
