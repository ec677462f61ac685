//! Tells a new roll from dice that lie as they were, or were only nudged.

use anyhow::Result;
use glam::{Affine2, Vec2};

use super::Look;
use super::thrower::Thrower;
use crate::games::tongues_out::observation::Observation;
use crate::games::tongues_out::sight::toys::Patch;
use crate::games::tongues_out::sight::toys::dice::doubt_the_cocked;
use crate::vision::{Reading, color};

/// A die has stopped when it has kept its place for this long.
const STOPPED_S: f64 = 0.18;
/// One that stopped dead may be in a frame that the stream repeats, and a doubtful one in a passing shadow.
const STOPPED_DEAD_S: f64 = 0.42;
const DOUBTED_S: f64 = 0.8;
/// After this long with one die alone, the other is out of view.
const ALONE_S: f64 = 2.5;
/// A place that has been seen empty for this long no longer has a die on it.
const LEFT_S: f64 = 0.15;
/// What lies beside both dice for this long is something else that looks like one.
const BYSTANDER_S: f64 = 1.2;
const MOST_BYSTANDERS: usize = 24;

#[derive(Default)]
pub struct Dice {
    /// The last roll, or the dice as they were found.
    lying: Vec<Patch>,
    /// Where the last roll landed.
    landed: Vec<Vec2>,
    /// Whether both have since left their places at once.
    were_lifted: bool,
    gone_since: [Option<f64>; 2],
    has_looked: bool,
    /// With no set-up, the table may hold only things of a die's shape, until one shows a colour plainly.
    are_known: bool,
    stays: Vec<Stay>,
    bystanders: Vec<Vec2>,
    /// Where the last look found dice.
    last_seen: Vec<Vec2>,
    thrower: Thrower,
}

/// A die seen in one place for a while.
struct Stay {
    since: f64,
    until: f64,
    /// Since when its place has been in view without it.
    missed_since: Option<f64>,
    sightings: Vec<Patch>,
    stopped_dead: bool,
}

impl Stay {
    fn at(&self) -> Vec2 {
        self.sightings[0].at
    }

    fn has_stopped(&self) -> bool {
        self.until - self.since >= if self.stopped_dead { STOPPED_DEAD_S } else { STOPPED_S }
            && self.sightings.len() >= 3
            && self.missed_since.is_none()
    }
}

impl Dice {
    pub fn lying(&self) -> &[Patch] {
        if self.were_lifted { &[] } else { &self.lying }
    }

    /// Places to keep looking at, until a roll is read.
    pub fn unsettled(&self) -> impl Iterator<Item = Vec2> {
        self.stays
            .iter()
            .filter(|stay| stay.until - stay.since < DOUBTED_S + 0.1 || stay.missed_since.is_some())
            .map(Stay::at)
    }

    /// Anyone may have taken the dice while the camera could not see.
    pub fn forget_hands(&mut self) {
        self.thrower = Thrower::default();
    }

    pub fn shift(&mut self, bump: Affine2) {
        let places = self.lying.iter_mut().map(|die| &mut die.at).chain(&mut self.bystanders).chain(&mut self.landed);
        places.for_each(|at| *at = bump.transform_point2(*at));
        (self.stays, self.gone_since, self.were_lifted) = (Vec::new(), [None; 2], false);
    }

    pub fn see(&mut self, look: &Look) -> Result<Option<Observation>> {
        let is_a_bystander = |die: &Patch| self.bystanders.iter().any(|at| at.distance(die.at) < 0.12 * look.pug_px);
        let seen: Vec<Patch> =
            look.toys.dice.iter().copied().filter(|die| die.strength > 0.25 && !is_a_bystander(die)).collect();
        if !std::mem::replace(&mut self.has_looked, true) {
            self.lying = seen.iter().copied().take(2).collect();
        }
        self.note_absences(look, &seen);
        self.note_stays(look, &seen);
        self.note_bystanders(look);

        let mut stopped: Vec<Patch> = self
            .stays
            .iter()
            .filter(|stay| stay.has_stopped())
            .filter_map(|stay| Patch::fused(&stay.sightings))
            .collect();
        stopped.sort_by(|a, b| b.strength.total_cmp(&a.strength));
        stopped.retain(|die| die.strength > 0.4);
        stopped.truncate(2);
        let profile = look.sight.profile;
        self.are_known = self.are_known
            || profile.table.is_some()
            || stopped.iter().any(|die| die.color(&profile.palette).is_sure());
        // A plainer die that has yet to stop shows that one of these is something else.
        let is_another = |die: &&Patch| stopped.iter().all(|other| other.at.distance(die.at) > 0.2 * look.pug_px);
        let plainest_other = seen.iter().filter(is_another).map(|die| die.strength).fold(0.0, f32::max);
        let is_roll = match stopped[..] {
            [_, second] if plainest_other > second.strength + 0.15 => return Ok(None),
            [first, second] => self.is_new(look, [first, second]),
            [_] if self.were_lifted && !look.scene.has_arms() && look.scene.still_s() > ALONE_S => true,
            _ => return Ok(None),
        };
        if !is_roll {
            // Keep the order in which they were reported, for corrections.
            if self
                .lying
                .first()
                .is_some_and(|first| first.at.distance(stopped[0].at) > first.at.distance(stopped[1].at))
            {
                stopped.reverse();
            }
            self.lying = stopped;
            return Ok(None);
        }
        let mut stopped: Vec<Patch> = stopped.into_iter().map(|die| look.second_opinion(die)).collect::<Result<_>>()?;
        doubt_the_cocked(&mut stopped, profile);
        let dice = [0, 1].map(|die| stopped.get(die).map_or(Reading::Absent, |die| die.color(&profile.palette)));
        let is_fresh = |die: &Patch| {
            self.stays
                .iter()
                .any(|stay| stay.at().distance(die.at) < 0.1 * look.pug_px && look.t - stay.since < DOUBTED_S)
        };
        if !dice.iter().all(Reading::is_sure) && stopped.iter().any(is_fresh) {
            return Ok(None);
        }
        self.landed = stopped.iter().map(|die| die.at).collect();
        (self.lying, self.were_lifted, self.gone_since) = (stopped, false, [None; 2]);
        self.are_known |= dice.iter().any(Reading::is_sure);
        let by = std::mem::take(&mut self.thrower).seat();
        Ok(self.are_known.then_some(Observation::Rolled { dice, by }))
    }

    /// There are only two dice, so a third thing that is seen together with them is none.
    fn note_bystanders(&mut self, look: &Look) {
        let is_lying = |stay: &Stay| self.lying.iter().any(|die| die.at.distance(stay.at()) < 0.15 * look.pug_px);
        let dice: Vec<&Stay> = self.stays.iter().filter(|stay| is_lying(stay) && stay.has_stopped()).collect();
        let [first, second] = dice[..] else { return };
        let (since, until) = (first.since.max(second.since), first.until.min(second.until));
        let strength = |stay: &Stay| Patch::fused(&stay.sightings).map_or(0.0, |die| die.strength);
        let least = strength(first).min(strength(second));
        let is_third = |stay: &mut Stay| {
            let together_s = stay.until.min(until) - stay.since.max(since);
            !is_lying(stay) && (together_s > BYSTANDER_S || (together_s > STOPPED_S && strength(stay) < least - 0.1))
        };
        self.bystanders.extend(self.stays.extract_if(.., is_third).map(|stay| stay.at()));
        self.bystanders.drain(..self.bystanders.len().saturating_sub(MOST_BYSTANDERS));
    }

    fn note_absences(&mut self, look: &Look, seen: &[Patch]) {
        for (die, gone_since) in self.lying.iter().zip(&mut self.gone_since) {
            if seen.iter().any(|now| now.at.distance(die.at) < 0.25 * look.pug_px) {
                *gone_since = None;
            } else if look.shows(die.at) {
                gone_since.get_or_insert(look.t);
            }
        }
        let places = Vec::from_iter(self.lying.iter().map(|die| die.at));
        let is_there = |at: &Vec2| seen.iter().any(|now| now.at.distance(*at) < 0.07 * look.pug_px);
        if self.gone_since.iter().all(Option::is_none) {
            self.thrower.see(look, &places, places.iter().all(is_there));
        }
        // Dice that are pushed aside stay in sight; dice that are picked up do not.
        let is_near = |die: &Patch| seen.iter().any(|now| now.at.distance(die.at) < 0.9 * look.pug_px);
        let all_gone =
            self.gone_since.iter().take(self.lying.len()).all(|since| since.is_some_and(|since| look.t - since > 0.1));
        self.were_lifted |= !self.lying.is_empty() && all_gone && !self.lying.iter().any(is_near);
    }

    fn note_stays(&mut self, look: &Look, seen: &[Patch]) {
        let lies_free = |die: &&Patch| look.hand_near(die.at, 0.9).is_none() && !look.scene.arms.hide(die.at, 0.0);
        for &die in seen.iter().filter(lies_free) {
            match self.stays.iter_mut().find(|stay| stay.at().distance(die.at) < 0.07 * look.pug_px) {
                Some(stay) => {
                    (stay.until, stay.missed_since) = (look.t, None);
                    stay.sightings.truncate(6);
                    stay.sightings.push(die);
                }
                None => {
                    let stopped_dead = self.last_seen.iter().all(|was| was.distance(die.at) > 0.14 * look.pug_px);
                    self.stays.push(Stay {
                        since: look.t,
                        until: look.t,
                        missed_since: None,
                        sightings: vec![die],
                        stopped_dead,
                    })
                }
            }
        }
        self.last_seen = seen.iter().map(|die| die.at).collect();
        for stay in self.stays.iter_mut().filter(|stay| stay.until < look.t && look.takes_in(stay.at())) {
            stay.missed_since.get_or_insert(look.t);
        }
        self.stays.retain(|stay| stay.missed_since.is_none_or(|since| look.t - since < LEFT_S));
    }

    fn is_new(&self, look: &Look, now: [Patch; 2]) -> bool {
        // No throw lands both where they lay, so then only the light or the reading of them can have changed.
        let lay_there = |die: &Patch| self.landed.iter().any(|at| at.distance(die.at) < 0.15 * look.pug_px);
        if now.iter().all(lay_there) {
            return false;
        }
        let [first, second] = self.lying[..] else {
            return self.lying.iter().all(|was| now.iter().all(|die| die.at.distance(was.at) > 0.3 * look.pug_px));
        };
        let is_same = |was: Patch, die: Patch, lengths: f32| {
            was.at.distance(die.at) < lengths * look.pug_px && color::unlikeness(was.rgb(), die.rgb()) < 6.0
        };
        let pairings = [[now[0], now[1]], [now[1], now[0]]];
        let one_stayed = pairings.iter().any(|[a, b]| is_same(first, *a, 0.15) || is_same(second, *b, 0.15));
        let both_stayed = pairings.iter().any(|[a, b]| is_same(first, *a, 0.15) && is_same(second, *b, 0.15));
        let were_nudged = pairings.iter().any(|[a, b]| is_same(first, *a, 1.2) && is_same(second, *b, 1.2));
        !both_stayed && (self.were_lifted || !(one_stayed || were_nudged))
    }
}

#[cfg(test)]
mod tests {
    use image::RgbImage;

    use super::*;
    use crate::calibration::Profile;
    use crate::games::tongues_out::sight::toys::{Sight, Toys};
    use crate::rules::GameKind;
    use crate::vision::light::Light;
    use crate::vision::network::Region;
    use crate::vision::palette::Sample;
    use crate::vision::scene::Scene;

    #[test]
    fn dice_that_have_not_stirred_are_one_roll_whatever_colours_they_seem() {
        let (profile, image, light) =
            (Profile::embedded(GameKind::TonguesOut), RgbImage::new(400, 200), Light::default());
        let (mut dice, mut rolls) = (Dice::default(), 0);
        for step in 0..80_u8 {
            let (y, names) = match step {
                0..10 => (40.0, ["red", "red"]),
                10..40 => (160.0, ["blue", "green"]),
                _ => (160.0, ["yellow", "yellow"]),
            };
            let die = |(x, name): (f32, &str)| {
                let seen = profile.rgb_of(name).unwrap();
                let sample = Sample { seen, beside: glam::Vec3::ONE, light, glare: None, is_moulded: false };
                // What comes later is plainer, and so outweighs what was seen before.
                Patch { at: Vec2::new(x, y), sample, strength: if step < 40 { 0.7 } else { 1.0 }, top: None }
            };
            let look = Look {
                t: f64::from(step) / 15.0,
                sight: Sight { image: &image, at_rest: None, profile: &profile, pug_px: 40.0, light },
                toys: Toys { dice: [100.0, 200.0].into_iter().zip(names).map(die).collect(), ..Toys::default() },
                regions: vec![Region::whole(&image)],
                scene: &Scene::default(),
                trails: &Default::default(),
                seats: &[],
                pug_px: 40.0,
            };
            rolls += dice.see(&look).unwrap().iter().count();
        }
        assert_eq!(rolls, 1);
    }
}
