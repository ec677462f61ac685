//! A layer as the model's file has it.

use anyhow::{Context, Result, ensure};
use rten_onnx::onnx::{GraphProto, NodeProto};

use super::matrix::{LANES, Matrices};

pub struct ConvWeights {
    pub inputs: usize,
    pub side: usize,
    pub stride: usize,
    /// By output, input, row and column.
    values: Vec<f32>,
    pub bias: Vec<f32>,
}

impl ConvWeights {
    pub fn read(graph: &GraphProto, node: &NodeProto) -> Result<Self> {
        let numbers = |input: usize| -> Option<Vec<f32>> {
            let tensor = graph.initializer.iter().find(|tensor| tensor.name.as_ref() == node.input.get(input))?;
            let bytes = tensor.raw_data.as_ref()?.borrow();
            Some(bytes.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect())
        };
        let size = |name: &str| {
            let attribute = node.attribute.iter().find(|attribute| attribute.name.as_deref() == Some(name))?;
            usize::try_from(*attribute.ints.first()?).ok()
        };
        let layer = || {
            let (values, bias, side) = (numbers(1)?, numbers(2)?, size("kernel_shape")?);
            let inputs = values.len().checked_div(bias.len() * side * side)?;
            Some(Self { inputs, side, stride: size("strides")?, values, bias })
        };
        layer().context("a layer of it is incomplete")
    }

    /// Zero for an output that is padding.
    pub fn get(&self, output: usize, input: usize, y: usize, x: usize) -> f32 {
        self.values.get(((output * self.inputs + input) * self.side + y) * self.side + x).copied().unwrap_or(0.0)
    }

    /// These outputs of a layer that sees one pixel.
    pub fn pointwise(&self, outputs: &[usize]) -> Result<Matrices> {
        ensure!((self.side, self.stride, self.inputs % LANES) == (1, 1, 0), "it is no U-Net");
        let mut matrices = Matrices::new(1, self.inputs / LANES, LANES, outputs.len().div_ceil(LANES));
        for (place, &output) in outputs.iter().enumerate() {
            *matrices.bias_mut(0, place) = self.bias[output];
            for input in 0..self.inputs {
                matrices.weights_mut(0, input, place / LANES).0[place % LANES] = self.get(output, input, 0, 0);
            }
        }
        Ok(matrices)
    }

    pub fn whole(&self) -> Result<Matrices> {
        self.pointwise(&Vec::from_iter(0..self.bias.len()))
    }
}
