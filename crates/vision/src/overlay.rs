//! Drawing what was seen over the picture.

use glam::Vec2;
use image::{Rgb, RgbImage};
use imageproc::drawing::{draw_filled_circle_mut, draw_hollow_circle_mut, draw_line_segment_mut};

pub const WHITE: [u8; 3] = [255; 3];

/// A different bright colour for each number.
pub fn distinct(index: usize) -> [u8; 3] {
    [[255, 60, 60], [40, 220, 60], [70, 140, 255], [255, 220, 0], [255, 80, 255], [0, 230, 230], [255, 150, 30]]
        [index % 7]
}

pub fn path(image: &mut RgbImage, points: &[Vec2], radius: f32, color: [u8; 3]) {
    for link in points.windows(2) {
        draw_line_segment_mut(image, link[0].into(), link[1].into(), Rgb(color));
        let steps = if radius >= 1.0 { link[0].distance(link[1]).ceil() as usize } else { 0 };
        for at in (0..steps).map(|step| link[0].lerp(link[1], step as f32 / steps as f32).round()) {
            draw_filled_circle_mut(image, at.as_ivec2().into(), radius as i32, Rgb(color));
        }
    }
}

/// A bold ring for a sure reading, and a thin one for a doubtful.
pub fn ring(image: &mut RgbImage, at: Vec2, radius: f32, color: [u8; 3], sure: bool) {
    for extra in 0..if sure { 4 } else { 1 } {
        draw_hollow_circle_mut(image, at.round().as_ivec2().into(), radius as i32 + extra, Rgb(color));
    }
}

pub fn dimmed(image: &RgbImage) -> RgbImage {
    imageproc::map::map_subpixels(image, |level| level / 2)
}
