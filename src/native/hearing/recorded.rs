//! Hears a sound file in step with its video.

use anyhow::Result;
use speech::hearing::{Ear, Heard, Listener, Recogniser, SAMPLE_RATE, Vocabulary};

use super::SoundFile;

pub struct RecordedListener {
    ear: Ear,
    /// `None` once it has ended.
    file: Option<SoundFile>,
    /// Read, and still ahead of the video.
    ahead: Vec<f32>,
    now_s: f64,
}

impl RecordedListener {
    pub fn new(file: SoundFile, recogniser: Box<dyn Recogniser>) -> Self {
        Self { ear: Ear::new(recogniser), file: Some(file), ahead: Vec::new(), now_s: 0.0 }
    }
}

impl Listener for RecordedListener {
    /// What the referee says now is not in a recording.
    fn listen(&mut self, vocabulary: &Vocabulary, _referee_speaking: bool, frame_t: f64) -> Result<Vec<Heard>> {
        self.now_s = frame_t;
        let Some(mut file) = self.file.take() else { return Ok(Vec::new()) };
        let wanted = ((frame_t - self.ear.now_s()) * f64::from(SAMPLE_RATE)) as usize;
        while self.ahead.len() < wanted
            && let Some(samples) = file.read()?
        {
            self.ahead.extend(samples);
        }
        let due: Vec<_> = self.ahead.drain(..wanted.min(self.ahead.len())).collect();
        let mut heard = self.ear.push(&due, vocabulary, false)?;
        if due.len() < wanted {
            heard.extend(self.ear.finish(vocabulary)?);
        } else {
            self.file = Some(file);
        }
        Ok(heard)
    }

    fn now_s(&self) -> f64 {
        self.now_s
    }
}
