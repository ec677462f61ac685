//! A whole simulated game, offered as a camera.

use anyhow::Result;

use super::Chance;
use crate::games::dog_rush;
use crate::games::dog_rush::sim::game::{Reach, ReachKind};
use crate::games::tongues_out;

use crate::rules::{Dog, GameKind};
use crate::seat::Seat;
use crate::source::Source;

/// The children play on until the referee names a winner.
const MOST_ROUNDS: usize = 60;

/// What a referee would be told before a real game, and nothing of the simulator's truth.
pub struct Demo {
    /// Delivers frames as fast as they are read.
    pub source: Box<dyn Source>,
    pub players: Vec<(String, Seat)>,
    /// The colour called at each drop.
    pub calls: Vec<Dog>,
}

pub fn start(game: GameKind, seed: u64) -> Result<Demo> {
    let mut chance = Chance::new(seed);
    let seats = [9, 3].map(Seat::try_from).into_iter().collect::<Result<Vec<_>, _>>().map_err(anyhow::Error::msg)?;
    let players = ["Ana", "Ben"].map(String::from).into_iter().zip(seats.iter().copied()).collect();
    Ok(match game {
        GameKind::DogRush => {
            let calls: Vec<Dog> = (0..MOST_ROUNDS).map(|_| chance.pick(&Dog::ALL)).collect();
            let rounds = calls.iter().map(|&called| round(&mut chance, called)).collect();
            let film = dog_rush::sim::game::Game::film(
                dog_rush::sim::Table::homely(&mut chance),
                &seats,
                rounds,
                20.0,
                &mut chance,
            );
            Demo { source: Box::new(film), players, calls }
        }
        GameKind::TonguesOut => {
            let film = tongues_out::sim::game::Game::film(
                tongues_out::sim::Table::homely(&mut chance, &seats),
                15.0,
                &mut chance,
            );
            Demo { source: Box::new(film), players, calls: Vec::new() }
        }
    })
}

/// One child pulls, usually rightly, and the other often just after.
fn round(chance: &mut Chance, called: Dog) -> Vec<Reach> {
    let (player, mut others) = (chance.below(2), Dog::ALL.into_iter().filter(|&dog| dog != called).collect::<Vec<_>>());
    chance.shuffle(&mut others);
    let first =
        Reach { player, dog: if chance.odds(0.8) { called } else { others[0] }, delay_s: 0.0, kind: ReachKind::Pull };
    let kind = chance.pick(&[ReachKind::Pull, ReachKind::Hover]);
    let second = Reach { player: 1 - player, dog: others[1], delay_s: chance.between(0.2, 0.5), kind };
    if chance.odds(0.6) { vec![first, second] } else { vec![first] }
}
