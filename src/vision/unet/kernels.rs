//! The loops in which a network spends its time, in the processor's widest vectors.

use std::array;
use std::ops::Range;

use rten_simd::ops::{BitOps, FloatOps, NarrowSaturate, NumOps};
use rten_simd::{Isa, SimdOp};

/// Channels come in multiples of the widest vector.
pub const LANES: usize = 16;

/// One row of a convolution. Channels are interleaved, so a pixel's inputs from each row are one run of values.
pub struct Sweep<'a> {
    pub rows: &'a [&'a [f32]],
    /// The length of a run, and the distance from one pixel's run to the next.
    pub run: usize,
    pub step: usize,
    /// For each row and each value of its run, one weight for each output channel.
    pub weights: &'a [f32],
    pub bias: &'a [f32],
    pub floor: f32,
    pub out: &'a mut [f32],
}

impl SimdOp for Sweep<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(mut self, isa: I) {
        // A tile's sums must fit in the registers, of which only AVX-512 has 32.
        match (isa.f32().len() == LANES, self.bias.len() / LANES) {
            _ if self.width() < Self::FEW_PIXELS => self.tiles::<I, 1, 1>(isa, 0..self.width()),
            (true, vectors) if vectors % 3 == 0 => self.row::<I, 8, 3>(isa),
            (true, vectors) if vectors % 2 == 0 => self.row::<I, 8, 2>(isa),
            (true, _) => self.row::<I, 8, 1>(isa),
            (false, _) => self.row::<I, 6, 2>(isa),
        }
    }
}

impl Sweep<'_> {
    /// What is left of a row after its whole tiles is done so many pixels at a time.
    pub const FEW_PIXELS: usize = 4;

    #[inline(always)]
    fn width(&self) -> usize {
        self.out.len() / self.bias.len()
    }

    #[inline(always)]
    fn row<I: Isa, const PIXELS: usize, const VECTORS: usize>(&mut self, isa: I) {
        let whole = self.width() / PIXELS * PIXELS;
        self.tiles::<I, PIXELS, VECTORS>(isa, 0..whole);
        self.tiles::<I, { Sweep::FEW_PIXELS }, VECTORS>(isa, whole..self.width());
    }

    #[inline(always)]
    fn tiles<I: Isa, const PIXELS: usize, const VECTORS: usize>(&mut self, isa: I, pixels: Range<usize>) {
        let (ops, channels, run) = (isa.f32(), self.bias.len(), self.run);
        let (block, floor) = (VECTORS * ops.len(), ops.splat(self.floor));
        for first in (0..channels).step_by(block) {
            for x in pixels.clone().step_by(PIXELS) {
                // The last tile overlaps the one before it.
                let x = x.min(pixels.end - PIXELS);
                let mut sums = [ops.load_many::<VECTORS>(&self.bias[first..]); PIXELS];
                for (row, weights) in self.rows.iter().zip(self.weights.chunks_exact(run * channels)) {
                    let runs: [&[f32]; PIXELS] = array::from_fn(|pixel| &row[(x + pixel) * self.step..][..run]);
                    for (index, weights) in (0..run).zip(weights.chunks_exact(channels)) {
                        let weights = ops.load_many::<VECTORS>(&weights[first..]);
                        for pixel in 0..PIXELS {
                            let value = ops.splat(runs[pixel][index]);
                            for vector in 0..VECTORS {
                                sums[pixel][vector] = ops.mul_add(value, weights[vector], sums[pixel][vector]);
                            }
                        }
                    }
                }
                for (pixel, sums) in sums.into_iter().enumerate() {
                    let out = &mut self.out[(x + pixel) * channels + first..][..block];
                    for (sum, out) in sums.into_iter().zip(out.chunks_exact_mut(ops.len())) {
                        ops.store(ops.max(sum, floor), out);
                    }
                }
            }
        }
    }
}

/// Adds each pixel of a row to two pixels of one that is twice as wide.
pub struct AddMagnified<'a> {
    pub small: &'a [f32],
    pub large: &'a [f32],
    pub channels: usize,
    pub out: &'a mut [f32],
}

impl SimdOp for AddMagnified<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let (ops, channels) = (isa.f32(), self.channels);
        for (x, (out, large)) in self.out.chunks_exact_mut(channels).zip(self.large.chunks_exact(channels)).enumerate()
        {
            let small = &self.small[x / 2 * channels..][..channels];
            for channel in (0..channels).step_by(ops.len()) {
                ops.store(ops.add(ops.load(&small[channel..]), ops.load(&large[channel..])), &mut out[channel..]);
            }
        }
    }
}

/// Rounds to fixed point. The length is a multiple of two vectors.
pub struct Quantise<'a> {
    pub values: &'a [f32],
    pub steps: f32,
    pub out: &'a mut [i16],
}

impl SimdOp for Quantise<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let (ops, pair) = (isa.f32(), isa.i16().len());
        for (values, out) in self.values.chunks_exact(pair).zip(self.out.chunks_exact_mut(pair)) {
            let [low, high] = ops.load_many::<2>(values);
            let low = ops.to_int_round(ops.mul(low, ops.splat(self.steps)));
            let high = ops.to_int_round(ops.mul(high, ops.splat(self.steps)));
            isa.i16().store(isa.i32().narrow_saturate(low, high), out);
        }
    }
}
