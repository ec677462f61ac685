//! Where a hand is and how fast it moves, without the jitter of single frames.

use std::collections::VecDeque;

use glam::Vec2;

const WINDOW_S: f64 = 0.38;

#[derive(Default)]
pub(super) struct Motion(VecDeque<(f64, Vec2)>);

impl Motion {
    /// Takes in a sighting, and returns where the hand most likely is.
    pub fn follow(&mut self, t: f64, at: Vec2) -> Vec2 {
        self.0.retain(|(seen_s, _)| (0.0..WINDOW_S).contains(&(t - seen_s)));
        self.0.push_back((t, at));
        let (mean_s, mean) = self.mean();
        mean + self.velocity() * (t - mean_s) as f32
    }

    /// By least squares.
    pub fn velocity(&self) -> Vec2 {
        let (mean_s, mean) = self.mean();
        let apart = || self.0.iter().map(|&(t, at)| ((t - mean_s) as f32, at - mean));
        let spread: f32 = apart().map(|(s, _)| s * s).sum();
        if spread > 0.0 { apart().map(|(s, at)| at * s).sum::<Vec2>() / spread } else { Vec2::ZERO }
    }

    pub fn seen_s(&self) -> f64 {
        self.0.back().map_or(f64::MIN, |&(t, _)| t)
    }

    pub fn last_seen(&self) -> Option<Vec2> {
        self.0.back().map(|&(_, at)| at)
    }

    fn mean(&self) -> (f64, Vec2) {
        let (t, at) = self.0.iter().fold((0.0, Vec2::ZERO), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        let count = self.0.len().max(1);
        (t / count as f64, at / count as f32)
    }
}
