//! Pictures of many channels, interleaved. A border of zeros one pixel wide spares the convolutions their edge cases.

use std::array;

use super::floats::Floats;

#[derive(Clone, Copy)]
pub struct Shape {
    pub width: usize,
    pub height: usize,
    pub channels: usize,
}

pub struct Features {
    pub shape: Shape,
    values: Floats,
}

/// The last few rows of a picture that is never held whole, and so stays in the cache.
pub struct Window<const ROWS: usize> {
    shape: Shape,
    rows: [Floats; ROWS],
    next: usize,
}

impl Features {
    pub fn zeros(shape: Shape) -> Self {
        Self { shape, values: Floats::zeros((shape.width + 2) * (shape.height + 2) * shape.channels) }
    }

    fn pitch(&self) -> usize {
        (self.shape.width + 2) * self.shape.channels
    }

    /// Rows with their borders, counting the border above as row 0.
    pub fn bordered_rows<const ROWS: usize>(&self, top: usize) -> [&[f32]; ROWS] {
        array::from_fn(|y| &self.values[(top + y) * self.pitch()..][..self.pitch()])
    }

    pub fn row(&self, y: usize) -> &[f32] {
        &self.values[(y + 1) * self.pitch() + self.shape.channels..][..self.shape.width * self.shape.channels]
    }

    /// The rows without their borders, to be filled on all cores.
    pub fn rows_mut(&mut self) -> Vec<&mut [f32]> {
        let (pitch, Shape { height, channels, .. }) = (self.pitch(), self.shape);
        let rows = self.values.chunks_exact_mut(pitch).skip(1).take(height);
        rows.map(|row| &mut row[channels..pitch - channels]).collect()
    }
}

impl<const ROWS: usize> Window<ROWS> {
    /// Zeros fill each row up to `padded_width`.
    pub fn new(shape: Shape, padded_width: usize) -> Self {
        Self { shape, rows: array::from_fn(|_| Floats::zeros((padded_width + 2) * shape.channels)), next: 0 }
    }

    /// Like `Features::bordered_rows`, but only ever further down. `fill` makes each row that comes into view.
    pub fn slide_to(&mut self, top: usize, mut fill: impl FnMut(usize, &mut [f32])) -> [&[f32]; ROWS] {
        let Shape { width, height, channels } = self.shape;
        for y in self.next.max(top)..top + ROWS {
            let row = &mut self.rows[y % ROWS][channels..][..width * channels];
            if (1..=height).contains(&y) { fill(y - 1, row) } else { row.fill(0.0) }
        }
        self.next = top + ROWS;
        array::from_fn(|y| &*self.rows[(top + y) % ROWS])
    }
}
