//! Settles who pulled first and on which dog, by as many questions as that takes.

use engine::journal::{Alone, Rules, to_the_millisecond};
use rules::Dog;
use serde::{Deserialize, Serialize};

use super::{Choice, Question, Situation, Topic};
use crate::observation::Pull;
use crate::{Deed, Sighting};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct FirstPull {
    /// The earliest pull, and those that cannot be told from it in time.
    together: Vec<Pull>,
    landed_at: f64,
    /// What the players have answered so far.
    player: Option<usize>,
    dog: Option<Dog>,
}

impl FirstPull {
    pub fn new(pulls: &[Pull], landed_at: f64) -> Option<Self> {
        let first = pulls.first()?;
        let close = |pull: &&Pull| first.ties_with(pull);
        Some(Self { together: pulls.iter().filter(close).cloned().collect(), landed_at, player: None, dog: None })
    }

    pub fn at_s(&self) -> f64 {
        self.together[0].at_s
    }

    /// The player, if it was surely one and the same for all these pulls.
    pub fn surely_by(&self, now: Situation) -> Option<usize> {
        let first = now.surely(&self.together[0].by);
        first.filter(|_| self.together.iter().all(|pull| now.surely(&pull.by) == first))
    }

    pub fn learn(&mut self, topic: Topic, choice: &Choice) {
        match (topic, choice) {
            (_, &Choice::Player(player)) => self.player = Some(player),
            (Topic::WhichDog { .. }, &Choice::Dog(dog)) => self.dog = Some(dog),
            _ => {}
        }
    }

    /// The deed, or what must be asked first.
    pub fn settle(&self, called: Option<Dog>, now: Situation) -> Result<Deed, Question> {
        let variant = &now.book.setup().variant;
        let which_dog = |topic| ask(topic, variant.dogs.iter().map(|&dog| Choice::Dog(dog)));
        // The call comes first, since any other question would give something of the verdict away.
        let called = called.ok_or_else(|| which_dog(Topic::WhichCall))?;

        let mut seen_by: Vec<_> = self.together.iter().map(|pull| now.surely(&pull.by)).collect();
        if let Some(turn) = now.book.game().solo().or(variant.against_clock.then_some(Alone::CHILD)) {
            seen_by.iter_mut().for_each(|by| *by = by.or(Some(turn)));
            if let Some(&Some(player)) = seen_by.iter().find(|&&by| by != Some(turn)) {
                return Ok(Deed::Foul { player });
            }
        }
        let undisputed = seen_by[0].filter(|_| seen_by.iter().all(|&by| by == seen_by[0]));
        let player = self.player.or(undisputed).ok_or_else(|| self.who(&seen_by, now))?;

        let pulls_by =
            |who| self.together.iter().zip(&seen_by).filter(move |&(_, &by)| by == who).map(|(pull, _)| pull);
        let surely_theirs: Vec<_> = pulls_by(Some(player)).collect();
        let unclaimed: Vec<_> = pulls_by(None).collect();
        let pull = match (&surely_theirs[..], &unclaimed[..]) {
            ([pull, ..], _) | ([], [pull]) => Some(*pull),
            _ => None,
        };
        let seen = pull.map(|pull| Sighting {
            pulled_at: to_the_millisecond(pull.at_s),
            reaction_s: to_the_millisecond((pull.at_s - self.landed_at).max(0.0)),
            ball: pull.ball.round().into(),
        });
        // In a touch turn every pull is put down to its player, also one that was only suspected.
        if surely_theirs.iter().filter(|pull| pull.by.is_sure()).count() > 1 {
            let dog = surely_theirs.iter().filter_map(|pull| pull.dog.best().copied()).find(|&dog| dog != called);
            return Ok(Deed::PullTwo { player, called, dog, seen });
        }
        let sure_dog = pull
            .filter(|pull| pull.dog.is_sure() && surely_theirs.len() <= 1)
            .and_then(|pull| pull.dog.best().copied());
        let dog = self.dog.or(sure_dog.filter(|dog| variant.dogs.contains(dog)));
        Ok(Deed::Pull { player, called, dog: dog.ok_or_else(|| which_dog(Topic::WhichDog { player }))?, seen })
    }

    fn who(&self, seen_by: &[Option<usize>], now: Situation) -> Question {
        let everyone = now.book.present().into_iter().map(|(player, _)| player);
        let suspects = everyone.filter(|&player| seen_by.contains(&None) || seen_by.contains(&Some(player)));
        ask(if seen_by.len() > 1 { Topic::DeadHeat } else { Topic::WhoPulled }, suspects.map(Choice::Player))
    }
}

fn ask(topic: Topic, options: impl Iterator<Item = Choice>) -> Question {
    Question { topic, options: options.chain([Choice::DropAgain]).collect() }
}
