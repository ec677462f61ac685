//! What every screen shares: settings, words, the voice, notices and the way to other screens.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use base::fault::Cause;
use base::language::{Catalogue, Language, Rank, Sentence};
use base::seat::Seat;
use base::storage::{self, Watched};
use base::{GameId, disk};
use engine::journal::{Entrant, Needs};
use engine::narrator::{self, Narration, Occasion, Utterance};
use fluent_bundle::FluentValue;
use household::class::{self, Class, Edit, Refusal};
use household::history::{self, History, Register};
use household::settings::{Lineup, Settings};
use household::{Folders, Games, Listed};
use vision::calibration::Profile;

use crate::dispute::Dispute;
use crate::job::Job;
use crate::{Destination, Equipment, GameEntry};

const NOTICES_AT_ONCE: usize = 3;

/// The screens' own Fluent file, and all others that they use but the narrator's.
pub fn sentences(language: Language, games: &[GameEntry]) -> Vec<&'static str> {
    let own = match language {
        Language::English => include_str!("en.ftl"),
        Language::French => include_str!("fr.ftl"),
    };
    let shared =
        [own, crate::alone::sentences(language), class::sentences(language), speech::hearing::sentences(language)];
    shared.into_iter().chain(games.iter().map(|game| (game.sentences)(language))).collect()
}

/// Asks the front end to draw the screen again, after so many seconds.
#[derive(Clone)]
pub struct Redraw(pub Arc<dyn Fn(f32) + Send + Sync>);

impl Redraw {
    pub fn now(&self) {
        self.after(0.0);
    }

    pub fn after(&self, seconds: f32) {
        self.0(seconds);
    }
}

pub struct Shell {
    pub redraw: Redraw,
    pub equipment: Arc<dyn Equipment>,
    pub folders: Folders,
    pub settings: Settings,
    pub words: Catalogue,
    pub(crate) games: Vec<GameEntry>,
    pub(crate) listed: Games,
    pub(crate) register: Register,
    /// Changed only through `edit`.
    pub(crate) class: Class,
    pub(crate) preferences_open: bool,
    /// One that is about to open.
    pub(crate) dispute: Option<Dispute>,
    last_said: RefCell<String>,
    /// The settings as the voice and the words last had them.
    settled: Settings,
    /// The settings as the file last had them.
    stored: Settings,
    settings_file: Watched,
    class_file: Watched,
    notices: Vec<String>,
    destination: Option<Destination>,
}

impl Shell {
    /// `language` is the one to start in, until the user chooses.
    pub fn new(
        games: Vec<GameEntry>,
        equipment: Arc<dyn Equipment>,
        folders: Folders,
        language: Language,
        redraw: Redraw,
    ) -> Self {
        let (settings, listed) = (Settings::in_language(language), Games::new(games.iter().map(|game| game.listing)));
        let register = Register::in_data_folder(&folders.data, &listed);
        let mut shell = Self {
            redraw,
            equipment,
            settings_file: Watched::new(folders.settings()),
            class_file: Watched::new(register.list()),
            folders,
            words: narrator::catalogue(language, &sentences(language, &games)),
            games,
            listed,
            register,
            class: Class::default(),
            preferences_open: false,
            dispute: None,
            last_said: RefCell::default(),
            settled: settings.clone(),
            stored: settings.clone(),
            settings,
            notices: Vec::new(),
            destination: None,
        };
        shell.catch_up();
        shell.equipment.set_voice(shell.settings.voice.clone());
        shell.sweep_recordings();
        shell
    }

    /// Nothing of a game that is not listed is ever loaded.
    pub(crate) fn game(&self, id: GameId) -> GameEntry {
        *self.games.iter().find(|game| game.listing.id == id).expect("only listed games are shown")
    }

    pub(crate) fn most_players(&self, game: GameId) -> usize {
        self.game(game).listing.most_players
    }

    pub(crate) fn in_browser(&self) -> bool {
        self.equipment.browser().is_some()
    }

    /// Takes in what another window or the command line has stored.
    pub fn catch_up(&mut self) {
        self.catch_up_on_settings();
        self.catch_up_on_class();
    }

    fn catch_up_on_settings(&mut self) {
        if !self.settings_file.has_changed() {
            return;
        }
        let loaded = Settings::load(&self.folders.settings(), &self.listed);
        if loaded.is_err() {
            // The notice below already says that the file is in trouble.
            storage::copy_as_unusable(&self.folders.settings()).ok();
        }
        let Some(theirs) = self.or_notice(loaded).flatten() else { return };
        let (settled, before) = (self.settled.clone(), std::mem::replace(&mut self.stored, theirs.clone()));
        let unsaved = std::mem::replace(&mut self.settings, settled.clone());
        self.adjust_for_now(|settings| settings.follow(&before, &theirs));
        self.settings.follow(&settled, &unsaved);
    }

    fn catch_up_on_class(&mut self) {
        if self.class_file.has_changed()
            && let Some(class) = self.or_notice(self.register.load())
        {
            self.class = class;
        }
    }

    /// Changes the class as it is stored now, and saves it. Returns whether the edit was allowed.
    pub(crate) fn edit(&mut self, edit: Edit) -> bool {
        let register = self.register.clone();
        let _lock = register.lock();
        self.catch_up_on_class();
        let before = self.class.clone();
        let result = self.class.apply(edit).map_err(|refusal| self.refuse(&refusal));
        if self.class != before {
            self.or_notice(register.save(&self.class));
            self.class_file.has_changed();
            self.redraw.now();
        }
        result.is_ok()
    }

    /// Deletes the recordings that no child has kept, in any window.
    pub(crate) fn sweep_recordings(&mut self) {
        let register = self.register.clone();
        if disk::exists(&register.recordings()) {
            let _lock = register.lock();
            // A list that cannot be read has had its notice, and may keep any of them.
            self.or_notice(register.load().map_or(Ok(()), |class| register.sweep(&class)));
        }
    }

    /// Changes the settings as they are stored now, and saves them.
    fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let _lock = disk::lock(&self.folders.settings());
        self.catch_up_on_settings();
        self.adjust_for_now(change);
        if self.or_notice(self.settings.save(&self.folders.settings())).is_some() {
            self.stored = self.settings.clone();
        }
        self.settings_file.has_changed();
        self.redraw.now();
    }

    pub(crate) fn refuse(&mut self, refusal: &Refusal) {
        let why = refusal.worded(&self.words);
        self.say(&why);
        self.notify(why);
    }

    /// Deletes a player from the class and the settings at once, and then from every match.
    pub(crate) fn forget(&mut self, name: &str) -> Job<()> {
        let listed = [self.register.forget(name), Settings::forget_in(&self.folders.settings(), name, &self.listed)];
        self.catch_up();
        // What could not be saved is only here.
        self.adjust_for_now(|settings| _ = settings.forget_player(name));
        if let Some(child) = self.class.called(name).map(|child| child.id) {
            self.class.apply(Edit::Remove { child }).ok();
        }
        let (folder, name) = (self.folders.matches(), name.to_owned());
        Job::start(self, "delete", move |_| {
            let played = History::delete_player(&folder, &name).map(|count| count > 0);
            history::all_of(listed.into_iter().chain([played])).map(drop)
        })
    }

    /// Deletes the class, the players and the camera at once, and then every match, box check and profile.
    pub(crate) fn forget_everything(&mut self) -> Job<()> {
        self.change_settings(|settings| {
            settings.camera = None;
            settings.forget_lineups();
        });
        let register = self.register.clone();
        let _lock = register.lock();
        let class = register.delete();
        self.class = Class::default();
        let (folders, games) = (self.folders.clone(), self.listed.clone());
        Job::start(self, "delete", move |_| {
            let profiles = games.iter().map(|game| folders.profile(game.id));
            let others = [folders.unusable_settings(), folders.box_checks()].into_iter().chain(profiles);
            let matches = History::delete_everything(&folders.matches()).map(drop);
            history::all_of([class, matches].into_iter().chain(others.map(|path| history::remove(&path)))).map(drop)
        })
    }

    /// Changes the settings without saving them.
    pub fn adjust_for_now(&mut self, adjust: impl FnOnce(&mut Settings)) {
        adjust(&mut self.settings);
        self.words = narrator::catalogue(self.settings.language, &sentences(self.settings.language, &self.games));
        self.equipment.set_voice(self.settings.voice.clone());
        self.settled = self.settings.clone();
    }

    /// Follows up whatever this frame changed.
    pub(crate) fn settle(&mut self) {
        if self.settings != self.settled {
            self.change_settings(|_| {});
        }
        if let Some(notice) = self.equipment.voice_notice() {
            self.notify(self.cause(&notice));
        }
    }

    pub fn text(&self, id: &str) -> String {
        self.words.plain(id)
    }

    pub fn fill(&self, id: &str, args: &[(&str, FluentValue)]) -> String {
        self.words.text(id, args)
    }

    pub fn about(&self, id: &str, player: &str) -> String {
        self.words.about(id, player)
    }

    /// The sentence whose id is `stem`, a hyphen and the game.
    pub fn for_game(&self, stem: &str, game: GameId) -> String {
        self.text(&format!("{stem}-{game}"))
    }

    pub fn say(&self, text: &str) {
        self.last_said.replace(text.to_owned());
        self.say_in_passing(text);
    }

    /// Says what is not worth repeating.
    pub fn say_in_passing(&self, text: &str) {
        self.announce(Utterance::plain(text, self.settings.language));
    }

    /// Says it after the verdict that is being said.
    pub(crate) fn say_next(&self, text: &str) {
        let sentences = vec![Sentence::new(Rank::Needed, text.to_owned())];
        self.announce(Utterance {
            sentences,
            occasion: Occasion::Aside,
            ..Utterance::plain("", self.settings.language)
        });
    }

    fn announce(&self, utterance: Utterance) {
        let children: Vec<_> =
            self.class.children.iter().map(|child| speaker(&child.name, child.needs.clone())).collect();
        self.equipment.announce(utterance.naming(&children));
    }

    /// Says a name as it would be said with these needs.
    pub(crate) fn say_name(&self, name: &str, needs: Needs) {
        self.equipment.announce(Utterance::plain(name, self.settings.language).naming([&speaker(name, needs)]));
    }

    /// Names the control that the keyboard has reached, and whether it is on if it can be. Screen readers are not
    /// always there, or do not always follow.
    pub fn say_control(&self, name: &str, is_on: Option<bool>) {
        let state =
            is_on.map(|is_on| self.fill(if is_on { "control-on" } else { "control-off" }, &[("name", name.into())]));
        if self.settings.speak_controls {
            self.say_in_passing(state.as_deref().unwrap_or(name));
        }
    }

    pub(crate) fn open_preferences(&mut self) {
        self.preferences_open = true;
        self.say_in_passing(&self.text("settings"));
    }

    pub(crate) fn last_said(&self) -> String {
        self.last_said.borrow().clone()
    }

    /// An error as a sentence that is safe to show.
    pub fn explain(&self, error: &anyhow::Error) -> String {
        self.cause(&error.into())
    }

    pub fn cause(&self, cause: &Cause) -> String {
        format!("{}.", capitalised(&cause.worded(self.settings.language)))
    }

    /// The players and house rules of this game's last match, without the children who are away.
    pub(crate) fn lineup(&self, game: GameId) -> Lineup {
        let mut lineup = self.settings.lineup(game);
        lineup.remove_any(|name| self.class.is_away(name));
        lineup
    }

    pub(crate) fn narration(&self, listener: usize) -> Narration {
        Narration { language: self.settings.language, detail: self.settings.detail, listener }
    }

    /// What has been taught of this game's box, or the defaults.
    pub(crate) fn profile<G: Listed>(&mut self) -> G::Profile {
        self.or_notice(self.stored_profile::<G>()).unwrap_or_else(Profile::embedded)
    }

    fn stored_profile<G: Listed>(&self) -> Result<G::Profile> {
        Profile::open(Some(self.folders.profile(G::id())).filter(|path| disk::exists(path)).as_deref())
    }

    pub(crate) fn save_profile<G: Listed>(&mut self, profile: &G::Profile) {
        self.or_notice(profile.save(&self.folders.profile(G::id())));
    }

    /// Saves what a match has added to `before`, unless another window has taught or deleted the profile since.
    pub(crate) fn save_taught<G: Listed>(&mut self, before: &G::Profile, taught: &G::Profile) {
        let _lock = disk::lock(&self.folders.profile(G::id()));
        let stored = self.stored_profile::<G>().ok();
        if stored.is_none_or(|stored| toml::to_string(&stored).ok() == toml::to_string(before).ok()) {
            self.save_profile::<G>(taught);
        }
    }

    /// Shows a line above the screen, until it is dismissed.
    pub fn notify(&mut self, notice: String) {
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
        self.redraw.now();
    }

    /// Gives the notice.
    pub fn notify_saved(&mut self, path: &Path) -> String {
        let notice = self.fill("saved-in", &[("path", path.display().to_string().into())]);
        self.notify(notice.clone());
        notice
    }

    pub fn or_notice<T>(&mut self, result: Result<T>) -> Option<T> {
        let cause = match result {
            Ok(value) => return Some(value),
            Err(error) => Cause::from(error),
        };
        tracing::warn!(kind = cause.kind(), "notice");
        self.notify(self.cause(&cause));
        None
    }

    /// The oldest few. The others follow when these are dismissed.
    pub fn notices(&self) -> &[String] {
        &self.notices[..self.notices.len().min(NOTICES_AT_ONCE)]
    }

    pub fn dismiss_notices(&mut self) {
        self.notices.drain(..self.notices().len());
        self.redraw.now();
    }

    pub(crate) fn go(&mut self, destination: Destination) {
        self.destination = Some(destination);
        self.redraw.now();
    }

    pub(crate) fn take_destination(&mut self) -> Option<Destination> {
        self.destination.take()
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The voice heeds no seat.
fn speaker(name: &str, needs: Needs) -> Entrant {
    Entrant { name: name.to_owned(), seat: Seat::all().next().expect("there are seats"), needs }
}
