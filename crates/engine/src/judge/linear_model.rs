//! Weighs rival hypotheses of what happened by what was measured of each. The `fit` example writes the weights.

use std::collections::BTreeMap;

/// What was measured of one hypothesis, by name. A feature that is left out is 0.
pub type Features = Vec<(&'static str, f32)>;

/// What each feature is worth, as log-odds.
#[derive(Default)]
pub struct LinearModel(pub BTreeMap<String, f32>);

impl LinearModel {
    /// From a file that is built into the program.
    pub fn embedded(toml: &str) -> Self {
        Self(toml::from_str(toml).expect("the weights are a table of numbers"))
    }

    pub fn odds(&self, features: &[(&str, f32)]) -> f32 {
        features.iter().map(|(name, value)| value * self.0.get(*name).copied().unwrap_or_default()).sum()
    }
}

/// From the log-odds of hypotheses of which just one is true, to their probabilities.
pub fn softmax(odds: &[f32]) -> Vec<f32> {
    let best = odds.iter().copied().fold(f32::MIN, f32::max);
    let all: f32 = odds.iter().map(|odds| (odds - best).exp()).sum();
    odds.iter().map(|odds| (odds - best).exp() / all).collect()
}

/// From 0 at `low` to 1 at `high`, so that no one measure can outweigh all the others.
pub fn ramp(value: f32, low: f32, high: f32) -> f32 {
    ((value - low) / (high - low)).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn features_add_up_to_probabilities_however_long_the_odds() {
        let model = LinearModel::embedded("moved = 2.0\nhidden = -1.0");
        let odds = model.odds(&[("moved", 0.5), ("hidden", 1.0), ("moved", 3_f32.ln() / 2.0)]);
        assert!((softmax(&[odds, 0.0])[0] - 0.75).abs() < 1e-6);
        assert_eq!(softmax(&[500.0, -500.0]), [1.0, 0.0]);
    }
}
