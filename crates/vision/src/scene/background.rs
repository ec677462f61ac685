//! The table without the people. It is kept up tile by tile, so it never has to be clear and still all at once.

use glam::{UVec2, Vec2};
use image::RgbImage;

use crate::network::{Region, size_of};

/// In the small view's pixels.
const TILE_PX: u32 = 8;
/// A tile is taken once nothing has moved on it or covered it for this long.
const QUIET_S: f64 = 0.1;
/// Beside a hand it waits this long, since what the hand holds still is no part of the table.
const QUIET_BY_A_HAND_S: f64 = 2.5;
/// A tile that has been moving by itself for half of about this long shows a screen, a fan or a curtain.
const RESTLESS_S: f64 = 1.5;
const RELIT_S: f64 = 0.25;

pub struct BackgroundModel {
    pub view: RgbImage,
    pub image: RgbImage,
    window: Region,
    across: u32,
    tiles: Vec<Tile>,
}

#[derive(Clone)]
struct Tile {
    disturbed_s: f64,
    taken_s: f64,
    copied_s: f64,
    restlessness: f64,
    is_covered: bool,
}

/// What is happening on one tile.
#[derive(Default, Clone, Copy)]
pub struct Activity {
    pub moves: bool,
    pub is_covered: bool,
    pub is_by_a_hand: bool,
}

impl BackgroundModel {
    pub fn new(t: f64, view: &RgbImage, image: &RgbImage, window: Region) -> Self {
        let count = UVec2::from(view.dimensions()) / TILE_PX;
        let tile = Tile { disturbed_s: t, taken_s: t, copied_s: t, restlessness: 0.0, is_covered: false };
        let tiles = vec![tile; count.element_product() as usize];
        Self { view: view.clone(), image: image.clone(), window, across: count.x, tiles }
    }

    /// The tile that holds a pixel of the small view.
    pub fn tile_of(&self, pixel: usize) -> usize {
        let (x, y) = (pixel as u32 % self.view.width(), pixel as u32 / self.view.width());
        (y / TILE_PX * self.across + x / TILE_PX) as usize
    }

    /// Each tile's place in the picture.
    pub fn places(&self) -> impl Iterator<Item = Region> + use<> {
        let (window, across, size) =
            (self.window, self.across, self.window.size() / size_of(&self.view) * TILE_PX as f32);
        (0..self.tiles.len() as u32).map(move |tile| {
            let corner = UVec2::new(tile % across, tile / across).as_vec2();
            Region { low: (window.low + corner * size).round(), high: (window.low + (corner + 1.0) * size).round() }
        })
    }

    pub fn is_restless(&self, tile: usize) -> bool {
        self.tiles[tile].restlessness > 0.5
    }

    pub fn update(&mut self, (t, step_s): (f64, f64), view: &RgbImage, image: &RgbImage, activities: &[Activity]) {
        for (index, (place, activity)) in self.places().zip(activities).enumerate() {
            let tile = &mut self.tiles[index];
            let by_itself = f64::from(activity.moves && !activity.is_covered);
            tile.restlessness += (by_itself - tile.restlessness) * (step_s / RESTLESS_S).min(0.1);
            tile.is_covered = activity.is_covered;
            if activity.is_covered || (activity.moves && tile.restlessness <= 0.5) {
                tile.disturbed_s = t;
            }
            let wait_s = if activity.is_by_a_hand { QUIET_BY_A_HAND_S } else { QUIET_S };
            if t - tile.disturbed_s >= QUIET_S && (tile.taken_s > tile.disturbed_s || t - tile.disturbed_s >= wait_s) {
                // Copying the whole picture for every frame is dear, and a quiet tile only changes with the light.
                if tile.copied_s <= tile.disturbed_s || t - tile.copied_s > RELIT_S {
                    tile.copied_s = t;
                    copy(image, &mut self.image, place);
                }
                tile.taken_s = t;
                let low = (UVec2::new(index as u32 % self.across, index as u32 / self.across) * TILE_PX).as_vec2();
                copy(view, &mut self.view, Region { low, high: low + TILE_PX as f32 });
            }
        }
    }

    /// A frame with the people taken out, wherever the table under them has been seen since `since_s`.
    pub fn uncover(&self, image: &RgbImage, since_s: f64) -> RgbImage {
        let mut uncovered = image.clone();
        for (place, _) in self.places().zip(&self.tiles).filter(|(_, tile)| tile.is_covered && tile.taken_s > since_s) {
            copy(&self.image, &mut uncovered, place);
        }
        uncovered
    }

    /// The middles of the tiles where it has not.
    pub fn unseen(&self, since_s: f64) -> impl Iterator<Item = Vec2> {
        let unseen = self.places().zip(&self.tiles).filter(move |(_, tile)| tile.is_covered && tile.taken_s <= since_s);
        unseen.map(|(place, _)| place.low.midpoint(place.high))
    }
}

fn copy(from: &RgbImage, to: &mut RgbImage, place: Region) {
    let (low, high, width) = (place.low.as_uvec2(), place.high.min(size_of(from)).as_uvec2(), from.width());
    for y in low.y..high.y {
        let row = 3 * (y * width + low.x) as usize..3 * (y * width + high.x) as usize;
        (**to)[row.clone()].copy_from_slice(&from.as_raw()[row]);
    }
}
