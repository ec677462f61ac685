//! Whole-picture operations: OpenCV's in the native program, and our own where there is no OpenCV.

#[cfg(feature = "opencv")]
pub mod by_opencv;
pub mod portable;

use anyhow::Result;
#[cfg(feature = "opencv")]
use by_opencv as imaging;
use glam::UVec2;
use image::RgbImage;
pub use image::math::Rect;
pub use imaging::{box_blur, corners, fit_similarity, follow, from_jpeg, gaussian_blur, to_gray, to_jpeg, warp};
#[cfg(not(feature = "opencv"))]
use portable as imaging;

pub fn resize(image: &RgbImage, width: u32, height: u32) -> Result<RgbImage> {
    resize_part(image, Rect { x: 0, y: 0, width: image.width(), height: image.height() }, width, height)
}

/// Shrinks by exact halves first: that is OpenCV's fast path, and it keeps thin lines from aliasing.
pub fn resize_part(image: &RgbImage, part: Rect, width: u32, height: u32) -> Result<RgbImage> {
    let wanted = UVec2::new(width, height).max(UVec2::ONE);
    let next = |from: UVec2| if from.x * 10 >= wanted.x * 19 && from.y > 1 { from / 2 } else { wanted };
    let first = next(UVec2::new(part.width, part.height));
    let sizes: Vec<_> = std::iter::successors(Some(first), |&size| (size != wanted).then(|| next(size))).collect();
    imaging::resize_through(image, part, &sizes)
}
