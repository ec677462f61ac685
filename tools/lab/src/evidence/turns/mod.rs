//! What sight finds in turns of Tongues Out!, kept as plain data with its truth. The whole referee replays it.

mod finds;
pub mod imagined;
pub mod truth;

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use base::seat::Seat;
use base::source::{Delivery, Frame, Source};
use engine::tracking::Tracker;
use glam::Vec2;
use image::RgbImage;
use imagined::TurnNoise;
use serde::{Deserialize, Serialize};
use tongues_out::Profile;
use tongues_out::observation::Watch;
use tongues_out::sight::toys::Patch;
use tongues_out::tracking::TurnTracker;
use tongues_out::tracking::evidence::{Eyes, Moment};
use truth::TrueTable;

use crate::tables::{Lively, Play, Tables, stored};

pub const KIND: &str = "turns";
/// In pug lengths. A closer look that was kept answers for any die so near it.
const SAME_DIE: f32 = 0.2;

#[derive(Clone, Serialize, Deserialize)]
pub struct TurnRecord {
    pub table: u64,
    pub is_from_the_edge: bool,
    pub seats: Vec<Seat>,
    /// As much of it as fitted the table, as JSON.
    profile: String,
    /// One of each for every frame.
    pub frames: Vec<Seen>,
    pub truths: Vec<TrueTable>,
    pub play: Play,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Seen {
    pub moment: Moment,
    /// Each die that the tracker wanted a closer look at, and what that showed.
    pub close_ups: Vec<(Patch, Option<Patch>)>,
}

/// Keeps what other eyes see.
struct Recording(Box<dyn Eyes>, Arc<Mutex<(Vec<Seen>, Profile)>>);

impl Eyes for Recording {
    fn see(&mut self, frame: &Frame, unsettled: &[Vec2], profile: &mut Profile) -> Result<Moment> {
        let (moment, mut kept) =
            (self.0.see(frame, unsettled, profile)?, self.1.lock().unwrap_or_else(PoisonError::into_inner));
        kept.0.push(Seen { moment: moment.clone(), close_ups: Vec::new() });
        kept.1.clone_from(profile);
        Ok(moment)
    }

    fn die_up_close(&mut self, die: &Patch, profile: &Profile) -> Result<Option<Patch>> {
        let (again, mut kept) =
            (self.0.die_up_close(die, profile)?, self.1.lock().unwrap_or_else(PoisonError::into_inner));
        kept.0.last_mut().context("no frame was seen")?.close_ups.push((*die, again));
        Ok(again)
    }
}

/// Sees what was kept, wherever it is asked to look.
struct Replaying {
    frames: VecDeque<Seen>,
    /// Those of the newest frame come first.
    close_ups: Vec<(Patch, Option<Patch>)>,
    pug_px: f32,
}

impl Eyes for Replaying {
    fn see(&mut self, _: &Frame, _: &[Vec2], _: &mut Profile) -> Result<Moment> {
        let Seen { moment, close_ups } = self.frames.pop_front().context("the record has ended")?;
        self.close_ups.splice(..0, close_ups);
        self.pug_px = moment.finds.as_ref().map_or(self.pug_px, |finds| finds.pug_px);
        Ok(moment)
    }

    fn die_up_close(&mut self, die: &Patch, _: &Profile) -> Result<Option<Patch>> {
        let later = self.frames.iter().flat_map(|seen| &seen.close_ups);
        let mut kept = self.close_ups.iter().take(2).chain(later);
        Ok(kept.find(|(asked, _)| asked.at.distance(die.at) < SAME_DIE * self.pug_px).and_then(|(_, again)| *again))
    }
}

pub fn next_frame(film: &mut dyn Source) -> Result<Option<Frame>> {
    Ok(if let Delivery::Frame(frame) = film.read()? { Some(frame) } else { None })
}

/// A frame for eyes that need no picture.
pub fn blank(t: f64) -> Frame {
    Frame { t, image: Arc::new(RgbImage::new(16, 9)) }
}

/// With `noise` nothing is rendered.
pub fn on_table(tables: &Tables, seed: u64, noise: Option<Arc<TurnNoise>>) -> Result<TurnRecord> {
    let Lively { seats, profile, mut film, truth: play } = tables.turns(seed)?;
    let (kept, mut rehearsal) =
        (Arc::new(Mutex::new((Vec::new(), profile.clone()))), tables.staged_turns(seed, 0.0)?.2);
    let (eyes, showing) = imagined::eyes(noise, &rehearsal.script.game, &profile, seed);
    let (mut tracker, mut truths) =
        (TurnTracker::with_eyes(Box::new(Recording(eyes, kept.clone())), profile), Vec::new());
    tracker.watch(Watch::Seats(seats.clone()));
    while let Some((t, solids)) = rehearsal.pose() {
        let frame = match &showing {
            Some(showing) => showing.show(t, &rehearsal.script.game, &solids)?,
            None => next_frame(film.as_mut())?.context("the film is shorter than its script")?,
        };
        tracker.observe(&frame)?;
        truths.push(TrueTable::of(t, &rehearsal.script.game, &solids).0);
    }
    let (frames, profile) = kept.lock().unwrap_or_else(PoisonError::into_inner).clone();
    let profile = serde_json::to_string(&profile)?;
    Ok(TurnRecord { table: seed, is_from_the_edge: tables.edge, seats, profile, frames, truths, play })
}

pub fn read(evidence: &Path) -> Result<Vec<TurnRecord>> {
    stored::read(&evidence.join(KIND), "lab record --turns", |_| true, |bytes| Ok(vec![postcard::from_bytes(bytes)?]))
}

impl TurnRecord {
    pub fn profile(&self) -> Result<Profile> {
        Ok(serde_json::from_str(&self.profile)?)
    }

    /// One that sees all this again, given these frames.
    pub fn tracker(&self) -> Result<(TurnTracker, impl Iterator<Item = Frame>)> {
        let eyes = Replaying { frames: self.frames.clone().into(), close_ups: Vec::new(), pug_px: 0.0 };
        Ok((
            TurnTracker::with_eyes(Box::new(eyes), self.profile()?),
            self.frames.iter().map(|seen| blank(seen.moment.t)),
        ))
    }
}
