//! Hears the players: samples in, and the engine's commands out. It has no clock, thread or file of its own.
//!
//! The [`Ear`] cuts out short utterances that stand alone, and has a [`Recogniser`] weigh the few words of a
//! [`Vocabulary`] against "none of them". A [`Conversation`] chooses those words by the board, and acts on them.

mod conversation;
mod detector;
mod doubt;
mod ear;
mod matrix;
mod menu;
mod models;
mod resampler;
mod spectrum;
mod teaching;
mod vocabulary;
mod voicing;
mod whisper;

use std::path::PathBuf;
use std::sync::LazyLock;

use base::language::{Catalogue, Language};
pub use conversation::{Conversation, Listener};
pub use ear::{Ear, Heard, Recogniser};
pub use models::{BASE, Model, ModelFile};
pub use resampler::Resampler;
use serde::{Deserialize, Serialize};
pub use teaching::{Lesson, colors, teachable};
pub use vocabulary::{OwnWords, Vocabulary, Word};
pub use whisper::Whisper;

/// Of all sound here, which is mono.
pub const SAMPLE_RATE: u32 = 16_000;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HearingSettings {
    pub on: bool,
    /// Holds a model to use in place of the downloaded one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder: Option<PathBuf>,
    pub own_words: OwnWords,
}

/// Hearing's Fluent file.
pub fn sentences(language: Language) -> &'static str {
    match language {
        Language::English => include_str!("en.ftl"),
        Language::French => include_str!("fr.ftl"),
    }
}

/// Hearing's sentences and the narrator's.
pub fn catalogue(language: Language) -> &'static Catalogue {
    static ALL: LazyLock<[Catalogue; 2]> =
        LazyLock::new(|| Language::ALL.map(|one| engine::narrator::catalogue(one, &[sentences(one)])));
    &ALL[language as usize]
}
