//! How loud each hundredth of a second is, and whether it has a voice's pitch.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use anyhow::Result;

use super::matrix::{Packed, Rows};
use super::spectrum::Spectrum;

/// Three periods of the deepest voice.
pub const WINDOW: usize = 640;
/// From 150 to 2500 Hz, which leaves out hum and hiss.
const BINS: Range<usize> = 6..100;
/// In samples: from a child's shout at 570 Hz to a man's voice at 75.
const PERIODS: Range<usize> = 28..215;
/// Noise and the clatter of pieces seldom repeat themselves this well.
const PITCHED: f32 = 0.36;

#[derive(Clone, Copy)]
pub struct Frame {
    pub level_db: f32,
    pub pitched: bool,
}

pub struct Voicing {
    spectrum: Spectrum,
    /// Turns a spectrum into how well the sound matches itself after each period.
    echoes: Packed,
}

impl Voicing {
    pub fn new() -> Self {
        let echoes = Rows::from_fn(BINS.len(), PERIODS.len(), |bin, period| {
            let shift = (PERIODS.start + period) as f32 / WINDOW as f32;
            // What a Hann window leaves of a perfect match. Making up for all of it would raise noise too.
            let overlap = (1.0 - shift) * (2.0 + (TAU * shift).cos()) / 3.0 + (TAU * shift).sin() / (2.0 * PI);
            (TAU * (BINS.start + bin) as f32 * shift).cos() / overlap.sqrt()
        });
        Self { spectrum: Spectrum::new(WINDOW), echoes: Packed::new(echoes.view()) }
    }

    /// One for each whole window in the samples.
    pub fn frames(&self, samples: &[f32]) -> Result<Vec<Frame>> {
        let power = self.spectrum.power(samples)?;
        let matches = self.echoes.after(power.columns(BINS), None)?;
        let frame = |index| {
            let total: f32 = power.row(index)[BINS].iter().sum();
            // A wave at full scale is 0 dB.
            let level_db = 10.0 * (total / (1.5 * (WINDOW as f32 / 4.0).powi(2)) + 1e-12).log10();
            Frame { level_db, pitched: matches.row(index).iter().any(|&alike| alike > PITCHED * total) }
        };
        Ok((0..power.count()).map(frame).collect())
    }
}
