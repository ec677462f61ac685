//! How likely a centre line is at each place and in each direction.

use std::f32::consts::PI;

use glam::{IVec2, Vec2, Vec4};
use image::RgbImage;

use super::plane::{CORD, DIRECTIONS};
use crate::vision::color::median;
use crate::vision::network::{Maps, sigmoid};

/// What the network says of the middle of a plain cord.
const USUAL_CONFIDENCE: f32 = 0.78;
const CELL_PX: i32 = 2;

pub struct Field {
    pub size: IVec2,
    values: Vec<[u8; DIRECTIONS]>,
    /// Pixels where the network sees some cord.
    pub busy: Vec<IVec2>,
    /// For each cell, whether it or a neighbour has such a pixel.
    is_near_busy: Vec<bool>,
}

/// The fractional direction bin of a heading.
pub fn bin_of(heading: Vec2) -> f32 {
    let bin = (if heading.y < 0.0 { -heading } else { heading }).to_angle().abs() / PI * DIRECTIONS as f32 - 0.5;
    if bin < 0.0 { bin + DIRECTIONS as f32 } else { bin }
}

pub fn heading_of(bin: f32) -> Vec2 {
    Vec2::from_angle((bin + 0.5) * PI / DIRECTIONS as f32)
}

impl Field {
    pub fn new(maps: &Maps) -> Self {
        let size = maps.cells * CELL_PX;
        let mut field = Self {
            size,
            values: vec![[0; DIRECTIONS]; size.element_product() as usize],
            busy: Vec::new(),
            is_near_busy: vec![false; maps.cells.element_product() as usize],
        };
        // The network is less sure of faint cords, and what matters is how a place compares with the rest.
        let typical = median(maps.cells_above(CORD, 0.3).map(|cell| maps.value(CORD, cell))).unwrap_or(1.0);
        let boost = (USUAL_CONFIDENCE / typical).max(1.0).powi(2).min(3.0);
        let level = |likelihood: f32| 255.0 * boost * likelihood / (1.0 + (boost - 1.0) * likelihood);
        // Millions of logits are read, so their levels are looked up.
        let levels: [u8; 1024] = std::array::from_fn(|index| level(sigmoid((index as f32 + 0.5) / 64.0 - 8.0)) as u8);
        let level = |logit: f32| levels[((logit * 64.0 + 512.0) as usize).min(1023)];
        for cell in maps.cells_above(CORD, 0.03) {
            maps.cells_near(maps.centre_of(cell), 2.0).for_each(|near| field.is_near_busy[near] = true);
            for corner in 0..4 {
                let pixel = maps.centre_of(cell).as_ivec2() + IVec2::new(corner as i32 % 2, corner as i32 / 2);
                let values = std::array::from_fn(|bin| level(maps.logit(corner * DIRECTIONS + bin, cell)));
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

    /// From 0 to 1, between pixels and between bins. `bin` is within one turn of the first.
    #[inline]
    pub fn at(&self, point: Vec2, bin: f32) -> f32 {
        // Casts stand in for `floor`, which is a call on older processors.
        let (corner, turned) = ((point + 1.0).as_ivec2() - 1, bin + DIRECTIONS as f32);
        let (part, whole) = (point - corner.as_vec2(), turned as u32);
        let (low, high, between) =
            (whole as usize % DIRECTIONS, (whole as usize + 1) % DIRECTIONS, turned - whole as f32);
        let is_inside = point.min_element() >= 0.0 && (corner + 1).cmplt(self.size).all();
        let corners = if is_inside {
            let (index, below) = ((corner.y * self.size.x + corner.x) as usize, self.size.x as usize);
            [self.values[index], self.values[index + 1], self.values[index + below], self.values[index + below + 1]]
        } else if point.min_element() > -1.0 {
            [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|offset| self.bins(corner + offset))
        } else {
            return 0.0;
        };
        let [a, b, c, d] = corners;
        let level = |bin: usize| Vec4::new(a[bin].into(), b[bin].into(), c[bin].into(), d[bin].into());
        let shares = Vec4::new(1.0 - part.x, part.x, 1.0 - part.x, part.x)
            * Vec4::new(1.0 - part.y, 1.0 - part.y, part.y, part.y);
        level(low).lerp(level(high), between).dot(shares) / 255.0
    }

    /// The best support for a cord that passes within a pixel or so of a point.
    pub fn support(&self, point: Vec2, heading: Vec2) -> f32 {
        let cell = ((point + 0.5) / CELL_PX as f32).as_ivec2().clamp(IVec2::ZERO, self.size / CELL_PX - 1);
        if !self.is_near_busy[(cell.y * self.size.x / CELL_PX + cell.x) as usize] {
            return 0.0;
        }
        let (bin, side) = (bin_of(heading), heading.perp());
        self.at(point - side, bin).max(self.at(point, bin)).max(self.at(point + side, bin))
    }

    /// Direction as hue.
    pub fn picture(&self) -> RgbImage {
        RgbImage::from_fn(self.size.x as u32, self.size.y as u32, |x, y| {
            let bins = self.bins(IVec2::new(x as i32, y as i32));
            image::Rgb([0, 4, 8].map(|first| (first..first + 7).map(|bin| bins[bin % DIRECTIONS]).max().unwrap_or(0)))
        })
    }
}
