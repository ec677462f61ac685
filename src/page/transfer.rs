//! Journals and profiles on their way between the page and the native program.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::html::{Html, Used, node};
use super::protocol::Effect;
use crate::calibration::Profile;
use crate::engine::journal::{Keeping, Lines, Scorebook, is_journal};
use crate::fault::Fault;
use crate::games::{self, Listed, with_game};
use crate::platform::disk;
use crate::platform::web::files;
use crate::rules::GameKind;
use crate::storage;
use crate::ui::Shell;

/// Hands the user a file. The browser shows no type but this one in place of saving it.
pub fn download(name: &str, contents: &[u8]) {
    Effect::Download { name, r#type: "application/octet-stream" }.emit(contents);
}

/// Under the name that the native program would give it.
pub fn download_file(path: &Path, shell: &mut Shell) {
    if let Some(contents) = shell.or_notice(disk::read(path).map_err(Into::into)) {
        download(&path.file_name().unwrap_or_default().to_string_lossy(), &contents);
    }
}

/// Returns whether a file was opened. `told` is what the notice says of those before it.
pub fn show(html: &mut Html, shell: &mut Shell, told: &mut Vec<String>) -> bool {
    html.hint(&shell.text("page-transfer-how"));
    html.within(node("div.menu"), |html| {
        // With a list of types, an iPhone would offer no file of a type that it does not know.
        let chosen = html.chooser(&shell.text("page-open-file"), node("input").with("multiple", ""));
        for game in games::ALL {
            let label = shell.fill("page-save-profile", &[("game", shell.for_game("game", game).into())]);
            if disk::exists(&shell.folders.profile(game)) && html.button(&label) {
                download_file(&shell.folders.profile(game), shell);
            }
        }
        chosen.map(|file| open(file, shell, told)).is_some()
    })
}

fn open(Used { value: name, bytes }: Used, shell: &mut Shell, told: &mut Vec<String>) {
    let opened = if is_journal(&bytes) {
        open_journal(&name, &bytes, shell)
    } else if name.to_lowercase().ends_with(".toml") || storage::mentions(&bytes, "palette") {
        open_profile(Path::new(&name), bytes, shell)
    } else {
        Ok(shell.fill("page-other-file", &[("file", name.into())]))
    };
    let news = opened.unwrap_or_else(|error| shell.explain(&error));
    // Files that are chosen together come one at a time, and share a notice until it is dismissed.
    if shell.notice() != Some(&told.join(" ")) {
        told.clear();
    }
    if !told.contains(&news) {
        told.push(news);
    }
    shell.say(&told.join(" "));
    shell.notify(told.join(" "));
}

fn open_journal(name: &str, bytes: &[u8], shell: &Shell) -> Result<String> {
    let read = || {
        let lines = disk::parse_journal(bytes)?.0.context("it is empty")?;
        anyhow::Ok((lines.game()?.parse::<GameKind>()?, lines))
    };
    let (game, lines) = read().with_context(|| Fault::BadJournal { path: name.into() })?;
    let (text, stem) = (lines.to_text().into_bytes(), with_game!(game, G => checked_stem::<G>(name, lines))?);
    // A match that went on elsewhere takes its own place. One that went another way is kept beside it.
    let folder = shell.folders.matches();
    let known = disk::list(&folder)?.into_iter().find_map(|path| {
        let own = disk::read_journal(&path).ok()??.to_text().into_bytes();
        (own.starts_with(&text) || text.starts_with(&own)).then_some((path, own.len()))
    });
    let mut names = (1..).map(|number| folder.join(format!("{stem}-{number}.jsonl")));
    match known {
        Some((_, length)) if length >= text.len() => {}
        Some((path, _)) => disk::replace(&path, &text)?,
        None => disk::replace(&names.find(|path| !disk::exists(path)).unwrap_or_default(), &text)?,
    }
    Ok(shell.fill("page-opened-journal", &[("game", shell.for_game("game", game).into())]))
}

/// The start of its file's name, if it is a match that has begun and could be resumed.
fn checked_stem<G: Listed>(name: &str, lines: Lines) -> Result<String> {
    let text = lines.to_text().into_bytes();
    let ledger = lines.ledger::<G>().with_context(|| Fault::BadJournal { path: name.into() })?;
    ensure!(ledger.can_undo() || ledger.can_redo(), Fault::NoCall { path: name.into() });
    let header = ledger.header().clone();
    files::while_holding(Path::new(name), text, || Scorebook::open(header.setup, &Keeping::File(name.into())))?;
    Ok(format!("{}-{}", header.started_unix_s, G::NAME))
}

fn open_profile(name: &Path, bytes: Vec<u8>, shell: &mut Shell) -> Result<String> {
    let profile = files::while_holding(name, bytes, || Profile::read(name))?;
    shell.save_profile(&profile);
    Ok(shell.fill("page-opened-profile", &[("game", shell.for_game("game", profile.game).into())]))
}
