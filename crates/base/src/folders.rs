//! Where Pugeye keeps its files. The folders may not exist yet.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use directories::ProjectDirs;

/// Settings and profiles.
pub fn config() -> Result<PathBuf> {
    locate("config", ProjectDirs::config_dir)
}

/// Journals and downloaded voices.
pub fn data() -> Result<PathBuf> {
    locate("data", ProjectDirs::data_dir)
}

fn locate(name: &str, usual: fn(&ProjectDirs) -> &Path) -> Result<PathBuf> {
    if let Some(home) = std::env::var_os("PUGEYE_HOME").filter(|home| !home.is_empty()) {
        return Ok(Path::new(&home).join(name));
    }
    let folders = ProjectDirs::from("", "", "pugeye")
        .context("this account has no home folder: set PUGEYE_HOME to a folder for Pugeye's files")?;
    Ok(usual(&folders).to_owned())
}
