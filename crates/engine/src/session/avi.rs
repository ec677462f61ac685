//! Wraps JPEG frames as a Motion JPEG video, which needs no encoder and loses nothing more.

use anyhow::{Context, Result};

use super::Still;

const HAS_INDEX: u32 = 0x10;
const KEY_FRAME: u32 = 0x10;
const USUAL_INTERVAL_S: f64 = 1.0 / 30.0;

/// An AVI file has one frame rate, so the picture is held where the camera dropped frames.
pub(crate) fn encode(stills: &[Still]) -> Result<Vec<u8>> {
    let first = stills.first().context("there are no frames")?;
    let mut intervals: Vec<_> = stills.windows(2).map(|pair| pair[1].t - pair[0].t).collect();
    intervals.sort_by(f64::total_cmp);
    // Most of a long clip may have been thinned out.
    let step_s = intervals.get(intervals.len() / 8).map_or(USUAL_INTERVAL_S, |&short| short.max(0.001));
    // Times are rounded, so the rate comes from the clip's whole length.
    let length_s: f64 = intervals.iter().sum();
    let steps: f64 = intervals.iter().map(|interval| (interval / step_s).round()).sum();
    let interval_s = if steps > 0.0 { length_s / steps } else { step_s };

    let (mut movie, mut index, mut frames) = (b"movi".to_vec(), Vec::new(), 0);
    for still in stills.iter().filter(|still| still.size == first.size) {
        let due = ((still.t - first.t) / interval_s).round() as u32;
        while frames <= due {
            // An empty chunk means that the picture stays as it was.
            let jpeg = if frames == due { &still.jpeg[..] } else { &[] };
            let flags = if jpeg.is_empty() { 0 } else { KEY_FRAME };
            index.extend(words(&[tag(b"00dc"), flags, movie.len() as u32, jpeg.len() as u32]));
            movie.extend(chunk(b"00dc", &[jpeg]));
            frames += 1;
        }
    }

    let ((width, height), interval_us) = (first.size, (interval_s * 1e6).round() as u32);
    let main = words(&[interval_us, 0, 0, HAS_INDEX, frames, 0, 1, 0, width, height, 0, 0, 0, 0]);
    let corner = width | height << 16;
    let stream = words(&[tag(b"vids"), tag(b"MJPG"), 0, 0, 0, interval_us, 1_000_000, 0, frames, 0, 0, 0, 0, corner]);
    let one_plane_of_24_bits = 1 | 24 << 16;
    let format = words(&[40, width, height, one_plane_of_24_bits, tag(b"MJPG"), width * height * 3, 0, 0, 0, 0]);
    let streams = chunk(b"LIST", &[b"strl", &chunk(b"strh", &[&stream]), &chunk(b"strf", &[&format])]);
    let headers = chunk(b"LIST", &[b"hdrl", &chunk(b"avih", &[&main]), &streams]);
    Ok(chunk(b"RIFF", &[b"AVI ", &headers, &chunk(b"LIST", &[&movie]), &chunk(b"idx1", &[&index])]))
}

fn chunk(name: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let length: usize = parts.iter().map(|part| part.len()).sum();
    let mut bytes = words(&[tag(name), length as u32]);
    parts.iter().for_each(|part| bytes.extend_from_slice(part));
    bytes.resize(bytes.len().next_multiple_of(2), 0);
    bytes
}

fn tag(name: &[u8; 4]) -> u32 {
    u32::from_le_bytes(*name)
}

fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}
