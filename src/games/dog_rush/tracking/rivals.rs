//! A hand can pull under another's arm. So a player is named only if every other ball was seen to stay, or every
//! other arm is known to have been somewhere else.

use glam::Vec2;

use super::race::Moment;
use super::sighting::Sighting;
use super::tug::{Tug, UNDATED_S};
use crate::vision::arms::{self, Hand};

/// A ball that is still in its place this long after a pull was not pulled together with it.
const STAYED_S: f64 = 0.15;
/// Arms are counted from so long before a pull to so long after it, since they merge when they meet.
const COUNTED_S: (f64, f64) = (0.5, 0.6);
/// Weaker fingertips are the network's guess at a hidden hand.
const PLAIN_FINGERTIPS: f32 = 0.4;
/// Fingertips further than this many ball widths from a ball cannot be holding it.
const OUT_OF_REACH: f32 = 2.5;
/// Balls this many widths apart fit under one hand.
const SIDE_BY_SIDE: f32 = 3.2;

/// The frames around the earliest pull that was dated.
pub struct Finish<'a> {
    moments: &'a [Moment],
    /// Each ball's place and width.
    balls: &'a [(Vec2, f32)],
    first_s: f64,
    arms: usize,
}

#[derive(Debug, PartialEq)]
pub enum Outlook {
    Clear,
    /// A ball that may have been pulled first is still hidden.
    Open,
    /// Such a ball has gone.
    Disputed,
}

impl<'a> Finish<'a> {
    pub fn new(moments: &'a [Moment], balls: &'a [(Vec2, f32)], first_s: f64) -> Self {
        let counted = moments.iter().filter(|moment| (-COUNTED_S.0..COUNTED_S.1).contains(&(moment.t - first_s)));
        let mut counts: Vec<usize> = counted.map(|moment| moment.reaching).collect();
        counts.sort_unstable();
        Self { moments, balls, first_s, arms: counts.get(counts.len() * 3 / 4).copied().unwrap_or(0) }
    }

    /// The pulls among some `tugs`, earliest first. A ball that may have gone unseen ties with the first.
    pub fn judge(
        moments: &'a [Moment],
        balls: &'a [(Vec2, f32)],
        mut tugs: Vec<Tug>,
        has_left: impl Fn(usize) -> bool,
    ) -> (Vec<Tug>, Outlook) {
        // A hand pulls the ball nearest its fingertips; others that go with it are dragged.
        tugs.sort_by(|a, b| a.miss.total_cmp(&b.miss));
        let mut pulls: Vec<Tug> = Vec::new();
        for tug in &tugs {
            if !pulls.iter().any(|pull| pull.is_same_hand(tug) && tug.miss > 0.6) {
                pulls.push(tug.clone());
            }
        }
        pulls.sort_by(|a, b| a.at_s.total_cmp(&b.at_s));

        let finish = Self::new(moments, balls, pulls[0].at_s);
        let is_dated =
            |ball: usize| pulls[0].ball == ball || pulls.iter().any(|pull| pull.ball == ball && pull.is_firm());
        let is_suspect = |&ball: &usize| {
            !is_dated(ball)
                && !finish.saw_stay(ball)
                && (finish.had_set_off(ball) || finish.could_hide_a_pull(ball, &pulls))
        };
        let suspect = (0..balls.len()).filter(is_suspect).max_by_key(|&ball| has_left(ball));
        let doubts = |pull: &Tug| {
            // One arm seems to have pulled twice, and another cannot be found.
            let is_twin = |other: &Tug| {
                let is_a_pull = Some(other.ball) == suspect || (other.ball != pull.ball && is_dated(other.ball));
                is_a_pull && other.is_firm() && other.is_same_hand(pull) && finish.could_hide_a_pull(other.ball, &pulls)
            };
            let is_neighbour = |other: usize| {
                let is_near = balls[other].0.distance(pull.from) < SIDE_BY_SIDE * balls[other].1;
                let is_unclaimed = finish.was_held(other) && !is_dated(other);
                other != pull.ball && (is_near || is_unclaimed) && has_left(other) && !finish.saw_stay(other)
            };
            let has_neighbour = !pull.was_seen && (0..balls.len()).any(is_neighbour);
            let is_mistakable = finish.arms > 1 && (!pull.is_firm() || has_neighbour || tugs.iter().any(is_twin));
            Tug { is_mistakable, has_neighbour, ..pull.clone() }
        };
        let mut pulls: Vec<Tug> = pulls.iter().map(doubts).collect();
        let Some(ball) = suspect else { return (pulls, Outlook::Clear) };
        pulls.retain(|pull| pull.ball != ball);
        pulls.insert(
            1,
            Tug {
                ball,
                from: balls[ball].0,
                at_s: finish.first_s + 0.001,
                error_s: UNDATED_S,
                hands: Vec::new(),
                ..pulls[0].clone()
            },
        );
        (pulls, if has_left(ball) { Outlook::Disputed } else { Outlook::Open })
    }

    /// Whether fingers were on a ball until the first pull, and it has not been seen in its place since.
    pub fn was_held(&self, ball: usize) -> bool {
        let (home, width) = self.balls[ball];
        let is_held = |moment: &&Moment| {
            moment.t < self.first_s + 0.2
                && moment.arms.hands.iter().any(|hand| hand.fingertips.distance(home) < 1.3 * width)
        };
        !self.saw_stay(ball) && self.moments.iter().filter(is_held).count() >= 3
    }

    /// Whether, with a rival in view, a ball was already out of its place when last seen before the first pull.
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
        self.arms > 1 && was_there && last_seen.len() == 2 && last_seen.iter().all(|seen| !seen.is_in_place(width))
    }

    fn saw_stay(&self, ball: usize) -> bool {
        // A ball that was hidden may have gone, and another be passing over its place.
        let is_there = |pair: &[Moment]| {
            let is_held = |moment: &Moment| moment.balls[ball].is_in_place(self.balls[ball].1);
            pair[1].balls[ball] == Sighting::UNTOUCHED
                || (pair.iter().all(is_held) && pair[1].t < self.first_s + 2.0 * STAYED_S)
        };
        self.moments.windows(2).filter(|pair| pair[1].t > self.first_s + STAYED_S).any(is_there)
    }

    /// Whether, since this ball was last seen, some arm was for a while neither making one of the `pulls` nor plainly
    /// away from it.
    fn could_hide_a_pull(&self, ball: usize, pulls: &[Tug]) -> bool {
        let (home, width) = self.balls[ball];
        let is_away = |hand: &&Hand| {
            !hand.is_resting
                && hand.strength > PLAIN_FINGERTIPS
                && hand.fingertips.distance(home) > OUT_OF_REACH * width
        };
        let pullers = || pulls.iter().filter(|pull| pull.is_firm()).filter_map(Tug::shoulder);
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
