//! Each player's face, name and winnings.

use egui::{Align2, Rect, Stroke, StrokeKind, Ui, vec2};
use screens::art::Icon;
use screens::play::view::{MatchView, Score};

use crate::window::canvas::Painted;
use crate::window::theme::Colors;
use crate::window::widgets;

/// The sizes of a player's card.
pub struct Cards {
    /// Rather than be narrower, they stand in two rows.
    pub narrowest: f32,
    /// In one row, and in two.
    pub heights: [f32; 2],
}

pub fn show(ui: &mut Ui, view: &MatchView, cards: &Cards) {
    let (count, gap) = (view.scores.len().max(1), ui.spacing().item_spacing);
    let rows = 1 + usize::from(count > 2 && ui.available_width() < cards.narrowest * count as f32);
    let columns = count.div_ceil(rows);
    let step = vec2((ui.available_width() + gap.x) / columns as f32, cards.heights[rows - 1] + gap.y);
    let (_, all) = ui.allocate_space(step * vec2(columns as f32, rows as f32) - gap);
    for (place, score) in view.scores.iter().enumerate() {
        let corner = all.min + step * vec2((place % columns) as f32, (place / columns) as f32);
        card(ui, view, score, Rect::from_min_size(corner, step - gap));
    }
}

fn card(ui: &Ui, view: &MatchView, score: &Score, rect: Rect) {
    let (colors, painter) = (Colors::of(ui), ui.painter());
    let (fill, ink, edge) = if score.is_up {
        (colors.sunny, colors.on_sunny, Stroke::new(rect.height() / 24.0, colors.on_sunny))
    } else {
        (colors.card, colors.ink, colors.card_edge())
    };
    painter.rect(rect, rect.height() / 5.0, fill, edge, StrokeKind::Inside);

    let inner = rect.shrink(rect.height() / 24.0);
    let (face, rest) = inner.split_left_right_at_x(inner.left() + inner.height().min(0.36 * inner.width()));
    score.face.paint(painter, face);
    let (name, shelf) = rest.shrink2(vec2(2.0, 0.0)).split_top_bottom_at_fraction(0.52);
    widgets::fit_name(ui, name.expand2(vec2(0.0, 2.0)), &score.name, 32.0, ink, Align2::LEFT_CENTER);

    let step = (shelf.width() / f32::from(view.to_win)).min(1.25 * shelf.height());
    for slot in 0..view.to_win {
        let place = Rect::from_min_size(shelf.min + vec2(step * f32::from(slot), 0.0), vec2(step, shelf.height()));
        let won = slot < score.count;
        let grown = ui.ctx().animate_bool(egui::Id::unique(("token", score.player, slot)), won);
        if won {
            view.token.paint(painter, place.scale_from_center(2.0 - grown))
        } else {
            Icon::Paw(fill.lerp_to_gamma(ink, 0.25)).paint(painter, place)
        }
    }
    widgets::describe(ui, rect, ("score", score.player), &score.spoken);
}
