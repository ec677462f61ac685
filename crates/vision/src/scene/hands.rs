//! Follows each hand from frame to frame, to tell one that rests at the table's edge from one that plays.

use glam::Vec2;

use crate::arms::DetectedHand;

/// A hand that is not seen for this long has gone.
const LOST_S: f64 = 0.6;
/// One that was at rest may only be keeping too still to be told from the table.
const LOST_AT_REST_S: f64 = 8.0;
/// A hand that stays within this many picture heights of one place is only fidgeting.
const FIDGET: f32 = 0.07;

struct Track {
    hand: DetectedHand,
    seen_s: f64,
    /// Where it has stayed, and since when.
    anchor: (Vec2, f64),
}

#[derive(Default)]
pub struct Hands(Vec<Track>);

impl Hands {
    /// Tells each hand how long it has stayed where it is.
    pub fn follow(&mut self, t: f64, hands: &mut [DetectedHand], height_px: f32) {
        self.0.retain(|track| t - track.seen_s < if track.hand.stayed_s > LOST_S { LOST_AT_REST_S } else { LOST_S });
        for hand in hands {
            let apart = |track: &Track| track.hand.fingertips.distance(hand.fingertips) / height_px;
            let is_recent = |track: &Track| t - track.seen_s < LOST_S;
            let may_be_it = |track: &&mut Track| {
                track.seen_s < t && apart(track) < FIDGET * if is_recent(track) { 3.0 } else { 1.0 }
            };
            let unlikeliness = |track: &Track| apart(track) + if is_recent(track) { 0.0 } else { 3.0 * FIDGET };
            match self.0.iter_mut().filter(may_be_it).min_by(|a, b| unlikeliness(a).total_cmp(&unlikeliness(b))) {
                Some(track) => {
                    if track.anchor.0.distance(hand.fingertips) > FIDGET * height_px {
                        track.anchor = (hand.fingertips, t);
                    }
                    hand.stayed_s = t - track.anchor.1;
                    (track.hand, track.seen_s) = (*hand, t);
                }
                None => self.0.push(Track { hand: *hand, seen_s: t, anchor: (hand.fingertips, t) }),
            }
        }
    }
}
