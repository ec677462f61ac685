//! The page's engine with no browser. What it describes is used by its names, as a screen reader would.
#![allow(clippy::unwrap_used)]

mod alone;
mod backups;
mod highest_die;
mod judging;
mod learning;
mod random_taps;
mod reloading;
mod reports;

use std::fs;
use std::sync::{Arc, Mutex};

use base::background;
use pugeye_web::{Event, Node, Outbox, Page};
use screens::{Folders, GameEntry};
use tempfile::TempDir;

struct Phone {
    page: Page,
    tree: Node,
    games: Vec<GameEntry>,
    home: TempDir,
    downloads: Arc<Mutex<Vec<Vec<u8>>>>,
    /// Each order to the voice, as JSON.
    speech: Arc<Mutex<Vec<String>>>,
}

fn folders(home: &TempDir) -> Folders {
    Folders { config: home.path().join("config"), data: home.path().join("data"), personal: Vec::new() }
}

fn within(node: &Node) -> Vec<&Node> {
    [node].into_iter().chain(node.children.iter().flat_map(within)).collect()
}

fn text_of(node: &Node) -> String {
    within(node).iter().filter_map(|node| node.text.as_deref()).collect::<Vec<_>>().join(" ")
}

fn name_of(control: &Node) -> String {
    control.attributes.get("aria-label").cloned().unwrap_or_else(|| text_of(control))
}

impl Phone {
    fn open(games: Vec<GameEntry>, home: TempDir) -> Self {
        let downloads = Arc::new(Mutex::new(Vec::new()));
        let speech = Arc::new(Mutex::new(Vec::new()));
        let (saved, spoken) = (downloads.clone(), speech.clone());
        let outbox = Outbox(Arc::new(move |effect, bytes| {
            saved.lock().unwrap().extend(effect.contains(r#""effect":"download""#).then(|| bytes.to_vec()));
            spoken.lock().unwrap().extend(effect.contains(r#""effect":"speak""#).then(|| effect.to_owned()));
        }));
        let page = Page::new(games.clone(), folders(&home), "en", outbox);
        let mut phone = Self { page, tree: Node::default(), games, home, downloads, speech };
        phone.look();
        phone
    }

    fn new() -> Self {
        Self::open(games::all(), tempfile::tempdir().unwrap())
    }

    fn reload(self) -> Self {
        drop(self.page);
        Self::open(self.games, self.home)
    }

    /// Opens the page again on another day.
    fn restart(self) -> Self {
        fs::remove_file(self.bookmark()).ok();
        self.reload()
    }

    fn bookmark(&self) -> std::path::PathBuf {
        folders(&self.home).data.join("on-screen.json")
    }

    fn look(&mut self) {
        self.tree = self.page.view().tree;
        if background::do_next() {
            self.look();
        }
    }

    /// Those of the top dialog, if one is open.
    fn buttons(&self) -> Vec<&Node> {
        let top = within(&self.tree).into_iter().rfind(|node| node.tag == "dialog").unwrap_or(&self.tree);
        within(top)
            .into_iter()
            .filter(|node| node.tag == "button" && !node.attributes.contains_key("aria-disabled"))
            .collect()
    }

    fn send(&mut self, key: String, value: &str) {
        self.page.handle(Event::Control { key, value: value.into() }, Vec::new());
        self.look();
    }

    #[track_caller]
    fn tap(&mut self, names: &[&str]) {
        for name in names {
            let button = self.buttons().into_iter().find(|button| name_of(button) == *name);
            let Some(button) = button else { panic!("no {name} in: {}", text_of(&self.tree)) };
            self.send(button.attributes["data-key"].clone(), "");
        }
    }

    fn key_of(&self, name: &str) -> String {
        let mut keys = within(&self.tree).into_iter().filter_map(|node| node.attributes.get("data-key"));
        keys.find(|key| key.ends_with(&format!("{name}#1"))).unwrap().clone()
    }

    /// A field by its name, or a checkbox by its label.
    fn fill(&mut self, name: &str, value: &str) {
        self.send(self.key_of(name), value);
    }

    fn choose_file(&mut self, button: &str, name: &str, contents: &[u8]) {
        self.page.handle(Event::Control { key: self.key_of(button), value: name.into() }, contents.to_vec());
        self.look();
    }

    /// The one file that a button saves.
    fn download(&mut self, button: &str) -> Vec<u8> {
        assert!(self.downloads.lock().unwrap().is_empty());
        self.tap(&[button]);
        self.downloads.lock().unwrap().pop().unwrap()
    }

    fn shows(&self, text: &str) -> bool {
        text_of(&self.tree).contains(text)
    }

    #[track_caller]
    fn sees(&self, text: &str) {
        assert!(self.shows(text) && !self.shows("{"), "no {text} in: {}", text_of(&self.tree));
    }

    /// Hands in a film's frames until `text` is on the screen.
    #[track_caller]
    fn film(&mut self, film: &mut dyn base::source::Source, text: &str) {
        while !self.shows(text) {
            let Ok(base::source::Delivery::Frame(frame)) = film.read() else { return self.sees(text) };
            self.page.see(frame);
            self.look();
        }
    }
}
