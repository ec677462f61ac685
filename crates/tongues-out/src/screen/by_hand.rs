//! Rolls and squeezes that are entered or corrected by hand.

use rules::Color;
use screens::Shell;
use screens::play::{Cast, Draft, Progress, Row};
use screens::prompt::{Offer, Prompt};

use super::art::Art;
use crate::{Deed, Spot, TonguesOut, solo};

#[derive(Clone, Default, PartialEq)]
pub struct Answers {
    /// Who rolls out of the expected order.
    player: Option<usize>,
    first_die: Option<Color>,
    asking_whose_pug: bool,
    owner: Option<usize>,
    /// Against Pugeye, where the pug stands.
    spot: Option<Spot>,
}

impl Answers {
    pub(super) fn prompt(
        &self,
        draft: &Draft<TonguesOut>,
        shell: &Shell,
        cast: &Cast<TonguesOut>,
    ) -> Prompt<Progress<TonguesOut>> {
        let is_a_roll = cast.board.standing.attempts_left == 0 || self.player.is_some();
        if is_a_roll { self.roll(draft, shell, cast) } else { self.squeeze(draft, shell, cast) }
    }

    fn roll(&self, draft: &Draft<TonguesOut>, shell: &Shell, cast: &Cast<TonguesOut>) -> Prompt<Progress<TonguesOut>> {
        let player = self.player.unwrap_or(cast.board.turn);
        let offers = cast.colors(shell, Art::Die, |color| match self.first_die.clone() {
            None => Progress::Answered(Self { first_die: Some(color), ..self.clone() }),
            Some(first) => draft.done(Deed::Roll { player, dice: [first, color] }),
        });
        let id = if self.first_die.is_none() { "enter-first-die" } else { "enter-second-die" };
        Prompt { text: shell.about(id, cast.name(player)), offers }
    }

    fn squeeze(
        &self,
        draft: &Draft<TonguesOut>,
        shell: &Shell,
        cast: &Cast<TonguesOut>,
    ) -> Prompt<Progress<TonguesOut>> {
        if self.asking_whose_pug {
            let offers = cast.players(|owner| Progress::Answered(Self { owner: Some(owner), ..Self::default() }));
            return Prompt { text: shell.text("enter-parklet"), offers };
        }
        let spot = self.spot.or(solo::screen::wanted(cast));
        let pug = spot.map(solo::number_by_hand);
        let Prompt { text, mut offers } = match cast.board.alone {
            Some(_) if spot.is_none() && self.owner.is_none() => solo::screen::spot_prompt(shell, cast, |spot| {
                Progress::Answered(Self { spot: Some(spot), ..Self::default() })
            }),
            _ => Prompt {
                text: shell.text("enter-tongue"),
                offers: cast
                    .colors(shell, Art::Tongue, |color| draft.done(Deed::Reveal { color, owner: self.owner, pug })),
            },
        };
        if self.owner.is_none() && spot.is_none() {
            let next = cast.after(cast.board.turn);
            let offer = |icon, id, answers| Offer { icon, label: shell.text(id), action: Progress::Answered(answers) };
            offers.push(offer(Art::Pug.into(), "collected-pug", Self { asking_whose_pug: true, ..Self::default() }));
            offers.push(offer(cast.face(next), "next-player", Self { player: Some(next), ..Self::default() }));
        }
        Prompt { text, offers }
    }
}

/// No tongue equals the concealed deed's, so none is marked as the one that stands.
pub(super) fn alternatives(deed: &Deed, shell: &Shell, cast: &Cast<TonguesOut>) -> Vec<Row<TonguesOut>> {
    let row = |id, offers| (shell.text(id), offers);
    match deed.clone() {
        Deed::Roll { player, dice: [first, second] } => {
            let roll = |player, dice: [&Color; 2]| Deed::Roll { player, dice: dice.map(Color::clone) };
            vec![
                row("fix-first-die", cast.colors(shell, Art::Die, |color| roll(player, [&color, &second]))),
                row("fix-second-die", cast.colors(shell, Art::Die, |color| roll(player, [&first, &color]))),
                row("fix-who", cast.players(|player| roll(player, [&first, &second]))),
            ]
        }
        Deed::Reveal { color, owner, pug } => {
            let mut places = cast.players(|owner| Deed::Reveal { color: color.clone(), owner: Some(owner), pug });
            let middle = Deed::Reveal { color: color.clone(), owner: None, pug };
            places.insert(0, Offer { icon: Art::Pug.into(), label: shell.text("the-middle"), action: middle });
            let tongues = cast.colors(shell, Art::Tongue, |color| Deed::Reveal { color, owner, pug });
            vec![row("fix-tongue", tongues), row("fix-from", places)]
        }
        Deed::Keep { owner, .. } => vec![row("fix-who", cast.players(|player| Deed::Keep { player, owner }))],
        Deed::Seating(_) => Vec::new(),
    }
}
