//! Chooses the moments at which the tangle is traced: soon after it lands, as more of it shows, and during a pull.

use std::sync::Arc;

use anyhow::Result;
use base::source::Frame;
use image::RgbImage;

use super::limits::{DISTANCES, TIMES};
use super::race::Race;
use super::snatch::Trail;
use super::{Phase, RoundTracker};
use crate::sight::leads::{self, MultiPassTrace, lighting};

/// The last time that the table was read.
#[derive(Default)]
pub struct Read {
    pub t: f64,
    /// When it had last moved, and how often it has been read since.
    pub since_s: f64,
    pub looks: u8,
    /// How many places in its middle had been hidden all that while.
    hidden: usize,
}

impl RoundTracker {
    /// The tangle, if it has just come to rest, if more of it can be seen, or if it deserves its second look.
    pub(super) fn read_if_due(&mut self, frame: &Frame) -> Result<Option<(MultiPassTrace, Arc<RgbImage>)>> {
        let scene = &self.scene;
        let moved_s = match &self.phase {
            // Until a ball is touched, the parts that were hidden can still be filled in.
            Phase::Searching(race) if self.read.hidden > 0 && race.is_untouched() => self.read.since_s,
            // After that, the leads may be moving under any hand that is among them.
            Phase::Searching(_) => scene.table_moved_s.max(self.handled_s),
            // The dogs often keep still while a ball is being pulled.
            Phase::Doubting(_, tugs) if scene.t - tugs[0].at_s < TIMES.longest_pull => {
                scene.table_moved_s.max(self.handled_s)
            }
            Phase::Doubting(..) => self.dog_tracker.moved_s(scene).max(self.handled_s),
            Phase::Gathered | Phase::Spent => self.dog_tracker.moved_s(scene),
        };
        let still_s = scene.t - moved_s;
        if still_s < TIMES.landed / 2.0 {
            self.still_frames.clear();
            return Ok(None);
        }
        let hidden = scene.unseen(moved_s).filter(|&at| scene.depth(at) > DISTANCES.middle).count();
        if std::mem::replace(&mut self.hidden.0, hidden) > hidden {
            self.hidden.1 = scene.t;
            self.still_frames.clear();
        }
        let looks = if self.read.t >= moved_s { self.read.looks } else { 0 };
        let shows_more = looks > 0 && 2 * hidden < self.read.hidden;
        let wants_another = match &self.phase {
            // A new reading starts the race afresh, so it is not taken under hands that may be about to pull.
            Phase::Searching(race) if scene.has_arms() && !(shows_more && race.is_untouched()) => return Ok(None),
            Phase::Doubting(_, tugs) if scene.t - tugs[0].at_s < TIMES.shortest_pull => return Ok(None),
            // Leads that lie under the arms have not been gathered.
            Phase::Spent
                if scene.has_arms()
                    && (scene.t - self.pulled_s < TIMES.after_pull / 2.0 || self.are_most_dogs_hidden()) =>
            {
                return Ok(None);
            }
            _ if looks == 0 => true,
            Phase::Searching(race) => looks == 1 && !race.evidence.is_plain(),
            _ => false,
        };
        if scene.is_blurred || !(wants_another || shows_more) {
            return Ok(None);
        }
        self.still_frames.add(&scene.uncover(&frame.image, moved_s));
        let is_being_uncovered =
            hidden > 0 && scene.t - self.hidden.1 < TIMES.landed && (looks > 0 || still_s < TIMES.uncovered);
        if is_being_uncovered || still_s < if looks == 0 || shows_more { TIMES.landed } else { TIMES.second_look } {
            return Ok(None);
        }
        self.read = Read { t: scene.t, looks: looks.saturating_add(1), hidden, since_s: moved_s };
        let image = Arc::new(self.still_frames.image());
        if matches!(self.phase, Phase::Spent) && self.still_lies(&image)? {
            return Ok(None);
        }
        let (trace, is_another_table) = self.learning.trace(&image, &self.in_play)?;
        if is_another_table {
            self.scene.forget_the_table();
        }
        Ok(Some((trace, image)))
    }

    /// Traces the tangle as a pull has left it so far, unless nothing has changed since the last time.
    pub(super) fn retrace_if_due(&mut self, frame: &Frame, race: &mut Race, pulled_s: f64) {
        let (scene, last_s) = (&self.scene, self.retraced_s.max(pulled_s));
        if scene.t - last_s >= TIMES.retrace_every && scene.moved_s >= last_s && !scene.is_blurred {
            self.retraced_s = scene.t;
            race.retraces.push((scene.t, race.evidence.retrace(frame, scene, self.read.t, &self.learning.profile)));
        }
    }

    /// Whether the dogs alone show that a spent round's leads have not been gathered, which saves tracing them.
    fn still_lies(&mut self, image: &RgbImage) -> Result<bool> {
        let (dogs, mut stayed) = (lighting::dogs_in(image, &self.learning.profile)?, 0);
        let now = |lead: &leads::Lead| dogs.iter().find(|(dog, _)| *dog == lead.dog).map(|(_, at)| *at);
        for lead in &self.lying.leads {
            stayed += usize::from(now(lead).is_some_and(|at| at.distance(lead.dog_at) < 0.5 * lead.dog_radius_px));
        }
        let is_after_pull =
            self.scene.t - self.pulled_s < TIMES.after_pull / 2.0 && 2 * dogs.len() > self.lying.leads.len();
        let still_lies = (is_after_pull && !self.dog_tracker.was_lifted()) || 2 * stayed > self.lying.leads.len();
        if still_lies {
            self.lying.leads.iter_mut().for_each(|lead| lead.dog_at = now(lead).unwrap_or(lead.dog_at));
            (self.trail, self.rested_s) = (Trail::default(), self.scene.t);
            self.dog_tracker.lies_again();
        }
        Ok(still_lies)
    }

    fn are_most_dogs_hidden(&self) -> bool {
        let hidden = self.lying.leads.iter().filter(|lead| self.scene.arms.hide(lead.dog_at, lead.dog_radius_px));
        2 * hidden.count() > self.lying.leads.len()
    }
}
