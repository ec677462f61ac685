//! Gives the truth of an unrendered scramble the errors that sight made in rendered ones.

mod balls;
mod dogs;
pub mod hands;
pub mod pool;
mod traces;

use std::collections::BTreeMap;

use balls::BallNoise;
use dog_rush::tracking::after_pull::Glance;
use dog_rush::tracking::moment::Moment;
use dogs::DogNoise;
use glam::Vec2;
use hands::{HandNoise, TrueHands};
use sim::Random;
use traces::TraceNoise;
use vision::scene::HandTracker;

use super::Record;
use super::rendered::{FOLLOWED_S, RACE_S};

#[derive(Default)]
pub struct Noise {
    balls: BallNoise,
    hands: HandNoise,
    dogs: DogNoise,
    traces: TraceNoise,
}

/// `vector` as it is to one who faces along `axis`.
pub fn seen_along(axis: Vec2, vector: Vec2) -> Vec2 {
    (axis * Vec2::new(1.0, -1.0)).rotate(vector)
}

impl Noise {
    pub fn of(rendered: &[Record]) -> Self {
        let mut noise = Self::default();
        for record in rendered.iter().filter(|record| !record.is_kept_out()) {
            noise.balls.learn(record);
            noise
                .hands
                .learn(record.moments.iter().map(|it| (record.hands_in(record.scene_at(it.t)), it.hands.clone())));
            noise.dogs.learn(record);
            noise.traces.learn(record);
        }
        noise
    }

    /// What sight might have found, at some frame rate, and with some frames lost.
    pub fn imagine(&self, rng: &mut Random, truth: &Record) -> Record {
        let (stride, lost) = (rng.pick(&[1, 1, 1, 2, 2, 3]), rng.pick(&[0.0, 0.0, 0.05, 0.3]));
        let end_s = truth.pulls.first().map_or(f64::MAX, |first| first.at_s + RACE_S);
        let (racing, later) = truth.scenes.split_at(truth.scene_at(end_s));
        let scenes = racing.iter().step_by(stride).chain(later).filter(|scene| scene.t == 0.0 || !rng.odds(lost));
        let mut record = Record { scenes: scenes.cloned().collect(), ..truth.clone() };
        for (at, width) in &mut record.landing.balls {
            (*at, *width) = (*at + rng.within(Vec2::splat(0.05 * *width)), *width * rng.scale(0.88, 1.14));
        }
        let (balls, cursors) = (self.balls.imagine(rng, &record), &mut BTreeMap::new());
        let hands =
            Vec::from_iter((0..balls.len()).map(|frame| self.hands.imagine(rng, cursors, record.hands_in(frame))));
        let moment = |((scene, balls), hands): ((&super::TrueScene, _), _)| Moment { t: scene.t, balls, hands };
        record.moments = record.scenes.iter().zip(balls).zip(hands).map(moment).collect();
        record.follow_hands();
        let first_s = record.pulls.first().map_or(f64::MAX, |first| first.at_s);
        let mut due_s = first_s + FOLLOWED_S + f64::from(rng.between(-0.1, 1.0).max(0.0).powi(3));
        let mut is_due = |t: f64| (t > due_s).then(|| due_s = t + 0.19).is_some();
        let frames = Vec::from_iter((0..record.scenes.len()).filter(|&frame| is_due(record.scenes[frame].t)));
        let glance = |(&frame, dogs): (&usize, _)| {
            let Moment { t, hands, .. } = &record.moments[frame];
            Glance { t: *t, dogs, hands: hands.iter().map(|hand| hand.0).collect(), strands: Vec::new() }
        };
        record.glances = frames.iter().zip(self.dogs.imagine(rng, &record, &frames)).map(glance).collect();
        self.dogs.misplace(rng, &mut record);
        self.traces.misread(rng, &mut record);
        let prompted_s = record.prompted.as_ref().map_or(f64::MAX, |prompted| prompted.during_s.start);
        record.waving = record.moments.extract_if(.., |moment| moment.t > prompted_s).collect();
        record.moments.retain(|moment| moment.t < end_s);
        record
    }
}

impl Record {
    fn hands_in(&self, frame: usize) -> TrueHands<'_> {
        let (before, now) = (&self.scenes[frame.saturating_sub(1)], &self.scenes[frame]);
        let (is_oblique, pieces) = (self.landing.perspective.is_oblique(), self.landing.balls.clone());
        TrueHands { before: &before.hands, now: &now.hands, step_s: now.t - before.t, is_oblique, pieces }
    }

    fn follow_hands(&mut self) {
        let mut tracker = HandTracker::default();
        for moment in &mut self.moments {
            let mut hands = Vec::from_iter(moment.hands.iter().map(|hand| hand.0));
            tracker.follow(moment.t, &mut hands, self.landing.picture.min_element());
            moment.hands.iter_mut().zip(hands).for_each(|(old, new)| old.0 = new);
        }
    }
}
