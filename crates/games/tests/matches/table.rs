// A match with a scripted tracker. The command line's tests include it too.

use std::fs;
use std::path::Path;
use engine::journal::{Keeping,Scorebook};
use tempfile::TempDir;
use std::sync::{Arc, Mutex};

use base::fault::Fault;
use base::seat::Seat;
use base::source::Frame;
use dog_rush::observation::{Observation as OfLeads, Pull, Pulls};
use dog_rush::{Deed, DogRush, Variant};
use engine::Game;
use engine::journal::{Needs, Rules, Setup};
use engine::judge::Caller;
use engine::session::{Announcement, Command, Options, QuestionId, Session};
use engine::tracking::Tracker;
use glam::Vec2;
use image::{Rgb, RgbImage};
use proptest::test_runner::{Config, RngSeed};
use rules::{Color, Dog};
use serde_json::Value;
use tongues_out::TonguesOut;
use tongues_out::observation::{Observation as OfPugs, PugId, Zone};
use vision::{Doubt, Reading, arms};

/// The seats of the three players.
const ANA: u8 = 6;
const BEN: u8 = 9;
const CAL: u8 = 12;
const FRAME_S: f64 = 0.25;
const LANDED: OfLeads = OfLeads::Landed { all_in_view: true };

struct Stage<G: Game> {
    next: Vec<G::Observation>,
    view: G::View,
    arms: Vec<arms::DetectedHand>,
    watched: Vec<G::Watch>,
}

#[derive(Clone)]
struct Script<G: Game>(Arc<Mutex<Stage<G>>>, Vec<arms::DetectedHand>);

impl<G: Game> Tracker<G> for Script<G> {
    fn observe(&mut self, _: &Frame) -> anyhow::Result<Vec<G::Observation>> {
        self.1.clone_from(&self.0.lock().unwrap().arms);
        Ok(std::mem::take(&mut self.0.lock().unwrap().next))
    }

    fn watch(&mut self, watch: G::Watch) {
        self.0.lock().unwrap().watched.push(watch);
    }

    fn arms(&self) -> Option<&[arms::DetectedHand]> {
        Some(&self.1)
    }

    fn view(&self) -> G::View {
        self.0.lock().unwrap().view.clone()
    }
}

struct Match<G: Game> {
    session: Session<G>,
    script: Script<G>,
    t: f64,
    heard: Vec<Announcement<G>>,
}

impl<G: Game> Match<G> {
    fn new(options: Options<G>) -> Self {
        let stage = Stage { next: Vec::new(), view: G::View::default(), arms: Vec::new(), watched: Vec::new() };
        let script = Script(Arc::new(Mutex::new(stage)), Vec::new());
        let mut session = Session::start(options, Some(Box::new(script.clone()))).unwrap();
        Self { heard: session.take_announcements(), session, script, t: 0.0 }
    }

    /// Shows each observation in a frame of its own, and returns the events that they led to.
    fn see(&mut self, observations: impl IntoIterator<Item = G::Observation>) -> Vec<Value> {
        for observation in observations {
            self.stage().next = vec![observation];
            self.step();
        }
        self.listen()
    }

    fn wait(&mut self, seconds: f64) -> Vec<Value> {
        (0..(seconds / FRAME_S) as usize).for_each(|_| self.step());
        self.listen()
    }

    fn tell(&mut self, command: Command<G>) -> Vec<Value> {
        self.session.command(command).unwrap();
        self.listen()
    }

    fn answer(&mut self, choice: G::Choice) -> Vec<Value> {
        self.tell(Command::Answer(self.question_id(), choice))
    }

    fn question_id(&self) -> QuestionId {
        self.session.board().question.unwrap().id
    }

    fn step(&mut self) {
        self.t += FRAME_S;
        self.session.step(&frame(self.t)).unwrap();
    }

    fn listen(&mut self) -> Vec<Value> {
        let new = self.session.take_announcements();
        self.heard.extend(new.iter().cloned());
        new.into_iter().map(|announcement| announcement.json).collect()
    }

    fn stage(&self) -> std::sync::MutexGuard<'_, Stage<G>> {
        self.script.0.lock().unwrap()
    }

    fn scores(&self) -> Vec<u8> {
        self.session.board().players.iter().map(|player| player.score).collect()
    }

    fn last_words(&self) -> &str {
        &self.heard.last().unwrap().text
    }
}

fn frame(t: f64) -> Frame {
    Frame { t, image: Arc::new(RgbImage::from_pixel(160, 120, Rgb([30, 60, 200]))) }
}

fn setup<G: Game>() -> Setup<G> {
    Setup { seed: 1, ..Setup::new(["Ana@6", "Ben@9", "Cal@12"].map(|text| text.parse().unwrap()).to_vec()) }
}

/// Dog Rush in which red is always called.
fn all_red() -> Options<DogRush> {
    Options { caller: Caller::List(vec![Dog::Red; 50]), ..Options::new(setup()) }
}

fn tongues() -> Options<TonguesOut> {
    Options::new(setup())
}

fn with_stealing(steal: bool) -> Options<TonguesOut> {
    let mut options = tongues();
    options.setup.variant.steal = steal;
    options
}

fn all_red_with(variant: Variant) -> Options<DogRush> {
    Options { setup: Setup { variant, ..setup() }, ..all_red() }
}

fn with_needs<G: Game>(mut options: Options<G>, player: usize, needs: Needs) -> Options<G> {
    options.setup.players[player].needs = needs;
    options
}

fn by_touch() -> Needs {
    Needs { touch: true, ..Needs::default() }
}

/// Twelve pugs in loose rows. Pug 0 is at the top left of the picture.
fn pugs_in_rows() -> Vec<(PugId, Zone, Vec2)> {
    let at = |pug: u32| Vec2::new((35 + 30 * (pug % 4) + pug) as f32, (30 + 30 * (pug / 4) + pug % 3) as f32);
    (0..12).map(|pug| (PugId(pug), Zone::Middle, at(pug))).collect()
}

fn unplugged() -> base::fault::Cause {
    Fault::Unplugged { name: "the camera".into() }.into()
}

fn kinds(events: &[Value]) -> Vec<&str> {
    events.iter().map(|event| event["event"].as_str().unwrap()).collect()
}

fn seat(hour: u8) -> Seat {
    Seat::try_from(hour).unwrap()
}

/// Hour 0 is an arm that was not seen.
fn arm(hour: u8) -> Reading<Seat> {
    Seat::try_from(hour).map_or(Reading::Absent, Reading::Sure)
}

fn unsure<T>(candidates: impl IntoIterator<Item = T>) -> Reading<T> {
    Reading::Unsure { candidates: candidates.into_iter().collect(), doubt: Doubt::CloseRival }
}

fn pull(by: u8, dog: Dog, at_s: f64) -> Pull {
    Pull { by: arm(by), dog: Reading::Sure(dog), ball: Vec2::new(120.0, 60.0), at_s, error_s: 0.02 }
}

fn pulled(pulls: impl IntoIterator<Item = Pull>) -> OfLeads {
    OfLeads::Pulled(Pulls { pulls: pulls.into_iter().collect(), leads: Vec::new() })
}

fn round(by: u8, dog: Dog) -> [OfLeads; 4] {
    [OfLeads::LeadsHeld, LANDED, pulled([pull(by, dog, 1.0)]), OfLeads::Gathered]
}

/// A deed for a round in which red was called.
fn pull_deed(player: usize, dog: Dog) -> Deed {
    Deed::Pull { player, called: Dog::Red, dog, seen: None }
}

/// "red" is a sure reading, "red/pink" an unsure one, and "" none.
fn color(text: &str) -> Reading<Color> {
    match text {
        "" => Reading::Absent,
        _ if text.contains('/') => unsure(text.split('/').map(Color::new)),
        _ => Reading::Sure(Color::new(text)),
    }
}

fn roll(by: u8, first: &str, second: &str) -> OfPugs {
    OfPugs::Rolled { dice: [color(first), color(second)], by: arm(by) }
}

fn squeeze_from(from: Zone, by: u8, pug: u32, tongue: &str) -> OfPugs {
    OfPugs::Revealed { color: color(tongue), pug: PugId(pug), from, at: Vec2::ZERO, by: arm(by) }
}

fn squeeze(by: u8, pug: u32, tongue: &str) -> OfPugs {
    squeeze_from(Zone::Middle, by, pug, tongue)
}

fn kept(by: u8, pug: u32) -> OfPugs {
    OfPugs::PutDown { pug: PugId(pug), from: Zone::Middle, to: Zone::Parklet(seat(by)), moved_spot: true }
}

fn put_back(pug: u32) -> OfPugs {
    OfPugs::PutDown { pug: PugId(pug), from: Zone::Middle, to: Zone::Middle, moved_spot: false }
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn open(path: &Path) -> anyhow::Result<Scorebook<DogRush>> {
    Scorebook::open(setup::<DogRush>(), &Keeping::File(path.into()))
}

/// The stored match, and a later one that Ben wins.
fn two_matches() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.jsonl"), FORMAT_1.replace("Cal", "=1+1")).unwrap();
    let mut game = Match::new(Options { keeping: Keeping::Folder(folder.path().into()), ..all_red() });
    game.see([Dog::Red, Dog::Blue, Dog::Red, Dog::Red, Dog::Red].into_iter().flat_map(|dog| round(BEN, dog)));
    folder
}

const FORMAT_1: &str = include_str!("../../../../tests/fixtures/journals/format-1.jsonl");
