//! Pointing at a picture: by a click, by Tab from piece to piece, or by a cross that the arrows move.

use super::taps;
use egui::{CursorIcon, EventFilter, Id, Key, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};
use screens::Shell;
use screens::picture::Pointed;

use super::picture::Placed;
use super::widgets;

/// Less than the width of a die's sweet.
const STEP: f32 = 5.0;
const PIECE_SIZE: f32 = 30.0;

#[derive(Default)]
pub struct Pointer {
    /// From the picture's middle.
    cross: Vec2,
    has_taken_focus: bool,
    is_shown: bool,
}

impl Pointer {
    /// Each bout of pointing starts in the middle, with the focus.
    pub fn forget_unless_shown(&mut self) {
        if !std::mem::take(&mut self.is_shown) {
            *self = Self::default();
        }
    }

    pub fn show(
        &mut self,
        ui: &Ui,
        shell: &Shell,
        placed: &Placed,
        pieces: &[(glam::Vec2, String)],
    ) -> Option<Pointed> {
        self.is_shown = true;
        let mut pointed = self.show_cross(ui, shell, placed).map(Pointed::Spot);
        for (index, (at, name)) in pieces.iter().enumerate() {
            let place = Rect::from_center_size(placed.screen_from_image(*at), Vec2::splat(PIECE_SIZE));
            let target = ui.interact(place, Id::unique(("piece", index)), Sense::click());
            target.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
            placed.ring(*at, 0.4 * PIECE_SIZE);
            if taps::pressed(&widgets::focusable(ui, target), name) {
                pointed = Some(Pointed::Target(index));
            }
        }
        pointed
    }

    fn show_cross(&mut self, ui: &Ui, shell: &Shell, placed: &Placed) -> Option<glam::Vec2> {
        let target = ui.interact(placed.rect, Id::unique("point"), Sense::click());
        target.widget_info(|| WidgetInfo::labeled(Role::Button, true, shell.text("point-here")));
        if !std::mem::replace(&mut self.has_taken_focus, true) {
            target.request_focus();
            target.scroll_to_me(None);
        }
        if target.has_focus() {
            let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(target.id, arrows));
            let presses = |key| ui.input(|input| input.num_presses(key)) as f32;
            let moved = vec2(
                presses(Key::ArrowRight) - presses(Key::ArrowLeft),
                presses(Key::ArrowDown) - presses(Key::ArrowUp),
            );
            let half = placed.rect.size() / 2.0;
            self.cross = (self.cross + STEP * moved).clamp(-half, half);
            placed.cross(placed.rect.center() + self.cross);
        }
        let target = widgets::focusable(ui, target).on_hover_cursor(CursorIcon::Crosshair);
        let at = target.interact_pointer_pos().unwrap_or(placed.rect.center() + self.cross);
        taps::pressed(&target, "").then(|| placed.image_from_screen(at))
    }
}
