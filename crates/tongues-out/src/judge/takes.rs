//! What became of the pugs that the score gave away.

use engine::journal::Ruling;

use super::Situation;
use crate::Deed;
use crate::observation::PugId;

const CALLS_IN_A_TURN: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Fate {
    Delivered,
    /// Another pug arrived from this parklet, or from the middle. A pug can lose its identity in a hand.
    StoodInFor(Option<usize>),
    PutBack,
}

/// Each take is known by its place among the calls.
#[derive(Default)]
pub(super) struct Takes(Vec<(usize, Fate)>);

impl Takes {
    pub fn fate(&self, take: usize) -> Option<Fate> {
        self.0.iter().rfind(|(known, _)| *known == take).map(|(_, fate)| *fate)
    }

    /// Returns what was known before.
    pub fn note(&mut self, take: usize, fate: Fate) -> Option<Fate> {
        let was = self.fate(take);
        self.0.push((take, fate));
        was
    }

    /// The player's take of the last few calls that has this fate, or with `None` is still on its way.
    pub fn recent(&self, player: usize, fate: Option<Fate>, now: Situation) -> Option<usize> {
        let calls = now.book.ledger().calls();
        (0..calls.len()).rev().take(CALLS_IN_A_TURN).find(|&index| {
            let outcome = &calls[index].outcome;
            outcome.ruling == Ruling::Take && outcome.player == Some(player) && self.fate(index) == fate
        })
    }
}

/// The call that gave this pug to this player, if it is theirs by the score.
pub(super) fn take_of(pug: PugId, player: usize, now: Situation) -> Option<usize> {
    let calls = now.book.ledger().calls();
    let is_of_pug = |deed: &Deed| matches!(deed, Deed::Reveal { pug: Some(id), .. } if *id == pug.0);
    let last = calls.iter().rposition(|call| call.outcome.ruling == Ruling::Take && is_of_pug(&call.deed));
    last.filter(|&index| calls[index].outcome.player == Some(player))
}

/// Whether this turn has a match whose tongue was not seen.
pub(super) fn has_unseen_match(now: Situation) -> bool {
    let deeds = now.book.ledger().calls().iter().rev().map(|call| &call.deed);
    deeds.take_while(|deed| !matches!(deed, Deed::Roll { .. })).any(|deed| matches!(deed, Deed::Keep { .. }))
}
