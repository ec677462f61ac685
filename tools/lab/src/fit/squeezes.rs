//! Whatever looks like a tongue in a lively game, look by look until it is believed.

use anyhow::Result;
use base::seat::Seat;
use engine::tracking::Tracker;
use rayon::prelude::*;
use sim::Random;
use tongues_out::observation::{Watch, Zone};
use tongues_out::sim::game::Shown;
use tongues_out::tracking::{OriginHypothesis, SqueezeFeature};

use super::cases::Case;
use crate::evidence::is_kept_out;
use crate::evidence::turns::imagined::TurnNoise;
use crate::evidence::turns::{self, TurnRecord};
use crate::tables::Tables;

/// A stream that stutters may show a tongue for this long after it went in.
const LATE_S: f32 = 0.35;
/// How often the hand's way to the pug is supposed to have been lost, beyond what the simulator loses.
const LOST: f32 = 0.1;
const FIRST_UNRENDERED: u64 = 6_200_000;

/// Of one view: those to fit, and the rendered ones to keep out.
pub fn all(records: &[TurnRecord], is_from_the_edge: bool, unrendered: u64) -> Result<[Vec<Case<SqueezeFeature>>; 2]> {
    let (noise, tables) = (TurnNoise::of(records)?, Tables::unrendered(is_from_the_edge));
    let rendered = records.par_iter().filter(|record| record.is_from_the_edge == is_from_the_edge).map(cases);
    let rendered = rendered.collect::<Result<Vec<_>>>()?.into_iter().flatten();
    let (kept_out, mut fitted): (_, Vec<_>) = rendered.partition(|case| is_kept_out(case.table));
    let imagined = |seed: u64| cases(&turns::on_table(&tables, FIRST_UNRENDERED + seed, Some(noise.clone()))?);
    fitted.extend((0..unrendered).into_par_iter().map(imagined).collect::<Result<Vec<_>>>()?.into_iter().flatten());
    Ok([fitted, kept_out])
}

fn cases(record: &TurnRecord) -> Result<Vec<Case<SqueezeFeature>>> {
    let (TurnRecord { table: seed, seats, play: truth, .. }, (tracker, frames)) = (record, record.tracker()?);
    let (mut tracker, mut cases, mut rng) = (tracker.hesitant(), Vec::new(), Random::new(*seed));
    tracker.watch(Watch::Seats(seats.clone()));
    for frame in frames {
        tracker.observe(&frame)?;
        for (at, hypotheses) in tracker.tongues_weighed_at(frame.t) {
            let is_it = |shown: &&Shown| {
                (shown.during_s.start..shown.during_s.end + LATE_S).contains(&(frame.t as f32))
                    && shown.at.distance(at) < 1.3 * shown.pug_px
            };
            let shown = truth.shown.iter().find(is_it);
            let is_true = |hypothesis: &OriginHypothesis| shown.is_some_and(|shown| fits(hypothesis, shown, seats));
            // Each look counts again as if heads had hidden the parklets all along, as they often do.
            for shows_parklets in [true, false] {
                let is_lost = rng.odds(LOST);
                let is_known = |hypothesis: &&OriginHypothesis| {
                    hypothesis.spot.is_none()
                        || ((shows_parklets || hypothesis.place == Zone::Middle) && !(is_lost && is_true(hypothesis)))
                };
                let known: Vec<&OriginHypothesis> = hypotheses.iter().filter(is_known).collect();
                // A squeeze whose true hypothesis was not thought of is still a squeeze.
                let is_untold = shown.is_some() && !known.iter().any(|hypothesis| is_true(hypothesis));
                let is_seen = known.iter().any(|hypothesis| hypothesis.spot.is_some() && is_true(hypothesis));
                let told = known.iter().map(|hypothesis| {
                    (
                        hypothesis.features.clone(),
                        is_untold || (is_true(hypothesis) && hypothesis.spot.is_some() == is_seen),
                    )
                });
                cases
                    .extend((!known.is_empty()).then(|| Case::new(*seed, told.chain([(Vec::new(), shown.is_none())]))));
            }
        }
    }
    Ok(cases)
}

fn fits(hypothesis: &OriginHypothesis, shown: &Shown, seats: &[Seat]) -> bool {
    match hypothesis.spot {
        Some(spot) => spot.distance(shown.from) < 0.45 * shown.pug_px,
        None => shown.owner.is_some_and(|owner| hypothesis.place == Zone::Parklet(seats[owner])),
    }
}
