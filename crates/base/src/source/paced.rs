//! Plays a recording at the speed it was filmed.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Delivery, Source};

/// After a longer delay, such as a pause, the recording goes on from where it was and does not rush to catch up.
const MAX_LAG: Duration = Duration::from_millis(250);
/// A longer gap between two frames is shortened, so that a reader is never kept waiting.
const MAX_GAP_S: f64 = 1.0;

/// Holds each frame back until it is due, and skips none. A live source passes through as it is.
pub struct Paced {
    source: Box<dyn Source>,
    /// The last frame's time, and when it was due.
    last: Option<(f64, Instant)>,
}

impl Paced {
    pub fn new(source: Box<dyn Source>) -> Self {
        Self { source, last: None }
    }
}

impl Source for Paced {
    fn read(&mut self) -> Result<Delivery> {
        let delivery = self.source.read()?;
        if let Delivery::Frame(frame) = &delivery
            && !self.source.is_live()
        {
            let now = Instant::now();
            let due = due(self.last, frame.t, now);
            thread::sleep(due.saturating_duration_since(now));
            self.last = Some((frame.t, due));
        }
        Ok(delivery)
    }

    fn duration_s(&self) -> Option<f64> {
        self.source.duration_s()
    }

    fn capture_fps(&self) -> Option<f64> {
        self.source.capture_fps()
    }

    fn is_live(&self) -> bool {
        self.source.is_live()
    }
}

fn due(last: Option<(f64, Instant)>, t: f64, now: Instant) -> Instant {
    last.map(|(last_t, last_due)| {
        last_due + Duration::try_from_secs_f64((t - last_t).min(MAX_GAP_S)).unwrap_or_default()
    })
    .filter(|&due| due + MAX_LAG >= now)
    .unwrap_or(now)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_keep_their_spacing_but_a_pause_is_not_made_up_for() {
        let start = Instant::now();
        let after = |ms| start + Duration::from_millis(ms);
        assert_eq!(due(None, 7.0, start), start);
        assert_eq!(due(Some((7.0, start)), 7.5, after(10)), after(500));
        assert_eq!(due(Some((7.0, start)), 7.5, after(600)), after(500));
        assert_eq!(due(Some((7.0, start)), 7.5, after(9000)), after(9000));
        assert_eq!(due(Some((7.0, start)), 99.0, start), after(1000));
    }
}
