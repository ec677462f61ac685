//! How an example for a leads network is filmed, and then made into the square view that the network is shown.

use anyhow::Result;
use glam::{FloatExt, UVec2, Vec2, Vec3};
use sim::Random;
use sim::render::{Camera, Shot};
use vision::pixels;

pub const SIDE: u32 = 128;

/// What is wanted of a close-up.
pub struct Viewpoint {
    pub wide: Camera,
    /// How wide a cord that runs down the view is.
    pub cord_px: f32,
    /// How much more the view is magnified down than across.
    pub stretch: f32,
    /// The camera's pixels for each of the view's, across.
    detail: f32,
    /// It is of the whole picture, room and all.
    pub is_a_glance: bool,
}

pub struct CloseUp {
    pub camera: Camera,
    /// From the camera's pixels to the view's.
    zoom: Vec2,
}

impl Viewpoint {
    pub fn from_above(rng: &mut Random, length_mm: f32) -> Self {
        let cord_px = if rng.odds(0.78) { rng.scale(3.2, 6.2) } else { rng.scale(1.5, 9.0) };
        let tilt = rng.between(0.0, 1.0).powi(2) * 60.0;
        let wide = Camera::new(rng, [1280, 720], 2.0 * length_mm, tilt);
        let detail = if cord_px > 3.2 && rng.odds(0.3) { rng.between((2.3 / cord_px).max(0.5), 0.9) } else { 1.0 };
        Self { wide, cord_px, stretch: 1.0, detail, is_a_glance: false }
    }

    /// The stretch undoes the foreshortening, as far as that is guessed rightly.
    pub fn from_the_edge(rng: &mut Random, length_mm: f32) -> Self {
        let (span_mm, tilt) = (rng.between(1.2, 2.0) * length_mm, rng.between(28.0, 60.0));
        let further_off = Camera::new(rng, [1280, 720], span_mm, tilt);
        let wide = if rng.odds(0.2) { further_off } else { Camera::at_the_edge(rng, [1280, 720], 1.2 * length_mm) };
        if rng.odds(0.14) {
            return Self { wide, cord_px: rng.scale(1.2, 4.0), stretch: 1.0, detail: 1.0, is_a_glance: true };
        }
        let stretch = (wide.tilt().cos().recip() * rng.scale(0.7, 1.12)).max(1.0);
        let cord_px = if rng.odds(0.85) { rng.scale(2.7, 4.8) } else { rng.scale(2.0, 6.5) };
        let detail = rng.scale((2.4 / cord_px).min(1.0), 1.0).lerp(stretch, rng.pick(&[0.0, 0.3, 0.6, 1.0]));
        Self { wide, cord_px, stretch, detail, is_a_glance: false }
    }

    pub fn close_up(&self, focus: Vec3, cord_radius_mm: f32) -> CloseUp {
        let size = (SIDE as f32 * self.detail / Vec2::new(1.0, self.stretch)).round();
        let zoom = self.detail * self.cord_px / (2.0 * cord_radius_mm * self.wide.px_per_mm(focus));
        CloseUp { camera: self.wide.close_up(focus, zoom, size.as_uvec2().into()), zoom: SIDE as f32 / size }
    }
}

impl CloseUp {
    pub fn project(&self, point: Vec3) -> Vec2 {
        (self.camera.project(point) + 0.5) * self.zoom - 0.5
    }

    /// Across the view.
    pub fn px_per_mm(&self, point: Vec3) -> f32 {
        self.camera.px_per_mm(point) * self.zoom.x
    }

    pub fn view_of(&self, shot: &Shot) -> Result<Shot> {
        let part = |pixel: u32| {
            let at = ((UVec2::new(pixel % SIDE, pixel / SIDE).as_vec2() + 0.5) / self.zoom).as_uvec2();
            shot.parts[(at.y * self.camera.width + at.x) as usize]
        };
        Ok(Shot { image: pixels::resize(&shot.image, SIDE, SIDE)?, parts: (0..SIDE * SIDE).map(part).collect() })
    }
}
