//! What a session adds for a child who plays alone.

use glam::Vec2;
use serde::Serialize;
use serde_json::Value;

use super::Session;
use crate::Game;
use crate::journal::Alone;

/// How a match alone stands, on the board.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(bound = "")]
pub struct AloneState<G: Game> {
    #[serde(flatten)]
    pub rule: Alone,
    /// Against the clock, the time of the rounds so far.
    pub clock_s: Option<f64>,
    /// What the referee wants moved on its turn, and where that is in the picture.
    pub wanted: Option<G::Target>,
    pub wanted_at: Option<Vec2>,
}

impl<G: Game> Session<G> {
    pub(super) fn alone_state(&self) -> Option<AloneState<G>> {
        let book = self.book();
        let (rule, wanted) = (book.setup().alone()?, G::referee_wants(book));
        let locate = |(target, bearings)| G::locate(target, bearings, &self.narrator.places, self.situation()).pop();
        let wanted_at = wanted.zip(self.bearings()).and_then(locate).map(|aim| aim.at);
        Some(AloneState { rule, clock_s: book.ledger().clock_s(), wanted, wanted_at })
    }

    /// The narrator's note for a deed, with whatever a referee who plays adds to it.
    pub(super) fn with_referee_notes(&self, note: Option<Value>, deed: &G::Deed) -> Option<Value> {
        match (note, G::referee_notes(deed, &self.narrator.places, self.situation())) {
            (Some(Value::Object(note)), Some(Value::Object(more))) => Some(note.into_iter().chain(more).collect()),
            (note, more) => note.or(more),
        }
    }
}
