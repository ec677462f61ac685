//! The dashboard's own pictures, all drawn with the painter.

mod paint;
mod pen;
mod pieces;

use egui::{Color32, Painter, Rect, Vec2, vec2};

pub use paint::Paint;
pub use pen::INK;

use super::GameScreen;
use super::theme::rgb;
use crate::games::with_game;
use crate::rules::{Dog, GameKind};
use pen::{Pen, disc, polygon};

#[derive(Debug, Clone, PartialEq)]
pub enum Icon {
    Dog(Dog),
    /// With its tongue out, if that has a colour.
    Pug(Option<Paint>),
    Die(Option<Paint>),
    Dice([Paint; 2]),
    Badge(Paint),
    Player(usize),
    Referee,
    Bone,
    Crown,
    /// A place for something that is yet to be won.
    Paw(Color32),
    Right,
    Wrong,
    Again,
    Back,
    Pause,
    Mount,
    Folder,
    Photo,
}

impl Icon {
    /// What a player of this game collects.
    pub fn token(game: GameKind) -> Self {
        with_game!(game, G => G::TOKEN)
    }

    pub fn paint(&self, painter: &Painter, rect: Rect) {
        self.paint_turned(painter, rect, 0.0);
    }

    pub fn paint_turned(&self, painter: &Painter, rect: Rect, angle: f32) {
        let pen = Pen::new(painter, rect).turned(angle);
        let sign = |fill: u32, strokes: &[&[(f32, f32)]]| {
            pen.solid(&[disc(50.0, 50.0, 43.0)], rgb(fill));
            strokes.iter().for_each(|points| pen.line(points, 12.0, Color32::WHITE));
        };
        match *self {
            Self::Dog(dog) => pieces::dog(pen, Paint::of_dog(dog)),
            Self::Pug(tongue) => pieces::pug(pen, tongue),
            Self::Die(face) => pieces::die(pen, face),
            Self::Dice([first, second]) => {
                pieces::die(pen.inset(22.0, 46.0, 60.0).turned(-0.15), Some(first));
                pieces::die(pen.inset(78.0, 56.0, 60.0).turned(0.12), Some(second));
            }
            Self::Badge(paint) => pieces::badge(pen, paint),
            Self::Player(number) => pieces::player(pen, number),
            Self::Referee => pieces::referee(pen),
            Self::Bone => pieces::bone(pen),
            Self::Crown => pieces::crown(pen),
            Self::Paw(color) => pieces::paw(pen.inset(50.0, 50.0, 60.0), color),
            Self::Right => sign(0x1E8E3E, &[&[(29.0, 52.0), (44.0, 67.0), (72.0, 36.0)]]),
            Self::Wrong => sign(0xD12F2F, &[&[(34.0, 34.0), (66.0, 66.0)], &[(66.0, 34.0), (34.0, 66.0)]]),
            Self::Back => sign(0x12667F, &[&[(57.0, 30.0), (37.0, 50.0), (57.0, 70.0)]]),
            Self::Pause => sign(0x12667F, &[&[(39.0, 33.0), (39.0, 67.0)], &[(61.0, 33.0), (61.0, 67.0)]]),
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

pub fn paw_prints(painter: &Painter, rect: Rect, color: Color32) {
    const SPACING: f32 = 150.0;
    for row in 0..=(rect.height() / SPACING) as i32 {
        for column in 0..=(rect.width() / SPACING) as i32 {
            let at = rect.min + SPACING * vec2(column as f32 + 0.2 + 0.5 * (row % 2) as f32, row as f32 + 0.25);
            let pen = Pen::new(painter, Rect::from_center_size(at, Vec2::splat(52.0)));
            pieces::paw(pen.turned(((row * 7 + column * 3) % 5 - 2) as f32 * 0.35), color);
        }
    }
}

/// Stars in every dog's colour, `fallen` of the way down `rect` from where they start.
pub fn confetti(painter: &Painter, rect: Rect, fallen: f32) {
    let painter = painter.with_clip_rect(rect);
    for (index, dog) in Dog::ALL.into_iter().cycle().take(30).enumerate() {
        // Golden steps across and square steps down scatter without clumps or rows.
        let [across, down] = [0.618_034 * index as f32, 0.414_214 * (index * index) as f32].map(f32::fract);
        let at = rect.lerp_inside(vec2(across, (down + fallen * (0.6 + across)).fract()));
        let pen = Pen::new(&painter, Rect::from_center_size(at, Vec2::splat((0.1 * rect.size().min_elem()).min(26.0))))
            .turned(6.0 * (down + fallen));
        pen.flat(&paint::star(), Paint::of_dog(dog).fill);
    }
}
