//! Video files and folders of frames as people bring them.

use std::fs;
use std::path::Path;

use image::RgbImage;
use pugeye::source::{self, Delivery, Frame, Paced};

use crate::card;

/// Every frame, and the error that ended them if there was one.
fn play(spec: impl AsRef<Path>) -> (Vec<Frame>, Option<String>) {
    let mut frames = Vec::new();
    let ending = source::open(spec.as_ref().to_str().unwrap()).and_then(|mut source| {
        while let Delivery::Frame(frame) = source.read()? {
            frames.push(frame);
        }
        assert!(matches!(source.read()?, Delivery::Ended));
        Ok(())
    });
    (frames, ending.err().map(|error| format!("{error:#}")))
}

fn play_as(name: &str, bytes: &[u8]) -> (Vec<Frame>, Option<String>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    play(folder.path().join(name))
}

fn milliseconds(frames: &[Frame]) -> Vec<u32> {
    frames.iter().map(|frame| (frame.t * 1000.0).round() as u32).collect()
}

#[test]
fn every_kind_of_video_gives_every_frame_upright_and_on_time() {
    for name in ["b-frames.mp4", "hevc.mov", "vp9.webm", "turned-90.mp4", "turned-180.mp4", "turned-270.mp4"] {
        let (frames, error) = play(card::fixture(name));
        assert_eq!(error, None);
        assert_eq!(milliseconds(&frames), (0..3000).step_by(100).collect::<Vec<_>>(), "{name}");
        frames.iter().for_each(|frame| card::assert_shown(&frame.image, name));
    }
}

#[test]
fn a_variable_frame_rate_keeps_each_frames_own_time() {
    let (frames, error) = play(card::fixture("second-missing.mp4"));
    assert_eq!(error, None);
    assert_eq!(milliseconds(&frames), (0..1000).chain(2000..3000).step_by(100).collect::<Vec<_>>());
}

#[test]
fn a_videos_name_does_not_matter() {
    for name in ["Partie de Zoé 12:30.AVI", "100%d@15", "game.txt"] {
        let (frames, error) = play_as(name, &card::bytes("b-frames.mp4"));
        assert_eq!((frames.len(), error), (30, None), "{name}");
    }
}

#[test]
fn a_video_that_is_cut_short_plays_as_far_as_it_goes_and_says_so() {
    let bytes = card::bytes("index-first.mp4");
    let (frames, error) = play_as("cut.mp4", &bytes[..bytes.len() / 2]);
    assert!((1..20).contains(&frames.len()), "{} frames", frames.len());
    assert!(error.unwrap().contains("s of 3.0 s; copy it again"));

    let (frames, error) = play_as("no-index.mp4", &card::bytes("b-frames.mp4")[..1000]);
    assert!(frames.is_empty() && error.unwrap().contains("cut short before its index"));
}

#[test]
fn what_is_no_video_is_refused() {
    for (name, text) in [("empty.mp4", String::new()), ("notes.txt", "Ana 3, Ben 2\n".repeat(900))] {
        let (frames, error) = play_as(name, text.as_bytes());
        assert!(frames.is_empty() && error.unwrap().contains("it is not a video"), "{name}");
    }
    assert!(play("no such game.mp4").1.unwrap().contains("there is no file, folder or camera"));
    assert!(play("4711").1.unwrap().contains("there is no camera 4711"));
}

#[test]
fn a_paced_video_keeps_its_length_and_its_first_frames() {
    let mut paced = Paced::new(source::open(card::fixture("b-frames.mp4").to_str().unwrap()).unwrap());
    assert_eq!(source::Source::duration_s(&paced), Some(3.0));
    let frames = [(); 3].map(|()| card::next_frame(&mut paced));
    assert_eq!(milliseconds(&frames), [0, 100, 200]);
}

/// Each frame's grey level is its place in `names`.
fn folder_of(names: &[&str]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (level, name) in (0..).zip(names) {
        RgbImage::from_pixel(8, 8, [level; 3].into()).save(folder.path().join(name)).unwrap();
    }
    folder
}

#[test]
fn a_folder_plays_in_natural_order_at_the_rate_given() {
    let folder = folder_of(&["f0.png", "f2.png", "F9.PNG", "f010.png", "f11.bmp", "f100.png"]);
    for clutter in ["._f2.png", "Thumbs.db"] {
        fs::write(folder.path().join(clutter), "clutter").unwrap();
    }
    let (frames, error) = play(folder.path());
    assert_eq!(error, None);
    assert_eq!(frames.iter().map(|frame| frame.image[(0, 0)][0]).collect::<Vec<_>>(), [0, 1, 2, 3, 4, 5]);
    assert_eq!(milliseconds(&frames[..3]), [0, 33, 67]);

    let at = |rate| play(format!("{}@{rate}", folder.path().display()));
    assert_eq!(milliseconds(&at("12.5").0[..3]), [0, 80, 160]);
    for rate in ["0", "NaN", "fast"] {
        assert!(at(rate).1.unwrap().contains("is not a frame rate"));
    }
}

#[test]
fn a_folder_names_the_frame_that_does_not_belong() {
    assert!(play(folder_of(&[]).path()).1.unwrap().contains("has no JPEG"));
    let folder = folder_of(&["1.png"]);
    fs::copy(card::fixture("card.png"), folder.path().join("2.png")).unwrap();
    assert!(play(folder.path()).1.unwrap().contains("2.png is 96×64, but the frames before it are 8×8"));
    fs::write(folder.path().join("2.png"), "").unwrap();
    assert!(play(folder.path()).1.unwrap().contains("2.png: it is empty"));
}
