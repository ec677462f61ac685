//! Talks a hand to a thing on the table.

use glam::Vec2;

use super::places::seen_from;
use super::{Narrator, Spot};
use crate::engine::judge::Table;
use crate::engine::tracking::Place;
use crate::seat::Seat;

/// Distances as shares of the picture's shorter side.
const THERE: f32 = 0.05;
const NEAR: f32 = 0.15;
/// A step takes about this long to say, and is said again if the hand has not got on.
const STEP_S: f64 = 1.0;
const REPEAT_S: f64 = 2.5;
const CALL_S: f64 = 4.0;
const GIVE_UP_S: f64 = 45.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Spot(Spot),
    Parklet(usize),
    Dice,
    CalledDog,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    ShowHand,
    NotInView,
    Left { near: bool },
    Right { near: bool },
    Forward { near: bool },
    Back { near: bool },
    There,
}

#[derive(Debug)]
pub struct Guide {
    target: Target,
    /// Remembered, because the hand hides what it reaches.
    goal: Option<Vec2>,
    asked_at: f64,
    last: Option<(Step, f64)>,
}

impl Guide {
    pub fn new(target: Target, t: f64) -> Self {
        Self { target, goal: None, asked_at: t, last: None }
    }

    /// Leads the hand to the called dog in the touch game, once the call and the time have been heard.
    pub fn after_the_call(t: f64) -> Self {
        Self::new(Target::CalledDog, t + CALL_S)
    }

    pub fn target(&self) -> Target {
        self.target
    }

    pub fn is_over(&self, t: f64) -> bool {
        matches!(self.last, Some((Step::There | Step::NotInView, _))) || t - self.asked_at > GIVE_UP_S
    }

    /// What to say at this frame, if anything. `size` is the picture's.
    pub fn next(&mut self, narrator: &Narrator, table: Table, size: Vec2) -> Option<Step> {
        let book = table.book;
        let feeling = book.setup().touch_s.and_then(|_| Some(book.ledger().players().get(book.game().turn())?.seat));
        let seat = feeling.or(narrator.listener_seat(book))?;
        self.goal = self.locate(narrator, seat, table, size).or(self.goal);
        let hands = &table.view.hands;
        let hand = hands.iter().find(|hand| hand.seat == seat).or(hands.first().filter(|_| hands.len() == 1));
        let step = match (self.goal, hand) {
            (None, _) => Step::NotInView,
            (_, None) => Step::ShowHand,
            (Some(goal), Some(hand)) => towards(seen_from(seat, goal - hand.fingertips) / size.min_element()),
        };
        let due = table.t >= self.asked_at
            && self.last.is_none_or(|(last, said_at)| {
                step == Step::There || table.t - said_at >= if step == last { REPEAT_S } else { STEP_S }
            });
        due.then(|| self.last.insert((step, table.t)).0)
    }

    fn locate(&self, narrator: &Narrator, seat: Seat, table: Table, size: Vec2) -> Option<Vec2> {
        let view = table.view;
        match self.target {
            Target::Spot(spot) => narrator.layout.position(spot, seat),
            Target::Dice => self.goal.or(view.dice.first().map(|&(_, at)| at)),
            Target::CalledDog => {
                view.dogs.iter().find(|&&(dog, _)| Some(dog) == table.book.ledger().called()).map(|&(_, at)| at)
            }
            Target::Parklet(owner) => {
                let seat = table.book.ledger().players().get(owner)?.seat;
                let pug = view.pugs.iter().find(|&&(_, place, _)| place == Place::Parklet(seat));
                // An empty parklet is taken to lie in front of its owner.
                let in_front = size / 2.0 * (1.0 + 0.8 * seat.direction() / seat.direction().abs().max_element());
                self.goal.or(pug.map(|&(_, _, at)| at)).or(Some(in_front))
            }
        }
    }
}

fn towards(offset: Vec2) -> Step {
    let near = offset.length() < NEAR;
    match (offset.x.abs() > offset.y.abs(), offset.x > 0.0, offset.y > 0.0) {
        _ if offset.length() < THERE => Step::There,
        (true, true, _) => Step::Right { near },
        (true, false, _) => Step::Left { near },
        (false, _, true) => Step::Forward { near },
        (false, _, false) => Step::Back { near },
    }
}
