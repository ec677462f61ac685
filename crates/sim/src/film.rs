//! Turns a scripted game into frames.

use std::sync::Arc;

use anyhow::Result;
use base::seat::Seat;
use base::source::{Delivery, Frame, Source};
use glam::Vec3;

use super::Random;
use super::hand::Pinch;
use super::mishap::Mishap;
use super::onlookers::Watched;
use super::render::{Solid, Stage};

/// How often a child does as the referee asks, and after how long.
pub const OBEDIENCE: f32 = 0.9;
pub const HESITATION_S: [f32; 2] = [0.8, 2.0];

pub trait Script: Send {
    /// Everything in view at a time, which only ever grows. `None` once the game is over.
    fn solids_at(&mut self, t: f32) -> Option<Vec<Solid>>;
}

pub struct Film<S> {
    pub script: S,
    stage: Stage,
    fps: f64,
    frames: u32,
    rng: Random,
    /// The script's seconds in each of the film's.
    pub tempo: f32,
    pub mishap: Mishap,
}

impl<S: Script> Film<S> {
    pub fn new(script: S, stage: Stage, fps: f64) -> Self {
        Self { script, stage, fps, frames: 0, rng: Random::new(0), tempo: 1.0, mishap: Mishap::None }
    }

    /// The same game, with someone at each seat who does not keep still.
    pub fn watched(self, seats: &[Seat], rng: &mut Random) -> Film<Watched<S>> {
        let script = Watched::new(self.script, &self.stage.camera, seats, rng);
        let Self { stage, fps, frames, rng, tempo, mishap, .. } = self;
        Film { script, stage, fps, frames, rng, tempo, mishap }
    }

    /// The same with bystanders and clutter too, at its own pace, and half the time with a mishap to the camera.
    pub fn lively(self, seats: &[Seat], rng: &mut Random) -> Film<Watched<S>> {
        let is_apart = |other: &Seat| seats.iter().all(|seat| seat.direction().dot(other.direction()) < 0.6);
        let mut people: Vec<Seat> = Seat::all().filter(is_apart).collect();
        rng.shuffle(&mut people);
        people.truncate(rng.below(2));
        people.extend(seats);
        // Those who sit in view fidget already.
        people.retain(|_| self.stage.people.is_empty());
        let mut film = self.watched(&people, rng);
        (0..rng.below(3)).for_each(|_| film.script.litter(&film.stage.camera, rng));
        film.tempo = rng.between(0.9, 1.25);
        film.mishap = if rng.odds(0.5) { rng.pick(&Mishap::ALL) } else { Mishap::None };
        film
    }

    /// The next frame's time and everything in it, with nothing drawn. `None` once the game is over.
    pub fn pose(&mut self) -> Option<(f64, Vec<Solid>)> {
        let t = f64::from(self.frames) / self.fps;
        self.frames += 1;
        let shot_s = self.mishap.frozen_at(t as f32).unwrap_or(t as f32);
        let mut solids = self.script.solids_at(shot_s * self.tempo)?;
        self.stage.people.iter().for_each(|person| person.solids(shot_s, &mut solids));
        Some((t, solids))
    }

    /// Starts filming late.
    pub fn starting_at(self, t: f32) -> Self {
        Self { frames: (f64::from(t) * self.fps) as u32, ..self }
    }
}

impl<S: Script> Source for Film<S> {
    fn read(&mut self) -> Result<Delivery> {
        let Some((t, solids)) = self.pose() else { return Ok(Delivery::Ended) };
        let shot_s = self.mishap.frozen_at(t as f32);
        let mut stage = self.stage.clone();
        // Automatic exposure never quite rests.
        stage.webcam.gain *= 1.0 + 0.03 * (0.7 * shot_s.unwrap_or(t as f32)).sin();
        // A repeated frame repeats its noise too.
        let mut same_noise = shot_s.map(|_| Random::new(0));
        let shot = stage.shoot(&solids, same_noise.as_mut().unwrap_or(&mut self.rng))?;
        Ok(Delivery::Frame(Frame { t, image: Arc::new(self.mishap.spoil(t as f32, shot.image)?) }))
    }
}

/// From 0 before `start` to 1 after `end`, starting and stopping gently.
pub fn eased(t: f32, start: f32, end: f32) -> f32 {
    let part = ((t - start) / (end - start)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

/// Where a hand is to be, and when.
#[derive(Default, Clone)]
pub struct Gesture {
    keys: Vec<(f32, Pinch)>,
    hesitance: f32,
}

impl Gesture {
    pub fn to(mut self, t: f32, at: Vec3, gap_mm: f32) -> Self {
        self.keys.push((t, Pinch { at, gap_mm }));
        self
    }

    /// Above 0, each move starts more slowly and ends more sharply.
    pub fn hesitant(self, hesitance: f32) -> Self {
        Self { hesitance, ..self }
    }

    /// `None` before it starts and after it ends.
    pub fn at(&self, t: f32) -> Option<Pinch> {
        let step = self.keys.windows(2).find(|step| (step[0].0..step[1].0).contains(&t))?;
        let ((start, from), (end, to)) = (step[0], step[1]);
        let part = eased(t, start, end).powf(1.0 + self.hesitance);
        Some(Pinch { at: from.at.lerp(to.at, part), gap_mm: from.gap_mm + (to.gap_mm - from.gap_mm) * part })
    }
}
