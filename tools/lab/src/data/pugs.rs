//! Close-ups of pugs, tongues and dice, crowded together with things that resemble them. Each comes with the same
//! place as it lay a little earlier, or with plain grey, as for a photo.

use anyhow::Result;
use glam::{Vec2, Vec3, Vec3Swizzles};
use image::RgbImage;
use models::planes::pugs::{COUNT, DIE, FACE, INK, LEAN, PUG, PUG_LENGTH, TONGUE};
use sim::hand::{Arm, Pinch, Pose};
use sim::head::Head;
use sim::render::{Camera, Part, Shot, Solid, Stage, Surface, each_in_box};
use sim::{Random, clutter};
use tongues_out::sim::grip_on;
use tongues_out::sim::pieces::{Die, Pieces, Pug};

use super::{Album, Example, Labels, bystander, signed_label, visible};

const SIDE: u32 = 128;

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

/// About `edge_share` of them are seen from the table's edge.
pub fn examples(rng: &mut Random, album: &Album, edge_share: f32) -> Result<Vec<Example>> {
    let corner = Corner::random(rng, album, edge_share);
    let (pugs, dice) = corner.some_pieces(rng);
    let earlier = corner.stage.shoot(&corner.solids(&pugs, &dice), rng)?.image;
    let grey = RgbImage::from_pixel(SIDE, SIDE, [128; 3].into());
    [if rng.odds(0.6) { &grey } else { &earlier }, &earlier]
        .into_iter()
        .map(|earlier| corner.example(rng, album, earlier))
        .collect()
}

impl Corner {
    fn random(rng: &mut Random, album: &Album, edge_share: f32) -> Self {
        let mut pieces = if rng.odds(0.85) { Pieces::any(rng) } else { Pieces::random(rng) };
        if rng.odds(0.2) {
            pieces.colors = pieces.colors.map(|_| rng.vivid());
            pieces.tongue_colors = pieces.colors;
        }
        let (length, is_at_the_edge) = (pieces.pug_length_mm, rng.odds(edge_share));
        let (wide, spot) = if is_at_the_edge {
            let wide = Camera::at_the_edge(rng, [1280, 720], 11.0 * length);
            let spot = rng.within(Vec2::new(6.5, 4.6) * length);
            let spot = wide.on_table(wide.project(spot.extend(0.0)).clamp(Vec2::ZERO, wide.size()));
            (wide, spot)
        } else {
            let tilt = rng.between(0.0, 1.0).powf(1.8) * 50.0;
            let wide = Camera::new(rng, [1280, 720], 17.0 * length, tilt);
            let spot = wide.on_table(wide.size() * (0.5 + rng.within(Vec2::splat(0.47))));
            (wide, spot)
        };
        let mut clutter = Vec::new();
        let beyond = (is_at_the_edge && rng.odds(0.13)).then(|| bystander(rng, album, &wide, &mut clutter));
        let focus = beyond.as_ref().map_or(spot.extend(15.0), |beyond| beyond.1);
        let pug_px = if rng.odds(0.7) { rng.scale(34.0, 62.0) } else { rng.scale(22.0, 80.0) };
        let camera = wide.close_up(focus, pug_px / (length * wide.px_per_mm(focus)), [SIDE; 2]);
        let slant = (wide.position.distance(focus) / wide.position.z).min(2.0);
        let reach = Vec2::new(1.0, slant) * 0.55 * SIDE as f32 / pug_px * length;
        let mut surface = Surface::any(rng, &album.surfaces, focus.xy(), reach.x);
        surface.room = beyond.map(|beyond| beyond.0);
        let is_camouflaged = rng.odds(0.18);
        let off_centre = rng.within(reach * if is_camouflaged { 0.3 } else { 1.1 });
        let card = pieces.parklet(focus.xy() + off_centre, rng.direction());
        if is_camouflaged {
            pieces.tongue_colors[0] =
                (card.paper * rng.tint(0.15) * rng.between(0.8, 1.3) + rng.tint(0.08) - 1.0).saturate();
        }
        surface.cards.extend((is_camouflaged || rng.odds(0.55)).then_some(card));

        let mut taken: Vec<(Vec2, f32)> = Vec::new();
        let mut room_for = |rng: &mut Random, radius: f32| {
            let mut tries = (0..8).map(|_| focus.xy() + rng.within(reach));
            let at = tries.find(|at| taken.iter().all(|(other, reach)| at.distance(*other) > radius + reach))?;
            taken.push((at, radius));
            Some(at)
        };
        let (mut dice, mut pugs) = (Vec::new(), Vec::new());
        for _ in 0..rng.below(7) {
            let die = room_for(rng, 1.15 * pieces.die_half_mm).map(|at| Die::rolled(rng, at));
            dice.extend(die.map(|die| if rng.odds(0.15) { die.cocked(rng, pieces.die_half_mm) } else { die }));
        }
        for color in (0..6).cycle().take(rng.below((7.0 * slant.sqrt()) as usize)) {
            let tongue = f32::from(rng.odds(0.16));
            pugs.extend(room_for(rng, 0.44 * length).map(|at| Pug { tongue, ..Pug::standing(rng, at, color) }));
        }
        if let Some(at) = room_for(rng, 12.0).filter(|_| rng.odds(0.3)) {
            clutter::anything(rng, at, &mut clutter);
        }
        if rng.odds(0.05) {
            let (away, under) = (rng.direction(), focus.lerp(wide.position, rng.between(0.15, 0.4)));
            Head::random(rng).solids(under + (away * rng.between(60.0, 120.0)).extend(0.0), -away, &mut clutter);
        }
        let stage = Stage::any(rng, camera, &surface);
        Self { pieces, stage, focus, reach, is_camouflaged, pugs, dice, clutter }
    }

    /// Pieces come and go between two pictures.
    fn some_pieces(&self, rng: &mut Random) -> (Vec<Pug>, Vec<Die>) {
        let pugs = self.pugs.iter().copied().filter(|_| rng.odds(0.88)).collect();
        (pugs, self.dice.iter().copied().filter(|_| rng.odds(0.75)).collect())
    }

    fn solids(&self, pugs: &[Pug], dice: &[Die]) -> Vec<Solid> {
        let mut solids = self.clutter.clone();
        solids.extend(dice.iter().map(|die| self.pieces.die_solid(die)));
        pugs.iter().for_each(|pug| self.pieces.pug_solids(pug, &mut solids));
        solids
    }

    /// One of the standing pugs, or one from elsewhere, lifted and perhaps squeezed.
    fn lift(&self, rng: &mut Random, arm: &Arm, standing: &mut Vec<Pug>) -> Pug {
        let color = if self.is_camouflaged { 0 } else { rng.below(6) };
        let is_inside = |pug: &mut Pug| (pug.at - self.focus).xy().abs().cmplt(0.75 * self.reach).all();
        let spot = standing
            .pop_if(is_inside)
            .map_or_else(|| self.focus.xy() + rng.within(self.reach * 0.7), |pug| pug.at.xy());
        let mut pug = Pug::standing(rng, spot, color).shown(rng, arm.heading(self.focus));
        let (spot, height) = (spot.extend(self.focus.z), pug.at.z * rng.between(0.4, 1.0));
        let ray = spot - self.stage.camera.position;
        pug.at = spot + ray * ((height - spot.z) / ray.z).clamp(-0.3, 0.3) + rng.within(self.reach * 0.15).extend(0.0);
        Pug { tongue: if rng.odds(0.72) { rng.between(0.6, 1.15) } else { 0.0 }, ..pug }
    }

    fn example(&self, rng: &mut Random, album: &Album, earlier: &RgbImage) -> Result<Example> {
        let (mut pugs, dice) = self.some_pieces(rng);
        let edge = self.focus.xy() + rng.direction() * 500.0;
        let mut arm = Arm::any(rng, 0, edge);
        arm.wrist_height_mm *= rng.between(0.3, 1.0);
        let has_arm = rng.odds(0.85);
        let held = (has_arm && rng.odds(0.76)).then(|| self.lift(rng, &arm, &mut pugs));
        if held.is_none() {
            arm.pose = rng.pick(&[Pose::Pinching, Pose::Pointing, Pose::Flat]);
            arm = if rng.odds(0.5) { arm.photographed(rng, &album.hands) } else { arm };
        }
        let passing = rng.within(self.reach) + arm.heading(self.focus) * rng.between(0.0, 1.0).powi(2) * 200.0;
        let empty = Pinch { at: self.focus + passing.extend(rng.between(5.0, 40.0)), gap_mm: rng.between(0.0, 60.0) };
        let pinch = held.map_or(empty, |pug| grip_on(&self.pieces, &pug));

        let mut stage = self.stage.clone();
        let drift = rng.pick(&[0.03, 0.08, 0.2]);
        stage.webcam = stage.webcam.drifted(rng, drift);
        stage.camera = stage.camera.bumped(rng.within(Vec2::splat(0.3)));
        let shoot = |rng: &mut Random, shift: Vec3| {
            let mut solids = self.solids(&pugs, &dice);
            held.inspect(|pug| self.pieces.pug_solids(&Pug { at: pug.at + shift, ..*pug }, &mut solids));
            if has_arm {
                arm.solids(Pinch { at: pinch.at + shift, ..pinch }, &mut solids);
            }
            stage.shoot(&solids, rng)
        };
        let mut shot = shoot(rng, Vec3::ZERO)?;
        if has_arm && rng.odds(0.15) {
            // A hand that moves while the shutter is open.
            let shift = (rng.direction() * rng.between(1.0, 4.0)).extend(0.0);
            let (ahead, behind) = (shoot(rng, shift)?.image, shoot(rng, -shift)?.image);
            for ((level, ahead), behind) in shot.image.iter_mut().zip(&*ahead).zip(&*behind) {
                *level = ((u16::from(*level) + u16::from(*ahead) + u16::from(*behind)) / 3) as u8;
            }
        }
        pugs.extend(held);
        let labels = self.labels(&shot, &stage.camera, &pugs, &dice);
        Ok(Example { pictures: vec![shot.image, earlier.clone()], labels })
    }

    fn labels(&self, shot: &Shot, camera: &Camera, pugs: &[Pug], dice: &[Die]) -> Labels {
        let mut labels = Labels::new(&shot.image, COUNT);
        labels.masks(shot, |part| match part {
            Part::DieSpot(_) => Some(INK),
            Part::DieTop => Some(FACE),
            Part::Tongue(_) => Some(TONGUE),
            _ => None,
        });
        let px = |at: Vec3, mm: f32| mm * camera.px_per_mm(at);
        for middle in pugs.iter().map(|pug| self.pieces.middle_of(pug)) {
            let (at, size) = (camera.project(middle), px(middle, self.pieces.pug_length_mm));
            if visible(shot, at, 0.35 * size, |part| part == Part::Pug) > 0.3 {
                labels.peak(PUG, at, 0.11 * size, Some((PUG_LENGTH, size)));
            }
        }
        for die in dice {
            let top = self.pieces.top_of(die);
            let (at, half) = (camera.project(top), px(top, self.pieces.die_half_mm));
            if visible(shot, at, 0.6 * half, |part| matches!(part, Part::DieSpot(_) | Part::DieTop)) > 0.55 {
                labels.peak(DIE, at, (0.33 * half).max(2.0), None);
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
