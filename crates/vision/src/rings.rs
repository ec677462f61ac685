//! A piece's look from above, whichever way it is turned: enough to know it again, and to find it where a network
//! cannot.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};
use image::{GrayImage, Luma, RgbImage};
use imageproc::distance_transform::Norm;
use imageproc::morphology;
use imageproc::region_labelling::{Connectivity, connected_components};
use serde::{Deserialize, Serialize};

use super::color;
use super::light::Light;
use super::network::{Region, size_of};

/// As shares of the piece's radius.
const RADII: [f32; 4] = [0.12, 0.35, 0.58, 0.8];
/// How far a ring's colour differs between two pictures of one piece.
const SPREAD: f32 = 0.13;
static SPOKES: LazyLock<[Vec2; 12]> =
    LazyLock::new(|| std::array::from_fn(|spoke| Vec2::from_angle(spoke as f32 * TAU / 12.0)));

/// From the middle outwards, each ring's mean colour in white light, and how much it varies.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Rings([[u8; 4]; 4]);

/// A compact thing that is not on the bare table.
#[derive(Debug, Clone, Copy)]
pub struct Newcomer {
    pub at: Vec2,
    pub width_px: f32,
}

fn ring(image: &RgbImage, at: Vec2, radius_px: f32, light: &Light) -> Vec4 {
    let colors = SPOKES.map(|spoke| light.own(color::at(image, at + spoke * radius_px)).saturate());
    let mean = colors.iter().sum::<Vec3>() / colors.len() as f32;
    mean.extend(colors.iter().map(|color| color.distance(mean)).sum::<f32>() / colors.len() as f32)
}

impl Rings {
    pub fn around(image: &RgbImage, at: Vec2, radius_px: f32, light: &Light) -> Self {
        Self::from_levels(RADII.map(|share| ring(image, at, share * radius_px, light)))
    }

    pub fn mean_of(all: &[Self]) -> Option<Self> {
        let mean = |ring: usize| all.iter().map(|rings| rings.levels()[ring]).sum::<Vec4>() / all.len() as f32;
        (!all.is_empty()).then(|| Self::from_levels(std::array::from_fn(mean)))
    }

    fn from_levels(rings: [Vec4; 4]) -> Self {
        Self(rings.map(|ring| (ring * 255.0).round().to_array().map(|level| level as u8)))
    }

    fn levels(&self) -> [Vec4; 4] {
        self.0.map(|ring| Vec4::from(ring.map(f32::from)) / 255.0)
    }

    pub fn rgb(&self) -> Vec3 {
        self.levels().iter().sum::<Vec4>().xyz() / 4.0
    }

    /// Under 1 for the same piece, as a rule, also in a little shade.
    pub fn unlikeness(&self, other: &Self) -> f32 {
        let shade = ((self.rgb().element_sum() + 0.05) / (other.rgb().element_sum() + 0.05)).clamp(0.75, 1.5);
        let rings = self.levels().into_iter().zip(other.levels());
        rings.map(|(own, other)| own.distance_squared(other * shade)).sum::<f32>() / (4.0 * SPREAD * SPREAD)
    }

    pub fn least_unlikeness(&self, known: &[Self]) -> f32 {
        known.iter().map(|known| known.unlikeness(self)).fold(f32::MAX, f32::min)
    }
}

/// The places in a region that look like one of the `known`, plainest first, each with a strength from 0 to 1.
pub fn find(image: &RgbImage, region: Region, radius_px: f32, light: &Light, known: &[Rings]) -> Vec<(Vec2, f32)> {
    let (low, step) = (region.low.max(Vec2::ZERO), (radius_px / 4.0).max(1.0));
    let count = ((region.high.min(size_of(image)) - low) / step).as_uvec2();
    let look = |at: Vec2| {
        let middle = ring(image, at, RADII[0] * radius_px, light).xyz();
        known.iter().find(|known| known.levels()[0].xyz().distance(middle) < 2.5 * SPREAD)?;
        let unlikeness = Rings::around(image, at, radius_px, light).least_unlikeness(known);
        // A table or an arm of the piece's colour has no edge all round.
        let is_edged = |spoke: &&Vec2| {
            let [inside, outside] = [0.6, 1.7].map(|share| color::at(image, at + **spoke * share * radius_px));
            inside.distance(outside) > 0.1 * light.gain.y
        };
        (unlikeness < 2.0 && SPOKES.iter().filter(is_edged).count() >= 9).then(|| (at, (-0.35 * unlikeness).exp()))
    };
    let grid = (0..count.y).flat_map(|y| (0..count.x).map(move |x| low + Vec2::new(x as f32, y as f32) * step));
    let mut places: Vec<(Vec2, f32)> = grid.filter_map(look).collect();
    places.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut found: Vec<(Vec2, f32)> = Vec::new();
    for place in places {
        found.extend(found.iter().all(|other| other.0.distance(place.0) > 1.7 * radius_px).then_some(place));
    }
    found
}

/// What has been put on the table. Each picture comes with its light.
pub fn newcomers((image, light): (&RgbImage, &Light), (bare, bare_light): (&RgbImage, &Light)) -> Vec<Newcomer> {
    let step = (size_of(image).max_element() / 640.0).max(1.0);
    let (cells, to_bare) = ((size_of(image) / step).as_uvec2(), size_of(bare) / size_of(image));
    let changed = GrayImage::from_fn(cells.x, cells.y, |x, y| {
        let at = Vec2::new(x as f32, y as f32) * step;
        let (now, was) = (light.own(color::at(image, at)), bare_light.own(color::at(bare, at * to_bare)));
        let shade = (now.element_sum() / was.element_sum().max(0.01)).clamp(0.55, 1.05);
        Luma([u8::from(now.distance(was * shade) > 0.1)])
    });
    let solid = morphology::open(&morphology::close(&changed, Norm::L1, 1), Norm::L1, 2);
    let mut patches: Vec<Vec<Vec2>> = Vec::new();
    for (x, y, label) in connected_components(&solid, Connectivity::Four, Luma([0])).enumerate_pixels() {
        if let Some(index) = (label[0] as usize).checked_sub(1) {
            patches.resize(patches.len().max(index + 1), Vec::new());
            patches[index].push(Vec2::new(x as f32, y as f32) * step);
        }
    }
    let newcomer = |points: &Vec<Vec2>| {
        let at = points.iter().sum::<Vec2>() / points.len() as f32;
        let width_px = 2.0 * step * (points.len() as f32 / std::f32::consts::PI).sqrt();
        points.iter().all(|point| point.distance(at) < 0.8 * width_px).then_some(Newcomer { at, width_px })
    };
    patches.iter().filter_map(newcomer).collect()
}
