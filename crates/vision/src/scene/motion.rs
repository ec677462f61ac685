//! Which pixels of the small view differ from an earlier one's.

use glam::{Affine2, Vec2};
use image::RgbImage;

use crate::color;
use crate::network::size_of;

/// A change of this many levels is motion, not noise.
pub const MOVED_LEVELS: f32 = 16.0;
/// A change that is much the same this many pixels away is one of the light.
const SOFT_PX: usize = 3;
/// As logs.
const DEEPEST_SHADE: f32 = 0.8;
const TINT_OF_SHADE: f32 = 0.1;

pub struct Change {
    width: usize,
    /// For each pixel and channel, once exposure and white balance are allowed for.
    levels: Vec<f32>,
}

impl Change {
    pub fn between(before: &RgbImage, now: &RgbImage) -> Self {
        let pairs = || before.chunks_exact(3).zip(now.chunks_exact(3));
        let gain = [0, 1, 2].map(|channel| {
            let ratio =
                |(before, now): (&[u8], &[u8])| (f32::from(now[channel]) + 4.0) / (f32::from(before[channel]) + 4.0);
            color::median(pairs().step_by(37).map(ratio)).unwrap_or(1.0)
        });
        let change = |(before, now): (&[u8], &[u8])| {
            [0, 1, 2].map(|channel| f32::from(now[channel]) - (f32::from(before[channel]) * gain[channel]).min(255.0))
        };
        Self { width: now.width() as usize, levels: pairs().flat_map(change).collect() }
    }

    pub fn pixels(&self) -> impl Iterator<Item = usize> {
        let differs = |(_, levels): &(usize, &[f32])| levels.iter().any(|level| level.abs() > MOVED_LEVELS);
        self.levels.chunks_exact(3).enumerate().filter(differs).map(|(pixel, _)| pixel)
    }

    /// Whether a pixel's change stands out from those around it, as a piece's does and a shadow's does not.
    pub fn is_sharp(&self, pixel: usize) -> bool {
        let (x, last) = (pixel % self.width, self.levels.len() / 3 - 1);
        let around = [
            pixel - x.min(SOFT_PX),
            pixel + (self.width - 1 - x).min(SOFT_PX),
            pixel.checked_sub(SOFT_PX * self.width).unwrap_or(pixel),
            Some(pixel + SOFT_PX * self.width).filter(|&below| below <= last).unwrap_or(pixel),
        ];
        (0..3).any(|channel| {
            let usual = around.iter().map(|other| self.levels[3 * other + channel]).sum::<f32>() / 4.0;
            (self.levels[3 * pixel + channel] - usual).abs() > 0.8 * MOVED_LEVELS
        })
    }
}

/// Whether a pixel has only grown darker or lighter, as under the shadow of someone who walks past.
pub fn is_shaded(views: [&RgbImage; 2], pixel: usize) -> bool {
    let [before, now] = views.map(|view| color::from_bytes(view.as_chunks().0[pixel]) + 0.02);
    let ratio = (now / before).ln();
    ratio.abs().max_element() < DEEPEST_SHADE && color::vividness(ratio) < TINT_OF_SHADE
}

/// A small view as it would look after a knock, which is given in its own pixels.
pub fn knocked(view: &RgbImage, knock: Affine2) -> RgbImage {
    let (back, last) = (knock.inverse(), size_of(view) - 1.001);
    RgbImage::from_fn(view.width(), view.height(), |x, y| {
        let from = back.transform_point2(Vec2::new(x as f32, y as f32)).clamp(Vec2::ZERO, last);
        image::imageops::interpolate_bilinear(view, from.x, from.y).unwrap_or(*view.get_pixel(x, y))
    })
}
