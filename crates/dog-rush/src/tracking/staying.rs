//! Compares two readings of the table, between which the camera may have been knocked.

use glam::Vec2;
use vision::color::median;

use crate::sight::leads::Tangle;

pub struct Staying {
    /// How many lie where they did.
    pub dogs: usize,
    pub balls: usize,
    /// How many balls have left their places and turned up elsewhere.
    pub balls_moved: usize,
}

impl Staying {
    pub fn between(before: &Tangle, now: &Tangle) -> Self {
        let shifts = now.leads.iter().filter_map(|lead| Some((lead.dog_at - before.lead(lead.dog)?.dog_at, lead)));
        let shifts: Vec<(Vec2, f32)> = shifts.map(|(shift, lead)| (shift, lead.dog_radius_px)).collect();
        let knock = shared_shift(&shifts);
        let kept = |widths: f32| {
            let was_there = |at: Vec2, width: f32| before.balls.iter().any(|was| at.distance(was.0 + knock) < width);
            now.balls.iter().filter(|&&(at, width)| was_there(at, widths * width)).count()
        };
        let is_gone = |&&(was, width): &&(Vec2, f32)| now.balls.iter().all(|ball| ball.0.distance(was + knock) > width);
        Self {
            dogs: shifts.iter().filter(|(shift, radius)| shift.distance(knock) < *radius).count(),
            balls: kept(0.5),
            balls_moved: before.balls.iter().filter(is_gone).count().min(now.balls.len() - kept(0.7)),
        }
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
