//! The dashboard on simulated pictures, through the real vision.

use std::process::Command;
use std::sync::Mutex;

use anyhow::Result;
use base::source::{Delivery, Frame, Source};
use dog_rush::sim::game::{ROUND_S, Reach, ReachKind, Rounds};
use image::RgbImage;
use serde_json::Value;
use sim::Random;
use speech::voice::VoiceSettings;

use super::*;
use crate::command_line::NO_SOUND;

/// A camera that shows a film up to a given time, and then holds the last frame. Only the voice is a prop.
#[derive(Clone, Default)]
pub(super) struct Studio {
    reel: Arc<Mutex<Reel>>,
    pub voice: Props,
}

#[derive(Default)]
struct Reel {
    film: Option<Box<dyn Source>>,
    until_s: f64,
    /// When the film started, by the camera's clock.
    start_s: f64,
    t: f64,
    picture: Arc<RgbImage>,
}

impl Studio {
    pub fn showing(picture: &RgbImage) -> Self {
        let studio = Self::default();
        studio.show(picture);
        studio
    }

    pub fn show(&self, picture: &RgbImage) {
        let mut reel = self.reel.lock().unwrap();
        (reel.picture, reel.t) = (Arc::new(picture.clone()), reel.t + 1.0);
    }

    pub fn load(&self, film: impl Source + 'static) {
        let mut reel = self.reel.lock().unwrap();
        reel.film = Some(Box::new(film));
        (reel.start_s, reel.until_s) = (reel.t + 0.1, 0.0);
    }

    pub fn play_until(&self, until_s: f32) {
        self.reel.lock().unwrap().until_s = until_s.into();
    }

    pub fn family(&self, home: Arc<TempDir>) -> Family {
        Family::equipped(Arc::new(self.clone()), home, self.voice.clone(), LAPTOP, 1.0)
    }

    /// Waits until the picture that is on show has reached the window.
    pub fn settle(&self, family: &mut Family) {
        let since = self.reel.lock().unwrap().t;
        family.until("shown", |_| self.reel.lock().unwrap().t > since + 2.5 * HELD_S);
    }
}

/// How far the clock goes on with each frame that is held.
const HELD_S: f64 = 0.001;

impl Source for Studio {
    fn read(&mut self) -> Result<Delivery> {
        let mut reel = self.reel.lock().unwrap();
        let is_playing = reel.until_s > 0.0 && reel.t < reel.start_s + reel.until_s;
        let next = reel.film.as_mut().filter(|_| is_playing).map(|film| film.read()).transpose()?;
        reel.t += HELD_S;
        if let Some(Delivery::Frame(frame)) = next {
            (reel.t, reel.picture) = (reel.t.max(reel.start_s + frame.t), frame.image);
        }
        let frame = Frame { t: reel.t, image: reel.picture.clone() };
        drop(reel);
        std::thread::sleep(Duration::from_millis(if is_playing { 1 } else { 30 }));
        Ok(Delivery::Frame(frame))
    }

    fn is_live(&self) -> bool {
        true
    }
}

impl Equipment for Studio {
    fn cameras(&self) -> Vec<screens::CameraChoice> {
        self.voice.cameras()
    }

    fn open(&self, _: &str) -> Result<Box<dyn Source>> {
        Ok(Box::new(self.clone()))
    }

    fn open_file(&self, file: &std::path::Path) -> Result<(Box<dyn Source>, bool)> {
        self.voice.open_file(file)
    }

    fn announce(&self, utterance: engine::narrator::Utterance) {
        self.voice.announce(utterance);
    }

    fn set_voice(&self, _: VoiceSettings) {}
}

/// Reports a call, and returns the events that `pugeye referee` finds in the report's folder.
fn report_and_replay(family: &mut Family, correction: &str) -> (Value, Vec<Value>) {
    let folder = family.home.path().join("unpacked");
    for (name, contents) in family.report(correction) {
        base::disk::write(&folder.join(name), &contents).unwrap();
    }
    let report: Value = serde_json::from_slice(&fs::read(folder.join("report.json")).unwrap()).unwrap();
    let replay = Command::new(env!("CARGO_BIN_EXE_pugeye"))
        .args(report["replay"].as_array().unwrap().iter().map(|word| word.as_str().unwrap()))
        .current_dir(&folder)
        .env("PUGEYE_HOME", family.home.path())
        .envs([NO_SOUND])
        .output()
        .unwrap();
    assert!(replay.status.success(), "{}", String::from_utf8_lossy(&replay.stderr));
    let lines = String::from_utf8(replay.stdout).unwrap();
    (report, lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

fn of_kind<'a>(events: &'a [Value], kind: &str) -> Vec<&'a Value> {
    events.iter().filter(|event| event["event"] == kind).collect()
}

#[test]
fn dog_rush_is_set_up_and_a_reported_call_is_replayed() {
    let rng = &mut Random::new(1);
    let table = dog_rush::sim::LeadsTable::homely(rng);
    let [empty, pieces] = table.calibration_photos(rng).unwrap();
    let mut dark = pieces.clone();
    dark.iter_mut().for_each(|level| *level /= 5);

    let studio = Studio::showing(&dark);
    let mut family = studio.family(Arc::new(tempfile::tempdir().unwrap()));
    family.clicks(&["Play Dog Rush", "Use Kitchen", "Aim"]);
    family.see("It's too dark.");
    studio.show(&pieces);
    family.see("That's a good picture!");
    family.click("Pieces");
    for (picture, button) in [(&empty, "The table is clear"), (&pieces, "The pieces are out")] {
        studio.show(picture);
        studio.settle(&mut family);
        family.click(button);
    }
    family.hear("I found 6 leads.");
    assert!(family.profile::<DogRush>().pieces.is_some());
    let dogs_ringed = |family: &mut Family| {
        family.click("Something is not a piece");
        family.see("taken for a ball");
        let mut dogs = family.texts();
        dogs.retain(|text| text.starts_with("Piece ") && text.ends_with(" dog"));
        dogs
    };
    let dogs = dogs_ringed(&mut family);
    family.click(&dogs[0]);
    family.hear("I won't take that for a piece again.");
    assert_eq!((dogs.len(), dogs_ringed(&mut family).len()), (6, 5));

    studio.show(&empty);
    family.clicks(&["Next", "The players call the dog"]);
    let pull = |player, dog| vec![Reach { player, dog, delay_s: 0.0, kind: ReachKind::Pull }];
    let rounds = vec![pull(0, Dog::Red), pull(1, Dog::Green)];
    studio.show(&empty);
    studio.load(Rounds::film(table, &[seat(9), seat(3)], rounds, 15.0, rng));
    family.clicks(&["Start!", "Menu"]);
    for name in ["Player 1", "Player 2"] {
        let first = if name == "Player 1" { 6 } else { 12 };
        (0..3).for_each(|step| family.click(&format!("{name}'s seat, {} o'clock: more", (first + step - 1) % 12 + 1)));
    }
    family.click("Close");
    for (round, dog, outcome) in [(1.0, "red", "Player 1 has 2 bones."), (2.0, "green", "Player 2 has 2 bones.")] {
        family.click(dog);
        family.see(&format!("Find the {dog} dog!"));
        studio.play_until(round * ROUND_S - 1.7);
        family.see(outcome);
    }
    let (report, events) = report_and_replay(&mut family, "Call 2: It was Player 1");
    assert_eq!([&report["call"]["deed"]["player"], &report["correction"]["player"]], [1, 0]);
    let [pull] = of_kind(&events, "pull")[..] else { panic!("{events:#?}") };
    assert_eq!([&pull["player"], &pull["called"], &pull["dog"]], ["P1", "green", "green"], "{events:#?}");
}

#[test]
fn tongues_out_is_taught_and_a_reported_call_is_replayed() {
    let rng = &mut Random::new(7);
    let table = tongues_out::sim::PugsTable::homely(rng, &[seat(9), seat(3)]);
    let [empty, pieces] = table.calibration_photos(rng).unwrap();
    let studio = Studio::showing(&empty);
    let seated = SETTINGS.replace("seat = 6", "seat = 9").replace("seat = 12", "seat = 3");
    let mut family = studio.family(home_with(&seated));
    family.clicks(&["Set up: Tongues Out!", "Pieces"]);
    for (picture, button) in [(&empty, "The table is clear"), (&pieces, "The pieces are out")] {
        studio.show(picture);
        studio.settle(&mut family);
        family.click(button);
    }
    family.hear("I found 12 pugs.");

    studio.show(&empty);
    studio.load(tongues_out::sim::game::Turns::film(table, 15.0, rng));
    family.clicks(&["Next", "Start!"]);
    family.hear("Ana, wave!");
    studio.play_until(30.0);
    family.hear("Ana found");
    studio.play_until(0.0);
    let (report, events) = report_and_replay(&mut family, "Call 2: It didn't happen");
    assert_eq!((&report["call"]["deed"]["kind"], &report["correction"]), (&"reveal".into(), &Value::Null));
    assert_eq!(of_kind(&events, "roll").len(), 1, "{events:#?}");
    let reveal = of_kind(&events, "reveal").first().map(|reveal| [&reveal["player"], &reveal["color"]]);
    assert_eq!(reveal, Some([&"P0".into(), &report["call"]["deed"]["color"]]), "{events:#?}");
}
