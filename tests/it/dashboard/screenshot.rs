//! Paints a frame without a graphics card, so that a person can look at every screen.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use egui::epaint::{ImageData, Primitive, Vertex};
use egui::{Color32, ColorImage, Rect, TextureId, TexturesDelta, pos2};
use image::RgbImage;

/// kittest leaves this much around what it shows.
pub const MARGIN: f32 = 8.0;

#[derive(Clone, Default)]
pub struct Textures(Arc<Mutex<HashMap<TextureId, Arc<ColorImage>>>>);

impl egui_kittest::TestRenderer for Textures {
    fn handle_delta(&mut self, delta: &mut TexturesDelta) {
        let mut textures = self.0.lock().unwrap();
        for (id, changes) in &delta.set {
            for change in changes {
                let ImageData::Color(patch) = &change.image;
                let Some([left, top]) = change.pos else {
                    textures.insert(*id, patch.clone());
                    continue;
                };
                let whole = Arc::make_mut(textures.get_mut(id).unwrap());
                let width = whole.width();
                for (y, row) in patch.pixels().chunks(patch.width()).enumerate() {
                    whole.pixels_mut()[(top + y) * width + left..][..row.len()].copy_from_slice(row);
                }
            }
        }
        delta.clear();
    }
}

impl Textures {
    pub fn save_frame(&self, ctx: &egui::Context, output: &egui::FullOutput, path: &Path) {
        let (scale, textures) = (output.pixels_per_point, self.0.lock().unwrap());
        let size = (ctx.viewport_rect().size() * scale).round();
        let mut canvas = vec![ctx.global_style().visuals.panel_fill; (size.x * size.y) as usize];
        for clipped in ctx.tessellate(output.shapes.clone(), scale) {
            let Primitive::Mesh(mesh) = clipped.primitive else { continue };
            let clip = (clipped.clip_rect * scale).intersect(Rect::from_min_size(pos2(0.0, 0.0), size));
            for corners in mesh.indices.chunks(3) {
                let corner = |index: usize| mesh.vertices[corners[index] as usize];
                let triangle = [0, 1, 2].map(corner).map(|vertex| Vertex { pos: vertex.pos * scale, ..vertex });
                fill(&mut canvas, size.x as usize, clip, triangle, &textures[&mesh.texture_id]);
            }
        }
        let bytes = ColorImage::new([size.x as usize, size.y as usize], canvas).as_raw().to_vec();
        let picture = image::RgbaImage::from_raw(size.x as u32, size.y as u32, bytes).unwrap();
        let picture: RgbImage = image::DynamicImage::from(picture).into_rgb8();
        picture.save(path).unwrap();
    }
}

fn fill(canvas: &mut [Color32], width: usize, clip: Rect, [a, b, c]: [Vertex; 3], texture: &ColorImage) {
    let (ab, ac) = (b.pos - a.pos, c.pos - a.pos);
    let area = ab.x * ac.y - ab.y * ac.x;
    let is_flat = a.color.is_opaque() && [b, c].iter().all(|other| (other.color, other.uv) == (a.color, a.uv));
    let bounds = Rect::from_points(&[a.pos, b.pos, c.pos]).intersect(clip);
    for y in bounds.top().round() as usize..bounds.bottom().round() as usize {
        let (level, mut left, mut right) = (y as f32 + 0.5, f32::MAX, f32::MIN);
        for (from, to) in [(a.pos, b.pos), (b.pos, c.pos), (c.pos, a.pos)] {
            if (from.y < level) != (to.y < level) {
                let x = from.x + (to.x - from.x) * (level - from.y) / (to.y - from.y);
                (left, right) = (left.min(x), right.max(x));
            }
        }
        let span = left.max(clip.left()).round() as usize..right.min(clip.right()).round() as usize;
        let Some(row) = canvas[y * width..][..width].get_mut(span.clone()) else { continue };
        if is_flat {
            row.fill(a.color);
            continue;
        }
        for (x, pixel) in span.zip(row) {
            let (dx, dy) = (x as f32 + 0.5 - a.pos.x, level - a.pos.y);
            let (to_b, to_c) = ((dx * ac.y - dy * ac.x) / area, (ab.x * dy - ab.y * dx) / area);
            let uv = a.uv + (b.uv - a.uv) * to_b + (c.uv - a.uv) * to_c;
            let texel = |along: f32, size: usize| ((along * size as f32) as usize).min(size - 1);
            let tint = a.color.lerp_to_gamma(b.color, to_b / (1.0 - to_c).max(1e-6)).lerp_to_gamma(c.color, to_c);
            *pixel = pixel.blend(tint * texture[(texel(uv.x, texture.width()), texel(uv.y, texture.height()))]);
        }
    }
}
