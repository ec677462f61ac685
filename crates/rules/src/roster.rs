//! Who is playing, and in which order.

use super::Illegal;

/// A player, numbered from 0 in the order of joining. The number is kept when others leave.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Player(pub usize);

/// The players of a game. Turns go round in the order of their numbers.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Roster {
    present: Vec<bool>,
    most: usize,
}

impl Roster {
    const FEWEST: usize = 2;

    pub(super) fn new(players: usize, most: usize) -> Result<Self, Illegal> {
        match players {
            ..Self::FEWEST => Err(Illegal::TooFewPlayers),
            _ if players > most => Err(Illegal::TooManyPlayers(most)),
            _ => Ok(Self { present: vec![true; players], most }),
        }
    }

    /// One player, whom nobody can join.
    pub(super) fn alone() -> Self {
        Self { present: vec![true], most: 1 }
    }

    /// Those who are still playing, in turn order.
    pub fn players(&self) -> impl Iterator<Item = Player> {
        (0..self.present.len()).map(Player).filter(|&player| self.contains(player))
    }

    /// Whether this player has joined and not left.
    pub fn contains(&self, player: Player) -> bool {
        self.present.get(player.0) == Some(&true)
    }

    /// Whose turn follows this player's.
    pub fn after(&self, player: Player) -> Player {
        self.players().find(|&other| other > player).or_else(|| self.players().next()).unwrap_or(player)
    }

    pub(super) fn check(&self, player: Player) -> Result<(), Illegal> {
        if self.contains(player) { Ok(()) } else { Err(Illegal::NoSuchPlayer) }
    }

    pub(super) fn join(&mut self) -> Result<Player, Illegal> {
        if self.players().count() == self.most {
            return Err(Illegal::TooManyPlayers(self.most));
        }
        self.present.push(true);
        Ok(Player(self.present.len() - 1))
    }

    pub(super) fn leave(&mut self, player: Player) -> Result<(), Illegal> {
        self.check(player)?;
        if self.players().count() <= Self::FEWEST {
            return Err(Illegal::TooFewPlayers);
        }
        self.present[player.0] = false;
        Ok(())
    }
}
