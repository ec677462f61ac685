//! Every change that can be made to a class.

use std::collections::HashSet;

use base::GameId;
use engine::journal::Needs;
use serde::{Deserialize, Serialize};

use super::{Avatar, Child, ChildId, Class, FixtureId, MOST_CHILDREN, Newcomer, Refusal, Report};

/// As a match allows.
const LONGEST_NAME: usize = 40;

/// A `key` is any name that one match alone has, such as its journal's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "edit", rename_all = "kebab-case")]
pub enum Edit {
    Add {
        newcomers: Vec<Newcomer>,
    },
    /// Undoes an `Add`. A child who has changed since stays.
    Withdraw {
        children: Vec<Child>,
    },
    Rename {
        child: ChildId,
        name: String,
    },
    SetAvatar {
        child: ChildId,
        avatar: Avatar,
    },
    SetNeeds {
        child: ChildId,
        needs: Needs,
    },
    SetAway {
        child: ChildId,
        away: bool,
    },
    Remove {
        child: ChildId,
    },
    /// Of those who are not away.
    MakeGroups {
        size: usize,
        seed: u64,
    },
    /// Gives everyone new partners.
    Rotate,
    Move {
        child: ChildId,
        group: usize,
    },
    /// The groups are its heats.
    StartTournament {
        game: GameId,
        most_players: usize,
    },
    EndTournament,
    /// This match decides this fixture.
    Begin {
        fixture: FixtureId,
        key: String,
    },
    /// Decides a fixture without a match, or overrules it.
    NameWinner {
        fixture: FixtureId,
        child: ChildId,
    },
    /// Any match was won. Sending it again changes nothing.
    Finish {
        key: String,
        report: Report,
    },
    /// The win was undone.
    Unfinish {
        key: String,
    },
}

impl Class {
    /// An edit that is refused changes nothing.
    pub fn apply(&mut self, edit: Edit) -> Result<(), Refusal> {
        let last_final = self.decided_final();
        match edit {
            Edit::Add { newcomers } => {
                self.has_room_for(&newcomers)?;
                newcomers.into_iter().for_each(|newcomer| self.enrol(newcomer));
            }
            Edit::Withdraw { children } => self.children.retain(|child| !children.contains(child)),
            Edit::Rename { child, name } => self.child_mut(child)?.name = self.free_name(&name, Some(child))?,
            Edit::SetAvatar { child, avatar } => self.child_mut(child)?.avatar = avatar,
            Edit::SetNeeds { child, needs } => {
                let said_as = needs.said_as.as_deref().map(short).transpose()?.filter(|said| !said.is_empty());
                let head_start = needs.head_start.min(Needs::MOST_HEAD_START);
                self.child_mut(child)?.needs = Needs { said_as, head_start, ..needs };
            }
            Edit::SetAway { child, away } => self.child_mut(child)?.away = away,
            Edit::Remove { child } => self.children.retain(|other| other.id != child),
            Edit::MakeGroups { size, seed } => self.make_groups(size, seed)?,
            Edit::Rotate => self.rotate(),
            Edit::Move { child, group } => self.move_to(child, group)?,
            Edit::StartTournament { game, most_players } => self.start_tournament(game, most_players)?,
            Edit::EndTournament => self.tournament = None,
            Edit::Begin { fixture, key } => self.tournament.as_mut().ok_or(Refusal::Gone)?.begin(fixture, key)?,
            Edit::NameWinner { fixture, child } => {
                let away = self.children.iter().filter(|child| child.away).map(|child| child.id).collect();
                self.tournament.as_mut().ok_or(Refusal::Gone)?.name_winner(fixture, child, away)?
            }
            Edit::Finish { key, report } => {
                self.award(&key, &report);
                self.pass_the_table(&report);
                self.enter_result(&key, Some(&report));
            }
            Edit::Unfinish { key } => {
                self.take_back(&key);
                self.enter_result(&key, None);
            }
        }
        // If it still stands, tidying gives its stickers again.
        if let Some(last) = last_final.filter(|_| self.tournament.is_some()) {
            self.take_back_the_final(&last);
        }
        self.tidy();
        Ok(())
    }

    /// Whether `Edit::Add` would take them.
    pub fn has_room_for(&self, newcomers: &[Newcomer]) -> Result<(), Refusal> {
        if newcomers.is_empty() {
            return Err(Refusal::NobodyNew);
        } else if self.children.len() + newcomers.len() > MOST_CHILDREN {
            return Err(Refusal::ClassFull { most: MOST_CHILDREN });
        }
        let mut seen = HashSet::new();
        newcomers.iter().try_for_each(|newcomer| {
            let name = self.free_name(&newcomer.name, None)?;
            short(&newcomer.say_as)?;
            if seen.insert(name.to_lowercase()) { Ok(()) } else { Err(Refusal::SameName { name }) }
        })
    }

    fn enrol(&mut self, Newcomer { name, say_as }: Newcomer) {
        let avatar = Avatar::all().find(|one| self.children.iter().all(|child| child.avatar != *one));
        self.last_id = self.last_id.wrapping_add(1);
        self.children.push(Child {
            id: ChildId(self.last_id),
            name: base::names::tidied(&name),
            away: false,
            avatar: avatar.unwrap_or_default(),
            needs: Needs { said_as: Some(say_as).filter(|said| !said.is_empty()), ..Needs::default() },
            stickers: Default::default(),
            recent: Vec::new(),
        });
    }

    fn child_mut(&mut self, id: ChildId) -> Result<&mut Child, Refusal> {
        self.children.iter_mut().find(|child| child.id == id).ok_or(Refusal::Gone)
    }

    /// The name as it is kept, if nobody but its `owner` has it.
    pub(super) fn free_name(&self, typed: &str, owner: Option<ChildId>) -> Result<String, Refusal> {
        let name = short(typed)?;
        match self.called(&name) {
            _ if name.is_empty() => Err(Refusal::NoName),
            Some(other) if Some(other.id) != owner => Err(Refusal::SameName { name }),
            _ => Ok(name),
        }
    }

    /// Follows up any change.
    pub(super) fn tidy(&mut self) {
        let everyone: Vec<_> = self.children.iter().map(|child| child.id).collect();
        self.tidy_groups(everyone.clone());
        self.tournament.iter_mut().for_each(|tournament| tournament.tidy(&everyone));
        self.tournament.take_if(|tournament| tournament.fixtures().all(|(_, fixture)| fixture.players.is_empty()));
        self.award_the_final();
    }
}

fn short(typed: &str) -> Result<String, Refusal> {
    let name = base::names::tidied(typed);
    if name.chars().count() > LONGEST_NAME {
        return Err(Refusal::LongName { name: name.chars().take(LONGEST_NAME).collect(), most: LONGEST_NAME });
    }
    Ok(name)
}
