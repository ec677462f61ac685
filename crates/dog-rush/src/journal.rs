//! Dog Rush in the journal. The stored types are the file format.

use anyhow::{Result, ensure};
use engine::journal::{self, Alone, Deed as _, Entrant, Needs, Rival, Rules, Ruling, Scorebook, Seating, Verdict};
use rules::dog_rush::{Action, Event, Game};
use rules::{Dog, Illegal, Player};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::rota::Rota;
use super::{DogRush, solo};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Variant {
    /// The dogs in play.
    pub dogs: Vec<Dog>,
    /// Players who start with more than one bone, and how many they start with.
    pub head_starts: Vec<(usize, u8)>,
    /// The touch game, with this many seconds for each drop.
    pub touch_s: Option<u16>,
    /// One child plays against the clock. The number of dogs is the level.
    #[serde(default)]
    pub against_clock: bool,
}

impl Default for Variant {
    fn default() -> Self {
        Self { dogs: Dog::ALL.to_vec(), head_starts: Vec::new(), touch_s: None, against_clock: false }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Deed {
    Pull {
        player: usize,
        called: Dog,
        dog: Dog,
        seen: Option<Sighting>,
    },
    /// Two balls at once. `dog` is one of them that was not called, if the camera could tell.
    PullTwo {
        player: usize,
        called: Dog,
        dog: Option<Dog>,
        seen: Option<Sighting>,
    },
    Foul {
        player: usize,
    },
    Void {
        reason: VoidReason,
    },
    #[serde(untagged)]
    Seating(Seating),
}

impl From<Seating> for Deed {
    fn from(seating: Seating) -> Self {
        Self::Seating(seating)
    }
}

/// What the camera measured of a pull.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    pub pulled_at: f64,
    /// From when the leads lay still.
    pub reaction_s: f64,
    pub ball: [f32; 2],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum VoidReason {
    DeadHeat,
    OutOfView,
    NoPull,
    Stirred,
    Unanswered,
    /// The players chose to drop again.
    Agreed,
    TimeUp,
}

impl Deed {
    pub fn sighting(&self) -> Option<Sighting> {
        match self {
            Self::Pull { seen, .. } | Self::PullTwo { seen, .. } => *seen,
            _ => None,
        }
    }
}

impl journal::Deed<Dog> for Deed {
    fn seating(&self) -> Option<&Seating> {
        if let Self::Seating(seating) = self { Some(seating) } else { None }
    }

    fn goal(&self) -> Option<Dog> {
        match self {
            Self::Pull { called, .. } | Self::PullTwo { called, .. } => Some(*called),
            _ => None,
        }
    }
}

impl Rules for DogRush {
    const NAME: &str = rules::GameKind::DogRush.name();
    const GOAL_FIELD: &str = "dog";

    type Variant = Variant;
    type Deed = Deed;
    type Goal = Dog;

    fn start(players: usize, variant: &Variant) -> Result<Self> {
        let game = if variant.against_clock { solo::start(players, variant)? } else { Game::new(players)? };
        let mut game = game.with_dogs(&variant.dogs)?;
        for &(player, bones) in &variant.head_starts {
            game = game.with_head_start(Player(player), bones)?;
        }
        ensure!(variant.touch_s != Some(0), "the touch game needs at least 1 second for each drop");
        Ok(match variant.touch_s {
            Some(_) => Self { rules: game.with_touch(), rota: None },
            None => Self { rules: game, rota: Some(Rota::default()) },
        })
    }

    fn provide_for(mut self, players: &[Entrant], seed: u64) -> Result<Self> {
        for (player, entrant) in players.iter().enumerate() {
            self.rules = with_head_start(self.rules, Player(player), &entrant.needs)?;
        }
        let by_touch = (0..players.len()).filter(|&player| players[player].needs.touch).map(Player).collect();
        Ok(Self { rota: self.rota.map(|_| Rota::new(by_touch, self.rules.roster(), seed)), ..self })
    }

    fn play(&self, deed: &Deed) -> Result<(Self, Verdict)> {
        let (mut game, mut verdict) = (self.rules.clone(), Verdict::default());
        let solo = self.rota.as_ref().and_then(Rota::solo);
        if let Deed::Pull { player, .. } | Deed::PullTwo { player, .. } = *deed {
            ensure!(solo.is_none_or(|solo| solo.0 == player), Illegal::OutOfTurn);
        }
        if let Some(called) = deed.goal() {
            game = game.play(Action::Call(called))?.0;
        }
        let (mut game, events) = game.play(match *deed {
            Deed::Pull { player, dog, .. } => Action::Pull { player: Player(player), dog },
            Deed::PullTwo { player, .. } => Action::PullTwo(Player(player)),
            Deed::Foul { player } => {
                verdict.player = Some(player);
                Action::Foul(Player(player))
            }
            Deed::Void { reason: VoidReason::TimeUp } if solo.is_none() => Action::TimeUp,
            Deed::Void { .. } => Action::Void,
            Deed::Seating(Seating::Join(_)) => Action::Join,
            Deed::Seating(Seating::Leave { player }) => Action::Leave(Player(player)),
        })?;
        for event in events {
            match event {
                Event::Right(player) => verdict.rule(Ruling::Right, player.0),
                Event::Wrong(player) => verdict.rule(Ruling::Wrong, player.0),
                Event::Joined(player) => verdict.rule(Ruling::Joined, player.0),
                Event::Left(player) => verdict.rule(Ruling::Left, player.0),
                Event::Voided => verdict.ruling = Ruling::Void,
                Event::Turn(player) => verdict.next = Some(player.0),
                _ => {}
            }
        }
        if let (Deed::Seating(Seating::Join(entrant)), Some(player)) = (deed, verdict.player) {
            game = with_head_start(game, Player(player), &entrant.needs)?;
        }
        let mut after = Self { rules: game, rota: self.rota.clone() };
        after.follow_rota(deed, verdict);
        let ends_round = !deed.changes_players() && verdict.next.is_some();
        verdict.next =
            (ends_round || after.turn() != self.turn()).then(|| after.turn()).filter(|_| after.winner().is_none());
        Ok((after, verdict))
    }

    fn score(&self, player: usize) -> u8 {
        self.rules.bones(Player(player))
    }

    fn turn(&self) -> usize {
        self.rota.as_ref().and_then(|rota| rota.turn(self.rules.roster())).unwrap_or(self.rules.turn()).0
    }

    fn solo(&self) -> Option<usize> {
        self.rota.as_ref().map_or(Some(self.rules.turn()), Rota::solo).map(|player| player.0)
    }

    fn winner(&self) -> Option<usize> {
        self.rules.winner().map(|player| player.0)
    }

    fn is_playing(&self, player: usize) -> bool {
        self.rules.roster().contains(Player(player))
    }

    fn alone(variant: &Variant) -> Option<Alone> {
        variant.against_clock.then_some(Alone { against: Rival::Clock, level: variant.dogs.len() as u8 })
    }

    /// The first release refuses a header without `steal`.
    fn header_fields(Variant { dogs, head_starts, touch_s, against_clock }: &Variant) -> Value {
        let mut fields = json!({ "dogs": dogs, "head_starts": head_starts, "touch_s": touch_s, "steal": false });
        if *against_clock {
            fields["against_clock"] = true.into();
        }
        fields
    }

    fn goals(&self) -> Vec<Dog> {
        self.rules.dogs().to_vec()
    }

    fn check_goal(&self, dog: Dog) -> Result<()> {
        Ok(self.rules.play(Action::Call(dog)).map(drop)?)
    }

    fn rematch(variant: &Variant, players: &[usize]) -> Variant {
        let renumbered = |&(player, bones): &(usize, u8)| Some((players.iter().position(|&old| old == player)?, bones));
        Variant { head_starts: variant.head_starts.iter().filter_map(renumbered).collect(), ..variant.clone() }
    }
}

impl DogRush {
    /// Another player's foul does not cost anyone their round by touch.
    fn follow_rota(&mut self, deed: &Deed, verdict: Verdict) {
        let (Some(rota), roster) = (&mut self.rota, self.rules.roster()) else { return };
        let player = verdict.player.map(Player);
        let is_judged = verdict.ruling.is_right().is_some() && rota.solo().is_none_or(|solo| Some(solo) == player);
        match (deed, player) {
            (Deed::Seating(Seating::Join(entrant)), Some(player)) if entrant.needs.touch => {
                rota.join_by_touch(player, self.rules.turn(), roster);
            }
            (Deed::Seating(Seating::Leave { .. }), Some(player)) => rota.leave(player, roster),
            (Deed::Void { reason: VoidReason::TimeUp }, _) => rota.end_round(roster),
            _ if is_judged => rota.end_round(roster),
            _ => {}
        }
    }
}

pub(super) trait ByTouch {
    fn plays_by_touch(&self, player: usize) -> bool;

    /// The time for this round, if it is played by touch. Against the clock there is no limit.
    fn touch_s(&self) -> Option<u16>;
}

impl ByTouch for Scorebook<DogRush> {
    fn plays_by_touch(&self, player: usize) -> bool {
        self.setup().variant.touch_s.is_some() || self.needs(player).touch
    }

    fn touch_s(&self) -> Option<u16> {
        let own_s = self.needs(self.game().solo().filter(|_| !self.setup().variant.against_clock)?).touch_s;
        Some(own_s.or(self.setup().variant.touch_s).unwrap_or(Needs::USUAL_TOUCH_S))
    }
}

/// It does not add to one that the house rules give.
fn with_head_start(game: Game, player: Player, needs: &Needs) -> Result<Game> {
    let bones = game.bones(player).max(needs.head_start.saturating_add(1));
    Ok(game.with_head_start(player, bones)?)
}
