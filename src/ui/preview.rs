//! A camera's live picture outside a match, and what the engine makes of it.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use anyhow::Result;
use egui::{Context, Ui};

use super::equipment::open_camera;
use super::picture::{self, Picture, Placed};
use super::{Equipment, Shell};
use crate::calibration::Profile;
use crate::engine::{Glimpse, Lookout, Trial};
use crate::fault::Cause;
use crate::games::with_game;
use crate::seat::Seat;
use crate::settings::Camera;
use crate::source::{Delivery, Frame};

/// Nobody may be collecting them.
const TRIALS_KEPT: usize = 16;

/// Once dropped, it frees the camera after the frame in hand. Whoever opens it next waits for that.
pub struct Preview {
    profiles: Sender<Option<Profile>>,
    seen: Arc<Mutex<Latest>>,
    picture: Picture,
}

#[derive(Default)]
struct Latest {
    frame: Option<Frame>,
    trouble: Option<Cause>,
    /// The latest, with every trial that has not been collected.
    glimpse: Glimpse,
}

impl Preview {
    pub fn open(camera: &Camera, shell: &Shell) -> Self {
        let (profiles, inbox) = mpsc::channel();
        let preview = Self { profiles, seen: Arc::default(), picture: Picture::default() };
        let (camera, equipment, ctx) = (camera.clone(), shell.equipment.clone(), shell.ctx.clone());
        let seen = preview.seen.clone();
        let started = thread::Builder::new().name("preview".into()).spawn(move || {
            locked(&seen).trouble = watch(equipment.as_ref(), &camera, &inbox, &seen, &ctx).err().map(Cause::from);
            ctx.request_repaint();
        });
        if let Err(error) = started {
            locked(&preview.seen).trouble = Some(anyhow::Error::from(error).into());
        }
        preview
    }

    /// Follows hands and pieces afresh, or with `None` stops.
    pub fn track(&self, profile: Option<Profile>) {
        self.profiles.send(profile).ok();
    }

    /// `None` while there is trouble.
    pub fn frame(&self) -> Option<Frame> {
        let seen = locked(&self.seen);
        seen.frame.clone().filter(|_| seen.trouble.is_none())
    }

    pub fn glimpse(&self) -> Glimpse {
        locked(&self.seen).glimpse.clone()
    }

    pub fn take_trials(&self) -> Vec<Trial> {
        std::mem::take(&mut locked(&self.seen).glimpse.trials)
    }

    /// The seats from which a hand is waving.
    pub fn waving(&self) -> Vec<Seat> {
        self.glimpse().waving
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, width: f32) -> Option<Placed> {
        let room = picture::room(ui, width);
        let Some(frame) = self.frame() else {
            let trouble = locked(&self.seen).trouble.as_ref().map(|cause| shell.cause(cause));
            picture::placeholder(ui, room, &trouble.unwrap_or_else(|| shell.text("opening-camera")));
            return None;
        };
        Some(self.picture.show(ui, room, &frame.image, &shell.text("live-picture")))
    }
}

fn watch(
    equipment: &dyn Equipment,
    camera: &Camera,
    profiles: &Receiver<Option<Profile>>,
    seen: &Mutex<Latest>,
    ctx: &Context,
) -> Result<()> {
    let mut source = open_camera(equipment, camera)?;
    let look_out = |profile: Profile| with_game!(profile.game, G => equipment.tracker::<G>(&profile).map(|tracker| Lookout::new(tracker, profile)));
    let mut lookout = None;
    loop {
        match profiles.try_recv() {
            Ok(profile) => lookout = profile.map(look_out).transpose()?,
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => return Ok(()),
        }
        match source.read()? {
            Delivery::Frame(frame) => {
                let glimpse = lookout.as_mut().map(|lookout| lookout.step(&frame)).transpose()?;
                locked(seen).update(frame, glimpse.unwrap_or_default());
            }
            Delivery::Interrupted(cause) => locked(seen).trouble = Some(cause),
            Delivery::Ended => return Ok(()),
        }
        ctx.request_repaint();
    }
}

impl Latest {
    fn update(&mut self, frame: Frame, mut glimpse: Glimpse) {
        glimpse.trials.splice(..0, self.glimpse.trials.drain(..));
        glimpse.trials.drain(..glimpse.trials.len().saturating_sub(TRIALS_KEPT));
        (self.frame, self.glimpse, self.trouble) = (Some(frame), glimpse, None);
    }
}

fn locked(seen: &Mutex<Latest>) -> MutexGuard<'_, Latest> {
    seen.lock().unwrap_or_else(PoisonError::into_inner)
}
