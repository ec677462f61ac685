//! Simulated pictures through the real pipeline.

mod alone;
mod checking;
mod edge;
mod guesses;
mod guidance;
mod heaps;
mod helper;
mod lively;
mod pictures;
mod profiles;
mod pulls;
mod races;
mod reports;
mod room;
mod seats;
mod settling;
mod squeezes;
mod stills;
mod teaching;

use std::sync::Arc;

use base::seat::Seat;
use base::source::{Delivery, Source};
use dog_rush::DogRush;
use dog_rush::sight::leads;
use dog_rush::sim::game::{Reach, ReachKind, Rounds};
use dog_rush::sim::{Drop, LeadsTable};
use dog_rush::tracking::RoundTracker;
use engine::Game;
use engine::journal::{Entrant, Setup};
use engine::judge::Caller;
use engine::session::{Options, Session};
use image::RgbImage;
use rules::Dog;
use serde_json::Value;
use sim::Random;
use sim::film::{Film, Script};
use sim::render::Solid;
use tongues_out::sim::PugsTable;
use tongues_out::sim::game::Turns;
use vision::Stages;
use vision::calibration::{self, Pieces, Profile};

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

/// A game of Dog Rush on the demo's table.
fn film_of_rounds(seed: u64, hours: &[u8], fps: f64, rounds: &[&[Reach]]) -> Film<Rounds> {
    let (rng, rounds) = (&mut Random::new(seed), rounds.iter().map(|round| round.to_vec()).collect());
    Rounds::film(LeadsTable::homely(rng), &seats(hours), rounds, fps, rng)
}

fn film_of_turns(seed: u64, hours: &[u8], fps: f64) -> Film<Turns> {
    let rng = &mut Random::new(seed);
    Turns::film(PugsTable::homely(rng, &seats(hours)), fps, rng)
}

fn pull(player: usize, dog: Dog, delay_s: f32) -> Reach {
    Reach { player, dog, delay_s, kind: ReachKind::Pull }
}

fn calling(dogs: &[Dog], hours: &[u8]) -> Options<DogRush> {
    Options { caller: Caller::List(dogs.to_vec()), ..options(&seats(hours)) }
}

/// These fields of each event of these kinds.
fn fields(events: &[Value], kinds: &[&str], names: &[&str]) -> Value {
    only(events, kinds).iter().map(|event| Value::from_iter(names.iter().map(|&name| event[name].clone()))).collect()
}

fn learnt<P: Pieces>([empty, pieces]: &[RgbImage; 2]) -> Profile<P> {
    calibration::learn(&Profile::embedded(), empty, pieces).unwrap().profile
}

/// How many leads of these drops are read rightly, how many surely, and how many both surely and wrongly.
fn right_sure_and_misled(drops: impl Iterator<Item = Drop>) -> [usize; 3] {
    let [mut right, mut sure, mut misled] = [0; 3];
    for drop in drops {
        for lead in leads::read(&drop.image, &Profile::embedded(), &Dog::ALL, &mut Stages::default()).unwrap().leads {
            let is_right = lead.options.first().and_then(|best| drop.dog_of_ball(best.ball)) == Some(lead.dog);
            right += usize::from(is_right);
            sure += usize::from(lead.is_sure());
            misled += usize::from(lead.is_sure() && !is_right);
        }
    }
    [right, sure, misled]
}
