//! A whole simulated game, offered as a camera.

use anyhow::{Result, bail};

use crate::rules::{Dog, GameKind};
use crate::seat::Seat;
use crate::source::Source;

/// What a referee would be told before a real game, and nothing of the simulator's truth.
pub struct Demo {
    /// Delivers frames as fast as they are read.
    pub source: Box<dyn Source>,
    pub players: Vec<(String, Seat)>,
    /// The colour called at each drop.
    pub calls: Vec<Dog>,
}

pub fn start(game: GameKind, seed: u64) -> Result<Demo> {
    bail!("there is no simulated {game} for seed {seed} yet")
}
