//! Weighs the hypotheses of a tongue against its being no squeeze at all. The weights are in `squeezes.toml`, and for
//! the table's edge, where another network looks, in `squeezes-edge.toml`.

use std::sync::LazyLock;

use engine::judge::linear_model::{LinearModel, softmax};

use super::origin::OriginHypothesis;

engine::features! {
    SqueezeFeature:
    Alone, AnothersParklet, ByAnArm, ByDefault, Empty, Held, HeldLong, HeldLongAgo, InPlace, InPlaceAtTheTongue,
    InTheMiddle, LeftBehind, LoosePug, Miss, MissSquared, Missed, NeverStood, NoSuchPugThere, OtherColor, OwnParklet,
    Plain, ShownByTheParklet, StillHeld, Stopped, SureColor, Unchanged, VeryPlainOnce,
}

static MODELS: LazyLock<[LinearModel<SqueezeFeature>; 2]> =
    LazyLock::new(|| [include_str!("squeezes.toml"), include_str!("squeezes-edge.toml")].map(LinearModel::embedded));

/// The likeliest hypothesis, and the probability that any is true.
pub fn of(hypotheses: &[OriginHypothesis], is_from_the_edge: bool) -> Option<(&OriginHypothesis, f32)> {
    let odds = hypotheses.iter().map(|hypothesis| MODELS[usize::from(is_from_the_edge)].odds(&hypothesis.features));
    let probabilities = softmax(&Vec::from_iter([0.0].into_iter().chain(odds)));
    let (likeliest, _) = hypotheses.iter().zip(&probabilities[1..]).max_by(|a, b| a.1.total_cmp(b.1))?;
    Some((likeliest, 1.0 - probabilities[0]))
}

#[cfg(test)]
mod tests {
    use super::SqueezeFeature::*;
    use super::*;

    #[test]
    fn a_tongue_is_no_squeeze_until_something_speaks_for_it() {
        for model in MODELS.iter() {
            assert!(model.odds(&[(ByDefault, 1.0)]) < 0.0);
            assert!(model.odds(&[ByDefault, Held, SureColor, Empty].map(|feature| (feature, 1.0))) > 0.0);
        }
    }
}
