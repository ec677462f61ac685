//! A network's first layer, 4×4 with a stride of two. With each 2×2 pixels as one cell of twelve channels, it has two
//! taps each way.

use std::array;
use std::ops::Range;

use anyhow::{Result, ensure};
use glam::IVec2;
use image::RgbImage;
use rten_simd::{Isa, SimdOp};

use super::layer::{Layer, Terms};
use super::matrix::{Block, LANES};
use super::tiles::{FeatureMaps, Level, TILE};
use super::weights::ConvWeights;
use super::winograd::TwoTaps;

/// A tile sees so many cells each way.
const CELLS: usize = TILE + 1;
/// The levels of two pixels side by side.
const PAIR: usize = 6;
/// Those of a row that a tile sees, padded to whole vectors.
const RUN: usize = 32;

type Patch = [[f32; RUN]; 2 * CELLS];

pub struct Stem {
    layer: Layer<TwoTaps, CELLS>,
    pub pictures: usize,
    /// Whether the second picture is seen as its difference from the first.
    subtracts: bool,
}

impl Stem {
    pub fn new(weights: &ConvWeights, subtracts: bool) -> Result<Self> {
        ensure!(matches!((weights.side, weights.stride, weights.inputs), (4, 2, 3 | 6)), "it is no U-Net");
        let tap = |output: usize, input: usize, y: usize, x: usize| {
            let (picture, lane) = (input / LANES, input % LANES);
            weights.get(output, 3 * picture + lane % 3, 2 * y + lane / PAIR, 2 * x + lane % PAIR / 3)
        };
        let taps = |output, input| {
            array::from_fn(|y| array::from_fn(|x| if x.max(y) < 2 { tap(output, input, y, x) } else { 0.0 }))
        };
        let pictures = weights.inputs / 3;
        Ok(Self { layer: Layer::of_taps(pictures, 2 * PAIR, &weights.bias, taps), pictures, subtracts })
    }

    /// `bare` is the colour of the bare tile.
    pub fn apply<'a>(&self, pictures: &[&RgbImage], level: &'a Level, bare: [u8; 3]) -> FeatureMaps<'a> {
        let fill = |slots: Range<usize>, terms: &mut Terms<TwoTaps, CELLS>| {
            let mut cells = [[[Block::default(); 2]; 2]; 2];
            for (row, slot) in slots.enumerate() {
                Gather { pictures, place: level.place(slot), bare, subtracts: self.subtracts, cells: &mut cells }
                    .dispatch();
                for (picture, [[a, b], [c, d]]) in cells[..self.pictures].iter().enumerate() {
                    terms.mix(row, picture, &[[a, b, b], [c, d, d], [c, d, d]]);
                }
            }
        };
        FeatureMaps::new(level, self.layer.batches(level, fill, |_, tiles| tiles))
    }
}

/// The cells that a tile sees of each picture. They start with the last of the first block.
struct Gather<'a> {
    pictures: &'a [&'a RgbImage],
    place: Option<IVec2>,
    bare: [u8; 3],
    subtracts: bool,
    cells: &'a mut [[[Block; 2]; 2]; 2],
}

impl SimdOp for Gather<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, _: I) {
        let mut patches = [[[0.0; RUN]; 2 * CELLS]; 2];
        for (picture, patch) in self.pictures.iter().zip(&mut patches) {
            match self.place {
                Some(place) => read(picture, place * 2 * TILE as i32 - 1, patch),
                None => patch.fill(array::from_fn(|index| value(self.bare[index % 3]))),
            }
        }
        if self.subtracts {
            let [now, earlier] = &mut patches;
            for (now, earlier) in now.as_flattened().iter().zip(earlier.as_flattened_mut()) {
                *earlier = (4.0 * (now - *earlier)).clamp(-1.0, 1.0);
            }
        }
        for (patch, cells) in patches.iter().zip(self.cells).take(self.pictures.len()) {
            for (y, [upper, lower]) in (TILE - 1..).zip(patch.as_chunks::<2>().0) {
                for index in 0..CELLS {
                    let x = index + TILE - 1;
                    let cell = &mut cells[y / TILE][x / TILE].rows[y % TILE * TILE + x % TILE].0;
                    // Eight are quicker to copy than six, and the spare ones are never used.
                    cell[..8].copy_from_slice(&upper[PAIR * index..][..8]);
                    cell[PAIR..][..8].copy_from_slice(&lower[PAIR * index..][..8]);
                }
            }
        }
    }
}

#[inline(always)]
fn value(level: u8) -> f32 {
    f32::from(level) * (1.0 / 127.5) - 1.0
}

/// What lies outside the picture is left at zero.
#[inline(always)]
fn read(picture: &RgbImage, corner: IVec2, patch: &mut Patch) {
    let (pitch, skipped) = (3 * picture.width() as usize, if corner.x < 0 { 3 } else { 0 });
    for (y, out) in (corner.y..).zip(patch) {
        if (0..picture.height() as i32).contains(&y) {
            let levels = &picture.as_raw()[y as usize * pitch..][3 * corner.x.max(0) as usize..pitch];
            // A copy is known not to overlap the patch, and so is read in vectors.
            if let Some(levels) = levels.first_chunk::<RUN>().copied().filter(|_| skipped == 0) {
                for index in 0..RUN {
                    out[index] = value(levels[index]);
                }
            } else {
                out[skipped..].iter_mut().zip(levels).for_each(|(out, &level)| *out = value(level));
            }
        }
    }
}
