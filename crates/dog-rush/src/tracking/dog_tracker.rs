//! Keeps a belief about where each dog is between races, from a few glances a second.
//! The dogs show that the leads have landed though shadows never stop, and that they were taken up however soon.

use anyhow::Result;
use glam::Vec2;
use rules::Dog;
use vision::scene::Scene;

use super::glances;
use super::limits::{DISTANCES, TIMES};
use crate::sight::leads::lighting::GlancedDog;

#[derive(Default)]
pub struct DogTracker {
    glanced_s: f64,
    /// When the table was last still.
    calm_s: f64,
    tracks: Vec<DogTrack>,
    lying_since_s: Option<f64>,
    away_since_s: Option<f64>,
    /// Whether, since the table was last read, the dogs have been out of sight, and a hand has come for them.
    were_away: bool,
    was_grasped: bool,
}

/// What the dogs can tell just now.
pub enum Concern {
    /// Which of them a doubtful pull moves.
    Pull,
    /// Whether what moves so soon after a pull is a gathering.
    Lifting,
    Landing,
}

struct DogTrack {
    dog: Dog,
    at: Vec2,
    since_s: f64,
}

impl DogTracker {
    /// The dogs in view, if it was time to look. `count` is how many are in play.
    pub fn see(
        &mut self,
        scene: &Scene,
        count: usize,
        concern: Concern,
        glance: impl FnOnce() -> Result<Vec<GlancedDog>>,
    ) -> Result<Option<Vec<GlancedDog>>> {
        let is_calm = scene.t - scene.table_moved_s > TIMES.rolling;
        if is_calm {
            (self.calm_s, self.lying_since_s) = (scene.t, None);
        }
        let is_wanted = match concern {
            Concern::Pull => true,
            Concern::Lifting if !self.were_away => !is_calm || self.away_since_s.is_some(),
            Concern::Lifting | Concern::Landing => scene.t - self.calm_s > TIMES.restless,
        };
        self.away_since_s = self.away_since_s.filter(|_| is_wanted);
        if !is_wanted || !glances::is_due(scene, self.glanced_s) {
            return Ok(None);
        }
        let dogs = glance()?;
        let places = Vec::from_iter(dogs.iter().map(|seen| (seen.dog, seen.at)));
        self.note(scene.t, &places, count, DISTANCES.stayed * scene.picture.min_element());
        Ok(Some(dogs))
    }

    fn note(&mut self, t: f64, dogs: &[(Dog, Vec2)], count: usize, stayed_px: f32) {
        let (mut stayed, mut moved): (Vec<f64>, usize) = (Vec::new(), 0);
        for &(dog, at) in dogs {
            // Its colour may be misread under a shadow, but its place cannot.
            match self.tracks.iter().find(|was| was.at.distance(at) < stayed_px) {
                Some(was) => stayed.push(was.since_s),
                None => {
                    moved += 1;
                    self.tracks.retain(|was| was.dog != dog);
                    self.tracks.push(DogTrack { dog, at, since_s: t });
                }
            }
        }
        stayed.sort_by(f64::total_cmp);
        let lies = stayed.len() >= 2 && 2 * stayed.len() >= count && 3 * moved <= stayed.len();
        self.lying_since_s = lies.then(|| self.lying_since_s.unwrap_or(stayed[stayed.len() - 1]));
        self.away_since_s = (3 * dogs.len() <= count).then(|| self.away_since_s.unwrap_or(t));
        self.were_away |= self.away_since_s.is_some_and(|since_s| t - since_s > TIMES.yank);
        self.glanced_s = t;
    }

    /// When the leads last moved.
    pub fn moved_s(&self, scene: &Scene) -> f64 {
        self.lying_since_s.map_or(f64::MAX, |since_s| since_s + TIMES.rolling).min(scene.table_moved_s)
    }

    /// A glance can miss a heap of dogs, so their being out of sight is not enough.
    pub fn was_lifted(&self) -> bool {
        self.were_away && self.was_grasped
    }

    pub fn note_a_grasp(&mut self) {
        self.was_grasped = true;
    }

    pub fn lies_again(&mut self) {
        (self.were_away, self.was_grasped) = (false, false);
    }

    /// While a race is watched, nobody looks at the dogs.
    pub fn forget(&mut self) {
        *self = Self::default();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After glances at so many dogs, of which so many have gone a long way since the glance before.
    fn after(glances: &[(usize, usize)]) -> DogTracker {
        let (mut tracker, mut dogs) =
            (DogTracker::default(), Dog::ALL.map(|dog| (dog, Vec2::new(0.0, 50.0 * dog as u8 as f32))));
        for (&(seen, moving), step) in glances.iter().zip(0..) {
            dogs[..moving].iter_mut().for_each(|dog| dog.1.x += 40.0);
            tracker.note(0.25 * f64::from(step), &dogs[..seen], dogs.len(), 7.0);
        }
        tracker
    }

    #[test]
    fn the_leads_lie_from_when_the_dogs_stopped_though_some_are_hidden_since() {
        assert_eq!(after(&[(6, 6), (6, 6)]).lying_since_s, None);
        assert_eq!(after(&[(6, 6), (6, 6), (6, 0), (3, 0), (6, 1)]).lying_since_s, Some(0.25));
        assert_eq!(after(&[(6, 6), (6, 0), (6, 3)]).lying_since_s, None);
    }

    #[test]
    fn dogs_that_stay_out_of_sight_were_taken_up_if_a_hand_came_for_them() {
        let gathered = || after(&[(6, 0), (1, 1), (0, 0), (2, 2), (6, 6)]);
        let dragged = after(&[(6, 0), (6, 6), (1, 1), (2, 2), (6, 6), (6, 0)]);
        let grasped = |tracker: DogTracker| DogTracker { was_grasped: true, ..tracker };
        assert_eq!(
            [grasped(gathered()), gathered(), grasped(dragged)].map(|tracker| tracker.was_lifted()),
            [true, false, false]
        );
    }
}
