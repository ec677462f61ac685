//! The operations of [`crate::pixels`], done by OpenCV.

use anyhow::{Context, Result};
use glam::{Affine2, UVec2, Vec2};
use image::{GrayImage, RgbImage};
use opencv::boxed_ref::BoxedRef;
use opencv::core::{self, Mat, Point2f, Size, TermCriteria, Vec3b, Vector};
use opencv::prelude::*;
use opencv::{imgcodecs, imgproc, video};
opencv::opencv_branch_5! { use opencv::{features::good_features_to_track, geometry}; }
opencv::not_opencv_branch_5! { use opencv::{calib3d as geometry, imgproc::good_features_to_track}; }

use crate::pixels::Rect;

fn rgb_mat(image: &RgbImage) -> Result<BoxedRef<'_, Mat>> {
    Ok(Mat::new_rows_cols_with_bytes::<Vec3b>(image.height() as i32, image.width() as i32, image.as_raw())?)
}

fn gray_mat(image: &GrayImage) -> Result<BoxedRef<'_, Mat>> {
    Ok(Mat::new_rows_cols_with_data(image.height() as i32, image.width() as i32, image.as_raw())?)
}

fn rgb_from(mat: &Mat) -> Result<RgbImage> {
    RgbImage::from_raw(mat.cols() as u32, mat.rows() as u32, mat.data_bytes()?.to_vec()).context("not a colour picture")
}

fn gray_from(mat: &Mat) -> Result<GrayImage> {
    GrayImage::from_raw(mat.cols() as u32, mat.rows() as u32, mat.data_bytes()?.to_vec()).context("not a grey picture")
}

fn to_points(points: &[Vec2]) -> Vector<Point2f> {
    points.iter().map(|at| Point2f::new(at.x, at.y)).collect()
}

pub fn to_gray(image: &RgbImage) -> Result<GrayImage> {
    let mut gray = Mat::default();
    imgproc::cvt_color_def(&rgb_mat(image)?, &mut gray, imgproc::COLOR_RGB2GRAY)?;
    gray_from(&gray)
}

/// Interpolates a part of the picture to each of the sizes in turn.
pub fn resize_through(image: &RgbImage, part: Rect, sizes: &[UVec2]) -> Result<RgbImage> {
    let whole = rgb_mat(image)?;
    let part = whole.roi(core::Rect::new(part.x as i32, part.y as i32, part.width as i32, part.height as i32))?;
    let mut resized = None;
    for size in sizes {
        let (mut next, size) = (Mat::default(), Size::new(size.x as i32, size.y as i32));
        match &resized {
            None => imgproc::resize(&part, &mut next, size, 0.0, 0.0, imgproc::INTER_LINEAR)?,
            Some(last) => imgproc::resize(last, &mut next, size, 0.0, 0.0, imgproc::INTER_LINEAR)?,
        }
        resized = Some(next);
    }
    rgb_from(&resized.context("no size was given")?)
}

/// A picture of the same size. What comes from outside the first one is black.
pub fn warp(image: &RgbImage, new_from_old: Affine2) -> Result<RgbImage> {
    let columns = new_from_old.to_cols_array();
    let rows = Mat::from_slice_2d(&[[0, 2, 4], [1, 3, 5]].map(|row| row.map(|index| columns[index])))?;
    let (image, mut warped) = (rgb_mat(image)?, Mat::default());
    // The form that can leave the border alone has other arguments in OpenCV 5.
    imgproc::warp_affine_def(&image, &mut warped, &rows, image.size()?)?;
    rgb_from(&warped)
}

/// The mean of a square whose side is odd.
pub fn box_blur(image: &GrayImage, side_px: i32) -> Result<GrayImage> {
    let mut blurred = Mat::default();
    imgproc::blur_def(&gray_mat(image)?, &mut blurred, Size::new(side_px, side_px))?;
    gray_from(&blurred)
}

pub fn gaussian_blur(image: &RgbImage, (across_px, down_px): (f32, f32)) -> Result<RgbImage> {
    let kernel = |sigma: f64| imgproc::get_gaussian_kernel_def((sigma * 2.5).ceil() as i32 * 2 + 1, sigma);
    let (across, down, mut blurred) = (kernel(across_px.into())?, kernel(down_px.into())?, Mat::default());
    imgproc::sep_filter_2d_def(&rgb_mat(image)?, &mut blurred, -1, &across, &down)?;
    rgb_from(&blurred)
}

/// OpenCV's encoder is several times faster than `image`'s.
pub fn to_jpeg(image: &RgbImage, quality: i32) -> Result<Vec<u8>> {
    let (mut bgr, mut jpeg) = (Mat::default(), Vector::new());
    imgproc::cvt_color_def(&rgb_mat(image)?, &mut bgr, imgproc::COLOR_RGB2BGR)?;
    imgcodecs::imencode(".jpg", &bgr, &mut jpeg, &Vector::from_slice(&[imgcodecs::IMWRITE_JPEG_QUALITY, quality]))?;
    Ok(jpeg.to_vec())
}

pub fn from_jpeg(jpeg: &[u8]) -> Result<RgbImage> {
    let (bgr, mut rgb) = (imgcodecs::imdecode(&Vector::from_slice(jpeg), imgcodecs::IMREAD_COLOR)?, Mat::default());
    imgproc::cvt_color_def(&bgr, &mut rgb, imgproc::COLOR_BGR2RGB)?;
    rgb_from(&rgb)
}

/// Corners worth following, strongest first, where `mask` is not zero.
pub fn corners(gray: &GrayImage, mask: Option<&GrayImage>, most: i32, apart_px: f32) -> Result<Vec<Vec2>> {
    let everywhere = GrayImage::from_pixel(gray.width(), gray.height(), [1].into());
    let (mask, mut found) = (gray_mat(mask.unwrap_or(&everywhere))?, Vector::<Point2f>::new());
    good_features_to_track(&gray_mat(gray)?, &mut found, most, 0.01, f64::from(apart_px), &mask, 5, false, 0.04)?;
    Ok(found.iter().map(|at| Vec2::new(at.x, at.y)).collect())
}

/// Where each point has gone, starting the search at its guess.
pub fn follow(
    from: &GrayImage,
    to: &GrayImage,
    points: &[Vec2],
    guesses: &[Vec2],
    window_px: i32,
) -> Result<Vec<Option<Vec2>>> {
    if points.is_empty() {
        return Ok(Vec::new());
    }
    let (mut moved, mut found, mut errors) = (to_points(guesses), Vector::<u8>::new(), Vector::<f32>::new());
    video::calc_optical_flow_pyr_lk(
        &gray_mat(from)?,
        &gray_mat(to)?,
        &to_points(points),
        &mut moved,
        &mut found,
        &mut errors,
        Size::new(window_px, window_px),
        3,
        TermCriteria::new(core::TermCriteria_COUNT | core::TermCriteria_EPS, 15, 0.02)?,
        video::OPTFLOW_USE_INITIAL_FLOW,
        1e-5,
    )?;
    Ok(moved.iter().zip(found).map(|(at, found)| (found == 1).then_some(Vec2::new(at.x, at.y))).collect())
}

/// The shift, turn and zoom that takes most points to within `slack_px` of their partners, and how many it does.
pub fn fit_similarity(from: &[Vec2], to: &[Vec2], slack_px: f32) -> Result<Option<(Affine2, usize)>> {
    let (from, to, mut agreeing) = (to_points(from), to_points(to), Vector::<u8>::new());
    let fit = geometry::estimate_affine_partial_2d(
        &from,
        &to,
        &mut agreeing,
        geometry::RANSAC,
        slack_px.into(),
        1000,
        0.995,
        10,
    )?;
    if fit.empty() {
        return Ok(None);
    }
    let rows = fit.data_typed::<f64>()?;
    let fit = Affine2::from_cols_array(&[0, 3, 1, 4, 2, 5].map(|index| rows[index] as f32));
    Ok(Some((fit, agreeing.iter().filter(|&agrees| agrees == 1).count())))
}
