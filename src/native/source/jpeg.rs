//! A camera's JPEG frames, which lose pieces on their way. A torn one would look like a table on which everything moved.

use std::collections::{HashSet, VecDeque};

use anyhow::{Context, Result};
use image::RgbImage;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::check_frame_size;

/// More than the buffers that a driver takes turns with.
const FRAMES_REMEMBERED: usize = 8;
const TAIL_BYTES: usize = 32;

#[derive(Debug, thiserror::Error)]
#[error("the frame is torn")]
pub struct Torn;

/// The picture up to its end marker, if it has one.
pub fn up_to_its_end(bytes: &[u8]) -> Option<&[u8]> {
    const START_OF_SCAN: u8 = 0xDA;
    const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];
    // Step over the headers, since a thumbnail inside them has an end marker of its own.
    let mut at = 2;
    loop {
        at += match *bytes.get(at..)? {
            [0xFF, START_OF_SCAN, ..] => {
                return Some(&bytes[..at + 2 + bytes[at..].windows(2).position(|pair| pair == END_OF_IMAGE)?]);
            }
            [0xFF, 0xC0..=0xFE, high, low, ..] => 2 + usize::from(u16::from_be_bytes([high, low])),
            _ => 1,
        };
    }
}

/// `image` would paint over whatever is missing, and say nothing.
pub fn decode_frame(bytes: &[u8]) -> Result<RgbImage> {
    let lenient = DecoderOptions::default().set_strict_mode(false).jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(up_to_its_end(bytes).ok_or(Torn)?), lenient);
    // Many a sound camera writes sloppy headers.
    decoder.decode_headers()?;
    let (width, height) = decoder.dimensions().context(Torn)?;
    check_frame_size(width as u32, height as u32)?;
    decoder.set_options(lenient.set_strict_mode(true));
    RgbImage::from_raw(width as u32, height as u32, decoder.decode()?).context(Torn)
}

/// On Linux nokhwa hands over a whole buffer, and not the part that was filled. A frame that broke off then runs on
/// into what an earlier one left there, end marker and all.
#[derive(Default)]
pub struct Leftovers<B>(VecDeque<B>);

impl<B: AsRef<[u8]>> Leftovers<B> {
    /// Whether the picture ends as one of the last few buffers did, in the same place, without being the same picture.
    pub fn are_in(&mut self, buffer: B) -> bool {
        let is_torn = up_to_its_end(buffer.as_ref()).is_some_and(|picture| {
            let earlier = || self.0.iter().filter_map(|earlier| earlier.as_ref().get(..picture.len()));
            let tail = &picture[picture.len().saturating_sub(TAIL_BYTES)..];
            !is_flat(tail) && earlier().any(|other| other.ends_with(tail)) && earlier().all(|other| other != picture)
        });
        self.0.truncate(FRAMES_REMEMBERED - 1);
        self.0.push_front(buffer);
        is_torn
    }
}

/// A band of one colour is a few bytes over and over, so two sound frames can end alike.
fn is_flat(tail: &[u8]) -> bool {
    tail.iter().collect::<HashSet<_>>().len() < TAIL_BYTES / 2
}

#[cfg(test)]
mod tests {
    use image::codecs::jpeg::JpegEncoder;
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn grainy(seed: u64) -> Vec<u8> {
        let (mut rng, mut jpeg) = (StdRng::seed_from_u64(seed), Vec::new());
        let picture = RgbImage::from_fn(160, 120, |x, y| [x as u8, y as u8, rng.random_range(90..160)].into());
        JpegEncoder::new_with_quality(&mut jpeg, 85).encode_image(&picture).unwrap();
        jpeg
    }

    #[test]
    fn a_frame_that_lost_a_packet_or_its_end_is_refused() {
        let whole = grainy(1);
        for at in (800..whole.len() - 300).step_by(97) {
            assert!(decode_frame(&[&whole[..at], &whole[at + 256..]].concat()).is_err(), "a packet at {at}");
            assert!(decode_frame(&[&whole[..at], &[0xFF, 0xD9]].concat()).is_err(), "ended at {at}");
            assert!(decode_frame(&[&whole[..at], &[0; 9000]].concat()).is_err(), "cut at {at}");
        }
    }

    #[test]
    fn a_sound_frame_may_have_padding_anywhere() {
        let whole = grainy(1);
        let (picture, end) = whole.split_at(whole.len() - 2);
        let tables = whole.windows(2).position(|marker| marker == [0xFF, 0xDB]).unwrap();
        for padded in [
            [&whole[..], &grainy(2)[3000..]].concat(),
            [picture, &[0; 40], end].concat(),
            [&whole[..tables], &[0; 6], &whole[tables..]].concat(),
        ] {
            assert_eq!(decode_frame(&padded).unwrap(), image::load_from_memory(&whole).unwrap().into_rgb8());
        }
    }

    #[test]
    fn a_frame_that_runs_on_into_an_earlier_one_is_known() {
        let (mut buffers, mut leftovers) = (vec![vec![0; 20_000]; 4], Leftovers::default());
        for number in 0..60 {
            let (frame, buffer) = (grainy(number as u64 / 2), &mut buffers[number % 4]);
            let breaks_off = number % 7 == 6;
            let filled = if breaks_off { 700 + 20 * number } else { frame.len() };
            buffer[..filled].copy_from_slice(&frame[..filled]);
            assert_eq!(leftovers.are_in(buffer.clone()), breaks_off, "frame {number}");
        }
    }
}
