//! Frames from a webcam, a video file, a stream or a folder, and photos.

mod address;
mod boxes;
mod camera;
mod container;
mod ffmpeg;
mod folder;
mod frozen;
mod hdr;
mod heic;
mod jpeg;
mod knock;
mod live;
mod photo;
mod pixels;
mod recording;
mod stream;
mod video;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use base::fault::Fault;
use base::source::{Delivery, Frame, Source, TypedAddress, hide_passwords};
pub use camera::cameras;
pub use photo::{is_photo, read_photo};

const MAX_FRAME_MEGAPIXELS: u64 = 64;

/// Opens a camera's number or name, a stream's address, a video file, or a folder of frames.
/// A file or folder may be followed by the rate that it was filmed at, as in `frames@15`.
///
/// A camera or stream can take some seconds to open. Show `spec` only through [`hide_passwords`].
pub fn open(spec: &str) -> Result<Box<dyn Source>> {
    ensure!(!spec.trim().is_empty(), "the source is empty: give a camera, a stream's URL, a video file or a folder");
    let number = spec.trim().strip_prefix("/dev/video").unwrap_or(spec.trim()).parse().ok();
    let address = TypedAddress::split(spec);
    Ok(if let Some(address) = address.as_ref().filter(|_| spec.contains("://")) {
        Box::new(stream::open(address)?)
    } else if let Some(number) = number {
        Box::new(camera::open_number(number)?)
    } else if let Some(recording) = open_recording(Path::new(spec))? {
        recording
    } else if let Some(camera) = camera::open_named(spec)? {
        Box::new(camera)
    } else if let Some(address) = address {
        Box::new(stream::open(&address)?)
    } else {
        bail!(Fault::NoSource { name: hide_passwords(spec) })
    })
}

/// A video file or a folder of frames, with or without a rate. `None` if there is no such thing.
pub fn open_recording(spec: &Path) -> Result<Option<Box<dyn Source>>> {
    let (path, fps) = match spec.to_str().and_then(|spec| spec.rsplit_once('@')) {
        _ if spec.exists() => (spec, None),
        Some((path, rate)) if Path::new(path).exists() => (Path::new(path), Some(parse_rate(rate)?)),
        _ => return Ok(None),
    };
    Ok(Some(Box::new(if path.is_dir() { folder::open(path, fps)? } else { video::open(path, fps)? })))
}

pub fn open_clip(path: &Path) -> Result<Box<dyn Source>> {
    open_recording(path)?.ok_or_else(|| Fault::NoFile { path: path.display().to_string() }.into())
}

fn parse_rate(rate: &str) -> Result<f64> {
    let fps = rate.to_lowercase().trim_end_matches("fps").trim().replace(',', ".").parse().ok();
    fps.filter(|fps| (0.1..=1000.0).contains(fps))
        .with_context(|| format!("\"{rate}\" is not a frame rate: put a number from 0.1 to 1000 after the @"))
}

fn check_frame_size(width: u32, height: u32) -> Result<()> {
    ensure!(
        u64::from(width) * u64::from(height) <= MAX_FRAME_MEGAPIXELS * 1_000_000,
        "its frames are {width}×{height}, over the limit of {MAX_FRAME_MEGAPIXELS} megapixels: film at a lower resolution"
    );
    Ok(())
}
