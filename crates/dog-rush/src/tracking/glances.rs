//! Finds the dogs in one frame after another. A dog is where it was or where something has changed, so only the first
//! glance takes in the whole picture. A glance can miss a dog for as long as it lies, so each one's place is remembered.

use std::collections::BTreeMap;

use anyhow::Result;
use image::RgbImage;
use rules::Dog;
use vision::color::median;
use vision::scene::Scene;
use vision::template::Template;

use super::limits::TIMES;
use crate::Profile;
use crate::sight::leads::Tangle;
use crate::sight::leads::lighting::{GlancedDog, glance_at_dogs};

/// In the glance's pixels: around a dog's middle, and around a change. With less around it, a ball can pass for a dog.
const DOG_REACH_PX: f32 = 26.0;
const CHANGE_REACH_PX: f32 = 10.0;

#[derive(Default)]
pub struct Glances {
    /// When the dogs were last looked for. Until they have been, they may be anywhere.
    known_s: Option<f64>,
    /// How many are in play, and how large. Neither is known until a tangle has been read.
    count: Option<usize>,
    radius_px: f32,
    /// Where each was last plainly seen, and how that place looked.
    places: BTreeMap<Dog, Template>,
    /// The last glance, and when it was taken.
    last: (Vec<GlancedDog>, Option<f64>),
}

pub fn is_due(scene: &Scene, glanced_s: f64) -> bool {
    scene.t - glanced_s >= TIMES.glance_every - 0.01 && !scene.is_blurred
}

impl Glances {
    /// A tangle that has lain so since `since_s` has been read in this `image`. `count` is how many dogs are in play.
    pub fn know(&mut self, tangle: &Tangle, image: &RgbImage, since_s: f64, count: usize) {
        self.radius_px = median(tangle.leads.iter().map(|lead| lead.dog_radius_px)).unwrap_or(self.radius_px);
        self.places = tangle.leads.iter().map(|it| (it.dog, Template::of(image, it.dog_at, self.radius_px))).collect();
        (self.known_s, self.count) = ((self.places.len() >= count).then_some(since_s), Some(count));
    }

    pub fn dogs(&mut self, scene: &Scene, image: &RgbImage, profile: &Profile) -> Result<Vec<GlancedDog>> {
        if self.last.1 != Some(scene.t) {
            let lying = self.places.iter().filter(|(_, place)| place.is_still_in(image));
            let lying =
                Vec::from_iter(lying.map(|(&dog, place)| GlancedDog { dog, at: place.at, color_is_sure: true }));
            let all_lie = self.known_s.is_some() && self.count.is_some_and(|count| lying.len() >= count);
            let seen = if all_lie { Vec::new() } else { self.glance(scene, image, profile)? };
            self.last = (merged(seen, &lying, self.radius_px), Some(scene.t));
        }
        Ok(self.last.0.clone())
    }

    fn glance(&mut self, scene: &Scene, image: &RgbImage, profile: &Profile) -> Result<Vec<GlancedDog>> {
        let places = self.known_s.replace(scene.t).map(|known_s| {
            let dogs = self.places.values().map(|place| place.at).chain(self.last.0.iter().map(|seen| seen.at));
            let changes = scene.changed_since(known_s).map(|at| (at, CHANGE_REACH_PX));
            Vec::from_iter(dogs.map(|at| (at, DOG_REACH_PX)).chain(changes))
        });
        let mut dogs = glance_at_dogs(places.as_deref(), image, profile)?;
        // A sleeve can be a dog's colour.
        dogs.retain(|dog| !scene.arms.hide(dog.at, 0.0));
        let plain = dogs.iter().filter(|seen| seen.color_is_sure);
        self.places.extend(plain.map(|seen| (seen.dog, Template::of(image, seen.at, self.radius_px))));
        Ok(dogs)
    }
}

/// A sure sighting stands. A doubtful one gives way to a dog that is still `lying` there, or to its own that lies elsewhere.
fn merged(mut seen: Vec<GlancedDog>, lying: &[GlancedDog], radius_px: f32) -> Vec<GlancedDog> {
    let is_denied =
        |it: &GlancedDog| lying.iter().any(|own| own.dog == it.dog || own.at.distance(it.at) < radius_px / 2.0);
    seen.retain(|it| it.color_is_sure || !is_denied(it));
    let unseen = Vec::from_iter(lying.iter().filter(|own| seen.iter().all(|it| it.dog != own.dog)).copied());
    [seen, unseen].concat()
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;

    #[test]
    fn a_dog_that_still_lies_there_is_known_unless_it_is_surely_seen_elsewhere() {
        let dog = |dog: Dog, x: f32, color_is_sure: bool| GlancedDog { dog, at: Vec2::new(x, 0.0), color_is_sure };
        let lying = [dog(Dog::Red, 0.0, true), dog(Dog::Blue, 100.0, true), dog(Dog::Green, 200.0, true)];
        let seen = vec![
            dog(Dog::Pink, 2.0, false),
            dog(Dog::Blue, 500.0, false),
            dog(Dog::Green, 300.0, true),
            dog(Dog::Yellow, 400.0, false),
        ];
        let places = Vec::from_iter(merged(seen, &lying, 20.0).iter().map(|it| (it.dog, it.at.x)));
        assert_eq!(places, [(Dog::Green, 300.0), (Dog::Yellow, 400.0), (Dog::Red, 0.0), (Dog::Blue, 100.0)]);
    }

    #[test]
    fn dogs_are_found_in_every_glance_though_no_tangle_has_been_read() {
        let rng = &mut sim::Random::new(3);
        let image = crate::sim::LeadsTable::homely(rng).drop(rng, 4).unwrap().image.into();
        let (frame, mut scene, mut glances) =
            (base::source::Frame { t: 0.0, image }, Scene::default(), Glances::default());
        for t in [0.0, 0.2, 0.4] {
            scene.see(&frame).unwrap();
            scene.t = t;
            assert!(glances.dogs(&scene, &frame.image, &Profile::embedded()).unwrap().len() >= 3, "at {t} s");
        }
    }
}
