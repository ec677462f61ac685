//! What any voice is told: its settings, what to say and when, and the sounds before a call.

mod agenda;
mod cue;
mod pace;
mod pronounce;

use std::ops::ControlFlow;

pub use agenda::{Agenda, Speech};
use anyhow::Result;
pub use cue::tune;
pub use pronounce::Piece;
use serde::{Deserialize, Serialize};

/// The rate of espeak-ng, of both natural voices, and so of all sound here. It is mono.
pub const SAMPLE_RATE: u32 = 22_050;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct VoiceSettings {
    /// Whether to use the natural voice of a language, once the user has downloaded it.
    pub natural: bool,
    /// From 0.5 to 2.
    pub speed: f32,
    /// From 0 to 1.
    pub volume: f32,
}

impl Default for VoiceSettings {
    fn default() -> Self {
        Self { natural: true, speed: 1.0, volume: 1.0 }
    }
}

impl VoiceSettings {
    pub fn in_range(&self) -> Self {
        let limit = |value: f32, low, high| if value.is_nan() { 1.0 } else { value.clamp(low, high) };
        Self { natural: self.natural, speed: limit(self.speed, 0.5, 2.0), volume: limit(self.volume, 0.0, 1.0) }
    }
}

/// A better voice that the user may ask for.
pub trait Download: Sync {
    fn size_bytes(&self) -> u64;

    fn is_downloaded(&self) -> bool;

    /// Blocks until the voice is stored. `progress` hears several times a second how many of
    /// [`Self::size_bytes`] have come, and can stop the download.
    fn download(&self, progress: &mut dyn FnMut(u64) -> ControlFlow<()>) -> Result<()>;
}
