//! Plays scrambles with no picture, and keeps only their truth.

use anyhow::Result;
use dog_rush::sight::leads::{Lead, Pairing, Tangle};
use dog_rush::tracking::landing::Landing;
use glam::Vec3;
use rules::Dog;
use sim::Random;
use vision::calibration::{Perspective, focal_of};

use super::cast::{self, Cast};
use super::rendered::FOLLOWED_S;
use super::truth::TrueScene;
use super::{Record, SCRAMBLES};
use crate::tables::Tables;

const FPS: f64 = 30.0;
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
        let frames = ((f64::from(cast.0.game.start_s) + FOLLOWED_S.end) * FPS) as u32;
        let scene = |frame: u32| {
            let (tangle, people) = cast.at(f64::from(frame) / FPS);
            TrueScene::of(f64::from(frame) / FPS, &table, [&landed, &tangle], &people)
        };
        let scenes = Vec::from_iter((0..frames).map(scene));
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
        Record { table: seed, seats: seats.clone(), landing, dogs, leads, pulls, scenes, ..Record::default() }
    };
    Ok((0..SCRAMBLES).map(scramble).collect())
}
