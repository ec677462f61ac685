//! Photos as people bring them, read by their contents whatever their names.

use std::fs;
use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use base::fault::Fault;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage};

use super::{heic, jpeg};

const MAX_FILE_MIB: u64 = 512;
const MAX_MEGAPIXELS: u64 = 120;
const MAX_DECODER_BYTES: u64 = 1 << 30;

/// The photo, turned upright, in 8-bit RGB.
pub fn read_photo(path: &Path) -> Result<RgbImage> {
    read(path).with_context(|| Fault::BadPhoto { path: path.display().to_string() })
}

fn read(path: &Path) -> Result<RgbImage> {
    let unreachable = |error: std::io::Error| anyhow!("{error}; check the path and its permissions");
    let file = fs::metadata(path).map_err(unreachable)?;
    ensure!(file.is_file(), "it is not a file; name the photos themselves");
    ensure!(file.len() <= MAX_FILE_MIB << 20, "it is over the limit of {MAX_FILE_MIB} MiB; save a smaller copy");
    let bytes = fs::read(path).map_err(unreachable)?;
    if heic::is_heic(&bytes) { heic::decode(&bytes) } else { decode(&bytes) }
}

fn decode(bytes: &[u8]) -> Result<RgbImage> {
    let (mut picture, orientation) = decode_as_stored(bytes)?;
    picture.apply_orientation(orientation);
    Ok(picture.into_rgb8())
}

pub(super) fn decode_as_stored(bytes: &[u8]) -> Result<(DynamicImage, image::metadata::Orientation)> {
    ensure!(!bytes.is_empty(), "it is empty; copy it again");
    let format = image::guess_format(bytes).map_err(explain)?;
    // The decoder fills the missing half of a JPEG with grey and says nothing.
    if format == ImageFormat::Jpeg && jpeg::up_to_its_end(bytes).is_none() {
        bail!("it is cut short; copy it again");
    }
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_DECODER_BYTES);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(explain)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    let orientation = decoder.orientation().unwrap_or(image::metadata::Orientation::NoTransforms);
    Ok((DynamicImage::from_decoder(decoder).map_err(explain)?, orientation))
}

pub(super) fn check_size(width: u32, height: u32) -> Result<()> {
    let pixels = u64::from(width) * u64::from(height);
    ensure!(pixels > 0, "it has no pixels; copy it again");
    ensure!(
        pixels <= MAX_MEGAPIXELS * 1_000_000,
        "it is {width}×{height}, over the limit of {MAX_MEGAPIXELS} megapixels; save a smaller copy"
    );
    Ok(())
}

fn explain(error: ImageError) -> anyhow::Error {
    match error {
        ImageError::Unsupported(_) => anyhow!("it is not a JPEG, PNG, WebP, BMP or HEIC picture; save it as one"),
        ImageError::Limits(_) => anyhow!("it needs more memory than the limit allows; save a smaller copy"),
        _ => anyhow!("it is damaged or cut short ({}); copy it again", error.to_string().trim().replace('\n', " ")),
    }
}

/// Whether a file starts as a photo does, whatever its name.
pub fn is_photo(path: &Path) -> bool {
    let mut start = Vec::new();
    let was_read =
        path.is_file() && fs::File::open(path).and_then(|file| file.take(32).read_to_end(&mut start)).is_ok();
    was_read && (heic::is_heic(&start) || image::guess_format(&start).is_ok())
}
