//! A small renderer: solids on a lit table, seen by a webcam.

mod camera;
mod card;
mod crease;
mod die_print;
mod print;
mod raster;
mod room;
mod solid;
mod surface;
mod webcam;

use std::sync::Arc;

use anyhow::Result;
pub use camera::Camera;
pub use card::Card;
pub use crease::Crease;
pub use die_print::{DiePrint, Motif};
use glam::{Vec2, Vec3};
use image::{GrayImage, RgbImage};
pub use print::Print;
pub use raster::{each_in_box, each_in_capsule};
pub use room::Room;
pub use solid::{Form, Paint, Part, Solid};
pub use surface::{Surface, read_photos};
use vision::pixels;
pub use webcam::Webcam;

use super::Random;
use super::hand::{self, Arm};
use super::person::Person;

/// Things higher than this cast a wide, soft shadow on the pieces as well as the table.
const HIGH_MM: f32 = 32.0;

#[derive(Clone)]
pub struct Lamp {
    towards: Vec3,
    /// The share of the light that comes from the lamp, and so casts shadows.
    pub direct: f32,
    /// How much of each colour a shadow takes away, since the lamp and the room differ in colour.
    pub shade_tint: Vec3,
    softness: f32,
    /// The depth and seed of broad patches of shade, and how sharp their edges are.
    pub patches: (f32, Vec2, f32),
}

impl Lamp {
    pub fn random(rng: &mut Random) -> Self {
        Self {
            towards: (rng.direction() * rng.between(0.1, 1.1)).extend(1.0).normalize(),
            direct: rng.between(0.15, 0.6),
            shade_tint: Vec3::ONE,
            softness: rng.scale(0.35, 2.0),
            patches: (rng.scale(0.05, 0.5), rng.within(Vec2::splat(99.0)), rng.scale(1.0, 15.0)),
        }
    }

    fn shade(&self, paint: Paint, normal: Vec3, to_eye: Vec3) -> Vec3 {
        let normal = normal.normalize_or(Vec3::Z);
        let normal = (normal + Vec3::Z * (6.0 * paint.flatness * normal.z.max(0.0))).normalize();
        let lit = (1.0 - self.direct) * (0.68 + 0.32 * normal.z)
            + self.direct * (normal.dot(self.towards) / self.towards.z).clamp(0.0, 1.15);
        paint.color * lit + paint.gloss * normal.dot((self.towards + to_eye).normalize()).max(0.0).powi(32)
    }

    fn falling_on(&self, table_mm: Vec2) -> f32 {
        let (depth, seed, sharpness) = self.patches;
        1.0 - depth * (0.5 + sharpness * (surface::noise(table_mm / 600.0 + seed) - 0.55)).clamp(0.0, 1.0)
    }
}

/// A table, its light and the camera over it.
#[derive(Clone)]
pub struct Stage {
    pub camera: Camera,
    pub light: Lamp,
    pub webcam: Webcam,
    /// Those who sit in view, if the camera is at the table's edge.
    pub people: Vec<Person>,
    backdrop: Arc<Vec<Backdrop>>,
}

/// What a pixel shows when there is nothing on the table.
#[derive(Clone, Copy)]
struct Backdrop {
    color: Vec3,
    light: f32,
    /// Beyond this the table hides whoever sits behind it.
    depth: f32,
}

pub struct Shot {
    pub image: RgbImage,
    pub parts: Vec<Part>,
}

impl Stage {
    pub fn new(camera: Camera, surface: &Surface, light: Lamp, webcam: Webcam) -> Self {
        let mut backdrop = Vec::new();
        each_in_box(camera.size(), Vec2::ZERO, camera.size(), |_, pixel| {
            let at = camera.on_table(pixel);
            let on_table = |shade: f32, depth: f32| Backdrop {
                color: surface.color_at(at) * shade,
                light: light.falling_on(at),
                depth,
            };
            backdrop.push(match surface.room.as_ref().map(|room| (room, room.shade_on_table(at))) {
                None => on_table(1.0, f32::MAX),
                Some((_, Some(shade))) => on_table(shade, camera.depth(at.extend(0.0)) + 10.0),
                Some((room, None)) => {
                    Backdrop { color: room.color_along(&camera, camera.ray(pixel)), light: 1.0, depth: f32::MAX }
                }
            });
        });
        Self { camera, light, webcam, people: Vec::new(), backdrop: Arc::new(backdrop) }
    }

    pub fn random(rng: &mut Random, camera: Camera, surface: &Surface) -> Self {
        let mut stage = Self::new(camera, surface, Lamp::random(rng), Webcam::random(rng));
        // Automatic exposure makes up for part of a dark table or a dim room.
        let mean = stage.backdrop.iter().map(|it| it.color.max_element() * it.light).sum::<f32>()
            / stage.backdrop.len() as f32;
        stage.webcam.gain *= (0.62 / mean.max(0.2)).powf(rng.between(0.1, 0.35));
        stage
    }

    /// The same with any camera's way of sharpening and colouring, and often too much light.
    pub fn any(rng: &mut Random, camera: Camera, surface: &Surface) -> Self {
        let mut stage = Self::random(rng, camera, surface);
        stage.webcam.sharpening = if rng.odds(0.35) { rng.between(0.2, 1.0) } else { 0.0 };
        stage.webcam.saturation = rng.scale(0.8, 1.15);
        stage.webcam.gain *= if rng.odds(0.15) { rng.between(1.1, 1.45) } else { 1.0 };
        stage
    }

    /// An ordinary, evenly lit room and a fair camera, for the demo.
    pub fn homely(rng: &mut Random, camera: Camera, surface: &Surface) -> Self {
        let light = Lamp { direct: 0.3, patches: (0.08, Vec2::ZERO, 1.0), ..Lamp::random(rng) };
        Self::new(camera, surface, light, Webcam::fair(rng))
    }

    /// The playing arm of whoever sits in this direction. If nobody is in view, a new one from beyond the picture.
    pub fn arm_from(&self, rng: &mut Random, number: u8, direction: Vec2) -> Arm {
        match self.people.iter().max_by(|a, b| a.bearing.dot(direction).total_cmp(&b.bearing.dot(direction))) {
            Some(person) => person.arms[0].clone(),
            None => Arm::random(rng, number, hand::edge_towards(&self.camera, direction)),
        }
    }

    pub fn shoot(&self, solids: &[Solid], rng: &mut Random) -> Result<Shot> {
        self.shoot_shaded(solids, &[], rng)
    }

    /// A single picture, for which exposure and white balance are chosen afresh.
    pub fn photo(&self, solids: &[Solid], rng: &mut Random) -> Result<RgbImage> {
        Ok(self.labelled_photo(solids, rng)?.image)
    }

    pub fn labelled_photo(&self, solids: &[Solid], rng: &mut Random) -> Result<Shot> {
        let mut solids = solids.to_vec();
        self.people.iter().for_each(|person| person.at_ease(rng, &mut solids));
        Self { webcam: self.webcam.drifted(rng, 0.1), ..self.clone() }.shoot(&solids, rng)
    }

    /// `unseen` solids are out of the picture, but their shadows fall in it.
    pub fn shoot_shaded(&self, solids: &[Solid], unseen: &[Solid], rng: &mut Random) -> Result<Shot> {
        let mut canvas = raster::Canvas::new(&self.camera, &self.light, self.backdrop.iter().map(|it| it.depth));
        solids.iter().for_each(|solid| canvas.draw(solid));
        let is_high = |solid: &&Solid| solid.outline().0.iter().any(|end| end.z > HIGH_MM);
        let near = self.shadow(solids.iter().filter(|solid| !is_high(solid)), 1.5)?;
        let far = self.shadow(solids.iter().filter(is_high).chain(unseen), 9.0)?;

        let mut image = RgbImage::new(self.camera.width, self.camera.height);
        let mut parts = Vec::with_capacity(self.backdrop.len());
        let (darkest, gain) = (self.light.shade_tint * self.light.direct / 255.0, self.webcam.gain * 255.0);
        for (index, pixel) in image.pixels_mut().enumerate() {
            let (near, far) = (near.as_raw()[index], far.as_raw()[index]);
            let Backdrop { color: table, light, .. } = self.backdrop[index];
            let lit = |fragment: &raster::Fragment| match fragment.part {
                Part::Arm(_) | Part::Body => fragment.color,
                _ => fragment.color * (1.0 - 0.7 * darkest * f32::from(far)),
            };
            let (filled, edge) = (&canvas.filled[index], &canvas.edges[index]);
            let mut color =
                if filled.cover > 0.0 { lit(filled) } else { table * (1.0 - darkest * f32::from(near.max(far))) };
            let mut part = filled.part;
            if edge.depth < filled.depth {
                color = color.lerp(lit(edge), edge.cover);
                part = if edge.cover > 0.5 { edge.part } else { part };
            }
            pixel.0 = (color * light * gain).to_array().map(|level| level as u8);
            parts.push(part);
        }
        Ok(Shot { image: self.webcam.capture(&image, rng)?, parts })
    }

    fn shadow<'a>(&self, solids: impl Iterator<Item = &'a Solid>, blur_mm: f32) -> Result<GrayImage> {
        let camera = &self.camera;
        let mut mask = GrayImage::new(camera.width, camera.height);
        let levels: &mut [u8] = &mut mask;
        for (ends, radii) in solids.map(Solid::outline) {
            let fallen = ends.map(|end| end - self.light.towards * end.z / self.light.towards.z);
            if !fallen.iter().all(|&end| camera.has_in_front(end, 0.0)) {
                continue;
            }
            let radii = [0, 1].map(|end| 1.1 * radii[end] * camera.px_per_mm(fallen[end]));
            each_in_capsule(camera.size(), fallen.map(|end| camera.project(end)), radii, |index, _, _, cover| {
                levels[index] = levels[index].max((cover * 255.0) as u8);
            });
        }
        let side = (3.0 * blur_mm * self.light.softness * camera.px_per_mm(Vec3::ZERO)) as i32 | 1;
        pixels::box_blur(&pixels::box_blur(&mask, side)?, side)
    }
}
