//! A video file, upright and with each frame's own time.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use opencv::core::{self, Mat};
use opencv::prelude::*;
use opencv::videoio::{self, VideoCapture};

use super::recording::Recording;
use super::{Frame, ffmpeg, pixels};

const ASSUMED_FPS: f64 = 30.0;
/// A damaged packet looks like the end, so try this many more before believing it.
const READS_PAST_DAMAGE: usize = 100;
const NOT_A_VIDEO: &str =
    "it is not a video, or was cut short before its index was written; copy it again, or save it as MP4";

pub fn open(path: &Path) -> Result<Recording> {
    let video = Video::open(path).with_context(|| cannot_play(path))?;
    let duration_s = video.stated_frames.map(|frames| frames * video.interval_s);
    Recording::start(video, duration_s)
}

fn cannot_play(path: &Path) -> String {
    format!("cannot play the video {}", path.display())
}

struct Video {
    path: PathBuf,
    capture: VideoCapture,
    bgr: Mat,
    turn: Option<i32>,
    interval_s: f64,
    stated_frames: Option<f64>,
    frames_read: u32,
    last_t: Option<f64>,
}

impl Video {
    fn open(path: &Path) -> Result<Self> {
        ensure!(path.is_file(), "it is not a file; for a camera, give its number from `pugeye cameras`");
        File::open(path).map_err(|error| anyhow!("{error}; check its permissions"))?;
        // FFmpeg takes the start of a relative name such as `12:30.mp4` for a protocol.
        let mut capture = ffmpeg::open(std::path::absolute(path)?.as_os_str(), &[]).context(NOT_A_VIDEO)?;
        // FFmpeg offers to draw a text file as a film of a terminal.
        ensure!(&ffmpeg::codec(&capture) != b"ansi", NOT_A_VIDEO);
        ffmpeg::check_size(&capture)?;
        capture.set(videoio::CAP_PROP_ORIENTATION_AUTO, 0.0)?;
        Ok(Self {
            path: path.to_owned(),
            bgr: Mat::default(),
            turn: turn_upright(capture.get(videoio::CAP_PROP_ORIENTATION_META)? as i32),
            interval_s: 1.0 / ffmpeg::positive(&capture, videoio::CAP_PROP_FPS).unwrap_or(ASSUMED_FPS),
            stated_frames: ffmpeg::positive(&capture, videoio::CAP_PROP_FRAME_COUNT),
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
        let image = match self.turn {
            None => pixels::from_bgr(&self.bgr)?,
            Some(turn) => {
                let mut upright = Mat::default();
                core::rotate(&self.bgr, &mut upright, turn)?;
                pixels::from_bgr(&upright)?
            }
        };
        Ok(Some(Frame { t, image: Arc::new(image) }))
    }

    /// Stated lengths are often a little off, so only a clear shortfall in both frames and time counts.
    fn check_end(&self) -> Result<()> {
        let reached_s = self.last_t.context(NOT_A_VIDEO)?;
        let stated_frames = self.stated_frames.unwrap_or_default();
        let stated_s = stated_frames * self.interval_s;
        ensure!(
            f64::from(self.frames_read) >= 0.95 * stated_frames || reached_s + 1.0 >= 0.95 * stated_s,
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
