//! A phone's HEIC photos, through libheif's converter, so that nobody else needs the library.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use image::RgbImage;

use super::photo;

/// The picture's properties come before its data.
const HEADER_BYTES: usize = 1 << 16;

pub fn is_heic(bytes: &[u8]) -> bool {
    bytes.get(4..8) == Some(b"ftyp") && matches!(bytes.get(8..12), Some(b"heic" | b"heix" | b"mif1" | b"msf1"))
}

pub fn decode(bytes: &[u8]) -> Result<RgbImage> {
    for (width, height) in stated_sizes(&bytes[..bytes.len().min(HEADER_BYTES)]) {
        photo::check_size(width, height)?;
    }
    let scratch = tempfile::tempdir().context("HEIC needs a temporary folder; set TMPDIR to one")?;
    fs::write(scratch.path().join("in.heic"), bytes).context("HEIC needs room in the temporary folder")?;
    let converted = Command::new("heif-convert")
        .args(["-q", "100", "in.heic", "out.jpg"])
        .current_dir(scratch.path())
        .output()
        .ok()
        .context("it is HEIC, which needs heif-convert: run `sudo apt install libheif-examples`, or save it as JPEG")?;
    ensure!(
        converted.status.success(),
        "heif-convert cannot decode it ({}); copy it again, or save it as JPEG",
        String::from_utf8_lossy(&converted.stderr).lines().next().unwrap_or("it gave no reason")
    );
    // The pictures of a burst are numbered.
    let jpeg = fs::read(scratch.path().join("out.jpg"))
        .or_else(|_| fs::read(scratch.path().join("out-1.jpg")))
        .context("heif-convert found no picture in it; save it as JPEG")?;
    // The converter has turned it upright, and some versions leave the old EXIF orientation in.
    Ok(photo::decode_as_stored(&jpeg)?.0.into_rgb8())
}

/// Each `ispe` box holds its length, its name, a version, and a picture's width and height.
fn stated_sizes(header: &[u8]) -> impl Iterator<Item = (u32, u32)> {
    let number = |bytes: &[u8]| bytes.iter().fold(0, |number, &byte| number << 8 | u32::from(byte));
    let boxes = header.windows(20).filter(|bytes| bytes.starts_with(b"\0\0\0\x14ispe"));
    boxes.map(move |bytes| (number(&bytes[12..16]), number(&bytes[16..])))
}
