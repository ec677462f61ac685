//! The part of the table where the game is played. From above, that is the picture. From the table's edge, the picture
//! also has a room in it, and the far players are no nearer to its border than the pieces are.

use glam::Vec2;

use crate::calibration::Perspective;
use crate::vision::color::median;

/// Half its width and depth, in units of the latter.
const SHAPE: Vec2 = Vec2::new(1.33, 1.0);

/// Its lengths are those of `Perspective`.
#[derive(Debug, Clone, Copy)]
pub struct PlayArea {
    perspective: Perspective,
    middle: Vec2,
    half_depth: f32,
}

impl PlayArea {
    /// Around pieces at these places in a picture, unless that was taken from above.
    pub fn around(pieces: &[Vec2], half_depth: f32, perspective: Perspective, picture: Vec2) -> Option<Self> {
        let on_table = || pieces.iter().map(|&at| perspective.table_from_image(at, picture));
        let middle = Vec2::new(median(on_table().map(|at| at.x))?, median(on_table().map(|at| at.y))?);
        perspective.is_oblique().then_some(Self { perspective, middle, half_depth })
    }

    /// From -1 to 1 across it and towards the camera.
    pub(super) fn outwards(&self, at: Vec2, picture: Vec2) -> Vec2 {
        (self.perspective.table_from_image(at, picture) - self.middle) / (SHAPE * self.half_depth)
    }

    /// How far inside it a place is, as a share of its depth.
    pub(super) fn depth(&self, at: Vec2, picture: Vec2) -> f32 {
        ((1.0 - self.outwards(at, picture).abs()) * SHAPE).min_element() / 2.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Chance;
    use crate::sim::render::Camera;

    #[test]
    fn the_far_side_of_the_table_is_as_far_out_as_the_near_side() {
        for (seed, size) in [(1, [1920, 1080]), (2, [1280, 960]), (3, [1080, 1920])] {
            let camera = Camera::at_the_edge(&mut Chance::new(seed), size, 600.0);
            let (picture, middle) = (camera.size(), camera.project(glam::Vec3::ZERO));
            let half_depth = 250.0 * camera.px_per_mm(glam::Vec3::ZERO) / picture.y;
            let perspective = Perspective::tilted((-camera.axes.z_axis.z).acos());
            let area = PlayArea::around(&[middle], half_depth, perspective, picture).unwrap();
            for side in [-1.0, 1.0] {
                let outwards = area.outwards(camera.project(glam::Vec3::Y * 200.0 * side), picture);
                assert!((0.6..1.05).contains(&(outwards.y * side)), "{seed}: {outwards}");
            }
        }
    }
}
