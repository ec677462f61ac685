//! Things on the table that are no part of the game.

use glam::{Mat3, Vec2, Vec3};

use super::Chance;
use super::render::{Paint, Part, Solid};

/// A sweet, a crayon, a coaster or a heap of crumbs.
pub fn something(chance: &mut Chance, at: Vec2, out: &mut Vec<Solid>) {
    let color = if chance.odds(0.5) { chance.vivid() } else { chance.color() };
    let paint = Paint { flatness: chance.between(0.0, 1.0), ..Paint::new(color, chance.between(0.0, 0.4)) };
    let turn = Mat3::from_rotation_z(chance.angle());
    let mut lump = |at: Vec2, half_size: Vec3| {
        out.push(Solid::ellipsoid(at.extend(half_size.z), turn, half_size, paint, Part::Clutter))
    };
    match chance.below(4) {
        0 => lump(at, Vec3::new(chance.between(9.0, 16.0), chance.between(4.0, 6.5), 3.0)),
        1 => lump(at, Vec3::new(chance.between(30.0, 55.0), chance.between(28.0, 45.0), 2.0)),
        2 => (0..6).for_each(|_| lump(at + chance.within(Vec2::splat(40.0)), Vec3::splat(chance.between(1.0, 3.0)))),
        _ => {
            let (half, radius) = (chance.direction() * chance.between(20.0, 45.0), chance.between(5.0, 9.0));
            let ends = [(at - half).extend(radius), (at + half).extend(radius)];
            out.push(Solid::capsule(ends, [radius; 2], paint, Part::Clutter));
        }
    }
}
