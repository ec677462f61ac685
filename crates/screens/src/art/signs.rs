//! Pictures that say what to do: those on the play screen's buttons, and the hands and arrows of a lesson.

use std::f32::consts::TAU;

use ecolor::Color32;
use emath::Vec2;

use crate::art::pen::{INK, Pen, disc, polygon, sausage, slab};
use crate::art::{Drawing, rgb};

const SIGN: Color32 = rgb(0x12667F);
/// Nobody's own.
const SKIN: Color32 = rgb(0xFFC83D);
const ARROW: Color32 = rgb(0xE8497E);

#[derive(Debug, Clone, Copy)]
pub enum Sign {
    Menu,
    Play,
    Skip,
    Undo,
    Redo,
    Pencil,
    Question,
    Hand,
}

impl Drawing for Sign {
    fn draw(&self, pen: Pen) {
        let white = Color32::WHITE;
        pen.solid(&[disc(50.0, 50.0, 43.0)], SIGN);
        match self {
            Self::Menu => [33.0, 50.0, 67.0].into_iter().for_each(|y| pen.line(&[(31.0, y), (69.0, y)], 9.0, white)),
            Self::Play => pen.flat(&[polygon(&[(37.0, 26.0), (77.0, 50.0), (37.0, 74.0)])], white),
            Self::Skip => pen.flat(
                &[polygon(&[(28.0, 29.0), (62.0, 50.0), (28.0, 71.0)]), slab(62.0, 29.0, 72.0, 71.0, 3.0)],
                white,
            ),
            Self::Undo | Self::Redo => {
                let x = |out: f32| if matches!(self, Self::Undo) { 50.0 - out } else { 50.0 + out };
                pen.curve((x(8.0), 43.0), (x(-28.0), 38.0), (x(-20.0), 70.0), 10.0, white);
                let mut head = [(x(4.0), 25.0), (x(32.0), 44.0), (x(4.0), 62.0)];
                if matches!(self, Self::Undo) {
                    head.reverse();
                }
                pen.flat(&[polygon(&head)], white);
            }
            Self::Pencil => {
                let parts = [slab(41.0, 18.0, 59.0, 62.0, 3.0), polygon(&[(41.0, 66.0), (59.0, 66.0), (50.0, 84.0)])];
                pen.turned(0.75).flat(&parts, white);
            }
            Self::Question => {
                pen.line(
                    &[(37.0, 37.0), (42.0, 27.0), (56.0, 26.0), (63.0, 37.0), (50.0, 50.0), (50.0, 56.0)],
                    10.0,
                    white,
                );
                pen.flat(&[disc(50.0, 73.0, 6.5)], white);
            }
            Self::Hand => hand(pen.inset(50.0, 48.0, 72.0)),
        }
    }
}

/// Open, with its fingers up.
pub fn hand(pen: Pen) {
    let finger = |x: f32, tip: (f32, f32)| sausage((x, 54.0), tip, 6.5);
    let parts = [
        slab(28.0, 46.0, 78.0, 92.0, 18.0),
        finger(35.0, (28.0, 18.0)),
        finger(48.0, (46.0, 10.0)),
        finger(60.0, (64.0, 14.0)),
        finger(71.0, (81.0, 26.0)),
        sausage((36.0, 76.0), (12.0, 56.0), 7.0),
    ];
    pen.solid(&parts, SKIN);
}

/// Closed, with its wrist up.
pub fn fist(pen: Pen) {
    pen.solid(&[slab(32.0, 0.0, 68.0, 40.0, 6.0), slab(16.0, 24.0, 84.0, 74.0, 18.0)], SKIN);
    [25.0, 42.0, 59.0, 76.0].into_iter().for_each(|x| pen.solid(&[sausage((x, 60.0), (x, 76.0), 7.0)], SKIN));
}

/// A finger and thumb from above, on either side of what is `held`.
pub fn pinch(pen: Pen, held: impl FnOnce(Pen)) {
    let side = |x: f32, tip: f32| [sausage((50.0, 16.0), (x, 34.0), 8.0), sausage((x, 34.0), (tip, 60.0), 7.0)];
    pen.solid(&[&side(12.0, 16.0)[..], &side(88.0, 84.0), &[slab(32.0, 2.0, 68.0, 28.0, 8.0)]].concat(), SKIN);
    held(pen.inset(50.0, 64.0, 70.0));
}

/// It bulges towards `via`.
pub fn arrow(pen: Pen, from: (f32, f32), via: (f32, f32), to: (f32, f32)) {
    let (tip, along) = (Vec2::from(to), (Vec2::from(to) - Vec2::from(via)).normalized());
    let (neck, wing) = (tip - 12.0 * along, 8.0 * along.rot90());
    pen.curve(from, via, (neck.x, neck.y), 5.0, ARROW);
    pen.flat(&[vec![tip, neck - wing, neck + wing]], ARROW);
}

/// An empty place.
pub fn dashes(pen: Pen) {
    pen.flat(&[disc(50.0, 50.0, 48.0)], Color32::WHITE);
    let around = (0..10).map(|step| Vec2::splat(50.0) + 40.0 * Vec2::angled(step as f32 * TAU / 10.0));
    pen.flat(&around.map(|at| disc(at.x, at.y, 5.0)).collect::<Vec<_>>(), INK);
}
