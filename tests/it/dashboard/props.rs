//! A camera, a tracker and a voice that do what a test tells them.

use std::any::Any;
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;
use vision::arms;

use anyhow::{Result, ensure};
use base::fault::Cause;
use base::language::Language;
use base::seat::Seat;
use base::source::{Delivery, Frame, Source};
use dog_rush::DogRush;
use dog_rush::observation::{
    Pull, {self as leads},
};
use dog_rush::verify::Finding;
use engine::Demo;
use engine::judge::Caller;
use engine::narrator::Utterance;
use engine::tracking::{Hand, Tracker};
use glam::{Vec2, Vec3};
use image::{Rgb, RgbImage};
use pugeye::native::voice::NaturalVoice;
use rules::{Color, Dog};
use screens::dispute::{self, Viewing};
use screens::{CameraChoice, Equipment, GameScreen, Piece, Sight, Survey};
use speech::voice::{Download, VoiceSettings};
use tongues_out::{TonguesOut, observation as pugs};
use vision::Reading;
use vision::calibration::advice::Advice;
use vision::calibration::{Caution, Learnt};

pub const TABLE_RGB: [u8; 3] = [150, 110, 70];
pub const TOY_RGB: [u8; 3] = [60, 120, 90];

#[derive(Default)]
pub struct Stage {
    pub more_games: Vec<screens::GameEntry>,
    pub unplugged: bool,
    pub ended: bool,
    /// The columns of the picture that a toy covers.
    pub toy: Range<usize>,
    /// The camera's clock, which crawls unless a test moves it on.
    pub t: f64,
    /// Observations of the game that is being played.
    pub next: Vec<Box<dyn Any + Send>>,
    pub view: View,
    /// The arms that a tracker sees, or `None` for one that cannot see people.
    pub arms: Option<Vec<arms::DetectedHand>>,
    /// What corrections have taught the tracker of Tongues Out!
    pub taught: Option<tongues_out::Profile>,
    pub advice: Vec<Advice>,
    pub pieces: Vec<Piece>,
    /// What the camera gives in place of a picture.
    pub trouble: Option<Cause>,
    pub said: Vec<String>,
    /// The same, with how each name is to be said.
    pub uttered: Vec<Utterance>,
    /// What the microphone hears.
    pub name_spoken: Option<Vec<u8>>,
    /// The words that are about to be heard, or `None` for equipment that cannot hear.
    pub words_spoken: Option<Vec<&'static str>>,
    pub opened: Vec<String>,
    pub voice: VoiceSettings,
}

impl Stage {
    pub fn queue(&mut self, observations: impl IntoIterator<Item = impl Any + Send>) {
        self.next.extend(observations.into_iter().map(|one| Box::new(one) as Box<dyn Any + Send>));
    }
}

#[derive(Clone, Default)]
pub struct View {
    pub hands: Vec<Hand>,
    pub dogs: Vec<(Dog, Vec2)>,
    pub balls: Vec<Vec2>,
    pub dice: Vec<(Color, Vec2)>,
    pub tongues: Vec<(Color, Vec2)>,
    pub pugs: Vec<(pugs::PugId, pugs::Zone, Vec2)>,
}

#[derive(Clone, Default)]
pub struct Props(Arc<Mutex<Stage>>);

impl Props {
    pub fn stage(&self) -> MutexGuard<'_, Stage> {
        self.0.lock().unwrap()
    }
}

pub fn seat(hour: u8) -> Seat {
    Seat::try_from(hour).unwrap()
}

pub fn pull(hour: u8, dog: Dog, at_s: f64) -> Pull {
    let ball = Vec2::new(240.0, 12.0 * f32::from(hour));
    Pull { by: Reading::Sure(seat(hour)), dog: Reading::Sure(dog), ball, at_s, error_s: 0.02 }
}

pub fn dog_piece(color: &str, rgb: Vec3, x: f32) -> Piece {
    Piece { words: "piece-dog", color: Some(Color::new(color)), rgb: Some(rgb), at: Vec2::new(x, 40.0) }
}

fn table() -> RgbImage {
    table_with(0..0)
}

fn table_with(toy: Range<usize>) -> RgbImage {
    let row = [TABLE_RGB.repeat(toy.start), TOY_RGB.repeat(toy.len()), TABLE_RGB.repeat(320 - toy.end)];
    RgbImage::from_raw(320, 180, row.concat().repeat(180)).unwrap()
}

impl Source for Props {
    fn read(&mut self) -> Result<Delivery> {
        std::thread::sleep(Duration::from_millis(5));
        if self.stage().ended {
            return Ok(Delivery::Ended);
        }
        if let Some(cause) = self.stage().trouble.clone() {
            return Ok(Delivery::Interrupted(cause));
        }
        self.stage().t += 0.001;
        let stage = self.stage();
        Ok(Delivery::Frame(Frame { t: stage.t, image: Arc::new(table_with(stage.toy.clone())) }))
    }

    fn is_live(&self) -> bool {
        true
    }
}

impl Props {
    fn take_next<O: Any>(&self) -> Vec<O> {
        self.stage().next.drain(..).map(|observation| *observation.downcast().unwrap()).collect()
    }
}

impl Tracker<DogRush> for Props {
    fn observe(&mut self, _: &Frame) -> Result<Vec<leads::Observation>> {
        Ok(self.take_next())
    }

    fn watch(&mut self, _: leads::Watch) {}

    fn view(&self) -> leads::View {
        let View { hands, dogs, balls, .. } = self.stage().view.clone();
        leads::View { hands, dogs, balls, ..leads::View::default() }
    }
}

impl Tracker<TonguesOut> for Props {
    fn observe(&mut self, _: &Frame) -> Result<Vec<pugs::Observation>> {
        Ok(self.take_next())
    }

    fn watch(&mut self, _: pugs::Watch) {}

    fn taught(&self) -> Option<tongues_out::Profile> {
        self.stage().taught.clone()
    }

    fn view(&self) -> pugs::View {
        let View { hands, dice, tongues, pugs, .. } = self.stage().view.clone();
        pugs::View { hands, dice, tongues, pugs, ..pugs::View::default() }
    }
}

impl Equipment for Props {
    fn cameras(&self) -> Vec<CameraChoice> {
        let camera = CameraChoice { name: "Kitchen".into(), source: "Kitchen".into(), trouble: None };
        Vec::from_iter((!self.stage().unplugged).then_some(camera))
    }

    fn open(&self, source: &str) -> Result<Box<dyn Source>> {
        self.stage().opened.push(source.to_owned());
        ensure!(!self.stage().unplugged, "cannot open {source}: plug it in");
        Ok(Box::new(self.clone()))
    }

    fn open_file(&self, file: &Path) -> Result<(Box<dyn Source>, bool)> {
        ensure!(file.ends_with("round.mp4"), "it is no photo or clip");
        Ok((Box::new(self.clone()), true))
    }

    fn stand_ins(&self) -> Vec<Box<dyn Any>> {
        let dog_rush: Box<dyn Sight<DogRush>> = Box::new(Staged(self.clone(), Caller::List(vec![Dog::Red; 9])));
        let tongues_out: Box<dyn Sight<TonguesOut>> = Box::new(Staged(self.clone(), Caller::Referee));
        vec![Box::new(dog_rush), Box::new(tongues_out)]
    }

    fn announce(&self, utterance: Utterance) {
        let mut stage = self.stage();
        stage.said.push(utterance.text());
        stage.uttered.push(utterance);
    }

    fn hearing(&self) -> Option<&dyn screens::Hearing> {
        self.stage().words_spoken.is_some().then_some(self)
    }

    fn can_record(&self) -> bool {
        true
    }

    fn record_name(&self) -> Result<Option<Vec<u8>>> {
        Ok(self.stage().name_spoken.clone())
    }

    fn set_voice(&self, settings: VoiceSettings) {
        self.stage().voice = settings;
    }

    fn natural_voice(&self, language: Language) -> Option<&'static dyn Download> {
        Some(NaturalVoice::of(language.tag()).ok()?)
    }

    fn voice_notice(&self) -> Option<Cause> {
        None
    }
}

struct SeeingArms(Props, Option<Vec<arms::DetectedHand>>);

impl<G: GameScreen> Tracker<G> for SeeingArms
where
    Props: Tracker<G>,
{
    fn observe(&mut self, frame: &Frame) -> Result<Vec<G::Observation>> {
        self.1.clone_from(&self.0.stage().arms);
        self.0.observe(frame)
    }

    fn watch(&mut self, _: G::Watch) {}

    fn view(&self) -> G::View {
        self.0.view()
    }

    fn arms(&self) -> Option<&[arms::DetectedHand]> {
        self.1.as_deref()
    }

    fn taught(&self) -> Option<G::Profile> {
        self.0.taught()
    }
}

/// With who calls in the demo.
struct Staged<G: GameScreen>(Props, Caller<G::Goal>);

impl<G: GameScreen> Sight<G> for Staged<G>
where
    Props: Tracker<G>,
{
    fn demo(&self, _: u64) -> Result<Demo<G>> {
        let players = ["Ana@6", "Ben@12"].map(|player| player.parse().unwrap()).to_vec();
        Ok(Demo { source: Box::new(self.0.clone()), players, caller: self.1.clone() })
    }

    fn tracker(&self, _: &G::Profile) -> Result<Box<dyn Tracker<G>>> {
        Ok(Box::new(SeeingArms(self.0.clone(), self.0.stage().arms.clone())))
    }

    fn advise(&self, _: &RgbImage) -> Result<Vec<Advice>> {
        Ok(self.0.stage().advice.clone())
    }

    fn learn(&self, start: &G::Profile, _: &RgbImage, _: &RgbImage) -> Result<Learnt<G::Pieces>> {
        Ok(Learnt { profile: start.clone(), overlay: table(), pieces: start.palette.len(), cautions: Vec::new() })
    }

    fn learn_face(
        &self,
        profile: &mut G::Profile,
        color: &Color,
        _: &RgbImage,
        _: Option<&RgbImage>,
    ) -> Result<Vec<Caution>> {
        profile.teach(color, Vec3::new(0.0, 1.0, 1.0), 1.0);
        Ok(Vec::new())
    }

    fn survey(&self, _: &RgbImage, _: &G::Profile) -> Result<Survey> {
        Ok(Survey { overlay: table(), pieces: self.0.stage().pieces.clone() })
    }

    fn viewing(&self, _: bool) -> Option<Box<dyn Viewing>> {
        Some(Box::new(self.0.clone()))
    }
}

impl Viewing for Props {
    fn see(&mut self, _: &Frame) -> Result<bool> {
        Ok(true)
    }

    fn settle(self: Box<Self>, _: Option<f64>) -> Result<Arc<dyn dispute::Finding>> {
        let pulls = vec![pull(3, Dog::Red, 1.0), pull(9, Dog::Blue, 1.2)];
        Ok(Arc::new(Finding {
            picture: RgbImage::from_pixel(90, 160, Rgb(TABLE_RGB)),
            leads: vec![(Dog::Red, true), (Dog::Blue, false)],
            ends: vec![
                (Dog::Red, Vec2::new(20.0, 130.0), Some(Vec2::new(70.0, 30.0))),
                (Dog::Blue, Vec2::new(60.0, 120.0), Some(Vec2::new(20.0, 80.0))),
            ],
            pulls,
            capture_fps: None,
            is_of_clip: true,
        }))
    }
}
