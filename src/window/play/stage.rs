//! The one thing to know just now, as a large picture with a few words under it.

use egui::{Align2, Id, Rect, Ui, Vec2, vec2};
use screens::art::Icon;
use screens::play::view::{MatchView, Tableau};

use crate::window::canvas::Painted;
use crate::window::theme::{Colors, motion_allowed};
use crate::window::{scenery, widgets};

const ENTRANCE_S: f32 = 0.6;

pub fn show(ui: &Ui, tableau: &Tableau, calls: usize, room: Rect) {
    let colors = Colors::of(ui);
    let age_s = age_s(ui, "stage", (&tableau.headline, calls), ENTRANCE_S);
    let (mut pictures, words) = if room.width() > 1.9 * room.height() {
        let (pictures, words) = room.split_left_right_at_fraction(if tableau.detail.is_empty() { 0.45 } else { 0.38 });
        (pictures, words.with_min_x(words.left() + 4.0))
    } else {
        room.split_top_bottom_at_fraction(if tableau.detail.is_empty() { 0.78 } else { 0.72 })
    };
    if let Some(park) = colors.park {
        scenery::park(ui.painter(), pictures, park);
        pictures = pictures.shrink(0.03 * pictures.height());
    }
    let (headline, detail) = words.split_top_bottom_at_fraction(if tableau.detail.is_empty() { 1.0 } else { 0.58 });
    let (figures, extras) = pictures.split_top_bottom_at_fraction(if tableau.extras.is_empty() { 1.0 } else { 0.6 });
    let wiggle = 0.16 * (1.0 - age_s / ENTRANCE_S).max(0.0) * (20.0 * age_s.min(ENTRANCE_S)).sin();
    row(ui, figures, &tableau.figures, wiggle);
    row(ui, extras, &tableau.extras, 0.0);
    for (rect, text, size, color) in
        [(headline, &tableau.headline, 40.0, colors.ink), (detail, &tableau.detail, 22.0, colors.accent)]
    {
        widgets::fit_text(ui, rect, text, size, color, Align2::CENTER_CENTER);
    }
    widgets::describe(ui, room, "stage", format!("{} {}", tableau.headline, tableau.detail).trim());
}

/// How long this has been shown in this place. The window is redrawn until that is `lively_s`.
pub(super) fn age_s(ui: &Ui, place: &str, shown: impl std::hash::Hash + std::fmt::Debug, lively_s: f32) -> f32 {
    let (now, id) = (ui.input(|input| input.time), Id::unique(shown));
    let since = ui.ctx().data_mut(|data| {
        let shown = data.get_temp_mut_or(Id::unique(("age", place)), (id, now));
        if shown.0 != id {
            *shown = (id, now);
        }
        shown.1
    });
    let age_s = if motion_allowed(ui) { (now - since) as f32 } else { lively_s };
    if age_s < lively_s {
        ui.ctx().request_repaint();
    }
    age_s
}

fn row(ui: &Ui, rect: Rect, figures: &[(Icon, Option<Icon>)], angle: f32) {
    let side = rect.height().min(rect.width() / figures.len() as f32 / 1.05);
    for (index, (icon, sign)) in figures.iter().enumerate() {
        let across = 1.05 * side * (index as f32 - (figures.len() - 1) as f32 / 2.0);
        let place = Rect::from_center_size(rect.center() + vec2(across, 0.0), Vec2::splat(side));
        icon.paint_turned(ui.painter(), place, angle);
        if let Some(sign) = sign {
            let corner = Rect::from_center_size(place.lerp_inside(vec2(0.86, 0.8)), Vec2::splat(0.4 * side));
            sign.paint(ui.painter(), corner);
        }
    }
}

/// The referee beside what it takes to win.
pub fn show_goal(ui: &Ui, view: &MatchView, room: Rect) {
    let (face, rest) = room.split_left_right_at_x(room.left() + room.height().min(0.35 * room.width()));
    view.referee.paint(ui.painter(), face);
    let (words, tokens) = rest.split_top_bottom_at_fraction(0.45);
    widgets::fit_text(ui, words, &view.goal, 22.0, Colors::of(ui).ink, Align2::CENTER_CENTER);
    row(ui, tokens, &vec![(view.token.clone(), None); view.to_win.into()], 0.0);
}
