//! "Check my box": ten drops or squeezes, and how often the referee was right on this table.

use std::sync::Arc;

use anyhow::{Context, Result};
use base::clock::now_unix_s;
use base::storage;
use ecolor::Color32;
use engine::report::Report;
use engine::{Specimen, Trial};
use image::RgbImage;
use rules::Color;
use serde::Serialize;
use serde_json::json;

use crate::art::{Icon, Paint};
use crate::form::{Form, Page, Text};
use crate::picture::{Image, Overlay};
use crate::play::Plan;
use crate::preview::Preview;
use crate::prompt::{Offer, Prompt};
use crate::setup::Step;
use crate::sharing::Sharing;
use crate::{Destination, GameScreen, Screen, Shell};

const TRIES: usize = 10;
const VIEWS: [(&str, &str); 2] = [("empty", "table-is-clear"), ("pieces", "pieces-are-out")];

pub struct BoxCheck<G: GameScreen> {
    profile: G::Profile,
    preview: Option<Preview>,
    /// What the referee made of this try, until the user says what it was.
    reading: Option<Try>,
    specimen: Option<Specimen>,
    tries: Vec<Try>,
    /// Whether the user wants the pictures kept.
    is_saving: bool,
    /// Each try's picture and what it really was. Like the views, they are only in memory.
    photos: Vec<(Specimen, Option<Color>)>,
    views: Vec<(&'static str, Arc<RgbImage>)>,
    sharing: Option<Sharing>,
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

impl<G: GameScreen> BoxCheck<G> {
    pub fn new(shell: &mut Shell) -> Self {
        let profile = shell.profile::<G>();
        let mut preview = shell.settings.camera.as_ref().map(|camera| Preview::open(camera, shell));
        preview.iter_mut().for_each(|preview| preview.track::<G>(true, shell));
        let check = Self {
            profile,
            preview,
            reading: None,
            specimen: None,
            tries: Vec::new(),
            is_saving: false,
            photos: Vec::new(),
            views: Vec::new(),
            sharing: None,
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
        VIEWS.get(self.views.len()).copied().filter(|_| self.is_saving)
    }

    fn take_view(&mut self, name: &'static str, shell: &Shell) {
        let Some(picture) = self.preview.as_ref().and_then(Preview::image) else { return };
        self.views.push((name, picture));
        shell.say(&self.prompt(shell).spoken(shell));
    }

    fn show_prompt(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        match form.ask(self.prompt(shell)) {
            Some(Reply::View(name)) => self.take_view(name, shell),
            Some(Reply::Done(done)) => self.record(done, shell),
            None => {}
        }
        if form.checkbox(&mut self.is_saving, &shell.text("check-save")) {
            shell.say(&self.prompt(shell).spoken(shell));
        }
        if self.is_saving && !self.photos.is_empty() {
            self.offer_file(form, shell);
        }
    }

    fn offer_file(&mut self, form: &mut dyn Form, shell: &Shell) {
        if form.button(&shell.text("save-journal")) {
            let report = self.report();
            self.sharing = Some(Sharing::start(G::id(), shell, || report));
        }
    }

    fn prompt(&self, shell: &Shell) -> Prompt<Reply> {
        let game = G::id();
        if let Some((name, id)) = self.next_view() {
            let text = if self.views.is_empty() { shell.text("teach-empty") } else { shell.for_game("lay-out", game) };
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
            self.photos.push((specimen, done.truth.clone()));
        }
        self.tries.push(done);
        self.reading = None;
        if self.tries.len() < TRIES {
            return shell.say(&format!("{verdict} {}", self.prompt(shell).text));
        }
        self.preview = None;
        shell.say(&self.summary(shell));
        if !shell.in_browser() {
            self.store_result(shell);
        }
    }

    /// It holds no picture.
    fn store_result(&self, shell: &mut Shell) {
        let result =
            json!({ "version": 1, "release": env!("CARGO_PKG_VERSION"), "tries": self.tries, "profile": self.profile });
        let path = shell.folders.box_checks().join(format!("{}-{}.json", now_unix_s(), G::NAME));
        let saved = storage::replace(&path, format!("{result:#}\n").as_bytes());
        if shell.or_notice(saved.with_context(|| format!("cannot write {}", path.display()))).is_some() {
            shell.notify_saved(&path);
        }
    }

    fn report(&self) -> Result<Report> {
        let mut report = Report::new::<G>(json!({ "tries": self.tries }), &self.profile)?;
        if self.is_saving {
            for (specimen, truth) in self.photos.clone() {
                report.add(specimen, Some(Vec::from_iter(truth)));
            }
            self.views.iter().for_each(|(name, picture)| report.add_view(name, picture.clone()));
        }
        Ok(report)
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

    fn show_progress(&self, form: &mut dyn Form) {
        form.row(|form| {
            for index in 0..TRIES {
                let mark = |done: &Try| if done.is_right() { Icon::Right } else { Icon::Wrong };
                form.icon(&self.tries.get(index).map_or(Icon::Paw(Color32::GRAY), mark), 36.0);
            }
        });
    }

    fn show_summary(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        self.show_progress(form);
        form.text(Text::News, &self.summary(shell));
        form.text(Text::Paragraph, &shell.text("check-advice"));
        form.buttons(|form| {
            if form.button(&shell.text("change-setup")) {
                shell.go(Destination::Setup(Plan::fresh(G::id()), Step::Aim));
            }
            self.offer_file(form, shell);
        });
    }
}

impl<G: GameScreen> Screen for BoxCheck<G> {
    fn show(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        self.listen(shell);
        let page = Page { name: "box check".into(), title: shell.text("check-box"), ..Page::default() };
        form.page(shell, &page, |form, shell| {
            if self.tries.len() == TRIES {
                return form.card(|form| self.show_summary(form, shell));
            }
            form.columns(0.44, &mut |form, column| {
                form.card(|form| match &self.preview {
                    Some(preview) if column == 1 => {
                        preview.show(form, shell, Image::Live, Overlay::default());
                        self.show_progress(form);
                    }
                    _ if column == 0 => self.show_prompt(form, shell),
                    _ => {}
                });
            });
        });
        self.sharing.take_if(|sharing| sharing.show(form, shell));
    }
}
