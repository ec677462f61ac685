//! The one thing to know just now, as a large picture with a few words under it.

use egui::{Align2, Id, Rect, Ui, Vec2, vec2};

use super::cast::Cast;
use crate::engine::session::Board;
use crate::ui::art::{self, Icon};
use crate::ui::theme::{Colors, motion_allowed};
use crate::ui::{GameScreen, Shell, widgets};

const ENTRANCE_S: f32 = 0.6;
const CONFETTI_S: f32 = 6.0;

#[derive(Default)]
pub struct Tableau {
    /// Side by side, each with a smaller sign at its corner.
    pub figures: Vec<(Icon, Option<Icon>)>,
    /// A smaller row under them.
    pub extras: Vec<(Icon, Option<Icon>)>,
    pub headline: String,
    pub detail: String,
}

pub fn show<G: GameScreen>(ui: &Ui, shell: &Shell, cast: &Cast<G>, room: Rect) {
    let board = cast.board;
    let tableau = match board.winner {
        Some(winner) => Tableau {
            figures: vec![(Icon::Player(winner), Some(Icon::Crown))],
            headline: shell.about("won", cast.name(winner)),
            ..Tableau::default()
        },
        _ if board.ended && board.interruption.is_none() => {
            Tableau { figures: vec![(Icon::Referee, None)], headline: shell.text("video-ended"), ..Tableau::default() }
        }
        _ if board.paused => {
            Tableau { figures: vec![(Icon::Pause, None)], headline: shell.text("paused"), ..Tableau::default() }
        }
        None => G::tableau(shell, cast),
    };
    let colors = Colors::of(ui);
    let age_s = age_s(ui, &tableau.headline, if board.winner.is_some() { CONFETTI_S } else { ENTRANCE_S });
    let (pictures, words) = if room.width() > 2.0 * room.height() {
        room.split_left_right_at_fraction(0.4)
    } else {
        room.split_top_bottom_at_fraction(if tableau.detail.is_empty() { 0.7 } else { 0.64 })
    };
    let (headline, detail) = words.split_top_bottom_at_fraction(if tableau.detail.is_empty() { 1.0 } else { 0.58 });
    if board.winner.is_some() {
        art::confetti(ui.painter(), pictures, age_s.min(CONFETTI_S) / 3.0);
    }
    let (figures, extras) = pictures.split_top_bottom_at_fraction(if tableau.extras.is_empty() { 1.0 } else { 0.52 });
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

/// How long this headline has stood. The window is redrawn until that is `lively_s`.
fn age_s(ui: &Ui, headline: &str, lively_s: f32) -> f32 {
    let (now, id) = (ui.input(|input| input.time), Id::unique(headline));
    let since = ui.ctx().data_mut(|data| {
        let shown = data.get_temp_mut_or(Id::unique("headline"), (id, now));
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

/// What the winner collected, for the pane that has no picture to show.
pub fn podium<G: GameScreen>(ui: &Ui, board: &Board<G>, room: Rect) {
    let won = board.winner.and_then(|winner| board.players.get(winner)).map_or(0, |winner| winner.score);
    art::confetti(ui.painter(), room, 0.0);
    let (top, bottom) = room.split_top_bottom_at_fraction(0.6);
    Icon::Referee.paint(ui.painter(), top.shrink(8.0));
    row(ui, bottom.shrink(12.0), &vec![(G::TOKEN, None); won.into()], 0.0);
}
