//! A roll's or a squeeze's entry in `photos.json`.

use std::sync::Arc;

use engine::Labeller;
use engine::report::Grade;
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

/// Only what the players confirmed counts. What was not found at all is wrong, but not sure.
pub(super) fn grade(label: &Value, seen: &Value) -> Option<Grade> {
    let confirmed = label["confirmed"].as_str()?;
    let (truth, found) = (label[confirmed].as_array()?, seen[confirmed].as_array()?);
    let mut colors =
        [truth.iter().map(Value::as_str).collect::<Vec<_>>(), found.iter().map(|it| it["color"].as_str()).collect()];
    colors.iter_mut().for_each(|colors| colors.sort());
    let is_sure = found.len() >= truth.len() && found.iter().all(|one| one["sure"] == true);
    Some(Grade { is_right: colors[0] == colors[1], is_sure })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_are_graded_in_any_order_and_a_missing_one_is_not_sure() {
        let label = entry(&["red", "blue"].map(Color::new), &[Color::new("pink")], "dice");
        let graded = |colors: &[&str]| {
            let dice: Value = colors.iter().map(|color| json!({ "color": color, "sure": true })).collect();
            grade(&label, &json!({ "dice": dice, "tongues": [] })).map(|grade| (grade.is_right, grade.is_sure)).unwrap()
        };
        assert_eq!(
            [&["red", "blue"][..], &["red", "red"], &["red"]].map(graded),
            [(true, true), (false, true), (false, false)]
        );
    }
}
