//! What a session puts in the log. Players go by number, since the log outlasts a deleted name.

use tracing::{debug, info, warn};

use crate::Game;
use crate::narrator::{News, Trouble};

pub(super) fn news<G: Game>(news: &News<G>, t: f64) {
    match news {
        News::Started { resumed } => info!(game = G::NAME, resumed, release = env!("CARGO_PKG_VERSION"), "match"),
        News::Played(call) => info!(t, ruling = ?call.outcome.ruling, player = call.outcome.player, "call"),
        News::Corrected { index, .. } => info!(t, index, "correction"),
        News::Undone => info!(t, "undo"),
        News::Redone => info!(t, "redo"),
        News::Asked(question) => info!(t, topic = ?question.topic, "question"),
        News::Won(player) => info!(t, player, "win"),
        News::Interrupted(Trouble::Source(cause)) => warn!(t, %cause, "no picture"),
        News::Interrupted(Trouble::Picture(obstruction)) => warn!(t, ?obstruction, "useless picture"),
        News::Restored => info!(t, "picture restored"),
        News::Unsaved(cause) => warn!(t, %cause, "journal not written"),
        News::Saved => info!(t, "journal written again"),
        News::Refused(cause) => warn!(t, kind = cause.kind(), "command refused"),
        News::Remarked(remark) => debug!(t, ?remark, "remark"),
        News::Practice(begins) => info!(t, begins, "practice"),
        News::Seated(player, seat) => info!(t, player, %seat, "seat"),
        News::Turned => info!(t, "picture turned"),
        News::Called(_)
        | News::Step(_)
        | News::Wave(_)
        | News::CalledLate(_)
        | News::Paused(_)
        | News::Reply(_)
        | News::Guided(..)
        | News::Pointed(_) => {}
    }
}
