//! A phone's or network camera's stream: MJPEG or single photos over HTTP, or RTSP.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use opencv::core::Mat;
use opencv::prelude::*;
use opencv::videoio::{self, VideoCapture};

use super::address::Address;
use super::knock::{Answer, knock};
use super::live::{Capture, Feed, Live, Trouble};
use super::{ffmpeg, jpeg, pixels};

const TIMEOUTS_MS: [(i32, i32); 2] =
    [(videoio::CAP_PROP_OPEN_TIMEOUT_MSEC, 10_000), (videoio::CAP_PROP_READ_TIMEOUT_MSEC, 4_000)];
const REMEDY: &str = "check the Wi-Fi, and that the phone is awake with its camera app open";
/// An address that gives one photo at a time is asked no more often than this.
const PHOTO_GAP: Duration = Duration::from_millis(33);

/// Each holds the stream's name.
#[derive(Debug, thiserror::Error)]
pub enum StreamError {
    #[error("cannot open {0} (use an address that starts with http:// or rtsp://)")]
    UnknownScheme(String),
    #[error("{0} does not answer: check its address; {REMEDY}")]
    Unreachable(String),
    #[error("{0} wants a login: give its user name and password")]
    LoginNeeded(String),
    #[error("{0} refuses the login: check the user name and password")]
    LoginRefused(String),
    #[error(
        "{0} answers, but gives no video: start it in the camera app, or give the whole address that the app shows"
    )]
    NoVideo(String),
    #[error("{0} is a recording, not a live camera: download it and give the file")]
    Recording(String),
}

impl From<StreamError> for Trouble {
    fn from(error: StreamError) -> Self {
        error.to_string().into()
    }
}

pub fn open(address: &Address) -> Result<Live> {
    let name = format!("the stream {address}");
    ensure!(address.socket().is_some(), StreamError::UnknownScheme(name));
    let mut places = address.places();
    Live::start(name.clone(), REMEDY, move || {
        let (place, capture) = search(&places, &name)?;
        places = vec![place.clone()];
        watch(place, capture, name.clone())
    })
}

/// The first place that gives video.
fn search(places: &[Address], name: &str) -> Result<(Address, VideoCapture), StreamError> {
    let mut failure: fn(String) -> StreamError = StreamError::NoVideo;
    for place in places {
        if let Some(capture) = capture_at(place) {
            return Ok((place.clone(), capture));
        }
        let has_login = place.login.is_some() || place.path.contains('=');
        let refusal = if has_login { StreamError::LoginRefused } else { StreamError::LoginNeeded };
        match knock(place) {
            Answer::Nobody => return Err(StreamError::Unreachable(name.to_owned())),
            // Some cameras lock the account after a few more tries.
            Answer::Refused => return Err(refusal(name.to_owned())),
            Answer::Guarded => failure = refusal,
            Answer::Other => {}
        }
    }
    Err(failure(name.to_owned()))
}

fn capture_at(place: &Address) -> Option<VideoCapture> {
    // FFmpeg goes by a name such as `shot.jpg` when it cannot tell the contents, even if they are a page of text.
    ffmpeg::open(place.url().as_ref(), &TIMEOUTS_MS)
        .filter(|capture| ffmpeg::positive(capture, videoio::CAP_PROP_FRAME_WIDTH).is_some())
}

fn watch(place: Address, capture: VideoCapture, name: String) -> Result<Feed, Trouble> {
    let mut frames = live_frames(capture, &name)?;
    let (mut opened, mut count) = (Instant::now(), 0);
    Ok(Box::new(move || {
        let frame = frames();
        count += usize::from(frame.is_ok());
        if frame.is_ok() || count != 1 {
            return frame;
        }
        // The end of a single photo is no trouble.
        thread::sleep(PHOTO_GAP.saturating_sub(opened.elapsed()));
        opened = Instant::now();
        let Some(capture) = capture_at(&place) else { return frame };
        frames = live_frames(capture, &name)?;
        frames()
    }))
}

fn live_frames(mut capture: VideoCapture, name: &str) -> Result<Feed, Trouble> {
    ffmpeg::check_size(&capture).map_err(|error| format!("{name} is too large, as {error}"))?;
    if ffmpeg::positive(&capture, videoio::CAP_PROP_FRAME_COUNT).is_some_and(|frames| frames > 1.0) {
        return Err(StreamError::Recording(name.to_owned()).into());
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
        let decode = move || if is_jpeg { jpeg::decode_frame(data.data_bytes()?) } else { pixels::from_bgr(&data) };
        Ok(Capture { taken: Instant::now(), decode: Box::new(decode) })
    })
}
