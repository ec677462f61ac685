//! A question's answers, as a grid of tiles that fills the room.

use super::taps;
use egui::{Align2, Rect, Ui, vec2};
use screens::form::Tile;
use screens::play::view::Handle;
use screens::prompt::Prompt;

use super::theme::Colors;
use super::widgets;

const GAP: f32 = 6.0;

pub fn show(ui: &mut Ui, prompt: &Prompt<Handle>, rect: Rect) -> Option<Handle> {
    let (title, grid) = rect.split_top_bottom_at_y(rect.top() + (0.2 * rect.height()).clamp(24.0, 64.0));
    widgets::fit_text(
        ui,
        title.with_max_y(title.bottom() - GAP / 2.0),
        &prompt.text,
        28.0,
        Colors::of(ui).ink,
        Align2::CENTER_CENTER,
    );
    widgets::describe(ui, title, ("prompt", ui.layer_id()), &prompt.text);

    let count = prompt.offers.len();
    let cell = |columns: usize| (grid.size() + vec2(GAP, GAP)) / vec2(columns as f32, count.div_ceil(columns) as f32);
    // Of equal grids the last is taken, which has the most even rows.
    let columns = (1..=count).rev().max_by(|&a, &b| cell(a).min_elem().total_cmp(&cell(b).min_elem()))?;
    let cell = cell(columns).min(vec2(190.0, 170.0));
    let top = grid.center().y - (count.div_ceil(columns) as f32 * cell.y - GAP) / 2.0;
    let mut chosen = None;
    for (index, offer) in prompt.offers.iter().enumerate() {
        let (row, column) = (index / columns, index % columns);
        let left = grid.center().x - ((count - row * columns).min(columns) as f32 * cell.x - GAP) / 2.0;
        let corner = egui::pos2(left, top) + cell * vec2(column as f32, row as f32);
        let place = Rect::from_min_size(corner, cell - vec2(GAP, GAP));
        let tile = Tile { key: Some(index + 1).filter(|&digit| digit <= 9), ..Tile::new(&offer.icon, &offer.label) };
        let clicked = widgets::within(ui, place, &format!("offer {index}"), |ui| {
            taps::pressed(&widgets::tile(ui, &tile, place.size()), &format!("{} {}", prompt.text, offer.label))
        });
        if clicked {
            chosen = Some(offer.action);
        }
    }
    chosen
}
