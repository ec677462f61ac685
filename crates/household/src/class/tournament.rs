//! Every group plays a heat, and the winners go on until they fit at one table for the final.

use std::cmp::Reverse;

use base::GameId;
use base::language::Catalogue;
use serde::{Deserialize, Serialize};

use super::groups::dealt;
use super::{ChildId, Class, FEWEST_PLAYERS, Refusal, Report};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tournament {
    pub game: GameId,
    /// At one table.
    #[serde(skip)]
    pub(crate) most_players: usize,
    /// A stage is drawn once the one before it is decided. The final is a stage with one fixture.
    pub stages: Vec<Vec<Fixture>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FixtureId {
    pub stage: usize,
    pub index: usize,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fixture {
    pub players: Vec<ChildId>,
    /// Of the match that decides it, once that has begun.
    pub key: Option<String>,
    pub decided: bool,
    /// A decided fixture has none if its winner has left the class, or only guests played to the end.
    pub winner: Option<ChildId>,
    /// What each player had collected at the end.
    pub scores: Vec<(ChildId, u8)>,
    /// Those of its players without whom it was decided.
    pub absent: Vec<ChildId>,
}

/// One row of the table.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Standing {
    /// From 1. Equals share one.
    pub place: usize,
    pub child: ChildId,
    pub played: usize,
    pub wins: usize,
    pub collected: u32,
}

impl Tournament {
    pub fn fixtures(&self) -> impl Iterator<Item = (FixtureId, &Fixture)> {
        self.stages.iter().enumerate().flat_map(|(stage, fixtures)| {
            fixtures.iter().enumerate().map(move |(index, fixture)| (FixtureId { stage, index }, fixture))
        })
    }

    pub fn fixture(&self, id: FixtureId) -> Option<&Fixture> {
        self.stages.get(id.stage)?.get(id.index)
    }

    pub fn decided_by(&self, key: &str) -> Option<FixtureId> {
        self.fixtures().find(|(_, fixture)| fixture.key.as_deref() == Some(key)).map(|(id, _)| id)
    }

    pub fn the_final(&self) -> Option<&Fixture> {
        self.stages.last().filter(|stage| stage.len() == 1)?.first()
    }

    pub fn champion(&self) -> Option<ChildId> {
        self.the_final()?.winner
    }

    /// Such as "Heat 2".
    pub fn title(&self, id: FixtureId, words: &Catalogue) -> String {
        let earlier: usize = self.stages.iter().take(id.stage).map(Vec::len).sum();
        let (stem, number) = match self.stages.get(id.stage).map_or(0, Vec::len) {
            1 => ("final", 1),
            count if id.stage > 0 && count <= self.most_players => ("semi-final", id.index + 1),
            _ => ("heat", earlier + id.index + 1),
        };
        words.text(&format!("fixture-{stem}"), &[("number", number.into())])
    }

    /// A result stands for good once a later stage has begun.
    pub fn is_open(&self, id: FixtureId) -> bool {
        let mut later = self.stages.iter().skip(id.stage.saturating_add(1)).flatten();
        later.all(|fixture| fixture.key.is_none() && (!fixture.decided || fixture.players.len() < FEWEST_PLAYERS))
    }

    /// Whatever was drawn from its result will be drawn again.
    fn reopen(&mut self, id: FixtureId) -> Result<&mut Fixture, Refusal> {
        self.fixture(id).ok_or(Refusal::Gone)?;
        if !self.is_open(id) {
            return Err(Refusal::TooLate);
        }
        self.stages.truncate(id.stage + 1);
        Ok(&mut self.stages[id.stage][id.index])
    }

    pub(super) fn begin(&mut self, id: FixtureId, key: String) -> Result<(), Refusal> {
        let fixture = self.stages.get_mut(id.stage).and_then(|stage| stage.get_mut(id.index)).ok_or(Refusal::Gone)?;
        if fixture.decided {
            return Err(Refusal::TooLate);
        }
        fixture.key = Some(key);
        Ok(())
    }

    pub(super) fn name_winner(&mut self, id: FixtureId, child: ChildId, away: Vec<ChildId>) -> Result<(), Refusal> {
        self.fixture(id).filter(|fixture| fixture.players.contains(&child)).ok_or(Refusal::Gone)?;
        let fixture = self.reopen(id)?;
        if !fixture.decided {
            fixture.absent = away.into_iter().filter(|child| fixture.players.contains(child)).collect();
        }
        (fixture.decided, fixture.winner, fixture.key) = (true, Some(child), None);
        Ok(())
    }

    pub(super) fn tidy(&mut self, everyone: &[ChildId]) {
        for fixture in self.stages.iter_mut().flatten() {
            fixture.players.retain(|child| everyone.contains(child));
            fixture.scores.retain(|(child, _)| everyone.contains(child));
            fixture.absent.retain(|child| everyone.contains(child));
            fixture.winner.take_if(|child| !everyone.contains(child));
            if !fixture.decided && fixture.players.len() < FEWEST_PLAYERS {
                (fixture.decided, fixture.winner) = (true, fixture.players.first().copied());
            }
        }
        if let Some(last) = self.stages.last().filter(|last| last.len() > 1 && last.iter().all(|one| one.decided)) {
            let winners: Vec<_> = last.iter().filter_map(|fixture| fixture.winner).collect();
            self.stages.push(dealt(&winners, self.most_players).into_iter().map(Fixture::between).collect());
            self.tidy(everyone);
        }
    }
}

impl Fixture {
    fn between(players: Vec<ChildId>) -> Self {
        Self { players, ..Self::default() }
    }

    pub(super) fn was_played_by(&self, child: ChildId) -> bool {
        self.decided && self.players.contains(&child) && !self.absent.contains(&child)
    }
}

impl Class {
    /// Best first: by wins, and then by what was collected.
    pub fn table(&self) -> Vec<Standing> {
        let standing = |child: ChildId| {
            let all = self.tournament.iter().flat_map(Tournament::fixtures).map(|(_, fixture)| fixture);
            let own: Vec<_> = all.filter(|fixture| fixture.players.contains(&child)).collect();
            let scores = own.iter().flat_map(|fixture| &fixture.scores).filter(|score| score.0 == child);
            (!own.is_empty()).then(|| Standing {
                place: 0,
                child,
                played: own.iter().filter(|fixture| fixture.was_played_by(child)).count(),
                wins: own.iter().filter(|fixture| fixture.winner == Some(child)).count(),
                collected: scores.map(|score| u32::from(score.1)).sum(),
            })
        };
        let merit = |row: &Standing| Reverse((row.wins, row.collected));
        let mut table: Vec<_> = self.children.iter().filter_map(|child| standing(child.id)).collect();
        table.sort_by_key(merit);
        let place = |row: &Standing| 1 + table.partition_point(|other| merit(other) < merit(row));
        table.iter().map(|row| Standing { place: place(row), ..row.clone() }).collect()
    }

    /// Whoever is here and in no group joins the smallest heat. If a heat is then too small or too large for the
    /// game, all are dealt afresh.
    pub(super) fn start_tournament(&mut self, game: GameId, most: usize) -> Result<(), Refusal> {
        if self.tournament.is_some() {
            return Err(Refusal::TournamentOn);
        }
        let here = |group: &Vec<ChildId>| self.present(group).iter().map(|child| child.id).collect();
        let mut heats: Vec<Vec<ChildId>> = self.groups.iter().map(here).collect();
        heats.retain(|heat| !heat.is_empty());
        for child in self.ungrouped() {
            match heats.iter_mut().min_by_key(|heat| heat.len()) {
                Some(smallest) => smallest.push(child),
                None => heats.push(vec![child]),
            }
        }
        let everyone = heats.concat();
        if everyone.len() < FEWEST_PLAYERS {
            return Err(Refusal::TooFew);
        }
        if heats.iter().any(|heat| !(FEWEST_PLAYERS..=most).contains(&heat.len())) {
            heats = dealt(&everyone, most);
        }
        self.keep_past_titles();
        self.tournament = Some(Tournament {
            game,
            most_players: most,
            stages: vec![heats.into_iter().map(Fixture::between).collect()],
        });
        Ok(())
    }

    /// The match's winner goes on. If that is a guest, the best of the fixture's own players who stayed does.
    pub(super) fn enter_result(&mut self, key: &str, report: Option<&Report>) {
        let in_class = |(player, name): (usize, &String)| Some((self.called(name)?.id, player));
        let mut own: Vec<_> =
            report.iter().flat_map(|one| one.players.iter().enumerate()).filter_map(in_class).collect();
        let Some(tournament) = &mut self.tournament else { return };
        let Some(fixture) = tournament.decided_by(key).and_then(|id| tournament.reopen(id).ok()) else { return };
        *fixture = Fixture { key: fixture.key.take(), ..Fixture::between(fixture.players.clone()) };
        let Some(report) = report else { return };
        own.retain(|(child, _)| fixture.players.contains(child));
        let stayed = own.iter().filter(|(_, player)| !report.has_left(*player));
        fixture.winner = stayed.max_by_key(|(_, player)| report.rank(*player)).map(|best| best.0);
        for &child in &fixture.players {
            // A child who left and joined again has two numbers.
            match own.iter().rfind(|seat| seat.0 == child) {
                Some(&(_, player)) => fixture.scores.push((child, report.score(player))),
                None => fixture.absent.push(child),
            }
        }
        fixture.decided = true;
    }
}
