//! Gives each hand an identity and an owner, and keeps them through crossings and under heads.

use glam::Vec2;

use crate::arms::DetectedHand;

/// Distances are in picture heights.
struct Limits {
    /// A hand that is not seen for this long has gone.
    lost_s: f64,
    /// One that was at rest may only be keeping too still to be told from the table.
    lost_at_rest_s: f64,
    /// A hand that stays this near one place is only fidgeting.
    fidget: f32,
    /// Fingertips this close together, on one arm, are of one hand.
    one_hand: f32,
    /// A hand turns up this near where it was expected.
    gate: f32,
    /// An arm that leads to the same shoulder may have gone this much further in each second.
    fastest: f32,
    /// An arm that swings seems to lead to shoulders this far apart, in half pictures.
    one_shoulder: f32,
    /// What a shoulder half a picture away counts as.
    shoulder_cost: f32,
    /// A lost hand is expected to have gone on for this long.
    coasting_s: f32,
    /// What was seen of an owner this long ago counts for about a third.
    owner_memory_s: f32,
}

const LIMITS: Limits = Limits {
    lost_s: 0.6,
    lost_at_rest_s: 8.0,
    fidget: 0.07,
    one_hand: 0.12,
    gate: 0.21,
    fastest: 3.0,
    one_shoulder: 0.45,
    shoulder_cost: 0.12,
    coasting_s: 0.07,
    owner_memory_s: 0.4,
};

struct Track {
    hand: DetectedHand,
    seen_s: f64,
    /// In pixels a second.
    velocity: Vec2,
    /// The sum of its bearings, the plainest and newest counting most.
    bearings: Vec2,
    /// Where it has stayed, and since when.
    anchor: (Vec2, f64),
}

#[derive(Default)]
pub struct HandTracker {
    tracks: Vec<Track>,
    started: u32,
}

impl Track {
    /// How unlike this track a hand is, unless it cannot be the same.
    fn cost(&self, t: f64, hand: &DetectedHand, height_px: f32) -> Option<f32> {
        let (gap_s, swing) = ((t - self.seen_s) as f32, self.hand.shoulder.distance(hand.shoulder));
        if t - self.seen_s >= LIMITS.lost_s {
            let apart = self.hand.fingertips.distance(hand.fingertips) / height_px;
            return (apart < LIMITS.fidget).then_some(apart + LIMITS.gate);
        }
        let expected = self.hand.fingertips + self.velocity * gap_s.min(LIMITS.coasting_s);
        let apart = expected.distance(hand.fingertips) / height_px;
        // One that lies still must not be taken for its owner's other hand, coming in.
        let gone =
            if self.hand.stayed_s > LIMITS.lost_s || !self.hand.has_moved { 0.0 } else { LIMITS.fastest * gap_s };
        let gate = if swing < LIMITS.one_shoulder { LIMITS.gate + gone } else { LIMITS.fidget };
        (apart < gate).then_some(apart + LIMITS.shoulder_cost * swing)
    }

    fn update(&mut self, t: f64, hand: &mut DetectedHand, height_px: f32) {
        let gap_s = (t - self.seen_s) as f32;
        if gap_s > 0.0 {
            self.velocity = self.velocity.midpoint((hand.fingertips - self.hand.fingertips) / gap_s);
        }
        hand.has_moved = self.hand.has_moved;
        if self.anchor.0.distance(hand.fingertips) > LIMITS.fidget * height_px {
            (self.anchor, hand.has_moved) = ((hand.fingertips, t), true);
        }
        self.bearings *= (-gap_s / LIMITS.owner_memory_s).exp();
        self.bearings += hand.bearing.normalize_or_zero() * hand.strength;
        (hand.id, hand.owner) = (self.hand.id, self.bearings.normalize_or(hand.bearing));
        hand.stayed_s = t - self.anchor.1;
        (self.hand, self.seen_s) = (*hand, t);
    }
}

impl HandTracker {
    /// Tells each hand which it is, whose it is, and how long it has stayed where it is.
    pub fn follow(&mut self, t: f64, hands: &mut [DetectedHand], height_px: f32) {
        let patience_s =
            |track: &Track| if track.hand.stayed_s > LIMITS.lost_s { LIMITS.lost_at_rest_s } else { LIMITS.lost_s };
        self.tracks.retain(|track| t - track.seen_s < patience_s(track));
        let mut pairs: Vec<(f32, usize, usize)> = Vec::new();
        for (number, track) in self.tracks.iter().enumerate() {
            let pair = |(index, hand)| Some((track.cost(t, hand, height_px)?, number, index));
            pairs.extend(hands.iter().enumerate().filter_map(pair));
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut matches: Vec<Option<usize>> = vec![None; hands.len()];
        for (_, number, index) in pairs {
            if matches[index].is_none() && !matches.contains(&Some(number)) {
                matches[index] = Some(number);
            }
        }
        for (hand, number) in hands.iter_mut().zip(&matches) {
            number.inspect(|&number| self.tracks[number].update(t, hand, height_px));
        }
        for (hand, _) in hands.iter_mut().zip(matches).filter(|(_, number)| number.is_none()) {
            let is_its_thumb = |Track { hand: seen, seen_s, .. }: &&Track| {
                let is_near = seen.fingertips.distance(hand.fingertips) < LIMITS.one_hand * height_px;
                *seen_s == t && is_near && seen.shoulder.distance(hand.shoulder) < LIMITS.one_shoulder
            };
            if let Some(&Track { hand: DetectedHand { id, owner, stayed_s, has_moved, .. }, .. }) =
                self.tracks.iter().find(is_its_thumb)
            {
                *hand = DetectedHand { id, owner, stayed_s, has_moved, ..*hand };
            } else {
                let number = self.start(t, *hand);
                self.tracks[number].update(t, hand, height_px);
            }
        }
    }

    /// Those that came to rest in view and were then lost, as a hand is that keeps too still to be told from the table.
    pub fn faded(&self, t: f64) -> impl Iterator<Item = &DetectedHand> {
        let has_faded = move |it: &&Track| it.seen_s < t && it.hand.has_moved && it.hand.stayed_s > LIMITS.lost_s;
        self.tracks.iter().filter(has_faded).map(|track| &track.hand)
    }

    fn start(&mut self, t: f64, hand: DetectedHand) -> usize {
        self.started = self.started.wrapping_add(1);
        let (hand, anchor) = (DetectedHand { id: self.started, ..hand }, (hand.fingertips, t));
        self.tracks.push(Track { hand, seen_s: t, velocity: Vec2::ZERO, bearings: Vec2::ZERO, anchor });
        self.tracks.len() - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hand(x: f32, bearing: Vec2) -> DetectedHand {
        let fingertips = Vec2::new(x, 50.0);
        DetectedHand { fingertips, shoulder: bearing, bearing, strength: 1.0, ..DetectedHand::default() }
    }

    /// The ids and owners in each frame, a thirtieth of a second apart.
    fn followed(frames: impl Iterator<Item = Vec<DetectedHand>>) -> Vec<Vec<(u32, Vec2)>> {
        let mut tracker = HandTracker::default();
        let follow = |(frame, mut hands): (u8, Vec<DetectedHand>)| {
            tracker.follow(f64::from(frame) / 30.0, &mut hands, 100.0);
            hands.iter().map(|hand| (hand.id, hand.owner.round())).collect()
        };
        (0..).zip(frames).map(follow).collect()
    }

    #[test]
    fn two_hands_that_cross_keep_their_identities_though_one_is_hidden_meanwhile() {
        let frames = followed((0..21_u8).map(|frame| {
            let both = [hand(4.0 * f32::from(frame), -Vec2::X), hand(80.0 - 4.0 * f32::from(frame), Vec2::X)];
            both[..if (7..14).contains(&frame) { 1 } else { 2 }].into()
        }));
        assert_eq!(frames[0], [(1, -Vec2::X), (2, Vec2::X)]);
        assert!(frames.iter().all(|hands| frames[0].starts_with(hands)), "{frames:?}");
    }

    #[test]
    fn a_hand_that_came_and_kept_still_is_remembered_when_it_fades_but_a_false_find_is_not() {
        let mut tracker = HandTracker::default();
        for frame in 0..60_u8 {
            let mut hands = [hand(f32::from(frame.min(10)) * 4.0, Vec2::X), hand(90.0, Vec2::Y)];
            tracker.follow(f64::from(frame) / 30.0, &mut hands[..if frame < 50 { 2 } else { 0 }], 100.0);
        }
        assert_eq!(Vec::from_iter(tracker.faded(2.0).map(|hand| hand.fingertips.x)), [40.0]);
    }

    #[test]
    fn one_frame_that_leads_to_another_shoulder_does_not_change_the_owner() {
        let frames = followed((0..12).map(|frame| vec![hand(50.0, if frame == 9 { Vec2::Y } else { Vec2::X })]));
        assert!(frames.iter().all(|hands| *hands == [(1, Vec2::X)]), "{frames:?}");
    }
}
