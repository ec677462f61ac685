//! Checks a backup whole, and only then adds it to what is stored.

use anyhow::{Context, Result, bail, ensure};
use base::archive::{self, Files};
use base::fault::Fault;
use base::{disk, storage};
use engine::journal::{Lines, parse_journal};

use super::*;
use crate::class::Class;
use crate::history::{Arrivals, Register};
use crate::settings::Settings;
use crate::{Folders, Games, Listing};

/// One that has been checked, and the place where it is to go.
pub struct Backup {
    folders: Folders,
    games: Games,
    settings: Option<Settings>,
    class: Option<Class>,
    recordings: Files,
    profiles: Vec<(Listing, String)>,
    matches: Vec<(String, Lines)>,
}

/// What there is only one of, so that the backup's can come only in place of the stored one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Part {
    Settings,
    Class,
    Profile(GameId),
}

impl Backup {
    /// Changes nothing.
    pub fn open(name: &str, bytes: &[u8], folders: &Folders, games: &Games) -> Result<Self> {
        let bad = || Fault::BadBackup { path: name.into() };
        ensure!(bytes.len() as u64 <= MOST_BYTES, Fault::NotBackup { path: name.into() });
        let files = archive::unpack(bytes, INDEX).with_context(bad)?.ok_or(Fault::NotBackup { path: name.into() })?;
        Self::read(files, folders, games).with_context(bad)
    }

    fn read(mut files: Files, folders: &Folders, games: &Games) -> Result<Self> {
        let index: Index = storage::parse_toml(&storage::text_of(&files[INDEX])?, VERSION)?;
        let (settings, class, recordings, profiles, matches) = Default::default();
        let mut backup =
            Self { folders: folders.clone(), games: games.clone(), settings, class, recordings, profiles, matches };
        for name in index.files {
            let contents = files.remove(&name).with_context(|| format!("{name} is missing"))?;
            backup.take_in(&name, contents).context(name)?;
        }
        Ok(backup)
    }

    fn take_in(&mut self, entry: &str, contents: Vec<u8>) -> Result<()> {
        let text = || storage::text_of(&contents);
        match entry.split_once('/') {
            None if entry == SETTINGS => self.settings = Some(Settings::parse(&text()?, &self.games)?),
            None if entry == CLASS => self.class = Some(self.register().parse(&text()?)?),
            Some((RECORDINGS, name)) if is_plain(name, ".wav") => drop(self.recordings.insert(name.into(), contents)),
            Some((MATCHES, name)) if is_plain(name, ".jsonl") => {
                let lines = parse_journal(&contents)?.0.context("it is empty")?;
                (self.games.named(lines.game()?)?.read_match)(name.as_ref(), lines.clone())?;
                self.matches.push((name.into(), lines));
            }
            _ => {
                let Some(&game) = self.games.iter().find(|game| profile_entry(game.id) == entry) else {
                    bail!("no backup holds such a file");
                };
                (game.check_profile)(&text()?)?;
                self.profiles.push((game, text()?));
            }
        }
        Ok(())
    }

    fn register(&self) -> Register {
        Register::in_data_folder(&self.folders.data, &self.games)
    }

    /// What is stored here already, and differs from the backup's.
    pub fn conflicts(&self) -> Result<Vec<Part>> {
        let mut parts = Vec::new();
        if let Some(theirs) = &self.settings {
            let own = Settings::load(&self.folders.settings(), &self.games);
            let is_same = |own: Settings| theirs.clone().moved_to(&own) == own.clone().moved_to(&own);
            parts.push((Part::Settings, own.map(|own| own.is_none_or(is_same))));
        }
        if let Some(theirs) = &self.class {
            parts.push((Part::Class, self.register().read().map(|own| own.children.is_empty() || own == *theirs)));
        }
        for (game, theirs) in self.profiles.iter().filter(|(game, _)| disk::exists(&self.folders.profile(game.id))) {
            let own = storage::read_text(&self.folders.profile(game.id));
            parts.push((
                Part::Profile(game.id),
                own.and_then(|own| (game.check_profile)(&own).map(|()| own == *theirs)),
            ));
        }
        let conflict = |(part, is_free): (Part, Result<bool>)| match is_free {
            Ok(true) => None,
            // A newer release's files are never replaced.
            Err(error) if matches!(error.root_cause().downcast_ref(), Some(Fault::NewerFile { .. })) => {
                Some(Err(error))
            }
            _ => Some(Ok(part)),
        };
        parts.into_iter().filter_map(conflict).collect()
    }

    /// Of the conflicts, it takes only those that are to be `replaced`. Returns how many matches were new or went further.
    pub fn restore(self, replaced: &[Part]) -> Result<usize> {
        let (register, settings_path) = (self.register(), self.folders.settings());
        let _locks = (register.lock(), disk::lock(&settings_path));
        let conflicts = self.conflicts()?;
        let is_taken = |part: Part| replaced.contains(&part) || !conflicts.contains(&part);

        let (mut arrivals, mut count) = (Arrivals::to(&self.folders.matches())?, 0);
        for (name, lines) in self.matches {
            count += usize::from(arrivals.add(name.trim_end_matches(".jsonl"), lines)?);
        }
        if let Some(class) = self.class.filter(|_| is_taken(Part::Class)) {
            for (name, sound) in &self.recordings {
                storage::replace(&register.recordings().join(name), sound)?;
            }
            register.save(&class)?;
        }
        for (game, text) in self.profiles.iter().filter(|(game, _)| is_taken(Part::Profile(game.id))) {
            storage::replace(&self.folders.profile(game.id), text.as_bytes())?;
        }
        if let Some(settings) = self.settings.filter(|_| is_taken(Part::Settings)) {
            let own = Settings::load(&settings_path, &self.games).ok().flatten().unwrap_or_default();
            settings.moved_to(&own).save(&settings_path)?;
        }
        Ok(count)
    }
}
