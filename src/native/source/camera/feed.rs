//! Reads an open camera, through nokhwa where it can and through OpenCV otherwise.

use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use anyhow::{Result, anyhow, ensure};
use base::fault::Device;
use nokhwa::Camera;
use nokhwa::utils::{
    CameraFormat, CameraIndex, ControlValueSetter, FrameFormat, KnownCameraControl, RequestedFormat,
    RequestedFormatType,
};
use opencv::prelude::*;
use opencv::videoio::{self, VideoCapture};

use super::explain;
use super::formats::{LAYOUTS, WANTED_FPS, WANTED_SIZE};
use super::stall::Watchdog;
use crate::native::source::jpeg::{Leftovers, Torn};
use crate::native::source::live::{Capture, Feed};
use crate::native::source::{ffmpeg, pixels, stream};

/// A listed format can still be refused, as when the USB bus is too slow for it.
const FORMATS_TRIED: usize = 4;
/// `V4L2_CID_EXPOSURE_AUTO_PRIORITY`, which lets a camera halve its frame rate in a dim room.
const SLOW_DOWN_IN_DIM_LIGHT: KnownCameraControl = KnownCameraControl::Other(0x009a_0903);

pub fn connect(number: u32, formats: &[CameraFormat], label: &str) -> Result<Feed> {
    Watchdog::open(number)?.try_stream()?;
    let mut failure = anyhow!("it cannot be opened, and may be busy");
    for &format in formats.iter().take(FORMATS_TRIED) {
        match through_nokhwa(number, format, label.to_owned()) {
            Ok(feed) => return Ok(feed),
            Err(error) => failure = error,
        }
    }
    through_opencv(number, formats.first(), label).ok_or(failure)
}

fn through_nokhwa(number: u32, format: CameraFormat, label: String) -> Result<Feed> {
    let layouts = [format.format()];
    let exactly = RequestedFormat::with_formats(RequestedFormatType::Exact(format), &layouts);
    let mut camera = Camera::new(CameraIndex::Index(number), exactly)?;
    camera.open_stream()?;
    if cfg!(target_os = "linux") {
        // Not every camera has this control.
        let _ = camera.set_camera_control(SLOW_DOWN_IN_DIM_LIGHT, ControlValueSetter::Boolean(false));
    }
    // Streaming only starts with the first frame, and can fail then.
    camera.frame()?;
    let (watchdog, mut leftovers) = (Watchdog::open(number)?, Leftovers::default());
    Ok(Box::new(move || {
        watchdog.await_frame().map_err(|stalled| explain(&stalled.into(), &label))?;
        let buffer = camera.frame().map_err(|error| explain(&error.into(), &label))?;
        let taken = taken_at(buffer.capture_timestamp());
        let is_torn = format.format() == FrameFormat::MJPEG && leftovers.are_in(buffer.buffer_bytes());
        let decode = move || {
            ensure!(!is_torn, Torn);
            pixels::from_camera(buffer.buffer(), format.format(), format.width(), format.height())
        };
        Ok(Capture { taken, decode: Box::new(decode) })
    }))
}

/// For what nokhwa cannot drive: 29.97 frames a second, capture cards, and virtual cameras with other layouts.
fn through_opencv(number: u32, best: Option<&CameraFormat>, label: &str) -> Option<Feed> {
    ffmpeg::silence_opencv();
    // Another back end would number the cameras otherwise.
    let back_end = match std::env::consts::OS {
        "windows" => videoio::CAP_MSMF,
        "macos" => videoio::CAP_AVFOUNDATION,
        _ => videoio::CAP_V4L2,
    };
    let mut capture = VideoCapture::new(number.try_into().ok()?, back_end).ok()?;
    if let Some((_, name)) = LAYOUTS.iter().find(|(layout, _)| best.is_some_and(|best| best.format() == *layout)) {
        capture.set(videoio::CAP_PROP_FOURCC, u32::from_le_bytes(**name).into()).ok()?;
    }
    let (width, height) = best.map_or(WANTED_SIZE, |best| (best.width(), best.height()));
    capture.set(videoio::CAP_PROP_FRAME_WIDTH, width.into()).ok()?;
    capture.set(videoio::CAP_PROP_FRAME_HEIGHT, height.into()).ok()?;
    capture.set(videoio::CAP_PROP_FPS, best.map_or(WANTED_FPS, CameraFormat::frame_rate).into()).ok()?;
    capture.grab().ok()?.then(|| stream::feed(capture, false, label.to_owned(), Device::Camera))
}

/// The driver's timestamp is steadier than the time of arrival, but can be missing or on another clock.
fn taken_at(since_epoch: Option<Duration>) -> Instant {
    let now = Instant::now();
    let age = since_epoch.and_then(|stamp| SystemTime::now().duration_since(UNIX_EPOCH).ok()?.checked_sub(stamp));
    age.filter(|age| age.as_secs() < 1).and_then(|age| now.checked_sub(age)).unwrap_or(now)
}
