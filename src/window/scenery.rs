//! What lies behind the characters.

use std::f32::consts::TAU;

use egui::{Color32, CornerRadius, Mesh, Painter, Rect, Vec2, vec2};
use rules::Color;
use screens::art::pen::{Pen, disc, sausage};
use screens::art::{Paint, pieces, star};

use super::canvas::Sheet;

/// Sky, clouds, bushes and grass.
pub type Park = [Color32; 4];

pub fn paw_prints(painter: &Painter, rect: Rect, color: Color32) {
    const SPACING: f32 = 150.0;
    let sheet = Sheet(painter);
    for row in 0..=(rect.height() / SPACING) as i32 {
        for column in 0..=(rect.width() / SPACING) as i32 {
            let at = rect.min + SPACING * vec2(column as f32 + 0.2 + 0.5 * (row % 2) as f32, row as f32 + 0.25);
            let pen = Pen::new(&sheet, Rect::from_center_size(at, Vec2::splat(52.0)));
            pieces::paw(pen.turned(((row * 7 + column * 3) % 5 - 2) as f32 * 0.35), color);
        }
    }
}

pub fn park(painter: &Painter, rect: Rect, [sky, cloud, bush, grass]: Park) {
    let (painter, size) = (painter.with_clip_rect(rect), 0.3 * rect.size().min_elem());
    let sheet = Sheet(&painter);
    let pen = |x, y| Pen::new(&sheet, Rect::from_center_size(rect.lerp_inside(vec2(x, y)), Vec2::splat(size)));
    painter.rect_filled(rect, 12, sky);
    let puff = [sausage((14.0, 62.0), (86.0, 62.0), 13.0), disc(38.0, 48.0, 20.0), disc(62.0, 50.0, 16.0)];
    for (x, y, color) in
        [(0.12, 0.16, cloud), (0.88, 0.24, cloud), (0.1, 0.69, bush), (0.2, 0.72, bush), (0.9, 0.7, bush)]
    {
        pen(x, y).flat(&puff, color);
    }
    let lawn = rect.split_top_bottom_at_fraction(0.74).1;
    painter.rect_filled(lawn, CornerRadius { sw: 12, se: 12, ..CornerRadius::ZERO }, grass);
}

/// Rays of two colours from the middle.
pub fn sunburst(painter: &Painter, rect: Rect, colors: [Color32; 2], angle: f32) {
    const RAYS: u32 = 24;
    let tip = |ray: u32| rect.center() + rect.size().length() * Vec2::angled(angle + TAU * ray as f32 / RAYS as f32);
    let mut mesh = Mesh::default();
    for ray in 0..RAYS {
        for corner in [rect.center(), tip(ray), tip(ray + 1)] {
            mesh.colored_vertex(corner, colors[ray as usize % 2]);
        }
        mesh.add_triangle(3 * ray, 3 * ray + 1, 3 * ray + 2);
    }
    painter.add(mesh);
}

/// Stars of six colours, `fallen` of the way down `rect` from where they start.
pub fn confetti(painter: &Painter, rect: Rect, fallen: f32) {
    let (sheet, colors) = (Sheet(painter), ["yellow", "blue", "red", "green", "pink", "purple"].map(Color::new));
    for (index, color) in colors.iter().cycle().take(48).enumerate() {
        // Golden steps across and square steps down scatter without clumps or rows.
        let [across, down] = [0.618_034 * index as f32, 0.414_214 * (index * index) as f32].map(f32::fract);
        let at = rect.lerp_inside(vec2(across, (down + fallen * (0.6 + across)).fract()));
        let size = (0.03 + 0.01 * (index % 4) as f32) * rect.size().min_elem();
        let pen = Pen::new(&sheet, Rect::from_center_size(at, Vec2::splat(size))).turned(6.0 * (down + fallen));
        pen.flat(&star(), Paint::of(color, &[]).fill);
    }
}
