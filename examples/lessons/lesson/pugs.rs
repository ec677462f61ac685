//! Close-ups of pugs, tongues and dice, crowded together with things that resemble them. Each comes with the same
//! place as it lay a little earlier, or with plain grey, as for a photo.

use anyhow::Result;
use glam::{Vec2, Vec3, Vec3Swizzles};
use image::RgbImage;
use sim::hand::{Arm, Pinch, Pose};
use sim::head::Head;
use sim::render::{Camera, Part, Shot, Solid, Stage, Surface, each_in_box};
use sim::{Chance, clutter};
use tongues_out::sim::grip_on;
use tongues_out::sim::pieces::{Die, Pieces, Pug};

use super::{Album, Labels, Lesson, bystander, signed_label, size_label, visible};

const SIDE: u32 = 128;
const PUGS: usize = 0;
const DICE: usize = 2;
const SPOT: usize = 3;
const FACE: usize = 4;
const TONGUE: usize = 5;
/// Two planes: how far a die's top face is turned from the camera, across and down the picture.
const LEAN: usize = 6;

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

pub fn lessons(chance: &mut Chance, album: &Album) -> Result<Vec<Lesson>> {
    let corner = Corner::random(chance, album);
    let (pugs, dice) = corner.some_pieces(chance);
    let earlier = corner.stage.shoot(&corner.solids(&pugs, &dice), chance)?.image;
    let grey = RgbImage::from_pixel(SIDE, SIDE, [128; 3].into());
    [if chance.odds(0.6) { &grey } else { &earlier }, &earlier]
        .into_iter()
        .map(|earlier| corner.lesson(chance, album, earlier))
        .collect()
}

impl Corner {
    fn random(chance: &mut Chance, album: &Album) -> Self {
        let mut pieces = if chance.odds(0.85) { Pieces::any(chance) } else { Pieces::random(chance) };
        if chance.odds(0.2) {
            pieces.colors = pieces.colors.map(|_| chance.vivid());
            pieces.tongue_colors = pieces.colors;
        }
        let (length, is_at_the_edge) = (pieces.pug_length_mm, chance.odds(0.55));
        let (wide, spot) = if is_at_the_edge {
            let wide = Camera::at_the_edge(chance, [1280, 720], 11.0 * length);
            let spot = chance.within(Vec2::new(6.5, 4.6) * length);
            let spot = wide.on_table(wide.project(spot.extend(0.0)).clamp(Vec2::ZERO, wide.size()));
            (wide, spot)
        } else {
            let tilt = chance.between(0.0, 1.0).powf(1.8) * 50.0;
            let wide = Camera::new(chance, [1280, 720], 17.0 * length, tilt);
            let spot = wide.on_table(wide.size() * (0.5 + chance.within(Vec2::splat(0.47))));
            (wide, spot)
        };
        let mut clutter = Vec::new();
        let beyond = (is_at_the_edge && chance.odds(0.13)).then(|| bystander(chance, album, &wide, &mut clutter));
        let focus = beyond.as_ref().map_or(spot.extend(15.0), |beyond| beyond.1);
        let pug_px = if chance.odds(0.7) { chance.scale(34.0, 62.0) } else { chance.scale(22.0, 80.0) };
        let camera = wide.close_up(focus, pug_px / (length * wide.px_per_mm(focus)), SIDE);
        let slant = (wide.position.distance(focus) / wide.position.z).min(2.0);
        let reach = Vec2::new(1.0, slant) * 0.55 * SIDE as f32 / pug_px * length;
        let mut surface = Surface::any(chance, &album.surfaces, focus.xy(), reach.x);
        surface.room = beyond.map(|beyond| beyond.0);
        let is_camouflaged = chance.odds(0.18);
        let off_centre = chance.within(reach * if is_camouflaged { 0.3 } else { 1.1 });
        let card = pieces.parklet(focus.xy() + off_centre, chance.direction());
        if is_camouflaged {
            pieces.tongue_colors[0] =
                (card.paper * chance.tint(0.15) * chance.between(0.8, 1.3) + chance.tint(0.08) - 1.0).saturate();
        }
        surface.cards.extend((is_camouflaged || chance.odds(0.55)).then_some(card));

        let mut taken: Vec<(Vec2, f32)> = Vec::new();
        let mut room_for = |chance: &mut Chance, radius: f32| {
            let mut tries = (0..8).map(|_| focus.xy() + chance.within(reach));
            let at = tries.find(|at| taken.iter().all(|(other, reach)| at.distance(*other) > radius + reach))?;
            taken.push((at, radius));
            Some(at)
        };
        let (mut dice, mut pugs) = (Vec::new(), Vec::new());
        for _ in 0..chance.below(7) {
            let die = room_for(chance, 1.15 * pieces.die_half_mm).map(|at| Die::rolled(chance, at));
            dice.extend(die.map(|die| if chance.odds(0.15) { die.cocked(chance, pieces.die_half_mm) } else { die }));
        }
        for color in (0..6).cycle().take(chance.below((7.0 * slant.sqrt()) as usize)) {
            let tongue = f32::from(chance.odds(0.16));
            pugs.extend(room_for(chance, 0.44 * length).map(|at| Pug { tongue, ..Pug::standing(chance, at, color) }));
        }
        if let Some(at) = room_for(chance, 12.0).filter(|_| chance.odds(0.3)) {
            clutter::anything(chance, at, &mut clutter);
        }
        if chance.odds(0.05) {
            let (away, under) = (chance.direction(), focus.lerp(wide.position, chance.between(0.15, 0.4)));
            Head::random(chance).solids(under + (away * chance.between(60.0, 120.0)).extend(0.0), -away, &mut clutter);
        }
        let stage = Stage::any(chance, camera, &surface);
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
        pug.at =
            spot + ray * ((height - spot.z) / ray.z).clamp(-0.3, 0.3) + chance.within(self.reach * 0.15).extend(0.0);
        Pug { tongue: if chance.odds(0.72) { chance.between(0.6, 1.15) } else { 0.0 }, ..pug }
    }

    fn lesson(&self, chance: &mut Chance, album: &Album, earlier: &RgbImage) -> Result<Lesson> {
        let (mut pugs, dice) = self.some_pieces(chance);
        let edge = self.focus.xy() + chance.direction() * 500.0;
        let mut arm = Arm::any(chance, 0, edge);
        arm.wrist_height_mm *= chance.between(0.3, 1.0);
        let has_arm = chance.odds(0.85);
        let held = (has_arm && chance.odds(0.76)).then(|| self.lift(chance, &arm, &mut pugs));
        if held.is_none() {
            arm.pose = chance.pick(&[Pose::Pinching, Pose::Pointing, Pose::Flat]);
            arm = if chance.odds(0.5) { arm.photographed(chance, &album.hands) } else { arm };
        }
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
        let mut labels = Labels::new(&shot.image, LEAN + 2);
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
        for die in dice {
            let top = self.pieces.top_of(die);
            let (at, half) = (camera.project(top), px(top, self.pieces.die_half_mm));
            if visible(shot, at, 0.6 * half, |part| matches!(part, Part::DieSpot(_) | Part::DieTop)) > 0.55 {
                labels.peak(DICE, at, (0.33 * half).max(2.0), None);
                let lean = (camera.project(top + die.turn.z_axis) - at) / camera.px_per_mm(top);
                let label = lean.clamp_length_max(1.0).to_array().map(signed_label);
                each_in_box(labels.size, (at - 1.3 * half) / 2.0, (at + 1.3 * half) / 2.0 + 1.0, |cell, _| {
                    labels.values[cell * labels.planes + LEAN..][..2].copy_from_slice(&label);
                });
            }
        }
        labels
    }
}
