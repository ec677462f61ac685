//! A rectified convolution, worked out for sixteen tiles at a time.

use std::array;
use std::cell::RefCell;
use std::marker::PhantomData;
use std::ops::Range;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use rten_simd::SimdOp;

use super::matrix::{Block, LANES, Matrices, ROWS};
use super::tiles::{FeatureMaps, Level};
use super::weights::ConvWeights;
use super::winograd::{Mix, Scheme, Unmix};

thread_local! {
    /// A batch's terms and products, which are kept so that they stay in the cache.
    static SCRATCH: RefCell<Vec<Block>> = const { RefCell::new(Vec::new()) };
}

pub struct Layer<S, const N: usize> {
    matrices: Matrices,
    stride: i32,
    scheme: PhantomData<S>,
}

/// Takes in a batch's inputs.
pub struct Terms<'a, S, const N: usize> {
    blocks: &'a mut [[[Block; N]; N]],
    scheme: PhantomData<S>,
}

impl<S: Scheme<N>, const N: usize> Terms<'_, S, N> {
    #[inline]
    pub fn mix(&mut self, row: usize, block: usize, around: &[[&Block; 3]; 3]) {
        Mix { around, terms: &mut self.blocks[block], row, scheme: self.scheme }.dispatch();
    }
}

impl<S: Scheme<N> + Sync, const N: usize> Layer<S, N> {
    /// From a 3×3 layer.
    pub fn new(weights: &ConvWeights, stride: usize) -> Result<Self> {
        ensure!((weights.side, weights.stride, weights.inputs % LANES) == (3, stride, 0), "it is no U-Net");
        let taps = |output, input| array::from_fn(|y| array::from_fn(|x| weights.get(output, input, y, x)));
        Ok(Self { stride: stride as i32, ..Self::of_taps(weights.inputs / LANES, LANES, &weights.bias, taps) })
    }

    /// Its inputs are the first `depth` channels of so many blocks. `taps` are for an output and an input.
    pub fn of_taps(blocks: usize, depth: usize, bias: &[f32], taps: impl Fn(usize, usize) -> [[f32; 3]; 3]) -> Self {
        let mut matrices = Matrices::new(N * N, blocks, depth, bias.len().div_ceil(LANES));
        let mixed = |shares: [f32; 3], [a, b, c]: [[f32; LANES]; 3]| -> [f32; LANES] {
            array::from_fn(|lane| (shares[0] * a[lane] + shares[1] * b[lane] + shares[2] * c[lane]) / 24.0)
        };
        for block in 0..matrices.outputs {
            for input in (0..blocks * LANES).filter(|input| input % LANES < depth) {
                let taps: [_; LANES] = array::from_fn(|lane| taps(block * LANES + lane, input));
                let columns: [_; 3] = array::from_fn(|x| array::from_fn(|y| array::from_fn(|lane| taps[lane][y][x])));
                for (y, down) in S::SHARES.into_iter().enumerate() {
                    let halfway = columns.map(|column| mixed(down, column));
                    for (x, across) in S::SHARES.into_iter().enumerate() {
                        matrices.weights_mut(N * y + x, input, block).0 = mixed(across, halfway);
                    }
                }
            }
        }
        // This term goes once into every pixel.
        bias.iter().enumerate().for_each(|(output, &bias)| *matrices.bias_mut(N + 1, output) = bias);
        Self { matrices, stride: 1, scheme: PhantomData }
    }

    pub fn apply<'a>(&self, input: &FeatureMaps, level: &'a Level) -> FeatureMaps<'a> {
        FeatureMaps::new(level, self.apply_then(input, level, |_, tiles| tiles))
    }

    /// `finish` gets each batch's slots and tiles while they are still in the cache.
    pub fn apply_then<T: Send>(
        &self,
        input: &FeatureMaps,
        level: &Level,
        finish: impl Fn(Range<usize>, Vec<Block>) -> T + Sync,
    ) -> Vec<T> {
        let fill = |slots: Range<usize>, terms: &mut Terms<S, N>| {
            for (row, slot) in slots.enumerate() {
                let tiles = input.around(level.place(slot).map(|place| place * self.stride));
                let mut around = [[&tiles[0][0][0]; 3]; 3];
                for block in 0..self.matrices.inputs {
                    for (near, tile) in around.as_flattened_mut().iter_mut().zip(tiles.as_flattened()) {
                        *near = &tile[block];
                    }
                    terms.mix(row, block, &around);
                }
            }
        };
        self.batches(level, fill, finish)
    }

    pub fn batches<T: Send>(
        &self,
        level: &Level,
        fill: impl Fn(Range<usize>, &mut Terms<S, N>) + Sync,
        finish: impl Fn(Range<usize>, Vec<Block>) -> T + Sync,
    ) -> Vec<T> {
        let batch = |batch: usize| {
            let slots = ROWS * batch..level.slots().min(ROWS * (batch + 1));
            finish(slots.clone(), self.batch(level, slots, &fill))
        };
        (0..level.slots().div_ceil(ROWS)).into_par_iter().map(batch).collect()
    }

    fn batch(&self, level: &Level, slots: Range<usize>, fill: &dyn Fn(Range<usize>, &mut Terms<S, N>)) -> Vec<Block> {
        let (&Matrices { inputs, outputs, .. }, scheme) = (&self.matrices, self.scheme);
        SCRATCH.with_borrow_mut(|scratch| {
            scratch.resize(scratch.len().max(N * N * (inputs + outputs)), Block::default());
            let (terms, products) = scratch.split_at_mut(N * N * inputs);
            fill(slots.clone(), &mut Terms { blocks: terms.as_chunks_mut().0.as_chunks_mut().0, scheme });
            self.matrices.multiply(terms, slots.len(), products);
            let mut tiles = Block::zeros(slots.len() * outputs);
            for ((row, slot), tile) in slots.enumerate().zip(tiles.chunks_exact_mut(outputs)) {
                for (out, products) in tile.iter_mut().zip(products.as_chunks::<N>().0.as_chunks::<N>().0) {
                    Unmix { products, row, out, scheme }.dispatch();
                }
                level.clip(slot, tile);
            }
            tiles
        })
    }
}
