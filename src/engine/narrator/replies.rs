//! Answers to what a player can ask at any time, and the words that guide a hand.

use super::{Narrator, Query, Step};
use crate::engine::journal::Game;
use crate::engine::judge::Table;
use crate::rules::tongues_out::Place;

impl Narrator {
    /// `last_said` is what a request to repeat gets.
    pub fn reply(&self, query: Query, last_said: &str, table: Table) -> String {
        let book = table.book;
        match (query, book.game()) {
            (Query::Repeat, _) => last_said.to_owned(),
            (Query::Turn, _) => self.turn(book),
            (Query::Score, _) => self.scores(book),
            (Query::Wanted, Game::DogRush(_)) => match book.ledger().called() {
                Some(dog) => self.words.text("called", &[("dog", self.words.dog(dog).into())]),
                None => self.words.plain("no-call"),
            },
            (Query::Wanted, Game::TonguesOut(game)) => match game.dice() {
                Some(dice) => self.words.text("dice-show", &[("dice", self.dice(dice).into())]),
                None => self.words.plain("no-roll"),
            },
            (Query::Table, Game::DogRush(_)) => {
                let dogs: Vec<_> = table.view.dogs.iter().map(|&(dog, _)| self.words.dog(dog)).collect();
                self.words.text("dogs-seen", &[("count", dogs.len().into()), ("dogs", dogs.join(", ").into())])
            }
            (Query::Table, Game::TonguesOut(game)) => {
                let count = self.words.text("in-the-middle", &[("count", game.pugs(Place::Middle).into())]);
                let spots = self.listener_seat(book).map(|seat| self.layout.occupied(table.view, seat));
                spots.into_iter().flatten().fold(count, |text, spot| format!("{text} {}.", self.spot(spot)))
            }
        }
    }

    pub(super) fn step(&self, step: Step) -> String {
        let (id, near) = match step {
            Step::ShowHand => ("guide-show-hand", false),
            Step::NotInView => ("guide-not-in-view", false),
            Step::There => ("guide-there", false),
            Step::Left { near } => ("guide-left", near),
            Step::Right { near } => ("guide-right", near),
            Step::Forward { near } => ("guide-forward", near),
            Step::Back { near } => ("guide-back", near),
        };
        self.words.text(id, &[("distance", if near { "near" } else { "far" }.into())])
    }
}
