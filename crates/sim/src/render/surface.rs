//! Table tops: generated wood, stone and cloth, or a photograph, with cards lying on them.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use glam::{Vec2, Vec3};
use image::RgbImage;

use super::{Card, Crease, Room};
use crate::Random;
use crate::random::hsv;

#[derive(Clone)]
enum Pattern {
    Plain,
    Planks,
    Marble,
    Checks,
    Dots,
    Stripes,
    Tiles,
    /// A cloth or a play mat in many colours.
    Motley,
    Photo(Arc<RgbImage>),
}

#[derive(Clone)]
pub struct Surface {
    pattern: Pattern,
    pub base: Vec3,
    accent: Vec3,
    period_mm: f32,
    turn: Vec2,
    offset: Vec2,
    grain: f32,
    grain_mm: f32,
    /// From 0 to 1; each pattern reads it in its own way.
    quirk: f32,
    pub cards: Vec<Card>,
    pub creases: Vec<Crease>,
    /// Without one the table has no end.
    pub room: Option<Arc<Room>>,
    /// Another surface, beyond a straight edge: the floor, a mat or a sheet of paper. With a point on that edge.
    beyond: Option<(Box<Surface>, Vec2)>,
}

/// Every picture in a folder, for use as table tops.
pub fn read_photos(folder: &Path) -> Result<Vec<Arc<RgbImage>>> {
    let entries = folder.read_dir().with_context(|| format!("cannot read the folder {}", folder.display()))?;
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths.iter().filter_map(|path| Some(Arc::new(image::open(path).ok()?.into_rgb8()))).collect())
}

impl Surface {
    pub fn random(rng: &mut Random) -> Self {
        use Pattern::*;
        let pattern = rng.pick(&[Plain, Plain, Planks, Planks, Planks, Marble, Marble, Checks, Dots, Stripes, Tiles]);
        let base = if matches!(pattern, Planks) && rng.odds(0.75) { rng.wood() } else { rng.color() };
        let accent = match pattern {
            Planks if rng.odds(0.8) => base * rng.between(0.3, 0.85) * rng.tint(0.1),
            _ => base.lerp(rng.color(), rng.between(0.3, 1.0)),
        };
        Self {
            pattern,
            base,
            accent,
            period_mm: rng.scale(25.0, 160.0),
            turn: if rng.odds(0.4) { rng.pick(&[Vec2::X, Vec2::Y]) } else { rng.direction() },
            offset: rng.within(Vec2::splat(5000.0)),
            grain: rng.scale(0.01, 0.25),
            grain_mm: rng.scale(1.0, 5.0),
            quirk: rng.between(0.0, 1.0),
            cards: Vec::new(),
            creases: Vec::new(),
            room: None,
            beyond: None,
        }
    }

    /// More often a photograph, and sometimes busy or with an edge that passes within `reach_mm` of `near`.
    pub fn any(rng: &mut Random, photos: &[Arc<RgbImage>], near: Vec2, reach_mm: f32) -> Self {
        let one = |rng: &mut Random| {
            let mut surface = Self::random(rng);
            if !photos.is_empty() && rng.odds(0.42) {
                surface.pattern = Pattern::Photo(rng.pick(photos));
                surface.base = rng.tint(0.15) * rng.between(0.75, 1.3);
            } else if rng.odds(0.08) {
                surface.pattern = Pattern::Motley;
            }
            surface
        };
        let edge = |rng: &mut Random| (Box::new(one(rng)), near + rng.within(Vec2::splat(reach_mm)));
        Self { beyond: rng.odds(0.16).then(|| edge(rng)), ..one(rng) }
    }

    /// The usual colour around a place.
    pub fn color_near(&self, at: Vec2) -> Vec3 {
        (0..12).map(|step| self.color_at(at + Vec2::from_angle(2.4 * step as f32) * 6.0 * step as f32)).sum::<Vec3>()
            / 12.0
    }

    /// Pale wood, for the demo.
    pub fn birch(rng: &mut Random) -> Self {
        let base = Vec3::new(0.88, 0.79, 0.64);
        Self { pattern: Pattern::Planks, base, accent: base * 0.86, period_mm: 140.0, grain: 0.03, ..Self::random(rng) }
    }

    pub fn dimmed(self, brightness: f32) -> Self {
        Self { base: self.base * brightness, accent: self.accent * brightness, ..self }
    }

    pub(crate) fn color_at(&self, table_mm: Vec2) -> Vec3 {
        if let Some(color) = self.cards.iter().find_map(|card| card.color_at(table_mm)) {
            return color;
        }
        self.creases.iter().fold(self.pattern_at(table_mm), |color, crease| crease.over(color, table_mm))
    }

    fn pattern_at(&self, table_mm: Vec2) -> Vec3 {
        let at = self.turn.rotate(table_mm) + self.offset;
        if let Some((other, on_edge)) = &self.beyond {
            let past_mm = self.turn.rotate(table_mm - *on_edge).x;
            if past_mm > 0.0 {
                return other.color_at(table_mm) * (1.0 - 0.6 * self.quirk * (-past_mm / self.grain_mm).exp());
            }
        }
        let cell = at / self.period_mm;
        let from_line_mm = |v: f32| (v - v.round()).abs() * self.period_mm;
        let accent = match &self.pattern {
            Pattern::Photo(photo) => return self.base * sample_mirrored(photo, at * (0.5 + 1.5 * self.quirk)),
            Pattern::Motley => return self.motley(cell * (1.5 + 7.0 * self.quirk)),
            Pattern::Plain => 0.15 * clouds(cell * 0.3),
            Pattern::Planks => self.wood(at),
            Pattern::Marble => {
                let vein = (clouds(cell * 0.7) - 0.5).abs() * (12.0 + 60.0 * self.quirk);
                (1.0 - vein).max(0.0) * (2.0 * clouds(cell * 2.0 + 9.0) - 0.3) + 0.4 * clouds(cell * 3.0).powi(3)
            }
            Pattern::Checks => {
                let band = |v: f32| edge(from_line_mm(v) - self.period_mm / 4.0);
                let (x, y) = (band(cell.x), band(cell.y));
                if self.quirk < 0.6 { (x + y) / 2.0 } else { (x - y).abs() }
            }
            Pattern::Dots => edge(((cell - cell.round()).length() - 0.08 - 0.3 * self.quirk) * self.period_mm),
            Pattern::Stripes => edge(from_line_mm(cell.x) - self.period_mm * (0.02 + 0.25 * self.quirk)),
            Pattern::Tiles => {
                edge(from_line_mm(cell.x).min(from_line_mm(cell.y)) - 0.5 - 2.0 * self.quirk) + 0.3 * hash(cell.floor())
            }
        };
        self.base.lerp(self.accent, accent.clamp(0.0, 1.2))
            * (1.0 + 2.0 * self.grain * (noise(at / self.grain_mm) - 0.5))
    }

    /// Layers of blots and short strokes.
    fn motley(&self, at: Vec2) -> Vec3 {
        (0..5).fold(self.base, |color, layer| {
            let lot = |salt: f32| hash(self.offset + Vec2::new(layer as f32, salt));
            let stretched = Vec2::from_angle(6.3 * lot(0.0)).rotate(at) * Vec2::new(1.0, 1.0 + 3.0 * lot(1.0));
            let inside = ((clouds(stretched + 17.0 * layer as f32) - 0.62) * 30.0).clamp(0.0, 1.0);
            color.lerp(hsv(360.0 * lot(2.0), lot(3.0), 0.1 + 0.9 * lot(4.0)), inside)
        })
    }

    fn wood(&self, at: Vec2) -> f32 {
        let row = (at.y / self.period_mm).floor();
        let along = at.x / (self.period_mm * 6.0) + hash(Vec2::splat(row));
        let plank = hash(Vec2::new(along.floor(), row));
        let flow = clouds(Vec2::new(at.x / 260.0, at.y / 45.0) + plank * 50.0);
        let rings = (flow * (25.0 + 70.0 * self.quirk)).sin().abs().powi(5);
        let fibres = noise(Vec2::new(at.x / 40.0, at.y / 1.6));
        let knot = ((noise(at / 9.0 + 3.0) - 0.93) * 25.0).max(0.0);
        let seam_mm = (at.y - row * self.period_mm).min(along.rem_euclid(1.0) * self.period_mm * 6.0);
        0.3 * plank + 0.5 * rings * self.quirk + 0.35 * fibres + knot + edge(seam_mm - 4.0 * hash(self.offset) + 0.5)
    }
}

/// 1 inside a shape and 0 outside, given the distance out of it.
pub fn edge(outside_mm: f32) -> f32 {
    (0.5 - outside_mm).clamp(0.0, 1.0)
}

pub fn hash(cell: Vec2) -> f32 {
    let mixed = (cell.x as i32 as u32).wrapping_mul(0x9E37_79B1) ^ (cell.y as i32 as u32).wrapping_mul(0x85EB_CA77);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0xC2B2_AE3D) >> 8) as f32 / (1 << 24) as f32
}

pub(crate) fn noise(at: Vec2) -> f32 {
    let corner = at.floor();
    let part = at - corner;
    let part = part * part * (3.0 - 2.0 * part);
    let row = |y: f32| hash(corner + Vec2::new(0.0, y)) * (1.0 - part.x) + hash(corner + Vec2::new(1.0, y)) * part.x;
    row(0.0) * (1.0 - part.y) + row(1.0) * part.y
}

pub(crate) fn clouds(at: Vec2) -> f32 {
    0.57 * noise(at) + 0.28 * noise(at * 2.3) + 0.15 * noise(at * 5.9)
}

pub(crate) fn sample_mirrored(photo: &RgbImage, at: Vec2) -> Vec3 {
    let fold = |v: f32, size: u32| {
        let last = size as f32 - 1.001;
        (v.rem_euclid(2.0 * last) - last).abs()
    };
    image::imageops::interpolate_bilinear(photo, fold(at.x, photo.width()), fold(at.y, photo.height()))
        .map_or(Vec3::ZERO, |pixel| Vec3::from(pixel.0.map(f32::from)) / 255.0)
}
