//! Each player's pug, name and winnings.

use egui::{Align2, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::engine::session::Board;
use crate::ui::art::Icon;
use crate::ui::theme::Colors;
use crate::ui::{GameScreen, Shell, widgets};

/// Everyone in one row, so that the cards never push the rest off the screen.
pub fn show<G: GameScreen>(ui: &mut Ui, shell: &Shell, board: &Board<G>, height: f32) {
    let present: Vec<usize> = (0..board.players.len()).filter(|&player| board.players[player].present).collect();
    let gap = ui.spacing().item_spacing.x;
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), height));
    let step = (row.width() + gap) / present.len().max(1) as f32;
    for (column, &player) in present.iter().enumerate() {
        let place = Rect::from_min_size(row.min + vec2(step * column as f32, 0.0), vec2(step - gap, height));
        card(ui, shell, board, player, place);
    }
}

fn card<G: GameScreen>(ui: &Ui, shell: &Shell, board: &Board<G>, number: usize, rect: Rect) {
    let (player, colors, painter) = (&board.players[number], Colors::of(ui), ui.painter());
    let (fill, ink, edge) = if board.winner.unwrap_or(board.turn) == number {
        (colors.sunny, colors.on_sunny, Stroke::new(rect.height() / 24.0, colors.on_sunny))
    } else {
        (colors.card, colors.ink, colors.card_edge())
    };
    painter.rect(rect, rect.height() / 5.0, fill, edge, StrokeKind::Inside);

    let inner = rect.shrink(rect.height() / 12.0);
    let (top, bottom) = inner.split_top_bottom_at_fraction(0.5);
    let is_long = rect.width() > 2.9 * rect.height();
    let face = Rect::from_min_size(inner.min, Vec2::splat(if is_long { inner.height() } else { 1.1 * top.height() }));
    Icon::Player(number).paint(painter, face);
    let name = top.with_min_x(face.right() + rect.height() / 20.0);
    widgets::fit_name(ui, name, &player.name, 32.0, ink, Align2::LEFT_CENTER);

    let shelf = if is_long { bottom.with_min_x(name.left()) } else { bottom };
    let step = (shelf.width() / f32::from(G::TO_WIN)).min(1.25 * shelf.height());
    for slot in 0..G::TO_WIN {
        let place = Rect::from_min_size(shelf.min + vec2(step * f32::from(slot), 0.0), vec2(step, shelf.height()));
        let won = slot < player.score;
        let grown = ui.ctx().animate_bool(egui::Id::unique(("token", number, slot)), won);
        if won {
            G::TOKEN.paint(painter, place.scale_from_center(2.0 - grown))
        } else {
            Icon::Paw(fill.lerp_to_gamma(ink, 0.25)).paint(painter, place)
        }
    }
    let said = shell.fill(G::SCORE, &[("player", player.name.as_str().into()), ("count", player.score.into())]);
    widgets::describe(ui, rect, ("score", number), &said);
}
