//! One squeeze is one reveal, however many frames it lasts.

use super::Look;
use super::herd::Herd;
use crate::calibration::Swatch;
use crate::games::tongues_out::observation::{Observation, Place, PugId};
use crate::games::tongues_out::sight::toys::Patch;
use crate::seat::Seat;
use crate::vision::{Doubt, Reading, color};

/// A tongue unseen for this long has gone back in.
const OVER_S: f64 = 0.45;
/// A doubtful colour is looked at for this long before it is reported as doubtful.
const LOOK_AGAIN_S: f64 = 0.6;
/// A tongue that is only half out is mostly coat.
const COMING_OUT_S: f64 = 0.25;
const SIGHTINGS_KEPT: usize = 7;
/// The strengths of a tongue's sightings must add up to this.
const PLAIN_ENOUGH: f32 = 2.0;
const PLAIN_UNHELD: f32 = 4.5;
const STUCK_S: f64 = 1.5;

#[derive(Default)]
pub struct Squeezes {
    open: Vec<Squeeze>,
    last: Option<(PugId, Patch)>,
}

struct Squeeze {
    since: f64,
    until: f64,
    sightings: Vec<Patch>,
    /// Whose hand held which pug.
    holder: Option<(Reading<Seat>, PugId, Place)>,
    is_reported: bool,
    is_stuck: bool,
}

impl Squeezes {
    pub fn last(&self) -> Option<(PugId, Patch)> {
        self.last
    }

    pub fn showing(&self, t: f64) -> Vec<Patch> {
        self.open
            .iter()
            .filter(|squeeze| squeeze.is_reported && t - squeeze.until < 0.2)
            .filter_map(|squeeze| Patch::fused(&squeeze.sightings))
            .collect()
    }

    pub fn see(&mut self, look: &Look, herd: &mut Herd, palette: &[Swatch]) -> Vec<Observation> {
        // Under a hand, what looks as it did before is a mark by the pug's mouth, or a tongue that stuck earlier.
        let is_new = |tongue: &&Patch| !(look.scene.has_arms() && look.is_unchanged(tongue.at));
        let plain = look.toys.tongues.iter().filter(|tongue| tongue.strength > 0.35);
        plain.filter(is_new).for_each(|&tongue| self.add(look, tongue));
        let mut news = Vec::new();
        for squeeze in &mut self.open {
            let Some(tongue) = Patch::fused(&squeeze.sightings) else { continue };
            // With no fingers by it, it is more likely a mark that an arm has passed over.
            let needed = if look.hand_near(tongue.at, 2.0).is_some() { PLAIN_ENOUGH } else { PLAIN_UNHELD };
            let is_real = squeeze.sightings.iter().map(|patch| patch.strength).sum::<f32>() > needed;
            if is_real
                && squeeze.until == look.t
                && squeeze.holder.is_none()
                && !squeeze.is_stuck
                && !look.is_unchanged(tongue.at)
            {
                let by = look.seat_near(tongue.at, 2.0).unwrap_or(Reading::Absent);
                let is_still_held = |(pug, was): &(PugId, Patch)| {
                    herd.is_held(*pug) && color::unlikeness(was.rgb(), tongue.rgb()) < 4.0
                };
                let held_before = self.last.filter(is_still_held).map(|(pug, _)| pug);
                let (pug, from) = herd.squeezed(look, tongue.at, &tongue.color(palette));
                (squeeze.holder, squeeze.is_reported) = (Some((by, pug, from)), held_before == Some(pug));
            }
            if let Some((by, pug, from)) = squeeze.holder.clone().filter(|_| !squeeze.is_reported) {
                let color = with_memory(tongue.color(palette), herd.has_shown(pug));
                let is_steady =
                    squeeze.sightings.iter().rev().take(2).all(|seen| seen.color(palette).best() == color.best());
                if (color.is_sure() && is_steady && look.t - squeeze.since > COMING_OUT_S)
                    || look.t - squeeze.since > LOOK_AGAIN_S
                    || look.t - squeeze.until > 0.2
                {
                    if let Reading::Sure(color) = &color {
                        herd.remember(pug, color.clone());
                    }
                    (squeeze.is_reported, self.last) = (true, Some((pug, tongue)));
                    news.push(Observation::Revealed { color, pug, from, at: tongue.at, by });
                }
            }
            let stands_alone = squeeze.until == look.t && !look.scene.has_arms() && look.scene.still_s() > STUCK_S;
            if stands_alone && is_real && tongue.strength > 0.85 && !std::mem::replace(&mut squeeze.is_stuck, true) {
                news.push(Observation::TongueStuck { at: tongue.at });
            }
        }
        // A tongue that stands on the table is only looked at now and then.
        let is_unwatched = |squeeze: &Squeeze| squeeze.sightings.last().is_some_and(|last| !look.takes_in(last.at));
        self.open.retain(|squeeze| {
            look.t - squeeze.until < OVER_S || (is_unwatched(squeeze) && look.t - squeeze.until < 4.0)
        });
        news
    }

    fn add(&mut self, look: &Look, tongue: Patch) {
        let continues = |squeeze: &&mut Squeeze| {
            let reach = (0.5 + 6.0 * (look.t - squeeze.until).min(0.2) as f32) * look.pug_px;
            squeeze.until < look.t && squeeze.sightings.last().is_some_and(|was| was.at.distance(tongue.at) < reach)
        };
        match self.open.iter_mut().find(continues) {
            Some(squeeze) => {
                squeeze.until = look.t;
                squeeze.sightings.drain(..squeeze.sightings.len().saturating_sub(SIGHTINGS_KEPT - 1));
                squeeze.sightings.push(tongue);
            }
            None => self.open.push(Squeeze {
                since: look.t,
                until: look.t,
                sightings: vec![tongue],
                holder: None,
                is_reported: false,
                is_stuck: false,
            }),
        }
    }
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
