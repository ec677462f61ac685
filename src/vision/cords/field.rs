//! How likely a centre line is at each place and in each direction.

use std::f32::consts::PI;

use glam::{IVec2, Vec2};
use image::RgbImage;

use super::plane::{CORD, DIRECTIONS};
use crate::vision::color::median;
use crate::vision::network::Maps;

/// What the network says of the middle of a plain cord.
const USUAL_CONFIDENCE: f32 = 0.78;

pub struct Field {
    pub size: IVec2,
    values: Vec<[u8; DIRECTIONS]>,
    /// Pixels where the network sees some cord.
    pub busy: Vec<IVec2>,
}

/// The fractional direction bin of a heading.
pub fn bin_of(heading: Vec2) -> f32 {
    (heading.to_angle() / PI * DIRECTIONS as f32 - 0.5).rem_euclid(DIRECTIONS as f32)
}

pub fn heading_of(bin: f32) -> Vec2 {
    Vec2::from_angle((bin + 0.5) * PI / DIRECTIONS as f32)
}

impl Field {
    pub fn new(maps: &Maps) -> Self {
        let size = maps.cells * 2;
        let mut field = Self { size, values: vec![[0; DIRECTIONS]; size.element_product() as usize], busy: Vec::new() };
        // The network is less sure of faint cords, and what matters is how a place compares with the rest.
        let typical = median(maps.cells_above(CORD, 0.3).map(|cell| maps.value(CORD, cell))).unwrap_or(1.0);
        let boost = (USUAL_CONFIDENCE / typical).max(1.0).powi(2).min(3.0);
        let level = |likelihood: f32| 255.0 * boost * likelihood / (1.0 + (boost - 1.0) * likelihood);
        for cell in maps.cells_above(CORD, 0.03) {
            for corner in 0..4 {
                let pixel = maps.centre_of(cell).as_ivec2() + IVec2::new(corner as i32 % 2, corner as i32 / 2);
                let values = std::array::from_fn(|bin| level(maps.value(corner * DIRECTIONS + bin, cell)) as u8);
                field.values[(pixel.y * size.x + pixel.x) as usize] = values;
                field.busy.push(pixel);
            }
        }
        field
    }

    pub fn index(&self, pixel: IVec2) -> Option<usize> {
        (pixel.min_element() >= 0 && pixel.cmplt(self.size).all()).then(|| (pixel.y * self.size.x + pixel.x) as usize)
    }

    pub fn bins(&self, pixel: IVec2) -> [u8; DIRECTIONS] {
        self.index(pixel).map_or([0; DIRECTIONS], |index| self.values[index])
    }

    /// From 0 to 1, between pixels and between bins.
    pub fn at(&self, point: Vec2, bin: f32) -> f32 {
        let (corner, part) = (point.floor().as_ivec2(), point - point.floor());
        let (low, between) = (bin.floor().rem_euclid(DIRECTIONS as f32) as usize, bin - bin.floor());
        let read = |x: i32, y: i32| {
            let bins = self.bins(corner + IVec2::new(x, y));
            f32::from(bins[low % DIRECTIONS]) * (1.0 - between) + f32::from(bins[(low + 1) % DIRECTIONS]) * between
        };
        let row = |y: i32| read(0, y) * (1.0 - part.x) + read(1, y) * part.x;
        (row(0) * (1.0 - part.y) + row(1) * part.y) / 255.0
    }

    /// The best support for a cord that passes within a pixel or so of a point.
    pub fn support(&self, point: Vec2, heading: Vec2) -> f32 {
        let bin = bin_of(heading);
        [-1.0, 0.0, 1.0].map(|side| self.at(point + heading.perp() * side, bin)).into_iter().fold(0.0, f32::max)
    }

    /// Direction as hue.
    pub fn picture(&self) -> RgbImage {
        RgbImage::from_fn(self.size.x as u32, self.size.y as u32, |x, y| {
            let bins = self.bins(IVec2::new(x as i32, y as i32));
            image::Rgb([0, 4, 8].map(|first| (first..first + 7).map(|bin| bins[bin % DIRECTIONS]).max().unwrap_or(0)))
        })
    }
}
