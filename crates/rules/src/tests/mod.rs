//! A case for each sentence of the rules that concerns the score or the turn.

mod dog_rush;
mod tongues_out;

use proptest::test_runner::{Config, RngSeed};

use super::Player;

const ANA: Player = Player(0);
const BEN: Player = Player(1);
const CAL: Player = Player(2);

fn seeded() -> Config {
    Config { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
