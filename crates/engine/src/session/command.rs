//! What the players can tell a session. They have the last word.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use base::fault::Fault;
use base::seat::Seat;
use rand::seq::IndexedRandom;

use super::{QuestionId, Session};
use crate::Game;
use crate::journal::{Deed, Entrant, Keeping, Scorebook, Seating, Setup};
use crate::judge::{Caller, Decision, Said};
use crate::narrator::{Narration, Narrator, News, Query};

#[derive(Debug, Clone, PartialEq)]
pub enum Command<G: Game> {
    /// Picks one of a question's options, if it is still open.
    Answer(QuestionId, G::Choice),
    /// Enters a call by hand, with or without a camera.
    Play(G::Deed),
    /// Replaces the call with this index, or with `None` strikes it out.
    Correct {
        call: usize,
        deed: Option<G::Deed>,
    },
    Undo,
    Redo,
    /// A player calls the round's goal, before or after the round is played.
    CallGoal(G::Goal),
    /// A player was heard to say a goal, `ago_s` before the last frame. It is ignored where it can only be table talk.
    HearGoal {
        goal: G::Goal,
        ago_s: f64,
        /// Nothing shortly before it can have been the same call, misheard.
        first_try: bool,
    },
    /// The referee picks a goal now, as it cannot see a round begin without a camera.
    CallAnyGoal,
    Join(Entrant),
    Leave(usize),
    /// Moves a player to a seat, and whoever had it to theirs. With `None` they are asked to wave.
    Sit {
        player: usize,
        seat: Option<Seat>,
    },
    Pause(bool),
    /// Starts a practice round before the first call, or with `false` ends it early.
    Practise(bool),
    /// A new match with the same players and rules.
    Rematch,
    Ask(Query),
    /// A reply to something that was heard.
    Say(String),
    /// Talks the listener's hand to a target, or with `None` stops.
    Guide(Option<G::Target>),
    Narrate(Narration),
}

impl<G: Game> Session<G> {
    /// A command that is refused changes nothing.
    pub fn command(&mut self, command: Command<G>) -> Result<()> {
        ensure!(self.resuming.is_none(), Fault::CatchingUp);
        self.captions.next_moment(self.t());
        if matches!(command, Command::Join(_) | Command::Leave(_) | Command::Rematch) {
            self.end_practice();
        }
        if matches!(command, Command::Play(_) | Command::CallGoal(_) | Command::CallAnyGoal) {
            self.end_the_roll_call();
        }
        match command {
            Command::Answer(id, choice) => self.answer(id, &choice)?,
            Command::Play(deed) => self.play_by_hand(deed)?,
            Command::Join(entrant) => self.play_by_hand(Seating::Join(entrant).into())?,
            Command::Leave(player) => self.play_by_hand(Seating::Leave { player }.into())?,
            Command::Sit { player, seat } => self.change_seat(player, seat)?,
            Command::Correct { call, deed } => self.correct(call, self.unconcealed(call, deed))?,
            Command::Undo if self.can_take_back_goal() => self.take_back_goal()?,
            Command::Undo => self.book.undo().map(|()| self.overrule(News::Undone))?,
            Command::Redo => self.book.redo().map(|()| self.overrule(News::Redone))?,
            Command::CallGoal(goal) => self.call_goal(goal)?,
            Command::HearGoal { goal, ago_s, first_try } => self.hear_goal(goal, ago_s, first_try)?,
            Command::Say(reply) => self.announce(News::Reply(reply)),
            Command::CallAnyGoal => {
                let goals = self.book.game().goals();
                self.call_goal(*goals.choose(&mut rand::rng()).context("this game has nothing to call")?)?;
            }
            Command::Pause(paused) if paused == self.paused => {}
            Command::Pause(paused) => {
                self.paused = paused;
                self.stop_watching();
                self.announce(News::Paused(paused));
            }
            Command::Practise(true) => self.begin_practice()?,
            Command::Practise(false) => self.end_practice(),
            Command::Rematch => self.rematch()?,
            Command::Ask(query) => {
                let reply = self.narrator.reply(query, self.captions.last_said(), self.situation());
                self.announce(News::Reply(reply));
            }
            Command::Guide(target) => self.guide_as_asked(target),
            Command::Narrate(narration) => self.narrator.set(narration),
        }
        self.take_stock();
        self.teach();
        Ok(())
    }

    fn answer(&mut self, id: QuestionId, choice: &G::Choice) -> Result<()> {
        let offered = self.judge.question().is_some_and(|question| question.options.contains(choice));
        ensure!(offered && id == self.question_id, Fault::QuestionClosed);
        self.consult(|judge, now| judge.answer(choice, now));
        Ok(())
    }

    fn call_goal(&mut self, goal: G::Goal) -> Result<()> {
        match self.judge.question().and_then(|question| G::goal_as_answer(question.topic, goal)) {
            Some(choice) => self.answer(self.question_id, &choice),
            None if self.judge.question().is_some() => self.carry_out(Decision::LateGoal(goal)),
            None => {
                self.carry_out(Decision::CallGoal(goal))?;
                self.goal_was_given = true;
                self.begin_unseen();
                Ok(())
            }
        }
    }

    /// The referee's own call comes with the next drop, and must not stand between Undo and the last verdict.
    pub(super) fn can_take_back_goal(&self) -> bool {
        let is_the_players = self.goal_was_given || self.tracker.is_none() || self.options.caller == Caller::Players;
        is_the_players && self.book.ledger().ends_with_a_goal() && self.judge.question().is_none()
    }

    fn take_back_goal(&mut self) -> Result<()> {
        self.book.take_back_goal()?;
        if self.tracker.is_none() {
            // A round by touch began with the call, and its clock must stop.
            self.judge.scored_by_hand();
        }
        self.guide = None;
        self.announce(News::Undone);
        Ok(())
    }

    fn hear_goal(&mut self, goal: G::Goal, ago_s: f64, first_try: bool) -> Result<()> {
        if self.options.caller != Caller::Players || self.paused || self.winner().is_some() {
            return Ok(());
        }
        self.book.game().check_goal(goal)?;
        if self.tracker.is_some() {
            let said = Said { goal, t: (self.t() - ago_s).max(0.0), first_try };
            self.consult(|judge, now| judge.hear_goal(said, now));
        } else if self.book.ledger().called().is_none() {
            self.call_goal(goal)?;
        }
        Ok(())
    }

    fn play_by_hand(&mut self, deed: G::Deed) -> Result<()> {
        let changes_players = deed.changes_players();
        self.forget_the_move();
        self.play(deed)?;
        if changes_players {
            self.judge.overruled();
        } else {
            self.judge.scored_by_hand();
        }
        Ok(())
    }

    pub(super) fn unconcealed(&self, index: usize, correction: Option<G::Deed>) -> Option<G::Deed> {
        Some(G::unconcealed(correction?, &self.book.ledger().calls().get(index)?.deed))
    }

    fn correct(&mut self, index: usize, deed: Option<G::Deed>) -> Result<()> {
        let lesson = deed.as_ref().and_then(|deed| G::lesson(self.book.ledger().calls().get(index..)?, deed));
        self.carry_out(Decision::Correct(index, deed))?;
        self.photo_finish.take_if(|finish| finish.verdict.is_some());
        self.judge.overruled();
        lesson.into_iter().for_each(|lesson| self.watch(lesson));
        Ok(())
    }

    fn overrule(&mut self, news: News<G>) {
        self.judge.overruled();
        self.photo_finish.take_if(|finish| finish.verdict.is_some());
        self.brief_tracker();
        self.announce(news);
    }

    fn rematch(&mut self) -> Result<()> {
        let (old, present) = (self.book.setup(), self.book.present());
        let numbers: Vec<_> = present.iter().map(|&(player, _)| player).collect();
        let setup = Setup {
            variant: G::rematch(&old.variant, &numbers),
            players: present.iter().map(|(_, entrant)| entrant.clone()).collect(),
            seed: old.seed.wrapping_add(1),
            recording_ms: None,
            ..old.clone()
        };
        let keeping =
            self.book.path().and_then(Path::parent).map_or(Keeping::Nowhere, |folder| Keeping::Folder(folder.into()));
        self.book = Scorebook::open(setup, &keeping).context("the rematch cannot start")?;

        let narration = self.narrator.narration();
        let listener = present.iter().position(|seated| seated.0 == narration.listener).unwrap_or(0);
        self.narrator = Narrator::new(Narration { listener, ..narration }, self.tracker.is_some());
        if matches!(self.options.caller, Caller::List(_)) {
            self.options.caller = Caller::Referee;
        }
        self.begin_afresh(&self.options.caller.clone());
        self.seat_for_a_rematch(&numbers);
        self.open_match();
        Ok(())
    }
}
