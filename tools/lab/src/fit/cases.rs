//! Rival hypotheses with the truth among them, and the weights that make that truth likeliest.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::{Context, Result};
use argmin::core::{CostFunction, Executor, Gradient, State};
use argmin::solver::linesearch::MoreThuenteLineSearch;
use argmin::solver::quasinewton::LBFGS;
use engine::judge::linear_model::{Feature, Features, LinearModel, softmax};
use serde::{Deserialize, Serialize};

const BANDS: [f32; 8] = [0.0, 0.1, 0.5, 0.8, 0.9, 0.96, 0.99, 1.01];

#[derive(Serialize, Deserialize)]
pub struct Case<F> {
    pub table: u64,
    /// Each with whether it may be the true one. A hypothesis with no features says that nothing happened.
    hypotheses: Vec<(Features<F>, bool)>,
}

impl<F: Feature> Case<F> {
    pub fn new(table: u64, hypotheses: impl IntoIterator<Item = (Features<F>, bool)>) -> Self {
        Self { table, hypotheses: hypotheses.into_iter().collect() }
    }

    /// The probability that the referee would act on, and whether it would be right.
    fn claim(&self, model: &LinearModel<F>) -> (f32, bool) {
        let probabilities = softmax(&Vec::from_iter(self.hypotheses.iter().map(|(features, _)| model.odds(features))));
        let hypotheses = || probabilities.iter().zip(&self.hypotheses);
        match hypotheses().find(|(_, (features, _))| features.is_empty()) {
            Some((nothing, (_, is_true))) => (1.0 - nothing, !is_true),
            None => hypotheses().max_by(|a, b| a.0.total_cmp(b.0)).map_or((0.0, false), |best| (*best.0, best.1.1)),
        }
    }
}

/// The negative log-likelihood of the truth, with a `ridge` that keeps a weight near its `prior` unless many cases speak against it.
struct Loss<'a, F> {
    cases: &'a [&'a Case<F>],
    ridge: f64,
    prior: Vec<f64>,
}

impl<F: Feature> Loss<'_, F> {
    /// The weights and the gradient are in the order of `F::ALL`.
    fn with_gradient(&self, weights: &[f64]) -> (f64, Vec<f64>) {
        let index = |feature: F| F::ALL.partition_point(|&other| other < feature);
        let odds = |features: &Features<F>| -> f64 {
            features.iter().map(|&(feature, value)| weights[index(feature)] * f64::from(value)).sum()
        };
        let changes = || weights.iter().zip(&self.prior).map(|(weight, prior)| weight - prior);
        let mut loss = self.ridge * changes().map(|change| change * change).sum::<f64>() / 2.0;
        let mut gradient = Vec::from_iter(changes().map(|change| self.ridge * change));
        for case in self.cases.iter().filter(|case| case.hypotheses.iter().any(|(_, is_true)| *is_true)) {
            // The log of the sum of all the hypotheses' odds, less that of the true ones'.
            for (sign, takes_all) in [(1.0, true), (-1.0, false)] {
                let taken = case.hypotheses.iter().filter(|(_, is_true)| takes_all || *is_true);
                let taken = Vec::from_iter(taken.map(|(features, _)| (features, odds(features))));
                let best = taken.iter().map(|(_, odds)| *odds).fold(f64::MIN, f64::max);
                let log_sum = best + taken.iter().map(|(_, odds)| (odds - best).exp()).sum::<f64>().ln();
                loss += sign * log_sum;
                for (features, odds) in taken {
                    let share = sign * (odds - log_sum).exp();
                    features.iter().for_each(|&(feature, value)| gradient[index(feature)] += share * f64::from(value));
                }
            }
        }
        (loss, gradient)
    }
}

impl<F: Feature> CostFunction for Loss<'_, F> {
    type Param = Vec<f64>;
    type Output = f64;

    fn cost(&self, weights: &Vec<f64>) -> Result<f64> {
        Ok(self.with_gradient(weights).0)
    }
}

impl<F: Feature> Gradient for Loss<'_, F> {
    type Param = Vec<f64>;
    type Gradient = Vec<f64>;

    fn gradient(&self, weights: &Vec<f64>) -> Result<Vec<f64>> {
        Ok(self.with_gradient(weights).1)
    }
}

/// From the text of a weights file to that of a better one. A feature that it lacks starts at 0.
pub fn fit<F: Feature>(cases: &[&Case<F>], ridge: f64, before: &str) -> Result<String> {
    let before: BTreeMap<F, f64> = toml::from_str(before)?;
    let prior = F::ALL.iter().map(|feature| before.get(feature).copied().unwrap_or(0.0)).collect();
    let solver = LBFGS::new(MoreThuenteLineSearch::new(), 10).with_tolerance_grad(1e-4)?;
    let executor = Executor::new(Loss { cases, ridge, prior }, solver);
    let fitted = executor.configure(|state| state.param(vec![0.0; F::ALL.len()]).max_iters(500)).run()?;
    let weights = fitted.state.get_best_param().context("the fit found no weights")?;
    let rounded = weights.iter().map(|weight| (100.0 * weight).round() / 100.0);
    Ok(toml::to_string(&BTreeMap::from_iter(F::ALL.iter().zip(rounded)))?)
}

pub fn report<F: Feature>(name: &str, cases: &[&Case<F>], weights: &str, out: &mut dyn Write) -> Result<()> {
    let model = LinearModel::parse(weights)?;
    let claims = Vec::from_iter(cases.iter().map(|case| case.claim(&model)));
    writeln!(out, "{name}: {} cases", claims.len())?;
    for band in BANDS.windows(2) {
        let within = Vec::from_iter(claims.iter().filter(|claim| (band[0]..band[1]).contains(&claim.0)));
        let said = within.iter().map(|(probability, _)| probability).sum::<f32>() / within.len().max(1) as f32;
        let right = within.iter().filter(|(_, is_right)| *is_right).count();
        writeln!(out, "  from {:.2}: said {:.1}%, true {right}/{}", band[0], 100.0 * said, within.len())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    engine::features! { Seen: ByDefault, Moved, Unused }

    #[test]
    fn the_fit_finds_the_odds_in_the_cases_and_the_report_their_probabilities() {
        // One in four happens if nothing moved, and three in four if it did.
        let case = |moved: bool, happened: bool| {
            let features = vec![(Seen::ByDefault, 1.0), (Seen::Moved, f32::from(moved))];
            Case::new(0, [(features, happened), (Vec::new(), !happened)])
        };
        let cases = Vec::from_iter((0..4).flat_map(|number| [case(false, number == 0), case(true, number > 0)]));
        let (cases, mut out) = (Vec::from_iter(&cases), Vec::new());
        let weights = fit(&cases, 1e-4, "").unwrap();
        assert!(fit(&cases, 1e-4, "unused = 3.0").unwrap().ends_with("unused = 3.0\n"));
        assert_eq!(weights, "by_default = -1.1\nmoved = 2.2\nunused = 0.0\n");
        report("all", &cases, &weights, &mut out).unwrap();
        let out = String::from_utf8(out).unwrap();
        assert!(out.contains("said 25.0%, true 1/4") && out.contains("said 75.0%, true 3/4"), "{out}");
    }
}
