//! The belief about one pug: standing on its spot, hidden, in a hand, or on a parklet that cannot be seen.

use base::seat::Seat;
use glam::Vec2;
use rules::Color;
use vision::Reading;

use super::Look;
use super::limits::LIMITS;
use crate::observation::{Observation, PugId, Zone};
use crate::sight::toys::Pug;

pub struct Member {
    pub id: PugId,
    /// Unknown if it was put on a parklet out of sight.
    pub spot: Option<Vec2>,
    pub place: Zone,
    /// When it was last seen on its spot with no fingers near, and since when; and just where it stood, fingers or not.
    pub stood_s: f64,
    pub standing_since: Option<f64>,
    pub unmoved_s: f64,
    pub empty_since: Option<f64>,
    /// How plainly it usually shows. The table under it may look faintly like a pug too.
    pub plainness: f32,
    /// The last hand at its spot, and when.
    pub visitor: Option<(Seat, f64)>,
    /// Set from a squeeze until it is put down.
    pub lift: Option<Lift>,
    /// For how long it has been held up with no tongue to be seen.
    pub held_s: f64,
    pub has_shown: Option<Color>,
    /// Set from when it seems to have come to a parklet with no squeeze seen, until that is plain.
    pub arrival: Option<Arrival>,
}

#[derive(Clone, Copy)]
pub struct Arrival {
    from: Zone,
    pub old_spot: Option<Vec2>,
    pub since_s: f64,
    /// Whether its old spot has been seen empty since, and no pug on it after that.
    has_left: bool,
}

pub struct Lift {
    pub holder: Option<Seat>,
    /// Where and when its tongue was last seen.
    pub at: Vec2,
    pub shown_s: f64,
}

impl Member {
    pub fn new(id: PugId, spot: Option<Vec2>, place: Zone, t: f64) -> Self {
        Self {
            id,
            spot,
            place,
            stood_s: t,
            standing_since: None,
            unmoved_s: f64::MIN,
            empty_since: None,
            plainness: 0.5,
            visitor: None,
            lift: None,
            held_s: 0.0,
            has_shown: None,
            arrival: None,
        }
    }

    pub fn is_away(&self) -> bool {
        self.lift.is_some() || self.empty_since.is_some()
    }

    /// Whether it may be on this seat's parklet, and have such a tongue.
    pub fn may_be(&self, seat: Seat, color: Option<&Color>) -> bool {
        (self.place == Zone::Parklet(seat) || (self.is_away() && self.holder() == Some(seat)))
            && self.has_shown.as_ref().zip(color).is_none_or(|(before, now)| before == now)
    }

    pub fn holder(&self) -> Option<Seat> {
        self.lift.as_ref().map_or(self.visitor.map(|visitor| visitor.0), |lift| lift.holder)
    }

    /// Returns the news, if it had been squeezed or has changed its place.
    pub fn put_down(&mut self, spot: Option<Vec2>, to: Zone, look: &Look) -> Option<Observation> {
        let went_back = self.spot.zip(spot).is_some_and(|(was, now)| was.distance(now) < LIMITS.at_spot * look.pug_px);
        let (pug, from, by) = (self.id, self.place, self.holder().map_or(Reading::Absent, Reading::Sure));
        let (was_squeezed, was_shown) = (self.lift.take().is_some(), std::mem::take(&mut self.held_s) > LIMITS.shown_s);
        let old_spot = std::mem::replace(&mut self.spot, spot);
        self.place = if went_back { from } else { to };
        (self.empty_since, self.stood_s) = (None, look.t);
        let is_news = was_squeezed || !went_back;
        let arrival = self.arrival.take_if(|_| is_news);
        let (from, old_spot) = arrival.map_or((from, old_spot), |arrival| (arrival.from, arrival.old_spot));
        if is_news && !was_squeezed && self.place != from && self.place != Zone::Middle {
            self.arrival = Some(Arrival { from, old_spot, since_s: look.t, has_left: old_spot.is_none() });
            None
        } else if is_news {
            let is_home = old_spot.zip(spot).is_some_and(|(was, now)| was.distance(now) < LIMITS.at_spot * look.pug_px);
            let went_back = went_back || is_home;
            Some(Observation::PutDown { pug, from, to: self.place, moved_spot: !went_back })
        } else {
            was_shown.then_some(Observation::Handled { pug, from, by })
        }
    }

    /// The news of its arrival, once it has stayed and its old spot is bare.
    pub fn arrive(&mut self, look: &Look) -> Option<Observation> {
        let arrival = self.arrival.as_mut()?;
        if let Some(old_spot) = arrival.old_spot.filter(|&old_spot| look.shows(old_spot)) {
            arrival.has_left =
                look.toys.plain_pugs().all(|pug| pug.at.distance(old_spot) > LIMITS.at_spot * look.pug_px);
        }
        let Arrival { from, .. } =
            self.arrival.take_if(|arrival| arrival.has_left && self.stood_s - arrival.since_s > LIMITS.staying_s)?;
        Some(Observation::PutDown { pug: self.id, from, to: self.place, moved_spot: true })
    }

    /// Looks whether it stands on its spot.
    pub fn check_spot(&mut self, look: &Look) -> Option<Observation> {
        let spot = self.spot?;
        if let Some(&seat) = look.seat_near(spot, LIMITS.at_spot).as_ref().and_then(Reading::best) {
            self.visitor = Some((seat, look.t));
        }
        if !look.takes_in(spot) {
            return None;
        }
        let is_it = |pug: &&Pug| {
            pug.at.distance(spot) < LIMITS.same_piece * look.pug_px && pug.strength > LIMITS.pug[0] * self.plainness
        };
        let Some(&Pug { at, strength, .. }) = look.toys.pugs.iter().find(is_it) else {
            self.standing_since = None;
            self.empty_since = self.empty_since.or(look.shows(spot).then_some(look.t));
            return None;
        };
        if at.distance(spot) < LIMITS.still * look.pug_px {
            self.unmoved_s = look.t;
        }
        if look.hand_near(at, LIMITS.grasp).is_some() || !look.shows(at) {
            self.standing_since = None;
            return None;
        }
        let has_stood = look.t - *self.standing_since.get_or_insert(look.t) >= LIMITS.settling_s;
        self.plainness += (strength - self.plainness) * if strength > self.plainness { 0.5 } else { 0.05 };
        (self.stood_s, self.empty_since) = (look.t, None);
        if has_stood { self.put_down(Some(spot.lerp(at, 0.3)), self.place, look) } else { None }
    }
}
