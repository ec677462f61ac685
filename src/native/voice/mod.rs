//! Sentences into sound, offline. A language is named by its tag: `en` or `fr`.

mod download;
mod espeak;
mod piper;
mod playout;
mod recording;
mod speaker;
mod speech;
mod studio;
mod worker;

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use ::speech::voice::{SAMPLE_RATE, VoiceSettings};
use anyhow::{Result, anyhow};
use base::fault::Cause;
use base::language::Language;
pub(super) use download::{Contents, fetch};
pub use download::{NATURAL_VOICES, NaturalVoice};
use engine::narrator::{Cue, Utterance};
pub use espeak::has_clear_french;
pub use playout::Playout;
pub use recording::read as read_recording;
#[cfg(target_os = "linux")]
pub(super) use speaker::silence_alsa;
pub use speaker::{DefaultSpeaker, Speaker};
pub use studio::Studio;
use worker::Order;

/// Speaks on a thread of its own. Only [`Voice::finish`] waits, and dropping it cuts the speech off.
pub struct Voice {
    orders: Sender<Order>,
    playout: Playout,
    notices: worker::Notices,
    started: Instant,
}

impl Voice {
    pub fn start(settings: VoiceSettings) -> Self {
        Self::start_on(settings, DefaultSpeaker::default)
    }

    /// Plays through another speaker, which is made on the voice's thread.
    pub fn start_on<S: Speaker>(settings: VoiceSettings, speaker: impl FnOnce() -> S + Send + 'static) -> Self {
        let (orders, inbox) = mpsc::channel();
        let voice =
            Self { orders, playout: Playout::default(), notices: worker::Notices::default(), started: Instant::now() };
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
        self.announce(Utterance { cue, ..Utterance::plain(text, Language::named(language).unwrap_or_default()) });
    }

    /// Plays the cue at once, and says the rest as soon and as fully as the play allows.
    pub fn announce(&self, utterance: Utterance) {
        self.playout.add(utterance, self.started.elapsed().as_secs_f64());
        if self.orders.send(Order::Speak).is_err() {
            self.hush();
        }
    }

    pub fn hush(&self) {
        self.playout.hush();
    }

    /// Also picks up a natural voice that has been downloaded or removed since.
    pub fn set(&self, settings: VoiceSettings) {
        let settings = settings.in_range();
        self.playout.set(settings.clone());
        let _ = self.orders.send(Order::Set(settings));
    }

    pub fn is_speaking(&self) -> bool {
        self.playout.is_busy()
    }

    /// For asking from another thread whether it is speaking.
    pub fn playout(&self) -> Playout {
        self.playout.clone()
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

/// Whether speech can be made, whatever the sound device.
pub fn check_synthesizer() -> Result<()> {
    espeak::speak("a", "en", 1.0).map(drop)
}

/// No holder of these locks leaves their contents half changed.
fn locked<T>(shared: &Arc<Mutex<T>>) -> std::sync::MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
