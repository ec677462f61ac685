//! The operations of [`crate::pixels`] without OpenCV. Each is described beside its native twin.

use anyhow::{Result, ensure};
use glam::{Affine2, UVec2, Vec2, Vec3};
use image::codecs::jpeg::JpegEncoder;
use image::{GrayImage, Luma, Rgb, RgbImage};
use imageproc::filter::{box_filter, separable_filter};
use imageproc::map::map_subpixels;

pub use super::flow::{corners, fit_similarity, follow};
use crate::pixels::Rect;

/// With the weights of BT.601, as the networks were trained. `image` has those of sRGB.
pub fn to_gray(image: &RgbImage) -> Result<GrayImage> {
    let level = |x, y| Luma([(levels(image[(x, y)]).dot(Vec3::new(0.299, 0.587, 0.114)) + 0.5) as u8]);
    Ok(GrayImage::from_fn(image.width(), image.height(), level))
}

fn levels(pixel: Rgb<u8>) -> Vec3 {
    Vec3::from(pixel.0.map(f32::from))
}

pub fn resize_through(image: &RgbImage, part: Rect, sizes: &[UVec2]) -> Result<RgbImage> {
    let is_inside = part.x + part.width <= image.width() && part.y + part.height <= image.height();
    ensure!(is_inside && part.width > 0 && part.height > 0, "that part is not in the picture");
    let part = image::imageops::crop_imm(image, part.x, part.y, part.width, part.height).to_image();
    Ok(sizes.iter().fold(part, |last, &size| interpolate(&last, size)))
}

/// `image` would widen its filter when it shrinks, and so give the networks softer cords.
fn interpolate(image: &RgbImage, size: UVec2) -> RgbImage {
    let step = UVec2::from(image.dimensions()).as_vec2() / size.as_vec2();
    RgbImage::from_fn(size.x, size.y, |x, y| between(image, (UVec2::new(x, y).as_vec2() + 0.5) * step - 0.5))
}

/// From the four nearest pixels.
fn between(image: &RgbImage, at: Vec2) -> Rgb<u8> {
    let (at, last) = (at.max(Vec2::ZERO), UVec2::from(image.dimensions()) - 1);
    let (low, high, part) = (at.as_uvec2().min(last), (at.as_uvec2() + 1).min(last), at.fract());
    let row = |y| levels(image[(low.x, y)]).lerp(levels(image[(high.x, y)]), part.x);
    Rgb((row(low.y).lerp(row(high.y), part.y) + 0.5).to_array().map(|level| level as u8))
}

pub fn warp(image: &RgbImage, new_from_old: Affine2) -> Result<RgbImage> {
    let (old_from_new, size) = (new_from_old.inverse(), UVec2::from(image.dimensions()));
    Ok(RgbImage::from_fn(size.x, size.y, |x, y| {
        let at = old_from_new.transform_point2(UVec2::new(x, y).as_vec2());
        let is_inside = at.cmpge(Vec2::splat(-0.5)).all() && at.cmple(size.as_vec2() - 0.5).all();
        if is_inside { between(image, at) } else { Rgb([0; 3]) }
    }))
}

pub fn box_blur(image: &GrayImage, side_px: i32) -> Result<GrayImage> {
    let reach = side_px.unsigned_abs() / 2;
    Ok(box_filter(image, reach, reach))
}

pub fn gaussian_blur(image: &RgbImage, (across_px, down_px): (f32, f32)) -> Result<RgbImage> {
    let reach = (across_px.max(down_px) * 2.5).ceil() as i32;
    let kernel = |sigma: f32| {
        let bell = (-reach..=reach).map(|offset| (-0.5 * (offset as f32 / sigma).powi(2)).exp());
        let total: f32 = bell.clone().sum();
        bell.map(|weight| weight / total).collect::<Vec<_>>()
    };
    // On bytes, each of the two passes would round down.
    let blurred = separable_filter(&map_subpixels(image, f32::from), &kernel(across_px), &kernel(down_px));
    Ok(map_subpixels(&blurred, |level: f32| level.round() as u8))
}

pub fn to_jpeg(image: &RgbImage, quality: i32) -> Result<Vec<u8>> {
    let mut jpeg = Vec::new();
    image.write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, quality.try_into()?))?;
    Ok(jpeg)
}

pub fn from_jpeg(jpeg: &[u8]) -> Result<RgbImage> {
    Ok(image::load_from_memory(jpeg)?.into_rgb8())
}
