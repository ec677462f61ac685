//! The sound that waits to be played. A new call empties it, without waiting for the voice's thread.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::locked;

#[derive(Clone, Default)]
pub struct Playout(Arc<Mutex<Queue>>);

#[derive(Default)]
struct Queue {
    call: u64,
    more_to_come: bool,
    samples: VecDeque<f32>,
    volume: f32,
}

impl Playout {
    /// Fills a speaker's buffer, with silence where there is nothing to play.
    pub fn fill(&self, buffer: &mut [f32]) {
        let mut queue = locked(&self.0);
        buffer.fill_with(|| queue.samples.pop_front().unwrap_or_default() * queue.volume);
    }

    /// Returns the new call's number. Sound for an older one is ignored from now on.
    pub(super) fn begin_call(&self, opening: Vec<f32>) -> u64 {
        let mut queue = locked(&self.0);
        *queue = Queue { call: queue.call + 1, more_to_come: true, samples: opening.into(), volume: queue.volume };
        queue.call
    }

    pub(super) fn is_current(&self, call: u64) -> bool {
        locked(&self.0).call == call
    }

    pub(super) fn append(&self, call: u64, samples: Vec<f32>) {
        self.during(call, |queue| queue.samples.extend(samples));
    }

    pub(super) fn end_call(&self, call: u64) {
        self.during(call, |queue| queue.more_to_come = false);
    }

    pub(super) fn abandon(&self, call: u64) {
        self.during(call, |queue| queue.samples.clear());
        self.end_call(call);
    }

    pub(super) fn is_busy(&self) -> bool {
        let queue = locked(&self.0);
        queue.more_to_come || !queue.samples.is_empty()
    }

    pub(super) fn set_volume(&self, volume: f32) {
        locked(&self.0).volume = volume;
    }

    fn during(&self, call: u64, change: impl FnOnce(&mut Queue)) {
        let mut queue = locked(&self.0);
        if queue.call == call {
            change(&mut queue);
        }
    }
}
