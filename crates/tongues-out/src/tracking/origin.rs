//! Where a pug in a hand may have come from. Each hypothesis has its features: the hand's way there, and the spots that are empty.
//! Heads often hide the parklets, so no hypothesis needs one to be seen.

use base::seat::Seat;
use engine::judge::linear_model::{Features, ramp};
use glam::Vec2;
use rules::Color;
use rules::tongues_out::PUGS;
use vision::arms::seat_towards;

use super::Look;
use super::limits::LIMITS;
use super::member::Member;
use super::trail::Trail;
use super::verdict::SqueezeFeature;
use crate::observation::Zone;

/// "The pug that is held up came from here."
#[derive(Debug, Clone)]
pub struct OriginHypothesis {
    /// Its number in the pug tracker, unless it was not seen standing there.
    pub(super) member: Option<usize>,
    pub spot: Option<Vec2>,
    pub place: Zone,
    /// Whether the hand was seen to come near that spot.
    pub(super) was_reached: bool,
    pub features: Features<SqueezeFeature>,
}

/// A pug that is held up.
pub struct Showing<'a> {
    pub at: Vec2,
    pub since_s: f64,
    /// Its tongue's, if that is sure.
    pub color: Option<&'a Color>,
    pub seat: Option<Seat>,
    pub trail: Trail,
}

/// The seat on whose side of the table a place lies, if it is well away from the `middle`'s spots.
pub(crate) fn side_of(at: Vec2, middle: &[Vec2], look: &Look) -> Option<Seat> {
    let outwards = look.scene.bounds.outwards(at);
    let seat = *seat_towards(outwards, look.seats).best()?;
    let is_beyond = middle.iter().all(|spot| spot.distance(at) > LIMITS.neighbour * look.pug_px);
    (is_beyond && outwards.dot(seat.direction()) > LIMITS.side[1]).then_some(seat)
}

impl Showing<'_> {
    pub fn hypotheses(&self, members: &[Member], middle: &[Vec2], look: &Look) -> Vec<OriginHypothesis> {
        // Nothing is picked up while the hand is full.
        let held = members.iter().filter_map(|member| self.held_until_s(member, look)).reduce(f64::max);
        let pugs = members.iter().enumerate().filter_map(|(index, member)| {
            let (features, miss) = self.features_of(member, held.unwrap_or(f64::MIN), look)?;
            Some(OriginHypothesis {
                member: Some(index),
                spot: member.spot,
                place: member.place,
                was_reached: miss < LIMITS.grasp,
                features,
            })
        });
        let way = self
            .trail
            .between(held.map_or(f64::MIN, |held_s| held_s + LIMITS.swapping_s), self.since_s - LIMITS.settling_s);
        let mut sides: Vec<Seat> = way.filter_map(|(_, at)| side_of(at, middle, look)).take(1).collect();
        sides.extend(self.seat.filter(|seat| !sides.contains(seat)));
        let unseen = sides.into_iter().map(|seat| {
            let is_possible =
                members.len() < usize::from(PUGS) || members.iter().any(|member| member.may_be(seat, self.color));
            let features = vec![
                (
                    if Some(seat) == self.seat { SqueezeFeature::OwnParklet } else { SqueezeFeature::AnothersParklet },
                    1.0,
                ),
                (SqueezeFeature::NoSuchPugThere, f32::from(!is_possible)),
                (SqueezeFeature::ShownByTheParklet, f32::from(side_of(self.at, middle, look) == Some(seat))),
            ];
            OriginHypothesis { member: None, spot: None, place: Zone::Parklet(seat), was_reached: false, features }
        });
        pugs.chain(unseen).collect()
    }

    /// When this hand last showed a pug that has not been seen standing since.
    fn held_until_s(&self, member: &Member, look: &Look) -> Option<f64> {
        let lift = member.lift.as_ref()?;
        let mut then = self.trail.between(lift.shown_s - LIMITS.moment_s, lift.shown_s + LIMITS.moment_s);
        let is_there =
            look.t - lift.shown_s < LIMITS.kept_s && self.at.distance(lift.at) < LIMITS.at_spot * look.pug_px;
        (is_there || then.any(|(_, at)| at.distance(lift.at) < LIMITS.neighbour * look.pug_px)).then_some(lift.shown_s)
    }

    /// With how many pug lengths the hand came short of it.
    fn features_of(&self, member: &Member, free_since_s: f64, look: &Look) -> Option<(Features<SqueezeFeature>, f32)> {
        let is_another = member.has_shown.as_ref().zip(self.color).is_some_and(|(before, now)| before != now);
        if let Some(shown_s) = self.held_until_s(member, look) {
            let feature = if self.since_s - shown_s < LIMITS.staying_s {
                SqueezeFeature::StillHeld
            } else {
                SqueezeFeature::HeldLongAgo
            };
            return (!is_another).then(|| (vec![(feature, 1.0)], 0.0));
        }
        let spot = member.spot?;
        let free_since_s = member.lift.as_ref().map_or(free_since_s, |lift| lift.shown_s.max(free_since_s));
        let way: Vec<(f64, f32)> = self
            .trail
            .between(member.stood_s.max(free_since_s), self.since_s - LIMITS.settling_s)
            .map(|(t, at)| (t, at.distance(spot) / look.pug_px))
            .collect();
        // With no hand to follow, a pug is looked for near where it is shown.
        let apart = self.at.distance(spot) / look.pug_px;
        let unfollowed = (look.t - member.stood_s > LIMITS.settling_s).then_some(0.5 + 0.4 * apart);
        let miss = way
            .iter()
            .map(|step| step.1)
            .chain(unfollowed)
            .reduce(f32::min)
            .filter(|&miss| miss < LIMITS.out_of_reach)?;
        let stopped_s: f64 = way
            .windows(2)
            .filter(|pair| pair[0].1.max(pair[1].1) < LIMITS.at_spot)
            .map(|pair| pair[0].0 - pair[1].0)
            .sum();
        let has_just_gone =
            member.lift.is_none() && member.empty_since.is_some_and(|since| look.t - since < LIMITS.memory_s);
        // From above, a pug that is lifted straight up looks in place too.
        let in_place = if apart < LIMITS.grasp { SqueezeFeature::InPlaceAtTheTongue } else { SqueezeFeature::InPlace };
        let features = vec![
            (SqueezeFeature::InTheMiddle, f32::from(member.place == Zone::Middle)),
            (SqueezeFeature::Empty, f32::from(has_just_gone)),
            (SqueezeFeature::Stopped, ramp(stopped_s as f32, 0.0, 0.13)),
            (SqueezeFeature::Miss, ramp(miss, 0.1, LIMITS.grasp)),
            (SqueezeFeature::MissSquared, ramp(miss, 0.4, LIMITS.out_of_reach).powi(2)),
            (in_place, f32::from(look.t - member.unmoved_s < LIMITS.moment_s)),
            (SqueezeFeature::OtherColor, f32::from(is_another)),
            // A pug that went back under the arm has never been seen to stand, but is no likelier for that.
            (SqueezeFeature::NeverStood, f32::from(member.lift.is_some() && member.empty_since.is_some())),
        ];
        Some((features, miss))
    }
}

#[cfg(test)]
mod tests {
    use vision::network::Region;

    use super::super::pug_tracker::PugTracker;
    use super::*;
    use crate::Profile;
    use crate::tracking::evidence::Finds;

    #[test]
    fn a_hand_that_has_kept_one_pug_can_fetch_the_next_from_a_hidden_parklet_just_before_it_shows_it() {
        let (profile, trails) = (&Profile::embedded(), &Default::default());
        let mut finds = Finds { pug_px: 60.0, ..Finds::default() };
        finds.scene.bounds.window = Region { low: Vec2::ZERO, high: Vec2::new(1000.0, 600.0) };
        let seats @ [left, right] = [9, 3].map(|hour| Seat::try_from(hour).unwrap());
        let look = |t| Look { t, finds: &finds, profile, trails, seats: &seats };
        // The player on the right shows a pug in the middle, after being at these times and places.
        let showing = |since_s, way: &[(f64, f32)]| {
            let trail = Trail(way.iter().rev().map(|&(t, x)| (t, Vec2::new(x, 300.0))).collect());
            Showing { at: Vec2::new(400.0, 300.0), since_s, color: None, seat: Some(right), trail }
        };
        let (mut pugs, first) = (PugTracker::default(), showing(0.0, &[]));
        pugs.squeezed(&look(0.0), &first, &pugs.hypotheses_of(&first, &look(0.0))[0]);
        let parklets = |since_s, way: &[(f64, f32)]| {
            let unseen = pugs.hypotheses_of(&showing(since_s, way), &look(since_s)).into_iter();
            Vec::from_iter(unseen.filter(|it| it.member.is_none()).map(|it| it.place))
        };
        assert_eq!(parklets(2.4, &[(0.0, 400.0), (1.0, 950.0), (1.9, 50.0)]), [left, right].map(Zone::Parklet));
        assert_eq!(parklets(0.9, &[(0.0, 400.0), (0.4, 50.0)]), [Zone::Parklet(right)], "the hand was still full");
    }
}
