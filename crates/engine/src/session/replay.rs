//! The last seconds of the picture, compressed and in memory only, and the photo finish cut from them.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::Result;
use base::source::Frame;
use image::RgbImage;
use vision::pixels;

use crate::journal::{Call, to_the_millisecond};
use crate::judge::{Finish, Judging};

pub(super) const KEPT_S: f64 = 40.0;
const KEPT_BYTES: usize = 28 << 20;
/// When memory runs short, frames older than this are first thinned out, to no fewer than 15 a second.
const WHOLE_S: f64 = 6.0;
const THINNED_STEP_S: f64 = 0.07;
const QUALITY: i32 = 85;
/// A photo finish starts this long before the first move.
const RUN_UP_S: f64 = 1.0;

/// One compressed frame.
#[derive(Debug, Clone, PartialEq)]
pub struct Still {
    pub t: f64,
    pub size: (u32, u32),
    pub jpeg: Arc<[u8]>,
}

impl Still {
    fn new(frame: &Frame) -> Result<Self> {
        let jpeg = pixels::to_jpeg(&frame.image, QUALITY)?.into();
        Ok(Self { t: to_the_millisecond(frame.t), size: frame.image.dimensions(), jpeg })
    }

    pub fn decode(&self) -> Result<RgbImage> {
        Ok(image::load_from_memory(&self.jpeg)?.into_rgb8())
    }
}

#[derive(Default)]
pub(super) struct Replay {
    stills: VecDeque<Still>,
    bytes: usize,
}

impl Replay {
    pub fn push(&mut self, frame: &Frame) -> Result<()> {
        self.keep(Still::new(frame)?);
        Ok(())
    }

    fn keep(&mut self, still: Still) {
        let now_s = still.t;
        self.bytes += still.jpeg.len();
        self.stills.push_back(still);
        while let Some(old) = self.next_to_forget(now_s).and_then(|index| self.stills.remove(index)) {
            self.bytes -= old.jpeg.len();
        }
    }

    fn next_to_forget(&self, now_s: f64) -> Option<usize> {
        let stills = &self.stills;
        if now_s - stills.front()?.t > KEPT_S {
            return Some(0);
        }
        // Frames that a photo finish holds would free nothing, and are those that a report needs most.
        let can_go = |&index: &usize| {
            stills[index + 1].t - stills[index - 1].t < THINNED_STEP_S && Arc::strong_count(&stills[index].jpeg) == 1
        };
        let mut old = (1..stills.len() - 1).take_while(|&index| now_s - stills[index].t > WHOLE_S);
        (self.bytes > KEPT_BYTES).then(|| old.find(can_go).unwrap_or(0))
    }

    pub fn between(&self, from_s: f64, to_s: f64) -> Vec<Still> {
        self.stills.iter().filter(|still| (from_s..=to_s).contains(&still.t)).cloned().collect()
    }
}

/// The end of one round, and the frames that show it.
#[derive(Debug, Clone, PartialEq)]
pub struct PhotoFinish<G: Judging> {
    pub seen: G::Finish,
    /// `None` while the referee is asking.
    pub verdict: Option<Call<G>>,
    /// Of the pictures, in pixels.
    pub size: (u32, u32),
    /// From just before the first move to the call. Empty unless the session keeps a replay.
    pub stills: Vec<Still>,
}

impl<G: Judging> PhotoFinish<G> {
    pub(super) fn new(seen: G::Finish, now_s: f64, size: (u32, u32), replay: Option<&Replay>) -> Self {
        let from_s = seen.at_s().unwrap_or(now_s - RUN_UP_S) - RUN_UP_S;
        Self {
            seen,
            verdict: None,
            size,
            stills: replay.map(|replay| replay.between(from_s, now_s)).unwrap_or_default(),
        }
    }

    /// The last frame in which the pieces still lie as they were seen.
    pub fn before_the_move(&self) -> Option<&Still> {
        let at_s = self.seen.at_s().unwrap_or(f64::INFINITY);
        self.stills.iter().rfind(|still| still.t < at_s).or(self.stills.first())
    }

    /// That frame, with what was seen drawn on it.
    pub(super) fn picture(&self) -> Result<Option<RgbImage>> {
        let Some(still) = self.before_the_move() else { return Ok(None) };
        let mut picture = still.decode()?;
        self.seen.draw(&mut picture, self.verdict.as_ref());
        Ok(Some(picture))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_frames_are_thinned_out_before_the_oldest_are_lost() {
        let (mut replay, mut finish) = (Replay::default(), Vec::new());
        for frame in 0..900 {
            replay.keep(Still { t: f64::from(frame) / 30.0, size: (1280, 720), jpeg: vec![0; 49_000].into() });
            if frame == 150 {
                finish = replay.between(3.0, 5.0);
            }
        }
        assert!(replay.bytes <= KEPT_BYTES);
        assert_eq!([(0.0, 1.99), (28.0, 30.0)].map(|(from_s, to_s)| replay.between(from_s, to_s).len()), [30, 60]);
        assert_eq!(replay.between(3.0, 5.0), finish);
    }
}
