//! A voice or a model on its way here.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use speech::voice::Download;

use crate::Shell;
use crate::form::{Form, Text};
use crate::job::{Job, finished};

#[derive(Default)]
pub struct Downloading {
    job: Option<Job<()>>,
    /// The download stops when this is dropped.
    received_bytes: Option<Arc<AtomicU64>>,
}

impl Downloading {
    /// Returns whether it has just come whole.
    pub fn has_arrived(&mut self, shell: &mut Shell) -> bool {
        let Some(result) = finished(&mut self.job) else { return false };
        self.received_bytes = None;
        shell.or_notice(result).is_some()
    }

    /// `offer_id` names the button that starts it.
    pub fn show(&mut self, form: &mut dyn Form, shell: &Shell, wanted: &'static dyn Download, offer_id: &str) {
        if let Some(received) = &self.received_bytes {
            let percent = 100 * received.load(Ordering::Relaxed) / wanted.size_bytes();
            form.text(Text::Paragraph, &shell.fill("downloading", &[("percent", percent.into())]));
            if form.button(&shell.text("cancel")) {
                *self = Self::default();
            }
        } else if form.button(&shell.fill(offer_id, &[("mb", (wanted.size_bytes() / 1_000_000).into())])) {
            let (received, redraw) = (Arc::downgrade(self.received_bytes.insert(Arc::default())), shell.redraw.clone());
            let mut progress = move |bytes| {
                redraw.after(0.2);
                let watched = received.upgrade().map(|received| received.store(bytes, Ordering::Relaxed));
                watched.map_or(ControlFlow::Break(()), ControlFlow::Continue)
            };
            self.job = Some(Job::start(shell, "download", move |_| wanted.download(&mut progress)));
        }
    }
}
