//! Optical flow: following points from one frame to another, and telling how the camera has moved.

use anyhow::Result;
use glam::{Affine2, Vec2};
use image::{GrayImage, RgbImage};
use opencv::core::{self, Point2f, Size, TermCriteria, Vector};
use opencv::prelude::*;
use opencv::video;
opencv::opencv_branch_5! { use opencv::{features::good_features_to_track, geometry}; }
opencv::not_opencv_branch_5! { use opencv::{calib3d as geometry, imgproc::good_features_to_track}; }

use crate::pixels;
use crate::vision::network::size_of;

const LANDMARK_PIXELS: f32 = 640.0 * 360.0;

fn to_points(points: &[Vec2]) -> Vector<Point2f> {
    points.iter().map(|at| Point2f::new(at.x, at.y)).collect()
}

/// Corners worth following, where `mask` is not zero.
pub fn corners(gray: &GrayImage, mask: Option<&GrayImage>, most: i32, apart_px: f32) -> Result<Vec<Vec2>> {
    let (mut found, everywhere) =
        (Vector::<Point2f>::new(), GrayImage::from_pixel(gray.width(), gray.height(), [1].into()));
    let mask = pixels::gray_mat(mask.unwrap_or(&everywhere))?;
    good_features_to_track(
        &pixels::gray_mat(gray)?,
        &mut found,
        most,
        0.01,
        f64::from(apart_px),
        &mask,
        5,
        false,
        0.04,
    )?;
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
    let (from, to, window) = (pixels::gray_mat(from)?, pixels::gray_mat(to)?, Size::new(window_px, window_px));
    let (stop, flags) = (
        TermCriteria::new(core::TermCriteria_COUNT | core::TermCriteria_EPS, 15, 0.02)?,
        video::OPTFLOW_USE_INITIAL_FLOW,
    );
    video::calc_optical_flow_pyr_lk(
        &from,
        &to,
        &to_points(points),
        &mut moved,
        &mut found,
        &mut errors,
        window,
        3,
        stop,
        flags,
        1e-5,
    )?;
    Ok(moved.iter().zip(found).map(|(at, found)| (found == 1).then_some(Vec2::new(at.x, at.y))).collect())
}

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
    pub fn find_in(&self, image: &RgbImage, guess: Affine2) -> Result<Option<Affine2>> {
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
        let (mut agreeing, slack) = (Vector::<u8>::new(), f64::from(0.7 / self.zoom));
        let fit = geometry::estimate_affine_partial_2d(
            &to_points(&from),
            &to_points(&to),
            &mut agreeing,
            geometry::RANSAC,
            slack,
            1000,
            0.995,
            10,
        )?;
        if fit.empty() || agreeing.iter().filter(|&agrees| agrees == 1).count() < (self.points.len() / 6).max(8) {
            return Ok(None);
        }
        let rows = fit.data_typed::<f64>()?;
        Ok(Some(Affine2::from_cols_array(&[0, 3, 1, 4, 2, 5].map(|index| rows[index] as f32))))
    }
}

pub fn small_gray(image: &RgbImage, zoom: f32) -> Result<GrayImage> {
    let size = (size_of(image) * zoom).round();
    pixels::to_gray(&pixels::resize(image, size.x as u32, size.y as u32)?)
}
