//! Optical flow: following points from one frame to another, and telling how the camera has moved.

use anyhow::Result;
use glam::{Affine2, Vec2};
use image::{GrayImage, RgbImage};

use crate::network::size_of;
use crate::pixels;
pub use crate::pixels::{corners, follow};

const LANDMARK_PIXELS: f32 = 640.0 * 360.0;

/// A frame's corners, by which a later frame can be laid over it.
pub struct Landmarks {
    gray: GrayImage,
    points: Vec<Vec2>,
    zoom: f32,
}

impl Landmarks {
    pub fn of(image: &RgbImage) -> Result<Self> {
        let zoom = (LANDMARK_PIXELS / size_of(image).element_product()).sqrt().min(1.0);
        let gray = small_gray(image, zoom)?;
        Ok(Self { points: corners(&gray, None, 250, 9.0)?, gray, zoom })
    }

    /// Takes points of the earlier frame to this one, if enough of the scene agrees on how.
    pub(crate) fn find_in(&self, image: &RgbImage, guess: Affine2) -> Result<Option<Affine2>> {
        let mut gray = small_gray(image, self.zoom)?;
        // Flow assumes that brightness stays the same.
        let total = |gray: &GrayImage| gray.iter().map(|&level| f32::from(level)).sum::<f32>().max(1.0);
        let gain = total(&self.gray) / total(&gray);
        gray.iter_mut().for_each(|level| *level = (f32::from(*level) * gain) as u8);

        let guesses: Vec<Vec2> =
            self.points.iter().map(|&at| guess.transform_point2(at / self.zoom) * self.zoom).collect();
        let moved = follow(&self.gray, &gray, &self.points, &guesses, 21)?;
        let (from, to): (Vec<Vec2>, Vec<Vec2>) =
            self.points.iter().zip(moved).filter_map(|(&at, moved)| Some((at / self.zoom, moved? / self.zoom))).unzip();
        if from.len() < 8 {
            return Ok(None);
        }
        let fit = pixels::fit_similarity(&from, &to, 0.7 / self.zoom)?;
        Ok(fit.filter(|&(_, agreeing)| agreeing >= (self.points.len() / 6).max(8)).map(|(fit, _)| fit))
    }
}

fn small_gray(image: &RgbImage, zoom: f32) -> Result<GrayImage> {
    let size = (size_of(image) * zoom).round();
    pixels::to_gray(&pixels::resize(image, size.x as u32, size.y as u32)?)
}
