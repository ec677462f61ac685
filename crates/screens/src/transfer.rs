//! Journals and profiles on their way from one copy of Pugeye to another.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use base::fault::Fault;
use base::{archive, disk, storage};
use engine::journal::{Lines, Scorebook, is_journal, parse_journal};
use household::Listed;
use household::history::Arrivals;
use vision::calibration::{Profile, game_of_profile};

use crate::Shell;
use crate::backup::Backups;
use crate::form::{File, Form, Text};

/// Returns whether a file was opened.
pub fn show(form: &mut dyn Form, shell: &mut Shell, backups: &mut Backups) -> bool {
    let mut chosen = None;
    form.card(|form| {
        form.text(Text::Heading, &shell.text("files"));
        form.text(Text::Hint, &shell.text("transfer-how"));
        form.buttons(|form| {
            chosen = form.open_file(shell, &shell.text("open-file"), &["jsonl", "toml"]);
            for game in shell.listed.clone().iter() {
                let label = shell.fill("save-profile", &[("game", shell.for_game("game", game.id).into())]);
                if disk::exists(&shell.folders.profile(game.id)) && form.button(&label) {
                    save(&shell.folders.profile(game.id), form, shell);
                }
            }
        });
    });
    if let Some(file) = chosen.take_if(|file| archive::is_archive(&file.contents)) {
        backups.open(file, shell);
    }
    chosen.map(|file| open(file, shell)).is_some()
}

pub fn save(path: &Path, form: &mut dyn Form, shell: &mut Shell) {
    if let Some(contents) = shell.or_notice(disk::read(path).map_err(Into::into)) {
        form.save_file(shell, File { name: path.file_name().unwrap_or_default().to_string_lossy().into(), contents });
    }
}

fn open(File { name, contents: bytes }: File, shell: &mut Shell) {
    let opened = if is_journal(&bytes) {
        open_journal(&name, &bytes, shell)
    } else if name.to_lowercase().ends_with(".toml") || storage::mentions(&bytes, "palette") {
        open_any_profile(&bytes, shell).with_context(|| Fault::BadProfile { path: name.clone() })
    } else {
        Ok(shell.fill("other-file", &[("file", name.as_str().into())]))
    };
    let news = opened.unwrap_or_else(|error| shell.explain(&error));
    shell.notify(news);
    shell.say(&shell.notices().join(" "));
}

fn open_journal(name: &str, bytes: &[u8], shell: &Shell) -> Result<String> {
    let read = || {
        let lines = parse_journal(bytes)?.0.context("it is empty")?;
        anyhow::Ok((shell.listed.named(lines.game()?)?.id, lines))
    };
    let (game, lines) = read().with_context(|| Fault::BadJournal { path: name.into() })?;
    let started = (shell.game(game).check_journal)(name, lines.clone())?;
    Arrivals::to(&shell.folders.matches())?.add(&format!("{started}-{game}"), lines)?;
    Ok(shell.fill("opened-journal", &[("game", shell.for_game("game", game).into())]))
}

/// When the match started, if it is one that has begun and could be resumed.
pub fn check_journal<G: Listed>(name: &str, lines: Lines) -> Result<u64> {
    let book = lines.ledger::<G>().and_then(Scorebook::of).with_context(|| Fault::BadJournal { path: name.into() })?;
    ensure!(book.ledger().can_undo() || book.ledger().can_redo(), Fault::NoCall { path: name.into() });
    Ok(book.ledger().header().started_unix_s)
}

fn open_any_profile(bytes: &[u8], shell: &mut Shell) -> Result<String> {
    let text = storage::text_of(bytes)?;
    let game = shell.listed.named(&game_of_profile(&text)?.to_string())?.id;
    (shell.game(game).open_profile)(&text, shell)?;
    Ok(shell.fill("opened-profile", &[("game", shell.for_game("game", game).into())]))
}

pub fn open_profile<G: Listed>(text: &str, shell: &mut Shell) -> Result<()> {
    Profile::parse(text).map(|profile| shell.save_profile::<G>(&profile))
}
