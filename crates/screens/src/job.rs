//! Slow work that a screen does not wait for.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use anyhow::{Result, anyhow};
use base::background::in_background;

use super::{Equipment, Shell};

/// Dropping it throws the result away, and does not wait.
pub struct Job<T>(Receiver<Result<T>>);

impl<T> Job<T> {
    /// For work that a browser does, whose answer comes as an event.
    pub fn answered_later() -> (Sender<Result<T>>, Self) {
        let (answer, result) = mpsc::channel();
        (answer, Self(result))
    }
}

impl<T: Send + 'static> Job<T> {
    /// The screen is redrawn when the work is done.
    pub fn start(shell: &Shell, name: &str, work: impl FnOnce(&dyn Equipment) -> Result<T> + Send + 'static) -> Self {
        let (done, result) = mpsc::channel();
        let (redraw, equipment) = (shell.redraw.clone(), shell.equipment.clone());
        // A thread that cannot start drops `done`, which `finished` reports.
        in_background(name, move || {
            done.send(work(equipment.as_ref())).ok();
            redraw.now();
        });
        Self(result)
    }
}

/// The result of a job that has ended, which then leaves its slot.
pub fn finished<T>(slot: &mut Option<Job<T>>) -> Option<Result<T>> {
    let result = match slot.as_ref()?.0.try_recv() {
        Ok(result) => result,
        Err(TryRecvError::Empty) => return None,
        Err(TryRecvError::Disconnected) => Err(anyhow!("the work stopped before its end: try again")),
    };
    *slot = None;
    Some(result)
}
