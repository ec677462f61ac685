//! What one player needs in order to play with the others.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::narrator::Detail;

const MAX_RESPELLING_CHARS: usize = 80;

/// Only what differs from the default is stored, so a journal with no needs is as the first release wrote it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Needs {
    /// They play by touch and by ear.
    #[serde(skip_serializing_if = "is_default")]
    pub touch: bool,
    /// The seconds for a round by touch, if not the usual.
    #[serde(skip_serializing_if = "is_default")]
    pub touch_s: Option<u16>,
    /// The voice guides their hand without being asked.
    #[serde(skip_serializing_if = "is_default")]
    pub guidance: bool,
    /// What they start with on top of what everyone does.
    #[serde(skip_serializing_if = "is_default")]
    pub head_start: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub detail: Option<Detail>,
    /// The name, spelt as it sounds.
    #[serde(skip_serializing_if = "is_default")]
    pub said_as: Option<String>,
    /// A WAV file of the name.
    #[serde(skip_serializing_if = "is_default")]
    pub recording: Option<PathBuf>,
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Needs {
    pub const MOST_HEAD_START: u8 = 2;
    pub const USUAL_TOUCH_S: u16 = 30;

    /// Whether they depend on hearing where things are.
    pub fn goes_by_ear(&self) -> bool {
        self.touch || self.guidance
    }

    /// Those on which the score depends. They are fixed for a match, and the others may change when it is resumed.
    pub(super) fn in_the_rules(&self) -> Self {
        Self { touch: self.touch, head_start: self.head_start, ..Self::default() }
    }

    /// These needs, with whatever `newer` states in their place.
    pub(super) fn updated(self, newer: Self) -> Self {
        Self {
            touch: self.touch || newer.touch,
            touch_s: newer.touch_s.or(self.touch_s),
            guidance: self.guidance || newer.guidance,
            head_start: if newer.head_start > 0 { newer.head_start } else { self.head_start },
            detail: newer.detail.or(self.detail),
            said_as: newer.said_as.or(self.said_as),
            recording: newer.recording.or(self.recording),
        }
    }

    pub(super) fn check(&self, name: &str) -> Result<()> {
        let most = Self::MOST_HEAD_START;
        ensure!(self.head_start <= most, "{name}'s head start is too large: give at most {most} extra");
        ensure!(self.touch_s != Some(0), "{name} needs at least 1 second for each round by touch");
        ensure!(
            self.said_as.as_ref().is_none_or(|said| said.chars().count() <= MAX_RESPELLING_CHARS),
            "the respelling of {name} is too long: use at most {MAX_RESPELLING_CHARS} characters"
        );
        Ok(())
    }
}
