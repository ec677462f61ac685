//! Pictures and clips on disk, which are stored only when someone asks.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use base::disk;
use base::fault::Fault;
use base::source::Frame;
use image::codecs::jpeg::JpegEncoder;
use serde_json::json;

use super::{PhotoFinish, Session, avi};
use crate::journal::Call;
use crate::judge::Finish;
use crate::{Game, PhotoSet, Rerun, Specimen};

/// A reported clip starts this long before its pieces came to rest, and ends this long after the call.
const BEFORE_S: f64 = 4.0;
const AFTER_S: f64 = 2.0;
/// How far back to go for a round whose start is not on record.
const LONG_ROUND_S: f64 = 24.0;
const SPECIMENS_KEPT: usize = 12;

/// A folder with a picture and a clip for each round.
pub(super) struct Evidence {
    folder: PathBuf,
    rounds: usize,
}

impl Evidence {
    pub fn open(folder: &Path) -> Result<Self> {
        disk::make_folder(folder)
            .with_context(|| format!("cannot make the folder {} (choose another place)", folder.display()))?;
        Ok(Self { folder: folder.to_owned(), rounds: 0 })
    }

    /// Numbering goes on after any rounds that are there already.
    fn save<G: Game>(&mut self, finish: &PhotoFinish<G>) -> Result<()> {
        let Some(picture) = finish.picture()? else { return Ok(()) };
        let path = loop {
            self.rounds += 1;
            let path = self.folder.join(format!("round-{:02}.jpg", self.rounds));
            if !disk::exists(&path) {
                break path;
            }
        };
        let write = || -> Result<()> {
            let mut jpeg = Vec::new();
            picture.write_with_encoder(JpegEncoder::new(&mut jpeg))?;
            disk::write(&path, &jpeg)?;
            Ok(disk::write(&path.with_extension("avi"), &avi::encode(&finish.stills)?)?)
        };
        write().with_context(|| format!("cannot save {}", path.display()))
    }
}

impl<G: Game> Session<G> {
    /// A round has ended with this call.
    pub(super) fn show_verdict(&mut self, call: Call<G>) {
        let Some(unseen) = G::Finish::unseen() else { return };
        self.guide = None;
        let was_seen = self.unjudged.is_some();
        let seen =
            self.unjudged.take().unwrap_or_else(|| PhotoFinish::new(unseen, call.t, self.size(), self.replay.as_ref()));
        let finish = PhotoFinish { verdict: Some(call), ..seen };
        if let Some(evidence) = self.evidence.as_mut().filter(|_| self.resuming.is_none() && self.practice.is_none())
            && let Err(error) = evidence.save(&finish)
        {
            self.refuse(&error);
        }
        self.photo_finish = was_seen.then(|| Arc::new(finish));
    }

    pub(super) fn sample(&mut self, observation: &G::Observation, frame: &Frame) -> Result<()> {
        if self.replay.is_some()
            && let Some(specimen) = self.sampler.sample::<G>(observation, &self.view, frame, &self.options.profile)?
        {
            self.specimens.push_back((self.t(), specimen));
            self.specimens.drain(..self.specimens.len().saturating_sub(SPECIMENS_KEPT));
        }
        Ok(())
    }

    /// The picture of the last gesture between the call before and this one.
    fn specimen_of(&self, index: usize) -> Option<&Specimen> {
        let (call, earlier) = self.book.ledger().calls().get(..=index)?.split_last()?;
        let since_s = earlier.iter().map(|earlier| earlier.t).rfind(|&t| t < call.t).unwrap_or(f64::MIN);
        self.specimens.iter().rfind(|(t, _)| since_s < *t && *t <= call.t).map(|(_, specimen)| specimen)
    }

    pub(super) fn report_wrong(&self, index: usize, correction: Option<G::Deed>, folder: &Path) -> Result<()> {
        let calls = self.book.ledger().calls();
        let call = calls.get(index).ok_or(Fault::NoSuchCall)?;
        let rerun = G::rerun(&calls[..=index], correction.as_ref(), &self.book.setup().variant);
        let round_began_s = calls[..index].last().map_or(0.0, |previous| previous.t).max(call.t - LONG_ROUND_S);
        let from_s = rerun.at_rest_s.map_or(round_began_s, |at_rest_s| at_rest_s - BEFORE_S);
        let from_s = from_s.min(call.t - BEFORE_S);
        let stills = self.replay.as_ref().map(|replay| replay.between(from_s, call.t + AFTER_S)).unwrap_or_default();
        let first = stills.first().filter(|first| first.t <= call.t).ok_or(Fault::ClipGone)?;
        ensure!(!disk::exists(&folder.join("report.json")), "{} already holds a report", folder.display());

        let report = json!({
            "version": 1,
            "release": env!("CARGO_PKG_VERSION"),
            "clip_starts_at": first.t,
            "seats": self.book.ledger().players().iter().map(|player| player.seat).collect::<Vec<_>>(),
            "call": call,
            "correction": correction,
            "replay": self.replay_arguments(rerun),
        });
        let write = || -> Result<()> {
            let profile = self.taught.as_deref().unwrap_or(&self.options.profile);
            disk::write(&folder.join("clip.avi"), &avi::encode(&stills)?)?;
            disk::write(&folder.join("profile.toml"), toml::to_string(profile)?.as_bytes())?;
            // A correction of who it was says nothing of the colours.
            let truth = correction.as_ref().map(G::colors_seen).filter(|truth| *truth != G::colors_seen(&call.deed));
            if let Some((truth, specimen)) = truth.filter(|truth| !truth.is_empty()).zip(self.specimen_of(index)) {
                PhotoSet::new(folder, G::NAME, "table").add(specimen, &truth, profile)?;
            }
            Ok(disk::write(&folder.join("report.json"), &serde_json::to_vec_pretty(&report)?)?)
        };
        write().with_context(|| format!("cannot save the report in {}", folder.display()))
    }

    /// What to give `pugeye` in the report's folder. A report may be shared, so it has no child's name.
    fn replay_arguments(&self, Rerun { starter, flags, .. }: Rerun) -> Vec<String> {
        let mut present = self.book.present();
        let first = present.iter().position(|&(player, _)| Some(player) == starter).unwrap_or(0);
        present.rotate_left(first);
        let players: Vec<_> = present.iter().map(|(player, entrant)| format!("P{player}@{}", entrant.seat)).collect();
        let line = format!(
            "referee --game {} --calibration profile.toml --source clip.avi --players {} --json",
            G::NAME,
            players.join(",")
        );
        // With this seed, their round comes first.
        let by_touch = starter.filter(|&player| self.book.needs(player).touch);
        let line = line + &by_touch.map(|player| format!(" --by-touch P{player} --seed 0")).unwrap_or_default();
        line.split(' ').map(str::to_owned).chain(flags).collect()
    }
}
