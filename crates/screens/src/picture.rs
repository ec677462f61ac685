//! A camera's picture, and the marks that show what the referee sees in it.

use std::f32::consts::TAU;
use std::sync::Arc;

use base::seat::Seat;
use ecolor::Color32;
use emath::{Pos2, Rect, Vec2};
use engine::session::Still;
use engine::tracking::{Hand, Mark};
use image::RgbImage;
use vision::calibration::Swatch;
use vision::network::size_of;

use crate::Shell;
use crate::art::{Icon, Paint};

pub struct Picture {
    pub image: Image,
    /// What is heard.
    pub name: String,
    pub overlay: Overlay,
    /// If a spot can be pointed at: the pieces that can be too, each with its name.
    pub targets: Option<Vec<(glam::Vec2, String)>>,
}

pub enum Image {
    /// The newest frame.
    Live(Arc<RgbImage>),
    Still(Arc<RgbImage>),
    /// The last frame from before `at_s`. A browser holds the frames of `span_s` itself, and is given no `still`.
    Replay {
        at_s: f64,
        span_s: (f64, f64),
        size: glam::Vec2,
        still: Option<Still>,
    },
}

pub enum Pointed {
    Target(usize),
    /// In the picture's pixels.
    Spot(glam::Vec2),
}

/// What is laid over a picture, in the picture's own pixels.
#[derive(Default, Clone)]
pub struct Overlay {
    /// Each with its radius on a large screen.
    pub rings: Vec<(glam::Vec2, f32)>,
    pub lines: Vec<Line>,
    /// Each is shown at the edge from which that player's arm comes.
    pub seats: Vec<(Seat, Icon, String)>,
    /// Names beside pieces, each with a picture before it.
    pub tags: Vec<(glam::Vec2, Icon, String)>,
}

#[derive(Clone)]
pub struct Line {
    pub path: Vec<glam::Vec2>,
    pub color: Color32,
    pub dashed: bool,
}

/// A seat's or a piece's tag, on the screen.
pub struct Label<'a, T> {
    pub rect: Rect,
    /// The piece that it stands beside.
    pub piece: Option<Pos2>,
    pub icon: &'a Icon,
    pub text: T,
}

impl Picture {
    pub fn new(image: Image, name: String) -> Self {
        Self { image, name, overlay: Overlay::default(), targets: None }
    }

    pub fn size(&self) -> glam::Vec2 {
        match &self.image {
            Image::Live(image) | Image::Still(image) => size_of(image),
            Image::Replay { size, .. } => *size,
        }
    }
}

impl Overlay {
    pub fn tag(&mut self, at: glam::Vec2, icon: impl Into<Icon>, text: String) {
        self.tags.push((at, icon.into(), text));
    }

    pub(crate) fn mark(&mut self, hands: &[Hand], marks: &[Mark], shell: &Shell, palette: &[Swatch]) {
        self.rings.extend(hands.iter().map(|hand| (hand.fingertips, 7.0)));
        for mark in marks {
            match mark {
                Mark::Ring(at) => self.rings.push((*at, 11.0)),
                Mark::Dot(at) => self.rings.push((*at, 4.0)),
                Mark::Named(color, at) => {
                    self.tag(*at, Icon::Badge(Paint::of(color, palette)), shell.words.color(color))
                }
            }
        }
    }

    /// Lays the tags out clear of each other, and of pieces that `reach` this far, on a picture that is shown in
    /// `shown` at `scale`. `measure` is told whether a text is a seat's, and gives it as it will be drawn, with its tag's size.
    pub fn labels<T>(
        &self,
        (shown, scale): (Rect, f32),
        reach: f32,
        measure: impl Fn(&str, bool) -> (T, Vec2),
    ) -> Vec<Label<'_, T>> {
        let on_screen = |px: glam::Vec2| shown.min + scale * Vec2::from(px.to_array());
        let pieces = self.tags.iter().map(|tag| tag.0).chain(self.rings.iter().map(|ring| ring.0));
        let mut taken: Vec<_> = pieces.map(|at| Rect::from_pos(on_screen(at)).expand(reach)).collect();
        let mut labels = Vec::new();
        for (seat, icon, name) in &self.seats {
            let (towards, (text, size)) =
                (seat.direction() / seat.direction().abs().max_element(), measure(name, true));
            let rect = kept_in(shown, shown.center() + Vec2::from(towards.to_array()) * shown.size() / 2.0, size);
            taken.push(rect);
            labels.push(Label { rect, piece: None, icon, text });
        }
        for (at, icon, name) in &self.tags {
            let (text, size) = measure(name, false);
            let rect = clear_place(on_screen(*at), reach, size, shown, &taken);
            taken.push(rect);
            labels.push(Label { rect, piece: Some(on_screen(*at)), icon, text });
        }
        labels
    }
}

fn kept_in(picture: Rect, centre: Pos2, size: Vec2) -> Rect {
    let room = picture.shrink2(size / 2.0 + Vec2::splat(2.0));
    Rect::from_center_size(centre.min(room.max).max(room.min), size)
}

/// Beside a piece that reaches this far, where it covers least. Of equal places, the nearest wins, and then the one
/// away from the middle, where the pieces crowd.
fn clear_place(piece: Pos2, reach: f32, size: Vec2, picture: Rect, taken: &[Rect]) -> Rect {
    let outwards = (piece - picture.center()).angle();
    let around = |gap: f32| {
        [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0].map(|eighths: f32| {
            let towards = Vec2::angled(outwards + eighths * TAU / 8.0);
            kept_in(picture, piece + towards / towards.abs().max_elem() * (size / 2.0 + Vec2::splat(gap)), size)
        })
    };
    let covered = |place: &Rect| -> f32 {
        taken.iter().map(|other| other.intersect(*place)).filter(Rect::is_positive).map(|both| both.area()).sum()
    };
    let places = [0.1, 1.2, 2.4].into_iter().flat_map(|rows| around(reach + rows * size.y));
    places.min_by(|one, other| covered(one).total_cmp(&covered(other))).unwrap_or(picture)
}

#[cfg(test)]
mod tests {
    use emath::vec2;

    use super::*;

    #[test]
    fn the_labels_of_two_dice_cover_neither_die_nor_each_other_however_they_lie() {
        let picture = Rect::from_min_size(Pos2::ZERO, vec2(560.0, 315.0));
        for (first, turn) in [(280.0, 157.0), (60.0, 60.0), (500.0, 150.0)]
            .into_iter()
            .flat_map(|at| (0..16).map(move |turn| (at, turn)))
        {
            let dice = [Pos2::from(first), Pos2::from(first) + 36.0 * Vec2::angled(turn as f32 * TAU / 16.0)];
            let mut taken = dice.map(|die| Rect::from_center_size(die, Vec2::splat(32.0))).to_vec();
            for die in dice {
                let label = clear_place(die, 16.0, vec2(84.0, 24.0), picture, &taken);
                assert!(
                    picture.contains_rect(label) && !taken.iter().any(|other| other.intersect(label).is_positive())
                );
                taken.push(label);
            }
        }
    }
}
