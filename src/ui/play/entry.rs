//! A call entered by hand, one question at a time.

use super::cast::Cast;
use crate::engine::journal::{Deed, VoidReason};
use crate::engine::session::Command;
use crate::rules::{Color, Dog, GameKind};
use crate::ui::Shell;
use crate::ui::art::Icon;
use crate::ui::prompt::{Offer, Prompt};

/// The answers so far.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Entry {
    /// The past call that this one replaces.
    replacing: Option<usize>,
    called: Option<Dog>,
    /// Who pulled, or who rolls out of the expected order.
    player: Option<usize>,
    first_die: Option<Color>,
    asking_whose_pug: bool,
    owner: Option<usize>,
}

pub enum Step {
    Draft(Entry),
    Send(Command),
}

impl Entry {
    pub fn replacing(call: usize) -> Self {
        Self { replacing: Some(call), ..Self::default() }
    }

    pub fn prompt(&self, shell: &Shell, cast: &Cast) -> Prompt<Step> {
        let mut prompt = match cast.snapshot.setup.game {
            GameKind::DogRush => self.round(shell, cast),
            GameKind::TonguesOut if cast.snapshot.attempts_left == 0 || self.player.is_some() => self.roll(shell, cast),
            GameKind::TonguesOut => self.squeeze(shell, cast),
        };
        let blank = Self { replacing: self.replacing, ..Self::default() };
        if *self != blank {
            prompt.offers.push(Offer { icon: Icon::Back, label: shell.text("back"), action: Step::Draft(blank) });
        }
        prompt
    }

    fn done(&self, deed: Deed) -> Step {
        Step::Send(match self.replacing {
            Some(call) => Command::Correct { call, deed: Some(deed) },
            None => Command::Play(deed),
        })
    }

    fn round(&self, shell: &Shell, cast: &Cast) -> Prompt<Step> {
        let offer = |icon, id, action| Offer { icon, label: shell.text(id), action };
        let called = if self.replacing.is_some() { self.called } else { cast.snapshot.called };
        match (called, self.player) {
            (None, _) if self.replacing.is_some() => Prompt {
                text: shell.text("ask-call"),
                offers: cast.dogs(shell, |dog| Step::Draft(Self { called: Some(dog), ..self.clone() })),
            },
            (None, _) => {
                let mut offers = cast.dogs(shell, |dog| Step::Send(Command::CallDog(dog)));
                offers.push(offer(Icon::Referee, "pick-for-us", Step::Send(Command::CallAnyDog)));
                Prompt { text: shell.text("call-a-dog"), offers }
            }
            (Some(_), None) => {
                let mut offers = cast.players(|player| Step::Draft(Self { player: Some(player), ..self.clone() }));
                offers.push(offer(Icon::Again, "drop-again", self.done(Deed::Void { reason: VoidReason::Agreed })));
                Prompt { text: shell.text("enter-who"), offers }
            }
            (Some(called), Some(player)) => {
                let mut offers = cast.dogs(shell, |dog| self.done(Deed::Pull { player, called, dog, seen: None }));
                let two = Deed::PullTwo { player, called, dog: None, seen: None };
                offers.push(offer(Icon::Wrong, "two-balls", self.done(two)));
                offers.push(offer(Icon::Wrong, "touched-leads", self.done(Deed::Foul { player })));
                Prompt { text: shell.about("enter-dog", cast.name(player)), offers }
            }
        }
    }

    fn roll(&self, shell: &Shell, cast: &Cast) -> Prompt<Step> {
        let player = self.player.unwrap_or(cast.snapshot.turn);
        let offers = cast.colors(shell, Icon::Die, |color| match self.first_die.clone() {
            None => Step::Draft(Self { first_die: Some(color), ..self.clone() }),
            Some(first) => self.done(Deed::Roll { player, dice: [first, color] }),
        });
        let id = if self.first_die.is_none() { "enter-first-die" } else { "enter-second-die" };
        Prompt { text: shell.about(id, cast.name(player)), offers }
    }

    fn squeeze(&self, shell: &Shell, cast: &Cast) -> Prompt<Step> {
        if self.asking_whose_pug {
            let offers = cast.players(|owner| Step::Draft(Self { owner: Some(owner), ..Self::default() }));
            return Prompt { text: shell.text("enter-parklet"), offers };
        }
        let mut offers =
            cast.colors(shell, Icon::Pug, |color| self.done(Deed::Reveal { color, owner: self.owner, pug: None }));
        if self.owner.is_none() {
            let next = cast.after(cast.snapshot.turn);
            let offer = |icon, id, entry| Offer { icon, label: shell.text(id), action: Step::Draft(entry) };
            offers.push(offer(Icon::Pug(None), "collected-pug", Self { asking_whose_pug: true, ..Self::default() }));
            offers.push(offer(Icon::Player(next), "next-player", Self { player: Some(next), ..Self::default() }));
        }
        Prompt { text: shell.text("enter-tongue"), offers }
    }
}
