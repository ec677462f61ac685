//! What the arms of the last seconds say about where people sit.

use std::collections::VecDeque;
use std::ops::Range;

use glam::Vec2;
use vision::arms::DetectedHand;

const MEMORY_S: f64 = 4.0;
/// A wave is so many strokes in a row within this long.
const STROKES: usize = 4;
const WAVE_S: f64 = 2.5;
/// A stroke's length in picture heights, and its time. Anything further or quicker is a jump to another hand.
const STROKE: Range<f32> = 0.04..0.3;
const STROKE_S: Range<f64> = 0.09..0.7;
/// A jump covers this share of a stroke between two frames, at so many times the stroke's mean speed.
const JUMP: f32 = 0.7;
const QUICKEST: f32 = 2.5;
/// Bearings within this angle of each other, in radians, are one player's.
const SAME_PLAYER: f32 = 0.55;
/// An arm plays alone if it was seen for so many frames, and so many times as long as any other.
const FEWEST_FRAMES: usize = 5;
const CLEAR_LEAD: usize = 4;

#[derive(Default)]
pub struct Gestures(VecDeque<(f64, DetectedHand)>);

/// One hand of a player in each frame, oldest first.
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
        let mut wavers = self.wavers(t, height_px);
        wavers.retain(|&(bearing, _)| known.iter().all(|&other| !is_same_player(bearing, other)));
        // Someone who has begun to wave as well may be the one who was asked.
        if let [(bearing, true)] = wavers[..] { Some(bearing) } else { None }
    }

    /// The bearing of each arm that waves or has nearly done so, and whether its wave is whole.
    pub fn wavers(&self, t: f64, height_px: f32) -> Vec<(Vec2, bool)> {
        let arms = self.arms(|seen_s, _| t - seen_s < WAVE_S);
        let strokes = arms.iter().map(|arm| (arm.bearing(), arm.strokes(height_px)));
        strokes.filter(|&(_, count)| count >= STROKES - 1).map(|(bearing, count)| (bearing, count >= STROKES)).collect()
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
                    // Of two hands, the one that was followed so far is kept.
                    let cost = |hand: &DetectedHand| {
                        seen.last().map_or(-hand.strength, |(_, last)| last.fingertips.distance(hand.fingertips))
                    };
                    let kept = rival.filter(|(_, rival)| cost(rival) <= cost(&hand)).unwrap_or((t, hand));
                    seen.push(kept);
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

    /// The longest run of quick strokes across the arm. Gathering and reaching go to and fro too, but not so.
    fn strokes(&self, height_px: f32) -> usize {
        let along = self.0.iter().map(|(_, hand)| hand.to_shoulder).sum::<Vec2>().normalize_or_zero();
        let place = |tips: Vec2| Vec2::new(tips.dot(along.perp()), tips.dot(along)) / height_px;
        let path: Vec<(f64, Vec2)> = self.0.iter().map(|&(t, hand)| (t, place(hand.fingertips))).collect();
        let (mut turn, mut heading, mut turns) = (0, 0.0, Vec::new());
        for (index, (_, at)) in path.iter().enumerate() {
            let step = at.x - path[turn].1.x;
            if step * heading > 0.0 {
                turn = index;
            } else if step.abs() >= STROKE.start {
                turns.push(turn);
                (turn, heading) = (index, step.signum());
            }
        }
        turns.push(turn);
        // The fingertips of an open hand hop between its fingers, so a wave has some jumps too.
        let mostly_swings =
            |run: &&[usize]| 2 * run.windows(2).filter(|ends| has_a_jump(&path[ends[0]..=ends[1]])).count() < run.len();
        let runs = turns.chunk_by(|&from, &to| is_stroke(path[from], path[to]));
        runs.filter(mostly_swings).map(|run| run.len() - 1).max().unwrap_or_default()
    }
}

fn is_stroke((from_s, from): (f64, Vec2), (to_s, to): (f64, Vec2)) -> bool {
    let way = (to - from).abs();
    STROKE_S.contains(&(to_s - from_s)) && STROKE.contains(&way.x) && way.x > way.y
}

/// Fingertips that are found now on one still hand and now on the other go to and fro too, but at a jump.
fn has_a_jump(stroke: &[(f64, Vec2)]) -> bool {
    let [(from_s, from), .., (to_s, to)] = *stroke else { return false };
    stroke.windows(2).any(|step| {
        let share = ((step[1].1.x - step[0].1.x) / (to.x - from.x)).abs();
        share >= JUMP.max(QUICKEST * ((step[1].0 - step[0].0) / (to_s - from_s)) as f32)
    })
}

fn is_same_player(one: Vec2, other: Vec2) -> bool {
    one.angle_to(other).abs() < SAME_PLAYER
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether fingertips that are so many picture heights to the side at each time are taken to wave.
    fn waves(fps: f64, aside: impl Fn(f64) -> f32) -> bool {
        let mut gestures = Gestures::default();
        for t in (0..(2.0 * fps) as u32).map(|frame| f64::from(frame) / fps) {
            let hand = DetectedHand {
                fingertips: Vec2::X * aside(t),
                to_shoulder: Vec2::Y,
                shoulder: Vec2::Y,
                bearing: Vec2::Y,
                strength: 1.0,
                ..DetectedHand::default()
            };
            gestures.see(t, &[hand]);
        }
        gestures.waver(2.0, 1.0, &[]).is_some()
    }

    #[test]
    fn a_swinging_hand_waves_and_fingertips_that_jump_between_two_still_hands_do_not() {
        for fps in [8.0, 15.0, 30.0] {
            assert!(waves(fps, |t| 0.06 * (12.0 * t as f32).sin()), "{fps}");
        }
        for fps in [15.0, 30.0] {
            assert!(!waves(fps, |t| 0.06 * (12.0 * t as f32).sin().signum()), "{fps}");
        }
    }
}
