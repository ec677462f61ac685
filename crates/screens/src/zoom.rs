//! A still picture that can be magnified, with its marks kept in their places.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use image::{RgbImage, imageops};

use crate::Shell;
use crate::form::{Form, Text};
use crate::picture::{Image, Overlay, Picture, Pointed};

const MOST: u32 = 5;

pub struct Zoom {
    whole: Arc<RgbImage>,
    overlay: Overlay,
    times: u32,
    /// What is to be in the middle, as far as the picture's edges allow.
    focus: Vec2,
    /// The part on show, and its top left corner.
    part: (Arc<RgbImage>, Vec2),
}

impl Zoom {
    pub fn new(whole: Arc<RgbImage>, overlay: Overlay) -> Self {
        let middle = UVec2::from(whole.dimensions()).as_vec2() / 2.0;
        let pieces = overlay.tags.iter().map(|tag| tag.0);
        let focus = pieces.reduce(|sum, at| sum + at).map_or(middle, |sum| sum / overlay.tags.len() as f32);
        Self { part: (whole.clone(), Vec2::ZERO), whole, overlay, times: 1, focus }
    }

    pub fn show(&mut self, form: &mut dyn Form, shell: &Shell, name: String) {
        let (before, (part, corner)) = ((self.times, self.focus), self.part.clone());
        let overlay = self.overlay.within(corner, UVec2::from(part.dimensions()).as_vec2());
        let targets: Vec<_> = overlay.tags.iter().map(|(at, _, name)| (*at, name.clone())).collect();
        let picture = Picture { overlay, targets: Some(targets.clone()), ..Picture::new(Image::Still(part), name) };
        if let Some(pointed) = form.picture(shell, &picture) {
            self.times = self.times.max(2);
            self.focus = corner
                + match pointed {
                    Pointed::Target(index) => targets[index].0,
                    Pointed::Spot(at) => at,
                };
        }
        form.row(|form| {
            let step = form.stepper(shell, &shell.text("zoom"), &format!("×{}", self.times));
            self.times = self.times.saturating_add_signed(step).clamp(1, MOST);
        });
        form.text(Text::Hint, &shell.text("zoom-how"));
        if (self.times, self.focus) != before {
            self.cut();
            shell.redraw.now();
        }
    }

    fn cut(&mut self) {
        let whole = UVec2::from(self.whole.dimensions());
        let size = (whole / self.times).max(UVec2::ONE).min(whole);
        let corner = (self.focus - size.as_vec2() / 2.0).as_uvec2().min(whole - size);
        let part = imageops::crop_imm(&*self.whole, corner.x, corner.y, size.x, size.y).to_image();
        self.part = (Arc::new(part), corner.as_vec2());
    }
}

impl Overlay {
    /// As it lies over a part of its picture.
    fn within(&self, corner: Vec2, size: Vec2) -> Self {
        let mut moved = self.clone();
        let (rings, tags) = (moved.rings.iter_mut().map(|it| &mut it.0), moved.tags.iter_mut().map(|it| &mut it.0));
        rings.chain(tags).chain(moved.lines.iter_mut().flat_map(|line| &mut line.path)).for_each(|at| *at -= corner);
        moved.tags.retain(|(at, ..)| at.min_element() >= 0.0 && at.cmple(size).all());
        moved
    }
}
