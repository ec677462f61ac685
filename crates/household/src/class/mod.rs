//! A class of children, with its groups, tournament and stickers. It knows no file and no widget: a screen shows it,
//! and changes it only through an [`Edit`]. These types are the file format.

mod avatar;
mod edit;
mod groups;
mod guess;
mod namesakes;
pub mod recording;
mod refusal;
mod roll;
mod sheet;
mod stickers;
mod tournament;

use std::collections::BTreeMap;

pub use avatar::{Animal, Avatar, Hat};
use base::GameId;
use base::language::Language;
use base::names::folded;
use base::seat::Seat;
pub use edit::Edit;
use engine::journal::Needs;
pub use namesakes::{Fate, Newcomer};
pub use refusal::Refusal;
pub use roll::{Order, Roll};
use serde::{Deserialize, Serialize};
pub use sheet::Sheet;
pub use stickers::{Report, Sticker};
pub use tournament::{Fixture, FixtureId, Standing, Tournament};

use crate::settings::{Lineup, Regular};

pub const VERSION: i64 = 1;
pub const MOST_CHILDREN: usize = 60;
pub const FEWEST_PLAYERS: usize = 2;

/// The Fluent file of everything that is said of a class.
pub fn sentences(language: Language) -> &'static str {
    match language {
        Language::English => include_str!("en.ftl"),
        Language::French => include_str!("fr.ftl"),
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Class {
    version: i64,
    last_id: u32,
    /// A child is in one at most.
    pub groups: Vec<Vec<ChildId>>,
    /// The group whose turn it is to play.
    pub up_next: usize,
    pub children: Vec<Child>,
    pub tournament: Option<Tournament>,
}

/// It is never given to another child.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ChildId(pub u32);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Child {
    pub id: ChildId,
    /// No other child has it, in any letter case, so it is what finds a child in a match.
    pub name: String,
    #[serde(default)]
    pub away: bool,
    #[serde(default)]
    pub avatar: Avatar,
    #[serde(default)]
    pub needs: Needs,
    /// Each with the key of the match that earned it.
    #[serde(default)]
    pub stickers: BTreeMap<Sticker, String>,
    /// The keys and games of the last few matches.
    #[serde(default)]
    recent: Vec<(String, GameId)>,
}

impl Default for Class {
    fn default() -> Self {
        Self { version: VERSION, last_id: 0, groups: Vec::new(), up_next: 0, children: Vec::new(), tournament: None }
    }
}

impl Class {
    /// A class that was just read, and may have been edited by hand.
    pub fn checked(mut self) -> Result<Self, Refusal> {
        if self.version > VERSION {
            return Err(Refusal::Newer);
        }
        for mut child in std::mem::take(&mut self.children) {
            child.name = self.free_name(&child.name, None)?;
            if self.child(child.id).is_some() {
                return Err(Refusal::SameId { name: child.name });
            }
            self.last_id = self.last_id.max(child.id.0);
            self.children.push(child);
        }
        self.tidy();
        Ok(self)
    }

    pub fn child(&self, id: ChildId) -> Option<&Child> {
        self.children.iter().find(|child| child.id == id)
    }

    pub fn called(&self, name: &str) -> Option<&Child> {
        let wanted = folded(name);
        self.children.iter().find(|child| child.name.to_lowercase() == wanted)
    }

    pub fn is_away(&self, name: &str) -> bool {
        self.called(name).is_some_and(|child| child.away)
    }

    /// Those of these children who are not away.
    pub fn present(&self, children: &[ChildId]) -> Vec<&Child> {
        children.iter().filter_map(|&id| self.child(id)).filter(|child| !child.away).collect()
    }

    /// `last` gives the house rules, and its seats if it had as many players.
    pub fn lineup(&self, children: &[ChildId], most: usize, mut last: Lineup) -> Result<Lineup, Refusal> {
        let children = self.present(children);
        let count = children.len();
        if count < FEWEST_PLAYERS {
            return Err(Refusal::TooFew);
        } else if count > most {
            return Err(Refusal::TableFull { most });
        }
        let seats: Vec<Seat> = if last.players.len() == count {
            last.players.iter().map(|player| player.seat).collect()
        } else {
            (0..count).filter_map(|place| Seat::all().nth((5 + place * 12 / count) % 12)).collect()
        };
        last.listener = children.iter().position(|child| child.needs.goes_by_ear()).unwrap_or(0);
        last.players = children.into_iter().zip(seats).map(|(child, seat)| child.seated(seat)).collect();
        Ok(last)
    }

    /// Gives those of its players who are in the class the needs that they have now.
    pub fn brief(&self, lineup: &mut Lineup) {
        for player in &mut lineup.players {
            if let Some(child) = self.called(&player.name) {
                player.needs.clone_from(&child.needs);
            }
        }
    }

    /// A face for each of these players. A guest gets an animal that nobody else at the table has.
    pub fn avatars<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Vec<Avatar> {
        let own: Vec<_> = names.into_iter().map(|name| self.called(name).map(|child| child.avatar)).collect();
        let mut spare = Avatar::all().filter(|one| own.iter().flatten().all(|taken| taken.animal != one.animal));
        own.iter().map(|avatar| avatar.or_else(|| spare.next()).unwrap_or_default()).collect()
    }
}

impl Child {
    fn seated(&self, seat: Seat) -> Regular {
        Regular { name: self.name.clone(), seat, head_start: 0, needs: self.needs.clone() }
    }
}
