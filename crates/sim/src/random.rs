//! Seeded random choices.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

pub struct Random(StdRng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(StdRng::seed_from_u64(seed))
    }

    pub fn seed(&mut self) -> u64 {
        self.0.random()
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.random::<f32>()
    }

    /// Evenly spread in ratio, as sizes are.
    pub fn scale(&mut self, low: f32, high: f32) -> f32 {
        self.between(low.ln(), high.ln()).exp()
    }

    pub fn around(&mut self, reach: f32) -> f32 {
        self.between(-reach, reach)
    }

    pub fn normal(&mut self) -> f32 {
        (-2.0 * self.between(1e-6, 1.0).ln()).sqrt() * self.angle().cos()
    }

    pub fn odds(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count)
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        rand::seq::SliceRandom::shuffle(items, &mut self.0);
    }

    pub fn angle(&mut self) -> f32 {
        self.between(0.0, TAU)
    }

    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.angle())
    }

    pub fn within(&mut self, reach: Vec2) -> Vec2 {
        Vec2::new(self.around(reach.x), self.around(reach.y))
    }

    /// Any colour, greys as likely as vivid ones.
    pub fn color(&mut self) -> Vec3 {
        let saturation = if self.odds(0.35) { self.between(0.0, 0.15) } else { self.between(0.1, 0.95) };
        hsv(self.between(0.0, 360.0), saturation, self.between(0.08, 1.0))
    }

    pub fn vivid(&mut self) -> Vec3 {
        hsv(self.between(0.0, 360.0), self.between(0.45, 0.95), self.between(0.6, 1.0))
    }

    pub fn wood(&mut self) -> Vec3 {
        let value = self.between(0.3, 0.95);
        hsv(self.between(16.0, 44.0), self.between(0.25, 1.1 - 0.55 * value), value)
    }

    pub fn tint(&mut self, reach: f32) -> Vec3 {
        Vec3::ONE + Vec3::new(self.around(reach), self.around(reach), self.around(reach))
    }

    /// Another maker's shade of a colour given as hue, saturation and value.
    pub fn shade_of(&mut self, [hue, saturation, value]: [f32; 3], hue_reach: f32) -> Vec3 {
        hsv(hue + self.around(hue_reach), saturation + self.around(0.13), value * self.between(0.8, 1.1))
    }
}

pub fn hsv(hue_degrees: f32, saturation: f32, value: f32) -> Vec3 {
    let channel = |offset: f32| {
        let k = (offset + hue_degrees / 60.0).rem_euclid(6.0);
        1.0 - saturation.clamp(0.0, 1.0) * k.min(4.0 - k).clamp(0.0, 1.0)
    };
    Vec3::new(channel(5.0), channel(3.0), channel(1.0)) * value.min(1.0)
}
