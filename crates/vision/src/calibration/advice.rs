//! What to change about the camera and the light.

use anyhow::Result;
use glam::Vec2;
use image::RgbImage;

use crate::calibration::{Caution, Perspective, Pieces, Profile, Spread};
use crate::network::size_of;
use crate::scene::Obstruction;
use crate::{color, pixels, scene};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Advice {
    TooDark,
    Glare,
    Blurred,
    TooFar,
    TooSteep,
    NoPieces,
    /// Some pieces are missing or touch the picture's edge. The rest lie this way from its middle: -1, 0 or 1
    /// across and down.
    OutOfView {
        across: i8,
        down: i8,
    },
}

/// Looks at a picture with the pieces laid out. No advice means that all is well.
pub fn advise<P: Pieces>(image: &RgbImage) -> Result<Vec<Advice>> {
    let (profile, picture) = (Profile::embedded(), size_of(image));
    let gray = pixels::to_gray(image)?;
    let burnt_share = gray.iter().filter(|&&level| level > 252).count() as f32 / gray.len() as f32;
    let Spread { pieces, alike, wanted, is_small } = P::spread(image, &profile)?;

    let mut advice = Vec::new();
    advice.extend((Caution::about_light(image) == Some(Caution::Dark)).then_some(Advice::TooDark));
    advice.extend((burnt_share > 0.04).then_some(Advice::Glare));
    if pieces.len() < wanted.min(3) {
        let is_blurred = scene::flaw_of(image)? == Some(Obstruction::Blurred);
        advice.push(if is_blurred { Advice::Blurred } else { Advice::NoPieces });
        return Ok(advice);
    }
    let sharpness = color::median(pieces.iter().map(|&(at, size)| sharpness(&gray, at, size))).unwrap_or(1.0);
    advice.extend((sharpness < 0.16).then_some(Advice::Blurred));
    advice.extend(is_small.then_some(Advice::TooFar));
    let steepest = P::STEEPEST_DEGREES;
    advice.extend((Perspective::fit(&[(0.04, alike)], picture).tilt_degrees() > steepest).then_some(Advice::TooSteep));
    if pieces.len() < wanted || pieces.iter().any(|&(at, size)| at.min(picture - at).min_element() < 0.5 * size) {
        let middle = pieces.iter().map(|piece| piece.0).sum::<Vec2>() / pieces.len() as f32 / picture - 0.5;
        let [across, down] = (middle * 4.0).round().clamp(Vec2::NEG_ONE, Vec2::ONE).to_array().map(|side| side as i8);
        advice.push(Advice::OutOfView { across, down });
    }
    Ok(advice)
}

/// The steepest step across a piece, as a share of its whole contrast.
fn sharpness(gray: &image::GrayImage, at: Vec2, size_px: f32) -> f32 {
    let (step, last) = ((size_px / 60.0).max(1.0), Vec2::new(gray.width() as f32, gray.height() as f32) - 1.0);
    let level = |at: Vec2| {
        let pixel = at.clamp(Vec2::ZERO, last).as_uvec2();
        f32::from(gray.get_pixel(pixel.x, pixel.y).0[0])
    };
    let reach = (0.8 * size_px / step) as i32;
    let line = |axis: Vec2| (-reach..=reach).map(|index| level(at + axis * index as f32 * step)).collect::<Vec<f32>>();
    let lines = [line(Vec2::X), line(Vec2::Y)];
    let steepest =
        lines.iter().flat_map(|line| line.windows(2)).map(|pair| (pair[0] - pair[1]).abs()).fold(0.0, f32::max);
    let (low, high) =
        lines.iter().flatten().fold((255.0_f32, 0.0_f32), |(low, high), &level| (low.min(level), high.max(level)));
    steepest / (high - low).max(1.0)
}
