//! The screens as a web page. It runs in a worker, and describes each as elements, which `web/page/` shows.

mod art;
mod bookmark;
mod equipment;
#[cfg(target_family = "wasm")]
mod exports;
mod feeds;
mod form;
#[cfg(target_family = "wasm")]
mod hearer;
mod hearing;
#[cfg(target_family = "wasm")]
mod host;
mod html;
mod picture;
pub mod pixels;
mod play;
mod protocol;
mod recorder;
mod voice;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use art::Gallery;
use base::fault::Fault;
use base::language::Language;
use base::source::{Delivery, Frame};
use equipment::Browser;
pub use html::Node;
use html::{Html, Input, Used, node};
pub use protocol::{Event, Outbox, Wants};
use screens::watch::locked;
use screens::{App, Folders, GameEntry, Opening, Redraw, Shell};
use serde::Serialize;
use serde_json::{Value, json};

/// A screen is described again for as long as describing it changes something, but not without end.
const MOST_DESCRIPTIONS: usize = 8;

pub struct Page {
    app: App,
    browser: Arc<Browser>,
    gallery: Gallery,
    bookmark: bookmark::Keeper,
    is_stale: Arc<AtomicBool>,
    /// A page may make no sound until it has been touched.
    is_touched: bool,
    has_missed_words: bool,
    told_voiceless: bool,
}

#[derive(Serialize)]
pub struct View {
    pub tree: Node,
    /// Attributes of the document.
    root: Value,
    pub wants: Wants,
}

impl Page {
    /// `locales` are the user's, best first, with commas between.
    pub fn new(games: Vec<GameEntry>, folders: Folders, locales: &str, outbox: Outbox) -> Self {
        base::background::defer();
        let (browser, is_stale) = (Arc::new(Browser::new(outbox.clone())), Arc::new(AtomicBool::new(false)));
        let (stale, language) = (is_stale.clone(), locales.split(',').find_map(Language::named).unwrap_or_default());
        // Whatever is worth waiting for comes as an event, which is followed by a view anyway.
        let redraw = Redraw(Arc::new(move |seconds| _ = stale.fetch_or(seconds == 0.0, Ordering::Relaxed)));
        let bookmark = bookmark::Keeper::new(&folders);
        let shell = Shell::new(games, browser.clone(), folders, language, redraw);
        locked(&browser.voice).may_go_online = shell.settings.online_voice;
        let app = App::new(shell, bookmark.read().map_or(Opening::Home, Opening::Interrupted));
        Self {
            app,
            browser,
            gallery: Gallery::new(outbox),
            bookmark,
            is_stale,
            is_touched: false,
            has_missed_words: false,
            told_voiceless: false,
        }
    }

    /// `bytes` are those of a file that was chosen, or of a recording.
    pub fn handle(&mut self, event: Event, bytes: Vec<u8>) {
        let (shell, feeds) = (&mut self.app.shell, &self.browser.feeds);
        match event {
            Event::Device { device } => *locked(&self.browser.device) = device,
            Event::Control { key, value } => self.take(Input::Control { key, used: Used { value, bytes } }),
            Event::Key { key, covered } => self.take(Input::Key { key, covered }),
            Event::Focus { name, is_on } => shell.say_control(&name, is_on),
            Event::Cameras { cameras } => locked(feeds).list(cameras),
            Event::Trouble { trouble } => locked(feeds).receive(Delivery::Interrupted(Fault::from(trouble).into())),
            Event::Filmed { fps } => locked(feeds).filmed_at(fps),
            Event::Ended => locked(feeds).receive(Delivery::Ended),
            Event::Tick { elapsed_s } => locked(feeds).tick(elapsed_s),
            Event::Unstored => shell.notify(shell.text("page-unstored")),
            Event::Undeleted => {
                shell.say(&shell.text("page-undeleted"));
                shell.notify(shell.text("page-undeleted"));
            }
            Event::Microphone { microphone } => {
                if let Some(trouble) = self.browser.ears.follow(microphone) {
                    shell.settings.hearing.on = false;
                    locked(&self.browser.recorder).fail();
                    shell.notify(shell.text(trouble));
                }
            }
            Event::Heard { heard, now_s } => self.browser.ears.hear(heard, now_s),
            Event::Recorded { rate } => locked(&self.browser.recorder).recorded(&bytes, rate),
            Event::Taught { lesson } => locked(&self.browser.recorder).taught(lesson),
            Event::Unrecorded => locked(&self.browser.recorder).fail(),
            Event::Spoken { number, voiced } => {
                locked(&self.browser.voice).has_spoken(number);
                if !voiced && !std::mem::replace(&mut self.told_voiceless, true) {
                    shell.notify(shell.text("page-no-voice"));
                }
            }
        }
    }

    pub fn see(&mut self, frame: Frame) {
        locked(&self.browser.feeds).receive(Delivery::Frame(frame));
    }

    fn take(&mut self, input: Input) {
        let was_hearing = self.app.shell.settings.hearing.on;
        self.describe(Some(input));
        if self.app.shell.settings.hearing.on && !was_hearing {
            self.browser.outbox.emit(&protocol::Effect::AskForMicrophone, &[]);
        }
        self.is_touched = true;
        if std::mem::take(&mut self.has_missed_words) {
            self.describe(Some(Input::Key { key: "R".into(), covered: false }));
        }
    }

    pub fn view(&mut self) -> View {
        let mut descriptions = 1..MOST_DESCRIPTIONS;
        let (tree, wants) = loop {
            self.app.travel();
            self.is_stale.store(false, Ordering::Relaxed);
            let described = self.describe(None);
            if !self.is_stale.load(Ordering::Relaxed) || descriptions.next().is_none() {
                break described;
            }
        };
        self.bookmark.keep(self.app.bookmark());
        let settings = &self.app.shell.settings;
        let root = json!({
            "lang": settings.language,
            "data-look": settings.look,
            "data-text": settings.text_percent.next_multiple_of(25).to_string(),
            "data-motion": if settings.reduced_motion { "reduced" } else { "full" },
        });
        View { tree, root, wants }
    }

    fn describe(&mut self, input: Option<Input>) -> (Node, Wants) {
        let (mut html, app) = (Html::new(input, &self.browser, &mut self.gallery), &mut self.app);
        app.show(&mut html);
        let mut wants = locked(&self.browser.feeds).wants();
        // The phone may be out of reach.
        wants.awake = if app.is_match() { app.is_in_play() } else { wants.feed.is_some() };
        wants.standby = app.shell.settings.camera.is_some();
        wants.vocabulary = self.browser.ears.vocabulary();
        wants.of_feed.ticks |= html.is_animated;
        wants.of_feed.finish = html.replayed_s.or(wants.of_feed.finish);
        let (shell, is_mute) = (&mut app.shell, !self.is_touched && wants.awake);
        html.within(node("aside.notice").with("aria-live", "polite"), |html| {
            if !shell.notices().is_empty() {
                html.add(node("p").with("tabindex", 0).text(&shell.notices().join(" ")));
                if html.plain_button("button", &shell.text("dismiss")) {
                    shell.dismiss_notices();
                }
            } else if is_mute && html.plain_button("button.primary", &shell.text("page-sound-on")) {
                self.has_missed_words = true;
            }
        });
        locked(&self.browser.voice).may_go_online = app.shell.settings.online_voice;
        (html.finish(), wants)
    }
}
