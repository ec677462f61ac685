//! Where a hand is and how fast it moves, without the jitter of single frames.

use std::collections::VecDeque;

use glam::Vec2;

const WINDOW_S: f64 = 0.38;
/// In hands, and in hands a second: further than this is a jump.
const JITTER: f32 = 0.3;
const FASTEST: f32 = 5.0;
/// Fingertips that jump again this soon are being found in two places by turns, and are not moving.
const FLICKER_S: f64 = 5.0;

#[derive(Default)]
pub(super) struct Motion {
    seen: VecDeque<(f64, Vec2)>,
    jumped_s: Option<f64>,
}

impl Motion {
    /// Takes in a sighting, and returns where the hand most likely is.
    pub fn follow(&mut self, t: f64, at: Vec2) -> Vec2 {
        self.seen.retain(|(seen_s, _)| (0.0..WINDOW_S).contains(&(t - seen_s)));
        let has_jumped =
            self.seen.back().is_some_and(|&(seen_s, was)| was.distance(at) > JITTER + FASTEST * (t - seen_s) as f32);
        if has_jumped && self.jumped_s.replace(t).is_some_and(|before_s| t - before_s < FLICKER_S) {
            self.seen.clear();
        }
        self.seen.push_back((t, at));
        let (mean_s, mean) = self.mean();
        mean + self.velocity() * (t - mean_s) as f32
    }

    /// By least squares.
    pub fn velocity(&self) -> Vec2 {
        let (mean_s, mean) = self.mean();
        let apart = || self.seen.iter().map(|&(t, at)| ((t - mean_s) as f32, at - mean));
        let spread: f32 = apart().map(|(s, _)| s * s).sum();
        if spread > 0.0 { apart().map(|(s, at)| at * s).sum::<Vec2>() / spread } else { Vec2::ZERO }
    }

    pub fn seen_s(&self) -> f64 {
        self.seen.back().map_or(f64::MIN, |&(t, _)| t)
    }

    pub fn last_seen(&self) -> Option<Vec2> {
        self.seen.back().map(|&(_, at)| at)
    }

    fn mean(&self) -> (f64, Vec2) {
        let (t, at) = self.seen.iter().fold((0.0, Vec2::ZERO), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        let count = self.seen.len().max(1);
        (t / count as f64, at / count as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fingertips_that_flicker_between_two_places_have_no_speed() {
        let mut motion = Motion::default();
        for (frame, x) in [0.0, 0.1, 0.2].into_iter().enumerate() {
            motion.follow(frame as f64 / 10.0, Vec2::X * x);
        }
        assert!(motion.velocity().distance(Vec2::X) < 1e-3);
        motion.follow(0.3, Vec2::Y * 2.0);
        assert_eq!((motion.follow(0.4, Vec2::ZERO), motion.velocity()), (Vec2::ZERO, Vec2::ZERO));
    }
}
