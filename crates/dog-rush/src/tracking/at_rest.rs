//! What a tangle that has come to rest says of the round: a new drop, the same one, a pull that went unseen, or none.

use std::sync::Arc;

use anyhow::Result;
use glam::Vec2;
use image::RgbImage;
use vision::Reading;
use vision::network::Region;

use super::evidence::PullEvidence;
use super::holders::{Holders, was_hidden};
use super::limits::{ODDS, TIMES};
use super::race::Race;
use super::snatch::Trail;
use super::staying::Staying;
use super::{Phase, RoundTracker, drops};
use crate::observation::Observation;
use crate::sight::leads::{self, MultiPassTrace, Tangle};

impl RoundTracker {
    pub(super) fn at_rest(
        &mut self,
        trace: MultiPassTrace,
        image: Arc<RgbImage>,
        news: &mut Vec<Observation>,
    ) -> Result<()> {
        let (tangle, t) = (trace.tangle(), self.scene.t);
        let traced = tangle.leads.iter().filter(|lead| !lead.options.is_empty()).count();
        // The veins of a marble top can pass for a few leads, but not for most of the dogs or for a plain lead.
        let is_plain = 2 * tangle.leads.len() > self.in_play.len() || tangle.leads.iter().any(leads::Lead::is_likely);
        let is_there = traced >= 2 && 2 * traced >= self.in_play.len() && is_plain;
        // Leads do not leave by themselves, so the round waits for the camera to be put back.
        if !std::mem::take(&mut self.has_seen_arms)
            && !is_there
            && matches!(self.phase, Phase::Searching(_))
            && self.holders.is_none()
        {
            self.scene.report_a_move();
            return Ok(());
        }
        let is_after_pull = matches!(self.phase, Phase::Doubting(..)) || t - self.pulled_s < TIMES.after_pull;
        let may_be_dragged = is_after_pull || self.rested_s < self.pulled_s;
        let staying = Staying::between(&self.lying, &tangle, self.heading * f32::from(may_be_dragged));
        self.rested_s = t;
        let known = if is_there { &tangle } else { &Tangle::default() };
        self.glances.know(known, &image, self.read.since_s, self.in_play.len());
        let has_stayed = staying.odds() > 0.0;
        if let Some(holders) = self.holders.take() {
            match &self.phase {
                // A ball was pulled and the rest stayed, so the leads had landed.
                Phase::Doubting(..) if is_there && 2 * staying.dogs > tangle.leads.len() => {
                    // Or the hand was letting go of a ball that it had pulled before they were read.
                    self.land_with_any_foul(&self.lying.clone(), holders.all_in_view, news)
                }
                _ => self.phase = Phase::Gathered,
            }
        }
        let is_swept_up = matches!(&self.phase, Phase::Doubting(race, _) if race.seemed_swept_up);
        let head_start =
            if self.dog_tracker.was_lifted() { -ODDS.telling } else { ODDS.telling * f32::from(is_after_pull) };
        let is_same_drop = is_there && staying.odds() + head_start > ODDS.same_drop;
        if is_there {
            self.dog_tracker.lies_again();
        }
        self.phase = match std::mem::replace(&mut self.phase, Phase::Gathered) {
            Phase::Doubting(mut race, tugs) => {
                race.finish_retraces(true)?;
                if is_same_drop {
                    race.after.lies(t, &tangle);
                }
                self.report(race, tugs, is_swept_up && !(is_there && has_stayed), news)
            }
            Phase::Searching(race) if is_same_drop => {
                let balls_moved = Staying::between(&race.evidence.before, &tangle, Vec2::ZERO).balls_moved;
                match (balls_moved, race.first_to_leave(&tangle)) {
                    // One or two balls may have been pulled unseen, and only the players can say.
                    (1 | 2, Some(tug)) if race.was_touched() && !self.is_feeling => {
                        self.report(race, vec![tug], false, news)
                    }
                    (3.., Some(_)) if race.was_touched() && !self.is_feeling => {
                        news.push(Observation::Stirred { by: self.last_hand.clone() });
                        Phase::Spent
                    }
                    _ => self.search(race.evidence.updated(trace.clone(), image.clone(), &self.learning.profile)),
                }
            }
            phase => phase,
        };
        let is_a_drop = is_there && drops::is_one(&tangle, self.in_play.len());
        let was_only_held = matches!(self.phase, Phase::Searching(_)) && t - self.landed_s < TIMES.held_still;
        if !is_same_drop && is_a_drop && was_only_held {
            self.phase = self.search(PullEvidence::new(trace.clone(), image.clone(), &self.learning.profile));
        } else if !is_same_drop && !matches!(self.phase, Phase::Gathered) {
            news.push(Observation::Gathered);
            self.phase = Phase::Gathered;
        }
        // Arms can hide so much of a round's leads that they seem gone for a while.
        if !is_there && (tangle.leads.is_empty() || !self.scene.has_arms()) {
            self.spent = Tangle::default();
        }
        if matches!(self.phase, Phase::Gathered)
            && is_there
            && Staying::between(&self.spent, &tangle, Vec2::ZERO).odds() > ODDS.telling
        {
            self.phase = Phase::Spent;
        }
        let is_new = matches!(self.phase, Phase::Gathered) && is_a_drop;
        let was_there = is_there && self.opening.as_mut().is_some_and(|it| it.held(&tangle, self.read.since_s));
        if is_new {
            self.learning.learn(&tangle, &image);
            (self.spent, self.heading) = Default::default();
        }
        if is_new && was_there {
            news.push(Observation::LeftLying);
            (self.phase, self.trail) = (Phase::Spent, Trail::default());
        } else if is_new {
            // What is missing may be under a head, and not beyond the edge.
            let is_overhung = |extent: Region| self.scene.unseen(self.read.since_s).any(|at| extent.contains(at));
            let all_in_view = traced == self.in_play.len()
                || !drops::reaches_edge(&tangle, self.scene.window)
                || tangle.extent.is_some_and(is_overhung);
            self.holders = Holders::of(&tangle, &self.scene, self.read.since_s, all_in_view);
            self.phase = self.search(PullEvidence::new(trace, image, &self.learning.profile));
            if self.holders.is_none() {
                self.land_with_any_foul(&tangle, all_in_view, news);
            }
        } else if self.holders.is_none() && matches!(self.phase, Phase::Searching(_)) {
            // The hand that seemed to hold the leads may have been letting go of a ball.
            news.extend(self.snatch(&tangle));
        } else if self.holders.is_none() && is_same_drop {
            self.trail = Trail::default();
        }
        if matches!(self.phase, Phase::Spent) {
            self.spent = tangle.clone();
        }
        self.lying = tangle;
        Ok(())
    }

    fn search(&self, evidence: PullEvidence) -> Phase {
        let is_on_somebody = |at: Vec2| self.scene.arms.hide(at, 0.0) && was_hidden(at, &self.scene, self.read.since_s);
        Phase::Searching(Box::new(Race::new(evidence.without_knuckles(is_on_somebody), self.is_feeling)))
    }

    fn land_with_any_foul(&mut self, tangle: &Tangle, all_in_view: bool, news: &mut Vec<Observation>) {
        news.extend(self.snatch(tangle).into_iter().flat_map(|foul| [Observation::LeadsHeld, foul]));
        self.land(all_in_view, news);
    }

    /// Spoils the round if a ball was pulled before the leads were seen to land.
    fn snatch(&mut self, tangle: &Tangle) -> Option<Observation> {
        let trail = std::mem::take(&mut self.trail);
        let grip = trail.snatch(tangle, self.scene.view()?, self.scene.bounds()).filter(|_| !self.is_feeling)?;
        self.phase = Phase::Spent;
        // If the leads may have landed unseen, under the hands, it is nobody's foul.
        let by = if grip.lain_s < TIMES.landed / 2.0 { grip.hand.seat(&self.seats) } else { Reading::Absent };
        Some(Observation::Stirred { by })
    }
}
