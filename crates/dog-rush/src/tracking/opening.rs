//! Tells leads that were dropped in view from those that lay there when watching began, or began again.

use anyhow::Result;
use base::source::Frame;
use glam::Vec2;

use super::limits::TIMES;
use crate::Profile;
use crate::sight::leads::{Tangle, lighting};

#[derive(Default)]
pub struct Opening {
    watched_s: Option<f64>,
    /// When watching began, until leads have been found since.
    began_s: Option<f64>,
    /// Where dogs lay then.
    dogs: Option<Vec<Vec2>>,
}

impl Opening {
    /// Takes each frame that can be read.
    pub fn see(&mut self, frame: &Frame, profile: &Profile) -> Result<()> {
        if self.watched_s.replace(frame.t).is_none_or(|watched_s| frame.t - watched_s > TIMES.long_break) {
            (self.began_s, self.dogs) = (Some(frame.t), None);
        }
        if self.dogs.is_none() && self.began_s.is_some_and(|began_s| frame.t - began_s >= TIMES.warm_up) {
            self.dogs = Some(lighting::dogs_in(&frame.image, profile)?.into_iter().map(|(_, at)| at).collect());
        }
        Ok(())
    }

    /// Whether a tangle that last moved at `moved_s` lay there all along.
    pub fn held(&mut self, tangle: &Tangle, moved_s: f64) -> bool {
        let Some(began_s) = self.began_s.take() else { return false };
        let lay_there = |at: Vec2, radius_px: f32| self.dogs.iter().flatten().any(|was| was.distance(at) < radius_px);
        let stayed = tangle.leads.iter().filter(|lead| lay_there(lead.dog_at, lead.dog_radius_px)).count();
        moved_s <= began_s + TIMES.warm_up || 2 * stayed >= tangle.leads.len()
    }
}
