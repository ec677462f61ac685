//! Pictures that go wrong: framed, turned, blurred or grey.

use glam::Vec2;
use image::{RgbImage, imageops};
use rules::Dog;
use serde_json::{Value, json};
use sim::Random;
use tongues_out::TonguesOut;
use tongues_out::sim::PugsTable;
use vision::calibration::advice::{Advice, advise};
use vision::pixels;
use vision::scene::flaw_of;

use super::squeezes::assert_calls_are_true;
use super::{calling, fields, film_of_rounds, film_of_turns, only, options, pull, seats, start, watch};
use crate::command_line::pugeye;

const CALLS: [&str; 7] = ["pull", "ask", "foul", "void", "roll", "reveal", "keep"];
const FIRST_TURN_S: f32 = 10.8;

type Spoil = fn(&mut RgbImage);

fn upturned(image: &mut RgbImage) {
    imageops::rotate180_in_place(image);
}

/// As an app that keeps its frame's shape sends it.
fn portrait(image: &mut RgbImage) {
    let (width, height) = image.dimensions();
    let upright = pixels::resize(&imageops::rotate90(image), height * height / width, height).unwrap();
    image.fill(0);
    imageops::replace(image, &upright, i64::from(width - upright.width()) / 2, 0);
}

fn on_its_side(image: &mut RgbImage) {
    *image = imageops::rotate270(image);
}

fn blurred(image: &mut RgbImage) {
    *image = pixels::gaussian_blur(image, (image.height() as f32 / 120.0, image.height() as f32 / 120.0)).unwrap();
}

fn grey(image: &mut RgbImage) {
    image.pixels_mut().for_each(|pixel| pixel.0 = [pixel.0[1]; 3]);
}

fn spoiling(during: std::ops::Range<f64>, spoil: impl Fn(&mut RgbImage)) -> impl FnMut(f64, &mut RgbImage) -> bool {
    move |t, image| {
        if during.contains(&t) {
            spoil(image);
        }
        true
    }
}

/// Ben, on the right, pulls red at 4.4 s.
fn round(meddle: impl FnMut(f64, &mut RgbImage) -> bool) -> Vec<Value> {
    let mut film = film_of_rounds(7, &[9, 3], 15.0, &[&[pull(1, Dog::Red, 1.0)]]);
    watch(&mut start(calling(&[Dog::Red], &[9, 3])), &mut film, 6.4, meddle)
}

/// The events of the first turn, whose calls must be true `during` a part of it and absent otherwise.
fn turn(during: std::ops::Range<f32>, meddle: impl FnMut(f64, &mut RgbImage) -> bool) -> Vec<Value> {
    let mut film = film_of_turns(1, &[9, 3], 15.0);
    let events = watch(&mut start(options::<TonguesOut>(&seats(&[9, 3]))), &mut film, FIRST_TURN_S.into(), meddle);
    assert_calls_are_true(&events, &film.script.truth, during.clone());
    let is_due = |call: &&Value| during.contains(&(call["t"].as_f64().unwrap() as f32)) && call["event"] != "keep";
    assert!(only(&events, &CALLS).iter().all(is_due), "{events:?}");
    events
}

fn calls(events: &[Value]) -> Value {
    fields(events, &CALLS, &["event", "player", "dog"])
}

#[track_caller]
fn assert_said(events: &[Value], words: &str, by_s: f64) {
    let said = events.iter().find(|event| event["text"].as_str().unwrap().contains(words));
    assert!(said.is_some_and(|said| said["t"].as_f64().unwrap() <= by_s), "{words}: {events:?}");
}

#[test]
fn a_screen_recordings_border_is_left_out() {
    let framed = |color: [u8; 3], at: Vec2| {
        spoiling(0.0..f64::MAX, move |image| {
            let mut screen = RgbImage::from_pixel(1440, 810, color.into());
            imageops::replace(&mut screen, image, at.x as i64, at.y as i64);
            *image = screen;
        })
    };
    turn(0.0..FIRST_TURN_S, framed([224; 3], Vec2::new(240.0, 135.0)));
    turn(0.0..FIRST_TURN_S, framed([255, 220, 150], Vec2::new(480.0, 0.0)));
    assert_eq!(calls(&round(framed([40, 90, 200], Vec2::new(0.0, 200.0)))), json!([["pull", "Ben", "red"]]));
}

#[test]
fn a_picture_that_turns_is_followed_and_the_right_child_is_credited() {
    for spoil in [upturned as Spoil, portrait, on_its_side] {
        let events = round(spoiling(2.6..f64::MAX, spoil));
        let is_bens = calls(&events) == json!([["pull", "Ben", "red"]])
            || matches!(only(&events, &CALLS)[..], [ask] if ask["question"].to_string().contains("Ben, did the"));
        assert!(is_bens, "{events:?}");
        assert_said(&events, "has turned", 3.0);
    }
    turn(0.0..FIRST_TURN_S, spoiling(4.4..7.6, upturned));
    turn(0.0..FIRST_TURN_S, spoiling(4.4..f64::MAX, portrait));
}

#[test]
fn a_blurred_or_grey_picture_is_named_from_the_first_frame_and_gets_no_call() {
    for (spoil, name) in [(blurred as Spoil, "blurred"), (grey, "no colour")] {
        assert_said(&turn(0.0..0.0, spoiling(0.0..f64::MAX, spoil)), name, 5.0);
        let events = round(spoiling(0.0..f64::MAX, spoil));
        assert_eq!(calls(&events), json!([]), "{name}");
        assert_said(&events, name, 5.0);
    }
}

#[test]
fn a_picture_that_goes_blurred_or_grey_in_play_is_named_until_it_clears() {
    for (spoil, name) in [(blurred as Spoil, "blurred"), (grey, "no colour")] {
        let events = turn(0.0..4.4, spoiling(4.4..10.5, spoil));
        assert_said(&events, name, 9.4);
        assert_eq!(only(&events, &["interrupted", "restored"]).len(), 2, "{events:?}");
        let events = round(spoiling(2.6..f64::MAX, spoil));
        assert_eq!(calls(&events), json!([]), "{name}");
        assert_said(&events, name, 7.6);
    }
}

#[test]
fn no_table_or_camera_that_can_be_refereed_by_is_called_blurred_or_grey() {
    for seed in 0..30 {
        let rng = &mut Random::new(seed);
        let table = PugsTable::any(rng, [960, 540], 2.0 * seed as f32, &seats(&[9, 3]));
        assert_eq!(flaw_of(&table.moment(rng).unwrap().image).unwrap(), None, "{seed}");
    }
}

#[test]
fn a_picture_too_blurred_to_show_the_pieces_is_advised_on_as_blurred() {
    let rng = &mut Random::new(1);
    let [_, mut pieces] = PugsTable::homely(rng, &seats(&[9, 3])).calibration_photos(rng).unwrap();
    blurred(&mut pieces);
    assert_eq!(advise::<dog_rush::Leads>(&pieces).unwrap().first(), Some(&Advice::Blurred));
}

#[test]
fn the_doctor_names_a_blurred_or_grey_picture() {
    let rng = &mut Random::new(1);
    let photo = PugsTable::homely(rng, &seats(&[9, 3])).moment(rng).unwrap().image;
    for (spoil, finding) in
        [(upturned as Spoil, "good"), (blurred, "PROBLEM, it is blurred"), (grey, "PROBLEM, it has no colour")]
    {
        let (folder, mut photo) = (tempfile::tempdir().unwrap(), photo.clone());
        spoil(&mut photo);
        photo.save(folder.path().join("1.bmp")).unwrap();
        let (_, out, _) = pugeye(&["doctor", "--source", folder.path().to_str().unwrap()], &[]);
        assert!(out.contains(&format!("Picture: {finding}")), "{out}");
    }
}
