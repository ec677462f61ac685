//! Each player's pug, name and winnings.

use egui::{Align2, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::dashboard::art::Icon;
use crate::dashboard::theme::Colors;
use crate::dashboard::{Shell, widgets};
use crate::rules::{GameKind, dog_rush, tongues_out};
use crate::session::Snapshot;

const HEIGHT: f32 = 96.0;
const NARROWEST: f32 = 150.0;

pub fn show(ui: &mut Ui, shell: &Shell, snapshot: &Snapshot) {
    let present: Vec<usize> = (0..snapshot.players.len()).filter(|&player| snapshot.players[player].present).collect();
    let gap = ui.spacing().item_spacing.x;
    let most = ((ui.available_width() + gap) / (NARROWEST + gap)).max(1.0) as usize;
    let columns = present.len().div_ceil(present.len().div_ceil(most).max(1)).max(1);
    for players in present.chunks(columns) {
        let (_, row) = ui.allocate_space(vec2(ui.available_width(), HEIGHT));
        let step = (row.width() + gap) / columns as f32;
        for (column, &player) in players.iter().enumerate() {
            let place = Rect::from_min_size(row.min + vec2(step * column as f32, 0.0), vec2(step - gap, HEIGHT));
            card(ui, shell, snapshot, player, place);
        }
    }
}

fn card(ui: &Ui, shell: &Shell, snapshot: &Snapshot, number: usize, rect: Rect) {
    let (player, colors, painter) = (&snapshot.players[number], Colors::of(ui), ui.painter());
    let lit = snapshot.winner.unwrap_or(snapshot.turn) == number;
    let inner = widgets::paint_card(ui, rect).expand(4.0);
    if lit {
        painter.rect(rect, widgets::ROUNDING, colors.sunny, Stroke::new(4.0, colors.on_sunny), StrokeKind::Inside);
    }
    let ink = if lit { colors.on_sunny } else { colors.ink };

    let (top, bottom) = inner.split_top_bottom_at_fraction(0.48);
    let roomy = rect.width() > 280.0;
    let face = Rect::from_min_size(inner.min, Vec2::splat(if roomy { inner.height() } else { top.height() + 4.0 }));
    Icon::Player(number).paint(painter, face);
    let name = top.with_min_x(face.right() + 6.0);
    widgets::fit_text(ui, name, &player.name, 32.0, ink, Align2::LEFT_CENTER);

    let game = snapshot.setup.game;
    let (to_win, id) =
        if game == GameKind::DogRush { (dog_rush::BONES_TO_WIN, "bones") } else { (tongues_out::PUGS_TO_WIN, "pugs") };
    let shelf = if roomy { bottom.with_min_x(name.left()) } else { bottom };
    let step = (shelf.width() / f32::from(to_win)).min(1.25 * shelf.height());
    for slot in 0..to_win {
        let place = Rect::from_min_size(shelf.min + vec2(step * f32::from(slot), 0.0), vec2(step, shelf.height()));
        let won = slot < player.score;
        let grown = ui.ctx().animate_bool(egui::Id::unique(("token", number, slot)), won);
        let empty = Icon::Paw((if lit { colors.sunny } else { colors.card }).lerp_to_gamma(ink, 0.25));
        if won {
            Icon::token(game).paint(painter, place.scale_from_center(2.0 - grown))
        } else {
            empty.paint(painter, place)
        }
    }
    let said = shell.fill(id, &[("player", player.name.as_str().into()), ("count", player.score.into())]);
    widgets::describe(ui, rect, ("score", number), &said);
}
