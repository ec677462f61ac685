//! What cameras and streams share: a thread that drains them, keeps the newest frame and reconnects.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use base::fault::{Cause, Device, Fault};
use image::{RgbImage, imageops};

use super::frozen::Repeats;
use super::{Delivery, Frame, Source};

const READ_PATIENCE: Duration = Duration::from_millis(900);
const OPEN_PATIENCE: Duration = Duration::from_secs(15);
const RETRY_PAUSE: Duration = Duration::from_millis(500);
const CLOSE_PATIENCE: Duration = Duration::from_secs(1);

/// A frame that is decoded only if it is read, so that the capture thread keeps up on a busy machine.
pub struct Capture {
    pub taken: Instant,
    pub decode: Box<dyn FnOnce() -> Result<RgbImage> + Send>,
}

/// Waits for the next frame of one connection. It lives on the capture thread, since a camera is not `Send`.
pub type Feed = Box<dyn FnMut() -> Result<Capture, Outage>>;

#[derive(Debug, Clone)]
pub struct Outage {
    pub cause: Cause,
    /// Whether to keep trying even though the source has never worked.
    pub worth_waiting: bool,
}

impl Outage {
    pub fn passing(fault: Fault) -> Self {
        Self { cause: fault.into(), worth_waiting: true }
    }
}

impl From<Fault> for Outage {
    fn from(fault: Fault) -> Self {
        Self { cause: fault.into(), worth_waiting: false }
    }
}

#[derive(Default)]
struct State {
    newest: Option<Capture>,
    trouble: Option<Outage>,
    closing: bool,
    closed: bool,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

impl Shared {
    fn update(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state.lock().unwrap_or_else(PoisonError::into_inner));
        self.changed.notify_all();
    }

    fn wait(&self, patience: Duration, ready: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.changed.wait_timeout_while(state, patience, |state| !ready(state));
        waited.unwrap_or_else(PoisonError::into_inner).0
    }

    fn closes_within(&self, patience: Duration) -> bool {
        self.wait(patience, |state| state.closing).closing
    }
}

pub struct Live {
    /// Such as "the camera C920".
    name: String,
    device: Device,
    shared: Arc<Shared>,
    first: Option<(Instant, (u32, u32))>,
    last_t: f64,
    repeats: Repeats,
}

impl Live {
    /// Waits for the first frame.
    pub fn start(
        name: String,
        device: Device,
        mut connect: impl FnMut() -> Result<Feed, Outage> + Send + 'static,
    ) -> Result<Self> {
        let shared = Arc::new(Shared::default());
        let crashed = Outage::from(Fault::DriverFailed { name: name.clone(), device });
        let live = Self {
            name,
            device,
            shared: shared.clone(),
            first: None,
            last_t: f64::NEG_INFINITY,
            repeats: Repeats::default(),
        };
        thread::Builder::new().name("capture".into()).spawn(move || {
            loop {
                // nokhwa panics when a device fails while it is being closed.
                let outcome = panic::catch_unwind(AssertUnwindSafe(|| drain(connect()?, &shared)));
                shared.update(|state| state.trouble = outcome.unwrap_or_else(|_| Err(crashed.clone())).err());
                if shared.closes_within(RETRY_PAUSE) {
                    return shared.update(|state| state.closed = true);
                }
            }
        })?;
        let trouble =
            live.shared.wait(OPEN_PATIENCE, |state| state.newest.is_some() || state.trouble.is_some()).trouble.clone();
        match trouble {
            Some(Outage { cause, worth_waiting: false }) => bail!(cause),
            _ => Ok(live),
        }
    }

    fn develop(&mut self, capture: Capture) -> Result<Frame> {
        let mut image =
            (capture.decode)().map_err(|_| Fault::DamagedPictures { name: self.name.clone(), device: self.device })?;
        let (start, (width, height)) = *self.first.get_or_insert((capture.taken, image.dimensions()));
        // A source can come back at another resolution, but positions must keep their meaning.
        if image.dimensions() != (width, height) {
            let stretch = (image.width() as f32 / image.height() as f32) / (width as f32 / height as f32);
            ensure!((stretch - 1.0).abs() < 0.02, Fault::ChangedShape { name: self.name.clone(), width, height });
            image = imageops::resize(&image, width, height, imageops::FilterType::Triangle);
        }
        self.last_t = capture.taken.saturating_duration_since(start).as_secs_f64().max(self.last_t + 0.001);
        let frame = Frame { t: self.last_t, image: Arc::new(image) };
        ensure!(!self.repeats.is_frozen(&frame), Fault::Frozen { name: self.name.clone(), device: self.device });
        Ok(frame)
    }
}

fn drain(mut feed: Feed, shared: &Shared) -> Result<(), Outage> {
    while !shared.closes_within(Duration::ZERO) {
        let capture = feed()?;
        shared.update(|state| {
            state.newest = Some(capture);
            state.trouble = None;
        });
    }
    Ok(())
}

impl Source for Live {
    /// Reports trouble only after waiting, so that one bad frame pauses no game and a reader cannot spin.
    fn read(&mut self) -> Result<Delivery> {
        let deadline = Instant::now() + READ_PATIENCE;
        let mut unusable = None;
        while let Some(patience) = deadline.checked_duration_since(Instant::now()) {
            let newest = self.shared.wait(patience, |state| state.newest.is_some()).newest.take();
            match newest.map(|capture| self.develop(capture)) {
                Some(Ok(frame)) => return Ok(Delivery::Frame(frame)),
                Some(Err(error)) => unusable = Some(error.into()),
                None => break,
            }
        }
        let trouble = self.shared.wait(Duration::ZERO, |_| true).trouble.clone().map(|trouble| trouble.cause);
        let stalled = || Fault::Stalled { name: self.name.clone(), device: self.device }.into();
        Ok(Delivery::Interrupted(trouble.or(unusable).unwrap_or_else(stalled)))
    }

    fn is_live(&self) -> bool {
        true
    }
}

impl Drop for Live {
    /// Waits until the device is free to be opened again, but not for ever: a stalled one takes seconds to give up.
    fn drop(&mut self) {
        self.shared.update(|state| state.closing = true);
        drop(self.shared.wait(CLOSE_PATIENCE, |state| state.closed));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    fn unplugged() -> Outage {
        Fault::Unplugged { name: "the toy".into() }.into()
    }

    fn grey(width: u32, height: u32, level: u8) -> Result<Capture, Outage> {
        let image = RgbImage::from_pixel(width, height, [level; 3].into());
        Ok(Capture { taken: Instant::now(), decode: Box::new(|| Ok(image)) })
    }

    /// A source that has sent one frame of 8×4, and a way to send more. Each is handed over before `send` returns.
    fn scripted() -> (Live, impl Fn(Result<Capture, Outage>)) {
        let (sender, script) = mpsc::channel();
        let (asking, asked) = mpsc::channel();
        let script = Arc::new(Mutex::new(script));
        sender.send(grey(8, 4, 0)).unwrap();
        let live = Live::start("the toy".into(), Device::Camera, move || {
            let (script, asking) = (script.clone(), asking.clone());
            Ok(Box::new(move || {
                let _ = asking.send(());
                script.lock().unwrap().recv().unwrap_or_else(|_| Err(unplugged()))
            }))
        });
        asked.iter().take(2).for_each(drop);
        (live.unwrap(), move |next| {
            sender.send(next).unwrap();
            asked.recv().unwrap();
        })
    }

    fn told(live: &mut Live) -> String {
        match live.read().unwrap() {
            Delivery::Frame(frame) => format!("{:?} {}", frame.image.dimensions(), frame.image[(0, 0)][0]),
            Delivery::Interrupted(why) => why.to_string(),
            Delivery::Ended => "ended".into(),
        }
    }

    #[test]
    fn a_slow_reader_gets_only_the_newest_frame() {
        let (mut live, send) = scripted();
        (1..=5).for_each(|level| send(grey(8, 4, level)));
        assert_eq!(told(&mut live), "(8, 4) 5");
        assert_eq!(told(&mut live), "the toy has stopped sending pictures: unplug it and plug it in again");
    }

    #[test]
    fn a_source_that_comes_back_larger_is_scaled_and_one_turned_sideways_is_reported() {
        let (mut live, send) = scripted();
        assert_eq!(told(&mut live), "(8, 4) 0");
        send(Err(unplugged()));
        assert_eq!(told(&mut live), "the toy is unplugged: plug it in again");
        send(grey(16, 8, 9));
        assert_eq!(told(&mut live), "(8, 4) 9");
        send(grey(4, 8, 9));
        assert_eq!(told(&mut live), "the toy changed shape: turn it or set it back to 8×4");
    }
}
