//! What a tangle that has come to rest says of the round: a new drop, the same one, a pull that went unseen, or none.

use std::sync::Arc;

use anyhow::Result;
use image::RgbImage;
use vision::Reading;
use vision::network::Region;

use super::evidence::PullEvidence;
use super::holders::Holders;
use super::race::Race;
use super::snatch::Trail;
use super::staying::Staying;
use super::{AFTER_PULL_S, LANDED_S, Phase, RoundTracker, drops};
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
        let Staying { dogs, balls, .. } = Staying::between(&self.lying, &tangle);
        let has_stayed = 3 * dogs >= tangle.leads.len() || 2 * (dogs + balls) >= tangle.leads.len();
        if let Some(holders) = self.holders.take() {
            match &self.phase {
                // A ball was pulled and the rest stayed, so the leads had landed.
                Phase::Doubting(..) if is_there && 2 * dogs > tangle.leads.len() => {
                    // Or the hand was letting go of a ball that it had pulled before they were read.
                    self.land_with_any_foul(&self.lying.clone(), holders.all_in_view, news)
                }
                _ => self.phase = Phase::Gathered,
            }
        }
        let is_swept_up = matches!(&self.phase, Phase::Doubting(race, _) if race.seemed_swept_up);
        let is_after_pull = matches!(self.phase, Phase::Doubting(..)) || t - self.pulled_s < AFTER_PULL_S;
        let is_same_drop = is_there && ((is_after_pull && !self.dog_tracker.was_lifted()) || has_stayed);
        if is_there {
            self.dog_tracker.lies_again();
        }
        self.phase = match std::mem::replace(&mut self.phase, Phase::Gathered) {
            Phase::Doubting(mut race, tugs) => {
                if is_same_drop {
                    let dogs = tangle.leads.iter().map(|lead| (lead.dog, lead.dog_at));
                    race.evidence.after.follow(dogs, &tugs);
                    race.evidence.after.add(tangle.clone(), &self.learning.profile);
                }
                news.push(Observation::Pulled(
                    self.pulls(&race, &tugs).doubted_if(is_swept_up && !(is_there && has_stayed)),
                ));
                Phase::Spent
            }
            Phase::Searching(race) if is_same_drop => {
                match (Staying::between(&race.evidence.before, &tangle).balls_moved, race.first_to_leave()) {
                    (moved @ 1.., Some(tug)) if race.was_touched() && !self.is_feeling => {
                        // One or two balls may have been pulled unseen, and only the players can say.
                        news.push(match moved {
                            3.. => Observation::Stirred { by: self.last_hand.clone() },
                            _ => Observation::Pulled(self.pulls(&race, &[tug])),
                        });
                        Phase::Spent
                    }
                    _ => Phase::Searching(Box::new(Race::new(
                        race.evidence.updated(trace.clone(), image.clone()),
                        self.is_feeling,
                    ))),
                }
            }
            phase => phase,
        };
        if !is_same_drop && !matches!(self.phase, Phase::Gathered) {
            news.push(Observation::Gathered);
            self.phase = Phase::Gathered;
        }
        let is_new = matches!(self.phase, Phase::Gathered) && is_there && drops::is_one(&tangle, self.in_play.len());
        let was_there = is_there && self.opening.as_mut().is_some_and(|it| it.held(&tangle, self.read.since_s));
        if is_new {
            self.learning.learn(&tangle, &image);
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
            self.phase = Phase::Searching(Box::new(Race::new(PullEvidence::new(trace, image), self.is_feeling)));
            if self.holders.is_none() {
                self.land_with_any_foul(&tangle, all_in_view, news);
            }
        } else if self.holders.is_none() && matches!(self.phase, Phase::Searching(_)) {
            // The hand that seemed to hold the leads may have been letting go of a ball.
            news.extend(self.snatch(&tangle));
        } else if self.holders.is_none() && is_same_drop {
            self.trail = Trail::default();
        }
        self.glances.know(&tangle, self.read.since_s, self.in_play.len());
        self.lying = tangle;
        Ok(())
    }

    fn land_with_any_foul(&mut self, tangle: &Tangle, all_in_view: bool, news: &mut Vec<Observation>) {
        news.extend(self.snatch(tangle).into_iter().flat_map(|foul| [Observation::LeadsHeld, foul]));
        self.land(all_in_view, news);
    }

    /// Spoils the round if a ball was pulled before the leads were seen to land.
    fn snatch(&mut self, tangle: &Tangle) -> Option<Observation> {
        let grip = std::mem::take(&mut self.trail).snatch(tangle, &self.scene).filter(|_| !self.is_feeling)?;
        self.phase = Phase::Spent;
        // If the leads may have landed unseen, under the hands, it is nobody's foul.
        let by = if grip.lain_s < LANDED_S / 2.0 { grip.hand.seat(&self.seats) } else { Reading::Absent };
        Some(Observation::Stirred { by })
    }
}
