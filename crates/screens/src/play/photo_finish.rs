//! The picture of a verdict, and the slow replay.

use std::sync::Arc;

use engine::judge::Finish;
use engine::session::{Board, PhotoFinish};
use glam::UVec2;

use super::Cast;
use crate::form::{Button, Form, Text};
use crate::picture::{Image, Picture};
use crate::{GameScreen, Shell};

/// How long the photo finish stands in for the live picture.
const SHOWN_S: f64 = 6.0;
const SLOW_MOTION: f64 = 0.2;
/// The part of a replay that a browser holds, around the first move, and the steps through it.
const BEFORE_S: f64 = 1.0;
const AFTER_S: f64 = 1.5;
const STEPS_A_SECOND: f64 = 30.0;

pub fn span_s<G: GameScreen>(finish: &PhotoFinish<G>) -> Option<(f64, f64)> {
    finish.seen.at_s().map(|at_s| (at_s - BEFORE_S, at_s + AFTER_S))
}

/// The photo finish, while it matters more than the live picture.
pub fn in_the_news<G: GameScreen>(shell: &Shell, cast: &Cast<G>) -> Option<Picture> {
    let board = cast.board;
    let is_news = match &board.photo_finish.as_ref()?.verdict {
        None => board.question.is_some(),
        Some(_) if board.winner.is_some() => true,
        Some(call) => board.called.is_none() && board.frame.as_ref()?.t - call.t < SHOWN_S,
    };
    Some(SlowReplay::of(board).filter(|_| is_news)?.picture(shell, cast))
}

pub struct SlowReplay<G: GameScreen> {
    finish: Arc<PhotoFinish<G>>,
    /// Of each frame that can be shown.
    times_s: Vec<f64>,
    index: usize,
    /// That of the last frame in which the pieces still lie as they were seen.
    before_the_move: usize,
    /// While it plays, when it began.
    began_s: Option<f64>,
}

impl<G: GameScreen> SlowReplay<G> {
    pub fn of(board: &Board<G>) -> Option<Self> {
        let finish = board.photo_finish.clone()?;
        let (times_s, before_s): (Vec<_>, _) = match finish.before_the_move() {
            Some(before) => (finish.stills.iter().map(|still| still.t).collect(), before.t),
            None => {
                let (at_s, steps) = (finish.seen.at_s()?, |seconds: f64| (seconds * STEPS_A_SECOND) as i32);
                (
                    (-steps(BEFORE_S)..=steps(AFTER_S)).map(|step| at_s + f64::from(step) / STEPS_A_SECOND).collect(),
                    at_s,
                )
            }
        };
        let index = times_s.iter().rposition(|&t| t <= before_s)?;
        Some(Self { finish, times_s, index, before_the_move: index, began_s: None })
    }

    fn picture(&self, shell: &Shell, cast: &Cast<G>) -> Picture {
        let (at_s, size) = (self.times_s[self.index], UVec2::from(self.finish.size).as_vec2());
        let (span_s, still) = (span_s(&self.finish).unwrap_or_default(), self.finish.stills.get(self.index).cloned());
        let mut picture = Picture::new(Image::Replay { at_s, span_s, size, still }, shell.text("photo-finish"));
        G::mark_finish(&mut picture.overlay, &self.finish, self.index <= self.before_the_move, shell, cast);
        picture
    }

    pub fn show(&mut self, form: &mut dyn Form, shell: &Shell, cast: &Cast<G>) {
        let last = self.times_s.len() - 1;
        if let Some(began_s) = self.began_s {
            let reached_s = self.times_s[0] + SLOW_MOTION * (form.animate() - began_s);
            self.index = self.times_s.iter().rposition(|&t| t <= reached_s).unwrap_or(0);
            self.began_s.take_if(|_| self.index == last);
        }
        form.row(|form| {
            if form.primary(&shell.text(if self.began_s.is_some() { "replay-stop" } else { "replay-play" })) {
                self.began_s = self.began_s.xor(Some(form.animate()));
            }
            for (sign, id, key, step) in [("‹", "step-back", ",", -1), ("›", "step-forward", ".", 1)] {
                if form.control(Button::Step, sign, &shell.text(id)) || form.pressed(key) {
                    (self.index, self.began_s) = (self.index.saturating_add_signed(step).min(last), None);
                }
            }
            let late_s = self.times_s[self.index] - self.finish.seen.at_s().unwrap_or(0.0);
            form.text(Text::Value, &format!("{:+} ms", (late_s * 1000.0).round() as i64));
        });
        form.text(Text::Heading, &G::finish_in_words(&self.finish.seen, shell));
        form.picture(shell, &self.picture(shell, cast));
    }
}
