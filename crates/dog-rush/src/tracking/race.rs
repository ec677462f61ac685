//! Watches the balls of a landed tangle until it is known which were pulled, and when.

use anyhow::Result;
use base::seat::Seat;
use base::source::Frame;
use glam::Vec2;
use rules::Dog;
use vision::Reading;
use vision::arms::DetectedHand;
use vision::scene::Scene;

use super::after_pull::AfterPull;
use super::clues;
use super::evidence::PullEvidence;
use super::finish::FinishOrder;
use super::limits::{DISTANCES, TIMES};
use super::moment::RaceSight;
use super::sighting::Sighting;
use super::tug::Tug;
use crate::Profile;
use crate::observation::{LeadPath, Pulls};
use crate::sight::leads::job::Job;
use crate::sight::leads::{Lead, Tangle};

/// Fingertips can be missed for a few frames.
const LATELY_FRAMES: usize = 5;

pub struct Race {
    pub evidence: PullEvidence,
    pub after: AfterPull,
    /// Those that are not in `after` yet, each with its time.
    pub retraces: Vec<(f64, Job)>,
    pub seemed_swept_up: bool,
    sight: RaceSight,
    finish: FinishOrder,
    swept_since_s: Option<f64>,
    has_arms: bool,
    was_touched: bool,
    is_feeling: bool,
}

impl Race {
    pub fn new(evidence: PullEvidence, is_feeling: bool) -> Self {
        let (after, retraces, seemed_swept_up, sight, finish, swept_since_s, has_arms, was_touched) =
            Default::default();
        Self {
            evidence,
            after,
            retraces,
            seemed_swept_up,
            sight,
            finish,
            swept_since_s,
            has_arms,
            was_touched,
            is_feeling,
        }
    }

    /// Whether most of the dogs or balls left sooner than this pull could have dragged them, as when they are gathered.
    pub fn was_swept_up(&self, tug: &Tug) -> bool {
        self.swept_since_s.is_some_and(|since_s| since_s - tug.at_s < TIMES.dragging)
    }

    fn is_swept_up(&self) -> bool {
        let balls = self.finish.moments().back().map_or(&[][..], |now| &now.balls);
        let count = |sighting: Sighting| balls.iter().filter(|ball| ball.seen == sighting).count();
        // Pulls can drag many balls or many dogs along, but hardly both.
        let dogs_have_left = self.evidence.most_dogs_have_left() && 2 * count(Sighting::UNTOUCHED) <= balls.len();
        let balls_have_left = count(Sighting::Gone) > 3.max(balls.len() / 2) && !self.evidence.dogs_are_seen_to_stay();
        dogs_have_left || balls_have_left
    }

    /// The ball that has been out of its place for longest. Or else one that was lost from sight, and is not there in
    /// this later reading either.
    pub fn first_to_leave(&self, later: &Tangle) -> Option<Tug> {
        let places = &self.evidence.before.balls;
        let is_gone = |(was, width): (Vec2, f32)| !later.has_ball_near(was, width);
        let lost = self.sight.missing_since.iter().zip(places).map(|(since, &at)| since.filter(|_| is_gone(at)));
        let (ball, since_s) = earliest(self.sight.away_since()).or_else(|| earliest(lost))?;
        Some(Tug::unseen(ball, places[ball].0, since_s))
    }

    /// A pull that was only likely, if its ball is not where it was in this later reading.
    pub fn suspected(&self, later: &Tangle) -> Option<Vec<Tug>> {
        let travel = if self.is_feeling { DISTANCES.hand } else { DISTANCES.away };
        let has_left = |tug: &Tug| later.balls.iter().all(|&(at, width)| at.distance(tug.from) > travel * width);
        self.finish.suspicion.clone().filter(has_left).map(|tug| vec![tug])
    }

    /// Whether every dog and ball in view lies as it did, and at least half of the dogs are in view.
    pub fn lies_as_it_did(&self) -> bool {
        self.sight.away_since().all(|since| since.is_none()) && (!self.was_touched || self.evidence.all_dogs_stay())
    }

    /// And whether no fingers are at a ball either.
    pub fn is_untouched(&self) -> bool {
        let mut lately = self.finish.moments().iter().rev().take(LATELY_FRAMES).flat_map(|moment| &moment.hands);
        self.lies_as_it_did()
            && !lately.any(|(hand, _)| self.evidence.landing.is_at_a_ball(hand.fingertips, DISTANCES.holding))
    }

    /// Whether a pull is under way, or may be by the next frame.
    pub fn is_at_hand(&self) -> bool {
        !self.is_untouched() && self.has_arms
    }

    pub fn was_touched(&self) -> bool {
        self.was_touched
    }

    /// After a knock to the camera, nothing is where it was.
    pub fn forget_hands(&mut self) {
        (self.sight, self.finish, self.was_touched) = Default::default();
    }

    pub fn see(&mut self, frame: &Frame, scene: &Scene) -> Result<()> {
        let moment = self.sight.see(frame, scene, &self.evidence)?;
        let is_among_the_leads = |at: Vec2| self.evidence.before.extent.is_some_and(|extent| extent.contains(at));
        self.was_touched |= scene.arms.hands.iter().any(|hand| is_among_the_leads(hand.fingertips))
            || moment.balls.iter().any(|ball| ball.seen.shift().is_none());
        self.has_arms = !scene.arms.is_empty();
        self.finish.see(moment);
        if self.was_touched && !scene.is_blurred {
            self.evidence.see(frame, &scene.arms);
        }
        self.swept_since_s = self.is_swept_up().then(|| self.swept_since_s.unwrap_or(frame.t));
        Ok(())
    }

    /// The pulls, earliest first, once no earlier one can still come to light. `now` ends the wait.
    pub fn tugs(&mut self, now: bool, seats: &[Seat], profile: &Profile) -> Result<Option<Vec<Tug>>> {
        let tugs = self.was_touched.then(|| self.finish.pulls(&self.evidence.landing, seats, now)).flatten();
        let Some(tugs) = tugs.filter(|tugs| !(self.is_feeling && self.is_still_felt(&tugs[0]))) else {
            return Ok(None);
        };
        self.evidence.trace_ball(tugs[0].ball, profile)?;
        Ok(Some(tugs))
    }

    /// Whether the ball or a hand is still about where the ball lay.
    fn is_still_felt(&self, tug: &Tug) -> bool {
        let is_near = |hand: &DetectedHand| {
            hand.fingertips.distance(tug.from) < DISTANCES.hand * self.evidence.before.balls[tug.ball].1
        };
        let mut lately = self.finish.moments().iter().rev().take(LATELY_FRAMES);
        lately.any(|it| it.balls[tug.ball].seen.shift().is_some() || it.hands.iter().any(|(hand, _)| is_near(hand)))
    }

    /// Returns whether there is any new trace. Unless it must be `now`, one that is with a helper is left there.
    pub fn finish_retraces(&mut self, now: bool) -> Result<bool> {
        let known = self.after.traces.len();
        for (t, job) in self.retraces.extract_if(.., |(_, job)| now || !job.is_away()) {
            self.after.traces.push((t, job.finish()?));
        }
        Ok(self.after.traces.len() > known)
    }

    /// The dog of one of the `tugs`. `is_final` says that there is nothing more to wait for.
    pub fn dog_of(&self, tugs: &[Tug], tug: usize, is_final: bool) -> Reading<Dog> {
        clues::verdict(&clues::of(&self.evidence.landing, &self.after, tugs, tug), is_final)
    }

    /// With each lead as it lay, by everything now known.
    pub fn pulls(&self, tugs: &[Tug], seats: &[Seat]) -> Pulls {
        let pulls = Vec::from_iter((0..tugs.len()).map(|tug| tugs[tug].pull(seats, self.dog_of(tugs, tug, true))));
        let landing = &self.evidence.landing;
        let path = |lead: &Lead| {
            let own = pulls.iter().zip(tugs).find(|(pull, _)| pull.dog.best() == Some(&lead.dog));
            let route =
                own.and_then(|(_, tug)| lead.option(tug.from, landing.balls[tug.ball].1)).or(lead.options.first())?;
            Some(LeadPath { dog: lead.dog, path: route.path.clone() })
        };
        Pulls { leads: landing.tangle.leads.iter().filter_map(path).collect(), pulls }
    }
}

fn earliest(times: impl Iterator<Item = Option<f64>>) -> Option<(usize, f64)> {
    times.enumerate().filter_map(|(ball, since)| Some((ball, since?))).min_by(|a, b| a.1.total_cmp(&b.1))
}
