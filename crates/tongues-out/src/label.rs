//! A roll's or a squeeze's entry in `photos.json`.

use std::sync::Arc;

use engine::Labeller;
use rules::Color;
use serde_json::{Value, json};

use super::observation::{Observation, View};

pub(super) fn of(observation: &Observation, view: &View) -> Option<Labeller> {
    let [dice, tongues] = [&view.dice, &view.tongues].map(|seen| Vec::from_iter(seen.iter().map(|one| one.0.clone())));
    match observation {
        Observation::Rolled { .. } => {
            Some(Arc::new(move |truth: &[Color]| (truth.len() == 2).then(|| entry(truth, &tongues, "dice"))))
        }
        // A brief squeeze is reported only once its tongue is back in.
        Observation::Revealed { .. } if !tongues.is_empty() => {
            Some(Arc::new(move |truth: &[Color]| (truth.len() < 2).then(|| entry(&dice, truth, "tongues"))))
        }
        _ => None,
    }
}

fn entry(dice: &[Color], tongues: &[Color], confirmed: &str) -> Value {
    let mut dice = dice.to_vec();
    dice.sort();
    json!({ "dice": dice, "tongues": tongues, "confirmed": confirmed })
}
