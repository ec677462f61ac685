//! Training examples for the networks: a small picture, and label planes at half its size.
//! `training/specs.py` names the planes, and each model's card explains them.

mod arms;
mod company;
mod leads;
mod pugs;

use std::io::Write;
use std::sync::Arc;

use anyhow::Result;
use glam::{Vec2, Vec2Swizzles, Vec3};
use image::{RgbImage, RgbaImage};
use rayon::prelude::*;
use sim::Random;
use sim::person::Person;
use sim::render::{Camera, Part, Room, Shot, Solid, each_in_box};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Subject {
    Leads,
    Pugs,
    Arms,
    ArmsEdge,
}

/// Real photographs to learn from. Either list may be empty.
#[derive(Default)]
pub struct Album {
    pub surfaces: Vec<Arc<RgbImage>>,
    /// Cut out, with the fingers up.
    pub hands: Vec<Arc<RgbaImage>>,
}

pub struct Lesson {
    pub pictures: Vec<RgbImage>,
    labels: Labels,
}

struct Labels {
    size: Vec2,
    planes: usize,
    values: Vec<u8>,
}

/// Writes at least `count` examples, each as a byte for its height and one for its width, its pictures, and its labels, planes interleaved.
pub fn write(subject: Subject, seed: u64, count: usize, album: &Album, out: &mut impl Write) -> Result<()> {
    let make: fn(&mut Random, &Album) -> Result<Vec<Lesson>> = match subject {
        Subject::Leads => leads::lessons,
        Subject::Pugs => pugs::lessons,
        Subject::Arms => |rng, album| arms::lessons(rng, album, 0.0),
        Subject::ArmsEdge => |rng, album| arms::lessons(rng, album, 0.55),
    };
    let (mut rng, mut written) = (Random::new(seed), 0);
    while written < count {
        let seeds: Vec<u64> = (0..32).map(|_| rng.seed()).collect();
        let batch: Result<Vec<_>> = seeds.par_iter().map(|&seed| make(&mut Random::new(seed), album)).collect();
        for lesson in batch?.iter().flatten() {
            out.write_all(&(2.0 * lesson.labels.size.yx()).as_u8vec2().to_array())?;
            lesson.pictures.iter().try_for_each(|picture| out.write_all(picture))?;
            out.write_all(&lesson.labels.values)?;
            written += 1;
        }
    }
    Ok(out.flush()?)
}

impl Labels {
    fn new(picture: &RgbImage, planes: usize) -> Self {
        let (width, height) = (picture.width() as usize / 2, picture.height() as usize / 2);
        Self { size: Vec2::new(width as f32, height as f32), planes, values: vec![0; width * height * planes] }
    }

    fn raise(&mut self, cell: usize, plane: usize, value: f32) {
        let stored = &mut self.values[cell * self.planes + plane];
        *stored = (*stored).max((value * 255.0).round() as u8);
    }

    /// The cell that holds a pixel, and which of its four pixels that is.
    fn cell_of(&self, pixel: usize) -> (usize, usize) {
        let (x, y) = (pixel % (2 * self.size.x as usize), pixel / (2 * self.size.x as usize));
        (y / 2 * self.size.x as usize + x / 2, y % 2 * 2 + x % 2)
    }

    /// The share of each cell that shows a part; `plane_of` says in which plane each part belongs.
    fn masks(&mut self, shot: &Shot, plane_of: impl Fn(Part) -> Option<usize>) {
        for (pixel, &part) in shot.parts.iter().enumerate() {
            if let Some(plane) = plane_of(part) {
                let index = self.cell_of(pixel).0 * self.planes + plane;
                self.values[index] = self.values[index].saturating_add(64);
            }
        }
    }

    /// A bell around a point, and under it a value in the next plane.
    fn peak(&mut self, plane: usize, at_px: Vec2, sigma_px: f32, value: Option<f32>) {
        let (at, sigma) = ((at_px - 0.5) / 2.0, sigma_px / 2.0);
        each_in_box(self.size, at - 3.0 * sigma, at + 3.0 * sigma + 1.0, |cell, here| {
            self.raise(cell, plane, (-here.distance_squared(at) / (2.0 * sigma * sigma)).exp());
            value.inspect(|&value| self.raise(cell, plane + 1, value));
        });
    }
}

/// A room with someone in it who is no piece of any game, and a place in the picture that shows them or it.
fn bystander(rng: &mut Random, album: &Album, camera: &Camera, out: &mut Vec<Solid>) -> (Arc<Room>, Vec3) {
    let room = Room::random(rng, camera, Vec2::new(350.0, 280.0), &album.surfaces);
    let bearing = Vec2::from_angle(rng.around(1.4)).rotate(Vec2::NEG_Y);
    Person::random(rng, &room, 5, bearing).solids(rng.between(0.0, 100.0), out);
    let place = room.edge_towards(bearing) + rng.within(Vec2::splat(200.0));
    (room.into(), place.extend(350.0 * rng.between(0.0, 1.0).powi(2)))
}

/// A number from -1 to 1 as a label.
fn signed_label(value: f32) -> u8 {
    (127.5 + 127.0 * value) as u8
}

/// A size from 1 to 128 pixels as a label.
fn size_label(px: f32) -> f32 {
    px.log2() / 7.0
}

/// The share of the pixels around a point that show something wanted.
fn visible(shot: &Shot, at: Vec2, radius: f32, wanted: impl Fn(Part) -> bool) -> f32 {
    let (mut seen, mut all) = (0.0, 1e-3);
    each_in_box(
        Vec2::new(shot.image.width() as f32, shot.image.height() as f32),
        at - radius,
        at + radius,
        |pixel, _| {
            seen += f32::from(wanted(shot.parts[pixel]));
            all += 1.0;
        },
    );
    seen / all
}
