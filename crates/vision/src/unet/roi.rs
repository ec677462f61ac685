//! The parts of a view that are worth a network's time. The rest is taken for bare table of one colour.

use glam::{IVec2, Vec2};
use image::RgbImage;

use super::tiles::{Level, TILE};

/// A tile of the first level, in the view's pixels.
const SQUARE_PX: i32 = 2 * TILE as i32;
/// No cord that differs from its background by only this many levels can be traced.
const PLAIN_LEVELS: u8 = 6;
/// A square is plain if this much around it is too.
const PLAIN_AROUND_PX: i32 = 1;
/// What leads into a new part tells a cord from a scratch, so that is seen with this many squares around it.
const WIDENED_CONTEXT: i32 = 2;

pub struct RegionOfInterest {
    grid: IVec2,
    wanted: Vec<bool>,
    pub(super) bare: [u8; 3],
    /// So many squares around those that are wanted are looked at too, but not reported on.
    context: i32,
}

impl RegionOfInterest {
    /// To be widened by `add`.
    pub fn nothing(view: &RgbImage) -> Self {
        let grid = IVec2::new(view.width() as i32, view.height() as i32) / SQUARE_PX;
        let median = |channel: usize| {
            let mut levels: Vec<u8> = view.as_raw().iter().skip(channel).step_by(3 * 101).copied().collect();
            let middle = levels.len() / 2;
            *levels.select_nth_unstable(middle).1
        };
        Self { grid, wanted: vec![false; grid.element_product() as usize], bare: [0, 1, 2].map(median), context: 0 }
    }

    /// All that is not of the view's usual colour, to within noise. A black cloth or a burnt-out table costs nothing.
    pub fn unless_plain(view: &RgbImage) -> Self {
        let mut roi = Self::nothing(view);
        let (size, across) = (roi.grid * SQUARE_PX, roi.grid.x as usize);
        let span = |square: i32, most: i32| {
            let from = square * SQUARE_PX;
            (from - PLAIN_AROUND_PX).max(0) as usize..(from + SQUARE_PX + PLAIN_AROUND_PX).min(most) as usize
        };
        let bare = roi.bare.repeat(size.x as usize);
        let mut gaps = vec![0; bare.len()];
        for (y, wanted) in (0..).zip(roi.wanted.chunks_exact_mut(across)) {
            gaps.fill(0);
            for row in span(y, size.y).map(|y| &view.as_raw()[y * bare.len()..]) {
                for (gap, (level, &bare)) in gaps.iter_mut().zip(row.iter().zip(&bare)) {
                    *gap = level.abs_diff(bare).max(*gap);
                }
            }
            for (x, wanted) in (0..).zip(wanted) {
                *wanted = gaps.as_chunks::<3>().0[span(x, size.x)].as_flattened().iter().any(|&gap| gap > PLAIN_LEVELS);
            }
        }
        roi
    }

    pub fn add(&mut self, at: Vec2, reach_px: f32) {
        for index in self.near(at, reach_px) {
            self.wanted[index] = true;
        }
    }

    /// Adds all within reach of these points, and returns the part that is new.
    pub fn widen(&mut self, points: &[Vec2], reach_px: f32) -> Self {
        let mut wanted = self.wanted.clone();
        points.iter().for_each(|&at| self.add(at, reach_px));
        wanted.iter_mut().zip(&self.wanted).for_each(|(was, &is)| *was ^= is);
        Self { wanted, context: WIDENED_CONTEXT, ..*self }
    }

    /// Whether all of the view within this reach is wanted.
    pub fn covers(&self, at: Vec2, reach_px: f32) -> bool {
        self.near(at, reach_px).all(|index| self.wanted[index])
    }

    fn near(&self, at: Vec2, reach_px: f32) -> impl Iterator<Item = usize> + use<> {
        let square = |at: Vec2| ((at + 0.5) / SQUARE_PX as f32 + 1.0).as_ivec2() - 1;
        self.between(square(at - reach_px), square(at + reach_px))
    }

    fn between(&self, low: IVec2, high: IVec2) -> impl Iterator<Item = usize> + use<> {
        let (low, end, across) = (low.max(IVec2::ZERO), high.saturating_add(IVec2::ONE).min(self.grid), self.grid.x);
        (low.y..end.y).flat_map(move |y| (low.x..end.x).map(move |x| (y * across + x) as usize))
    }

    /// The first level's tiles that are looked at, and those that are reported on.
    pub(super) fn levels(&self) -> [Level; 2] {
        [self.context, 0].map(|reach| {
            let is_wanted = |place: IVec2| self.between(place - reach, place + reach).any(|index| self.wanted[index]);
            Level::new(self.grid * TILE as i32, self.wanted.contains(&false), is_wanted)
        })
    }
}
