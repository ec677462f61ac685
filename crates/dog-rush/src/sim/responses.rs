//! What children do when the referee asks them to settle a doubt at the table.

use glam::{Vec2, Vec3, Vec3Swizzles};
use sim::Random;
use sim::film::{Gesture, eased};
use sim::hand::{Arm, Pose};
use sim::render::Solid;

use super::haul::Haul;
use super::physics::Ropes;

const REACHING_S: f32 = 0.7;
const LEAVING_S: f32 = 0.6;

#[derive(Default)]
pub struct Responses {
    hauls: Vec<Haul>,
    gestures: Vec<(Arm, Gesture)>,
}

impl Responses {
    /// A lead is drawn towards a player hand over hand, or lifted until its dog dangles. Returns when the hand has left.
    pub fn draw_out(&mut self, rng: &mut Random, arm: &Arm, tangle: &Ropes, lead: usize, start_s: f32) -> f32 {
        let (from, length_mm) = (tangle.ball(lead), tangle.length_mm());
        let heading = arm.rest().xy().normalize_or_zero().rotate(Vec2::from_angle(rng.around(0.4)));
        let (out, up_mm) = match rng.odds(0.2) {
            true => (rng.between(0.6, 1.2), length_mm * rng.between(0.7, 1.05)),
            false => (rng.between(1.25, 1.9), rng.between(10.0, 120.0)),
        };
        let to = (heading * (out * length_mm).max(from.xy().dot(heading) + 0.2 * length_mm)).extend(up_mm);
        let (taken_s, drawing_s) = (start_s + REACHING_S, rng.between(1.0, 3.0));
        let haul = Haul { lead, from, way: to - from, during_s: (taken_s, taken_s + drawing_s) };
        let hand = |at: Vec3| at.clamp_length_max(0.9 * arm.rest().length());
        let reaching = Gesture::default().to(start_s, arm.rest(), 50.0).to(taken_s - 0.1, hand(from), 25.0);
        let follow = |gesture: Gesture, step: u8| {
            let part = f32::from(step) / 20.0;
            gesture.to(taken_s + part * drawing_s, hand(from + haul.way * eased(part, 0.0, 1.0)), 15.0)
        };
        let end_s = taken_s + drawing_s + LEAVING_S;
        self.gestures.push((arm.clone(), (0..=20).fold(reaching, follow).to(end_s, arm.rest(), 50.0)));
        self.hauls.push(haul);
        end_s
    }

    /// Over the table, on the player's own side. Returns when the hand has left.
    pub fn wave(&mut self, rng: &mut Random, arm: &Arm, start_s: f32) -> f32 {
        let middle = (arm.rest().xy() * rng.between(0.3, 0.55)).extend(rng.between(60.0, 160.0));
        let aside = arm.heading(middle).perp().extend(0.0) * rng.between(30.0, 70.0);
        let (stroke_s, strokes) = (rng.between(0.16, 0.33), 6 + rng.below(4) as u8);
        let time_of = |stroke: u8| start_s + REACHING_S + stroke_s * f32::from(stroke);
        let swing = |gesture: Gesture, stroke: u8| {
            gesture.to(time_of(stroke), middle + aside * if stroke.is_multiple_of(2) { 1.0 } else { -1.0 }, 50.0)
        };
        let (mut open, end_s) = (arm.clone(), time_of(strokes) + LEAVING_S);
        open.pose = Pose::Flat;
        let gesture = (0..=strokes).fold(Gesture::default().to(start_s, arm.rest(), 50.0), swing);
        self.gestures.push((open, gesture.to(end_s, arm.rest(), 50.0)));
        end_s
    }

    /// Each lead whose ball is in a hand, and where that is.
    pub fn held(&self, t: f32) -> impl Iterator<Item = (usize, Vec3)> {
        self.hauls.iter().filter_map(move |haul| haul.hand_at(t))
    }

    pub fn solids(&self, t: f32, out: &mut Vec<Solid>) {
        for (arm, gesture) in &self.gestures {
            gesture.at(t).inspect(|&pinch| arm.solids(pinch, out));
        }
    }
}
