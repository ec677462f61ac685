//! Remembers the match on screen, so that a reload goes on with it.

use std::path::PathBuf;

use base::clock::now_unix_s;
use base::disk;
use screens::Folders;
use screens::play::Bookmark;
use serde::{Deserialize, Serialize};

/// A page that is opened after this long is opened for another game. The first screen still offers the match.
const RESUMED_WITHIN_S: u64 = 3 * 3600;

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(flatten)]
    bookmark: Bookmark,
    since_unix_s: u64,
}

pub struct Keeper {
    path: PathBuf,
    /// `None` until the first screen is shown.
    kept: Option<Option<Bookmark>>,
}

impl Keeper {
    pub fn new(folders: &Folders) -> Self {
        Self { path: folders.data.join("on-screen.json"), kept: None }
    }

    pub fn read(&self) -> Option<Bookmark> {
        let stored: Stored = serde_json::from_slice(&disk::read(&self.path).ok()?).ok()?;
        (now_unix_s() < stored.since_unix_s + RESUMED_WITHIN_S).then_some(stored.bookmark)
    }

    pub fn keep(&mut self, bookmark: Option<Bookmark>) {
        if self.kept.replace(bookmark.clone()).as_ref() == Some(&bookmark) {
            return;
        }
        let stored =
            bookmark.and_then(|bookmark| serde_json::to_vec(&Stored { bookmark, since_unix_s: now_unix_s() }).ok());
        stored.map_or_else(|| disk::remove(&self.path), |text| disk::write(&self.path, &text)).ok();
    }
}
