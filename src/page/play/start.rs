//! Starts a match, and takes it up again after a reload.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::Match;
use crate::calibration::Profile;
use crate::engine::session::{Options, Session};
use crate::hearing::Conversation;
use crate::history::PastMatch;
use crate::page::Screen;
use crate::page::home::Home;
use crate::page::protocol::Feed;
use crate::platform::{disk, now_unix_s};
use crate::ui::play::{Draft, Plan, Tally};
use crate::ui::{GameScreen, Shell};

/// A page that is opened after this long is opened for another game. The first screen still offers the match.
const RESUMED_WITHIN_S: u64 = 3 * 3600;

/// The match on screen.
#[derive(Serialize, Deserialize)]
struct Bookmark {
    journal: PathBuf,
    camera: bool,
    since_unix_s: u64,
}

fn bookmark(shell: &Shell) -> PathBuf {
    shell.folders.data.join("on-screen.json")
}

pub(super) fn remember_match(journal: &Path, camera: bool, shell: &Shell) {
    let mark = Bookmark { journal: journal.to_owned(), camera, since_unix_s: now_unix_s() };
    disk::write(&bookmark(shell), &serde_json::to_vec(&mark).unwrap_or_default()).ok();
}

pub fn forget_match(shell: &Shell) {
    disk::remove(&bookmark(shell)).ok();
}

/// The match that was on screen when the page was last closed.
pub fn interrupted(shell: &Shell) -> Option<Plan> {
    let mark: Bookmark = serde_json::from_slice(&disk::read(&bookmark(shell)).ok()?).ok()?;
    resuming(&mark.journal, mark.camera).ok().filter(|_| now_unix_s() < mark.since_unix_s + RESUMED_WITHIN_S)
}

/// The history has no match until its first call, but this may be one that has none.
pub(super) fn resuming(journal: &Path, camera: bool) -> Result<Plan> {
    let lines = disk::read_journal(journal)?.context("it is empty")?;
    let game = lines.game()?.parse()?;
    let setup = crate::with_game!(game, G => serde_json::to_value(&lines.ledger::<G>()?.header().setup))?;
    let (path, players, rounds) = (journal.to_owned(), Vec::new(), Vec::new());
    let past = PastMatch { path, setup, game, started_unix_s: 0, players, winner: None, rounds };
    let plan = Plan::resume(&past);
    Ok(plan.without_camera().filter(|_| !camera).unwrap_or(plan))
}

/// A match that cannot start leaves a notice on the first screen.
pub fn start<G: GameScreen>(plan: Plan, shell: &mut Shell) -> Box<dyn Screen> {
    let started = Match::<G>::new(plan, shell);
    match shell.or_notice(started) {
        Some(screen) => Box::new(screen),
        None => Box::new(Home::new(shell)),
    }
}

impl<G: GameScreen> Match<G> {
    fn new(plan: Plan, shell: &mut Shell) -> Result<Self> {
        let game = plan.game();
        let lineup = shell.lineup(game);
        let (options, profile, feed) = match &plan {
            &Plan::Demo { seed, .. } => {
                let feed = Feed::Demo { game, seed: seed.try_into()? };
                (Options::for_demo(G::demo(seed)?, seed).0, Profile::embedded(game), Some(feed))
            }
            Plan::Match { camera, .. } => {
                let feed = shell.settings.camera.as_ref().filter(|_| *camera).map(Feed::from);
                (plan.options(shell)?, shell.profile(game), feed)
            }
        };
        let tracker = feed.as_ref().map(|_| G::tracker(&profile)).transpose()?;
        // The browser keeps the replay, since it compresses pictures many times faster.
        let options = Options { profile: profile.clone(), narration: shell.narration(lineup.listener), ..options };
        Ok(Self {
            session: Session::start(options, tracker)?,
            tally: Tally::new(plan.fixture()),
            plan,
            profile: Arc::new(profile),
            feed,
            draft: Draft::default(),
            conversation: Conversation::new(shell.settings.hearing.own_words.clone()),
            dialog: None,
            remembered: None,
            secret_s: 0.0,
            said: Default::default(),
        })
    }
}
