//! A camera's picture as a texture, with its marks painted over it.

use std::sync::Arc;

use egui::{
    Align2, Color32, ColorImage, FontId, Painter, Pos2, Rect, Shape, Stroke, TextureHandle, TextureOptions, Ui, Vec2,
    vec2,
};
use image::RgbImage;
use screens::art::Icon;
use screens::art::pen::INK;
use screens::picture::{Image, Label, Line, Overlay, Picture};
use vision::pixels;

use super::canvas::Painted;
use super::theme::Colors;
use super::widgets;

/// Larger pictures are shrunk to a size that every graphics card takes.
const LONGEST_SIDE: u32 = 2048;
const NAMED_FROM_WIDTH: f32 = 340.0;
const SEATS_NAMED_FROM_WIDTH: f32 = 440.0;

/// One for each picture of the last frame, in the order in which they were shown.
#[derive(Default)]
pub struct Textures {
    slots: Vec<Slot>,
    used: usize,
}

struct Slot {
    /// What the texture was made from, which is kept so that its address stays its own.
    source: Source,
    shrink: u32,
    texture: TextureHandle,
}

enum Source {
    Pixels(Arc<RgbImage>),
    Jpeg(engine::session::Still),
}

impl Textures {
    pub fn drop_unused(&mut self) {
        self.slots.truncate(std::mem::take(&mut self.used));
    }

    fn of(&mut self, ui: &Ui, source: Source, shrink: u32) -> Option<&TextureHandle> {
        let is_held = self.slots.get(self.used).is_some_and(|slot| {
            slot.shrink == shrink
                && match (&slot.source, &source) {
                    (Source::Pixels(held), Source::Pixels(image)) => Arc::ptr_eq(held, image),
                    (Source::Jpeg(held), Source::Jpeg(still)) => Arc::ptr_eq(&held.jpeg, &still.jpeg),
                    _ => false,
                }
        });
        if !is_held {
            let pixels = match &source {
                Source::Pixels(image) => for_screen(image, shrink),
                Source::Jpeg(still) => for_screen(&still.decode().ok()?, shrink),
            };
            if let Some(slot) = self.slots.get_mut(self.used) {
                slot.texture.set(pixels, TextureOptions::LINEAR);
                (slot.source, slot.shrink) = (source, shrink);
            } else {
                self.slots.push(Slot {
                    source,
                    shrink,
                    texture: ui.ctx().load_texture("picture", pixels, TextureOptions::LINEAR),
                });
            }
        }
        self.used += 1;
        Some(&self.slots[self.used - 1].texture)
    }
}

/// A picture as it lies on the screen.
pub struct Placed {
    pub rect: Rect,
    scale: f32,
    painter: Painter,
}

/// Shows the whole picture, as large as fits in `room`.
pub fn show(ui: &Ui, textures: &mut Textures, room: Rect, picture: &Picture) -> Option<Placed> {
    let size = Vec2::from(picture.size().to_array()).max(Vec2::splat(1.0));
    let scale = (room.size() / size).min_elem().max(f32::EPSILON);
    let source = match &picture.image {
        Image::Live(image) | Image::Still(image) => Source::Pixels(image.clone()),
        Image::Replay { still, .. } => Source::Jpeg(still.clone()?),
    };
    let texture = textures.of(ui, source, shrink_for(size, scale * ui.pixels_per_point()))?;
    let rect = Rect::from_center_size(room.center(), size * scale);
    egui::Image::new(texture).corner_radius(12).paint_at(ui, rect);
    widgets::describe(ui, rect, texture.id(), &picture.name);
    let placed = Placed { rect, scale, painter: ui.painter().with_clip_rect(rect) };
    picture.overlay.lines.iter().for_each(|line| placed.line(line));
    picture.overlay.rings.iter().for_each(|&(at, radius)| placed.ring(at, radius));
    placed.paint_tags(&picture.overlay);
    Some(placed)
}

/// A texture is held several times over, so it gets little more detail than the screen can show.
fn shrink_for(size: Vec2, zoom: f32) -> u32 {
    let unseen = 1 << ((1.1 / zoom).log2() as u32).min(3);
    (size.max_elem() as u32).div_ceil(LONGEST_SIDE).max(unseen)
}

fn for_screen(image: &RgbImage, shrink: u32) -> ColorImage {
    let small = (shrink > 1).then(|| pixels::resize(image, image.width() / shrink, image.height() / shrink));
    match &small {
        Some(Err(_)) => ColorImage::filled([1, 1], Color32::BLACK),
        Some(Ok(image)) => ColorImage::from_rgb([image.width() as usize, image.height() as usize], image),
        None => ColorImage::from_rgb([image.width() as usize, image.height() as usize], image),
    }
}

/// Takes room for a picture in the flow of a page, and leaves some of the window for the words that go with it.
pub fn room(ui: &mut Ui) -> Rect {
    let (width, is_in_dialog) = (ui.available_width(), ui.layer_id().order == egui::Order::Foreground);
    let height = if is_in_dialog {
        ui.ctx().content_rect().height() - 250.0
    } else {
        (width * 9.0 / 16.0).min(0.54 * ui.ctx().content_rect().height())
    };
    ui.allocate_space(vec2(width, height.max(140.0))).1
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

    pub fn cross(&self, at: Pos2) {
        for (width, color) in [(5.0, INK), (2.0, Color32::WHITE)] {
            for arm in [Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT, Vec2::UP] {
                self.painter.line_segment([at + 4.0 * arm, at + 18.0 * arm], Stroke::new(width, color));
            }
        }
    }

    fn across(&self) -> f32 {
        self.rect.size().max_elem()
    }

    /// Marks shrink with the picture, or with large text they would bury it.
    fn mark_size(&self) -> f32 {
        (self.across() / 15.0).clamp(11.0, 24.0)
    }

    fn paint_tags(&self, overlay: &Overlay) {
        let height = self.mark_size();
        let reach = (0.028 * self.across()).max(0.4 * height);
        let measure = |text: &str, is_seat: bool| {
            // Names would hide a small picture, and the symbols tell the same. A number stays.
            let has_room =
                self.across() >= NAMED_FROM_WIDTH && (!is_seat || self.rect.width() >= SEATS_NAMED_FROM_WIDTH);
            let text: String = text.chars().take_while(|letter| has_room || letter.is_ascii_digit()).collect();
            let (padding, font) = (
                if text.is_empty() { height } else { 1.375 * height },
                FontId::proportional((0.85 * height).min(14.0)),
            );
            let mut job = egui::text::LayoutJob::simple_singleline(text, font, Color32::WHITE);
            job.wrap = egui::text::TextWrapping::truncate_at_width(0.22 * self.across());
            let galley = self.painter.layout_job(job);
            let size = vec2(galley.size().x + padding, height);
            (galley, size)
        };
        for Label { rect: pill, piece, icon, text: galley } in overlay.labels((self.rect, self.scale), reach, measure) {
            if let Some(at) = piece {
                let end = pill.shrink(height / 3.0).clamp(at);
                let start = at + (end - at).normalized() * 0.6 * reach;
                for (width, color) in [(height / 7.0, INK), (height / 20.0, Color32::WHITE)] {
                    self.painter.line_segment([start, end], Stroke::new(width, color));
                }
            }
            self.painter.rect_filled(pill, height / 2.0, INK.gamma_multiply(0.88));
            icon.paint(&self.painter, Rect::from_min_size(pill.min, Vec2::splat(height)).shrink(height / 24.0));
            self.painter.galley(
                pill.left_center() + vec2(height + 2.0, -galley.size().y / 2.0),
                galley,
                Color32::WHITE,
            );
        }
    }

    /// Light inside dark, so that it shows on any table.
    pub fn ring(&self, px: glam::Vec2, radius: f32) {
        let (at, scale) = (self.screen_from_image(px), self.mark_size() / 24.0);
        for (width, color) in [(4.5, INK), (2.0, Color32::WHITE)] {
            self.painter.circle_stroke(at, scale * radius, Stroke::new(scale * width, color));
        }
    }

    fn line(&self, &Line { ref path, color, dashed }: &Line) {
        let points: Vec<_> = path.iter().map(|&px| self.screen_from_image(px)).collect();
        let scale = self.mark_size() / 24.0;
        self.painter.line(points.clone(), Stroke::new(scale * 9.0, Color32::WHITE));
        self.painter.line(points.clone(), Stroke::new(scale * 6.5, INK));
        if dashed {
            self.painter.extend(Shape::dashed_line(&points, Stroke::new(scale * 4.5, color), scale * 9.0, scale * 7.0));
        } else {
            self.painter.line(points, Stroke::new(scale * 4.5, color));
        }
    }
}
