//! The camera's tilt, as one tangle shows it.

use glam::Vec2;

use super::pieces::{self, SeenDog};
use crate::calibration::Perspective;
use crate::vision::color::median;
use crate::vision::cords::{self, plane};
use crate::vision::network::Maps;

/// Under this tilt a drop's own shape says more of its flattening than the camera does.
const FLATTENING_DEGREES: f32 = 31.0;
/// From there on, flattening gives the tilt about twice as closely as size does.
const FLATTENING_WEIGHT: f32 = 0.65;

/// Judged by how cords and balls grow towards the camera, and by how the tangle is flattened. Only what is joined to
/// the dogs counts, since a shirt's stripes can pass for cords.
pub fn perspective_in(maps: &Maps, dogs: &[SeenDog]) -> Perspective {
    let reach_px = 1.5 * median(dogs.iter().map(SeenDog::radius_px)).unwrap_or_default();
    let mut cells = cords::cells_joined_to(maps, &Vec::from_iter(dogs.iter().map(|dog| dog.at)), reach_px);
    let mut balls = pieces::balls(maps, 0.5);
    balls.retain(|ball| cells.iter().any(|&cell| maps.centre_of(cell).distance(ball.at) < ball.width_px));
    cells.retain(|&cell| maps.value(plane::CORD, cell) > 0.6);

    let sized = |at: Vec2, size: f32| (maps.picture_from_view(at), size / maps.zoom_at(at));
    let widths = cells.iter().map(|&cell| sized(maps.centre_of(cell), maps.size(plane::CORD_WIDTH, cell))).collect();
    let balls = balls.iter().take(dogs.len()).map(|ball| sized(ball.at, ball.width_px)).collect();
    // Neighbouring cells make the same mistake, so all of them count as only a few.
    let by_size = Perspective::fit(&[(0.007 * (cells.len() as f32).sqrt(), widths), (0.03, balls)], maps.picture);
    if by_size.growth.y <= 0.0 || by_size.tilt_degrees() < FLATTENING_DEGREES {
        return by_size;
    }
    let by_shape = Perspective::tilted(flattening(maps, &cells).recip().min(1.0).acos(), maps.picture);
    Perspective::growing(by_size.growth.lerp(by_shape.growth, FLATTENING_WEIGHT), maps.picture)
}

/// How many times as far these cords run across the picture as down it. Dropped cords run every way alike.
fn flattening(maps: &Maps, cells: &[usize]) -> f32 {
    let run = |&cell: &usize| {
        let (at, logits) = (maps.centre_of(cell), maps.fixed_logits(cell, plane::CORD));
        let strongest = (0..logits.len()).max_by_key(|&plane| logits[plane]).unwrap_or_default();
        let heading = cords::heading_of((strongest % plane::DIRECTIONS) as f32);
        (maps.picture_from_view(at + heading) - maps.picture_from_view(at)).abs()
    };
    let runs = cells.iter().map(run).sum::<Vec2>() + 1.0;
    runs.x / runs.y
}
