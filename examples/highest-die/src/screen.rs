//! The game in the window and on the page.

use engine::session::PastCall;
use household::settings::Lineup;
use screens::art::pen::{INK, Pen, disc};
use screens::art::{Drawing, Icon, pieces};
use screens::form::{Form, Text};
use screens::play::{Cast, Draft, Progress, Row, Tableau};
use screens::prompt::{Offer, Prompt};
use screens::{GameScreen, Shell};

use super::HighestDie;
use super::rules::{Deed, POINTS_TO_WIN};

#[derive(Debug)]
struct Pips(u8);

impl Drawing for Pips {
    fn draw(&self, pen: Pen) {
        let pairs = [(22.0, 22.0), (22.0, -22.0), (22.0, 0.0)].into_iter().take(usize::from(self.0 / 2));
        let places = pairs.flat_map(|(x, y)| [(x, y), (-x, -y)]).chain((self.0 % 2 == 1).then_some((0.0, 0.0)));
        pieces::blank_die(pen);
        pen.flat(&places.map(|(x, y)| disc(50.0 + x, 50.0 + y, 8.0)).collect::<Vec<_>>(), INK);
    }
}

fn faces<A>(action: impl Fn(u8) -> A) -> Vec<Offer<A>> {
    (1..=6).map(|pips| Offer { icon: Pips(pips).into(), label: pips.to_string(), action: action(pips) }).collect()
}

impl GameScreen for HighestDie {
    const TO_WIN: u8 = POINTS_TO_WIN;

    type Answers = ();

    fn token() -> Icon {
        Icon::Crown
    }

    fn banner() -> [Icon; 4] {
        [Pips(3).into(), Pips(6).into(), Pips(4).into(), Icon::Crown]
    }

    fn show_house_rules(form: &mut dyn Form, shell: &Shell, _: &mut Lineup, _: bool) {
        form.text(Text::Paragraph, &shell.text("how-highest-die"));
    }

    fn tableau(shell: &Shell, cast: &Cast<Self>) -> Tableau {
        Tableau {
            figures: vec![(cast.figure(cast.board.turn), Some(Icon::Die))],
            extras: cast.board.standing.iter().map(|&pips| (Pips(pips).into(), None)).collect(),
            headline: shell.about("pips-turn", cast.name(cast.board.turn)),
            detail: String::new(),
        }
    }

    fn choice_icon(&pips: &u8, _: &Cast<Self>) -> Icon {
        Pips(pips).into()
    }

    fn entry_prompt(draft: &Draft<Self>, shell: &Shell, cast: &Cast<Self>) -> Prompt<Progress<Self>> {
        let player = cast.board.turn;
        Prompt {
            text: shell.about("pips-enter", cast.name(player)),
            offers: faces(|pips| draft.done(Deed::Roll { player, pips })),
        }
    }

    fn alternatives(past: &PastCall<Self>, shell: &Shell, _: &Cast<Self>) -> Vec<Row<Self>> {
        let Deed::Roll { player, .. } = past.call.deed else { return Vec::new() };
        vec![(shell.text("pips-fix"), faces(|pips| Deed::Roll { player, pips }))]
    }

    fn recall(deed: &Deed, player: &str, _: bool, shell: &Shell) -> String {
        let &Deed::Roll { pips, .. } = deed else { return String::new() };
        shell.fill("pips-rolled", &[("player", player.into()), ("pips", pips.into())])
    }
}
