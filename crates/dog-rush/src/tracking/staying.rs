//! Compares two readings of the table, between which the leads may have been pulled about or dropped again, and the
//! camera knocked. The weights are in `staying.toml`, which `lab fit drops` writes.

use std::sync::LazyLock;

use engine::judge::linear_model::{Features, LinearModel};
use glam::Vec2;
use vision::color::median;

use crate::sight::leads::Tangle;

engine::features! {
    DropFeature: BallsStayed, ByDefault, DogsNear, DogsStayed, DogsWentAlike, DogsWentWithThePull,
}

static MODEL: LazyLock<LinearModel<DropFeature>> =
    LazyLock::new(|| LinearModel::embedded(include_str!("staying.toml")));

pub struct Staying {
    /// Of its being one and the same drop.
    pub features: Features<DropFeature>,
    /// How many lie where they did.
    pub dogs: usize,
    /// How many balls have left their places and turned up elsewhere.
    pub balls_moved: usize,
}

impl Staying {
    /// `heading` is that of a pull since the first reading, or zero.
    pub fn between(before: &Tangle, now: &Tangle, heading: Vec2) -> Self {
        let shifts = now.leads.iter().filter_map(|lead| Some((lead.dog_at - before.lead(lead.dog)?.dog_at, lead)));
        let shifts: Vec<(Vec2, f32)> = shifts.map(|(shift, lead)| (shift, lead.dog_radius_px)).collect();
        let knock = shared_shift(&shifts);
        let kept = |widths: f32| {
            now.balls.iter().filter(|&&(at, width)| before.has_ball_near(at - knock, widths * width)).count()
        };
        let is_gone = |&&(was, width): &&(Vec2, f32)| !now.has_ball_near(was + knock, width);
        let within =
            |radii: f32| shifts.iter().filter(|(shift, radius)| shift.distance(knock) < radii * radius).count();
        let share = |count: f32| count / now.leads.len().max(1) as f32;
        let way: Vec2 = shifts.iter().map(|(shift, radius)| ((shift - knock) / *radius).clamp_length_max(1.0)).sum();
        Self {
            features: vec![
                (DropFeature::ByDefault, 1.0),
                (DropFeature::DogsStayed, share(within(0.3) as f32)),
                (DropFeature::DogsNear, share(within(1.0) as f32)),
                (DropFeature::DogsWentAlike, share(way.length()) * heading.length()),
                (DropFeature::BallsStayed, share(kept(0.5) as f32)),
                (DropFeature::DogsWentWithThePull, share(way.dot(heading).max(0.0)).powi(2)),
            ],
            dogs: within(1.0),
            balls_moved: before.balls.iter().filter(is_gone).count().min(now.balls.len() - kept(0.7)),
        }
    }

    /// The log-odds that it is the same drop.
    pub fn odds(&self) -> f32 {
        MODEL.odds(&self.features)
    }
}

/// No hand moves nearly all the dogs alike, but a knock does. Each shift comes with its dog's radius.
fn shared_shift(shifts: &[(Vec2, f32)]) -> Vec2 {
    let middle = |axis: usize| median(shifts.iter().map(|(shift, _)| shift[axis])).unwrap_or_default();
    let usual = Vec2::new(middle(0), middle(1));
    let alike = shifts.iter().filter(|(shift, radius)| shift.distance(usual) < 0.2 * radius).count();
    if alike >= 3 && alike + 1 >= shifts.len() { usual } else { Vec2::ZERO }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dogs_that_all_move_alike_show_a_knock_and_a_few_do_not() {
        let knock = Vec2::new(17.0, -11.0);
        let shifts = |moved: usize| Vec::from_iter((0..6).map(|dog| (knock * f32::from(dog < moved), 20.0)));
        assert_eq!([2, 4, 5, 6].map(|moved| shared_shift(&shifts(moved))), [Vec2::ZERO, Vec2::ZERO, knock, knock]);
    }
}
