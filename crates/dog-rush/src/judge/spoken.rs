//! Tells a dog that is called aloud from one that is only talked about, and a pull that did not wait for it.

use engine::judge::{Judge, Said};
use rules::Dog;

use super::first_pull::FirstPull;
use super::{Choice, Decision, Remark, RoundJudge, RoundState, Situation, Unknown};
use crate::{Deed, VoidReason};

/// A colour that is said between rounds is a call if the leads are held up or dropped this soon after.
const CALL_HOLDS_S: f64 = 5.0;
/// Sound and picture may be this far out of step.
const OUT_OF_STEP_S: f64 = 0.15;
/// A colour that comes later than this after the pull answers the referee's question.
const LATEST_CALL_S: f64 = 3.0;

impl RoundJudge {
    pub(super) fn hear(&mut self, said: Said<Dog>, now: Situation) -> Vec<Decision> {
        let standing = now.book.ledger().called();
        match self.round.clone() {
            RoundState::Over => {
                self.said = Some(said);
                Vec::new()
            }
            RoundState::Searching { landed_at, .. } if standing.is_some() && said.t > landed_at => Vec::new(),
            RoundState::Held | RoundState::Searching { .. } if standing != Some(said.goal) => {
                self.said = Some(said);
                vec![Decision::HeardGoal(said)]
            }
            RoundState::Asking { pull, question } if question.topic.unknown == Unknown::WhichCall => {
                self.foul_if_before(said, &pull).unwrap_or_else(|| self.answer(&Choice::Dog(said.goal), now))
            }
            _ => Vec::new(),
        }
    }

    /// The call that came just before the round was seen to begin.
    pub(super) fn early_call(&mut self, now: Situation) -> Option<Decision> {
        let between_rounds = matches!(self.round, RoundState::Over);
        let said = self.said.take().filter(|said| between_rounds && now.t - said.t < CALL_HOLDS_S);
        said.filter(|said| Some(said.goal) != now.book.ledger().called()).map(Decision::HeardGoal)
    }

    /// Like a pull before the landing, one before the call voids the round.
    pub(super) fn foul_if_before(&mut self, said: Said<Dog>, pull: &FirstPull) -> Option<Vec<Decision>> {
        if !said.first_try || !(OUT_OF_STEP_S..LATEST_CALL_S).contains(&(said.t - pull.at_s())) {
            return None;
        }
        self.round = RoundState::Over;
        let foul = pull.surely_by().map_or(Deed::Void { reason: VoidReason::Agreed }, |player| Deed::Foul { player });
        Some(vec![Decision::Say(Remark::PulledBeforeCall), Decision::Play(foul)])
    }
}
