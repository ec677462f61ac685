//! "Check my box": ten drops or squeezes, and how often the referee was right on this table.

use anyhow::Context;
use egui::Ui;
use serde::Serialize;
use serde_json::json;

use super::art::{Icon, Paint};
use super::preview::Preview;
use super::prompt::{Offer, Prompt};
use super::{Destination, Screen, Shell, widgets};
use crate::calibration::Profile;
use crate::engine::{PhotoSet, Specimen, Trial};
use crate::platform::now_unix_s;
use crate::rules::{Color, GameKind};
use crate::storage;

const TRIES: usize = 10;
const VIEWS: [(&str, &str); 2] = [("empty", "table-is-clear"), ("pieces", "pieces-are-out")];

pub struct BoxCheck {
    profile: Profile,
    preview: Option<Preview>,
    /// What the referee made of this try, until the user says what it was.
    reading: Option<Try>,
    specimen: Option<Specimen>,
    tries: Vec<Try>,
    /// Whether the user wants the pictures kept.
    is_saving: bool,
    photos: PhotoSet,
    views_taken: usize,
}

enum Reply {
    View(&'static str),
    Done(Try),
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
        let photos = PhotoSet::new(&shell.folders.box_checks(), &game.to_string(), &now_unix_s().to_string());
        let check = Self {
            profile,
            preview,
            reading: None,
            specimen: None,
            tries: Vec::new(),
            is_saving: false,
            photos,
            views_taken: 0,
        };
        shell.say(&check.prompt(shell).spoken(shell));
        check
    }

    fn listen(&mut self, shell: &Shell) {
        for Trial { reading, specimen } in self.preview.iter().flat_map(Preview::take_trials) {
            if self.reading.is_none() && self.next_view().is_none() {
                self.reading = Some(Try { read: reading.best().cloned(), sure: reading.is_sure(), truth: None });
                self.specimen = specimen;
                shell.say(&self.prompt(shell).spoken(shell));
            }
        }
    }

    /// The picture for calibration that is to be taken before the tries go on, and the id of its button.
    fn next_view(&self) -> Option<(&'static str, &'static str)> {
        VIEWS.get(self.views_taken).copied().filter(|_| self.is_saving)
    }

    fn take_view(&mut self, name: &str, shell: &mut Shell) {
        let Some(frame) = self.preview.as_ref().and_then(Preview::frame) else { return };
        if shell.or_notice(self.photos.add_view(name, &frame.image)).is_some() {
            self.views_taken += 1;
            shell.say(&self.prompt(shell).spoken(shell));
        }
    }

    fn show_prompt(&mut self, ui: &mut Ui, shell: &mut Shell) {
        match self.prompt(shell).show_below(ui, true) {
            Some(Reply::View(name)) => self.take_view(name, shell),
            Some(Reply::Done(done)) => self.record(done, shell),
            None => {}
        }
        if widgets::checkbox(ui, &mut self.is_saving, &shell.text("check-save")).changed() {
            shell.say(&self.prompt(shell).spoken(shell));
        }
    }

    fn prompt(&self, shell: &Shell) -> Prompt<Reply> {
        let game = self.profile.game;
        if let Some((name, id)) = self.next_view() {
            let text = if self.views_taken == 0 { shell.text("teach-empty") } else { shell.for_game("lay-out", game) };
            return Prompt {
                text,
                offers: vec![Offer { icon: Icon::Photo, label: shell.text(id), action: Reply::View(name) }],
            };
        }
        let Some(reading) = &self.reading else {
            let text = shell.fill(&format!("check-do-{game}"), &[("number", (self.tries.len() + 1).into())]);
            let missed =
                Offer { icon: Icon::Wrong, label: shell.text("check-missed"), action: Reply::Done(Try::default()) };
            return Prompt { text, offers: vec![missed] };
        };
        let offer = |color: &Color| Offer {
            icon: Icon::Badge(Paint::of(color, &self.profile.palette)),
            label: shell.words.color(color),
            action: Reply::Done(Try { truth: Some(color.clone()), ..reading.clone() }),
        };
        let mut offers: Vec<_> = self.profile.palette.iter().map(|swatch| offer(&swatch.name)).collect();
        offers.push(Offer {
            icon: Icon::Wrong,
            label: shell.text("check-nothing"),
            action: Reply::Done(reading.clone()),
        });
        // The user answers without hearing the referee's reading, so as not to be led by it.
        Prompt { text: shell.for_game("check-truth", game), offers }
    }

    fn record(&mut self, done: Try, shell: &mut Shell) {
        let verdict = shell.text(if done.is_right() { "check-agreed" } else { "check-differed" });
        if let Some(specimen) = self.specimen.take().filter(|_| self.is_saving) {
            shell.or_notice(self.photos.add(&specimen, done.truth.as_slice(), &self.profile));
        }
        self.tries.push(done);
        self.reading = None;
        if self.tries.len() < TRIES {
            return shell.say(&format!("{verdict} {}", self.prompt(shell).text));
        }
        self.preview = None;
        shell.say(&self.summary(shell));
        let path = shell.folders.box_checks().join(format!("{}-{}.json", now_unix_s(), self.profile.game));
        let report =
            json!({ "version": 1, "release": env!("CARGO_PKG_VERSION"), "tries": self.tries, "profile": self.profile });
        let saved = storage::replace(&path, format!("{report:#}\n").as_bytes());
        if shell.or_notice(saved.with_context(|| format!("cannot write {}", path.display()))).is_some() {
            shell.notify_saved(if self.is_saving { self.photos.folder() } else { &path });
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
                    } else {
                        self.show_prompt(ui, shell);
                    }
                });
            });
        });
    }
}
