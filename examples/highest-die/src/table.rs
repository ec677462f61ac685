//! A simulated table, on which a big die tumbles in from each seat in turn.

use base::seat::Seat;
use glam::{Mat3, Vec2, Vec3};
use sim::Random;
use sim::film::{Film, Script, eased};
use sim::render::{Camera, Paint, Part, Solid, Stage, Surface};

/// Each throw takes this long, and tumbles for the first part of it.
const THROW_S: f32 = 1.4;
const TUMBLE_S: f32 = 0.6;
const THROWS: usize = 60;
const HALF_MM: f32 = 20.0;

pub struct Throws {
    /// What each throw truly shows.
    pub pips: Vec<u8>,
    /// Where it starts and stops, and how it is turned then.
    paths: Vec<(Vec2, Vec2, f32)>,
}

impl Throws {
    pub fn film(seed: u64, seats: Vec<Seat>) -> Film<Self> {
        let rng = &mut Random::new(seed);
        let (camera, surface) = (Camera::new(rng, [480, 270], 360.0, 5.0), Surface::birch(rng).dimmed(0.4));
        let throw = |seat: &Seat| {
            (1 + rng.below(6) as u8, (seat.direction() * 260.0, rng.within(Vec2::splat(50.0)), rng.angle()))
        };
        let (pips, paths) = seats.iter().cycle().take(THROWS).map(throw).unzip();
        Film::new(Self { pips, paths }, Stage::homely(rng, camera, &surface), 10.0)
    }
}

impl Script for Throws {
    fn solids_at(&mut self, t: f32) -> Option<Vec<Solid>> {
        let (throw, since_s) = ((t / THROW_S) as usize, t % THROW_S);
        let (from, to, angle) = *self.paths.get(throw)?;
        let to_go = 1.0 - eased(since_s, 0.0, TUMBLE_S);
        let pips = (self.pips[throw] - 1 + (5.0 * to_go).ceil() as u8) % 6 + 1;
        Some(die(to.lerp(from, to_go), Mat3::from_rotation_z(angle + 4.0 * to_go), pips))
    }
}

/// A slab of bars side by side, with its pips on top.
fn die(at: Vec2, turn: Mat3, pips: u8) -> Vec<Solid> {
    let on_die = |x: f32, y: f32, z: f32| at.extend(z) + turn * Vec3::new(x, y, 0.0) * HALF_MM;
    let white = Paint { flatness: 1.0, ..Paint::new(Vec3::splat(0.95), 0.0) };
    let bar = |y: f32| Solid::capsule([-0.8, 0.8].map(|x| on_die(x, y, 6.0)), [6.0; 2], white, Part::DieSide);
    let pairs = [(0.55, 0.55), (0.55, -0.55), (0.55, 0.0)].into_iter().take(usize::from(pips / 2));
    let places = pairs.flat_map(|(x, y)| [(x, y), (-x, -y)]).chain((pips % 2 == 1).then_some((0.0, 0.0)));
    let black = Paint::new(Vec3::splat(0.05), 0.0);
    let pip = |(x, y)| Solid::ellipsoid(on_die(x, y, 13.0), turn, Vec3::new(3.2, 3.2, 1.0), black, Part::DieTop);
    (-8..=8).map(|step| bar(step as f32 / 10.0)).chain(places.map(pip)).collect()
}
