//! Timestamped frames from a webcam, a video file, a stream or a folder.

use std::sync::Arc;

use anyhow::Result;
use image::RgbImage;

#[derive(Clone)]
pub struct Frame {
    /// Seconds from the source's start. It never runs backwards.
    pub t: f64,
    pub image: Arc<RgbImage>,
}

pub enum Delivery {
    Frame(Frame),
    /// A live source has no picture just now, and keeps trying. The text names the cause and the remedy.
    Interrupted(String),
    Ended,
}

pub trait Source: Send {
    /// The next frame of a recording, or the newest of a live source. A live source answers within a second.
    fn read(&mut self) -> Result<Delivery>;

    /// The length of a recording in seconds, where it is known.
    fn duration_s(&self) -> Option<f64> {
        None
    }
}
