//! A layer that is worked out directly, a row at a time.

use rten_simd::SimdOp;

use super::floats::Floats;
use super::kernels::{LANES, Sweep};

pub struct Convolution {
    pub inputs: usize,
    /// The outputs that are no padding.
    pub planes: usize,
    pub side: usize,
    pub stride: usize,
    /// By row, column, input and output.
    pub weights: Floats,
    /// Padded to whole vectors.
    pub bias: Vec<f32>,
}

impl Convolution {
    /// `weights` are in ONNX's order: by output, input, row and column.
    pub fn new(weights: &[f32], bias: &[f32], side: usize, stride: usize) -> Self {
        let (inputs, outputs) = (weights.len() / (bias.len() * side * side), bias.len().next_multiple_of(LANES));
        let mut layer = Self {
            inputs,
            planes: bias.len(),
            side,
            stride,
            weights: Floats::zeros(side * side * inputs * outputs),
            bias: bias.to_vec(),
        };
        layer.bias.resize(outputs, 0.0);
        for (index, &weight) in weights.iter().enumerate() {
            let (output, input, tap) =
                (index / (side * side * inputs), index / (side * side) % inputs, index % (side * side));
            layer.weights[(tap * inputs + input) * outputs + output] = weight;
        }
        layer
    }

    pub fn outputs(&self) -> usize {
        self.bias.len()
    }

    /// Some outputs of a layer that sees one pixel.
    pub fn only(&self, outputs: &[usize]) -> Self {
        let weights = outputs.iter().flat_map(|&output| self.weights.iter().skip(output).step_by(self.outputs()));
        let bias: Vec<f32> = outputs.iter().map(|&output| self.bias[output]).collect();
        Self::new(&weights.copied().collect::<Vec<_>>(), &bias, 1, 1)
    }

    /// With a `floor` of zero, this includes the rectifier.
    pub fn fill_row(&self, out: &mut [f32], rows: &[&[f32]], floor: f32) {
        let (run, step) = (self.side * self.inputs, self.stride * self.inputs);
        Sweep { rows, run, step, weights: &self.weights, bias: &self.bias, floor, out }.dispatch();
    }
}
