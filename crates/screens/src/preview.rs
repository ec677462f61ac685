//! A camera's live picture outside a match, and what the engine makes of it.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use anyhow::Result;
use base::fault::Cause;
use base::source::{Delivery, Frame};
use engine::{Glimpse, Lookout, Trial};
use household::settings::Camera;
use image::RgbImage;

use crate::form::Form;
use crate::picture::{Image, Overlay, Picture};
use crate::watch::{Feed, Pace, Task, Wants, Watch, Watcher};
use crate::{Equipment, GameScreen, Shell};

/// Once dropped, it frees the camera after the frame in hand. Whoever opens it next waits for that.
pub struct Preview {
    pub camera: Camera,
    watch: Watch<Looking>,
    trials: Receiver<Trial>,
    is_tracking: bool,
}

struct Looking {
    equipment: Arc<dyn Equipment>,
    lookout: Option<Lookout>,
    pace: Pace,
    trials: Sender<Trial>,
    seen: Seen,
}

#[derive(Clone, Default)]
struct Seen {
    /// `None` while there is trouble.
    frame: Option<Frame>,
    trouble: Option<Cause>,
    glimpse: Glimpse,
}

impl Preview {
    pub fn open(camera: &Camera, shell: &Shell) -> Self {
        let ((found, trials), equipment) = (mpsc::channel(), shell.equipment.clone());
        let looking = Looking { equipment, lookout: None, pace: Pace::Seldom, trials: found, seen: Seen::default() };
        let watch = Watch::start(shell, "preview", Some(Feed::Camera(camera.clone())), |_| Ok(looking));
        Self { camera: camera.clone(), watch, trials, is_tracking: false }
    }

    /// Whether `frame` must be of this very moment.
    pub fn keep_fresh(&self, wanted: bool) {
        self.watch.send(move |looking| looking.pace = if wanted { Pace::Newest } else { Pace::Seldom });
    }

    /// Follows hands and pieces only while they are `wanted`, since that would keep a phone from the typing.
    pub fn track<G: GameScreen>(&mut self, wanted: bool, shell: &mut Shell) {
        if std::mem::replace(&mut self.is_tracking, wanted) == wanted {
            return;
        }
        let profile = wanted.then(|| shell.profile::<G>());
        self.watch.send(move |looking| {
            let start = |profile| Ok(Lookout::new(looking.equipment.sight::<G>().tracker(&profile)?, profile));
            looking.seen.glimpse = Glimpse::default();
            match profile.map(start).transpose() {
                Ok(lookout) => looking.lookout = lookout,
                Err(error) => looking.receive(Err(error)),
            }
        });
    }

    fn seen(&self) -> Seen {
        let failed = |cause| Seen { trouble: Some(cause), ..Seen::default() };
        self.watch.latest().map(|seen| seen.unwrap_or_else(failed)).unwrap_or_default()
    }

    pub fn frame(&self) -> Option<Frame> {
        self.seen().frame
    }

    pub fn image(&self) -> Option<Arc<RgbImage>> {
        Some(self.frame()?.image)
    }

    pub fn glimpse(&self) -> Glimpse {
        self.seen().glimpse
    }

    pub fn take_trials(&self) -> Vec<Trial> {
        self.trials.try_iter().collect()
    }

    /// With no picture it says why, and gives none.
    pub fn picture(&self, form: &mut dyn Form, shell: &Shell, kind: fn(Arc<RgbImage>) -> Image) -> Option<Picture> {
        let Seen { frame, trouble, .. } = self.seen();
        if frame.is_none() {
            form.no_picture(shell, &trouble.map_or_else(|| shell.text("opening-camera"), |cause| shell.cause(&cause)));
        }
        Some(Picture::new(kind(frame?.image), shell.text("live-picture")))
    }

    pub fn show(&self, form: &mut dyn Form, shell: &Shell, kind: fn(Arc<RgbImage>) -> Image, overlay: Overlay) {
        if let Some(picture) = self.picture(form, shell, kind) {
            form.picture(shell, &Picture { overlay, ..picture });
        }
    }
}

impl Looking {
    fn see(&mut self, frame: Frame) -> Result<Seen> {
        let mut glimpse = self.lookout.as_mut().map(|lookout| lookout.step(&frame)).transpose()?.unwrap_or_default();
        glimpse.trials.drain(..).for_each(|trial| _ = self.trials.send(trial));
        Ok(Seen { frame: Some(frame), trouble: None, glimpse })
    }
}

impl Task for Looking {
    fn wants(&self) -> Wants {
        Wants { pace: if self.lookout.is_some() { Pace::Newest } else { self.pace }, ..Wants::default() }
    }

    fn receive(&mut self, delivery: Result<Delivery>) {
        let seen = match delivery {
            Ok(Delivery::Frame(frame)) => self.see(frame).map_err(Cause::from),
            Ok(Delivery::Interrupted(cause)) => Err(cause),
            Ok(Delivery::Ended) => return,
            Err(error) => Err(error.into()),
        };
        self.seen = seen.unwrap_or_else(|cause| Seen { trouble: Some(cause), ..Seen::default() });
    }
}

impl Watcher for Looking {
    type Report = Seen;

    fn report(&mut self) -> Seen {
        self.seen.clone()
    }
}
