//! A camera's picture, and the marks that show what the referee sees in it.

use std::cell::RefCell;
use std::f32::consts::TAU;
use std::sync::Arc;

use egui::{
    Align2, Color32, ColorImage, FontId, Painter, Pos2, Rect, Shape, Stroke, TextureHandle, TextureOptions, Ui, Vec2,
    vec2,
};
use image::RgbImage;

use super::art::{INK, Icon, Paint};
use super::theme::Colors;
use super::{Shell, widgets};
use crate::calibration::Swatch;
use crate::engine::tracking::{Hand, Mark};
use crate::pixels;
use crate::seat::Seat;

/// Larger pictures are shrunk to a size that every graphics card takes.
const LONGEST_SIDE: u32 = 2048;
const NAMED_FROM_WIDTH: f32 = 280.0;

#[derive(Default)]
pub struct Picture(Option<(Arc<RgbImage>, TextureHandle)>);

/// A picture as it lies on the screen.
pub struct Placed {
    pub rect: Rect,
    scale: f32,
    painter: Painter,
    tags: RefCell<Vec<Rect>>,
}

impl Picture {
    /// Shows the whole picture, as large as fits in `room`.
    pub fn show(&mut self, ui: &Ui, room: Rect, image: &Arc<RgbImage>, name: &str) -> Placed {
        let (shown, texture) = self.0.get_or_insert_with(|| {
            (image.clone(), ui.ctx().load_texture("picture", for_screen(image), TextureOptions::LINEAR))
        });
        if !Arc::ptr_eq(shown, image) {
            texture.set(for_screen(image), TextureOptions::LINEAR);
            *shown = image.clone();
        }
        let size = vec2(image.width() as f32, image.height() as f32).max(Vec2::splat(1.0));
        let scale = (room.size() / size).min_elem().max(f32::EPSILON);
        let rect = Rect::from_center_size(room.center(), size * scale);
        egui::Image::new(&*texture).corner_radius(12).paint_at(ui, rect);
        widgets::describe(ui, rect, texture.id(), name);
        Placed { rect, scale, painter: ui.painter().with_clip_rect(rect), tags: RefCell::default() }
    }
}

fn for_screen(image: &RgbImage) -> ColorImage {
    let shrink = image.width().max(image.height()).div_ceil(LONGEST_SIDE);
    let small = (shrink > 1).then(|| pixels::resize(image, image.width() / shrink, image.height() / shrink));
    match &small {
        Some(Err(_)) => ColorImage::filled([1, 1], Color32::BLACK),
        Some(Ok(image)) => ColorImage::from_rgb([image.width() as usize, image.height() as usize], image),
        None => ColorImage::from_rgb([image.width() as usize, image.height() as usize], image),
    }
}

/// Takes room for a picture in the flow of a page, and leaves some of the window for the words that go with it.
pub fn room(ui: &mut Ui, width: f32) -> Rect {
    ui.allocate_space(vec2(width, (width * 9.0 / 16.0).min(0.54 * ui.ctx().content_rect().height()))).1
}

/// Stands in for a picture that has not come.
pub fn placeholder(ui: &Ui, room: Rect, text: &str) {
    let (top, bottom) = room.shrink(8.0).split_top_bottom_at_fraction(0.55);
    Icon::Referee.paint(ui.painter(), top.shrink(0.1 * top.height()));
    widgets::fit_text(ui, bottom, text, 22.0, Colors::of(ui).ink, Align2::CENTER_TOP);
    widgets::live(&widgets::describe(ui, bottom, (text, room.left() as i32, room.top() as i32), text));
}

impl Placed {
    pub fn screen_from_image(&self, px: glam::Vec2) -> Pos2 {
        self.rect.min + vec2(px.x, px.y) * self.scale
    }

    pub fn image_from_screen(&self, at: Pos2) -> glam::Vec2 {
        let px = (at - self.rect.min) / self.scale;
        glam::Vec2::new(px.x, px.y)
    }

    /// Light inside dark, so that it shows on any table.
    pub fn ring(&self, px: glam::Vec2, radius: f32) {
        for (width, color) in [(4.5, INK), (2.0, Color32::WHITE)] {
            self.painter.circle_stroke(self.screen_from_image(px), radius, Stroke::new(width, color));
        }
    }

    pub fn cross(&self, at: Pos2) {
        for (width, color) in [(5.0, INK), (2.0, Color32::WHITE)] {
            for arm in [Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT, Vec2::UP] {
                self.painter.line_segment([at + 4.0 * arm, at + 18.0 * arm], Stroke::new(width, color));
            }
        }
    }

    /// A name beside a point, with a picture before it: away from the middle, where the pieces crowd, and clear of
    /// the other names if there is room.
    pub fn tag(&self, px: glam::Vec2, icon: &Icon, text: &str) {
        let at = self.screen_from_image(px);
        let outwards = (at - self.rect.center()).angle();
        self.tag_at(icon, text, |size| {
            let beside =
                |eighths: f32| at + Vec2::angled(outwards + eighths * TAU / 8.0) * (size / 2.0 + Vec2::splat(18.0));
            let is_clear = |&centre: &Pos2| {
                !self.tags.borrow().iter().any(|tag| tag.intersects(Rect::from_center_size(centre, size)))
            };
            [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0].into_iter().map(beside).find(is_clear).unwrap_or(beside(0.0))
        });
    }

    /// `centre` is given the tag's size.
    fn tag_at(&self, icon: &Icon, text: &str, centre: impl FnOnce(Vec2) -> Pos2) {
        // Names would hide a small picture, and the symbols tell the same.
        let (text, padding) = if self.rect.width() < NAMED_FROM_WIDTH { ("", 24.0) } else { (text, 33.0) };
        let mut job =
            egui::text::LayoutJob::simple_singleline(text.to_owned(), FontId::proportional(14.0), Color32::WHITE);
        job.wrap = egui::text::TextWrapping::truncate_at_width(150.0);
        let galley = self.painter.layout_job(job);
        let size = vec2(galley.size().x + padding, 24.0);
        let room = self.rect.shrink2(size / 2.0 + Vec2::splat(4.0));
        let pill = Rect::from_center_size(centre(size).min(room.max).max(room.min), size);
        self.tags.borrow_mut().push(pill);
        self.painter.rect_filled(pill, 12, INK.gamma_multiply(0.88));
        icon.paint(&self.painter, Rect::from_min_size(pill.min + Vec2::splat(1.0), Vec2::splat(22.0)));
        self.painter.galley(pill.left_center() + vec2(26.0, -galley.size().y / 2.0), galley, Color32::WHITE);
    }

    /// Marks the edge from which a player's arm comes.
    pub fn seat(&self, seat: Seat, player: usize, name: &str) {
        let towards = seat.direction() / seat.direction().abs().max_element();
        let edge = self.rect.center() + vec2(towards.x, towards.y) * self.rect.size() / 2.0;
        self.tag_at(&Icon::Player(player), name, |_| edge);
    }

    /// Lights a lead up: solid, or dashed if it was the wrong one.
    pub fn lead(&self, path: &[glam::Vec2], color: Color32, dashed: bool) {
        let points: Vec<_> = path.iter().map(|&px| self.screen_from_image(px)).collect();
        self.painter.line(points.clone(), Stroke::new(9.0, Color32::WHITE));
        self.painter.line(points.clone(), Stroke::new(6.5, INK));
        if dashed {
            self.painter.extend(Shape::dashed_line(&points, Stroke::new(4.5, color), 9.0, 7.0));
        } else {
            self.painter.line(points, Stroke::new(4.5, color));
        }
    }

    pub fn marks(&self, hands: &[Hand], marks: &[Mark], shell: &Shell, palette: &[Swatch]) {
        hands.iter().for_each(|hand| self.ring(hand.fingertips, 7.0));
        for mark in marks {
            match mark {
                Mark::Ring(at) => self.ring(*at, 11.0),
                Mark::Dot(at) => self.ring(*at, 4.0),
                Mark::Named(color, at) => {
                    self.tag(*at, &Icon::Badge(Paint::of(color, palette)), &shell.words.color(color))
                }
            }
        }
    }
}
