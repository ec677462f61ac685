//! Small bright marks that are printed on the table or its cards, and so are no tongue when a pug stands over one.

use glam::{UVec2, Vec2, Vec3};
use image::RgbImage;
use serde::{Deserialize, Serialize};

use super::color;
use super::light::Light;
use super::network::size_of;
use crate::calibration::centred;

/// Marks are noted on a grid with this many rows.
const ROWS: f32 = 72.0;
const MOST: usize = 600;
/// How far a mark's colour is from that of what lies a few cells away.
const STANDS_OUT: f32 = 0.25;

/// Each is a cell, counted from the picture's middle, and its colour in white light.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks(Vec<([i16; 2], [u8; 3])>);

impl Marks {
    pub fn on(table: &RgbImage, light: &Light, is_a_piece: impl Fn(Vec2) -> bool) -> Self {
        let (picture, step) = (size_of(table), table.height() as f32 / ROWS);
        let cells = (picture / step).as_uvec2();
        let own = |at: Vec2| light.own(color::at(table, at));
        let mark = |index: u32| {
            let cell = (UVec2::new(index % cells.x, index / cells.x).as_vec2() - cells.as_vec2() / 2.0).round();
            let at = picture / 2.0 + cell * step;
            let around: [Vec3; 12] =
                std::array::from_fn(|spoke| own(at + Vec2::from_angle(0.524 * spoke as f32) * 4.0 * step));
            let contrast = own(at).distance(color::median_color(&around));
            let noted = (cell.to_array().map(|place| place as i16), color::to_bytes(own(at)));
            (contrast > STANDS_OUT && color::vividness(own(at)) > 0.25 && !is_a_piece(at)).then_some((contrast, noted))
        };
        let mut marks: Vec<_> = (0..cells.element_product()).filter_map(mark).collect();
        marks.sort_by(|a, b| b.0.total_cmp(&a.0));
        Self(marks.into_iter().take(MOST).map(|(_, mark)| mark).collect())
    }

    pub fn has_one(&self, at_px: Vec2, picture: Vec2, rgb: Vec3) -> bool {
        let cell = centred(at_px, picture) * ROWS;
        self.0.iter().any(|&(place, own)| {
            Vec2::from(place.map(f32::from)).distance(cell) < 1.3
                && color::unlikeness(color::from_bytes(own), rgb) < 6.0
        })
    }
}
