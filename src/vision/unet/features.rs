//! A picture of many channels, interleaved.

use rayon::prelude::*;

/// A border of zeros one pixel wide spares the convolutions their edge cases.
pub struct Features {
    pub width: usize,
    pub height: usize,
    pub channels: usize,
    values: Vec<f32>,
}

impl Features {
    pub fn zeros(width: usize, height: usize, channels: usize) -> Self {
        Self { width, height, channels, values: vec![0.0; (width + 2) * (height + 2) * channels] }
    }

    fn pitch(&self) -> usize {
        (self.width + 2) * self.channels
    }

    /// A row with its border, counting the border above as row 0. Rows below the picture are zeros.
    pub fn bordered_row(&self, y: usize) -> &[f32] {
        &self.values[y.min(self.height + 1) * self.pitch()..][..self.pitch()]
    }

    pub fn row(&self, y: usize) -> &[f32] {
        &self.bordered_row(y + 1)[self.channels..][..self.width * self.channels]
    }

    /// The rows without their borders, to be filled on all cores.
    pub fn rows_mut(&mut self) -> Vec<&mut [f32]> {
        let (pitch, channels) = (self.pitch(), self.channels);
        let rows = self.values.chunks_exact_mut(pitch).skip(1).take(self.height);
        rows.map(|row| &mut row[channels..pitch - channels]).collect()
    }

    /// Adds a picture of the same size, or of half the size magnified.
    pub fn add(&mut self, other: &Self) {
        let (channels, scale) = (self.channels, self.width / other.width);
        self.rows_mut().into_par_iter().with_min_len(16).enumerate().for_each(|(y, row)| {
            for (pixels, added) in
                row.chunks_exact_mut(scale * channels).zip(other.row(y / scale).chunks_exact(channels))
            {
                for pixel in pixels.chunks_exact_mut(channels) {
                    pixel.iter_mut().zip(added).for_each(|(value, added)| *value += added);
                }
            }
        });
    }
}
