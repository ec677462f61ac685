//! What the arms of the last seconds say about where people sit.

use std::collections::VecDeque;

use glam::Vec2;
use vision::arms::DetectedHand;

const MEMORY_S: f64 = 4.0;
/// A wave is so many strokes across the arm within this long, each of at least this many picture heights.
const STROKES: usize = 4;
const WAVE_S: f64 = 2.5;
const STROKE: f32 = 0.04;
/// Bearings within this angle of each other, in radians, are one player's.
const SAME_PLAYER: f32 = 0.55;
/// An arm plays alone if it was seen for so many frames, and so many times as long as any other.
const FEWEST_FRAMES: usize = 5;
const CLEAR_LEAD: usize = 4;

#[derive(Default)]
pub struct Gestures(VecDeque<(f64, DetectedHand)>);

/// One player's plainest hand in each frame, oldest first.
struct Arm(Vec<(f64, DetectedHand)>);

impl Gestures {
    pub fn see(&mut self, t: f64, hands: &[DetectedHand]) {
        self.0.extend(hands.iter().map(|&hand| (t, hand)));
        while self.0.pop_front_if(|(seen_s, _)| t - *seen_s > MEMORY_S).is_some() {}
    }

    pub fn forget(&mut self) {
        self.0.clear();
    }

    /// The bearing of the one arm that waves, apart from those that are `known`.
    pub fn waver(&self, t: f64, height_px: f32, known: &[Vec2]) -> Option<Vec2> {
        let mut arms = self.arms(|seen_s, _| t - seen_s < WAVE_S);
        arms.retain(|arm| known.iter().all(|&other| !is_same_player(arm.bearing(), other)));
        // Someone who has begun to wave as well may be the one who was asked.
        arms.retain(|arm| arm.strokes(height_px) >= STROKES - 1);
        let [arm] = &arms[..] else { return None };
        (arm.strokes(height_px) >= STROKES).then(|| arm.bearing())
    }

    /// The bearing of the one arm that has been reaching over the table.
    pub fn lone_reacher(&self) -> Option<Vec2> {
        let mut arms = self.arms(|_, hand| !hand.is_resting);
        arms.sort_by_key(|arm| arm.0.len());
        let (most, rival) = (arms.pop()?, arms.last().map_or(0, |arm| arm.0.len()));
        (most.0.len() >= FEWEST_FRAMES.max(CLEAR_LEAD * rival)).then(|| most.bearing())
    }

    fn arms(&self, counts: impl Fn(f64, &DetectedHand) -> bool) -> Vec<Arm> {
        let mut arms: Vec<Arm> = Vec::new();
        for &(t, hand) in self.0.iter().filter(|(t, hand)| counts(*t, hand)) {
            match arms.iter_mut().find(|arm| is_same_player(arm.bearing(), hand.bearing)) {
                Some(Arm(seen)) => {
                    let rival = seen.pop_if(|(seen_s, _)| *seen_s == t);
                    seen.push(rival.filter(|(_, rival)| rival.strength > hand.strength).unwrap_or((t, hand)));
                }
                None => arms.push(Arm(vec![(t, hand)])),
            }
        }
        arms
    }
}

impl Arm {
    fn bearing(&self) -> Vec2 {
        self.0.iter().map(|(_, hand)| hand.bearing).sum::<Vec2>() / self.0.len() as f32
    }

    /// A reach goes along the arm and back, and a wave across it.
    fn strokes(&self, height_px: f32) -> usize {
        let across = self.0.iter().map(|(_, hand)| hand.to_shoulder).sum::<Vec2>().normalize_or_zero().perp();
        let mut places = self.0.iter().map(|(_, hand)| hand.fingertips.dot(across) / height_px);
        let (mut furthest, mut heading, mut strokes) = (places.next().unwrap_or_default(), 0.0, 0);
        for place in places {
            let step = place - furthest;
            if step * heading > 0.0 {
                furthest = place;
            } else if step.abs() >= STROKE {
                (furthest, heading, strokes) = (place, step.signum(), strokes + 1);
            }
        }
        strokes
    }
}

fn is_same_player(one: Vec2, other: Vec2) -> bool {
    one.angle_to(other).abs() < SAME_PLAYER
}
