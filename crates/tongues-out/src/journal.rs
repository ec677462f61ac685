//! Tongues Out! in the journal. The stored types are the file format.

use anyhow::Result;
use engine::Never;
use engine::journal::{self, Alone, Entrant, Rival, Rules, Ruling, Seating, Verdict};
use rules::tongues_out::{Action, Event, Game, Place};
use rules::{Color, Dog, Player};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{TonguesOut, solo};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Variant {
    /// The advanced variant.
    pub steal: bool,
    /// One child plays against the referee, at this level.
    pub against_pugeye: Option<u8>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Deed {
    /// Whoever rolls has the turn, which puts the game back in step after anything that went unseen.
    Roll { player: usize, dice: [Color; 2] },
    /// A squeeze by the player who rolled. The pug stood on `owner`'s parklet, or in the middle.
    Reveal { color: Color, owner: Option<usize>, pug: Option<u32> },
    /// A pug won with a match that went unseen.
    Keep { player: usize, owner: Option<usize> },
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

impl Rules for TonguesOut {
    const NAME: &str = rules::GameKind::TonguesOut.name();

    type Variant = Variant;
    type Deed = Deed;
    type Goal = Never;

    fn start(players: usize, variant: &Variant) -> Result<Self> {
        solo::check(players, variant)?;
        let game = Game::new(players)?;
        Ok(Self(if variant.steal { game.with_stealing() } else { game }))
    }

    /// A head start is pugs from the middle.
    fn provide_for(mut self, players: &[Entrant], _: u64) -> Result<Self> {
        for (player, entrant) in players.iter().enumerate() {
            for _ in 0..entrant.needs.head_start {
                self.0 = self.0.play(Action::Keep { player: Player(player), from: Place::Middle })?.0;
            }
        }
        Ok(self)
    }

    fn play(&self, deed: &Deed) -> Result<(Self, Verdict)> {
        let (mut game, mut verdict) = (self.0.clone(), Verdict::default());
        if let Deed::Roll { player, .. } = *deed {
            game = game.play(Action::HandTurn(Player(player)))?.0;
        }
        let place = |owner: Option<usize>| owner.map_or(Place::Middle, |owner| Place::Parklet(Player(owner)));
        let (game, events) = game.play(match deed.clone() {
            Deed::Roll { player, dice } => Action::Roll { player: Player(player), dice },
            Deed::Reveal { color, owner, pug } => {
                Action::Reveal { player: game.turn(), color, from: place(owner), pug }
            }
            Deed::Keep { player, owner } => Action::Keep { player: Player(player), from: place(owner) },
            Deed::Seating(Seating::Join(_)) => Action::Join,
            Deed::Seating(Seating::Leave { player }) => Action::Leave(Player(player)),
        })?;
        for event in events {
            match event {
                Event::Rolled(player) => verdict.rule(Ruling::Rolled, player.0),
                Event::Missed(player) => verdict.rule(Ruling::Miss, player.0),
                Event::Matched(player) => verdict.rule(Ruling::Match, player.0),
                Event::Took(player) => verdict.rule(Ruling::Take, player.0),
                Event::Joined(player) => verdict.rule(Ruling::Joined, player.0),
                Event::Left(player) => verdict.rule(Ruling::Left, player.0),
                Event::Turn(player) => verdict.next = Some(player.0),
                _ => {}
            }
        }
        Ok((Self(game), verdict))
    }

    fn score(&self, player: usize) -> u8 {
        self.0.pugs(Place::Parklet(Player(player)))
    }

    fn turn(&self) -> usize {
        self.0.turn().0
    }

    fn winner(&self) -> Option<usize> {
        self.0.winner().map(|player| player.0)
    }

    fn is_playing(&self, player: usize) -> bool {
        self.0.roster().contains(Player(player))
    }

    fn alone(variant: &Variant) -> Option<Alone> {
        variant.against_pugeye.map(|level| Alone { against: Rival::Pugeye, level })
    }

    /// The first release refuses a header without the other three.
    fn header_fields(variant: &Variant) -> Value {
        let mut fields = json!({ "dogs": Dog::ALL, "head_starts": [], "touch_s": null, "steal": variant.steal });
        if let Some(level) = variant.against_pugeye {
            fields["against_pugeye"] = level.into();
        }
        fields
    }
}
