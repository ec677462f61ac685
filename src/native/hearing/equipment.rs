//! The window's hearing on a real computer, beside the voice that it must not hear.

use std::time::Duration;

use anyhow::Result;
use screens::Hearing;
use speech::hearing::{HearingSettings, Lesson, Listener, Vocabulary};
use speech::voice::Download;

use super::{LiveListener, Microphone, SpeechModel, load_model, record};
use crate::native::voice::Voice;

const LESSON_S: f64 = 3.0;
const LONGEST_PROMPT: Duration = Duration::from_secs(10);

impl Hearing for Voice {
    fn model(&self) -> Option<&'static dyn Download> {
        Some(&SpeechModel)
    }

    fn listen(&self, settings: &HearingSettings) -> Result<Box<dyn Listener>> {
        // The model is not worth loading for a microphone that is not there.
        Microphone::open(None)?;
        Ok(Box::new(LiveListener::start(None, Box::new(load_model(settings.folder.as_deref())?))?))
    }

    fn learn(&self, word: &str, vocabulary: &Vocabulary, settings: &HearingSettings) -> Result<Lesson> {
        self.finish(LONGEST_PROMPT);
        let recording = record(LESSON_S)?;
        Lesson::of(word, &recording, vocabulary, &load_model(settings.folder.as_deref())?)
    }

    fn referee_is_speaking(&self) -> bool {
        self.is_speaking()
    }
}
