//! How much power a sound has at each pitch, a hundred times a second.

use std::f32::consts::TAU;

use anyhow::Result;

use super::matrix::{Packed, Rows};

/// The samples from one frame to the next.
pub const HOP: usize = 160;

/// A Fourier transform under a Hann window. The windows are so short that one matrix product is quick enough.
pub struct Spectrum {
    window: usize,
    waves: Packed,
}

impl Spectrum {
    /// Keeps the lowest `bins`, each of which is one cycle a window higher than the last.
    pub fn new(window: usize, bins: usize) -> Self {
        let angle = |steps: usize| TAU * (steps % window) as f32 / window as f32;
        let waves = Rows::from_fn(window, 2 * bins, |at, column| {
            let phase = angle(at * (column / 2));
            (0.5 - 0.5 * angle(at).cos()) * if column % 2 == 0 { phase.cos() } else { phase.sin() }
        });
        Self { window, waves: Packed::new(waves.view()) }
    }

    /// One row for each whole window in the samples.
    pub fn power(&self, samples: &[f32]) -> Result<Rows> {
        let windows: Vec<_> = samples.windows(self.window).step_by(HOP).collect();
        let parts = self.waves.after(Rows { values: windows.concat(), width: self.window }.view(), None)?;
        let values = parts.values.chunks_exact(2).map(|part| part[0] * part[0] + part[1] * part[1]).collect();
        Ok(Rows { values, width: parts.width / 2 })
    }
}
