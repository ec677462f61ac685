//! Someone who sits at the table, as a camera at its edge sees them: face, trunk and both arms.

use base::seat::Seat;
use glam::{Mat3, Vec2, Vec3};

use super::Random;
use super::film::eased;
use super::hand::{Arm, Pinch, Pose};
use super::head::Head;
use super::render::{Part, Room, Solid};

/// Added to a person's number, it gives that of the arm with which they do not play.
const FREE_ARM: u8 = 20;

#[derive(Clone)]
pub struct Person {
    /// From the middle of the game towards them.
    pub bearing: Vec2,
    /// The one that they play with, and the other.
    pub arms: [Arm; 2],
    head: Head,
    /// Between the shoulders.
    chest: Vec3,
    hips: Vec3,
    half_width_mm: f32,
    pointed_at: Vec3,
    /// How often they lean in and point, and how far through that they start.
    period_s: f32,
    phase: f32,
}

impl Person {
    /// One at about each seat.
    pub fn round(rng: &mut Random, room: &Room, seats: &[Seat]) -> Vec<Self> {
        let person = |(number, seat): (u8, &Seat)| {
            // Nobody sits right behind the stand.
            let aside = if seat.hour() == 6 { rng.pick(&[-0.25, 0.25]) } else { rng.around(0.14) };
            Self::random(rng, room, number, Vec2::from_angle(aside).rotate(seat.direction()))
        };
        (0..).zip(seats).map(person).collect()
    }

    pub fn random(rng: &mut Random, room: &Room, number: u8, bearing: Vec2) -> Self {
        let (edge, arm) = (room.edge_towards(bearing), Arm::any(rng, number, bearing));
        let (half_width_mm, lean_mm) = (120.0 * arm.size().sqrt() * rng.between(0.9, 1.15), rng.scale(10.0, 170.0));
        let hips = (edge + bearing * 130.0).extend(-200.0);
        let chest = (edge + bearing * (130.0 - lean_mm)).extend(arm.size() * rng.between(110.0, 290.0));
        let hand = rng.pick(&[1.0, 1.0, -1.0]);
        let arms = [(number, hand), (number + FREE_ARM, -hand)].map(|(number, side)| {
            let outwards = bearing.perp() * side;
            let rest = edge + outwards * rng.between(30.0, 200.0) - bearing * rng.between(-20.0, 130.0);
            arm.seated(rng, number, chest + (outwards * half_width_mm).extend(0.0), outwards, rest.extend(8.0))
        });
        Self {
            bearing,
            head: Head::random(rng),
            arms,
            chest,
            hips,
            half_width_mm,
            pointed_at: (0.45 * edge + rng.within(Vec2::splat(60.0))).extend(70.0),
            period_s: rng.between(5.0, 12.0),
            phase: rng.between(0.0, 1.0),
        }
    }

    /// The head and trunk, with the head moved from its usual place by `nod`.
    pub fn body(&self, nod: Vec3, out: &mut Vec<Solid>) {
        let ([skin, shirt], across) = (self.arms[0].paints(), self.bearing.perp().extend(0.0));
        let (turn, width) = (Mat3::from_rotation_z(self.bearing.to_angle()), self.half_width_mm);
        let chest = self.chest + 0.2 * nod;
        for part in [0.15, 0.4, 0.65, 0.9] {
            let half_size = Vec3::new(0.62 * width, width, 0.3 * chest.distance(self.hips));
            out.push(Solid::ellipsoid(chest.lerp(self.hips, part + 0.08), turn, half_size, shirt, Part::Body));
        }
        let shoulders = [-0.8, 0.8].map(|side| chest + across * side * width);
        out.push(Solid::capsule(shoulders, [0.36 * width; 2], shirt, Part::Body));
        let head = self.chest + nod + (-40.0 * self.bearing).extend(1.05 * width);
        out.push(Solid::capsule([chest, head], [0.3 * width; 2], skin, Part::Body));
        self.head.upright(head, -self.bearing, skin, out);
    }

    /// The whole person at any moment when they are not pointing.
    pub(crate) fn at_ease(&self, rng: &mut Random, out: &mut Vec<Solid>) {
        self.solids((rng.between(0.55, 1.25) + 1.0 - self.phase) * self.period_s, out);
    }

    /// The whole person at a moment. An arm that `out` already shows is left as it is.
    pub fn solids(&self, t: f32, out: &mut Vec<Solid>) {
        let part = (t / self.period_s + self.phase).fract();
        let leaning = eased(part, 0.1, 0.25) - eased(part, 0.6, 0.8);
        let pointing = eased(part, 0.3, 0.37) - eased(part, 0.45, 0.52);
        let sway = Vec2::from_angle(2.3 * t + 6.0 * self.phase).extend(0.0);
        self.body(leaning * (-70.0 * self.bearing).extend(-30.0) + 6.0 * sway, out);
        for (arm, pointing) in self.arms.iter().zip([0.0, pointing]) {
            if out.iter().all(|solid| solid.part != arm.part()) {
                let mut arm = arm.clone();
                arm.pose = if pointing > 0.2 { Pose::Pointing } else { Pose::Flat };
                arm.solids(Pinch { at: arm.rest().lerp(self.pointed_at, pointing) + 3.0 * sway, gap_mm: 40.0 }, out);
            }
        }
    }
}
