//! Where one ball and the end of its lead are in one frame, compared with where they landed.

use anyhow::Result;
use glam::{IVec2, Vec2, Vec3};
use image::RgbImage;
use serde::{Deserialize, Serialize};
use vision::arms::Arms;
use vision::color;
use vision::cords::IDEAL_WIDTH_PX;
use vision::network::{LEADS, Region};

use super::evidence::PullEvidence;
use super::limits::DISTANCES;
use crate::sight::leads::pieces;

/// A place that is this much like its old self, shadows and exposure aside, has not been touched.
const LEAST_LIKENESS: f32 = 0.93;
/// And a stretch of lead that is less like itself than this has moved.
const STIRRED_LIKENESS: f32 = 0.55;

/// How many stretches of a lead near its ball are in view, and how many of those have moved.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Stir {
    pub in_view: u8,
    pub changed: u8,
}

impl Stir {
    pub fn of(ball: usize, image: &RgbImage, arms: &Arms, evidence: &PullEvidence) -> Self {
        let width = evidence.before.balls[ball].1;
        let open = evidence.lead_ends[ball]
            .iter()
            .filter(|&&at| !arms.hide(at, 0.9 * width) && is_clear_around(image, &evidence.image, at, width));
        open.take(5).fold(Self::default(), |stir, &at| Self {
            in_view: stir.in_view + 1,
            changed: stir.changed + u8::from(likeness(image, &evidence.image, at, width) < STIRRED_LIKENESS),
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Sighting {
    /// The ball was seen this far from where it lay, in the picture's pixels.
    At(Vec2),
    Hidden,
    /// Its place is in plain view, and empty.
    Gone,
}

impl Sighting {
    pub const UNTOUCHED: Self = Self::At(Vec2::ZERO);

    pub fn shift(self) -> Option<Vec2> {
        if let Self::At(shift) = self { Some(shift) } else { None }
    }

    pub fn is_in_place(self, width: f32) -> bool {
        self.shift().is_some_and(|shift| shift.length() < DISTANCES.in_place * width)
    }

    pub fn is_away(self, width: f32) -> bool {
        self == Self::Gone || self.shift().is_some_and(|shift| shift.length() > DISTANCES.away * width)
    }

    /// Only a place that has changed, and is not deep under an arm, is worth the network's time.
    /// `is_lost` says that the ball has been followed far enough.
    pub fn next(
        self,
        ball: usize,
        is_lost: bool,
        image: &RgbImage,
        arms: &Arms,
        evidence: &PullEvidence,
    ) -> Result<Self> {
        let (home, width) = evidence.before.balls[ball];
        let has_fingers = arms.hands.iter().any(|hand| hand.fingertips.distance(home) < DISTANCES.reaching * width);
        let is_covered = arms.hide(home, 0.5 * width);
        let is_moving = matches!(self, Self::At(shift) if shift != Vec2::ZERO);
        if (self == Self::UNTOUCHED && arms.is_empty())
            || likeness(image, &evidence.image, home, width) > LEAST_LIKENESS
        {
            return Ok(Self::UNTOUCHED);
        } else if arms.hide(home, 0.0) && !has_fingers && !is_moving {
            return Ok(Self::Hidden);
        } else if is_lost {
            return Ok(if is_covered { Self::Hidden } else { Self::Gone });
        }
        let expected = home + self.shift().unwrap_or_default().clamp_length_max(width);
        let is_another = |at: Vec2| {
            let mut others = evidence.before.balls.iter().enumerate().filter(|(other, _)| *other != ball);
            others.any(|(_, was)| was.0.distance(at) < DISTANCES.in_place * width)
        };
        let seen = balls_near(image, expected, width, evidence)?.into_iter();
        Ok(
            match seen
                .filter(|&at| !is_another(at))
                .min_by(|a, b| a.distance(expected).total_cmp(&b.distance(expected)))
            {
                Some(at) if !has_fingers && !is_covered && at.distance(home) < DISTANCES.in_place * width => {
                    Self::UNTOUCHED
                }
                Some(at) if at.distance(expected) < 1.2 * width => Self::At(at - home),
                _ if is_covered => Self::Hidden,
                _ if !is_clear_around(image, &evidence.image, home, width) => Self::Hidden,
                // What a close look never found cannot be missed.
                _ if !balls_near(&evidence.image, home, width, evidence)?
                    .iter()
                    .any(|at| at.distance(home) < 0.5 * width) =>
                {
                    Self::Hidden
                }
                _ => Self::Gone,
            },
        )
    }
}

fn balls_near(image: &RgbImage, at: Vec2, width: f32, evidence: &PullEvidence) -> Result<Vec<Vec2>> {
    let region = Region { low: at - 1.8 * width, high: at + 1.8 * width };
    let maps = LEADS.look(image, region, (0.9 * IDEAL_WIDTH_PX / evidence.before.cord_width_px).min(1.8))?;
    Ok(pieces::balls(&maps, 0.25).into_iter().map(|seen| maps.picture_from_view(seen.at)).collect())
}

/// Whether the table around a place looks as it did, but for shade. A hand of the table's own colour is not always
/// known for one, so a ball or a lead that cannot be found has gone only if nothing lies there.
fn is_clear_around(now: &RgbImage, before: &RgbImage, at: Vec2, width: f32) -> bool {
    let points = (0..48).map(|step| at + Vec2::from_angle(2.4 * step as f32) * (0.75 + 0.012 * step as f32) * width);
    let pairs: Vec<(Vec3, Vec3)> = points.map(|point| (color::at(now, point), color::at(before, point))).collect();
    let shade = color::median(pairs.iter().map(|(now, was)| (now.element_sum() + 0.03) / (was.element_sum() + 0.03)));
    let shade = shade.unwrap_or(1.0).clamp(0.45, 1.4);
    let is_same = |(now, was): &&(Vec3, Vec3)| now.distance(was * shade) < 0.035 + 0.06 * now.length();
    2 * pairs.iter().filter(is_same).count() > pairs.len()
}

/// The correlation of two pictures over a ball and its rim.
fn likeness(now: &RgbImage, before: &RgbImage, at: Vec2, width: f32) -> f32 {
    let grid = (0..15 * 15).map(|index| (IVec2::new(index % 15, index / 15) - 7).as_vec2() / 7.0);
    let points: Vec<Vec2> =
        grid.filter(|offset| offset.length() <= 1.0).map(|offset| at + 0.58 * width * offset).collect();
    let [now, before] = [now, before].map(|image| {
        let colors: Vec<Vec3> = points.iter().map(|&point| color::at(image, point)).collect();
        let mean = colors.iter().sum::<Vec3>() / colors.len() as f32;
        colors.into_iter().map(|color| color - mean).collect::<Vec<_>>()
    });
    let product = |a: &[Vec3], b: &[Vec3]| a.iter().zip(b).map(|(a, b)| a.dot(*b)).sum::<f32>();
    product(&now, &before) / (product(&now, &now) * product(&before, &before)).sqrt().max(1e-6)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shadow_leaves_a_ball_like_itself_and_a_nudge_does_not() {
        let ball = |x_px: f32, light: f32| {
            RgbImage::from_fn(60, 60, |x, y| {
                let is_ball = Vec2::new(x as f32 - x_px, y as f32 - 30.0).length() < 10.0;
                if is_ball { [170.0, 110.0, 50.0] } else { [220.0, 200.0, 160.0] }
                    .map(|level| (level * light) as u8)
                    .into()
            })
        };
        let is_like = |now: RgbImage| likeness(&now, &ball(30.0, 1.0), Vec2::splat(30.0), 20.0) > LEAST_LIKENESS;
        assert_eq!([ball(30.0, 0.5), ball(33.0, 1.0), ball(99.0, 1.0)].map(is_like), [true, false, false]);
    }
}
