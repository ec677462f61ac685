//! Close-ups of pugs, tongues and dice, crowded together with things that resemble them.

use std::sync::Arc;

use anyhow::Result;
use glam::{Vec2, Vec3, Vec3Swizzles};
use image::RgbImage;

use super::{Labels, Lesson, size_label, visible};
use crate::sim::hand::{Arm, Pinch};
use crate::sim::render::{Camera, Part, Stage, Surface};
use crate::sim::tongues_out::grip_on;
use crate::sim::tongues_out::pieces::{Die, Pieces, Pug};
use crate::sim::{Chance, clutter};

const SIDE: u32 = 128;
const PUGS: usize = 0;
const DICE: usize = 2;
const SPOT: usize = 3;
const FACE: usize = 4;
const TONGUE: usize = 5;

pub fn lessons(chance: &mut Chance, photos: &[Arc<RgbImage>]) -> Result<Vec<Lesson>> {
    let (mut pieces, mut surface) = (Pieces::random(chance), Surface::random(chance, photos));
    if chance.odds(0.25) {
        pieces.colors = pieces.colors.map(|_| chance.vivid());
    }
    let (length, tilt) = (pieces.pug_length_mm, chance.between(0.0, 1.0).powf(1.5) * 55.0);
    let wide = Camera::new(chance, [1280, 720], 17.0 * length, tilt);
    let spot_px = wide.size() * (0.5 + chance.within(Vec2::splat(0.42)));
    let focus = wide.on_table(spot_px).extend(15.0);
    let pug_px = if chance.odds(0.75) { chance.scale(32.0, 50.0) } else { chance.scale(22.0, 75.0) };
    let camera = wide.close_up(focus, pug_px / (length * wide.px_per_mm(focus)), SIDE);
    let reach = Vec2::splat(0.55 * SIDE as f32 / pug_px * length);
    if chance.odds(0.5) {
        surface.cards.push(pieces.parklet(focus.xy() + chance.within(reach * 1.3), chance.direction()));
    }

    let mut taken: Vec<(Vec2, f32)> = Vec::new();
    let mut room_for = |chance: &mut Chance, radius: f32| {
        let mut tries = (0..8).map(|_| focus.xy() + chance.within(reach));
        let at = tries.find(|at| taken.iter().all(|(other, reach)| at.distance(*other) > radius + reach))?;
        taken.push((at, radius));
        Some(at)
    };
    let (mut dice, mut pugs, mut solids) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..chance.below(4) {
        dice.extend(room_for(chance, 1.15 * pieces.die_half_mm).map(|at| Die::rolled(chance, at)));
    }
    for color in 0..chance.below(7) {
        let tongue = f32::from(chance.odds(0.1));
        pugs.extend(room_for(chance, 0.44 * length).map(|at| Pug { tongue, ..Pug::standing(chance, at, color) }));
    }
    if let Some(at) = room_for(chance, 12.0).filter(|_| chance.odds(0.3)) {
        clutter::something(chance, at, &mut solids);
    }
    if chance.odds(0.7) {
        let edge = focus.xy() + chance.direction() * 500.0;
        let mut arm = Arm::random(chance, 0, edge);
        arm.wrist_height_mm *= chance.between(0.3, 1.0);
        if chance.odds(0.75) {
            let color = chance.below(6);
            let mut pug = Pug::standing(chance, focus.xy(), color).shown(chance, arm.heading(focus));
            let ray = focus - camera.position;
            pug.at = focus + ray * (pug.at.z - focus.z) / ray.z + chance.within(reach * 0.6).extend(0.0);
            pug.tongue = if chance.odds(0.75) { chance.between(0.6, 1.15) } else { 0.0 };
            arm.solids(grip_on(&pieces, &pug), &mut solids);
            pugs.push(pug);
        } else {
            let at = focus + (chance.within(reach) + arm.heading(focus) * chance.between(0.0, 200.0)).extend(10.0);
            arm.solids(Pinch { at, gap_mm: chance.between(0.0, 50.0) }, &mut solids);
        }
    }
    solids.extend(dice.iter().map(|die| pieces.die_solid(die)));
    pugs.iter().for_each(|pug| pieces.pug_solids(pug, &mut solids));
    let shot = Stage::random(chance, camera.clone(), &surface).shoot(&solids, chance)?;

    let mut labels = Labels::new(&shot.image, TONGUE + 1);
    labels.masks(&shot, |part| match part {
        Part::DieSpot(_) => Some(SPOT),
        Part::DieTop => Some(FACE),
        Part::Tongue(_) => Some(TONGUE),
        _ => None,
    });
    let px = |at: Vec3, mm: f32| mm * camera.px_per_mm(at);
    for middle in pugs.iter().map(|pug| pieces.middle_of(pug)) {
        let (at, size) = (camera.project(middle), px(middle, length));
        if visible(&shot, at, 0.35 * size, |part| part == Part::Pug) > 0.3 {
            labels.peak(PUGS, at, 0.11 * size, Some(size_label(size)));
        }
    }
    for spot in dice.iter().map(|die| pieces.spot_of(die)) {
        let (at, half) = (camera.project(spot), px(spot, pieces.die_half_mm));
        if visible(&shot, at, 0.4 * half, |part| matches!(part, Part::DieSpot(_))) > 0.35 {
            labels.peak(DICE, at, (0.33 * half).max(2.0), None);
        }
    }
    Ok(vec![Lesson { pictures: vec![shot.image], labels }])
}
