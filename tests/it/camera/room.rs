//! Dusk, shadows, automatic exposure, a camera swung away, and a machine too busy for every frame.

use std::ops::Range;

use dog_rush::sim::game::{PULL_S, Reach};
use image::RgbImage;
use image::imageops::{self, FilterType};
use pugeye::native::source::read_photo;
use rules::Dog;
use serde_json::{Value, json};
use sim::Random;
use tongues_out::TonguesOut;

use super::{
    calling, film_of_rounds, film_of_turns, only, options, pull, relight, seats, start, start_after_the_drop, watch,
};
use crate::card;

const CALLS: [&str; 8] = ["pull", "ask", "foul", "void", "roll", "reveal", "keep", "interrupted"];
/// The leads lie still, and no hand is near them.
const QUIET_S: Range<f64> = 2.4..3.8;

/// A change to the picture, by how far it has got from 0 to 1.
type Change = fn(f32, &mut RgbImage);

/// More than half the light goes within one round, which is far more than a real dusk takes.
fn dusk(part: f32, image: &mut RgbImage) {
    relight(image, [0.6, 0.59, 0.53].map(|loss| 1.0 - loss * part));
}

/// A soft band, a fifth of the picture wide, that takes 40% of the light on its way across.
fn passing_shadow(part: f32, image: &mut RgbImage) {
    let width = image.width() as f32;
    for (x, _, pixel) in image.enumerate_pixels_mut() {
        let distance = (x as f32 / width - (1.5 * part - 0.25)).abs();
        let depth = 0.4 * ((0.15 - distance) / 0.1).clamp(0.0, 1.0);
        pixel.0 = pixel.0.map(|level| (f32::from(level) * (1.0 - depth)) as u8);
    }
}

fn hunting_exposure(part: f32, image: &mut RgbImage) {
    relight(image, [1.0 + 0.25 * (part * 3.0 * std::f32::consts::PI).sin(); 3]);
}

fn part_of(span: &Range<f64>, t: f64) -> f32 {
    ((t - span.start) / (span.end - span.start)).clamp(0.0, 1.0) as f32
}

/// The events of a round in which red is called.
fn round(pulls: &[Reach], fps: f64, meddle: impl FnMut(f64, &mut RgbImage) -> bool) -> Vec<Value> {
    let film = film_of_rounds(9, &[9, 3], fps, &[pulls]);
    watch(&mut start_after_the_drop(calling(&[Dog::Red], &[9, 3])), &mut film.starting_at(1.7), 6.7, meddle)
}

/// Whether the dog was sure or had to be asked for, the one call must be about this player's pull of red.
#[track_caller]
fn assert_pulled_red(events: &[Value], player: &str) {
    let [call] = only(events, &CALLS)[..] else { panic!("{events:?}") };
    let is_asked = call["question"].to_string().contains(&format!("{player}, did the"));
    assert!(is_asked || json!([call["player"], call["dog"]]) == json!([player, "red"]), "{events:?}");
}

fn changes_no_call(change: Change) {
    let events = round(&[pull(1, Dog::Red, 1.4)], 10.0, |t, image| {
        change(part_of(&QUIET_S, t), image);
        true
    });
    assert_pulled_red(&events, "Ben");

    // The first turn of Tongues Out!, with the change between the roll and the first squeeze's end.
    let mut film = film_of_turns(1, &[9, 3], 10.0);
    let truth = film.script.truth.clone();
    let events = watch(&mut start(options::<TonguesOut>(&seats(&[9, 3]))), &mut film, 7.6, |t, image| {
        change(part_of(&(3.4..5.4), t), image);
        true
    });
    let [roll, reveal] = only(&events, &CALLS)[..] else { panic!("{events:?}") };
    let tongues_out::sim::game::Truth::Reveal { color, taken, .. } = &truth[1].1 else { panic!("{truth:?}") };
    assert_eq!(json!([roll["event"], reveal["color"], reveal["taken"]]), json!(["roll", color, taken]));
}

#[test]
fn dusk_changes_no_call() {
    changes_no_call(dusk);
}

#[test]
fn a_passing_shadow_changes_no_call() {
    changes_no_call(passing_shadow);
}

#[test]
fn hunting_exposure_changes_no_call() {
    changes_no_call(hunting_exposure);
}

#[test]
fn a_camera_that_is_swung_away_from_the_table_is_reported() {
    let elsewhere = imageops::resize(&read_photo(&card::fixture("card.png")).unwrap(), 960, 540, FilterType::Triangle);
    let events = round(&[], 5.0, |t, image| {
        if t > QUIET_S.start {
            image.clone_from(&elsewhere);
        }
        true
    });
    assert!(only(&events, &["pull", "foul"]).is_empty(), "{events:?}");
    assert!(
        only(&events, &["interrupted"]).iter().any(|event| event["text"].to_string().contains("has moved")),
        "{events:?}"
    );
}

#[test]
fn a_wide_shadow_that_crosses_a_featureless_table_is_no_move_of_the_camera() {
    let (mut scene, mut rng) = (vision::scene::Scene::default(), Random::new(1));
    for t in (0..60_u8).map(|frame| f32::from(frame) / 15.0) {
        let (shadow_x, toy_x) = (640.0 * sim::film::eased(t, 1.0, 2.5), 250.0 + 120.0 * sim::film::eased(t, 0.9, 2.6));
        let image = image::RgbImage::from_fn(640, 360, |x, y| {
            let table = if (x as f32 - toy_x).abs() < 8.0 && y.abs_diff(180) < 8 { 40.0 } else { 210.0 };
            // With no noise at all, it would pass for a border.
            let table = table + rng.around(5.0);
            [(table * (0.55 + 0.45 * sim::film::eased((x as f32 - shadow_x).abs(), 170.0, 290.0))) as u8; 3].into()
        });
        let news = scene.see(&base::source::Frame { t: t.into(), image: image.into() }).unwrap();
        assert_ne!(news, Some(Some(vision::scene::Obstruction::Moved)), "at {t} s");
    }
}

#[test]
fn a_round_waits_for_a_camera_that_was_swung_to_a_bare_part_of_the_table() {
    let rng = &mut Random::new(9);
    let mut bare = dog_rush::sim::LeadsTable::homely(rng).stage.photo(&[], rng).unwrap();
    imageops::rotate180_in_place(&mut bare);
    let events = round(&[pull(1, Dog::Red, 1.9)], 10.0, |t, image| {
        if (2.4..3.4).contains(&t) {
            image.clone_from(&bare);
        }
        true
    });
    let (reports, rest): (Vec<Value>, Vec<Value>) =
        events.into_iter().partition(|event| event["event"] == "interrupted");
    assert!(matches!(&reports[..], [report] if report["text"].to_string().contains("has moved")), "{reports:?}");
    assert_pulled_red(&rest, "Ben");
}

#[test]
fn a_race_that_is_run_between_two_frames_never_goes_to_the_later_player() {
    let shed = f64::from(PULL_S) - 0.02..f64::from(PULL_S) + 0.42;
    for (first, name) in [(0, "Ana"), (1, "Ben")] {
        let events =
            round(&[pull(first, Dog::Red, 0.0), pull(1 - first, Dog::Blue, 0.2)], 20.0, |t, _| !shed.contains(&t));
        if !only(&events, &CALLS).iter().any(|call| call["options"] == json!(["Ana", "Ben", "Drop again"])) {
            assert_pulled_red(&events, name);
        }
    }
}

#[test]
fn the_far_side_of_the_table_is_as_far_out_as_the_near_side() {
    for (seed, size) in [(1, [1920, 1080]), (2, [1280, 960]), (3, [1080, 1920])] {
        let camera = sim::render::Camera::at_the_edge(&mut Random::new(seed), size, 600.0);
        let (picture, middle) = (camera.size(), camera.project(glam::Vec3::ZERO));
        let half_depth = 250.0 * camera.px_per_mm(glam::Vec3::ZERO) / picture.y;
        let perspective =
            vision::calibration::Perspective::tilted(camera.tilt(), vision::calibration::focal_of(camera.size()));
        let area = vision::scene::PlayArea::around(&[middle], half_depth, perspective, picture).unwrap();
        for side in [-1.0, 1.0] {
            let outwards = area.outwards(camera.project(glam::Vec3::Y * 200.0 * side), picture);
            assert!((0.6..1.05).contains(&(outwards.y * side)), "{seed}: {outwards}");
        }
    }
}
