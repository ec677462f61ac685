//! The screen on show, what may open over any screen, and the way from one to the next.

use base::GameId;
use household::history::History;

use crate::Shell;
use crate::classroom::{Classroom, Tab};
use crate::dispute::{CameraInUse, Dispute};
use crate::form::Form;
use crate::history::PastMatches;
use crate::home::Home;
use crate::play::{Bookmark, Plan};
use crate::preferences::Preferences;
use crate::setup::Step;

/// What is shown first.
pub enum Opening {
    Home,
    Demo { game: GameId, seed: u64 },
    Interrupted(Bookmark),
}

/// Where a screen can send the user.
pub(crate) enum Destination {
    Home,
    /// A step of the set-up, before this match.
    Setup(Plan, Step),
    Play(Plan),
    Class(Tab, Option<GameId>),
    /// Where a child picks a face and a level, to play this game alone.
    Alone(GameId),
    History,
    BoxCheck(GameId),
}

pub(crate) trait Screen {
    fn show(&mut self, form: &mut dyn Form, shell: &mut Shell);

    fn is_match(&self) -> bool {
        false
    }

    fn is_in_play(&self) -> bool {
        false
    }

    fn bookmark(&self) -> Option<Bookmark> {
        None
    }

    fn camera_in_use(&self) -> Option<CameraInUse> {
        None
    }
}

pub struct App {
    pub shell: Shell,
    screen: Option<Box<dyn Screen>>,
    preferences: Preferences,
    dispute: Option<Dispute>,
}

impl App {
    pub fn new(mut shell: Shell, opening: Opening) -> Self {
        let plan = match opening {
            Opening::Home => None,
            Opening::Demo { game, seed } => Some(Plan::Demo { game, seed }),
            Opening::Interrupted(bookmark) => Plan::from_bookmark(&bookmark, &shell),
        };
        shell.go(plan.map_or(Destination::Home, Destination::Play));
        Self { shell, screen: None, preferences: Preferences::default(), dispute: None }
    }

    pub fn is_match(&self) -> bool {
        self.screen.as_ref().is_some_and(|screen| screen.is_match())
    }

    /// Whether a game is going on, during which nobody touches the device.
    pub fn is_in_play(&self) -> bool {
        self.screen.as_ref().is_some_and(|screen| screen.is_in_play())
    }

    /// The match on screen, for going on with it if the program is stopped.
    pub fn bookmark(&self) -> Option<Bookmark> {
        self.screen.as_ref()?.bookmark()
    }

    /// Goes wherever the last screen has asked to, and returns whether it had.
    pub fn travel(&mut self) -> bool {
        let Some(destination) = self.shell.take_destination() else { return false };
        self.leave_screen(destination.resumes());
        let shell = &mut self.shell;
        shell.catch_up();
        self.screen = Some(match destination {
            Destination::Home => Box::new(Home::new(shell)),
            Destination::Setup(plan, step) => (shell.game(plan.game()).set_up)(plan, step, shell),
            Destination::Play(plan) => (shell.game(plan.game()).play)(plan, shell),
            Destination::Class(tab, game) => Box::new(Classroom::new(tab, game, shell)),
            Destination::Alone(game) => (shell.game(game).pick_alone)(shell),
            Destination::History => Box::new(PastMatches::new(shell)),
            Destination::BoxCheck(game) => (shell.game(game).check_box)(shell),
        });
        true
    }

    pub fn show(&mut self, form: &mut dyn Form) {
        let Self { shell, screen, preferences, dispute } = self;
        if let Some(screen) = screen {
            screen.show(form, shell);
        }
        if form.pressed_anywhere("R") {
            shell.say_in_passing(&shell.last_said());
        }
        preferences.show(form, shell);
        if let Some(opened) = shell.dispute.take() {
            *dispute = Some(opened);
        }
        dispute
            .take_if(|dispute| dispute.show(form, shell, screen.as_ref().and_then(|it| it.camera_in_use()).as_ref()));
        shell.settle();
    }

    pub fn close(&mut self) {
        self.leave_screen(false);
    }

    /// The old screen must let go of the camera and the journal before another opens.
    fn leave_screen(&mut self, goes_on: bool) {
        self.screen = None;
        if !goes_on {
            History::delete_unplayed(&self.shell.folders.matches(), &self.shell.listed);
        }
    }
}

impl Destination {
    /// Whether it goes on with a journal, which may have no call yet.
    fn resumes(&self) -> bool {
        matches!(self, Self::Play(plan) | Self::Setup(plan, _) if plan.goes_on())
    }
}
