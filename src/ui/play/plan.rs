//! Starts a match away from the window's thread.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use anyhow::{Result, bail};

use crate::calibration::Profile;
use crate::class::{FEWEST_PLAYERS, FixtureId};
use crate::engine::Game;
use crate::engine::journal::{Entrant, Keeping, Needs, Setup};
use crate::engine::judge::Caller;
use crate::engine::narrator::News;
use crate::engine::session::{self, Announcement, Options, Session};
use crate::fault::Fault;
use crate::games::Listed;
use crate::history::PastMatch;
use crate::platform::Running;
use crate::rules::GameKind;
use crate::source::{Paced, Source};
use crate::ui::Shell;
use crate::ui::equipment::open_camera;
use crate::ui::job::Job;

#[derive(Clone)]
pub enum Plan {
    Demo {
        game: GameKind,
        seed: u64,
    },
    Match {
        game: GameKind,
        /// A match that goes on.
        past: Option<Arc<PastMatch>>,
        /// Whether to use the camera in the settings, if there is one.
        camera: bool,
        /// Whether a practice round comes first.
        practice: bool,
        /// What it decides in the class's tournament.
        fixture: Option<FixtureId>,
    },
}

pub(super) struct Started<G: Game> {
    pub running: Running<G>,
    pub profile: Arc<Profile>,
    /// Whether there is a picture.
    pub watching: bool,
    /// Whether every round waits for a player to call its goal.
    pub players_call: bool,
    pub refusals: Receiver<String>,
}

impl Plan {
    /// With the players and house rules in the settings.
    pub fn fresh(game: GameKind) -> Self {
        Self::Match { game, past: None, camera: true, practice: false, fixture: None }
    }

    pub fn resume(past: &PastMatch) -> Self {
        Self::Match {
            game: past.game,
            past: Some(Arc::new(past.clone())),
            camera: true,
            practice: false,
            fixture: None,
        }
    }

    pub fn after_practice(mut self) -> Self {
        if let Self::Match { practice, .. } = &mut self {
            *practice = true;
        }
        self
    }

    pub fn deciding(mut self, id: FixtureId) -> Self {
        if let Self::Match { fixture, .. } = &mut self {
            *fixture = Some(id);
        }
        self
    }

    pub fn fixture(&self) -> Option<FixtureId> {
        if let Self::Match { fixture, .. } = self { *fixture } else { None }
    }

    pub fn without_camera(&self) -> Option<Self> {
        let Self::Match { game, past, camera: true, practice, fixture } = self.clone() else { return None };
        Some(Self::Match { game, past, camera: false, practice, fixture })
    }

    pub fn game(&self) -> GameKind {
        let (Self::Demo { game, .. } | Self::Match { game, .. }) = self;
        *game
    }

    /// For a match that is no demo, but for its profile and narration.
    pub fn options<G: Listed>(&self, shell: &Shell) -> Result<Options<G>> {
        let mut lineup = shell.lineup(self.game());
        shell.class.brief(&mut lineup);
        let (setup, keeping) = match self {
            Self::Match { past: Some(past), .. } => {
                let (away, here): (Vec<_>, Vec<_>) = past.players.iter().partition(|name| shell.class.is_away(name));
                if let Some(name) = away.first().filter(|_| here.len() < FEWEST_PLAYERS) {
                    bail!(Fault::Away { name: name.to_string() });
                }
                let mut setup: Setup<G> = serde_json::from_value(past.setup.clone())?;
                for Entrant { name, needs, .. } in &mut setup.players {
                    // Those on which the score depends stay as the match began.
                    if let Some(child) = shell.class.called(name) {
                        *needs = Needs { touch: needs.touch, head_start: needs.head_start, ..child.needs.clone() };
                    }
                }
                (setup, Keeping::File(past.path.clone()))
            }
            _ => (lineup.setup()?, Keeping::Folder(shell.folders.matches())),
        };
        let practice = matches!(self, Self::Match { practice: true, .. });
        Ok(Options { keeping, practice, caller: G::caller(&lineup), ..Options::new(setup) })
    }

    pub(super) fn start<G: Listed>(&self, shell: &mut Shell) -> Job<Started<G>> {
        let (plan, game) = (self.clone(), self.game());
        let profile = if matches!(self, Self::Demo { .. }) { Profile::embedded(game) } else { shell.profile(game) };
        let (options, remembered) = (self.options::<G>(shell), shell.settings.camera.clone());
        let narration = shell.narration(shell.lineup(game).listener);

        let (ctx, voice) = (shell.ctx.clone(), shell.equipment.clone());
        let (refuse, refusals) = mpsc::channel();
        let on_change = move |announcements: &[Announcement<G>]| {
            if let Some(utterance) = session::speech(announcements) {
                voice.announce(utterance);
            }
            for refusal in announcements.iter().filter(|one| matches!(one.news, News::Refused(_))) {
                refuse.send(refusal.text.clone()).ok();
            }
            ctx.request_repaint();
        };
        Job::start(shell, "start", move |equipment| {
            let (options, source) = match plan {
                Self::Demo { seed, .. } => {
                    let (options, source) = Options::for_demo(equipment.demo(seed)?, seed);
                    (options, Some(Box::new(Paced::new(source)) as Box<dyn Source>))
                }
                Self::Match { camera, .. } => {
                    (options?, remembered.filter(|_| camera).map(|camera| open_camera(equipment, &camera)).transpose()?)
                }
            };
            let watching = source.is_some();
            let players_call = matches!(options.caller, Caller::Players);
            let tracker = watching.then(|| equipment.tracker::<G>(&profile)).transpose()?;
            let options = Options { profile: profile.clone(), narration, replay: watching, ..options };
            let running = Running::spawn(Session::start(options, tracker)?, source, on_change)?;
            Ok(Started { running, profile: Arc::new(profile), watching, players_call, refusals })
        })
    }
}
