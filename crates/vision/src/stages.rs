//! Each stage's time and picture, for `--debug`.

use std::time::{Duration, Instant};

use image::RgbImage;

pub struct Stage {
    pub name: &'static str,
    pub took: Duration,
    pub picture: RgbImage,
}

/// Records nothing unless it was made by `recording`.
#[derive(Default)]
pub struct Stages {
    since: Option<Instant>,
    pub done: Vec<Stage>,
}

impl Stages {
    pub fn recording() -> Self {
        Self { since: Some(Instant::now()), done: Vec::new() }
    }

    pub fn finish(&mut self, name: &'static str, draw: impl FnOnce() -> RgbImage) {
        if let Some(since) = self.since {
            self.done.push(Stage { name, took: since.elapsed(), picture: draw() });
            self.since = Some(Instant::now());
        }
    }
}
