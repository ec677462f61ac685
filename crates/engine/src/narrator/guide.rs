//! Talks a hand to a thing on the table.

use base::language::Catalogue;
use glam::Vec2;

use super::{Narrator, Words};
use crate::judge::Situation;
use crate::tracking::Visible;

/// Distances as shares of the picture's shorter side.
pub(crate) const THERE: f32 = 0.05;
const NEAR: f32 = 0.15;
/// A step takes about this long to say, and is said again if the hand has not got on.
const STEP_S: f64 = 1.0;
const REPEAT_S: f64 = 2.5;
const CALL_S: f64 = 4.0;
const GIVE_UP_S: f64 = 45.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    ShowHand,
    NotInView,
    Left { near: bool },
    Right { near: bool },
    Forward { near: bool },
    Back { near: bool },
    There,
}

pub struct Guide<G: Words> {
    target: G::Target,
    /// Remembered, because the hand hides what it reaches.
    place: Option<Vec2>,
    asked_at: f64,
    is_unasked: bool,
    last: Option<(Direction, f64)>,
}

impl<G: Words> Guide<G> {
    pub fn new(target: G::Target, t: f64) -> Self {
        Self { target, place: None, asked_at: t, is_unasked: false, last: None }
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

    /// What to say at this frame, if anything. `size` is the picture's.
    pub fn next(&mut self, narrator: &Narrator<G>, now: Situation<G>, size: Vec2) -> Option<Direction> {
        let book = now.book;
        let guided = G::guided_player(book).and_then(|player| Some(book.ledger().players().get(player)?.seat));
        let named_from = narrator.listener_seat(book)?;
        let seat = guided.unwrap_or(named_from);
        self.place = G::locate(self.target, self.place, named_from, &narrator.places, now, size).or(self.place);
        let hands = now.view.hands();
        let hand = hands.iter().find(|hand| hand.seat == seat).or(hands.first().filter(|_| hands.len() == 1));
        let step = match (self.place, hand) {
            (None, _) => Direction::NotInView,
            (_, None) => Direction::ShowHand,
            (Some(place), Some(hand)) => towards(seat.seen_from(place - hand.fingertips) / size.min_element()),
        };
        let due = now.t >= self.asked_at
            && self.last.is_none_or(|(last, said_at)| {
                step == Direction::There || now.t - said_at >= if step == last { REPEAT_S } else { STEP_S }
            });
        due.then(|| self.last.insert((step, now.t)).0)
    }
}

impl Direction {
    pub(super) fn told(self, words: &Catalogue) -> String {
        let (id, near) = match self {
            Self::ShowHand => ("guide-show-hand", false),
            Self::NotInView => ("guide-not-in-view", false),
            Self::There => ("guide-there", false),
            Self::Left { near } => ("guide-left", near),
            Self::Right { near } => ("guide-right", near),
            Self::Forward { near } => ("guide-forward", near),
            Self::Back { near } => ("guide-back", near),
        };
        words.text(id, &[("distance", if near { "near" } else { "far" }.into())])
    }
}

fn towards(offset: Vec2) -> Direction {
    let near = offset.length() < NEAR;
    match (offset.x.abs() > offset.y.abs(), offset.x > 0.0, offset.y > 0.0) {
        _ if offset.length() < THERE => Direction::There,
        (true, true, _) => Direction::Right { near },
        (true, false, _) => Direction::Left { near },
        (false, _, true) => Direction::Forward { near },
        (false, _, false) => Direction::Back { near },
    }
}
