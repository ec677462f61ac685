//! Finds the dogs in one frame after another. A dog is where it was or where something has changed, so only the first
//! glance takes in the whole picture.

use std::collections::BTreeMap;

use anyhow::Result;
use glam::Vec2;
use image::RgbImage;
use rules::Dog;
use vision::scene::Scene;

use crate::Profile;
use crate::sight::leads::Tangle;
use crate::sight::leads::lighting::{GlancedDog, glance_at_dogs};

const EVERY_S: f64 = 0.2;
/// In the glance's pixels: around a dog's middle, and around a change. With less around it, a ball can pass for a dog.
const DOG_REACH_PX: f32 = 26.0;
const CHANGE_REACH_PX: f32 = 10.0;

#[derive(Default)]
pub struct Glances {
    /// When the dogs were last looked for. Until they have been, they may be anywhere.
    known_s: Option<f64>,
    /// Where each was last plainly seen, since it may be missed or mistaken for a while.
    places: BTreeMap<Dog, Vec2>,
    /// The last glance, and when it was taken.
    last: (Vec<GlancedDog>, Option<f64>),
}

pub fn is_due(scene: &Scene, glanced_s: f64) -> bool {
    scene.t - glanced_s >= EVERY_S - 0.01 && !scene.is_blurred
}

impl Glances {
    /// A tangle that has lain so since `since_s` has been read. `count` is how many dogs are in play.
    pub fn know(&mut self, tangle: &Tangle, since_s: f64, count: usize) {
        self.places = tangle.leads.iter().map(|lead| (lead.dog, lead.dog_at)).collect();
        self.known_s = (self.places.len() >= count).then_some(since_s);
    }

    pub fn dogs(&mut self, scene: &Scene, image: &RgbImage, profile: &Profile) -> Result<Vec<GlancedDog>> {
        if self.last.1 != Some(scene.t) {
            let places = self.known_s.replace(scene.t).map(|known_s| {
                let dogs = self.places.values().copied().chain(self.last.0.iter().map(|seen| seen.at));
                let changes = scene.changed_since(known_s).map(|at| (at, CHANGE_REACH_PX));
                Vec::from_iter(dogs.map(|at| (at, DOG_REACH_PX)).chain(changes))
            });
            let mut dogs = glance_at_dogs(places.as_deref(), image, profile)?;
            // A sleeve can be a dog's colour.
            dogs.retain(|dog| !scene.arms.hide(dog.at, 0.0));
            self.places.extend(dogs.iter().filter(|seen| seen.color_is_sure).map(|seen| (seen.dog, seen.at)));
            self.last = (dogs, Some(scene.t));
        }
        Ok(self.last.0.clone())
    }
}
