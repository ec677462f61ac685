//! A few cables or ropes on a desk, for measuring `trace`.

use std::sync::Arc;

use anyhow::Result;
use glam::{Vec2, Vec3};
use image::RgbImage;
use sim::render::{Camera, Crease, Paint, Part, Solid, Stage, Surface};
use sim::{Random, clutter};

use super::physics::{Build, Ropes};
use super::pieces::{any_cord_paint, centre_line, cord_solids};

const LENGTH_MM: f32 = 600.0;

pub struct Cables {
    pub image: RgbImage,
    /// Each stretch of cable from an end, or from where it comes into the picture, to the next.
    pub paths: Vec<Vec<Vec2>>,
    pub width_px: f32,
}

impl Cables {
    pub fn random(rng: &mut Random, photos: &[Arc<RgbImage>]) -> Result<Self> {
        let (width_px, span_mm) = (rng.scale(3.0, 30.0), LENGTH_MM * rng.between(0.55, 1.0));
        let across = (width_px * rng.scale(50.0, 180.0)).clamp(480.0, 1600.0);
        let tilt = 35.0 * rng.between(0.0, 1.0).powi(2);
        let camera = Camera::new(rng, [across as u32, across as u32 * 3 / 4], span_mm, tilt);
        let radius_mm = width_px / camera.px_per_mm(Vec3::ZERO) / 2.0;
        let build = Build {
            length_mm: LENGTH_MM,
            cord_radius_mm: radius_mm,
            ball_radius_mm: radius_mm,
            dog_reach_mm: 1.0,
            dog_half_height_mm: 1.0,
            stiffness: rng.scale(0.06, 0.12),
            friction: rng.scale(0.15, 0.6),
        };
        let (count, spread) = (rng.pick(&[1, 2, 2, 3, 3]), Vec2::new(0.5, 0.36) * LENGTH_MM * rng.between(0.8, 1.5));
        let tangle = Ropes::held(rng, build, count, spread).settled();

        let mut surface = Surface::any(rng, photos, Vec2::ZERO, 0.5 * span_mm);
        surface.creases = (0..rng.below(3)).map(|_| Crease::random(rng, Vec2::ZERO, 0.3 * span_mm)).collect();
        let (lines, mut solids, mut paths): (Vec<_>, _, _) =
            (tangle.leads().map(centre_line).collect(), Vec::new(), Vec::new());
        self::solids(rng, &lines, radius_mm, surface.color_near(Vec2::ZERO), &mut solids);
        for line in lines {
            let stretches = line.split(|&point| !camera.sees(point, -0.5 * width_px));
            paths.extend(
                stretches.map(|stretch| stretch.iter().map(|&point| camera.project(point)).collect::<Vec<_>>()),
            );
        }
        paths.retain(|path| path.len() > 1);
        if rng.odds(0.3) {
            let at = rng.within(Vec2::splat(0.4 * span_mm));
            clutter::something(rng, at, &mut solids);
        }
        Ok(Self { image: Stage::any(rng, camera, &surface).photo(&solids, rng)?, paths, width_px })
    }
}

/// Cables along these lines, all alike or each of its own make, some with a plug or a bared end. Returns their radii.
pub fn solids(rng: &mut Random, lines: &[Vec<Vec3>], radius_mm: f32, table: Vec3, out: &mut Vec<Solid>) -> Vec<f32> {
    const LEAST_CONTRAST: f32 = 0.13;
    let (are_alike, have_plugs) = (rng.odds(0.4), rng.odds(0.4));
    let shared = (any_cord_paint(rng, table, radius_mm, LEAST_CONTRAST), radius_mm);
    let cable = |line: &Vec<Vec3>| {
        let own = (any_cord_paint(rng, table, radius_mm, LEAST_CONTRAST), radius_mm * rng.scale(0.6, 1.5));
        let (paint, radius) = if are_alike { shared } else { own };
        cord_solids(line, radius, paint, out);
        for [end, inner] in [[line[0], line[1]], [line[line.len() - 1], line[line.len() - 2]]] {
            if have_plugs && rng.odds(0.8) {
                let outwards = (end - inner).normalize_or_zero() * radius;
                let (sleeve, metal) =
                    (Paint::new(rng.color(), 0.2), Paint::new(Vec3::splat(rng.between(0.4, 0.9)), 0.8));
                let (inside, pin) = (end - outwards * rng.between(1.0, 5.0), end + outwards * rng.between(1.0, 5.0));
                out.push(Solid::capsule([inside, end], [radius * rng.scale(1.1, 2.0); 2], sleeve, Part::Cord));
                out.push(Solid::capsule([end, pin], [radius * rng.between(0.4, 0.9); 2], metal, Part::Cord));
            }
        }
        radius
    };
    lines.iter().map(cable).collect()
}
