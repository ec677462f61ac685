//! Sound as Whisper takes it: loudness in eighty bands of pitch.

use anyhow::Result;

use crate::hearing::SAMPLE_RATE;
use crate::hearing::matrix::{Packed, Rows};
use crate::hearing::spectrum::{HOP, Spectrum};

const WINDOW: usize = 400;
const BINS: usize = WINDOW / 2 + 1;
const BANDS: usize = 80;
/// Every sound is brought to one loudness, so that the silence after it is always the same. In bels.
const LOUDEST: f32 = 1.0;
const RANGE: f32 = 8.0;

pub struct Mel {
    spectrum: Spectrum,
    bands: Packed,
}

impl Mel {
    pub fn new() -> Self {
        // Slaney's scale is even up to 1 kHz, which is 15 mels, and grows 6.4 times in each 27 above.
        let top = 15.0 + 27.0 * (SAMPLE_RATE as f32 / 2000.0).log(6.4);
        let edge_hz = |edge: usize| match top * edge as f32 / (BANDS + 1) as f32 {
            mel @ ..15.0 => mel * 1000.0 / 15.0,
            mel => 1000.0 * 6.4_f32.powf((mel - 15.0) / 27.0),
        };
        let bands = Rows::from_fn(BINS, BANDS, |bin, band| {
            let hz = (bin * SAMPLE_RATE as usize / WINDOW) as f32;
            let [low, middle, high] = [band, band + 1, band + 2].map(edge_hz);
            ((hz - low) / (middle - low)).min((high - hz) / (high - middle)).max(0.0) * 2.0 / (high - low)
        });
        Self { spectrum: Spectrum::new(WINDOW), bands: Packed::new(bands.view()) }
    }

    /// The first `frames` of the sound and the silence after it.
    pub fn of(&self, samples: &[f32], frames: usize) -> Result<Rows> {
        let mut padded = [&[0.0; WINDOW / 2], samples].concat();
        padded.resize(WINDOW + (frames - 1) * HOP, 0.0);
        let mut mel = self.bands.after(self.spectrum.power(&padded)?.view(), None)?;
        let loudest = mel.values.iter().fold(f32::MIN_POSITIVE, |most, &power| most.max(power));
        for value in &mut mel.values {
            *value = ((*value / loudest).log10().max(-RANGE) + LOUDEST + 4.0) / 4.0;
        }
        Ok(mel)
    }
}
