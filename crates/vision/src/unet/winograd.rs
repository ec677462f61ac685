//! Winograd's method: a tile's inputs are mixed into `N`×`N` terms, each term is multiplied once, and the products
//! are unmixed into its sixteen pixels. That takes a quarter to a half of the multiplications.

use std::marker::PhantomData;

use rten_simd::ops::{BitOps, FloatOps, NumOps};
use rten_simd::{Isa, SimdOp};

use super::matrix::{Block, LANES, ROWS};
use super::tiles::TILE;

/// The method along one axis, for `N` inputs that start one before the tile. Its second term goes once into every pixel.
pub trait Scheme<const N: usize> {
    /// How much of each tap goes into each term's weight, in 24ths.
    const SHARES: [[f32; 3]; N];

    fn mix<I: Isa>(isa: I, inputs: [I::F32; N]) -> [I::F32; N];
    fn unmix<I: Isa>(isa: I, products: [I::F32; N]) -> [I::F32; TILE];
}

/// F(4, 2).
pub struct TwoTaps;
/// F(4, 3).
pub struct ThreeTaps;
/// Three taps with a stride of two: the outer ones are two taps on every other input, and the middle one is direct.
pub struct Halving;

impl Scheme<5> for TwoTaps {
    const SHARES: [[f32; 3]; 5] =
        [[12.0, 0.0, 0.0], [-12.0, -12.0, 0.0], [-4.0, 4.0, 0.0], [4.0, 8.0, 0.0], [0.0, 24.0, 0.0]];

    #[inline(always)]
    fn mix<I: Isa>(isa: I, [a, b, c, d, e]: [I::F32; 5]) -> [I::F32; 5] {
        let ops = isa.f32();
        let (two, far, near) = (ops.splat(2.0), ops.sub(d, b), ops.sub(d, c));
        [
            ops.mul_add(two, ops.sub(a, c), far),
            ops.mul_sub_from(two, b, near),
            ops.mul_add(two, ops.sub(b, c), near),
            far,
            ops.mul_sub_from(two, far, ops.sub(e, c)),
        ]
    }

    #[inline(always)]
    fn unmix<I: Isa>(isa: I, [a, b, c, d, e]: [I::F32; 5]) -> [I::F32; TILE] {
        let ops = isa.f32();
        let (sum, gap) = (ops.add(b, c), ops.sub(b, c));
        [
            ops.add(ops.add(a, d), sum),
            ops.mul_add(ops.splat(2.0), d, gap),
            ops.mul_add(ops.splat(4.0), d, sum),
            ops.mul_add(ops.splat(8.0), d, ops.add(gap, e)),
        ]
    }
}

impl Scheme<6> for ThreeTaps {
    const SHARES: [[f32; 3]; 6] =
        [[6.0, 0.0, 0.0], [-4.0, -4.0, -4.0], [-4.0, 4.0, -4.0], [1.0, 2.0, 4.0], [1.0, -2.0, 4.0], [0.0, 0.0, 24.0]];

    #[inline(always)]
    fn mix<I: Isa>(isa: I, [a, b, c, d, e, f]: [I::F32; 6]) -> [I::F32; 6] {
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
    fn unmix<I: Isa>(isa: I, [a, b, c, d, e, f]: [I::F32; 6]) -> [I::F32; TILE] {
        let ops = isa.f32();
        let (near_sum, near_gap, far_sum, far_gap) = (ops.add(b, c), ops.sub(b, c), ops.add(d, e), ops.sub(d, e));
        [
            ops.add(ops.add(a, near_sum), far_sum),
            ops.mul_add(ops.splat(2.0), far_gap, near_gap),
            ops.mul_add(ops.splat(4.0), far_sum, near_sum),
            ops.mul_add(ops.splat(8.0), far_gap, ops.add(near_gap, f)),
        ]
    }
}

impl Scheme<9> for Halving {
    const SHARES: [[f32; 3]; 9] = {
        let (mut shares, mut term) = ([[0.0, 24.0, 0.0]; 9], 0);
        while term < TwoTaps::SHARES.len() {
            shares[term] = [TwoTaps::SHARES[term][0], 0.0, TwoTaps::SHARES[term][1]];
            term += 1;
        }
        shares
    };

    #[inline(always)]
    fn mix<I: Isa>(isa: I, [a, p, b, q, c, r, d, s, e]: [I::F32; 9]) -> [I::F32; 9] {
        let [a, b, c, d, e] = TwoTaps::mix(isa, [a, b, c, d, e]);
        [a, b, c, d, e, p, q, r, s]
    }

    #[inline(always)]
    fn unmix<I: Isa>(isa: I, [a, b, c, d, e, p, q, r, s]: [I::F32; 9]) -> [I::F32; TILE] {
        let (ops, [a, b, c, d]) = (isa.f32(), TwoTaps::unmix(isa, [a, b, c, d, e]));
        [ops.add(a, p), ops.add(b, q), ops.add(c, r), ops.add(d, s)]
    }
}

/// One block of one tile, which becomes one row of the terms.
pub struct Mix<'a, S, const N: usize> {
    /// The inputs start with the last pixel of the first of these.
    pub around: &'a [[&'a Block; 3]; 3],
    pub terms: &'a mut [[Block; N]; N],
    pub row: usize,
    pub scheme: PhantomData<S>,
}

/// One row of the products, which becomes one block of one tile, rectified.
pub struct Unmix<'a, S, const N: usize> {
    pub products: &'a [[Block; N]; N],
    pub row: usize,
    pub out: &'a mut Block,
    pub scheme: PhantomData<S>,
}

impl<S: Scheme<N>, const N: usize> SimdOp for Mix<'_, S, N> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let (ops, row) = (isa.f32(), self.row % ROWS);
        let mut halfway = [[ops.zero(); N]; N];
        for vector in 0..LANES / ops.len() {
            let lane = vector * ops.len();
            for x in 0..N {
                let mut column = [ops.zero(); N];
                for (y, pixel) in column.iter_mut().enumerate() {
                    let (y, x) = (y + TILE - 1, x + TILE - 1);
                    *pixel = ops.load(&self.around[y / TILE][x / TILE].rows[y % TILE * TILE + x % TILE].0[lane..]);
                }
                for (halfway, &mixed) in halfway.iter_mut().zip(&S::mix(isa, column)) {
                    halfway[x] = mixed;
                }
            }
            for (halfway, terms) in halfway.iter().zip(self.terms.iter_mut()) {
                for (&mixed, term) in S::mix(isa, *halfway).iter().zip(terms) {
                    ops.store(mixed, &mut term.rows[row].0[lane..]);
                }
            }
        }
    }
}

impl<S: Scheme<N>, const N: usize> SimdOp for Unmix<'_, S, N> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let (ops, row) = (isa.f32(), self.row % ROWS);
        let mut halfway = [[ops.zero(); N]; TILE];
        for vector in 0..LANES / ops.len() {
            let lane = vector * ops.len();
            for x in 0..N {
                let mut column = [ops.zero(); N];
                for (product, products) in column.iter_mut().zip(self.products) {
                    *product = ops.load(&products[x].rows[row].0[lane..]);
                }
                for (halfway, &unmixed) in halfway.iter_mut().zip(&S::unmix(isa, column)) {
                    halfway[x] = unmixed;
                }
            }
            for (y, halfway) in halfway.iter().enumerate() {
                for (x, &pixel) in S::unmix(isa, *halfway).iter().enumerate() {
                    ops.store(ops.max(pixel, ops.zero()), &mut self.out.rows[TILE * y + x].0[lane..]);
                }
            }
        }
    }
}
