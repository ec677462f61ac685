//! `pugeye backup`: saves everything as one file, and restores it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use base::{disk, folders};
use household::Folders;
use household::backup::{self, Backup, Part};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Save the settings, the class, the matches and the profiles in a new ZIP file
    Save { file: PathBuf },
    /// Add what such a file holds, from the page or the window
    Restore {
        file: PathBuf,
        /// Where the settings, the class or a profile differ, take the backup's
        #[arg(long, conflicts_with = "keep")]
        replace: bool,
        /// Where they differ, keep those that are here
        #[arg(long)]
        keep: bool,
    },
}

pub fn run(args: Args) -> Result<()> {
    let folders = Folders { config: folders::config()?, data: folders::data()?, personal: Vec::new() };
    match args.task {
        Task::Save { file } => save(&file, &folders),
        Task::Restore { file, replace, keep } => restore(&file, &folders, (replace || keep).then_some(replace)),
    }
}

fn save(file: &Path, folders: &Folders) -> Result<()> {
    ensure!(!disk::exists(file), "{} is there already: choose another name", file.display());
    let saved = backup::save(folders, &games::listed())?;
    disk::replace(file, &saved.contents).with_context(|| format!("cannot write {}", file.display()))?;
    saved.left_out.iter().for_each(|cause| eprintln!("pugeye: left out of the backup: {cause}"));
    println!("Saved in {}", file.display());
    Ok(())
}

fn restore(file: &Path, folders: &Folders, replaces: Option<bool>) -> Result<()> {
    let name = file.display().to_string();
    let bytes = disk::read_start(file, backup::MOST_BYTES + 1).with_context(|| format!("cannot read {name}"))?;
    let backup = Backup::open(&name, &bytes, folders, &games::listed())?;
    let conflicts = backup.conflicts()?;
    let in_words = |part: &Part| match part {
        Part::Settings => "the settings".to_owned(),
        Part::Class => "the class".to_owned(),
        Part::Profile(game) => format!("the profile of {game}"),
    };
    ensure!(
        conflicts.is_empty() || replaces.is_some(),
        "nothing was restored, since these differ from the backup's: {}; add --keep or --replace",
        conflicts.iter().map(in_words).collect::<Vec<_>>().join(", ")
    );
    let count = backup.restore(if replaces == Some(true) { &conflicts } else { &[] })?;
    println!("Restored. Matches added: {count}");
    Ok(())
}
