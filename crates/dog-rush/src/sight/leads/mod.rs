//! Dog Rush in one picture: which ball belongs to each dog, and how sure that is.

pub mod answer;
pub mod choice;
mod consensus;
mod cues;
mod ends;
mod focus;
pub mod job;
mod lengths;
pub mod lighting;
mod multi_pass;
pub mod pieces;
pub mod puzzle;
pub mod routes;
mod solve;
mod survey;
pub(crate) mod ties;

use anyhow::Result;
pub(crate) use choice::HORIZON;
use glam::{Vec2, Vec3};
use image::RgbImage;
pub use multi_pass::{AMPLE_MARGIN, Exercise, MultiPassTrace};
use rules::Dog;
use serde::{Deserialize, Serialize};
pub use survey::Survey;
use vision::network::{LEADS, LEADS_EDGE, Network, Region};
use vision::{Stages, color, overlay};

use crate::{Profile, checking};

/// The margin over the best rival, as a log-likelihood, at which a lead is sure.
pub(crate) const SURE_MARGIN: f32 = 7.0;
/// And at which it is likely enough to rule out other dogs for its ball.
pub(crate) const LIKELY_MARGIN: f32 = 5.0;

/// Whether someone hides any of the table within so many pixels of a point of the picture.
pub type Hides<'a> = &'a (dyn Fn(Vec2, f32) -> bool + Sync);

/// Positions are in the picture's pixels.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Tangle {
    pub leads: Vec<Lead>,
    /// Each ball that was plainly seen or that a lead may end in, with its width.
    pub balls: Vec<(Vec2, f32)>,
    pub cord_width_px: f32,
    /// Around all its cords and pieces.
    pub extent: Option<Region>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Lead {
    pub dog: Dog,
    pub dog_at: Vec2,
    pub dog_radius_px: f32,
    /// In white light.
    pub rgb: Vec3,
    /// Some points all over the dog.
    pub dog_points: Vec<Vec2>,
    /// Best first. Empty if no route to a ball was found.
    pub options: Vec<Pairing>,
    /// How much worse the best rival reading is, up to `HORIZON`.
    pub margin: f32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Pairing {
    pub ball: Vec2,
    /// From the dog to the ball.
    pub path: Vec<Vec2>,
    /// How much worse the whole tangle is explained with this pairing.
    pub regret: f32,
}

impl Lead {
    pub fn is_sure(&self) -> bool {
        self.margin >= SURE_MARGIN
    }

    pub fn is_likely(&self) -> bool {
        self.margin >= LIKELY_MARGIN
    }

    /// From 1 if its dog and another's lie on each other, to 0 if they hardly touch or are the same.
    pub(crate) fn heaped_with(&self, other: &Self) -> f32 {
        let apart = self.dog_at.distance(other.dog_at) / self.dog_radius_px.max(other.dog_radius_px);
        if self.dog == other.dog { 0.0 } else { (1.8 - apart).clamp(0.0, 1.0) }
    }

    pub fn option(&self, ball: Vec2, width_px: f32) -> Option<&Pairing> {
        self.options.iter().find(|option| option.ball.distance(ball) < 0.5 * width_px)
    }

    /// How much worse the tangle is explained if this lead ends at this ball.
    pub(crate) fn regret(&self, ball: Vec2, width_px: f32) -> f32 {
        // A lead that is in doubt cannot rule much out, least of all if the doubt is about its colour or its ball.
        let has_other_doubts = self.options.get(1).is_none_or(|rival| rival.regret > self.margin);
        let most = (self.margin + if has_other_doubts { 0.0 } else { 2.0 }).min(HORIZON);
        self.option(ball, width_px).map_or(most, |option| option.regret.min(most))
    }

    /// The rival ball, and the place where its route leaves the best one.
    pub(crate) fn rival(&self) -> Option<(Vec2, Vec2)> {
        let [best, rival, ..] = &self.options[..] else { return None };
        let together = best.path.iter().zip(&rival.path).take_while(|(a, b)| a.distance(**b) < 4.0).last();
        Some((rival.ball, together.map_or(self.dog_at, |(at, _)| *at)))
    }
}

fn network_for(profile: &Profile) -> &'static Network {
    if profile.oblique().is_some() { &LEADS_EDGE } else { &LEADS }
}

/// Reads the leads of the dogs `in_play`, with as much of the profile as fits them.
pub fn read(image: &RgbImage, profile: &Profile, in_play: &[Dog], stages: &mut Stages) -> Result<Tangle> {
    let tangle = checking::trace(image, &checking::trusted(profile), in_play, stages)?.0.tangle();
    stages.finish("solution", || tangle.overlay(image, profile));
    Ok(tangle)
}

impl Tangle {
    pub fn lead(&self, dog: Dog) -> Option<&Lead> {
        self.leads.iter().find(|lead| lead.dog == dog)
    }

    pub(crate) fn has_ball_near(&self, at: Vec2, reach_px: f32) -> bool {
        self.balls.iter().any(|ball| ball.0.distance(at) < reach_px)
    }

    /// From 0 if every lead is in doubt to 1 if none is.
    pub(crate) fn plainness(&self) -> f32 {
        self.leads.iter().map(|lead| lead.margin / HORIZON).sum::<f32>() / self.leads.len().max(1) as f32
    }

    pub fn overlay(&self, image: &RgbImage, profile: &Profile) -> RgbImage {
        let mut picture = overlay::dimmed(image);
        for lead in &self.leads {
            let ink = color::to_bytes(
                profile.rgb_of(&lead.dog.to_string()).map_or(Vec3::ONE, |rgb| rgb / rgb.max_element().max(0.1)),
            );
            overlay::ring(&mut picture, lead.dog_at, lead.dog_radius_px, ink, lead.is_sure());
            if let Some(best) = lead.options.first() {
                overlay::path(&mut picture, &best.path, self.cord_width_px / 3.5, ink);
                overlay::ring(&mut picture, best.ball, 3.5 * self.cord_width_px, ink, lead.is_sure());
            }
            if let Some((_, fork)) = lead.rival().filter(|_| !lead.is_sure()) {
                overlay::ring(&mut picture, fork, 2.5 * self.cord_width_px, overlay::WHITE, false);
            }
        }
        picture
    }
}
