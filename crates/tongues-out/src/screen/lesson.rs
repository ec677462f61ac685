//! A picture for each step of the lesson, for a child who cannot read.

use rules::Color;
use screens::art::pen::{Pen, slab};
use screens::art::signs::{arrow, dashes, hand, pinch};
use screens::art::{Drawing, Icon, Mood, Paint, pieces, rgb};

use super::art::Art;
use crate::{Spot, coaching};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Lesson {
    Rows,
    Roll,
    Squeeze,
    Keep,
    PutBack,
}

impl Lesson {
    pub(super) fn of(step: &str) -> Option<Self> {
        Some(match step {
            coaching::ROWS => Self::Rows,
            coaching::ROLL => Self::Roll,
            coaching::SQUEEZE => Self::Squeeze,
            coaching::KEEP => Self::Keep,
            coaching::PUT_BACK => Self::PutBack,
            _ => return None,
        })
    }
}

impl Drawing for Lesson {
    fn draw(&self, pen: Pen) {
        let (paint, pug) = (|name| Paint::of(&Color::new(name), &[]), |pen: Pen| pieces::pug(pen, None, Mood::Calm));
        match self {
            Self::Rows => {
                for (row, column) in (0..Spot::ROWS).flat_map(|row| (0..Spot::COLUMNS).map(move |column| (row, column)))
                {
                    pug(pen.inset(12.5 + 25.0 * column as f32, 22.0 + 28.0 * row as f32, 23.0));
                }
            }
            Self::Roll => {
                hand(pen.inset(26.0, 25.0, 52.0).turned(2.0));
                arrow(pen, (55.0, 22.0), (80.0, 20.0), (82.0, 50.0));
                Art::Die(paint("blue")).draw(pen.inset(36.0, 74.0, 34.0).turned(-0.4));
                Art::Die(paint("yellow")).draw(pen.inset(76.0, 78.0, 34.0).turned(0.3));
            }
            Self::Squeeze => {
                pinch(pen.inset(34.0, 62.0, 70.0), |pen| pieces::pug(pen, Some(paint("pink")), Mood::Calm));
                arrow(pen, (68.0, 78.0), (86.0, 72.0), (83.0, 44.0));
                Icon::Referee.draw(pen.inset(80.0, 21.0, 40.0));
            }
            Self::Keep => {
                pen.solid(&[slab(30.0, 62.0, 97.0, 97.0, 6.0)], rgb(0x8FD16A));
                dashes(pen.inset(80.0, 79.5, 28.0));
                dashes(pen.inset(47.0, 79.5, 28.0));
                pinch(pen.inset(26.0, 28.0, 54.0), pug);
                arrow(pen, (54.0, 30.0), (80.0, 32.0), (80.0, 70.0));
                Icon::Right.draw(pen.inset(86.0, 13.0, 24.0));
            }
            Self::PutBack => {
                [17.0, 83.0].into_iter().for_each(|x| pug(pen.inset(x, 82.0, 32.0)));
                dashes(pen.inset(50.0, 82.0, 30.0));
                pinch(pen.inset(74.0, 28.0, 54.0), pug);
                arrow(pen, (46.0, 26.0), (26.0, 40.0), (47.0, 70.0));
            }
        }
    }
}
