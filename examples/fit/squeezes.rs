//! Whatever looks like a tongue in a lively game, look by look until it is believed.

use anyhow::Result;
use base::seat::Seat;
use base::source::Delivery;
use engine::tracking::Tracker;
use sim::Chance;
use tongues_out::observation::{Place, Watch};
use tongues_out::sim::game::Shown;
use tongues_out::tracking::{Story, TurnTracker};

use crate::cases::Case;
use crate::tables::{Lively, Tables};

/// A stream that stutters may show a tongue for this long after it went in.
const LATE_S: f32 = 0.35;
/// How often the hand's way to the pug is supposed to have been lost, beyond what the simulator loses.
const LOST: f32 = 0.1;

pub fn on_table(tables: &Tables, seed: u64) -> Result<Vec<Case>> {
    let Lively { seats, profile, mut film, truth } = tables.turns(seed)?;
    let (mut tracker, mut cases, mut chance) = (TurnTracker::new(profile).hesitant(), Vec::new(), Chance::new(seed));
    tracker.watch(Watch::Seats(seats.clone()));
    while let Delivery::Frame(frame) = film.read()? {
        tracker.observe(&frame)?;
        for (at, stories) in tracker.tongues_weighed_at(frame.t) {
            let is_it = |shown: &&Shown| {
                (shown.during_s.start..shown.during_s.end + LATE_S).contains(&(frame.t as f32))
                    && shown.at.distance(at) < 1.3 * shown.pug_px
            };
            let shown = truth.shown.iter().find(is_it);
            let is_true = |story: &Story| shown.is_some_and(|shown| fits(story, shown, &seats));
            // Each look counts again as if heads had hidden the parklets all along, as they often do.
            for shows_parklets in [true, false] {
                let is_lost = chance.odds(LOST);
                let is_known = |story: &&Story| {
                    story.spot.is_none()
                        || ((shows_parklets || story.place == Place::Middle) && !(is_lost && is_true(story)))
                };
                let known: Vec<&Story> = stories.iter().filter(is_known).collect();
                // A squeeze whose true story was not thought of is still a squeeze.
                let is_untold = shown.is_some() && !known.iter().any(|story| is_true(story));
                let is_seen = known.iter().any(|story| story.spot.is_some() && is_true(story));
                let told = known.iter().map(|story| {
                    (story.signs.clone(), is_untold || (is_true(story) && story.spot.is_some() == is_seen))
                });
                cases.extend((!known.is_empty()).then(|| Case::new(seed, told.chain([(Vec::new(), shown.is_none())]))));
            }
        }
    }
    Ok(cases)
}

fn fits(story: &Story, shown: &Shown, seats: &[Seat]) -> bool {
    match story.spot {
        Some(spot) => spot.distance(shown.from) < 0.45 * shown.pug_px,
        None => shown.owner.is_some_and(|owner| story.place == Place::Parklet(seats[owner])),
    }
}
