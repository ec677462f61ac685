//! Starts a match away from the window's thread.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use crate::calibration::Profile;
use crate::engine::journal::{Keeping, PastMatch, Setup};
use crate::engine::judge::Caller;
use crate::engine::narrator::News;
use crate::engine::session::{self, Announcement, Options, Running, Session};
use crate::rules::GameKind;
use crate::source::{Paced, Source};
use crate::ui::equipment::open_camera;
use crate::ui::job::Job;
use crate::ui::{Shell, causes};

#[derive(Clone)]
pub enum Plan {
    Demo {
        game: GameKind,
        seed: u64,
    },
    Match {
        setup: Setup,
        /// The journal of a match that goes on.
        journal: Option<std::path::PathBuf>,
        /// Whether to use the camera in the settings, if there is one.
        camera: bool,
    },
}

pub(super) struct Started {
    pub running: Running,
    pub profile: Arc<Profile>,
    /// Whether there is a picture.
    pub watching: bool,
    pub refusals: Receiver<String>,
}

impl Plan {
    pub fn fresh(setup: Setup) -> Self {
        Self::Match { setup, journal: None, camera: true }
    }

    pub fn resume(past: &PastMatch) -> Self {
        Self::Match { setup: past.setup.clone(), journal: Some(past.path.clone()), camera: true }
    }

    pub(super) fn without_camera(&self) -> Option<Self> {
        let Self::Match { setup, journal, camera: true } = self.clone() else { return None };
        Some(Self::Match { setup, journal, camera: false })
    }

    pub(super) fn game(&self) -> GameKind {
        match self {
            Self::Demo { game, .. } => *game,
            Self::Match { setup, .. } => setup.game,
        }
    }

    pub(super) fn start(&self, shell: &mut Shell) -> Job<Started> {
        let (plan, game) = (self.clone(), self.game());
        let profile = if matches!(self, Self::Demo { .. }) { Profile::embedded(game) } else { shell.profile(game) };
        let (lineup, remembered) = (shell.settings.lineup(game).clone(), shell.settings.camera.clone());
        let (narration, folder) = (shell.narration(lineup.listener), shell.folders.matches());

        let (ctx, voice) = (shell.ctx.clone(), shell.equipment.clone());
        let (refuse, refusals) = mpsc::channel();
        let on_change = move |announcements: &[Announcement]| {
            let translated = |one: &Announcement| Announcement {
                text: causes::translated_within(&one.text, one.language),
                ..one.clone()
            };
            if let Some((text, language, cue)) =
                session::utterance(&announcements.iter().map(translated).collect::<Vec<_>>())
            {
                voice.say(&text, language, cue);
            }
            for refusal in announcements.iter().filter(|one| matches!(one.news, News::Refused(_))) {
                refuse.send(refusal.text.clone()).ok();
            }
            ctx.request_repaint();
        };
        Job::start(shell, "start", move |equipment| {
            let (options, source) = match plan {
                Self::Demo { game, seed } => {
                    let (options, source) = Options::for_demo(game, seed, equipment.demo(game, seed)?);
                    (options, Some(Box::new(Paced::new(source)) as Box<dyn Source>))
                }
                Self::Match { setup, journal, camera } => {
                    let source = remembered.filter(|_| camera).map(|camera| open_camera(equipment, &camera));
                    let options = Options {
                        keeping: journal.map_or(Keeping::Folder(folder), Keeping::File),
                        caller: if lineup.players_call { Caller::Players } else { Caller::Referee },
                        ..Options::new(setup)
                    };
                    (options, source.transpose()?)
                }
            };
            let watching = source.is_some();
            let tracker = watching.then(|| equipment.tracker(&profile)).transpose()?;
            let options = Options { profile: profile.clone(), narration, replay: watching, ..options };
            let running = Running::spawn(Session::start(options, tracker)?, source, on_change)?;
            Ok(Started { running, profile: Arc::new(profile), watching, refusals })
        })
    }
}
