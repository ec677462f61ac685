//! Guided set-up: the camera, its aim, the pieces and the players.

mod aim;
mod camera;
mod players;
mod teach;

use super::Screen;
use super::html::{Html, node};
use crate::engine::judge::Judging;
use crate::engine::{Glimpse, Lookout};
use crate::games::with_game;
use crate::rules::GameKind;
use crate::source::Delivery;
use crate::ui::Shell;
use crate::ui::play::Plan;
use crate::ui::setup::Step;
use crate::ui::setup::aiming::Aiming;
use crate::ui::setup::players::{PlayersPage, first_lineup};

const STEPS: [(Step, &str); 4] = [
    (Step::Camera, "step-camera"),
    (Step::Aim, "step-aim"),
    (Step::Teach, "step-teach"),
    (Step::Players, "step-players"),
];

pub struct Wizard {
    /// The match that follows.
    plan: Plan,
    step: Step,
    page: Page,
    /// Kept from step to step.
    players: PlayersPage,
    hands: Hands,
}

enum Page {
    Camera(camera::CameraPage),
    Aim(Aiming),
    Teach(Box<teach::TeachPage>),
    Players,
}

/// Follows hands for as long as a step asks for them.
#[derive(Default)]
struct Hands {
    lookout: Option<Lookout>,
    glimpse: Glimpse,
}

impl Hands {
    fn follow(&mut self, wanted: bool, game: GameKind, shell: &mut Shell) {
        if !wanted {
            *self = Self::default();
        } else if self.lookout.is_none() {
            let profile = shell.profile(game);
            let lookout = with_game!(game, G => G::tracker(&profile).map(|tracker| Lookout::new(tracker, profile)));
            self.lookout = shell.or_notice(lookout);
        }
    }
}

impl Wizard {
    pub fn new(plan: Plan, step: Step, shell: &mut Shell) -> Self {
        let players = PlayersPage::new(shell, first_lineup(shell, plan.game()));
        Self { page: Page::open(step, plan.game(), shell), plan, step, players, hands: Hands::default() }
    }

    fn show_steps(&self, html: &mut Html, shell: &Shell) -> Option<Step> {
        html.within(node("nav.steps"), |html| {
            let is_needed = |step| shell.settings.camera.is_some() || matches!(step, Step::Camera | Step::Players);
            let tapped = STEPS.into_iter().filter(|&(step, _)| is_needed(step)).filter(|&(step, id)| {
                html.clicked(
                    node("button").with_if(step == self.step, "aria-current", "step").text(&shell.text(id)),
                    id,
                )
            });
            tapped.fold(None, |_, (step, _)| Some(step))
        })
    }
}

impl Page {
    fn open(step: Step, game: GameKind, shell: &mut Shell) -> Self {
        match step {
            Step::Camera => Self::Camera(camera::CameraPage::new(shell)),
            Step::Aim => Self::Aim(Aiming::new(shell, game)),
            Step::Teach => Self::Teach(Box::new(teach::TeachPage::new(shell, game))),
            Step::Players => {
                shell.say(&shell.text("who-plays"));
                Self::Players
            }
        }
    }
}

impl Screen for Wizard {
    fn show(&mut self, html: &mut Html, shell: &mut Shell) {
        let game = self.plan.game();
        let next = html.screen(shell, &shell.for_game("game", game), |html, shell| {
            let chosen = self.show_steps(html, shell);
            let next = match &mut self.page {
                Page::Camera(page) => html.columns(|html| page.show(html, shell)),
                Page::Aim(aiming) => html.columns(|html| aim::show(html, shell, aiming, game, &mut self.hands)),
                Page::Teach(page) => html.columns(|html| page.show(html, shell)),
                Page::Players => {
                    html.within(node("div.players"), |html| {
                        players::show(html, shell, &mut self.players, &self.plan, &mut self.hands)
                    });
                    None
                }
            };
            next.or(chosen)
        });
        if let Some(step) = next.filter(|&step| step != self.step) {
            (self.page, self.step, self.hands) = (Page::open(step, game, shell), step, Hands::default());
            super::protocol::Effect::ScrollUp.emit(&[]);
        }
    }

    fn receive(&mut self, delivery: Delivery, shell: &mut Shell) {
        if let (Delivery::Frame(frame), Some(lookout)) = (delivery, &mut self.hands.lookout) {
            self.hands.glimpse = shell.or_notice(lookout.step(&frame)).unwrap_or_default();
        }
    }
}
