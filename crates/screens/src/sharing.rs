//! Shows all that a report holds, and saves it only on the user's word.

use std::sync::Arc;

use anyhow::Result;
use base::GameId;
use engine::report::{Blanked, Report};
use engine::session::Still;
use image::RgbImage;

use crate::Shell;
use crate::form::{File, Form, Text};
use crate::job::{Job, finished};
use crate::picture::{Image, Picture};

pub struct Sharing {
    game: GameId,
    blanking: Option<Job<Blanked>>,
    report: Option<Blanked>,
    status: String,
    /// Among the pictures.
    index: usize,
    /// While the clip plays, when it began.
    began_s: Option<f64>,
    /// The last picture that was decoded.
    shown: Option<(Still, Arc<RgbImage>)>,
}

impl Sharing {
    pub fn start(game: GameId, shell: &Shell, report: impl FnOnce() -> Result<Report> + Send + 'static) -> Self {
        let (blanking, status) = (Job::start(shell, "report", |_| report()?.blank()), shell.text("share-blanking"));
        Self { game, blanking: Some(blanking), report: None, status, index: 0, began_s: None, shown: None }
    }

    /// Returns whether it is over.
    pub fn show(&mut self, form: &mut dyn Form, shell: &mut Shell) -> bool {
        if let Some(result) = finished(&mut self.blanking) {
            self.status = result.as_ref().map_or_else(|error| shell.explain(error), |report| contents(report, shell));
            self.report = result.ok();
            shell.say(&self.status);
        }
        let mut is_wanted = false;
        let closed = form.dialog(shell, "share-title", &mut |form, shell| {
            if self.report.is_none() {
                return form.text(Text::Status, &self.status);
            }
            form.columns(0.55, &mut |form, column| {
                if column == 0 {
                    return self.show_pictures(form, shell);
                }
                form.text(Text::Status, &self.status);
                is_wanted = form.primary(&shell.text("share-save"));
                form.text(Text::Hint, &shell.text("share-how"));
            });
        });
        if let Some(Blanked { contents, .. }) = self.report.take_if(|_| is_wanted) {
            form.save_file(shell, File { name: format!("pugeye-{}-report.zip", self.game), contents });
        }
        closed || is_wanted
    }

    fn show_pictures(&mut self, form: &mut dyn Form, shell: &Shell) {
        let Some(Blanked { pictures, clip, .. }) = &self.report else { return };
        let reached_s = self.began_s.zip(clip.first()).map(|(began_s, first)| first.t + form.animate() - began_s);
        let playing = reached_s.and_then(|reached_s| clip.iter().find(|still| still.t >= reached_s));
        self.began_s = self.began_s.filter(|_| playing.is_some());
        let Some(still) = playing.or(pictures.get(self.index)).or(clip.last()) else { return };
        if self.shown.as_ref().is_none_or(|(shown, _)| !Arc::ptr_eq(&shown.jpeg, &still.jpeg)) {
            self.shown = still.decode().ok().map(|image| (still.clone(), Arc::new(image)));
        }
        if let Some((_, image)) = &self.shown {
            form.picture(shell, &Picture::new(Image::Still(image.clone()), shell.text("share-picture")));
        }
        form.row(|form| {
            if pictures.len() > 1 {
                let place = format!("{} / {}", self.index + 1, pictures.len());
                let step = form.stepper(shell, &shell.text("share-picture"), &place);
                self.index = self.index.saturating_add_signed(step as isize).min(pictures.len() - 1);
            }
            let label = shell.text(if self.began_s.is_some() { "replay-stop" } else { "share-play" });
            if !clip.is_empty() && form.button(&label) {
                self.began_s = self.began_s.xor(Some(form.animate()));
            }
        });
    }
}

fn contents(Blanked { pictures, clip, .. }: &Blanked, shell: &Shell) -> String {
    let mut sentences = vec![shell.fill("share-contents", &[("count", pictures.len().into())])];
    if let Some((first, last)) = clip.first().zip(clip.last()) {
        sentences.push(shell.fill("share-clip", &[("seconds", (last.t - first.t).ceil().into())]));
    }
    sentences.extend((!pictures.is_empty() || !clip.is_empty()).then(|| shell.text("share-look")));
    sentences.join(" ")
}
