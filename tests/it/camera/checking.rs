//! A profile is used where it fits, and set aside where it does not.

use base::source::{Delivery, Source};
use dog_rush::sight::leads::MultiPassTrace;
use dog_rush::sim::LeadsTable;
use engine::session::Options;
use engine::tracking::Tracker;
use image::RgbImage;
use rules::Dog;
use sim::Random;
use sim::render::{Stage, Surface};
use tongues_out::observation::Watch;
use tongues_out::sim::game::{Truth, Turns};
use tongues_out::sim::{PugsTable, color_named};
use tongues_out::tracking::TurnTracker;
use tongues_out::{TonguesOut, teaching};
use vision::Stages;

use super::squeezes::assert_calls_are_true;
use super::{learnt, options, seats, start, watch};

/// The same camera over a dark blue table.
fn on_a_blue_table(stage: &Stage, rng: &mut Random) -> Stage {
    let mut surface = Surface::birch(rng).dimmed(0.4);
    surface.base = glam::vec3(0.2, 0.3, 0.6);
    Stage::homely(rng, stage.camera.clone(), &surface)
}

#[test]
fn leads_are_read_with_their_own_profile_and_without_anothers() {
    let rng = &mut Random::new(3);
    let table = LeadsTable::homely(rng);
    let own = learnt::<dog_rush::Leads>(&table.calibration_photos(rng).unwrap());
    let mut other = LeadsTable::random(&mut Random::new(1), [1280, 720], 10.0);
    other.stage = on_a_blue_table(&other.stage, rng);
    let stale = learnt::<dog_rush::Leads>(&other.calibration_photos(rng).unwrap());
    let none = dog_rush::Profile::embedded();
    for _ in 0..3 {
        let drop = table.drop(rng, 4).unwrap();
        let trace =
            |profile| dog_rush::checking::trace(&drop.image, profile, &Dog::ALL, &mut Stages::default()).unwrap();
        assert_eq!(trace(&own).1, None);
        let [(with_stale, rest), (with_none, _)] = [&stale, &none].map(trace);
        assert!(!rest.unwrap().knows_a_table());
        let pairings = |trace: MultiPassTrace| {
            Vec::from_iter(trace.tangle().leads.iter().map(|lead| (lead.dog, drop.dog_of_ball(lead.options[0].ball))))
        };
        let with_none = pairings(with_none);
        assert_eq!((pairings(with_stale), with_none.len()), (with_none, 4));
    }
}

#[test]
fn a_taught_box_keeps_its_colours_on_another_table_and_a_bare_table_costs_nothing() {
    let rng = &mut Random::new(3);
    let mut table = PugsTable::homely(rng, &seats(&[9, 3]));
    let photos = table.calibration_photos(rng).unwrap();
    let mut profile = learnt::<tongues_out::Pugs>(&photos);
    for face in 0..6 {
        teaching::learn_face(&mut profile, &color_named(face), &table.face_photo(rng, face).unwrap(), None).unwrap();
    }
    let rest = |image: &RgbImage| tongues_out::checking::read(image, &profile, &mut Stages::default()).unwrap().1;
    assert_eq!(photos.each_ref().map(rest), [None, None]);
    table.stage = on_a_blue_table(&table.stage, rng);
    let moved = rest(&table.moment(rng).unwrap().image).unwrap();
    assert!(!moved.knows_a_table());
    assert_eq!(moved.palette, profile.palette);
}

#[test]
fn a_match_on_another_table_is_called_and_its_corrections_leave_the_stored_profile_whole() {
    let (rng, seats) = (&mut Random::new(3), seats(&[9, 3]));
    let table = PugsTable::homely(rng, &seats);
    let yesterdays = PugsTable { stage: on_a_blue_table(&table.stage, rng), ..table.clone() };
    let profile = learnt::<tongues_out::Pugs>(&yesterdays.calibration_photos(rng).unwrap());
    let film = || Turns::film(table.clone(), 15.0, &mut Random::new(4));
    let truth = film().script.truth;
    let (mut session, until_s) =
        (start(Options::<TonguesOut> { profile: profile.clone(), ..options(&seats) }), truth[1].0.end);
    assert_calls_are_true(&watch(&mut session, &mut film(), until_s.into(), |_, _| true), &truth, 0.0..until_s);

    let (mut tracker, mut film) = (TurnTracker::new(profile.clone()), film());
    while let Delivery::Frame(frame) = film.read().unwrap()
        && frame.t < truth[0].0.end.into()
    {
        tracker.observe(&frame).unwrap();
    }
    assert!(matches!(truth[0].1, Truth::Roll { .. }));
    let shown = tracker.view().dice;
    tracker.watch(Watch::DiceWere([0, 1].map(|die| shown[die].0.clone())));
    let taught = tracker.taught().unwrap();
    assert_eq!((taught.table, taught.light, taught.pieces), (profile.table, profile.light, profile.pieces));
}

#[test]
fn a_lamp_over_a_table_with_no_blue_in_it_is_told_by_the_pieces() {
    assert_dice_are_read_under_a_lamp(glam::vec3(0.45, 0.2, 0.03), [0.8, 0.6, 0.35], 6.0);
    // The dice do not tell this one, and the coats must.
    assert_dice_are_read_under_a_lamp(glam::vec3(0.3, 0.1, 0.06), [1.2, 1.0, 0.6], 14.0);
}

fn assert_dice_are_read_under_a_lamp(table_rgb: glam::Vec3, gains: [f32; 3], black_level: f32) {
    let rng = &mut Random::new(3);
    let (mut table, mut surface) = (PugsTable::homely(rng, &seats(&[9, 3])), Surface::birch(rng).dimmed(0.1));
    surface.base = table_rgb;
    table.stage = Stage::homely(rng, table.stage.camera.clone(), &surface);
    let profile = learnt::<tongues_out::Pugs>(&table.calibration_photos(rng).unwrap());
    for _ in 0..3 {
        let mut moment = table.moment(rng).unwrap();
        // A camera's black level takes what little blue there was.
        let levels = moment.image.iter_mut().zip(gains.into_iter().cycle());
        levels.for_each(|(level, gain)| *level = (f32::from(*level) * gain - black_level) as u8);
        let (toys, rest) = tongues_out::checking::read(&moment.image, &profile, &mut Stages::default()).unwrap();
        assert_eq!(rest, None);
        let mut read = Vec::from_iter(toys.dice.iter().filter_map(|die| die.color(&profile.palette).best().cloned()));
        read.sort();
        moment.dice.sort();
        assert_eq!(read, moment.dice);
    }
}
