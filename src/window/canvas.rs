//! Lets the screens' drawings be painted in the window.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke};
use screens::art::Icon;
use screens::art::pen::{Canvas, INK, Pen};

pub struct Sheet<'a>(pub &'a Painter);

impl Canvas for Sheet<'_> {
    fn polygon(&self, corners: Vec<Pos2>, fill: Color32, outline_width: f32) {
        let outline = if outline_width > 0.0 { Stroke::new(outline_width, INK) } else { Stroke::NONE };
        self.0.add(Shape::convex_polygon(corners, fill, outline));
    }

    fn line(&self, points: Vec<Pos2>, width: f32, color: Color32) {
        self.0.line(points, Stroke::new(width, color));
    }

    fn pixels_per_point(&self) -> f32 {
        self.0.pixels_per_point()
    }
}

pub trait Painted {
    fn paint_turned(&self, painter: &Painter, rect: Rect, angle: f32);

    fn paint(&self, painter: &Painter, rect: Rect) {
        self.paint_turned(painter, rect, 0.0);
    }
}

impl Painted for Icon {
    fn paint_turned(&self, painter: &Painter, rect: Rect, angle: f32) {
        self.draw(Pen::new(&Sheet(painter), rect).turned(angle));
    }
}
