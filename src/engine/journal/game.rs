//! Either game's rules, spoken to in the journal's terms.

use anyhow::{Result, bail};

use super::{Deed, Outcome, Ruling, Setup, VoidReason};
use crate::rules::tongues_out::Place;
use crate::rules::{GameKind, Illegal, Player, Roster, dog_rush, tongues_out};

#[derive(Debug, Clone, PartialEq)]
pub enum Game {
    DogRush(dog_rush::Game),
    TonguesOut(tongues_out::Game),
}

impl Game {
    pub fn start(setup: &Setup) -> Result<Self, Illegal> {
        let players = setup.players.len();
        Ok(match setup.game {
            GameKind::DogRush => {
                let mut game = dog_rush::Game::new(players)?.with_dogs(&setup.dogs)?;
                for &(player, bones) in &setup.head_starts {
                    game = game.with_head_start(Player(player), bones)?;
                }
                Self::DogRush(if setup.touch_s.is_some() { game.with_touch() } else { game })
            }
            GameKind::TonguesOut => {
                let game = tongues_out::Game::new(players)?;
                Self::TonguesOut(if setup.steal { game.with_stealing() } else { game })
            }
        })
    }

    pub fn roster(&self) -> &Roster {
        match self {
            Self::DogRush(game) => game.roster(),
            Self::TonguesOut(game) => game.roster(),
        }
    }

    /// The player's bones or pugs.
    pub fn score(&self, player: usize) -> u8 {
        match self {
            Self::DogRush(game) => game.bones(Player(player)),
            Self::TonguesOut(game) => game.pugs(Place::Parklet(Player(player))),
        }
    }

    pub fn turn(&self) -> usize {
        match self {
            Self::DogRush(game) => game.turn().0,
            Self::TonguesOut(game) => game.turn().0,
        }
    }

    pub fn winner(&self) -> Option<usize> {
        let winner = match self {
            Self::DogRush(game) => game.winner(),
            Self::TonguesOut(game) => game.winner(),
        };
        winner.map(|player| player.0)
    }

    /// The game after `deed`. `players` counts everyone who has joined before it.
    pub(super) fn play(&self, deed: &Deed, players: usize) -> Result<(Self, Outcome)> {
        let mut outcome = self.unchanged(players);
        let game = match self {
            Self::DogRush(game) => Self::DogRush(play_dog_rush(game.clone(), deed, &mut outcome)?),
            Self::TonguesOut(game) => Self::TonguesOut(play_tongues_out(game.clone(), deed, &mut outcome)?),
        };
        let Outcome { scores, winner, .. } = game.unchanged(players + usize::from(outcome.ruling == Ruling::Joined));
        Ok((game, Outcome { scores, winner, ..outcome }))
    }

    /// The outcome of a deed that counts for nothing.
    pub(super) fn unchanged(&self, players: usize) -> Outcome {
        let scores = (0..players).map(|player| self.score(player)).collect();
        Outcome { ruling: Ruling::Ignored, player: None, scores, next: None, winner: self.winner() }
    }
}

impl Outcome {
    fn rule(&mut self, ruling: Ruling, player: Player) {
        (self.ruling, self.player) = (ruling, Some(player.0));
    }
}

fn play_dog_rush(mut game: dog_rush::Game, deed: &Deed, outcome: &mut Outcome) -> Result<dog_rush::Game> {
    use dog_rush::{Action, Event};
    if let Deed::Pull { called, .. } | Deed::PullTwo { called, .. } = *deed {
        game = game.play(Action::Call(called))?.0;
    }
    let (game, events) = game.play(match *deed {
        Deed::Pull { player, dog, .. } => Action::Pull { player: Player(player), dog },
        Deed::PullTwo { player, .. } => Action::PullTwo(Player(player)),
        Deed::Foul { player } => {
            outcome.player = Some(player);
            Action::Foul(Player(player))
        }
        Deed::Void { reason: VoidReason::TimeUp } => Action::TimeUp,
        Deed::Void { .. } => Action::Void,
        Deed::Join(_) => Action::Join,
        Deed::Leave { player } => Action::Leave(Player(player)),
        Deed::Roll { .. } | Deed::Reveal { .. } | Deed::Keep { .. } => bail!("Dog Rush has no dice or pugs"),
    })?;
    for event in events {
        match event {
            Event::Right(player) => outcome.rule(Ruling::Right, player),
            Event::Wrong(player) => outcome.rule(Ruling::Wrong, player),
            Event::Joined(player) => outcome.rule(Ruling::Joined, player),
            Event::Left(player) => outcome.rule(Ruling::Left, player),
            Event::Voided => outcome.ruling = Ruling::Void,
            Event::Turn(player) => outcome.next = Some(player.0),
            Event::Called(_) | Event::AwaitingCall | Event::Won(_) => {}
        }
    }
    Ok(game)
}

fn play_tongues_out(mut game: tongues_out::Game, deed: &Deed, outcome: &mut Outcome) -> Result<tongues_out::Game> {
    use tongues_out::{Action, Event};
    if let Deed::Roll { player, .. } = *deed {
        game = game.play(Action::HandTurn(Player(player)))?.0;
    }
    let place = |owner: Option<usize>| owner.map_or(Place::Middle, |owner| Place::Parklet(Player(owner)));
    let (game, events) = game.play(match deed.clone() {
        Deed::Roll { player, dice } => Action::Roll { player: Player(player), dice },
        Deed::Reveal { color, owner, pug } => Action::Reveal { player: game.turn(), color, from: place(owner), pug },
        Deed::Keep { player, owner } => Action::Keep { player: Player(player), from: place(owner) },
        Deed::Join(_) => Action::Join,
        Deed::Leave { player } => Action::Leave(Player(player)),
        Deed::Pull { .. } | Deed::PullTwo { .. } | Deed::Foul { .. } | Deed::Void { .. } => {
            bail!("Tongues Out! has no leads")
        }
    })?;
    for event in events {
        match event {
            Event::Rolled(player) => outcome.rule(Ruling::Rolled, player),
            Event::Missed(player) => outcome.rule(Ruling::Miss, player),
            Event::Matched(player) => outcome.rule(Ruling::Match, player),
            Event::Took(player) => outcome.rule(Ruling::Take, player),
            Event::Joined(player) => outcome.rule(Ruling::Joined, player),
            Event::Left(player) => outcome.rule(Ruling::Left, player),
            Event::Turn(player) => outcome.next = Some(player.0),
            Event::Won(_) => {}
        }
    }
    Ok(game)
}
