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
use sim::film::{HESITATION_S, OBEDIENCE};

use super::Args;
use super::play::{Outcome, note, options};
use crate::tables::{PER_TABLE, Tables};

const PATIENCE_S: f32 = 12.0;

pub fn rounds(args: &Args, seed: u64) -> Result<Vec<Outcome>> {
    first_rounds(&args.tables, seed, PER_TABLE)
}

fn first_rounds(tables: &Tables, seed: u64, count: usize) -> Result<Vec<Outcome>> {
    let rng = &mut Random::new(seed);
    let (table, seats, profile) = tables.set_for_rounds(rng)?;
    let round = |number: usize| {
        let reaches = Reach::any_round(rng, seats.len());
        let (first, fps) = (reaches[0], tables.fps.unwrap_or(30.0));
        let mut film = Rounds::film(table.clone(), &seats, vec![reaches], fps, rng).lively(&seats, rng);
        film.script.game.patience_s = PATIENCE_S;
        let options = Options::<DogRush> { caller: Caller::List(vec![first.dog]), ..options(&seats, profile.clone()) };
        let mut session = Session::start(options, Some(DogRush::tracker(&profile)?))?;
        let (obeys, delay_s, mut was_asked) =
            (rng.odds(OBEDIENCE), rng.between(HESITATION_S[0], HESITATION_S[1]), false);
        let outcome = 'film: loop {
            let Delivery::Frame(frame) = film.read()? else { break if was_asked { "asked" } else { "missed" } };
            session.step(&frame)?;
            for announcement in session.take_announcements() {
                match announcement.news {
                    News::Remarked(Remark::PullItOut(player)) if player == first.player && obeys => {
                        film.script.game.pull_out(player, first.dog, delay_s);
                    }
                    News::Remarked(Remark::WaveIfFirst) if obeys => film.script.game.wave(first.player, delay_s),
                    News::Asked(_) => was_asked = true,
                    News::Played(Call { outcome, .. }) => match (outcome.ruling, outcome.player) {
                        (Ruling::Right, Some(player)) if player == first.player => {
                            break 'film if was_asked { "right, after a prompt" } else { "right" };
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
    (0..count).map(round).collect()
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct Flags {
        #[command(flatten)]
        tables: Tables,
    }

    fn assert_right_or_asked(seed: u64) {
        let (_, outcome) = first_rounds(&Flags::parse_from(["lab", "--fps", "20"]).tables, seed, 1).unwrap()[0];
        assert!(outcome == "asked" || outcome.starts_with("right"), "{outcome}");
    }

    /// In this round two knuckles pass for balls, and leave with their hand before anyone pulls.
    #[test]
    fn a_hand_that_points_while_the_leads_are_read_loses_no_round() {
        assert_right_or_asked(7_300_032);
    }

    /// In this round the ball's place is never seen empty, but the ball turns up elsewhere.
    #[test]
    fn a_ball_that_nobody_saw_go_loses_no_round() {
        assert_right_or_asked(7_400_010);
    }
}
