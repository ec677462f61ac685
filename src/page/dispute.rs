//! A photo or clip of a dispute, chosen or filmed, and what the referee makes of it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::Result;
use image::RgbImage;

use super::html::{Html, node};
use super::picture::{self, Overlay};
use super::protocol::{Feed, Pace};
use crate::games::{Finding, Verdict, Viewing};
use crate::source::Delivery;
use crate::ui::Shell;
use crate::ui::form::Form;
use crate::ui::job::{Job, finished};
use crate::vision::network::size_of;

/// The id of each button's words, what it takes, and whether it opens the camera.
const CHOOSERS: [(&str, &str, bool); 3] = [
    ("page-take-photo", "image/*", true),
    ("page-film-clip", "video/*", true),
    ("page-choose-media", "image/*,video/*", false),
];

static FILES_CHOSEN: AtomicU32 = AtomicU32::new(0);

#[derive(Default)]
pub struct Dispute {
    feed: Option<Feed>,
    viewing: Option<Box<Viewing>>,
    verifying: Option<Job<Finding>>,
    picture: Option<Arc<RgbImage>>,
    verdict: Verdict,
    filmed_fps: Option<f64>,
}

impl Dispute {
    /// Returns whether the user closed it.
    pub fn show(&mut self, html: &mut Html, shell: &mut Shell) -> bool {
        if let Some(result) = finished(&mut self.verifying) {
            self.conclude(result, shell);
        }
        if let Some(feed) = &self.feed {
            html.watch(feed.clone(), Pace::Steady);
            self.filmed_fps = html.lens.filmed_fps;
        }
        html.dialog(shell, "verify-title", |html, shell| {
            let summary = &self.verdict.summary;
            html.status(&if summary.is_empty() { shell.text("choose-file") } else { summary.clone() });
            if let Some(image) = &self.picture {
                let still = html.gallery.still(image).with("alt", shell.text("photo-finish"));
                let overlay = Overlay::new(size_of(image));
                self.verdict.mark(&overlay);
                html.picture(still, overlay);
                self.verdict.pairs.iter().for_each(|(dog, sentence)| html.figure(dog, sentence));
            } else if let Some(size) = html.lens.size() {
                html.picture(picture::live(shell), Overlay::new(size));
            }
            html.within(node("div.menu"), |html| self.offer_choosers(html, shell));
        })
    }

    fn offer_choosers(&mut self, html: &mut Html, shell: &Shell) {
        for (id, types, films) in CHOOSERS {
            let input = node("input").with("accept", types).with("data-media", "");
            let Some(used) = html.chooser(&shell.text(id), input.with_if(films, "capture", "environment")) else {
                continue;
            };
            let (number, is_clip) = (FILES_CHOSEN.fetch_add(1, Ordering::Relaxed), used.value == "clip");
            *self = Self {
                feed: Some(if is_clip { Feed::Clip { number } } else { Feed::Photo { number } }),
                viewing: is_clip.then(Box::default),
                ..Self::default()
            };
            self.verdict.summary = shell.text("verifying");
        }
    }

    pub fn receive(&mut self, delivery: Delivery, shell: &Shell) {
        match (delivery, self.viewing.take()) {
            (Delivery::Interrupted(cause), _) => self.conclude(Err(cause.into()), shell),
            (Delivery::Frame(frame), None) => self.verify(shell, move || Finding::of_photo(&frame.image)),
            (Delivery::Frame(frame), Some(mut viewing)) => match viewing.see(&frame) {
                Ok(()) if !viewing.has_seen_enough() => self.viewing = Some(viewing),
                seen => self.verify(shell, move || seen.and_then(|()| viewing.settle(None)).map(Finding::from)),
            },
            (Delivery::Ended, Some(viewing)) => self.verify(shell, move || viewing.settle(None).map(Finding::from)),
            (Delivery::Ended, None) => {}
        }
    }

    fn verify(&mut self, shell: &Shell, work: impl FnOnce() -> Result<Finding> + Send + 'static) {
        (self.feed, self.verifying) = (None, Some(Job::start(shell, "verify", |_| work())));
    }

    fn conclude(&mut self, result: Result<Finding>, shell: &Shell) {
        self.feed = None;
        match result {
            Ok(finding) => {
                let finding = Finding { capture_fps: self.filmed_fps, ..finding };
                (self.verdict, self.picture) = (Verdict::of(&finding, shell), Some(Arc::new(finding.picture)))
            }
            Err(error) => self.verdict.summary = shell.explain(&error),
        }
        shell.say(&self.verdict.spoken());
    }
}
