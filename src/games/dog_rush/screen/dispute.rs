//! A photo or clip of a dispute, and what the referee makes of it.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Ui, vec2};

use crate::games::dog_rush::observation::Pull;
use crate::games::dog_rush::verify::Finding;
use crate::ui::job::{Job, finished};
use crate::ui::picture::{self, Picture};
use crate::ui::{Shell, widgets};

pub struct Dispute {
    verifying: Option<Job<Finding>>,
    image: Option<Arc<image::RgbImage>>,
    picture: Picture,
    verdict: String,
}

impl Dispute {
    pub fn start(file: PathBuf, shell: &Shell) -> Self {
        let verifying = Some(Job::start(shell, "verify", move |equipment| equipment.verify(&file)));
        Self { verifying, image: None, picture: Picture::default(), verdict: shell.text("verifying") }
    }

    /// Returns whether the user closed it.
    pub fn show(&mut self, ui: &Ui, shell: &mut Shell) -> bool {
        if let Some(result) = finished(&mut self.verifying) {
            self.verdict =
                result.as_ref().map_or_else(|error| shell.explain(error), |finding| in_words(finding, shell));
            self.image = result.ok().map(|finding| Arc::new(finding.picture));
            shell.say(&self.verdict);
        }
        widgets::dialog(ui, shell, "verify-title", |ui, shell| {
            let height = (ui.ctx().content_rect().height() - 210.0).max(200.0);
            let Some(image) = &self.image else {
                let (_, room) = ui.allocate_space(vec2(ui.available_width(), 220.0));
                return picture::placeholder(ui, room, &self.verdict);
            };
            widgets::live(&widgets::paragraph(ui, &self.verdict));
            let (_, room) = ui.allocate_space(vec2(ui.available_width(), height));
            self.picture.show(ui, room, image, &shell.text("photo-finish"));
        })
    }
}

/// Between the first two pulls, if there are two.
pub(super) fn gap_in_words(pulls: &[Pull], shell: &Shell) -> Option<String> {
    let [first, second, ..] = pulls else { return None };
    Some(match first.gap_ms(second) {
        Some(ms) => shell.fill("pull-gap", &[("ms", ms.round().into())]),
        None => shell.text("pull-gap-unseen"),
    })
}

fn in_words(finding: &Finding, shell: &Shell) -> String {
    let unsure: Vec<_> = finding.leads.iter().filter(|(_, sure)| !sure).map(|&(dog, _)| shell.words.dog(dog)).collect();
    let mut sentences = vec![shell.fill("verify-leads", &[("count", finding.leads.len().into())])];
    if !unsure.is_empty() {
        sentences.push(shell.fill("verify-unsure", &[("dogs", unsure.join(", ").into())]));
    }
    sentences.extend(finding.pulls.first().map(|first| pull_in_words(first, shell)));
    sentences.extend(gap_in_words(&finding.pulls, shell));
    match &finding.pulls[..] {
        [first, second, ..] if first.ties_with(second) => sentences.push(shell.text("verify-tie")),
        [_, ..] if finding.capture_fps.is_none() => sentences.push(shell.text("verify-unknown-rate")),
        _ => {}
    }
    sentences.join(" ")
}

fn pull_in_words(pull: &Pull, shell: &Shell) -> String {
    let dog = match pull.dog.best().filter(|_| pull.dog.is_sure()) {
        Some(&dog) => shell.fill("verify-pull", &[("dog", shell.words.dog(dog).into())]),
        None => shell.text("verify-pull-unsure"),
    };
    let side = pull.by.best().map(|seat| shell.fill("verify-side", &[("hour", seat.hour().into())]));
    format!("{dog} {}", side.unwrap_or_default()).trim_end().to_owned()
}
