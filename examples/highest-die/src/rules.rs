//! The rules, and what goes into the journal.

use anyhow::{Result, bail, ensure};
use engine::Never;
use engine::journal::{self, Rules, Ruling, Seating, Verdict};
use rules::Illegal;
use serde::{Deserialize, Serialize};

use super::HighestDie;

pub const POINTS_TO_WIN: u8 = 3;

/// There are no house rules.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Variant {}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Deed {
    Roll {
        player: usize,
        pips: u8,
    },
    #[serde(untagged)]
    Seating(Seating),
}

impl From<Seating> for Deed {
    fn from(seating: Seating) -> Self {
        Self::Seating(seating)
    }
}

impl journal::Deed<Never> for Deed {
    fn seating(&self) -> Option<&Seating> {
        if let Self::Seating(seating) = self { Some(seating) } else { None }
    }
}

impl Rules for HighestDie {
    const NAME: &str = "highest-die";

    type Variant = Variant;
    type Deed = Deed;
    type Goal = Never;

    fn start(players: usize, _: &Variant) -> Result<Self> {
        ensure!(players >= 2, Illegal::TooFewPlayers);
        Ok(Self { points: vec![0; players], rolls: Vec::new() })
    }

    fn play(&self, deed: &Deed) -> Result<(Self, Verdict)> {
        let &Deed::Roll { player, pips } = deed else { bail!("nobody may join or leave during this game") };
        ensure!(self.winner().is_none(), Illegal::GameOver);
        ensure!(player == self.turn(), Illegal::OutOfTurn);
        ensure!((1..=6).contains(&pips), "a die shows 1 to 6");
        let mut game = self.clone();
        game.rolls.push(pips);
        if game.rolls.len() < game.points.len() {
            return Ok((game, Verdict { ruling: Ruling::Rolled, player: Some(player), next: Some(player + 1) }));
        }
        let rolls = std::mem::take(&mut game.rolls);
        let highest: Vec<_> =
            (0..rolls.len()).filter(|&roller| rolls.iter().all(|&other| other <= rolls[roller])).collect();
        let mut verdict = Verdict { ruling: Ruling::Void, player: None, next: Some(0) };
        if let [alone] = highest[..] {
            game.points[alone] += 1;
            verdict.rule(Ruling::Right, alone);
        }
        Ok((game, verdict))
    }

    fn score(&self, player: usize) -> u8 {
        self.points.get(player).copied().unwrap_or(0)
    }

    fn turn(&self) -> usize {
        self.rolls.len()
    }

    fn winner(&self) -> Option<usize> {
        self.points.iter().position(|&points| points == POINTS_TO_WIN)
    }

    fn is_playing(&self, player: usize) -> bool {
        player < self.points.len()
    }
}
