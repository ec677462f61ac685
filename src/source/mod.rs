//! Timestamped frames from a webcam, a video file, a stream or a folder.

mod camera;
mod ffmpeg;
mod folder;
mod heic;
mod live;
mod paced;
mod password;
mod photo;
mod pixels;
mod recording;
mod stream;
mod video;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use image::RgbImage;

pub use camera::{CameraInfo, cameras};
pub use paced::Paced;
pub use password::hide_passwords;
pub use photo::{is_photo, read_photo};

const MAX_FRAME_MEGAPIXELS: u64 = 64;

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

    /// Whether frames come at their own pace, and are lost when nobody reads them.
    fn is_live(&self) -> bool {
        false
    }
}

/// Opens a camera's number or name, a stream's URL, a video file, or a folder of frames.
/// A folder may be followed by its frame rate, as in `frames@15`.
///
/// A camera or stream can take some seconds to open. Show `spec` only through [`hide_passwords`].
pub fn open(spec: &str) -> Result<Box<dyn Source>> {
    ensure!(!spec.trim().is_empty(), "the source is empty: give a camera, a stream's URL, a video file or a folder");
    let path = Path::new(spec);
    let number = spec.strip_prefix("/dev/video").unwrap_or(spec).parse().ok();
    let folder_at_rate = spec.rsplit_once('@').filter(|(folder, _)| Path::new(folder).is_dir());
    Ok(if spec.contains("://") {
        Box::new(stream::open(spec.trim())?)
    } else if let Some(number) = number {
        Box::new(camera::open_number(number)?)
    } else if path.is_dir() {
        Box::new(folder::open(path, None)?)
    } else if path.exists() {
        Box::new(video::open(path)?)
    } else if let Some((folder, rate)) = folder_at_rate {
        Box::new(folder::open(Path::new(folder), Some(rate))?)
    } else if let Some(camera) = camera::open_named(spec)? {
        Box::new(camera)
    } else {
        bail!(
            "there is no file, folder or camera called \"{}\": check the path, or see `pugeye cameras`",
            hide_passwords(spec)
        )
    })
}

fn check_frame_size(width: u32, height: u32) -> Result<()> {
    ensure!(
        u64::from(width) * u64::from(height) <= MAX_FRAME_MEGAPIXELS * 1_000_000,
        "its frames are {width}×{height}, over the limit of {MAX_FRAME_MEGAPIXELS} megapixels: film at a lower resolution"
    );
    Ok(())
}
