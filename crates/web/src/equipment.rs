//! The browser, as the screens know their surroundings.

use std::path::Path;
use std::sync::{Mutex, Weak};

use anyhow::{Result, bail};
use base::source::Source;
use engine::narrator::{Cue, Utterance};
use household::class::recording::LISTEN_S;
use screens::watch::{Feed, Task, locked};
use screens::{CameraChoice, Device, Equipment, Hearing, Job};
use speech::hearing::{Lesson, Vocabulary};
use speech::voice::VoiceSettings;

use crate::feeds::Feeds;
use crate::hearing::Ears;
use crate::protocol::{Effect, Outbox};
use crate::recorder::Recorder;
use crate::voice::Voice;

const NOT_READ: &str = "a browser hands its frames in, and none can be waited for";

pub struct Browser {
    pub voice: Mutex<Voice>,
    pub feeds: Mutex<Feeds>,
    pub device: Mutex<Device>,
    pub ears: Ears,
    pub recorder: Mutex<Recorder>,
    pub outbox: Outbox,
}

impl Browser {
    pub fn new(outbox: Outbox) -> Self {
        Self {
            voice: Mutex::new(Voice::new(outbox.clone())),
            feeds: Mutex::default(),
            device: Mutex::default(),
            ears: Ears::default(),
            recorder: Mutex::default(),
            outbox,
        }
    }

    fn record(&self, word: Option<&str>, vocabulary: Option<&Vocabulary>) {
        let (cue, volume) = (&format!("{:?}", Cue::Pull), locked(&self.voice).settings.volume);
        self.outbox.emit(&Effect::Record { seconds: LISTEN_S, cue, volume, word, vocabulary }, &[]);
    }
}

impl Equipment for Browser {
    fn cameras(&self) -> Vec<CameraChoice> {
        locked(&self.feeds).cameras()
    }

    fn open(&self, _: &str) -> Result<Box<dyn Source>> {
        bail!(NOT_READ)
    }

    fn open_file(&self, _: &Path) -> Result<(Box<dyn Source>, bool)> {
        bail!(NOT_READ)
    }

    fn announce(&self, utterance: Utterance) {
        locked(&self.voice).announce(utterance);
    }

    fn set_voice(&self, settings: VoiceSettings) {
        locked(&self.voice).settings = settings;
    }

    fn browser(&self) -> Option<&dyn screens::Browser> {
        Some(self)
    }

    fn can_record(&self) -> bool {
        true
    }

    fn hearing(&self) -> Option<&dyn Hearing> {
        locked(&self.device).hearing_mb.map(|_| &self.ears as _)
    }
}

impl screens::Browser for Browser {
    fn adopt(&self, feed: Option<Feed>, task: Weak<Mutex<dyn Task>>) {
        locked(&self.feeds).adopt(feed, task);
    }

    fn has_other_cameras(&self) -> bool {
        std::mem::take(&mut locked(&self.feeds).has_other_cameras)
    }

    fn record_name(&self) -> Job<Option<Vec<u8>>> {
        self.record(None, None);
        locked(&self.recorder).ask(Recorder::Name)
    }

    fn learn_word(&self, word: &str, vocabulary: &Vocabulary) -> Job<Lesson> {
        self.record(Some(word), Some(vocabulary));
        locked(&self.recorder).ask(Recorder::Word)
    }

    fn device(&self) -> Device {
        *locked(&self.device)
    }
}
