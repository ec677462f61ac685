//! Rounds whose question the children played past. Each stands in the book as void until it is answered.

use engine::journal::Rules;
use rules::Dog;
use serde::{Deserialize, Serialize};

use super::first_pull::FirstPull;
use super::{Choice, Decision, Question, Situation};
use crate::{Deed, VoidReason};

const OPEN: Deed = Deed::Void { reason: VoidReason::Unanswered };

#[derive(Default, Serialize, Deserialize)]
pub(super) struct OpenRounds {
    /// Oldest first.
    rounds: Vec<OpenRound>,
    /// The one that is being asked about.
    asked: Option<(usize, Question)>,
}

#[derive(Serialize, Deserialize)]
struct OpenRound {
    /// The time of its call in the book, which outlasts undos and corrections as an index would not.
    t: f64,
    called: Dog,
    pull: FirstPull,
}

impl OpenRounds {
    pub fn keep(&mut self, t: f64, called: Dog, pull: FirstPull) {
        self.rounds.push(OpenRound { t, called, pull });
    }

    pub fn is_empty(&self) -> bool {
        self.rounds.is_empty()
    }

    pub fn question(&self) -> Option<&Question> {
        self.asked.as_ref().map(|(_, question)| question)
    }

    /// Play goes on, and the rounds stay open.
    pub fn stop_asking(&mut self) {
        self.asked = None;
    }

    /// The latest is the one that is best remembered.
    pub fn ask_the_latest(&mut self, now: Situation) -> Option<Question> {
        let latest = self.rounds.iter().rposition(|round| round.index(now).is_some())?;
        self.ask(latest, now)
    }

    /// Supposes for each player that their open rounds all went well, or for the winner badly.
    pub fn ask_what_could_change_the_winner(&mut self, now: Situation) -> Option<Question> {
        self.stop_asking();
        let winner = now.book.game().winner();
        let latest_that_matters = |player: usize| {
            let (mut deeds, mut latest) =
                (Vec::from_iter(now.book.ledger().calls().iter().map(|it| it.deed.clone())), None);
            for (number, round) in self.rounds.iter().enumerate() {
                let Some(index) = round.index(now).filter(|_| round.pull.suspects().contains(&player)) else {
                    continue;
                };
                let (called, seen) = (round.called, None);
                deeds[index] = match winner == Some(player) {
                    true => Deed::PullTwo { player, called, dog: None, seen },
                    false => Deed::Pull { player, called, dog: called, seen },
                };
                latest = Some(number);
            }
            latest.filter(|_| now.book.supposing(&deeds).is_ok_and(|game| game.winner() != winner))
        };
        let latest = now.book.present().into_iter().filter_map(|(player, _)| latest_that_matters(player)).max()?;
        self.ask(latest, now)
    }

    pub fn answer(&mut self, choice: &Choice, now: Situation) -> Vec<Decision> {
        let asked = self.asked.take_if(|(number, _)| self.rounds[*number].pull.allows(choice));
        let Some((number, question)) = asked else { return Vec::new() };
        let round = &mut self.rounds[number];
        round.pull.learn(question.topic.unknown, choice);
        let deed = match round.pull.settle(Some(round.called), None, now) {
            _ if *choice == Choice::Forgotten => Deed::Void { reason: VoidReason::Agreed },
            Ok(deed) => deed,
            Err(_) => return Vec::from_iter(self.ask(number, now).map(Decision::Ask)),
        };
        Vec::from_iter(self.rounds.remove(number).index(now).map(|index| Decision::Correct(index, Some(deed))))
    }

    fn ask(&mut self, number: usize, now: Situation) -> Option<Question> {
        let round = &self.rounds[number];
        let mut question = round.pull.settle(Some(round.called), None, now).err()?;
        question.topic.earlier = Some(round.called);
        question.options.retain(|option| *option != Choice::DropAgain);
        question.options.push(Choice::Forgotten);
        self.asked = Some((number, question.clone()));
        Some(question)
    }
}

impl OpenRound {
    /// `None` once the players have undone or corrected it themselves.
    fn index(&self, now: Situation) -> Option<usize> {
        now.book.ledger().calls().iter().position(|call| call.t == self.t && call.deed == OPEN)
    }
}
