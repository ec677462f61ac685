//! The stays of fingers at each ball in a lively game, frame by frame until just after the first pull.

use anyhow::Result;
use base::source::Delivery;
use dog_rush::observation::Watch;
use dog_rush::tracking::RoundTracker;
use dog_rush::tracking::grip::{Grip, GripFeature};
use engine::tracking::Tracker;

use super::cases::Case;
use crate::tables::{Lively, Tables};

/// A pull is too young to show for this long, and the fingers have left the ball's place after this long.
const YOUNG_S: f64 = 0.15;
const LEFT_S: f64 = 0.5;
/// By then the race has been judged, and other balls are being dragged about.
const JUDGED_S: f64 = 0.9;

pub fn on_table(tables: &Tables, seed: u64) -> Result<Vec<Case<GripFeature>>> {
    let Lively { seats, profile, mut film, truth } = tables.rounds(seed)?;
    let (mut tracker, mut cases) = (RoundTracker::new(profile), Vec::new());
    tracker.watch(Watch::Seats(seats.clone()));
    while let Delivery::Frame(frame) = film.read()? {
        tracker.observe(&frame)?;
        let round = truth.iter().find(|round| (round.during_s.start..round.pulls[0].1 + JUDGED_S).contains(&frame.t));
        let Some(round) = round else { continue };
        for stays in tracker.grips().chunk_by(|one, other| one.0.ball == other.0.ball) {
            let Grip { home, width, .. } = stays[0].0;
            let pull = round.pulls.iter().find(|(_, at_s, ball)| frame.t > *at_s && ball.distance(home) < 0.6 * width);
            if pull.is_some_and(|(_, at_s, _)| frame.t < at_s + YOUNG_S) {
                continue;
            }
            let is_the_pull = |grip: &Grip| {
                pull.is_some_and(|&(reach, at_s, _)| {
                    grip.hand().seat(&seats).best() == Some(&seats[reach.player])
                        && (at_s - YOUNG_S..at_s + LEFT_S).contains(&grip.until_s)
                })
            };
            let hypotheses = stays.iter().map(|(grip, features)| (features.clone(), is_the_pull(grip)));
            cases.push(Case::new(
                seed,
                hypotheses.chain([(Vec::new(), !stays.iter().any(|stay| is_the_pull(&stay.0)))]),
            ));
        }
    }
    Ok(cases)
}
