//! The speech model on disk.

use std::fs::{self, File};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use base::fault::Fault;
use base::folders;
use speech::hearing::{BASE, ModelFile, Whisper};
use speech::voice::Download;

use crate::native::voice::{Contents, fetch};

/// The one that Pugeye fetches, once hearing is asked for.
pub struct SpeechModel;

impl SpeechModel {
    pub fn folder(&self) -> Result<PathBuf> {
        Ok(folders::data()?.join("hearing").join(BASE.name))
    }
}

impl Download for SpeechModel {
    fn size_bytes(&self) -> u64 {
        BASE.files.iter().map(|file| file.bytes).sum()
    }

    fn is_downloaded(&self) -> bool {
        self.folder().is_ok_and(|folder| BASE.files.iter().all(|file| is_whole(file, &folder)))
    }

    fn download(&self, progress: &mut dyn FnMut(u64) -> ControlFlow<()>) -> Result<()> {
        let (folder, mut done) = (self.folder()?, 0);
        for file @ &ModelFile { name, bytes, sha256 } in &BASE.files {
            if !is_whole(file, &folder) {
                let url = format!("{}/{name}", BASE.url);
                fetch(&url, &Contents { bytes, sha256 }, &folder.join(name), &mut |more| progress(done + more))
                    .context("cannot download the speech model")?;
            }
            done += bytes;
        }
        Ok(())
    }
}

fn is_whole(file: &ModelFile, folder: &Path) -> bool {
    fs::metadata(folder.join(file.name)).is_ok_and(|found| found.len() == file.bytes)
}

/// From the folder that the user chose, or else the downloaded one. It takes a few seconds.
pub fn load_model(chosen: Option<&Path>) -> Result<Whisper> {
    let folder = chosen.map_or_else(|| SpeechModel.folder(), |folder| Ok(folder.to_owned()))?;
    let [tokens, weights] = BASE.files.map(|file| folder.join(file.name));
    let load = || Whisper::load(File::open(weights)?, &fs::read(tokens)?);
    load().with_context(|| Fault::BadSpeechModel { path: folder.display().to_string() })
}
