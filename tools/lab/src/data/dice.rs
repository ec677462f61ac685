//! One face of a die in the middle of a small picture, and the way that it faces.

use anyhow::Result;
use glam::{Vec2, Vec3};
use image::imageops::{self, FilterType};
use models::planes::dice::{COUNT, FACE, LEAN, VIEW_PUGS, VIEW_PX};
use sim::Random;
use sim::render::{Camera, Stage, Surface};
use tongues_out::sim::pieces::{Die, Pieces, Pug};

use super::{Album, Example, Labels, signed_label};

pub fn examples(rng: &mut Random, album: &Album) -> Result<Vec<Example>> {
    let pieces = if rng.odds(0.8) { Pieces::any(rng) } else { Pieces::random(rng) };
    let (length, half) = (pieces.pug_length_mm, pieces.die_half_mm);
    let wide = if rng.odds(0.35) {
        Camera::at_the_edge(rng, [1280, 720], 11.0 * length)
    } else {
        let tilt = rng.between(0.0, 1.0).powf(1.5) * 45.0;
        Camera::new(rng, [1280, 720], 17.0 * length, tilt)
    };
    let spot = wide.project(rng.within(Vec2::new(7.5, 4.5) * length).extend(0.0));
    let spot = wide.on_table(spot.clamp(Vec2::ZERO, wide.size()));
    let (middle, pug_px) = (spot.extend(half), rng.scale(34.0, 110.0));
    // It is shot at a camera's resolution, with room to cut any face out of it.
    let view_px = (VIEW_PUGS * pug_px * rng.between(0.85, 1.2)) as u32;
    let camera = wide.close_up(middle, pug_px / (length * wide.px_per_mm(middle)), [2 * view_px; 2]);
    let mut surface = Surface::any(rng, &album.surfaces, spot, 2.0 * length);
    let card = pieces.parklet(spot + rng.within(Vec2::splat(2.0 * length)), rng.direction());
    surface.cards.extend(rng.odds(0.25).then_some(card));
    let stage = Stage::any(rng, camera, &surface);
    (0..4).map(|_| example(rng, &stage, &pieces, spot, view_px)).collect()
}

fn example(rng: &mut Random, stage: &Stage, pieces: &Pieces, spot: Vec2, view_px: u32) -> Result<Example> {
    let (camera, half, flat) = (&stage.camera, pieces.die_half_mm, Die::rolled(rng, spot));
    let die = if rng.odds(0.5) { flat.cocked(rng, half) } else { flat };
    let (mut solids, beside) = (vec![pieces.die_solid(&die)], rng.direction());
    match rng.below(4) {
        0 => solids.push(pieces.die_solid(&Die::rolled(rng, spot + beside * 2.8 * half))),
        1 => {
            pieces.pug_solids(&Pug::standing(rng, spot + beside * (half + 0.5 * pieces.pug_length_mm), 0), &mut solids)
        }
        _ => {}
    }
    // A side that faces the camera can be taken for the top.
    let centre = die.at + Vec3::Z * half;
    let to_camera = (camera.position - centre).normalize();
    let sides = [die.turn.x_axis, -die.turn.x_axis, die.turn.y_axis, -die.turn.y_axis];
    let side = Some(rng.pick(&sides)).filter(|side| side.dot(to_camera) > 0.5);
    let normal = side.unwrap_or(die.turn.z_axis);
    let face = centre + normal * half;
    let at = camera.project(face);
    let lean = ((camera.project(face + normal) - at) / camera.px_per_mm(face)).clamp_length_max(1.0);

    let found = at + rng.within(Vec2::splat(0.25 * half * camera.px_per_mm(face)));
    let corner = (found - view_px as f32 / 2.0).round().clamp(Vec2::ZERO, Vec2::splat(view_px as f32)).as_uvec2();
    let shot = stage.shoot(&solids, rng)?.image;
    let cut = imageops::crop_imm(&shot, corner.x, corner.y, view_px, view_px).to_image();
    let picture = imageops::resize(&cut, VIEW_PX, VIEW_PX, FilterType::Triangle);
    let mut labels = Labels::new(&picture, COUNT);
    labels.peak(FACE, Vec2::splat(VIEW_PX as f32 / 2.0), 3.0, None);
    for cell in labels.values.chunks_exact_mut(COUNT) {
        cell[LEAN..][..2].copy_from_slice(&lean.to_array().map(signed_label));
    }
    Ok(Example { pictures: vec![picture], labels })
}
