//! The test card that every media fixture shows, and ways to read it from a source.

use std::path::{Path, PathBuf};

use base::source::{Delivery, Frame, Source};
use image::RgbImage;

/// A live source answers within a second, so this is patience for a very busy machine.
const MAX_READS: usize = 3000;
const MAX_INTERRUPTIONS: usize = 120;

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/media").join(name)
}

pub fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(fixture(name)).unwrap()
}

/// Upright, it is red and green above, and blue and white below.
#[track_caller]
pub fn assert_shown(picture: &RgbImage, what: &str) {
    let (width, height) = picture.dimensions();
    assert!(width > height, "{what} is {width}×{height}");
    for (x, y, colour) in [(1, 1, [255, 0, 0]), (3, 1, [0, 255, 0]), (1, 3, [0, 0, 255]), (3, 3, [255; 3])] {
        let seen = picture[(width * x / 4, height * y / 4)].0;
        assert!(
            seen.iter().zip(colour).all(|(seen, wanted)| seen.abs_diff(wanted) < 24),
            "{what}: {seen:?} for {colour:?}"
        );
    }
}

/// The next frame of a live source, after any interruption.
#[track_caller]
pub fn next_frame(source: &mut dyn Source) -> Frame {
    let mut last = String::new();
    for _ in 0..MAX_INTERRUPTIONS {
        match source.read().unwrap() {
            Delivery::Frame(frame) => return frame,
            Delivery::Interrupted(why) => last = why.to_string(),
            Delivery::Ended => panic!("a live source ended"),
        }
    }
    panic!("no frame came: {last}")
}

/// Reads until the source reports an interruption with these words, and shows `check` each frame on the way.
#[track_caller]
pub fn interruption(source: &mut dyn Source, words: &str, check: impl Fn(&Frame)) -> String {
    let mut others = Vec::new();
    for _ in 0..MAX_READS {
        match source.read().unwrap() {
            Delivery::Interrupted(why) if why.to_string().contains(words) => return why.to_string(),
            Delivery::Interrupted(why) if others.len() < MAX_INTERRUPTIONS => others.push(why),
            Delivery::Frame(frame) => check(&frame),
            _ => break,
        }
    }
    panic!("never told \"{words}\", only {:?}", others.last())
}
