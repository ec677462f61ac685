//! OpenCV's FFmpeg back end, which reads both video files and streams.

use std::ffi::OsStr;

use opencv::core::{self, LogLevel, Vector};
use opencv::prelude::*;
use opencv::videoio::{self, VideoCapture};

/// `None` if it cannot be opened. OpenCV does not say why.
pub fn open(address: &OsStr, settings: &[(i32, i32)]) -> Option<VideoCapture> {
    silence_opencv();
    let settings: Vector<i32> = settings.iter().flat_map(|&(name, value)| [name, value]).collect();
    let capture = VideoCapture::from_file_with_params(address, videoio::CAP_FFMPEG, &settings).ok()?;
    capture.is_opened().ok()?.then_some(capture)
}

/// Its warnings repeat ours, and can show a stream's password.
pub fn silence_opencv() {
    let _ = core::set_log_level(LogLevel::LOG_LEVEL_SILENT);
}

/// A property, where the back end knows it.
pub fn positive(capture: &VideoCapture, property: i32) -> Option<f64> {
    capture.get(property).ok().filter(|value| value.is_finite() && *value > 0.0)
}

pub fn check_size(capture: &VideoCapture) -> anyhow::Result<()> {
    let side = |property| positive(capture, property).unwrap_or_default() as u32;
    super::check_frame_size(side(videoio::CAP_PROP_FRAME_WIDTH), side(videoio::CAP_PROP_FRAME_HEIGHT))
}

/// The codec's four letters, in lower case.
pub fn codec(capture: &VideoCapture) -> [u8; 4] {
    let code = positive(capture, videoio::CAP_PROP_FOURCC).unwrap_or_default() as u32;
    code.to_le_bytes().map(|letter| letter.to_ascii_lowercase())
}
