//! Passing pictures between `image` and OpenCV, and the whole-picture operations done there.

use anyhow::{Context, Result};
use image::{GrayImage, RgbImage};
use opencv::boxed_ref::BoxedRef;
use opencv::core::{Mat, Rect, Size, Vec3b, Vector};
use opencv::prelude::*;
use opencv::{imgcodecs, imgproc};

pub fn rgb_mat(image: &RgbImage) -> Result<BoxedRef<'_, Mat>> {
    Ok(Mat::new_rows_cols_with_bytes::<Vec3b>(image.height() as i32, image.width() as i32, image.as_raw())?)
}

pub fn gray_mat(image: &GrayImage) -> Result<BoxedRef<'_, Mat>> {
    Ok(Mat::new_rows_cols_with_data(image.height() as i32, image.width() as i32, image.as_raw())?)
}

pub fn rgb_from(mat: &Mat) -> Result<RgbImage> {
    RgbImage::from_raw(mat.cols() as u32, mat.rows() as u32, mat.data_bytes()?.to_vec()).context("not a colour picture")
}

pub fn gray_from(mat: &Mat) -> Result<GrayImage> {
    GrayImage::from_raw(mat.cols() as u32, mat.rows() as u32, mat.data_bytes()?.to_vec()).context("not a grey picture")
}

pub fn to_gray(image: &RgbImage) -> Result<GrayImage> {
    let mut gray = Mat::default();
    imgproc::cvt_color_def(&rgb_mat(image)?, &mut gray, imgproc::COLOR_RGB2GRAY)?;
    gray_from(&gray)
}

/// OpenCV's encoder is several times faster than `image`'s.
pub fn to_jpeg(image: &RgbImage, quality: i32) -> Result<Vec<u8>> {
    let (mut bgr, mut jpeg) = (Mat::default(), Vector::new());
    imgproc::cvt_color_def(&rgb_mat(image)?, &mut bgr, imgproc::COLOR_RGB2BGR)?;
    imgcodecs::imencode(".jpg", &bgr, &mut jpeg, &Vector::from_slice(&[imgcodecs::IMWRITE_JPEG_QUALITY, quality]))?;
    Ok(jpeg.to_vec())
}

pub fn resize(image: &RgbImage, width: u32, height: u32) -> Result<RgbImage> {
    resize_part(image, Rect::new(0, 0, image.width() as i32, image.height() as i32), width, height)
}

/// Shrinks by exact halves first: that is OpenCV's fast path, and it keeps thin lines from aliasing.
pub fn resize_part(image: &RgbImage, part: Rect, width: u32, height: u32) -> Result<RgbImage> {
    let whole = rgb_mat(image)?;
    let part = whole.roi(part)?;
    let wanted = Size::new(width.max(1) as i32, height.max(1) as i32);
    let halve = |from: Size| (from.width * 10 >= wanted.width * 19 && from.height > 1).then(|| from / 2);
    let mut resized = Mat::default();
    match halve(part.size()?) {
        Some(half) => imgproc::resize(&part, &mut resized, half, 0.0, 0.0, imgproc::INTER_LINEAR)?,
        None => imgproc::resize(&part, &mut resized, wanted, 0.0, 0.0, imgproc::INTER_LINEAR)?,
    }
    while resized.size()? != wanted {
        let mut next = Mat::default();
        imgproc::resize(
            &resized,
            &mut next,
            halve(resized.size()?).unwrap_or(wanted),
            0.0,
            0.0,
            imgproc::INTER_LINEAR,
        )?;
        resized = next;
    }
    rgb_from(&resized)
}
