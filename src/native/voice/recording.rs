//! A name as its owner says it, from a WAV file.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use hound::{SampleFormat, WavReader};
use rodio::conversions::SampleRateConverter;

use super::SAMPLE_RATE;

/// Any more would hold up every call. Silence at either end does not count.
const LONGEST_S: f32 = 4.0;
const LONGEST_FILE_S: u32 = 30;
/// A room is never silent. Sound below this share of the loudest is not the name.
const QUIET: f32 = 0.1;
/// A soft first or last consonant lies within this of the loud part.
const MARGIN_S: f32 = 0.08;

/// In mono at the voice's rate, without the silence around it.
pub fn read(path: &Path) -> Result<Vec<f32>> {
    decode(path)
        .with_context(|| format!("cannot use the recording {} (record the name again, as a WAV file)", path.display()))
}

fn decode(path: &Path) -> Result<Vec<f32>> {
    let wav = WavReader::open(path)?;
    let spec = wav.spec();
    ensure!((4000..=384_000).contains(&spec.sample_rate), "its sample rate is {}", spec.sample_rate);
    let (channels, full_scale) = (usize::from(spec.channels), 2_f32.powi(i32::from(spec.bits_per_sample) - 1));
    // A recorder that wrote to a pipe could not state the length, so the samples may end in an error.
    let samples: Box<dyn Iterator<Item = f32>> = match spec.sample_format {
        SampleFormat::Float => Box::new(wav.into_samples::<f32>().map_while(Result::ok)),
        SampleFormat::Int => {
            Box::new(wav.into_samples::<i32>().map_while(Result::ok).map(move |sample| sample as f32 / full_scale))
        }
    };
    let samples: Vec<_> = samples.take((LONGEST_FILE_S * spec.sample_rate) as usize * channels).collect();
    ensure!(samples.iter().all(|sample| sample.is_finite()), "it is damaged");
    let mono = samples.chunks(channels).map(|frame| frame.iter().sum::<f32>() / channels as f32);
    let sound: Vec<_> = SampleRateConverter::new(mono, spec.sample_rate, SAMPLE_RATE, 1).collect();

    let peak = sound.iter().fold(0.005, |peak: f32, sample| peak.max(sample.abs()));
    let is_loud = |sample: &f32| sample.abs() > (QUIET * peak).max(0.005);
    let (start, end) = sound.iter().position(is_loud).zip(sound.iter().rposition(is_loud)).context("it is silent")?;
    ensure!((end - start) as f32 <= LONGEST_S * SAMPLE_RATE as f32, "it is longer than {LONGEST_S} seconds");
    let margin = (MARGIN_S * SAMPLE_RATE as f32) as usize;
    Ok(sound[start.saturating_sub(margin)..(end + margin).min(sound.len())].to_vec())
}
