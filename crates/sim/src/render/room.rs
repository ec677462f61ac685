//! Where the table ends, and the room that a camera at its edge sees beyond it.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use image::RgbImage;

use super::surface::sample_mirrored;
use super::{Camera, Surface};
use crate::Random;

const FLOOR_MM: f32 = -700.0;

#[derive(Clone)]
pub struct Room {
    /// The table's far left and near right corners, before it is turned.
    corners: [Vec2; 2],
    rounding_mm: f32,
    turn: Vec2,
    /// The width and brightness of the table's rim.
    rim: (f32, f32),
    backdrop: Backdrop,
    brightness: f32,
}

#[derive(Clone)]
enum Backdrop {
    /// With its pixels to the radian, and where its middle is.
    Photo(Arc<RgbImage>, f32, Vec2),
    Built {
        floor: Box<Surface>,
        wall: Box<Surface>,
        wall_mm: f32,
        furniture: Vec<(Vec2, Vec2, Surface)>,
    },
}

impl Room {
    /// A table that reaches at least `least_mm` from its middle, and back to the camera's stand.
    pub fn random(rng: &mut Random, camera: &Camera, least_mm: Vec2, photos: &[Arc<RgbImage>]) -> Self {
        let [left, right, far] = [least_mm.x, least_mm.x, least_mm.y].map(|least| least + rng.between(0.0, 200.0));
        let backdrop = if !photos.is_empty() && rng.odds(0.65) {
            Backdrop::Photo(rng.pick(photos), rng.scale(250.0, 700.0), rng.within(Vec2::splat(500.0)))
        } else {
            let thing = |rng: &mut Random| {
                let half_size = Vec2::new(rng.scale(0.01, 0.25), rng.scale(0.03, 0.3));
                (rng.within(Vec2::new(0.9, 0.5)), half_size, Surface::any(rng, photos, Vec2::ZERO, 900.0))
            };
            Backdrop::Built {
                floor: Surface::any(rng, photos, Vec2::ZERO, 2000.0).into(),
                wall: Surface::random(rng).into(),
                wall_mm: rng.between(1200.0, 3500.0),
                furniture: (0..rng.below(9)).map(|_| thing(rng)).collect(),
            }
        };
        Self {
            corners: [Vec2::new(-left, -far), Vec2::new(right, camera.position.y.max(least_mm.y) + 60.0)],
            rounding_mm: rng.pick(&[5.0, 30.0, 100.0, far.min(left).min(right)]),
            turn: Vec2::from_angle(rng.around(0.25)),
            rim: (rng.scale(2.0, 25.0), rng.pick(&[1.0, 1.0, 0.4, 0.7, 1.3])),
            backdrop,
            brightness: rng.scale(0.35, 1.3),
        }
    }

    /// Negative on the table.
    fn past_the_edge_mm(&self, at: Vec2) -> f32 {
        let [low, high] = self.corners;
        let out = (self.turn.rotate(at) - low.midpoint(high)).abs() - (high - low) / 2.0 + self.rounding_mm;
        out.max(Vec2::ZERO).length() + out.max_element().min(0.0) - self.rounding_mm
    }

    /// The table's edge in a direction from the middle of the game.
    pub fn edge_towards(&self, direction: Vec2) -> Vec2 {
        let steps = (0..400).map(|step| direction * 5.0 * step as f32);
        steps.take_while(|&at| self.past_the_edge_mm(at) < 0.0).last().unwrap_or_default()
    }

    /// How the rim shades a point of the table, or `None` beyond it.
    pub(super) fn shade_on_table(&self, at: Vec2) -> Option<f32> {
        let past_mm = self.past_the_edge_mm(at);
        (past_mm < 0.0).then_some(if past_mm > -self.rim.0 { self.rim.1 } else { 1.0 })
    }

    /// What a ray from the camera shows if it misses the table.
    pub(super) fn color_along(&self, camera: &Camera, ray: Vec3) -> Vec3 {
        let level = ray.xy().length().max(1e-3);
        let angles = Vec2::new(ray.x.atan2(-ray.y), -(ray.z / level).atan());
        let color = match &self.backdrop {
            Backdrop::Photo(photo, scale, middle) => sample_mirrored(photo, *middle - angles * *scale),
            Backdrop::Built { floor, wall, wall_mm, furniture } => {
                let to_floor_mm = (FLOOR_MM - camera.position.z) / ray.z.min(-1e-3) * level;
                let is_in_front = |(middle, half_size, _): &&(Vec2, Vec2, Surface)| {
                    (angles - *middle - Vec2::Y * 0.3).abs().cmplt(*half_size).all()
                };
                match furniture.iter().find(is_in_front) {
                    Some((_, _, cover)) => cover.color_at(angles * 900.0),
                    None if to_floor_mm < *wall_mm => floor.color_at(ray.xy() / level * to_floor_mm),
                    None => wall.color_at(angles * 0.3 * *wall_mm),
                }
            }
        };
        color * self.brightness
    }
}
