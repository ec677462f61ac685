//! The log file. Nothing that is logged may hold a name, a password or a picture.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use base::folders;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

const MOST_BYTES: u64 = 1 << 20;

pub fn path() -> Result<PathBuf> {
    Ok(folders::data()?.join("pugeye.log"))
}

/// `PUGEYE_LOG` sets the level. A program that calls `pugeye::run` keeps its own subscriber, if it has one.
pub fn start() {
    let Ok(path) = path() else { return };
    let level = std::env::var("PUGEYE_LOG").ok().filter(|level| !level.is_empty()).and_then(|level| level.parse().ok());
    // A log that cannot be written is no reason to stop a game, or to talk over it.
    let writer = move || open(&path).map_or_else(|_| Box::new(io::sink()) as Box<dyn Write>, |file| Box::new(file));
    let file = tracing_subscriber::fmt::layer().with_writer(writer).log_internal_errors(false);
    // Libraries may log addresses as they were given.
    let our_own = Targets::new().with_target("pugeye", level.unwrap_or(LevelFilter::INFO));
    tracing_subscriber::registry().with(file).with(our_own).try_init().ok();
}

/// It is opened for each line, so a command with nothing to log leaves no file. A full one is kept once, as `.old`.
fn open(path: &Path) -> io::Result<File> {
    if fs::metadata(path).is_ok_and(|file| file.len() > MOST_BYTES) {
        fs::rename(path, path.with_extension("log.old"))?;
    }
    path.parent().map(fs::create_dir_all).transpose()?;
    File::options().create(true).append(true).open(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_log_is_set_aside_once() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("data/pugeye.log");
        for _ in 0..3 {
            open(&path).unwrap().write_all(&vec![b'.'; MOST_BYTES as usize + 1]).unwrap();
        }
        let files = fs::read_dir(folder.path().join("data")).unwrap();
        let sizes: Vec<_> = files.map(|file| file.unwrap().metadata().unwrap().len()).collect();
        assert_eq!(sizes, [MOST_BYTES + 1; 2]);
    }
}
