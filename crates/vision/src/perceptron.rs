//! A network with one hidden layer, for a number that a few cues decide together.

use serde::{Deserialize, Serialize};

pub const HIDDEN: usize = 32;

/// A row of weights for each cue, then the biases, and then the output's weights.
#[derive(Clone, Serialize, Deserialize)]
pub struct Perceptron(pub Vec<[f32; HIDDEN]>);

impl Perceptron {
    pub fn hidden(&self, cues: &[f32]) -> [f32; HIDDEN] {
        let mut sums = self.0[cues.len()];
        for (row, cue) in self.0.iter().zip(cues) {
            sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight * cue);
        }
        sums.map(|sum| sum.max(0.0))
    }

    pub fn value(&self, cues: &[f32]) -> f32 {
        self.hidden(cues).iter().zip(&self.0[cues.len() + 1]).map(|(level, weight)| level * weight).sum()
    }
}
