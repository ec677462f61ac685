//! Questions that nobody taps: a wave answers some, and one that play went past comes back.

use base::source::Frame;
use vision::arms::seat_towards;

use super::Session;
use super::gestures::Wave;
use crate::Game;
use crate::judge::{Decision, Judge, Question, Situation};
use crate::narrator::{News, Query};

/// A table at which nothing has happened for this long has time for an old question.
const LULL_S: f64 = 12.0;
/// A winner waits this long for an answer.
const PATIENCE_S: f64 = 30.0;

#[derive(Default)]
pub(super) struct Questions {
    /// Since the last observation or question.
    quiet_s: f64,
    /// Whether the open question, if there is one, could change who has won.
    holds_up_the_win: bool,
    wave: Wave,
}

impl Questions {
    pub fn note_play(&mut self) {
        self.quiet_s = 0.0;
    }
}

impl<G: Game> Session<G> {
    /// Nobody is there to answer the open question.
    pub fn give_up_question(&mut self) {
        self.consult(|judge, _| judge.give_up());
        self.take_stock();
    }

    pub(super) fn is_the_win_in_question(&self) -> bool {
        self.questions.holds_up_the_win && self.judge.question().is_some()
    }

    pub(super) fn begin_a_question(&mut self) {
        self.question_id.0 += 1;
        self.questions.wave = Wave::Awaited;
        self.forget_the_waves();
        if self.book.game().winner().is_some() {
            self.questions.quiet_s = 0.0;
        }
    }

    /// Asks a question that was kept for later, if its time has come.
    pub(super) fn ask_again(&mut self) {
        let is_won = self.book.game().winner().is_some();
        self.questions.holds_up_the_win &= is_won;
        let is_a_pause = self.paused || self.ended || self.questions.quiet_s > LULL_S;
        if is_won && self.told_winner.is_none() && !self.is_the_win_in_question() {
            self.questions.holds_up_the_win = self.raise(|judge, now| judge.ask_before_the_win(now));
        } else if !is_won && is_a_pause && self.judge.question().is_none() && !self.is_calling_the_roll() {
            self.raise(|judge, now| judge.ask_at_a_pause(now));
        }
    }

    fn raise(&mut self, ask: impl FnOnce(&mut dyn Judge<G>, Situation<G>) -> Option<Question<G>>) -> bool {
        let now = Situation { t: self.t(), book: &self.book, view: &self.view };
        let Some(question) = ask(self.judge.as_mut(), now) else { return false };
        // It is of another round than the one in question.
        self.photo_finish = None;
        if self.book.game().winner().is_some() {
            let scores = self.narrator.reply(Query::Score, "", self.situation());
            self.announce(News::Reply(format!("{scores} {}", self.narrator.words.plain("before-the-win"))));
        }
        self.carry_out(Decision::Ask(question)).is_ok()
    }

    /// Takes in a frame, `elapsed_s` after the last that could be seen.
    pub(super) fn watch_for_an_answer(&mut self, frame: &Frame, elapsed_s: f64) {
        self.questions.quiet_s += elapsed_s;
        if self.is_the_win_in_question() && self.questions.quiet_s > PATIENCE_S {
            self.give_up_question();
        } else if let Some(choice) = self.answer_by_wave(frame) {
            self.consult(|judge, now| judge.answer(&choice, now));
        } else if self.resuming.is_none() {
            self.ask_again();
        }
    }

    fn answer_by_wave(&mut self, frame: &Frame) -> Option<G::Choice> {
        let topic = self.judge.question().filter(|_| !self.is_calling_the_roll())?.topic;
        let player_at = |bearing| self.situation().surely(&seat_towards(bearing, &self.seats_to_watch()));
        self.questions.wave = self.questions.wave.next(frame.t, &self.wavers(frame), player_at);
        G::wave_as_answer(topic, self.questions.wave.answer(frame.t)?)
    }
}
