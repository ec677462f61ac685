//! A camera's live picture outside a match, and what a tracker makes of it.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use anyhow::Result;
use egui::{Context, Ui};

use super::equipment::open_camera;
use super::picture::{self, Picture, Placed};
use super::{Equipment, Shell};
use crate::calibration::Profile;
use crate::engine::tracking::{Observation, View};
use crate::seat::Seat;
use crate::settings::Camera;
use crate::source::{Delivery, Frame};

/// A hand that stays this long is waving, not passing.
const WAVE_S: f64 = 0.7;
/// Nobody may be collecting them.
const OBSERVATIONS_KEPT: usize = 64;

/// Once dropped, it frees the camera after the frame in hand. Whoever opens it next waits for that.
pub struct Preview {
    profiles: Sender<Option<Profile>>,
    seen: Arc<Mutex<Seen>>,
    picture: Picture,
}

#[derive(Default)]
struct Seen {
    frame: Option<Frame>,
    /// It may hold a password.
    trouble: Option<String>,
    view: View,
    observations: Vec<Observation>,
    /// Each seat with a hand in view, and since when.
    hands: Vec<(Seat, f64)>,
}

impl Preview {
    pub fn open(camera: &Camera, shell: &Shell) -> Self {
        let (profiles, inbox) = mpsc::channel();
        let preview = Self { profiles, seen: Arc::default(), picture: Picture::default() };
        let (camera, equipment, ctx) = (camera.clone(), shell.equipment.clone(), shell.ctx.clone());
        let seen = preview.seen.clone();
        let started = thread::Builder::new().name("preview".into()).spawn(move || {
            locked(&seen).trouble =
                watch(equipment.as_ref(), &camera, &inbox, &seen, &ctx).err().map(|error| format!("{error:#}"));
            ctx.request_repaint();
        });
        if let Err(error) = started {
            locked(&preview.seen).trouble = Some(error.to_string());
        }
        preview
    }

    /// Follows hands and pieces with a fresh tracker, or with `None` stops.
    pub fn track(&self, profile: Option<Profile>) {
        self.profiles.send(profile).ok();
    }

    /// `None` while there is trouble.
    pub fn frame(&self) -> Option<Frame> {
        let seen = locked(&self.seen);
        seen.frame.clone().filter(|_| seen.trouble.is_none())
    }

    pub fn view(&self) -> View {
        locked(&self.seen).view.clone()
    }

    pub fn take_observations(&self) -> Vec<Observation> {
        std::mem::take(&mut locked(&self.seen).observations)
    }

    /// The seats from which a hand is waving.
    pub fn waving(&self) -> Vec<Seat> {
        let seen = locked(&self.seen);
        let now = seen.frame.as_ref().map_or(0.0, |frame| frame.t);
        seen.hands.iter().filter(|(_, since)| now - since >= WAVE_S).map(|&(seat, _)| seat).collect()
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, width: f32) -> Option<Placed> {
        let room = picture::room(ui, width);
        let Some(frame) = self.frame() else {
            let trouble = locked(&self.seen).trouble.as_deref().map(|cause| shell.cause(cause));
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
    seen: &Mutex<Seen>,
    ctx: &Context,
) -> Result<()> {
    let mut source = open_camera(equipment, camera)?;
    let mut tracker = None;
    loop {
        match profiles.try_recv() {
            Ok(profile) => tracker = profile.map(|profile| equipment.tracker(&profile)).transpose()?,
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => return Ok(()),
        }
        match source.read()? {
            Delivery::Frame(frame) => {
                let observations = tracker.as_mut().map(|tracker| tracker.observe(&frame)).transpose()?;
                let view = tracker.as_ref().map(|tracker| tracker.view()).unwrap_or_default();
                locked(seen).update(frame, view, observations.unwrap_or_default());
            }
            Delivery::Interrupted(cause) => locked(seen).trouble = Some(cause),
            Delivery::Ended => return Ok(()),
        }
        ctx.request_repaint();
    }
}

impl Seen {
    fn update(&mut self, frame: Frame, view: View, observations: Vec<Observation>) {
        // A waving arm strays into the seats on either side.
        let near = |one: Seat, other: Seat| one.direction().dot(other.direction()) > 0.8;
        let since = |seat| self.hands.iter().find(|held| near(held.0, seat)).map_or(frame.t, |held| held.1);
        self.hands = view.hands.iter().map(|hand| (hand.seat, since(hand.seat))).collect();
        self.observations.extend(observations);
        self.observations.drain(..self.observations.len().saturating_sub(OBSERVATIONS_KEPT));
        (self.frame, self.view, self.trouble) = (Some(frame), view, None);
    }
}

fn locked(seen: &Mutex<Seen>) -> MutexGuard<'_, Seen> {
    seen.lock().unwrap_or_else(PoisonError::into_inner)
}
