//! A watcher on a thread of its own, so that a window never waits for it.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use base::source::{Delivery, Source};

use super::{Pace, Reporting, Task, Watcher};

const TICK: Duration = Duration::from_millis(250);

type Order<W> = Box<dyn FnOnce(&mut W) + Send>;
type Begun<W> = (Reporting<W>, Option<Box<dyn Source>>);

pub struct Thread<W: Watcher> {
    orders: Option<Sender<Order<W>>>,
    thread: Option<JoinHandle<()>>,
    has_begun: Receiver<()>,
}

impl<W: Watcher> Thread<W> {
    pub fn spawn(name: &str, begin: impl FnOnce() -> Option<Begun<W>> + Send + 'static) -> Result<Self> {
        let ((orders, inbox), (begun, has_begun)) = (mpsc::channel(), mpsc::channel());
        let work = move || {
            let Some((task, source)) = begin() else { return };
            begun.send(()).ok();
            run(task, source, &inbox);
        };
        let thread = thread::Builder::new().name(name.into()).spawn(work);
        let thread = thread.context("the referee could not start: close some programs")?;
        Ok(Self { orders: Some(orders), thread: Some(thread), has_begun })
    }

    pub fn send(&self, order: Order<W>) {
        self.orders.as_ref().map(|orders| orders.send(order));
    }
}

impl<W: Watcher> Drop for Thread<W> {
    fn drop(&mut self) {
        self.orders = None;
        // A camera that is still being opened can take many seconds.
        if W::IS_AWAITED && self.has_begun.try_recv().is_ok() {
            self.thread.take().map(JoinHandle::join);
        }
    }
}

fn run<W: Watcher>(mut task: Reporting<W>, mut source: Option<Box<dyn Source>>, inbox: &Receiver<Order<W>>) {
    if let Some(fps) = source.as_ref().and_then(|source| source.capture_fps()) {
        task.filmed_at(fps);
    }
    loop {
        let (wants, since) = (task.wants(), Instant::now());
        let watched = source.as_mut().filter(|_| wants.pace != Pace::None);
        match (inbox.recv_timeout(if watched.is_some() { Duration::ZERO } else { TICK }), watched) {
            (Ok(order), _) => task.act(order),
            (Err(RecvTimeoutError::Disconnected), _) => return,
            (Err(RecvTimeoutError::Timeout), None) => {}
            (Err(RecvTimeoutError::Timeout), Some(watched)) => {
                let delivery = watched.read();
                source.take_if(|_| matches!(delivery, Ok(Delivery::Ended) | Err(_)));
                task.receive(delivery);
            }
        }
        if wants.ticks {
            // A computer that has slept takes no player's time.
            task.tick(since.elapsed().min(4 * TICK).as_secs_f64());
        }
    }
}
