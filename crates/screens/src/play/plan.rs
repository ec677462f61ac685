//! A match that is about to start.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use base::GameId;
use base::fault::Fault;
use engine::journal::{Entrant, Keeping, Needs, Setup, read_journal};
use engine::judge::Caller;
use engine::session::{Options, Suspended};
use household::Listed;
use household::class::{FEWEST_PLAYERS, FixtureId};
use household::history::PastMatch;
use household::settings::Lineup;
use serde::{Deserialize, Serialize};

use crate::{GameScreen, Shell};

#[derive(Clone)]
pub enum Plan {
    Demo { game: GameId, seed: u64 },
    Match(Planned),
}

#[derive(Clone)]
pub struct Planned {
    game: GameId,
    /// That of a match that goes on.
    pub journal: Option<PathBuf>,
    /// Whether to use the camera in the settings, if there is one.
    pub camera: bool,
    pub moment: Moment,
    /// What it decides in the class's tournament.
    fixture: Option<FixtureId>,
    /// The child who plays it alone, and the level.
    alone: Option<(Box<Entrant>, u8)>,
}

/// What the journal does not hold of how a match stands.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Moment {
    /// Whether a practice round comes first.
    pub practice: bool,
    pub paused: bool,
    pub question: Option<Suspended>,
}

/// The match on screen. The page stores it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    pub(super) journal: PathBuf,
    pub(super) camera: bool,
    #[serde(flatten)]
    pub(super) moment: Moment,
}

impl Plan {
    /// With the players and house rules in the settings.
    pub fn fresh(game: GameId) -> Self {
        Self::Match(Planned {
            game,
            journal: None,
            camera: true,
            moment: Moment::default(),
            fixture: None,
            alone: None,
        })
    }

    /// It leaves the players in the settings as they are.
    pub fn alone(game: GameId, child: Entrant, level: u8) -> Self {
        Self::fresh(game).changed(|planned| planned.alone = Some((Box::new(child), level)))
    }

    pub fn resume(past: &PastMatch) -> Self {
        Self::fresh(past.game).changed(|planned| planned.journal = Some(past.path.clone()))
    }

    /// The history has no match until its first call, but this may be one that has none.
    pub fn from_bookmark(mark: &Bookmark, shell: &Shell) -> Option<Self> {
        let game = shell.listed.named(read_journal(&mark.journal).ok()??.game().ok()?).ok()?;
        Some(Self::fresh(game.id).going_on(mark))
    }

    pub fn going_on(self, mark: &Bookmark) -> Self {
        self.changed(|it| {
            (it.journal, it.camera, it.moment) = (Some(mark.journal.clone()), mark.camera, mark.moment.clone())
        })
    }

    /// A demo stays as it is.
    pub fn changed(mut self, change: impl FnOnce(&mut Planned)) -> Self {
        if let Self::Match(planned) = &mut self {
            change(planned);
        }
        self
    }

    pub fn after_practice(self) -> Self {
        self.changed(|planned| planned.moment.practice = true)
    }

    pub fn deciding(self, id: FixtureId) -> Self {
        self.changed(|planned| planned.fixture = Some(id))
    }

    pub fn goes_on(&self) -> bool {
        matches!(self, Self::Match(planned) if planned.journal.is_some())
    }

    pub fn is_alone(&self) -> bool {
        matches!(self, Self::Match(planned) if planned.alone.is_some())
    }

    pub fn fixture(&self) -> Option<FixtureId> {
        if let Self::Match(planned) = self { planned.fixture } else { None }
    }

    pub fn game(&self) -> GameId {
        let (Self::Demo { game, .. } | Self::Match(Planned { game, .. })) = self;
        *game
    }
}

impl Planned {
    /// But for the profile and the narration.
    pub fn options<G: GameScreen>(&self, shell: &Shell) -> Result<Options<G>> {
        let mut lineup = shell.lineup(self.game);
        shell.class.brief(&mut lineup);
        let (setup, keeping) = match &self.journal {
            Some(path) => {
                let ledger = read_journal(path).and_then(|lines| lines.context("it is empty")?.ledger::<G>());
                let ledger = ledger.with_context(|| Fault::BadJournal { path: path.display().to_string() })?;
                (resumed(ledger.header().setup.clone(), &ledger.players(), shell)?, Keeping::File(path.clone()))
            }
            None => (self.fresh_setup(&lineup)?, Keeping::Folder(shell.folders.matches())),
        };
        let (Moment { practice, question, .. }, caller) = (self.moment.clone(), G::caller(&lineup));
        let caller = if setup.alone().is_some() { Caller::Referee } else { caller };
        Ok(Options { keeping, asks_seats: true, practice, question, caller, ..Options::new(setup) })
    }

    fn fresh_setup<G: GameScreen>(&self, lineup: &Lineup) -> Result<Setup<G>> {
        let Some(((child, level), solo)) = self.alone.clone().zip(G::ALONE) else { return lineup.setup() };
        let mut setup = Setup { variant: (solo.variant)(level), ..Setup::new(vec![*child]) };
        setup.seat_the_referee();
        Ok(setup)
    }
}

fn resumed<G: Listed>(mut setup: Setup<G>, everyone: &[Entrant], shell: &Shell) -> Result<Setup<G>> {
    let (away, here): (Vec<_>, Vec<_>) = everyone.iter().partition(|player| shell.class.is_away(&player.name));
    if let Some(player) = away.first().filter(|_| here.len() < FEWEST_PLAYERS) {
        bail!(Fault::Away { name: player.name.clone() });
    }
    for Entrant { name, needs, .. } in &mut setup.players {
        // Those on which the score depends stay as the match began.
        if let Some(child) = shell.class.called(name) {
            *needs = Needs { touch: needs.touch, head_start: needs.head_start, ..child.needs.clone() };
        }
    }
    Ok(setup)
}
