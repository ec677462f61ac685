//! Which dog is on a pulled ball: what the still tangle said, and what the pull then moved.

use std::sync::Arc;

use anyhow::Result;
use glam::Vec2;
use image::RgbImage;

use super::tug::Tug;
use crate::calibration::Profile;
use crate::games::dog_rush::sight::leads::{HORIZON, Lead, Study, Tangle};
use crate::rules::Dog;
use crate::source::Frame;
use crate::vision::arms::Arms;
use crate::vision::{Doubt, Reading, color};

/// A verdict costs a child a bone, so it needs more than a photo's `sure` while there is more to see.
const MARGIN_AT_ONCE: f32 = 6.5;
const MARGIN_AT_LAST: f32 = 4.5;
/// What the first trace alone must say for a dog that stayed.
const MARGIN_UNMOVED: f32 = 4.0;
/// What it says for a dog that it moved. Not more, since a pulled lead drags others along.
const MOVED_DOG: f32 = 3.0;
/// If the first trace was this much against the dog that the pull points to, the witnesses disagree.
const OVERRULED: f32 = 2.0;
/// The regret of a pairing about which a reading has nothing to say.
const NO_TRACE: f32 = 2.0;
/// Dogs nearer than this share of the upper one's radius lie one on the other, and no picture shows whose lead is whose.
const PILED: f32 = 0.8;

/// No verdict rests on fewer looks than this.
const LEAST_LOOKS: usize = 3;

pub struct Witness {
    pub before: Tangle,
    study: Study,
    pub image: Arc<RgbImage>,
    /// For each ball and lead, how much worse everything is explained if they belong together.
    regrets: Vec<Vec<f32>>,
    /// The same before the aftermath was added, once it has been.
    at_first: Option<Vec<Vec<f32>>>,
    /// For each lead, for how many frames running its dog's place has been seen empty.
    gone_for: Vec<u32>,
    /// How many dogs were seen in their places in the last frame.
    staying: usize,
}

/// What speaks against one dog being on a ball.
struct Candidate {
    dog: Dog,
    /// The regret of every trace so far, and of the first alone.
    traced: f32,
    at_first: f32,
    has_moved: bool,
}

impl Candidate {
    fn regret(&self) -> f32 {
        self.traced - if self.has_moved { MOVED_DOG } else { 0.0 }
    }

    fn doubt_against(&self, rival: &Self, is_final: bool) -> Option<Doubt> {
        let (margin, traced_margin) = (rival.regret() - self.regret(), rival.traced - self.traced);
        // A rival that moved too may lie on this lead, and then it misleads every trace alike.
        let margin_at_last = if rival.has_moved { MARGIN_AT_ONCE } else { MARGIN_AT_LAST };
        // A pull that did not move the dog left the same knot to mislead a second trace.
        if !self.has_moved && rival.at_first - self.at_first < MARGIN_UNMOVED {
            Some(Doubt::CloseRival)
        } else if (is_final && margin >= margin_at_last) || margin.min(traced_margin) >= MARGIN_AT_ONCE {
            None
        } else if traced_margin >= MARGIN_AT_LAST || rival.traced < self.traced {
            Some(Doubt::WitnessesDisagree)
        } else {
            Some(Doubt::CloseRival)
        }
    }
}

/// For each of `before`'s leads, how much worse a reading is explained if it ends at this ball.
fn regrets(before: &Tangle, reading: &Tangle, (ball, width): (Vec2, f32)) -> Vec<f32> {
    let holder = reading
        .leads
        .iter()
        .find(|lead| lead.options.first().is_some_and(|best| best.ball.distance(ball) < 0.5 * width));
    // A ball that no lead is known to hold may be anyone's.
    let most = holder.map_or(NO_TRACE, |lead| if lead.is_likely() { HORIZON } else { lead.margin + 1.0 });
    let regret = |lead: &Lead| {
        let is_piled =
            |holder: &Lead| holder.dog_at.distance(lead.dog_at) < PILED * holder.dog_radius_px.max(lead.dog_radius_px);
        lead.regret(ball, width).min(if holder.is_some_and(is_piled) { NO_TRACE } else { most })
    };
    let traced = |lead: &Lead| reading.lead(lead.dog).filter(|lead| !lead.options.is_empty());
    before.leads.iter().map(|lead| traced(lead).map_or(NO_TRACE.min(most), regret)).collect()
}

impl Witness {
    pub fn new(study: Study, image: Arc<RgbImage>) -> Self {
        let before = study.tangle();
        let regrets = before.balls.iter().map(|&ball| regrets(&before, &before, ball)).collect();
        Self { regrets, at_first: None, gone_for: vec![0; before.leads.len()], staying: 0, study, image, before }
    }

    /// Combines a new reading of the same tangle with the old, unless the camera has moved between them.
    pub fn updated(self, mut study: Study, image: Arc<RgbImage>) -> Self {
        let now = study.tangle();
        let has_stayed = |&(was, width): &(Vec2, f32)| now.balls.iter().any(|ball| ball.0.distance(was) < 0.3 * width);
        if self.before.balls.iter().all(has_stayed) {
            study.recall(self.study);
        }
        Self::new(study, image)
    }

    /// Looks at the tangle as it lay until this ball's dog is plain, or there is no new way to look.
    pub fn study_ball(&mut self, ball: usize, profile: &Profile) -> Result<()> {
        while (self.study.looks() < LEAST_LOOKS || !self.dog_of(ball, false).is_sure())
            && self.study.look_again(&self.image, profile)?
        {
            let reading = self.study.tangle();
            self.regrets = self.before.balls.iter().map(|&ball| regrets(&self.before, &reading, ball)).collect();
            for lead in &mut self.before.leads {
                reading.lead(lead.dog).inspect(|better| lead.clone_from(better));
            }
        }
        Ok(())
    }

    fn ball_at(&self, at: Vec2) -> Option<usize> {
        self.before.balls.iter().position(|&(ball, width)| ball.distance(at) < 0.7 * width)
    }

    pub fn is_plain(&self) -> bool {
        (0..self.regrets.len()).all(|ball| self.dog_of(ball, false).is_sure())
    }

    pub fn balls_moved(&self, now: &Tangle) -> usize {
        let is_gone = |&&(was, width): &&(Vec2, f32)| now.balls.iter().all(|ball| ball.0.distance(was) > width);
        let new = now.balls.iter().filter(|ball| self.ball_at(ball.0).is_none());
        self.before.balls.iter().filter(is_gone).count().min(new.count())
    }

    /// Looks whether each dog is still where it lay.
    pub fn see(&mut self, frame: &Frame, arms: &Arms) {
        self.staying = 0;
        for (lead, gone_for) in self.before.leads.iter().zip(&mut self.gone_for) {
            let open: Vec<Vec2> =
                lead.dog_points.iter().copied().filter(|&at| !arms.hide(at, 0.4 * lead.dog_radius_px)).collect();
            let tint = |image: &RgbImage, at: Vec2| color::chromaticity(color::at(image, at));
            let changed =
                open.iter().filter(|&&at| tint(&frame.image, at).distance(tint(&self.image, at)) > 0.06).count();
            if 2 * open.len() > lead.dog_points.len() {
                *gone_for = if changed as f32 > 0.5 * open.len() as f32 { *gone_for + 1 } else { 0 };
                self.staying += usize::from(*gone_for == 0);
            }
        }
    }

    pub fn dogs_are_seen_to_stay(&self) -> bool {
        3 * self.staying >= self.gone_for.len()
    }

    pub fn most_dogs_have_left(&self) -> bool {
        2 * self.gone_for.iter().filter(|&&frames| frames > 0).count() > self.gone_for.len()
    }

    /// Takes in a reading made after the hands have left. A pulled lead lies straighter, and crosses the others anew.
    pub fn add_aftermath(&mut self, after: &Tangle, tugs: &[Tug]) {
        let mut arrived: Vec<(Vec2, f32)> =
            after.balls.iter().copied().filter(|ball| self.ball_at(ball.0).is_none()).collect();
        let mut places: Vec<Option<(Vec2, f32)>> = self
            .before
            .balls
            .iter()
            .map(|was| after.balls.iter().copied().find(|ball| ball.0.distance(was.0) < 0.7 * was.1))
            .collect();
        for tug in tugs {
            // A ball is pulled towards its puller.
            let astray = |ball: &(Vec2, f32)| (ball.0 - tug.from).angle_to(tug.heading).abs();
            arrived.sort_by(|a, b| astray(b).total_cmp(&astray(a)));
            let is_plain = arrived.iter().filter(|ball| astray(ball) < 0.35).count() <= 1;
            places[tug.ball] = arrived.pop_if(|ball| is_plain && astray(ball) < 0.7);
        }
        self.at_first = Some(self.regrets.clone());
        for (row, place) in self.regrets.iter_mut().zip(places) {
            let later = place.map(|ball| regrets(&self.before, after, ball)).unwrap_or_default();
            row.iter_mut().zip(later).for_each(|(total, regret)| *total += regret);
        }
    }

    /// `is_final` says that there is nothing more to wait for.
    pub fn dog_of(&self, ball: usize, is_final: bool) -> Reading<Dog> {
        let at_first = &self.at_first.as_ref().unwrap_or(&self.regrets)[ball];
        let candidate = |(index, lead): (usize, &Lead)| Candidate {
            dog: lead.dog,
            traced: self.regrets[ball][index],
            at_first: at_first[index],
            has_moved: self.gone_for[index] >= 2,
        };
        let mut ranked: Vec<Candidate> = self.before.leads.iter().enumerate().map(candidate).collect();
        ranked.sort_by(|a, b| a.regret().total_cmp(&b.regret()));
        let least_at_first = at_first.iter().copied().fold(OVERRULED, f32::min);
        let doubt = match &ranked[..] {
            // A second trace alone is no better than the first, so only a dog that moved may overrule it.
            [best, ..] if best.at_first > if best.has_moved { OVERRULED } else { least_at_first } => {
                Some(Doubt::WitnessesDisagree)
            }
            [best, rival, ..] => best.doubt_against(rival, is_final),
            _ => Some(Doubt::CloseRival),
        };
        Reading::from_ranked(ranked.iter().map(|candidate| candidate.dog).collect(), doubt)
    }

    /// The lead as it lay, by everything now known.
    pub fn path_of(&self, dog: Dog) -> Option<Vec<Vec2>> {
        let options = &self.before.leads.iter().find(|lead| lead.dog == dog)?.options;
        let is_its = |ball: Vec2| self.ball_at(ball).is_some_and(|ball| self.dog_of(ball, true).best() == Some(&dog));
        options.iter().find(|option| is_its(option.ball)).or(options.first()).map(|option| option.path.clone())
    }
}
