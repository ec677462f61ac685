//! All that a household keeps, as one file: the settings, the class with its recordings, the matches and the profiles.

mod restore;
mod save;

use std::path::Path;

use base::GameId;
pub use restore::{Backup, Part};
pub use save::{Saved, save};
use serde::{Deserialize, Serialize};

/// The most that the page and the window take of a chosen file.
pub const MOST_BYTES: u64 = 16 << 20;

const VERSION: i64 = 1;
const INDEX: &str = "pugeye-backup.toml";
const SETTINGS: &str = "settings.toml";
const CLASS: &str = "class.toml";
const RECORDINGS: &str = "names";
const MATCHES: &str = "matches";

#[derive(Serialize, Deserialize)]
struct Index {
    version: i64,
    /// A ZIP file checks each file's contents, but not its name, nor that none is missing.
    files: Vec<String>,
}

fn profile_entry(game: GameId) -> String {
    format!("profiles/{game}.toml")
}

/// Whether this can only be a file in the folder that it is joined to, on any system.
fn is_plain(name: &str, extension: &str) -> bool {
    let is_safe = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let stem = name.strip_suffix(extension).unwrap_or_default();
    (1..=100).contains(&stem.len()) && stem.chars().all(is_safe)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
