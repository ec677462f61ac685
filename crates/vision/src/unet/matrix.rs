//! The products in which a network spends its time, in the processor's widest vectors.

use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp};

/// Channels come in multiples of the widest vector.
pub const LANES: usize = 16;
/// The pixels of one tile, or one term of so many tiles.
pub const ROWS: usize = 16;

/// It starts on a cache line, since a vector that straddles two is read at half speed.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Lanes(pub [f32; LANES]);

/// Sixteen channels of sixteen rows. With sizes that never vary, the loops have no bounds to check.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Block {
    pub rows: [Lanes; ROWS],
    /// Keeps one row of many blocks from competing for one set of the cache.
    gap: Lanes,
}

impl Block {
    /// Several times as quick as cloning one.
    pub fn zeros(count: usize) -> Vec<Self> {
        std::iter::repeat_with(Self::default).take(count).collect()
    }
}

/// A matrix and a bias for each of a layer's terms. A layer that sees one pixel has one term.
pub struct Matrices {
    /// In blocks.
    pub inputs: usize,
    pub outputs: usize,
    terms: usize,
    /// The channels of each input block that are no padding.
    depth: usize,
    /// By term, output block, input block and channel.
    weights: Vec<Lanes>,
    bias: Vec<Lanes>,
}

impl Matrices {
    /// All zero.
    pub fn new(terms: usize, inputs: usize, depth: usize, outputs: usize) -> Self {
        let bias = vec![Lanes::default(); terms * outputs];
        Self { inputs, outputs, terms, depth, weights: vec![Lanes::default(); bias.len() * inputs * depth], bias }
    }

    /// From one input channel to one block of outputs.
    pub fn weights_mut(&mut self, term: usize, input: usize, block: usize) -> &mut Lanes {
        let first = ((term * self.outputs + block) * self.inputs + input / LANES) * self.depth;
        &mut self.weights[first + input % LANES]
    }

    pub fn bias_mut(&mut self, term: usize, output: usize) -> &mut f32 {
        &mut self.bias[term * self.outputs + output / LANES].0[output % LANES]
    }

    /// Both sides are held by block and then by term. At least the first `rows` are worked out.
    pub fn multiply(&self, inputs: &[Block], rows: usize, out: &mut [Block]) {
        Multiply { matrices: self, inputs, rows, out }.dispatch();
    }
}

struct Multiply<'a> {
    matrices: &'a Matrices,
    inputs: &'a [Block],
    rows: usize,
    out: &'a mut [Block],
}

/// One term of one output block.
struct Product<'a> {
    inputs: &'a [Block],
    terms: usize,
    depth: usize,
    weights: &'a [Lanes],
    bias: &'a Lanes,
    out: &'a mut Block,
}

impl SimdOp for Multiply<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let (&Matrices { inputs, outputs, terms, depth, .. }, width) = (self.matrices, isa.f32().len());
        for term in 0..terms {
            for block in 0..outputs {
                let index = term * outputs + block;
                let mut product = Product {
                    inputs: &self.inputs[term..],
                    terms,
                    depth,
                    weights: &self.matrices.weights[index * inputs * depth..][..inputs * depth],
                    bias: &self.matrices.bias[index],
                    out: &mut self.out[block * terms + term],
                };
                // The sums must fit in the registers, of which only AVX-512 has 32.
                if width == LANES && self.rows > ROWS / 2 {
                    product.part::<I, 0, ROWS, 1>(isa, 0);
                } else if width == LANES {
                    product.part::<I, 0, { ROWS / 2 }, 1>(isa, 0);
                } else if cfg!(target_family = "wasm") {
                    // A browser keeps some of the 16 for itself, and a product needs one before it is added.
                    for lane in (0..LANES).step_by(2 * width) {
                        product.part::<I, 0, 4, 2>(isa, lane);
                        if self.rows > 4 {
                            product.part::<I, 4, 4, 2>(isa, lane);
                        }
                        if self.rows > 8 {
                            product.part::<I, 8, 4, 2>(isa, lane);
                        }
                        if self.rows > 12 {
                            product.part::<I, 12, 4, 2>(isa, lane);
                        }
                    }
                } else {
                    for pair in 0..LANES / (2 * width) {
                        product.part::<I, 0, 6, 2>(isa, 2 * width * pair);
                        if self.rows > 6 {
                            product.part::<I, 6, 6, 2>(isa, 2 * width * pair);
                        }
                        if self.rows > 12 {
                            product.part::<I, 12, 4, 2>(isa, 2 * width * pair);
                        }
                    }
                }
            }
        }
    }
}

impl Product<'_> {
    /// So many rows from the first, and so many vectors from `lane`.
    #[inline(always)]
    fn part<I: Isa, const FIRST: usize, const COUNT: usize, const VECTORS: usize>(&mut self, isa: I, lane: usize) {
        let (ops, mut weights, mut block) = (isa.f32(), self.weights, 0);
        let mut sums = [ops.load_many::<VECTORS>(&self.bias.0[lane..]); COUNT];
        while let Some((own, others)) = weights.split_at_checked(self.depth) {
            let input = &self.inputs[block];
            // Unrolled, this would spill its sums from the registers.
            for (channel, weights) in (0..LANES).zip(own) {
                let weights = ops.load_many::<VECTORS>(&weights.0[lane..]);
                for (row, sums) in sums.iter_mut().enumerate() {
                    let value = ops.splat(input.rows[FIRST + row].0[channel]);
                    for vector in 0..VECTORS {
                        sums[vector] = ops.mul_add(value, weights[vector], sums[vector]);
                    }
                }
            }
            (weights, block) = (others, block + self.terms);
        }
        for (row, sums) in sums.iter().enumerate() {
            for (vector, &sum) in sums.iter().enumerate() {
                ops.store(sum, &mut self.out.rows[FIRST + row].0[lane + vector * ops.len()..]);
            }
        }
    }
}
