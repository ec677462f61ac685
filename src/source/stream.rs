//! A phone's or network camera's stream: MJPEG over HTTP, or RTSP.

use std::time::Instant;

use anyhow::{Result, ensure};
use opencv::core::Mat;
use opencv::prelude::*;
use opencv::videoio::{self, VideoCapture};

use super::live::{Capture, Feed, Live, Trouble};
use super::{ffmpeg, hide_passwords, photo, pixels};

const SCHEMES: [&str; 4] = ["http", "https", "rtsp", "rtsps"];
const TIMEOUTS_MS: [(i32, i32); 2] =
    [(videoio::CAP_PROP_OPEN_TIMEOUT_MSEC, 10_000), (videoio::CAP_PROP_READ_TIMEOUT_MSEC, 4_000)];
const REMEDY: &str = "check the Wi-Fi, and that the phone is awake with its camera app open";

pub fn open(url: &str) -> Result<Live> {
    let name = format!("the stream {}", hide_passwords(url));
    let (scheme, rest) = url.split_once("://").unwrap_or_default();
    let scheme = scheme.to_lowercase();
    ensure!(SCHEMES.contains(&&*scheme), "cannot open {name} (use an address that starts with http:// or rtsp://)");
    let url = format!("{scheme}://{rest}");
    Live::start(name.clone(), REMEDY, move || connect(&url, &name))
}

fn connect(url: &str, name: &str) -> Result<Feed, Trouble> {
    let mut capture = ffmpeg::open(url.as_ref(), &TIMEOUTS_MS)
        .ok_or_else(|| format!("{name} gives no video: check its address and password; {REMEDY}"))?;
    ffmpeg::check_size(&capture).map_err(|error| format!("{name} is too large, as {error}"))?;
    if ffmpeg::positive(&capture, videoio::CAP_PROP_FRAME_COUNT).is_some_and(|frames| frames > 1.0) {
        return Err(format!("{name} is a recording, not a live camera: download it and give the file").into());
    }
    // FFmpeg would paint over the missing half of a JPEG, so take those undecoded.
    let is_jpeg = matches!(&ffmpeg::codec(&capture), b"mjpg" | b"mjpe")
        && capture.set(videoio::CAP_PROP_FORMAT, -1.0).unwrap_or(false);
    Ok(feed(capture, is_jpeg, format!("{name} was lost: {REMEDY}")))
}

/// Reads any OpenCV capture until it fails.
pub fn feed(mut capture: VideoCapture, is_jpeg: bool, lost: String) -> Feed {
    Box::new(move || {
        let mut data = Mat::default();
        if !capture.read(&mut data).unwrap_or(false) {
            return Err(Trouble { message: lost.clone(), worth_waiting: true });
        }
        let decode = move || if is_jpeg { photo::decode(data.data_bytes()?) } else { pixels::from_bgr(&data) };
        Ok(Capture { taken: Instant::now(), decode: Box::new(decode) })
    })
}
