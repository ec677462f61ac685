//! One layer of a network.

use std::array;

use rayon::prelude::*;
use rten_simd::SimdOp;

use super::Features;
use super::kernels::{LANES, Mix, Sweep};

// Winograd's F(4, 3), used down the picture only: four rows of a 3×3 convolution for the price of two.
const MIX_INPUTS: [[f32; 6]; 6] = [
    [4.0, 0.0, -5.0, 0.0, 1.0, 0.0],
    [0.0, -4.0, -4.0, 1.0, 1.0, 0.0],
    [0.0, 4.0, -4.0, -1.0, 1.0, 0.0],
    [0.0, -2.0, -1.0, 2.0, 1.0, 0.0],
    [0.0, 2.0, -1.0, -2.0, 1.0, 0.0],
    [0.0, 4.0, 0.0, -5.0, 0.0, 1.0],
];
/// In 24ths.
const MIX_WEIGHTS: [[f32; 3]; 6] =
    [[6.0, 0.0, 0.0], [-4.0, -4.0, -4.0], [-4.0, 4.0, -4.0], [1.0, 2.0, 4.0], [1.0, -2.0, 4.0], [0.0, 0.0, 24.0]];
const MIX_PRODUCTS: [[f32; 6]; 4] = [
    [1.0, 1.0, 1.0, 1.0, 1.0, 0.0],
    [0.0, 1.0, -1.0, 2.0, -2.0, 0.0],
    [0.0, 1.0, 1.0, 4.0, 4.0, 0.0],
    [0.0, 1.0, -1.0, 8.0, -8.0, 1.0],
];
/// This product goes once into every row, so it carries the bias.
const BIASED_PRODUCT: usize = 1;

pub struct Convolution {
    pub inputs: usize,
    side: usize,
    stride: usize,
    /// By row, column, input and output. With Winograd's method there are six mixed rows.
    weights: Vec<f32>,
    bias: Vec<f32>,
}

impl Convolution {
    /// `weights` are in ONNX's order: by output, input, row and column.
    pub fn new(weights: &[f32], bias: &[f32], side: usize, stride: usize) -> Self {
        let (inputs, outputs) = (weights.len() / (bias.len() * side * side), bias.len().next_multiple_of(LANES));
        let mut layer =
            Self { inputs, side, stride, weights: vec![0.0; side * side * inputs * outputs], bias: bias.to_vec() };
        layer.bias.resize(outputs, 0.0);
        for (index, &weight) in weights.iter().enumerate() {
            let (output, input, tap) =
                (index / (side * side * inputs), index / (side * side) % inputs, index % (side * side));
            layer.weights[(tap * inputs + input) * outputs + output] = weight;
        }
        if layer.uses_winograd() {
            let row = layer.weights.len() / 3;
            let mixed = |index: usize| {
                (0..3).map(|y| MIX_WEIGHTS[index / row][y] / 24.0 * layer.weights[y * row + index % row]).sum()
            };
            layer.weights = (0..6 * row).map(mixed).collect();
        }
        layer
    }

    fn uses_winograd(&self) -> bool {
        self.side == 3 && self.stride == 1 && self.inputs.is_multiple_of(LANES)
    }

    /// Rounded up to whole vectors.
    pub fn outputs(&self) -> usize {
        self.bias.len()
    }

    /// With a `floor` of zero, this includes the rectifier.
    pub fn apply(&self, input: &Features, floor: f32) -> Features {
        let mut output = Features::zeros(input.width / self.stride, input.height / self.stride, self.outputs());
        let mut rows = output.rows_mut();
        if self.uses_winograd() {
            let scratch = || (vec![0.0; input.bordered_row(0).len()], vec![0.0; 6 * input.width * self.outputs()]);
            let bands = rows.par_chunks_mut(4).with_min_len(2).enumerate();
            bands.for_each_init(scratch, |scratch, (band, rows)| self.fill_band(rows, 4 * band, input, floor, scratch));
        } else {
            rows.into_par_iter().with_min_len(8).enumerate().for_each(|(y, out)| self.fill_row(out, y, input, floor));
        }
        output
    }

    /// Not for a layer that uses Winograd's method.
    pub fn fill_row(&self, out: &mut [f32], y: usize, input: &Features, floor: f32) {
        let rows: Vec<&[f32]> = match self.side {
            1 => vec![input.row(y)],
            side => (0..side).map(|tap| input.bordered_row(y * self.stride + tap)).collect(),
        };
        let (run, step) = (self.side * self.inputs, self.stride * self.inputs);
        Sweep { rows: &rows, run, step, weights: &self.weights, bias: &self.bias, floor, out }.dispatch();
    }

    fn fill_band(
        &self,
        rows: &mut [&mut [f32]],
        top: usize,
        input: &Features,
        floor: f32,
        (mixed, products): &mut (Vec<f32>, Vec<f32>),
    ) {
        let (inputs, length) = (array::from_fn(|y| input.bordered_row(top + y)), products.len() / 6);
        let (run, step, no_bias) = (3 * self.inputs, self.inputs, vec![0.0; self.outputs()]);
        let weights = self.weights.chunks_exact(self.weights.len() / 6);
        for (index, (out, weights)) in products.chunks_exact_mut(length).zip(weights).enumerate() {
            Mix { rows: inputs, weights: MIX_INPUTS[index], floor: f32::MIN, out: mixed }.dispatch();
            let bias = if index == BIASED_PRODUCT { &self.bias } else { &no_bias };
            Sweep { rows: &[mixed], run, step, weights, bias, floor: f32::MIN, out }.dispatch();
        }
        for (out, weights) in rows.iter_mut().zip(MIX_PRODUCTS) {
            Mix { rows: array::from_fn(|index| &products[index * length..][..length]), weights, floor, out }.dispatch();
        }
    }
}
