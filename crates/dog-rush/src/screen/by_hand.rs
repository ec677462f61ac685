//! Rounds of Dog Rush that are entered or corrected by hand.

use engine::journal::Alone;
use engine::session::{Command, PastCall};
use rules::Dog;
use screens::Shell;
use screens::art::Icon;
use screens::play::{Cast, Draft, Progress, Row};
use screens::prompt::{Offer, Prompt};

use super::dogs;
use crate::{Deed, DogRush, VoidReason};

#[derive(Clone, Default, PartialEq)]
pub struct Answers {
    called: Option<Dog>,
    /// Who pulled.
    player: Option<usize>,
}

impl Answers {
    pub(super) fn prompt(
        &self,
        draft: &Draft<DogRush>,
        shell: &Shell,
        cast: &Cast<DogRush>,
    ) -> Prompt<Progress<DogRush>> {
        let offer = |icon, id, action| Offer { icon, label: shell.text(id), action };
        let called = if draft.replacing.is_some() { self.called } else { cast.board.called };
        let alone = cast.board.alone.as_ref().map(|_| Alone::CHILD);
        let solo = cast.board.solo.filter(|_| draft.replacing.is_none()).or(alone);
        let drop_again = offer(Icon::Again, "drop-again", draft.done(Deed::Void { reason: VoidReason::Agreed }));
        match (called, self.player.or(solo)) {
            (None, _) if draft.replacing.is_some() => Prompt {
                text: shell.text("ask-call"),
                offers: dogs(shell, cast, |dog| Progress::Answered(Self { called: Some(dog), ..self.clone() })),
            },
            (None, _) if alone.is_some() => crate::solo::screen::start_prompt(shell),
            (None, _) => {
                let mut offers = dogs(shell, cast, |dog| Progress::Send(Command::CallGoal(dog)));
                offers.push(offer(Icon::Referee, "pick-for-us", Progress::Send(Command::CallAnyGoal)));
                Prompt { text: shell.text("call-a-dog"), offers }
            }
            (Some(_), None) => {
                let mut offers =
                    cast.players(|player| Progress::Answered(Self { player: Some(player), ..self.clone() }));
                offers.push(drop_again);
                Prompt { text: shell.text("enter-who"), offers }
            }
            (Some(called), Some(player)) => {
                let mut offers = dogs(shell, cast, |dog| draft.done(Deed::Pull { player, called, dog, seen: None }));
                let two = Deed::PullTwo { player, called, dog: None, seen: None };
                offers.push(offer(Icon::Wrong, "two-balls", draft.done(two)));
                let foul = offer(Icon::Wrong, "touched-leads", draft.done(Deed::Foul { player }));
                offers.push(if solo.is_some() { drop_again } else { foul });
                Prompt { text: shell.about("enter-dog", cast.name(player)), offers }
            }
        }
    }
}

pub(super) fn alternatives(past: &PastCall<DogRush>, shell: &Shell, cast: &Cast<DogRush>) -> Vec<Row<DogRush>> {
    let row = |id, offers| (shell.text(id), offers);
    let pulled = |player, called, seen| {
        let mut offers = dogs(shell, cast, |dog| Deed::Pull { player, called, dog, seen });
        let faults =
            [("two-balls", Deed::PullTwo { player, called, dog: None, seen }), ("fix-touched", Deed::Foul { player })];
        offers.extend(faults.map(|(id, action)| Offer { icon: Icon::Wrong, label: shell.text(id), action }));
        offers
    };
    // With no call on record, a pull can still be entered as the right one.
    let any_pull = cast.present().map(|(player, state)| match past.called {
        Some(called) => (shell.about("fix-player-pulled", &state.name), pulled(player, called, None)),
        None => {
            let right = dogs(shell, cast, |dog| Deed::Pull { player, called: dog, dog, seen: None });
            (shell.about("fix-player-right", &state.name), right)
        }
    });
    match past.call.deed {
        Deed::Pull { player, called, dog, seen } => vec![
            row("fix-who", cast.players(|player| Deed::Pull { player, called, dog, seen })),
            row("fix-pulled", pulled(player, called, seen)),
            row("fix-called", dogs(shell, cast, |called| Deed::Pull { player, called, dog, seen })),
        ],
        Deed::PullTwo { player, called, dog, seen } => vec![
            row("fix-who", cast.players(|player| Deed::PullTwo { player, called, dog, seen })),
            row("fix-pulled", pulled(player, called, seen)),
        ],
        Deed::Foul { .. } => {
            [row("fix-who", cast.players(|player| Deed::Foul { player }))].into_iter().chain(any_pull).collect()
        }
        Deed::Void { .. } => any_pull.collect(),
        Deed::Seating(_) => Vec::new(),
    }
}
