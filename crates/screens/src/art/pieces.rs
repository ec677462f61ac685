//! The referee, who is a pug, and the small things that any game may draw.

use ecolor::Color32;

use super::faces::{self, Mood};
use super::paint::Paint;
use super::pen::{INK, Part, Pen, disc, oval, polygon, sausage, slab, tilted_oval};
use super::rgb;

pub(super) const FAWN: Color32 = rgb(0xEFCF9C);
pub(super) const WRINKLE: Color32 = rgb(0xB58F5A);
pub(super) const MASK: Color32 = rgb(0x5B4538);
pub const TONGUE: Color32 = rgb(0xF58AA0);
pub(super) const IVORY: Color32 = rgb(0xFFF8E7);
const BISCUIT: Color32 = rgb(0xFBE3B4);
pub const GOLD: Color32 = rgb(0xFFC83D);
pub(super) const SKY: Color32 = rgb(0x5FD0F5);
pub(super) const BERRY: Color32 = rgb(0xE8497E);
pub(super) const WHITE: Color32 = Color32::WHITE;

pub fn eye(pen: Pen) {
    pen.flat(&[disc(50.0, 50.0, 50.0)], WHITE);
    pen.flat(&[disc(53.0, 53.0, 37.0)], INK);
    pen.flat(&[disc(41.0, 39.0, 13.0), disc(66.0, 67.0, 6.0)], WHITE);
}

/// A pug's face, with its tongue out if that has a colour.
pub fn pug(pen: Pen, tongue: Option<Paint>, mood: Mood) {
    let face = if tongue.is_some() { pen.inset(50.0, 39.0, 88.0) } else { pen };
    face.solid(&[oval(50.0, 53.0, 39.0, 35.0)], FAWN);
    face.solid(&[tilted_oval(16.0, 32.0, 9.0, 16.0, 0.55), tilted_oval(84.0, 32.0, 9.0, 16.0, -0.55)], MASK);
    face.curve((39.0, 29.0), (50.0, 23.0), (61.0, 29.0), 2.4, WRINKLE);
    face.curve((43.0, 36.0), (50.0, 32.0), (57.0, 36.0), 2.4, WRINKLE);
    face.flat(&[oval(50.0, 68.0, 22.0, 16.0), disc(31.0, 49.0, 12.5), disc(69.0, 49.0, 12.5)], MASK);
    for side in [-1.0, 1.0] {
        faces::eye(face.inset(50.0 + 19.0 * side, 49.0, 18.0), side, mood, WHITE);
    }
    if let Some(paint) = tongue {
        pen.solid(&[slab(34.0, 61.0, 66.0, 85.0, 5.0), disc(50.0, 80.0, 16.0)], paint.fill);
        paint.stamp(pen.inset(50.0, 80.0, 22.0));
        face.flat(&[oval(41.0, 69.0, 12.0, 8.5), oval(59.0, 69.0, 12.0, 8.5)], MASK);
    }
    face.flat(&[oval(50.0, 61.0, 8.0, 5.2)], INK);
    face.flat(&[oval(48.0, 59.5, 2.6, 1.1)], WRINKLE);
    if mood == Mood::Sad {
        return face.curve((38.0, 77.0), (50.0, 65.0), (62.0, 77.0), 3.0, INK);
    }
    for side in [-1.0, 1.0] {
        face.curve((50.0, 66.0), (50.0 + 5.0 * side, 79.0), (50.0 + 15.0 * side, 71.0), 2.4, INK);
    }
}

/// The referee: a pug with a lens for one eye.
pub fn referee(pen: Pen, mood: Mood) {
    let tongues = usize::from(!matches!(mood, Mood::Sad | Mood::Wondering));
    pen.solid(&[sausage((50.0, 78.0), (50.0, 87.0), 7.0)][..tongues], TONGUE);
    pug(pen, None, mood);
    pen.flat(&[sausage((50.0, 81.0), (50.0, 87.0), 6.5)][..tongues], TONGUE);
    pen.solid(&[disc(69.0, 48.0, 13.0)], SKY);
    pen.flat(&[disc(69.0, 48.0, 9.0)], rgb(0x12394A));
    pen.flat(&[disc(65.5, 44.5, 3.0)], WHITE);
}

fn bone_parts(grown: f32) -> [Part; 5] {
    let knob = |x, y| disc(x, y, 13.0 + grown);
    [
        slab(18.0, 39.0 - grown, 82.0, 61.0 + grown, 2.0),
        knob(17.0, 39.0),
        knob(17.0, 61.0),
        knob(83.0, 39.0),
        knob(83.0, 61.0),
    ]
}

pub fn bone(pen: Pen) {
    let pen = pen.turned(-0.7);
    pen.flat(&bone_parts(5.5), INK);
    pen.flat(&bone_parts(0.0), BISCUIT);
    pen.line(&[(34.0, 46.0), (58.0, 46.0)], 4.0, WHITE);
}

pub fn blank_die(pen: Pen) {
    pen.solid(&[slab(8.0, 8.0, 92.0, 92.0, 18.0)], IVORY);
}

pub fn die(pen: Pen) {
    blank_die(pen);
    pen.flat(&[30.0, 50.0, 70.0].map(|at| disc(at, at, 7.5)), WRINKLE);
}

pub fn badge(pen: Pen, paint: Paint) {
    pen.solid(&[disc(50.0, 50.0, 45.0)], paint.fill);
    paint.stamp(pen.inset(50.0, 50.0, 56.0));
}

pub fn crown(pen: Pen) {
    let point = |x: f32, top: f32, left: f32| polygon(&[(x, top), (left + 34.0, 70.0), (left, 70.0)]);
    let parts =
        [point(14.0, 34.0, 18.0), point(50.0, 22.0, 33.0), point(86.0, 34.0, 48.0), slab(18.0, 60.0, 82.0, 82.0, 4.0)];
    pen.solid(&parts, GOLD);
    pen.solid(&[disc(14.0, 30.0, 6.0), disc(50.0, 18.0, 6.0), disc(86.0, 30.0, 6.0)], BERRY);
    pen.flat(&[32.0, 50.0, 68.0].map(|x| disc(x, 71.0, 4.5)), BERRY);
}

pub fn paw(pen: Pen, color: Color32) {
    let toes = [(17.0, 44.0, -0.45), (38.0, 24.0, -0.15), (62.0, 24.0, 0.15), (83.0, 44.0, 0.45)];
    pen.flat(&toes.map(|(x, y, angle)| tilted_oval(x, y, 10.0, 14.0, angle)), color);
    pen.flat(&[oval(50.0, 64.0, 19.0, 19.0), oval(50.0, 74.0, 28.0, 15.0)], color);
}

pub fn folder(pen: Pen) {
    pen.solid(&[slab(6.0, 14.0, 46.0, 40.0, 7.0), slab(6.0, 24.0, 94.0, 86.0, 7.0)], WRINKLE);
    pen.solid(&[slab(6.0, 38.0, 94.0, 86.0, 7.0)], GOLD);
}

pub fn photo(pen: Pen) {
    pen.solid(&[slab(4.0, 12.0, 96.0, 88.0, 7.0)], SKY);
    bone(pen.inset(50.0, 50.0, 64.0));
}

/// A phone in a mug on a box, tipped towards the game. The drawing spills over both sides of the sheet.
pub fn mount(pen: Pen) {
    pen.flat(&[polygon(&[(12.0, 12.0), (124.0, 88.0), (40.0, 88.0)])], SKY.gamma_multiply(0.35));
    pen.solid(&[slab(-28.0, 88.0, 128.0, 96.0, 3.0)], WRINKLE);
    pen.solid(&[slab(-24.0, 50.0, 18.0, 86.0, 2.0)], FAWN);
    pen.line(&[(-10.0, 60.0), (4.0, 60.0)], 3.0, WRINKLE);
    pen.solid(&[sausage((-6.0, 42.0), (11.0, 8.0), 2.8)], MASK);
    pen.solid(&[disc(12.0, 12.0, 2.5)], SKY);
    pen.curve((-11.0, 32.0), (-25.0, 38.0), (-11.0, 44.0), 3.0, BERRY);
    pen.solid(&[slab(-12.0, 27.0, 8.0, 48.0, 3.0)], BERRY);
    die(pen.inset(58.0, 80.0, 16.0));
    pug(pen.inset(88.0, 78.0, 22.0), None, Mood::Calm);
}
