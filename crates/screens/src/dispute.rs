//! A photo or clip of a dispute, and what the referee makes of it.

use std::sync::Arc;

use anyhow::{Context, Result};
use base::GameId;
use base::fault::Cause;
use base::source::{Delivery, Frame};
use image::RgbImage;

use crate::Shell;
use crate::art::Icon;
use crate::form::{Form, Text};
use crate::picture::{Image, Overlay, Picture};
use crate::watch::{Feed, Pace, Task, Wants, Watch, Watcher};

/// A game's way of judging a photo or a clip.
pub trait Viewing: Send {
    /// Returns whether it has seen enough.
    fn see(&mut self, frame: &Frame) -> Result<bool>;

    fn settle(self: Box<Self>, capture_fps: Option<f64>) -> Result<Arc<dyn Finding>>;
}

pub trait Finding: Send + Sync {
    fn verdict(&self, shell: &Shell) -> Verdict;
}

/// A finding in words and symbols, so that nothing is told by colour alone.
#[derive(Default)]
pub struct Verdict {
    pub summary: String,
    pub picture: Option<Arc<RgbImage>>,
    pub overlay: Overlay,
    /// A sentence for each piece.
    pub pieces: Vec<(Icon, String)>,
}

pub(crate) struct Dispute {
    game: GameId,
    is_new: bool,
    watch: Option<Watch<Judging>>,
    verdict: Verdict,
}

struct Judging {
    viewing: Option<Box<dyn Viewing>>,
    capture_fps: Option<f64>,
    progress: Progress,
}

#[derive(Clone)]
enum Progress {
    /// With a clip's last frame.
    Watching(Option<Frame>),
    Done(Result<Arc<dyn Finding>, Cause>),
}

impl Shell {
    /// The first game whose disputes can be settled.
    pub(crate) fn disputed_game(&self) -> Option<GameId> {
        self.games.iter().find(|game| game.viewing.is_some()).map(|game| game.listing.id)
    }

    pub(crate) fn open_dispute(&mut self, game: GameId) {
        self.dispute = Some(Dispute { game, is_new: true, watch: None, verdict: Verdict::default() });
    }

    /// For a file that was dropped on the window.
    pub fn judge(&mut self, feed: Feed) {
        let Some(game) = self.disputed_game() else { return };
        let mut dispute = Dispute { game, is_new: false, watch: None, verdict: Verdict::default() };
        dispute.start(feed, self);
        self.dispute = Some(dispute);
    }
}

impl Dispute {
    fn start(&mut self, feed: Feed, shell: &Shell) {
        let start = shell.game(self.game).viewing;
        self.verdict = Verdict { summary: shell.for_game("verifying", self.game), ..Verdict::default() };
        self.watch = Some(Watch::start(shell, "verify", Some(feed), move |kit| {
            let viewing =
                start.and_then(|start| start(kit.equipment, kit.is_clip)).context("this game has no disputes")?;
            Ok(Judging { viewing: Some(viewing), capture_fps: None, progress: Progress::Watching(None) })
        }));
    }

    /// Gives the frame that is being watched.
    fn follow(&mut self, shell: &Shell) -> Option<Frame> {
        let finding = match self.watch.as_ref()?.latest()? {
            Ok(Progress::Watching(frame)) => return frame,
            Ok(Progress::Done(finding)) => finding,
            Err(cause) => Err(cause),
        };
        let failed = |cause| Verdict { summary: shell.cause(&cause), ..Verdict::default() };
        (self.watch, self.verdict) = (None, finding.map_or_else(failed, |finding| finding.verdict(shell)));
        let Verdict { summary, pieces, .. } = &self.verdict;
        shell.say(&pieces.iter().fold(summary.clone(), |all, (_, sentence)| format!("{all} {sentence}")));
        None
    }

    /// Returns whether the user closed it.
    pub fn show(&mut self, form: &mut dyn Form, shell: &mut Shell) -> bool {
        let (watched, mut chosen) = (self.follow(shell), None);
        let closed = form.dialog(shell, &format!("verify-title-{}", self.game), &mut |form, shell| {
            let Verdict { summary, picture, overlay, pieces } = &self.verdict;
            form.text(
                Text::Status,
                &if summary.is_empty() { shell.for_game("choose-file", self.game) } else { summary.clone() },
            );
            if let Some(image) = picture {
                let picture = Picture::new(Image::Still(image.clone()), shell.text("photo-finish"));
                let picture = Picture { overlay: overlay.clone(), ..picture };
                form.columns(0.66, &mut |form, column| match column {
                    0 => _ = form.picture(shell, &picture),
                    _ => pieces.iter().for_each(|(icon, sentence)| form.figure(icon, Text::Paragraph, sentence)),
                });
            } else if let Some(frame) = &watched {
                form.picture(shell, &Picture::new(Image::Live(frame.image.clone()), shell.text("live-picture")));
            }
            chosen = form.choose_media(shell, std::mem::take(&mut self.is_new));
        });
        match chosen {
            Some(Some(feed)) => self.start(feed, shell),
            Some(None) => return self.verdict.summary.is_empty(),
            None => {}
        }
        closed
    }
}

impl Task for Judging {
    fn wants(&self) -> Wants {
        Wants { pace: if self.viewing.is_some() { Pace::Steady } else { Pace::None }, ..Wants::default() }
    }

    fn receive(&mut self, delivery: Result<Delivery>) {
        let Some(mut viewing) = self.viewing.take() else { return };
        let seen = delivery.and_then(|delivery| match delivery {
            Delivery::Frame(frame) => Ok((!viewing.see(&frame)?).then_some(frame)),
            Delivery::Interrupted(cause) => Err(cause.into()),
            Delivery::Ended => Ok(None),
        });
        match seen {
            Ok(Some(frame)) => (self.viewing, self.progress) = (Some(viewing), Progress::Watching(Some(frame))),
            seen => {
                self.progress = Progress::Done(seen.and_then(|_| viewing.settle(self.capture_fps)).map_err(Cause::from))
            }
        }
    }

    fn filmed_at(&mut self, fps: f64) {
        self.capture_fps = Some(fps);
    }
}

impl Watcher for Judging {
    type Report = Progress;

    fn report(&mut self) -> Progress {
        self.progress.clone()
    }
}
