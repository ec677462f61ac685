//! What every screen shares: settings, words, the voice, notices and the way to other screens.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use egui::Context;
use fluent_bundle::FluentValue;

use super::job::Job;
use super::{Destination, Equipment};
use crate::calibration::Profile;
use crate::class::{self, Class, Edit, Refusal};
use crate::engine::journal::{Entrant, Needs};
use crate::engine::narrator::{Catalogue, Language, Narration, Words};
use crate::fault::Cause;
use crate::games::{self, with_game};
use crate::history::{self, History, Register};
use crate::platform::disk;
use crate::rules::GameKind;
use crate::seat::Seat;
use crate::settings::{Lineup, Settings};
use crate::storage::{self, Watched};
use crate::voice::Utterance;

/// The dashboard's own Fluent file, the page's, and each game's.
pub fn sentences(language: Language) -> Vec<&'static str> {
    let [own, page] = match language {
        Language::English => [include_str!("en.ftl"), include_str!("../page/en.ftl")],
        Language::French => [include_str!("fr.ftl"), include_str!("../page/fr.ftl")],
    };
    [own, page, class::sentences(language), crate::hearing::sentences(language)]
        .into_iter()
        .chain(games::ALL.map(|game| with_game!(game, G => G::sentences(language))))
        .collect()
}

#[derive(Debug, Clone)]
pub struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
    /// The user's own, where a choice of a file or a folder starts.
    pub personal: Vec<PathBuf>,
}

impl Folders {
    pub fn settings(&self) -> PathBuf {
        self.config.join(Settings::FILE_NAME)
    }

    /// A copy of settings that could not be read, since the next change replaces them.
    pub fn unusable_settings(&self) -> PathBuf {
        storage::unusable_copy(&self.settings())
    }

    pub fn profile(&self, game: GameKind) -> PathBuf {
        self.config.join(format!("{game}.toml"))
    }

    pub fn matches(&self) -> PathBuf {
        self.data.join("matches")
    }

    pub fn register(&self) -> Register {
        Register::in_data_folder(&self.data)
    }

    pub fn box_checks(&self) -> PathBuf {
        self.data.join("box-checks")
    }
}

pub(crate) struct Shell {
    pub ctx: Context,
    pub equipment: Arc<dyn Equipment>,
    pub folders: Folders,
    pub settings: Settings,
    /// Changed only through `edit`.
    pub class: Class,
    pub words: Catalogue,
    pub preferences_open: bool,
    pub wants_dispute: bool,
    last_said: RefCell<String>,
    /// The settings as the voice and the words last had them.
    settled: Settings,
    /// The settings as the file last had them.
    stored: Settings,
    settings_file: Watched,
    class_file: Watched,
    notice: Option<String>,
    destination: Option<Destination>,
}

impl Shell {
    pub fn new(ctx: Context, equipment: Arc<dyn Equipment>, folders: Folders) -> Self {
        let settings = Settings::in_language(system_language());
        let mut shell = Self {
            ctx,
            equipment,
            settings_file: Watched::new(folders.settings()),
            class_file: Watched::new(folders.register().list()),
            folders,
            class: Class::default(),
            words: catalogue(settings.language),
            preferences_open: false,
            wants_dispute: false,
            last_said: RefCell::default(),
            settled: settings.clone(),
            stored: settings.clone(),
            settings,
            notice: None,
            destination: None,
        };
        shell.catch_up();
        shell.equipment.set_voice(shell.settings.voice.clone());
        shell.sweep_recordings();
        shell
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
        let loaded = Settings::load(&self.folders.settings());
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
            && let Some(class) = self.or_notice(self.folders.register().load())
        {
            self.class = class;
        }
    }

    /// Changes the class as it is stored now, and saves it. Returns whether the edit was allowed.
    pub fn edit(&mut self, edit: Edit) -> bool {
        let register = self.folders.register();
        let _lock = register.lock();
        self.catch_up_on_class();
        let before = self.class.clone();
        let result = self.class.apply(edit).map_err(|refusal| self.refuse(&refusal));
        if self.class != before {
            self.or_notice(register.save(&self.class));
            self.class_file.has_changed();
            self.ctx.request_repaint();
        }
        result.is_ok()
    }

    /// Deletes the recordings that no child has kept, in any window.
    pub fn sweep_recordings(&mut self) {
        let register = self.folders.register();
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
        self.ctx.request_repaint();
    }

    pub fn refuse(&mut self, refusal: &Refusal) {
        let why = refusal.worded(&self.words);
        self.say(&why);
        self.notify(why);
    }

    /// Deletes a player from the class and the settings at once, and then from every match.
    pub fn forget(&mut self, name: &str) -> Job<()> {
        let listed = [self.folders.register().forget(name), Settings::forget_in(&self.folders.settings(), name)];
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
    pub fn forget_everything(&mut self) -> Job<()> {
        self.change_settings(|settings| {
            settings.camera = None;
            settings.forget_lineups();
        });
        let register = self.folders.register();
        let _lock = register.lock();
        let class = register.delete();
        self.class = Class::default();
        let folders = self.folders.clone();
        Job::start(self, "delete", move |_| {
            let profiles = games::ALL.map(|game| folders.profile(game));
            let others = [folders.unusable_settings(), folders.box_checks()].into_iter().chain(profiles);
            let matches = History::delete_everything(&folders.matches()).map(drop);
            history::all_of([class, matches].into_iter().chain(others.map(|path| history::remove(&path)))).map(drop)
        })
    }

    /// Changes the settings without saving them.
    pub fn adjust_for_now(&mut self, adjust: impl FnOnce(&mut Settings)) {
        adjust(&mut self.settings);
        self.words = catalogue(self.settings.language);
        self.equipment.set_voice(self.settings.voice.clone());
        self.settled = self.settings.clone();
    }

    /// Follows up whatever this frame changed.
    pub fn settle(&mut self) {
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
    pub fn for_game(&self, stem: &str, game: GameKind) -> String {
        self.text(&format!("{stem}-{game}"))
    }

    pub fn say(&self, text: &str) {
        self.last_said.replace(text.to_owned());
        self.say_in_passing(text);
    }

    /// Says what is not worth repeating.
    pub fn say_in_passing(&self, text: &str) {
        let children: Vec<_> =
            self.class.children.iter().map(|child| speaker(&child.name, child.needs.clone())).collect();
        self.equipment.announce(Utterance::plain(text, self.settings.language).naming(&children));
    }

    /// Says a name as it would be said with these needs.
    pub fn say_name(&self, name: &str, needs: Needs) {
        self.equipment.announce(Utterance::plain(name, self.settings.language).naming([&speaker(name, needs)]));
    }

    pub fn repeat(&self) {
        self.say_in_passing(&self.last_said.borrow());
    }

    /// An error as a sentence that is safe to show.
    pub fn explain(&self, error: &anyhow::Error) -> String {
        self.cause(&error.into())
    }

    pub fn cause(&self, cause: &Cause) -> String {
        format!("{}.", capitalised(&cause.worded(self.settings.language)))
    }

    /// The players and house rules of this game's last match, without the children who are away.
    pub fn lineup(&self, game: GameKind) -> Lineup {
        let mut lineup = self.settings.lineup(game);
        lineup.remove_any(|name| self.class.is_away(name));
        lineup
    }

    pub fn narration(&self, listener: usize) -> Narration {
        Narration { language: self.settings.language, detail: self.settings.detail, listener }
    }

    /// What has been taught of this game's box, or the defaults.
    pub fn profile(&mut self, game: GameKind) -> Profile {
        let path = Some(self.folders.profile(game)).filter(|path| disk::exists(path));
        self.or_notice(Profile::open(game, path.as_deref())).unwrap_or_else(|| Profile::embedded(game))
    }

    pub fn save_profile(&mut self, profile: &Profile) {
        self.or_notice(profile.save(&self.folders.profile(profile.game)));
    }

    /// Saves what a match has added to `before`, unless another window has taught or deleted the profile since.
    pub fn save_taught(&mut self, before: &Profile, taught: &Profile) {
        let _lock = disk::lock(&self.folders.profile(taught.game));
        let path = Some(self.folders.profile(taught.game)).filter(|path| disk::exists(path));
        let stored = Profile::open(taught.game, path.as_deref()).ok();
        if stored.is_none_or(|stored| toml::to_string(&stored).ok() == toml::to_string(before).ok()) {
            self.save_profile(taught);
        }
    }

    /// Shows a line above the screen, in place of the one that is there.
    pub fn notify(&mut self, notice: String) {
        self.notice = Some(notice);
        self.ctx.request_repaint();
    }

    pub fn notify_saved(&mut self, path: &Path) {
        self.notify(self.fill("saved-in", &[("path", path.display().to_string().into())]));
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

    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    pub fn dismiss_notice(&mut self) {
        self.notice = None;
    }

    pub fn go(&mut self, destination: Destination) {
        self.destination = Some(destination);
        self.ctx.request_repaint();
    }

    pub fn take_destination(&mut self) -> Option<Destination> {
        self.destination.take()
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The voice heeds no seat.
fn speaker(name: &str, needs: Needs) -> Entrant {
    Entrant { name: name.to_owned(), seat: Seat::all().next().expect("there are seats"), needs }
}

fn catalogue(language: Language) -> Catalogue {
    Catalogue::new(language, &sentences(language))
}

fn system_language() -> Language {
    sys_locale::get_locales().find_map(|locale| Language::named(&locale)).unwrap_or_default()
}
