//! A simulated blind player, Ana, plays whole matches against Ben, who can see, with nobody's help.
//! The session is told each gesture rightly. Her hand comes through a simulated lens, with noise, or is rendered and found.

mod child;
mod filmed;
mod leads;
mod pugs;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use child::Child;
use engine::journal::Entrant;
use engine::narrator::{Direction, News};
use engine::tracking::Hand;
use filmed::Filmed;
use sim::Random;
use sim::render::Camera;
use speech::hearing::{Conversation, Heard};

use super::*;

const MATCHES: u64 = 20;
/// What guidance does today, with a margin. The aim is 4 seconds for the median reach, and 10 for 19 in 20.
const MEDIAN_S: f64 = 6.0;
const SLOW_S: f64 = 14.0;
const STEP_S: f64 = 1.0 / 15.0;
const PICTURE: [u32; 2] = [320, 180];
/// From the middle of the table to the players' places.
const HOME_MM: Vec2 = Vec2::new(400.0, 280.0);
/// A match with no call for this long has stalled.
const LONGEST_S: f64 = 180.0;
/// The tracker's error in each frame, and the share of frames in which it misses her hand.
const JITTER_MM: f32 = 4.0;
const MISSED: f32 = 0.05;
/// Its error for a whole match, since it takes some other part of the fingers for their tips.
const BIAS_MM: f32 = 8.0;
/// How high the pieces' middles are, and her fingers at most.
const PIECE_MM: f32 = 15.0;
const FINGERS_MM: f32 = 35.0;
/// She feels at once what is this near her fingertips, and then searches so many square millimetres a second.
const FEELS_MM: f32 = 50.0;
const SEARCHES: f32 = 10_000.0;

type Play = fn(u64, bool, &mut Results);

#[derive(Default)]
struct Results {
    is_filmed: bool,
    /// The seconds from the first word of guidance until she has the thing, by what it is.
    reaches: BTreeMap<&'static str, Vec<f64>>,
    /// The seconds from a call until that first word, which the voice spends on the call.
    waits: Vec<f64>,
    /// How often she took or put down a piece in the wrong place.
    slips: usize,
    wins: usize,
}

struct Table<'a, G: Game> {
    game: Match<G>,
    ana: Child,
    seat: Seat,
    camera: Camera,
    filmed: Option<Filmed>,
    /// Where the tracker has her fingertips, from where they are.
    bias: glam::Vec3,
    rng: Random,
    image: Arc<RgbImage>,
    /// When there was last a call, and whether a reach has begun since.
    played_s: f64,
    has_been_guided: bool,
    /// When the reach under way began and ended, and whether she had to be steered.
    reach: Option<(f64, Option<f64>, bool)>,
    heard: Vec<String>,
    results: &'a mut Results,
}

impl<'a, G: Game> Table<'a, G> {
    /// She takes each side of the table in turn. From the edge, the camera has the side at six o'clock.
    fn new(seed: u64, from_the_edge: bool, needs: Needs, results: &'a mut Results) -> Self {
        let mut rng = Random::new(seed);
        let hours: &[u8] = if from_the_edge { &[9, 12, 3] } else { &[6, 9, 12, 3] };
        let [hers, his] = [0, 1].map(|next| seat(hours[(seed as usize + next) % hours.len()]));
        let (span_mm, tilt) = (rng.between(780.0, 990.0), rng.between(0.0, 15.0));
        let camera = match from_the_edge {
            true => Camera::at_the_edge(&mut rng, PICTURE, 680.0),
            false => Camera::new(&mut rng, PICTURE, span_mm, tilt),
        };
        let players = vec![Entrant { needs, ..Entrant::new("Ana", hers) }, Entrant::new("Ben", his)];
        let game = Match::new(Options::new(Setup { seed, ..Setup::new(players) }));
        let mut ana = Child::new(hers.direction() * HOME_MM, -hers.direction(), rng.seed());
        ana.is_told(engine::session::speech(&game.heard).unwrap(), 0.0);
        let bias = (rng.direction() * BIAS_MM).extend(rng.between(PIECE_MM, FINGERS_MM));
        let image = Arc::new(RgbImage::from_pixel(PICTURE[0], PICTURE[1], Rgb([30, 60, 200])));
        Self {
            game,
            ana,
            seat: hers,
            filmed: results.is_filmed.then(|| Filmed::new(&camera, [hers, his], from_the_edge, seed)),
            camera,
            bias,
            rng,
            image,
            played_s: 0.0,
            has_been_guided: true,
            heard: Vec::new(),
            reach: None,
            results,
        }
    }

    /// Where a player's hands lie between turns.
    fn edge(&self, seat: Seat) -> Vec2 {
        seat.direction() * HOME_MM
    }

    fn pixel(&self, at: Vec2) -> Vec2 {
        self.camera.project(at.extend(PIECE_MM))
    }

    fn shows(&self, at: Vec2) -> bool {
        self.camera.sees(at.extend(PIECE_MM), 8.0)
    }

    fn hands(&mut self, bens: Option<Vec2>) -> Vec<Hand> {
        if let Some(filmed) = &mut self.filmed {
            let is_guided = self.reach.is_some_and(|reach| reach.1.is_none());
            return filmed.hands(self.game.t, [Some(self.ana.hand), bens], is_guided);
        }
        let jitter = Vec2::new(self.rng.normal(), self.rng.normal()) * JITTER_MM;
        let hers = (self.ana.hand + jitter).extend(0.0) + self.bias;
        let is_seen = self.camera.sees(hers, 0.0) && !self.rng.odds(MISSED);
        let his = bens.map(|at| Hand::moving(self.pixel(at), self.bens_seat()));
        his.into_iter().chain(is_seen.then(|| Hand::moving(self.camera.project(hers), self.seat))).collect()
    }

    fn bens_seat(&self) -> Seat {
        self.game.session.book().ledger().players()[1].seat
    }

    /// One frame. Returns the sentence that she has just heard to its end.
    fn step(&mut self, view: G::View, observations: Vec<G::Observation>) -> Option<String> {
        self.game.t += STEP_S;
        assert!(self.game.t - self.played_s < LONGEST_S, "stalled: {:#?}", self.last_heard());
        let mut stage = self.game.stage();
        (stage.view, stage.next) = (view, observations);
        drop(stage);
        self.game.session.step(&Frame { t: self.game.t, image: self.image.clone() }).unwrap();
        self.speak();
        let heard = self.ana.live(self.game.t, STEP_S)?;
        self.heard.push(format!("{:.1} s, at {:.0}: {heard}", self.game.t, self.ana.hand));
        Some(heard)
    }

    fn last_heard(&self) -> &[String] {
        &self.heard[self.heard.len().saturating_sub(25)..]
    }

    fn speak(&mut self) {
        let (news, t) = (self.game.session.take_announcements(), self.game.t);
        for announcement in &news {
            match announcement.news {
                News::Guided(player, direction, _) => {
                    assert_eq!(player, 0);
                    if self.reach.is_none_or(|reach| reach.1.is_some()) {
                        self.reach = Some((t, None, false));
                        if !std::mem::replace(&mut self.has_been_guided, true) {
                            self.results.waits.push(t - self.played_s);
                        }
                    }
                    let (_, ended_s, was_steered) = self.reach.as_mut().unwrap();
                    *ended_s = (direction == Direction::There).then_some(t);
                    *was_steered |= direction != Direction::There;
                }
                News::Played(_) | News::Called(_) => (self.played_s, self.has_been_guided) = (t, false),
                _ => {}
            }
        }
        engine::session::speech(&news).into_iter().for_each(|utterance| self.ana.is_told(utterance, t));
    }

    /// She has been told that she is there, and feels for a thing that is `away_mm` off. Returns how long that takes.
    /// A hand that was there already has made no reach.
    fn feel(&mut self, what: &'static str, away_mm: f32) -> f64 {
        let search_s = f64::from(std::f32::consts::PI * (away_mm.powi(2) - FEELS_MM.powi(2)).max(0.0) / SEARCHES);
        if let Some((began_s, Some(ended_s), true)) = self.reach.take() {
            self.results.reaches.entry(what).or_default().push(ended_s - began_s + search_s);
        }
        search_s
    }

    /// Her words are taken to be heard rightly.
    fn ask(&mut self, words: &str) {
        let (board, mut conversation, t) = (self.game.session.board(), Conversation::default(), self.game.t);
        let word = conversation.vocabulary(&board).written(words).map(|word| word.name.clone());
        for command in conversation.commands(&[Heard { word, sure: true, t, end: t }], t, &board) {
            self.game.session.command(command).unwrap();
        }
        self.speak();
    }

    /// A moment between so many seconds from now.
    fn within(&mut self, low_s: f32, high_s: f32) -> f64 {
        self.game.t + f64::from(self.rng.between(low_s, high_s))
    }

    fn is_over(&mut self) -> bool {
        let winner = self.game.session.winner();
        self.results.wins += usize::from(winner == Some(0));
        winner.is_some()
    }
}

fn share(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() - 1) as f64 * share).ceil() as usize]
}

/// Every match must come to a winner. `--nocapture` prints the figures.
fn plays(name: &str, play: Play, from_the_edge: bool) {
    let mut results = Results::default();
    (0..MATCHES).for_each(|seed| play(seed, from_the_edge, &mut results));
    let all = report(name, &results);
    assert!(share(&all, 0.5) <= MEDIAN_S && share(&all, 0.95) <= SLOW_S);
    assert!(results.slips * 10 <= all.len() && results.wins >= 4);
}

/// Returns the time of each reach.
fn report(name: &str, results: &Results) -> Vec<f64> {
    let all: Vec<_> = results.reaches.values().flatten().copied().collect();
    let line = |times: &[f64]| {
        format!("{} reaches, median {:.1} s, 19 in 20 {:.1} s", times.len(), share(times, 0.5), share(times, 0.95))
    };
    let each: String = results.reaches.iter().map(|(what, times)| format!("\n  {what}: {}", line(times))).collect();
    let Results { slips, wins, waits, .. } = results;
    println!("{name}: {}; {slips} slips; {wins} wins; median wait {:.1} s{each}", line(&all), share(waits, 0.5));
    all
}

#[test]
fn she_plays_tongues_out_under_a_camera_above() {
    plays("Tongues Out! from above", pugs::play, false);
}

#[test]
fn she_plays_tongues_out_with_the_camera_at_the_edge() {
    plays("Tongues Out! from the edge", pugs::play, true);
}

#[test]
fn she_plays_dog_rush_under_a_camera_above() {
    plays("Dog Rush from above", leads::play, false);
}

#[test]
fn she_plays_dog_rush_with_the_camera_at_the_edge() {
    plays("Dog Rush from the edge", leads::play, true);
}

#[test]
fn she_finishes_a_match_with_a_rendered_hand_that_the_camera_must_find() {
    let mut results = Results { is_filmed: true, ..Results::default() };
    leads::play(1, true, &mut results);
    assert!(share(&report("Dog Rush from the edge", &results), 0.5) < SLOW_S);
}

/// The same figures with her hand rendered, which takes minutes. A match that stalls is counted, and the others go on.
fn films(name: &str, play: Play, from_the_edge: bool) {
    let mut results = Results { is_filmed: true, ..Results::default() };
    let stalls = |&seed: &u64| catch_unwind(AssertUnwindSafe(|| play(seed, from_the_edge, &mut results))).is_err();
    let stalled = Vec::from_iter((0..MATCHES).filter(stalls));
    report(name, &results);
    assert!(stalled.is_empty(), "{name}: {stalled:?} stalled");
}

#[test]
#[ignore = "a measurement"]
fn rendered_tongues_out_from_above() {
    films("Tongues Out! from above", pugs::play, false);
}

#[test]
#[ignore = "a measurement"]
fn rendered_tongues_out_from_the_edge() {
    films("Tongues Out! from the edge", pugs::play, true);
}

#[test]
#[ignore = "a measurement"]
fn rendered_dog_rush_from_above() {
    films("Dog Rush from above", leads::play, false);
}

#[test]
#[ignore = "a measurement"]
fn rendered_dog_rush_from_the_edge() {
    films("Dog Rush from the edge", leads::play, true);
}
