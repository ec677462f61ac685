//! Carries out what the judge decides, and follows each change to the book.

use std::sync::Arc;

use anyhow::Result;
use base::fault::Cause;

use super::Session;
use crate::Game;
use crate::journal::Deed;
use crate::judge::{Decision, Judge, Situation};
use crate::narrator::News;

impl<G: Game> Session<G> {
    pub(super) fn consult(&mut self, ask: impl FnOnce(&mut dyn Judge<G>, Situation<G>) -> Vec<Decision<G>>) {
        let now = Situation { t: self.t(), book: &self.book, view: &self.view };
        let decisions = ask(self.judge.as_mut(), now);
        if decisions.is_empty() {
            return;
        }
        // The rules have the last word: a judge that they contradict has lost the thread of the turn.
        if let Err(refusal) = decisions.into_iter().try_for_each(|decision| self.carry_out(decision)) {
            tracing::warn!(t = self.t(), kind = Cause::from(refusal).kind(), "the rules overruled the judge");
            self.judge.overruled();
        }
        self.take_stock();
    }

    pub(super) fn carry_out(&mut self, decision: Decision<G>) -> Result<()> {
        self.catch_up();
        self.goal_was_given &= !matches!(decision, Decision::CallGoal(_));
        let news = match decision {
            Decision::CallGoal(goal) => self.book.call_goal(self.t(), goal).map(|()| News::Called(goal))?,
            Decision::HeardGoal(said) => self.book.call_goal(said.t, said.goal).map(|()| News::Called(said.goal))?,
            Decision::LateGoal(goal) => self.book.call_goal(self.t(), goal).map(|()| News::CalledLate(goal))?,
            Decision::Play(deed) => return self.play(deed),
            Decision::Correct(index, deed) => {
                let replaced = deed.is_some();
                self.book.correct(index, deed)?;
                News::Corrected { index, now: self.book.ledger().calls().get(index).filter(|_| replaced).cloned() }
            }
            Decision::Ask(question) => {
                self.begin_a_question();
                if G::shows_finish(question.topic) && self.unjudged.is_some() {
                    self.photo_finish = self.unjudged.clone().map(Arc::new);
                }
                News::Asked(question)
            }
            Decision::Say(remark) => News::Remarked(remark),
            Decision::Teach(lesson) => {
                self.watch(lesson);
                return Ok(());
            }
        };
        self.announce(news);
        Ok(())
    }

    pub(super) fn play(&mut self, deed: G::Deed) -> Result<()> {
        let note = G::note_places(&self.narrator.places, &deed);
        let (note, clock_s) = (self.with_referee_notes(note, &deed), self.judge.take_clock_s(&deed));
        let call = self.book.play_noting(self.t(), deed, note.clone(), clock_s)?;
        if let Some(note) = note {
            G::recall_places(&mut self.narrator.places, call.t, &note);
        }
        self.announce(News::Played(call.clone()));
        self.seat_the_mover(&call)?;
        if call.deed.changes_players() {
            self.brief_tracker();
        } else {
            self.show_verdict(call);
        }
        Ok(())
    }

    /// Follows every change to the book.
    pub(super) fn take_stock(&mut self) {
        self.end_practice_if_done();
        G::next_round(&self.book).into_iter().for_each(|watch| self.watch(watch));
        if self.resuming.is_some() {
            return;
        }
        self.past_calls = self.list_calls();
        self.ask_again();
        let winner = self.winner();
        if std::mem::replace(&mut self.told_winner, winner) != winner
            && let Some(winner) = winner
        {
            self.announce(News::Won(winner));
        }
    }
}
