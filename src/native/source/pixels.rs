//! Turns the layouts that cameras and decoders deliver into RGB.

use anyhow::{Context, Result, ensure};
use image::RgbImage;
use nokhwa::utils::FrameFormat;
use opencv::core::{Mat, ToInputArray, Vec2b, Vec3b};
use opencv::imgproc;
use opencv::prelude::*;

use super::jpeg;

pub fn from_bgr(bgr: &Mat) -> Result<RgbImage> {
    convert(bgr, bgr.cols(), bgr.rows(), imgproc::COLOR_BGR2RGB)
}

/// nokhwa's own decoders panic on a blank MJPEG frame and ignore padding at the end of rows.
pub fn from_camera(bytes: &[u8], format: FrameFormat, width: u32, height: u32) -> Result<RgbImage> {
    let (columns, rows) = (i32::try_from(width)?, i32::try_from(height)?);
    let unpad = |bytes_per_pixel: usize, rows: i32| unpadded(bytes, width as usize * bytes_per_pixel, rows as usize);
    match format {
        FrameFormat::MJPEG => jpeg::decode_frame(bytes),
        FrameFormat::RAWRGB => RgbImage::from_raw(width, height, unpad(3, rows)?).context("the frame is incomplete"),
        FrameFormat::RAWBGR => {
            let bytes = unpad(3, rows)?;
            let bgr = Mat::new_rows_cols_with_bytes::<Vec3b>(rows, columns, &bytes)?;
            convert(&bgr, columns, rows, imgproc::COLOR_BGR2RGB)
        }
        FrameFormat::YUYV => {
            let bytes = unpad(2, rows)?;
            let yuyv = Mat::new_rows_cols_with_bytes::<Vec2b>(rows, columns, &bytes)?;
            convert(&yuyv, columns, rows, imgproc::COLOR_YUV2RGB_YUYV)
        }
        FrameFormat::NV12 => {
            let bytes = unpad(1, rows * 3 / 2)?;
            let nv12 = Mat::new_rows_cols_with_data(rows * 3 / 2, columns, &bytes)?;
            convert(&nv12, columns, rows, imgproc::COLOR_YUV2RGB_NV12)
        }
        FrameFormat::GRAY => {
            let bytes = unpad(1, rows)?;
            convert(&Mat::new_rows_cols_with_data(rows, columns, &bytes)?, columns, rows, imgproc::COLOR_GRAY2RGB)
        }
    }
}

/// nokhwa does not pass on the stride. Slack that divides evenly among the rows is taken for their padding,
/// and any other for the rounding of the buffer's size.
fn unpadded(bytes: &[u8], row_bytes: usize, rows: usize) -> Result<Vec<u8>> {
    ensure!(row_bytes * rows > 0 && bytes.len() >= row_bytes * rows, "the frame is incomplete");
    let is_padded = bytes.len().is_multiple_of(rows) && (bytes.len() / rows).is_multiple_of(4);
    let stride = if is_padded { bytes.len() / rows } else { row_bytes };
    Ok(bytes.chunks_exact(stride).take(rows).map(|row| &row[..row_bytes]).collect::<Vec<_>>().concat())
}

/// Converts straight into the picture's own buffer.
fn convert(source: &impl ToInputArray, columns: i32, rows: i32, conversion: i32) -> Result<RgbImage> {
    let mut image = RgbImage::new(columns.try_into()?, rows.try_into()?);
    let mut target = Mat::new_rows_cols_with_bytes_mut::<Vec3b>(rows, columns, &mut image)?;
    imgproc::cvt_color_def(source, &mut target, conversion)?;
    drop(target);
    Ok(image)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_layout_gives_red_with_or_without_padded_rows() {
        let (y, u, v) = (81, 90, 240);
        let layouts = [
            (FrameFormat::RAWRGB, vec![[255, 0, 0].repeat(4); 2]),
            (FrameFormat::RAWBGR, vec![[0, 0, 255].repeat(4); 2]),
            (FrameFormat::YUYV, vec![[y, u, y, v].repeat(2); 2]),
            (FrameFormat::NV12, vec![vec![y; 4], vec![y; 4], vec![u, v, u, v]]),
        ];
        for (format, rows) in layouts {
            for padding in [0, 8] {
                let bytes: Vec<u8> = rows.iter().flat_map(|row| [row.clone(), vec![7; padding]].concat()).collect();
                let image = from_camera(&bytes, format, 4, 2).unwrap();
                assert!(image.pixels().all(|pixel| pixel[0] > 250 && pixel[1] < 5 && pixel[2] < 5), "{format}");
            }
        }
    }

    #[test]
    fn a_blank_or_short_frame_is_an_error() {
        assert!(from_camera(&[0; 4096], FrameFormat::MJPEG, 32, 32).is_err());
        assert!(from_camera(&[0; 1024], FrameFormat::YUYV, 32, 32).is_err());
        assert!(from_camera(&[], FrameFormat::NV12, 0, 0).is_err());
    }
}
