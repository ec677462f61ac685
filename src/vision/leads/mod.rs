//! Dog Rush in one picture: which ball belongs to each dog, and how sure that is.

mod choice;
mod lengths;
pub mod pieces;
mod routes;
mod solve;

use anyhow::Result;
use glam::{Vec2, Vec3};
use image::RgbImage;

pub use choice::HORIZON;

use super::cords::{self, plane};
use super::network::{LEADS, Maps, Region, size_of};
use super::{Stages, color, overlay};
use crate::calibration::Profile;
use crate::rules::Dog;

/// The margin over the best rival, as a log-likelihood, at which a lead is sure.
pub const SURE_MARGIN: f32 = 5.0;
const FIRST_LOOK_PIXELS: f32 = 512.0 * 288.0;

/// Positions are in the picture's pixels.
#[derive(Debug, Clone, Default)]
pub struct Tangle {
    pub leads: Vec<Lead>,
    /// Each ball that was plainly seen or that a lead may end in, with its width.
    pub balls: Vec<(Vec2, f32)>,
    pub cord_width_px: f32,
    /// Around all its cords and pieces.
    pub extent: Option<Region>,
}

#[derive(Debug, Clone)]
pub struct Lead {
    pub dog: Dog,
    pub dog_at: Vec2,
    pub dog_radius_px: f32,
    pub rgb: Vec3,
    /// Some points all over the dog.
    pub dog_points: Vec<Vec2>,
    /// Best first. Empty if no route to a ball was found.
    pub options: Vec<Pairing>,
    /// How much worse the best rival reading is, up to `HORIZON`.
    pub margin: f32,
}

#[derive(Debug, Clone)]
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

    /// The rival ball, and the place where its route leaves the best one.
    pub fn rival(&self) -> Option<(Vec2, Vec2)> {
        let [best, rival, ..] = &self.options[..] else { return None };
        let together = best.path.iter().zip(&rival.path).take_while(|(a, b)| a.distance(**b) < 4.0).last();
        Some((rival.ball, together.map_or(self.dog_at, |(at, _)| *at)))
    }
}

/// Reads the leads of the dogs `in_play`.
pub fn read(image: &RgbImage, profile: &Profile, in_play: &[Dog], stages: &mut Stages) -> Result<Tangle> {
    let Some(maps) = close_look(image, profile, stages)? else { return Ok(Tangle::default()) };
    let tangle = solve::solve(&maps, profile, in_play, stages);
    stages.finish("solution", || tangle.overlay(image, profile));
    Ok(tangle)
}

/// The whole picture, small: enough to find the dogs.
pub fn glance(image: &RgbImage) -> Result<Maps> {
    LEADS.look(image, Region::whole(image), (FIRST_LOOK_PIXELS / size_of(image).element_product()).sqrt().min(1.5))
}

/// The tangle alone, with its cords as wide as the network likes.
fn close_look(image: &RgbImage, profile: &Profile, stages: &mut Stages) -> Result<Option<Maps>> {
    let small = glance(image)?;
    let dogs = pieces::dogs(&small, 1.8, &Dog::ALL, profile);
    let Some(dog_px) = color::median(dogs.iter().map(|dog| dog.radius_px() / small.zoom())) else { return Ok(None) };
    let ends = dogs.iter().map(|dog| dog.at).chain(small.peaks(plane::BALL, 0.3, 4.0).into_iter().map(|peak| peak.at));
    let points = cords::points_joined_to(&small, &ends.collect::<Vec<_>>(), 1.5 * dog_px * small.zoom());
    let Some(region) = Region::around(points, 1.5 * dog_px) else { return Ok(None) };
    stages.finish("glance", || small.view.clone());

    let taught = profile.leads.as_ref().map(|leads| leads.cord_width * image.height() as f32);
    let guessed = cords::width_in(&small).map_or(dog_px / 7.0, |width| width / small.zoom());
    // A tilted camera crowds the cords together, so it needs a closer look.
    let crowding = profile.table.as_ref().map_or(1.0, |table| table.perspective.foreshortening().sqrt());
    let zoom = cords::zoom_for(taught.unwrap_or(guessed) / crowding, region);
    let maps = LEADS.look(image, region, zoom)?;
    let better = cords::width_in(&maps).map_or(zoom, |width| cords::zoom_for(width / maps.zoom() / crowding, region));
    Ok(Some(if (0.75..1.25).contains(&(better / zoom)) { maps } else { LEADS.look(image, region, better)? }))
}

impl Tangle {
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
