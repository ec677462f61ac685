//! Takes a round on by one frame: from the search to a pull, and from a doubtful pull to its verdict.

use anyhow::Result;
use base::source::Frame;
use glam::Vec2;
use vision::Reading;

use super::dog_tracker::Concern;
use super::limits::TIMES;
use super::{Phase, RoundTracker};
use crate::observation::Observation;

impl RoundTracker {
    fn is_a_gathering_hand_at_the_dogs(&self) -> bool {
        let may_gather = match &self.phase {
            Phase::Doubting(race, tugs) => race.seemed_swept_up || self.scene.t - tugs[0].at_s > TIMES.shortest_pull,
            _ => self.scene.t - self.pulled_s > TIMES.shortest_pull,
        };
        let is_at_a_dog =
            |at: Vec2| self.lying.leads.iter().any(|lead| lead.dog_at.distance(at) < 4.0 * lead.dog_radius_px);
        may_gather && self.scene.reaching().any(|hand| is_at_a_dog(hand.fingertips))
    }

    pub(super) fn follow_race(&mut self, frame: &Frame, news: &mut Vec<Observation>) -> Result<()> {
        let mut dogs = None;
        if matches!(self.phase, Phase::Searching(_)) {
            self.dog_tracker.forget();
        } else {
            let concern = match self.phase {
                Phase::Doubting(..) => Concern::Pull,
                _ if (TIMES.shortest_pull..TIMES.after_pull).contains(&(frame.t - self.pulled_s)) => Concern::Lifting,
                _ => Concern::Landing,
            };
            if self.is_a_gathering_hand_at_the_dogs() {
                self.dog_tracker.note_a_grasp();
            }
            let glance = || self.glances.dogs(&self.scene, &frame.image, &self.learning.profile);
            dogs = self.dog_tracker.see(&self.scene, self.in_play.len(), concern, glance)?;
        }
        self.phase = match std::mem::replace(&mut self.phase, Phase::Spent) {
            Phase::Searching(mut race) => {
                race.see(frame, &self.scene)?;
                if let Some(holders) = self.holders.take_if(|holders| holders.have_let_go(&self.scene, &race)) {
                    self.land(holders.all_in_view, news);
                }
                let tugs = race.tugs(false, &self.seats, &self.learning.profile)?;
                self.heading = tugs.as_ref().map_or(Vec2::ZERO, |tugs| tugs[0].heading);
                match tugs {
                    _ if self.holders.take_if(|_| race.evidence.most_dogs_have_left()).is_some() => Phase::Gathered,
                    Some(tugs) if self.holders.is_some() => Phase::Doubting(race, tugs),
                    None => {
                        race.evidence.look_ahead(&self.learning.profile);
                        if !self.scene.has_arms() && frame.t - self.read.t > TIMES.landed && race.evidence.is_plain() {
                            race.evidence.prepare(&self.learning.profile)?;
                        }
                        Phase::Searching(race)
                    }
                    // A yank can look like a gathering until it is seen that the leads still lie there.
                    Some(tugs) if race.was_swept_up(&tugs[0]) => {
                        race.seemed_swept_up = true;
                        Phase::Doubting(race, tugs)
                    }
                    Some(tugs)
                        if race.dog_of(&tugs, 0, false).is_sure()
                            || matches!(&race.pulls(&tugs, &self.seats).pulls[..], [first, second, ..] if first.ties_with(second)) =>
                    {
                        self.report(race, tugs, false, news)
                    }
                    Some(tugs) => {
                        news.push(Observation::PullInDoubt { by: tugs[0].pull(&self.seats, Reading::Absent).by });
                        Phase::Doubting(race, tugs)
                    }
                }
            }
            Phase::Doubting(mut race, tugs) => {
                let dogs = dogs.filter(|_| !self.dog_tracker.was_lifted());
                let has_glanced = dogs.is_some();
                race.after.glances.extend(dogs.map(|dogs| race.evidence.glance(frame, &self.scene.arms, dogs)));
                if frame.t - tugs[0].at_s < TIMES.longest_pull && !self.dog_tracker.was_lifted() {
                    self.retrace_if_due(frame, &mut race, tugs[0].at_s);
                }
                let is_late = frame.t - tugs[0].at_s > TIMES.keep_pulling;
                let is_settled = (race.finish_retraces(is_late)? || has_glanced)
                    && race.dog_of(&tugs, 0, false).is_sure()
                    && !race.seemed_swept_up;
                if is_late || (is_settled && self.holders.is_none()) {
                    if self.holders.take().is_some() {
                        Phase::Gathered
                    } else {
                        let may_be_gathering = race.seemed_swept_up;
                        self.report(race, tugs, may_be_gathering, news)
                    }
                } else {
                    Phase::Doubting(race, tugs)
                }
            }
            phase => phase,
        };
        Ok(())
    }
}
