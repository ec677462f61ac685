//! Hearing on the page. The [`Hearer`] has a worker of its own, and the engine acts on what it heard.

use std::io::{self, Read, Seek, SeekFrom};

use serde_json::json;
use speech::hearing::{Ear, Lesson, Resampler, Vocabulary, Whisper};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use super::exports::thrown;
use crate::host;

#[wasm_bindgen]
pub struct Hearer {
    ear: Ear,
    resampler: Option<(u32, Resampler)>,
}

#[wasm_bindgen]
impl Hearer {
    /// The weights are read from the browser's own copy, a tensor at a time, so that they are not held twice.
    #[wasm_bindgen(constructor)]
    pub fn new(weights_bytes: u32, tokens: &[u8]) -> Result<Self, JsError> {
        let whisper = Whisper::load(WeightsFile { at: 0, length: weights_bytes.into() }, tokens).map_err(thrown)?;
        Ok(Self { ear: Ear::new(Box::new(whisper)), resampler: None })
    }

    /// Gives the fields of an `Event::Heard`, as JSON.
    pub fn hear(
        &mut self,
        samples: &[f32],
        rate: u32,
        vocabulary: &str,
        referee_speaking: bool,
    ) -> Result<String, JsError> {
        let vocabulary: Vocabulary = serde_json::from_str(vocabulary)?;
        let resampler = match &mut self.resampler {
            Some((own, resampler)) if *own == rate => resampler,
            other => &mut other.insert((rate, Resampler::new(rate).map_err(thrown)?)).1,
        };
        let samples = resampler.push(samples).map_err(thrown)?;
        let heard = self.ear.push(&samples, &vocabulary, referee_speaking).map_err(thrown)?;
        self.ear.think_ahead(&vocabulary).map_err(thrown)?;
        Ok(json!({ "heard": heard, "now_s": self.ear.now_s() }).to_string())
    }

    /// Gives the field of an `Event::Taught`, as JSON.
    pub fn learn(&self, word: &str, samples: &[f32], rate: u32, vocabulary: &str) -> Result<String, JsError> {
        let recording = Resampler::new(rate).and_then(|mut resampler| resampler.push(samples)).map_err(thrown)?;
        let lesson = Lesson::of(word, &recording, &serde_json::from_str(vocabulary)?, self.ear.recogniser());
        Ok(json!({ "lesson": lesson.map_err(thrown)? }).to_string())
    }
}

struct WeightsFile {
    at: u64,
    length: u64,
}

impl Read for WeightsFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = host::read_model(self.at as f64, buffer);
        self.at += count as u64;
        Ok(count)
    }
}

impl Seek for WeightsFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let at = match to {
            SeekFrom::Start(at) => Some(at),
            SeekFrom::Current(step) => self.at.checked_add_signed(step),
            SeekFrom::End(step) => self.length.checked_add_signed(step),
        };
        self.at = at.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.at)
    }
}
