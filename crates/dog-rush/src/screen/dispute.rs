//! A photo or clip of a dispute, and what the referee makes of it.

use std::sync::Arc;

use anyhow::{Context, Result};
use base::source::Frame;
use glam::{UVec2, Vec2};
use rules::Dog;
use screens::Shell;
use screens::art::Icon;
use screens::dispute::{self, Verdict};

use super::art::{Art, paint_of};
use crate::observation::Pull;
use crate::verify::{Finding, Viewing};
use crate::words::DogNames;

/// A photo's verdict is ready at its one frame.
enum Watching {
    Photo(Option<Box<Finding>>),
    Clip(Box<Viewing>),
}

pub fn viewing(is_clip: bool) -> Box<dyn dispute::Viewing> {
    Box::new(if is_clip { Watching::Clip(Box::default()) } else { Watching::Photo(None) })
}

impl dispute::Viewing for Watching {
    fn see(&mut self, frame: &Frame) -> Result<bool> {
        match self {
            Self::Photo(finding) => *finding = Some(Box::new(Finding::of_photo(&frame.image)?)),
            Self::Clip(viewing) => return viewing.see(frame).map(|()| viewing.has_seen_enough()),
        }
        Ok(true)
    }

    fn settle(self: Box<Self>, capture_fps: Option<f64>) -> Result<Arc<dyn dispute::Finding>> {
        Ok(Arc::new(match *self {
            Self::Photo(finding) => *finding.context("the photo has no picture")?,
            Self::Clip(viewing) => Finding { capture_fps, ..viewing.settle(None)?.into() },
        }))
    }
}

impl dispute::Finding for Finding {
    fn verdict(&self, shell: &Shell) -> Verdict {
        let picture = Some(Arc::new(self.picture.clone()));
        let mut verdict = Verdict { summary: in_words(self, shell), picture, ..Verdict::default() };
        let size = UVec2::from(self.picture.dimensions()).as_vec2();
        for &(dog, at, ball) in &self.ends {
            let (name, is_sure) = (shell.words.dog(dog), self.leads.contains(&(dog, true)));
            verdict.overlay.tag(at, Art::Dog(dog), shell.fill("verify-dog", &[("dog", name.as_str().into())]));
            let Some(ball) = ball else {
                verdict.pieces.push((Art::Dog(dog).into(), shell.fill("verify-no-ball", &[("dog", name.into())])));
                continue;
            };
            let is_before =
                |end: &&(Dog, Vec2, Option<Vec2>)| end.2.is_some_and(|other| (other.x, other.y) < (ball.x, ball.y));
            let number = 1 + self.ends.iter().filter(is_before).count();
            let third = (3.0 * ball / size).as_uvec2().min(UVec2::splat(2));
            let place = shell.fill("verify-place", &[("ninth", (3 * third.y + third.x).into())]);
            let tag = format!("{number}: {name}{}", if is_sure { "" } else { "?" });
            verdict.overlay.tag(ball, Icon::Badge(paint_of(dog)), tag);
            let args = [("dog", name.into()), ("number", number.into()), ("place", place.into())];
            verdict.pieces.push((
                Art::Dog(dog).into(),
                shell.fill(if is_sure { "verify-ball" } else { "verify-ball-unsure" }, &args),
            ));
        }
        verdict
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
        [] if finding.is_of_clip => sentences.push(shell.text("verify-no-pull")),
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
