//! Pictures and clips on disk, which are stored only when someone asks.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::{PhotoFinish, Session, avi};
use crate::engine::journal::{Call, Deed};
use crate::engine::narrator::News;
use crate::engine::tracking::Pulls;
use crate::rules::GameKind;

/// A reported clip starts this long before its drop or roll came to rest, and ends this long after the call.
const BEFORE_S: f64 = 4.0;
const AFTER_S: f64 = 2.0;
/// How far back to go for a round whose landing is not on record.
const LONG_ROUND_S: f64 = 24.0;
/// Each takes one dog from the list of calls, and so does the last round's tangle if the clip opens on it.
const DROPS_IN_A_CLIP: usize = 4;

/// A folder with a picture and a clip for each round.
pub(super) struct Evidence {
    folder: PathBuf,
    rounds: usize,
}

impl Evidence {
    pub fn open(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {} (choose another place)", folder.display()))?;
        Ok(Self { folder: folder.to_owned(), rounds: 0 })
    }

    /// Numbering goes on after any rounds that are there already.
    fn save(&mut self, finish: &PhotoFinish) -> Result<()> {
        let Some(picture) = finish.picture()? else { return Ok(()) };
        let path = loop {
            self.rounds += 1;
            let path = self.folder.join(format!("round-{:02}.jpg", self.rounds));
            if !path.exists() {
                break path;
            }
        };
        let write = || -> Result<()> {
            picture.save(&path)?;
            Ok(fs::write(path.with_extension("avi"), avi::encode(&finish.stills)?)?)
        };
        write().with_context(|| format!("cannot save {}", path.display()))
    }
}

impl Session {
    /// A Dog Rush round has ended with this call.
    pub(super) fn show_verdict(&mut self, call: Call) {
        let pulled = self.unjudged.is_some();
        let no_pull = || PhotoFinish::new(Pulls { pulls: Vec::new(), leads: Vec::new() }, call.t, self.replay.as_ref());
        let finish = PhotoFinish { verdict: Some(call.clone()), ..self.unjudged.take().unwrap_or_else(no_pull) };
        if let Some(evidence) = self.evidence.as_mut().filter(|_| self.resuming.is_none())
            && let Err(error) = evidence.save(&finish)
        {
            self.announce(News::Refused(format!("{error:#}")));
        }
        self.photo_finish = pulled.then(|| Arc::new(finish));
    }

    pub(super) fn report_wrong(&self, index: usize, correction: Option<Deed>, folder: &Path) -> Result<()> {
        let calls = self.book.ledger().calls();
        let call = calls.get(index).context("there is no such call")?;
        let roll = calls[..=index].iter().rfind(|call| matches!(call.deed, Deed::Roll { .. }));
        let landed = call.deed.sighting().map(|seen| seen.pulled_at - seen.reaction_s);
        let round_began_s = calls[..index].last().map_or(0.0, |previous| previous.t).max(call.t - LONG_ROUND_S);
        let from_s = landed.or(roll.map(|roll| roll.t)).map_or(round_began_s, |at_rest_s| at_rest_s - BEFORE_S);
        let from_s = from_s.min(call.t - BEFORE_S);
        let stills = self.replay.as_ref().map(|replay| replay.between(from_s, call.t + AFTER_S)).unwrap_or_default();
        let first =
            stills.first().filter(|first| first.t <= call.t).context("the clip of that call is no longer held")?;
        ensure!(!folder.join("report.json").exists(), "{} already holds a report", folder.display());

        let report = json!({
            "version": 1,
            "release": env!("CARGO_PKG_VERSION"),
            "clip_starts_at": first.t,
            "seats": self.book.ledger().players().iter().map(|player| player.seat).collect::<Vec<_>>(),
            "call": call,
            "correction": correction,
            "replay": self.replay_arguments(call, roll, correction.as_ref()),
        });
        let write = || -> Result<()> {
            fs::create_dir_all(folder)?;
            fs::write(folder.join("clip.avi"), avi::encode(&stills)?)?;
            self.taught.as_deref().unwrap_or(&self.options.profile).save(&folder.join("profile.toml"))?;
            Ok(fs::write(folder.join("report.json"), serde_json::to_string_pretty(&report)?)?)
        };
        write().with_context(|| format!("cannot save the report in {}", folder.display()))
    }

    /// What to give `pugeye` in the report's folder. A report may be shared, so it has no child's name.
    fn replay_arguments(&self, call: &Call, roll: Option<&Call>, correction: Option<&Deed>) -> Vec<String> {
        let setup = self.book.setup();
        let mut present = self.book.present();
        let starter = roll.unwrap_or(call).outcome.player;
        let first = present.iter().position(|&(player, _)| Some(player) == starter).unwrap_or(0);
        present.rotate_left(first);
        let players: Vec<_> = present.iter().map(|(player, entrant)| format!("P{player}@{}", entrant.seat)).collect();
        let mut line = format!(
            "referee --game {} --calibration profile.toml --source clip.avi --players {} --json",
            setup.game,
            players.join(",")
        );
        if setup.game == GameKind::DogRush {
            line += &format!(" --dogs {}", setup.dogs.iter().map(ToString::to_string).collect::<Vec<_>>().join(","));
        }
        let called = correction.into_iter().chain([&call.deed]).find_map(Deed::called).map(|dog| dog.to_string());
        line.extend(called.map(|dog| format!(" --calls {}", [dog.as_str(); DROPS_IN_A_CLIP].join(","))));
        line.extend(setup.touch_s.map(|seconds| format!(" --touch {seconds}")));
        line.extend(setup.steal.then_some(" --steal"));
        line.split(' ').map(str::to_owned).collect()
    }
}
