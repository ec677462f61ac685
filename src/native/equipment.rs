//! The window's equipment on a real computer.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use base::fault::Cause;
use base::language::Language;
use base::source::{CameraInfo, Delivery, Frame, Source};
use engine::narrator::{Cue, Utterance};
use household::class::recording;
use screens::{CameraChoice, Equipment, Hearing};
use speech::hearing;
use speech::voice::{Download, VoiceSettings};

use super::source;
use super::voice::{NaturalVoice, Voice};

const HANDOVER: Duration = Duration::from_secs(3);

/// This computer's own cameras and voice.
pub struct Household {
    voice: Voice,
    /// Each source that has been opened. Its count falls to 0 once it is closed.
    in_use: Mutex<HashMap<String, Weak<()>>>,
}

impl Default for Household {
    fn default() -> Self {
        Self {
            voice: Voice::start(VoiceSettings { natural: false, ..VoiceSettings::default() }),
            in_use: Mutex::default(),
        }
    }
}

impl Equipment for Household {
    fn cameras(&self) -> Vec<CameraChoice> {
        let found = source::cameras();
        let choice = |CameraInfo { number, name, mode }: &CameraInfo| {
            // A name outlasts being plugged in again, but only a number tells twins apart.
            let (name, source) = match found.iter().filter(|other| other.name == *name).count() {
                1 => (name.clone(), name.clone()),
                _ => (format!("{name} {number}"), number.to_string()),
            };
            CameraChoice { name, source, trouble: mode.clone().err() }
        };
        found.iter().map(choice).collect()
    }

    fn open(&self, source: &str) -> Result<Box<dyn Source>> {
        let claim = Arc::new(());
        let earlier = self
            .in_use
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(source.to_owned(), Arc::downgrade(&claim));
        // The last screen may still be closing this camera, which would be reported as busy.
        let start = Instant::now();
        while earlier.as_ref().is_some_and(|earlier| earlier.strong_count() > 0) && start.elapsed() < HANDOVER {
            thread::sleep(Duration::from_millis(20));
        }
        Ok(Box::new(Claimed { source: source::open(source)?, _claim: claim }))
    }

    fn announce(&self, utterance: Utterance) {
        self.voice.announce(utterance);
    }

    fn set_voice(&self, settings: VoiceSettings) {
        self.voice.set(settings);
    }

    fn voice_notice(&self) -> Option<Cause> {
        self.voice.take_notice()
    }

    fn hearing(&self) -> Option<&dyn Hearing> {
        Some(&self.voice)
    }

    fn can_record(&self) -> bool {
        true
    }

    fn record_name(&self) -> Result<Option<Vec<u8>>> {
        self.voice.hush();
        self.voice.say("", Language::default().tag(), Some(Cue::Pull));
        self.voice.finish(Duration::from_secs(1));
        let heard = super::hearing::record(recording::LISTEN_S.into())?;
        recording::name_in(&heard, hearing::SAMPLE_RATE)
    }

    fn natural_voice(&self, language: Language) -> Option<&'static dyn Download> {
        Some(NaturalVoice::of(language.tag()).ok()?)
    }

    fn open_file(&self, path: &Path) -> Result<(Box<dyn Source>, bool)> {
        if source::is_photo(path) {
            return Ok((Box::new(Photo(Some(Frame { t: 0.0, image: Arc::new(source::read_photo(path)?) }))), false));
        }
        Ok((source::open_clip(path)?, true))
    }
}

struct Photo(Option<Frame>);

impl Source for Photo {
    fn read(&mut self) -> Result<Delivery> {
        Ok(self.0.take().map_or(Delivery::Ended, Delivery::Frame))
    }
}

struct Claimed {
    source: Box<dyn Source>,
    _claim: Arc<()>,
}

impl Source for Claimed {
    fn read(&mut self) -> Result<Delivery> {
        self.source.read()
    }

    fn is_live(&self) -> bool {
        self.source.is_live()
    }
}
