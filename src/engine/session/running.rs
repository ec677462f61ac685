//! A session on a thread of its own, so that a window never waits for it.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result};

use super::captions::COLOR_SHOWN_S;
use super::{Announcement, Command, Session, Snapshot};
use crate::engine::narrator::News;
use crate::source::{Delivery, Source, hide_passwords};

/// Dropping it stops the session, and waits for the frame in hand so that the camera and journal are free.
pub struct Running {
    commands: Option<Sender<Command>>,
    latest: Arc<Mutex<Arc<Snapshot>>>,
    thread: Option<JoinHandle<()>>,
}

impl Running {
    /// `on_change` runs on the session's thread after each new snapshot, with whatever was announced.
    pub fn spawn(
        session: Session,
        source: Option<Box<dyn Source>>,
        mut on_change: impl FnMut(&[Announcement]) + Send + 'static,
    ) -> Result<Self> {
        let (commands, inbox) = mpsc::channel();
        let latest = Arc::new(Mutex::new(Arc::new(session.snapshot())));
        let shared = latest.clone();
        let publish = move |session: &mut Session| {
            let snapshot = Arc::new(session.snapshot());
            *shared.lock().unwrap_or_else(PoisonError::into_inner) = snapshot;
            on_change(&session.take_announcements());
        };
        let thread = thread::Builder::new()
            .name("referee".into())
            .spawn(move || run(session, source, &inbox, publish))
            .context("the referee could not start: close some programs")?;
        Ok(Self { commands: Some(commands), latest, thread: Some(thread) })
    }

    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// A command that is refused comes back as a `News::Refused` and its caption.
    pub fn send(&self, command: Command) {
        if let Some(commands) = &self.commands {
            commands.send(command).ok();
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.commands = None;
        self.thread.take().map(JoinHandle::join);
    }
}

impl Session {
    /// Acts on whatever a source delivered.
    pub fn receive(&mut self, delivery: Delivery) -> Result<()> {
        match delivery {
            Delivery::Frame(frame) => self.step(&frame)?,
            Delivery::Interrupted(cause) => self.interrupt(cause),
            Delivery::Ended => self.end(),
        }
        Ok(())
    }

    pub fn has_ended(&self) -> bool {
        self.ended
    }
}

fn run(
    mut session: Session,
    mut source: Option<Box<dyn Source>>,
    inbox: &Receiver<Command>,
    mut publish: impl FnMut(&mut Session),
) {
    loop {
        publish(&mut session);
        let watched = source.as_mut().filter(|_| !session.paused && !session.ended);
        let next = match watched {
            Some(_) => inbox.try_recv(),
            // With no frames there is no clock but the wall's to put a tongue's colour away.
            None if session.captions.shows_color() => {
                match inbox.recv_timeout(Duration::from_secs_f64(COLOR_SHOWN_S)) {
                    Ok(command) => Ok(command),
                    Err(_) => {
                        session.captions.hide_colors();
                        continue;
                    }
                }
            }
            None => inbox.recv().map_err(TryRecvError::from),
        };
        match (next, watched) {
            (Ok(command), _) => {
                if let Err(error) = session.command(command) {
                    session.announce(News::Refused(format!("{error:#}")));
                }
            }
            (Err(TryRecvError::Empty), Some(source)) => {
                let cause = |error: anyhow::Error| hide_passwords(&format!("{error:#}")).to_string();
                match source.read() {
                    // One frame that cannot be refereed is no reason to stop looking.
                    Ok(delivery) => session.receive(delivery).unwrap_or_else(|error| session.interrupt(cause(error))),
                    Err(error) => {
                        session.end();
                        session.interrupt(cause(error));
                    }
                }
            }
            (Err(_), _) => return,
        }
    }
}
