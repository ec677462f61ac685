//! Goes on following the dogs while the players are asked, since one of them is told to draw the lead right out.

use anyhow::Result;
use base::seat::Seat;
use base::source::Frame;
use rules::Dog;
use vision::Reading;
use vision::color::median;

use super::after_pull::{AfterPull, Glance};
use super::landing::Landing;
use super::limits::{DISTANCES, ODDS, TIMES};
use super::pull_model::Owner;
use super::tug::Tug;
use super::{Phase, RoundTracker, clues, glances};
use crate::observation::Observation;

/// A race that the players were asked about, when there had been so many glances.
pub struct Asked<'a> {
    pub landing: &'a Landing,
    pub after: &'a AfterPull,
    pub tugs: &'a [Tug],
    pub glances: usize,
}

impl Asked<'_> {
    /// The dog that has surely come to the player at a seat, supposing that they made one of the pulls.
    pub fn dog_drawn_by(&self, seat: Seat, seats: &[Seat]) -> Option<Dog> {
        // In most glances no dog has left, and then the network need not run.
        let left = Vec::from_iter(self.landing.in_play.iter().filter(|&&dog| self.has_left_the_rest(dog)));
        if left.is_empty() {
            return None;
        }
        let (by, mut tugs) = (|tug: &Tug| tug.pull(seats, Reading::Absent).by, self.tugs.to_vec());
        let theirs = tugs.iter().position(|tug| by(tug) == Reading::Sure(seat));
        let number = theirs.or(tugs.iter().position(|tug| !by(tug).is_sure()))?;
        tugs[number].owner = Owner { seat: Some(seat), bearing: seat.direction() };
        // Whoever says that they were first may have pulled another ball than the one that was seen to go.
        tugs[number].may_be_another |= theirs.is_none();
        let dogs = clues::of(self.landing, self.after, &tugs, number);
        let verdict = clues::verdict(&dogs, false);
        let (dog, clues) = dogs.iter().find(|(dog, _)| Some(dog) == verdict.best())?;
        let needed = if verdict.is_sure() { ODDS.drawn_out } else { ODDS.at_once };
        (clues.came?.exp() > needed && left.contains(&dog)).then_some(*dog)
    }

    /// Since the question. Children who only gather the leads have not answered it.
    fn has_left_the_rest(&self, dog: Dog) -> bool {
        let (before, since) = self.after.glances.split_at(self.glances);
        let radius_px = median(self.landing.tangle.leads.iter().map(|lead| lead.dog_radius_px)).unwrap_or(0.0);
        let lies = |dog: &Dog| {
            let seen = |glance: &Glance| glance.dogs.iter().find(|it| it.dog == *dog).map(|it| it.at);
            let was = before.iter().rev().find_map(seen).or(self.landing.tangle.lead(*dog).map(|lead| lead.dog_at));
            since
                .last()
                .and_then(seen)
                .zip(was)
                .is_some_and(|(at, was)| at.distance(was) < DISTANCES.jostled * radius_px)
        };
        !lies(&dog) && 2 * (self.landing.in_play.iter().filter(|it| lies(it)).count() + 1) > self.landing.in_play.len()
    }
}

impl RoundTracker {
    pub(super) fn watch_for_a_pull_out(&mut self, frame: &Frame, news: &mut Vec<Observation>) -> Result<()> {
        let is_over = !matches!(self.phase, Phase::Spent) || frame.t - self.pulled_s > TIMES.pull_out;
        self.in_doubt.take_if(|_| is_over);
        let Some((race, tugs, glances)) = &mut self.in_doubt else { return Ok(()) };
        if glances::is_due(&self.scene, race.after.glances.last().map_or(f64::MIN, |last| last.t)) {
            let dogs = self.glances.dogs(&self.scene, &frame.image, &self.learning.profile)?;
            race.after.glances.push(race.evidence.glance(frame, &self.scene.arms, dogs));
            let asked = Asked { landing: &race.evidence.landing, after: &race.after, tugs, glances: *glances };
            news.extend(self.seats.iter().filter_map(|&seat| {
                Some(Observation::PulledOut { dog: asked.dog_drawn_by(seat, &self.seats)?, by: Reading::Sure(seat) })
            }));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use glam::{Vec2, Vec3};

    use super::*;
    use crate::sight::leads::lighting::GlancedDog;
    use crate::sight::leads::{Lead, Pairing, Tangle};

    const DOGS: [Dog; 4] = [Dog::Red, Dog::Blue, Dog::Green, Dog::Pink];
    const LENGTH: f32 = 400.0;
    const UNSEEN: f32 = f32::NAN;

    /// The dogs that are named as the player on the right pulls, when nothing is known of the leads.
    /// Each glance gives how far each dog has gone that way, in hundredths of a lead.
    fn comes(glances: &[[f32; 4]]) -> Vec<Dog> {
        let (seat, ball) = (Seat::try_from(3).unwrap(), Vec2::new(700.0, 360.0));
        let home = |dog: Dog| {
            Vec2::new(540.0, 240.0) + Vec2::new(20.0, 70.0) * DOGS.iter().position(|&it| it == dog).unwrap() as f32
        };
        let lead = |dog: Dog| {
            let options = vec![Pairing { ball, path: vec![ball - Vec2::X * LENGTH, ball], regret: 0.0 }];
            Lead {
                dog,
                dog_at: home(dog),
                dog_radius_px: 20.0,
                rgb: Vec3::ONE,
                dog_points: Vec::new(),
                options,
                margin: 0.0,
            }
        };
        let (tangle, picture) =
            (Tangle { leads: DOGS.map(lead).into(), ..Tangle::default() }, Vec2::new(1280.0, 720.0));
        let landing =
            Landing { balls: vec![(ball, 20.0)], tangle, in_play: DOGS.into(), picture, ..Landing::default() };
        let (tug, mut after) = (Tug::unseen(0, ball, 0.0), AfterPull::default());
        let named = glances.iter().zip(2..).filter_map(|(shifts, step)| {
            let seen = DOGS.into_iter().zip(shifts).filter(|(_, shift)| !shift.is_nan());
            let dogs = seen.map(|(dog, shift)| GlancedDog {
                dog,
                at: home(dog) + Vec2::X * shift * LENGTH / 100.0,
                color_is_sure: true,
            });
            after.glances.push(Glance {
                t: 0.2 * f64::from(step),
                dogs: dogs.collect(),
                hands: Vec::new(),
                strands: Vec::new(),
            });
            Asked { landing: &landing, after: &after, tugs: std::slice::from_ref(&tug), glances: 1 }
                .dog_drawn_by(seat, &[seat])
        });
        let mut named = Vec::from_iter(named);
        named.dedup();
        named
    }

    fn after_lying(then: &[[f32; 4]], last: [f32; 4]) -> Vec<Dog> {
        comes(&[&[[0.0; 4]; 18], then, &[last; 6]].concat())
    }

    /// Each dog goes its share of a lead's length.
    fn drawn(shares: [f32; 4]) -> Vec<[f32; 4]> {
        [10.0, 30.0, 55.0, 80.0, 100.0].map(|gone| shares.map(|share| share * gone)).into()
    }

    #[test]
    fn the_one_dog_that_comes_is_named_though_it_leaves_the_picture() {
        assert_eq!(after_lying(&drawn([0.05, 1.0, 0.0, 0.0]), [5.0, 100.0, 0.0, 0.0]), [Dog::Blue]);
        assert_eq!(after_lying(&drawn([0.0, 1.0, 0.0, 0.0]), [0.0, UNSEEN, 0.0, 0.0]), [Dog::Blue]);
    }

    /// Where the network leaves such a dog in doubt, naming it is wrong more often than right.
    #[test]
    fn a_dog_that_alone_has_come_a_short_way_is_not_yet_named() {
        assert_eq!(after_lying(&[], [5.0, 40.0, 0.0, 0.0]), []);
        assert_eq!(after_lying(&[[0.0, 30.0, 0.0, 0.0]], [0.0, UNSEEN, 0.0, 0.0]), []);
    }

    #[test]
    fn no_dog_is_named_for_being_hidden_or_while_another_may_have_come_too() {
        for last in [[0.0, UNSEEN, 0.0, 0.0], [30.0, 60.0, 0.0, 0.0], [UNSEEN, 60.0, 0.0, 0.0]] {
            assert_eq!(after_lying(&[], last), [], "{last:?}");
        }
        assert_eq!(after_lying(&[[0.0, 60.0, 0.0, 0.0]], [0.0; 4]), [], "one stray sighting");
        assert_eq!(after_lying(&drawn([1.0; 4]), [UNSEEN; 4]), [], "all were gathered");
    }
}
