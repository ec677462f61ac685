//! Cords of any kind: from the network's centre lines to unambiguous strands and the links between them.
//! Positions are in the pixels of the network's view, and costs are negative log-likelihoods.

mod bare;
mod curve;
mod field;
mod links;
mod matching;
mod pairs;
mod ridges;
mod strand_graph;

pub use bare::{Cord, trace};
pub use curve::{length_of, resample};
pub use field::Field;
use glam::Vec2;
pub use links::{Flaws, Link, Links, Stiffness, Terminal};
use models::planes::leads as plane;
pub use strand_graph::StrandGraph;

use super::color::median;
use super::network::{Maps, Region};

/// The network sees best when cords are about this wide.
pub const IDEAL_WIDTH_PX: f32 = 4.3;
/// Caps the time and memory that one look may take.
const MOST_VIEW_PIXELS: f32 = 1.1e6;
/// Beyond this there is only blur to magnify.
const MOST_ZOOM: f32 = 2.2;

/// The field of centre lines, and its crests.
pub fn ridges_in(maps: &Maps) -> (Field, Vec<Vec<ridges::Node>>) {
    let field = Field::new(maps);
    let ridges = ridges::follow(&field);
    (field, ridges)
}

/// The typical width of the cords in view, if there are any.
pub fn width_in(maps: &Maps) -> Option<f32> {
    let widths: Vec<f32> = maps.cells_above(plane::CORD, 0.6).map(|cell| maps.size(plane::CORD_WIDTH, cell)).collect();
    (widths.len() >= 15).then(|| median(widths))?
}

/// Points of the picture at `ends`, which are in the view, and along all the cord that is joined to them.
pub fn points_joined_to(maps: &Maps, ends: &[Vec2], reach_px: f32) -> Vec<Vec2> {
    let cells: Vec<usize> = maps.cells_above(plane::CORD, 0.25).collect();
    let is_joined = |clump: &Vec<usize>| {
        clump.iter().any(|&cell| ends.iter().any(|end| end.distance(maps.centre_of(cell)) < reach_px))
    };
    let cords = maps.clumps(&cells, 8.0).into_iter().filter(is_joined).flatten().map(|cell| maps.centre_of(cell));
    cords.chain(ends.iter().copied()).map(|at| maps.picture_from_view(at)).collect()
}

pub fn zoom_for(width_px: f32, region: Region) -> f32 {
    affordable(IDEAL_WIDTH_PX / width_px, region)
}

pub fn affordable(zoom: f32, region: Region) -> f32 {
    zoom.min(MOST_ZOOM).min((MOST_VIEW_PIXELS / region.size().element_product()).sqrt())
}
