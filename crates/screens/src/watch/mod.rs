//! Work that follows a feed of frames while the screen goes on being drawn: on a thread of its own, or in a browser
//! between two drawings.

mod thread;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use base::GameId;
use base::fault::Cause;
use base::source::{Delivery, Source};
use engine::tracking::Tempo;
use household::settings::Camera;
use serde::Serialize;

use crate::{Equipment, Redraw, Shell};

#[derive(Debug, Clone, PartialEq)]
pub enum Feed {
    Camera(Camera),
    Demo {
        game: GameId,
        seed: u64,
    },
    /// On a computer.
    File(PathBuf),
    /// In a browser: the file that was chosen last.
    Chosen {
        number: u32,
        is_clip: bool,
    },
}

/// How many frames a browser is to hand in. A thread reads them all, unless none is wanted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pace {
    #[default]
    None,
    /// None that would cost a battery anything.
    #[serde(rename = "none")]
    Idle,
    Seldom,
    Newest,
    /// As many as can be taken, with none lost to a moment's slow work.
    Steady,
}

#[derive(Default, Serialize)]
pub struct Wants {
    pub pace: Pace,
    pub tempo: Tempo,
    pub ticks: bool,
    /// Whether the frames are to stay as they are if the screen turns. Otherwise they are upright, as the screen has them.
    pub holds_turn: bool,
    /// Whether a browser is to hold the last seconds of the picture, and the part to hold on to for longer.
    pub replay: bool,
    pub finish: Option<(f64, f64)>,
}

pub trait Task: Send {
    fn wants(&self) -> Wants;

    /// An error is the end of the feed.
    fn receive(&mut self, delivery: Result<Delivery>);

    fn tick(&mut self, _elapsed_s: f64) {}

    /// A clip was filmed at this rate. Its frames come with the table's times.
    fn filmed_at(&mut self, _fps: f64) {}
}

pub(crate) trait Watcher: Task + 'static {
    type Report: Clone + Send;

    /// Whether it holds something that the next screen needs, so that leaving must wait for the frame in hand.
    const IS_AWAITED: bool = false;

    /// It is asked after every change.
    fn report(&mut self) -> Self::Report;
}

type Latest<W> = Arc<Mutex<Option<Result<<W as Watcher>::Report, Cause>>>>;

/// Dropping it stops the work.
pub(crate) struct Watch<W: Watcher> {
    latest: Latest<W>,
    runner: Option<Runner<W>>,
}

enum Runner<W: Watcher> {
    Thread(thread::Thread<W>),
    Browser(Arc<Mutex<Reporting<W>>>),
}

/// What a watcher is made with.
pub(crate) struct Kit<'a> {
    pub equipment: &'a dyn Equipment,
    /// The feed, where it has to be read. A demo's is for its watcher to put here.
    pub source: &'a mut Option<Box<dyn Source>>,
    pub is_clip: bool,
}

impl<W: Watcher> Watch<W> {
    /// `make` runs once the feed is open.
    pub fn start(
        shell: &Shell,
        name: &str,
        feed: Option<Feed>,
        make: impl FnOnce(Kit) -> Result<W> + Send + 'static,
    ) -> Self {
        let (latest, equipment) = (Latest::<W>::default(), shell.equipment.clone());
        let (shared, redraw, opened) = (latest.clone(), shell.redraw.clone(), feed.clone());
        let begin = move || {
            let (outcome, wake) = (shared.clone(), redraw.clone());
            let begun = open(equipment.as_ref(), opened).and_then(|(mut source, is_clip)| {
                let watcher = make(Kit { equipment: equipment.as_ref(), source: &mut source, is_clip })?;
                let mut reporting = Reporting { watcher, latest: shared, redraw };
                reporting.act(|_| {});
                Ok((reporting, source))
            });
            let fail = |error: anyhow::Error| {
                *locked(&outcome) = Some(Err(error.into()));
                wake.now();
            };
            begun.map_err(fail).ok()
        };
        let runner = match shell.equipment.browser() {
            Some(browser) => begin().map(|(reporting, _)| {
                let task = Arc::new(Mutex::new(reporting));
                browser.adopt(feed, Arc::downgrade(&task) as _);
                Runner::Browser(task)
            }),
            None => {
                let thread = thread::Thread::spawn(name, begin);
                thread.map_err(|error| *locked(&latest) = Some(Err(error.into()))).ok().map(Runner::Thread)
            }
        };
        Self { latest, runner }
    }

    /// `None` until it has started, or failed to.
    pub fn latest(&self) -> Option<Result<W::Report, Cause>> {
        locked(&self.latest).clone()
    }

    pub fn send(&self, order: impl FnOnce(&mut W) + Send + 'static) {
        match &self.runner {
            Some(Runner::Thread(thread)) => thread.send(Box::new(order)),
            Some(Runner::Browser(task)) => locked(task).act(order),
            None => {}
        }
    }
}

/// Also says whether it is a clip.
fn open(equipment: &dyn Equipment, feed: Option<Feed>) -> Result<(Option<Box<dyn Source>>, bool)> {
    Ok(match feed {
        Some(Feed::Camera(camera)) if equipment.browser().is_none() => (Some(equipment.open_camera(&camera)?), false),
        Some(Feed::File(path)) => equipment.open_file(&path).map(|(source, is_clip)| (Some(source), is_clip))?,
        Some(Feed::Chosen { is_clip, .. }) => (None, is_clip),
        _ => (None, false),
    })
}

struct Reporting<W: Watcher> {
    watcher: W,
    latest: Latest<W>,
    redraw: Redraw,
}

impl<W: Watcher> Reporting<W> {
    fn act(&mut self, change: impl FnOnce(&mut W)) {
        change(&mut self.watcher);
        let report = self.watcher.report();
        *locked(&self.latest) = Some(Ok(report));
        self.redraw.now();
    }
}

impl<W: Watcher> Task for Reporting<W> {
    fn wants(&self) -> Wants {
        self.watcher.wants()
    }

    fn receive(&mut self, delivery: Result<Delivery>) {
        self.act(|watcher| watcher.receive(delivery));
    }

    fn tick(&mut self, elapsed_s: f64) {
        self.act(|watcher| watcher.tick(elapsed_s));
    }

    fn filmed_at(&mut self, fps: f64) {
        self.watcher.filmed_at(fps);
    }
}

/// No holder of these locks leaves their contents half changed.
pub fn locked<T: ?Sized>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
