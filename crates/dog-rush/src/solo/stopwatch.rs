//! Times each search, from the landing to the pull. It is told only of time in play, so a pause costs nothing, and
//! neither does being guided to the dog.

use engine::judge::Situation;

use crate::observation::Observation;
use crate::{Deed, DogRush};

#[derive(Debug, Default)]
pub struct Stopwatch {
    state: State,
    /// The round has no frames to count its time by.
    is_unseen: bool,
    is_on: bool,
    /// The time of the last frame that was counted.
    counted_to: f64,
}

#[derive(Debug, Default, Clone, Copy)]
enum State {
    #[default]
    Idle,
    Running {
        landed_at: f64,
        counted_s: f64,
    },
    Stopped(f64),
}

impl Stopwatch {
    /// One that is not on times nothing.
    pub fn new(is_on: bool) -> Self {
        Self { is_on, ..Self::default() }
    }

    pub fn reset(&mut self) {
        *self = Self::new(self.is_on);
    }

    pub fn observe(&mut self, observation: &Observation, now: Situation<DogRush>) {
        self.state = match (observation, self.state) {
            (Observation::Landed { .. }, _) if self.is_on => State::Running { landed_at: now.t, counted_s: 0.0 },
            (Observation::Pulled(seen), State::Running { landed_at, counted_s }) => {
                // A pull is reported some time after it began.
                let at_s = seen.pulls.first().map_or(now.t, |pull| pull.at_s);
                let searched_s = counted_s - (self.counted_to - at_s);
                // A hand that pulls before it has been led to the dog was not waiting for that.
                let has_run = counted_s > 0.0 && searched_s > 0.0;
                State::Stopped(if has_run { searched_s } else { (at_s - landed_at).max(0.0) })
            }
            // The players may yet say that there was a pull, and it cannot have taken longer than this.
            (Observation::Gathered | Observation::LeadsHeld, State::Running { landed_at, .. }) => {
                State::Stopped(now.t - landed_at)
            }
            (_, state) => state,
        };
    }

    /// With no camera, the round begins when its dog is called.
    pub fn start_unseen(&mut self, now: Situation<DogRush>) {
        if self.is_on {
            (self.state, self.is_unseen) = (State::Running { landed_at: now.t, counted_s: 0.0 }, true);
        }
    }

    pub fn wants_ticks(&self) -> bool {
        self.is_unseen
    }

    pub fn count(&mut self, elapsed_s: f64, now: Situation<DogRush>) {
        if let State::Running { landed_at, counted_s } = &mut self.state {
            *counted_s += if self.is_unseen { elapsed_s } else { elapsed_s.min(now.t - *landed_at) };
            self.counted_to = now.t;
        }
    }

    /// The time of the round that this deed ends.
    pub fn take(&mut self, deed: &Deed) -> Option<f64> {
        match self.state {
            // The landing that started it has also voided the round before.
            State::Running { counted_s: 0.0, .. } if matches!(deed, Deed::Void { .. }) => None,
            State::Running { counted_s: seconds, .. } | State::Stopped(seconds) => {
                self.reset();
                Some(seconds)
            }
            // The pull was asked about before the program was last stopped.
            State::Idle => deed.sighting().filter(|_| self.is_on).map(|seen| seen.reaction_s),
        }
    }
}
