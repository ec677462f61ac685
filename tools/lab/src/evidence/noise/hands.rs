//! How hands are found, missed, doubled and given to the wrong side.

use std::collections::BTreeMap;

use glam::Vec2;
use sim::Random;
use vision::arms::DetectedHand;

use super::pool::{Class, Cursor, Outcome, Pool, band};
use super::seen_along;
use crate::evidence::truth::TrueHand;
use dog_rush::tracking::limits::DISTANCES;

/// In ball widths a second. The flow's error is a share of the speed, or of this.
const SLOW: f32 = 2.0;
/// The band of clearance in which nobody is near a hand.
const OPEN: u8 = 3;

#[derive(Default)]
pub struct HandNoise(BTreeMap<[u8; 2], Pool<Vec<Error>>>);

/// One find of a hand, as that hand has it.
#[derive(Clone)]
struct Error {
    fingertips: Vec2,
    to_shoulder: Vec2,
    /// In radians, towards the nearest other arm's.
    bearing: f32,
    shoulder: f32,
    strength: f32,
    flow: Option<Vec2>,
}

impl Outcome for Vec<Error> {
    fn kind(&self) -> u8 {
        self.first()
            .map_or(0, |first| 1 + u8::from(first.fingertips.length() > 2.0) + 2 * u8::from(first.bearing.abs() > 0.6))
    }
}

struct Situation {
    hand: TrueHand,
    class: Class,
    velocity: Vec2,
    /// What the flow's error is measured along and by.
    flow_axis: Vec2,
    /// 1 or -1: the way round to the nearest other arm.
    side: f32,
}

/// Each view has its own share of hands that are hard to see, among those that play and those that do not.
fn pool_of(class: Class) -> [u8; 2] {
    [class[0], class[5]]
}

/// Those of one frame, and of the frame before it.
pub struct TrueHands<'a> {
    pub before: &'a [TrueHand],
    pub now: &'a [TrueHand],
    pub step_s: f64,
    pub is_oblique: bool,
    /// The balls or lifted pugs, with their widths. A hand looks otherwise at these, and its flow is measured only there.
    pub pieces: Vec<(Vec2, f32)>,
}

/// With its optical flow.
type Seen = (DetectedHand, Option<Vec2>);

fn situations(truth: TrueHands) -> impl Iterator<Item = Situation> {
    truth.now.iter().filter(|hand| hand.is_in_the_picture).map(move |&hand| {
        let was = truth.before.iter().find(|was| was.arm == hand.arm).map_or(hand.fingertips, |was| was.fingertips);
        let velocity = (hand.fingertips - was) / truth.step_s.max(1e-3) as f32;
        let apart = truth.pieces.iter().map(|(at, width)| at.distance(hand.fingertips) / width).fold(9.0, f32::min);
        let class = [
            truth.is_oblique.into(),
            band(hand.clearance, &[-0.7, 0.3, 2.0]),
            hand.neighbour.map_or(1, |(_, apart)| band(apart, &[3.0])),
            band(velocity.length() / hand.width_px, &[1.0, 6.0, 20.0]),
            band(apart, &[0.8 * DISTANCES.hand]),
            band(hand.arm.into(), &[10.0]),
        ];
        let flow_axis = velocity.normalize_or(hand.to_shoulder) * velocity.length().max(SLOW * hand.width_px);
        let side = hand.neighbour.map_or(1.0, |(bearing, _)| hand.bearing.perp_dot(bearing).signum());
        Situation { hand, class, velocity, flow_axis, side }
    })
}

impl HandNoise {
    pub fn learn<'a>(&mut self, frames: impl Iterator<Item = (TrueHands<'a>, Vec<Seen>)>) {
        let mut runs: BTreeMap<u8, Vec<(Class, Vec<Error>)>> = BTreeMap::new();
        for (truth, hands) in frames {
            let mut truths = Vec::from_iter(situations(truth).map(|it| (it, Vec::new())));
            for (seen, flow) in &hands {
                let unlikeness = |Situation { hand, .. }: &Situation| {
                    hand.fingertips.distance(seen.fingertips) / hand.width_px
                        + 3.0 * hand.bearing.angle_to(seen.bearing).abs()
                };
                let Some((it, errors)) = truths.iter_mut().min_by(|a, b| unlikeness(&a.0).total_cmp(&unlikeness(&b.0)))
                else {
                    continue;
                };
                errors.push(Error {
                    fingertips: seen_along(it.hand.to_shoulder, seen.fingertips - it.hand.fingertips)
                        / it.hand.width_px,
                    to_shoulder: seen_along(it.hand.to_shoulder, seen.to_shoulder),
                    bearing: it.side * it.hand.bearing.angle_to(seen.bearing),
                    shoulder: seen.shoulder.length(),
                    strength: seen.strength,
                    flow: flow.map(|flow| seen_along(it.flow_axis, flow - it.velocity) / it.flow_axis.length_squared()),
                });
            }
            truths.into_iter().for_each(|(it, errors)| runs.entry(it.hand.arm).or_default().push((it.class, errors)));
        }
        for run in runs.into_values() {
            let open = Vec::from_iter(run.iter().filter(|(class, _)| class[1] == OPEN));
            let found = open.iter().filter(|(_, errors)| errors.kind() == 1).count() as f32 / open.len().max(1) as f32;
            self.0.entry(pool_of(run[0].0)).or_default().add_graded(run, band(found, &[0.5, 0.8, 0.93]));
        }
    }

    /// For one frame. There is a cursor for each arm.
    pub fn imagine(&self, rng: &mut Random, cursors: &mut BTreeMap<u8, Cursor>, truth: TrueHands) -> Vec<Seen> {
        let found = |it: Situation| {
            let cursor = cursors.entry(it.hand.arm).or_default();
            let errors =
                self.0.get(&pool_of(it.class)).map(|pool| pool.draw(rng, cursor, it.class)).unwrap_or_default();
            errors.into_iter().map(move |error| {
                let bearing = Vec2::from_angle(it.side * error.bearing).rotate(it.hand.bearing);
                let hand = DetectedHand {
                    fingertips: it.hand.fingertips + it.hand.to_shoulder.rotate(error.fingertips) * it.hand.width_px,
                    to_shoulder: it.hand.to_shoulder.rotate(error.to_shoulder),
                    shoulder: bearing * error.shoulder,
                    bearing,
                    strength: error.strength,
                    ..DetectedHand::default()
                };
                (hand, error.flow.map(|flow| it.velocity + it.flow_axis.rotate(flow)))
            })
        };
        situations(truth).flat_map(found).collect()
    }
}
