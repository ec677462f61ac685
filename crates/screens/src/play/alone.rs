//! What the play screen adds for a child who plays alone.

use std::path::PathBuf;

use engine::journal::{Alone, Rival};
use engine::session::Board;
use household::history::History;

use super::Cast;
use super::view::{MatchView, Stage, Table};
use crate::alone::{self, Stopwatch};
use crate::art::Icon;
use crate::job::{Job, finished};
use crate::{GameScreen, Shell};

/// The child's best time at this level, in their other matches.
#[derive(Default)]
pub(super) struct TimeToBeat {
    journal: Option<PathBuf>,
    reading: Option<Job<Option<f64>>>,
    /// `None` until the history has been read.
    best_s: Option<Option<f64>>,
    told: Option<String>,
}

impl TimeToBeat {
    /// Says how the time compares, once the match is won.
    pub fn follow<G: GameScreen>(&mut self, board: &Board<G>, shell: &mut Shell) {
        let Some(rule) = board.alone.as_ref().map(|alone| alone.rule).filter(|rule| rule.against == Rival::Clock)
        else {
            return;
        };
        if self.journal != board.journal {
            let (folder, games, own) = (shell.folders.matches(), shell.listed.clone(), board.journal.clone());
            let name = board.players[Alone::CHILD].name.clone();
            let reading = Job::start(shell, "history", move |_| {
                let mut history = History::read(&folder, &games)?;
                history.matches.retain(|past| Some(&past.path) != own.as_ref());
                let record = history.level_records().into_iter().find(|it| it.is_of(&name, G::id(), rule.level));
                Ok(record.and_then(|record| record.best_s))
            });
            *self = Self { journal: board.journal.clone(), reading: Some(reading), ..Self::default() };
        }
        if let Some(best_s) = finished(&mut self.reading) {
            self.best_s = shell.or_notice(best_s);
        }
        let verdict = self.verdict(board, shell);
        if verdict != self.told {
            verdict.iter().for_each(|verdict| shell.say_next(verdict));
            self.told = verdict;
        }
    }

    fn verdict<G: GameScreen>(&self, board: &Board<G>, shell: &Shell) -> Option<String> {
        Some(match (board.winner.and(board.alone.as_ref())?.clock_s, self.best_s?) {
            (None, _) => shell.text("alone-untimed"),
            (Some(_), None) => shell.text("alone-first-best"),
            (Some(time_s), Some(best_s)) if time_s < best_s => shell.text("alone-new-best"),
            (_, Some(best_s)) => shell.fill("alone-best-stands", &[("time", alone::time(shell, best_s).into())]),
        })
    }

    /// Leaves any other match's view as it is.
    pub fn dress<G: GameScreen>(&self, view: &mut MatchView, shell: &Shell, cast: &Cast<G>) {
        let (board, Some((state, solo))) = (cast.board, cast.board.alone.as_ref().zip(G::ALONE)) else { return };
        view.ribbon.get_or_insert_with(|| alone::label(shell, G::id()));
        for score in view.scores.iter_mut().filter(|score| cast.is_referee(score.player)) {
            score.face = cast.figure(score.player);
        }
        if let (Table::Picture(picture), Some(at)) = (&mut view.table, state.wanted_at) {
            picture.overlay.rings.push((at, 22.0));
            picture.overlay.tag(at, Icon::Referee, shell.text("alone-this-one"));
        }
        match &mut view.stage {
            Stage::Tableau(tableau, _) if !board.paused && !board.ended && board.waving.is_none() => {
                (solo.restage)(tableau, shell, cast);
            }
            Stage::Victory(tableau) if state.rule.against == Rival::Clock => {
                let time = state.clock_s.map(|seconds| format!("{}.", alone::time(shell, seconds)));
                let parts: Vec<_> = time.into_iter().chain(self.told.clone()).collect();
                if !parts.is_empty() {
                    tableau.headline = parts.join(" ");
                }
                let is_best =
                    |best_s: Option<f64>| state.clock_s.is_some_and(|it| best_s.is_none_or(|best_s| it < best_s));
                if self.best_s.is_some_and(is_best) {
                    view.scores[Alone::CHILD].stickers.push(Stopwatch.into());
                }
            }
            _ => {}
        }
    }
}
