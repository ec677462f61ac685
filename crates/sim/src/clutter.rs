//! Things on the table that are no part of the game.

use glam::{Mat3, Vec2, Vec3};

use super::Random;
use super::random::hsv;
use super::render::{Paint, Part, Print, Solid};

/// A sweet, a crayon, a coaster or a heap of crumbs.
pub fn something(rng: &mut Random, at: Vec2, out: &mut Vec<Solid>) {
    let color = if rng.odds(0.5) { rng.vivid() } else { rng.color() };
    let paint = Paint { flatness: rng.between(0.0, 1.0), ..Paint::new(color, rng.between(0.0, 0.4)) };
    let turn = Mat3::from_rotation_z(rng.angle());
    let mut lump = |at: Vec2, half_size: Vec3| {
        out.push(Solid::ellipsoid(at.extend(half_size.z), turn, half_size, paint, Part::Clutter))
    };
    match rng.below(4) {
        0 => lump(at, Vec3::new(rng.between(9.0, 16.0), rng.between(4.0, 6.5), 3.0)),
        1 => lump(at, Vec3::new(rng.between(30.0, 55.0), rng.between(28.0, 45.0), 2.0)),
        2 => (0..6).for_each(|_| lump(at + rng.within(Vec2::splat(40.0)), Vec3::splat(rng.between(1.0, 3.0)))),
        _ => {
            let (half, radius) = (rng.direction() * rng.between(20.0, 45.0), rng.between(5.0, 9.0));
            let ends = [(at - half).extend(radius), (at + half).extend(radius)];
            out.push(Solid::capsule(ends, [radius; 2], paint, Part::Clutter));
        }
    }
}

/// The same, or what a family leaves beside a game: a cup, a phone, a pencil, a token, a brick or a soft toy.
pub fn anything(rng: &mut Random, at: Vec2, out: &mut Vec<Solid>) {
    let color = if rng.odds(0.5) { rng.vivid() } else { rng.color() };
    let (paint, other) = (Paint::new(color, rng.between(0.0, 0.4)), Paint::new(rng.color(), 0.1));
    let (along, flat) = (rng.direction(), Paint { flatness: 1.0, ..paint });
    let mut rod = |from: Vec2, to: Vec2, height: f32, radius: f32, paint: Paint| {
        let ends = [from, to].map(|end| (at + along.rotate(end)).extend(height));
        out.push(Solid::capsule(ends, [radius; 2], paint, Part::Clutter));
    };
    match rng.below(9) {
        0 => {
            let radius = rng.between(28.0, 42.0);
            rod(Vec2::ZERO, Vec2::ZERO, radius, radius, paint);
            rod(Vec2::ZERO, Vec2::ZERO, 1.5 * radius, 0.8 * radius, Paint { flatness: 1.0, ..other });
            rod(Vec2::X * radius, Vec2::X * (radius + 18.0), radius, 6.0, paint);
        }
        1 => {
            let (ink, size_mm) = (rng.vivid(), rng.scale(8.0, 40.0));
            let screen = Paint { print: Print::any(rng, ink, size_mm), ..flat };
            rod(Vec2::X * -35.0, Vec2::X * 35.0, -24.0, 33.0, screen);
        }
        2 => {
            let (half, radius) = (Vec2::X * rng.between(35.0, 85.0), rng.between(3.5, 5.5));
            rod(-half, half, radius, radius, paint);
            rod(half, half + Vec2::X * 9.0, radius, 0.6 * radius, other);
        }
        3 => {
            let bone = Paint { color: hsv(42.0, rng.between(0.0, 0.3), 0.95), ..flat };
            let (half, knob) = (rng.between(12.0, 22.0), rng.between(3.5, 6.0));
            rod(Vec2::X * -half, Vec2::X * half, 0.0, 0.8 * knob, bone);
            [-half, half]
                .into_iter()
                .for_each(|x| rod(Vec2::new(x, -0.7 * knob), Vec2::new(x, 0.7 * knob), 0.0, knob, bone));
        }
        4 => {
            let half = Vec2::X * rng.between(8.0, 16.0);
            [-4.0, 0.0, 4.0].into_iter().for_each(|y| rod(Vec2::Y * y - half, Vec2::Y * y + half, 4.0, 4.0, flat));
        }
        5 => {
            for part in 0..5 {
                let (middle, radius) = (rng.within(Vec2::splat(45.0)), rng.between(18.0, 40.0));
                rod(middle, middle * 1.2, radius, radius, if part == 0 { other } else { paint });
            }
        }
        _ => something(rng, at, out),
    }
}
