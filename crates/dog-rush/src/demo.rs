//! A whole simulated game, offered as a camera.

use engine::Demo;
use engine::judge::Caller;
use rules::Dog;
use sim::Random;

use super::DogRush;
use super::sim::LeadsTable;
use super::sim::game::{Reach, ReachKind, Rounds};

/// The children play on until the referee names a winner.
const MOST_ROUNDS: usize = 60;

pub(super) fn film(seed: u64) -> Demo<DogRush> {
    let (rng, (players, seats)) = (&mut Random::new(seed), engine::demo_children());
    let calls: Vec<Dog> = (0..MOST_ROUNDS).map(|_| rng.pick(&Dog::ALL)).collect();
    let rounds = calls.iter().map(|&called| round(rng, called)).collect();
    let film = Rounds::film(LeadsTable::homely(rng), &seats, rounds, 20.0, rng);
    Demo { source: Box::new(film), players, caller: Caller::List(calls) }
}

/// One child pulls, usually rightly, and the other often just after.
fn round(rng: &mut Random, called: Dog) -> Vec<Reach> {
    let (player, mut others) = (rng.below(2), Dog::ALL.into_iter().filter(|&dog| dog != called).collect::<Vec<_>>());
    rng.shuffle(&mut others);
    let first =
        Reach { player, dog: if rng.odds(0.8) { called } else { others[0] }, delay_s: 0.0, kind: ReachKind::Pull };
    let kind = rng.pick(&[ReachKind::Pull, ReachKind::Hover]);
    let second = Reach { player: 1 - player, dog: others[1], delay_s: rng.between(0.2, 0.5), kind };
    if rng.odds(0.6) { vec![first, second] } else { vec![first] }
}
