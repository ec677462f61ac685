//! A video file, upright and with each frame's own time.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use base::fault::Fault;
use opencv::core::{self, Mat};
use opencv::prelude::*;
use opencv::videoio::{self, VideoCapture};

use super::hdr::ToneMap;
use super::recording::Recording;
use super::{Frame, container, ffmpeg, pixels};

const ASSUMED_FPS: f64 = 30.0;
/// No slow motion is filmed more slowly than this, or played back as fast.
const HIGH_SPEED_FPS: f64 = 90.0;
/// A damaged packet looks like the end, so try this many more before believing it.
const READS_PAST_DAMAGE: usize = 100;
const NOT_A_VIDEO: &str =
    "it is not a video, or was cut short before its index was written; copy it again, or save it as MP4";

/// `filmed_fps` overrules what the file says.
pub fn open(path: &Path, filmed_fps: Option<f64>) -> Result<Recording> {
    let video = Video::open(path, filmed_fps).with_context(|| cannot_play(path))?;
    let (duration_s, capture_fps) = (video.stated_s.map(|stated_s| stated_s / video.slowed), video.capture_fps);
    Recording::start(video, duration_s, capture_fps)
}

fn cannot_play(path: &Path) -> Fault {
    Fault::BadVideo { path: path.display().to_string() }
}

struct Video {
    path: PathBuf,
    capture: VideoCapture,
    bgr: Mat,
    turn: Option<i32>,
    tone_map: Option<ToneMap>,
    interval_s: f64,
    stated_s: Option<f64>,
    /// Whether a picture that ends before `stated_s` has lost something.
    must_reach_end: bool,
    capture_fps: Option<f64>,
    /// How many times slower than life it plays.
    slowed: f64,
    frames_read: u32,
    last_t: Option<f64>,
}

impl Video {
    fn open(path: &Path, filmed_fps: Option<f64>) -> Result<Self> {
        ensure!(path.is_file(), "it is not a file; for a camera, give its number from `pugeye cameras`");
        let facts =
            File::open(path).and_then(container::read).map_err(|error| anyhow!("{error}; check its permissions"))?;
        // FFmpeg takes the start of a relative name such as `12:30.mp4` for a protocol.
        let mut capture = ffmpeg::open(std::path::absolute(path)?.as_os_str(), &[]).context(NOT_A_VIDEO)?;
        // FFmpeg offers to draw a text file as a film of a terminal.
        ensure!(&ffmpeg::codec(&capture) != b"ansi", NOT_A_VIDEO);
        ffmpeg::check_size(&capture)?;
        capture.set(videoio::CAP_PROP_ORIENTATION_AUTO, 0.0)?;
        let fps = ffmpeg::positive(&capture, videoio::CAP_PROP_FPS).unwrap_or(ASSUMED_FPS);
        let counted_s = ffmpeg::positive(&capture, videoio::CAP_PROP_FRAME_COUNT).map(|frames| frames * (1.0 / fps));
        // A journal knows its recording by this length, so it is only corrected where it is plainly wrong.
        let is_near = |counted_s: &f64| facts.picture_s.is_none_or(|picture_s| (picture_s - counted_s).abs() < 1.0);
        // A phone in dim light falls short of the rate that it states, without slowing time.
        let slow_motion_fps = facts.capture_fps.filter(|&stated| stated >= HIGH_SPEED_FPS && stated > 1.5 * fps);
        Ok(Self {
            path: path.to_owned(),
            bgr: Mat::default(),
            turn: turn_upright(capture.get(videoio::CAP_PROP_ORIENTATION_META)? as i32),
            tone_map: facts.hdr.map(ToneMap::new),
            interval_s: 1.0 / fps,
            stated_s: counted_s.filter(is_near).or(facts.picture_s),
            must_reach_end: facts.is_cut || facts.picture_s.is_some(),
            capture_fps: filmed_fps.or(facts.capture_fps).or((fps >= HIGH_SPEED_FPS).then_some(fps)),
            slowed: filmed_fps.or(slow_motion_fps).map_or(1.0, |filmed_fps| filmed_fps / fps),
            frames_read: 0,
            last_t: None,
            capture,
        })
    }

    fn next_frame(&mut self) -> Result<Option<Frame>> {
        if !(0..READS_PAST_DAMAGE).any(|_| self.capture.read(&mut self.bgr).unwrap_or(false)) {
            return self.check_end().map(|()| None);
        }
        let stated_t = ffmpeg::positive(&self.capture, videoio::CAP_PROP_POS_MSEC).unwrap_or_default() / 1000.0;
        // With B-frames the last few frames report a time of 0.
        let t = self.last_t.filter(|&last_t| stated_t <= last_t).map_or(stated_t, |last_t| last_t + self.interval_s);
        self.last_t = Some(t);
        self.frames_read += 1;
        let mut image = match self.turn {
            None => pixels::from_bgr(&self.bgr)?,
            Some(turn) => {
                let mut upright = Mat::default();
                core::rotate(&self.bgr, &mut upright, turn)?;
                pixels::from_bgr(&upright)?
            }
        };
        if let Some(tone_map) = &self.tone_map {
            tone_map.apply(&mut image);
        }
        Ok(Some(Frame { t: t / self.slowed, image: Arc::new(image) }))
    }

    /// Stated lengths are often a little off, so only a clear shortfall in both frames and time counts.
    fn check_end(&self) -> Result<()> {
        let reached_s = self.last_t.context(NOT_A_VIDEO)?;
        let stated_s = self.stated_s.filter(|_| self.must_reach_end).unwrap_or_default();
        ensure!(
            f64::from(self.frames_read) * self.interval_s >= 0.95 * stated_s || reached_s + 1.0 >= 0.95 * stated_s,
            "it is cut short at {reached_s:.1} s of {stated_s:.1} s; copy it again"
        );
        Ok(())
    }
}

impl Iterator for Video {
    type Item = Result<Frame>;

    fn next(&mut self) -> Option<Result<Frame>> {
        self.next_frame().with_context(|| cannot_play(&self.path)).transpose()
    }
}

fn turn_upright(stated_degrees: i32) -> Option<i32> {
    // OpenCV 4.6, which Debian 12 and Ubuntu 24.04 ship, states the angle anticlockwise and turns such videos upside down.
    let anticlockwise = (core::CV_VERSION_MAJOR, core::CV_VERSION_MINOR) == (4, 6);
    match if anticlockwise { -stated_degrees } else { stated_degrees }.rem_euclid(360) {
        90 => Some(core::ROTATE_90_CLOCKWISE),
        180 => Some(core::ROTATE_180),
        270 => Some(core::ROTATE_90_COUNTERCLOCKWISE),
        _ => None,
    }
}
