//! How dogs are found, missed and taken for each other.

use dog_rush::sight::leads::lighting::GlancedDog;
use glam::Vec2;
use sim::Random;

use super::pool::{Class, Cursor, Outcome, Pool, band};
use crate::evidence::Record;

/// In its radii. What is found further from a dog is something else.
const FOUND: f32 = 1.5;
/// The band of clearance in which nobody is near a dog.
const OPEN: u8 = 2;

#[derive(Default)]
pub struct DogNoise {
    glanced: Pool<Option<Error>>,
    landed: Pool<Option<Error>>,
}

#[derive(Clone, Copy)]
struct Error {
    /// How many leads further on the dog is that it was taken for.
    other: usize,
    /// From that dog, in its radii.
    offset: Vec2,
    color_is_sure: bool,
}

impl Outcome for Option<Error> {
    fn kind(&self) -> u8 {
        self.map_or(0, |error| 1 + u8::from(error.other > 0 || error.offset.length() > FOUND))
    }
}

fn class(record: &Record, [before, frame]: [usize; 2], lead: usize) -> Class {
    let (dogs, was) = (&record.scenes[frame].dogs, record.scenes[before].dogs[lead]);
    let radii = |at: Vec2| at.distance(dogs[lead].at) / dogs[lead].radius_px;
    let heaped = dogs.iter().filter(|other| radii(other.at) < FOUND).count().min(3) as u8;
    let (view, cover) = (record.landing.perspective.is_oblique().into(), band(dogs[lead].clearance, &[-0.5, 0.8]));
    if dogs[lead].is_in_the_picture {
        [view, cover, heaped, band(radii(was.at), &[0.1, 1.0]), band(radii(record.scenes[0].dogs[lead].at), &[0.5]), 0]
    } else {
        [view, 9, 0, 0, 0, 0]
    }
}

fn error(record: &Record, frame: usize, lead: usize, at: Vec2, color_is_sure: bool) -> Error {
    let dogs = &record.scenes[frame].dogs;
    let offset =
        |other: usize| (at - dogs[(lead + other) % dogs.len()].at) / dogs[(lead + other) % dogs.len()].radius_px;
    let other = (0..dogs.len()).find(|&other| offset(other).length() < FOUND).unwrap_or(0);
    Error { other, offset: offset(other), color_is_sure }
}

fn place(record: &Record, frame: usize, lead: usize, error: Error) -> Vec2 {
    let dog = record.scenes[frame].dogs[(lead + error.other) % record.dogs.len()];
    dog.at + error.offset * dog.radius_px
}

impl DogNoise {
    pub fn learn(&mut self, record: &Record) {
        for (lead, &dog) in record.dogs.iter().enumerate() {
            let landed = record.landing.tangle.lead(dog).map(|it| error(record, 0, lead, it.dog_at, true));
            self.landed.add([(class(record, [0, 0], lead), landed)]);
            let run = Vec::from_iter(record.glances.iter().map(|glance| {
                let frames = [glance.t - 0.2, glance.t].map(|t| record.scene_at(t));
                let seen = glance.dogs.iter().find(|seen| seen.dog == dog);
                (
                    class(record, frames, lead),
                    seen.map(|seen| error(record, frames[1], lead, seen.at, seen.color_is_sure)),
                )
            }));
            let open = Vec::from_iter(run.iter().filter(|(class, _)| class[1] == OPEN));
            if !open.is_empty() {
                let found = open.iter().filter(|(_, error)| error.kind() == 1).count() as f32 / open.len() as f32;
                self.glanced.add_graded(run, band(found, &[0.5, 0.85]));
            }
        }
    }

    /// Moves each dog of the landed tangle to where it might have been found.
    pub fn misplace(&self, rng: &mut Random, record: &mut Record) {
        for lead in 0..record.dogs.len() {
            if let Some(error) = self.landed.draw(rng, &mut Cursor::default(), class(record, [0, 0], lead)) {
                record.landing.tangle.leads[lead].dog_at = place(record, 0, lead, error);
            }
        }
    }

    pub fn imagine(&self, rng: &mut Random, record: &Record, frames: &[usize]) -> Vec<Vec<GlancedDog>> {
        let (mut cursors, blur) = (vec![Cursor::default(); record.dogs.len()], rng.pick(&[0.0, 0.0, 0.3, 0.6]));
        let mut glanced = |frame: usize, lead: usize| {
            let class = class(record, [record.scene_at(record.scenes[frame].t - 0.2), frame], lead);
            // A real camera blurs what moves.
            let error =
                self.glanced.draw(rng, &mut cursors[lead], class).filter(|_| class[3] < 2 || !rng.odds(blur))?;
            Some(GlancedDog {
                dog: record.dogs[lead],
                at: place(record, frame, lead, error),
                color_is_sure: error.color_is_sure,
            })
        };
        frames.iter().map(|&frame| (0..record.dogs.len()).filter_map(|lead| glanced(frame, lead)).collect()).collect()
    }
}
