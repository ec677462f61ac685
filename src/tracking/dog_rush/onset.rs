//! Dates a pull by looking back: at the ball where it shows between the fingers, and at the hand where it does not.

use anyhow::Result;
use glam::Vec2;
use image::{GrayImage, imageops};

use super::race::{Moment, Sighting, Tug};

use crate::tracking::flow;
use crate::vision::arms::Hand;
use crate::vision::color::median;

/// Pulls are compared by when each ball has moved this many of its widths, which noise does not reach.
const MOVED: f32 = 0.15;
/// A hand takes about this long to move a ball that far.
const LEAD_IN_S: f64 = 0.04;
/// Fingertips further than this many ball widths from a ball are not holding it.
const REACH: f32 = 2.2;
/// A ball that stays away this long was pulled, whatever the hand seemed to do.
const LONG_GONE_S: f64 = 0.5;

/// `None` if no hand has been seen to take the ball: it may have been dragged by another lead.
pub fn date(moments: &[Moment], ball: usize, (home, width): (Vec2, f32)) -> Result<Option<Tug>> {
    let hand_in = |moment: &Moment| {
        let nearest =
            moment.arms.hands.iter().min_by(|a, b| a.fingertips.distance(home).total_cmp(&b.fingertips.distance(home)));
        nearest.copied().filter(|hand| hand.fingertips.distance(home) < REACH * width)
    };
    let shift_in = |moment: &Moment| if let Sighting::At(shift) = moment.balls[ball] { Some(shift) } else { None };
    let last_home = moments
        .iter()
        .rposition(|moment| shift_in(moment).is_some_and(|shift| shift.length() < MOVED * width))
        .unwrap_or(0);
    let near: Vec<(usize, Hand)> = (last_home.saturating_sub(3)..moments.len())
        .filter_map(|index| Some((index, hand_in(&moments[index])?)))
        .collect();
    let miss = |hand: &Hand| hand.fingertips.distance(home) / width;
    let Some(least) = near.iter().map(|(_, hand)| miss(hand)).reduce(f32::min).filter(|_| near.len() >= 2) else {
        return Ok(None);
    };
    let is_away = |moment: &&Moment| {
        moment.balls[ball] == Sighting::Gone || shift_in(moment).is_some_and(|shift| shift.length() > 0.8 * width)
    };
    let left_s = moments[last_home..].iter().find(is_away).map(|moment| moment.t);
    let is_long_gone = left_s.is_some_and(|left_s| moments[moments.len() - 1].t - left_s > LONG_GONE_S);
    let mut grip = None;
    // The fingertips may have been nearest as they passed on their way, so look further from the ball if need be.
    for slack in [0.35, 1.0, REACH] {
        let Some(&(held, hand)) = near.iter().rfind(|(_, hand)| miss(hand) < least + slack) else { continue };
        let track = follow_hand(moments, held, hand, home, width)?;
        let (last_s, moved) = track.last().copied().unwrap_or_default();
        // Fingers that are still reaching, or have only closed, can make a ball seem to have gone.
        let has_set_off = moved.length() > 0.3 * width && moved.normalize().dot(hand.to_shoulder) > -0.4;
        let is_plain = has_set_off || (last_s <= moments[held].t && held + 1 < moments.len());
        if is_plain || (is_long_gone && grip.is_none()) {
            grip = Some((held, hand, track, moved.try_normalize().unwrap_or(hand.to_shoulder), is_plain));
        }
        if is_plain {
            break;
        }
    }
    let Some((held, hand, track, heading, is_plain)) = grip else { return Ok(None) };
    let by_hand = crossing(&track.iter().map(|&(t, at)| (t, at.dot(heading) / width)).collect::<Vec<_>>());
    let seen: Vec<(f64, f32)> = moments[last_home..]
        .iter()
        .filter_map(|moment| Some((moment.t, shift_in(moment)?.dot(heading) / width)))
        .collect();
    let step_s = (moments[(held + 1).min(moments.len() - 1)].t - moments[held.saturating_sub(1)].t) / 2.0;
    let by_ball = seen
        .windows(2)
        .next()
        .filter(|pair| pair[1].0 - pair[0].0 < 2.5 * step_s)
        .map(|pair| between(pair[0], pair[1], MOVED));
    let (at_s, error_s) = match (by_ball, by_hand) {
        (Some(ball), Some(hand)) if (ball - hand).abs() < 0.06 => (hand, step_s),
        (_, Some(hand)) => (hand, 1.5 * step_s),
        (Some(ball), None) => (ball, 1.5 * step_s),
        (None, None) => {
            let (from, to) = (moments[last_home].t, moments[moments.len() - 1].t);
            (from.midpoint(to), (to - from).max(3.0 * step_s))
        }
    };
    let error_s = if is_plain { error_s } else { error_s.max(LONG_GONE_S) };
    // Fingers also pass over balls on their way; the one they pulled was at their tips when they set off.
    let at_onset = moments.iter().filter(|moment| (-3.0 * step_s..=0.0).contains(&(moment.t - at_s)));
    let least = median(at_onset.map(|moment| hand_in(moment).map_or(REACH, |hand| miss(&hand)))).unwrap_or(least);
    let hands = near
        .iter()
        .filter(|(index, other)| (moments[*index].t - at_s).abs() < 0.3 && miss(other) < least + 1.0)
        .map(|(_, hand)| *hand);
    let hands: Vec<Hand> = hands.chain([hand]).collect();
    Ok(Some(Tug { ball, from: home, heading, at_s: at_s - LEAD_IN_S, error_s, hands, miss: least }))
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
            moments[held].arms.to_shoulder(at).is_some_and(|direction| direction.dot(hand.to_shoulder) > 0.8)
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
            track.push((moments[index].t, total));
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
