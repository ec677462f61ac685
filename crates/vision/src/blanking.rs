//! Keeps only the table round the pieces, so that a picture can leave the room without the faces in it.

use std::f32::consts::TAU;

use glam::{UVec2, Vec2};
use image::{GrayImage, Luma, Rgb, RgbImage};
use imageproc::drawing::draw_polygon_mut;
use imageproc::geometry::convex_hull;
use imageproc::point::Point;

use crate::color::median;

/// How much is kept beyond a piece's middle, as a share of the picture's shorter side.
const MARGIN: f32 = 0.09;
/// A piece that is held further than this from the others may be in front of a face.
const REACH: f32 = 0.15;
/// Eyes and buttons are taken for pieces too. A real one is this close to another.
const GAP: f32 = 0.3;
/// And since faces are above the game, it is no higher than the middling piece by this, and so many usual distances.
const RISE: (f32, f32) = (0.06, 2.5);
const CORNERS: usize = 12;

/// Where the pieces are in one picture.
#[derive(Debug, Clone, Default)]
pub struct Spread {
    /// On the table.
    pub resting: Vec<Vec2>,
    /// In a hand.
    pub held: Option<Vec2>,
}

impl Spread {
    /// The resting pieces that lie together, in a picture whose shorter side is this long.
    fn together(&self, side_px: f32) -> Option<Vec<Vec2>> {
        let mut rest: Vec<_> = self.resting.iter().copied().filter(|at| at.is_finite()).collect();
        let middle = Vec2::new(median(rest.iter().map(|at| at.x))?, median(rest.iter().map(|at| at.y))?);
        let top = middle.y - RISE.0 * side_px - RISE.1 * median(rest.iter().map(|at| (at.y - middle.y).abs()))?;
        rest.retain(|at| at.y >= top);
        let first =
            rest.iter().copied().min_by(|one, other| one.distance(middle).total_cmp(&other.distance(middle)))?;
        let (mut found, mut next) = (vec![first], 0);
        while let Some(&from) = found.get(next) {
            found.extend(rest.extract_if(.., |at| at.distance(from) <= GAP * side_px));
            next += 1;
        }
        Some(found)
    }
}

pub struct KeptArea(GrayImage);

impl KeptArea {
    /// `None` if no piece rests in the picture, since nothing then tells the table from the room.
    pub fn around(spreads: &[&Spread], size: (u32, u32)) -> Option<Self> {
        let mut pieces: Vec<Vec2> =
            spreads.iter().filter_map(|spread| spread.together(size.0.min(size.1) as f32)).flatten().collect();
        let within_reach = Self::hull(&pieces, REACH, size)?;
        pieces.extend(spreads.iter().filter_map(|spread| spread.held).filter(|&at| within_reach.contains(at)));
        Self::hull(&pieces, MARGIN, size)
    }

    /// The least rectangle round it. In a plain border, the referee takes its edges for the picture's, which it must
    /// in order to see an arm come in.
    pub fn squared(mut self) -> Self {
        let kept = self.0.enumerate_pixels().filter(|(.., kept)| kept[0] > 0).map(|(x, y, _)| UVec2::new(x, y));
        let (low, high) = kept.fold((UVec2::MAX, UVec2::ZERO), |(low, high), at| (low.min(at), high.max(at)));
        for (x, y, kept) in self.0.enumerate_pixels_mut() {
            kept[0] = u8::from((low.x..=high.x).contains(&x) && (low.y..=high.y).contains(&y));
        }
        self
    }

    fn hull(pieces: &[Vec2], margin: f32, size: (u32, u32)) -> Option<Self> {
        let whole = UVec2::from(size).as_vec2();
        let outwards =
            |corner: usize| Vec2::from_angle(TAU * corner as f32 / CORNERS as f32) * margin * whole.min_element();
        let in_view = pieces.iter().filter(|at| at.cmpge(Vec2::ZERO).all() && at.cmplt(whole).all());
        let around = in_view.flat_map(|at| (0..CORNERS).map(move |corner| (at + outwards(corner)).as_ivec2()));
        let mut corners: Vec<_> = around.map(|at| at.to_array()).collect();
        corners.sort_unstable();
        corners.dedup();
        let hull = convex_hull(corners.into_iter().map(|[x, y]| Point::new(x, y)).collect::<Vec<_>>());
        (hull.len() > 2).then(|| {
            let mut mask = GrayImage::new(size.0, size.1);
            draw_polygon_mut(&mut mask, &hull, Luma([1]));
            Self(mask)
        })
    }

    pub fn contains(&self, at: Vec2) -> bool {
        at.min_element() >= 0.0 && self.0.get_pixel_checked(at.x as u32, at.y as u32).is_some_and(|kept| kept[0] > 0)
    }

    /// The table's usual colour. A blank of that colour misleads the referee least.
    pub fn table_color(&self, picture: &RgbImage) -> Rgb<u8> {
        let kept = || picture.pixels().zip(self.0.iter()).step_by(7).filter(|(_, kept)| **kept > 0);
        Rgb([0, 1, 2].map(|channel| median(kept().map(|(pixel, _)| f32::from(pixel[channel]))).unwrap_or(0.0) as u8))
    }

    /// A picture of another size is blanked whole.
    pub fn blanked(&self, picture: &RgbImage, blank: Rgb<u8>) -> RgbImage {
        let mut blanked = RgbImage::from_pixel(picture.width(), picture.height(), blank);
        if picture.dimensions() == self.0.dimensions() {
            let pixels = blanked.pixels_mut().zip(picture.pixels()).zip(self.0.iter());
            pixels.filter(|(_, kept)| **kept > 0).for_each(|((to, from), _)| *to = *from);
        }
        blanked
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row() -> Vec<Vec2> {
        (0..7).map(|step| Vec2::new(100.0 + 49.0 * step as f32, 250.0 + 4.0 * step as f32)).collect()
    }

    #[test]
    fn what_lies_apart_or_climbs_towards_a_face_is_no_piece() {
        let strays = [(200.0, 190.0), (200.0, 120.0), (5.0, 290.0)].map(Vec2::from);
        let resting = [&row()[..], &strays, &[Vec2::NAN]].concat();
        let area = KeptArea::around(&[&Spread { resting, held: None }], (400, 300)).unwrap();
        assert!(row().iter().all(|&at| area.contains(at)) && !strays.iter().any(|&at| area.contains(at)));
    }

    #[test]
    fn a_held_piece_is_kept_only_near_those_on_the_table() {
        let resting = row();
        for (y, is_kept) in [(215.0, true), (120.0, false)] {
            let held = Vec2::new(100.0, y);
            let area = KeptArea::around(&[&Spread { resting: resting.clone(), held: Some(held) }], (400, 300)).unwrap();
            assert_eq!(area.contains(held), is_kept);
            assert!(area.contains(Vec2::new(250.0, 275.0)) && !area.contains(Vec2::new(300.0, 200.0)));
        }
        assert!(
            KeptArea::around(&[&Spread { resting: Vec::new(), held: Some(Vec2::splat(9.0)) }], (400, 300)).is_none()
        );
    }
}
