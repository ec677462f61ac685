//! Cuts a spoken name out of a few seconds of sound, and keeps it as a WAV file.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Result, ensure};
use hound::{SampleFormat, WavReader, WavSpec, WavWriter};

/// How long the microphone listens.
pub const LISTEN_S: f32 = 3.0;
const STEP_S: f32 = 0.02;
/// Soft first and last sounds, such as an F, lie in this many steps around the loud part.
const MARGIN_STEPS: usize = 5;
/// A gap of more steps than this parts the name from a click or another voice.
const PAUSE_STEPS: usize = 20;
const SHORTEST_STEPS: usize = 6;
const PEAK: f32 = 0.8;

/// A WAV file's bytes, or `None` if nobody spoke.
pub fn name_in(samples: &[f32], sample_rate: u32) -> Result<Option<Vec<u8>>> {
    let Some(name) = spoken_part(samples, sample_rate) else { return Ok(None) };
    let spec = WavSpec { channels: 1, sample_rate, bits_per_sample: 16, sample_format: SampleFormat::Int };
    let mut wav = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut wav, spec)?;
    name.iter().try_for_each(|sample| writer.write_sample((sample * f32::from(i16::MAX)) as i16))?;
    writer.finalize()?;
    Ok(Some(wav.into_inner()))
}

/// The samples and their rate, of a file that `name_in` made.
pub fn read(path: &Path) -> Result<(Vec<f32>, u32)> {
    let wav = WavReader::new(Cursor::new(base::disk::read(path)?))?;
    let WavSpec { channels, sample_rate, bits_per_sample, .. } = wav.spec();
    ensure!(
        channels == 1 && bits_per_sample == 16 && (8_000..=96_000).contains(&sample_rate),
        "it is no recorded name"
    );
    let samples = wav.into_samples().map(|sample: hound::Result<i16>| Ok(f32::from(sample?) / f32::from(i16::MAX)));
    Ok((samples.collect::<Result<_>>()?, sample_rate))
}

/// The loudest stretch, as loud as the voice. `None` if nothing stands out from the room.
fn spoken_part(samples: &[f32], rate_hz: u32) -> Option<Vec<f32>> {
    let step = ((STEP_S * rate_hz as f32) as usize).max(1);
    let level = |part: &[f32]| (part.iter().map(|sample| sample * sample).sum::<f32>() / part.len() as f32).sqrt();
    let levels: Vec<f32> = samples.chunks(step).map(level).collect();
    let mut sorted = levels.clone();
    sorted.sort_by(f32::total_cmp);
    let threshold = (3.0 * sorted.get(sorted.len() / 5)?).max(0.06 * sorted.last()?).max(0.002);
    let loud: Vec<usize> = (0..levels.len()).filter(|&at| levels[at] > threshold).collect();
    let stretches = loud.chunk_by(|one, next| next - one <= PAUSE_STEPS).filter(|steps| steps.len() >= SHORTEST_STEPS);
    let sum = |steps: &[usize]| steps.iter().map(|&at| levels[at]).sum::<f32>();
    let name = stretches.max_by(|one, other| sum(one).total_cmp(&sum(other)))?;
    let (first, last) = (name.first()?.saturating_sub(MARGIN_STEPS), name.last()? + MARGIN_STEPS + 1);
    let part = &samples[first * step..(last * step).min(samples.len())];
    let gain = PEAK / part.iter().fold(f32::EPSILON, |peak, sample| sample.abs().max(peak));
    let fade = |at: usize| (at.min(part.len() - at) as f32 / step as f32).min(1.0);
    Some(part.iter().enumerate().map(|(at, sample)| sample * gain * fade(at)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_cut_from_the_hum_and_the_click_around_it() {
        let room = |name: f32| -> Vec<f32> {
            let loudness = |at: usize| match at {
                100..200 => 0.3,
                8000..12_000 => name,
                _ => 0.004,
            };
            (0..24_000).map(|at| loudness(at) * (0.3 * at as f32).sin()).collect()
        };
        let cut = spoken_part(&room(0.1), 8000).unwrap();
        assert_eq!(cut.len(), 4000 + 2 * 800);
        assert!(cut.iter().any(|&sample| sample > 0.79) && cut[0] == 0.0);
        assert_eq!((spoken_part(&room(0.004), 8000), spoken_part(&[], 8000)), (None, None));
    }
}
