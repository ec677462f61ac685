//! Pictures of many channels, in tiles of 4×4 pixels. Only the tiles that are wanted are worked out. One more stands
//! for all the others: a tile of bare table, with bare table all around it.

use std::array;

use glam::IVec2;
use rayon::prelude::*;

use super::matrix::{Block, Lanes, ROWS};

pub const TILE: usize = 4;

/// The tiles of one of a network's sizes. Each that is worked out has a slot, and the bare one has the last.
pub struct Level {
    /// In pixels, and in tiles.
    pub size: IVec2,
    grid: IVec2,
    places: Vec<IVec2>,
    /// For each place, row by row. `None` if it is bare.
    slots: Vec<Option<u32>>,
    has_bare: bool,
}

impl Level {
    pub fn new(size: IVec2, has_bare: bool, is_wanted: impl Fn(IVec2) -> bool) -> Self {
        let (grid, mut places) = ((size + TILE as i32 - 1) / TILE as i32, Vec::new());
        let mut slot = |place: IVec2| {
            places.extend(is_wanted(place).then_some(place));
            (places.last() == Some(&place)).then(|| places.len() as u32 - 1)
        };
        let slots = (0..grid.y).flat_map(|y| (0..grid.x).map(move |x| IVec2::new(x, y))).map(&mut slot).collect();
        Self { size, grid, places, slots, has_bare }
    }

    /// The next smaller level, with every tile that lies under one of these.
    pub fn halved(&self) -> Self {
        let corners = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];
        let is_wanted =
            |place: IVec2| corners.iter().any(|corner| self.slot_at(2 * place + corner).flatten().is_some());
        Self::new(self.size / 2, self.has_bare, is_wanted)
    }

    pub fn slots(&self) -> usize {
        self.places.len() + usize::from(self.has_bare)
    }

    /// In tiles. The bare tile has none.
    #[inline]
    pub fn place(&self, slot: usize) -> Option<IVec2> {
        self.places.get(slot).copied()
    }

    /// `None` outside the picture.
    #[inline]
    fn slot_at(&self, place: IVec2) -> Option<Option<u32>> {
        let is_inside = place.min_element() >= 0 && place.cmplt(self.grid).all();
        is_inside.then(|| self.slots[(place.y * self.grid.x + place.x) as usize])
    }

    /// Zeroes the part of a tile that hangs over the picture's edge.
    pub fn clip(&self, slot: usize, tile: &mut [Block]) {
        let inside = self.place(slot).map(|place| (self.size - place * TILE as i32).as_usizevec2());
        if let Some(inside) = inside.filter(|inside| inside.min_element() < TILE) {
            for pixel in (0..ROWS).filter(|pixel| pixel % TILE >= inside.x || pixel / TILE >= inside.y) {
                tile.iter_mut().for_each(|block| block.rows[pixel] = Lanes::default());
            }
        }
    }
}

pub struct FeatureMaps<'a> {
    pub level: &'a Level,
    /// Each by tile and block.
    batches: Vec<Vec<Block>>,
    /// The zeros around the picture.
    outside: Vec<Block>,
}

impl<'a> FeatureMaps<'a> {
    pub fn new(level: &'a Level, batches: Vec<Vec<Block>>) -> Self {
        let blocks = batches.iter().map(Vec::len).sum::<usize>() / level.slots();
        Self { level, batches, outside: vec![Block::default(); blocks] }
    }

    #[inline]
    pub fn tile(&self, slot: usize) -> &[Block] {
        &self.batches[slot / ROWS][slot % ROWS * self.outside.len()..][..self.outside.len()]
    }

    #[inline]
    fn at(&self, place: Option<IVec2>) -> &[Block] {
        let slot = place.map_or(Some(None), |place| self.level.slot_at(place));
        slot.map_or(&self.outside, |slot| self.tile(slot.map_or(self.level.places.len(), |slot| slot as usize)))
    }

    /// A tile and its eight neighbours.
    pub fn around(&self, place: Option<IVec2>) -> [[&[Block]; 3]; 3] {
        let mut around = [[&self.outside[..]; 3]; 3];
        for (tile, index) in around.as_flattened_mut().iter_mut().zip(0..) {
            *tile = self.at(place.map(|place| place + IVec2::new(index % 3, index / 3) - 1));
        }
        around
    }

    /// Adds each pixel of the level below to four of these.
    pub fn add_magnified(&mut self, below: &FeatureMaps) {
        let (level, blocks) = (self.level, self.outside.len());
        self.batches.par_iter_mut().enumerate().with_min_len(8).for_each(|(batch, tiles)| {
            for (slot, tile) in (ROWS * batch..).zip(tiles.chunks_exact_mut(blocks)) {
                let corner = level.place(slot).unwrap_or_default().as_usizevec2() % 2 * (TILE / 2);
                for (block, small) in tile.iter_mut().zip(below.at(level.place(slot).map(|place| place / 2))) {
                    for (pixel, sums) in block.rows.iter_mut().enumerate() {
                        add(sums, &small.rows[(corner.y + pixel / TILE / 2) * TILE + corner.x + pixel % TILE / 2]);
                    }
                }
                level.clip(slot, tile);
            }
        });
    }
}

#[inline]
pub fn add(sums: &mut Lanes, values: &Lanes) {
    sums.0 = array::from_fn(|lane| sums.0[lane] + values.0[lane]);
}
