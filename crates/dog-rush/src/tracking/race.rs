//! Watches the balls of a landed tangle until it is known which were pulled, and when.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::Result;
use base::source::Frame;
use engine::judge::linear_model::Features;
use image::GrayImage;
use rayon::prelude::*;
use rules::Dog;
use vision::arms::{Arms, DetectedHand};
use vision::scene::Scene;
use vision::{Doubt, Reading, flow};

use super::evidence::PullEvidence;
use super::finish::FinishOrder;
use super::grip::{self, Grip, GripFeature};
use super::onset::Followed;
use super::sighting::{AWAY, Sighting, Stir};
use super::tug::Tug;
use crate::Profile;
use crate::sight::leads::Tangle;

/// How far back a pull can be dated.
const MEMORY_S: f64 = 2.6;
/// And the most memory that those frames may take.
const MEMORY_BYTES: usize = 80_000_000;
/// They are shrunk until a ball is this wide, which is enough to follow a hand.
const KEPT_BALL_PX: f32 = 13.0;
/// Dating pulls is dear, so a race that is still open is judged again only this often.
const JUDGE_EVERY_S: f64 = 0.06;
/// A ball that has been seen gone for this long is not looked for any more.
const LOST_S: f64 = 0.25;
/// Fingertips can be missed for a few frames.
const LATELY_FRAMES: usize = 5;

pub struct Moment {
    pub t: f64,
    pub gray: GrayImage,
    /// From the picture's pixels to `gray`'s.
    pub zoom: f32,
    pub arms: Arc<Arms>,
    /// How many of them are not resting at the edge.
    pub reaching: usize,
    /// Whether it was seen from the table's edge.
    pub is_oblique: bool,
    /// One for each ball.
    pub balls: Vec<Sighting>,
    pub leads: Vec<Stir>,
    pub followed: Followed,
}

pub struct Race {
    pub evidence: PullEvidence,
    pub seemed_swept_up: bool,
    moments: VecDeque<Moment>,
    /// For each ball, since when it has been seen away from its place.
    away_since: Vec<Option<f64>>,
    /// The last pull that was likely but not believed, while its ball has not been seen again.
    suspicion: Option<Tug>,
    judged_s: f64,
    was_touched: bool,
    /// How many ball widths a ball must move to have been pulled.
    travel: f32,
}

impl Race {
    /// A ball that is being felt for may shift a little without having been pulled.
    pub fn new(evidence: PullEvidence, is_feeling: bool) -> Self {
        Self {
            away_since: vec![None; evidence.before.balls.len()],
            evidence,
            seemed_swept_up: false,
            moments: VecDeque::new(),
            suspicion: None,
            judged_s: f64::MIN,
            was_touched: false,
            travel: if is_feeling { 4.0 } else { AWAY },
        }
    }

    /// Whether most of the dogs or balls have left at once, as when the leads are gathered.
    pub fn is_swept_up(&self) -> bool {
        let balls = self.moments.back().map_or(&[][..], |now| &now.balls);
        let count = |sighting: Sighting| balls.iter().filter(|&&ball| ball == sighting).count();
        // Pulls can drag many balls or many dogs along, but hardly both.
        let dogs_have_left = self.evidence.most_dogs_have_left() && 2 * count(Sighting::UNTOUCHED) <= balls.len();
        let balls_have_left = count(Sighting::Gone) > 3.max(balls.len() / 2) && !self.evidence.dogs_are_seen_to_stay();
        dogs_have_left || balls_have_left
    }

    /// The ball that has been out of its place for longest.
    pub fn first_to_leave(&self) -> Option<Tug> {
        let away = self.away_since.iter().enumerate().filter_map(|(ball, since)| Some((ball, (*since)?)));
        let (ball, since_s) = away.min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(Tug::unseen(ball, self.evidence.before.balls[ball].0, since_s))
    }

    /// A pull that was only likely, if its ball is not where it was in this later reading.
    pub fn suspected(&self, later: &Tangle) -> Option<Vec<Tug>> {
        let has_left = |tug: &Tug| later.balls.iter().all(|&(at, width)| at.distance(tug.from) > self.travel * width);
        self.suspicion.clone().filter(has_left).map(|tug| vec![tug])
    }

    /// Whether every dog and ball in view lies as it did, and at least half of the dogs are in view.
    pub fn lies_as_it_did(&self) -> bool {
        self.away_since.iter().all(Option::is_none) && (!self.was_touched || self.evidence.all_dogs_stay())
    }

    /// And whether no fingers are at a ball either.
    pub fn is_untouched(&self) -> bool {
        let mut lately = self.moments.iter().rev().take(LATELY_FRAMES).flat_map(|moment| &moment.arms.hands);
        self.lies_as_it_did() && !lately.any(|hand| self.is_at_a_ball(hand, grip::REACH))
    }

    /// Whether a pull is under way, or may be by the next frame.
    pub fn is_at_hand(&self) -> bool {
        !self.is_untouched() && self.moments.back().is_some_and(|moment| !moment.arms.is_empty())
    }

    pub fn was_touched(&self) -> bool {
        self.was_touched
    }

    /// After a knock to the camera, nothing is where it was.
    pub fn forget_hands(&mut self) {
        self.moments.clear();
        self.away_since.fill(None);
        (self.was_touched, self.suspicion) = (false, None);
    }

    pub fn see(&mut self, frame: &Frame, scene: &Scene) -> Result<()> {
        let sight = |ball: usize| {
            if scene.is_blurred {
                return Ok((Sighting::Hidden, Stir::default()));
            }
            let last = self.moments.back().map_or(Sighting::UNTOUCHED, |moment| moment.balls[ball]);
            let is_lost = last.shift().is_none() && self.away_since[ball].is_some_and(|since| frame.t - since > LOST_S);
            let seen = last.next(ball, is_lost, &frame.image, &scene.arms, &self.evidence)?;
            let is_in_doubt = seen != Sighting::UNTOUCHED;
            Ok((
                seen,
                if is_in_doubt { Stir::of(ball, &frame.image, &scene.arms, &self.evidence) } else { Stir::default() },
            ))
        };
        let seen: Vec<(Sighting, Stir)> =
            (0..self.away_since.len()).into_par_iter().map(sight).collect::<Result<_>>()?;
        let (balls, leads): (Vec<Sighting>, Vec<Stir>) = seen.into_iter().unzip();
        for ((since, seen), &(_, width)) in self.away_since.iter_mut().zip(&balls).zip(&self.evidence.before.balls) {
            *since = since.or(seen.is_away(width).then_some(frame.t)).filter(|_| !seen.is_in_place(width));
        }
        self.suspicion.take_if(|tug| balls[tug.ball] == Sighting::UNTOUCHED);
        self.was_touched |= self
            .evidence
            .before
            .extent
            .is_some_and(|extent| scene.arms.hands.iter().any(|hand| extent.contains(hand.fingertips)))
            || balls.iter().any(|seen| seen.shift().is_none());
        let zoom = self.evidence.before.balls.first().map_or(1.0, |ball| (KEPT_BALL_PX / ball.1).min(1.0));
        let gray = flow::small_gray(&frame.image, zoom)?;
        let most_frames = MEMORY_BYTES / gray.len();
        self.moments.push_back(Moment {
            t: frame.t,
            gray,
            zoom,
            arms: scene.arms.clone(),
            reaching: scene.arms_in_play(),
            is_oblique: scene.area.is_some(),
            balls,
            leads,
            followed: Followed::default(),
        });
        while self.moments.len() > most_frames.max(1) || frame.t - self.moments[0].t > MEMORY_S {
            self.moments.pop_front();
        }
        if self.was_touched && !scene.is_blurred {
            self.evidence.see(frame, &scene.arms);
        }
        Ok(())
    }

    pub fn grips(&mut self) -> Vec<(Grip, Features<GripFeature>)> {
        let (moments, balls) = (&*self.moments.make_contiguous(), self.evidence.before.balls.iter().enumerate());
        let grips = balls.flat_map(|(ball, &place)| Grip::all_on(moments, ball, place));
        grips.map(|grip| (grip.clone(), grip.features(grip.motion(moments, f64::MAX, self.travel)))).collect()
    }

    /// The pulls, earliest first, once no earlier one can still come to light. `now` ends the wait.
    pub fn tugs(&mut self, now: bool, profile: &Profile) -> Result<Option<Vec<Tug>>> {
        let moments = self.moments.make_contiguous();
        let Some(t) = moments.last().map(|moment| moment.t).filter(|_| self.was_touched) else { return Ok(None) };
        let finish = FinishOrder::new(moments, &self.evidence.before.balls, self.travel);
        self.suspicion = self.suspicion.take().or_else(|| finish.suspicion());
        let is_due =
            finish.first_s().is_some_and(|first_s| t - first_s > JUDGE_EVERY_S) && t - self.judged_s > JUDGE_EVERY_S;
        if !(is_due || now) {
            return Ok(None);
        }
        self.judged_s = t;
        let mut tugs = finish.pulls(now)?;
        if let Some([first, ..]) = tugs.as_deref_mut() {
            first.is_mistakable |= self.evidence.lacks_a_ball() && self.had_a_rival_at_no_ball(first);
            self.evidence.trace_ball(first.ball, profile)?;
        }
        if let Some(tugs) = &mut tugs
            && let Some(earlier) = self.suspicion.as_ref().filter(|earlier| self.may_have_beaten(earlier, &tugs[0]))
        {
            tugs.retain(|tug| tug.ball != earlier.ball);
            tugs.insert(1, Tug::unseen(earlier.ball, earlier.from, tugs[0].at_s + 0.001));
        }
        Ok(tugs)
    }

    /// Whether another arm's pull, which was only likely, came first and has left its ball's place empty.
    fn may_have_beaten(&self, earlier: &Tug, pull: &Tug) -> bool {
        let is_anothers = earlier.hands.last().is_some_and(|hand| pull.hands.iter().all(|own| !own.is_same_arm(hand)));
        let was_gone = self.away_since[earlier.ball].is_some_and(|since_s| since_s < pull.at_s);
        earlier.ball != pull.ball && is_anothers && was_gone
    }

    /// Whether another arm was in the tangle just before this pull, where no ball was known to lie.
    fn had_a_rival_at_no_ball(&self, tug: &Tug) -> bool {
        let is_rival = |hand: &DetectedHand| {
            tug.hands.iter().all(|own| !own.is_same_arm(hand))
                && self.evidence.before.extent.is_some_and(|extent| extent.contains(hand.fingertips))
                && !self.is_at_a_ball(hand, 1.0)
        };
        let before = || self.moments.iter().filter(|moment| (tug.at_s - 0.25..tug.at_s).contains(&moment.t));
        before().count() > 0 && before().all(|moment| moment.arms.hands.iter().any(is_rival))
    }

    fn is_at_a_ball(&self, hand: &DetectedHand, widths: f32) -> bool {
        self.evidence.before.balls.iter().any(|&(at, width)| hand.fingertips.distance(at) < widths * width)
    }

    /// `is_final` says that there is nothing more to wait for.
    pub fn dog_of(&self, tug: &Tug, is_final: bool) -> Reading<Dog> {
        let own = self.evidence.dog_of(tug.ball, is_final);
        if tug.may_be_another { Reading::from_ranked(own.candidates().to_vec(), Some(Doubt::Hidden)) } else { own }
    }
}
