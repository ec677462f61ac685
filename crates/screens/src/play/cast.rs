//! The players and colours of a match, as pictures and as answers to choose from.

use std::sync::Arc;

use engine::journal::Alone;
use engine::session::{Board, Command, PlayerState};
use household::class::Avatar;
use rules::Color;

use crate::alone::avatar_of;
use crate::art::{Icon, Mood, Paint};
use crate::prompt::{Offer, Prompt};
use crate::{GameScreen, Shell};

pub struct Cast<'a, G: GameScreen> {
    pub board: &'a Board<G>,
    pub profile: Arc<G::Profile>,
    /// By player number.
    avatars: Vec<Avatar>,
}

impl<'a, G: GameScreen> Cast<'a, G> {
    pub fn new(board: &'a Board<G>, profile: Arc<G::Profile>, shell: &Shell) -> Self {
        let picked = board.alone.as_ref().and_then(|_| avatar_of(shell, G::id(), &board.players[Alone::CHILD].name));
        let usual = || shell.class.avatars(board.players.iter().map(|player| player.name.as_str()));
        Self { board, profile, avatars: picked.map_or_else(usual, |avatar| vec![avatar]) }
    }

    /// Whether this player is the referee itself.
    pub fn is_referee(&self, player: usize) -> bool {
        self.board.alone.as_ref().is_some_and(|alone| alone.rule.referee() == Some(player))
    }

    pub fn avatar(&self, player: usize) -> Avatar {
        self.avatars.get(player).copied().unwrap_or_default()
    }

    /// With no feeling, for an answer to choose.
    pub fn face(&self, player: usize) -> Icon {
        if self.is_referee(player) { Icon::Referee } else { Icon::Face(self.avatar(player), Mood::Calm) }
    }

    /// From head to foot, feeling what the player does.
    pub fn figure(&self, player: usize) -> Icon {
        let mood = self.mood(Some(player));
        if self.is_referee(player) { Icon::Watching(mood) } else { Icon::Figure(self.avatar(player), mood) }
    }

    /// A player's, or with `None` the referee's, who feels with whoever played last.
    pub fn mood(&self, player: Option<usize>) -> Mood {
        let board = self.board;
        let last =
            board.calls.last().map(|past| &past.call.outcome).filter(|last| player.is_none() || last.player == player);
        match last.and_then(|last| last.ruling.is_right()) {
            _ if board.winner.is_some() && board.winner == player => Mood::Triumphant,
            _ if board.winner.is_some() => Mood::Glad,
            _ if board.paused => Mood::Asleep,
            _ if board.question.is_some() || board.called.is_some() => Mood::Wondering,
            Some(true) => Mood::Glad,
            Some(false) => G::AFTER_A_MISS,
            None => Mood::Calm,
        }
    }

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
            icon: self.face(number),
            label: player.name.clone(),
            action: action(number),
        };
        self.present().map(offer).collect()
    }

    /// Each colour of the palette, on the thing that `icon` draws.
    pub fn colors<A, I: Into<Icon>>(
        &self,
        shell: &Shell,
        icon: impl Fn(Paint) -> I,
        action: impl Fn(Color) -> A,
    ) -> Vec<Offer<A>> {
        let offer = |color: &Color| Offer {
            icon: icon(self.paint(color)).into(),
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
