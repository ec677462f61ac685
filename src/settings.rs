//! What the dashboard remembers from one evening to the next.

use std::path::Path;

use anyhow::{Context, Result};
use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Deserializer, Serialize};

use crate::engine::journal::{Entrant, Setup};
use crate::engine::narrator::{Detail, Language};
use crate::rules::{Dog, GameKind};
use crate::seat::Seat;
use crate::storage;
use crate::voice::VoiceSettings;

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
    pub voice: VoiceSettings,
    /// `None` when the dashboard only keeps score.
    pub camera: Option<Camera>,
    pub dog_rush: Lineup,
    pub tongues_out: Lineup,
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

/// The players and house rules of the last match of one game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lineup {
    #[serde(deserialize_with = "words")]
    pub dogs: Vec<Dog>,
    pub touch_s: Option<u16>,
    pub players_call: bool,
    pub steal: bool,
    /// The player from whose seat places are named.
    pub listener: usize,
    pub players: Vec<Regular>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Regular {
    pub name: String,
    pub seat: Seat,
    /// Dog Rush: bones on top of the one that everyone starts with.
    #[serde(default)]
    pub extra_bones: u8,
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
            voice: VoiceSettings::default(),
            camera: None,
            dog_rush: Lineup::default(),
            tongues_out: Lineup::default(),
        }
    }
}

impl Default for Lineup {
    fn default() -> Self {
        let dogs = Dog::ALL.to_vec();
        Self { dogs, touch_s: None, players_call: false, steal: false, listener: 0, players: Vec::new() }
    }
}

impl Settings {
    pub const FILE_NAME: &str = "settings.toml";

    /// `None` if nothing has been saved yet.
    pub fn load(path: &Path) -> Result<Option<Self>> {
        if !path.exists() {
            return Ok(None);
        }
        let mut settings: Self =
            storage::read_toml(path, VERSION).with_context(|| format!("cannot use the settings {}", path.display()))?;
        settings.text_percent = settings.text_percent.clamp(100, 200);
        settings.voice = settings.voice.in_range();
        Ok(Some(settings))
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        storage::write_toml(path, self, VERSION).with_context(|| format!("cannot save the settings {}", path.display()))
    }

    pub fn lineup(&self, game: GameKind) -> &Lineup {
        match game {
            GameKind::DogRush => &self.dog_rush,
            GameKind::TonguesOut => &self.tongues_out,
        }
    }

    pub fn lineup_mut(&mut self, game: GameKind) -> &mut Lineup {
        match game {
            GameKind::DogRush => &mut self.dog_rush,
            GameKind::TonguesOut => &mut self.tongues_out,
        }
    }

    pub fn forget_player(&mut self, name: &str) {
        for lineup in [&mut self.dog_rush, &mut self.tongues_out] {
            while let Some(index) = lineup.players.iter().position(|player| player.entrant().is_called(name)) {
                lineup.remove(index);
            }
        }
    }
}

impl Lineup {
    /// It has yet to be checked.
    pub fn setup(&self, game: GameKind) -> Setup {
        let ahead = self.players.iter().enumerate().filter(|(_, player)| player.extra_bones > 0);
        Setup {
            dogs: self.dogs.clone(),
            head_starts: ahead.map(|(index, player)| (index, player.extra_bones.saturating_add(1))).collect(),
            touch_s: self.touch_s,
            steal: self.steal,
            ..Setup::new(game, self.players.iter().map(Regular::entrant).collect())
        }
    }

    pub fn remove(&mut self, index: usize) {
        self.players.remove(index);
        self.listener = if self.listener == index { 0 } else { self.listener - usize::from(self.listener > index) };
    }
}

impl Regular {
    fn entrant(&self) -> Entrant {
        Entrant { name: self.name.trim().to_owned(), seat: self.seat }
    }
}

/// One of a setting's choices as someone types it, such as `High Contrast`.
fn choice<T: DeserializeOwned, E: serde::de::Error>(typed: &str) -> Result<T, E> {
    T::deserialize(typed.trim().to_lowercase().replace([' ', '_'], "-").into_deserializer())
}

fn word<'de, D: Deserializer<'de>, T: DeserializeOwned>(from: D) -> Result<T, D::Error> {
    choice(&String::deserialize(from)?)
}

fn words<'de, D: Deserializer<'de>, T: DeserializeOwned>(from: D) -> Result<Vec<T>, D::Error> {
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
        let typed = read("detail = 'FULL '\nlook = 'High Contrast'\ndog_rush.dogs = ['Red', ' PINK']").unwrap();
        assert_eq!((typed.detail, typed.look), (Detail::Full, Look::HighContrast));
        assert_eq!(typed.dog_rush.dogs, [Dog::Red, Dog::Pink]);
        for name in ["FR", " fr-CA", "fr_FR.UTF-8", "French", "Français"] {
            assert_eq!(read(&format!("language = '{name}'")).unwrap().language, Language::French, "{name}");
        }
        let refusal = read("language = 'Frisian'").unwrap_err().to_string();
        assert!(refusal.starts_with("line 2") && refusal.contains("`en` or `fr`"), "{refusal}");
    }
}
