//! Gathers what says which dog is on a pulled ball: the still tangle, the dogs that the pull moved, and the tangle after it.

use std::sync::Arc;

use anyhow::Result;
use base::source::Frame;
use glam::Vec2;
use image::RgbImage;
use rules::Dog;
use vision::arms::Arms;
use vision::{Reading, color, cords};

use super::after_pull::AfterPull;
use super::clues::{self, Clues};
use crate::Profile;
use crate::sight::leads::{Lead, MultiPassTrace, Tangle};

/// No verdict rests on fewer looks than this, and with this margin more would change nothing.
const LEAST_LOOKS: usize = 2;
const AMPLE_MARGIN: f32 = 8.0;
/// The stretches of a lead that are watched, counted in ball widths from its ball.
const WATCHED: std::ops::Range<usize> = 2..12;

#[derive(Clone)]
pub struct PullEvidence {
    /// Its balls keep their order through later looks.
    pub before: Tangle,
    trace: MultiPassTrace,
    pub image: Arc<RgbImage>,
    /// For each ball, points along its lead, the nearest first.
    pub lead_ends: Vec<Vec<Vec2>>,
    /// For each lead, for how many frames running its dog's place has been seen empty.
    gone_for: Vec<u32>,
    /// How many dogs were seen in their places in the last frame.
    staying: usize,
    pub after: AfterPull,
}

impl PullEvidence {
    pub fn new(trace: MultiPassTrace, image: Arc<RgbImage>) -> Self {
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
            after: AfterPull::default(),
            trace,
            image,
            before,
        }
    }

    /// Combines a new reading of the same tangle with the old, unless the camera has moved between them.
    pub(crate) fn updated(self, mut trace: MultiPassTrace, image: Arc<RgbImage>) -> Self {
        let now = trace.tangle();
        let has_stayed = |&(was, width): &(Vec2, f32)| now.balls.iter().any(|ball| ball.0.distance(was) < 0.3 * width);
        if self.before.balls.iter().all(has_stayed) {
            trace.recall(self.trace);
        }
        Self::new(trace, image)
    }

    /// Whether more looks could not make this ball's dog any plainer.
    pub fn has_traced(&self, ball: usize) -> bool {
        let (at, width) = self.before.balls[ball];
        let holds_it = |lead: &Lead| lead.margin >= AMPLE_MARGIN && lead.regret(at, width) == 0.0;
        self.trace.looks().len() >= LEAST_LOOKS && self.trace.tangle().leads.iter().any(holds_it)
    }

    /// Looks at the tangle as it lay once more. Returns whether there was another way left to look.
    pub fn look_again(&mut self, profile: &Profile) -> Result<bool> {
        self.trace.look_again(&self.image, profile)
    }

    /// Takes the looks that every verdict needs, one at a time, while nobody is pulling yet.
    pub(crate) fn prepare(&mut self, profile: &Profile) -> Result<()> {
        if self.trace.looks().len() < LEAST_LOOKS {
            self.look_again(profile)?;
        }
        Ok(())
    }

    pub(crate) fn trace_ball(&mut self, ball: usize, profile: &Profile) -> Result<()> {
        while !self.has_traced(ball) && self.look_again(profile)? {}
        Ok(())
    }

    pub fn ball_at(&self, at: Vec2) -> Option<usize> {
        self.before.balls.iter().position(|&(ball, width)| ball.distance(at) < 0.7 * width)
    }

    pub(crate) fn is_plain(&self) -> bool {
        self.before.leads.iter().all(Lead::is_sure)
    }

    /// Dogs may have been left in the box, but then the others are usually plain.
    pub(crate) fn lacks_a_ball(&self) -> bool {
        let dogs = if self.is_plain() { self.before.leads.len() } else { self.trace.in_play().len() };
        self.before.balls.len() < dogs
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

    /// What is known of each dog in play being on this ball.
    pub fn clues(&self, ball: usize) -> Vec<(Dog, Clues)> {
        let (tangle, (at, width)) = (self.trace.tangle(), self.before.balls[ball]);
        let holds =
            |lead: &Lead, at: Vec2| lead.options.first().is_some_and(|best| best.ball.distance(at) < 0.5 * width);
        let holder = tangle.leads.iter().find(|lead| holds(lead, at));
        let radii = tangle.leads.iter().map(|lead| lead.dog_radius_px);
        let usual_radius_px = color::median(radii).filter(|_| self.trace.is_oblique());
        let clues_of = |dog: Dog| {
            let lead = tangle.lead(dog);
            let traced = lead.filter(|lead| !lead.options.is_empty());
            let looks = self.trace.looks();
            let rival_balls =
                self.after.pulled().filter(|&other| other != ball).map(|other| self.before.balls[other].0);
            Clues {
                regret: traced.map(|lead| lead.regret(at, width)),
                margin: traced.map_or(0.0, |lead| lead.margin),
                votes: looks.iter().filter(|look| look.lead(dog).is_some_and(|lead| holds(lead, at))).count() as f32
                    / looks.len().max(1) as f32,
                heaped: lead.zip(holder).map_or(0.0, |(lead, holder)| lead.heaped_with(holder)),
                travel: match lead {
                    Some(lead) => self.after.travel_of(dog, Some(lead.dog_at), lead.dog_radius_px),
                    // From the table's edge a dog is often hidden until the pull brings it out.
                    None => usual_radius_px.and_then(|radius_px| self.after.travel_of(dog, None, radius_px)),
                },
                rival_regret: traced.and_then(|lead| rival_balls.map(|at| lead.regret(at, width)).reduce(f32::min)),
                retraces: self.after.retraces(dog, ball, &self.before.balls),
            }
        };
        // A dog that no look found may lie under the others, or may have been left in the box.
        let is_missing_a_dog =
            self.before.balls.len() > tangle.leads.len() || holder.is_none_or(|lead| !lead.is_sure());
        let dogs = self.trace.in_play().iter().filter(|&&dog| is_missing_a_dog || tangle.lead(dog).is_some());
        dogs.map(|&dog| (dog, clues_of(dog))).collect()
    }

    /// `is_final` says that there is nothing more to wait for.
    pub(crate) fn dog_of(&self, ball: usize, is_final: bool) -> Reading<Dog> {
        clues::verdict(&self.clues(ball), is_final)
    }

    /// The lead as it lay, by everything now known.
    pub(crate) fn path_of(&self, dog: Dog) -> Option<Vec<Vec2>> {
        let tangle = self.trace.tangle();
        let options = &tangle.lead(dog)?.options;
        let is_its = |ball: Vec2| {
            self.ball_at(ball).is_some_and(|ball| {
                self.after.pulled().any(|pulled| pulled == ball) && self.dog_of(ball, true).best() == Some(&dog)
            })
        };
        options.iter().find(|option| is_its(option.ball)).or(options.first()).map(|option| option.path.clone())
    }
}
