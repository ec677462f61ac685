//! A win, over the whole screen.

use egui::{Align2, Rect, Ui, Vec2, vec2};
use screens::play::view::{Handle, MatchView};

use super::stage::age_s;
use crate::window::canvas::Painted;
use crate::window::theme::Colors;
use crate::window::{scenery, widgets};

const LIVELY_S: f32 = 6.0;

/// Behind everything else, out to the window's edges.
pub fn paint_backdrop(ui: &Ui) {
    let (window, age_s) = (ui.ctx().content_rect(), age_s(ui, "stage", "won", LIVELY_S).min(LIVELY_S));
    let (painter, colors) =
        (ui.painter().with_clip_rect(window.with_min_y(ui.max_rect().top() - 12.0)), Colors::of(ui));
    if let Some(rays) = colors.rays {
        scenery::sunburst(&painter, window, rays, 0.1 * age_s);
    }
    scenery::confetti(&painter, window, age_s / 3.0);
}

pub fn show(ui: &mut Ui, view: &MatchView, headline: &str, mut room: Rect) -> Option<Handle> {
    // In a narrow window the menu has the rematch, which is the middle one of three.
    let is_left_out = |index: usize| index == 1 && view.endings.len() > 2 && widgets::is_narrow(ui);
    let endings: Vec<_> =
        view.endings.iter().enumerate().filter(|(index, _)| !is_left_out(*index)).map(|(_, tool)| tool).collect();
    let chosen = super::endings(ui, endings, &mut room);
    let (figures, banner) = room.split_top_bottom_at_y(room.bottom() - (0.2 * room.height()).max(48.0));
    let banner = banner.with_max_y(banner.bottom() - 4.0);
    widgets::paint_card(ui, banner);
    widgets::fit_text(ui, banner.shrink2(vec2(12.0, 1.0)), headline, 52.0, Colors::of(ui).ink, Align2::CENTER_CENTER);
    widgets::describe(ui, banner, "stage", headline);
    paint_players(ui, view, figures);
    chosen
}

/// The winner in the middle, and the others cheering at the sides. Each has their new stickers at their feet.
fn paint_players(ui: &Ui, view: &MatchView, room: Rect) {
    let (winner, others): (Vec<_>, Vec<_>) = view.scores.iter().partition(|score| score.is_up);
    let large = room.height().min(0.4 * room.width());
    let small = (0.6 * large).min((room.width() - 0.8 * large) / (2 * others.len().div_ceil(2)) as f32 / 0.8);
    let age_s = age_s(ui, "stage", "won", LIVELY_S);
    let beside = others.iter().enumerate().map(|(index, score)| {
        let side = if index % 2 == 0 { 1.0 } else { -1.0 };
        (score, side * (0.4 * large + 0.8 * small * (0.5 + (index / 2) as f32)), small)
    });
    for (score, across, size) in beside.chain(winner.iter().map(|winner| (winner, 0.0, large))) {
        let place = Rect::from_center_size(room.center_bottom() + vec2(across, -size / 2.0), Vec2::splat(size));
        let hop = 0.08 * size * (1.0 - age_s / LIVELY_S).max(0.0) * (6.0 * age_s + score.player as f32).sin().abs();
        score.figure.paint(ui.painter(), place.translate(vec2(0.0, -hop)));

        let side = (0.3 * small).max(size / 5.0).min(0.9 * size / score.stickers.len() as f32);
        for (index, sticker) in score.stickers.iter().enumerate() {
            let across = side * (index as f32 - (score.stickers.len() - 1) as f32 / 2.0);
            let spot = Rect::from_center_size(place.center_bottom() + vec2(across, -0.45 * side), Vec2::splat(side));
            sticker.paint_turned(ui.painter(), spot, 0.2 * (index % 3) as f32 - 0.2);
        }
        widgets::describe(ui, place, ("score", score.player), &score.spoken);
    }
}
