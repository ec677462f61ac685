//! Runs the embedded networks, and reads their answers.

use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow};
use glam::{IVec2, Vec2};
use image::RgbImage;
use opencv::core::Rect;
use rten::Model;
use rten_tensor::NdTensor;
use rten_tensor::prelude::*;

use crate::pixels;

pub struct Network {
    onnx: &'static [u8],
    /// Its pictures' sides must be multiples of this.
    grain: u32,
    loaded: OnceLock<Model>,
}

pub static LEADS: Network = Network::new(include_bytes!("../../models/leads.onnx"), 16);
pub static PUGS: Network = Network::new(include_bytes!("../../models/pugs.onnx"), 16);
pub static ARMS: Network = Network::new(include_bytes!("../../models/arms.onnx"), 32);

/// A rectangle of a picture, in its pixels.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Region {
    pub low: Vec2,
    pub high: Vec2,
}

/// A network's answer: planes of logits, with one cell for every 2×2 pixels of its view.
pub struct Maps {
    /// What the network saw.
    pub view: RgbImage,
    pub cells: IVec2,
    /// The size of the whole picture.
    pub picture: Vec2,
    logits: Vec<f32>,
    origin: Vec2,
    zoom: Vec2,
}

#[derive(Debug, Clone, Copy)]
pub struct Peak {
    /// In the view's pixels.
    pub at: Vec2,
    pub strength: f32,
}

pub fn size_of(image: &RgbImage) -> Vec2 {
    Vec2::new(image.width() as f32, image.height() as f32)
}

impl Region {
    pub fn whole(image: &RgbImage) -> Self {
        Self { low: Vec2::ZERO, high: size_of(image) }
    }

    pub fn around(points: impl IntoIterator<Item = Vec2>, margin: f32) -> Option<Self> {
        let regions = points.into_iter().map(|at| Self { low: at - margin, high: at + margin });
        regions.reduce(|a, b| Self { low: a.low.min(b.low), high: a.high.max(b.high) })
    }

    pub fn contains(&self, at: Vec2) -> bool {
        at.cmpge(self.low).all() && at.cmple(self.high).all()
    }

    pub fn size(&self) -> Vec2 {
        self.high - self.low
    }
}

impl Network {
    const fn new(onnx: &'static [u8], grain: u32) -> Self {
        Self { onnx, grain, loaded: OnceLock::new() }
    }

    /// Looks at a region of a picture, magnified by about `zoom`.
    pub fn look(&self, image: &RgbImage, region: Region, zoom: f32) -> Result<Maps> {
        let (picture, grain) = (size_of(image), self.grain as f32);
        let wanted = region.high.min(picture) - region.low.max(Vec2::ZERO);
        let side = ((wanted * zoom / grain - 0.25).ceil() * grain).max(Vec2::splat(grain));
        let size = (side / zoom).round().clamp(Vec2::ONE, picture);
        let origin = (region.low.max(Vec2::ZERO) - (size - wanted) / 2.0).round().clamp(Vec2::ZERO, picture - size);
        let part = Rect::new(origin.x as i32, origin.y as i32, size.x as i32, size.y as i32);
        let view = pixels::resize_part(image, part, side.x as u32, side.y as u32)?;
        Ok(Maps { picture, origin, zoom: side / size, ..self.run(view, None)? })
    }

    /// Compares a view that already has the right size with an earlier one of a picture of size `picture`.
    pub fn compare(&self, view: RgbImage, earlier: &RgbImage, picture: Vec2) -> Result<Maps> {
        Ok(Maps { picture, zoom: size_of(&view) / picture, ..self.run(view, Some(earlier))? })
    }

    /// Loads outside the lock: while it waits for rten's threads, rayon may run another look on this one.
    fn model(&self) -> Result<&Model> {
        if let Some(model) = self.loaded.get() {
            return Ok(model);
        }
        let model = Model::load_static_slice(self.onnx).map_err(|error| anyhow!("a model is damaged: {error}"))?;
        Ok(self.loaded.get_or_init(|| model))
    }

    fn run(&self, view: RgbImage, earlier: Option<&RgbImage>) -> Result<Maps> {
        let model = self.model()?;
        let (width, height) = (view.width() as usize, view.height() as usize);
        let mut planes = Vec::with_capacity(6 * width * height);
        for picture in [Some(&view), earlier].into_iter().flatten() {
            for channel in 0..3 {
                planes.extend(picture.chunks_exact(3).map(|pixel| f32::from(pixel[channel]) / 127.5 - 1.0));
            }
        }
        let input = NdTensor::from_data([1, planes.len() / (width * height), height, width], planes);
        let output = model.run_one(input.view().into(), None).map_err(|error| anyhow!("a model failed: {error}"))?;
        let logits = output.into_tensor::<f32>().context("a model gave no numbers")?.into_data();
        Ok(Maps {
            picture: size_of(&view),
            view,
            cells: IVec2::new(width as i32, height as i32) / 2,
            logits,
            origin: Vec2::ZERO,
            zoom: Vec2::ONE,
        })
    }
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

impl Maps {
    pub fn zoom(&self) -> f32 {
        self.zoom.element_sum() / 2.0
    }

    pub fn picture_from_view(&self, at: Vec2) -> Vec2 {
        (at + 0.5) / self.zoom - 0.5 + self.origin
    }

    pub fn view_from_picture(&self, at: Vec2) -> Vec2 {
        (at - self.origin + 0.5) * self.zoom - 0.5
    }

    pub fn plane(&self, plane: usize) -> &[f32] {
        let cells = self.cells.element_product() as usize;
        &self.logits[plane * cells..][..cells]
    }

    /// The middle of a cell, in the view's pixels.
    pub fn centre_of(&self, cell: usize) -> Vec2 {
        IVec2::new(cell as i32 % self.cells.x, cell as i32 / self.cells.x).as_vec2() * 2.0 + 0.5
    }

    pub fn cell_at(&self, at: Vec2) -> usize {
        let cell = ((at + 0.5) / 2.0).as_ivec2().clamp(IVec2::ZERO, self.cells - 1);
        (cell.y * self.cells.x + cell.x) as usize
    }

    pub fn value(&self, plane: usize, cell: usize) -> f32 {
        sigmoid(self.plane(plane)[cell])
    }

    pub fn value_at(&self, plane: usize, at: Vec2) -> f32 {
        self.value(plane, self.cell_at(at))
    }

    /// Reads a plane of sizes, in the view's pixels.
    pub fn size(&self, plane: usize, cell: usize) -> f32 {
        (7.0 * self.value(plane, cell)).exp2()
    }

    pub fn cells_above(&self, plane: usize, least: f32) -> impl Iterator<Item = usize> {
        let least = (least / (1.0 - least)).ln();
        self.plane(plane).iter().enumerate().filter(move |(_, logit)| **logit > least).map(|(cell, _)| cell)
    }

    pub fn cells_near(&self, at: Vec2, reach_px: f32) -> impl Iterator<Item = usize> {
        let (low, high, across) = (self.cell_at(at - reach_px), self.cell_at(at + reach_px), self.cells.x as usize);
        (low / across..=high / across).flat_map(move |y| (low % across..=high % across).map(move |x| y * across + x))
    }

    /// Local maxima, strongest first and at least `apart_px` from each other.
    pub fn peaks(&self, plane: usize, least: f32, apart_px: f32) -> Vec<Peak> {
        let logits = self.plane(plane);
        let is_top =
            |&cell: &usize| self.cells_near(self.centre_of(cell), 2.0).all(|other| logits[other] <= logits[cell]);
        let mut tops: Vec<usize> = self.cells_above(plane, least).filter(is_top).collect();
        tops.sort_by(|&a, &b| logits[b].total_cmp(&logits[a]));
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
