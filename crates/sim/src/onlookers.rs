//! Children who do not keep still: they lean in, rest a hand on the table and point, whatever the game is doing.

use std::ops::Range;

use base::seat::Seat;
use glam::{Vec2, Vec3};

use super::film::{Script, eased};
use super::hand::{self, Arm, Pinch, Pose};
use super::head::Head;
use super::render::{Camera, Solid};
use super::{Random, clutter};

/// A game with someone sitting at each seat.
pub struct Watched<S> {
    pub game: S,
    onlookers: Vec<Onlooker>,
    /// Things that stand beside the game for a while.
    clutter: Vec<(Range<f32>, Vec<Solid>)>,
}

struct Onlooker {
    head: Head,
    upright: Vec3,
    inwards: Vec2,
    free_arm: Arm,
    resting: Vec3,
    pointed_at: Vec3,
    /// How often they lean in and point, and how far through that they start.
    period_s: f32,
    phase: f32,
}

impl<S> Watched<S> {
    pub fn new(game: S, camera: &Camera, seats: &[Seat], rng: &mut Random) -> Self {
        Self {
            game,
            onlookers: (20..).zip(seats).map(|(number, &seat)| Onlooker::random(rng, camera, seat, number)).collect(),
            clutter: Vec::new(),
        }
    }

    /// Leaves something in a corner of the table, and takes it away again.
    pub fn litter(&mut self, camera: &Camera, rng: &mut Random) {
        let corner = Vec2::new(rng.pick(&[0.12, 0.88]), rng.pick(&[0.14, 0.86]));
        let (from_s, mut solids) = (rng.between(-10.0, 20.0), Vec::new());
        clutter::anything(rng, camera.on_table(camera.size() * corner), &mut solids);
        self.clutter.push((from_s..from_s + rng.between(10.0, 60.0), solids));
    }
}

impl Onlooker {
    fn random(rng: &mut Random, camera: &Camera, seat: Seat, number: u8) -> Self {
        let (edge, inwards) = (hand::edge_of(camera, seat), -seat.direction());
        let beside = edge + inwards.perp() * rng.pick(&[-1.0, 1.0]) * rng.between(130.0, 190.0);
        Self {
            head: Head::random(rng),
            upright: (edge - inwards * 110.0).extend(0.0).lerp(camera.position, 0.25),
            inwards,
            free_arm: Arm::random(rng, number, beside),
            resting: (beside + inwards * rng.between(40.0, 90.0)).extend(8.0),
            pointed_at: (0.45 * edge + rng.within(Vec2::splat(60.0))).extend(70.0),
            period_s: rng.between(4.0, 9.0),
            phase: rng.between(0.0, 1.0),
        }
    }

    fn solids(&self, t: f32, out: &mut Vec<Solid>) {
        let part = (t / self.period_s + self.phase).fract();
        let (leaning, pointing) =
            (eased(part, 0.1, 0.25) - eased(part, 0.6, 0.8), eased(part, 0.3, 0.4) - eased(part, 0.5, 0.6));
        let sway = Vec2::from_angle(2.3 * t + 6.0 * self.phase).extend(0.0);
        self.head.solids(self.upright + 80.0 * leaning * self.inwards.extend(0.0) + 5.0 * sway, self.inwards, out);
        let mut arm = self.free_arm.clone();
        arm.pose = if pointing > 0.2 { Pose::Pointing } else { Pose::Flat };
        arm.solids(Pinch { at: self.resting.lerp(self.pointed_at, pointing) + 3.0 * sway, gap_mm: 40.0 }, out);
    }
}

impl<S: Script> Script for Watched<S> {
    fn solids_at(&mut self, t: f32) -> Option<Vec<Solid>> {
        let mut solids = self.game.solids_at(t)?;
        self.onlookers.iter().for_each(|onlooker| onlooker.solids(t, &mut solids));
        solids.extend(self.clutter.iter().filter(|(when, _)| when.contains(&t)).flat_map(|(_, thing)| thing.clone()));
        Some(solids)
    }
}
