//! Dates a pull by looking back: at the ball where it shows between the fingers, and at the hand where it does not.

use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use glam::Vec2;
use image::{GrayImage, imageops};
use vision::arms::DetectedHand;
use vision::color::median;
use vision::flow;

use super::grip::Grip;
use super::race::Moment;
use super::tug::{Tug, UNDATED_S};

/// Pulls are compared by when each ball has moved this many of its widths, which noise does not reach.
const MOVED: f32 = 0.15;
/// A hand takes about this long to move a ball that far.
const LEAD_IN_S: f64 = 0.04;
/// A hand that has gone this many ball widths has set off.
const SET_OFF: f32 = 0.3;
/// Even a slow pull has taken the fingertips from the ball after this long.
const LEAVING_S: f64 = 0.25;
/// A hand is followed for this many ball widths.
const FOLLOWED: f32 = 2.5;

/// Times, and where a hand was then.
type Track = Vec<(f64, Vec2)>;

/// The hands that have been followed all the way from one moment, by ball and fingertips. An open race is dated many times.
#[derive(Default)]
pub struct Followed(Mutex<Vec<((usize, Vec2), Track)>>);

impl Followed {
    fn track(&self, grip: &Grip, follow: impl FnOnce() -> Result<Track>) -> Result<Track> {
        let (mut known, key) =
            (self.0.lock().unwrap_or_else(PoisonError::into_inner), (grip.ball, grip.hand().fingertips));
        if let Some((_, track)) = known.iter().find(|known| known.0 == key) {
            return Ok(track.clone());
        }
        let track = follow()?;
        let is_whole = track.last().is_some_and(|(_, gone)| gone.length() > FOLLOWED * grip.width);
        known.extend(is_whole.then(|| (key, track.clone())));
        Ok(track)
    }
}

/// The pull that a grip would be, and whether the hand or the ball was seen to set off at all.
pub fn date(moments: &[Moment], grip: &Grip) -> Result<(Tug, bool)> {
    let &Grip { ball, home, width, .. } = grip;
    let held = moments.iter().rposition(|moment| moment.t <= grip.until_s).unwrap_or(0);
    let track = moments[held].followed.track(grip, || follow_hand(moments, held, *grip.hand(), home, width))?;
    let is_home = |moment: &Moment| moment.balls[ball].shift().is_some_and(|shift| shift.length() < MOVED * width);
    let last_home = moments.iter().rposition(is_home).unwrap_or(0);
    let sightings = || moments[last_home..].iter().filter_map(|moment| Some((moment.t, moment.balls[ball].shift()?)));
    // The hand may have been leaving in its last frames at the ball, so its way is taken from a little before.
    let stopped = track.iter().find(|(t, _)| *t >= (grip.until_s - 0.1).max(grip.from_s.midpoint(grip.until_s)));
    let moved = track.last().zip(stopped).map(|(last, stopped)| last.1 - stopped.1);
    let mut ways = moved.into_iter().chain(sightings().next_back().map(|(_, shift)| shift));
    let heading = ways.find(|way| way.length() > SET_OFF * width).map(Vec2::normalize);
    let step_s = (moments[(held + 1).min(moments.len() - 1)].t - moments[held.saturating_sub(1)].t)
        / if held + 1 < moments.len() { 2.0 } else { 1.0 };

    let along = |(t, at): (f64, Vec2)| (t, at.dot(heading.unwrap_or_default()) / width);
    let seen: Vec<(f64, f32)> = sightings().map(along).collect();
    // A single sighting may be of a knuckle, so the ball must be seen to go on.
    let by_ball = match seen[..] {
        [rest, moved, further, ..] if further.0 - rest.0 < 3.5 * step_s && moved.1 > 0.0 && further.1 > moved.1 => {
            Some(between(rest, moved, MOVED))
        }
        _ => None,
    };
    // The ball overrules a hand that moved while it still lay there, or only when it was well on its way.
    let home_s = moments[last_home].t;
    let under_way_s = seen.iter().find(|(_, along)| *along > 0.5).map_or(f64::MAX, |(t, _)| *t);
    // What the hand does long after it has left the ball's place is no part of the pull's start.
    let leaving = track.iter().copied().take_while(|(t, _)| *t < grip.until_s + LEAVING_S);
    let by_hand = crossing(&leaving.map(along).collect::<Vec<_>>(), grip.from_s).filter(|&hand| {
        by_ball.is_none_or(|ball| hand > ball - 0.15) && (home_s - 2.0 * step_s..under_way_s).contains(&hand)
    });
    let (at_s, error_s) = match (by_ball, by_hand) {
        (Some(ball), Some(hand)) if (ball - hand).abs() < 0.06 => (hand, step_s),
        (Some(ball), Some(hand)) => (hand, (ball - hand).abs().max(1.5 * step_s)),
        (Some(at_s), None) | (None, Some(at_s)) => (at_s, 1.5 * step_s),
        // Fingers that stopped, and then left, bracket it.
        (None, None) if grip.hands.len() > 2 && held + 1 < moments.len() => {
            let from_s = home_s.max(grip.until_s - LEAVING_S).min(grip.until_s);
            (from_s.midpoint(grip.until_s), (grip.until_s - from_s) / 2.0 + step_s)
        }
        (None, None) => (grip.until_s, UNDATED_S),
    };
    let tug = Tug {
        ball,
        from: home,
        heading: heading.unwrap_or(grip.hand().to_shoulder),
        at_s: at_s - LEAD_IN_S,
        error_s,
        hands: grip.hands.clone(),
        is_mistakable: false,
        may_be_another: false,
    };
    Ok((tug, heading.is_some()))
}

fn between((before_s, before): (f64, f32), (after_s, after): (f64, f32), level: f32) -> f64 {
    before_s + (after_s - before_s) * f64::from(((level - before) / (after - before).max(1e-3)).clamp(0.0, 1.0))
}

/// When a hand that ends up moving forwards had gone `MOVED` from its last rest. It had arrived by `since_s`.
fn crossing(track: &[(f64, f32)], since_s: f64) -> Option<f64> {
    let speed =
        |index: usize| (track[index].1 - track[index - 1].1) / (track[index].0 - track[index - 1].0).max(1e-3) as f32;
    let since = track.partition_point(|(t, _)| *t <= since_s + 0.05).max(1);
    let fastest = (since..track.len()).max_by(|&a, &b| speed(a).total_cmp(&speed(b)))?;
    let rest = (1..fastest).rev().find(|&index| speed(index) < 0.5)?;
    let level = track[rest].1 + MOVED;
    track[rest..].windows(2).find(|pair| pair[1].1 >= level).map(|pair| between(pair[0], pair[1], level))
}

/// The hand's place in the frames around `held`, relative to its place then.
fn follow_hand(moments: &[Moment], held: usize, hand: DetectedHand, home: Vec2, width: f32) -> Result<Track> {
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

    let walk = |indices: &mut dyn Iterator<Item = usize>| -> Result<Track> {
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
            if total.length() > FOLLOWED * width {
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
        assert!((crossing(&track, 0.2).unwrap() - 0.625).abs() < 1e-3);
    }
}
