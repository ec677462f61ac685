//! A tangle's entry in `photos.json`. Only the lead that was pulled is known.

use std::sync::Arc;

use engine::Labeller;
use engine::report::Grade;
use glam::Vec2;
use rules::Color;
use serde::Deserialize;
use serde_json::{Value, json};
use vision::seen::position;

use super::observation::{LeadPath, Pulls};
use crate::Profile;

/// In picture heights, for a table that has not been calibrated.
const USUAL_BALL_WIDTH: f32 = 1.0 / 30.0;

pub(super) fn of_pulls(pulls: &Pulls, profile: &Profile, height_px: u32) -> Option<Labeller> {
    // Of several balls, the players' answer does not say which it is about.
    let [pull] = &pulls.pulls[..] else { return None };
    let (ball, crossings) = (position(pull.ball), crossings(&pulls.leads));
    let ball_width = height_px as f32 * profile.pieces.as_ref().map_or(USUAL_BALL_WIDTH, |leads| leads.ball_width);
    Some(Arc::new(move |truth: &[Color]| {
        let [dog] = truth else { return None };
        let leads = [json!({ "dog": dog, "ball": ball })];
        Some(
            json!({ "crossings": crossings, "ball_width": ball_width.round() as u32, "leads": leads, "confirmed": "dog" }),
        )
    }))
}

/// By the dog whose lead was followed to the ball that was pulled.
pub(super) fn grade(label: &Value, seen: &Value) -> Option<Grade> {
    let (truth, ball_width) = (&label["leads"][0], label["ball_width"].as_f64()? as f32);
    let ball = Vec2::deserialize(&truth["ball"]).ok()?;
    let apart = |lead: &Value| Vec2::deserialize(&lead["ball"]).map_or(f32::MAX, |other| other.distance(ball));
    let near = seen["leads"].as_array()?.iter().filter(|lead| apart(lead) <= ball_width);
    let nearest = near.min_by(|one, other| apart(one).total_cmp(&apart(other)));
    let grade = |lead: &Value| Grade { is_right: lead["dog"] == truth["dog"], is_sure: lead["sure"] == true };
    Some(nearest.map(grade).unwrap_or_default())
}

/// A lead's crossings with itself count too.
fn crossings(leads: &[LeadPath]) -> usize {
    let steps: Vec<&[Vec2]> = leads.iter().flat_map(|lead| lead.path.windows(2)).collect();
    let parts = |line: &[Vec2], ends: &[Vec2]| {
        let side = |at: Vec2| (line[1] - line[0]).perp_dot(at - line[0]);
        side(ends[0]) * side(ends[1]) < 0.0
    };
    let later_ones = |(index, one): (usize, &&[Vec2])| {
        steps[index + 1..].iter().filter(|other| parts(one, other) && parts(other, one)).count()
    };
    steps.iter().enumerate().map(later_ones).sum()
}

#[cfg(test)]
mod tests {
    use rules::Dog;

    use super::*;

    #[test]
    fn a_loop_and_a_lead_across_it_cross_three_times() {
        let lead = |dog, path: &[(f32, f32)]| LeadPath { dog, path: path.iter().map(|&at| at.into()).collect() };
        let looped = lead(Dog::Red, &[(0.0, 0.0), (10.0, 0.0), (10.0, 10.0), (5.0, 10.0), (5.0, -5.0)]);
        assert_eq!(crossings(&[looped, lead(Dog::Blue, &[(0.0, 5.0), (20.0, 5.0)])]), 3);
    }
}
