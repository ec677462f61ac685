//! What waits to be said and played. News cuts it off at once, without waiting for the voice's thread.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use engine::narrator::Utterance;
use speech::voice::{Agenda, Speech, VoiceSettings};

use super::locked;

#[derive(Clone, Default)]
pub struct Playout(Arc<Mutex<Queue>>);

#[derive(Default)]
struct Queue {
    agenda: Agenda,
    /// It changes whenever the current sentence does. Sound for an older one is ignored.
    sentence: u64,
    samples: VecDeque<f32>,
    cue: VecDeque<f32>,
    /// The cue sounds over a sentence that is being finished, and otherwise comes first.
    is_cue_first: bool,
    settings: VoiceSettings,
}

impl Playout {
    /// Fills a speaker's buffer, with silence where there is nothing to play.
    pub fn fill(&self, buffer: &mut [f32]) {
        let queue = &mut *locked(&self.0);
        buffer.fill_with(|| {
            let cue = queue.cue.pop_front();
            let speech = if cue.is_some() && queue.is_cue_first { None } else { queue.samples.pop_front() };
            (cue.unwrap_or_default() + speech.unwrap_or_default()).clamp(-1.0, 1.0) * queue.settings.volume
        });
    }

    /// Whether anything is being played, or is still to be.
    pub fn is_busy(&self) -> bool {
        let queue = locked(&self.0);
        queue.agenda.current().is_some() || !queue.samples.is_empty() || !queue.cue.is_empty()
    }

    pub(super) fn add(&self, utterance: Utterance, now_s: f64) {
        let (cue, queue) = (utterance.cue.map(speech::voice::tune), &mut *locked(&self.0));
        if queue.agenda.add(utterance, now_s, queue.settings.speed) {
            queue.cut();
        }
        if let Some(cue) = cue {
            (queue.cue, queue.is_cue_first) = (cue.into(), queue.samples.is_empty());
        }
    }

    pub(super) fn hush(&self) {
        let mut queue = locked(&self.0);
        queue.agenda.clear();
        queue.cue.clear();
        queue.cut();
    }

    /// There is no speaker to play what has been made.
    pub(super) fn drop_sound(&self) {
        let mut queue = locked(&self.0);
        queue.cue.clear();
        queue.samples.clear();
    }

    /// The sentence to say now, with its number.
    pub(super) fn current(&self) -> Option<(u64, Speech)> {
        let queue = locked(&self.0);
        Some((queue.sentence, queue.agenda.current()?.clone()))
    }

    pub(super) fn upcoming(&self) -> Option<Speech> {
        locked(&self.0).agenda.upcoming().cloned()
    }

    /// How many samples are still to be played, unless this sentence has been cut off.
    pub(super) fn left_of(&self, sentence: u64) -> Option<usize> {
        self.during(sentence, |queue| queue.samples.len())
    }

    pub(super) fn append(&self, sentence: u64, samples: Vec<f32>) {
        self.during(sentence, |queue| queue.samples.extend(samples));
    }

    pub(super) fn finish(&self, sentence: u64) {
        self.during(sentence, |queue| {
            queue.agenda.finish();
            queue.sentence += 1;
        });
    }

    pub(super) fn set(&self, settings: VoiceSettings) {
        locked(&self.0).settings = settings;
    }

    fn during<T>(&self, sentence: u64, change: impl FnOnce(&mut Queue) -> T) -> Option<T> {
        let mut queue = locked(&self.0);
        (queue.sentence == sentence).then(|| change(&mut queue))
    }
}

impl Queue {
    fn cut(&mut self) {
        self.sentence += 1;
        self.samples.clear();
    }
}
