//! What one frame of a race shows, as plain data. Who pulled first is judged from these alone, with no picture.

use std::sync::Arc;

use anyhow::Result;
use base::source::Frame;
use glam::Vec2;
use image::{GrayImage, RgbImage};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use vision::arms::{Arms, DetectedHand};
use vision::color::median;
use vision::network::{Region, size_of};
use vision::scene::Scene;
use vision::{flow, pixels};

use super::evidence::PullEvidence;
use super::limits::{DISTANCES, TIMES};
use super::sighting::{Sighting, Stir};

/// In a picture that is shrunk until a ball is this wide.
const FLOW_BALL_PX: f32 = 12.0;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Moment {
    pub t: f64,
    /// Each with its optical flow in pixels a second, which is far finer than its fingertips are.
    pub hands: Vec<(DetectedHand, Option<Vec2>)>,
    pub balls: Vec<BallSighting>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct BallSighting {
    pub seen: Sighting,
    pub lead: Stir,
    /// Whether someone is over its place.
    pub is_covered: bool,
}

/// Turns frames into moments.
#[derive(Default)]
pub struct RaceSight {
    previous: Option<(f64, Arc<RgbImage>)>,
    /// For each ball, its last sighting, and since when it has been seen away from its place.
    balls: Vec<(Sighting, Option<f64>)>,
    /// For each ball, since when it has not been seen in its place.
    pub missing_since: Vec<Option<f64>>,
}

impl RaceSight {
    pub fn see(&mut self, frame: &Frame, scene: &Scene, evidence: &PullEvidence) -> Result<Moment> {
        let (places, arms, image) = (&evidence.before.balls, &*scene.arms, &*frame.image);
        self.balls.resize(places.len(), (Sighting::UNTOUCHED, None));
        let sight = |(ball, (last, away_since)): (usize, &mut (Sighting, Option<f64>))| {
            let (home, width) = places[ball];
            let is_lost = last.shift().is_none() && away_since.is_some_and(|since| frame.t - since > TIMES.lost);
            let seen =
                if scene.is_blurred { Sighting::Hidden } else { last.next(ball, is_lost, image, arms, evidence)? };
            *away_since = away_since.or(seen.is_away(width).then_some(frame.t)).filter(|_| !seen.is_in_place(width));
            *last = seen;
            let is_in_doubt = seen != Sighting::UNTOUCHED && !scene.is_blurred;
            let lead = if is_in_doubt { Stir::of(ball, image, arms, evidence) } else { Stir::default() };
            Ok(BallSighting { seen, lead, is_covered: arms.hide(home, 0.0) })
        };
        let balls = self.balls.par_iter_mut().enumerate().map(sight).collect::<Result<_>>()?;
        self.missing_since.resize(places.len(), None);
        for ((since, (seen, _)), (_, width)) in self.missing_since.iter_mut().zip(&self.balls).zip(places) {
            *since = since.or(Some(frame.t)).filter(|_| !seen.is_in_place(*width));
        }
        let previous = self.previous.replace((frame.t, frame.image.clone()));
        let previous = previous.filter(|(t, was)| *t < frame.t && was.dimensions() == image.dimensions());
        let with_flow = |&hand: &DetectedHand| {
            let near = places.iter().find(|(at, width)| at.distance(hand.fingertips) < DISTANCES.hand * width);
            let Some(((t, was), &(_, width))) = previous.as_ref().zip(near) else { return Ok((hand, None)) };
            Ok((hand, step_of(&hand, arms, [was, image], width)?.map(|step| step / (frame.t - t) as f32)))
        };
        let hands = arms.hands.iter().map(with_flow).collect::<Result<_>>()?;
        Ok(Moment { t: frame.t, hands, balls })
    }

    /// For each ball, since when it has been seen away from its place.
    pub fn away_since(&self) -> impl Iterator<Item = Option<f64>> {
        self.balls.iter().map(|ball| ball.1)
    }
}

/// How far a hand of the second picture has come since the first, in pixels.
fn step_of(hand: &DetectedHand, arms: &Arms, [was, now]: [&RgbImage; 2], width: f32) -> Result<Option<Vec2>> {
    let (palm, reach) = (hand.fingertips + 0.7 * DISTANCES.hand * width * hand.to_shoulder, DISTANCES.hand * width);
    let [low, high] = [-1.5, 1.5].map(|side| (palm + side * reach).round().clamp(Vec2::ZERO, size_of(now)));
    let side = ((high - low) * (FLOW_BALL_PX / width).min(1.0)).round();
    if side.min_element() < 2.0 * FLOW_BALL_PX {
        return Ok(None);
    }
    let (zoom, gray) = (side / (high - low), |image| pixels::to_gray(&Region { low, high }.view_of(image, side)?));
    let is_own = |at: Vec2| arms.to_shoulder(at).is_some_and(|way| way.dot(hand.to_shoulder) > 0.8);
    let is_hand = |at: Vec2| {
        let mut around = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter();
        at.distance(palm) < reach && around.all(|side| is_own(at + side * 0.4 * width))
    };
    let (size, now) = (side.as_uvec2(), gray(now)?);
    let coarse = GrayImage::from_fn(size.x.div_ceil(4), size.y.div_ceil(4), |x, y| {
        [u8::from(is_hand(low + (Vec2::new(x as f32, y as f32) * 4.0 + 2.0) / zoom))].into()
    });
    let mask = GrayImage::from_fn(size.x, size.y, |x, y| *coarse.get_pixel(x / 4, y / 4));
    let corners = flow::corners(&now, Some(&mask), 20, 0.4 * FLOW_BALL_PX)?;
    let came_from = flow::follow(&now, &gray(was)?, &corners, &corners, FLOW_BALL_PX as i32 | 1)?;
    let steps = Vec::from_iter(corners.iter().zip(came_from).filter_map(|(to, from)| Some((to - from?) / zoom)));
    let middle = |axis: usize| median(steps.iter().map(|step| step[axis]));
    Ok(middle(0).zip(middle(1)).map(Vec2::from))
}
