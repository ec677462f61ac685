//! A phone's or network camera's stream: MJPEG or single photos over HTTP, or RTSP.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use base::fault::{Device, Fault};
use base::source::TypedAddress;
use opencv::core::Mat;
use opencv::prelude::*;
use opencv::videoio::{self, VideoCapture};
use url::Url;

use super::knock::{Answer, knock};
use super::live::{Capture, Feed, Live, Outage};
use super::{address, ffmpeg, jpeg, pixels};

const SCHEMES: [&str; 4] = ["http", "https", "rtsp", "rtsps"];
const TIMEOUTS_MS: [(i32, i32); 2] =
    [(videoio::CAP_PROP_OPEN_TIMEOUT_MSEC, 10_000), (videoio::CAP_PROP_READ_TIMEOUT_MSEC, 4_000)];
/// An address that gives one photo at a time is asked no more often than this.
const PHOTO_GAP: Duration = Duration::from_millis(33);

pub fn open(typed: &TypedAddress) -> Result<Live> {
    // What is no URL is not quoted, since there is no telling where its password is.
    let url = address::url_of(typed);
    let name = url.as_ref().map_or_else(|| "the stream".into(), |url| format!("the stream {}", address::shown(url)));
    ensure!(typed.scheme.is_none_or(|scheme| SCHEMES.contains(&&*scheme.to_lowercase())), Fault::BadAddress { name });
    let mut places = address::places(&url.ok_or(Fault::NoAnswer { name: name.clone() })?);
    Live::start(name.clone(), Device::Stream, move || {
        let (place, capture) = search(&places, &name)?;
        places = vec![place.clone()];
        watch(place, capture, name.clone())
    })
}

/// The first place that gives video.
fn search(places: &[Url], name: &str) -> Result<(Url, VideoCapture), Fault> {
    let name = || name.to_owned();
    let mut failure = Fault::NoVideo { name: name() };
    for place in places {
        if let Some(capture) = capture_at(place) {
            return Ok((place.clone(), capture));
        }
        let has_login = address::login(place).is_some() || place.as_str().contains('=');
        let refusal =
            if has_login { Fault::LoginRefused { name: name() } } else { Fault::LoginNeeded { name: name() } };
        match knock(place) {
            Answer::Nobody => return Err(Fault::NoAnswer { name: name() }),
            // Some cameras lock the account after a few more tries.
            Answer::Refused => return Err(refusal),
            Answer::Guarded => failure = refusal,
            Answer::Other => {}
        }
    }
    Err(failure)
}

fn capture_at(place: &Url) -> Option<VideoCapture> {
    // FFmpeg goes by a name such as `shot.jpg` when it cannot tell the contents, even if they are a page of text.
    ffmpeg::open(address::for_ffmpeg(place).as_ref(), &TIMEOUTS_MS)
        .filter(|capture| ffmpeg::positive(capture, videoio::CAP_PROP_FRAME_WIDTH).is_some())
}

fn watch(place: Url, capture: VideoCapture, name: String) -> Result<Feed, Outage> {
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

fn live_frames(mut capture: VideoCapture, name: &str) -> Result<Feed, Outage> {
    ffmpeg::check_size(&capture)
        .map_err(|error| Outage { cause: anyhow!("{name} is too large, as {error}").into(), worth_waiting: false })?;
    if ffmpeg::positive(&capture, videoio::CAP_PROP_FRAME_COUNT).is_some_and(|frames| frames > 1.0) {
        return Err(Fault::NotLive { name: name.to_owned() }.into());
    }
    // FFmpeg would paint over the missing half of a JPEG, so take those undecoded.
    let is_jpeg = matches!(&ffmpeg::codec(&capture), b"mjpg" | b"mjpe")
        && capture.set(videoio::CAP_PROP_FORMAT, -1.0).unwrap_or(false);
    Ok(feed(capture, is_jpeg, name.to_owned(), Device::Stream))
}

/// Reads any OpenCV capture until it fails.
pub fn feed(mut capture: VideoCapture, is_jpeg: bool, name: String, device: Device) -> Feed {
    Box::new(move || {
        let mut data = Mat::default();
        if !capture.read(&mut data).unwrap_or(false) {
            return Err(Outage::passing(Fault::Lost { name: name.clone(), device }));
        }
        let decode = move || if is_jpeg { jpeg::decode_frame(data.data_bytes()?) } else { pixels::from_bgr(&data) };
        Ok(Capture { taken: Instant::now(), decode: Box::new(decode) })
    })
}
