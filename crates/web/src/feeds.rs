//! The browser runs one feed at a time, for the newest task that wants one.

use std::sync::{Arc, Mutex, Weak};

use base::fault::Cause;
use base::source::Delivery;
use screens::CameraChoice;
use screens::watch::{Feed, Task, locked};

use crate::protocol::{Camera, FeedOrder, Wants};

type WeakTask = Weak<Mutex<dyn Task>>;

#[derive(Default)]
pub struct Feeds {
    /// Oldest first.
    tasks: Vec<(Option<Feed>, WeakTask)>,
    /// The one that the browser was last asked for.
    running: Option<Feed>,
    pub trouble: Option<Cause>,
    cameras: Vec<Camera>,
    pub has_other_cameras: bool,
}

impl Feeds {
    pub fn adopt(&mut self, feed: Option<Feed>, task: WeakTask) {
        // The browser tells of a refused camera only once.
        if let (Some(cause), Some(task)) = (self.trouble.clone().filter(|_| feed == self.running), task.upgrade()) {
            locked(&task).receive(Ok(Delivery::Interrupted(cause)));
        }
        self.tasks.retain(|(_, task)| task.strong_count() > 0);
        self.tasks.push((feed, task));
    }

    fn alive(&self) -> impl DoubleEndedIterator<Item = (&Option<Feed>, Arc<Mutex<dyn Task>>)> {
        self.tasks.iter().filter_map(|(feed, task)| Some((feed, task.upgrade()?)))
    }

    fn fed(&self) -> Option<Arc<Mutex<dyn Task>>> {
        self.alive().rfind(|(feed, _)| feed.is_some() && **feed == self.running).map(|(_, task)| task)
    }

    pub fn receive(&mut self, delivery: Delivery) {
        self.trouble = if let Delivery::Interrupted(cause) = &delivery { Some(cause.clone()) } else { None };
        self.fed().inspect(|task| locked(task).receive(Ok(delivery)));
    }

    pub fn filmed_at(&self, fps: f64) {
        self.fed().inspect(|task| locked(task).filmed_at(fps));
    }

    pub fn tick(&self, elapsed_s: f64) {
        self.alive().filter(|(_, task)| locked(task).wants().ticks).for_each(|(_, task)| locked(&task).tick(elapsed_s));
    }

    pub fn wants(&mut self) -> Wants {
        let feed = self.alive().rev().find_map(|(feed, _)| feed.clone());
        if feed != self.running {
            (self.running, self.trouble) = (feed, None);
        }
        let mut of_feed = self.fed().map(|task| locked(&task).wants()).unwrap_or_default();
        of_feed.ticks = self.alive().any(|(_, task)| locked(&task).wants().ticks);
        of_feed.holds_turn = self.alive().any(|(_, task)| locked(&task).wants().holds_turn);
        Wants {
            feed: self.running.as_ref().and_then(FeedOrder::of),
            of_feed,
            awake: false,
            standby: false,
            vocabulary: None,
        }
    }

    pub fn list(&mut self, cameras: Vec<Camera>) {
        (self.has_other_cameras, self.cameras) = (true, cameras);
    }

    /// The front one comes first, since the screen then faces the players.
    pub fn cameras(&self) -> Vec<CameraChoice> {
        let named = self.cameras.iter().filter(|_| self.cameras.len() > 1).map(|it| (it.label.clone(), it.id.clone()));
        let facing = [CameraChoice::FRONT, CameraChoice::BACK].map(|source| (String::new(), source.to_owned()));
        facing.into_iter().chain(named).map(|(name, source)| CameraChoice { name, source, trouble: None }).collect()
    }
}
