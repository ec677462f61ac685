//! Lengths on the table, in the hands by which a child is guided.

use base::seat::Seat;
use glam::Vec2;
use vision::calibration::Perspective;

/// With a metre of table across the picture, this share of its shorter side is about a child's hand.
const USUAL_HAND: f32 = 0.2;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ruler {
    /// The picture's size.
    pub picture: Vec2,
    pub perspective: Perspective,
    /// How long a child's hand looks, laid across the picture's middle.
    pub hand_px: f32,
}

impl Ruler {
    /// For a picture of which nothing else is known.
    pub fn guessed(picture: Vec2) -> Self {
        Self { picture, perspective: Perspective::default(), hand_px: USUAL_HAND * picture.min_element() }
    }

    /// In hands from the picture's middle, along the picture's own axes.
    pub fn on_table(&self, at_px: Vec2) -> Vec2 {
        self.perspective.table_from_image(at_px, self.picture) * self.picture.y / self.hand_px
    }

    pub fn in_picture(&self, on_table: Vec2) -> Vec2 {
        self.perspective.image_from_table(on_table * self.hand_px / self.picture.y, self.picture)
    }

    /// Where an arm from this seat comes into the picture.
    pub fn edge_at(&self, seat: Seat) -> Vec2 {
        self.picture / 2.0 * (1.0 + seat.direction() / seat.direction().abs().max_element())
    }

    pub fn hands_between(&self, one_px: Vec2, other_px: Vec2) -> f32 {
        self.on_table(one_px).distance(self.on_table(other_px))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn from_the_edge_a_hand_looks_shorter_towards_the_camera_and_smaller_far_away() {
        let ruler = Ruler { perspective: Perspective::tilted(1.0, 1.6), ..Ruler::guessed(Vec2::new(960.0, 540.0)) };
        let looks = |from: Vec2, way: Vec2| ruler.in_picture(from).distance(ruler.in_picture(from + way));
        assert!(looks(Vec2::ZERO, Vec2::NEG_Y) < 0.6 * looks(Vec2::ZERO, Vec2::X));
        assert!(looks(Vec2::NEG_Y * 2.0, Vec2::X) < 0.9 * looks(Vec2::ZERO, Vec2::X));
        let corner = Vec2::new(-3.0, 2.0);
        assert!(ruler.on_table(ruler.in_picture(corner)).distance(corner) < 1e-3);
    }
}
