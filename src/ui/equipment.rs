//! Everything outside the window, behind one trait so that a test can stand in for it.

use std::any::Any;
use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use image::RgbImage;

use super::survey::{self, Survey};
use crate::calibration::{self, Learnt, Profile};
use crate::engine::narrator::Language;
use crate::engine::tracking::Tracker;
use crate::engine::{Demo, Game};
use crate::fault::Cause;
use crate::games::Finding;
use crate::rules::{Color, GameKind};
use crate::settings::Camera;
use crate::source::{self, CameraInfo, Delivery, Paced, Source};
use crate::vision::advice::{self, Advice};
use crate::voice::{Cue, Voice, VoiceSettings};

const HANDOVER: Duration = Duration::from_secs(3);

/// Only the voice's methods are quick enough for the window's thread. Vision is the real one unless it is replaced.
pub trait Equipment: Send + Sync {
    fn cameras(&self) -> Vec<CameraInfo>;
    fn open(&self, source: &str) -> Result<Box<dyn Source>>;

    /// Each is a `Box<dyn Tracker<G>>` or a `Demo<G>`, to be used in place of that game's own.
    fn stand_ins(&self) -> Vec<Box<dyn Any>> {
        Vec::new()
    }

    fn advise(&self, picture: &RgbImage, game: GameKind) -> Result<Vec<Advice>> {
        advice::advise(picture, game)
    }

    fn learn(&self, start: &Profile, empty: &RgbImage, pieces: &RgbImage) -> Result<Learnt> {
        calibration::learn(start, empty, pieces)
    }

    fn learn_face(&self, profile: &mut Profile, color: &Color, picture: &RgbImage) -> Result<()> {
        calibration::learn_face(profile, color, picture)
    }

    fn survey(&self, picture: &RgbImage, profile: &Profile) -> Result<Survey> {
        survey::survey(picture, profile)
    }

    fn verify(&self, file: &Path) -> Result<Finding>;

    fn say(&self, text: &str, language: Language, cue: Option<Cue>);
    fn set_voice(&self, settings: VoiceSettings);
    fn voice_notice(&self) -> Option<Cause>;
}

impl dyn Equipment + '_ {
    pub(super) fn demo<G: Game>(&self, seed: u64) -> Result<Demo<G>> {
        self.stand_in().map_or_else(|| G::demo(seed), Ok)
    }

    pub(super) fn tracker<G: Game>(&self, profile: &G::Profile) -> Result<Box<dyn Tracker<G>>> {
        self.stand_in().map_or_else(|| G::tracker(profile), Ok)
    }

    fn stand_in<T: Any>(&self) -> Option<T> {
        self.stand_ins().into_iter().find_map(|one| one.downcast().ok()).map(|found| *found)
    }
}

/// This computer's own cameras and voice.
pub struct Household {
    voice: Voice,
    /// Each source that has been opened. Its count falls to 0 once it is closed.
    in_use: Mutex<HashMap<String, Weak<()>>>,
}

impl Default for Household {
    fn default() -> Self {
        Self {
            voice: Voice::start(VoiceSettings { natural: false, ..VoiceSettings::default() }),
            in_use: Mutex::default(),
        }
    }
}

impl Equipment for Household {
    fn cameras(&self) -> Vec<CameraInfo> {
        source::cameras()
    }

    fn open(&self, source: &str) -> Result<Box<dyn Source>> {
        let claim = Arc::new(());
        let earlier = self
            .in_use
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(source.to_owned(), Arc::downgrade(&claim));
        // The last screen may still be closing this camera, which would be reported as busy.
        let start = Instant::now();
        while earlier.as_ref().is_some_and(|earlier| earlier.strong_count() > 0) && start.elapsed() < HANDOVER {
            thread::sleep(Duration::from_millis(20));
        }
        Ok(Box::new(Claimed { source: source::open(source)?, _claim: claim }))
    }

    fn say(&self, text: &str, language: Language, cue: Option<Cue>) {
        self.voice.say(text, language.tag(), cue);
    }

    fn set_voice(&self, settings: VoiceSettings) {
        self.voice.set(settings);
    }

    fn voice_notice(&self) -> Option<Cause> {
        self.voice.take_notice()
    }

    fn verify(&self, file: &Path) -> Result<Finding> {
        if source::is_photo(file) {
            return Finding::of_photo(&source::read_photo(file)?);
        }
        Finding::of_clip(source::open_clip(file)?.as_mut())
    }
}

/// The camera's frames, at their own pace and the right way round.
pub(super) fn open_camera(equipment: &dyn Equipment, camera: &Camera) -> Result<Box<dyn Source>> {
    let source = Box::new(Paced::new(equipment.open(&camera.source)?));
    Ok(if camera.mirrored { Box::new(Flipped(source)) } else { source })
}

struct Claimed {
    source: Box<dyn Source>,
    _claim: Arc<()>,
}

impl Source for Claimed {
    fn read(&mut self) -> Result<Delivery> {
        self.source.read()
    }

    fn is_live(&self) -> bool {
        self.source.is_live()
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
