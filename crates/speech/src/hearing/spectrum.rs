//! How much power a sound has at each pitch, a hundred times a second.

use std::f32::consts::TAU;
use std::sync::Arc;

use anyhow::Result;
use realfft::{RealFftPlanner, RealToComplex};

use super::matrix::Rows;

/// The samples from one frame to the next.
pub const HOP: usize = 160;

/// A Fourier transform under a Hann window.
pub struct Spectrum {
    hann: Vec<f32>,
    fft: Arc<dyn RealToComplex<f32>>,
}

impl Spectrum {
    pub fn new(window: usize) -> Self {
        let hann = (0..window).map(|at| 0.5 - 0.5 * (TAU * at as f32 / window as f32).cos()).collect();
        Self { hann, fft: RealFftPlanner::new().plan_fft_forward(window) }
    }

    /// One row for each whole window in the samples. Each bin is one cycle a window higher than the last.
    pub fn power(&self, samples: &[f32]) -> Result<Rows> {
        let mut bins = self.fft.make_output_vec();
        let mut power = Rows::empty(bins.len());
        for window in samples.windows(self.hann.len()).step_by(HOP) {
            let mut tapered: Vec<f32> = window.iter().zip(&self.hann).map(|(sample, hann)| sample * hann).collect();
            self.fft.process(&mut tapered, &mut bins)?;
            power.values.extend(bins.iter().map(|bin| bin.norm_sqr()));
        }
        Ok(power)
    }
}
