//! A call entered by hand, one question at a time.

use engine::session::Command;

use super::cast::Cast;
use crate::art::Icon;
use crate::prompt::{Offer, Prompt};
use crate::{GameScreen, Shell};

pub struct Draft<G: GameScreen> {
    /// The past call that this one replaces.
    pub replacing: Option<usize>,
    pub answers: G::Answers,
}

/// What one answer leads to.
pub enum Progress<G: GameScreen> {
    Answered(G::Answers),
    Send(Command<G>),
}

impl<G: GameScreen> Default for Draft<G> {
    fn default() -> Self {
        Self { replacing: None, answers: G::Answers::default() }
    }
}

impl<G: GameScreen> Draft<G> {
    pub fn replacing(call: usize) -> Self {
        Self { replacing: Some(call), ..Self::default() }
    }

    pub fn prompt(&self, shell: &Shell, cast: &Cast<G>) -> Prompt<Progress<G>> {
        let (mut prompt, blank) = (G::entry_prompt(self, shell, cast), G::Answers::default());
        if self.answers != blank {
            prompt.offers.push(Offer {
                icon: Icon::Back,
                label: shell.text("back"),
                action: Progress::Answered(blank),
            });
        }
        prompt
    }

    /// Gives any command that follows from an answer, and whether it completes the call.
    pub fn advance(&mut self, step: Progress<G>, shell: &Shell, cast: &Cast<G>) -> Option<(Command<G>, bool)> {
        match step {
            Progress::Answered(answers) => {
                self.answers = answers;
                shell.say(&self.prompt(shell, cast).spoken(shell));
                None
            }
            Progress::Send(command) => {
                *self = Self::default();
                let complete = !matches!(command, Command::CallGoal(_) | Command::CallAnyGoal);
                Some((command, complete))
            }
        }
    }

    pub fn done(&self, deed: G::Deed) -> Progress<G> {
        Progress::Send(match self.replacing {
            Some(call) => Command::Correct { call, deed: Some(deed) },
            None => Command::Play(deed),
        })
    }
}
