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
const STROKE: Range<f32> = 0.04..0.5;
const STROKE_S: Range<f64> = 0.09..0.7;
/// Each stroke ends within this share of its length from where the one before began. A finger that follows a lead goes on.
const RETURNING: f32 = 0.7;
/// In picture heights. Fingertips this near each other are of one hand, and a hand goes this much further in a second.
const ONE_HAND: f32 = 0.15;
const FASTEST: f32 = 2.0;
/// A jump covers this share of a stroke between two frames, at so many times the stroke's mean speed.
const JUMP: f32 = 0.7;
const QUICKEST: f32 = 2.5;
/// Bearings within this angle of each other, in radians, are one player's.
const SAME_PLAYER: f32 = 0.55;
/// An arm plays alone if it was seen for so many frames, and so many times as long as any other.
const FEWEST_FRAMES: usize = 5;
const CLEAR_LEAD: usize = 4;
/// A wave answers once it has been the only one for this long, since a rival may be slower to claim.
const UNCONTESTED_S: f64 = 1.0;

/// A wave as the answer to a question.
#[derive(Default, Clone, Copy)]
pub enum Wave {
    #[default]
    Awaited,
    By {
        player: usize,
        since_s: f64,
    },
    Contested,
}

impl Wave {
    /// Takes in one frame's `Gestures::wavers`.
    pub fn next(self, t: f64, wavers: &[(Vec2, bool)], player_at: impl Fn(Vec2) -> Option<usize>) -> Self {
        match (self, wavers) {
            (_, [_, _, ..]) => Self::Contested,
            (Self::By { player, .. }, &[(bearing, _)]) if player_at(bearing) != Some(player) => Self::Contested,
            (Self::Awaited, &[(bearing, true)]) => {
                player_at(bearing).map_or(Self::Awaited, |player| Self::By { player, since_s: t })
            }
            (wave, _) => wave,
        }
    }

    pub fn answer(self, t: f64) -> Option<usize> {
        if let Self::By { player, since_s } = self { (t - since_s >= UNCONTESTED_S).then_some(player) } else { None }
    }
}

#[derive(Default)]
pub struct Gestures(VecDeque<(f64, DetectedHand)>);

/// The sightings of one player's hands, or of one of them, oldest first.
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
        let most = |arm: &Arm| arm.hands(height_px).iter().map(|hand| hand.strokes(height_px)).max().unwrap_or(0);
        let strokes = arms.iter().map(|arm| (arm.bearing(), most(arm)));
        strokes.filter(|&(_, count)| count >= STROKES - 1).map(|(bearing, count)| (bearing, count >= STROKES)).collect()
    }

    /// The bearing of the one arm that has been reaching over the table.
    pub fn lone_reacher(&self) -> Option<Vec2> {
        let mut arms = self.arms(|_, hand| !hand.is_resting);
        let frames = |arm: &Arm| arm.0.chunk_by(|a, b| a.0 == b.0).count();
        arms.sort_by_key(frames);
        let (most, rival) = (arms.pop()?, arms.last().map_or(0, frames));
        (frames(&most) >= FEWEST_FRAMES.max(CLEAR_LEAD * rival)).then(|| most.bearing())
    }

    fn arms(&self, counts: impl Fn(f64, &DetectedHand) -> bool) -> Vec<Arm> {
        let mut arms: Vec<Arm> = Vec::new();
        for &(t, hand) in self.0.iter().filter(|(t, hand)| counts(*t, hand)) {
            match arms.iter_mut().find(|arm| is_same_player(arm.bearing(), hand.bearing)) {
                Some(Arm(seen)) => seen.push((t, hand)),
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

    /// Each hand by itself, since a child may wave with one while the other lies on the table.
    /// The tracker's identities will not do, as it expects a hand to go on where a wave turns back.
    fn hands(&self, height_px: f32) -> Vec<Self> {
        let mut hands: Vec<Self> = Vec::new();
        let apart =
            |was: &Self, now: &DetectedHand| was.0[was.0.len() - 1].1.fingertips.distance(now.fingertips) / height_px;
        for frame in self.0.chunk_by(|a, b| a.0 == b.0) {
            let (t, gap_s) = (frame[0].0, |was: &Self| (frame[0].0 - was.0[was.0.len() - 1].0) as f32);
            let pairs = (0..hands.len()).flat_map(|known| frame.iter().map(move |(_, now)| (known, now)));
            let mut pairs = Vec::from_iter(pairs.map(|(known, now)| (apart(&hands[known], now), known, now)));
            pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
            let is_taken = |hands: &[Self], now| hands.iter().any(|it| gap_s(it) == 0.0 && apart(it, now) < ONE_HAND);
            for (distance, known, now) in pairs {
                let since_s = gap_s(&hands[known]);
                if since_s > 0.0 && distance < ONE_HAND + FASTEST * since_s && !is_taken(&hands, now) {
                    hands[known].0.push((t, *now));
                }
            }
            for (_, now) in frame {
                hands.extend((!is_taken(&hands, now)).then(|| Self(vec![(t, *now)])));
            }
        }
        hands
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
        let returns = |ends: &[usize]| {
            let [from, by, to] = [0, 1, 2].map(|end| path[ends[end]].1);
            from.distance(to) < RETURNING * (by.x - from.x).abs().max((to.x - by.x).abs())
        };
        let to_and_fro = |run: &[usize]| {
            let pairs = Vec::from_iter(run.windows(3).map(returns));
            pairs.split(|&returns| !returns).map(|pairs| pairs.len() + 1).max().unwrap_or_default().min(run.len() - 1)
        };
        runs.filter(mostly_swings).map(to_and_fro).max().unwrap_or_default()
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

    /// Whether a player is taken to wave whose fingertips are at these places at each time, in picture heights.
    fn wave(fps: f64, places: impl Fn(f64) -> Vec<Vec2>) -> bool {
        let (mut gestures, [to_shoulder, shoulder, bearing]) = (Gestures::default(), [Vec2::Y; 3]);
        let hand = |fingertips| DetectedHand {
            fingertips,
            to_shoulder,
            shoulder,
            bearing,
            strength: 1.0,
            ..Default::default()
        };
        for t in (0..(2.0 * fps) as u32).map(|frame| f64::from(frame) / fps) {
            gestures.see(t, &Vec::from_iter(places(t).into_iter().map(hand)));
        }
        gestures.waver(2.0, 1.0, &[]).is_some()
    }

    fn waves(fps: f64, aside: impl Fn(f64) -> f32) -> bool {
        wave(fps, |t| vec![Vec2::X * aside(t)])
    }

    #[test]
    fn a_child_can_wave_while_the_other_hand_lies_on_the_table() {
        let waving = |t: f64| (t > 0.3).then(|| Vec2::X * 0.06 * (12.0 * t as f32).sin());
        assert!(wave(15.0, |t| [Vec2::X * 0.4].into_iter().chain(waving(t)).collect()));
    }

    #[test]
    fn a_finger_that_follows_a_winding_lead_does_not_wave() {
        assert!(!wave(30.0, |t| vec![Vec2::new(0.06 * (12.0 * t as f32).sin(), 0.25 * t as f32)]));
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
