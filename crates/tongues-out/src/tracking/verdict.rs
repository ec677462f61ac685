//! Weighs the hypotheses of a tongue against its being no squeeze at all. The weights are in `squeezes.toml`.

use std::sync::LazyLock;

use engine::judge::linear_model::{LinearModel, softmax};

use super::origin::OriginHypothesis;

static MODEL: LazyLock<LinearModel> = LazyLock::new(|| LinearModel::embedded(include_str!("squeezes.toml")));

/// The likeliest hypothesis, and the probability that any is true.
pub fn of(hypotheses: &[OriginHypothesis]) -> Option<(&OriginHypothesis, f32)> {
    let odds = hypotheses.iter().map(|hypothesis| MODEL.odds(&hypothesis.features));
    let probabilities = softmax(&Vec::from_iter([0.0].into_iter().chain(odds)));
    let (likeliest, _) = hypotheses.iter().zip(&probabilities[1..]).max_by(|a, b| a.1.total_cmp(b.1))?;
    Some((likeliest, 1.0 - probabilities[0]))
}
