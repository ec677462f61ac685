//! Watches the balls of a landed tangle until it is known which were pulled, and when.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::Result;
use glam::Vec2;
use image::GrayImage;

use super::onset;
use super::witness::Witness;
use crate::calibration::Profile;
use crate::pixels;
use crate::rules::Dog;
use crate::seat::Seat;
use crate::source::Frame;
use crate::tracking::Pull;
use crate::tracking::scene::Scene;
use crate::vision::arms::{Arms, Hand};
use crate::vision::cords::IDEAL_WIDTH_PX;
use crate::vision::leads::pieces;
use crate::vision::network::{LEADS, Region};
use crate::vision::{Doubt, Reading, color};

/// How far back a pull can be dated.
const MEMORY_S: f64 = 2.0;
/// And the most memory that those frames may take.
const MEMORY_BYTES: usize = 125_000_000;
/// After the first pull, this long is given to a rival's to show, and to a gathering hand to give itself away.
const RIVALS_S: f64 = 0.45;
/// A ball that stays under a hand this long after the first pull is judged by the hand alone.
const PATIENCE_S: f64 = 1.7;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Sighting {
    /// The ball was seen this far from where it lay, in the picture's pixels.
    At(Vec2),
    Hidden,
    /// Its place is in plain view, and empty.
    Gone,
}

pub struct Moment {
    pub t: f64,
    pub gray: GrayImage,
    pub arms: Arc<Arms>,
    /// One for each ball.
    pub balls: Vec<Sighting>,
}

/// One ball's pull.
#[derive(Debug, Clone)]
pub struct Tug {
    pub ball: usize,
    pub from: Vec2,
    pub heading: Vec2,
    pub at_s: f64,
    pub error_s: f64,
    /// The puller's hand in the frames around the pull.
    pub hands: Vec<Hand>,
    /// How far the fingertips were from the ball, in ball widths.
    pub miss: f32,
}

pub struct Race {
    pub witness: Witness,
    moments: VecDeque<Moment>,
    /// For each ball, its pull once it is known to have left.
    tugs: Vec<Option<Tug>>,
    was_touched: bool,
    /// How many ball widths a ball must move to have been pulled.
    travel: f32,
}

impl Tug {
    pub fn pull(&self, seats: &[Seat], dog: Reading<Dog>) -> Pull {
        let middle = |axis: usize| color::median(self.hands.iter().map(|hand| hand.shoulder[axis]));
        let by = match middle(0).zip(middle(1)) {
            Some(shoulder) => crate::vision::arms::seat_towards(shoulder.into(), seats),
            None => Reading::from_ranked(seats.to_vec(), Some(Doubt::Hidden)),
        };
        let agreeing = self.hands.iter().filter(|hand| hand.seat(seats).best() == by.best()).count();
        let is_steady = seats.is_empty() || 10 * agreeing >= 7 * self.hands.len();
        let by =
            if is_steady { by } else { Reading::from_ranked(ranked_first(&by, seats), Some(Doubt::WitnessesDisagree)) };
        Pull { by, dog, ball: self.from, at_s: self.at_s, error_s: self.error_s }
    }

    fn is_same_hand(&self, other: &Self) -> bool {
        let shoulder = |tug: &Self| tug.hands.iter().map(|hand| hand.shoulder).sum::<Vec2>() / tug.hands.len() as f32;
        shoulder(self).distance(shoulder(other)) < 0.25
    }
}

fn ranked_first(by: &Reading<Seat>, seats: &[Seat]) -> Vec<Seat> {
    by.candidates().iter().chain(seats.iter().filter(|seat| !by.candidates().contains(seat))).copied().collect()
}

impl Race {
    /// A ball that is being felt for may shift a little without having been pulled.
    pub fn new(witness: Witness, is_feeling: bool) -> Self {
        let tugs = vec![None; witness.before.balls.len()];
        Self { witness, moments: VecDeque::new(), tugs, was_touched: false, travel: if is_feeling { 4.0 } else { 0.8 } }
    }

    /// Whether most of the dogs or balls have left at once, as when the leads are gathered.
    pub fn is_swept_up(&self) -> bool {
        let has_moved = |ball: &usize| self.moments.back().is_some_and(|now| now.balls[*ball] == Sighting::Gone);
        self.witness.most_dogs_have_left()
            || (0..self.tugs.len()).filter(has_moved).count() > 3.max(self.tugs.len() / 2)
    }

    pub fn was_touched(&self) -> bool {
        self.was_touched
    }

    /// After a knock to the camera, nothing is where it was.
    pub fn forget_hands(&mut self) {
        self.moments.clear();
        self.tugs.fill(None);
        self.was_touched = false;
    }

    pub fn see(&mut self, frame: &Frame, scene: &Scene) -> Result<()> {
        let balls = (0..self.tugs.len()).map(|ball| self.sight(ball, frame, &scene.arms)).collect::<Result<_>>()?;
        self.was_touched |= self
            .witness
            .before
            .extent
            .is_some_and(|extent| scene.arms.hands.iter().any(|hand| extent.contains(hand.fingertips)));
        self.moments.push_back(Moment {
            t: frame.t,
            gray: pixels::to_gray(&frame.image)?,
            arms: scene.arms.clone(),
            balls,
        });
        while self.moments.len() * frame.image.len() / 3 > MEMORY_BYTES || frame.t - self.moments[0].t > MEMORY_S {
            self.moments.pop_front();
        }
        if self.was_touched {
            self.witness.see(frame, &scene.arms);
        }
        for ball in 0..self.tugs.len() {
            if self.tugs[ball].is_none() && self.has_left(ball) {
                self.tugs[ball] = onset::date(self.moments.make_contiguous(), ball, self.witness.before.balls[ball])?;
            }
        }
        Ok(())
    }

    /// Only a ball with fingers near it, or one that has been lost sight of, is worth the network's time.
    fn sight(&self, ball: usize, frame: &Frame, arms: &Arms) -> Result<Sighting> {
        let (home, width) = self.witness.before.balls[ball];
        let last = self.moments.back().map_or(Sighting::At(Vec2::ZERO), |moment| moment.balls[ball]);
        let (has_fingers, is_covered) = (
            arms.hands.iter().any(|hand| hand.fingertips.distance(home) < 3.5 * width),
            arms.are_near(home, 0.5 * width),
        );
        if self.tugs[ball].is_some() || (last == Sighting::Gone && !has_fingers && self.has_left(ball)) {
            return Ok(Sighting::Gone);
        } else if is_covered && !has_fingers && !matches!(last, Sighting::At(shift) if shift != Vec2::ZERO) {
            return Ok(Sighting::Hidden);
        } else if !has_fingers && last == Sighting::At(Vec2::ZERO) {
            return Ok(last);
        }
        let expected = home + if let Sighting::At(shift) = last { shift.clamp_length_max(width) } else { Vec2::ZERO };
        let region = Region { low: expected - 1.8 * width, high: expected + 1.8 * width };
        let maps =
            LEADS.look(&frame.image, region, (0.9 * IDEAL_WIDTH_PX / self.witness.before.cord_width_px).min(1.8))?;
        let is_another = |at: Vec2| {
            self.witness
                .before
                .balls
                .iter()
                .enumerate()
                .any(|(other, was)| other != ball && was.0.distance(at) < 0.3 * width)
        };
        let seen = pieces::balls(&maps, 0.25)
            .into_iter()
            .map(|seen| maps.picture_from_view(seen.at))
            .filter(|&at| !is_another(at));
        Ok(match seen.min_by(|a, b| a.distance(expected).total_cmp(&b.distance(expected))) {
            Some(at) if !has_fingers && !is_covered && at.distance(home) < 0.3 * width => Sighting::At(Vec2::ZERO),
            Some(at) if at.distance(expected) < 1.2 * width => Sighting::At(at - home),
            _ if is_covered => Sighting::Hidden,
            _ => Sighting::Gone,
        })
    }

    fn has_left(&self, ball: usize) -> bool {
        let (home, width) = self.witness.before.balls[ball];
        let is_away = |moment: &Moment| match moment.balls[ball] {
            Sighting::At(shift) => shift.length() > self.travel * width,
            Sighting::Hidden => false,
            Sighting::Gone => {
                self.travel < 1.0
                    || moment.arms.hands.iter().all(|hand| hand.fingertips.distance(home) > self.travel * width)
            }
        };
        self.moments.len() > 3 && self.moments.iter().rev().take(3).all(is_away)
    }

    /// The pulls, once the first one's lead has been looked at as closely as it needs.
    pub fn studied_tugs(&mut self, now: bool, profile: &Profile) -> Result<Option<Vec<Tug>>> {
        let tugs = self.tugs(now)?;
        if let Some(first) = tugs.as_ref().and_then(|tugs| tugs.first()).filter(|_| !self.is_swept_up()) {
            self.witness.study_ball(first.ball, profile)?;
        }
        Ok(tugs)
    }

    /// The pulls, earliest first, once no earlier one can still come to light. `now` ends the wait.
    fn tugs(&mut self, now: bool) -> Result<Option<Vec<Tug>>> {
        let mut tugs: Vec<Tug> = self.tugs.iter().flatten().cloned().collect();
        let (Some(first_s), Some(newest)) = (tugs.iter().map(|tug| tug.at_s).reduce(f64::min), self.moments.back())
        else {
            return Ok(None);
        };
        let waited_s = newest.t - first_s;
        if waited_s < RIVALS_S && !now {
            return Ok(None);
        }
        for (ball, &(home, width)) in
            self.witness.before.balls.iter().enumerate().filter(|(ball, _)| self.tugs[*ball].is_none())
        {
            let stayed = |moment: &Moment| {
                moment.t > first_s + 0.15
                    && matches!(moment.balls[ball], Sighting::At(shift) if shift.length() < 0.3 * width)
            };
            let was_held = |moment: &Moment| {
                moment.t < first_s + 0.2
                    && moment.arms.hands.iter().any(|hand| hand.fingertips.distance(home) < 1.3 * width)
            };
            if !self.moments.iter().any(stayed) && self.moments.iter().filter(|moment| was_held(moment)).count() >= 3 {
                if waited_s < PATIENCE_S && !now {
                    return Ok(None);
                }
                // It may have been pulled or only covered, so it can cast doubt but never win.
                let maybe = onset::date(self.moments.make_contiguous(), ball, (home, width))?;
                tugs.extend(maybe.map(|tug| Tug { at_s: tug.at_s.max(first_s + 0.001), ..tug }));
            }
        }
        // A hand pulls the ball nearest its fingertips; others that go with it are dragged.
        tugs.sort_by(|a, b| a.miss.total_cmp(&b.miss));
        let mut pulls: Vec<Tug> = Vec::new();
        for tug in tugs {
            if !pulls.iter().any(|pull| pull.is_same_hand(&tug) && tug.miss > 0.6) {
                pulls.push(tug);
            }
        }
        pulls.sort_by(|a, b| a.at_s.total_cmp(&b.at_s));
        let unseen = self.unseen_rival(&pulls);
        if unseen.is_some_and(|(_, sighting)| sighting == Sighting::Hidden) && waited_s < PATIENCE_S && !now {
            return Ok(None);
        }
        if let Some((ball, _)) = unseen.filter(|(_, sighting)| *sighting != Sighting::Hidden) {
            let from = self.witness.before.balls[ball].0;
            pulls.insert(1, Tug { ball, from, at_s: pulls[0].at_s + 0.001, hands: Vec::new(), ..pulls[0].clone() });
        }
        Ok(Some(pulls))
    }

    /// A hand can pull under another's arm. So with an arm unaccounted for, a ball that has not been seen in its
    /// place since the first pull may have gone before it. Returns one that has left, or else one still hidden.
    fn unseen_rival(&self, pulls: &[Tug]) -> Option<(usize, Sighting)> {
        let first_s = pulls.first()?.at_s;
        let around = || self.moments.iter().filter(|moment| (moment.t - first_s).abs() < 0.15);
        let arms = color::median(around().map(|moment| moment.arms.count() as f32))?;
        let is_unaccounted = |&ball: &usize| {
            let width = self.witness.before.balls[ball].1;
            let stayed = |moment: &Moment| {
                moment.t > first_s + 0.1
                    && matches!(moment.balls[ball], Sighting::At(shift) if shift.length() < 0.3 * width)
            };
            let was_hidden =
                around().any(|moment| moment.arms.are_near(self.witness.before.balls[ball].0, 0.5 * width));
            let could_reach = |moment: &&Moment| {
                let is_rival =
                    |hand: &&Hand| pulls[0].hands.iter().all(|own| own.shoulder.distance(hand.shoulder) > 0.25);
                let (home, hands) = (self.witness.before.balls[ball].0, &moment.arms.hands);
                hands.len() < moment.arms.count()
                    || hands.iter().filter(is_rival).any(|hand| hand.fingertips.distance(home) < 5.0 * width)
            };
            3 * around().filter(could_reach).count() > around().count()
                && arms > pulls.len() as f32
                && was_hidden
                && pulls.iter().all(|pull| pull.ball != ball)
                && !self.moments.iter().any(stayed)
        };
        let balls = || (0..self.tugs.len()).filter(is_unaccounted);
        let hidden = || balls().next().map(|ball| (ball, Sighting::Hidden));
        balls().find(|&ball| self.has_left(ball)).map(|ball| (ball, Sighting::Gone)).or_else(hidden)
    }
}
