//! Video files and folders of frames as people bring them.

use std::fs;
use std::path::Path;

use base::source::{Delivery, Frame, Paced, Source};
use image::RgbImage;
use pugeye::native::source;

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

fn open(fixture: &str) -> Box<dyn Source> {
    source::open(card::fixture(fixture).to_str().unwrap()).unwrap()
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
fn a_matroska_video_that_is_cut_short_says_so() {
    let bytes = card::bytes("index-first.mkv");
    assert!(play_as("cut.mkv", &bytes[..bytes.len() / 2]).1.unwrap().contains("s of 3.0 s; copy it again"));
}

#[test]
fn a_video_that_was_trimmed_or_has_longer_sound_is_whole() {
    for (name, count) in
        [("trimmed.mp4", 10), ("late-picture.mp4", 30), ("long-sound.mkv", 30), ("long-sound-fragments.mp4", 30)]
    {
        let (frames, error) = play(card::fixture(name));
        assert_eq!((frames.len(), error), (count, None), "{name}");
    }
    assert_eq!(milliseconds(&play(card::fixture("trimmed.mp4")).0), (0..1000).step_by(100).collect::<Vec<_>>());
    assert_eq!(open("trimmed.mp4").duration_s(), Some(1.0));
}

#[test]
fn hdr_video_keeps_its_colours() {
    let painted = [(24, 16, [240, 130, 30]), (72, 16, [235, 205, 40]), (24, 48, [200, 35, 40]), (72, 48, [128; 3])];
    for name in ["hlg.mov", "pq.mp4", "hlg.mkv"] {
        let picture = card::next_frame(&mut *open(name)).image;
        for (x, y, colour) in painted {
            let seen = picture[(x, y)].0;
            assert!(
                seen.iter().zip(colour).all(|(seen, wanted)| seen.abs_diff(wanted) < 16),
                "{name}: {seen:?} for {colour:?}"
            );
        }
    }
}

#[test]
fn slow_motion_is_timed_as_it_was_filmed() {
    for (name, capture_fps, times) in [
        ("slow-motion.mp4", Some(120.0), [0, 8, 17]),
        ("slow-motion.mp4@250", Some(250.0), [0, 4, 8]),
        ("b-frames.mp4@40", Some(40.0), [0, 25, 50]),
        ("b-frames.mp4", None, [0, 100, 200]),
    ] {
        assert_eq!(open(name).capture_fps(), capture_fps, "{name}");
        assert_eq!(milliseconds(&play(card::fixture(name)).0[..3]), times, "{name}");
    }
    assert_eq!(open("slow-motion.mp4").duration_s(), Some(0.25));
}

#[test]
fn a_phone_states_its_capture_rate_as_a_float() {
    let mut bytes = card::bytes("slow-motion.mp4");
    let at = bytes.windows(10).position(|text| text == b"120.000000").unwrap();
    bytes[at - 5] = 23;
    bytes[at..at + 4].copy_from_slice(&240_f32.to_be_bytes());
    assert_eq!(milliseconds(&play_as("float.mp4", &bytes).0[..3]), [0, 4, 8]);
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
    let mut paced = Paced::new(open("b-frames.mp4"));
    assert_eq!(paced.duration_s(), Some(3.0));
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
