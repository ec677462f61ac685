//! Cords of any kind: from the network's centre lines to unambiguous strands and the links between them.
//! Positions are in the pixels of the network's view, and costs are negative log-likelihoods.

mod bare;
mod curve;
mod field;
mod links;
mod ridges;
mod web;

use glam::Vec2;

pub use bare::{Cord, trace};
pub use curve::{length_of, resample};
pub use field::Field;
pub use links::{Link, Links, Terminal};
pub use web::Web;

use super::color::median;
use super::network::{Maps, Region};

/// The planes of the leads network.
pub mod plane {
    pub const DIRECTIONS: usize = 12;
    pub const CORD: usize = 4 * DIRECTIONS;
    pub const CORD_WIDTH: usize = CORD + 1;
    pub const BALL: usize = CORD + 2;
    pub const BALL_WIDTH: usize = CORD + 3;
    pub const KNOT: usize = CORD + 4;
    pub const DOGS: usize = CORD + 5;
}

/// The network sees best when cords are about this wide.
pub const IDEAL_WIDTH_PX: f32 = 4.3;
/// Caps the time and memory that one look may take.
const MOST_VIEW_PIXELS: f32 = 1.3e6;

/// The typical width of the cords in view, if there are any.
pub fn width_in(maps: &Maps) -> Option<f32> {
    let widths: Vec<f32> = maps.cells_above(plane::CORD, 0.6).map(|cell| maps.size(plane::CORD_WIDTH, cell)).collect();
    (widths.len() >= 15).then(|| median(widths))?
}

/// Points of the picture along every sizeable stretch of cord.
pub fn points_in(maps: &Maps) -> Vec<Vec2> {
    let cells: Vec<usize> = maps.cells_above(plane::CORD, 0.3).collect();
    let clumps = maps.clumps(&cells, 4.0).into_iter().filter(|clump| clump.len() >= 20);
    clumps.flatten().map(|cell| maps.picture_from_view(maps.centre_of(cell))).collect()
}

pub fn zoom_for(width_px: f32, region: Region) -> f32 {
    (IDEAL_WIDTH_PX / width_px).min(1.8).min((MOST_VIEW_PIXELS / region.size().element_product()).sqrt())
}
