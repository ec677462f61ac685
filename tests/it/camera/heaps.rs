//! Leads that land in a heap, and leads that are being pulled.

use dog_rush::sight::leads::{self, MultiPassTrace};
use dog_rush::sim::LeadsTable;
use dog_rush::sim::haul::{self, Haul};
use dog_rush::sim::physics::Ropes;
use glam::{Vec2, Vec3};
use rules::Dog;
use serde_json::{Value, json};
use sim::Random;
use sim::film::Film;
use vision::Stages;
use vision::calibration::Profile;

use super::{Scripted, calling, fields, learnt, start, watch};

fn set_up(rng: &mut Random) -> (LeadsTable, dog_rush::Profile) {
    let table = LeadsTable::homely(rng);
    let profile = learnt(&table.calibration_photos(rng).unwrap());
    (table, profile)
}

fn photo(table: &LeadsTable, tangle: &Ropes, rng: &mut Random) -> image::RgbImage {
    let mut solids = Vec::new();
    table.pieces.solids(tangle, &Dog::ALL, &mut solids);
    table.stage.photo(&solids, rng).unwrap()
}

#[test]
fn set_up_learns_each_dogs_outline_unless_it_misses_the_knot_as_it_does_for_one_in_nine() {
    let mut outlines = 0;
    for seed in 0..6 {
        let rng = &mut Random::new(seed);
        let photos = LeadsTable::homely(rng).calibration_photos(rng).unwrap();
        let profile: dog_rush::Profile = learnt(&photos);
        let dogs = &profile.pieces.as_ref().unwrap().dogs;
        for lead in leads::read(&photos[1], &profile, &Dog::ALL, &mut Stages::default()).unwrap().leads {
            let starts_at_the_middle = lead.options[0].path[0].distance(lead.dog_at) < 10.0;
            assert!(dogs.contains_key(&lead.dog) || starts_at_the_middle, "{seed}: {}", lead.dog);
        }
        outlines += dogs.len();
    }
    assert!(outlines >= 32, "{outlines} of 36");
}

#[test]
fn the_dogs_shapes_are_kept_in_the_profile_and_show_where_their_leads_start() {
    let (rng, file) = (&mut Random::new(2), tempfile::NamedTempFile::new().unwrap());
    let (mut table, taught) = set_up(rng);
    taught.save(file.path()).unwrap();
    assert_eq!(Profile::open(Some(file.path())).unwrap(), taught);
    let mut untaught = taught.clone();
    untaught.pieces.as_mut().unwrap().dogs.clear();

    table.looseness = 0.7;
    let mut found = [0, 0];
    for _ in 0..5 {
        let tangle = table.throw(rng, 6).settled();
        let image = photo(&table, &tangle, rng);
        for (profile, found) in [&taught, &untaught].into_iter().zip(&mut found) {
            let seen = leads::read(&image, profile, &Dog::ALL, &mut Stages::default()).unwrap();
            let starts_at_its_knot = |(dog, beads): &(Dog, &[Vec3])| {
                let start = seen.lead(*dog).and_then(|lead| Some(lead.options.first()?.path[0]));
                start.is_some_and(|at| at.distance(table.stage.camera.project(beads[1])) < 2.5 * seen.cord_width_px)
            };
            *found += Dog::ALL.into_iter().zip(tangle.leads()).filter(starts_at_its_knot).count();
        }
    }
    assert!(found[0] >= 24 && found[0] > found[1], "{found:?} of 30");
}

#[test]
fn a_lead_is_traced_to_where_it_leaves_the_picture_and_the_others_to_their_balls() {
    let rng = &mut Random::new(2);
    let (table, profile) = set_up(rng);
    let (mut tangle, camera) = (table.throw(rng, 4).settled(), &table.stage.camera);
    let (from, beyond) = (tangle.ball(0), camera.on_table(camera.size() * Vec2::new(0.5, 1.25)));
    let pull = Haul { lead: 0, from, way: beyond.extend(from.z) - from, during_s: (0.0, 1.0) };
    haul::play(&mut tangle, &[pull], 0.0, 1.1);
    let seen = MultiPassTrace::in_passing(&photo(&table, &tangle, rng), &profile, &Dog::ALL[..4], &|_, _| false, None)
        .unwrap();
    let end = |lead: usize| seen.lead(Dog::ALL[lead]).unwrap().options[0].ball;
    assert!(end(0).y > camera.size().y - 15.0, "{}", end(0));
    assert!(seen.lead(Dog::ALL[0]).unwrap().is_likely());
    for lead in 1..4 {
        assert!(end(lead).distance(camera.project(tangle.ball(lead))) < 10.0, "{lead}");
    }
}

/// The leads come to the picture's edge with one dog beyond it, stop there for this long, and are lifted to the middle.
fn calls_after_stopping_at_the_edge(seconds: f32) -> Value {
    let rng = &mut Random::new(1);
    let table = LeadsTable::homely(rng);
    let (tangle, stage) = (table.throw(rng, 6).settled(), table.stage.clone());
    let is_beyond = |by: &Vec3| tangle.leads().any(|lead| !stage.camera.sees(lead[0] + *by, -45.0));
    let aside = (0..200).map(|step| Vec3::X * 5.0 * step as f32).find(is_beyond).unwrap();
    let script = Scripted(move |t| {
        let (mut solids, is_lifted) = (Vec::new(), (0.0..0.5).contains(&(t - 0.5 - seconds)));
        table.pieces.solids(&tangle.carried(aside * f32::from(t < 0.5 + seconds), 1.0), &Dog::ALL, &mut solids);
        Some(if t < 0.5 || is_lifted { Vec::new() } else { solids })
    });
    let events =
        watch(&mut start(calling(&[Dog::Red], &[9, 3])), &mut Film::new(script, stage, 20.0), 3.0, |_, _| true);
    fields(&events, &["call", "void"], &["event"])
}

#[test]
fn leads_out_of_view_void_the_round_unless_they_are_still_being_carried_in() {
    assert_eq!(calls_after_stopping_at_the_edge(0.35), json!([["call"]]));
    assert_eq!(calls_after_stopping_at_the_edge(9.0), json!([["call"], ["void"]]));
}
