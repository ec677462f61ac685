//! A rectified 3×3 layer by Winograd's F(4×4, 3×3): a tile of sixteen pixels for the price of four.

use std::ops::Range;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use rten_simd::ops::{BitOps, FloatOps, NumOps};
use rten_simd::{Isa, SimdOp};

use super::convolution::Convolution;
use super::features::{Features, Shape, Window};
use super::floats::Floats;
use super::kernels::{LANES, Sweep};

const TILE: usize = 4;
/// A tile and the pixels around it are mixed into this many terms each way.
const TERMS: usize = 6;
/// In 24ths.
const MIX_WEIGHTS: [[f32; 3]; TERMS] =
    [[6.0, 0.0, 0.0], [-4.0, -4.0, -4.0], [-4.0, 4.0, -4.0], [1.0, 2.0, 4.0], [1.0, -2.0, 4.0], [0.0, 0.0, 24.0]];
/// This term goes once into every pixel, so it carries the bias.
const BIASED_TERM: usize = TERMS + 1;
/// So many tiles' terms stay in the cache.
const BATCH: usize = 24;
/// Less is not worth waking another core for.
const LEAST_STRIPE_PIXELS: usize = 600;

/// It has as many outputs as inputs.
pub struct Winograd {
    /// By term, input and output.
    weights: Floats,
    bias: Vec<f32>,
}

impl Winograd {
    pub fn new(layer: &Convolution) -> Result<Self> {
        ensure!((layer.side, layer.stride, layer.inputs) == (3, 1, layer.outputs()), "it is no U-Net");
        let matrix = layer.inputs * layer.outputs();
        let mut weights = Floats::zeros(TERMS * TERMS * matrix);
        for (term, mixed) in weights.chunks_exact_mut(matrix).enumerate() {
            for (tap, plain) in layer.weights.chunks_exact(matrix).enumerate() {
                let share = MIX_WEIGHTS[term / TERMS][tap / 3] * MIX_WEIGHTS[term % TERMS][tap % 3] / (24.0 * 24.0);
                mixed.iter_mut().zip(plain).for_each(|(mixed, plain)| *mixed += share * plain);
            }
        }
        Ok(Self { weights, bias: layer.bias.clone() })
    }

    /// The rows that each core takes at a time.
    pub fn stripe_height(shape: Shape) -> usize {
        let share = shape.height.div_ceil(2 * rayon::current_num_threads());
        share.max(LEAST_STRIPE_PIXELS / shape.width).max(2 * TILE).next_multiple_of(TILE)
    }

    /// Each stripe gets a `source` of its own, which fills rows of the input from top to bottom.
    pub fn apply<S: FnMut(usize, &mut [f32])>(&self, shape: Shape, source: impl Fn() -> S + Sync) -> Features {
        let (mut output, height) = (Features::zeros(shape), Self::stripe_height(shape));
        output.rows_mut().par_chunks_mut(height).enumerate().for_each(|(stripe, rows)| {
            let top = stripe * height;
            self.stripe(shape, top..top + rows.len(), source(), |y, row| rows[y - top].copy_from_slice(row));
        });
        output
    }

    /// Hands each of `rows` of the output to `sink`.
    pub fn stripe(
        &self,
        shape: Shape,
        rows: Range<usize>,
        mut source: impl FnMut(usize, &mut [f32]),
        mut sink: impl FnMut(usize, &[f32]),
    ) {
        let (channels, tiles) = (shape.channels, shape.width.div_ceil(TILE).next_multiple_of(Sweep::FEW_PIXELS));
        let mut window = Window::<TERMS>::new(shape, TILE * tiles);
        let mut band: [Floats; TILE] = std::array::from_fn(|_| Floats::zeros(TILE * tiles * channels));
        // The odd vector keeps the terms from competing for one set of the cache.
        let pitch = tiles.min(BATCH) * channels + LANES;
        let [mut terms, mut products] = [(); 2].map(|()| Floats::zeros(TERMS * TERMS * pitch));
        let no_bias = vec![0.0; channels];
        for top in rows.clone().step_by(TILE) {
            let inputs = window.slide_to(top, &mut source);
            for first in (0..tiles).step_by(BATCH) {
                let (batch, start) =
                    (Batch { tiles: BATCH.min(tiles - first), channels, pitch }, TILE * first * channels);
                Mix { batch, rows: inputs.map(|row| &row[start..]), terms: &mut terms }.dispatch();
                for (term, weights) in self.weights.chunks_exact(channels * channels).enumerate() {
                    let (rows, out) =
                        (&[&terms[term * pitch..]], &mut products[term * pitch..][..batch.tiles * channels]);
                    let bias = if term == BIASED_TERM { &self.bias } else { &no_bias };
                    Sweep { rows, run: channels, step: channels, weights, bias, floor: f32::MIN, out }.dispatch();
                }
                Unmix { batch, products: &products, rows: band.each_mut().map(|row| &mut row[start..]) }.dispatch();
            }
            (top..rows.end).zip(&band).for_each(|(y, row)| sink(y, &row[..shape.width * channels]));
        }
    }
}

/// Tiles side by side. Their terms are held by term, tile and channel.
#[derive(Clone, Copy)]
struct Batch {
    tiles: usize,
    channels: usize,
    /// From one term to the next.
    pitch: usize,
}

struct Mix<'a> {
    batch: Batch,
    rows: [&'a [f32]; TERMS],
    terms: &'a mut [f32],
}

struct Unmix<'a> {
    batch: Batch,
    products: &'a [f32],
    rows: [&'a mut [f32]; TILE],
}

impl SimdOp for Mix<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let (ops, Batch { tiles, channels, pitch }) = (isa.f32(), self.batch);
        for tile in 0..tiles {
            for channel in (0..channels).step_by(ops.len()) {
                let mut columns = [[ops.zero(); TERMS]; TERMS];
                for (x, column) in columns.iter_mut().enumerate() {
                    let mut pixels = [ops.zero(); TERMS];
                    for (pixel, row) in pixels.iter_mut().zip(self.rows) {
                        *pixel = ops.load(&row[(TILE * tile + x) * channels + channel..]);
                    }
                    *column = mix(isa, pixels);
                }
                for y in 0..TERMS {
                    for (x, term) in mix(isa, across(&columns, y)).into_iter().enumerate() {
                        ops.store(term, &mut self.terms[(TERMS * y + x) * pitch + tile * channels + channel..]);
                    }
                }
            }
        }
    }
}

impl SimdOp for Unmix<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(mut self, isa: I) {
        let (ops, Batch { tiles, channels, pitch }) = (isa.f32(), self.batch);
        for tile in 0..tiles {
            for channel in (0..channels).step_by(ops.len()) {
                let mut columns = [[ops.zero(); TILE]; TERMS];
                for (x, column) in columns.iter_mut().enumerate() {
                    let mut products = [ops.zero(); TERMS];
                    for (y, product) in products.iter_mut().enumerate() {
                        *product = ops.load(&self.products[(TERMS * y + x) * pitch + tile * channels + channel..]);
                    }
                    *column = unmix(isa, products);
                }
                for (y, row) in self.rows.iter_mut().enumerate() {
                    for (x, pixel) in unmix(isa, across(&columns, y)).into_iter().enumerate() {
                        ops.store(ops.max(pixel, ops.zero()), &mut row[(TILE * tile + x) * channels + channel..]);
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn across<T: Copy, const HEIGHT: usize>([a, b, c, d, e, f]: &[[T; HEIGHT]; TERMS], y: usize) -> [T; TERMS] {
    [a[y], b[y], c[y], d[y], e[y], f[y]]
}

#[inline(always)]
fn mix<I: Isa>(isa: I, [a, b, c, d, e, f]: [I::F32; TERMS]) -> [I::F32; TERMS] {
    let ops = isa.f32();
    let (two, four) = (ops.splat(2.0), ops.splat(4.0));
    let (even, odd) = (ops.mul_sub_from(four, c, e), ops.mul_sub_from(four, b, d));
    let (outer, inner) = (ops.sub(e, c), ops.sub(d, b));
    [
        ops.mul_add(four, ops.sub(a, c), outer),
        ops.add(even, odd),
        ops.sub(even, odd),
        ops.mul_add(two, inner, outer),
        ops.mul_sub_from(two, inner, outer),
        ops.mul_sub_from(four, inner, ops.sub(f, d)),
    ]
}

#[inline(always)]
fn unmix<I: Isa>(isa: I, [a, b, c, d, e, f]: [I::F32; TERMS]) -> [I::F32; TILE] {
    let ops = isa.f32();
    let (near_sum, near_gap, far_sum, far_gap) = (ops.add(b, c), ops.sub(b, c), ops.add(d, e), ops.sub(d, e));
    [
        ops.add(ops.add(a, near_sum), far_sum),
        ops.mul_add(ops.splat(2.0), far_gap, near_gap),
        ops.mul_add(ops.splat(4.0), far_sum, near_sum),
        ops.mul_add(ops.splat(8.0), far_gap, ops.add(near_gap, f)),
    ]
}
