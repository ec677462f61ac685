//! One squeeze is one reveal, however many frames it lasts.

use base::seat::Seat;
use engine::judge::linear_model::{Features, ramp};
use glam::{Affine2, Vec2};
use vision::arms::DetectedHand;
use vision::{Doubt, Reading, color};

use super::limits::LIMITS;
use super::origin::{OriginHypothesis, Showing};
use super::pug_tracker::PugTracker;
use super::verdict::SqueezeFeature;
use super::{Look, verdict};
use crate::observation::{Observation, PugId, Zone};
use crate::sight::toys::Patch;

#[derive(Default)]
pub struct Squeezes {
    open: Vec<Squeeze>,
    last: Option<(PugId, Patch)>,
    /// Things on the table that looked like a tongue with nobody near, or no pug to be on.
    marks: Vec<Patch>,
    pub is_hesitant: bool,
}

#[derive(Default)]
struct Squeeze {
    since: f64,
    until: f64,
    sightings: Vec<Patch>,
    /// How many plain sightings it has had in step with a hand, with an arm but no fingertips, and far from anyone.
    held: f32,
    by_an_arm: f32,
    alone: f32,
    /// How many looks at its place have missed it, and how many found it left behind by the hand.
    missed: f32,
    left_behind: f32,
    /// As it was last weighed.
    hypotheses: Vec<OriginHypothesis>,
    /// The question that it is worth, if it is never believed.
    suspicion: Option<Observation>,
    /// From the nearest fingertips, when it was last seen.
    offset: Option<Vec2>,
    /// Whose hand held which pug.
    holder: Option<(Reading<Seat>, PugId, Zone)>,
    is_reported: bool,
    is_stuck: bool,
}

impl Squeezes {
    pub fn last(&self) -> Option<(PugId, Patch)> {
        self.last
    }

    pub fn shift(&mut self, bump: Affine2) {
        self.marks.iter_mut().for_each(|mark| mark.at = bump.transform_point2(mark.at));
    }

    pub fn showing(&self, t: f64) -> Vec<Patch> {
        self.open
            .iter()
            .filter(|squeeze| squeeze.is_reported && t - squeeze.until < LIMITS.moment_s)
            .filter_map(|squeeze| Patch::fused(&squeeze.sightings))
            .collect()
    }

    pub fn weighed_at(&self, t: f64) -> impl Iterator<Item = (Vec2, &[OriginHypothesis])> {
        let fresh = self.open.iter().filter(move |squeeze| squeeze.until == t && !squeeze.hypotheses.is_empty());
        fresh.filter_map(|squeeze| Some((squeeze.sightings.last()?.at, &squeeze.hypotheses[..])))
    }

    pub fn see(&mut self, look: &Look, pug_tracker: &mut PugTracker) -> Vec<Observation> {
        let palette = &look.profile.palette;
        // Under a hand, what looks as it did before is a mark by the pug's mouth, or a tongue that stuck earlier.
        let is_new = |tongue: &&Patch| !(look.scene.has_arms && look.unchanged.contains(&tongue.at));
        let is_a_mark = |tongue: &Patch| {
            let is_it = |mark: &Patch| {
                mark.at.distance(tongue.at) < LIMITS.still * look.pug_px
                    && color::unlikeness(mark.rgb(), tongue.rgb()) < LIMITS.same_color[1]
            };
            self.marks.iter().any(is_it)
        };
        let plain = look.toys.tongues.iter().filter(|tongue| tongue.strength > LIMITS.tongue[0] && !is_a_mark(tongue));
        for tongue in plain.filter(is_new).copied().collect::<Vec<_>>() {
            self.add(look, tongue);
        }
        let mut news = Vec::new();
        for squeeze in &mut self.open {
            let Some(tongue) = Patch::fused(&squeeze.sightings) else { continue };
            squeeze.missed += f32::from(squeeze.until < look.t && look.takes_in(tongue.at));
            squeeze.hypotheses.clear();
            if let Some((_, pug, _)) = squeeze.holder.as_ref().filter(|_| squeeze.until == look.t) {
                pug_tracker.is_showing(*pug, tongue.at, look.t);
            } else if squeeze.until == look.t && !squeeze.is_stuck {
                let held_before = self.last.filter(|&(pug, _)| pug_tracker.is_held(pug));
                squeeze.weigh(tongue, look, pug_tracker, if self.is_hesitant { LIMITS.most_sightings } else { 2 });
                squeeze.is_reported = squeeze.holder.as_ref().zip(held_before).is_some_and(|(now, (pug, was))| {
                    now.1 == pug && color::unlikeness(was.rgb(), tongue.rgb()) < LIMITS.same_color[1]
                });
            }
            if let Some((by, pug, from)) = squeeze.holder.clone().filter(|_| !squeeze.is_reported) {
                let color = with_memory(tongue.color(palette), pug_tracker.has_shown(pug));
                let is_steady =
                    squeeze.sightings.iter().rev().take(2).all(|seen| seen.color(palette).best() == color.best());
                if (color.is_sure() && is_steady && look.t - squeeze.since > LIMITS.settling_s)
                    || look.t - squeeze.since > LIMITS.shown_s
                    || look.t - squeeze.until > LIMITS.moment_s
                {
                    if let Reading::Sure(color) = &color {
                        pug_tracker.remember(pug, color.clone());
                    }
                    (squeeze.is_reported, self.last) = (true, Some((pug, tongue)));
                    news.push(Observation::Revealed { color, pug, from, at: tongue.at, by });
                }
            }
            let stands_alone = squeeze.until == look.t && !look.scene.has_arms && look.scene.still_s > LIMITS.staying_s;
            let is_on_a_pug = look
                .toys
                .pugs
                .iter()
                .any(|pug| pug.strength > LIMITS.pug[0] && pug.at.distance(tongue.at) < look.pug_px);
            if squeeze.alone > LIMITS.sightings && squeeze.until == look.t && squeeze.holder.is_none() && !is_on_a_pug {
                self.marks.push(tongue);
            } else if stands_alone
                && squeeze.alone > 2.0 * LIMITS.sightings
                && tongue.strength > LIMITS.tongue[1]
                && !std::mem::replace(&mut squeeze.is_stuck, true)
            {
                news.push(Observation::TongueStuck { at: tongue.at });
            }
        }
        // A tongue that stands on the table is only looked at now and then.
        let is_unwatched = |squeeze: &Squeeze| squeeze.sightings.last().is_some_and(|last| !look.takes_in(last.at));
        let is_over = |squeeze: &mut Squeeze| {
            look.t - squeeze.until > if is_unwatched(squeeze) { LIMITS.memory_s } else { LIMITS.repeat_s }
        };
        let unbelieved = self.open.extract_if(.., is_over).filter(|squeeze| squeeze.holder.is_none());
        news.extend(unbelieved.filter_map(|squeeze| squeeze.suspicion));
        self.marks.drain(..self.marks.len().saturating_sub(LIMITS.most_decoys));
        news
    }

    fn add(&mut self, look: &Look, tongue: Patch) {
        let continues = |squeeze: &Squeeze| {
            let reach = (2.0 * LIMITS.same_piece + LIMITS.speed * (look.t - squeeze.until).min(LIMITS.moment_s) as f32)
                * look.pug_px;
            squeeze.until < look.t && squeeze.sightings.last().is_some_and(|was| was.at.distance(tongue.at) < reach)
        };
        let offset = hand_at(look, tongue.at).map(|hand| tongue.at - hand.fingertips);
        let fresh = Squeeze { since: look.t, until: look.t, offset, ..Squeeze::default() };
        let index = self.open.iter().position(continues).unwrap_or_else(|| {
            self.open.push(fresh);
            self.open.len() - 1
        });
        let (squeeze, worth) = (&mut self.open[index], (tongue.strength - 0.2) / 0.8);
        // A glimpse that came to nothing must not date the squeeze, or the pug would be sought too early on the hand's way.
        if 2.0 * (squeeze.held + squeeze.by_an_arm + squeeze.alone) <= squeeze.missed && squeeze.holder.is_none() {
            *squeeze = Squeeze { since: look.t, offset, suspicion: squeeze.suspicion.take(), ..Squeeze::default() };
        }
        *match (std::mem::replace(&mut squeeze.offset, offset), offset) {
            // A tongue goes with its hand, and a mark on the table stays while the hand goes by.
            (Some(was), Some(now)) if was.distance(now) > 2.0 * LIMITS.same_piece * look.pug_px => {
                &mut squeeze.left_behind
            }
            (_, Some(_)) => &mut squeeze.held,
            _ if look.is_hidden(tongue.at, LIMITS.grasp) => &mut squeeze.by_an_arm,
            _ => &mut squeeze.alone,
        } += worth;
        squeeze.until = look.t;
        squeeze.sightings.drain(..squeeze.sightings.len().saturating_sub(LIMITS.most_sightings - 1));
        squeeze.sightings.push(tongue);
    }
}

impl Squeeze {
    /// Gives it a holder if it is believed.
    fn weigh(&mut self, tongue: Patch, look: &Look, pug_tracker: &mut PugTracker, least_sightings: usize) {
        let (hand, color) = (hand_at(look, tongue.at), tongue.color(&look.profile.palette));
        let by = hand.map_or(Reading::Absent, |hand| look.trails.seat_of(hand, look.seats));
        let showing = Showing {
            at: tongue.at,
            since_s: self.since,
            color: color.best().filter(|_| color.is_sure()),
            seat: by.best().copied(),
            trail: hand.map(|hand| look.trails.of(hand)).unwrap_or_default(),
        };
        let mut own = self.features(tongue, look);
        own.extend(
            [
                (SqueezeFeature::SureColor, color.is_sure()),
                (SqueezeFeature::LoosePug, pug_tracker.has_one_loose(tongue.at, look)),
            ]
            .map(flag),
        );
        self.hypotheses = pug_tracker.hypotheses_of(&showing, look);
        self.hypotheses.iter_mut().for_each(|hypothesis| hypothesis.features.extend(&own));
        let Some((hypothesis, probability)) = verdict::of(&self.hypotheses, look.is_from_the_edge()) else {
            return;
        };
        let least = if color.is_sure() { LIMITS.believed } else { LIMITS.queried };
        if probability >= least && self.sightings.len() >= least_sightings {
            let (pug, from) = pug_tracker.squeezed(look, &showing, hypothesis);
            self.holder = Some((by, pug, from));
        } else if let Some(member) =
            hypothesis.member.filter(|_| probability > LIMITS.suspected && self.sightings.len() > 2)
        {
            self.suspicion = Some(Observation::Handled { pug: pug_tracker.id_of(member), from: hypothesis.place, by });
        }
    }

    /// What speaks for its being a squeeze at all, of whichever pug.
    fn features(&self, tongue: Patch, look: &Look) -> Features<SqueezeFeature> {
        let plainest = self.sightings.iter().map(|seen| seen.strength).fold(0.0, f32::max);
        vec![
            (SqueezeFeature::ByDefault, 1.0),
            (SqueezeFeature::Plain, ramp(tongue.strength, 0.35, 0.9)),
            (SqueezeFeature::VeryPlainOnce, ramp(plainest, 0.85, 1.0)),
            (SqueezeFeature::Held, ramp(self.held, 0.0, 3.0)),
            (SqueezeFeature::HeldLong, ramp(self.held, 3.0, 7.0)),
            (SqueezeFeature::ByAnArm, ramp(self.by_an_arm, 0.0, 5.0)),
            (SqueezeFeature::Alone, ramp(self.alone, 0.0, 3.0)),
            (SqueezeFeature::Missed, ramp(self.missed, 0.0, 3.0)),
            (SqueezeFeature::LeftBehind, ramp(self.left_behind, 0.0, 2.0)),
            flag((SqueezeFeature::Unchanged, look.unchanged.contains(&tongue.at))),
        ]
    }
}

fn flag((feature, holds): (SqueezeFeature, bool)) -> (SqueezeFeature, f32) {
    (feature, f32::from(holds))
}

/// The hand that would be holding a pug with its tongue here. A pug's snout can pass for fingertips, but less plainly.
fn hand_at<'a>(look: &'a Look, tongue: Vec2) -> Option<&'a DetectedHand> {
    let unlikeliness = |hand: &DetectedHand| hand.fingertips.distance(tongue) / look.pug_px - 2.0 * hand.strength;
    let near =
        look.scene.hands.iter().filter(|hand| LIMITS.held.contains(&(hand.fingertips.distance(tongue) / look.pug_px)));
    near.min_by(|a, b| unlikeliness(a).total_cmp(&unlikeliness(b)))
}

/// What a pug has shown before settles a doubt between its two likeliest colours.
fn with_memory<T: Clone + PartialEq>(reading: Reading<T>, has_shown: Option<&T>) -> Reading<T> {
    match (&reading, has_shown) {
        (Reading::Unsure { candidates, doubt: Doubt::CloseRival | Doubt::Hidden }, Some(shown))
            if candidates.iter().take(2).any(|color| color == shown) =>
        {
            Reading::Sure(shown.clone())
        }
        _ => reading,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_settles_a_close_call_but_overrules_nothing() {
        let close = Reading::Unsure { candidates: vec!["red", "pink", "blue"], doubt: Doubt::CloseRival };
        assert_eq!(with_memory(close.clone(), Some(&"pink")), Reading::Sure("pink"));
        assert_eq!(with_memory(close.clone(), Some(&"blue")), close);
        assert_eq!(with_memory(Reading::Sure("red"), Some(&"pink")), Reading::Sure("red"));
    }
}
