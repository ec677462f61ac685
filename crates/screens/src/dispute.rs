//! A photo, a clip or the live picture of a dispute, and what the referee makes of it.

use std::sync::Arc;

use anyhow::{Context, Result};
use base::GameId;
use base::fault::Cause;
use base::source::{Delivery, Frame};
use household::settings::Camera;
use image::RgbImage;

use crate::Shell;
use crate::art::Icon;
use crate::form::{Form, Text};
use crate::job::{Job, finished};
use crate::picture::{Image, Overlay, Picture};
use crate::preview::Preview;
use crate::watch::{Feed, Pace, Task, Wants, Watch, Watcher};
use crate::zoom::Zoom;

const NO_DISPUTES: &str = "this game has no disputes";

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
    /// While the camera is being aimed.
    preview: Option<Preview>,
    judging_live: Option<Job<Arc<dyn Finding>>>,
    verdict: Verdict,
    zoom: Option<Zoom>,
}

/// A match has the camera open, which nothing else then can. With its newest frame, unless it is paused.
pub(crate) struct CameraInUse(pub Option<Frame>);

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
        self.dispute = Some(Dispute { is_new: true, ..Dispute::of(game) });
    }

    /// For a file that was dropped on the window.
    pub fn judge(&mut self, feed: Feed) {
        let Some(game) = self.disputed_game() else { return };
        let mut dispute = Dispute::of(game);
        dispute.start(feed, self);
        self.dispute = Some(dispute);
    }
}

impl Dispute {
    fn of(game: GameId) -> Self {
        let (watch, preview, judging_live, verdict, zoom) = Default::default();
        Self { game, is_new: false, watch, preview, judging_live, verdict, zoom }
    }

    fn start_afresh(&mut self, summary: String) {
        *self = Self { verdict: Verdict { summary, ..Verdict::default() }, ..Self::of(self.game) };
    }

    fn judge_live(&mut self, frame: Frame, shell: &Shell) {
        let start = shell.game(self.game).viewing;
        self.start_afresh(shell.for_game("verifying", self.game));
        self.judging_live = Some(Job::start(shell, "verify", move |equipment| {
            let mut viewing = start.and_then(|start| start(equipment, false)).context(NO_DISPUTES)?;
            viewing.see(&frame)?;
            viewing.settle(None)
        }));
    }

    fn start(&mut self, feed: Feed, shell: &Shell) {
        let start = shell.game(self.game).viewing;
        self.start_afresh(shell.for_game("verifying", self.game));
        self.watch = Some(Watch::start(shell, "verify", Some(feed), move |kit| {
            let viewing = start.and_then(|start| start(kit.equipment, kit.is_clip)).context(NO_DISPUTES)?;
            Ok(Judging { viewing: Some(viewing), capture_fps: None, progress: Progress::Watching(None) })
        }));
    }

    /// Gives the frame that is being watched.
    fn follow(&mut self, shell: &Shell) -> Option<Frame> {
        let live = finished(&mut self.judging_live).map(|finding| Ok(Progress::Done(finding.map_err(Cause::from))));
        let finding = match live.or_else(|| self.watch.as_ref()?.latest())? {
            Ok(Progress::Watching(frame)) => return frame,
            Ok(Progress::Done(finding)) => finding,
            Err(cause) => Err(cause),
        };
        let failed = |cause| Verdict { summary: shell.cause(&cause), ..Verdict::default() };
        (self.watch, self.verdict) = (None, finding.map_or_else(failed, |finding| finding.verdict(shell)));
        let Verdict { summary, pieces, picture, overlay } = &self.verdict;
        self.zoom = picture.clone().map(|picture| Zoom::new(picture, overlay.clone()));
        shell.say(&pieces.iter().fold(summary.clone(), |all, (_, sentence)| format!("{all} {sentence}")));
        None
    }

    fn show_camera(&mut self, form: &mut dyn Form, shell: &Shell, in_use: Option<&CameraInUse>) {
        if let Some(preview) = &self.preview {
            preview.show(form, shell, Image::Live, Overlay::default());
            if let Some(frame) = preview.frame().filter(|_| form.primary(&shell.text("judge-this"))) {
                self.judge_live(frame, shell);
            }
        } else if let Some(CameraInUse(frame)) = in_use {
            if let Some(frame) = frame.clone().filter(|_| form.button(&shell.text("judge-live"))) {
                self.judge_live(frame, shell);
            }
        } else if let Some(camera) = camera(shell).filter(|_| form.button(&shell.text("use-a-camera"))) {
            self.start_afresh(shell.text("judge-aim"));
            shell.say(&self.verdict.summary);
            self.preview.insert(Preview::open(&camera, shell)).keep_fresh(true);
        }
    }

    /// Returns whether the user closed it.
    pub fn show(&mut self, form: &mut dyn Form, shell: &mut Shell, in_use: Option<&CameraInUse>) -> bool {
        let (watched, mut chosen) = (self.follow(shell), None);
        let wants_file = std::mem::take(&mut self.is_new) && camera(shell).is_none();
        let closed = form.dialog(shell, &format!("verify-title-{}", self.game), &mut |form, shell| {
            let Verdict { summary, pieces, .. } = &self.verdict;
            form.text(
                Text::Status,
                &if summary.is_empty() { shell.for_game("choose-file", self.game) } else { summary.clone() },
            );
            if let Some(zoom) = &mut self.zoom {
                form.columns(0.66, &mut |form, column| match column {
                    0 => zoom.show(form, shell, shell.text("photo-finish")),
                    _ => pieces.iter().for_each(|(icon, sentence)| form.figure(icon, Text::Paragraph, sentence)),
                });
            } else if let Some(frame) = &watched {
                form.picture(shell, &Picture::new(Image::Live(frame.image.clone()), shell.text("live-picture")));
            }
            self.show_camera(form, shell, in_use);
            chosen = form.choose_media(shell, wants_file);
        });
        match chosen {
            Some(Some(feed)) => self.start(feed, shell),
            Some(None) => return self.verdict.summary.is_empty() && camera(shell).is_none(),
            None => {}
        }
        closed
    }
}

/// A browser needs none to have been chosen.
fn camera(shell: &Shell) -> Option<Camera> {
    let facing_away = || shell.in_browser().then(|| Camera { source: String::new(), mirrored: false });
    shell.settings.camera.clone().or_else(facing_away)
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
