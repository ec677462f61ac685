//! Playing alone: what a game must offer for it, and the screen on which a child picks a face and a level.

mod art;
mod faces;
mod picking;
pub(crate) mod records;

use std::ops::RangeInclusive;

pub(crate) use art::OneChild;
pub use art::Stopwatch;
use base::GameId;
use base::language::Language;
use engine::journal::in_tenths;
pub(crate) use faces::avatar_of;
pub(crate) use picking::Picking;

use crate::art::Icon;
use crate::play::{Cast, Tableau};
use crate::{GameScreen, Shell};

/// A game's house rule for one child. Its sentences are `alone-NAME`, `alone-how-NAME` and `alone-level-NAME`.
pub struct Solo<G: GameScreen> {
    pub levels: RangeInclusive<u8>,
    pub variant: fn(u8) -> G::Variant,
    /// By which a child who cannot read knows a level.
    pub picture: fn(u8) -> Icon,
    /// Changes the game's usual tableau.
    pub restage: fn(&mut Tableau, &Shell, &Cast<G>),
}

pub(crate) fn sentences(language: Language) -> &'static str {
    match language {
        Language::English => include_str!("en.ftl"),
        Language::French => include_str!("fr.ftl"),
    }
}

fn level_name(shell: &Shell, game: GameId, level: u8) -> String {
    shell.fill(&format!("alone-level-{game}"), &[("level", level.into())])
}

/// Such as "House rule: Against the clock".
pub(crate) fn label(shell: &Shell, game: GameId) -> String {
    shell.fill("alone-house-rule", &[("rule", shell.for_game("alone", game).into())])
}

pub(crate) fn time(shell: &Shell, seconds: f64) -> String {
    shell.fill("alone-seconds", &in_tenths(seconds))
}
