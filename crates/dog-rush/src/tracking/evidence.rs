//! A landed tangle with its picture, against which each later frame is held.

use std::sync::Arc;

use anyhow::Result;
use base::source::Frame;
use glam::Vec2;
use image::RgbImage;
use vision::arms::Arms;
use vision::network::size_of;
use vision::scene::Scene;
use vision::{color, cords};

use super::after_pull::Glance;
use super::landing::Landing;
use super::strands;
use crate::Profile;
use crate::sight::leads::job::{Job, Look};
use crate::sight::leads::lighting::GlancedDog;
use crate::sight::leads::{AMPLE_MARGIN, Lead, MultiPassTrace, Tangle};

/// No verdict rests on fewer looks than this.
const LEAST_LOOKS: usize = 2;
/// The stretches of a lead that are watched, counted in ball widths from its ball.
const WATCHED: std::ops::Range<usize> = 2..12;

#[derive(Clone)]
pub struct PullEvidence {
    /// Its balls keep their order through later looks.
    pub before: Tangle,
    /// By every look so far.
    pub landing: Landing,
    trace: MultiPassTrace,
    pub image: Arc<RgbImage>,
    /// For each ball, points along its lead, the nearest first.
    pub lead_ends: Vec<Vec<Vec2>>,
    /// For each lead, for how many frames running its dog's place has been seen empty.
    gone_for: Vec<u32>,
    /// How many dogs were seen in their places in the last frame.
    staying: usize,
}

impl PullEvidence {
    pub fn new(trace: MultiPassTrace, image: Arc<RgbImage>, profile: &Profile) -> Self {
        let mut before = trace.tangle();
        let route_to = |leads: &[Lead], (ball, width): (Vec2, f32)| {
            let routes = leads.iter().filter_map(|lead| lead.option(ball, width));
            routes.min_by(|a, b| a.regret.total_cmp(&b.regret)).map(|route| route.path.clone())
        };
        // A bead or a knuckle far from any cord is no ball of this game.
        before.balls.retain(|&ball| {
            before.extent.is_none_or(|extent| extent.contains(ball.0)) || route_to(&before.leads, ball).is_some()
        });
        let lead_end = |&ball: &(Vec2, f32)| {
            let from_ball: Vec<Vec2> = route_to(&before.leads, ball).into_iter().flatten().rev().collect();
            let points = if from_ball.len() < 2 { from_ball } else { cords::resample(&from_ball, ball.1) };
            points.into_iter().take(WATCHED.end).skip(WATCHED.start).collect()
        };
        Self {
            lead_ends: before.balls.iter().map(lead_end).collect(),
            gone_for: vec![0; before.leads.len()],
            staying: 0,
            landing: Landing::of(&trace, before.balls.clone(), size_of(&image), profile),
            trace,
            image,
            before,
        }
    }

    /// Combines a new reading of the same tangle with the old, unless the camera has moved between them.
    pub(crate) fn updated(self, mut trace: MultiPassTrace, image: Arc<RgbImage>, profile: &Profile) -> Self {
        let now = trace.tangle();
        let has_stayed = |&(was, width): &(Vec2, f32)| now.has_ball_near(was, 0.3 * width);
        if self.before.balls.iter().all(has_stayed) {
            trace.recall(self.trace);
        }
        Self::new(trace, image, profile)
    }

    /// Where there are more balls than leads, those that lie on somebody are knuckles, and would leave with the hand.
    pub(crate) fn without_knuckles(mut self, is_on_somebody: impl Fn(Vec2) -> bool) -> Self {
        if self.before.balls.len() > self.landing.in_play.len() {
            let balls = self.before.balls.into_iter().zip(self.lead_ends);
            (self.before.balls, self.lead_ends) = balls.filter(|((at, _), _)| !is_on_somebody(*at)).unzip();
            self.landing.balls = self.before.balls.clone();
        }
        self
    }

    /// Whether more looks could not make this ball's dog any plainer.
    pub fn has_traced(&self, ball: usize) -> bool {
        let (at, width) = self.before.balls[ball];
        let holds_it = |lead: &Lead| lead.margin >= AMPLE_MARGIN && lead.regret(at, width) == 0.0;
        self.trace.looks().len() >= LEAST_LOOKS && self.landing.tangle.leads.iter().any(holds_it)
    }

    /// Looks at the tangle as it lay once more. Returns whether there was another way left to look.
    fn look_again(&mut self, profile: &Profile) -> Result<bool> {
        let has_looked = self.trace.look_again(&self.image, profile)?;
        self.landing = Landing::of(&self.trace, self.before.balls.clone(), self.landing.picture, profile);
        Ok(has_looked)
    }

    /// Takes the looks that every verdict needs, one at a time, while nobody is pulling yet.
    pub(crate) fn prepare(&mut self, profile: &Profile) -> Result<()> {
        if self.trace.looks().len() < LEAST_LOOKS && !self.trace.awaits_a_look() {
            self.look_again(profile)?;
        }
        Ok(())
    }

    /// Has a helper take the looks that a pull may yet call for.
    pub(crate) fn look_ahead(&mut self, profile: &Profile) {
        let is_ample = self.landing.tangle.leads.iter().all(|lead| lead.margin >= AMPLE_MARGIN);
        if !is_ample || self.trace.looks().len() < LEAST_LOOKS {
            self.trace.look_ahead(&self.image, profile);
        }
    }

    pub fn trace_ball(&mut self, ball: usize, profile: &Profile) -> Result<()> {
        while !self.has_traced(ball) && self.look_again(profile)? {}
        Ok(())
    }

    /// Starts to trace the leads as a pull has left them so far, hands and all. They lay still until `since_s`.
    pub fn retrace(&self, frame: &Frame, scene: &Scene, since_s: f64, profile: &Profile) -> Job {
        let earlier = self.trace.with_changes(scene.changed_since(since_s), profile);
        let look = Look::InPassing(self.landing.in_play.clone(), scene.arms.people.clone(), earlier);
        Job::start(look, frame.image.clone(), profile)
    }

    /// What a frame during a pull shows, with the `dogs` that were found in it.
    pub fn glance(&self, frame: &Frame, arms: &Arms, dogs: Vec<GlancedDog>) -> Glance {
        let strands = strands::see(&self.landing.tangle, [&self.image, &frame.image], arms);
        Glance { t: frame.t, dogs, hands: arms.hands.clone(), strands }
    }

    pub(crate) fn is_plain(&self) -> bool {
        self.before.leads.iter().all(Lead::is_sure)
    }

    /// Looks whether each dog is still where it lay.
    pub fn see(&mut self, frame: &Frame, arms: &Arms) {
        self.staying = 0;
        for (lead, gone_for) in self.before.leads.iter().zip(&mut self.gone_for) {
            let open: Vec<Vec2> =
                lead.dog_points.iter().copied().filter(|&at| !arms.hide(at, 0.4 * lead.dog_radius_px)).collect();
            let tint = |image: &RgbImage, at: Vec2| color::chromaticity(color::at(image, at));
            let changed =
                open.iter().filter(|&&at| tint(&frame.image, at).distance(tint(&self.image, at)) > 0.06).count();
            if 2 * open.len() > lead.dog_points.len() {
                *gone_for = if changed as f32 > 0.5 * open.len() as f32 { *gone_for + 1 } else { 0 };
                self.staying += usize::from(*gone_for == 0);
            }
        }
    }

    pub(crate) fn dogs_are_seen_to_stay(&self) -> bool {
        3 * self.staying >= self.gone_for.len()
    }

    pub(crate) fn all_dogs_stay(&self) -> bool {
        2 * self.staying >= self.gone_for.len() && self.gone_for.iter().all(|&frames| frames == 0)
    }

    pub(crate) fn most_dogs_have_left(&self) -> bool {
        2 * self.gone_for.iter().filter(|&&frames| frames > 0).count() > self.gone_for.len()
    }
}
