//! Table tops: generated wood, stone and cloth, or a photograph, with cards lying on them.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use glam::{Vec2, Vec3};
use image::RgbImage;

use crate::sim::Chance;

#[derive(Clone)]
enum Pattern {
    Plain,
    Planks,
    Marble,
    Checks,
    Dots,
    Stripes,
    Tiles,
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
}

/// A printed card with six spaces.
#[derive(Clone)]
pub struct Card {
    pub centre: Vec2,
    pub along: Vec2,
    pub half_size: Vec2,
    pub paper: Vec3,
    pub ink: Vec3,
}

/// Every picture in a folder, for use as table tops.
pub fn read_photos(folder: &Path) -> Result<Vec<Arc<RgbImage>>> {
    let entries = folder.read_dir().with_context(|| format!("cannot read the folder {}", folder.display()))?;
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths.iter().filter_map(|path| Some(Arc::new(image::open(path).ok()?.into_rgb8()))).collect())
}

impl Surface {
    pub fn random(chance: &mut Chance, photos: &[Arc<RgbImage>]) -> Self {
        use Pattern::*;
        let mut pattern =
            chance.pick(&[Plain, Plain, Planks, Planks, Planks, Marble, Marble, Checks, Dots, Stripes, Tiles]);
        let mut base = if matches!(pattern, Planks) && chance.odds(0.75) { chance.wood() } else { chance.color() };
        if !photos.is_empty() && chance.odds(0.3) {
            pattern = Photo(chance.pick(photos));
            base = chance.tint(0.2) * chance.between(0.7, 1.2);
        }
        let accent = match pattern {
            Planks if chance.odds(0.8) => base * chance.between(0.3, 0.85) * chance.tint(0.1),
            _ => base.lerp(chance.color(), chance.between(0.3, 1.0)),
        };
        Self {
            pattern,
            base,
            accent,
            period_mm: chance.scale(25.0, 160.0),
            turn: if chance.odds(0.4) { chance.pick(&[Vec2::X, Vec2::Y]) } else { chance.direction() },
            offset: chance.within(Vec2::splat(5000.0)),
            grain: chance.scale(0.01, 0.25),
            grain_mm: chance.scale(1.0, 5.0),
            quirk: chance.between(0.0, 1.0),
            cards: Vec::new(),
        }
    }

    /// Pale wood, for the demo.
    pub fn birch(chance: &mut Chance) -> Self {
        let base = Vec3::new(0.88, 0.79, 0.64);
        Self {
            pattern: Pattern::Planks,
            base,
            accent: base * 0.86,
            period_mm: 140.0,
            grain: 0.03,
            ..Self::random(chance, &[])
        }
    }

    pub fn dimmed(self, brightness: f32) -> Self {
        Self { base: self.base * brightness, accent: self.accent * brightness, ..self }
    }

    pub fn color_at(&self, table_mm: Vec2) -> Vec3 {
        if let Some(color) = self.cards.iter().find_map(|card| card.color_at(table_mm)) {
            return color;
        }
        let at = self.turn.rotate(table_mm) + self.offset;
        let cell = at / self.period_mm;
        let from_line_mm = |v: f32| (v - v.round()).abs() * self.period_mm;
        let accent = match &self.pattern {
            Pattern::Photo(photo) => return self.base * sample_mirrored(photo, at * (0.5 + 1.5 * self.quirk)),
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

impl Card {
    /// The middle of one of the six spaces.
    pub fn space(&self, index: usize) -> Vec2 {
        let local = Vec2::new((index % 3) as f32 * 0.64 - 0.64, (index / 3) as f32 - 0.5) * self.half_size;
        self.centre + self.along.rotate(local)
    }

    fn color_at(&self, table_mm: Vec2) -> Option<Vec3> {
        let from_centre = table_mm - self.centre;
        let local = Vec2::new(from_centre.dot(self.along), from_centre.dot(self.along.perp()));
        if local.abs().cmpgt(self.half_size).any() {
            return None;
        }
        let from_space = (0..6).map(|index| self.space(index).distance(table_mm)).fold(f32::MAX, f32::min);
        let radius = self.half_size.y * 0.38;
        let flower = local / 11.0;
        let lot = hash(flower.round());
        Some(if from_space < radius * 0.45 && noise(local / 5.0) > 0.5 {
            Vec3::splat(0.95)
        } else if from_space > radius && lot < 0.2 && flower.distance(flower.round()) < 0.15 + lot {
            crate::sim::chance::hsv(lot * 36000.0, 0.85, 0.9)
        } else {
            self.paper.lerp(self.ink, edge(from_space - radius)) * (0.92 + 0.16 * noise(local / 2.0))
        })
    }
}

/// 1 inside a shape and 0 outside, given the distance out of it.
fn edge(outside_mm: f32) -> f32 {
    (0.5 - outside_mm).clamp(0.0, 1.0)
}

fn hash(cell: Vec2) -> f32 {
    let mixed = (cell.x as i32 as u32).wrapping_mul(0x9E37_79B1) ^ (cell.y as i32 as u32).wrapping_mul(0x85EB_CA77);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0xC2B2_AE3D) >> 8) as f32 / (1 << 24) as f32
}

pub fn noise(at: Vec2) -> f32 {
    let corner = at.floor();
    let part = at - corner;
    let part = part * part * (3.0 - 2.0 * part);
    let row = |y: f32| hash(corner + Vec2::new(0.0, y)) * (1.0 - part.x) + hash(corner + Vec2::new(1.0, y)) * part.x;
    row(0.0) * (1.0 - part.y) + row(1.0) * part.y
}

fn clouds(at: Vec2) -> f32 {
    0.57 * noise(at) + 0.28 * noise(at * 2.3) + 0.15 * noise(at * 5.9)
}

fn sample_mirrored(photo: &RgbImage, at: Vec2) -> Vec3 {
    let fold = |v: f32, size: u32| {
        let last = size as f32 - 1.001;
        (v.rem_euclid(2.0 * last) - last).abs()
    };
    image::imageops::interpolate_bilinear(photo, fold(at.x, photo.width()), fold(at.y, photo.height()))
        .map_or(Vec3::ZERO, |pixel| Vec3::from(pixel.0.map(f32::from)) / 255.0)
}
