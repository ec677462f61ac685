//! Watches the balls of a landed tangle until it is known which were pulled, and when.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::Result;
use image::GrayImage;
use rayon::prelude::*;

use super::onset;
use super::rivals::{Finish, Outlook};
use super::sighting::{AWAY, Sighting};
use super::tug::{CLOSE_GRIP, Tug, UNDATED_S};
use super::witness::Witness;
use crate::calibration::Profile;
use crate::rules::Dog;
use crate::source::Frame;
use crate::vision::arms::{Arms, Hand};
use crate::vision::flow;
use crate::vision::scene::Scene;
use crate::vision::{Doubt, Reading};

/// How far back a pull can be dated.
const MEMORY_S: f64 = 2.6;
/// And the most memory that those frames may take.
const MEMORY_BYTES: usize = 80_000_000;
/// They are shrunk until a ball is this wide, which is enough to follow a hand.
const KEPT_BALL_PX: f32 = 13.0;
/// After the first pull, this long is given to a rival's to show, and to a gathering hand to give itself away.
const RIVALS_S: f64 = 0.45;
/// A ball that stays under a hand this long after the first pull is judged by the hand alone.
const PATIENCE_S: f64 = 1.7;
/// Fingers that have been in one place for less than this are only passing.
const GRIP_S: f64 = 0.12;

pub struct Moment {
    pub t: f64,
    pub gray: GrayImage,
    /// From the picture's pixels to `gray`'s.
    pub zoom: f32,
    pub arms: Arc<Arms>,
    /// How many of them are not resting at the edge.
    pub reaching: usize,
    /// One for each ball.
    pub balls: Vec<Sighting>,
}

pub struct Race {
    pub witness: Witness,
    pub seemed_swept_up: bool,
    moments: VecDeque<Moment>,
    /// For each ball, its pull once it is known to have left.
    tugs: Vec<Option<Tug>>,
    was_touched: bool,
    /// Whether a pull has been seen to leave the tangle lying. What it drags away later is then no gathering.
    was_pulled: bool,
    /// How many ball widths a ball must move to have been pulled.
    travel: f32,
}

impl Race {
    /// A ball that is being felt for may shift a little without having been pulled.
    pub fn new(witness: Witness, is_feeling: bool) -> Self {
        let tugs = vec![None; witness.before.balls.len()];
        Self {
            witness,
            seemed_swept_up: false,
            moments: VecDeque::new(),
            tugs,
            was_touched: false,
            was_pulled: false,
            travel: if is_feeling { 4.0 } else { AWAY },
        }
    }

    /// Whether most of the dogs or balls have left at once, as when the leads are gathered.
    pub fn is_swept_up(&self) -> bool {
        let balls = self.moments.back().map_or(&[][..], |now| &now.balls);
        let count = |sighting: Sighting| balls.iter().filter(|&&ball| ball == sighting).count();
        // Pulls can drag many balls or many dogs along, but hardly both.
        let dogs_have_left = self.witness.most_dogs_have_left() && 2 * count(Sighting::UNTOUCHED) <= balls.len();
        let balls_have_left = count(Sighting::Gone) > 3.max(balls.len() / 2) && !self.witness.dogs_are_seen_to_stay();
        !self.was_pulled && (dogs_have_left || balls_have_left)
    }

    /// Whether any ball was out of its place when it was last seen.
    pub fn has_a_ball_moved(&self) -> bool {
        let last_seen = |ball: usize| {
            self.moments.iter().rev().map(|moment| moment.balls[ball]).find(|&seen| seen != Sighting::Hidden)
        };
        let mut balls = self.witness.before.balls.iter().enumerate();
        balls.any(|(ball, &(_, width))| last_seen(ball).is_some_and(|seen| !seen.is_in_place(width)))
    }

    pub fn was_touched(&self) -> bool {
        self.was_touched
    }

    /// After a knock to the camera, nothing is where it was.
    pub fn forget_hands(&mut self) {
        self.moments.clear();
        self.tugs.fill(None);
        (self.was_touched, self.was_pulled) = (false, false);
    }

    pub fn see(&mut self, frame: &Frame, scene: &Scene) -> Result<()> {
        let sight = |ball: usize| {
            let last = self.moments.back().map_or(Sighting::UNTOUCHED, |moment| moment.balls[ball]);
            let is_lost = self.tugs[ball].is_some() || (last == Sighting::Gone && self.has_left(ball));
            if scene.is_blurred {
                return Ok(Sighting::Hidden);
            }
            last.next(ball, is_lost, &frame.image, &scene.arms, &self.witness)
        };
        let balls: Vec<Sighting> = (0..self.tugs.len()).into_par_iter().map(sight).collect::<Result<_>>()?;
        // What seemed to be a pull only hid the ball.
        for (tug, _) in self.tugs.iter_mut().zip(&balls).filter(|(_, seen)| **seen == Sighting::UNTOUCHED) {
            *tug = None;
        }
        self.was_touched |= self
            .witness
            .before
            .extent
            .is_some_and(|extent| scene.arms.hands.iter().any(|hand| extent.contains(hand.fingertips)));
        let zoom = self.witness.before.balls.first().map_or(1.0, |ball| (KEPT_BALL_PX / ball.1).min(1.0));
        let gray = flow::small_gray(&frame.image, zoom)?;
        let most_frames = MEMORY_BYTES / gray.len();
        self.moments.push_back(Moment {
            t: frame.t,
            gray,
            zoom,
            arms: scene.arms.clone(),
            reaching: scene.arms.reaching(),
            balls,
        });
        while self.moments.len() > most_frames.max(1) || frame.t - self.moments[0].t > MEMORY_S {
            self.moments.pop_front();
        }
        if self.was_touched && !scene.is_blurred {
            self.witness.see(frame, &scene.arms);
        }
        for ball in 0..self.tugs.len() {
            if self.tugs[ball].is_none() && self.has_left(ball) {
                let (home, width) = self.witness.before.balls[ball];
                // Fingers that never set off, and are still there, are pointing at it or feeling for it.
                let is_under_them = scene.arms.hands.iter().any(|hand| hand.fingertips.distance(home) < 2.0 * width);
                let tug = onset::date(self.moments.make_contiguous(), ball, (home, width))?;
                self.tugs[ball] = tug.filter(|tug| tug.error_s < UNDATED_S || !is_under_them);
            }
        }
        Ok(())
    }

    fn has_left(&self, ball: usize) -> bool {
        let (home, width) = self.witness.before.balls[ball];
        let is_let_go = |moment: &Moment, widths: f32| {
            moment.arms.hands.iter().all(|hand| hand.fingertips.distance(home) > widths * width)
        };
        let last_seen = self.moments.iter().rev().find(|moment| moment.balls[ball] != Sighting::Hidden);
        let is_drawn = |moment: &Moment| {
            let is_on_it = |hand: &Hand| hand.stayed_s > GRIP_S && hand.fingertips.distance(home) < CLOSE_GRIP * width;
            moment.balls[ball].shift().is_some_and(|shift| shift.length() > 0.3 * width)
                && moment.arms.hands.iter().any(is_on_it)
        };
        let went_under_an_arm = self.travel < 1.0 && last_seen.is_some_and(is_drawn);
        let is_away = |moment: &Moment| match moment.balls[ball] {
            Sighting::At(shift) => shift.length() > self.travel * width,
            Sighting::Hidden => went_under_an_arm && is_let_go(moment, 2.5),
            Sighting::Gone => self.travel < 1.0 || is_let_go(moment, self.travel),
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
        self.moments.make_contiguous();
        let (moments, balls) = (self.moments.as_slices().0, &self.witness.before.balls);
        let mut tugs: Vec<Tug> = self.tugs.iter().flatten().cloned().collect();
        let (Some(first), Some(newest)) = (tugs.iter().min_by(|a, b| a.at_s.total_cmp(&b.at_s)), moments.last()) else {
            return Ok(None);
        };
        let (first_s, waited_s) = (first.at_s, newest.t - first.at_s);
        if waited_s < RIVALS_S && !now {
            return Ok(None);
        }
        // Two pulls can shift most of the dogs, but two people do not gather the leads by a ball each.
        let is_rival = |tug: &Tug| (tug.was_seen || tug.miss < CLOSE_GRIP) && tug.is_firm() && !tug.is_same_hand(first);
        let leaves_it_lying = self.witness.dogs_are_seen_to_stay() && !self.is_swept_up();
        self.was_pulled |= first.is_firm() && (leaves_it_lying || tugs.iter().any(is_rival));

        let (finish, is_last_call) = (Finish::new(moments, balls, first_s), now || waited_s >= PATIENCE_S);
        let held: Vec<usize> =
            (0..balls.len()).filter(|&ball| self.tugs[ball].is_none() && finish.was_held(ball)).collect();
        for &ball in held.iter().filter(|_| is_last_call) {
            // It may have been pulled or only covered, so it can cast doubt but never win.
            tugs.extend(
                onset::date(moments, ball, balls[ball])?.map(|tug| Tug { at_s: tug.at_s.max(first_s + 0.001), ..tug }),
            );
        }
        let (pulls, outlook) = Finish::judge(moments, balls, tugs, |ball| self.has_left(ball));
        let is_ready = outlook == Outlook::Disputed || (outlook == Outlook::Clear && held.is_empty());
        Ok((is_ready || is_last_call).then_some(pulls))
    }

    /// `is_final` says that there is nothing more to wait for.
    pub fn dog_of(&self, tug: &Tug, is_final: bool) -> Reading<Dog> {
        let own = self.witness.dog_of(tug.ball, is_final);
        if tug.has_neighbour { Reading::from_ranked(own.candidates().to_vec(), Some(Doubt::Hidden)) } else { own }
    }
}
