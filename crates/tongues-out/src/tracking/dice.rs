//! Tells a new roll from dice that lie as they were, or were only nudged.

use anyhow::Result;
use glam::{Affine2, Vec2};
use vision::{Reading, color};

use super::Look;
use super::limits::LIMITS;
use super::thrower::Thrower;
use crate::observation::Observation;
use crate::sight::toys::Patch;
use crate::sight::toys::dice::doubt_the_cocked;

const NO_ROLL: Observation = Observation::Rolled { dice: [Reading::Absent, Reading::Absent], by: Reading::Absent };

#[derive(Default)]
pub struct Dice {
    /// The last roll, or the dice as they were found.
    lying: Vec<Patch>,
    /// Where the last roll landed.
    landed: Vec<Vec2>,
    /// Whether both have since left their places at once.
    were_lifted: bool,
    gone_since: [Option<f64>; 2],
    /// Whether the last roll must be thrown again.
    is_void: bool,
    /// The last roll, when a die seemed cocked and nobody has touched them since.
    cocked: Option<Observation>,
    has_looked: bool,
    /// With no set-up, the table may hold only things of a die's shape, until one keeps showing a colour plainly.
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
    /// If so, it may be in a frame that the stream repeats.
    stopped_dead: bool,
}

impl Stay {
    fn at(&self) -> Vec2 {
        self.sightings[0].at
    }

    fn has_stopped(&self) -> bool {
        self.until - self.since >= if self.stopped_dead { LIMITS.repeat_s } else { LIMITS.moment_s }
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
        let is_unsettled =
            |stay: &Stay| stay.until - stay.since < LIMITS.shadow_s + LIMITS.moment_s || stay.missed_since.is_some();
        let is_alone =
            matches!(&self.stays[..], [stay] if stay.until - stay.since < LIMITS.staying_s * 2.0 + LIMITS.moment_s);
        // One die is no roll without a fresh look at the other.
        let are_wanted = is_alone || self.stays.iter().any(is_unsettled);
        self.stays.iter().filter(move |_| are_wanted).map(Stay::at)
    }

    /// Children who squeeze without rolling again have seen that the dice lie flat, so the roll stands.
    /// Its colours stay in doubt, since a die seems cocked when its side is taken for its top.
    pub fn play_on(&mut self) -> Option<Observation> {
        let roll = self.cocked.take().filter(|_| !self.were_lifted)?;
        self.is_void = false;
        Some(roll)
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

    pub fn see(
        &mut self,
        look: &Look,
        mut up_close: impl FnMut(&Patch) -> Result<Option<Patch>>,
    ) -> Result<Option<Observation>> {
        let is_a_bystander =
            |die: &Patch| self.bystanders.iter().any(|at| at.distance(die.at) < LIMITS.same_place * look.pug_px);
        let seen = look.toys.dice.iter().copied().filter(|die| die.strength > LIMITS.die[0] && !is_a_bystander(die));
        let seen = each_once(seen, look);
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
        let mut stopped = each_once(stopped.into_iter().filter(|die| die.strength > LIMITS.die[1]), look);
        stopped.truncate(2);
        let profile = look.profile;
        let is_plain = |stay: &Stay| stay.sightings.iter().all(|die| die.color(&profile.palette).is_sure());
        self.are_known = self.are_known
            || profile.table.is_some()
            || stopped.iter().any(|die| self.stay_of(die, look).is_some_and(is_plain));
        // A plainer die that has yet to stop shows that one of these is something else.
        let is_another =
            |die: &&Patch| stopped.iter().all(|other| other.at.distance(die.at) > LIMITS.same_piece * look.pug_px);
        let plainest_other = seen.iter().filter(is_another).map(|die| die.strength).fold(0.0, f32::max);
        let is_roll = match stopped[..] {
            [_, second] if plainest_other > second.strength + LIMITS.plainer => return Ok(None),
            [first, second] => self.is_new(look, [first, second]),
            [only] if self.was_thrown_alone(look, only) => true,
            _ => return Ok(None),
        };
        let is_still_there =
            |die: &Patch| self.stay_of(die, look).is_some_and(|stay| look.t - stay.until < LIMITS.moment_s);
        if is_roll && !stopped.iter().all(is_still_there) {
            return Ok(None);
        }
        if !is_roll {
            // Fetching the lost die, or setting the cocked one flat, is not throwing both.
            let is_changed =
                |die: &Patch| self.lying.iter().all(|was| was.at.distance(die.at) > LIMITS.same_place * look.pug_px);
            let is_half_done = self.is_void && stopped.iter().any(is_changed);
            self.cocked.take_if(|_| is_half_done);
            // Keep the order in which they were reported, for corrections.
            if self
                .lying
                .first()
                .is_some_and(|first| first.at.distance(stopped[0].at) > first.at.distance(stopped[1].at))
            {
                stopped.reverse();
            }
            self.lying = stopped;
            return Ok(is_half_done.then_some(NO_ROLL));
        }
        let mut stopped: Vec<Patch> =
            stopped.into_iter().map(|die| Ok(second_opinion(die, up_close(&die)?, look))).collect::<Result<_>>()?;
        let is_any_plain = stopped.iter().any(|die| die.color(&profile.palette).is_sure());
        doubt_the_cocked(&mut stopped, profile);
        let dice = [0, 1].map(|die| stopped.get(die).map_or(Reading::Absent, |die| die.color(&profile.palette)));
        let is_cocked = stopped.len() == 2 && stopped.iter().any(|die| die.top.is_some_and(|top| top.is_cocked));
        let is_fresh = |die: &Patch| {
            self.stays.iter().any(|stay| {
                stay.at().distance(die.at) < LIMITS.same_place * look.pug_px && look.t - stay.since < LIMITS.shadow_s
            })
        };
        if (is_cocked || !dice.iter().all(Reading::is_sure)) && stopped.iter().any(is_fresh) {
            return Ok(None);
        }
        self.landed = stopped.iter().map(|die| die.at).collect();
        (self.lying, self.were_lifted, self.gone_since) = (stopped, false, [None; 2]);
        self.are_known |= is_any_plain;
        self.is_void = self.are_known && (is_cocked || dice.contains(&Reading::Absent));
        let by = std::mem::take(&mut self.thrower).seat();
        let mut roll = self.are_known.then_some(Observation::Rolled { dice, by });
        self.cocked = roll.take_if(|_| is_cocked);
        Ok(roll.or(self.cocked.as_ref().map(|_| NO_ROLL)))
    }

    fn stay_of(&self, die: &Patch, look: &Look) -> Option<&Stay> {
        self.stays
            .iter()
            .find(|stay| stay.has_stopped() && stay.at().distance(die.at) < LIMITS.same_place * look.pug_px)
    }

    /// Whether the dice have left their places, and only this one has come back.
    fn was_thrown_alone(&self, look: &Look, die: Patch) -> bool {
        let wait_s = if look.scene.has_arms { LIMITS.staying_s * 2.0 } else { LIMITS.staying_s };
        let has_waited = self.stay_of(&die, look).is_some_and(|stay| stay.until - stay.since > wait_s);
        let have_gone = self.gone_since.iter().take(self.lying.len()).all(Option::is_some);
        let is_nudged = |was: &Patch| {
            was.at.distance(die.at) < LIMITS.nudge * look.pug_px
                && color::unlikeness(was.rgb(), die.rgb()) < LIMITS.same_color[0]
        };
        let lay_there = self.landed.iter().any(|at| at.distance(die.at) < LIMITS.same_place * look.pug_px);
        let is_thrown = match self.lying[..] {
            [] => die.color(&look.profile.palette).is_sure(),
            _ => self.were_lifted || (have_gone && !self.lying.iter().any(is_nudged)),
        };
        has_waited && is_thrown && !lay_there && self.last_seen.len() == 1
    }

    /// There are only two dice, so a third thing that is seen together with them is none.
    fn note_bystanders(&mut self, look: &Look) {
        let is_lying =
            |stay: &Stay| self.lying.iter().any(|die| die.at.distance(stay.at()) < LIMITS.same_place * look.pug_px);
        let dice: Vec<&Stay> = self.stays.iter().filter(|stay| is_lying(stay) && stay.has_stopped()).collect();
        let [first, second] = dice[..] else { return };
        let (since, until) = (first.since.max(second.since), first.until.min(second.until));
        let strength = |stay: &Stay| Patch::fused(&stay.sightings).map_or(0.0, |die| die.strength);
        let least = strength(first).min(strength(second));
        let is_third = |stay: &mut Stay| {
            let together_s = stay.until.min(until) - stay.since.max(since);
            !is_lying(stay)
                && (together_s > LIMITS.staying_s
                    || (together_s > LIMITS.moment_s && strength(stay) < least - LIMITS.plainer))
        };
        self.bystanders.extend(self.stays.extract_if(.., is_third).map(|stay| stay.at()));
        self.bystanders.drain(..self.bystanders.len().saturating_sub(LIMITS.most_decoys));
    }

    fn note_absences(&mut self, look: &Look, seen: &[Patch]) {
        for (die, gone_since) in self.lying.iter().zip(&mut self.gone_since) {
            if seen.iter().any(|now| now.at.distance(die.at) < LIMITS.same_piece * look.pug_px) {
                *gone_since = None;
            } else if look.shows(die.at) {
                gone_since.get_or_insert(look.t);
            }
        }
        let places = Vec::from_iter(self.lying.iter().map(|die| die.at));
        let is_there = |at: &Vec2| seen.iter().any(|now| now.at.distance(*at) < LIMITS.still * look.pug_px);
        if self.gone_since.iter().all(Option::is_none) {
            self.thrower.see(look, &places, places.iter().all(is_there));
        }
        // Dice that are pushed aside stay in sight; dice that are picked up do not.
        let is_near = |die: &Patch| seen.iter().any(|now| now.at.distance(die.at) < LIMITS.grasp * look.pug_px);
        let all_gone = self
            .gone_since
            .iter()
            .take(self.lying.len())
            .all(|since| since.is_some_and(|since| look.t - since > LIMITS.moment_s / 2.0));
        self.were_lifted |= !self.lying.is_empty() && all_gone && !self.lying.iter().any(is_near);
    }

    fn note_stays(&mut self, look: &Look, seen: &[Patch]) {
        let lies_free = |die: &&Patch| look.hand_near(die.at, LIMITS.grasp).is_none() && !look.is_hidden(die.at, 0.0);
        for &die in seen.iter().filter(lies_free) {
            match self.stays.iter_mut().find(|stay| stay.at().distance(die.at) < LIMITS.still * look.pug_px) {
                Some(stay) => {
                    (stay.until, stay.missed_since) = (look.t, None);
                    stay.sightings.truncate(LIMITS.most_sightings - 1);
                    stay.sightings.push(die);
                }
                None => {
                    let stopped_dead =
                        self.last_seen.iter().all(|was| was.distance(die.at) > LIMITS.same_place * look.pug_px);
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
        self.stays.retain(|stay| stay.missed_since.is_none_or(|since| look.t - since < LIMITS.moment_s));
    }

    fn is_new(&self, look: &Look, now: [Patch; 2]) -> bool {
        // No throw lands both where they lay, so then only the light or the reading of them can have changed.
        let lay_there =
            |die: &Patch| self.landed.iter().any(|at| at.distance(die.at) < LIMITS.same_place * look.pug_px);
        if now.iter().all(lay_there) {
            return false;
        }
        let [first, second] = self.lying[..] else {
            let has_gone =
                |was: &Patch| now.iter().all(|die| die.at.distance(was.at) > LIMITS.same_piece * look.pug_px);
            return self.were_lifted || self.lying.iter().all(has_gone);
        };
        let is_same = |was: Patch, die: Patch, lengths: f32| {
            was.at.distance(die.at) < lengths * look.pug_px
                && color::unlikeness(was.rgb(), die.rgb()) < LIMITS.same_color[0]
        };
        let pairings = [[now[0], now[1]], [now[1], now[0]]];
        let one_stayed = pairings
            .iter()
            .any(|[a, b]| is_same(first, *a, LIMITS.same_place) || is_same(second, *b, LIMITS.same_place));
        let both_stayed = pairings
            .iter()
            .any(|[a, b]| is_same(first, *a, LIMITS.same_place) && is_same(second, *b, LIMITS.same_place));
        let were_nudged =
            pairings.iter().any(|[a, b]| is_same(first, *a, LIMITS.nudge) && is_same(second, *b, LIMITS.nudge));
        !both_stayed && (self.were_lifted || !(one_stayed || were_nudged))
    }
}

/// A closer look stands, unless it is only as unsure of the same colour.
fn second_opinion(die: Patch, again: Option<Patch>, look: &Look) -> Patch {
    let Some(again) = again else { return die };
    let [was, now] = [die, again].map(|die| die.color(&look.profile.palette));
    let is_no_news = !now.is_sure() && was.best() == now.best();
    Patch { at: die.at, top: again.top, ..if is_no_news { die } else { again } }
}

/// A die that shows a side as well as its top, or has rocked, is found twice. The plainest come first.
fn each_once(dice: impl Iterator<Item = Patch>, look: &Look) -> Vec<Patch> {
    let mut kept: Vec<Patch> = Vec::new();
    for die in dice {
        kept.extend(
            kept.iter().all(|other| other.at.distance(die.at) >= LIMITS.same_piece * look.pug_px).then_some(die),
        );
    }
    kept
}

#[cfg(test)]
mod tests {
    use image::RgbImage;
    use vision::light::Light;
    use vision::network::Region;
    use vision::palette::Sample;
    use vision::rings::Rings;

    use super::*;
    use crate::Profile;
    use crate::sight::toys::Toys;
    use crate::sight::toys::dice::Top;
    use crate::tracking::evidence::Finds;

    fn die(x: f32, y: f32, name: &str) -> Patch {
        let seen = Profile::embedded().rgb_of(name).unwrap();
        let sample = Sample { seen, beside: glam::Vec3::ONE, light: Light::default(), glare: None, is_moulded: false };
        Patch { at: Vec2::new(x, y), sample, strength: 1.0, top: None }
    }

    /// How many dice were read in each roll, when each of these is in view for so many looks.
    fn rolls(tables: &[(usize, &[Patch])]) -> (Vec<usize>, Dice) {
        let (profile, image) = (Profile::embedded(), RgbImage::new(400, 200));
        let (mut dice, mut rolls) = (Dice::default(), Vec::new());
        for (seen, step) in tables.iter().flat_map(|&(looks, seen)| std::iter::repeat_n(seen, looks)).zip(0..) {
            let toys = Toys { dice: seen.to_vec(), ..Toys::default() };
            let finds = &Finds { toys, regions: vec![Region::whole(&image)], pug_px: 40.0, ..Finds::default() };
            let look =
                Look { t: f64::from(step) / 15.0, finds, profile: &profile, trails: &Default::default(), seats: &[] };
            if let Some(Observation::Rolled { dice, .. }) = dice.see(&look, |_| Ok(None)).unwrap() {
                rolls.push(dice.iter().filter_map(Reading::best).count());
            }
        }
        (rolls, dice)
    }

    fn at_first() -> [Patch; 2] {
        [die(100.0, 40.0, "red"), die(200.0, 40.0, "red")]
    }

    #[test]
    fn dice_that_have_not_stirred_are_one_roll_whatever_colours_they_seem() {
        let faint = |die| Patch { strength: 0.7, ..die };
        let thrown = [die(100.0, 160.0, "blue"), die(200.0, 160.0, "green")].map(faint);
        // What comes later is plainer, and so outweighs what was seen before.
        let relit = [die(100.0, 160.0, "yellow"), die(200.0, 160.0, "yellow")];
        assert_eq!(rolls(&[(10, &at_first().map(faint)), (30, &thrown), (40, &relit)]).0, [2]);
    }

    #[test]
    fn one_die_that_is_found_twice_is_no_roll_and_neither_is_fetching_the_other() {
        let doubled = [die(100.0, 160.0, "pink"), die(107.0, 160.0, "pink")];
        let fetched = [doubled[0], die(200.0, 160.0, "pink")];
        let tables: [(_, &[_]); 5] = [(10, &at_first()), (30, &doubled), (30, &fetched), (8, &[]), (20, &at_first())];
        assert_eq!(rolls(&tables).0, [1, 0, 2]);
    }

    #[test]
    fn things_that_seem_plain_for_one_look_are_not_yet_known_for_dice() {
        let faint = |die| Patch { strength: 0.5, ..die };
        let (lying, moved) = (at_first().map(faint), [100.0, 200.0].map(|x| faint(die(x, 160.0, "blue"))));
        assert_eq!(rolls(&[(10, &lying), (1, &at_first()), (10, &lying), (40, &moved)]).0, [0; 0]);
        assert_eq!(rolls(&[(10, &at_first()), (40, &moved)]).0, [2]);
    }

    #[test]
    fn a_cocked_die_is_no_roll_unless_the_children_play_on() {
        let look = Rings::around(&RgbImage::new(40, 40), Vec2::splat(20.0), 5.0, &Light::default());
        let leaning = |x: f32, lean: f32| {
            let top = Top { look, body: None, width: 0.4, lean: Some(Vec2::X * lean), is_cocked: false };
            Patch { top: Some(top), ..die(x, 160.0, "blue") }
        };
        let read = |lean| rolls(&[(10, &at_first()), (30, &[leaning(100.0, 0.0), leaning(200.0, lean)])]);
        let ((flat, _), (cocked, mut dice)) = (read(0.0), read(0.7));
        assert_eq!((flat, cocked), (vec![2], vec![0]));
        let Some(Observation::Rolled { dice: [_, leaning], .. }) = dice.play_on() else { panic!() };
        assert_eq!((leaning.best().map(|color| color.name()), dice.play_on()), (Some("blue"), None));
    }
}
