//! Simulated pictures through the real pipeline.

mod checking;
mod edge;
mod guesses;
mod guidance;
mod heaps;
mod lively;
mod pictures;
mod profiles;
mod pulls;
mod room;
mod seats;
mod squeezes;
mod stills;
mod teaching;

use std::sync::Arc;

use base::seat::Seat;
use base::source::{Delivery, Source};
use dog_rush::DogRush;
use dog_rush::tracking::RoundTracker;
use engine::Game;
use engine::journal::{Entrant, Setup};
use engine::session::{Options, Session};
use image::RgbImage;
use serde_json::Value;
use sim::film::Script;
use sim::render::Solid;

const NAMES: [&str; 6] = ["Ana", "Ben", "Cleo", "Dev", "Eli", "Fay"];

fn seats(hours: &[u8]) -> Vec<Seat> {
    hours.iter().map(|&hour| Seat::try_from(hour).unwrap()).collect()
}

fn options<G: Game>(seats: &[Seat]) -> Options<G> {
    let players = NAMES.iter().zip(seats).map(|(name, &seat)| Entrant::new(*name, seat));
    Options::new(Setup::new(players.collect()))
}

fn start<G: Game>(options: Options<G>) -> Session<G> {
    let tracker = G::tracker(&options.profile).unwrap();
    Session::start(options, Some(tracker)).unwrap()
}

/// For a film that starts with the leads lying, as the clip of one round may.
fn start_after_the_drop(options: Options<DogRush>) -> Session<DogRush> {
    let tracker = RoundTracker::new(options.profile.clone()).after_the_drop();
    Session::start(options, Some(Box::new(tracker))).unwrap()
}

struct Scripted<F: FnMut(f32) -> Option<Vec<Solid>>>(F);

impl<F: FnMut(f32) -> Option<Vec<Solid>> + Send> Script for Scripted<F> {
    fn solids_at(&mut self, t: f32) -> Option<Vec<Solid>> {
        self.0(t)
    }
}

/// The events up to `until_s`. `meddle` may change each picture, or with `false` keep it from the referee.
fn watch<G: Game>(
    session: &mut Session<G>,
    film: &mut dyn Source,
    until_s: f64,
    mut meddle: impl FnMut(f64, &mut RgbImage) -> bool,
) -> Vec<Value> {
    let mut events = Vec::new();
    while let Delivery::Frame(mut frame) = film.read().unwrap() {
        if meddle(frame.t, Arc::make_mut(&mut frame.image)) {
            session.step(&frame).unwrap();
        }
        events.extend(session.take_announcements().into_iter().map(|announcement| announcement.json));
        if frame.t >= until_s || session.winner().is_some() {
            break;
        }
    }
    events
}

fn only<'a>(events: &'a [Value], kinds: &[&str]) -> Vec<&'a Value> {
    events.iter().filter(|event| kinds.iter().any(|kind| event["event"] == *kind)).collect()
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn shift(image: &mut RgbImage, across: i32, down: i32) {
    let (was, (width, height)) = (image.clone(), image.dimensions());
    let from = |at: u32, by: i32, size: u32| (at as i32 - by).clamp(0, size as i32 - 1) as u32;
    *image = RgbImage::from_fn(width, height, |x, y| *was.get_pixel(from(x, across, width), from(y, down, height)));
}

fn relight(image: &mut RgbImage, gains: [f32; 3]) {
    image.iter_mut().zip(gains.iter().cycle()).for_each(|(level, gain)| *level = (f32::from(*level) * gain) as u8);
}
