//! A picture for each step of the lesson, for a child who cannot read.

use rules::Dog;
use screens::Shell;
use screens::art::pen::{INK, Pen, disc, oval};
use screens::art::signs::{arrow, fist, hand};
use screens::art::{Drawing, Icon, Paint, pieces, rgb};
use screens::play::{Cast, Tableau};

use super::art::{dog, paint_of};
use crate::words::DogNames;
use crate::{DogRush, coaching};

/// With the dog that was called, once one has been.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Lesson {
    Gather,
    Drop,
    Follow(Option<Dog>),
    Pull(Option<Dog>),
}

impl Lesson {
    /// In their order, each with its step.
    fn all(called: Option<Dog>) -> [(&'static str, Self); 4] {
        [
            (coaching::GATHER, Self::Gather),
            (coaching::DROP, Self::Drop),
            (coaching::FOLLOW, Self::Follow(called)),
            (coaching::PULL, Self::Pull(called)),
        ]
    }
}

/// The step to try, over a strip of all four in which those that are done have a tick.
pub(super) fn tableau(shell: &Shell, cast: &Cast<DogRush>) -> Option<Tableau> {
    let (step, all) = (cast.board.step.as_ref()?, Lesson::all(cast.board.called));
    let (now, (mut headline, mut detail)) = (all.iter().position(|&(id, _)| id == step.id)?, step.words());
    let is_a_search = matches!(all[now].1, Lesson::Follow(_) | Lesson::Pull(_));
    if let Some(dog) = cast.board.called.filter(|_| is_a_search) {
        detail = format!("{headline} {detail}").trim_end().to_owned();
        headline = shell.fill("called", &[("dog", shell.words.dog(dog).into())]);
    }
    let who = if is_a_search { cast.board.solo } else { Some(step.player) }.map(|player| cast.figure(player));
    let strip =
        all.iter().enumerate().map(|(index, &(_, picture))| (picture.into(), (index < now).then_some(Icon::Right)));
    let figures = who.into_iter().chain([all[now].1.into()]).map(|icon| (icon, None)).collect();
    Some(Tableau { figures, extras: strip.collect(), headline, detail })
}

impl Drawing for Lesson {
    fn draw(&self, pen: Pen) {
        let ball = |x, y| pen.solid(&[disc(x, y, 6.0)], rgb(0xE0B577));
        let paint = |called: Option<Dog>| called.map_or(Paint::of(&rules::Color::new(""), &[]), paint_of);
        let three = [(Dog::Yellow, -1.0), (Dog::Red, 0.0), (Dog::Blue, 1.0)];
        match *self {
            Self::Gather => {
                for (color, side) in three {
                    pen.curve((42.0, 26.0), (42.0 + 8.0 * side, 52.0), (42.0 + 27.0 * side, 76.0), 2.2, INK);
                    dog(pen.inset(42.0 + 28.0 * side, 84.0, 28.0), paint_of(color));
                }
                fist(pen.inset(42.0, 24.0, 44.0));
                arrow(pen, (86.0, 60.0), (86.0, 40.0), (86.0, 12.0));
            }
            Self::Drop => {
                pen.flat(&[oval(50.0, 80.0, 49.0, 19.0)], rgb(0xFBE3B4));
                for (color, side) in three {
                    let (from, to) = ((50.0 + 31.0 * side, 68.0), (50.0 - 30.0 * side + 4.0, 91.0 - 3.0 * side.abs()));
                    pen.curve(from, (30.0 + 20.0 * side, 88.0), to, 2.2, INK);
                    ball(to.0, to.1);
                    dog(pen.inset(from.0, 64.0, 26.0), paint_of(color));
                }
                hand(pen.inset(42.0, 24.0, 48.0).turned(std::f32::consts::PI));
                arrow(pen, (84.0, 8.0), (84.0, 24.0), (84.0, 46.0));
            }
            Self::Follow(called) => {
                pen.curve((30.0, 34.0), (0.0, 80.0), (42.0, 70.0), 2.6, INK);
                pen.curve((42.0, 70.0), (78.0, 58.0), (88.0, 88.0), 2.6, INK);
                ball(88.0, 89.0);
                dog(pen.inset(26.0, 25.0, 50.0), paint(called));
                [68.0, 88.0].into_iter().for_each(|x| {
                    pen.solid(&[disc(x, 28.0, 9.0)], rgb(0xFFFFFF));
                    pieces::eye(pen.inset(x, 29.0, 16.0));
                });
                arrow(pen, (24.0, 88.0), (52.0, 76.0), (76.0, 90.0));
            }
            Self::Pull(called) => {
                pen.line(&[(32.0, 32.0), (62.0, 62.0)], 2.6, INK);
                dog(pen.inset(24.0, 23.0, 46.0), paint(called));
                fist(pen.inset(76.0, 76.0, 44.0).turned(2.35));
                ball(63.0, 63.0);
                arrow(pen, (14.0, 60.0), (28.0, 76.0), (46.0, 94.0));
                Icon::from(super::art::Art::Bone).draw(pen.inset(82.0, 20.0, 32.0));
            }
        }
    }
}
