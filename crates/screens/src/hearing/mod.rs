//! Hearing: its settings, and listening during a match.

mod choices;
mod listening;

use anyhow::Result;
pub(super) use choices::HearingChoices;
pub(super) use listening::Listening;
use speech::hearing::{HearingSettings, Lesson, Listener, Vocabulary};
use speech::voice::Download;

/// The part of the equipment that hears. `listen` and `learn` take seconds.
pub trait Hearing {
    /// `None` if it comes with the page.
    fn model(&self) -> Option<&'static dyn Download>;

    fn listen(&self, settings: &HearingSettings) -> Result<Box<dyn Listener>>;

    /// Waits for the voice to finish, and hears the word said once.
    fn learn(&self, word: &str, vocabulary: &Vocabulary, settings: &HearingSettings) -> Result<Lesson>;

    fn referee_is_speaking(&self) -> bool;

    fn has_model(&self, settings: &HearingSettings) -> bool {
        settings.folder.is_some() || self.model().is_none_or(Download::is_downloaded)
    }
}
