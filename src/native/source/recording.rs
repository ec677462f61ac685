//! A recording, decoded a few frames ahead of its reader. No frame is skipped.

use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

use anyhow::{Result, ensure};

use super::{Delivery, Frame, Source};

const FRAMES_AHEAD: usize = 2;

pub struct Recording {
    /// `None` once the recording has ended or been dropped.
    decoder: Option<(Receiver<Result<Frame>>, JoinHandle<()>)>,
    duration_s: Option<f64>,
    capture_fps: Option<f64>,
}

impl Recording {
    /// Decodes the first frame here, so that an unreadable recording fails to open.
    pub fn start(
        mut frames: impl Iterator<Item = Result<Frame>> + Send + 'static,
        duration_s: Option<f64>,
        capture_fps: Option<f64>,
    ) -> Result<Self> {
        let first = frames.next().transpose()?;
        let (sender, receiver) = mpsc::sync_channel(FRAMES_AHEAD);
        let thread = thread::Builder::new().name("decode".into()).spawn(move || {
            for frame in first.map(Ok).into_iter().chain(frames) {
                let failed = frame.is_err();
                if sender.send(frame).is_err() || failed {
                    break;
                }
            }
        })?;
        Ok(Self { decoder: Some((receiver, thread)), duration_s, capture_fps })
    }

    /// Whether the decoder stopped without a panic.
    fn stop(&mut self) -> bool {
        self.decoder.take().is_none_or(|(frames, thread)| {
            drop(frames);
            thread.join().is_ok()
        })
    }
}

impl Source for Recording {
    fn read(&mut self) -> Result<Delivery> {
        match self.decoder.as_ref().and_then(|(frames, _)| frames.recv().ok()) {
            Some(frame) => frame.map(Delivery::Frame),
            None => {
                ensure!(self.stop(), "the decoder failed on this recording: save it in another format");
                Ok(Delivery::Ended)
            }
        }
    }

    fn duration_s(&self) -> Option<f64> {
        self.duration_s
    }

    fn capture_fps(&self) -> Option<f64> {
        self.capture_fps
    }
}

impl Drop for Recording {
    /// OpenCV must not be decoding while the program exits.
    fn drop(&mut self) {
        self.stop();
    }
}
