//! Lively rounds of Dog Rush with children who wait for the verdict, and mostly do as they are asked.

use anyhow::Result;
use base::source::{Delivery, Source};
use dog_rush::DogRush;
use dog_rush::judge::Remark;
use dog_rush::sim::game::{Reach, Rounds};
use engine::journal::{Call, Ruling};
use engine::judge::{Caller, Judging};
use engine::narrator::News;
use engine::session::{Options, Session};
use sim::Random;

use super::Args;
use super::play::{Outcome, note, options};
use crate::tables::PER_TABLE;

const OBEDIENCE: f32 = 0.9;
const PATIENCE_S: f32 = 8.0;

pub fn rounds(args: &Args, seed: u64) -> Result<Vec<Outcome>> {
    let rng = &mut Random::new(seed);
    let (table, seats, profile) = args.tables.set_for_rounds(rng)?;
    let round = |number: usize| {
        let reaches = Reach::any_round(rng, seats.len());
        let (first, fps) = (reaches[0], args.tables.fps.unwrap_or(30.0));
        let mut film = Rounds::film(table.clone(), &seats, vec![reaches], fps, rng).lively(&seats, rng);
        film.script.game.patience_s = PATIENCE_S;
        let options = Options::<DogRush> { caller: Caller::List(vec![first.dog]), ..options(&seats, profile.clone()) };
        let mut session = Session::start(options, Some(DogRush::tracker(&profile)?))?;
        let (mut obeys, delay_s, mut was_asked) = (rng.odds(OBEDIENCE), rng.between(0.8, 2.0), false);
        let outcome = 'film: loop {
            let Delivery::Frame(frame) = film.read()? else { break if was_asked { "asked" } else { "missed" } };
            session.step(&frame)?;
            for announcement in session.take_announcements() {
                match announcement.news {
                    News::Remarked(Remark::PullItOut(player))
                        if player == first.player && std::mem::take(&mut obeys) =>
                    {
                        film.script.game.pull_out(player, first.dog, delay_s);
                    }
                    News::Asked(_) => was_asked = true,
                    News::Played(Call { outcome, .. }) => match (outcome.ruling, outcome.player) {
                        (Ruling::Right, Some(player)) if player == first.player => {
                            break 'film if was_asked { "right, by a lead pulled out" } else { "right" };
                        }
                        (Ruling::Void, None) => break 'film if was_asked { "asked" } else { "void" },
                        _ => break 'film "wrong",
                    },
                    _ => {}
                }
            }
        };
        if outcome != "right" {
            note(format!("{seed}, round {number}: {outcome} {:?}", session.board().question.map(|it| it.text)));
        }
        Ok(("rounds", outcome))
    };
    (0..PER_TABLE).map(round).collect()
}
