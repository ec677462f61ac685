//! Pairs of small pictures: a table with arms over it, and the same table a little earlier.

use anyhow::Result;
use glam::{Vec2, Vec3};
use image::RgbImage;

use super::{Album, Labels, Lesson, signed_label};
use pugeye::games::dog_rush::sim::physics::Tangle;
use pugeye::games::tongues_out::sim::grip_on;
use pugeye::games::tongues_out::sim::pieces::{Die, Pug};
use pugeye::games::{dog_rush, tongues_out};
use pugeye::pixels;
use pugeye::rules::Dog;
use pugeye::sim::hand::{self, Arm, Pinch, Pose};
use pugeye::sim::head::Head;
use pugeye::sim::render::{Camera, Paint, Part, Solid, Stage, Surface};
use pugeye::sim::{Chance, clutter};

const SIZE: [u32; 2] = [192, 128];
const ARM: usize = 0;
const TO_SHOULDER: usize = 1;
const FINGERTIPS: usize = 3;
const BODY: usize = 4;

/// Someone at the table: where their head is and which way it faces, and a hand that rests in view.
struct Sitter {
    head: Head,
    at: Vec3,
    facing: Vec2,
    resting: Option<(Arm, Pinch)>,
}

pub fn lessons(chance: &mut Chance, album: &Album) -> Result<Vec<Lesson>> {
    let mut surface = Surface::any(chance, &album.surfaces, Vec2::ZERO, 400.0);
    let (span_mm, tilt) = (chance.scale(450.0, 1050.0), chance.between(0.0, 1.0).powi(2) * 50.0);
    let camera = Camera::new(chance, SIZE.map(|side| side * 3 / 2), span_mm, tilt);
    let reach = Vec2::new(0.5, 0.33) * span_mm;
    let toys = tongues_out::sim::pieces::Pieces::any(chance);
    surface.cards = (0..chance.below(4)).map(|_| toys.parklet(chance.within(reach), chance.direction())).collect();
    let mut stage = Stage::any(chance, camera.clone(), &surface);
    stage.webcam.jpeg_quality = None;
    stage.light.direct = chance.between(0.15, 0.8);
    // Light that has bounced off walls and wood is warmer than the lamp's.
    stage.light.shade_tint = chance.tint(0.15) * (1.0 + chance.between(-0.1, 0.25) * Vec3::new(-1.0, 0.0, 0.6));

    let mut things: Vec<Vec<Solid>> = Vec::new();
    let leads = dog_rush::sim::pieces::Pieces::random(chance, surface.base);
    if chance.odds(0.55) {
        // Lead by lead, so that any one of them may have moved between the two pictures.
        for dog in Dog::ALL.repeat(2).into_iter().take(5 + chance.below(5)) {
            let tangle = if chance.odds(0.25) {
                Tangle::laid_out(chance, leads.build, 1, 0.0)
            } else {
                Tangle::held(chance, leads.build, 1, reach * 0.7)
            };
            let mut solids = Vec::new();
            leads.solids(&tangle.flattened(chance.within(reach * 0.5), chance.direction()), &[dog], &mut solids);
            things.push(solids);
        }
    }
    for _ in 0..chance.below(18) {
        let (at, mut solids) = (chance.within(reach), Vec::new());
        match chance.below(7) {
            0..=2 => clutter::anything(chance, at, &mut solids),
            3 => solids.push(toys.die_solid(&Die::rolled(chance, at))),
            _ => toys.pug_solids(&Pug::standing(chance, at, 0), &mut solids),
        }
        things.push(solids);
    }
    let kept = chance.pick(&[0.5, 0.8, 0.9, 0.95]);
    let some = |chance: &mut Chance| things.iter().filter(|_| chance.odds(kept)).flatten().cloned().collect::<Vec<_>>();
    let small = |image: &RgbImage| pixels::resize(image, SIZE[0], SIZE[1]);
    let sitters: Vec<Sitter> =
        (0..chance.pick(&[0, 0, 1, 2, 3])).map(|number| Sitter::random(chance, album, &camera, number)).collect();
    let mut before = some(chance);
    for sitter in &sitters {
        if chance.odds(0.4) {
            sitter.head.solids(sitter.at, sitter.facing, &mut before);
        }
        sitter.resting.iter().filter(|_| chance.odds(0.6)).for_each(|(arm, pinch)| arm.solids(*pinch, &mut before));
    }
    if chance.odds(0.15) {
        // An arm that has since left is no arm.
        let edge = hand::edge_towards(&camera, chance.direction());
        Arm::random(chance, 0, edge).solids(Pinch { at: chance.within(reach).extend(30.0), gap_mm: 30.0 }, &mut before);
    }
    let earlier = small(&stage.shoot(&before, chance)?.image)?;

    let lesson = |chance: &mut Chance| {
        let (mut solids, mut unseen, mut arms) = (some(chance), Vec::new(), Vec::new());
        for sitter in &sitters {
            let lean_mm = chance.pick(&[1.0, 10.0, 60.0, 60.0]);
            sitter.head.solids(sitter.at + chance.within(Vec2::splat(lean_mm)).extend(0.0), sitter.facing, &mut solids);
            if let Some((arm, pinch)) = sitter.resting.clone().filter(|_| chance.odds(0.85)) {
                let fidget_mm = chance.pick(&[1.0, 5.0, 25.0]);
                let pinch = Pinch { at: pinch.at + chance.within(Vec2::splat(fidget_mm)).extend(0.0), ..pinch };
                arm.solids(pinch, &mut solids);
                arms.push((arm, pinch));
            }
        }
        let meeting = chance.within(reach * 0.7);
        // In a race every hand is down on the same tangle, and arms cross.
        let is_race = chance.odds(0.3);
        for number in 0..chance.pick(if is_race { &[2, 2, 3, 4] } else { &[0, 1, 1, 2, 2, 3] }) {
            let edge = hand::edge_towards(&camera, chance.direction());
            let arm = any_arm(chance, album, number, edge);
            let mut arm = if chance.odds(0.12) { arm.camouflaged(chance, surface.base) } else { arm };
            let at = if is_race || chance.odds(0.3) {
                meeting + chance.within(Vec2::splat(130.0))
            } else {
                edge.lerp(chance.within(reach), chance.between(0.0, 1.0))
            };
            let height_mm = chance.scale(6.0, if is_race { 40.0 } else { 200.0 });
            let mut pinch = Pinch { at: at.extend(height_mm), gap_mm: chance.between(8.0, 55.0) };
            if !is_race && chance.odds(0.25) {
                let pug = Pug::standing(chance, at, 0).shown(chance, arm.heading(pinch.at));
                toys.pug_solids(&pug, &mut solids);
                (pinch, arm.pose) = (grip_on(&toys, &pug), Pose::Pinching);
            }
            arm.solids(pinch, &mut solids);
            arms.push((arm, pinch));
        }
        for _ in 0..chance.pick(&[0, 0, 1, 1, 2]) {
            someone_in_the_light(chance, &camera, reach, &mut unseen);
        }
        let mut now = stage.clone();
        let drift = chance.pick(&[0.05, 0.2, 0.2, 0.5]);
        now.webcam = stage.webcam.drifted(chance, drift);
        now.camera = camera.bumped(chance.within(Vec2::splat(0.5)));
        let mut shot = now.shoot_shaded(&solids, &unseen, chance)?;
        shot.image = small(&shot.image)?;
        let [width, height] = SIZE;
        let wide = |x: u32, y: u32| shot.parts[((y * 3 / 2) * camera.width + x * 3 / 2) as usize];
        shot.parts = (0..width * height).map(|pixel| wide(pixel % width, pixel / width)).collect();

        let mut labels = Labels::new(&shot.image, BODY + 1);
        labels.masks(&shot, |part| match part {
            Part::Arm(_) => Some(ARM),
            Part::Body => Some(BODY),
            _ => None,
        });
        for (pixel, &part) in shot.parts.iter().enumerate() {
            if let Some((arm, pinch)) = arms.iter().find(|(arm, _)| part == arm.part()) {
                let back = (camera.project(arm.far_end()) - camera.project(pinch.at)).normalize_or_zero();
                let cell = labels.cell_of(pixel).0 * labels.planes + TO_SHOULDER;
                labels.values[cell..cell + 2].copy_from_slice(&back.to_array().map(signed_label));
            }
        }
        for tips in arms.iter().map(|(_, pinch)| camera.project(pinch.at) / 1.5) {
            if super::visible(&shot, tips, 5.0, |part| part == Part::Body) < 0.7 {
                labels.peak(FINGERTIPS, tips, 3.0, None);
            }
        }
        Ok(Lesson { pictures: vec![shot.image, earlier.clone()], labels })
    };
    (0..4).map(|_| lesson(chance)).collect()
}

fn any_arm(chance: &mut Chance, album: &Album, number: u8, edge: Vec2) -> Arm {
    let mut arm = Arm::any(chance, number, edge);
    arm.pose = chance.pick(&[Pose::Pinching, Pose::Pinching, Pose::Pinching, Pose::Pointing, Pose::Flat]);
    if chance.odds(0.25) { arm.photographed(chance, &album.hands) } else { arm }
}

impl Sitter {
    fn random(chance: &mut Chance, album: &Album, camera: &Camera, number: u8) -> Self {
        let side = chance.direction();
        let edge = hand::edge_towards(camera, side);
        let over = (edge + edge.normalize_or_zero() * chance.between(-70.0, 150.0)).extend(0.0);
        let at = over.lerp(camera.position, (chance.between(120.0, 340.0) / camera.position.z).min(0.38));
        let resting = chance.odds(0.6).then(|| {
            let edge = hand::edge_towards(camera, Vec2::from_angle(chance.around(0.9)).rotate(side));
            let mut arm = any_arm(chance, album, 10 + number, edge);
            arm.wrist_height_mm = chance.between(10.0, 35.0);
            let at = edge - edge.normalize_or_zero() * chance.between(35.0, 170.0) + chance.within(Vec2::splat(40.0));
            (arm, Pinch { at: at.extend(8.0), gap_mm: chance.between(10.0, 60.0) })
        });
        let facing = Vec2::from_angle(chance.around(0.5)).rotate(-edge.normalize_or(Vec2::X));
        Self { head: Head::random(chance), at, facing, resting }
    }
}

/// A hand, an arm or a whole body that is out of the picture, and whose shadow is in it.
fn someone_in_the_light(chance: &mut Chance, camera: &Camera, reach: Vec2, out: &mut Vec<Solid>) {
    let edge = hand::edge_towards(camera, chance.direction());
    let tip = edge.lerp(chance.within(reach), chance.between(0.0, 1.0));
    if chance.odds(0.3) {
        return Arm::random(chance, 0, edge).solids(Pinch { at: tip.extend(30.0), gap_mm: 40.0 }, out);
    }
    let radius = chance.scale(25.0, 260.0);
    for _ in 0..1 + chance.below(3) {
        let ends = [edge * 1.5, tip].map(|end| (end + chance.within(Vec2::splat(radius))).extend(0.0));
        let radii = [1.3, chance.between(0.3, 1.0)].map(|share| share * radius);
        out.push(Solid::capsule(ends, radii, Paint::new(Vec3::ZERO, 0.0), Part::Clutter));
    }
}
