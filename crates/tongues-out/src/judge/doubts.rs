//! Pugs that may have been won. None is scored until it is plainly seen, or the players say so.

use rules::Color;
use serde::{Deserialize, Serialize};

use super::takes::Fate;
use super::{Choice, Decision, Situation, Topic, TurnJudge};
use crate::Deed;

/// Nobody remembers a pug for longer than this many rolls.
const ROLLS_TO_ANSWER: u8 = 3;

/// A pug that a player may have won unseen.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Claim {
    pub player: usize,
    /// On whose parklet it stood.
    pub owner: Option<usize>,
    /// Only the count of the middle speaks for it.
    pub is_counted: bool,
    rolls_since: u8,
}

impl TurnJudge {
    pub(super) fn claim(&mut self, player: usize, owner: Option<usize>, is_counted: bool) {
        self.doubtful = true;
        self.claims.push(Claim { player, owner, is_counted, rolls_since: 0 });
    }

    pub(super) fn age_claims(&mut self) {
        self.claims.iter_mut().for_each(|claim| claim.rolls_since += 1);
        self.overdue.extend(self.claims.extract_if(.., |claim| claim.rolls_since >= ROLLS_TO_ANSWER));
    }

    /// A pug that was missing from the middle is back.
    pub(super) fn withdraw_a_count(&mut self) {
        let counted = |claims: &[Claim]| claims.iter().rposition(|claim| claim.is_counted);
        if let Some(last) = counted(&self.claims) {
            self.claims.remove(last);
        } else if let Some(last) = counted(&self.overdue) {
            self.overdue.remove(last);
        }
    }

    /// The player has been given a pug on better evidence, so it must not be given again.
    pub(super) fn drop_a_claim_of(&mut self, player: usize) {
        if let Some(index) = self.claims.iter().rposition(|claim| claim.player == player && claim.is_counted) {
            self.claims.remove(index);
            self.census.scored(1);
        }
    }

    /// Keeps the oldest claim asked, whenever nothing else is.
    pub(super) fn raise_a_claim(&mut self) -> Option<Decision> {
        let topic = self.claims.first().map(|claim| Topic::WonAPug { player: claim.player });
        self.asked.take_if(|asked| asked.is_a_claim() && Some(asked.question.topic) != topic);
        let topic = topic.filter(|_| self.asked.is_none())?;
        Some(self.ask(topic, vec![Choice::Won(true), Choice::Won(false)], None, None))
    }

    pub(super) fn settle_a_claim(&mut self, was_won: bool) -> Vec<Decision> {
        self.asked = None;
        let Some(Claim { player, owner, is_counted, .. }) = self.claims.drain(..self.claims.len().min(1)).next() else {
            return Vec::new();
        };
        if !was_won {
            return Vec::new();
        }
        self.census.scored(is_counted.into());
        self.squeezes.retain(|squeeze| !(squeeze.waits && squeeze.player == player));
        vec![Decision::Play(Deed::Keep { player, owner })]
    }

    /// Whether this colour is on the dice only by a guess.
    pub(super) fn is_guessed(&self, color: &Color) -> bool {
        self.guessed.as_ref().is_some_and(|(colors, _)| colors.contains(color))
    }

    /// Calls the waiting squeezes that are no longer in doubt. If the dice still hold one up, it asks for them again.
    pub(super) fn release(&mut self, now: Situation) -> Vec<Decision> {
        let (mut decisions, mut is_held_up) = (Vec::new(), false);
        for index in 0..self.squeezes.len() {
            let squeeze = &self.squeezes[index];
            match squeeze.color.best().filter(|_| squeeze.waits && squeeze.color.is_sure()).cloned() {
                Some(color) if self.is_guessed(&color) => is_held_up = true,
                Some(color) => {
                    let call = now.book.ledger().calls().len() + decisions.len();
                    decisions.push(self.call_waiting(index, &color, call, now));
                }
                None => {}
            }
        }
        let is_just_asked = self.asked.is_some() && now.book.ledger().latest_t() == now.t;
        if let Some((_, asked)) = self.guessed.clone().filter(|_| is_held_up && !is_just_asked) {
            decisions.push(Decision::Ask(self.asked.insert(asked).question.clone()));
        }
        decisions
    }

    /// Where the pug of a waiting squeeze is put shows whether it matched.
    pub(super) fn put_down_waiting(&mut self, index: usize, is_kept: bool, now: Situation) -> Vec<Decision> {
        let (squeeze, call) = (&self.squeezes[index], now.book.ledger().calls().len());
        let fits = |color: &&Color| super::pugs::is_on_dice(color, now) == is_kept;
        let Some(color) = squeeze.color.candidates().iter().find(fits).cloned() else { return Vec::new() };
        let pug = squeeze.pug;
        if is_kept {
            self.asked.take_if(|asked| asked.pug == Some(pug));
            self.takes.note(call, Fate::Delivered);
        } else if let Some(asked) = self.asked.as_mut().filter(|asked| asked.pug == Some(pug)) {
            asked.call = Some(call);
        }
        vec![self.call_waiting(index, &color, call, now)]
    }

    fn call_waiting(&mut self, index: usize, color: &Color, call: usize, now: Situation) -> Decision {
        if super::pugs::is_on_dice(color, now) {
            self.drop_a_claim_of(self.squeezes[index].player);
        }
        let squeeze = &mut self.squeezes[index];
        (squeeze.waits, squeeze.call) = (false, Some(call));
        Decision::Play(squeeze.showing(color))
    }
}
