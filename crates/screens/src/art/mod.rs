//! The screens' own pictures, all made of flat shapes.

mod faces;
mod paint;
pub mod pen;
pub mod pieces;
pub mod signs;
mod stickers;

use std::fmt::Debug;
use std::sync::Arc;

use ecolor::{Color32, Rgba};
use emath::{Vec2, vec2};
pub use faces::Mood;
use household::class::{Avatar, Sticker};
pub use paint::{Paint, star};
use pen::{Pen, disc, polygon, sausage};

/// A game's own pictures. Two that differ must differ in their `Debug` text, by which a page knows them.
pub trait Drawing: Debug + Send + Sync + 'static {
    fn draw(&self, pen: Pen);
}

impl<D: Drawing> From<D> for Icon {
    fn from(drawing: D) -> Self {
        Self::Own(std::any::type_name::<D>(), Arc::new(drawing))
    }
}

#[derive(Debug, Clone)]
pub enum Icon {
    /// With the name of its type.
    Own(&'static str, Arc<dyn Drawing>),
    Die,
    Badge(Paint),
    Face(Avatar, Mood),
    /// With its body.
    Figure(Avatar, Mood),
    /// With whether it has been earned.
    Sticker(Sticker, bool),
    Referee,
    /// The referee, feeling with the players.
    Watching(Mood),
    Crown,
    /// A place for something that is yet to be won.
    Paw(Color32),
    Right,
    Wrong,
    Again,
    Back,
    Pause,
    Microphone,
    Mount,
    Folder,
    Photo,
}

impl Icon {
    pub fn draw(&self, pen: Pen) {
        let sign = |fill: u32, strokes: &[&[(f32, f32)]]| {
            pen.solid(&[disc(50.0, 50.0, 43.0)], rgb(fill));
            strokes.iter().for_each(|points| pen.line(points, 12.0, Color32::WHITE));
        };
        match *self {
            Self::Own(_, ref drawing) => drawing.draw(pen),
            Self::Die => pieces::die(pen),
            Self::Badge(paint) => pieces::badge(pen, paint),
            Self::Face(avatar, mood) => faces::face(pen, avatar, mood),
            Self::Figure(avatar, mood) => faces::figure(pen, avatar, mood),
            Self::Sticker(sticker, is_earned) => stickers::sticker(pen, sticker, is_earned),
            Self::Referee => pieces::referee(pen, Mood::Calm),
            Self::Watching(mood) => pieces::referee(pen, mood),
            Self::Crown => pieces::crown(pen),
            Self::Paw(color) => pieces::paw(pen.inset(50.0, 50.0, 60.0), color),
            Self::Right => sign(0x1E8E3E, &[&[(29.0, 52.0), (44.0, 67.0), (72.0, 36.0)]]),
            Self::Wrong => sign(0xD12F2F, &[&[(34.0, 34.0), (66.0, 66.0)], &[(66.0, 34.0), (34.0, 66.0)]]),
            Self::Back => sign(0x12667F, &[&[(57.0, 30.0), (37.0, 50.0), (57.0, 70.0)]]),
            Self::Pause => sign(0x12667F, &[&[(39.0, 33.0), (39.0, 67.0)], &[(61.0, 33.0), (61.0, 67.0)]]),
            Self::Microphone => {
                sign(0xD12F2F, &[]);
                pen.flat(&[sausage((50.0, 30.0), (50.0, 46.0), 10.0)], Color32::WHITE);
                pen.curve((31.0, 48.0), (50.0, 84.0), (69.0, 48.0), 5.0, Color32::WHITE);
                pen.line(&[(50.0, 67.0), (50.0, 78.0)], 5.0, Color32::WHITE);
            }
            Self::Again => {
                let around = (0..=14).map(|step| vec2(50.0, 52.0) + 21.0 * Vec2::angled(step as f32 * 0.337));
                sign(0x12667F, &[&around.map(|at| (at.x, at.y)).collect::<Vec<_>>()]);
                pen.flat(&[polygon(&[(50.0, 16.0), (70.0, 31.0), (50.0, 46.0)])], Color32::WHITE);
            }
            Self::Mount => pieces::mount(pen),
            Self::Folder => pieces::folder(pen),
            Self::Photo => pieces::photo(pen),
        }
    }
}

pub const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// WCAG's contrast ratio, from 1 to 21.
pub fn contrast(one: Color32, other: Color32) -> f32 {
    let [one, other] = [one, other].map(|color| {
        let linear = Rgba::from(color);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    });
    one.max(other) / one.min(other)
}
