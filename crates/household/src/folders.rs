//! Where each thing is kept.

use std::path::PathBuf;

use base::{GameId, storage};

use crate::settings::Settings;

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

    pub fn profile(&self, game: GameId) -> PathBuf {
        self.config.join(format!("{game}.toml"))
    }

    pub fn matches(&self) -> PathBuf {
        self.data.join("matches")
    }

    pub fn box_checks(&self) -> PathBuf {
        self.data.join("box-checks")
    }
}
