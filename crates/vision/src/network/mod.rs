//! Runs the embedded networks.

mod framing;
mod maps;

use std::sync::OnceLock;

use anyhow::{Context, Result};
pub use framing::{Framing, Region, size_of};
use glam::{BVec2, Vec2};
use image::RgbImage;
pub use maps::{Maps, Peak, sigmoid};
use maps::{Placing, logit_of};
use models::planes::leads as plane;

use super::light::Light;
use super::unet::{Logits, RegionOfInterest, UNet};

pub struct Network {
    pub(crate) onnx: &'static [u8],
    /// Its pictures' sides must be multiples of this.
    grain: u32,
    /// The planes that say whether anything is there. Other cells are left blank.
    pub(crate) presence: &'static [usize],
    loaded: OnceLock<UNet>,
}

pub static LEADS: Network = Network::new(models::LEADS, 16, &plane::PRESENCE);
pub static LEADS_EDGE: Network = Network::new(models::LEADS_EDGE, 16, &plane::PRESENCE);
pub static PUGS: Network = Network::new(models::PUGS, 16, &[]);
pub static PUGS_EDGE: Network = Network::new(models::PUGS_EDGE, 16, &[]);
pub static DICE: Network = Network::new(models::DICE, 16, &[]);
pub(crate) static ARMS: Network = Network::new(models::ARMS, 32, &[]);
pub(crate) static ARMS_EDGE: Network = Network::new(models::ARMS_EDGE, 32, &[]);

/// A look along a trail keeps this close to it. What runs on beyond is followed in ever longer steps.
const TRAIL_REACH_PX: f32 = 4.0;
const FOLLOWED_PX: [f32; 6] = [16.0, 24.0, 40.0, 72.0, 160.0, 1024.0];
/// A trail has what is at least this likely, and what is this likely where it is cut off is followed.
const FAINT: f32 = 0.05;
const PLAIN: f32 = 0.3;

impl Network {
    const fn new(onnx: &'static [u8], grain: u32, presence: &'static [usize]) -> Self {
        Self { onnx, grain, presence, loaded: OnceLock::new() }
    }

    /// Looks at a region of a picture, magnified by about `zoom`.
    pub fn look(&self, image: &RgbImage, region: Region, zoom: f32) -> Result<Maps> {
        self.look_lit(image, Framing::plain(region, zoom), &Light::default())
    }

    /// The same, with the light taken off.
    pub fn look_lit(&self, image: &RgbImage, framing: Framing, light: &Light) -> Result<Maps> {
        let (view, placing) = self.view_of(image, framing, light)?;
        let logits = self.model()?.run(&[&view], None)?;
        Ok(Maps::new(view, logits, size_of(image), placing))
    }

    /// Looks at a whole picture for thin things, and so passes over a backdrop of one flat colour.
    pub(crate) fn look_past_the_plain(&self, image: &RgbImage, zoom: f32, mirror: BVec2) -> Result<Maps> {
        let framing = Framing { mirror, ..Framing::plain(Region::whole(image), zoom) };
        let (view, placing) = self.view_of(image, framing, &Light::default())?;
        let logits = self.model()?.run(&[&view], Some(&RegionOfInterest::unless_plain(&view)))?;
        Ok(Maps::new(view, logits, size_of(image), placing))
    }

    /// Looks only within reach of these points of the picture. Each reach is in the view's pixels.
    pub fn look_near(&self, places: &[(Vec2, f32)], image: &RgbImage, framing: Framing, light: &Light) -> Result<Maps> {
        let (view, placing) = self.view_of(image, framing, light)?;
        let mut roi = RegionOfInterest::nothing(&view);
        places.iter().for_each(|&(at, reach_px)| roi.add(placing.view_from_picture(at), reach_px));
        let logits = self.model()?.run(&[&view], Some(&roi))?;
        Ok(Maps::new(view, logits, size_of(image), placing))
    }

    /// Looks only near a `trail` of points that an earlier look found, and wherever those lead.
    pub fn look_along(&self, trail: &[Vec2], image: &RgbImage, framing: Framing, light: &Light) -> Result<Maps> {
        let (view, placing) = self.view_of(image, framing, light)?;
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

    fn view_of(&self, image: &RgbImage, framing: Framing, light: &Light) -> Result<(RgbImage, Placing)> {
        let (crop, Framing { stretch, mirror, .. }) = (framing.crop(size_of(image), self.grain), framing);
        let mut view = light.undo(crop.view_of(image)?);
        turn_over(&mut view, mirror);
        let (origin, zoom) = (crop.origin, crop.side / crop.size);
        let (origin, zoom) = (Vec2::select(mirror, origin + crop.size, origin), Vec2::select(mirror, -zoom, zoom));
        Ok((view, Placing { origin, zoom, stretch }))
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
        let crop = Framing::plain(region, zoom).crop(size_of(image), self.grain);
        let view_of = |image: &RgbImage| crop.view_of(image).map(|view| light.undo(view));
        let grey = || Ok(RgbImage::from_pixel(crop.side.x as u32, crop.side.y as u32, [128; 3].into()));
        let earlier = earlier.map_or_else(grey, view_of)?;
        let window = Region { low: crop.origin, high: crop.origin + crop.size };
        self.compare(view_of(image)?, &earlier, window, size_of(image))
    }

    /// Compares two views that already have the right size. They show `window` of a picture of size `picture`.
    pub fn compare(&self, view: RgbImage, earlier: &RgbImage, window: Region, picture: Vec2) -> Result<Maps> {
        let placing = Placing { origin: window.low, zoom: size_of(&view) / window.size(), stretch: 1.0 };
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
            let along = |trail: &[Vec2]| {
                LEADS.look_along(trail, &image, Framing { mirror, ..Framing::plain(region, 1.0) }, &light).unwrap()
            };
            assert!(agreement(&along(&LEADS.trail(&whole)), &whole) > 0.98, "{mirror}");
            assert!(agreement(&along(&[Vec2::new(60.0, 110.0)]), &whole) > 0.98, "{mirror}");
            assert_eq!(along(&[]).logits.cells().count(), 0);
        }
    }

    #[test]
    fn a_stretched_look_finds_a_cord_where_it_is_and_as_wide_as_it_is() {
        let round = ring(|_, _| [220, 180, 130]);
        let region = Region::whole(&round);
        let framing = Framing { stretch: 1.5, ..Framing::plain(region, 1.0) };
        let stretched = LEADS_EDGE.look_lit(&round, framing, &Light::default()).unwrap();
        assert_eq!(stretched.view.dimensions(), (320, 336));
        let from_middle = |cell| stretched.picture_from_view(stretched.centre_of(cell)) - Vec2::new(150.0, 110.0);
        let cord = Vec::from_iter(stretched.cells_above(plane::CORD, 0.5).map(from_middle));
        assert!(cord.iter().all(|at| (at.length() - 90.0).abs() < 2.5));
        let is_found = |step: u8| cord.iter().any(|at| at.distance(90.0 * Vec2::from_angle(step.into())) < 4.0);
        assert!((0..60).all(is_found));
        assert!((crate::cords::width_in(&stretched).unwrap() / stretched.zoom() - 4.0).abs() < 0.7);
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
