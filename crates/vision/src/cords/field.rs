//! How likely a centre line is at each place and in each direction.

use std::f32::consts::PI;

use glam::{IVec2, IVec4, Vec2, Vec4};
use image::RgbImage;

use super::plane::{CORD, DIRECTIONS};
use crate::color::median;
use crate::network::{Maps, sigmoid};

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

/// A direction between two bins.
#[derive(Clone, Copy)]
struct Bins {
    low: usize,
    high: usize,
    /// Of the higher.
    share: f32,
}

impl Bins {
    #[inline]
    fn around(bin: f32) -> Self {
        let (turned, count) = (bin + DIRECTIONS as f32, DIRECTIONS as u32);
        let whole = turned as u32;
        Self { low: (whole % count) as usize, high: ((whole + 1) % count) as usize, share: turned - whole as f32 }
    }
}

/// The fractional direction bin of a heading.
#[inline]
pub(crate) fn bin_of(heading: Vec2) -> f32 {
    // The arctangent to within 0.005°, at a fifth of the library's price.
    const SERIES: [f32; 4] = [-0.038_986_5, 0.146_264_4, -0.321_175, 0.999_213_8];
    let (x, y) = (if heading.y < 0.0 { -heading.x } else { heading.x }, heading.y.abs());
    let slope = (y - x.abs()) / (y + x.abs() + f32::MIN_POSITIVE);
    let from_upright = PI / 4.0 - slope * SERIES.iter().fold(0.0, |sum, term| sum * (slope * slope) + term);
    let bin = (PI / 2.0 - from_upright.copysign(x)) * (DIRECTIONS as f32 / PI) - 0.5;
    if bin < 0.0 { bin + DIRECTIONS as f32 } else { bin }
}

pub(crate) fn heading_of(bin: f32) -> Vec2 {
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
        let level =
            |logit: i16| levels[(i32::from(logit).div_euclid(Maps::STEPS as i32 / 64) + 512).clamp(0, 1023) as usize];
        for cell in maps.cells_above(CORD, 0.03) {
            let centre = maps.centre_of(cell);
            maps.cells_near(centre, 2.0).for_each(|near| field.is_near_busy[near] = true);
            for (logits, corner) in maps.fixed_logits(cell, CORD).as_chunks::<DIRECTIONS>().0.iter().zip(0..) {
                let pixel = centre.as_ivec2() + IVec2::new(corner % 2, corner / 2);
                for (value, &logit) in field.values[(pixel.y * size.x + pixel.x) as usize].iter_mut().zip(logits) {
                    *value = level(logit);
                }
                field.busy.push(pixel);
            }
        }
        field
    }

    pub fn index(&self, pixel: IVec2) -> Option<usize> {
        (pixel.min_element() >= 0 && pixel.cmplt(self.size).all()).then(|| (pixel.y * self.size.x + pixel.x) as usize)
    }

    pub(crate) fn bins(&self, pixel: IVec2) -> [u8; DIRECTIONS] {
        self.index(pixel).map_or([0; DIRECTIONS], |index| self.values[index])
    }

    /// From 0 to 1, between pixels and between bins. `bin` is within one turn of the first.
    pub fn at(&self, point: Vec2, bin: f32) -> f32 {
        self.between(point, Bins::around(bin))
    }

    #[inline(always)]
    fn between(&self, point: Vec2, Bins { low, high, share }: Bins) -> f32 {
        // Casts stand in for `floor`, which is a call on older processors.
        let corner = (point + 1.0).as_ivec2() - 1;
        let part = point - corner.as_vec2();
        let pair = |bins: &[u8; DIRECTIONS]| (i32::from(bins[low]), i32::from(bins[high]));
        let is_inside = point.min_element() >= 0.0 && (corner + 1).cmplt(self.size).all();
        let [a, b, c, d] = if is_inside {
            let (index, below) = ((corner.y * self.size.x + corner.x) as usize, self.size.x as usize);
            let (upper, lower) = (&self.values[index..index + 2], &self.values[index + below..index + below + 2]);
            [pair(&upper[0]), pair(&upper[1]), pair(&lower[0]), pair(&lower[1])]
        } else if point.min_element() > -1.0 {
            [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|offset| pair(&self.bins(corner + offset)))
        } else {
            return 0.0;
        };
        let (low, high) = (IVec4::new(a.0, b.0, c.0, d.0).as_vec4(), IVec4::new(a.1, b.1, c.1, d.1).as_vec4());
        let shares = Vec4::new(1.0 - part.x, part.x, 1.0 - part.x, part.x)
            * Vec4::new(1.0 - part.y, 1.0 - part.y, part.y, part.y);
        low.lerp(high, share).dot(shares) * (1.0 / 255.0)
    }

    /// The best support for a cord that passes within a pixel or so of a point, or any that is `enough`.
    #[inline]
    pub fn support(&self, point: Vec2, heading: Vec2, enough: f32) -> f32 {
        let cell = ((point + 0.5) / CELL_PX as f32).as_ivec2().clamp(IVec2::ZERO, self.size / CELL_PX - 1);
        if !self.is_near_busy[(cell.y * self.size.x / CELL_PX + cell.x) as usize] {
            return 0.0;
        }
        let (bins, side) = (Bins::around(bin_of(heading)), heading.perp());
        let middle = self.between(point, bins);
        if middle >= enough {
            return middle;
        }
        self.between(point - side, bins).max(middle).max(self.between(point + side, bins))
    }

    /// Direction as hue.
    pub fn picture(&self) -> RgbImage {
        RgbImage::from_fn(self.size.x as u32, self.size.y as u32, |x, y| {
            let bins = self.bins(IVec2::new(x as i32, y as i32));
            image::Rgb([0, 4, 8].map(|first| (first..first + 7).map(|bin| bins[bin % DIRECTIONS]).max().unwrap_or(0)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_and_its_opposite_have_the_bin_that_they_were_made_from() {
        for bin in (0..1200).map(|step| step as f32 / 100.0) {
            for heading in [heading_of(bin), -3.0 * heading_of(bin)] {
                let gap = (bin_of(heading) - bin).abs();
                assert!(gap.min(DIRECTIONS as f32 - gap) < 1e-3, "{} for {bin}", bin_of(heading));
            }
        }
    }
}
