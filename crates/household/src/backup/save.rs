//! Gathers a household's files into a backup.

use anyhow::{Context, Result, ensure};
use base::archive::{self, Files};
use base::fault::{Cause, Fault};
use base::{disk, storage};
use engine::journal::read_journal;

use super::*;
use crate::history::{History, Register};
use crate::settings::Settings;
use crate::{Folders, Games, Listing};

pub struct Saved {
    pub contents: Vec<u8>,
    /// One for each file that could not be read. It does not keep the others from being saved.
    pub left_out: Vec<Cause>,
}

pub fn save(folders: &Folders, games: &Games) -> Result<Saved> {
    let (mut files, history) = (Files::new(), History::read(&folders.matches(), games)?);
    let mut steps = vec![add_settings(&mut files, folders, games), add_class(&mut files, folders, games)];
    steps.extend(games.iter().map(|game| add_profile(&mut files, folders, game)));
    steps.extend(history.matches.iter().map(|past| add_match(&mut files, &past.path)));
    let left_out = steps.into_iter().filter_map(Result::err).map(Cause::from).chain(history.unreadable).collect();

    let index = Index { version: VERSION, files: files.keys().cloned().collect() };
    files.insert(INDEX.into(), toml::to_string_pretty(&index)?.into());
    let contents = archive::pack(&files)?;
    ensure!(contents.len() as u64 <= MOST_BYTES, Fault::LargeBackup);
    Ok(Saved { contents, left_out })
}

fn add_settings(files: &mut Files, folders: &Folders, games: &Games) -> Result<()> {
    if let Some(settings) = Settings::load(&folders.settings(), games)? {
        files.insert(SETTINGS.into(), toml::to_string(&settings.moved_to(&Settings::default()))?.into());
    }
    Ok(())
}

fn add_class(files: &mut Files, folders: &Folders, games: &Games) -> Result<()> {
    let mut class = Register::in_data_folder(&folders.data, games).read()?;
    for child in &mut class.children {
        let Some(path) = child.needs.recording.take() else { continue };
        let Ok(sound) = disk::read(&path) else { continue };
        let name = Some(name_of(&path)).filter(|name| is_plain(name, ".wav"));
        let name = name.unwrap_or_else(|| format!("child-{}.wav", child.id.0));
        files.insert(format!("{RECORDINGS}/{name}"), sound);
        child.needs.recording = Some(name.into());
    }
    if !class.children.is_empty() {
        files.insert(CLASS.into(), toml::to_string(&class)?.into());
    }
    Ok(())
}

fn add_profile(files: &mut Files, folders: &Folders, game: &Listing) -> Result<()> {
    let path = folders.profile(game.id);
    if disk::exists(&path) {
        let text = storage::read_text(&path).and_then(|text| (game.check_profile)(&text).map(|()| text));
        let text = text.with_context(|| Fault::BadProfile { path: path.display().to_string() })?;
        files.insert(profile_entry(game.id), text.into());
    }
    Ok(())
}

/// It keeps its name, by which the class knows it.
fn add_match(files: &mut Files, path: &Path) -> Result<()> {
    let lines = read_journal(path).with_context(|| Fault::BadJournal { path: path.display().to_string() })?;
    let name = Some(name_of(path)).filter(|name| is_plain(name, ".jsonl"));
    let name = name.unwrap_or_else(|| format!("renamed-{}.jsonl", files.len()));
    files.extend(lines.map(|lines| (format!("{MATCHES}/{name}"), lines.without_recordings().to_text().into())));
    Ok(())
}
