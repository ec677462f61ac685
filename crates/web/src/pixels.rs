//! A browser's pixels as the engine's pictures.

use image::RgbImage;
use serde::Deserialize;
use yuv::{YuvBiPlanarImage, YuvConversionMode, YuvError, YuvPlanarImage, YuvRange, YuvStandardMatrix};

/// How a camera's planes of brightness and colour are to be read.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Coding {
    /// NV12, as against I420.
    is_interleaved: bool,
    /// As against BT.601.
    is_bt709: bool,
    is_full_range: bool,
}

/// The sides are even, and the planes have no padding.
pub fn from_planes(planes: &[u8], width: u32, height: u32, coding: Coding) -> Result<RgbImage, YuvError> {
    let mut image = RgbImage::new(width, height);
    let (y_plane, colors) = planes.split_at(planes.len() / 3 * 2);
    let range = if coding.is_full_range { YuvRange::Full } else { YuvRange::Limited };
    let matrix = if coding.is_bt709 { YuvStandardMatrix::Bt709 } else { YuvStandardMatrix::Bt601 };
    if coding.is_interleaved {
        let coded = YuvBiPlanarImage { y_plane, y_stride: width, uv_plane: colors, uv_stride: width, width, height };
        yuv::yuv_nv12_to_rgb(&coded, &mut image, 3 * width, range, matrix, YuvConversionMode::Balanced)?;
    } else {
        let ((u_plane, v_plane), half) = (colors.split_at(colors.len() / 2), width / 2);
        let coded = YuvPlanarImage {
            y_plane,
            y_stride: width,
            u_plane,
            u_stride: half,
            v_plane,
            v_stride: half,
            width,
            height,
        };
        yuv::yuv420_to_rgb(&coded, &mut image, 3 * width, range, matrix)?;
    }
    Ok(image)
}

/// Four pixels at a time, in whole words, which is much quicker than byte by byte.
pub fn without_alpha(rgba: &[u8], width: u32, height: u32) -> RgbImage {
    let mut image = RgbImage::new(width, height);
    let ((fours, rest), (from_fours, from_rest)) = (image.as_chunks_mut::<12>(), rgba.as_chunks::<16>());
    for (to, from) in fours.iter_mut().zip(from_fours) {
        // Each pixel's alpha is written over by the next pixel.
        to[..4].copy_from_slice(&from[..4]);
        to[3..7].copy_from_slice(&from[4..8]);
        to[6..10].copy_from_slice(&from[8..12]);
        to[9..].copy_from_slice(&from[12..15]);
    }
    for (to, from) in rest.chunks_mut(3).zip(from_rest.chunks(4)) {
        to.copy_from_slice(&from[..3]);
    }
    image
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_coding_gives_back_the_colour() {
        // Of (200, 130, 60), by each standard's own formula.
        for (is_bt709, is_full_range, [y, u, v]) in
            [(false, false, [139, 87, 164]), (true, false, [136, 90, 162]), (false, true, [143, 81, 169])]
        {
            for (is_interleaved, colors) in [(true, [u, v].repeat(32)), (false, [[u; 32], [v; 32]].concat())] {
                let coding = Coding { is_interleaved, is_bt709, is_full_range };
                let image = from_planes(&[vec![y; 128], colors].concat(), 32, 4, coding).unwrap();
                let is_near = |(level, wanted): (&u8, &u8)| level.abs_diff(*wanted) <= 2;
                assert!(image.iter().zip([200, 130, 60].iter().cycle()).all(is_near), "{:?}", image[(0, 0)]);
            }
        }
    }
}
