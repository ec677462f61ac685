//! Talks a hand to a thing on the table, with a beep that quickens as it nears. Lengths are in hands, and as the
//! player has them: x to their right, and y away from them.

use std::ops::RangeInclusive;

use base::language::Catalogue;
use glam::Vec2;

use super::steered::{Steered, Tips};
use super::{Aim, Bearings, Errand, Narrator, Words};
use crate::judge::Situation;
use crate::tracking::Visible;

/// Less than this is only a little way.
const NEAR: f32 = 0.75;
/// From nearer than this, a little way would overshoot.
const NUDGE: f32 = 0.45;
/// A hand that has come this far has not only trembled.
const MOVED: f32 = 0.25;
/// No player sits further than this from the middle, however much of the room is in the picture.
const TO_A_SEAT: f32 = 4.0;
/// What one step can show of a stride, and how much it counts beside the steps before it.
const STRIDES: RangeInclusive<f32> = 0.5..=2.0;
const LEARNING: f32 = 0.3;
/// Speeds, in hands a second.
const STILL: f32 = 0.4;
const MOVING: f32 = 0.65;
/// From the word to stop until a hand has stopped.
const BRAKING_S: f64 = 0.75;
/// Until then a step is still being said, and the word to stop would cut it off.
const HEARD_S: f64 = 0.9;
/// A step has been heard and begun after this long, and is said again if the hand has not got on.
const STEP_S: f64 = 1.9;
const REPEAT_S: f64 = 3.5;
/// A hand that is missed for a frame or two has not gone.
const LOST_S: f64 = 0.8;
/// A hand that makes less than this share of a step may not be the one that listens.
const HEEDED: f32 = 0.25;
/// A reach that has taken this long has gone astray, and it takes this long to call the hand back.
const ASTRAY_S: f64 = 25.0;
const RETURN_S: f64 = 6.0;
/// For a hand that follows no step, and for any.
const GIVE_UP_S: f64 = 45.0;
const LONGEST_S: f64 = 120.0;
/// Between beeps, for each hand that is left to go.
const BEEP_S: f64 = 0.4;
const SLOWEST_BEEP_S: f64 = 1.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    ShowHand,
    /// The hand is lost. A child can always find her own place, and the way from there is known.
    StartAgain,
    NotInView,
    /// With no hands left to go, it is only a little way.
    Step(Way, u8),
    /// The hand is about to pass over the target, or is going astray.
    Stop,
    There,
}

/// One of eight, anticlockwise from the player's right.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Way(u8);

pub struct Guide<G: Words> {
    pub errand: Errand<G::Target>,
    pub is_asked: bool,
    /// How far this player goes for each hand that is said. It makes up for their idea of a hand, and for the ruler's.
    pub stride: f32,
    /// They are remembered, because the hand hides what it reaches.
    places: Vec<Aim>,
    /// The nearest of them to the hand.
    nearest: Option<Aim>,
    hand: Steered,
    /// What is left to go, if the hand was seen in the last frame.
    offset: Option<Vec2>,
    began_s: Option<f64>,
    /// When the hand last did as it was told.
    followed_s: f64,
    last: Option<Said>,
    /// Whether the hand that is watched did not follow the last step. Another may have, and may be out of the picture.
    is_doubted: bool,
    /// The last step of a hand or more, until it is known whether it was followed. Less is too little to tell.
    step: Option<Said>,
    /// Whether it has been asked for since it last followed a step, and when it last set out from her place.
    was_called: bool,
    set_out_s: f64,
    has_steered: bool,
    beeped_s: f64,
}

#[derive(Clone, Copy)]
struct Said {
    direction: Direction,
    t: f64,
    /// What was left to go then, if the hand was seen.
    offset: Option<Vec2>,
}

impl<G: Words> Guide<G> {
    pub fn new(errand: Errand<G::Target>, is_asked: bool, stride: f32) -> Self {
        let (places, nearest, hand, offset, began_s, last, has_steered) = Default::default();
        Self {
            errand,
            is_asked,
            stride,
            places,
            nearest,
            hand,
            offset,
            began_s,
            last,
            has_steered,
            is_doubted: false,
            step: None,
            was_called: false,
            set_out_s: f64::MIN,
            followed_s: f64::MIN,
            beeped_s: f64::MIN,
        }
    }

    pub fn is_over(&self, t: f64) -> bool {
        self.last.is_some_and(|last| matches!(last.direction, Direction::There | Direction::NotInView))
            || self.has_given_up(t)
    }

    pub fn has_given_up(&self, t: f64) -> bool {
        self.began_s.is_some_and(|began_s| t - began_s.max(self.followed_s) > GIVE_UP_S || t - began_s > LONGEST_S)
    }

    /// What to say at this frame, if anything. Unless it `has_the_floor`, it speaks only of arriving.
    pub fn next(
        &mut self,
        has_the_floor: bool,
        bearings: Bearings,
        narrator: &Narrator<G>,
        now: Situation<G>,
    ) -> Option<(Direction, String)> {
        if now.t < self.set_out_s {
            return None;
        }
        self.look(bearings, narrator, now);
        let began_s = *if has_the_floor { self.began_s.get_or_insert(now.t) } else { self.began_s.as_mut()? };
        let direction = match self.offset {
            _ if self.places.is_empty() => Direction::NotInView,
            Some(offset) => self.steer(offset, now.t)?,
            None if now.t - self.hand.motion.seen_s() < LOST_S => return None,
            None if self.was_lost_there(bearings, now) => Direction::There,
            None => self.call_back(began_s, bearings, now)?,
        };
        if !has_the_floor && !matches!(direction, Direction::Stop | Direction::There) {
            return None;
        }
        let is_astray = now.t - began_s.max(self.set_out_s) > ASTRAY_S && matches!(direction, Direction::Step(_, 1..));
        if is_astray || (direction == Direction::ShowHand && std::mem::replace(&mut self.was_called, true)) {
            self.hand.let_go(std::mem::take(&mut self.is_doubted));
            (self.last, self.step, self.offset, self.was_called) = Default::default();
            self.set_out_s = now.t + RETURN_S;
            return Some((Direction::StartAgain, self.words(Direction::StartAgain, narrator, now)));
        }
        let text = self.words(direction, narrator, now);
        self.has_steered |= matches!(direction, Direction::Step(..));
        self.last = Some(Said { direction, t: now.t, offset: self.offset });
        self.step = self.last.filter(|_| matches!(direction, Direction::Step(_, 1..))).or(self.step);
        Some((direction, text))
    }

    /// Whether a beep is due. It follows the hand within a frame, which words cannot.
    pub fn beeps(&mut self, t: f64) -> bool {
        let gap_s = self.offset.map(|offset| SLOWEST_BEEP_S.min(BEEP_S * f64::from(offset.length())));
        let beeps = self.has_steered && !self.is_over(t) && gap_s.is_some_and(|gap_s| t - self.beeped_s >= gap_s);
        self.beeped_s = if beeps { t } else { self.beeped_s };
        beeps
    }

    fn look(&mut self, bearings: Bearings, narrator: &Narrator<G>, now: Situation<G>) {
        let found = G::locate(self.errand.target, bearings, &narrator.places, now);
        if !found.is_empty() {
            self.places = found;
        }
        let Some(seat) = now.book.ledger().players().get(self.errand.player).map(|player| player.seat) else { return };
        let (hands, own) = (now.view.hands(), |at| seat.seen_from(bearings.ruler.on_table(at)));
        // A lone hand that comes from nobody's seat may be theirs, if their seat is only a guess.
        let theirs = hands
            .iter()
            .filter(|hand| hand.seat == seat || (hands.len() == 1 && now.book.seated_at(hand.seat).is_none()));
        let found = Vec::from_iter(theirs.map(|hand| Tips { at: own(hand.fingertips), is_idle: hand.is_idle }));
        if self.is_following() {
            self.hand.rule_out_the_idle(&found);
        }
        let tips = self.hand.candidates(&found).into_iter();
        let pairs = tips.flat_map(|hand| self.places.iter().map(move |&place| (hand, place)));
        let nearest = pairs.min_by(|a, b| a.0.distance(own(a.1.at)).total_cmp(&b.0.distance(own(b.1.at))));
        self.nearest = nearest.map(|(_, place)| place).or(self.nearest);
        self.offset = nearest.map(|(hand, place)| own(place.at) - self.hand.motion.follow(now.t, hand));
    }

    /// Whether the hand that is watched is well on its way with the last step.
    fn is_following(&self) -> bool {
        let Some((Said { direction: Direction::Step(way, _), offset: Some(before), .. }, offset)) =
            self.step.zip(self.offset)
        else {
            return false;
        };
        (before - offset).dot(way.vector()) > NEAR && self.hand.motion.velocity().dot(way.vector()) > MOVING
    }

    /// Fingers at the picture's very edge cannot be seen, and a parklet may lie there.
    fn was_lost_there(&self, Bearings { ruler, .. }: Bearings, now: Situation<G>) -> bool {
        let seat = now.book.ledger().players().get(self.errand.player).map(|player| player.seat);
        let Some(((aim, hand), seat)) = self.nearest.zip(self.hand.motion.last_seen()).zip(seat) else { return false };
        let is_at_the_edge = aim.at.min(ruler.picture - aim.at).min_element() < ruler.hand_px;
        let is_stopping = self.last.is_some_and(|last| last.direction == Direction::Stop);
        is_at_the_edge && is_stopping && seat.seen_from(ruler.on_table(aim.at)).distance(hand) < aim.within + NUDGE
    }

    /// A hand that is out of view is told the way from where it left, or from its seat. If that does not bring it
    /// into view it is asked for, less and less often.
    fn call_back(&self, began_s: f64, Bearings { ruler, .. }: Bearings, now: Situation<G>) -> Option<Direction> {
        let since_s = self.last.map_or(f64::MAX, |last| now.t - last.t);
        if self.is_doubted || self.last.is_some_and(|last| last.t > self.hand.motion.seen_s() + LOST_S) {
            return (since_s > REPEAT_S + (now.t - began_s) / 6.0).then_some(Direction::ShowHand);
        }
        let seat = now.book.ledger().players().get(self.errand.player)?.seat;
        let own = |at| seat.seen_from(ruler.on_table(at));
        let from = self.hand.motion.last_seen().unwrap_or(own(ruler.edge_at(seat)).clamp_length_max(TO_A_SEAT));
        let ways = self.places.iter().map(|place| own(place.at) - from);
        let way = ways.min_by(|a, b| a.length().total_cmp(&b.length())).filter(|_| since_s > STEP_S)?;
        // It is somewhat beyond the picture's edge.
        Some(self.towards(way + way.normalize_or_zero() / 2.0))
    }

    /// A child carries out one step and then waits, so the next is due as soon as the hand stops.
    fn steer(&mut self, offset: Vec2, t: f64) -> Option<Direction> {
        let (velocity, within) = (self.hand.motion.velocity(), self.nearest?.within);
        let (speed, is_there) = (velocity.length(), offset.length() < within);
        let is_calling = |last: Said| last.direction == Direction::ShowHand && t - last.t < REPEAT_S;
        if self.is_doubted && !is_there && self.last.is_some_and(is_calling) {
            return None;
        }
        let Some(last) = self.last.filter(|last| last.direction != Direction::ShowHand) else {
            (self.step, self.was_called) = (None, self.was_called && self.is_doubted);
            // By the time that a step is heard, a moving hand is somewhere else.
            return Some(match is_there {
                true if speed < STILL => Direction::There,
                false if speed < 2.0 * MOVING => self.towards(offset),
                _ => Direction::Stop,
            });
        };
        let (since_s, is_stopping) = (t - last.t, last.direction == Direction::Stop);
        // Until the last words have had their effect, a hand that is still may be about to move.
        let has_settled = speed < STILL && since_s > if is_stopping { BRAKING_S } else { STEP_S };
        // Fingers that never keep quite still have arrived too, if they stay.
        if is_there && (has_settled || (is_stopping && since_s > STEP_S)) {
            return Some(Direction::There);
        }
        let braking = velocity * BRAKING_S as f32;
        let stops_there = speed > MOVING && offset.distance(braking) < within;
        let passes_there = speed > MOVING && is_there && offset.dot(velocity) < braking.dot(velocity);
        let strays = speed > 2.0 * MOVING && since_s > STEP_S && velocity.dot(offset) < 0.0;
        if !is_stopping && since_s > HEARD_S && (stops_there || passes_there || strays) {
            return Some(Direction::Stop);
        }
        let has_moved = is_stopping || last.offset.is_none_or(|before| before.distance(offset) > MOVED);
        self.followed_s = if has_settled && has_moved && !is_stopping { t } else { self.followed_s };
        let is_due = (has_settled && has_moved) || (since_s > REPEAT_S && (speed < MOVING || is_stopping));
        if let (Direction::Step(_, hands @ 1..), Some(before), true) =
            (last.direction, last.offset, has_settled && is_due)
        {
            let stride = before.distance(offset) / f32::from(hands);
            self.stride += if STRIDES.contains(&stride) { LEARNING * (stride - self.stride) } else { 0.0 };
        }
        if !is_due || is_there {
            return None;
        }
        if let Some(Said { direction: Direction::Step(way, hands), offset: before, .. }) = self.step.take() {
            let before = before.unwrap_or(way.vector() * f32::from(hands) * self.stride);
            self.is_doubted = (before - offset).dot(way.vector()) < HEEDED * f32::from(hands) * self.stride;
            if self.is_doubted {
                return Some(Direction::ShowHand);
            }
            self.was_called = false;
        }
        Some(self.towards(offset))
    }

    /// To fall short is better than to overshoot, which may leave the picture. A hand in doubt is only tried with a short step.
    fn towards(&self, offset: Vec2) -> Direction {
        let eighths = (offset.to_angle() / std::f32::consts::FRAC_PI_4).round().rem_euclid(8.0);
        let hands = (offset.length() / self.stride).min(if self.is_doubted { 1.0 } else { f32::MAX });
        Direction::Step(Way(eighths as u8), if hands < NEAR { 0 } else { (0.9 * hands).round() as u8 })
    }

    /// The way comes first and the name last, so that the hand can set out at once.
    fn words(&self, direction: Direction, narrator: &Narrator<G>, now: Situation<G>) -> String {
        let (words, player) = (&narrator.words, now.book.name(self.errand.player));
        match direction {
            Direction::ShowHand => words.about("guide-show-hand", &player),
            Direction::StartAgain => words.about("guide-start-again", &player),
            Direction::NotInView => words.about("guide-not-in-view", &player),
            Direction::Stop => words.about("guide-stop", &player),
            Direction::Step(way, hands) => {
                let is_a_nudge = hands == 0 && self.offset.is_some_and(|offset| offset.length() < NUDGE);
                let length = if is_a_nudge { "guide-nudge" } else { "guide-distance" };
                let step = words.text(length, &[("way", way.told(words).into()), ("count", hands.into())]);
                let target = G::tell_target(self.errand, narrator, now.book).filter(|_| !self.has_steered);
                let id = if target.is_some() { "guide-first-step" } else { "guide-step" };
                let target = target.unwrap_or_default();
                words.text(id, &[("player", player.into()), ("step", step.into()), ("target", target.into())])
            }
            Direction::There => {
                let has_stopped = self.last.is_some_and(|last| last.direction == Direction::Stop);
                let sequel = self.nearest.and_then(|aim| G::tell_arrival(self.errand.target, aim.at, narrator, now));
                let first = words.about(if has_stopped { "guide-stopped" } else { "guide-stop" }, &player);
                format!("{first} {}", sequel.unwrap_or_else(|| words.plain("guide-there")))
            }
        }
    }
}

impl Way {
    fn vector(self) -> Vec2 {
        Vec2::from_angle(f32::from(self.0) * std::f32::consts::FRAC_PI_4)
    }

    fn told(self, words: &Catalogue) -> String {
        words.text("guide-way", &[("eighth", self.0.into())])
    }
}
