//! "That call was wrong": what a session holds in case a call is reported, and the report.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use base::fault::Fault;
use base::source::Frame;
use serde_json::json;

use super::Session;
use super::replay::KEPT_S;
use crate::judge::Beat;
use crate::report::Report;
use crate::specimen::Sampler;
use crate::{Game, Rerun, Specimen};

/// A reported clip starts this long before its pieces came to rest, and ends this long after the call.
const BEFORE_S: f64 = 4.0;
const AFTER_S: f64 = 2.0;
/// How far back to go for a round whose start is not on record.
const LONG_ROUND_S: f64 = 24.0;
/// How long it may take to notice that the camera has been moved.
const NOTICED_WITHIN_S: f64 = 2.0;
const KEPT_BYTES: usize = 24 << 20;

/// The pictures of the last gestures.
#[derive(Default)]
pub(super) struct Album {
    sampler: Sampler,
    specimens: VecDeque<(f64, Specimen)>,
    /// When the camera was moved or not watched. On the other side of one, a face may be where the pieces were.
    cuts_s: Vec<f64>,
}

impl Album {
    pub fn forget_the_old(&mut self, now_s: f64) {
        self.cuts_s.retain(|t| now_s - t <= KEPT_S);
        self.specimens.retain(|(t, _)| now_s - t <= KEPT_S);
        let bytes =
            |specimens: &VecDeque<(f64, Specimen)>| specimens.iter().map(|it| it.1.picture.len()).sum::<usize>();
        while self.specimens.len() > 1 && bytes(&self.specimens) > KEPT_BYTES {
            self.specimens.pop_front();
        }
    }

    /// The stretch around a moment in which the camera stood still.
    fn steady_around(&self, t: f64) -> RangeInclusive<f64> {
        let before = self.cuts_s.iter().copied().rfind(|&cut| cut < t).unwrap_or(f64::MIN);
        before..=self.cuts_s.iter().find(|&&cut| cut >= t).map_or(f64::MAX, |cut| t.max(cut - NOTICED_WITHIN_S))
    }

    fn during(&self, span_s: RangeInclusive<f64>) -> impl DoubleEndedIterator<Item = &(f64, Specimen)> {
        self.specimens.iter().filter(move |(t, _)| span_s.contains(t))
    }
}

impl<G: Game> Session<G> {
    pub(super) fn cut_the_clip(&mut self) {
        let t = self.t();
        if let Some(album) = self.album.as_mut().filter(|album| album.cuts_s.last() != Some(&t)) {
            album.cuts_s.push(t);
        }
    }

    pub(super) fn sample(&mut self, observation: &G::Observation, frame: &Frame) {
        // A round that begins may end the last one in the same millisecond, and is no picture of that call.
        let t = self.t() + if matches!(G::beat(observation), Some(Beat::RoundBegan)) { 0.0005 } else { 0.0 };
        if let Some(Album { sampler, specimens, .. }) = &mut self.album {
            let specimen = sampler.sample::<G>(observation, &self.view, frame, &self.options.profile);
            specimens.extend(specimen.map(|specimen| (t, specimen)));
        }
    }

    /// It changes no score, so ask for it before the correction is made.
    pub fn report_wrong(&self, index: usize, correction: Option<G::Deed>) -> Result<Report> {
        let (calls, correction) = (self.book.ledger().calls(), self.unconcealed(index, correction));
        let (call, album) = (calls.get(index).ok_or(Fault::NoSuchCall)?, self.album.as_ref().ok_or(Fault::ClipGone)?);
        let earlier_s = calls[..index].iter().map(|earlier| earlier.t).rfind(|&t| t < call.t).unwrap_or(f64::MIN);
        let gesture = album.during(earlier_s.next_up()..=call.t).next_back();
        let steady_s = album.steady_around(gesture.map_or(call.t, |gesture| gesture.0));

        let rerun = G::rerun(&calls[..=index], correction.as_ref(), &self.book.setup().variant);
        let round_began_s = calls[..index].last().map_or(0.0, |previous| previous.t).max(call.t - LONG_ROUND_S);
        let from_s = rerun.at_rest_s.map_or(round_began_s, |at_rest_s| at_rest_s - BEFORE_S);
        let from_s = from_s.min(call.t - BEFORE_S).max(*steady_s.start());
        let to_s = (call.t + AFTER_S).min(*steady_s.end());
        let mut stills = self.replay.as_ref().map(|replay| replay.between(from_s, to_s)).unwrap_or_default();
        // Where no gesture was seen, the last one tells where the table is.
        let last = album.during(*steady_s.start()..=from_s).next_back();
        let mut spreads: Vec<_> = album.during(from_s..=call.t).map(|(_, it)| it.spread.clone()).collect();
        spreads.extend(last.filter(|_| spreads.is_empty()).map(|(_, it)| it.spread.clone()));
        if spreads.is_empty() || stills.first().is_some_and(|first| first.t > call.t) {
            stills.clear();
        }
        ensure!(gesture.is_some() || !stills.is_empty(), Fault::ClipGone);

        let notes = json!({
            "clip_starts_at": stills.first().map(|first| first.t),
            "seats": self.book.ledger().players().iter().map(|player| player.seat).collect::<Vec<_>>(),
            "call": call,
            "correction": correction,
            "replay": self.replay_arguments(rerun),
        });
        let mut report = Report::new::<G>(notes, self.taught.as_deref().unwrap_or(&self.options.profile))?;
        report.add_clip(stills, spreads);
        if let Some((_, specimen)) = gesture {
            // A correction of who it was says nothing of the colours.
            let truth = correction.as_ref().map(G::colors_seen).filter(|truth| *truth != G::colors_seen(&call.deed));
            report.add(specimen.clone(), truth.filter(|truth| !truth.is_empty()));
        }
        Ok(report)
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
