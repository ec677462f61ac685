//! Cuts a stream of sound into utterances: a voice that stands out from the room, and then stops.

use std::ops::Range;

use anyhow::Result;

use super::SAMPLE_RATE;
use super::spectrum::HOP;
use super::voicing::{Voicing, WINDOW};

// Times here are in frames, which are hundredths of a second.
const REMEMBERED: usize = 500;
/// A pitch must last this long to be a voice.
const STEADY: usize = 4;
/// A silence this long ends an utterance.
const PAUSE: usize = 35;
/// Kept before and after the voice, for sounds such as the S of "score" and of "yes".
const MARGIN: usize = 22;
const SHORT_FILE: usize = 100;
/// A word's peak comes at most this long after its start.
const RISE: usize = 60;
/// For this long after a voice, one that is `RINGING_DB` fainter is taken for its echo.
const RINGING: usize = 100;

const RINGING_DB: f32 = 12.0;
const FAINTEST_DB: f32 = -75.0;
const ABOVE_THE_ROOM_DB: f32 = 7.0;
/// What is this far below an utterance's peak is its echo, or someone else.
const DEPTH_DB: f32 = 20.0;
/// A voice this far above the talk before it, such as a television's, is cut out of that talk.
const ABOVE_TALK_DB: f32 = 9.0;

/// The shares of the time in which it is quieter than the room's noise, and than its talk.
const ROOM_SHARE: f32 = 0.15;
const TALK_SHARE: f32 = 0.95;

pub struct Utterance {
    /// When the voice started and stopped, in seconds of the stream.
    pub t: f64,
    pub end: f64,
    /// How long it was since another voice about as loud. It is infinite if none is remembered.
    pub quiet_before_s: f64,
    pub peak_db: f32,
    /// The level of the room's noise.
    pub room_db: f32,
    pub samples: Vec<f32>,
}

pub struct Detector {
    voicing: Voicing,
    /// From the first remembered frame on.
    samples: Vec<f32>,
    levels_db: Vec<f32>,
    voiced: Vec<bool>,
    pitched_for: usize,
    forgotten: usize,
    /// Where the last utterance ended.
    ended: usize,
    /// No new utterance has its peak before this.
    settled: usize,
}

impl Default for Detector {
    fn default() -> Self {
        Self {
            voicing: Voicing::new(),
            // With this, a frame's time is that of its window's middle.
            samples: vec![0.0; WINDOW / 2],
            levels_db: Vec::new(),
            voiced: Vec::new(),
            pitched_for: 0,
            forgotten: 0,
            ended: 0,
            settled: 0,
        }
    }
}

impl Detector {
    /// The utterances that these samples end. It makes no difference how a stream is divided.
    pub fn push(&mut self, samples: &[f32]) -> Result<Vec<Utterance>> {
        self.samples.extend(samples.iter().map(|&sample| if sample.abs() < 1e6 { sample } else { 0.0 }));
        let mut utterances = Vec::new();
        for frame in self.voicing.frames(&self.samples[self.levels_db.len() * HOP..])? {
            self.levels_db.push(frame.level_db);
            self.voiced.push(false);
            self.pitched_for = if frame.pitched { self.pitched_for + 1 } else { 0 };
            if self.pitched_for >= STEADY {
                self.voiced.iter_mut().rev().take(STEADY).for_each(|voiced| *voiced = true);
            }
            utterances.extend(self.cut(PAUSE));
        }
        let old = self.levels_db.len().saturating_sub(REMEMBERED + MARGIN);
        self.samples.drain(..old * HOP);
        self.levels_db.drain(..old);
        self.voiced.drain(..old);
        self.forgotten += old;
        (self.ended, self.settled) = (self.ended.saturating_sub(old), self.settled.saturating_sub(old));
        Ok(utterances)
    }

    /// The utterance that the end of the stream cuts off.
    pub fn finish(mut self) -> Option<Utterance> {
        self.cut(0).or_else(|| {
            // A file that holds one word and no more has no room for it to stand out from.
            self.settled = 0;
            let peak = self.peak().filter(|_| self.ended == 0 && self.levels_db.len() < SHORT_FILE)?;
            Some(self.around(peak, self.levels_db[peak] - DEPTH_DB, 0)?.0)
        })
    }

    /// The utterance that will be cut next, unless the voice goes on.
    pub fn likely(&self) -> Option<Utterance> {
        let peak = self.peak()?;
        Some(self.around(peak, self.bar_db(peak)?, MARGIN)?.0)
    }

    fn cut(&mut self, pause: usize) -> Option<Utterance> {
        let now = self.levels_db.len();
        let peak = self.peak().filter(|peak| now > peak + pause)?;
        let Some(bar_db) = self.bar_db(peak) else {
            self.settled = peak + 1;
            return None;
        };
        let (utterance, last) = self.around(peak, bar_db, pause)?;
        (self.ended, self.settled) = (last + 1, now);
        Some(utterance)
    }

    fn remembered(&self) -> Range<usize> {
        self.levels_db.len().saturating_sub(REMEMBERED)..self.levels_db.len()
    }

    fn peak(&self) -> Option<usize> {
        let Range { start, end } = self.remembered();
        let voiced = (self.settled.max(start)..end).filter(|&frame| self.voiced[frame]);
        voiced.max_by(|&one, &other| self.levels_db[one].total_cmp(&self.levels_db[other]))
    }

    /// With its last frame, once that has been followed by a pause.
    fn around(&self, peak: usize, bar_db: f32, pause: usize) -> Option<(Utterance, usize)> {
        let Range { start: oldest, end: now } = self.remembered();
        let speaks = |frame: &usize| self.voiced[*frame] && self.levels_db[*frame] >= bar_db;
        let last = (peak..now).rfind(speaks).filter(|last| now > last + pause)?;
        let mut first = peak;
        while let Some(earlier) = (first.saturating_sub(PAUSE).max(oldest).max(self.ended)..first).find(speaks) {
            first = earlier;
        }
        let seconds = |frames: usize| (frames * HOP) as f64 / f64::from(SAMPLE_RATE);
        let sample = |frame: usize| (frame * HOP + WINDOW / 2).min(self.samples.len());
        let utterance = Utterance {
            t: seconds(self.forgotten + first),
            end: seconds(self.forgotten + last + 1),
            quiet_before_s: (oldest..first).rfind(speaks).map_or(f64::INFINITY, |before| seconds(first - before)),
            peak_db: self.levels_db[peak],
            room_db: self.level_db(oldest..now, ROOM_SHARE)?,
            samples: self.samples[sample(first.saturating_sub(MARGIN))..sample(last + 1 + MARGIN)].to_vec(),
        };
        Some((utterance, last))
    }

    /// The level that this share of the frames stay below.
    fn level_db(&self, frames: Range<usize>, share: f32) -> Option<f32> {
        let mut levels = self.levels_db[frames].to_vec();
        let rank = (levels.len() as f32 * share) as usize;
        (rank < levels.len()).then(|| *levels.select_nth_unstable_by(rank, f32::total_cmp).1)
    }

    /// How loud a voice must be to belong with this peak, or `None` if the peak is lost in the room's noise.
    fn bar_db(&self, peak: usize) -> Option<f32> {
        let remembered = self.remembered();
        let (peak_db, room_db) = (self.levels_db[peak], self.level_db(remembered.clone(), ROOM_SHARE)?);
        let just_before = (peak.saturating_sub(RINGING)..peak).filter(|&frame| self.voiced[frame]);
        let echo_db = just_before.map(|frame| self.levels_db[frame] - RINGING_DB).fold(FAINTEST_DB, f32::max);
        if peak_db < echo_db.max(room_db + ABOVE_THE_ROOM_DB) {
            return None;
        }
        let bar_db = (peak_db - DEPTH_DB).max(room_db + 0.5 * (peak_db - room_db));
        let before = remembered.start..peak.saturating_sub(RISE).max(remembered.start);
        let talk_db = self.level_db(before, TALK_SHARE).filter(|talk_db| peak_db > talk_db + ABOVE_TALK_DB);
        Some(talk_db.map_or(bar_db, |talk_db| bar_db.max(talk_db + 2.0)))
    }
}
