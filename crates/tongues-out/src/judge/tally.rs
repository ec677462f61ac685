//! What the table shows of a Tongues Out! turn that the camera did not see in full.

use engine::journal::{Call, Ruling, Scorebook};
use rules::tongues_out::Place;

use super::Situation;
use crate::{Deed, TonguesOut};

/// One player's turn as far as it is known.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Turn {
    pub player: usize,
    /// Squeezes that were seen, or that a kept pug proves.
    pub attempts: usize,
    pub matches: usize,
}

impl Turn {
    pub fn begun_by(player: usize) -> Self {
        Self { player, attempts: 0, matches: 0 }
    }

    /// The rolled turns in the book with the index of each roll, the latest first.
    pub fn latest(book: &Scorebook<TonguesOut>) -> impl Iterator<Item = (usize, Self)> {
        let calls = book.ledger().calls();
        (0..calls.len()).rev().filter_map(|index| match calls[index].deed {
            Deed::Roll { player, .. } => Some((index, Self::following(player, &calls[index + 1..]))),
            _ => None,
        })
    }

    fn following(player: usize, calls: &[Call<TonguesOut>]) -> Self {
        let until_next_roll = calls.iter().take_while(|call| !matches!(call.deed, Deed::Roll { .. }));
        let theirs = until_next_roll.filter(|call| call.outcome.player == Some(player));
        let (mut turn, mut untaken) = (Self::begun_by(player), None);
        for call in theirs {
            let color = if let Deed::Reveal { color, .. } = &call.deed { Some(color) } else { None };
            match call.outcome.ruling {
                Ruling::Miss => turn.count(false),
                Ruling::Match => turn.count(true),
                // A take that only pays for the last match is no second match, as the turn's passing shows.
                Ruling::Take => turn.count(untaken.is_none() || untaken != color || call.outcome.next == Some(player)),
                _ => {}
            }
            untaken = color.filter(|_| call.outcome.ruling == Ruling::Match);
        }
        turn
    }

    pub fn count(&mut self, matched: bool) {
        self.attempts += 1;
        self.matches += usize::from(matched);
    }

    /// Who should roll once this turn is over. A roll with no squeeze before it is a fresh throw.
    pub fn next_roller(self, now: Situation) -> usize {
        if self.attempts == 0 || self.matches >= 2 { self.player } else { now.book.after(self.player) }
    }
}

/// Compares the pugs counted in the middle with the score. A pug that is always out of view shifts
/// every count alike, so only a change in the difference means anything.
#[derive(Debug, Default)]
pub(super) struct Census {
    /// The last count, less what the score said then.
    surplus: i32,
}

impl Census {
    /// How many more pugs are missing than at the last count, or with a minus sign how many came back.
    pub fn newly_missing(&mut self, counted: usize, book: &Scorebook<TonguesOut>) -> i32 {
        let game = &book.game().0;
        let surplus = i32::from(u8::try_from(counted).unwrap_or(u8::MAX)) - i32::from(game.pugs(Place::Middle));
        std::mem::replace(&mut self.surplus, surplus).min(0) - surplus.min(0)
    }

    /// This many missing pugs have now been added to the score, or with a minus sign taken off it.
    pub fn scored(&mut self, pugs: i32) {
        self.surplus += pugs;
    }
}
