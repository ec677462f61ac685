//! Follows each pug while it is lifted, hidden and put down.

use glam::{Affine2, Vec2};

use super::Look;
use crate::games::tongues_out::observation::{Observation, Place, PugId};
use crate::rules::Color;
use crate::seat::Seat;
use crate::vision::Reading;
use crate::vision::arms::seat_towards;

/// Within this many pug lengths of its spot, a pug is on it.
const ON_SPOT: f32 = 0.22;
/// And within this many, it was put back.
const PUT_BACK: f32 = 0.7;
const STANDING_S: f64 = 0.3;
/// A pug held up and steady for this long was probably being shown.
const SHOWN_S: f64 = 0.6;

/// A pug is still in a hand this long after it was last seen to move.
const LIFTED_S: f64 = 1.0;
/// What speaks against and for a pug being the squeezed one, in pug lengths of distance from the tongue.
const STANDING_COST: f32 = 0.5;
const OTHER_COLOR_COST: f32 = 0.7;
const LIFTED_GAIN: f32 = 1.2;

struct Member {
    id: PugId,
    spot: Vec2,
    place: Place,
    /// Where it was last seen, and when.
    at: Vec2,
    seen_s: f64,
    /// Since when it has stood there with no fingers on it.
    standing_since: f64,
    was_squeezed: bool,
    /// For how long it has been held up and steady.
    held_s: f64,
    holder: Option<Seat>,
    has_shown: Option<Color>,
}

#[derive(Default)]
pub struct Herd {
    members: Vec<Member>,
    /// The spots in the middle when the game began.
    middle: Vec<Vec2>,
    ids_given: u32,
    counted: Option<usize>,
}

impl Herd {
    pub fn is_empty(&self) -> bool {
        self.middle.is_empty()
    }

    pub fn places(&self) -> Vec<(PugId, Place, Vec2)> {
        self.members.iter().map(|member| (member.id, member.place, member.spot)).collect()
    }

    /// Where pugs were last seen that have not yet been seen to be put down.
    pub fn unsettled(&self, t: f64, pug_px: f32) -> impl Iterator<Item = Vec2> {
        let is_away = move |member: &&Member| {
            t - member.seen_s < STANDING_S && member.at.distance(member.spot) > PUT_BACK * pug_px
        };
        self.members.iter().filter(is_away).map(|member| member.at)
    }

    pub fn shift(&mut self, bump: Affine2) {
        let points =
            self.members.iter_mut().flat_map(|member| [&mut member.spot, &mut member.at]).chain(&mut self.middle);
        points.for_each(|at| *at = bump.transform_point2(*at));
    }

    /// Starts again from the table as it is. Pugs apart from the rest and near a seat are taken to be collected.
    pub fn take_stock(&mut self, look: &Look) {
        let mut others: Vec<Vec2> = look.toys.plain_pugs().map(|pug| pug.at).collect();
        let all = others.clone();
        self.middle = others.extract_if(.., |at| look.scene.outwards(*at).abs().max_element() < 0.6).collect();
        while let Some(next) =
            others.iter().position(|at| self.middle.iter().any(|spot| spot.distance(*at) < 1.7 * look.pug_px))
        {
            self.middle.push(others.swap_remove(next));
        }
        (self.members, self.ids_given, self.counted) = (Vec::new(), 0, None);
        for at in all {
            self.add(look, at, self.place_at(look, at));
        }
    }

    fn add(&mut self, look: &Look, at: Vec2, place: Place) -> usize {
        let (id, t) = (PugId(self.ids_given), look.t);
        self.ids_given += 1;
        self.members.push(Member {
            id,
            spot: at,
            place,
            at,
            seen_s: t,
            standing_since: t,
            was_squeezed: false,
            held_s: 0.0,
            holder: None,
            has_shown: None,
        });
        self.members.len() - 1
    }

    fn place_at(&self, look: &Look, at: Vec2) -> Place {
        let outwards = look.scene.outwards(at);
        let Some(&seat) = seat_towards(outwards, look.seats).best() else { return Place::Middle };
        let is_on_a_spot = self.middle.iter().any(|spot| spot.distance(at) < PUT_BACK * look.pug_px);
        if is_on_a_spot || outwards.dot(seat.direction()) < 0.45 { Place::Middle } else { Place::Parklet(seat) }
    }

    /// The pug that a tongue belongs to.
    pub fn squeezed(&mut self, look: &Look, tongue: Vec2, color: &Reading<Color>) -> (PugId, Place) {
        let hand = look.hand_near(tongue, 2.0);
        let held = hand.map_or(tongue, |hand| hand.fingertips.midpoint(tongue));
        let unlikeliness = |member: &Member| {
            let is_standing = member.seen_s == look.t && member.at.distance(member.spot) < 0.1 * look.pug_px;
            // A pug in a hand can hide one that stands, and be taken for it.
            let is_lifted = !member.was_squeezed
                && member.at.distance(member.spot) > 2.0 * ON_SPOT * look.pug_px
                && look.t - member.standing_since < LIFTED_S;
            let has_shown_another =
                color.is_sure() && member.has_shown.as_ref().is_some_and(|shown| color.best() != Some(shown));
            member.at.distance(held) / look.pug_px
                + (look.t - member.seen_s).min(0.5) as f32
                + STANDING_COST * f32::from(is_standing)
                + OTHER_COLOR_COST * f32::from(has_shown_another)
                - LIFTED_GAIN * f32::from(is_lifted)
        };
        let nearest = (0..self.members.len())
            .min_by(|&a, &b| unlikeliness(&self.members[a]).total_cmp(&unlikeliness(&self.members[b])));
        let seat = hand.and_then(|hand| hand.seat(look.seats).best().copied());
        // A pug from nowhere in the picture comes from a parklet that is out of view.
        let index = nearest
            .filter(|&index| unlikeliness(&self.members[index]) < 3.5)
            .unwrap_or_else(|| self.add(look, held, seat.map_or(Place::Middle, Place::Parklet)));
        let member = &mut self.members[index];
        (member.was_squeezed, member.standing_since, member.holder, member.at) = (true, look.t, seat, held);
        (member.id, member.place)
    }

    /// Whether a pug has been squeezed and not yet put down.
    pub fn is_held(&self, id: PugId) -> bool {
        self.members.iter().any(|member| member.id == id && member.was_squeezed)
    }

    pub fn has_shown(&self, id: PugId) -> Option<&Color> {
        self.members.iter().find(|member| member.id == id)?.has_shown.as_ref()
    }

    pub fn remember(&mut self, id: PugId, color: Color) {
        if let Some(member) = self.members.iter_mut().find(|member| member.id == id) {
            member.has_shown = Some(color);
        }
    }

    pub fn see(&mut self, look: &Look) -> Vec<Observation> {
        let strangers = self.follow(look);
        let mut news: Vec<Observation> =
            (0..self.members.len()).filter_map(|index| self.put_down(look, index)).collect();
        if look.is_at_rest() {
            news.extend(self.account_for_all(look, strangers));
        }
        news
    }

    /// Matches what was seen with the pugs, nearest first. Returns the plain sightings left over.
    fn follow(&mut self, look: &Look) -> Vec<Vec2> {
        let mut pairs = Vec::new();
        for (index, member) in self.members.iter().enumerate() {
            for (sighting, pug) in look.toys.pugs.iter().enumerate() {
                let (from_last, from_spot) =
                    (pug.at.distance(member.at) / look.pug_px, pug.at.distance(member.spot) / look.pug_px);
                let is_away = member.was_squeezed || member.at.distance(member.spot) > ON_SPOT * look.pug_px;
                let reach = if is_away { 1.2 + 12.0 * (look.t - member.seen_s) as f32 } else { 1.0 };
                // A pug that is being carried has first claim on a sighting that is on nobody's spot.
                let cost = if from_spot < 0.1 && !member.was_squeezed {
                    0.0
                } else if member.was_squeezed {
                    0.1 + 0.15 * from_last
                } else {
                    from_last.min(from_spot + 0.1)
                };
                if (from_last < reach || from_spot < ON_SPOT) && (pug.strength > 0.3 || from_last < ON_SPOT) {
                    pairs.push((cost + 0.1 * (1.0 - pug.strength), index, sighting));
                }
            }
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut matched, mut used) = (vec![false; self.members.len()], vec![false; look.toys.pugs.len()]);
        for (_, index, sighting) in pairs {
            if matched[index] || used[sighting] {
                continue;
            }
            (matched[index], used[sighting]) = (true, true);
            let (member, at) = (&mut self.members[index], look.toys.pugs[sighting].at);
            if at.distance(member.at) > 0.1 * look.pug_px || look.hand_near(at, 1.0).is_some() || !look.shows(at) {
                member.standing_since = look.t;
            }
            let is_held_up =
                at.distance(member.at) < 0.1 * look.pug_px && at.distance(member.spot) > 0.12 * look.pug_px;
            if let Some(seat) = look.seat_near(at, 0.7).filter(|_| is_held_up && !member.was_squeezed) {
                member.held_s += (look.t - member.seen_s).min(0.1);
                member.holder = seat.best().copied();
            }
            (member.at, member.seen_s) = (at, look.t);
        }
        look.toys
            .pugs
            .iter()
            .zip(used)
            .filter(|(pug, used)| !used && pug.strength > 0.45)
            .map(|(pug, _)| pug.at)
            .collect()
    }

    fn put_down(&mut self, look: &Look, index: usize) -> Option<Observation> {
        let member = &mut self.members[index];
        let is_near = |spot: Vec2, at: Vec2| spot.distance(at) < PUT_BACK * look.pug_px;
        if member.seen_s < look.t || look.t - member.standing_since < STANDING_S {
            return None;
        }
        let was_shown = std::mem::take(&mut member.held_s) > SHOWN_S;
        if !member.was_squeezed && is_near(member.spot, member.at) {
            member.spot = member.spot.lerp(member.at, 0.5);
            let by = member.holder.map_or(Reading::Absent, Reading::Sure);
            return was_shown.then_some(Observation::Handled { pug: member.id, from: member.place, by });
        }
        let member = &self.members[index];
        // Standing on the spot of a pug that has not been seen there, it is that pug, and the two were mixed up.
        let is_its = |other: &Member| {
            other.spot.distance(member.at) < ON_SPOT * look.pug_px
                && (other.seen_s < look.t || !is_near(other.spot, other.at))
        };
        if let Some(other) = self.members.iter().position(|other| other.id != member.id && is_its(other)) {
            let [member, other] = self.members.get_disjoint_mut([index, other]).ok()?;
            std::mem::swap(&mut member.at, &mut other.at);
            std::mem::swap(&mut member.seen_s, &mut other.seen_s);
            (member.standing_since, member.has_shown, other.has_shown) = (look.t, None, None);
            return None;
        }
        let went_back = is_near(member.spot, member.at);
        let (from, to) = (member.place, if went_back { member.place } else { self.place_at(look, member.at) });
        let member = &mut self.members[index];
        (member.spot, member.place, member.was_squeezed) = (member.at, to, false);
        Some(Observation::PutDown { pug: member.id, from, to, moved_spot: !went_back })
    }

    /// With no hand in view, a pug that is missing and a stranger that has appeared are one and the same.
    fn account_for_all(&mut self, look: &Look, mut strangers: Vec<Vec2>) -> Vec<Observation> {
        let mut news = Vec::new();
        self.members.sort_by_key(|member| !member.was_squeezed);
        self.members.retain_mut(|member| {
            // One that stood under a head, or a hand at rest, is not missing.
            if member.seen_s == look.t || (!member.was_squeezed && !look.shows(member.spot)) {
                return true;
            }
            strangers.sort_by(|a, b| b.distance(member.at).total_cmp(&a.distance(member.at)));
            if let Some(at) = strangers.pop() {
                (member.at, member.seen_s, member.standing_since) = (at, look.t, look.t);
            } else if let Some(seat) = member.holder.filter(|_| member.was_squeezed && look.scene.still_s() > 0.7) {
                news.push(Observation::PutDown {
                    pug: member.id,
                    from: member.place,
                    to: Place::Parklet(seat),
                    moved_spot: true,
                });
                return false;
            }
            look.scene.still_s() < 5.0 || member.seen_s == look.t
        });
        for at in strangers {
            self.add(look, at, self.place_at(look, at));
        }
        let all_settled = self.members.iter().all(|member| {
            (member.seen_s == look.t || member.place != Place::Middle && !look.shows(member.spot))
                && !member.was_squeezed
                && member.spot.distance(member.at) < PUT_BACK * look.pug_px
        });
        let middle = self.members.iter().filter(|member| member.place == Place::Middle).count();
        if all_settled && self.counted.replace(middle).is_some_and(|was| was != middle) {
            news.push(Observation::Counted { middle });
        }
        news
    }
}
