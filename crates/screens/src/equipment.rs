//! Everything outside the screens, behind traits so that a browser or a test can stand in for it.

use std::any::Any;
use std::path::Path;
use std::sync::{Arc, Mutex, Weak};

use anyhow::{Context, Result};
use base::fault::Cause;
use base::language::Language;
use base::source::{Delivery, Paced, Source};
use engine::Demo;
use engine::narrator::Utterance;
use engine::tracking::Tracker;
use image::RgbImage;
use rules::Color;
use speech::hearing::{Lesson, Vocabulary};
use speech::voice::{Download, VoiceSettings};
use vision::calibration::advice::{self, Advice};
use vision::calibration::{self, Caution, Learnt, Pieces};

use crate::dispute::Viewing;
use crate::watch::{Feed, Task};
use crate::{Device, GameScreen, Hearing, Job, Survey};

const NOT_SHOWN: &str = "this game's colours are not taught one at a time";

/// Only the voice's methods are quick enough to be called while drawing.
pub trait Equipment: Send + Sync {
    fn cameras(&self) -> Vec<CameraChoice>;
    fn open(&self, source: &str) -> Result<Box<dyn Source>>;
    /// A photo's one frame, or a clip's. The flag says whether it is a clip.
    fn open_file(&self, path: &Path) -> Result<(Box<dyn Source>, bool)>;

    fn announce(&self, utterance: Utterance);
    fn set_voice(&self, settings: VoiceSettings);

    fn voice_notice(&self) -> Option<Cause> {
        None
    }

    fn browser(&self) -> Option<&dyn Browser> {
        None
    }

    /// Each is a `Box<dyn Sight<G>>`, to be used in place of that game's own.
    fn stand_ins(&self) -> Vec<Box<dyn Any>> {
        Vec::new()
    }

    fn can_record(&self) -> bool {
        false
    }

    /// Gives a signal, and listens for a few seconds. The name is a WAV file's bytes, or `None` if nobody spoke.
    fn record_name(&self) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }

    /// `None` where the players cannot be heard at all.
    fn hearing(&self) -> Option<&dyn Hearing> {
        None
    }

    fn natural_voice(&self, _language: Language) -> Option<&'static dyn Download> {
        None
    }
}

/// A browser has no thread that could wait for a frame, so it hands each one in, and nothing is opened.
pub trait Browser {
    /// Runs the task for as long as it lasts.
    fn adopt(&self, feed: Option<Feed>, task: Weak<Mutex<dyn Task>>);

    /// Since this was last asked. A browser names its cameras only once one is open.
    fn has_other_cameras(&self) -> bool;

    /// As `Equipment::record_name`, which would wait.
    fn record_name(&self) -> Job<Option<Vec<u8>>>;

    /// As `Hearing::learn`, likewise.
    fn learn_word(&self, word: &str, vocabulary: &Vocabulary) -> Job<Lesson>;

    fn device(&self) -> Device;
}

#[derive(Clone)]
pub struct CameraChoice {
    pub name: String,
    /// What `Equipment::open` takes.
    pub source: String,
    /// Why it cannot be used.
    pub trouble: Option<Cause>,
}

impl CameraChoice {
    /// In a browser, the sources for whichever camera faces the screen's way, and whichever faces away.
    pub const FRONT: &str = "facing-user";
    pub const BACK: &str = "";
}

/// All that the screens ask of a game's vision.
pub trait Sight<G: GameScreen> {
    fn demo(&self, seed: u64) -> Result<Demo<G>> {
        G::demo(seed)
    }

    fn tracker(&self, profile: &G::Profile) -> Result<Box<dyn Tracker<G>>> {
        G::tracker(profile)
    }

    fn advise(&self, picture: &RgbImage) -> Result<Vec<Advice>> {
        advice::advise::<G::Pieces>(picture)
    }

    fn learn(&self, start: &G::Profile, empty: &RgbImage, pieces: &RgbImage) -> Result<Learnt<G::Pieces>> {
        calibration::learn(start, empty, pieces)
    }

    fn learn_face(
        &self,
        profile: &mut G::Profile,
        color: &Color,
        picture: &RgbImage,
        empty: Option<&RgbImage>,
    ) -> Result<Vec<Caution>> {
        (G::Pieces::SHOWN_COLORS.context(NOT_SHOWN)?.learn_face)(profile, color, picture, empty)
    }

    fn learn_squeeze(&self, profile: &mut G::Profile, picture: &RgbImage) -> Result<Vec<Caution>> {
        (G::Pieces::SHOWN_COLORS.context(NOT_SHOWN)?.learn_squeeze)(profile, picture)
    }

    fn survey(&self, picture: &RgbImage, profile: &G::Profile) -> Result<Survey> {
        G::survey(picture, profile)
    }

    fn viewing(&self, is_clip: bool) -> Option<Box<dyn Viewing>> {
        G::VIEWING.map(|start| start(is_clip))
    }
}

struct OwnSight;

impl<G: GameScreen> Sight<G> for OwnSight {}

impl dyn Equipment + '_ {
    pub(crate) fn sight<G: GameScreen>(&self) -> Box<dyn Sight<G>> {
        let stand_in = self.stand_ins().into_iter().find_map(|one| one.downcast::<Box<dyn Sight<G>>>().ok());
        stand_in.map_or_else(|| Box::new(OwnSight) as _, |found| *found)
    }

    /// The camera's frames, at their own pace and the right way round.
    pub(crate) fn open_camera(&self, camera: &household::settings::Camera) -> Result<Box<dyn Source>> {
        let source = Box::new(Paced::new(self.open(&camera.source)?));
        Ok(if camera.mirrored { Box::new(Flipped(source)) } else { source })
    }
}

struct Flipped(Box<dyn Source>);

impl Source for Flipped {
    fn read(&mut self) -> Result<Delivery> {
        let mut delivery = self.0.read()?;
        if let Delivery::Frame(frame) = &mut delivery {
            image::imageops::flip_horizontal_in_place(Arc::make_mut(&mut frame.image));
        }
        Ok(delivery)
    }

    fn is_live(&self) -> bool {
        self.0.is_live()
    }
}
