//! Plays scrambles with no picture, and keeps only their truth.

use anyhow::Result;
use dog_rush::sight::leads::{Lead, Pairing, Tangle};
use dog_rush::sim::LeadsTable;
use dog_rush::sim::scramble::Prompted;
use dog_rush::tracking::landing::Landing;
use dog_rush::tracking::limits::TIMES;
use glam::Vec3;
use rules::Dog;
use sim::Random;
use vision::calibration::{Perspective, focal_of};

use super::cast::{self, Cast};
use super::rendered::RACE_S;
use super::truth::TrueScene;
use super::{Record, SCRAMBLES};
use crate::tables::Tables;

/// Between frames: in the race, during a wave, and while only the dogs are glanced at.
const RACING_S: f64 = 1.0 / 30.0;
const WAVING_S: f64 = 1.0 / 15.0;
const GLANCING_S: f64 = 0.2;
/// Nothing is drawn, so the picture can be tiny.
const HEIGHT: u32 = 36;
/// The survey's error, in radians.
const TILT_ERROR: f32 = 0.08;

pub fn on_table(tables: &Tables, seed: u64) -> Result<Vec<Record>> {
    let rng = &mut Random::new(seed);
    let (mut table, mut seats) = tables.of_height(HEIGHT).seated_for_rounds(rng);
    cast::reseat(rng, &mut table, &mut seats);
    let (camera, picture) = (&table.stage.camera, table.stage.camera.size());
    let tilt = if tables.edge { camera.tilt() + TILT_ERROR * rng.normal() } else { 0.0 };
    let scramble = |_| {
        let mut cast = Cast::any(rng, &table, &seats);
        let (landed, dogs) = (cast.0.game.tangle.clone(), cast.0.game.dogs.clone());
        let (scenes, prompted) = play(&mut cast, &table, rng);
        let lead = |(beads, &dog): (&[Vec3], &Dog)| {
            let path = Vec::from_iter(beads[1..].iter().step_by(3).map(|&bead| camera.project(bead)));
            Lead {
                dog,
                dog_at: camera.project(beads[0]),
                dog_radius_px: table.pieces.build.dog_reach_mm * camera.px_per_mm(beads[0]),
                rgb: Vec3::ONE,
                dog_points: Vec::new(),
                options: vec![Pairing { ball: path[path.len() - 1], path, regret: 0.0 }],
                margin: 0.0,
            }
        };
        let landing = Landing {
            balls: scenes[0].balls.iter().map(|ball| (ball.at, ball.width_px)).collect(),
            tangle: Tangle { leads: landed.leads().zip(&dogs).map(lead).collect(), ..Tangle::default() },
            in_play: dogs.clone(),
            perspective: Perspective::tilted(tilt, focal_of(picture)),
            picture,
            ..Landing::default()
        };
        let (leads, pulls) = ((0..dogs.len()).map(Some).collect(), cast.0.game.pulls);
        Record { table: seed, seats: seats.clone(), landing, dogs, leads, pulls, prompted, scenes, ..Record::default() }
    };
    Ok((0..SCRAMBLES).map(scramble).collect())
}

fn play(cast: &mut Cast, table: &LeadsTable, rng: &mut Random) -> (Vec<TrueScene>, Option<Prompted>) {
    let (landed, start_s) = (cast.0.game.tangle.clone(), f64::from(cast.0.game.start_s));
    let (mut scenes, mut prompted, mut t) = (Vec::new(), None::<Prompted>, 0.0);
    let is_pulled = |cast: &Cast| !cast.0.game.pulls.is_empty();
    while t < start_s + RACE_S || (is_pulled(cast) && prompted.as_ref().is_none_or(|it| t < it.during_s.end)) {
        let (tangle, people) = cast.at(t);
        scenes.push(TrueScene::of(t, table, [&landed, &tangle], &people));
        if prompted.is_none() && t - start_s > TIMES.longest_pull {
            prompted = cast.0.game.prompt(rng, t as f32, true);
        }
        t += match &prompted {
            _ if t < start_s + RACE_S => RACING_S,
            Some(prompted) if t < prompted.waved_s => WAVING_S,
            _ => GLANCING_S,
        };
    }
    (scenes, prompted)
}
