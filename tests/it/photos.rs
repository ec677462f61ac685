//! Photos as people bring them.

use std::fs;

use image::RgbImage;
use opencv::core::{Mat, Size};
use opencv::{imgcodecs, imgproc};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use pugeye::native::source::read_photo;

use crate::card;

fn read_as(name: &str, bytes: &[u8]) -> Result<RgbImage, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    read_photo(&folder.path().join(name)).map_err(|error| format!("{error:#}"))
}

#[test]
fn every_kind_of_photo_gives_the_same_upright_picture() {
    let jpegs = ["card.jpg", "progressive.jpg", "cmyk.jpg", "exif-3.jpg", "exif-6.jpg", "exif-8.jpg"];
    let others = ["card.png", "alpha.png", "16-bit.png", "palette.png", "card.webp", "card.heic", "turned.heic"];
    for name in jpegs.into_iter().chain(others).chain(["gain-map.heic"]) {
        card::assert_shown(&read_photo(&card::fixture(name)).unwrap(), name);
    }
}

#[test]
fn the_name_does_not_matter() {
    for (contents, name) in [("card.png", "Table de Zoé.JPG"), ("card.jpg", "photo"), ("card.heic", "IMG 1.jpeg")] {
        card::assert_shown(&read_as(name, &card::bytes(contents)).unwrap(), name);
    }
}

#[test]
fn a_motion_photo_has_more_after_its_picture() {
    let bytes = [card::bytes("card.jpg"), card::bytes("b-frames.mp4")].concat();
    card::assert_shown(&read_as("motion.jpg", &bytes).unwrap(), "a motion photo");
}

#[test]
fn a_photo_of_48_megapixels_is_read_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("large.jpg");
    let small = imgcodecs::imread_def(card::fixture("card.png").to_str().unwrap()).unwrap();
    let mut large = Mat::default();
    imgproc::resize_def(&small, &mut large, Size::new(8000, 6000)).unwrap();
    imgcodecs::imwrite_def(path.to_str().unwrap(), &large).unwrap();
    let photo = read_photo(&path).unwrap();
    assert_eq!(photo.dimensions(), (8000, 6000));
    card::assert_shown(&photo, "48 megapixels");
}

#[test]
fn a_photo_that_is_cut_short_is_refused_and_not_filled_with_grey() {
    for name in ["card.jpg", "progressive.jpg", "card.png", "card.webp", "card.heic"] {
        let bytes = card::bytes(name);
        let error = read_as(name, &bytes[..bytes.len() - 40]).map(drop).unwrap_err();
        assert!(error.contains(name) && error.contains("copy it again"), "{error}");
    }
}

#[test]
fn what_is_no_photo_is_named_with_its_cause() {
    assert!(read_as("a.jpg", b"").unwrap_err().contains("it is empty"));
    assert!(read_as("a.jpg", b"<html>Not found</html>").unwrap_err().contains("it is not a JPEG, PNG"));
    let error = |name| format!("{:#}", read_photo(&card::fixture(name)).unwrap_err());
    assert!(error("missing.jpg").contains("check the path"));
    assert!(error("").contains("it is not a file"));
}

#[test]
fn a_photo_past_the_limits_is_refused_by_its_header() {
    for (name, marker, offset, huge) in [
        ("card.jpg", &b"\xFF\xC0"[..], 5, &[0x70, 0, 0x70, 0][..]),
        ("card.heic", b"ispe", 8, &[0, 0, 0x70, 0, 0, 0, 0x70, 0]),
    ] {
        let mut bytes = card::bytes(name);
        let at = bytes.windows(marker.len()).position(|found| found == marker).unwrap() + offset;
        bytes[at..at + huge.len()].copy_from_slice(huge);
        let error = read_as(name, &bytes).unwrap_err();
        assert!(error.contains("28672×28672, over the limit of 120 megapixels"), "{error}");
    }
    let sparse = tempfile::NamedTempFile::new().unwrap();
    sparse.as_file().set_len(600 << 20).unwrap();
    assert!(format!("{:#}", read_photo(sparse.path()).unwrap_err()).contains("limit of 512 MiB"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_photo_gives_a_picture_or_one_line(
        name in prop::sample::select(&["exif-6.jpg", "progressive.jpg", "cmyk.jpg", "alpha.png", "card.webp"][..]),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..6),
    ) {
        let mut bytes = card::bytes(name);
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte;
        }
        match read_as(name, &bytes) {
            Ok(picture) => prop_assert!(!picture.is_empty()),
            Err(error) => prop_assert!(error.contains(name) && !error.contains('\n'), "{}", error),
        }
    }
}
