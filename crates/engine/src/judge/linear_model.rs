//! Weighs rival hypotheses by their features. `lab fit` writes the weights.

use std::collections::BTreeMap;
use std::fmt::Debug;

use anyhow::{Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// One of the things that a model weighs. [`features!`](crate::features) declares them.
pub trait Feature: Copy + Ord + Debug + Send + Serialize + DeserializeOwned + 'static {
    const ALL: &[Self];
}

/// Declares an enum of features. A weights file names them in snake case.
#[macro_export]
macro_rules! features {
    ($name:ident: $($feature:ident),+ $(,)?) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum $name { $($feature),+ }

        impl $crate::judge::linear_model::Feature for $name {
            const ALL: &[Self] = &[$(Self::$feature),+];
        }
    };
}

/// What was measured of one hypothesis. A feature that is left out is 0.
pub type Features<F> = Vec<(F, f32)>;

/// What each feature is worth, as log-odds.
pub struct LinearModel<F>(BTreeMap<F, f32>);

impl<F: Feature> LinearModel<F> {
    /// From a table with a weight for every feature, and nothing else.
    pub fn parse(toml: &str) -> Result<Self> {
        let weights: BTreeMap<F, f32> = toml::from_str(toml)?;
        let missing = Vec::from_iter(F::ALL.iter().filter(|feature| !weights.contains_key(feature)));
        ensure!(missing.is_empty(), "there is no weight for {missing:?}");
        Ok(Self(weights))
    }

    /// From a file that is built into the program, and that a test therefore loads.
    pub fn embedded(toml: &str) -> Self {
        Self::parse(toml).expect("the weights fit the features")
    }

    pub fn odds(&self, features: &[(F, f32)]) -> f32 {
        features.iter().map(|(feature, value)| value * self.0[feature]).sum()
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

    crate::features! { Seen: Moved, WasHidden }

    #[test]
    fn features_add_up_to_probabilities_however_long_the_odds() {
        let model = LinearModel::embedded("moved = 2.0\nwas_hidden = -1.0");
        let odds = model.odds(&[(Seen::Moved, 0.5), (Seen::WasHidden, 1.0), (Seen::Moved, 3_f32.ln() / 2.0)]);
        assert!((softmax(&[odds, 0.0])[0] - 0.75).abs() < 1e-6);
        assert_eq!(softmax(&[500.0, -500.0]), [1.0, 0.0]);
    }

    #[test]
    fn a_misspelt_unknown_or_missing_feature_is_named_in_an_error() {
        for (rest, name) in [("was_hiden = 1", "was_hiden"), ("was_hidden = 1\nfell = 1", "fell"), ("", "WasHidden")] {
            let error = LinearModel::<Seen>::parse(&format!("moved = 2.0\n{rest}")).err().unwrap();
            assert!(error.to_string().contains(name), "{error}");
        }
    }
}
