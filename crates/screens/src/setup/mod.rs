//! The way to a match: the camera, and then the players. Aiming and teaching are there for whoever needs them.

mod aim;
mod camera;
mod lesson;
mod players;
mod teach;

use crate::Destination;
use crate::form::{Form, Page};
use crate::play::Plan;
use crate::preview::Preview;
use crate::{GameScreen, Screen, Shell};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Camera,
    Aim,
    Teach,
    Players,
}

const STEPS: [(Step, &str); 4] = [
    (Step::Camera, "step-camera"),
    (Step::Aim, "step-aim"),
    (Step::Teach, "step-teach"),
    (Step::Players, "step-players"),
];

pub struct Wizard<G: GameScreen> {
    /// The match that follows.
    plan: Plan,
    step: Step,
    sheet: Sheet<G>,
    /// These two are kept from step to step.
    players: players::Players,
    preview: Option<Preview>,
}

enum Sheet<G: GameScreen> {
    Camera(camera::Cameras),
    Aim(aim::Aiming),
    Teach(Box<lesson::Lesson<G>>),
    Players,
}

impl<G: GameScreen> Wizard<G> {
    pub fn new(plan: Plan, step: Step, shell: &mut Shell) -> Self {
        let players = players::Players::new(shell, G::id());
        let mut wizard = Self { plan, step, sheet: Sheet::Players, players, preview: None };
        wizard.turn_to(step, shell);
        wizard
    }

    fn turn_to(&mut self, step: Step, shell: &mut Shell) {
        self.step = step;
        self.sheet = match step {
            Step::Camera => Sheet::Camera(camera::Cameras::new(shell)),
            Step::Aim => Sheet::Aim(aim::Aiming::new(shell, G::id())),
            Step::Teach => Sheet::Teach(Box::new(lesson::Lesson::new(shell))),
            Step::Players => {
                shell.say(&shell.text("who-plays"));
                Sheet::Players
            }
        };
        self.look(shell);
        self.preview.iter().for_each(|preview| preview.keep_fresh(step == Step::Teach));
        shell.redraw.now();
    }

    /// Has the camera open that this step is about.
    fn look(&mut self, shell: &mut Shell) {
        let (camera, wants_hands) = match &self.sheet {
            Sheet::Camera(cameras) => (cameras.tried(), false),
            Sheet::Aim(aiming) => (shell.settings.camera.as_ref(), aiming.awaits_a_wave()),
            Sheet::Teach(_) | Sheet::Players => (shell.settings.camera.as_ref(), false),
        };
        self.preview.take_if(|preview| Some(&preview.camera) != camera);
        if let Some(camera) = camera {
            self.preview.get_or_insert_with(|| Preview::open(camera, shell)).track::<G>(wants_hands, shell);
        }
    }
}

impl<G: GameScreen> Screen for Wizard<G> {
    fn show(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        let is_needed = |step| shell.settings.camera.is_some() || matches!(step, Step::Camera | Step::Players);
        let steps: Vec<_> = STEPS.into_iter().filter(|&(step, _)| is_needed(step)).collect();
        let tabs = steps.iter().map(|&(step, id)| (shell.text(id), step == self.step)).collect();
        let page =
            Page { name: format!("{:?}", self.step), title: shell.for_game("game", G::id()), tagline: None, tabs };
        let mut next = None;
        let chosen = form.page(shell, &page, |form, shell| match (&mut self.sheet, &mut self.preview) {
            (Sheet::Camera(cameras), preview) => next = cameras.show(form, shell, preview, G::id()),
            (Sheet::Aim(aiming), Some(preview)) => next = aiming.show::<G>(form, shell, preview),
            (Sheet::Teach(lesson), Some(preview)) => next = lesson.show(form, shell, preview),
            (Sheet::Players, preview) => self.players.show::<G>(form, shell, &self.plan, preview.as_ref()),
            _ => {}
        });
        match next.or(chosen.map(|index| steps[index].0)).filter(|&step| step != self.step) {
            Some(Step::Players) if self.plan.goes_on() || self.plan.is_alone() => {
                shell.go(Destination::Play(self.plan.clone()))
            }
            Some(step) => self.turn_to(step, shell),
            None => self.look(shell),
        }
    }
}
