//! The referee as a web page. It runs in a worker and describes each screen as elements, which `web/page/` shows.
//! Its shell, words, drawings and prompts are the window's.

mod art;
mod controls;
mod dispute;
mod equipment;
mod exports;
mod form;
mod hearing;
mod history;
mod home;
mod html;
mod lens;
mod picture;
mod play;
mod preferences;
mod protocol;
mod setup;
mod transfer;
mod voice;

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use crate::engine::narrator::Language;
use crate::fault::Fault;
use crate::games::with_game;
use crate::hearing::Heard;
use crate::history::History;
use crate::platform::disk;
use crate::source::Delivery;
use crate::ui::classroom::Classroom;
use crate::ui::play::Plan;
use crate::ui::setup::Step;
use crate::ui::{Destination, Folders, Shell};
use art::Gallery;
use equipment::Browser;
use html::{Html, Input, Node, Used, node};
use lens::Lens;
use protocol::{Event, Wants};

trait Screen {
    fn show(&mut self, html: &mut Html, shell: &mut Shell);

    /// What came of the feed that it asked for.
    fn receive(&mut self, _delivery: Delivery, _shell: &mut Shell) {}

    fn tick(&mut self, _elapsed_s: f64) {}

    fn hear(&mut self, _heard: &[Heard], _now_s: f64) {}
}

struct App {
    shell: Shell,
    browser: Arc<Browser>,
    screen: Box<dyn Screen>,
    lens: Lens,
    gallery: Gallery,
    /// A page may make no sound until it has been touched.
    is_touched: bool,
    told_voiceless: bool,
}

#[derive(Serialize)]
struct View {
    tree: Node,
    /// Attributes of the document.
    root: Value,
    wants: Wants,
}

impl App {
    fn new(locales: &str) -> Self {
        let (folders, browser) =
            (Folders { config: "config".into(), data: "data".into(), personal: Vec::new() }, Arc::new(Browser::new()));
        let mut shell = Shell::new(egui::Context::default(), browser.clone(), folders);
        if !disk::exists(&shell.folders.settings()) {
            let language = locales.split(',').find_map(Language::named).unwrap_or_default();
            shell.adjust_for_now(|settings| settings.language = language);
        }
        browser.voice().may_go_online = shell.settings.online_voice;
        match play::interrupted(&shell) {
            Some(plan) => shell.go(Destination::Play(plan)),
            None => History::delete_unplayed(&shell.folders.matches()),
        }
        let screen = Box::new(home::Home::new(&mut shell));
        Self {
            shell,
            browser,
            screen,
            lens: Lens::default(),
            gallery: Gallery::default(),
            is_touched: false,
            told_voiceless: false,
        }
    }

    fn handle(&mut self, event: Event, bytes: Vec<u8>) {
        match event {
            Event::Control { key, value } => self.take(Input::Control { key, used: Used { value, bytes } }),
            Event::Key { key, covered } => self.take(Input::Key { key, covered }),
            Event::Cameras { cameras } => self.lens.cameras = cameras,
            Event::Trouble { trouble } => self.receive(Delivery::Interrupted(Fault::from(trouble).into())),
            Event::Filmed { fps } => self.lens.filmed_fps = Some(fps),
            Event::Ended => self.receive(Delivery::Ended),
            Event::Unstored => self.shell.notify(self.shell.text("page-unstored")),
            Event::Undeleted => {
                let notice = self.shell.text("page-undeleted");
                self.shell.say(&notice);
                self.shell.notify(notice);
            }
            Event::Tick { elapsed_s } => self.screen.tick(elapsed_s),
            Event::Microphone { microphone } => {
                self.lens.microphone = microphone;
                if microphone.is_trouble() {
                    self.shell.settings.hearing.on = false;
                    self.shell.notify(self.shell.text(microphone.sentence()));
                }
            }
            Event::Heard { heard, now_s } => self.screen.hear(&heard, now_s),
            Event::Spoken { number, voiced } => {
                self.browser.voice().has_spoken(number);
                if !voiced && !std::mem::replace(&mut self.told_voiceless, true) {
                    self.shell.notify(self.shell.text("page-no-voice"));
                }
            }
        }
    }

    fn take(&mut self, input: Input) {
        self.describe(Some(input));
        self.is_touched = true;
    }

    fn receive(&mut self, delivery: Delivery) {
        self.lens.take_in(&delivery);
        self.screen.receive(delivery, &mut self.shell);
    }

    fn view(&mut self) -> View {
        let (tree, wants) = loop {
            let (tree, wants) = self.describe(None);
            if !self.travel() && !self.lens.turn_to(wants.feed.as_ref()) {
                break (tree, wants);
            }
        };
        let settings = &self.shell.settings;
        let root = json!({
            "lang": settings.language,
            "data-look": settings.look,
            "data-text": settings.text_percent.next_multiple_of(25).to_string(),
            "data-motion": if settings.reduced_motion { "reduced" } else { "full" },
        });
        View { tree, root, wants }
    }

    fn describe(&mut self, input: Option<Input>) -> (Node, Wants) {
        let (mut html, shell) = (Html::new(input, &self.lens, &mut self.gallery), &mut self.shell);
        html.within(node("aside.notice").with("aria-live", "polite"), |html| {
            if let Some(notice) = shell.notice() {
                html.paragraph(notice);
                if html.button(&shell.text("dismiss")) {
                    shell.dismiss_notice();
                }
            }
        });
        self.screen.show(&mut html, shell);
        if !self.is_touched && html.wants.awake {
            html.within(node("nav.notice"), |html| html.primary(&shell.text("page-sound-on")));
        }
        preferences::show(&mut html, shell);
        if html.pressed_anywhere("r") {
            shell.repeat();
        }
        shell.settle();
        self.browser.voice().may_go_online = shell.settings.online_voice;
        html.finish()
    }

    /// Returns whether there was anywhere to go.
    fn travel(&mut self) -> bool {
        let shell = &mut self.shell;
        let Some(destination) = shell.take_destination() else { return false };
        play::forget_match(shell);
        // A match with no call goes on after a reload, or without its camera.
        if !matches!(destination, Destination::Play(_)) {
            History::delete_unplayed(&shell.folders.matches());
        }
        self.screen = match destination {
            Destination::Setup(game, step) => Box::new(setup::Wizard::new(Plan::fresh(game), step, shell)),
            Destination::Seats(plan) => Box::new(setup::Wizard::new(plan, Step::Players, shell)),
            Destination::Class(tab, game) => Box::new(Classroom::new(tab, game, shell)),
            Destination::Play(plan) => with_game!(plan.game(), G => play::start::<G>(plan, shell)),
            Destination::History => Box::new(history::HistoryPage::new(shell)),
            Destination::Home | Destination::BoxCheck(_) => Box::new(home::Home::new(shell)),
        };
        true
    }
}
