//! The first screen: one tap to play again, to resume, or to watch the demo.

use super::Screen;
use super::dispute::Dispute;
use super::html::{Html, node};
use crate::games::{self, with_game};
use crate::history::{History, PastMatch};
use crate::rules::GameKind;
use crate::source::Delivery;
use crate::ui::art::Icon;
use crate::ui::classroom::Tab;
use crate::ui::play::Plan;
use crate::ui::setup::Step;
use crate::ui::{Destination, GameScreen, Shell};

pub struct Home {
    unfinished: Option<PastMatch>,
    dispute: Option<Dispute>,
}

impl Home {
    pub fn new(shell: &mut Shell) -> Self {
        let history = shell.or_notice(History::read(&shell.folders.matches())).unwrap_or_default();
        Self { unfinished: history.unfinished().cloned(), dispute: None }
    }

    fn offer_to_resume(&self, html: &mut Html, shell: &mut Shell) {
        let Some(past) = &self.unfinished else { return };
        html.within(node("div.card.resume"), |html| {
            let args =
                [("game", shell.for_game("game", past.game).into()), ("players", past.players.join(", ").into())];
            html.paragraph(&shell.fill("unfinished-match", &args));
            if html.primary(&shell.text("resume-match")) {
                shell.go(Destination::Play(Plan::resume(past)));
            }
        });
    }
}

impl Screen for Home {
    fn show(&mut self, html: &mut Html, shell: &mut Shell) {
        html.within(node("main.screen.home"), |html| {
            html.within(node("header"), |html| {
                html.icon(&Icon::Referee);
                html.within(node("div"), |html| {
                    html.title("Pugeye");
                    html.paragraph(&shell.text("tagline"));
                });
            });
            self.offer_to_resume(html, shell);
            html.columns(|html| games::ALL.into_iter().for_each(|game| game_card(html, shell, game)));
            html.within(node("div.menu"), |html| {
                if html.button(&shell.text("class")) {
                    shell.go(Destination::Class(Tab::likely(shell), None));
                }
                if html.button(&shell.text("history")) {
                    shell.go(Destination::History);
                }
                shell.preferences_open |= html.button(&shell.text("settings"));
                if html.button(&shell.text("settle-dispute")) {
                    self.dispute = Some(Dispute::default());
                }
            });
            html.hint(&shell.text("page-privacy"));
        });
        self.dispute.take_if(|dispute| dispute.show(html, shell));
    }

    fn receive(&mut self, delivery: Delivery, shell: &mut Shell) {
        if let Some(dispute) = &mut self.dispute {
            dispute.receive(delivery, shell);
        }
    }
}

fn game_card(html: &mut Html, shell: &mut Shell, game: GameKind) {
    let (lineup, title) = (shell.lineup(game), shell.for_game("game", game));
    let is_ready = lineup.check(game).is_ok();
    html.within(node("section.card.game").with("aria-label", &title), |html| {
        html.within(node("div.banner"), |html| with_game!(game, G => G::banner()).iter().for_each(|it| html.icon(it)));
        let names: Vec<_> = lineup.players.iter().map(|player| player.name.trim()).collect();
        html.paragraph(&if is_ready { names.join(", ") } else { shell.for_game("blurb", game) });
        if html.primary(&shell.fill("play-game", &[("game", title.as_str().into())])) {
            let first = if shell.settings.camera.is_some() { Step::Aim } else { Step::Camera };
            shell.go(if is_ready { Destination::Play(Plan::fresh(game)) } else { Destination::Setup(game, first) });
        }
        html.within(node("div.menu"), |html| {
            for (id, offered, destination) in [
                ("watch-demo", true, Destination::Play(Plan::Demo { game, seed: 1 })),
                ("change-setup", is_ready, Destination::Setup(game, Step::Players)),
                ("learn-to-play", is_ready, Destination::Play(Plan::fresh(game).after_practice())),
            ] {
                if offered && html.named_button(&shell.text(id), &format!("{}: {title}", shell.text(id))) {
                    shell.go(destination);
                }
            }
        });
    });
}
