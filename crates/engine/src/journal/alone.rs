//! A match for one child, against the clock or against the referee.

use fluent_bundle::FluentValue;
use serde::Serialize;

use super::{Deed, Entrant, Ledger, Rules, Setup};

/// The house rule under which one child plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Alone {
    pub against: Rival,
    /// Higher is harder.
    pub level: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Rival {
    Clock,
    /// The referee is the second player. Its seat is where its winnings go, and the child makes its moves.
    Pugeye,
}

impl Alone {
    /// The child's number as a player.
    pub const CHILD: usize = 0;

    /// The referee's number, if it plays.
    pub fn referee(self) -> Option<usize> {
        (self.against == Rival::Pugeye).then_some(Self::CHILD + 1)
    }
}

impl<G: Rules> Setup<G> {
    pub fn alone(&self) -> Option<Alone> {
        G::alone(&self.variant)
    }

    pub fn is_referee(&self, player: usize) -> bool {
        self.alone().and_then(Alone::referee) == Some(player)
    }

    /// Adds the referee to the children of a new set-up, if its variant has the referee play.
    pub fn seat_the_referee(&mut self) {
        if let Some(child) = self.alone().and_then(Alone::referee).and(self.players.first()) {
            self.players.push(Entrant::new("Pugeye", child.seat.opposite()));
        }
    }
}

impl<G: Rules> Ledger<G> {
    /// The time so far of a match against the clock, to a tenth of a second. There is none if a move was not timed.
    pub fn clock_s(&self) -> Option<f64> {
        self.header().setup.alone().filter(|alone| alone.against == Rival::Clock)?;
        let calls = self.calls().iter().enumerate();
        let moves = calls.filter(|(_, call)| call.deed.goal().is_some() && call.outcome.ruling.is_right().is_some());
        let total_s = moves.map(|(index, _)| self.clock_s_of(index)).try_fold(0.0, |sum, one| Some(sum + one?))?;
        Some((10.0 * total_s).round() / 10.0)
    }
}

/// A time as a sentence's `$whole` and `$tenth`, since each language has its own mark between them.
pub fn in_tenths(seconds: f64) -> [(&'static str, FluentValue<'static>); 2] {
    let tenths = (10.0 * seconds).round() as u64;
    [("whole", (tenths / 10).into()), ("tenth", (tenths % 10).into())]
}
