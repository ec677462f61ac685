//! A hand can pull under another's arm. So a player is named only if every other ball was seen to stay, or every
//! other arm is known to have been somewhere else.

use glam::Vec2;
use vision::arms::{self, DetectedHand};

use super::grip::Grip;
use super::race::Moment;
use super::sighting::Sighting;
use super::tug::Tug;

/// A ball that is still in its place this long after a pull was not pulled together with it.
const STAYED_S: f64 = 0.15;
/// Arms are counted from so long before a pull to so long after it, since they merge when they meet.
const COUNTED_S: (f64, f64) = (0.5, 0.6);
/// Weaker fingertips are the network's guess at a hidden hand.
const PLAIN_FINGERTIPS: f32 = 0.4;
/// Fingertips further than this many ball widths from a ball cannot be holding it.
const OUT_OF_REACH: f32 = 2.5;
const AT_A_BALL: f32 = 1.5;

/// The frames around the earliest pull that was dated.
pub struct Rivals<'a> {
    moments: &'a [Moment],
    /// Each ball's place and width.
    balls: &'a [(Vec2, f32)],
    first_s: f64,
    pub arms: usize,
}

impl<'a> Rivals<'a> {
    pub fn new(moments: &'a [Moment], balls: &'a [(Vec2, f32)], first_s: f64) -> Self {
        let counted = moments.iter().filter(|moment| (-COUNTED_S.0..COUNTED_S.1).contains(&(moment.t - first_s)));
        let mut counts: Vec<usize> = counted.map(|moment| moment.reaching).collect();
        counts.sort_unstable();
        Self { moments, balls, first_s, arms: counts.get(counts.len() * 3 / 4).copied().unwrap_or(0) }
    }

    /// Whether a ball that no hand was seen to take may have been pulled as soon as the first of the `pulls`.
    /// `stirred_s` is when its lead began to move.
    pub fn is_suspect(&self, ball: usize, stirred_s: Option<f64>, pulls: &[Tug]) -> bool {
        let stirred_s = stirred_s.unwrap_or(f64::MAX);
        let may_have_gone = || self.had_set_off(ball) || self.could_hide_a_pull(ball, pulls);
        (stirred_s < self.first_s && self.arms > 1) || (!self.saw_stay(ball, stirred_s) && may_have_gone())
    }

    /// From the table's edge, fingers in the air seem to be at whatever lies behind them. So a grip is in doubt if
    /// another player's fingers then came to that ball's place too.
    pub fn came_for_the_same_ball(&self, grip: &Grip) -> bool {
        let is_anothers =
            |hand: &DetectedHand| !grip.is_arm_of(hand) && hand.fingertips.distance(grip.home) < AT_A_BALL * grip.width;
        let then = self.moments.iter().filter(|moment| (-STAYED_S..COUNTED_S.1).contains(&(moment.t - self.first_s)));
        then.filter(|moment| moment.is_oblique && moment.arms.hands.iter().any(is_anothers)).count() > 1
    }

    /// Whether a ball was already out of its place when last seen before the first pull.
    fn had_set_off(&self, ball: usize) -> bool {
        let (width, before) =
            (self.balls[ball].1, self.moments.iter().rev().skip_while(|moment| moment.t > self.first_s));
        let lately = before.take_while(|moment| self.first_s - moment.t < COUNTED_S.0).map(|moment| moment.balls[ball]);
        // One sighting may be of a knuckle that passed over it.
        let last_seen: Vec<Sighting> = lately.filter(|&seen| seen != Sighting::Hidden).take(2).collect();
        // What was never found in its place is a knot or a knuckle that was taken for a ball.
        let was_there = self
            .moments
            .iter()
            .rev()
            .take_while(|moment| self.first_s - moment.t < 2.0 * COUNTED_S.0)
            .any(|moment| moment.balls[ball].is_in_place(width));
        let earlier = self.moments.iter().rfind(|moment| moment.t < self.first_s - 2.0 * STAYED_S);
        let took_its_lead = earlier.is_some_and(|moment| moment.leads[ball].moved() > 0.5);
        let later = self.moments.iter().find(|moment| moment.t > self.first_s + STAYED_S);
        let left_its_lead = later.is_some_and(|moment| moment.leads[ball].stayed() == 1.0);
        ((self.arms > 1 && was_there && !left_its_lead) || took_its_lead)
            && last_seen.len() == 2
            && last_seen.iter().all(|seen| !seen.is_in_place(width))
    }

    fn saw_stay(&self, ball: usize, stirred_s: f64) -> bool {
        // A ball that was hidden may have gone, and another be passing over its place.
        let is_there = |pair: &[Moment]| {
            let is_held = |moment: &Moment| moment.balls[ball].is_in_place(self.balls[ball].1);
            // A lead that has begun to slide along itself looks as it did.
            let lies_as_it_did = |moment: &Moment| moment.t < stirred_s && moment.leads[ball].stayed() == 1.0;
            pair[1].balls[ball] == Sighting::UNTOUCHED
                || (pair.iter().all(lies_as_it_did) && pair[0].t > self.first_s + 2.0 * STAYED_S)
                || (pair.iter().all(is_held) && pair[1].t < self.first_s + 2.0 * STAYED_S)
        };
        self.moments.windows(2).filter(|pair| pair[1].t > self.first_s + STAYED_S).any(is_there)
    }

    /// Whether, since this ball was last seen, some arm was for a while neither making one of the `pulls` nor plainly
    /// away from it.
    pub fn could_hide_a_pull(&self, ball: usize, pulls: &[Tug]) -> bool {
        let (home, width) = self.balls[ball];
        let is_away = |hand: &&DetectedHand| {
            !hand.is_resting
                && hand.strength > PLAIN_FINGERTIPS
                && hand.fingertips.distance(home) > OUT_OF_REACH * width
        };
        let pullers = || pulls.iter().filter_map(Tug::shoulder);
        let is_near_the_pull = |moment: &&Moment| (moment.t - self.first_s).abs() < STAYED_S;
        let is_short = |moment: &&Moment| {
            let away = moment.arms.hands.iter().filter(is_away).map(|hand| hand.shoulder);
            let present = if is_near_the_pull(moment) { self.arms } else { moment.reaching };
            arms::distinct(pullers().chain(away)) < present
        };
        let until_then = self.moments.iter().rev().skip_while(|moment| moment.t > self.first_s + STAYED_S);
        let unseen =
            until_then.take_while(|moment| is_near_the_pull(moment) || moment.balls[ball] != Sighting::UNTOUCHED);
        self.arms > 1 && 2 * unseen.filter(is_short).count() > self.moments.iter().filter(is_near_the_pull).count()
    }
}
