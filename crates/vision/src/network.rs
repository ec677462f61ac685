//! Runs the embedded networks, and reads their answers.

use std::sync::OnceLock;

use anyhow::{Context, Result};
use glam::{BVec2, IVec2, Vec2};
use image::RgbImage;
use models::planes::{SIZE_OCTAVES, leads as plane};

use super::light::Light;
use super::unet::{Logits, RegionOfInterest, UNet};
use crate::pixels;

pub struct Network {
    pub(super) onnx: &'static [u8],
    /// Its pictures' sides must be multiples of this.
    grain: u32,
    /// The planes that say whether anything is there. Other cells are left blank.
    pub(super) presence: &'static [usize],
    loaded: OnceLock<UNet>,
}

pub static LEADS: Network = Network::new(models::LEADS, 16, &plane::PRESENCE);
pub static PUGS: Network = Network::new(models::PUGS, 16, &[]);
pub static DICE: Network = Network::new(models::DICE, 16, &[]);
pub(crate) static ARMS: Network = Network::new(models::ARMS, 32, &[]);
pub(crate) static ARMS_EDGE: Network = Network::new(models::ARMS_EDGE, 32, &[]);

/// A look along a trail keeps this close to it. What runs on beyond is followed in ever longer steps.
const TRAIL_REACH_PX: f32 = 4.0;
const FOLLOWED_PX: [f32; 6] = [16.0, 24.0, 40.0, 72.0, 160.0, 1024.0];
/// A trail has what is at least this likely, and what is this likely where it is cut off is followed.
const FAINT: f32 = 0.05;
const PLAIN: f32 = 0.3;

/// A rectangle of a picture, in its pixels.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Region {
    pub low: Vec2,
    pub high: Vec2,
}

/// The part of a picture that becomes a view of size `side`.
struct Crop {
    origin: Vec2,
    size: Vec2,
    side: Vec2,
}

impl Crop {
    fn view_of(&self, image: &RgbImage) -> Result<RgbImage> {
        let part = pixels::Rect {
            x: self.origin.x as u32,
            y: self.origin.y as u32,
            width: self.size.x as u32,
            height: self.size.y as u32,
        };
        pixels::resize_part(image, part, self.side.x as u32, self.side.y as u32)
    }
}

/// A network's answer: planes of logits, with one cell for every 2×2 pixels of its view.
pub struct Maps {
    /// What the network saw.
    pub view: RgbImage,
    pub cells: IVec2,
    /// The size of the whole picture.
    pub picture: Vec2,
    logits: Logits,
    placing: Placing,
}

/// Where a view lies in its picture.
#[derive(Clone, Copy)]
struct Placing {
    origin: Vec2,
    /// Negative on an axis that is mirrored.
    zoom: Vec2,
}

impl Placing {
    fn view_from_picture(self, at: Vec2) -> Vec2 {
        (at - self.origin + 0.5) * self.zoom - 0.5
    }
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

    /// Joins those that overlap.
    pub fn merged(regions: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut merged: Vec<Self> = Vec::new();
        for mut region in regions {
            while let Some(index) =
                merged.iter().position(|other| other.low.max(region.low).cmplt(other.high.min(region.high)).all())
            {
                let other = merged.swap_remove(index);
                region = Self { low: region.low.min(other.low), high: region.high.max(other.high) };
            }
            merged.push(region);
        }
        merged
    }

    /// This part of a picture, made into a view of another size.
    pub fn view_of(&self, image: &RgbImage, side: Vec2) -> Result<RgbImage> {
        Crop { origin: self.low, size: self.size(), side }.view_of(image)
    }
}

impl Network {
    const fn new(onnx: &'static [u8], grain: u32, presence: &'static [usize]) -> Self {
        Self { onnx, grain, presence, loaded: OnceLock::new() }
    }

    /// Looks at a region of a picture, magnified by about `zoom`.
    pub fn look(&self, image: &RgbImage, region: Region, zoom: f32) -> Result<Maps> {
        self.look_lit(image, region, zoom, &Light::default())
    }

    /// The same, with the light taken off.
    pub fn look_lit(&self, image: &RgbImage, region: Region, zoom: f32, light: &Light) -> Result<Maps> {
        let (view, placing) = self.view_of(image, region, zoom, light, BVec2::FALSE)?;
        let logits = self.model()?.run(&[&view], None)?;
        Ok(Maps::new(view, logits, size_of(image), placing))
    }

    /// Looks at a whole picture for thin things, and so passes over a backdrop of one flat colour.
    /// `mirror` turns it over across or down, since the network makes other mistakes in a mirror.
    pub(crate) fn look_past_the_plain(&self, image: &RgbImage, zoom: f32, mirror: BVec2) -> Result<Maps> {
        let (view, placing) = self.view_of(image, Region::whole(image), zoom, &Light::default(), mirror)?;
        let logits = self.model()?.run(&[&view], Some(&RegionOfInterest::unless_plain(&view)))?;
        Ok(Maps::new(view, logits, size_of(image), placing))
    }

    /// Looks only near a `trail` of points that an earlier look found, and wherever those lead.
    pub fn look_along(
        &self,
        trail: &[Vec2],
        image: &RgbImage,
        region: Region,
        zoom: f32,
        light: &Light,
        mirror: BVec2,
    ) -> Result<Maps> {
        let (view, placing) = self.view_of(image, region, zoom, light, mirror)?;
        let (model, mut roi) = (self.model()?, RegionOfInterest::nothing(&view));
        trail.iter().for_each(|&at| roi.add(placing.view_from_picture(at), TRAIL_REACH_PX));
        let logits = model.run(&[&view], Some(&roi))?;
        let mut maps = Maps::new(view, logits, size_of(image), placing);
        let mut newest = self.present(&maps, &maps.logits, PLAIN);
        for reach_px in FOLLOWED_PX {
            newest.retain(|&at| !roi.covers(at, 2.0));
            if newest.is_empty() {
                break;
            }
            let more = roi.widen(&newest, reach_px);
            let further = model.run(&[&maps.view], Some(&more))?;
            newest = self.present(&maps, &further, PLAIN);
            maps.logits.merge(&further);
        }
        Ok(maps)
    }

    /// The points of the picture where a look found anything, however faint.
    pub fn trail(&self, maps: &Maps) -> Vec<Vec2> {
        self.present(maps, &maps.logits, FAINT).into_iter().map(|at| maps.picture_from_view(at)).collect()
    }

    /// In the view's pixels.
    fn present(&self, maps: &Maps, logits: &Logits, least: f32) -> Vec<Vec2> {
        let least = logit_of(least);
        let shows = |&cell: &usize| self.presence.iter().any(|&plane| logits.get(plane, cell) > least);
        logits.cells().filter(shows).map(|cell| maps.centre_of(cell)).collect()
    }

    fn view_of(
        &self,
        image: &RgbImage,
        region: Region,
        zoom: f32,
        light: &Light,
        mirror: BVec2,
    ) -> Result<(RgbImage, Placing)> {
        let crop = self.crop(size_of(image), region, zoom);
        let mut view = light.undo(crop.view_of(image)?);
        turn_over(&mut view, mirror);
        let (origin, zoom) = (crop.origin, crop.side / crop.size);
        let (origin, zoom) = (Vec2::select(mirror, origin + crop.size, origin), Vec2::select(mirror, -zoom, zoom));
        Ok((view, Placing { origin, zoom }))
    }

    /// Looks at a region beside the same region of an earlier picture, or with none beside plain grey.
    pub fn look_back(
        &self,
        image: &RgbImage,
        earlier: Option<&RgbImage>,
        region: Region,
        zoom: f32,
        light: &Light,
    ) -> Result<Maps> {
        let crop = self.crop(size_of(image), region, zoom);
        let view_of = |image: &RgbImage| crop.view_of(image).map(|view| light.undo(view));
        let grey = || Ok(RgbImage::from_pixel(crop.side.x as u32, crop.side.y as u32, [128; 3].into()));
        let earlier = earlier.map_or_else(grey, view_of)?;
        let window = Region { low: crop.origin, high: crop.origin + crop.size };
        self.compare(view_of(image)?, &earlier, window, size_of(image))
    }

    fn crop(&self, picture: Vec2, region: Region, zoom: f32) -> Crop {
        let grain = self.grain as f32;
        let wanted = region.high.min(picture) - region.low.max(Vec2::ZERO);
        let side = ((wanted * zoom / grain - 0.25).ceil() * grain).max(Vec2::splat(grain));
        let size = (side / zoom).round().clamp(Vec2::ONE, picture);
        let origin = (region.low.max(Vec2::ZERO) - (size - wanted) / 2.0).round().clamp(Vec2::ZERO, picture - size);
        Crop { origin, size, side }
    }

    /// Compares two views that already have the right size. They show `window` of a picture of size `picture`.
    pub fn compare(&self, view: RgbImage, earlier: &RgbImage, window: Region, picture: Vec2) -> Result<Maps> {
        let placing = Placing { origin: window.low, zoom: size_of(&view) / window.size() };
        let logits = self.model()?.run(&[&view, earlier], None)?;
        Ok(Maps::new(view, logits, picture, placing))
    }

    fn model(&self) -> Result<&UNet> {
        if let Some(model) = self.loaded.get() {
            return Ok(model);
        }
        let model = UNet::load(self.onnx, self.presence).context("a model is damaged")?;
        Ok(self.loaded.get_or_init(|| model))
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

fn logit_of(likelihood: f32) -> f32 {
    (likelihood / (1.0 - likelihood)).ln()
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

impl Maps {
    pub const STEPS: f32 = Logits::STEPS;

    fn new(view: RgbImage, logits: Logits, picture: Vec2, placing: Placing) -> Self {
        Self { cells: size_of(&view).as_ivec2() / 2, view, picture, logits, placing }
    }

    pub fn zoom(&self) -> f32 {
        self.placing.zoom.abs().element_sum() / 2.0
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

#[cfg(test)]
mod tests {
    use super::*;

    /// A dark ring of cord on a table of this colour.
    fn ring(table: impl Fn(u32, u32) -> [u8; 3]) -> RgbImage {
        let is_cord = |x: u32, y: u32| ((x as f32 - 150.0).hypot(y as f32 - 110.0) - 90.0).abs() < 2.0;
        RgbImage::from_fn(320, 224, |x, y| if is_cord(x, y) { [20; 3] } else { table(x, y) }.into())
    }

    /// The lesser share of one look's cord that the other has too.
    fn agreement(a: &Maps, b: &Maps) -> f32 {
        let share = |a: &Maps, b: &Maps| {
            let cord: Vec<Vec2> =
                a.cells_above(plane::CORD, 0.5).map(|cell| a.picture_from_view(a.centre_of(cell))).collect();
            assert!(cord.len() > 200, "{}", cord.len());
            let is_shared = |&&at: &&Vec2| b.value_at(plane::CORD, b.view_from_picture(at)) > 0.25;
            cord.iter().filter(is_shared).count() as f32 / cord.len() as f32
        };
        share(a, b).min(share(b, a))
    }

    #[test]
    fn a_look_along_a_trail_follows_the_cord_that_the_trail_missed() {
        let image = ring(|x, y| if x < 190 { [220, 180 + (y % 7) as u8, 130] } else { [90, 130, 100] });
        let (region, light) = (Region::whole(&image), Light::default());
        let whole = LEADS.look(&image, region, 1.0).unwrap();
        for mirror in [BVec2::FALSE, BVec2::new(true, false), BVec2::new(false, true), BVec2::TRUE] {
            let along = |trail: &[Vec2]| LEADS.look_along(trail, &image, region, 1.0, &light, mirror).unwrap();
            assert!(agreement(&along(&LEADS.trail(&whole)), &whole) > 0.98, "{mirror}");
            assert!(agreement(&along(&[Vec2::new(60.0, 110.0)]), &whole) > 0.98, "{mirror}");
            assert_eq!(along(&[]).logits.cells().count(), 0);
        }
    }

    #[test]
    fn passing_over_a_plain_backdrop_loses_no_cord() {
        for table in [[255; 3], [200, 40, 40], [45; 3]] {
            let image = ring(|_, _| table);
            let whole = LEADS.look(&image, Region::whole(&image), 1.0).unwrap();
            assert!(agreement(&LEADS.look_past_the_plain(&image, 1.0, BVec2::FALSE).unwrap(), &whole) > 0.98);
        }
    }
}
