//! The players, dogs and colours of a match, as pictures and as answers to choose from.

use std::sync::Arc;

use crate::calibration::Profile;
use crate::engine::judge::Choice;
use crate::engine::session::{Command, PlayerState, Snapshot};
use crate::rules::{Color, Dog};
use crate::ui::Shell;
use crate::ui::art::{Icon, Paint};
use crate::ui::prompt::{Offer, Prompt};

pub struct Cast<'a> {
    pub snapshot: &'a Snapshot,
    pub profile: Arc<Profile>,
}

impl Cast<'_> {
    pub fn present(&self) -> impl Iterator<Item = (usize, &PlayerState)> {
        self.snapshot.players.iter().enumerate().filter(|(_, player)| player.present)
    }

    pub fn name(&self, player: usize) -> &str {
        self.snapshot.players.get(player).map_or("", |player| &player.name)
    }

    pub fn after(&self, player: usize) -> usize {
        let numbers = || self.present().map(|(number, _)| number);
        numbers().find(|&number| number > player).or_else(|| numbers().next()).unwrap_or(player)
    }

    pub fn paint(&self, color: &Color) -> Paint {
        Paint::of(color, &self.profile.palette)
    }

    pub fn players<A>(&self, action: impl Fn(usize) -> A) -> Vec<Offer<A>> {
        let offer = |(number, player): (usize, &PlayerState)| Offer {
            icon: Icon::Player(number),
            label: player.name.clone(),
            action: action(number),
        };
        self.present().map(offer).collect()
    }

    pub fn dogs<A>(&self, shell: &Shell, action: impl Fn(Dog) -> A) -> Vec<Offer<A>> {
        let offer = |&dog| Offer { icon: Icon::Dog(dog), label: shell.words.dog(dog), action: action(dog) };
        self.snapshot.setup.dogs.iter().map(offer).collect()
    }

    /// `icon` is `Icon::Die` or `Icon::Pug`.
    pub fn colors<A>(
        &self,
        shell: &Shell,
        icon: fn(Option<Paint>) -> Icon,
        action: impl Fn(Color) -> A,
    ) -> Vec<Offer<A>> {
        let offer = |color: &Color| Offer {
            icon: icon(Some(self.paint(color))),
            label: shell.words.color(color),
            action: action(color.clone()),
        };
        self.profile.palette.iter().map(|swatch| offer(&swatch.name)).collect()
    }

    pub fn question(&self) -> Option<Prompt<Command>> {
        let question = self.snapshot.question.as_ref()?;
        let offer = |(choice, label): &(Choice, String)| {
            let icon = match choice {
                Choice::Player(player) => Icon::Player(*player),
                Choice::Dog(dog) => Icon::Dog(*dog),
                Choice::DropAgain => Icon::Again,
                Choice::Dice(dice) => Icon::Dice(dice.each_ref().map(|color| self.paint(color))),
                Choice::Color(color) => Icon::Pug(Some(self.paint(color))),
            };
            Offer { icon, label: label.clone(), action: Command::Answer(choice.clone()) }
        };
        Some(Prompt { text: question.text.clone(), offers: question.options.iter().map(offer).collect() })
    }
}
