//! Webcams, through nokhwa.

use std::cmp::Reverse;
use std::sync::mpsc;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, bail};
use nokhwa::utils::{
    ApiBackend, CameraFormat, CameraIndex, ControlValueSetter, FrameFormat, KnownCameraControl, RequestedFormat,
    RequestedFormatType,
};
use nokhwa::{Camera, NokhwaError};
use opencv::prelude::*;
use opencv::videoio::{self, VideoCapture};

use super::live::{Capture, Feed, Live, Trouble};
use super::{ffmpeg, pixels, stream};

/// Best first. Grey is left out: it is the infrared camera of a laptop, and both games need colour.
const LAYOUTS: [FrameFormat; 5] =
    [FrameFormat::YUYV, FrameFormat::NV12, FrameFormat::RAWRGB, FrameFormat::RAWBGR, FrameFormat::MJPEG];
const WANTED_SIZE: (u32, u32) = (1280, 720);
const WANTED_FPS: u32 = 30;
/// `V4L2_CID_EXPOSURE_AUTO_PRIORITY`, which lets a camera halve its frame rate in a dim room.
const SLOW_DOWN_IN_DIM_LIGHT: KnownCameraControl = KnownCameraControl::Other(0x009a_0903);
const REMEDY: &str = "unplug it and plug it in again";
const HOW_TO_PERMIT: &str = if cfg!(target_os = "linux") {
    "run `sudo usermod -aG video $USER`, then log out and in again"
} else {
    "allow it under Privacy, Camera in the system's settings"
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CameraInfo {
    /// What [`super::open`] takes.
    pub number: u32,
    pub name: String,
    /// The size and rate that it would be used at, or why it cannot be used just now.
    pub mode: Result<String, String>,
}

/// The colour cameras. Each is probed, so call this away from the window's thread.
pub fn cameras() -> Vec<CameraInfo> {
    let describe = |(number, name): (u32, String)| {
        let mode = match formats(number) {
            Ok(formats) => Ok(mode_name(formats.first()?)),
            Err(error) if is_no_camera(&error) => return None,
            Err(error) => Err(explain(&error, "it").message),
        };
        Some(CameraInfo { number, name, mode })
    };
    nodes().into_iter().filter_map(describe).collect()
}

pub fn open_number(number: u32) -> Result<Live> {
    let camera = cameras().into_iter().find(|camera| camera.number == number);
    start(camera.with_context(|| format!("there is no camera {number}: plug one in, or see `pugeye cameras`"))?)
}

/// The camera with this name or part of a name, in any letter case.
pub fn open_named(name: &str) -> Result<Option<Live>> {
    let wanted = name.trim().to_lowercase();
    let mut found = cameras();
    found.retain(|camera| camera.name.to_lowercase().contains(&wanted));
    if found.iter().any(|camera| camera.name.to_lowercase() == wanted) {
        found.retain(|camera| camera.name.to_lowercase() == wanted);
    }
    if found.len() > 1 {
        bail!("{} cameras are called \"{name}\": give a number from `pugeye cameras`", found.len());
    }
    found.pop().map(start).transpose()
}

fn start(camera: CameraInfo) -> Result<Live> {
    let label = format!("the camera {}", camera.name);
    // A camera that is plugged in again can get another number, but must not be mixed up with its twin.
    let twins: Vec<_> = cameras().into_iter().filter(|other| other.number != camera.number).collect();
    Live::start(label.clone(), REMEDY, move || {
        let mut trouble = Trouble::from(format!("{label} is unplugged: plug it in again"));
        for (number, name) in nodes() {
            if name != camera.name || twins.iter().any(|twin| twin.number == number && twin.name == name) {
                continue;
            }
            match connect(number, &label) {
                Ok(feed) => return Ok(feed),
                Err(error) if is_no_camera(&error) => {}
                Err(error) => trouble = explain(&error, &label),
            }
        }
        Err(trouble)
    })
}

/// Everything that the system calls a camera, metadata nodes among them.
fn nodes() -> Vec<(u32, String)> {
    if !nokhwa::nokhwa_check() {
        let (answer, answered) = mpsc::channel();
        nokhwa::nokhwa_initialize(move |granted| answer.send(granted).unwrap_or_default());
        // macOS is asking the user.
        let _ = answered.recv_timeout(Duration::from_secs(60));
    }
    let found = nokhwa::query(ApiBackend::Auto).unwrap_or_default();
    let mut nodes: Vec<_> = found
        .iter()
        .filter_map(|node| Some((node.index().as_index().ok()?, node.human_name().trim().to_owned())))
        .collect();
    nodes.sort();
    nodes
}

fn open_as(number: u32, request: RequestedFormatType) -> Result<Camera, NokhwaError> {
    Camera::new(CameraIndex::Index(number), RequestedFormat::with_formats(request, &LAYOUTS))
}

/// The camera's own formats, best first. Every kind of request but `Exact` chooses badly or fails.
fn formats(number: u32) -> Result<Vec<CameraFormat>, NokhwaError> {
    // nokhwa cannot list formats without setting one, and some cameras refuse one kind of request.
    let mut camera = open_as(number, RequestedFormatType::None)
        .or_else(|_| open_as(number, RequestedFormatType::AbsoluteHighestFrameRate))?;
    let mut formats = camera.compatible_camera_formats()?;
    formats.retain(|format| LAYOUTS.contains(&format.format()));
    formats.sort_by_key(rank);
    Ok(formats)
}

/// Lower is better: enough pixels to see a cord, then enough frames to date a pull, then the least waste.
fn rank(format: &CameraFormat) -> impl Ord + use<> {
    let (pixels, wanted) = (format.width() * format.height(), WANTED_SIZE.0 * WANTED_SIZE.1);
    let fps = format.frame_rate();
    let layout = LAYOUTS.iter().position(|&layout| layout == format.format());
    (
        pixels < 640 * 360,
        Reverse(fps.min(24)),
        pixels < wanted,
        pixels.abs_diff(wanted),
        fps.abs_diff(WANTED_FPS),
        layout,
    )
}

fn mode_name(format: &CameraFormat) -> String {
    format!("{}×{} at {} fps, {}", format.width(), format.height(), format.frame_rate(), format.format())
}

fn connect(number: u32, label: &str) -> Result<Feed, NokhwaError> {
    let through_opencv = || through_opencv(number, label);
    // On macOS nokhwa mislabels NV12, and can abort the program on a Logitech camera.
    if cfg!(target_os = "macos")
        && let Some(feed) = through_opencv()
    {
        return Ok(feed);
    }
    through_nokhwa(number, label)
        .or_else(|error| if is_no_camera(&error) { Err(error) } else { through_opencv().ok_or(error) })
}

fn through_nokhwa(number: u32, label: &str) -> Result<Feed, NokhwaError> {
    let mut opened = Err(NokhwaError::GeneralError("it offers no colour format".into()));
    // A listed format can still be refused, as when the USB bus is too slow for it.
    for format in formats(number)?.into_iter().take(4) {
        opened = open_as(number, RequestedFormatType::Exact(format)).and_then(|mut camera| {
            if cfg!(target_os = "linux") {
                let _ = camera.set_camera_control(SLOW_DOWN_IN_DIM_LIGHT, ControlValueSetter::Boolean(false));
            }
            camera.open_stream()?;
            camera.frame()?;
            Ok(camera)
        });
        if opened.is_ok() {
            break;
        }
    }
    let (mut camera, label) = (opened?, label.to_owned());
    Ok(Box::new(move || {
        let buffer = camera.frame().map_err(|error| explain(&error, &label))?;
        let size = buffer.resolution();
        Ok(Capture {
            taken: taken_at(buffer.capture_timestamp()),
            decode: Box::new(move || {
                pixels::from_camera(buffer.buffer(), buffer.source_frame_format(), size.width(), size.height())
            }),
        })
    }))
}

/// For cameras that nokhwa cannot drive, such as those at 29.97 frames a second.
fn through_opencv(number: u32, label: &str) -> Option<Feed> {
    ffmpeg::silence_opencv();
    let back_end = if cfg!(target_os = "linux") { videoio::CAP_V4L2 } else { videoio::CAP_ANY };
    let mut capture = VideoCapture::new(number.try_into().ok()?, back_end).ok()?;
    capture.set(videoio::CAP_PROP_FRAME_WIDTH, WANTED_SIZE.0.into()).ok()?;
    capture.set(videoio::CAP_PROP_FRAME_HEIGHT, WANTED_SIZE.1.into()).ok()?;
    capture.grab().ok()?.then(|| stream::feed(capture, false, format!("{label} was lost: {REMEDY}")))
}

/// The driver's timestamp is steadier than the time of arrival, but can be missing or on another clock.
fn taken_at(since_epoch: Option<Duration>) -> Instant {
    let now = Instant::now();
    let age = since_epoch.and_then(|stamp| SystemTime::now().duration_since(UNIX_EPOCH).ok()?.checked_sub(stamp));
    age.filter(|age| age.as_secs() < 1).and_then(|age| now.checked_sub(age)).unwrap_or(now)
}

/// nokhwa gives the causes of its errors only as text. This is its spelling for "no format fits".
fn is_no_camera(error: &NokhwaError) -> bool {
    error.to_string().contains("Failed to Fufill")
}

fn explain(error: &NokhwaError, label: &str) -> Trouble {
    let text = error.to_string().to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
    if says(&["denied", "not permitted"]) || !nokhwa::nokhwa_check() {
        format!("this account is not allowed to use {label}: {HOW_TO_PERMIT}").into()
    } else if says(&["busy"]) {
        Trouble { message: format!("{label} is busy: close the other program that is using it"), worth_waiting: true }
    } else if says(&["no such"]) {
        format!("{label} is unplugged: plug it in again").into()
    } else {
        format!("{label} does not work ({error}): {REMEDY}").into()
    }
}

#[cfg(test)]
mod tests {
    use FrameFormat::{MJPEG, YUYV};

    use super::*;

    fn choice(offered: &[(u32, u32, FrameFormat, u32)]) -> String {
        let formats =
            offered.iter().map(|&(width, height, layout, fps)| CameraFormat::new_from(width, height, layout, fps));
        mode_name(&formats.min_by_key(rank).unwrap())
    }

    #[test]
    fn the_format_is_fast_enough_first_and_near_720p_second() {
        let usb2 = [(320, 180, YUYV, 60), (640, 480, YUYV, 30), (1280, 720, YUYV, 10), (3840, 2160, MJPEG, 2)];
        assert_eq!(choice(&usb2), "640×480 at 30 fps, YUYV");
        let compressed = [(1920, 1080, MJPEG, 30), (1280, 720, MJPEG, 60), (1280, 720, MJPEG, 30)];
        assert_eq!(choice(&[&usb2[..], &compressed].concat()), "1280×720 at 30 fps, MJPEG");
        assert_eq!(choice(&[(1024, 576, YUYV, 30), (1920, 1080, MJPEG, 30)]), "1920×1080 at 30 fps, MJPEG");
    }
}
