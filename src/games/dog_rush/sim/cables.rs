//! A few cables or ropes on a desk, for measuring `trace`.

use std::sync::Arc;

use anyhow::Result;
use glam::{Vec2, Vec3};
use image::RgbImage;

use super::physics::{Build, Tangle};
use super::pieces::{centre_line, cord_paint, cord_solids};
use crate::sim::render::{Camera, Stage, Surface};
use crate::sim::{Chance, clutter};

const LENGTH_MM: f32 = 600.0;

pub struct Cables {
    pub image: RgbImage,
    /// Each stretch of cable from an end, or from where it comes into the picture, to the next.
    pub paths: Vec<Vec<Vec2>>,
    pub width_px: f32,
}

impl Cables {
    pub fn random(chance: &mut Chance, photos: &[Arc<RgbImage>]) -> Result<Self> {
        let (width_px, span_mm) = (chance.scale(3.0, 30.0), LENGTH_MM * chance.between(0.55, 1.0));
        let across = (width_px * chance.scale(50.0, 180.0)).clamp(480.0, 1600.0);
        let tilt = 35.0 * chance.between(0.0, 1.0).powi(2);
        let camera = Camera::new(chance, [across as u32, across as u32 * 3 / 4], span_mm, tilt);
        let radius_mm = width_px / camera.px_per_mm(Vec3::ZERO) / 2.0;
        let build = Build {
            length_mm: LENGTH_MM,
            cord_radius_mm: radius_mm,
            ball_radius_mm: radius_mm,
            dog_reach_mm: 1.0,
            dog_half_height_mm: 1.0,
            stiffness: chance.scale(0.06, 0.12),
            friction: chance.scale(0.15, 0.6),
        };
        let (count, spread) =
            (chance.pick(&[1, 2, 2, 3, 3]), Vec2::new(0.5, 0.36) * LENGTH_MM * chance.between(0.8, 1.5));
        let tangle = Tangle::held(chance, build, count, spread).settled();

        let (surface, are_alike) = (Surface::random(chance, photos), chance.odds(0.5));
        let (mut solids, mut paths, mut paint) = (Vec::new(), Vec::new(), cord_paint(chance, surface.base, radius_mm));
        for line in tangle.leads().map(centre_line) {
            cord_solids(&line, radius_mm, paint, &mut solids);
            paint = if are_alike { paint } else { cord_paint(chance, surface.base, radius_mm) };
            let stretches = line.split(|&point| !camera.sees(point, -0.5 * width_px));
            paths.extend(
                stretches.map(|stretch| stretch.iter().map(|&point| camera.project(point)).collect::<Vec<_>>()),
            );
        }
        paths.retain(|path| path.len() > 1);
        if chance.odds(0.3) {
            let at = chance.within(Vec2::splat(0.4 * span_mm));
            clutter::something(chance, at, &mut solids);
        }
        Ok(Self { image: Stage::random(chance, camera, &surface).photo(&solids, chance)?, paths, width_px })
    }
}
