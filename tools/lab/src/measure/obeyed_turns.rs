//! Lively turns of Tongues Out! with children who wait for each call, and mostly roll or show again when asked.

use std::sync::Arc;

use anyhow::Result;
use engine::journal::Call;
use engine::narrator::News;
use engine::session::Session;
use sim::Random;
use sim::film::{HESITATION_S, OBEDIENCE};
use tongues_out::judge::{Remark, Topic};
use tongues_out::sim::game::Truth;
use tongues_out::tracking::TurnTracker;
use tongues_out::{Deed, TonguesOut};

use super::play::{Outcome, note, turn_options};
use crate::evidence::turns::imagined::{self, TurnNoise};
use crate::evidence::turns::next_frame;
use crate::tables::Tables;

/// With `noise` nothing is rendered.
pub fn turns(tables: &Tables, seed: u64, noise: Option<Arc<TurnNoise>>) -> Result<Vec<Outcome>> {
    let (seats, profile, mut film) = tables.staged_turns(seed, HESITATION_S[1])?;
    let (eyes, showing) = imagined::eyes(noise, &film.script.game, &profile, seed);
    let tracker = TurnTracker::with_eyes(eyes, profile.clone());
    let options = turn_options(&seats, profile, film.script.game.may_steal);
    let (mut session, rng) = (Session::start(options, Some(Box::new(tracker)))?, &mut Random::new(seed));
    // When it asked or owned up to something, and when a question was open.
    let (mut spoke_s, mut open_s) = (Vec::new(), Vec::new());
    loop {
        let frame = match &showing {
            Some(showing) => film.pose().map(|(t, solids)| showing.show(t, &film.script.game, &solids)).transpose()?,
            None => next_frame(&mut film)?,
        };
        let Some(frame) = frame else { break };
        session.step(&frame)?;
        let (t, game) = (frame.t as f32 * film.tempo, &mut film.script.game);
        for announcement in session.take_announcements() {
            let again = match announcement.news {
                News::Remarked(Remark::RollAgain) => Some(true),
                News::Asked(question) => matches!(question.topic, Topic::WhichTongue { .. }).then_some(false),
                News::Remarked(_) => None,
                _ => continue,
            };
            spoke_s.push(t);
            if let Some(is_a_roll) = again.filter(|_| rng.odds(OBEDIENCE)) {
                game.again(rng, t, is_a_roll);
            }
        }
        open_s.extend(session.board().question.map(|_| t));
    }
    let (truth, calls) = (&film.script.game.truth, session.book().ledger().calls());
    let turns = Vec::from_iter(truth.chunk_by(|_, (_, next)| matches!(next, Truth::Reveal { .. })));
    let outcome = |(number, turn): (usize, &&[_])| {
        let deeds: &[(std::ops::Range<f32>, Truth)] = turn;
        let during_s = deeds[0].0.start..turns.get(number + 1).map_or(f32::MAX, |next| next[0].0.start);
        let own = Vec::from_iter(calls.iter().filter(|call| during_s.contains(&(call.t as f32 * film.tempo))));
        let is_right = own.len() == deeds.len() && own.iter().zip(deeds).all(|(call, (_, deed))| is_of(call, deed));
        let end_s = during_s.end.min(deeds[deeds.len() - 1].0.end + HESITATION_S[1]);
        let is_open = open_s.iter().any(|t| (end_s - 0.2..during_s.end).contains(t));
        // What was missed is owned up to at the next roll.
        let has_spoken = |more_s: f32| spoke_s.iter().any(|t| (during_s.start..during_s.end + more_s).contains(t));
        let outcome = match (is_right, is_open) {
            (_, true) => "asked",
            (true, _) if has_spoken(0.0) => "right after a prompt",
            (true, _) => "right",
            _ if has_spoken(3.0) => "wrong or missed, with a prompt or remark",
            _ => "wrong or missed in silence",
        };
        if outcome.starts_with("wrong") {
            let said = Vec::from_iter(own.iter().map(|call| (call.t as f32 * film.tempo, &call.deed)));
            note(format!("{seed}, turn {number}: {outcome}; {deeds:.1?} as {said:.1?}"));
        }
        ("turns", outcome)
    };
    Ok(turns.iter().enumerate().map(outcome).collect())
}

fn is_of(call: &Call<TonguesOut>, truth: &Truth) -> bool {
    match (&call.deed, truth) {
        (Deed::Roll { player, dice: [a, b] }, Truth::Roll { player: by, colors }) => {
            player == by && [[a, b], [b, a]].contains(&colors.each_ref())
        }
        (Deed::Reveal { color, .. }, Truth::Reveal { color: shown, .. }) => color == shown,
        _ => false,
    }
}
