//! Passes on what another worker has heard, and tells that one which words to listen for.

use std::sync::{Arc, Mutex};

use anyhow::{Result, bail};
use screens::Hearing;
use screens::watch::locked;
use speech::hearing::{Heard, HearingSettings, Lesson, Listener, Vocabulary};
use speech::voice::Download;

use crate::protocol::Microphone;

#[derive(Default)]
pub struct Ears(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    vocabulary: Option<Vocabulary>,
    is_ready: bool,
    heard: Vec<Heard>,
    now_s: f64,
}

/// The microphone is open for as long as this lasts.
struct Open(Arc<Mutex<State>>);

impl Ears {
    /// Gives the id of the words for any trouble.
    pub fn follow(&self, microphone: Microphone) -> Option<&'static str> {
        locked(&self.0).is_ready = microphone == Microphone::Listening;
        match microphone {
            Microphone::Starting | Microphone::Listening => None,
            Microphone::Refused => Some("page-microphone-refused"),
            Microphone::Failed => Some("page-hearing-failed"),
        }
    }

    pub fn hear(&self, heard: Vec<Heard>, now_s: f64) {
        let mut state = locked(&self.0);
        (state.heard, state.now_s) = (heard, now_s);
    }

    pub fn vocabulary(&self) -> Option<Vocabulary> {
        locked(&self.0).vocabulary.clone()
    }
}

impl Hearing for Ears {
    fn model(&self) -> Option<&'static dyn Download> {
        None
    }

    fn listen(&self, _: &HearingSettings) -> Result<Box<dyn Listener>> {
        locked(&self.0).heard.clear();
        Ok(Box::new(Open(self.0.clone())))
    }

    fn learn(&self, _: &str, _: &Vocabulary, _: &HearingSettings) -> Result<Lesson> {
        bail!("a browser records a word, and that cannot be waited for")
    }

    /// The other worker asks the browser.
    fn referee_is_speaking(&self) -> bool {
        false
    }
}

impl Listener for Open {
    fn listen(&mut self, vocabulary: &Vocabulary, _: bool, _: f64) -> Result<Vec<Heard>> {
        let mut state = locked(&self.0);
        state.vocabulary = Some(vocabulary.clone());
        Ok(std::mem::take(&mut state.heard))
    }

    fn now_s(&self) -> f64 {
        locked(&self.0).now_s
    }

    fn is_ready(&self) -> bool {
        locked(&self.0).is_ready
    }
}

impl Drop for Open {
    fn drop(&mut self) {
        locked(&self.0).vocabulary = None;
    }
}
