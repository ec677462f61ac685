//! Pictures with the players' word for what they show, saved on request in the reference benchmark's layout.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use base::disk;
use base::source::Frame;
use image::RgbImage;
use rules::Color;
use serde::Serialize;
use serde_json::{Map, Value};
use vision::pixels;

use super::judge::{Beat, Judging};

const QUALITY: i32 = 92;

/// Makes a picture's entry in `photos.json` from the colours that the players gave, if they fit it.
pub type Labeller = Arc<dyn Fn(&[Color]) -> Option<Value> + Send + Sync>;

/// The picture of one gesture. It is only in memory.
#[derive(Clone)]
pub struct Specimen {
    jpeg: Arc<[u8]>,
    label: Labeller,
}

/// Picks the frame that shows each gesture.
#[derive(Default)]
pub(super) struct Sampler {
    /// The round as it lay before any move.
    opening: Option<Frame>,
}

impl Sampler {
    pub fn sample<G: Judging>(
        &mut self,
        observation: &G::Observation,
        view: &G::View,
        frame: &Frame,
        profile: &G::Profile,
    ) -> Result<Option<Specimen>> {
        let frame = match G::beat(observation) {
            Some(Beat::RoundBegan) => Some(self.opening.insert(frame.clone()).clone()),
            Some(Beat::Finished(_)) => self.opening.take(),
            _ => Some(frame.clone()),
        };
        let Some(Frame { image, .. }) = frame else { return Ok(None) };
        let Some(label) = G::labeller(observation, view, profile, image.height()) else { return Ok(None) };
        Ok(Some(Specimen { jpeg: pixels::to_jpeg(&image, QUALITY)?.into(), label }))
    }
}

/// `GAME/TABLE/`, with `01.jpg` and so on, `photos.json` and `profile.toml`.
pub struct PhotoSet {
    folder: PathBuf,
    labels: Map<String, Value>,
}

impl PhotoSet {
    /// Nothing is written yet.
    pub fn new(folder: &Path, game: &str, table: &str) -> Self {
        Self { folder: folder.join(game).join(table), labels: Map::new() }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// One of the pictures that calibration takes.
    pub fn add_view(&self, name: &str, picture: &RgbImage) -> Result<()> {
        self.write(&format!("{name}.jpg"), &pixels::to_jpeg(picture, QUALITY)?)
    }

    /// A picture for which `truth` is no answer is left out.
    pub fn add(&mut self, specimen: &Specimen, truth: &[Color], profile: &impl Serialize) -> Result<()> {
        let Some(label) = (specimen.label)(truth) else { return Ok(()) };
        let name = format!("{:02}.jpg", self.labels.len() + 1);
        self.write(&name, &specimen.jpeg)?;
        self.labels.insert(name, label);
        self.write("profile.toml", toml::to_string(profile)?.as_bytes())?;
        self.write("photos.json", &serde_json::to_vec_pretty(&self.labels)?)
    }

    fn write(&self, name: &str, contents: &[u8]) -> Result<()> {
        disk::write(&self.folder.join(name), contents)
            .with_context(|| format!("cannot write in {}", self.folder.display()))
    }
}
