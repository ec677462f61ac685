//! Guided set-up: the camera, its aim, the pieces and the players.

mod aim;
pub(crate) mod aiming;
mod camera;
pub(crate) mod lesson;
pub(crate) mod players;
mod pointer;
mod teach;

use egui::Ui;

pub use players::{free_seat, seat_stepper};

use super::play::Plan;
use super::preview::Preview;
use super::{Destination, Screen, Shell, widgets};
use crate::rules::GameKind;
use crate::settings::Lineup;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Camera,
    Aim,
    Teach,
    Players,
}

/// What the steps share.
struct Bench {
    game: GameKind,
    /// The match that follows.
    plan: Plan,
    /// The chosen camera, kept open from step to step.
    preview: Option<Preview>,
    /// Remembered only once the match starts.
    lineup: Lineup,
}

trait Page {
    /// Returns the step to go on to.
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell, bench: &mut Bench) -> Option<Step>;
}

pub struct Wizard {
    bench: Bench,
    step: Step,
    page: Box<dyn Page>,
}

impl Wizard {
    pub fn new(plan: Plan, step: Step, shell: &mut Shell) -> Self {
        let game = plan.game();
        let mut bench = Bench { game, plan, preview: None, lineup: players::first_lineup(shell, game) };
        Self { page: bench.turn_to(step, shell), bench, step }
    }
}

impl Bench {
    fn turn_to(&mut self, step: Step, shell: &mut Shell) -> Box<dyn Page> {
        let camera = shell.settings.camera.as_ref().filter(|_| step != Step::Camera);
        self.preview = camera.map(|camera| self.preview.take().unwrap_or_else(|| Preview::open(camera, shell)));
        if let Some(preview) = &self.preview {
            preview.track((step == Step::Players).then(|| shell.profile(self.game)));
        }
        shell.ctx.request_repaint();
        match step {
            Step::Camera => Box::new(camera::CameraPage::new(shell)),
            Step::Aim => Box::new(aim::AimPage::new(shell, self.game)),
            Step::Teach => Box::new(teach::TeachPage::new(shell, self.game)),
            Step::Players => Box::new(players::PlayersPage::new(shell, self.lineup.clone())),
        }
    }
}

impl Screen for Wizard {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let mut next = None;
        widgets::page(ui, &format!("{:?}", self.step), |ui| {
            ui.horizontal_wrapped(|ui| {
                if widgets::button(ui, &shell.text("home")).clicked() {
                    shell.go(Destination::Home);
                }
                if !widgets::is_narrow(ui) {
                    ui.heading(shell.for_game("game", self.bench.game));
                }
                let steps = [
                    (Step::Camera, "step-camera"),
                    (Step::Aim, "step-aim"),
                    (Step::Teach, "step-teach"),
                    (Step::Players, "step-players"),
                ];
                for (step, id) in steps {
                    let needed = shell.settings.camera.is_some() || matches!(step, Step::Camera | Step::Players);
                    if needed && widgets::option(ui, step == self.step, &shell.text(id)).clicked() {
                        next = Some(step);
                    }
                }
            });
            next = self.page.show(ui, shell, &mut self.bench).or(next);
        });
        if let Some(step) = next.filter(|&step| step != self.step) {
            (self.page, self.step) = (self.bench.turn_to(step, shell), step);
        }
    }
}
