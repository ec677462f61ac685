//! What a camera does to its frames: repeats and lost focus.

use base::source::Frame;
use image::RgbImage;

use super::clarity::LONGEST_BLUR_S;
use crate::network::Region;

/// A stream that stands still for longer than this is showing a still table.
const LONGEST_REPEAT_S: f64 = 0.45;
/// So many points of the small view moved, and things do not stop dead.
const BRISK: usize = 25;
const BLURRED: f32 = 0.3;

#[derive(Default)]
pub struct Repeats {
    /// The last frame that was no repeat, if something moved briskly in it.
    brisk: Option<Frame>,
}

impl Repeats {
    /// `moving` counts the points of the small view that have changed.
    pub fn is_one(&mut self, frame: &Frame, moving: usize) -> bool {
        // Even a still table has fresh noise in a fresh frame.
        let is_repeated = |was: &Frame| {
            let levels = frame.image.iter().zip(was.image.iter()).step_by(61);
            4 * levels.map(|(now, was)| usize::from(now.abs_diff(*was))).sum::<usize>() < frame.image.len() / 61
        };
        if moving == 0 && self.brisk.as_ref().is_some_and(|was| frame.t - was.t < LONGEST_REPEAT_S && is_repeated(was))
        {
            return true;
        }
        self.brisk = (moving >= BRISK).then(|| frame.clone());
        false
    }
}

/// Notices a picture that is softer than it was. One that stays so is as sharp as it will get.
#[derive(Default)]
pub struct Focus {
    usual: f32,
    sharp_s: f64,
}

impl Focus {
    pub fn is_lost(&mut self, t: f64, image: &RgbImage, window: Region) -> bool {
        let Some(sharpness) = sharpness(image, window) else { return false };
        let is_soft = sharpness < BLURRED * self.usual;
        if is_soft && t - self.sharp_s < LONGEST_BLUR_S {
            return true;
        }
        self.usual += (sharpness - self.usual) * if is_soft || self.usual == 0.0 { 1.0 } else { 0.1 };
        self.sharp_s = t;
        false
    }
}

/// How much of the plain edges' contrast lies within a pixel or two, which is much the same whatever is in view.
fn sharpness(image: &RgbImage, window: Region) -> Option<f32> {
    let step = (window.size().y as u32 / 360).max(1);
    let (low, high) = ((window.low + 4.0 * step as f32).as_uvec2(), (window.high - 4.0 * step as f32).as_uvec2());
    let (mut fine, mut coarse, mut edges) = (0.0, 0.0, 0);
    for y in (low.y..high.y).step_by(4 * step as usize) {
        for x in (low.x..high.x).step_by(2 * step as usize) {
            let level = |x: u32| f32::from(image.get_pixel(x, y)[1]);
            let bend = |reach: u32| (2.0 * level(x) - level(x - reach) - level(x + reach)).powi(2);
            if bend(4 * step) > 30.0 * 30.0 {
                (fine, coarse, edges) = (fine + bend(step), coarse + bend(4 * step), edges + 1);
            }
        }
    }
    (edges >= 20).then(|| fine / coarse)
}

#[cfg(test)]
mod tests {
    use image::imageops;

    use super::*;

    fn tiles() -> RgbImage {
        RgbImage::from_fn(640, 360, |x, y| [if (x / 37 + y / 37) % 2 == 0 { 60 } else { 200 }; 3].into())
    }

    #[test]
    fn lost_focus_is_waited_out_but_not_for_ever() {
        let (mut focus, sharp) = (Focus::default(), tiles());
        let (soft, whole) = (imageops::blur(&sharp, 3.0), Region::whole(&sharp));
        let frames = [(0.0, &sharp), (0.1, &soft), (0.7, &sharp), (0.8, &soft), (3.0, &soft), (3.1, &soft)];
        assert_eq!(frames.map(|(t, image)| focus.is_lost(t, image, whole)), [false, true, false, true, false, false]);
    }
}
