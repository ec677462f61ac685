//! Sees which dog comes when a lead is drawn right out of the heap. That needs no trace at all.
//! Every other dog must be seen to stay, since one that is dragged along or was never found could be the lead's own.

use std::collections::BTreeMap;

use anyhow::Result;
use base::source::Frame;
use glam::Vec2;
use rules::Dog;
use vision::arms::seat_towards;
use vision::color::median;
use vision::cords::length_of;

use super::{Phase, RoundTracker, glances};
use crate::observation::{Observation, Pulls};
use crate::sight::leads::lighting::GlancedDog;

/// Distances are in leads' lengths.
struct Limits {
    /// A dog's place is known once two glances in a row agree this well.
    still: f32,
    /// It may be jostled this far and count as staying.
    stayed: f32,
    /// The one that comes must be seen this far from its place.
    come: f32,
    /// In a row, with only that dog away.
    glances: u8,
}

/// Chosen on 150 rendered rounds, for the most answers with none wrong.
const LIMITS: Limits = Limits { still: 0.01, stayed: 0.12, come: 0.2, glances: 3 };
/// How long after a doubtful pull its lead may still be drawn out.
const PULL_OUT_S: f64 = 20.0;

pub struct PullOut {
    in_play: Vec<Dog>,
    length_px: f32,
    glanced_s: f64,
    last_seen: Vec<GlancedDog>,
    places: BTreeMap<Dog, Vec2>,
    /// From its place to where it was last seen, for each dog that has come.
    ways: BTreeMap<Dog, Vec2>,
    alone: Option<(Dog, u8)>,
}

impl RoundTracker {
    pub(super) fn watch_for_a_pull_out(&mut self, frame: &Frame, news: &mut Vec<Observation>) -> Result<()> {
        for news in news.iter() {
            if let Observation::Pulled(Pulls { pulls, leads }) = news {
                let length_px = median(leads.iter().map(|lead| length_of(&lead.path)));
                let length_px = length_px.filter(|_| pulls.iter().any(|pull| !pull.dog.is_sure()));
                self.pull_out = length_px.map(|length_px| PullOut::new(&self.in_play, length_px));
            }
        }
        self.pull_out.take_if(|_| !matches!(self.phase, Phase::Spent) || frame.t - self.pulled_s > PULL_OUT_S);
        let Some(pull_out) = self.pull_out.as_mut().filter(|it| glances::is_due(&self.scene, it.glanced_s)) else {
            return Ok(());
        };
        pull_out.glanced_s = frame.t;
        let dogs = self.glances.dogs(&self.scene, &frame.image, &self.learning.profile)?;
        if let Some((dog, way)) = pull_out.see(dogs) {
            // A lead is drawn towards whoever pulls it.
            news.push(Observation::PulledOut { dog, by: seat_towards(way, &self.seats) });
        }
        Ok(())
    }
}

impl PullOut {
    fn new(in_play: &[Dog], length_px: f32) -> Self {
        let (last_seen, places, ways, alone) = Default::default();
        Self { in_play: in_play.to_vec(), length_px, glanced_s: f64::MIN, last_seen, places, ways, alone }
    }

    /// Takes in a glance. Returns the dog that has come and the way that it went, once.
    fn see(&mut self, dogs: Vec<GlancedDog>) -> Option<(Dog, Vec2)> {
        let mut away = self.in_play.clone();
        for seen in &dogs {
            let is_still =
                |was: &GlancedDog| was.dog == seen.dog && was.at.distance(seen.at) < LIMITS.still * self.length_px;
            if seen.color_is_sure && self.last_seen.iter().any(is_still) {
                self.places.entry(seen.dog).or_insert(seen.at);
            }
            let Some(way) = self.places.get(&seen.dog).map(|&place| seen.at - place) else { continue };
            if way.length() < LIMITS.stayed * self.length_px {
                away.retain(|&dog| dog != seen.dog);
                self.ways.remove(&seen.dog);
            } else if way.length() > LIMITS.come * self.length_px {
                self.ways.insert(seen.dog, way);
            }
        }
        self.last_seen = dogs;
        self.alone = match (&away[..], self.alone) {
            (&[dog], Some((before, glances))) if dog == before => Some((dog, glances.saturating_add(1))),
            (&[dog], _) if self.ways.contains_key(&dog) => Some((dog, 1)),
            _ => None,
        };
        let (dog, _) = self.alone.filter(|&(_, glances)| glances == LIMITS.glances)?;
        Some((dog, *self.ways.get(&dog)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DOGS: [Dog; 3] = [Dog::Red, Dog::Blue, Dog::Green];
    const UNSEEN: f32 = f32::NAN;

    /// Each glance gives how far each dog is from where it lay, on leads of length 100.
    fn comes(glances: &[[f32; 3]]) -> Vec<Dog> {
        let mut watch = PullOut::new(&DOGS, 100.0);
        let glance = |shifts: &[f32; 3]| {
            let seen = DOGS.into_iter().zip(shifts).filter(|(_, shift)| !shift.is_nan());
            seen.map(|(dog, &shift)| GlancedDog { dog, at: Vec2::new(shift, 0.0), color_is_sure: true }).collect()
        };
        glances.iter().filter_map(|shifts| Some(watch.see(glance(shifts))?.0)).collect()
    }

    fn after_lying(then: &[[f32; 3]], last: [f32; 3]) -> Vec<Dog> {
        comes(&[&[[0.0; 3]; 2], then, &[last; 6]].concat())
    }

    #[test]
    fn the_one_dog_that_comes_is_named_once_though_it_leaves_the_picture() {
        assert_eq!(after_lying(&[], [5.0, 40.0, 0.0]), [Dog::Blue]);
        assert_eq!(after_lying(&[[0.0, 30.0, 0.0]], [0.0, UNSEEN, 0.0]), [Dog::Blue]);
    }

    #[test]
    fn no_dog_is_named_for_being_hidden_or_while_another_may_have_come_too() {
        for last in [[0.0, UNSEEN, 0.0], [30.0, 60.0, 0.0], [UNSEEN, 60.0, 0.0]] {
            assert_eq!(after_lying(&[], last), [], "{last:?}");
        }
        assert_eq!(after_lying(&[[0.0, 60.0, 0.0]], [0.0; 3]), [], "one stray sighting");
    }
}
