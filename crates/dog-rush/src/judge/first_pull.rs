//! Settles who pulled first and on which dog, by as many questions as that takes. The best guess is asked first.

use engine::journal::{Rules, to_the_millisecond};
use rules::Dog;
use serde::{Deserialize, Serialize};

use super::{Choice, Question, Situation, Topic, Unknown};
use crate::observation::Pull;
use crate::{Deed, Sighting};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct FirstPull {
    /// The earliest pull, and those that cannot be told from it in time, each with its player if that is sure.
    together: Vec<(Pull, Option<usize>)>,
    /// Who may have made them, and the likeliest for the earliest. Seats can change before the answer comes.
    suspects: Vec<usize>,
    likeliest: Option<usize>,
    landed_at: f64,
    /// What the players have answered so far.
    player: Option<usize>,
    dog: Option<Dog>,
    ruled_out: Vec<Choice>,
}

impl FirstPull {
    pub fn new(pulls: &[Pull], landed_at: f64, now: Situation) -> Option<Self> {
        let first = pulls.first()?;
        let close = pulls.iter().filter(|pull| first.ties_with(pull));
        let together: Vec<_> = close.map(|pull| (pull.clone(), now.surely(&pull.by))).collect();
        let everyone = now.book.present().into_iter().map(|(player, _)| player);
        let suspects: Vec<_> =
            everyone.filter(|&player| together.iter().any(|(_, by)| by.is_none_or(|by| by == player))).collect();
        let likeliest = first.by.best().and_then(|&seat| now.book.seated_at(seat)).filter(|it| suspects.contains(it));
        Some(Self { together, suspects, likeliest, landed_at, player: None, dog: None, ruled_out: Vec::new() })
    }

    pub fn at_s(&self) -> f64 {
        self.together[0].0.at_s
    }

    /// The player, if it was surely one and the same for all these pulls.
    pub fn surely_by(&self) -> Option<usize> {
        let first = self.together[0].1;
        first.filter(|_| self.together.iter().all(|(_, by)| *by == first))
    }

    /// The player, as far as that is settled.
    pub fn player(&self) -> Option<usize> {
        self.player.or(self.surely_by())
    }

    /// Everyone whose pull it may yet turn out to be.
    pub fn suspects(&self) -> Vec<usize> {
        let open = self.suspects.iter().copied().filter(|&player| !self.ruled_out.contains(&Choice::Player(player)));
        self.player().map_or_else(|| open.collect(), |player| vec![player])
    }

    /// Anyone can wave, also a child who was seen not to pull.
    pub fn allows(&self, choice: &Choice) -> bool {
        if let Choice::Player(player) = choice { self.suspects().contains(player) } else { true }
    }

    pub fn learn(&mut self, unknown: Unknown, choice: &Choice) {
        match (unknown, choice) {
            (_, &Choice::Player(player)) | (Unknown::WasItPlayer(player), Choice::Yes) => self.player = Some(player),
            (_, &Choice::Dog(dog)) | (Unknown::WasItDog { dog, .. }, Choice::Yes) => self.dog = Some(dog),
            (Unknown::WasItPlayer(player), Choice::No) => self.ruled_out.push(Choice::Player(player)),
            (Unknown::WasItDog { dog, .. }, Choice::No) => self.ruled_out.push(Choice::Dog(dog)),
            _ => {}
        }
    }

    /// The deed, or what must be asked first. `solo` is the player who had the round alone.
    pub fn settle(&self, called: Option<Dog>, solo: Option<usize>, now: Situation) -> Result<Deed, Question> {
        let dogs = &now.book.setup().variant.dogs;
        let all_dogs = || dogs.iter().map(|&dog| Choice::Dog(dog));
        // The call comes first, since any other question would give something of the verdict away.
        let called = called.ok_or_else(|| list(Unknown::WhichCall, all_dogs()))?;

        let seen_by: Vec<_> = self.together.iter().map(|(_, by)| by.or(solo)).collect();
        if let Some(player) = seen_by.iter().flatten().copied().find(|&by| solo.is_some_and(|solo| by != solo)) {
            return Ok(Deed::Foul { player });
        }
        let player = self.player().or(solo).ok_or_else(|| self.who(now))?;

        let pulls_by =
            |who| self.together.iter().zip(&seen_by).filter(move |&(_, &by)| by == who).map(|((pull, _), _)| pull);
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
        let guess = pull.and_then(|pull| pull.dog.best().copied()).filter(|dog| dogs.contains(dog));
        let is_sure = pull.is_some_and(|pull| pull.dog.is_sure()) && surely_theirs.len() <= 1;
        let dog = self.dog.or(guess.filter(|_| is_sure)).ok_or_else(|| {
            // With no guess of the camera's, the call is one: most children pull the right dog.
            let guess = guess.unwrap_or(called);
            if self.ruled_out.contains(&Choice::Dog(guess)) {
                list(Unknown::WhichDog { player }, all_dogs().filter(|dog| !self.ruled_out.contains(dog)))
            } else {
                yes_or_no(Unknown::WasItDog { player, dog: guess })
            }
        })?;
        Ok(Deed::Pull { player, called, dog, seen })
    }

    fn who(&self, now: Situation) -> Question {
        let mut suspects = self.suspects();
        suspects.retain(|&player| now.book.game().is_playing(player));
        let unknown = match self.likeliest.filter(|likeliest| suspects.len() > 2 && suspects.contains(likeliest)) {
            _ if self.together.len() > 1 => Unknown::DeadHeat,
            Some(likeliest) => return yes_or_no(Unknown::WasItPlayer(likeliest)),
            None => Unknown::WhoPulled,
        };
        list(unknown, suspects.into_iter().map(Choice::Player))
    }
}

fn yes_or_no(unknown: Unknown) -> Question {
    Question { topic: Topic { unknown, earlier: None }, options: vec![Choice::Yes, Choice::No] }
}

fn list(unknown: Unknown, options: impl Iterator<Item = Choice>) -> Question {
    Question { topic: Topic { unknown, earlier: None }, options: options.chain([Choice::DropAgain]).collect() }
}
