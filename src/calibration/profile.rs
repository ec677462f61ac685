//! The stored form of a calibration.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::rules::{Color, GameKind};
use crate::storage;

const VERSION: i64 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    version: i64,
    pub game: GameKind,
    /// The dogs' colours, or those of the dice and tongues.
    pub palette: Vec<Swatch>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Swatch {
    pub name: Color,
    pub rgb: [u8; 3],
}

impl Profile {
    /// The defaults that are built into the program.
    pub fn embedded(game: GameKind) -> Self {
        let text = match game {
            GameKind::DogRush => include_str!("../../calibration/dog-rush.toml"),
            GameKind::TonguesOut => include_str!("../../calibration/tongues-out.toml"),
        };
        storage::parse_toml(text, VERSION).expect("the embedded profiles are checked by a test")
    }

    /// The profile at `path`, or the defaults without one.
    pub fn open(game: GameKind, path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::embedded(game)) };
        let read = || {
            let profile: Self = storage::read_toml(path, VERSION)?;
            ensure!(profile.game == game, "it is for {}, not {game}", profile.game);
            Ok(profile)
        };
        read()
            .with_context(|| format!("cannot use the profile {} (`pugeye calibrate` makes a new one)", path.display()))
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        storage::write_toml(path, self, VERSION)
            .with_context(|| format!("cannot write the profile {} (choose another place)", path.display()))
    }
}
