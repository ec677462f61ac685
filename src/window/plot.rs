//! A small line plot of one figure from match to match.

use egui::{Align2, FontId, Rect, Stroke, Ui, pos2, vec2};

use super::theme::Colors;
use super::widgets;

/// The scale runs from 0 to `top`. `format` writes a value with its unit.
pub fn show(ui: &mut Ui, title: &str, values: &[f64], top: f64, format: fn(f64) -> String) {
    let Some(&latest) = values.last() else { return };
    let (id, whole) = ui.allocate_space(vec2(ui.available_width(), 104.0));
    let (colors, painter, font) = (Colors::of(ui), ui.painter(), FontId::proportional(15.0));
    painter.text(whole.min, Align2::LEFT_TOP, title, font.clone(), colors.ink);
    let frame = Rect::from_min_max(whole.min + vec2(56.0, 32.0), whole.max - vec2(64.0, 10.0));
    for (value, y) in [(top, frame.top()), (0.0, frame.bottom())] {
        painter.hline(frame.x_range(), y, Stroke::new(1.0, colors.edge));
        painter.text(pos2(frame.left() - 8.0, y), Align2::RIGHT_CENTER, format(value), font.clone(), colors.soft_ink);
    }
    let across = |index: usize| if values.len() == 1 { 1.0 } else { index as f32 / (values.len() - 1) as f32 };
    let place =
        |index: usize, value: f64| frame.lerp_inside(vec2(across(index), 1.0 - (value / top).clamp(0.0, 1.0) as f32));
    let points: Vec<_> = values.iter().enumerate().map(|(index, &value)| place(index, value)).collect();
    painter.line(points.clone(), Stroke::new(3.0, colors.accent));
    for &point in &points {
        painter.circle_filled(point, 5.0, colors.accent);
    }
    let beside_last = place(values.len() - 1, latest) + vec2(10.0, 0.0);
    painter.text(beside_last, Align2::LEFT_CENTER, format(latest), font, colors.ink);
    widgets::describe(ui, whole, id, &screens::form::plot_in_words(title, values, format));
}
