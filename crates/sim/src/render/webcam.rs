//! What a cheap camera does to a clean picture.

use anyhow::Result;
use glam::Vec3;
use image::RgbImage;
use vision::pixels;

use crate::Random;

#[derive(Clone)]
pub struct Webcam {
    /// Exposure and white balance.
    pub gain: Vec3,
    pub gamma: f32,
    pub blur_px: (f32, f32),
    pub noise: f32,
    pub jpeg_quality: Option<i32>,
    /// How strongly edges are given a halo.
    pub sharpening: f32,
    pub saturation: f32,
}

impl Webcam {
    pub fn random(rng: &mut Random) -> Self {
        let (warmth, blur) = (rng.normal().clamp(-2.0, 2.0) * 0.06, rng.scale(0.35, 1.15));
        Self {
            gain: Vec3::new(1.0 + warmth, 1.0, 1.0 - 1.3 * warmth) * rng.tint(0.03) * rng.between(0.65, 1.2),
            gamma: rng.scale(0.8, 1.25),
            blur_px: (blur * rng.scale(0.85, 1.2), blur),
            noise: rng.scale(0.5, 6.0),
            jpeg_quality: rng.odds(0.8).then(|| rng.between(55.0, 95.0) as i32),
            sharpening: 0.0,
            saturation: 1.0,
        }
    }

    pub fn fair(rng: &mut Random) -> Self {
        let gain = rng.tint(0.02);
        Self {
            gain,
            gamma: 1.0,
            blur_px: (0.55, 0.55),
            noise: 1.5,
            jpeg_quality: None,
            sharpening: 0.0,
            saturation: 1.0,
        }
    }

    fn enhance(&self, image: &mut RgbImage) {
        let soft = if self.sharpening > 0.0 { image::imageops::fast_blur(image, 1.6) } else { image.clone() };
        for (pixel, soft) in image.pixels_mut().zip(soft.pixels()) {
            let [sharp, soft] = [*pixel, *soft].map(|pixel| Vec3::from(pixel.0.map(f32::from)));
            let grey = Vec3::splat(sharp.element_sum() / 3.0);
            let halo = self.sharpening * (sharp - soft).element_sum() / 3.0;
            pixel.0 = (grey.lerp(sharp, self.saturation) + halo + 0.5).to_array().map(|level| level as u8);
        }
    }

    /// The same camera a moment later, after its automatic settings have moved.
    pub fn drifted(&self, rng: &mut Random, amount: f32) -> Self {
        Self { gain: self.gain * rng.tint(0.35 * amount) * (1.0 + rng.around(amount)), ..self.clone() }
    }

    pub fn capture(&self, clean: &RgbImage, rng: &mut Random) -> Result<RgbImage> {
        let mut image = pixels::gaussian_blur(clean, self.blur_px)?;
        if (self.sharpening, self.saturation) != (0.0, 1.0) {
            self.enhance(&mut image);
        }

        let curve: Vec<i16> = (0..256).map(|level| ((level as f32 / 255.0).powf(self.gamma) * 255.0) as i16).collect();
        let speckle: Vec<i16> = (0..4096).map(|_| (rng.normal() * self.noise).round() as i16).collect();
        for row in image.chunks_mut(768) {
            for (value, speck) in row.iter_mut().zip(&speckle[rng.below(4096 - 768)..]) {
                *value = (curve[usize::from(*value)] + speck).clamp(0, 255) as u8;
            }
        }
        let Some(quality) = self.jpeg_quality else { return Ok(image) };
        pixels::from_jpeg(&pixels::to_jpeg(&image, quality)?)
    }
}
