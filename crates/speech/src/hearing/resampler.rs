//! Any sample rate into the one that hearing uses.

use anyhow::{Result, ensure};
use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, Resampler as _, SincInterpolationParameters, WindowFunction};

use super::SAMPLE_RATE;

const CHUNK: usize = 256;

pub struct Resampler {
    /// `None` if the rate is right already.
    sinc: Option<Async<f32>>,
    waiting: Vec<f32>,
}

impl Resampler {
    pub fn new(rate: u32) -> Result<Self> {
        ensure!((4_000..=384_000).contains(&rate), "a sound of {rate} samples a second cannot be heard");
        let filter = SincInterpolationParameters::new(128, WindowFunction::Hann2);
        let ratio = f64::from(SAMPLE_RATE) / f64::from(rate);
        let sinc = (rate != SAMPLE_RATE).then(|| Async::new_sinc(ratio, 1.0, &filter, CHUNK, 1, FixedAsync::Input));
        Ok(Self { sinc: sinc.transpose()?, waiting: Vec::new() })
    }

    /// Mono in and out. The last few milliseconds wait for more.
    pub fn push(&mut self, samples: &[f32]) -> Result<Vec<f32>> {
        let Some(sinc) = &mut self.sinc else { return Ok(samples.to_vec()) };
        self.waiting.extend(samples);
        let mut resampled = Vec::new();
        for chunk in self.waiting.chunks_exact(CHUNK) {
            resampled.extend(sinc.process(&InterleavedSlice::new(chunk, 1, CHUNK)?, None)?.take_data());
        }
        self.waiting.drain(..self.waiting.len() / CHUNK * CHUNK);
        Ok(resampled)
    }
}
