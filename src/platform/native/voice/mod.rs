//! Sentences into sound, offline. A language is named by its tag: `en` or `fr`.

mod download;
mod espeak;
mod piper;
mod playout;
mod speaker;
mod speech;
mod worker;

use std::io::Cursor;
use std::path::Path;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

pub use download::{NATURAL_VOICES, NaturalVoice};
pub use espeak::has_clear_french;
pub use playout::Playout;
pub use speaker::{DefaultSpeaker, Speaker};

use speech::Synthesizer;
use worker::Order;

use crate::fault::Cause;
use crate::voice::{Cue, SAMPLE_RATE, VoiceSettings};

/// Speaks on a thread of its own. Only [`Voice::finish`] waits, and dropping it cuts the speech off.
pub struct Voice {
    orders: Sender<Order>,
    playout: Playout,
    notices: worker::Notices,
}

impl Voice {
    pub fn start(settings: VoiceSettings) -> Self {
        Self::start_on(settings, DefaultSpeaker::default)
    }

    /// Plays through another speaker, which is made on the voice's thread.
    pub fn start_on<S: Speaker>(settings: VoiceSettings, speaker: impl FnOnce() -> S + Send + 'static) -> Self {
        let (orders, inbox) = mpsc::channel();
        let voice = Self { orders, playout: Playout::default(), notices: worker::Notices::default() };
        voice.set(settings);
        let (playout, notices) = (voice.playout.clone(), voice.notices.clone());
        let started = thread::Builder::new()
            .name("voice".into())
            .spawn(move || worker::run(speaker(), &inbox, &playout, &notices));
        if let Err(error) = started {
            voice.notices.add(anyhow!("the voice could not start ({error}): close some programs").into());
        }
        voice
    }

    /// Cuts off whatever is being said, plays the cue at once, and then speaks the text.
    pub fn say(&self, text: &str, language: &str, cue: Option<Cue>) {
        let call = self.playout.begin_call(cue.map(Cue::samples).unwrap_or_default());
        if self.orders.send(Order::Say { call, text: text.to_owned(), language: language.to_owned() }).is_err() {
            self.playout.abandon(call);
        }
    }

    pub fn hush(&self) {
        self.playout.abandon(self.playout.begin_call(Vec::new()));
    }

    /// Also picks up a natural voice that has been downloaded or removed since.
    pub fn set(&self, settings: VoiceSettings) {
        let settings = settings.in_range();
        self.playout.set_volume(settings.volume);
        let _ = self.orders.send(Order::Set(settings));
    }

    pub fn is_speaking(&self) -> bool {
        self.playout.is_busy()
    }

    /// Waits for the last call to be heard, for at most `patience`.
    pub fn finish(&self, patience: Duration) {
        self.finish_unless(patience, || false);
    }

    /// As [`Self::finish`], but it waits no longer once `stopped` says so.
    pub fn finish_unless(&self, patience: Duration, stopped: impl Fn() -> bool) {
        let start = Instant::now();
        let mut was_speaking = false;
        while self.is_speaking() && start.elapsed() < patience && !stopped() {
            was_speaking = true;
            thread::sleep(Duration::from_millis(10));
        }
        if was_speaking {
            // The sound card still holds the last syllable.
            thread::sleep(Duration::from_millis(150).min(patience.saturating_sub(start.elapsed())));
        }
    }

    /// Why there is no sound, or not the chosen voice, and the remedy. Each reason is given once.
    pub fn take_notice(&self) -> Option<Cause> {
        self.notices.take()
    }
}

impl Drop for Voice {
    fn drop(&mut self) {
        self.hush();
    }
}

/// Writes what [`Voice::say`] would play. It needs no sound device.
pub fn write_wav(path: &Path, text: &str, language: &str, cue: Option<Cue>, settings: &VoiceSettings) -> Result<()> {
    let settings = settings.in_range();
    let mut synthesizer = Synthesizer::new(settings.clone());
    let mut samples = cue.map(Cue::samples).unwrap_or_default();
    for phrase in synthesizer.phrases(text, language) {
        samples.extend(synthesizer.speak(&phrase, language)?);
    }
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut wav, spec)?;
    for sample in samples {
        writer.write_sample((sample * settings.volume * f32::from(i16::MAX)) as i16)?;
    }
    writer.finalize()?;
    crate::storage::replace(path, wav.get_ref())
        .with_context(|| format!("cannot write {} (choose another place)", path.display()))
}

/// Whether speech can be made, whatever the sound device.
pub fn check_synthesizer() -> Result<()> {
    espeak::speak("a", "en", 1.0).map(drop)
}

/// No holder of these locks leaves their contents half changed.
fn locked<T>(shared: &Arc<Mutex<T>>) -> std::sync::MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
