//! How a tilted camera distorts the table.

use glam::{Mat3, Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// A typical webcam's focal length, in the heights of a wide picture.
const FOCAL: f32 = 1.6;
const OBLIQUE_DEGREES: f32 = 35.0;
const STAND_DEGREES: f32 = 55.0;
/// The tangent of the steepest tilt that sizes alone are believed about.
const STEEPEST_FIT: f32 = 1.76;

/// Lengths on the table are in picture heights at the picture's middle, so that they hold at any resolution.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Perspective {
    /// How much larger things look for each picture height to the right, and downwards.
    pub growth: Vec2,
    /// In picture heights.
    #[serde(default = "usual_focal")]
    pub focal: f32,
}

fn usual_focal() -> f32 {
    FOCAL
}

impl Default for Perspective {
    fn default() -> Self {
        Self { growth: Vec2::ZERO, focal: FOCAL }
    }
}

/// From the picture's middle, in picture heights.
pub fn centred(at_px: Vec2, picture: Vec2) -> Vec2 {
    (at_px - picture / 2.0) / picture.y
}

/// That focal length in a picture of any shape, such as an upright one.
pub fn focal_of(picture: Vec2) -> f32 {
    FOCAL * 9.0 / 16.0 * picture.max_element() / picture.y
}

impl Perspective {
    /// Of a camera that is this many radians from straight down.
    pub fn tilted(radians: f32, focal: f32) -> Self {
        Self { growth: Vec2::Y * radians.clamp(0.0, 1.2).tan() / focal, focal }
    }

    /// Of a usual stand at the table's edge.
    pub fn of_a_stand(picture: Vec2) -> Self {
        Self::tilted(STAND_DEGREES.to_radians(), focal_of(picture))
    }

    /// Fits things of one real size, each given as where it is and how large it looks, with a weight.
    /// Every group has its own size.
    pub fn fit(groups: &[(f32, Vec<(Vec2, f32)>)], picture: Vec2) -> Self {
        // Cameras lean forwards far more than sideways.
        let mut normal = Mat3::from_diagonal(Vec3::new(400.0, 4.0, 1.0));
        let mut pull = Vec3::ZERO;
        for (spread, things) in groups.iter().filter(|group| group.1.len() > 1) {
            let rows: Vec<Vec3> = things.iter().map(|&(at, size)| centred(at, picture).extend(size)).collect();
            let mean = rows.iter().sum::<Vec3>() / rows.len() as f32;
            for row in rows {
                let offset = (row - mean).with_z(0.0) / *spread;
                normal += Mat3::from_cols(offset * offset.x, offset * offset.y, Vec3::ZERO);
                pull += offset * (row.z / mean.z - 1.0) / *spread;
            }
        }
        let focal = focal_of(picture);
        Self { growth: (normal.inverse() * pull).truncate().clamp_length_max(STEEPEST_FIT / focal), focal }
    }

    pub fn tilt_degrees(&self) -> f32 {
        (self.growth.length() * self.focal).atan().to_degrees()
    }

    /// Whether the camera looks across the table, rather than down on it, and its picture is upright.
    pub fn is_oblique(&self) -> bool {
        self.tilt_degrees() > OBLIQUE_DEGREES && self.growth.y > self.growth.x.abs()
    }

    /// How much shorter than it is a line towards the camera looks, as a factor of 1 or more.
    pub fn foreshortening(&self) -> f32 {
        (self.growth.length() * self.focal).hypot(1.0)
    }

    fn magnification(&self, at_px: Vec2, picture: Vec2) -> f32 {
        (1.0 + self.growth.dot(centred(at_px, picture))).max(0.2)
    }

    pub fn table_from_image(&self, at_px: Vec2, picture: Vec2) -> Vec2 {
        let (level, towards) =
            (centred(at_px, picture) / self.magnification(at_px, picture), self.growth.normalize_or_zero());
        level + towards * level.dot(towards) * (self.foreshortening() - 1.0)
    }

    pub fn image_from_table(&self, at: Vec2, picture: Vec2) -> Vec2 {
        let towards = self.growth.normalize_or_zero();
        let level = at - towards * at.dot(towards) * (1.0 - self.foreshortening().recip());
        level / (1.0 - self.growth.dot(level)).max(0.2) * picture.y + picture / 2.0
    }

    /// The real size of something round.
    pub fn size_on_table(&self, at_px: Vec2, size_px: f32, picture: Vec2) -> f32 {
        size_px / picture.y / self.magnification(at_px, picture)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn things_that_grow_down_the_picture_are_made_equal() {
        let picture = Vec2::new(1280.0, 720.0);
        let balls: Vec<(Vec2, f32)> =
            (0..6).map(|row| (Vec2::new(600.0, 110.0 + 100.0 * row as f32), 20.0 + 1.2 * row as f32)).collect();
        let perspective = Perspective::fit(&[(0.01, balls.clone())], picture);
        let [far, near] = [balls[0], balls[5]].map(|(at, size)| perspective.size_on_table(at, size, picture));
        assert!((far / near - 1.0).abs() < 0.01, "{far} and {near}");
    }
}
