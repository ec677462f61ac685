use std::io::Write;

use anyhow::Result;
use base::source::{Delivery, Source};
use dog_rush::DogRush;
use dog_rush::observation::{Observation, Watch};
use dog_rush::sim::game::Rounds;
use dog_rush::tracking::RoundTracker;
use engine::judge::Judging;
use engine::tracking::Tracker;
use rayon::prelude::*;
use rules::Dog;
use sim::Random;
use vision::Reading;

use super::Args;

pub fn measure(args: &Args, out: &mut dyn Write) -> Result<()> {
    for &gap_ms in &args.gaps {
        let rounds = (0..args.count).into_par_iter().map(|round| race(args, args.seed + 1000 * gap_ms + round, gap_ms));
        let outcomes: Vec<&str> = rounds.collect::<Result<_>>()?;
        let counts = ["first", "first, dog asked", "asked", "second", "wrong dog", "missed"]
            .map(|kind| format!("{kind} {}", outcomes.iter().filter(|&&outcome| outcome == kind).count()));
        writeln!(out, "{gap_ms:>3} ms: {}", counts.join(", "))?;
    }
    Ok(())
}

/// Which of two pullers is named.
fn race(args: &Args, seed: u64, gap_ms: u64) -> Result<&'static str> {
    let (mut film, seats) =
        Rounds::race(&mut Random::new(seed), gap_ms as f32 / 1000.0, args.tables.fps.unwrap_or(30.0));
    let mut tracker = RoundTracker::new(DogRush::default_profile()).after_the_drop();
    tracker.watch(Watch::Seats(seats.clone()));
    while let Delivery::Frame(frame) = film.read()? {
        for observation in tracker.observe(&frame)? {
            let Observation::Pulled(pulls) = observation else { continue };
            let first = &pulls.pulls[0];
            return Ok(match first.by {
                _ if pulls.pulls[1..].iter().any(|later| first.ties_with(later)) => "asked",
                Reading::Sure(seat) if seat == seats[0] => match first.dog {
                    Reading::Sure(dog) if dog != Dog::Red => "wrong dog",
                    Reading::Sure(_) => "first",
                    _ => "first, dog asked",
                },
                Reading::Sure(_) => "second",
                _ => "asked",
            });
        }
    }
    Ok("missed")
}
