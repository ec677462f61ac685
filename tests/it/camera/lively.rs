//! Children who lean in, rest a hand on the table and point, and cameras that stutter or frame the picture in black.

use dog_rush::sight::leads::{self, lighting};
use dog_rush::sim::LeadsTable;
use dog_rush::sim::game::{Reach, ReachKind, Rounds};
use glam::Vec2;
use image::{RgbImage, imageops};
use rules::Dog;
use serde_json::{Value, json};
use sim::Random;
use sim::mishap::Mishap;
use sim::render::Part;
use tongues_out::TonguesOut;
use tongues_out::sim::PugsTable;
use tongues_out::sim::game::{Truth, Turns};
use vision::Stages;

use super::{calling, fields, film_of_rounds, only, options, pull, seats, start, watch};

fn round(kind: ReachKind, is_watched: bool, meddle: impl FnMut(f64, &mut RgbImage) -> bool) -> Value {
    let (rng, seats) = (&mut Random::new(7), seats(&[9, 3]));
    let pull = Reach { player: 1, dog: Dog::Red, delay_s: 0.5, kind };
    let film = Rounds::film(LeadsTable::homely(rng), &seats, vec![vec![pull]], 15.0, rng);
    let mut film = film.watched(if is_watched { &seats } else { &[] }, rng);
    let events = watch(&mut start(calling(&[Dog::Red], &[9, 3])), &mut film, 6.4, meddle);
    fields(&events, &["pull", "ask", "foul", "void"], &["event", "player", "dog"])
}

#[test]
fn a_round_is_called_past_heads_and_hands_that_rest_and_point() {
    assert_eq!(round(ReachKind::Pull, true, |_, _| true), json!([["pull", "Ben", "red"]]));
}

#[test]
fn a_round_is_called_inside_black_bars_and_beside_a_screen() {
    let calls = round(ReachKind::Pull, false, |t, image| {
        let screen = RgbImage::from_fn(150, 90, |x, y| [(x + y + (t * 400.0) as u32) as u8, (9 * y) as u8, 200].into());
        imageops::replace(image, &screen, 800, 10);
        let mut framed = RgbImage::new(1200, 720);
        imageops::replace(&mut framed, image, 120, 90);
        *image = framed;
        true
    });
    assert_eq!(calls, json!([["pull", "Ben", "red"]]));
}

#[test]
fn a_ball_may_be_yanked_lifted_drawn_aside_or_found_with_a_finger() {
    for kind in [ReachKind::Yank, ReachKind::Lift, ReachKind::DrawAside, ReachKind::Follow] {
        assert_eq!(round(kind, false, |_, _| true), json!([["pull", "Ben", "red"]]), "{kind:?}");
    }
}

#[test]
fn leads_that_are_dropped_again_at_once_are_a_new_round() {
    let mut film = film_of_rounds(7, &[9, 3], 20.0, &[&[pull(1, Dog::Red, 1.6)], &[pull(0, Dog::Blue, 1.6)]]);
    film.tempo = 1.8;
    let events = watch(&mut start(calling(&[Dog::Red, Dog::Blue], &[9, 3])), &mut film, 8.4, |_, _| true);
    let calls = fields(&events, &["pull", "ask", "foul", "void"], &["player", "dog"]);
    assert_eq!(calls, json!([["Ben", "red"], ["Ana", "blue"]]));
}

#[test]
fn a_toy_of_a_dogs_shape_that_lies_away_from_the_cords_is_no_dog() {
    let rng = &mut Random::new(5);
    let (table, mut solids) = (LeadsTable::homely(rng), Vec::new());
    let tangle = table.throw(rng, 4).settled();
    let to_corner = (Vec2::new(360.0, 190.0) - tangle.leads().next().unwrap()[0].truncate()).extend(0.0);
    table.pieces.solids(&tangle.carried(to_corner, 1.0), &Dog::ALL[5..], &mut solids);
    solids.retain(|solid| matches!(solid.part, Part::Dog(_)));
    table.pieces.solids(&tangle, &Dog::ALL[..4], &mut solids);
    let image = table.stage.photo(&solids, rng).unwrap();
    let seen = lighting::dogs_in(&image, &dog_rush::Profile::embedded()).unwrap();
    assert_eq!(seen.iter().map(|(dog, _)| *dog).collect::<Vec<_>>(), Dog::ALL[..4]);
}

#[test]
fn leads_that_are_small_in_the_picture_are_traced_to_their_ends() {
    let rng = &mut Random::new(3);
    let [_, pieces] = LeadsTable::homely(rng).calibration_photos(rng).unwrap();
    let mut wide = RgbImage::from_pixel(1920, 1080, *pieces.get_pixel(480, 5));
    imageops::replace(&mut wide, &pieces, 480, 270);
    let balls = |image: &RgbImage| -> Vec<Vec2> {
        let tangle = leads::read(image, &dog_rush::Profile::embedded(), &Dog::ALL, &mut Stages::default());
        tangle.unwrap().leads.iter().map(|lead| lead.options[0].ball).collect()
    };
    let apart: Vec<f32> = balls(&pieces)
        .iter()
        .zip(balls(&wide))
        .map(|(near, far)| near.distance(far - Vec2::new(480.0, 270.0)))
        .collect();
    assert!(apart.len() == 6 && apart.iter().all(|&px| px < 5.0), "{apart:?}");
}

#[test]
fn a_turn_is_called_past_heads_and_hands_whatever_the_camera_does() {
    for mishap in [Mishap::Stutter, Mishap::Exposure, Mishap::Shadow] {
        let (rng, seats) = (&mut Random::new(1), seats(&[9, 3]));
        let mut film = Turns::film(PugsTable::homely(rng, &seats), 15.0, rng).watched(&seats, rng);
        film.mishap = mishap;
        let events = watch(&mut start(options::<TonguesOut>(&seats)), &mut film, 7.6, |_, _| true);
        let [roll, reveal] = only(&events, &["roll", "reveal"])[..] else { panic!("{mishap:?}: {events:?}") };
        // Too much light can leave a colour in doubt.
        assert!(matches!(mishap, Mishap::Exposure) || only(&events, &["ask"]).is_empty(), "{mishap:?}: {events:?}");
        let [(_, Truth::Roll { colors, .. }), (_, Truth::Reveal { color, .. }), ..] = &film.script.game.truth[..]
        else {
            unreachable!()
        };
        assert!([json!(colors), json!([colors[1], colors[0]])].contains(&roll["colors"]), "{mishap:?}: {roll}");
        assert_eq!((&reveal["color"], &reveal["from"]), (&json!(color), &Value::Null), "{mishap:?}");
    }
}
