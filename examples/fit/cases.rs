//! Rival stories with the truth among them, and the weights that make that truth likeliest.

use std::collections::BTreeSet;

use engine::judge::scales::{Scales, Signs, chances};
use serde::{Deserialize, Serialize};

const STEPS: usize = 600;
const BANDS: [f32; 8] = [0.0, 0.1, 0.5, 0.8, 0.9, 0.96, 0.99, 1.01];

#[derive(Serialize, Deserialize)]
pub struct Case {
    pub table: u64,
    /// Each with whether it may be the true one. A story with no signs says that nothing happened.
    stories: Vec<(Vec<(String, f32)>, bool)>,
}

impl Case {
    pub fn new(table: u64, stories: impl IntoIterator<Item = (Signs, bool)>) -> Self {
        let owned = |signs: Signs| signs.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        Self { table, stories: stories.into_iter().map(|(signs, is_true)| (owned(signs), is_true)).collect() }
    }

    /// The probability that the referee would act on, and whether it would be right.
    fn claim(&self, scales: &Scales) -> (f32, bool) {
        let odds = |signs: &[(String, f32)]| signs.iter().map(|(name, value)| scales.odds(&[(name, *value)])).sum();
        let chances = chances(&Vec::from_iter(self.stories.iter().map(|story| odds(&story.0))));
        let stories = || chances.iter().zip(&self.stories);
        match stories().find(|(_, (signs, _))| signs.is_empty()) {
            Some((nothing, (_, is_true))) => (1.0 - nothing, !is_true),
            None => stories().max_by(|a, b| a.0.total_cmp(b.0)).map_or((0.0, false), |best| (*best.0, best.1.1)),
        }
    }
}

/// Maximum likelihood, by gradient descent with a step for each weight that grows while its slope keeps its sign.
/// The `ridge` keeps a weight small unless many cases speak for it.
pub fn fit(cases: &[&Case], ridge: f32) -> Scales {
    let names = cases.iter().flat_map(|case| &case.stories).flat_map(|story| &story.0).map(|sign| &sign.0);
    let names = Vec::from_iter(BTreeSet::from_iter(names));
    let numbered = |(signs, is_true): &(Vec<(String, f32)>, bool)| {
        let signs = signs.iter().filter(|sign| sign.1 != 0.0);
        (Vec::from_iter(signs.map(|(name, value)| (names.partition_point(|other| *other < name), *value))), *is_true)
    };
    let known = cases.iter().filter(|case| case.stories.iter().any(|story| story.1));
    let cases: Vec<Vec<_>> = known.map(|case| case.stories.iter().map(numbered).collect()).collect();
    let (mut weights, mut steps) = (vec![0.0; names.len()], vec![0.05_f32; names.len()]);
    for _ in 0..STEPS {
        let mut slope: Vec<f32> = weights.iter().map(|weight| ridge * weight).collect();
        for stories in &cases {
            let odds = stories.iter().map(|story| story.0.iter().map(|&(sign, value)| weights[sign] * value).sum());
            let chances = chances(&Vec::from_iter(odds));
            let truth: f32 = chances.iter().zip(stories).map(|(chance, story)| chance * f32::from(story.1)).sum();
            for (chance, (signs, is_true)) in chances.iter().zip(stories) {
                let error = chance * (1.0 - f32::from(*is_true) / truth.max(1e-30));
                signs.iter().for_each(|&(sign, value)| slope[sign] += error * value);
            }
        }
        for ((weight, step), slope) in weights.iter_mut().zip(&mut steps).zip(slope) {
            *step = (*step * if *step * slope < 0.0 { 1.2 } else { -0.5 }).abs().clamp(1e-4, 0.3).copysign(-slope);
            *weight += *step;
        }
    }
    Scales(names.into_iter().cloned().zip(weights).collect())
}

pub fn report(name: &str, cases: &[&Case], scales: &Scales) {
    let claims: Vec<(f32, bool)> = cases.iter().map(|case| case.claim(scales)).collect();
    println!("{name}: {} cases", claims.len());
    for band in BANDS.windows(2) {
        let within: Vec<_> = claims.iter().filter(|(chance, _)| (band[0]..band[1]).contains(chance)).collect();
        let said = within.iter().map(|(chance, _)| chance).sum::<f32>() / within.len().max(1) as f32;
        let right = within.iter().filter(|(_, is_right)| *is_right).count();
        println!("  from {:.2}: said {:.1}%, true {right}/{}", band[0], 100.0 * said, within.len());
    }
}
