//! Turns what was heard into commands.

use anyhow::Result;
use engine::Game;
use engine::narrator::Query;
use engine::session::{Board, Command, QuestionId};

use super::menu::{Meaning, Order, menu};
use super::vocabulary::listed;
use super::{Heard, OwnWords, Vocabulary, catalogue};

/// The referee's name holds for a command that starts this soon after it.
const NAME_HOLDS_S: f64 = 4.0;
/// Anything said this shortly before a call may have been the same call, misheard.
const EARLIER_TRY_S: f64 = 6.0;

/// A microphone or a sound file, with an [`Ear`](super::Ear).
pub trait Listener: Send {
    /// What has been heard since the last time. A file is heard up to `frame_t`.
    fn listen(&mut self, vocabulary: &Vocabulary, referee_speaking: bool, frame_t: f64) -> Result<Vec<Heard>>;

    /// How much sound has come in.
    fn now_s(&self) -> f64;

    fn is_ready(&self) -> bool {
        true
    }
}

#[derive(Default)]
pub struct Conversation {
    own: OwnWords,
    /// The open question, and the sound's time when it was first seen.
    asked: Option<(QuestionId, f64)>,
    name_ended_s: Option<f64>,
    talk_ended_s: Option<f64>,
}

impl Conversation {
    pub fn new(own: OwnWords) -> Self {
        Self { own, ..Self::default() }
    }

    pub fn vocabulary<G: Game>(&self, board: &Board<G>) -> Vocabulary {
        let words = menu(board).into_iter().map(|(word, _)| word).collect();
        Vocabulary::new(board.narration.language, words, &self.own)
    }

    /// The commands that a listener has heard. It is to be asked many times a second.
    pub fn follow<G: Game>(
        &mut self,
        listener: &mut dyn Listener,
        board: &Board<G>,
        referee_speaking: bool,
        frame_t: f64,
    ) -> Result<Vec<Command<G>>> {
        let heard = listener.listen(&self.vocabulary(board), referee_speaking, frame_t)?;
        Ok(self.commands(&heard, listener.now_s(), board))
    }

    /// `now_s` is on the sound's clock. It is to be called for each new board too, although nothing was heard.
    pub fn commands<G: Game>(&mut self, heard: &[Heard], now_s: f64, board: &Board<G>) -> Vec<Command<G>> {
        let open = board.question.as_ref().map(|question| question.id);
        self.asked = open.map(|open| self.asked.filter(|&(id, _)| id == open).unwrap_or((open, now_s)));
        let mut commands = Vec::new();
        for heard in heard {
            commands.extend(self.obey(heard, now_s, board));
            self.talk_ended_s = Some(heard.end);
        }
        commands
    }

    fn obey<G: Game>(&mut self, heard: &Heard, now_s: f64, board: &Board<G>) -> Vec<Command<G>> {
        let Some(name) = &heard.word else { return Vec::new() };
        let Some((_, meaning)) = menu(board).into_iter().find(|(word, _)| word.name == *name) else {
            return Vec::new();
        };
        let just_named = self.name_ended_s.take().is_some_and(|ended| heard.t - ended < NAME_HOLDS_S);
        let goal = board.goals.iter().find(|(_, said)| said.first() == Some(name)).map(|&(goal, _)| goal);
        let first_try = self.talk_ended_s.is_none_or(|ended| heard.t - ended > EARLIER_TRY_S);
        let call = |goal| vec![Command::HearGoal { goal, ago_s: now_s - heard.t, first_try }];
        let again = || vec![Command::Say(catalogue(board.narration.language).plain("say-it-again"))];
        match meaning {
            Meaning::Goal(goal) if heard.sure => call(goal),
            Meaning::Goal(_) if board.called.is_none() => again(),
            Meaning::Target(target) if heard.sure => vec![Command::Guide(Some(target))],
            Meaning::Target(_) => again(),
            Meaning::Answer(..) if !heard.sure => again(),
            // Only the judge knows whether this is the round's call, which may be older than the question.
            Meaning::Answer(..) if let Some(goal) = goal.filter(|_| board.called.is_none()) => call(goal),
            Meaning::Answer(id, choice) if self.asked.is_some_and(|(_, asked_s)| heard.t > asked_s) => {
                vec![Command::Answer(id, choice)]
            }
            Meaning::Name if heard.sure => {
                self.name_ended_s = Some(heard.end);
                Vec::new()
            }
            Meaning::Order { order, named } if heard.sure => carry_out(order, named || just_named, board),
            Meaning::Order { named, .. } if named || just_named => again(),
            _ => Vec::new(),
        }
    }
}

fn carry_out<G: Game>(order: Order, named: bool, board: &Board<G>) -> Vec<Command<G>> {
    let words = catalogue(board.narration.language);
    let said = words.plain(order.sentence_id());
    let about_it = |id| Command::Say(words.text(id, &[("command", listed(&said).next().unwrap_or_default().into())]));
    match order {
        Order::Score => vec![Command::Ask(Query::Score)],
        Order::Repeat => vec![Command::Ask(Query::Repeat)],
        Order::Pause | Order::Resume => vec![Command::Pause(order == Order::Pause)],
        Order::Undo | Order::Redo if !named => vec![about_it("name-first")],
        Order::Undo if let Some(last) = board.calls.last() => {
            vec![Command::Say(words.text("heard-undo", &[("call", last.text.as_str().into())])), Command::Undo]
        }
        Order::Undo => vec![about_it("heard-command"), Command::Undo],
        Order::Redo => vec![about_it("heard-command"), Command::Redo],
    }
}
