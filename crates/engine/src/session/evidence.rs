//! Pictures and clips on disk, which are stored only when someone asks.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use base::disk;
use image::codecs::jpeg::JpegEncoder;

use super::{PhotoFinish, Session, avi};
use crate::Game;
use crate::journal::Call;
use crate::judge::Finish;

/// A folder with a picture and a clip for each round.
pub(super) struct Evidence {
    folder: PathBuf,
    rounds: usize,
}

impl Evidence {
    pub fn open(folder: &Path) -> Result<Self> {
        disk::make_folder(folder)
            .with_context(|| format!("cannot make the folder {} (choose another place)", folder.display()))?;
        Ok(Self { folder: folder.to_owned(), rounds: 0 })
    }

    /// Numbering goes on after any rounds that are there already.
    fn save<G: Game>(&mut self, finish: &PhotoFinish<G>) -> Result<()> {
        let Some(picture) = finish.picture()? else { return Ok(()) };
        let path = loop {
            self.rounds += 1;
            let path = self.folder.join(format!("round-{:02}.jpg", self.rounds));
            if !disk::exists(&path) {
                break path;
            }
        };
        let write = || -> Result<()> {
            let mut jpeg = Vec::new();
            picture.write_with_encoder(JpegEncoder::new(&mut jpeg))?;
            disk::write(&path, &jpeg)?;
            Ok(disk::write(&path.with_extension("avi"), &avi::encode(&finish.stills)?)?)
        };
        write().with_context(|| format!("cannot save {}", path.display()))
    }
}

impl<G: Game> Session<G> {
    /// A round has ended with this call.
    pub(super) fn show_verdict(&mut self, call: Call<G>) {
        let Some(unseen) = G::Finish::unseen() else { return };
        self.guide = None;
        let was_seen = self.unjudged.is_some();
        let seen =
            self.unjudged.take().unwrap_or_else(|| PhotoFinish::new(unseen, call.t, self.size(), self.replay.as_ref()));
        let finish = PhotoFinish { verdict: Some(call), ..seen };
        if let Some(evidence) = self.evidence.as_mut().filter(|_| self.resuming.is_none() && self.practice.is_none())
            && let Err(error) = evidence.save(&finish)
        {
            self.refuse(&error);
        }
        self.photo_finish = was_seen.then(|| Arc::new(finish));
    }
}
