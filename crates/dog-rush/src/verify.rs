//! Settles a Dog Rush dispute from one photo or clip, with no profile and no list of players.

use std::sync::Arc;

use anyhow::{Context, Result};
use base::source::{Delivery, Frame, Source};
use engine::tracking::Tracker;
use glam::Vec2;
use image::RgbImage;
use rules::Dog;
use vision::steadier::Steadier;
use vision::{Stages, overlay};

use crate::Profile;
use crate::observation::{Observation, Pull, Pulls};
use crate::sight::leads::{self, Tangle};
use crate::tracking::RoundTracker;

/// High-speed film is thinned out to this, as a hand would seem to stand still from one frame to the next.
const MOST_FPS: f64 = 65.0;

pub struct Settlement {
    /// The tangle with its leads drawn, and the pulled ball marked.
    pub picture: RgbImage,
    /// Each dog, and whether its ball is sure.
    pub leads: Vec<(Dog, bool)>,
    /// The first round's pulls, earliest first.
    pub pulls: Vec<Pull>,
    pub tangle: Tangle,
    /// How far into the clip the verdict was reached.
    pub t: f64,
    /// The frames a second at which the clip was filmed. Where that is unknown, slow motion can decide a dead heat.
    pub capture_fps: Option<f64>,
}

/// The part of a [`Settlement`] that a screen shows.
pub struct Finding {
    pub picture: RgbImage,
    pub leads: Vec<(Dog, bool)>,
    /// Where each dog lies in the picture, and where its ball does.
    pub ends: Vec<(Dog, Vec2, Option<Vec2>)>,
    pub pulls: Vec<Pull>,
    pub capture_fps: Option<f64>,
    pub is_of_clip: bool,
}

impl Finding {
    pub(crate) fn of_photo(photo: &RgbImage) -> Result<Self> {
        let tangle = leads::read(photo, &Profile::embedded(), &Dog::ALL, &mut Stages::default())?;
        Ok(Self { is_of_clip: false, ..Settlement::drawn(photo, tangle, Vec::new(), None).into() })
    }
}

impl From<Settlement> for Finding {
    fn from(Settlement { picture, leads, pulls, capture_fps, tangle, .. }: Settlement) -> Self {
        let ends = tangle.leads.iter().map(|lead| (lead.dog, lead.dog_at, lead.options.first().map(|best| best.ball)));
        Self { picture, leads, ends: ends.collect(), pulls, capture_fps, is_of_clip: true }
    }
}

/// `go_on` is told each frame's time, and can stop the work.
pub fn clip(source: &mut dyn Source, called: Option<Dog>, mut go_on: impl FnMut(f64) -> bool) -> Result<Settlement> {
    let mut viewing = Viewing::default();
    while !viewing.has_seen_enough()
        && let Delivery::Frame(filmed) = source.read()?
        && go_on(filmed.t)
    {
        viewing.see(&filmed)?;
    }
    Ok(Settlement { capture_fps: source.capture_fps(), ..viewing.settle(called)? })
}

/// A clip that is being watched, frame by frame.
pub struct Viewing {
    tracker: RoundTracker,
    steadier: Steadier,
    landed: Option<(Arc<RgbImage>, Tangle)>,
    pulls: Option<Pulls>,
    last: Option<Frame>,
}

impl Default for Viewing {
    fn default() -> Self {
        let tracker = RoundTracker::new(Profile::embedded()).handheld();
        Self { tracker, steadier: Steadier::default(), landed: None, pulls: None, last: None }
    }
}

impl Viewing {
    pub(crate) fn has_seen_enough(&self) -> bool {
        self.pulls.is_some()
    }

    pub fn see(&mut self, filmed: &Frame) -> Result<()> {
        if self.last.as_ref().is_some_and(|last| filmed.t - last.t < 1.0 / MOST_FPS) {
            return Ok(());
        }
        let frame = Frame { t: filmed.t, image: Arc::new(self.steadier.steady(&filmed.image)?) };
        for observation in self.tracker.observe(&frame)? {
            match observation {
                Observation::Landed { .. } if self.pulls.is_none() => {
                    self.steadier.anchor(&filmed.image)?;
                    self.landed = Some((frame.image.clone(), self.tracker.lying().clone()))
                }
                Observation::Pulled(found) => self.pulls = Some(found),
                _ => {}
            }
        }
        self.last = Some(frame);
        Ok(())
    }

    pub fn settle(mut self, called: Option<Dog>) -> Result<Settlement> {
        let last = self.last.context("the clip has no frames: film it again")?;
        let (image, mut tangle) = self.landed.unwrap_or((last.image, Tangle::default()));
        let pulls = self.pulls.map_or_else(|| self.tracker.last_verdict(), |pulls| Ok(Some(pulls)))?;
        // The pull may have corrected the trace.
        for (lead, known) in tangle.leads.iter_mut().flat_map(|lead| {
            let path = pulls.iter().flat_map(|pulls| &pulls.leads).find(|path| path.dog == lead.dog)?;
            Some((lead, *path.path.last()?))
        }) {
            lead.options.sort_by(|a, b| a.ball.distance(known).total_cmp(&b.ball.distance(known)));
        }
        Ok(Settlement {
            t: last.t,
            ..Settlement::drawn(&image, tangle, pulls.map(|pulls| pulls.pulls).unwrap_or_default(), called)
        })
    }
}

impl Settlement {
    fn drawn(image: &RgbImage, tangle: Tangle, pulls: Vec<Pull>, called: Option<Dog>) -> Self {
        let (mut picture, width) = (tangle.overlay(image, &Profile::embedded()), tangle.cord_width_px);
        if let Some(best) =
            tangle.leads.iter().find(|lead| Some(lead.dog) == called).and_then(|lead| lead.options.first())
        {
            overlay::path(&mut picture, &best.path, 0.0, overlay::WHITE);
        }
        if let Some(first) = pulls.first() {
            let towards = first.by.best().map_or(Vec2::ZERO, |seat| seat.direction());
            overlay::ring(&mut picture, first.ball, 6.0 * width, overlay::WHITE, true);
            overlay::path(
                &mut picture,
                &[6.0, 20.0].map(|widths| first.ball + towards * widths * width),
                width / 2.0,
                overlay::WHITE,
            );
        }
        Self {
            picture,
            leads: tangle.leads.iter().map(|lead| (lead.dog, lead.is_sure())).collect(),
            pulls,
            tangle,
            t: 0.0,
            capture_fps: None,
        }
    }
}
