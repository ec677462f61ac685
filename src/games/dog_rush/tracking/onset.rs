//! Dates a pull by looking back: at the ball where it shows between the fingers, and at the hand where it does not.

use anyhow::Result;
use glam::Vec2;
use image::{GrayImage, imageops};

use super::race::Moment;
use super::sighting::{AWAY, Sighting};
use super::tug::{CLOSE_GRIP, Tug, UNDATED_S, shoulder_of};
use crate::vision::arms::Hand;
use crate::vision::color::median;
use crate::vision::flow;

/// Pulls are compared by when each ball has moved this many of its widths, which noise does not reach.
const MOVED: f32 = 0.15;
/// A hand takes about this long to move a ball that far.
const LEAD_IN_S: f64 = 0.04;
/// Fingertips further than this many ball widths from a ball are not holding it.
const REACH: f32 = 2.2;
/// A ball that stays away this long was pulled, whatever the hand seemed to do.
const LONG_GONE_S: f64 = 0.5;
/// In radians from the way to the puller's shoulder.
const MOST_ASTRAY: f32 = 0.65;

/// One ball's part in the frames since it was last seen in its place.
struct Departure<'a> {
    moments: &'a [Moment],
    ball: usize,
    home: Vec2,
    width: f32,
    last_home: usize,
}

/// The hand that took a ball.
struct Grip {
    /// The last frame in which its fingertips were on the ball's place.
    held: usize,
    hand: Hand,
    track: Vec<(f64, Vec2)>,
    heading: Vec2,
    /// Whether it was seen to set off, or could not be followed at all.
    is_plain: bool,
}

/// `None` if no hand has been seen to take the ball: it may have been dragged by another lead.
pub fn date(moments: &[Moment], ball: usize, (home, width): (Vec2, f32)) -> Result<Option<Tug>> {
    let is_home = |moment: &Moment| moment.balls[ball].shift().is_some_and(|shift| shift.length() < MOVED * width);
    let departure = Departure { moments, ball, home, width, last_home: moments.iter().rposition(is_home).unwrap_or(0) };
    let near: Vec<(usize, Hand)> = (departure.last_home.saturating_sub(3)..moments.len())
        .filter_map(|index| Some((index, departure.hand_in(&moments[index])?)))
        .collect();
    // Fingers that come to the place once it is seen to be empty did not take the ball.
    let emptied = (departure.last_home..moments.len()).find(|&index| moments[index].balls[ball] == Sighting::Gone);
    let in_time = &near[..near.partition_point(|(index, _)| emptied.is_none_or(|emptied| *index < emptied))];
    let plain = departure.grip(in_time)?.filter(|grip| grip.is_plain);
    let Some(grip) = (if plain.is_some() { plain } else { departure.grip(&near)? }) else { return Ok(None) };
    let Grip { held, hand, heading, is_plain, .. } = grip;
    let step_s = (moments[(held + 1).min(moments.len() - 1)].t - moments[held.saturating_sub(1)].t) / 2.0;
    let (at_s, error_s, was_seen) = departure.onset(&grip, step_s);

    // Fingers also pass over balls on their way; the one they pulled was at their tips when they set off.
    let at_onset = moments.iter().filter(|moment| (-3.0 * step_s..=0.0).contains(&(moment.t - at_s)));
    let misses = at_onset.map(|moment| departure.hand_in(moment).map_or(REACH, |hand| departure.miss(&hand)));
    let miss = median(misses).unwrap_or(departure.miss(&hand));
    let around = near
        .iter()
        .filter(|(index, other)| (moments[*index].t - at_s).abs() < 0.3 && departure.miss(other) < miss + 1.0);
    let hands: Vec<Hand> = around.map(|(_, hand)| *hand).chain([hand]).collect();

    let picture = glam::UVec2::from(moments[held].gray.dimensions()).as_vec2() / moments[held].zoom;
    let to_shoulder = (shoulder_of(&hands).unwrap_or(hand.shoulder) + 1.0) / 2.0 * picture - home;
    let ball_went = departure.sightings().map(|(_, shift)| shift).find(|shift| shift.length() > AWAY * width);
    let is_homeward = |way: Vec2| way.angle_to(to_shoulder).abs() < MOST_ASTRAY;
    // A ball may be drawn aside or lifted, and then only a close grip and a hand that goes the same way show whose it is.
    let goes_with_the_hand = miss < CLOSE_GRIP && ball_went.is_none_or(|way| way.angle_to(heading).abs() < MOST_ASTRAY);
    Ok(Some(Tug {
        ball,
        from: home,
        heading,
        at_s: at_s - LEAD_IN_S,
        error_s: if is_plain { error_s } else { error_s.max(UNDATED_S) },
        hands,
        miss,
        goes_with_the_hand: is_plain
            && (goes_with_the_hand || is_homeward(heading) && ball_went.is_none_or(is_homeward)),
        was_seen,
        is_mistakable: false,
        has_neighbour: false,
    }))
}

impl Departure<'_> {
    /// In ball widths.
    fn miss(&self, hand: &Hand) -> f32 {
        hand.fingertips.distance(self.home) / self.width
    }

    fn hand_in(&self, moment: &Moment) -> Option<Hand> {
        let nearest = moment.arms.hands.iter().min_by(|a, b| self.miss(a).total_cmp(&self.miss(b)));
        nearest.copied().filter(|hand| self.miss(hand) < REACH)
    }

    fn sightings(&self) -> impl Iterator<Item = (f64, Vec2)> {
        self.moments[self.last_home..].iter().filter_map(|moment| Some((moment.t, moment.balls[self.ball].shift()?)))
    }

    fn newest_s(&self) -> f64 {
        self.moments[self.moments.len() - 1].t
    }

    /// `near` lists the frames with fingertips near the ball's place.
    fn grip(&self, near: &[(usize, Hand)]) -> Result<Option<Grip>> {
        let Some(least) = near.iter().map(|(_, hand)| self.miss(hand)).reduce(f32::min).filter(|_| near.len() >= 2)
        else {
            return Ok(None);
        };
        let is_away = |moment: &&Moment| {
            let seen = moment.balls[self.ball];
            seen == Sighting::Gone || seen.shift().is_some_and(|shift| shift.length() > AWAY * self.width)
        };
        let left = self.moments[self.last_home..].iter().find(is_away);
        let is_long_gone = left.is_some_and(|left| self.newest_s() - left.t > LONG_GONE_S);
        // The fingertips may have been nearest as they passed on their way, so look further from the ball if need be.
        let last_within = |slack: f32| near.iter().rfind(|(_, hand)| self.miss(hand) < least + slack).copied();
        let (mut holds, mut doubtful): (Vec<_>, _) =
            ([0.35, 1.0, REACH].into_iter().filter_map(last_within).collect(), None);
        holds.dedup_by_key(|(held, _)| *held);
        for (held, hand) in holds {
            let track = follow_hand(self.moments, held, hand, self.home, self.width)?;
            let (last_s, moved) = track.last().copied().unwrap_or_default();
            // Fingers that are still reaching, or have only closed, can make a ball seem to have gone.
            let has_set_off = moved.length() > 0.3 * self.width && moved.normalize().dot(hand.to_shoulder) > -0.4;
            let is_plain = has_set_off || (last_s <= self.moments[held].t && held + 1 < self.moments.len());
            let grip = Grip { held, hand, track, heading: moved.try_normalize().unwrap_or(hand.to_shoulder), is_plain };
            if is_plain {
                return Ok(Some(grip));
            }
            doubtful.get_or_insert(grip);
        }
        Ok(doubtful.filter(|_| is_long_gone))
    }

    /// When the ball had gone `MOVED`, how far that may be off, and whether the ball itself showed it.
    fn onset(&self, grip: &Grip, step_s: f64) -> (f64, f64, bool) {
        let along = |(t, at): (f64, Vec2)| (t, at.dot(grip.heading) / self.width);
        let seen: Vec<(f64, f32)> = self.sightings().map(along).collect();
        // A single sighting may be of a knuckle, so the ball must be seen to go on.
        let by_ball = match seen[..] {
            [rest, moved, further, ..] if further.0 - rest.0 < 3.5 * step_s && moved.1 > 0.0 && further.1 > moved.1 => {
                Some(between(rest, moved, MOVED))
            }
            _ => None,
        };
        // The ball overrules a hand that moved while it still lay there, or only when it was well on its way.
        let under_way_s = seen.iter().find(|(_, along)| *along > 0.5).map_or(f64::MAX, |(t, _)| *t);
        let by_hand = crossing(&grip.track.iter().copied().map(along).collect::<Vec<_>>())
            .filter(|&hand| by_ball.is_none_or(|ball| hand > ball - 0.15) && hand < under_way_s);
        let (at_s, error_s) = match (by_ball, by_hand) {
            (Some(ball), Some(hand)) if (ball - hand).abs() < 0.06 => (hand, step_s),
            (Some(ball), Some(hand)) => (hand, (ball - hand).abs().max(1.5 * step_s)),
            (Some(at_s), None) | (None, Some(at_s)) => (at_s, 1.5 * step_s),
            (None, None) => {
                let (from, to) = (self.moments[self.last_home].t, self.newest_s().min(under_way_s));
                (from.midpoint(to), (to - from).max(3.0 * step_s))
            }
        };
        (at_s, error_s, by_ball.is_some())
    }
}

fn between((before_s, before): (f64, f32), (after_s, after): (f64, f32), level: f32) -> f64 {
    before_s + (after_s - before_s) * f64::from(((level - before) / (after - before).max(1e-3)).clamp(0.0, 1.0))
}

/// When a hand that ends up moving forwards had gone `MOVED` from its last rest.
fn crossing(track: &[(f64, f32)]) -> Option<f64> {
    let speed =
        |index: usize| (track[index].1 - track[index - 1].1) / (track[index].0 - track[index - 1].0).max(1e-3) as f32;
    let fastest = (1..track.len()).max_by(|&a, &b| speed(a).total_cmp(&speed(b)))?;
    let rest = (1..fastest).rev().find(|&index| speed(index) < 0.5)?;
    let level = track[rest].1 + MOVED;
    track[rest..].windows(2).find(|pair| pair[1].1 >= level).map(|pair| between(pair[0], pair[1], level))
}

/// The hand's place in the frames around `held`, relative to its place then.
fn follow_hand(moments: &[Moment], held: usize, hand: Hand, home: Vec2, width: f32) -> Result<Vec<(f64, Vec2)>> {
    let picture = glam::UVec2::from(moments[held].gray.dimensions()).as_vec2();
    let zoom = moments[held].zoom;
    let (home, width) = (home * zoom, width * zoom);
    let middle = home + hand.to_shoulder * 3.0 * width;
    let (low, high) = (
        (middle - 8.0 * width).clamp(Vec2::ZERO, picture - 2.0).floor(),
        (middle + 8.0 * width).clamp(Vec2::ONE, picture),
    );
    let size = (high - low).max(Vec2::ONE).as_uvec2();
    let gray =
        |index: usize| imageops::crop_imm(&moments[index].gray, low.x as u32, low.y as u32, size.x, size.y).to_image();
    let start = gray(held);
    let is_hand = |at: Vec2| {
        let is_own = |at: Vec2| {
            moments[held].arms.to_shoulder(at / zoom).is_some_and(|direction| direction.dot(hand.to_shoulder) > 0.8)
        };
        at.distance(middle) < 6.0 * width
            && [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].iter().all(|&side| is_own(at + side * 0.45 * width))
    };
    let coarse = GrayImage::from_fn(size.x.div_ceil(4), size.y.div_ceil(4), |x, y| {
        [u8::from(is_hand(low + Vec2::new(x as f32, y as f32) * 4.0))].into()
    });
    let mask = GrayImage::from_fn(size.x, size.y, |x, y| *coarse.get_pixel(x / 4, y / 4));
    let corners = flow::corners(&start, Some(&mask), 40, 0.4 * width)?;

    let walk = |indices: &mut dyn Iterator<Item = usize>| -> Result<Vec<(f64, Vec2)>> {
        let (mut from, mut points, mut total, mut step, mut track) =
            (start.clone(), corners.clone(), Vec2::ZERO, Vec2::ZERO, Vec::new());
        for index in indices {
            let (to, guesses) = (gray(index), points.iter().map(|&at| at + step).collect::<Vec<_>>());
            let moved = flow::follow(&from, &to, &points, &guesses, (0.7 * width) as i32 | 5)?;
            let steps: Vec<Vec2> = moved.iter().zip(&points).filter_map(|(to, from)| Some((*to)? - *from)).collect();
            let (Some(x), Some(y)) = (median(steps.iter().map(|step| step.x)), median(steps.iter().map(|step| step.y)))
            else {
                break;
            };
            (step, from, points) = (Vec2::new(x, y), to, moved.into_iter().flatten().collect());
            total += step;
            track.push((moments[index].t, total / zoom));
            if total.length() > 2.5 * width {
                break;
            }
        }
        Ok(track)
    };
    let t = moments[held].t;
    let mut track = walk(&mut (0..held).rev().take_while(|&index| t - moments[index].t < 0.45))?;
    track.reverse();
    track.push((t, Vec2::ZERO));
    track.extend(walk(&mut (held + 1..moments.len()))?);
    Ok(track)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pull_is_dated_from_the_last_rest_and_not_from_the_reach() {
        let places = [2.0, 0.8, 0.1, 0.0, 0.0, 0.0, 0.1, 0.3, 0.9];
        let track: Vec<(f64, f32)> =
            places.into_iter().zip(0..).map(|(place, frame)| (f64::from(frame) * 0.1, place)).collect();
        assert!((crossing(&track).unwrap() - 0.625).abs() < 1e-3);
    }
}
