//! Draws outlined cartoon shapes on a square sheet of 100 by 100 units.

use std::f32::consts::{PI, TAU};

use ecolor::Color32;
use emath::{Pos2, Rect, Rot2, Vec2, vec2};

use super::rgb;

/// What a pen draws on.
pub trait Canvas {
    /// It is convex, and its outline is `INK`.
    fn polygon(&self, corners: Vec<Pos2>, fill: Color32, outline_width: f32);
    fn line(&self, points: Vec<Pos2>, width: f32, color: Color32);
    fn pixels_per_point(&self) -> f32;
}

pub const INK: Color32 = rgb(0x2A1E18);
const OVAL_CORNERS: usize = 36;
const OUTLINE: f32 = 2.4;

/// A convex outline, clockwise.
pub type Part = Vec<Vec2>;

pub fn oval(x: f32, y: f32, rx: f32, ry: f32) -> Part {
    tilted_oval(x, y, rx, ry, 0.0)
}

pub fn tilted_oval(x: f32, y: f32, rx: f32, ry: f32, angle: f32) -> Part {
    let around = (0..OVAL_CORNERS).map(|step| Vec2::angled(step as f32 * TAU / OVAL_CORNERS as f32) * vec2(rx, ry));
    around.map(|point| vec2(x, y) + Rot2::from_angle(angle) * point).collect()
}

pub fn disc(x: f32, y: f32, radius: f32) -> Part {
    oval(x, y, radius, radius)
}

pub fn sausage(from: (f32, f32), to: (f32, f32), radius: f32) -> Part {
    let (from, to) = (Vec2::from(from), Vec2::from(to));
    let start = (to - from).angle() - PI / 2.0;
    let cap = |centre: Vec2, start: f32| {
        (0..=12).map(move |step| centre + radius * Vec2::angled(start + step as f32 * PI / 12.0))
    };
    cap(to, start).chain(cap(from, start + PI)).collect()
}

pub fn slab(left: f32, top: f32, right: f32, bottom: f32, radius: f32) -> Part {
    let (left, top, right, bottom) = (left + radius, top + radius, right - radius, bottom - radius);
    let corners = [vec2(right, bottom), vec2(left, bottom), vec2(left, top), vec2(right, top)].into_iter().zip(0..);
    let arc = |(centre, quarter): (Vec2, i32)| {
        (0..=6).map(move |step| centre + radius * Vec2::angled((quarter * 6 + step) as f32 * TAU / 24.0))
    };
    corners.flat_map(arc).collect()
}

pub fn polygon(points: &[(f32, f32)]) -> Part {
    points.iter().map(Vec2::from).collect()
}

#[derive(Clone, Copy)]
pub struct Pen<'a> {
    canvas: &'a dyn Canvas,
    centre: Pos2,
    unit: f32,
    turn: f32,
}

impl<'a> Pen<'a> {
    /// The sheet is the largest square in the middle of `rect`.
    pub fn new(canvas: &'a dyn Canvas, rect: Rect) -> Self {
        Self { canvas, centre: rect.center(), unit: rect.size().min_elem().max(0.0) / 100.0, turn: 0.0 }
    }

    /// A smaller sheet, `size` units wide, around a point of this one.
    pub fn inset(self, x: f32, y: f32, size: f32) -> Self {
        Self { centre: self.at(vec2(x, y)), unit: self.unit * size / 100.0, ..self }
    }

    pub fn turned(self, angle: f32) -> Self {
        Self { turn: self.turn + angle, ..self }
    }

    fn at(self, point: Vec2) -> Pos2 {
        self.centre + Rot2::from_angle(self.turn) * (point - Vec2::splat(50.0)) * self.unit
    }

    /// Fills the parts as one shape with one outline.
    pub fn solid(self, parts: &[Part], fill: Color32) {
        self.paint(parts, Color32::TRANSPARENT, 2.0 * OUTLINE * self.unit);
        self.flat(parts, fill);
    }

    pub fn flat(self, parts: &[Part], fill: Color32) {
        self.paint(parts, fill, 0.0);
    }

    fn paint(self, parts: &[Part], fill: Color32, outline_width: f32) {
        for part in parts {
            // A small oval looks as round with fewer corners, and a computer with no graphics card pays for each.
            let across_px = if part.len() == OVAL_CORNERS {
                let diameter = |from: usize| (part[from] - part[from + OVAL_CORNERS / 2]).length();
                diameter(0).max(diameter(OVAL_CORNERS / 4)) * self.unit * self.canvas.pixels_per_point()
            } else {
                f32::MAX
            };
            let stride = if across_px < 20.0 { 3 } else { 1 + usize::from(across_px < 48.0) };
            let corners = part.iter().step_by(stride).map(|&point| self.at(point)).collect();
            self.canvas.polygon(corners, fill, outline_width);
        }
    }

    /// A line with round ends and corners.
    pub fn line(self, points: &[(f32, f32)], width: f32, color: Color32) {
        let segments: Vec<_> = points.windows(2).map(|ends| sausage(ends[0], ends[1], width / 2.0)).collect();
        self.flat(&segments, color);
    }

    /// An arc that bulges towards `via`.
    pub fn curve(self, from: (f32, f32), via: (f32, f32), to: (f32, f32), width: f32, color: Color32) {
        let [from, via, to] = [from, via, to].map(Vec2::from);
        let point = |t: f32| self.at(from * (1.0 - t) * (1.0 - t) + via * 2.0 * t * (1.0 - t) + to * t * t);
        self.canvas.line((0..=14).map(|step| point(step as f32 / 14.0)).collect(), width * self.unit, color);
        self.flat(&[from, to].map(|end| disc(end.x, end.y, width / 2.0)), color);
    }
}
