//! What was said lately. A tongue's colour stays in it only while the tongue may still be out.

use std::collections::VecDeque;

use crate::engine::narrator::{Line, News};
use crate::voice::Cue;

const KEPT: usize = 8;
pub(super) const COLOR_SHOWN_S: f64 = 3.0;

#[derive(Debug, Clone, PartialEq)]
pub struct Caption {
    /// It goes up by one with each caption of the session, so a new one can be told from a repeat.
    pub number: u64,
    /// Captions with the same moment were spoken as one.
    pub moment: u64,
    pub text: String,
    pub cue: Option<Cue>,
}

#[derive(Default)]
pub(super) struct Captions {
    /// Each with its moment.
    lines: VecDeque<(u64, Line)>,
    moment: u64,
    count: u64,
    t: f64,
    /// When the last colour was said, until it is hidden.
    color_since: Option<f64>,
    /// All that was said at the last moment when anything was.
    last_said: String,
    said_this_moment: bool,
}

impl Captions {
    /// A new frame or command has arrived.
    pub fn next_moment(&mut self, t: f64) {
        (self.t, self.said_this_moment) = (t, false);
        self.moment += 1;
        if self.color_since.is_some_and(|since| t - since > COLOR_SHOWN_S) {
            self.hide_colors();
        }
    }

    pub fn add(&mut self, news: &News, line: &Line) {
        if matches!(news, News::Played(_) | News::Corrected { .. } | News::Undone | News::Redone | News::Paused(_)) {
            self.hide_colors();
        }
        if line.text != line.spoiler_free {
            self.color_since = Some(self.t);
        }
        if !matches!(news, News::Guided(_)) {
            self.last_said = match std::mem::replace(&mut self.said_this_moment, true) {
                true => format!("{} {}", self.last_said, line.spoiler_free),
                false => line.spoiler_free.clone(),
            };
        }
        self.count += 1;
        self.lines.push_back((self.moment, line.clone()));
        if self.lines.len() > KEPT {
            self.lines.pop_front();
        }
    }

    pub fn hide_colors(&mut self) {
        self.color_since = None;
        self.lines.iter_mut().for_each(|(_, line)| line.text.clone_from(&line.spoiler_free));
    }

    pub fn shows_color(&self) -> bool {
        self.color_since.is_some()
    }

    pub fn last_said(&self) -> &str {
        &self.last_said
    }

    pub fn list(&self) -> Vec<Caption> {
        let numbered = (self.count - self.lines.len() as u64..).zip(&self.lines);
        numbered
            .map(|(number, (moment, line))| Caption { number, moment: *moment, text: line.text.clone(), cue: line.cue })
            .collect()
    }
}
