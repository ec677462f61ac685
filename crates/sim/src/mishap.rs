//! What rooms and cheap cameras do to a film.

use anyhow::Result;
use glam::{Vec2, Vec3};
use image::{RgbImage, imageops};
use vision::{light, pixels};

use super::film::eased;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mishap {
    None,
    /// Bands from a lamp roll down the picture.
    Flicker,
    Exposure,
    /// A warm lamp is switched on.
    Lamp,
    Focus,
    /// Someone walks past the window.
    Shadow,
    /// A tablet plays in a corner.
    Screen,
    /// The stream repeats a frame.
    Stutter,
}

impl Mishap {
    pub const ALL: [Self; 7] =
        [Self::Flicker, Self::Exposure, Self::Lamp, Self::Focus, Self::Shadow, Self::Screen, Self::Stutter];

    /// When the frame was taken that is being sent again.
    pub fn frozen_at(self, t: f32) -> Option<f32> {
        let start = (t / 3.3).floor() * 3.3 + 2.95;
        (self == Self::Stutter && (start..start + 0.3).contains(&t)).then_some(start)
    }

    pub fn spoil(self, t: f32, mut image: RgbImage) -> Result<RgbImage> {
        let (width, height) = image.dimensions();
        match self {
            Self::Flicker => relight(&mut image, |at| Vec3::splat(1.0 + 0.06 * (14.0 * at.y + 9.0 * t).sin())),
            Self::Exposure => relight(&mut image, |_| Vec3::splat(1.0 + 0.25 * (1.7 * t).sin())),
            Self::Lamp if t > 6.0 => relight(&mut image, |_| light::warmer(0.4)),
            Self::Shadow => {
                let middle = Vec2::new(0.9 + 0.9 * (0.7 * t).cos(), 0.5 + 0.3 * (0.4 * t).sin());
                relight(&mut image, |at| Vec3::splat(0.6 + 0.4 * eased(at.distance(middle), 0.2, 0.4)));
            }
            Self::Focus if t % 4.3 > 3.8 => image = pixels::gaussian_blur(&image, [height as f32 / 180.0; 2].into())?,
            Self::Screen => {
                let shown = |x: u32, y: u32| {
                    [(2 * x + (t * 300.0) as u32) as u8, (7 * y) as u8, (t * 90.0) as u32 as u8].into()
                };
                imageops::replace(&mut image, &RgbImage::from_fn(width / 7, height / 6, shown), 4, 4);
            }
            _ => {}
        }
        Ok(image)
    }
}

/// Places are in picture heights.
fn relight(image: &mut RgbImage, gain_at: impl Fn(Vec2) -> Vec3) {
    let height = image.height() as f32;
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        let lit = Vec3::from(pixel.0.map(f32::from)) * gain_at(Vec2::new(x as f32, y as f32) / height);
        pixel.0 = lit.to_array().map(|level| level as u8);
    }
}
