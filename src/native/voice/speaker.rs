//! The sound device.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;
use base::fault::Fault;
use rodio::{OutputStream, OutputStreamBuilder};

use super::{Playout, SAMPLE_RATE};

/// About 6 ms, by which an interrupted call can overrun.
const CHUNK_SAMPLES: usize = 128;

pub trait Speaker {
    /// Makes sure that a device is drawing sound from `playout`.
    fn connect(&mut self, playout: &Playout) -> Result<()>;

    /// Lets go of a device that has failed, and says whether one remains.
    fn is_connected(&mut self) -> bool;
}

/// The system's default output.
#[derive(Default)]
pub struct DefaultSpeaker {
    stream: Option<OutputStream>,
    failed: Arc<AtomicBool>,
}

impl Speaker for DefaultSpeaker {
    fn connect(&mut self, playout: &Playout) -> Result<()> {
        if self.is_connected() {
            return Ok(());
        }
        #[cfg(target_os = "linux")]
        silence_alsa();
        self.failed = Arc::default();
        let failed = self.failed.clone();
        let mut stream = OutputStreamBuilder::from_default_device()
            .and_then(|device| {
                device.with_error_callback(move |_| failed.store(true, Ordering::Relaxed)).open_stream_or_fallback()
            })
            .map_err(|_| Fault::NoSound)?;
        stream.log_on_drop(false);
        stream.mixer().add(Tap { playout: playout.clone(), chunk: [0.0; CHUNK_SAMPLES], played: 0 });
        self.stream = Some(stream);
        Ok(())
    }

    fn is_connected(&mut self) -> bool {
        if self.failed.load(Ordering::Relaxed) {
            self.stream = None;
        }
        self.stream.is_some()
    }
}

/// ALSA prints a screenful when it finds no device. This stops that for the calling thread.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub fn silence_alsa() {
    use std::ffi::{c_char, c_int, c_void};

    type Text = *const c_char;
    type Handler = extern "C" fn(Text, c_int, Text, c_int, Text, *mut c_void);
    extern "C" fn ignore(_file: Text, _line: c_int, _function: Text, _error: c_int, _format: Text, _: *mut c_void) {}
    #[link(name = "asound")]
    unsafe extern "C" {
        fn snd_lib_error_set_local(handler: Option<Handler>) -> Option<Handler>;
    }
    // SAFETY: the declaration follows <alsa/error.h>, and the handler reads none of its arguments.
    unsafe { snd_lib_error_set_local(Some(ignore)) };
}

/// The playout as one endless sound, drawn in chunks to spare its lock.
struct Tap {
    playout: Playout,
    chunk: [f32; CHUNK_SAMPLES],
    played: usize,
}

impl Iterator for Tap {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.played = (self.played + 1) % CHUNK_SAMPLES;
        if self.played == 0 {
            self.playout.fill(&mut self.chunk);
        }
        Some(self.chunk[self.played])
    }
}

impl rodio::Source for Tap {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> rodio::ChannelCount {
        1
    }

    fn sample_rate(&self) -> rodio::SampleRate {
        SAMPLE_RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
