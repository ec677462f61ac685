//! Follows all the pugs together: which one was lifted, and which has come to stand at a new spot.

use base::seat::Seat;
use glam::{Affine2, Vec2};
use rules::Color;
use vision::arms::seat_towards;
use vision::color;

use super::limits::LIMITS;
use super::member::{Lift, Member};
use super::origin::{self, OriginHypothesis, Showing};
use super::{Look, verdict};
use crate::observation::{Observation, PugId, Zone};
use crate::sight::toys::Pug;

/// A pug that is on nobody's spot.
struct TentativeTrack {
    at: Vec2,
    since_s: f64,
    seen_s: f64,
}

#[derive(Default)]
pub struct PugTracker {
    members: Vec<Member>,
    tentative: Vec<TentativeTrack>,
    /// The spots in the middle when the game began.
    middle: Vec<Vec2>,
    /// When each seat last had a hand away from its own side.
    played_s: Vec<(Seat, f64)>,
    looked_s: f64,
    ids_given: u32,
    counted: Option<usize>,
}

impl PugTracker {
    pub fn is_empty(&self) -> bool {
        self.middle.is_empty()
    }

    pub fn places(&self) -> Vec<(PugId, Zone, Vec2)> {
        self.members.iter().filter_map(|member| Some((member.id, member.place, member.spot?))).collect()
    }

    /// Places where a pug may just have left or arrived.
    pub fn unsettled(&self, t: f64) -> impl Iterator<Item = Vec2> {
        let is_in_doubt = move |member: &&Member| {
            let was_visited = member.visitor.is_some_and(|(_, at_s)| at_s > member.stood_s && t - at_s < LIMITS.kept_s);
            (was_visited && member.empty_since.is_none()) || (member.is_away() && member.standing_since.is_some())
        };
        let spots = self.members.iter().filter(is_in_doubt).filter_map(|member| member.spot);
        let arriving = self.members.iter().filter_map(move |member| {
            member
                .arrival
                .filter(|arrival| t - arrival.since_s < 2.0 * LIMITS.staying_s)
                .map(|it| [member.spot, it.old_spot])
        });
        spots.chain(arriving.flatten().flatten()).chain(self.tentative.iter().map(|track| track.at))
    }

    pub fn shift(&mut self, bump: Affine2) {
        let points = self.members.iter_mut().flat_map(|member| &mut member.spot).chain(&mut self.middle);
        points.for_each(|at| *at = bump.transform_point2(*at));
        for member in &mut self.members {
            let old_spot = member.arrival.as_mut().and_then(|arrival| arrival.old_spot.as_mut());
            old_spot.into_iter().for_each(|at| *at = bump.transform_point2(*at));
            member.empty_since = None;
        }
        self.tentative.clear();
    }

    /// A parklet goes with a seat that has moved by an hour, as one does once it is learnt.
    pub fn follow_seats(&mut self, seats: &[Seat]) {
        for member in &mut self.members {
            if let Zone::Parklet(old) = &mut member.place
                && !seats.contains(old)
            {
                *old = seats.iter().copied().find(|seat| seat.hours_from(*old) == 1).unwrap_or(*old);
            }
        }
    }

    /// Starts again from the table as it is. Pugs apart from the rest and near a seat are taken to be collected.
    /// Once play `has_started`, no number is given twice.
    pub fn take_stock(&mut self, look: &Look, has_started: bool) {
        let mut others: Vec<Vec2> = look.toys.plain_pugs().map(|pug| pug.at).collect();
        self.middle =
            others.extract_if(.., |at| look.scene.bounds.outwards(*at).abs().max_element() < LIMITS.side[1]).collect();
        while let Some(next) = others
            .iter()
            .position(|at| self.middle.iter().any(|spot| spot.distance(*at) < LIMITS.neighbour * look.pug_px))
        {
            self.middle.push(others.swap_remove(next));
        }
        (self.members, self.ids_given, self.counted) = (Vec::new(), if has_started { self.ids_given } else { 0 }, None);
        for &Pug { at, strength, .. } in look.toys.plain_pugs() {
            let index = self.add(look, Some(at), self.place_at(look, at));
            self.members[index].plainness = strength;
        }
    }

    fn add(&mut self, look: &Look, spot: Option<Vec2>, place: Zone) -> usize {
        self.members.push(Member::new(PugId(self.ids_given), spot, place, look.t));
        self.ids_given += 1;
        self.members.len() - 1
    }

    fn place_at(&self, look: &Look, at: Vec2) -> Zone {
        let outwards = look.scene.bounds.outwards(at);
        let Some(&seat) = seat_towards(outwards, look.seats).best() else { return Zone::Middle };
        let is_on_a_spot = self.middle.iter().any(|spot| spot.distance(at) < LIMITS.at_spot * look.pug_px);
        if is_on_a_spot || outwards.dot(seat.direction()) < LIMITS.side[0] { Zone::Middle } else { Zone::Parklet(seat) }
    }

    pub fn hypotheses_of(&self, showing: &Showing, look: &Look) -> Vec<OriginHypothesis> {
        showing.hypotheses(&self.members, &self.middle, look)
    }

    /// Lifts the pug of one of those hypotheses.
    pub fn squeezed(&mut self, look: &Look, showing: &Showing, hypothesis: &OriginHypothesis) -> (PugId, Zone) {
        let may_be_it = |member: &Member| {
            member.place == hypothesis.place
                && member.lift.is_none()
                && (member.spot.is_none() || look.t - member.stood_s > LIMITS.kept_s)
                && member.has_shown.as_ref().is_some_and(|shown| showing.color == Some(shown))
        };
        let known = hypothesis.member.or_else(|| self.members.iter().position(may_be_it));
        let index = known.unwrap_or_else(|| self.add(look, None, hypothesis.place));
        let member = &mut self.members[index];
        (member.lift, member.standing_since) =
            (Some(Lift { holder: showing.seat, at: showing.at, shown_s: look.t }), None);
        (member.id, member.place)
    }

    pub fn id_of(&self, member: usize) -> PugId {
        self.members[member].id
    }

    fn member(&mut self, id: PugId) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.id == id)
    }

    /// Its tongue is still out.
    pub fn is_showing(&mut self, id: PugId, at: Vec2, t: f64) {
        if let Some(Member { lift: Some(lift), standing_since, .. }) = self.member(id) {
            (lift.at, lift.shown_s, *standing_since) = (at, t, None);
        }
    }

    /// Whether a tongue was shown near here too lately for the hand to hold another pug.
    fn is_showing_near(&self, at: Vec2, look: &Look) -> bool {
        let mut lifts = self.members.iter().filter_map(|member| member.lift.as_ref());
        lifts.any(|lift| {
            look.t - lift.shown_s < LIMITS.swapping_s && lift.at.distance(at) < LIMITS.held.end * look.pug_px
        })
    }

    /// Whether a pug has been squeezed and not yet put down.
    pub fn is_held(&self, id: PugId) -> bool {
        self.members.iter().any(|member| member.id == id && member.lift.is_some())
    }

    pub fn has_shown(&self, id: PugId) -> Option<&Color> {
        self.members.iter().find(|member| member.id == id)?.has_shown.as_ref()
    }

    pub fn remember(&mut self, id: PugId, color: Color) {
        if let Some(member) = self.member(id) {
            member.has_shown = Some(color);
        }
    }

    pub fn see(&mut self, look: &Look) -> Vec<Observation> {
        for hand in look.scene.reaching() {
            let Some(&seat) = hand.seat(look.seats).best() else { continue };
            if origin::side_of(hand.fingertips, &self.middle, look) != Some(seat) {
                self.played_s.retain(|played| played.0 != seat);
                self.played_s.push((seat, look.t));
            }
        }
        let mut news: Vec<Observation> = self.members.iter_mut().filter_map(|member| member.check_spot(look)).collect();
        self.note_tentative_tracks(look);
        while let Some(stood) = self.tentative.iter().position(|track| track.seen_s - track.since_s > LIMITS.settling_s)
        {
            let at = self.tentative.swap_remove(stood).at;
            news.extend(self.adopt(at, look));
        }
        news.extend(self.members.iter_mut().filter_map(|member| member.arrive(look)));
        news.extend(self.let_go(look));
        self.looked_s = look.t;
        news.extend(self.count(look));
        news
    }

    /// Follows the pugs that are on no spot: those in a hand, and those that may have been put down.
    fn note_tentative_tracks(&mut self, look: &Look) {
        let usual = color::median(self.members.iter().map(|member| member.plainness)).unwrap_or(0.5);
        for pug in look.toys.pugs.iter().filter(|pug| pug.strength > LIMITS.pug[1] * usual) {
            let is_on = |member: &Member| {
                member.spot.is_some_and(|spot| spot.distance(pug.at) < LIMITS.same_piece * look.pug_px)
            };
            if self.members.iter().any(is_on) {
                continue;
            }
            if let Some(hand) = look.hand_near(pug.at, LIMITS.grasp) {
                let trail = look.trails.of(hand);
                let is_steady = trail
                    .between(look.t - LIMITS.moment_s, look.t)
                    .all(|(_, at)| at.distance(hand.fingertips) < LIMITS.same_piece * look.pug_px);
                let showing = Showing { at: pug.at, since_s: look.t, color: None, seat: None, trail };
                let hypotheses = self.hypotheses_of(&showing, look);
                let hypothesis = verdict::of(&hypotheses, look.is_from_the_edge()).filter(|(hypothesis, _)| {
                    hypothesis.was_reached && is_steady && !self.is_showing_near(pug.at, look)
                });
                if let Some(index) = hypothesis.and_then(|(hypothesis, _)| hypothesis.member) {
                    self.members[index].held_s += (look.t - self.looked_s).min(LIMITS.moment_s / 2.0);
                }
            } else if !look.is_hidden(pug.at, LIMITS.grasp / 2.0) {
                match self.tentative.iter_mut().find(|track| track.at.distance(pug.at) < LIMITS.still * look.pug_px) {
                    Some(track) => track.seen_s = look.t,
                    None => self.tentative.push(TentativeTrack { at: pug.at, since_s: look.t, seen_s: look.t }),
                }
            }
        }
        self.tentative.retain(|track| track.seen_s == look.t || !look.takes_in(track.at));
    }

    /// For how long a seat, or with `None` everyone, has kept out of the middle.
    fn idle_s(&self, seat: Option<Seat>, t: f64) -> f64 {
        let played = self.played_s.iter().filter(|played| seat.is_none_or(|seat| seat == played.0));
        played.map(|played| t - played.1).fold(f64::MAX, f64::min)
    }

    /// Whether a pug that is on nobody's spot shows close to this one's.
    fn may_be_back(&self, member: &Member, look: &Look) -> bool {
        let is_within = |member: &Member, at: Vec2, lengths: f32| {
            member.spot.is_some_and(|spot| spot.distance(at) < lengths * look.pug_px)
        };
        let mut near = look.toys.plain_pugs().map(|pug| pug.at).chain(self.tentative.iter().map(|track| track.at));
        near.any(|at| {
            is_within(member, at, LIMITS.at_spot)
                && !self.members.iter().any(|other| is_within(other, at, LIMITS.same_piece))
        })
    }

    /// Whether a plain pug shows near a place, on nobody's spot, as one in a hand does.
    pub fn has_one_loose(&self, at: Vec2, look: &Look) -> bool {
        let is_on_a_spot = |at: Vec2| {
            self.members
                .iter()
                .flat_map(|member| member.spot)
                .any(|spot| spot.distance(at) < LIMITS.still * look.pug_px)
        };
        look.toys.plain_pugs().any(|pug| pug.at.distance(at) < LIMITS.grasp * look.pug_px && !is_on_a_spot(pug.at))
    }

    /// Decides which pug has come to stand at a new spot.
    fn adopt(&mut self, at: Vec2, look: &Look) -> Option<Observation> {
        let place = self.place_at(look, at);
        // The least wins: first by the kind of explanation, and then by its details.
        let unlikeliness = |member: &Member| {
            let shown_s = member.lift.as_ref().map_or(member.stood_s, |lift| lift.shown_s);
            let was_brought = look.trails.passed(at, LIMITS.nudge * look.pug_px, shown_s);
            if member.spot.is_some_and(|spot| spot.distance(at) > LIMITS.at_spot * look.pug_px)
                && self.may_be_back(member, look)
            {
                return None;
            }
            let apart = member.spot.map_or(f32::MAX, |spot| spot.distance(at) / look.pug_px);
            let is_kept_there = member.holder().is_some_and(|seat| place == Zone::Parklet(seat));
            let has_left = member.empty_since.is_some() || (member.lift.is_some() && member.spot.is_none());
            let is_in_sight = member.lift.as_ref().is_some_and(|lift| look.t - lift.shown_s < LIMITS.repeat_s);
            let was_handled =
                member.lift.is_some() || member.visitor.is_some_and(|(_, t)| look.t - t < LIMITS.memory_s);
            match () {
                () if is_in_sight => None,
                () if apart < LIMITS.at_spot && member.stood_s < look.t => Some((0, 0, apart)),
                () if has_left && was_handled && was_brought => {
                    Some((1, 2 * u8::from(!is_kept_there) + u8::from(member.lift.is_none()), apart))
                }
                // It was put there earlier, out of sight.
                () if member.spot.is_none() && member.place == place => Some((2, 0, 0.0)),
                () if has_left
                    && (is_kept_there || member.place == Zone::Middle)
                    && self.idle_s(None, look.t) > LIMITS.settling_s =>
                {
                    Some((3, 0, 0.0))
                }
                // Its old spot is still under the arm.
                () if member.lift.is_some() && was_brought && is_kept_there => Some((4, 0, 0.0)),
                () => None,
            }
        };
        let ranked = self.members.iter().enumerate().filter_map(|(index, member)| Some((unlikeliness(member)?, index)));
        let Some((_, index)) = ranked.reduce(|least, other| if other.0 < least.0 { other } else { least }) else {
            self.add(look, Some(at), place);
            return None;
        };
        let member = &mut self.members[index];
        let is_no_news = member.spot.is_none() && member.place == place;
        member.put_down(Some(at), place, look).filter(|_| !is_no_news)
    }

    /// Settles the pugs that were carried off and have not been seen to arrive.
    fn let_go(&mut self, look: &Look) -> Vec<Observation> {
        let mut news = Vec::new();
        for index in 0..self.members.len() {
            let member = &self.members[index];
            let shown_s = member.lift.as_ref().map_or(f64::MIN, |lift| lift.shown_s);
            if !member.is_away() || self.idle_s(member.holder(), look.t).min(look.t - shown_s) < LIMITS.kept_s {
                continue;
            }
            let is_empty = member.empty_since.is_some_and(|since| look.t - since > LIMITS.shown_s)
                && member.spot.is_some_and(|spot| look.shows(spot))
                && !self.may_be_back(member, look);
            let member = &mut self.members[index];
            match member.holder().filter(|_| member.lift.is_some()) {
                Some(seat) if is_empty && member.place != Zone::Parklet(seat) => {
                    news.extend(member.put_down(None, Zone::Parklet(seat), look));
                }
                _ if is_empty => (member.spot, member.empty_since, member.lift) = (None, None, None),
                _ if member.place != Zone::Middle => member.lift = None,
                _ => {}
            }
        }
        self.members.retain(|member| member.spot.is_some() || member.place != Zone::Middle);
        news
    }

    fn count(&mut self, look: &Look) -> Option<Observation> {
        let middle = || self.members.iter().filter(|member| member.place == Zone::Middle);
        let all_stand = middle().all(|member| member.stood_s == look.t && !member.is_away());
        let is_arriving =
            |member: &Member| member.arrival.is_some_and(|it| look.t - it.since_s < 2.0 * LIMITS.staying_s);
        let is_settled =
            all_stand && self.tentative.is_empty() && look.is_at_rest() && !self.members.iter().any(is_arriving);
        let middle = middle().count();
        (is_settled && self.counted.replace(middle).is_some_and(|was| was != middle))
            .then_some(Observation::Counted { middle })
    }
}

#[cfg(test)]
mod tests {
    use vision::arms::DetectedHand;
    use vision::network::Region;

    use super::*;
    use crate::Profile;
    use crate::tracking::evidence::Finds;
    use crate::tracking::trail::{Trail, Trails};

    /// Two pugs go out of sight, and a hand holds one over the second's spot for a second. Then both stand again.
    fn news(first_shows_its_tongue: bool) -> Vec<Observation> {
        let (profile, seats) = (&Profile::embedded(), &[Seat::try_from(6).unwrap()]);
        let (spots, held_at) = ([400.0, 470.0].map(|x| Vec2::new(x, 300.0)), Vec2::new(470.0, 282.0));
        let (mut pugs, mut trails, mut news) = (PugTracker::default(), Trails::default(), Vec::new());
        for step in 0..40 {
            let (t, is_held) = (f64::from(step) / 15.0, (5..25).contains(&step));
            let window = Region { low: Vec2::ZERO, high: Vec2::new(1000.0, 600.0) };
            let mut finds = Finds { pug_px: 60.0, regions: vec![window], ..Finds::default() };
            let places = if is_held { &[held_at][..] } else { &spots };
            finds.toys.pugs.extend(places.iter().map(|&at| Pug { at, length_px: 60.0, strength: 1.0 }));
            finds.scene.bounds.window = window;
            let hand = DetectedHand { fingertips: held_at, bearing: seats[0].direction(), ..Default::default() };
            finds.scene.hands.extend(is_held.then_some(hand));
            trails.follow(t, &finds.scene.hands);
            let look = Look { t, finds: &finds, profile, trails: &trails, seats };
            if step == 0 {
                pugs.take_stock(&look, false);
            } else if is_held && first_shows_its_tongue {
                let showing = Showing { at: held_at, since_s: t, color: None, seat: None, trail: Trail::default() };
                let first = OriginHypothesis {
                    member: Some(0),
                    spot: None,
                    place: Zone::Middle,
                    was_reached: true,
                    features: Vec::new(),
                };
                pugs.squeezed(&look, &showing, &first);
            }
            news.extend(pugs.see(&look));
        }
        news
    }

    #[test]
    fn a_pug_that_is_held_up_is_asked_about_unless_the_hand_is_showing_another() {
        let was_handled = |news: Vec<Observation>| news.iter().any(|it| matches!(it, Observation::Handled { .. }));
        assert_eq!([false, true].map(news).map(was_handled), [true, false]);
    }
}
