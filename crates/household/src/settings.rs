//! What the dashboard remembers from one evening to the next.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use base::fault::Fault;
use base::language::Language;
use base::names::same_name;
use base::seat::Seat;
use base::{GameId, disk, storage};
use engine::journal::{Entrant, Needs, Setup};
use engine::narrator::Detail;
use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Deserializer, Serialize};
use speech::hearing::HearingSettings;
use speech::voice::VoiceSettings;

use crate::{Games, Listed};

const VERSION: i64 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: i64,
    #[serde(deserialize_with = "language")]
    pub language: Language,
    #[serde(deserialize_with = "word")]
    pub detail: Detail,
    #[serde(deserialize_with = "word")]
    pub look: Look,
    /// From 100 to 200.
    pub text_percent: u16,
    pub reduced_motion: bool,
    /// Whether the voice names each control that the keyboard reaches.
    pub speak_controls: bool,
    /// Whether the page may use a voice that sends its words to a server.
    pub online_voice: bool,
    pub voice: VoiceSettings,
    pub hearing: HearingSettings,
    /// `None` when the dashboard only keeps score.
    pub camera: Option<Camera>,
    #[serde(flatten, skip_deserializing)]
    lineups: Lineups,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Look {
    #[default]
    System,
    Light,
    Dark,
    HighContrast,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    /// What `source::open` takes. It may hold a password, so show it only through `hide_passwords`.
    pub source: String,
    #[serde(default)]
    pub mirrored: bool,
}

/// Each game's, by the name of its section.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
struct Lineups(BTreeMap<String, Lineup>);

/// The players and house rules of the last match of one game.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lineup {
    /// Only the game knows their fields.
    #[serde(flatten)]
    house_rules: toml::Table,
    /// The player from whose seat places are named.
    pub listener: usize,
    pub players: Vec<Regular>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Regular {
    pub name: String,
    pub seat: Seat,
    /// What they start with on top of what everyone does, in a game that allows it.
    #[serde(default, rename = "extra_bones")]
    pub head_start: u8,
    /// A child of the class has them from there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub needs: Needs,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            language: Language::default(),
            detail: Detail::default(),
            look: Look::default(),
            text_percent: 100,
            reduced_motion: false,
            speak_controls: true,
            online_voice: false,
            voice: VoiceSettings::default(),
            hearing: HearingSettings::default(),
            camera: None,
            lineups: Lineups::default(),
        }
    }
}

impl Settings {
    pub const FILE_NAME: &str = "settings.toml";

    pub fn in_language(language: Language) -> Self {
        Self { language, ..Self::default() }
    }

    /// `None` if nothing has been saved yet.
    pub fn load(path: &Path, games: &Games) -> Result<Option<Self>> {
        if !disk::exists(path) {
            return Ok(None);
        }
        let read = storage::read_text(path).and_then(|text| Self::parse(&text, games));
        read.map(Some).with_context(|| Fault::BadSettings { path: path.display().to_string() })
    }

    pub(crate) fn parse(text: &str, games: &Games) -> Result<Self> {
        let mut settings: Self = storage::parse_toml(text, VERSION)?;
        for game in games.iter() {
            if let Some(lineup) = storage::parse_section(text, &section_of(game.id))? {
                (game.check_house_rules)(&lineup)?;
                settings.set_lineup(game.id, lineup);
            }
        }
        settings.text_percent = settings.text_percent.clamp(100, 200);
        settings.voice = settings.voice.in_range();
        Ok(settings)
    }

    /// These settings on the device that has `own`. Its camera, which may hold a password, its paths, and its leave to
    /// listen or to go online do not travel.
    pub(crate) fn moved_to(mut self, own: &Self) -> Self {
        let players = self.lineups.0.values_mut().flat_map(|lineup| &mut lineup.players);
        players.for_each(|player| player.needs.recording = None);
        let hearing = HearingSettings { own_words: self.hearing.own_words, ..own.hearing.clone() };
        Self { camera: own.camera.clone(), online_voice: own.online_voice, hearing, ..self }
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        storage::write_toml(path, self, VERSION).with_context(|| format!("cannot save the settings {}", path.display()))
    }

    /// Makes here the changes that led from `before` to `after`, and no others.
    pub fn follow(&mut self, before: &Self, after: &Self) {
        macro_rules! follow {
            ($($field:ident),*) => {
                // A setting that is not listed does not compile.
                let Self { version: _, lineups: _, $($field),* } = after;
                $(if *$field != before.$field { self.$field.clone_from($field) })*
            };
        }
        follow!(
            language,
            detail,
            look,
            text_percent,
            reduced_motion,
            speak_controls,
            online_voice,
            voice,
            hearing,
            camera
        );
        for section in before.lineups.0.keys().chain(after.lineups.0.keys()).cloned() {
            match after.lineups.0.get(&section) {
                lineup if lineup == before.lineups.0.get(&section) => None,
                Some(lineup) => self.lineups.0.insert(section, lineup.clone()),
                None => self.lineups.0.remove(&section),
            };
        }
    }

    /// Takes a player out of the stored settings, and deletes an unusable copy that may name them.
    /// Returns whether either did.
    pub fn forget_in(path: &Path, name: &str, games: &Games) -> Result<bool> {
        let _lock = disk::lock(path);
        let mut settings = match Self::load(path, games) {
            Err(error) if storage::file_mentions(path, name) => return Err(error),
            loaded => loaded.ok().flatten().unwrap_or_default(),
        };
        let was_there = settings.forget_player(name);
        if was_there {
            settings.save(path)?;
        }
        let copy = storage::unusable_copy(path);
        let is_named = was_there || storage::file_mentions(&copy, name);
        if is_named {
            crate::history::remove(&copy)?;
        }
        Ok(is_named)
    }

    pub fn lineup(&self, game: GameId) -> Lineup {
        self.lineups.0.get(&section_of(game)).cloned().unwrap_or_default()
    }

    pub fn set_lineup(&mut self, game: GameId, lineup: Lineup) {
        self.lineups.0.insert(section_of(game), lineup);
    }

    pub fn forget_lineups(&mut self) {
        self.lineups.0.clear();
    }

    pub fn rename_player(&mut self, old: &str, new: &str) {
        let players = self.lineups.0.values_mut().flat_map(|lineup| &mut lineup.players);
        players.filter(|player| same_name(&player.name, old)).for_each(|player| new.clone_into(&mut player.name));
    }

    /// Returns whether they were there.
    pub fn forget_player(&mut self, name: &str) -> bool {
        let lineups = self.lineups.0.values_mut();
        lineups.fold(false, |found, lineup| lineup.remove_any(|other| same_name(other, name)) | found)
    }
}

fn is_default(needs: &Needs) -> bool {
    *needs == Needs::default()
}

fn section_of(game: GameId) -> String {
    game.to_string().replace('-', "_")
}

impl Lineup {
    /// The set-up of a match that can start.
    pub fn setup<G: Listed>(&self) -> Result<Setup<G>> {
        let players = self.players.iter().map(Regular::entrant).collect();
        let setup = Setup { variant: G::variant(self)?, ..Setup::new(players) };
        setup.check_new().map(|()| setup)
    }

    pub fn house_rules<T: DeserializeOwned>(&self) -> Result<T> {
        self.house_rules.clone().try_into().map_err(|error| anyhow!("{}", error.message()))
    }

    /// They must be a struct that TOML can hold.
    pub fn set_house_rules(&mut self, rules: &impl Serialize) {
        self.house_rules = toml::Table::try_from(rules).unwrap_or_default();
    }

    /// Returns whether there was any such player.
    pub fn remove_any(&mut self, goes: impl Fn(&str) -> bool) -> bool {
        let count = self.players.len();
        while let Some(index) = self.players.iter().position(|player| goes(&player.name)) {
            self.remove(index);
        }
        self.players.len() < count
    }

    pub fn remove(&mut self, index: usize) {
        self.players.remove(index);
        self.listener = if self.listener == index { 0 } else { self.listener - usize::from(self.listener > index) };
    }
}

impl Regular {
    fn entrant(&self) -> Entrant {
        Entrant { name: self.name.trim().to_owned(), seat: self.seat, needs: self.needs.clone() }
    }
}

/// One of a setting's choices as someone types it, such as `High Contrast`.
fn choice<T: DeserializeOwned, E: serde::de::Error>(typed: &str) -> Result<T, E> {
    T::deserialize(typed.trim().to_lowercase().replace([' ', '_'], "-").into_deserializer())
}

fn word<'de, D: Deserializer<'de>, T: DeserializeOwned>(from: D) -> Result<T, D::Error> {
    choice(&String::deserialize(from)?)
}

pub fn words<'de, D: Deserializer<'de>, T: DeserializeOwned>(from: D) -> Result<Vec<T>, D::Error> {
    Vec::<String>::deserialize(from)?.iter().map(|typed| choice(typed)).collect()
}

fn language<'de, D: Deserializer<'de>>(from: D) -> Result<Language, D::Error> {
    let typed = String::deserialize(from)?;
    Language::named(&typed).map_or_else(|| choice(&typed), Ok)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_choice_may_be_typed_in_any_letter_case() {
        let read = |lines: &str| storage::parse_toml::<Settings>(&format!("version = 1\n{lines}"), VERSION);
        let typed = read("detail = 'FULL '\nlook = 'High Contrast'").unwrap();
        assert_eq!((typed.detail, typed.look), (Detail::Full, Look::HighContrast));
        for name in ["FR", " fr-CA", "fr_FR.UTF-8", "French", "Français"] {
            assert_eq!(read(&format!("language = '{name}'")).unwrap().language, Language::French, "{name}");
        }
        let refusal = read("language = 'Frisian'").unwrap_err().to_string();
        assert!(refusal.starts_with("line 2") && refusal.contains("`en` or `fr`"), "{refusal}");
    }
}
