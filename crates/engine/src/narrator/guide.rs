//! Talks a hand to a thing on the table, with a beep that quickens as it nears.

use base::language::Catalogue;
use glam::{IVec2, Vec2};

use super::{Narrator, Words};
use crate::judge::Situation;
use crate::tracking::Visible;

/// Distances as shares of the picture's shorter side. With a metre of table across it, a hand is about a child's.
pub(crate) const THERE: f32 = 0.05;
const HAND: f32 = 0.2;
const NEAR: f32 = 0.15;
/// A step takes about this long to say, and is said again if the hand has not got on.
const STEP_S: f64 = 1.0;
const REPEAT_S: f64 = 2.5;
const CALL_S: f64 = 4.0;
const GIVE_UP_S: f64 = 45.0;
/// Between beeps, for each share of the picture that is left to go.
const BEEP_S: f64 = 2.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    ShowHand,
    NotInView,
    /// The whole way, in hands to the right and forward.
    Whereabouts(IVec2),
    /// With no hands left to go, it is only a little way.
    Step(Way, u8),
    There,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Left,
    Right,
    Forward,
    Back,
}

pub struct Guide<G: Words> {
    target: G::Target,
    /// Remembered, because the hand hides what it reaches.
    place: Option<Vec2>,
    asked_at: f64,
    is_unasked: bool,
    last: Option<(Direction, f64)>,
    /// How far the hand had to go in the last frame, if it was seen.
    distance: Option<f32>,
    beeped_at: f64,
}

impl<G: Words> Guide<G> {
    pub fn new(target: G::Target, t: f64) -> Self {
        Self { target, place: None, asked_at: t, is_unasked: false, last: None, distance: None, beeped_at: f64::MIN }
    }

    /// Starts once the round's goal and time have been heard.
    pub fn after_the_call(target: G::Target, t: f64) -> Self {
        Self { is_unasked: true, ..Self::new(target, t + CALL_S) }
    }

    pub fn is_unasked(&self) -> bool {
        self.is_unasked
    }

    pub fn target(&self) -> G::Target {
        self.target
    }

    pub fn is_over(&self, t: f64) -> bool {
        matches!(self.last, Some((Direction::There | Direction::NotInView, _))) || t - self.asked_at > GIVE_UP_S
    }

    /// What to say at this frame, if anything, and to which player. `size` is the picture's.
    pub fn next(&mut self, narrator: &Narrator<G>, now: Situation<G>, size: Vec2) -> Option<(usize, Direction)> {
        let (book, named_from) = (now.book, narrator.listener_seat(now.book)?);
        let player = G::guided_player(book).unwrap_or(narrator.listener(book));
        let seat = book.ledger().players().get(player)?.seat;
        self.place = G::locate(self.target, self.place, named_from, &narrator.places, now, size).or(self.place);
        let hands = now.view.hands();
        let hand = hands.iter().find(|hand| hand.seat == seat).or(hands.first().filter(|_| hands.len() == 1));
        let offset =
            self.place.zip(hand).map(|(place, hand)| seat.seen_from(place - hand.fingertips) / size.min_element());
        self.distance = offset.map(Vec2::length);
        let step = match offset {
            None if self.place.is_none() => Direction::NotInView,
            None => Direction::ShowHand,
            Some(offset) if offset.length() < THERE => Direction::There,
            Some(offset) => {
                let (hands, has_set_out) =
                    ((offset / HAND).round().as_ivec2(), self.last.is_some_and(|it| it.0.steers()));
                if has_set_out || hands.x == 0 || hands.y == 0 {
                    towards(offset)
                } else {
                    Direction::Whereabouts(hands)
                }
            }
        };
        let due = self.last.is_none_or(|(last, said_at)| now.t - said_at >= step.wait_after(last));
        (due && now.t >= self.asked_at).then(|| (player, self.last.insert((step, now.t)).0))
    }

    /// Whether a beep is due. It follows the hand within a frame, which words cannot.
    pub fn beeps(&mut self, t: f64) -> bool {
        let is_due = self.distance.is_some_and(|distance| t - self.beeped_at >= BEEP_S * f64::from(distance.min(0.5)));
        let beeps = is_due && self.last.is_some_and(|(last, _)| last.steers());
        self.beeped_at = if beeps { t } else { self.beeped_at };
        beeps
    }
}

impl Direction {
    fn steers(self) -> bool {
        matches!(self, Self::Whereabouts(_) | Self::Step(..))
    }

    fn wait_after(self, last: Self) -> f64 {
        match (last, self) {
            (_, Self::There) => 0.0,
            (Self::Whereabouts(_), _) => REPEAT_S,
            (Self::Step(was, far), Self::Step(way, hands)) if was == way && (far == 0) == (hands == 0) => REPEAT_S,
            _ if last == self => REPEAT_S,
            _ => STEP_S,
        }
    }

    /// The name comes last in a step, so that the way is heard at once.
    pub(super) fn told(self, player: &str, words: &Catalogue) -> String {
        let step = |way, hands: u32| {
            let id = match way {
                Way::Left => "guide-left",
                Way::Right => "guide-right",
                Way::Forward => "guide-forward",
                Way::Back => "guide-back",
            };
            words.text(id, &[("count", hands.into())])
        };
        match self {
            Self::ShowHand => words.about("guide-show-hand", player),
            Self::NotInView => words.about("guide-not-in-view", player),
            Self::There => words.about("guide-there", player),
            Self::Step(way, hands) => {
                words.text("guide-step", &[("player", player.into()), ("step", step(way, hands.into()).into())])
            }
            Self::Whereabouts(IVec2 { x, y }) => {
                let along = step(if y > 0 { Way::Forward } else { Way::Back }, y.unsigned_abs());
                let across = step(if x > 0 { Way::Right } else { Way::Left }, x.unsigned_abs());
                let args = [("player", player.into()), ("along", along.into()), ("across", across.into())];
                words.text("guide-whereabouts", &args)
            }
        }
    }
}

fn towards(offset: Vec2) -> Direction {
    let way = match (offset.x.abs() > offset.y.abs(), offset.x > 0.0, offset.y > 0.0) {
        (true, true, _) => Way::Right,
        (true, false, _) => Way::Left,
        (false, _, true) => Way::Forward,
        (false, _, false) => Way::Back,
    };
    let hands = (offset.abs().max_element() / HAND).round().max(1.0);
    Direction::Step(way, if offset.length() < NEAR { 0 } else { hands as u8 })
}
