//! The table without the people. It is kept up tile by tile, so it never has to be clear and still all at once.

use std::ops::Range;

use glam::{IVec2, UVec2, Vec2, Vec3};
use image::RgbImage;

use super::motion::MOVED_LEVELS;
use crate::color::median;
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
/// What a tile has shown for this long is remembered in place of anything older, which the light has changed since.
const LASTING_S: f64 = 30.0;
/// So many of a tile's levels may differ between two views of the same thing.
const NOISY_LEVELS: usize = 4;
/// A covered tile that has been still for this long is compared with the open ones within so many tiles.
const GHOST_S: f64 = 1.0;
const AROUND: i32 = 2;

pub struct BackgroundModel {
    pub view: RgbImage,
    pub image: RgbImage,
    /// What each tile of the view showed before something came to lie on it, which may be a hand that kept still.
    beneath: RgbImage,
    window: Region,
    across: u32,
    tiles: Vec<Tile>,
}

#[derive(Clone, Default)]
struct Tile {
    disturbed_s: f64,
    moved_s: f64,
    taken_s: f64,
    copied_s: f64,
    restlessness: f64,
    is_covered: bool,
    /// Since when it has shown what it does, and for how long it showed what is beneath that, if anything is.
    shown_since_s: f64,
    beneath_s: Option<f64>,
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
        let tile = Tile { disturbed_s: t, moved_s: t, taken_s: t, copied_s: t, shown_since_s: t, ..Tile::default() };
        let tiles = vec![tile; count.element_product() as usize];
        Self { view: view.clone(), image: image.clone(), beneath: view.clone(), window, across: count.x, tiles }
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

    /// Takes back each tile that looks again as it did before. Someone who was taken for the table would otherwise
    /// leave a ghost behind, which covers those tiles and so keeps them from being renewed.
    pub fn remove_ghosts(&mut self, t: f64, view: &RgbImage, image: &RgbImage) {
        for (index, (place, tile)) in self.places().zip(&mut self.tiles).enumerate() {
            let square = square_of(index, self.across);
            if let Some(lasted_s) = tile.beneath_s.take_if(|_| looks_alike(view, &self.beneath, square)) {
                tile.shown_since_s = t - lasted_s;
                copy(view, &mut self.view, square);
                copy(image, &mut self.image, place);
            }
        }
    }

    /// Nothing is beneath someone who was there from the first frame, so a tile is judged by the table around it.
    /// That is too rough for the view, in which a mistake would lose an arm.
    pub fn remove_first_ghosts(&mut self, t: f64, view: &RgbImage, image: &RgbImage) {
        for (index, place) in self.places().enumerate() {
            if t - self.tiles[index].copied_s > RELIT_S && self.shows_the_table_at_last(index, t, view) {
                self.tiles[index].copied_s = t;
                copy(image, &mut self.image, place);
            }
        }
    }

    fn shows_the_table_at_last(&self, index: usize, t: f64, view: &RgbImage) -> bool {
        let (tile, square) = (&self.tiles[index], square_of(index, self.across));
        if !tile.is_covered || t - tile.moved_s < GHOST_S || looks_alike(view, &self.view, square) {
            return false;
        }
        let grid = IVec2::new(self.across as i32, self.tiles.len() as i32 / self.across as i32);
        let own = IVec2::new(index as i32 % grid.x, index as i32 / grid.x);
        let (low, high) = ((own - AROUND).max(IVec2::ZERO), (own + AROUND).min(grid - 1));
        let near = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (y * grid.x + x) as usize));
        let open = near.filter(|&other| !self.tiles[other].is_covered);
        let table = Vec::from_iter(open.map(|other| mean_of(view, square_of(other, self.across))));
        let [now, was] = [view, &self.view].map(|picture| {
            let color = mean_of(picture, square);
            median(table.iter().map(|table| table.distance(color)))
        });
        now.zip(was).is_some_and(|(now, was)| 2.0 * now < was)
    }

    pub fn update(&mut self, (t, step_s): (f64, f64), view: &RgbImage, image: &RgbImage, activities: &[Activity]) {
        for (index, (place, activity)) in self.places().zip(activities).enumerate() {
            let tile = &mut self.tiles[index];
            let by_itself = f64::from(activity.moves && !activity.is_covered);
            tile.restlessness += (by_itself - tile.restlessness) * (step_s / RESTLESS_S).min(0.1);
            tile.is_covered = activity.is_covered;
            tile.moved_s = if activity.moves { t } else { tile.moved_s };
            if activity.is_covered || (activity.moves && tile.restlessness <= 0.5) {
                tile.disturbed_s = t;
            }
            let wait_s = if activity.is_by_a_hand { QUIET_BY_A_HAND_S } else { QUIET_S };
            if t - tile.disturbed_s >= QUIET_S && (tile.taken_s > tile.disturbed_s || t - tile.disturbed_s >= wait_s) {
                let square = square_of(index, self.across);
                if tile.taken_s <= tile.disturbed_s && !looks_alike(view, &self.view, square) {
                    let lasted_s = t - std::mem::replace(&mut tile.shown_since_s, t);
                    if tile.beneath_s.is_none_or(|beneath_s| lasted_s > beneath_s.min(LASTING_S)) {
                        copy(&self.view, &mut self.beneath, square);
                        tile.beneath_s = Some(lasted_s);
                    }
                }
                // Copying the whole picture for every frame is dear, and a quiet tile only changes with the light.
                if tile.copied_s <= tile.disturbed_s || t - tile.copied_s > RELIT_S {
                    tile.copied_s = t;
                    copy(image, &mut self.image, place);
                }
                tile.taken_s = t;
                copy(view, &mut self.view, square);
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

/// A tile's place in the small view.
fn square_of(tile: usize, across: u32) -> Region {
    let low = (UVec2::new(tile as u32 % across, tile as u32 / across) * TILE_PX).as_vec2();
    Region { low, high: low + TILE_PX as f32 }
}

/// Where each row of a place lies among a picture's levels.
fn rows_of(image: &RgbImage, place: Region) -> impl Iterator<Item = Range<usize>> + use<> {
    let (low, high, width) = (place.low.as_uvec2(), place.high.min(size_of(image)).as_uvec2(), image.width());
    (low.y..high.y).map(move |y| 3 * (y * width + low.x) as usize..3 * (y * width + high.x) as usize)
}

fn copy(from: &RgbImage, to: &mut RgbImage, place: Region) {
    for row in rows_of(from, place) {
        (**to)[row.clone()].copy_from_slice(&from.as_raw()[row]);
    }
}

fn mean_of(image: &RgbImage, place: Region) -> Vec3 {
    let pixels = rows_of(image, place).flat_map(|row| image.as_raw()[row].as_chunks::<3>().0);
    pixels.map(|pixel| Vec3::from(pixel.map(f32::from))).sum::<Vec3>() / place.size().element_product()
}

fn looks_alike(a: &RgbImage, b: &RgbImage, place: Region) -> bool {
    let pairs = rows_of(a, place).flat_map(|row| a.as_raw()[row.clone()].iter().zip(&b.as_raw()[row]));
    pairs.filter(|(a, b)| f32::from(a.abs_diff(**b)) > MOVED_LEVELS).nth(NOISY_LEVELS).is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    const TABLE: u8 = 200;

    /// What the model has of a table that showed each level for so many seconds. Only the last counts as covered.
    fn taken_for_the_table(levels: &[(u8, u8)]) -> u8 {
        let view = |level| RgbImage::from_pixel(TILE_PX, TILE_PX, [level; 3].into());
        let mut model = BackgroundModel::new(0.0, &view(TABLE), &view(TABLE), Region::whole(&view(TABLE)));
        let mut t = 0.0;
        for (number, &(level, seconds)) in levels.iter().enumerate() {
            for frame in 0..10 * u32::from(seconds) {
                t += 0.1;
                let activity =
                    Activity { moves: frame == 0, is_covered: number + 1 == levels.len(), ..Activity::default() };
                model.remove_ghosts(t, &view(level), &view(level));
                model.update((t, 0.1), &view(level), &view(level), &[activity]);
            }
        }
        assert_eq!(model.view, model.image);
        model.view.as_raw()[0]
    }

    #[test]
    fn a_hand_that_was_taken_for_the_table_leaves_no_ghost_though_it_shifted_meanwhile() {
        assert_eq!(taken_for_the_table(&[(TABLE, 9), (90, 4), (TABLE, 1)]), TABLE);
        assert_eq!(taken_for_the_table(&[(TABLE, 9), (90, 4), (130, 4), (TABLE, 1)]), TABLE);
    }

    #[test]
    fn a_hand_that_comes_back_to_the_same_place_is_not_taken_for_the_table() {
        assert_eq!(taken_for_the_table(&[(TABLE, 9), (90, 4), (TABLE, 4), (90, 1)]), TABLE);
    }

    #[test]
    fn a_covered_tile_is_renewed_if_it_has_become_like_the_table_around_it_and_not_if_it_has_ceased_to_be() {
        let is_middle = |x: u32, y: u32| [x, y].map(|at| at / TILE_PX) == [1, 1];
        let view = |level| RgbImage::from_fn(24, 24, |x, y| [if is_middle(x, y) { level } else { TABLE }; 3].into());
        for (first, then) in [(90, TABLE), (TABLE, 90)].map(|(first, then)| (view(first), view(then))) {
            let mut model = BackgroundModel::new(0.0, &first, &first, Region::whole(&first));
            let activities =
                Vec::from_iter((0..9).map(|tile| Activity { is_covered: tile == 4, ..Activity::default() }));
            for t in (1..20).map(|frame| f64::from(frame) / 10.0) {
                model.remove_first_ghosts(t, &then, &then);
                model.update((t, 0.1), &then, &then, &activities);
            }
            assert_eq!(model.image, view(TABLE));
        }
    }
}
