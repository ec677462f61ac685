//! A pinhole camera with a distorting lens. The table is the plane z = 0, in millimetres.

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles};

use crate::Random;

#[derive(Clone)]
pub struct Camera {
    pub width: u32,
    pub height: u32,
    pub position: Vec3,
    /// Columns: right, down, forward.
    pub axes: Mat3,
    pub focal_px: f32,
    centre_px: Vec2,
    distortion: f32,
}

impl Camera {
    /// Looks at the origin, `tilt_degrees` from straight down, and sees `span_mm` across there.
    pub fn new(rng: &mut Random, [width, height]: [u32; 2], span_mm: f32, tilt_degrees: f32) -> Self {
        let focal_px = width as f32 * rng.between(0.7, 1.1);
        Self::aimed(rng, [width, height], focal_px, span_mm * focal_px / width as f32, tilt_degrees)
    }

    /// A phone, tablet or laptop that stands at the table's edge, and sees at least `span_mm` across the game.
    pub fn at_the_edge(rng: &mut Random, size: [u32; 2], span_mm: f32) -> Self {
        let tilt_degrees = rng.between(45.0, 65.0);
        let focal_px = size[0].max(size[1]) as f32 * rng.between(0.62, 0.95);
        // Whoever cannot see the whole game raises the stand, and then moves it back.
        let least_mm = span_mm * focal_px / size[0] as f32;
        let distance_mm = (rng.between(250.0, 450.0) / tilt_degrees.to_radians().cos()).max(least_mm);
        let tilt_degrees = tilt_degrees.max((450.0 / distance_mm).min(1.0).acos().to_degrees());
        Self::aimed(rng, size, focal_px, distance_mm, tilt_degrees.min(65.0))
    }

    fn aimed(rng: &mut Random, [width, height]: [u32; 2], focal_px: f32, distance_mm: f32, tilt_degrees: f32) -> Self {
        let axes = Mat3::from_rotation_x(-tilt_degrees.to_radians())
            * Mat3::from_rotation_y(rng.around(0.05))
            * Mat3::from_diagonal(Vec3::new(1.0, 1.0, -1.0))
            * Mat3::from_rotation_z(rng.around(0.06));
        let position = -axes.z_axis * distance_mm;
        let centre_px = Vec2::new(width as f32 - 1.0, height as f32 - 1.0) / 2.0;
        Self { width, height, position, axes, focal_px, centre_px, distortion: rng.between(-0.04, 0.08) }
    }

    /// The same view magnified, and cut to a size around `focus`.
    pub fn close_up(&self, focus: Vec3, zoom: f32, [width, height]: [u32; 2]) -> Self {
        let centre_px = (self.centre_px - self.project(focus)) * zoom + Vec2::new(width as f32, height as f32) / 2.0;
        Self { width, height, focal_px: self.focal_px * zoom, centre_px, ..self.clone() }
    }

    /// In radians from straight down.
    pub fn tilt(&self) -> f32 {
        (-self.axes.z_axis.z).acos()
    }

    /// The same view after a knock.
    pub fn bumped(&self, shift_px: Vec2) -> Self {
        Self { centre_px: self.centre_px + shift_px, ..self.clone() }
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32)
    }

    pub fn depth(&self, point: Vec3) -> f32 {
        (point - self.position).dot(self.axes.z_axis).max(30.0)
    }

    /// Whether a ball is wholly before the lens, where it can be drawn.
    pub fn has_in_front(&self, centre: Vec3, radius_mm: f32) -> bool {
        self.depth(centre) > 30.0 + radius_mm
    }

    pub fn px_per_mm(&self, point: Vec3) -> f32 {
        self.focal_px / self.depth(point)
    }

    pub fn project(&self, point: Vec3) -> Vec2 {
        let ideal = (self.axes.transpose() * (point - self.position)).xy() / self.depth(point);
        let bent = (0..3).fold(ideal, |bent, _| ideal / self.stretch(bent));
        self.centre_px + bent * self.focal_px
    }

    pub fn sees(&self, point: Vec3, margin_px: f32) -> bool {
        let at = self.project(point);
        at.min_element() >= margin_px && (self.size() - at).min_element() >= margin_px
    }

    /// The direction seen at a pixel, one unit deep.
    pub fn ray(&self, pixel: Vec2) -> Vec3 {
        let bent = (pixel - self.centre_px) / self.focal_px;
        self.axes * (bent * self.stretch(bent)).extend(1.0)
    }

    pub fn on_table(&self, pixel: Vec2) -> Vec2 {
        let ray = self.ray(pixel);
        (self.position + ray * self.position.z / (-ray.z).max(0.05)).xy()
    }

    fn stretch(&self, bent: Vec2) -> f32 {
        1.0 + self.distortion * bent.length_squared().min(1.0)
    }
}
