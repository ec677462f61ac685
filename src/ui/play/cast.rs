//! The players and colours of a match, as pictures and as answers to choose from.

use std::sync::Arc;

use crate::calibration::Profile;
use crate::engine::session::{Board, Command, PlayerState};
use crate::rules::Color;
use crate::ui::art::{Icon, Paint};
use crate::ui::prompt::{Offer, Prompt};
use crate::ui::{GameScreen, Shell};

pub(crate) struct Cast<'a, G: GameScreen> {
    pub board: &'a Board<G>,
    pub profile: Arc<Profile>,
}

impl<G: GameScreen> Cast<'_, G> {
    pub fn present(&self) -> impl Iterator<Item = (usize, &PlayerState)> {
        self.board.players.iter().enumerate().filter(|(_, player)| player.present)
    }

    pub fn name(&self, player: usize) -> &str {
        self.board.players.get(player).map_or("", |player| &player.name)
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

    pub fn question(&self) -> Option<Prompt<Command<G>>> {
        let question = self.board.question.as_ref()?;
        let offer = |(choice, label): &(G::Choice, String)| Offer {
            icon: G::choice_icon(choice, self),
            label: label.clone(),
            action: Command::Answer(question.id, choice.clone()),
        };
        Some(Prompt { text: question.text.clone(), offers: question.options.iter().map(offer).collect() })
    }
}
