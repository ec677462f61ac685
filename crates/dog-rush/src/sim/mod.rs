//! Simulated Dog Rush: a box on a table, its drops, and whole games.

pub mod cables;
mod figure;
pub mod game;
pub mod haul;
pub mod physics;
pub mod pieces;
mod responses;
pub mod scramble;

use anyhow::Result;
use base::seat::Seat;
use glam::{Vec2, Vec3};
use image::RgbImage;
use physics::{BALL, Ropes};
use pieces::Pieces;
use rules::Dog;
use sim::person::Person;
use sim::render::{Camera, Room, Stage, Surface};
use sim::{Random, clutter};

/// One copy of the game, on one surface, under one camera.
#[derive(Clone)]
pub struct LeadsTable {
    pub stage: Stage,
    pub pieces: Pieces,
    /// Some children drop more gently than others.
    most_crossings: usize,
    /// Under 1, the leads were bunched in the hand and land in a heap.
    pub looseness: f32,
}

pub struct Drop {
    pub image: RgbImage,
    pub crossings: usize,
    /// Each dog and where its ball is in the picture.
    pub balls: Vec<(Dog, Vec2)>,
    pub ball_width_px: f32,
}

impl Drop {
    /// The dog whose ball is at this place in the picture.
    pub fn dog_of_ball(&self, at: Vec2) -> Option<Dog> {
        let (dog, ball) = self.balls.iter().min_by(|a, b| a.1.distance(at).total_cmp(&b.1.distance(at)))?;
        (ball.distance(at) <= self.ball_width_px).then_some(*dog)
    }
}

impl LeadsTable {
    pub fn random(rng: &mut Random, size: [u32; 2], tilt_degrees: f32) -> Self {
        let surface = Surface::random(rng);
        let pieces = Pieces::random(rng, surface.base);
        let span_mm = pieces.build.length_mm * rng.between(1.7, 2.2);
        let camera = Camera::new(rng, size, span_mm, tilt_degrees);
        Self { stage: Stage::random(rng, camera, &surface), pieces, most_crossings: usize::MAX, looseness: 1.0 }
    }

    /// Any box that the rulebook allows, under any camera.
    pub fn any(rng: &mut Random, size: [u32; 2], tilt_degrees: f32) -> Self {
        let surface = Surface::any(rng, &[], Vec2::ZERO, 500.0);
        let color = surface.color_near(Vec2::ZERO);
        let pieces = Pieces::random(rng, color).restyled(rng, color);
        let span_mm = pieces.build.length_mm * rng.between(1.7, 2.2);
        let camera = Camera::new(rng, size, span_mm, tilt_degrees);
        Self { stage: Stage::any(rng, camera, &surface), pieces, most_crossings: usize::MAX, looseness: 1.0 }
    }

    /// The same from the table's edge, with someone at each seat and a room behind them.
    pub fn at_the_edge(rng: &mut Random, size: [u32; 2], seats: &[Seat]) -> Self {
        let mut surface = Surface::any(rng, &[], Vec2::ZERO, 500.0);
        let color = surface.color_near(Vec2::ZERO);
        let pieces = Pieces::random(rng, color).restyled(rng, color);
        let camera = Camera::at_the_edge(rng, size, 1.2 * pieces.build.length_mm);
        let room = Room::random(rng, &camera, Vec2::new(0.8, 0.65) * pieces.build.length_mm, &[]);
        let people = Person::round(rng, &room, seats);
        surface.room = Some(room.into());
        let mut stage = Stage::any(rng, camera, &surface);
        stage.people = people;
        Self { stage, pieces, most_crossings: usize::MAX, looseness: 1.0 }
    }

    pub fn homely(rng: &mut Random) -> Self {
        let (camera, surface) = (Camera::new(rng, [960, 540], 880.0, 8.0), Surface::birch(rng));
        Self {
            stage: Stage::homely(rng, camera, &surface),
            pieces: Pieces::homely(rng),
            most_crossings: 20,
            looseness: 1.0,
        }
    }

    /// Leads in the air that will land in view.
    pub fn throw(&self, rng: &mut Random, leads: usize) -> Ropes {
        let build = self.pieces.build;
        let margin = 2.0 * build.dog_reach_mm * self.stage.camera.px_per_mm(Vec3::ZERO);
        let mut spread = Vec2::new(0.6, 0.42) * build.length_mm * rng.between(0.8, 1.2) * self.looseness;
        let mut held = Ropes::held(rng, build, leads, spread);
        for _ in 0..1000 {
            if !held.leads().flatten().all(|bead| self.stage.camera.sees(bead.with_z(0.0), margin)) {
                spread *= 0.998;
            } else if held.crossings() <= self.most_crossings {
                break;
            }
            held = Ropes::held(rng, build, leads, spread);
        }
        held
    }

    pub fn drop(&self, rng: &mut Random, leads: usize) -> Result<Drop> {
        let mut dogs = Dog::ALL;
        rng.shuffle(&mut dogs);
        let (tangle, camera) = (self.throw(rng, leads).settled(), &self.stage.camera);
        let mut solids = Vec::new();
        if rng.odds(0.2) {
            let at = camera.on_table(camera.size() * Vec2::new(rng.pick(&[0.08, 0.92]), rng.between(0.1, 0.9)));
            clutter::something(rng, at, &mut solids);
        }
        self.pieces.solids(&tangle, &dogs, &mut solids);
        Ok(Drop {
            image: self.stage.photo(&solids, rng)?,
            crossings: tangle.crossings(),
            balls: dogs.into_iter().zip(tangle.leads().map(|lead| camera.project(lead[BALL]))).collect(),
            ball_width_px: 2.0 * self.pieces.build.ball_radius_mm * camera.px_per_mm(Vec3::ZERO),
        })
    }

    /// The bare table, and the leads side by side.
    pub fn calibration_photos(&self, rng: &mut Random) -> Result<[RgbImage; 2]> {
        let (mut dogs, mut solids, build) = (Dog::ALL, Vec::new(), self.pieces.build);
        rng.shuffle(&mut dogs);
        self.pieces.solids(&Ropes::laid_out(rng, build, 6, build.length_mm * 0.14).settled(), &dogs, &mut solids);
        Ok([self.stage.photo(&[], rng)?, self.stage.photo(&solids, rng)?])
    }
}
