//! The plain border that a phone's app or a screen recording puts around the picture.

use glam::{UVec2, Vec2};
use image::RgbImage;

use crate::network::{Region, size_of};

/// All levels up to this are black, since a capture card's bars are noisy.
const BLACK: u8 = 12;
/// A border keeps within the first of these many levels, and the picture differs from it by more than the second.
const FLAT: u8 = 2;
const STEP: u8 = 8;
const THINNEST_PX: u32 = 8;
/// Compression smears an edge: plainly over the first of these widths, and faintly over the second.
const SMEARED_PX: u32 = 4;
const RINGING_PX: u32 = 16;
const PROBES: u32 = 48;

/// The picture without its border, and without what compression has smeared of it.
pub fn window_of(image: &RgbImage) -> Region {
    let Region { low, high } = inside(image);
    let margin = |is_bordered| Vec2::select(is_bordered, Vec2::splat(SMEARED_PX as f32), Vec2::ZERO);
    Region { low: low + margin(low.cmpgt(Vec2::ZERO)), high: high - margin(high.cmplt(size_of(image))) }
}

/// The picture right up to its border, which may have another width and colour on each side.
pub(super) fn inside(image: &RgbImage) -> Region {
    let (mut low, mut high) = (UVec2::ZERO, UVec2::from(image.dimensions()));
    // A bar of one colour hides those of another that end at it, until it is taken off.
    for axis in [0, 1, 0, 1] {
        let ends = [false, true].map(|is_far| Side { image, low, high, axis, is_far }.edge());
        let is_even = matches!(ends, [Some(near), Some(far)] if near.depth.abs_diff(far.depth) <= THINNEST_PX);
        let [near, far] = ends.map(|edge| edge.filter(|edge| edge.is_straight || is_even).map_or(0, |edge| edge.depth));
        if 5 * (high[axis] - low[axis]).saturating_sub(near + far) >= image.width().min(image.height()) {
            (low[axis], high[axis]) = (low[axis] + near, high[axis] - far);
        }
    }
    Region { low: low.as_vec2(), high: high.as_vec2() }
}

/// The picture with all but this window painted black.
pub(super) fn blacked_out(image: &RgbImage, window: Region) -> RgbImage {
    let (mut image, low, high) = (image.clone(), window.low.as_uvec2(), window.high.as_uvec2());
    let row_length = 3 * image.width() as usize;
    for (row, y) in image.chunks_exact_mut(row_length).zip(0..) {
        let kept = if (low.y..high.y).contains(&y) { 3 * low.x as usize..3 * high.x as usize } else { 0..0 };
        row[..kept.start].fill(0);
        row[kept.end..].fill(0);
    }
    image
}

struct Side<'a> {
    image: &'a RgbImage,
    low: UVec2,
    high: UVec2,
    axis: usize,
    is_far: bool,
}

/// Where a flat band along one side ends.
#[derive(Clone, Copy)]
struct Edge {
    depth: u32,
    /// To the pixel, as no table's edge is.
    is_straight: bool,
}

impl Side<'_> {
    /// The colours along a probe, from the side inwards.
    fn colors(&self, probe: u32) -> impl Iterator<Item = [u8; 3]> {
        let (axis, along, steps) = (self.axis, 1 - self.axis, [1, self.image.width()]);
        let aside = self.low[along] + (2 * probe + 1) * (self.high[along] - self.low[along]) / (2 * PROBES);
        let (first, step) = (aside * steps[along] + self.low[axis] * steps[axis], steps[axis]);
        let (pixels, span, is_far) = (self.image.as_chunks::<3>().0, self.high[axis] - self.low[axis], self.is_far);
        (0..span).map(move |depth| pixels[(first + step * if is_far { span - 1 - depth } else { depth }) as usize])
    }

    fn edge(&self) -> Option<Edge> {
        let span = self.high[self.axis] - self.low[self.axis];
        if (self.high - self.low).min_element() < PROBES {
            return None;
        }
        let own = self.colors(PROBES / 2).next()?.map(|level| level.max(BLACK));
        let gap = |[red, green, blue]: [u8; 3]| {
            let gap = |level: u8, channel: usize| level.max(BLACK).abs_diff(own[channel]);
            gap(red, 0).max(gap(green, 1)).max(gap(blue, 2))
        };
        // Most pictures have no border, and every frame is asked.
        if (0..PROBES).any(|probe| self.colors(probe).take(THINNEST_PX as usize).any(|color| gap(color) > STEP)) {
            return None;
        }
        let off = |probe: u32, depth: u32| self.colors(probe).nth(depth.min(span - 1) as usize).map_or(0, gap);
        // A probe that meets nothing runs along another side's border.
        let met = |probe: u32| Some((self.colors(probe).position(|color| gap(color) > STEP)? as u32, probe));
        let mut ends: Vec<(u32, u32)> = (0..PROBES).filter_map(met).collect();
        ends.sort_unstable();
        if ends.len() < PROBES as usize / 5 {
            return None;
        }
        let [least, depth, usual] = [0, ends.len() / 10, ends.len() / 2].map(|rank| ends[rank].0);
        let is_flat =
            |inwards: u32| 10 * ends.iter().filter(|end| off(end.1, inwards) <= FLAT).count() >= 9 * ends.len();
        // Beyond a straight cord, a plain table goes on as before.
        let goes_on =
            |beyond: u32| 2 * ends.iter().filter(|end| off(end.1, usual + beyond) <= FLAT).count() > ends.len();
        let is_border = least >= depth.saturating_sub(RINGING_PX)
            && [least / 4, least / 2].into_iter().all(is_flat)
            && !goes_on(span / 20)
            && (usual - depth <= RINGING_PX || own == [BLACK; 3]);
        is_border.then_some(Edge { depth, is_straight: usual - depth < SMEARED_PX })
    }
}

#[cfg(test)]
mod tests {
    use image::imageops;

    use super::*;
    use crate::pixels;

    fn tiles() -> RgbImage {
        RgbImage::from_fn(640, 360, |x, y| [if (x / 37 + y / 37) % 2 == 0 { 60 } else { 200 }; 3].into())
    }

    #[test]
    fn a_border_of_any_colour_is_left_out_on_any_side() {
        for color in [[0; 3], [224; 3], [255; 3], [30, 60, 200]] {
            for (x, y) in [(80, 45), (0, 0), (160, 90), (23, 0)] {
                let mut framed = RgbImage::from_pixel(800, 450, color.into());
                imageops::replace(&mut framed, &tiles(), x, y);
                let low = Vec2::new(x as f32, y as f32);
                assert_eq!(inside(&framed), Region { low, high: low + Vec2::new(640.0, 360.0) }, "{color:?}");
                let window = window_of(&pixels::from_jpeg(&pixels::to_jpeg(&framed, 90).unwrap()).unwrap());
                let off = (window.low - low).abs().max((window.high - low - Vec2::new(640.0, 360.0)).abs());
                assert!(off.max_element() <= 8.0, "{color:?} at {low}: {window:?}");
            }
        }
    }

    #[test]
    fn even_bars_are_left_out_with_what_they_have_smeared() {
        let mut framed = RgbImage::new(800, 360);
        imageops::replace(&mut framed, &tiles(), 80, 0);
        assert_eq!(window_of(&framed), Region { low: Vec2::new(84.0, 0.0), high: Vec2::new(716.0, 360.0) });
    }

    #[test]
    fn a_dark_floor_and_a_plain_table_are_no_border() {
        let tiles = tiles();
        let floor = |x: u32, y: u32| if x < 100 + y / 20 { [5; 3].into() } else { *tiles.get_pixel(x, y) };
        let cords = |x: u32, y: u32| [if (90..550).contains(&x) && y % 60 > 55 { 20 } else { 230 }; 3].into();
        let shade = |x: u32, _| [100 + (x / 6) as u8; 3].into();
        for image in
            [RgbImage::from_fn(640, 360, floor), RgbImage::from_fn(640, 360, cords), RgbImage::from_fn(640, 360, shade)]
        {
            assert_eq!(window_of(&image), Region::whole(&image));
        }
    }
}
