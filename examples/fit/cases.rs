//! Rival hypotheses with the truth among them, and the weights that make that truth likeliest.

use std::collections::BTreeSet;

use engine::judge::linear_model::{Features, LinearModel, softmax};
use serde::{Deserialize, Serialize};

const STEPS: usize = 600;
const BANDS: [f32; 8] = [0.0, 0.1, 0.5, 0.8, 0.9, 0.96, 0.99, 1.01];

#[derive(Serialize, Deserialize)]
pub struct Case {
    pub table: u64,
    /// Each with whether it may be the true one. A hypothesis with no features says that nothing happened.
    hypotheses: Vec<(Vec<(String, f32)>, bool)>,
}

impl Case {
    pub fn new(table: u64, hypotheses: impl IntoIterator<Item = (Features, bool)>) -> Self {
        let owned = |features: Features| features.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        Self {
            table,
            hypotheses: hypotheses.into_iter().map(|(features, is_true)| (owned(features), is_true)).collect(),
        }
    }

    /// The probability that the referee would act on, and whether it would be right.
    fn claim(&self, model: &LinearModel) -> (f32, bool) {
        let odds =
            |features: &[(String, f32)]| features.iter().map(|(name, value)| model.odds(&[(name, *value)])).sum();
        let probabilities = softmax(&Vec::from_iter(self.hypotheses.iter().map(|hypothesis| odds(&hypothesis.0))));
        let hypotheses = || probabilities.iter().zip(&self.hypotheses);
        match hypotheses().find(|(_, (features, _))| features.is_empty()) {
            Some((nothing, (_, is_true))) => (1.0 - nothing, !is_true),
            None => hypotheses().max_by(|a, b| a.0.total_cmp(b.0)).map_or((0.0, false), |best| (*best.0, best.1.1)),
        }
    }
}

/// Maximum likelihood, by gradient descent with a step for each weight that grows while its slope keeps its sign.
/// The `ridge` keeps a weight small unless many cases speak for it.
pub fn fit(cases: &[&Case], ridge: f32) -> LinearModel {
    let names =
        cases.iter().flat_map(|case| &case.hypotheses).flat_map(|hypothesis| &hypothesis.0).map(|feature| &feature.0);
    let names = Vec::from_iter(BTreeSet::from_iter(names));
    let numbered = |(features, is_true): &(Vec<(String, f32)>, bool)| {
        let features = features.iter().filter(|feature| feature.1 != 0.0);
        (Vec::from_iter(features.map(|(name, value)| (names.partition_point(|other| *other < name), *value))), *is_true)
    };
    let known = cases.iter().filter(|case| case.hypotheses.iter().any(|hypothesis| hypothesis.1));
    let cases: Vec<Vec<_>> = known.map(|case| case.hypotheses.iter().map(numbered).collect()).collect();
    let (mut weights, mut steps) = (vec![0.0; names.len()], vec![0.05_f32; names.len()]);
    for _ in 0..STEPS {
        let mut slope: Vec<f32> = weights.iter().map(|weight| ridge * weight).collect();
        for hypotheses in &cases {
            let odds = hypotheses
                .iter()
                .map(|hypothesis| hypothesis.0.iter().map(|&(feature, value)| weights[feature] * value).sum());
            let probabilities = softmax(&Vec::from_iter(odds));
            let truth: f32 = probabilities
                .iter()
                .zip(hypotheses)
                .map(|(probability, hypothesis)| probability * f32::from(hypothesis.1))
                .sum();
            for (probability, (features, is_true)) in probabilities.iter().zip(hypotheses) {
                let error = probability * (1.0 - f32::from(*is_true) / truth.max(1e-30));
                features.iter().for_each(|&(feature, value)| slope[feature] += error * value);
            }
        }
        for ((weight, step), slope) in weights.iter_mut().zip(&mut steps).zip(slope) {
            *step = (*step * if *step * slope < 0.0 { 1.2 } else { -0.5 }).abs().clamp(1e-4, 0.3).copysign(-slope);
            *weight += *step;
        }
    }
    LinearModel(names.into_iter().cloned().zip(weights).collect())
}

pub fn report(name: &str, cases: &[&Case], model: &LinearModel) {
    let claims: Vec<(f32, bool)> = cases.iter().map(|case| case.claim(model)).collect();
    println!("{name}: {} cases", claims.len());
    for band in BANDS.windows(2) {
        let within: Vec<_> =
            claims.iter().filter(|(probability, _)| (band[0]..band[1]).contains(probability)).collect();
        let said = within.iter().map(|(probability, _)| probability).sum::<f32>() / within.len().max(1) as f32;
        let right = within.iter().filter(|(_, is_right)| *is_right).count();
        println!("  from {:.2}: said {:.1}%, true {right}/{}", band[0], 100.0 * said, within.len());
    }
}
