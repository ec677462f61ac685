//! A phone's HEIC photos, through libheif's converter, so that nobody else needs the library.

use std::fs;

use anyhow::{Context, Result, bail, ensure};
use image::RgbImage;

use super::boxes::{self, find, number};
use super::photo;
use crate::native::system::Program;

/// What a box or an item is renamed to, so that the converter passes over it.
const IGNORED: &[u8; 4] = b"free";

#[derive(Debug, thiserror::Error)]
pub enum HeicError {
    #[error("it is cut short; copy it again")]
    CutShort,
    #[error(
        "heif-convert cannot decode it ({0}); save it as JPEG. An iPhone does with Settings, Camera, Formats, Most Compatible"
    )]
    Undecodable(String),
}

pub fn is_heic(bytes: &[u8]) -> bool {
    bytes.get(4..8) == Some(b"ftyp") && matches!(bytes.get(8..12), Some(b"heic" | b"heix" | b"mif1" | b"msf1"))
}

pub fn decode(bytes: &[u8]) -> Result<RgbImage> {
    for (width, height) in stated_sizes(bytes) {
        photo::check_size(width, height)?;
    }
    let scratch = tempfile::tempdir().context("HEIC needs a temporary folder; set TMPDIR to one")?;
    fs::write(scratch.path().join("in.heic"), photo_alone(bytes)).context("HEIC needs room in the temporary folder")?;
    let converted = Program::HeifConvert
        .command()
        .args(["-q", "100", "in.heic", "out.jpg"])
        .current_dir(scratch.path())
        .output()
        .map_err(|_| Program::HeifConvert.missing())?;
    if !converted.status.success() {
        ensure!(!boxes::is_cut(bytes), HeicError::CutShort);
        let complaint = String::from_utf8_lossy(&converted.stderr);
        bail!(HeicError::Undecodable(complaint.lines().next().unwrap_or("it gave no reason").to_owned()));
    }
    // The pictures of a burst are numbered.
    let jpeg = fs::read(scratch.path().join("out.jpg"))
        .or_else(|_| fs::read(scratch.path().join("out-1.jpg")))
        .context("heif-convert found no picture in it; save it as JPEG")?;
    // The converter has turned it upright, and some versions leave the old EXIF orientation in.
    Ok(photo::decode_as_stored(&jpeg)?.0.into_rgb8())
}

/// Since iOS 18 a photo comes with gain maps and depth maps that refer to several pictures at once, and libheif
/// before 1.18 refuses the whole file for it. Renaming them moves no byte, so every offset in the file stays true.
fn photo_alone(bytes: &[u8]) -> Vec<u8> {
    let mut alone = bytes.to_vec();
    for name in names_of_extras(bytes).unwrap_or_default() {
        let at = name.as_ptr().addr() - bytes.as_ptr().addr();
        alone[at..at + IGNORED.len()].copy_from_slice(IGNORED);
    }
    alone
}

/// The type of each item and reference that the main picture is not made of, where it stands in `bytes`.
fn names_of_extras(bytes: &[u8]) -> Option<Vec<&[u8]>> {
    let meta = find(bytes, "meta")?;
    let (main, items, references) = (find(meta, "pitm")?, find(meta, "iinf")?, find(meta, "iref")?);
    let id_bytes = |of: &[u8]| if of.first() == Some(&0) { 2 } else { 4 };
    let (mut needed, width) = (vec![number(main, 4, id_bytes(main))?], id_bytes(references));
    let mut extras: Vec<_> = boxes::within(references.get(4..)?).collect();
    // A picture is derived from its tiles.
    while let Some(found) = extras.iter().position(|reference| {
        reference.kind == b"dimg" && number(reference.body, 0, width).is_some_and(|from| needed.contains(&from))
    }) {
        needed.extend(
            extras.swap_remove(found).body.get(width + 2..)?.chunks(width).filter_map(|id| number(id, 0, width)),
        );
    }
    let mut names: Vec<_> = extras.iter().map(|reference| reference.kind).collect();
    for item in boxes::within(items.get(4 + id_bytes(items)..)?) {
        let width = if item.body.first() == Some(&3) { 4 } else { 2 };
        if !needed.contains(&number(item.body, 4, width)?) {
            names.push(item.body.get(width + 6..width + 10)?);
        }
    }
    Some(names)
}

fn stated_sizes(bytes: &[u8]) -> impl Iterator<Item = (u32, u32)> {
    let properties = boxes::within(find(bytes, "meta/iprp/ipco").unwrap_or_default());
    let sizes = properties.filter(|property| property.kind == b"ispe");
    sizes.filter_map(|size| Some((number(size.body, 4, 4)? as u32, number(size.body, 8, 4)? as u32)))
}
