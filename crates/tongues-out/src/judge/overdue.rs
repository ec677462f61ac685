//! Claims that play went past. Nobody remembers those squeezes, but a parklet can be counted at any time.

use engine::journal::Rules;

use super::doubts::Claim;
use super::{Choice, Decision, Question, Situation, Topic, TurnJudge};
use crate::Deed;

impl TurnJudge {
    pub(super) fn is_counting(&self) -> bool {
        self.asked.as_ref().is_some_and(|asked| matches!(asked.question.topic, Topic::HasMorePugs { .. }))
    }

    pub(super) fn ask_for_a_count(&mut self, matters: impl Fn(usize) -> bool, now: Situation) -> Option<Question> {
        let mut claimants = self.overdue.iter().map(|claim| claim.player);
        let player = claimants.find(|&player| now.book.game().is_playing(player) && matters(player))?;
        self.ask(Topic::HasMorePugs { player }, vec![Choice::Won(true), Choice::Won(false)], None, None);
        self.asked.as_ref().map(|asked| asked.question.clone())
    }

    pub(super) fn settle_a_count(&mut self, has_more: bool, now: Situation) -> Vec<Decision> {
        let Some(Topic::HasMorePugs { player }) = self.asked.take().map(|asked| asked.question.topic) else {
            return Vec::new();
        };
        let index = self.overdue.iter().position(|claim| claim.player == player);
        let Some(claim) = index.filter(|_| has_more).map(|index| self.overdue.remove(index)) else {
            self.overdue.retain(|claim| claim.player != player);
            return Vec::new();
        };
        self.census.scored(claim.is_counted.into());
        let calls = now.book.ledger().calls();
        let Some(winning) = calls.last().filter(|_| now.book.game().winner().is_some()) else {
            return vec![Decision::Play(claim.deed())];
        };
        // The pug was won before the game's last call, which stands only if the game was still on.
        let is_on = winner_with(&[claim.deed()], now).is_none();
        let last_again = is_on.then(|| Decision::Play(winning.deed.clone()));
        [Decision::Correct(calls.len() - 1, Some(claim.deed()))].into_iter().chain(last_again).collect()
    }
}

impl Claim {
    fn deed(&self) -> Deed {
        Deed::Keep { player: self.player, owner: self.owner }
    }
}

pub(super) fn could_change_the_winner(claims: &[Claim], player: usize, now: Situation) -> bool {
    let theirs = claims.iter().filter(|claim| claim.player == player).map(Claim::deed);
    let last = now.book.ledger().calls().last().map(|call| call.deed.clone());
    winner_with(&Vec::from_iter(theirs.chain(last)), now) != now.book.game().winner()
}

/// Who would have won with these deeds in place of the last.
fn winner_with(deeds: &[Deed], now: Situation) -> Option<usize> {
    let (_, earlier) = now.book.ledger().calls().split_last()?;
    now.book.supposing(earlier.iter().map(|call| &call.deed).chain(deeds)).ok()?.winner()
}
