//! A film as a webcam's JPEGs. Rendering takes four times as long as refereeing, so they can be kept in a folder.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use base::source::{Delivery, Frame, Source};
use vision::pixels;

const QUALITY: i32 = 92;
/// Names an empty file that says that every frame is there.
const WHOLE: &str = "whole";

pub struct Kept<S> {
    film: S,
    fps: f64,
    folder: Option<PathBuf>,
    frames: u32,
}

impl<S> Kept<S> {
    pub fn new(film: S, fps: f64, folder: Option<PathBuf>) -> Result<Self> {
        folder.iter().try_for_each(fs::create_dir_all)?;
        Ok(Self { film, fps, folder, frames: 0 })
    }
}

impl<S: Source> Source for Kept<S> {
    fn read(&mut self) -> Result<Delivery> {
        let t = f64::from(self.frames) / self.fps;
        self.frames += 1;
        let [file, whole] = [&format!("{t:06.2}.jpg"), WHOLE].map(|name| Some(self.folder.as_ref()?.join(name)));
        let jpeg = match &file {
            Some(file) if whole.as_ref().is_some_and(|whole| whole.exists()) => {
                if !file.exists() {
                    return Ok(Delivery::Ended);
                }
                fs::read(file)?
            }
            _ => {
                let Delivery::Frame(frame) = self.film.read()? else {
                    whole.iter().try_for_each(|whole| fs::write(whole, []))?;
                    return Ok(Delivery::Ended);
                };
                let jpeg = pixels::to_jpeg(&frame.image, QUALITY)?;
                file.iter().try_for_each(|file| fs::write(file, &jpeg))?;
                jpeg
            }
        };
        Ok(Delivery::Frame(Frame { t, image: Arc::new(pixels::from_jpeg(&jpeg)?) }))
    }
}
