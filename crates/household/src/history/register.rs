//! The folder that keeps the class list and the recordings of its names.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use base::language::{Catalogue, Language};
use base::{disk, storage};

use crate::Games;
use crate::class::{self, Class};

const MOST_BYTES: u64 = 16 << 20;

#[derive(Debug, Clone)]
pub struct Register {
    folder: PathBuf,
    games: Games,
}

impl Register {
    pub fn in_data_folder(data: &Path, games: &Games) -> Self {
        Self { folder: data.join("class"), games: games.clone() }
    }

    pub fn list(&self) -> PathBuf {
        self.folder.join("class.toml")
    }

    /// A copy of a list that could not be read, since the next change replaces it.
    pub fn unusable_list(&self) -> PathBuf {
        storage::unusable_copy(&self.list())
    }

    pub fn recordings(&self) -> PathBuf {
        self.folder.join("names")
    }

    /// Hold it from reading the class until saving, sweeping or deleting it.
    pub fn lock(&self) -> disk::Lock {
        disk::lock(&self.folder)
    }

    pub fn load(&self) -> Result<Class> {
        self.read().or_else(|error| storage::copy_as_unusable(&self.list()).and(Err(error)))
    }

    pub(crate) fn read(&self) -> Result<Class> {
        if !disk::exists(&self.list()) {
            return Ok(Class::default());
        }
        let read = storage::read_text(&self.list()).and_then(|text| self.parse(&text));
        read.with_context(|| format!("cannot read the class list {}", self.list().display()))
    }

    pub(crate) fn parse(&self, text: &str) -> Result<Class> {
        let english = || Catalogue::new(Language::English, &[class::sentences(Language::English)]);
        let mut class: Class = storage::parse_toml(text, class::VERSION)?;
        if let Some(tournament) = &mut class.tournament {
            let game = self.games.named(&tournament.game.to_string())?;
            (tournament.game, tournament.most_players) = (game.id, game.most_players);
        }
        let mut class =
            class.checked().map_err(|refusal| anyhow!("{}", refusal.worded(&english()).trim_end_matches('.')))?;
        // The folder may have been copied from another computer.
        for recording in class.children.iter_mut().filter_map(|child| child.needs.recording.as_mut()) {
            *recording = self.recordings().join(recording.to_string_lossy().rsplit(['/', '\\']).next().unwrap_or(""));
        }
        Ok(class)
    }

    pub fn save(&self, class: &Class) -> Result<()> {
        storage::write_toml(&self.list(), class, class::VERSION)
            .with_context(|| format!("cannot save the class list {}", self.list().display()))?;
        self.sweep(class)
    }

    /// Deletes every recording that no child has kept, in this list or in one that is yet to be mended.
    pub fn sweep(&self, class: &Class) -> Result<()> {
        let unusable = disk::read_start(&self.unusable_list(), MOST_BYTES).unwrap_or_default();
        let unusable = String::from_utf8_lossy(&unusable);
        for path in disk::list(&self.recordings()).unwrap_or_default() {
            let is_kept = class.children.iter().any(|child| child.needs.recording.as_ref() == Some(&path));
            if !is_kept && !unusable.contains(&*path.file_name().unwrap_or_default().to_string_lossy()) {
                remove(&path)?;
            }
        }
        Ok(())
    }

    /// Takes a child out of the class, and out of every file here. Returns whether any named them.
    pub fn forget(&self, name: &str) -> Result<bool> {
        let _lock = self.lock();
        let class = match self.read() {
            Err(error) if storage::file_mentions(&self.list(), name) => return Err(error),
            read => read.ok(),
        };
        let child = class.as_ref().and_then(|class| class.called(name)).map(|child| child.id);
        if child.is_none() && !storage::file_mentions(&self.unusable_list(), name) {
            return Ok(false);
        }
        remove(&self.unusable_list())?;
        match (class, child) {
            (Some(mut class), Some(child)) => {
                class.apply(class::Edit::Remove { child }).ok();
                self.save(&class)?;
            }
            (Some(class), None) => self.sweep(&class)?,
            // Which recordings it keeps is unknown.
            (None, _) => {}
        }
        Ok(true)
    }

    pub fn delete(&self) -> Result<()> {
        remove(&self.folder)
    }
}

pub fn remove(path: &Path) -> Result<()> {
    disk::remove(path).with_context(|| format!("cannot delete {} (delete it by hand)", path.display()))
}
