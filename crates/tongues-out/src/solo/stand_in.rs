//! The child's arm plays for both, so it tells nothing of whose turn it is.

use engine::journal::{Rules, Ruling};
use engine::judge::Situation;
use vision::Reading;

use crate::observation::{Observation, Zone};
use crate::{Deed, TonguesOut};

/// An observation as the judge is to take it. In any other match it is unchanged.
pub fn as_played(observation: &Observation, now: Situation<TonguesOut>) -> Observation {
    let mut played = observation.clone();
    if now.book.setup().alone().is_none() {
        return played;
    }
    let (ledger, seat_of) = (now.book.ledger(), |player: usize| now.book.ledger().players()[player].seat);
    match &mut played {
        // With no arm to go by, the judge goes by the turn.
        Observation::Rolled { by, .. } | Observation::Revealed { by, .. } => *by = Reading::Absent,
        Observation::Handled { by, .. } => *by = Reading::Sure(seat_of(now.book.game().turn())),
        // A pug that is carried out of sight is reported on the parklet of the arm that took it.
        Observation::PutDown { pug, to: to @ Zone::Parklet(_), .. } => {
            let is_seen_there = now.view.pugs.iter().any(|(other, zone, _)| other == pug && zone == to);
            let calls = || ledger.calls().iter().rev().filter(|call| call.outcome.ruling != Ruling::Ignored);
            let is_of_it = |deed: &Deed| matches!(deed, Deed::Reveal { pug: Some(id), .. } if *id == pug.0);
            let take = calls().find(|call| is_of_it(&call.deed)).filter(|call| call.outcome.ruling == Ruling::Take);
            if let Some(player) =
                take.or(calls().next()).and_then(|call| call.outcome.player).filter(|_| !is_seen_there)
            {
                *to = Zone::Parklet(seat_of(player));
            }
        }
        _ => {}
    }
    played
}
