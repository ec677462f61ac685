//! Rows of numbers, and their products.

use std::ops::Range;

use anyhow::{Result, anyhow};
use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_tensor::prelude::*;
use rten_tensor::{Matrix, NdTensorView};

#[derive(Clone)]
pub struct Rows {
    pub values: Vec<f32>,
    pub width: usize,
}

impl Rows {
    pub fn empty(width: usize) -> Self {
        Self { values: Vec::new(), width }
    }

    pub fn from_fn(count: usize, width: usize, value: impl Fn(usize, usize) -> f32) -> Self {
        Self { values: (0..count * width).map(|at| value(at / width, at % width)).collect(), width }
    }

    pub fn count(&self) -> usize {
        self.values.len() / self.width
    }

    pub fn row(&self, index: usize) -> &[f32] {
        &self.values[index * self.width..][..self.width]
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.values.chunks_exact_mut(self.width)
    }

    pub fn view(&self) -> Matrix<'_> {
        NdTensorView::from_data([self.count(), self.width], self.values.as_slice())
    }

    pub fn columns(&self, range: Range<usize>) -> Matrix<'_> {
        self.view().slice((.., range))
    }

    /// Adds the first rows of `other`, one to each.
    pub fn add(&mut self, other: &Self) {
        self.values.iter_mut().zip(&other.values).for_each(|(value, more)| *value += more);
    }
}

/// The right-hand side of many products, laid out for speed.
pub struct Packed(PackedBMatrix<f32>);

impl Packed {
    pub fn new(matrix: Matrix) -> Self {
        Self(GemmExecutor::<f32>::new().prepack_b(matrix))
    }

    /// `left` times this, plus `bias` in each row.
    pub fn after(&self, left: Matrix, bias: Option<&[f32]>) -> Result<Rows> {
        multiply(left, GemmInputB::Packed(&self.0), bias)
    }
}

pub fn product(left: Matrix, right: Matrix) -> Result<Rows> {
    multiply(left, GemmInputB::Unpacked(right), None)
}

fn multiply(left: Matrix, right: GemmInputB<f32>, bias: Option<&[f32]>) -> Result<Rows> {
    let mut rows = Rows { values: vec![0.0; left.size(0) * right.cols()], width: right.cols() };
    let options = GemmOptions { bias: bias.map(BiasVector::Row), ..GemmOptions::default() };
    let done = GemmExecutor::<f32>::new().gemm(&mut rows.values, GemmInputA::Unpacked(left), right, options);
    done.map(|()| rows).map_err(|error| anyhow!("the speech model's parts do not fit together: {error}"))
}
