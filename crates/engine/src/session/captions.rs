//! What was said lately. A secret stays in it only while it may still be seen on the table.

use std::collections::VecDeque;

use serde::Serialize;

use crate::judge::Judging;
use crate::narrator::{Cue, Line, News};

const KEPT: usize = 8;
pub const SECRET_SHOWN_S: f64 = 3.0;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Caption {
    /// It goes up by one with each caption of the session, so a new one can be told from a repeat.
    pub number: u64,
    /// Captions with the same moment were spoken as one.
    pub moment: u64,
    pub text: String,
    #[serde(serialize_with = "cue_by_name")]
    pub cue: Option<Cue>,
}

fn cue_by_name<S: serde::Serializer>(cue: &Option<Cue>, out: S) -> Result<S::Ok, S::Error> {
    cue.map(|cue| format!("{cue:?}").to_lowercase()).serialize(out)
}

#[derive(Default)]
pub(super) struct Captions {
    /// Each with its moment.
    lines: VecDeque<(u64, Line)>,
    moment: u64,
    count: u64,
    t: f64,
    /// When the last secret was said, until it is hidden.
    secret_since: Option<f64>,
    /// All that was said at the last moment when anything was.
    last_said: String,
    said_this_moment: bool,
}

impl Captions {
    /// A new frame or command has arrived.
    pub fn next_moment(&mut self, t: f64) {
        (self.t, self.said_this_moment) = (t, false);
        self.moment += 1;
        if self.secret_since.is_some_and(|since| t - since > SECRET_SHOWN_S) {
            self.hide_secrets();
        }
    }

    pub fn add<G: Judging>(&mut self, news: &News<G>, line: &Line) {
        if matches!(news, News::Played(_) | News::Corrected { .. } | News::Undone | News::Redone | News::Paused(_)) {
            self.hide_secrets();
        }
        if line.text != line.spoiler_free {
            self.secret_since = Some(self.t);
        }
        if !matches!(news, News::Guided(..) | News::Pointed(_)) {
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

    pub fn hide_secrets(&mut self) {
        self.secret_since = None;
        self.lines.iter_mut().for_each(|(_, line)| line.text.clone_from(&line.spoiler_free));
    }

    pub fn shows_secret(&self) -> bool {
        self.secret_since.is_some()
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
