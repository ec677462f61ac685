//! A camera at the table's edge, with people and a room in view, and no profile.

use base::seat::Seat;
use base::source::Frame;
use dog_rush::learning::Learning;
use dog_rush::sight::leads;
use dog_rush::sim::LeadsTable;
use dog_rush::sim::game::{ROUND_S, Rounds};
use glam::{Vec2, Vec3};
use rules::Dog;
use serde_json::json;
use sim::Random;
use sim::film::eased;
use sim::hand::{self, Arm, Pinch};
use sim::person::Person;
use sim::render::{Camera, Part, Room, Stage, Surface};
use tongues_out::TonguesOut;
use tongues_out::sight::toys;
use tongues_out::sim::PugsTable;
use tongues_out::sim::game::Turns;
use vision::Stages;
use vision::arms::{self, Arms};
use vision::calibration::Perspective;
use vision::network::Region;
use vision::scene::{Obstruction, PlayArea, Scene};

use super::squeezes::assert_calls_are_true;
use super::{calling, fields, learnt, options, pull, right_sure_and_misled, seats, start, watch};

/// Pale wood in a fair light.
fn kitchen(rng: &mut Random, size: [u32; 2], seats: &[Seat]) -> Stage {
    let (camera, mut surface) = (Camera::at_the_edge(rng, size, 700.0), Surface::birch(rng));
    let room = Room::random(rng, &camera, Vec2::new(440.0, 340.0), &[]);
    let people = Person::round(rng, &room, seats);
    surface.room = Some(room.into());
    let mut stage = Stage::homely(rng, camera, &surface);
    stage.people = people;
    stage
}

fn pugs_table(rng: &mut Random, size: [u32; 2], seats: &[Seat]) -> PugsTable {
    let mut table = PugsTable::homely(rng, seats);
    table.stage = kitchen(rng, size, seats);
    table
}

fn leads_table(rng: &mut Random, size: [u32; 2], seats: &[Seat]) -> LeadsTable {
    let mut table = LeadsTable::homely(rng);
    table.stage = kitchen(rng, size, seats);
    table
}

#[test]
fn two_leads_in_three_are_read_and_none_that_is_misread_is_sure() {
    let [right, sure, misled] = right_sure_and_misled((0..6).map(|seed| {
        let rng = &mut Random::new(seed);
        leads_table(rng, [1920, 1080], &seats(&[9, 12, 3])).drop(rng, 4).unwrap()
    }));
    // A known limit: from above nearly all are read.
    assert!(right >= 16 && sure >= 10 && misled == 0, "of 24: {right} right, {sure} sure, {misled} sure and wrong");
}

#[test]
fn the_room_shows_that_the_camera_is_at_the_edge() {
    for seed in 0..4 {
        let rng = &mut Random::new(seed);
        let looks_oblique =
            [kitchen(rng, [640, 360], &seats(&[9, 12, 3])), LeadsTable::homely(rng).stage].map(|stage| {
                let photo = stage.photo(&[], rng).unwrap();
                let view = arms::view_of(&photo, Region::whole(&photo)).unwrap();
                arms::looks_oblique(&view, &view).unwrap()
            });
        assert_eq!(looks_oblique, [true, false], "{seed}");
    }
}

#[test]
fn the_tilt_and_the_leads_length_are_learnt_from_drops_and_forgotten_when_the_camera_moves() {
    let rng = &mut Random::new(1);
    let table = leads_table(rng, [1280, 720], &seats(&[9, 12, 3]));
    let (camera, mut learning) = (&table.stage.camera, Learning::new(&dog_rush::Profile::embedded()));
    for _ in 0..4 {
        let image = table.drop(rng, 4).unwrap().image;
        let tangle = learning.trace(&image, &Dog::ALL).unwrap().0.tangle();
        learning.learn(&tangle, &image);
    }
    let (tilt, length) = (learning.profile.oblique().unwrap(), learning.profile.pieces.as_ref().unwrap().length);
    assert!((tilt.tilt_degrees() - camera.tilt().to_degrees()).abs() < 6.0, "{tilt:?}");
    assert!((length * 720.0 / camera.px_per_mm(Vec3::ZERO) / 400.0 - 1.0).abs() < 0.08, "{length}");
    learning.start_again();
    assert!(learning.profile == dog_rush::Profile::embedded() && learning.play_area().is_none());
}

#[test]
fn a_hand_that_is_raised_near_the_lens_is_no_move_of_the_camera() {
    for seed in 0..3 {
        let (rng, seats) = (&mut Random::new(seed), seats(&[9, 3]));
        let stage = kitchen(rng, [640, 360], &seats);
        let (camera, arm) = (&stage.camera, Arm::random(rng, 0, hand::edge_of(&stage.camera, seats[1])));
        let (mut scene, mut most_hidden) = (Scene::default(), 0);
        for t in (0..45_u8).map(|frame| f32::from(frame) / 10.0) {
            let (raised, mut solids) = (0.85 * (eased(t, 1.0, 2.0) - eased(t, 2.8, 3.5)), Vec::new());
            let at = Vec3::new(0.0, 0.0, 30.0).lerp(camera.position - Vec3::new(90.0, 0.0, 60.0), raised);
            if t > 0.5 {
                arm.solids(Pinch { at, gap_mm: 30.0 }, &mut solids);
            }
            let shot = stage.shoot(&solids, rng).unwrap();
            most_hidden = most_hidden.max(shot.parts.iter().filter(|&&part| part == Part::Arm(0)).count());
            let news = scene.see(&Frame { t: t.into(), image: shot.image.into() }).unwrap();
            assert_ne!(news, Some(Some(Obstruction::Moved)), "{seed} at {t} s");
            scene.area =
                PlayArea::around(&[scene.picture / 2.0], 0.7, Perspective::of_a_stand(scene.picture), scene.picture);
        }
        assert!(4 * most_hidden > 640 * 360, "{seed}: only {most_hidden} pixels were hidden");
    }
}

#[test]
fn the_dogs_can_be_taught_with_people_in_view() {
    for seed in 0..3 {
        let rng = &mut Random::new(seed);
        let table = leads_table(rng, [1280, 720], &seats(&[10, 12, 2]));
        let profile = learnt::<dog_rush::Leads>(&table.calibration_photos(rng).unwrap());
        let image = table.drop(rng, 6).unwrap().image;
        assert!(leads::read(&image, &profile, &Dog::ALL, &mut Stages::default()).unwrap().leads.len() >= 5, "{seed}");
    }
}

#[test]
fn a_pull_of_the_child_opposite_is_called() {
    let (rng, hours) = (&mut Random::new(1), [12, 3]);
    let table = leads_table(rng, [1280, 720], &seats(&hours));
    let mut film = Rounds::film(table, &seats(&hours), vec![vec![pull(0, Dog::Green, 0.0)]], 15.0, rng);
    let events = watch(&mut start(calling(&[Dog::Green], &hours)), &mut film, ROUND_S.into(), |_, _| true);
    assert_eq!(fields(&events, &["pull", "ask", "void"], &["player", "dog"]), json!([["Ana", "green"]]), "{events:?}");
}

#[test]
fn every_die_is_surely_read_by_its_top_and_not_by_its_side() {
    let (profile, mut sure) = (tongues_out::Profile::embedded(), 0);
    for seed in 0..6 {
        let rng = &mut Random::new(seed);
        let table = pugs_table(rng, [1920, 1080], &seats(&[9, 12, 3]));
        let photo = table.face_photo(rng, seed as usize).unwrap();
        let toys = toys::read(&photo, &profile, &mut Stages::default()).unwrap();
        assert!(toys.play_area(table.stage.camera.size()).is_some(), "{seed}");
        for color in toys.dice.iter().map(|die| die.color(&profile.palette)).filter(|color| color.is_sure()) {
            assert_eq!(color.best(), Some(&tongues_out::sim::color_named(seed as usize)), "{seed}");
            sure += 1;
        }
    }
    assert_eq!(sure, 12);
}

#[test]
fn one_hand_in_eight_may_be_missed_but_none_is_given_to_another_seat() {
    let (seats, mut found) = (seats(&[6, 9, 12, 3]), 0);
    for (seed, size) in [(0, [640, 360]), (1, [640, 360]), (2, [640, 480]), (3, [360, 640])] {
        let rng = &mut Random::new(seed);
        let stage = kitchen(rng, size, &seats);
        let earlier = stage.photo(&[], rng).unwrap();
        let window = Region::whole(&earlier);
        let small = |image| arms::view_of(&image, window).unwrap();
        let earlier = small(earlier);
        for seat in &seats {
            let (at, mut solids) = (rng.within(Vec2::splat(100.0)).extend(20.0), Vec::new());
            stage.arm_from(rng, 0, seat.direction()).solids(Pinch { at, gap_mm: 30.0 }, &mut solids);
            let view = small(stage.photo(&solids, rng).unwrap());
            let hands = Arms::find(view, &earlier, window, window.size(), true, |_| true).unwrap().hands;
            let apart = |hand: &&arms::DetectedHand| hand.fingertips.distance(stage.camera.project(at));
            let near = hands.iter().filter(|hand| apart(hand) < 70.0 * stage.camera.px_per_mm(at));
            if let Some(hand) = near.min_by(|a, b| apart(a).total_cmp(&apart(b))) {
                assert_eq!(hand.seat(&seats).best(), Some(seat), "{seed}");
                found += 1;
            }
        }
    }
    assert!(found >= 14, "{found} of 16");
}

#[test]
fn two_hands_on_one_spot_are_mostly_found_as_two_each_with_its_seat() {
    let (seats, mut both) = (seats(&[9, 3]), 0);
    for seed in 0..8 {
        let rng = &mut Random::new(seed);
        let stage = kitchen(rng, [640, 360], &seats);
        let (earlier, at, mut solids) = (stage.photo(&[], rng).unwrap(), Vec3::new(0.0, 0.0, 15.0), Vec::new());
        for (number, seat) in (0..).zip(&seats) {
            let pinch = Pinch { at: at + (8.0 * seat.direction()).extend(0.0), gap_mm: 20.0 };
            stage.arm_from(rng, number, seat.direction()).solids(pinch, &mut solids);
        }
        let window = Region::whole(&earlier);
        let [earlier, view] =
            [earlier, stage.photo(&solids, rng).unwrap()].map(|it| arms::view_of(&it, window).unwrap());
        let mut hands = Arms::find(view, &earlier, window, window.size(), true, |_| true).unwrap().hands;
        hands.retain(|hand| hand.fingertips.distance(stage.camera.project(at)) < 40.0 * stage.camera.px_per_mm(at));
        both += usize::from(seats.iter().all(|seat| hands.iter().any(|hand| hand.seat(&seats).best() == Some(seat))));
    }
    assert!(both > 4, "{both} of 8");
}

#[test]
fn a_turn_of_the_child_opposite_is_called() {
    let (rng, seats) = (&mut Random::new(1), seats(&[12, 3]));
    let mut film = Turns::film(pugs_table(rng, [1280, 720], &seats), 15.0, rng);
    let (mut session, truth) = (start(options::<TonguesOut>(&seats)), film.script.truth.clone());
    let until_s = truth[2].0.end;
    assert_calls_are_true(&watch(&mut session, &mut film, until_s.into(), |_, _| true), &truth, 0.0..until_s);
}
