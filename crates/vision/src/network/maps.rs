//! Reads a network's answer.

use glam::{IVec2, Vec2};
use image::RgbImage;
use models::planes::SIZE_OCTAVES;

use super::size_of;
use crate::unet::Logits;

/// A network's answer: planes of logits, with one cell for every 2×2 pixels of its view.
pub struct Maps {
    /// What the network saw.
    pub view: RgbImage,
    pub cells: IVec2,
    /// The size of the whole picture.
    pub picture: Vec2,
    pub(super) logits: Logits,
    placing: Placing,
}

/// Where a view lies in its picture.
#[derive(Clone, Copy)]
pub(super) struct Placing {
    pub origin: Vec2,
    /// Negative on an axis that is mirrored.
    pub zoom: Vec2,
    pub stretch: f32,
}

impl Placing {
    pub fn view_from_picture(self, at: Vec2) -> Vec2 {
        (at - self.origin + 0.5) * self.zoom - 0.5
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Peak {
    /// In the view's pixels.
    pub at: Vec2,
    pub strength: f32,
}

pub(super) fn logit_of(likelihood: f32) -> f32 {
    (likelihood / (1.0 - likelihood)).ln()
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

impl Maps {
    pub const STEPS: f32 = Logits::STEPS;

    pub(super) fn new(view: RgbImage, logits: Logits, picture: Vec2, placing: Placing) -> Self {
        Self { cells: size_of(&view).as_ivec2() / 2, view, picture, logits, placing }
    }

    /// Across the view, which is also how its planes give sizes.
    pub fn zoom(&self) -> f32 {
        (self.placing.zoom.abs() / Vec2::new(1.0, self.stretch())).element_sum() / 2.0
    }

    pub fn stretch(&self) -> f32 {
        self.placing.stretch
    }

    /// Between two points of the view as it would be unstretched, where a ball is round.
    pub fn distance(&self, a: Vec2, b: Vec2) -> f32 {
        ((a - b) / Vec2::new(1.0, self.stretch())).length()
    }

    pub fn picture_from_view(&self, at: Vec2) -> Vec2 {
        (at + 0.5) / self.placing.zoom - 0.5 + self.placing.origin
    }

    pub fn view_from_picture(&self, at: Vec2) -> Vec2 {
        self.placing.view_from_picture(at)
    }

    #[inline]
    pub fn logit(&self, plane: usize, cell: usize) -> f32 {
        self.logits.get(plane, cell)
    }

    /// A cell's first planes, quickly, as `Maps::STEPS` times their logits.
    #[inline]
    pub(crate) fn fixed_logits(&self, cell: usize, planes: usize) -> &[i16] {
        self.logits.fixed(cell, planes)
    }

    /// The middle of a cell, in the view's pixels.
    #[inline]
    pub fn centre_of(&self, cell: usize) -> Vec2 {
        IVec2::new(cell as i32 % self.cells.x, cell as i32 / self.cells.x).as_vec2() * 2.0 + 0.5
    }

    #[inline]
    pub fn cell_at(&self, at: Vec2) -> usize {
        let cell = ((at + 0.5) / 2.0).as_ivec2().clamp(IVec2::ZERO, self.cells - 1);
        (cell.y * self.cells.x + cell.x) as usize
    }

    pub fn value(&self, plane: usize, cell: usize) -> f32 {
        sigmoid(self.logit(plane, cell))
    }

    pub fn value_at(&self, plane: usize, at: Vec2) -> f32 {
        self.value(plane, self.cell_at(at))
    }

    /// Reads a plane of sizes, in the view's pixels.
    pub fn size(&self, plane: usize, cell: usize) -> f32 {
        (SIZE_OCTAVES * self.value(plane, cell)).exp2()
    }

    pub fn cells_above(&self, plane: usize, least: f32) -> impl Iterator<Item = usize> {
        let least = logit_of(least);
        self.logits.cells().filter(move |&cell| self.logit(plane, cell) > least)
    }

    pub fn cells_near(&self, at: Vec2, reach_px: f32) -> impl Iterator<Item = usize> {
        let (low, high, across) = (self.cell_at(at - reach_px), self.cell_at(at + reach_px), self.cells.x as usize);
        (low / across..=high / across).flat_map(move |y| (low % across..=high % across).map(move |x| y * across + x))
    }

    /// Local maxima, strongest first and at least `apart_px` from each other.
    pub fn peaks(&self, plane: usize, least: f32, apart_px: f32) -> Vec<Peak> {
        let logit = |cell: usize| self.logit(plane, cell);
        let is_top =
            |&cell: &usize| self.cells_near(self.centre_of(cell), 2.0).all(|other| logit(other) <= logit(cell));
        let mut tops: Vec<usize> = self.cells_above(plane, least).filter(is_top).collect();
        tops.sort_by(|&a, &b| logit(b).total_cmp(&logit(a)));
        let mut peaks: Vec<Peak> = Vec::new();
        for top in tops.into_iter().take(400) {
            let strength = self.value(plane, top);
            let weighted = self
                .cells_near(self.centre_of(top), 4.0)
                .map(|cell| self.centre_of(cell).extend(1.0) * (self.value(plane, cell) - 0.5 * strength).max(0.0));
            let sum: glam::Vec3 = weighted.sum();
            let at = sum.truncate() / sum.z;
            if peaks.iter().all(|peak| peak.at.distance(at) >= apart_px) {
                peaks.push(Peak { at, strength });
            }
        }
        peaks
    }

    /// Groups cells that lie within `gap_px` of each other.
    pub fn clumps(&self, cells: &[usize], gap_px: f32) -> Vec<Vec<usize>> {
        let mut waiting = vec![false; self.cells.element_product() as usize];
        cells.iter().for_each(|&cell| waiting[cell] = true);
        let mut clumps = Vec::new();
        for &seed in cells {
            if !std::mem::take(&mut waiting[seed]) {
                continue;
            }
            let (mut clump, mut next) = (vec![seed], 0);
            while let Some(&cell) = clump.get(next) {
                clump.extend(
                    self.cells_near(self.centre_of(cell), gap_px).filter(|&near| std::mem::take(&mut waiting[near])),
                );
                next += 1;
            }
            clumps.push(clump);
        }
        clumps
    }

    pub fn middle_of(&self, cells: &[usize]) -> Vec2 {
        cells.iter().map(|&cell| self.centre_of(cell)).sum::<Vec2>() / cells.len() as f32
    }
}
