//! Close-ups of pugs, tongues and dice, crowded together with things that resemble them. Each comes with the same
//! place as it lay a little earlier, or with plain grey, as for a photo.

use std::sync::Arc;

use anyhow::Result;
use glam::{Vec2, Vec3, Vec3Swizzles};
use image::RgbImage;

use super::{Labels, Lesson, size_label, visible};
use pugeye::games::tongues_out::sim::grip_on;
use pugeye::games::tongues_out::sim::pieces::{Die, Pieces, Pug};
use pugeye::sim::hand::{Arm, Pinch};
use pugeye::sim::render::{Camera, Part, Shot, Solid, Stage, Surface};
use pugeye::sim::{Chance, clutter};

const SIDE: u32 = 128;
const PUGS: usize = 0;
const DICE: usize = 2;
const SPOT: usize = 3;
const FACE: usize = 4;
const TONGUE: usize = 5;

/// One corner of a table.
struct Corner {
    pieces: Pieces,
    stage: Stage,
    focus: Vec3,
    reach: Vec2,
    /// Whether the first colour is nearly that of the card.
    is_camouflaged: bool,
    pugs: Vec<Pug>,
    dice: Vec<Die>,
    clutter: Vec<Solid>,
}

pub fn lessons(chance: &mut Chance, photos: &[Arc<RgbImage>]) -> Result<Vec<Lesson>> {
    let corner = Corner::random(chance, photos);
    let (pugs, dice) = corner.some_pieces(chance);
    let earlier = corner.stage.shoot(&corner.solids(&pugs, &dice), chance)?.image;
    let grey = RgbImage::from_pixel(SIDE, SIDE, [128; 3].into());
    [if chance.odds(0.6) { &grey } else { &earlier }, &earlier]
        .into_iter()
        .map(|earlier| corner.lesson(chance, earlier))
        .collect()
}

impl Corner {
    fn random(chance: &mut Chance, photos: &[Arc<RgbImage>]) -> Self {
        let (mut pieces, mut surface) = (Pieces::random(chance), Surface::random(chance, photos));
        if chance.odds(0.25) {
            pieces.colors = pieces.colors.map(|_| chance.vivid());
        }
        let (length, tilt) = (pieces.pug_length_mm, chance.between(0.0, 1.0).powf(1.5) * 58.0);
        let wide = Camera::new(chance, [1280, 720], 17.0 * length, tilt);
        let spot_px = wide.size() * (0.5 + chance.within(Vec2::splat(0.47)));
        let focus = wide.on_table(spot_px).extend(15.0);
        let pug_px = if chance.odds(0.75) { chance.scale(32.0, 50.0) } else { chance.scale(22.0, 75.0) };
        let camera = wide.close_up(focus, pug_px / (length * wide.px_per_mm(focus)), SIDE);
        let reach = Vec2::splat(0.55 * SIDE as f32 / pug_px * length);
        let is_camouflaged = chance.odds(0.28);
        let off_centre = chance.within(reach * if is_camouflaged { 0.3 } else { 1.1 });
        let card = pieces.parklet(focus.xy() + off_centre, chance.direction());
        if is_camouflaged {
            pieces.colors[0] =
                (card.paper * chance.tint(0.15) * chance.between(0.8, 1.3) + chance.tint(0.08) - 1.0).saturate();
        }
        surface.cards.extend((is_camouflaged || chance.odds(0.45)).then_some(card));

        let mut taken: Vec<(Vec2, f32)> = Vec::new();
        let mut room_for = |chance: &mut Chance, radius: f32| {
            let mut tries = (0..8).map(|_| focus.xy() + chance.within(reach));
            let at = tries.find(|at| taken.iter().all(|(other, reach)| at.distance(*other) > radius + reach))?;
            taken.push((at, radius));
            Some(at)
        };
        let (mut dice, mut pugs, mut clutter) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..chance.below(4) {
            dice.extend(room_for(chance, 1.15 * pieces.die_half_mm).map(|at| Die::rolled(chance, at)));
        }
        for color in 0..chance.below(7) {
            let tongue = f32::from(chance.odds(0.07));
            pugs.extend(room_for(chance, 0.44 * length).map(|at| Pug { tongue, ..Pug::standing(chance, at, color) }));
        }
        if let Some(at) = room_for(chance, 12.0).filter(|_| chance.odds(0.3)) {
            clutter::something(chance, at, &mut clutter);
        }
        let stage = Stage::random(chance, camera, &surface);
        Self { pieces, stage, focus, reach, is_camouflaged, pugs, dice, clutter }
    }

    /// Pieces come and go between two pictures.
    fn some_pieces(&self, chance: &mut Chance) -> (Vec<Pug>, Vec<Die>) {
        let pugs = self.pugs.iter().copied().filter(|_| chance.odds(0.88)).collect();
        (pugs, self.dice.iter().copied().filter(|_| chance.odds(0.75)).collect())
    }

    fn solids(&self, pugs: &[Pug], dice: &[Die]) -> Vec<Solid> {
        let mut solids = self.clutter.clone();
        solids.extend(dice.iter().map(|die| self.pieces.die_solid(die)));
        pugs.iter().for_each(|pug| self.pieces.pug_solids(pug, &mut solids));
        solids
    }

    /// One of the standing pugs, or one from elsewhere, lifted and perhaps squeezed.
    fn lift(&self, chance: &mut Chance, arm: &Arm, standing: &mut Vec<Pug>) -> Pug {
        let color = if self.is_camouflaged { 0 } else { chance.below(6) };
        let is_inside = |pug: &mut Pug| (pug.at - self.focus).xy().abs().cmplt(0.75 * self.reach).all();
        let spot = standing
            .pop_if(is_inside)
            .map_or_else(|| self.focus.xy() + chance.within(self.reach * 0.7), |pug| pug.at.xy());
        let mut pug = Pug::standing(chance, spot, color).shown(chance, arm.heading(self.focus));
        let (spot, height) = (spot.extend(self.focus.z), pug.at.z * chance.between(0.4, 1.0));
        let ray = spot - self.stage.camera.position;
        pug.at = spot + ray * (height - spot.z) / ray.z + chance.within(self.reach * 0.15).extend(0.0);
        Pug { tongue: if chance.odds(0.72) { chance.between(0.6, 1.15) } else { 0.0 }, ..pug }
    }

    fn lesson(&self, chance: &mut Chance, earlier: &RgbImage) -> Result<Lesson> {
        let (mut pugs, dice) = self.some_pieces(chance);
        let edge = self.focus.xy() + chance.direction() * 500.0;
        let mut arm = Arm::random(chance, 0, edge);
        arm.wrist_height_mm *= chance.between(0.3, 1.0);
        let has_arm = chance.odds(0.85);
        let held = (has_arm && chance.odds(0.7)).then(|| self.lift(chance, &arm, &mut pugs));
        let passing = chance.within(self.reach) + arm.heading(self.focus) * chance.between(0.0, 1.0).powi(2) * 200.0;
        let empty =
            Pinch { at: self.focus + passing.extend(chance.between(5.0, 40.0)), gap_mm: chance.between(0.0, 60.0) };
        let pinch = held.map_or(empty, |pug| grip_on(&self.pieces, &pug));

        let mut stage = self.stage.clone();
        let drift = chance.pick(&[0.03, 0.08, 0.2]);
        stage.webcam = stage.webcam.drifted(chance, drift);
        stage.camera = stage.camera.bumped(chance.within(Vec2::splat(0.3)));
        let shoot = |chance: &mut Chance, shift: Vec3| {
            let mut solids = self.solids(&pugs, &dice);
            held.inspect(|pug| self.pieces.pug_solids(&Pug { at: pug.at + shift, ..*pug }, &mut solids));
            if has_arm {
                arm.solids(Pinch { at: pinch.at + shift, ..pinch }, &mut solids);
            }
            stage.shoot(&solids, chance)
        };
        let mut shot = shoot(chance, Vec3::ZERO)?;
        if has_arm && chance.odds(0.15) {
            // A hand that moves while the shutter is open.
            let shift = (chance.direction() * chance.between(1.0, 4.0)).extend(0.0);
            let (ahead, behind) = (shoot(chance, shift)?.image, shoot(chance, -shift)?.image);
            for ((level, ahead), behind) in shot.image.iter_mut().zip(&*ahead).zip(&*behind) {
                *level = ((u16::from(*level) + u16::from(*ahead) + u16::from(*behind)) / 3) as u8;
            }
        }
        pugs.extend(held);
        let labels = self.labels(&shot, &stage.camera, &pugs, &dice);
        Ok(Lesson { pictures: vec![shot.image, earlier.clone()], labels })
    }

    fn labels(&self, shot: &Shot, camera: &Camera, pugs: &[Pug], dice: &[Die]) -> Labels {
        let mut labels = Labels::new(&shot.image, TONGUE + 1);
        labels.masks(shot, |part| match part {
            Part::DieSpot(_) => Some(SPOT),
            Part::DieTop => Some(FACE),
            Part::Tongue(_) => Some(TONGUE),
            _ => None,
        });
        let px = |at: Vec3, mm: f32| mm * camera.px_per_mm(at);
        for middle in pugs.iter().map(|pug| self.pieces.middle_of(pug)) {
            let (at, size) = (camera.project(middle), px(middle, self.pieces.pug_length_mm));
            if visible(shot, at, 0.35 * size, |part| part == Part::Pug) > 0.3 {
                labels.peak(PUGS, at, 0.11 * size, Some(size_label(size)));
            }
        }
        for spot in dice.iter().map(|die| self.pieces.spot_of(die)) {
            let (at, half) = (camera.project(spot), px(spot, self.pieces.die_half_mm));
            if visible(shot, at, 0.4 * half, |part| matches!(part, Part::DieSpot(_))) > 0.35 {
                labels.peak(DICE, at, (0.33 * half).max(2.0), None);
            }
        }
        labels
    }
}
