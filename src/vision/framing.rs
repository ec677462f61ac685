//! How a part of a picture becomes a network's view: cropped, scaled, mirrored, and rectified to the table's plane.

use anyhow::Result;
use glam::{BVec2, Mat3, Vec2, Vec3Swizzles};
use image::RgbImage;
use imageproc::geometric_transformations::{Border, Interpolation, warp_into_with};

use super::color;
use super::network::{Region, size_of};

/// What looks smaller than this, against the picture's middle, is too near the horizon to rectify.
const FARTHEST: f32 = 0.3;
/// Bilinear sampling keeps thin lines whole while it shrinks a picture by no more than this.
const MOST_SHRINKING: f32 = 1.6;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Framing {
    pub region: Region,
    /// The view's pixels for each of the plan's.
    pub zoom: f32,
    /// The homography to a plan of the table, whose pixels are as wide as those at the picture's middle.
    /// Without one, the picture is its own plan.
    pub plan_from_picture: Option<Mat3>,
    /// A network makes other mistakes in a mirror.
    pub mirror: BVec2,
}

/// Where a view lies in its picture.
#[derive(Clone, Copy)]
pub(super) struct Placing {
    /// In the plan.
    origin: Vec2,
    /// Negative on an axis that is mirrored.
    zoom: Vec2,
    /// To the plan, and back.
    homographies: Option<(Mat3, Mat3)>,
}

fn to_plan(plan_from_picture: Mat3, at: Vec2) -> Vec2 {
    let point = plan_from_picture * at.extend(1.0);
    point.xy() / point.z.max(FARTHEST)
}

fn corners(Region { low, high }: Region) -> [Vec2; 4] {
    [low, high, low.with_x(high.x), high.with_x(low.x)]
}

impl Framing {
    pub fn flat(region: Region, zoom: f32) -> Self {
        Self { region, zoom, plan_from_picture: None, mirror: BVec2::FALSE }
    }

    /// Around the region, in the plan.
    pub fn in_plan(&self) -> Region {
        let around = |homography| Region::around(corners(self.region).map(|at| to_plan(homography, at)), 0.0);
        self.plan_from_picture.and_then(around).unwrap_or(self.region)
    }

    /// The view's sides are multiples of `grain`.
    pub(super) fn view_of(&self, image: &RgbImage, grain: f32) -> Result<(RgbImage, Placing)> {
        let picture = size_of(image);
        let region = Region { low: self.region.low.max(Vec2::ZERO), high: self.region.high.min(picture) };
        let wanted = Self { region, ..*self }.in_plan();
        let side = ((wanted.size() * self.zoom / grain - 0.25).ceil() * grain).max(Vec2::splat(grain));
        let (mut view, placing) = match self.plan_from_picture {
            None => {
                let size = (side / self.zoom).round().clamp(Vec2::ONE, picture);
                let low = (wanted.low - (size - wanted.size()) / 2.0).round().clamp(Vec2::ZERO, picture - size);
                let crop = Region { low, high: low + size };
                (crop.view_of(image, side)?, Placing::of(crop, side))
            }
            Some(homography) => {
                let homographies = Some((homography, homography.inverse()));
                let placing = Placing { origin: wanted.low, zoom: Vec2::splat(self.zoom), homographies };
                (placing.rectify(image, side)?, placing)
            }
        };
        turn_over(&mut view, self.mirror);
        let origin = Vec2::select(self.mirror, placing.origin + side / placing.zoom, placing.origin);
        Ok((view, Placing { origin, zoom: Vec2::select(self.mirror, -placing.zoom, placing.zoom), ..placing }))
    }
}

impl Placing {
    /// Of a view of size `side` that shows just this crop.
    pub fn of(crop: Region, side: Vec2) -> Self {
        Self { origin: crop.low, zoom: side / crop.size(), homographies: None }
    }

    pub fn view_from_picture(&self, at: Vec2) -> Vec2 {
        let at = self.homographies.map_or(at, |(plan_from_picture, _)| to_plan(plan_from_picture, at));
        (at - self.origin + 0.5) * self.zoom - 0.5
    }

    pub fn picture_from_view(&self, at: Vec2) -> Vec2 {
        let at = (at + 0.5) / self.zoom - 0.5 + self.origin;
        self.homographies.map_or(at, |(_, picture_from_plan)| {
            let point = picture_from_plan * at.extend(1.0);
            point.xy() / point.z.max(f32::EPSILON)
        })
    }

    /// How many times as wide a thing at this point of the view is there as in the picture.
    pub fn zoom_at(&self, at: Vec2) -> f32 {
        let nearness = |(forth, _): (Mat3, Mat3)| forth.row(2).dot(self.picture_from_view(at).extend(1.0));
        self.zoom.abs().element_sum() / 2.0 / self.homographies.map_or(1.0, nearness).max(FARTHEST)
    }

    fn rectify(&self, image: &RgbImage, side: Vec2) -> Result<RgbImage> {
        let (picture, whole) = (size_of(image), Region { low: Vec2::ZERO, high: side });
        let seen = Region::around(corners(whole).map(|at| self.picture_from_view(at)), 2.0).unwrap_or_default();
        let low = seen.low.floor().clamp(Vec2::ZERO, picture - 1.0);
        let crop = Region { low, high: seen.high.ceil().clamp(low + 1.0, picture) };
        let source = crop.view_of(image, (crop.size() * (MOST_SHRINKING * self.zoom.x).min(1.0)).ceil())?;
        let (in_source, middle) = (Self::of(crop, size_of(&source)), size_of(&source) / 2.0);
        // Drawn out, the picture's last pixels would make streaks that look like cords.
        let beyond = color::to_bytes(color::median_color(&color::over_disc(&source, middle, middle.min_element(), 60)));
        let mut view = RgbImage::new(side.x as u32, side.y as u32);
        let mapping = |x: f32, y: f32| in_source.view_from_picture(self.picture_from_view(Vec2::new(x, y))).into();
        warp_into_with(&source, mapping, Interpolation::Bilinear, Border::Constant(beyond.into()), &mut view);
        Ok(view)
    }
}

/// `image`'s own flips check the bounds of every pixel.
fn turn_over(view: &mut RgbImage, mirror: BVec2) {
    let (width, pixels) = (view.width() as usize, view.as_chunks_mut::<3>().0);
    if mirror.y {
        pixels.reverse();
    }
    if mirror.x != mirror.y {
        pixels.chunks_exact_mut(width).for_each(<[_]>::reverse);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::calibration::Perspective;

    #[test]
    fn a_rectified_view_shows_each_spot_where_its_placing_says() {
        let (picture, spot) = (Vec2::new(640.0, 360.0), Vec2::new(410.0, 130.0));
        let image = RgbImage::from_fn(640, 360, |x, y| {
            [255 * u8::from(spot.distance(Vec2::new(x as f32, y as f32)) < 4.0); 3].into()
        });
        let region = Region { low: Vec2::new(100.0, 90.0), high: Vec2::new(700.0, 300.0) };
        let plan_from_picture = Some(Perspective::growing(Vec2::new(0.05, 1.2), picture).plan_from_picture(picture));
        for (zoom, mirror) in [(0.4, BVec2::FALSE), (1.3, BVec2::TRUE), (1.0, BVec2::new(false, true))] {
            let (view, placing) = Framing { region, zoom, plan_from_picture, mirror }.view_of(&image, 16.0).unwrap();
            let lit =
                view.enumerate_pixels().map(|(x, y, pixel)| glam::vec3(x as f32, y as f32, 1.0) * f32::from(pixel[0]));
            let middle = lit.sum::<glam::Vec3>();
            let middle = middle.xy() / middle.z;
            assert!(placing.picture_from_view(middle).distance(spot) < 0.5, "{zoom}");
            assert!(placing.view_from_picture(spot).distance(middle) < 1.0, "{zoom}");
            assert!((placing.zoom_at(middle) / zoom - 1.0 / 0.846).abs() < 0.01, "{zoom}");
        }
    }
}
