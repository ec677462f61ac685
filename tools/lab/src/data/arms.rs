//! Pairs of small pictures: a table with arms over it, and the same table a little earlier.

use anyhow::Result;
use dog_rush::sim::physics::Ropes;
use glam::{Vec2, Vec3};
use image::RgbImage;
use models::planes::arms::{ARM, BEARING, BODY, COUNT, FINGERTIPS, FROM_THE_EDGE, TO_SHOULDER};
use rules::Dog;
use sim::hand::{self, Arm, Pinch};
use sim::render::{Camera, Paint, Part, Room, Shot, Solid, Stage, Surface};
use sim::{Random, clutter};
use tongues_out::sim::pieces::{Die, Pug};
use vision::pixels;

use super::company::{Company, Posed};
use super::{Album, Example, Labels, signed_label};

/// As the referee shrinks a wide, a squarer and an upright picture.
const SIZES: [[u32; 2]; 3] = [[224, 128], [192, 160], [128, 224]];
/// Pictures are rendered this much larger.
const FINER: f32 = 1.5;

/// About `edge_share` of them are seen from the table's edge.
pub fn examples(rng: &mut Random, album: &Album, edge_share: f32) -> Result<Vec<Example>> {
    let mut surface = Surface::any(rng, &album.surfaces, Vec2::ZERO, 400.0);
    let (is_at_the_edge, [width, height]) = (rng.odds(edge_share), SIZES[rng.pick(&[0, 0, 0, 0, 1, 2])]);
    let size = [width, height].map(|side| (side as f32 * FINER) as u32);
    let (camera, reach) = if is_at_the_edge {
        let (span_mm, tilt) = (rng.scale(700.0, 1800.0), rng.between(35.0, 80.0));
        let further_off = Camera::new(rng, size, span_mm, tilt);
        (if rng.odds(0.15) { further_off } else { Camera::at_the_edge(rng, size, 520.0) }, Vec2::new(350.0, 260.0))
    } else {
        let (span_mm, tilt) = (rng.scale(450.0, 1050.0), rng.between(0.0, 1.0).powi(2) * 58.0);
        let mm_per_px = span_mm / size[0].max(size[1]) as f32;
        let camera = Camera::new(rng, size, mm_per_px * size[0] as f32, tilt);
        let reach = 0.52 * camera.size() * mm_per_px;
        (camera, reach)
    };
    let company = if is_at_the_edge {
        let room = Room::random(rng, &camera, reach + 40.0, &album.surfaces);
        let company = Company::round(rng, &room);
        surface.room = rng.odds(0.88).then(|| room.into());
        company
    } else {
        Company::under(rng, album, &camera)
    };
    let toys = tongues_out::sim::pieces::Pieces::any(rng);
    surface.cards = (0..rng.below(4)).map(|_| toys.parklet(rng.within(reach), rng.direction())).collect();
    let mut stage = Stage::any(rng, camera.clone(), &surface);
    stage.webcam.jpeg_quality = None;
    stage.light.direct = rng.between(0.15, 0.8);
    // Light that has bounced off walls and wood is warmer than the lamp's.
    stage.light.shade_tint = rng.tint(0.15) * (1.0 + rng.between(-0.1, 0.25) * Vec3::new(-1.0, 0.0, 0.6));

    let mut things: Vec<Vec<Solid>> = Vec::new();
    let leads = dog_rush::sim::pieces::Pieces::random(rng, surface.base);
    if rng.odds(0.55) {
        // Lead by lead, so that any one of them may have moved between the two pictures.
        for dog in Dog::ALL.repeat(2).into_iter().take(5 + rng.below(5)) {
            let tangle = if rng.odds(0.25) {
                Ropes::laid_out(rng, leads.build, 1, 0.0)
            } else {
                Ropes::held(rng, leads.build, 1, reach * 0.7)
            };
            let mut solids = Vec::new();
            leads.solids(&tangle.flattened(rng.within(reach * 0.5), rng.direction()), &[dog], &mut solids);
            things.push(solids);
        }
    }
    for _ in 0..rng.below(18) {
        let (at, mut solids) = (rng.within(reach), Vec::new());
        match rng.below(7) {
            0..=2 => clutter::anything(rng, at, &mut solids),
            3 => solids.push(toys.die_solid(&Die::rolled(rng, at))),
            _ => toys.pug_solids(&Pug::standing(rng, at, 0), &mut solids),
        }
        things.push(solids);
    }
    let kept = rng.pick(&[0.5, 0.8, 0.9, 0.95]);
    let some = |rng: &mut Random| things.iter().filter(|_| rng.odds(kept)).flatten().cloned().collect::<Vec<_>>();
    let small = |image: &RgbImage| pixels::resize(image, width, height);
    let mut before = some(rng);
    company.earlier(rng, &mut before);
    if rng.odds(0.15) {
        // An arm that has since left is no arm.
        let edge = hand::edge_towards(&camera, rng.direction()).clamp_length_max(700.0);
        Arm::random(rng, 0, edge).solids(Pinch { at: rng.within(reach).extend(30.0), gap_mm: 30.0 }, &mut before);
    }
    let earlier = small(&stage.shoot(&before, rng)?.image)?;

    let example = |rng: &mut Random| {
        let (mut solids, mut unseen) = (some(rng), Vec::new());
        let arms = company.play(rng, album, (reach, surface.base), &toys, &mut solids);
        for _ in 0..rng.pick(&[0, 0, 1, 1, 2]) {
            someone_in_the_light(rng, &camera, reach, &mut unseen);
        }
        let mut now = stage.clone();
        let drift = rng.pick(&[0.05, 0.2, 0.2, 0.5]);
        now.webcam = stage.webcam.drifted(rng, drift);
        now.camera = camera.bumped(rng.within(Vec2::splat(0.5)));
        let mut shot = now.shoot_shaded(&solids, &unseen, rng)?;
        shot.image = small(&shot.image)?;
        let wide = |x: u32, y: u32| shot.parts[((y * 3 / 2) * camera.width + x * 3 / 2) as usize];
        shot.parts = (0..width * height).map(|pixel| wide(pixel % width, pixel / width)).collect();
        let mut labels = labels(&shot, &camera, &arms);
        (0..labels.size.element_product() as usize)
            .for_each(|cell| labels.raise(cell, FROM_THE_EDGE, is_at_the_edge.into()));
        Ok(Example { labels, pictures: vec![shot.image, earlier.clone()] })
    };
    (0..4).map(|_| example(rng)).collect()
}

fn labels(shot: &Shot, camera: &Camera, arms: &[Posed]) -> Labels {
    let mut labels = Labels::new(&shot.image, COUNT);
    labels.masks(shot, |part| match part {
        Part::Arm(_) => Some(ARM),
        Part::Body => Some(BODY),
        _ => None,
    });
    for Posed { arm, pinch, bearing } in arms {
        let elbow = arm.elbow(pinch.at);
        let bones: Vec<[Vec2; 2]> =
            [[pinch.at, elbow], [elbow, arm.far_end()]].into_iter().filter_map(|ends| in_view(camera, ends)).collect();
        for (pixel, _) in shot.parts.iter().enumerate().filter(|(_, part)| **part == arm.part()) {
            let at = Vec2::new((pixel as u32 % shot.image.width()) as f32, (pixel as u32 / shot.image.width()) as f32);
            let apart = |[from, to]: &&[Vec2; 2]| {
                at.distance(from.move_towards(*to, (at - *from).dot((*to - *from).normalize()).max(0.0)))
            };
            let Some([from, to]) = bones.iter().min_by(|a, b| apart(a).total_cmp(&apart(b))) else { continue };
            let cell = labels.cell_of(pixel).0 * labels.planes;
            for (plane, direction) in [(TO_SHOULDER, (*to - *from).normalize()), (BEARING, *bearing)] {
                labels.values[cell + plane..][..2].copy_from_slice(&direction.to_array().map(signed_label));
            }
        }
        let tips = camera.project(pinch.at) / FINER;
        if camera.has_in_front(pinch.at, 0.0) && super::visible(shot, tips, 5.0, |part| part == Part::Body) < 0.7 {
            labels.peak(FINGERTIPS, tips, 3.0, None);
        }
    }
    labels
}

/// The part of a bone that is before the lens, in the small picture.
fn in_view(camera: &Camera, [from, to]: [Vec3; 2]) -> Option<[Vec2; 2]> {
    let steps = (1..=10).map(|step| from.lerp(to, step as f32 / 10.0));
    let last = steps.take_while(|&point| camera.has_in_front(point, 20.0)).last()?;
    Some([from, last].map(|end| camera.project(end) / FINER)).filter(|[from, last]| from.distance(*last) > 0.5)
}

/// A hand, an arm or a whole body that is out of the picture, and whose shadow is in it.
fn someone_in_the_light(rng: &mut Random, camera: &Camera, reach: Vec2, out: &mut Vec<Solid>) {
    let edge = hand::edge_towards(camera, rng.direction()).clamp_length_max(700.0);
    let tip = edge.lerp(rng.within(reach), rng.between(0.0, 1.0));
    if rng.odds(0.3) {
        return Arm::random(rng, 0, edge).solids(Pinch { at: tip.extend(30.0), gap_mm: 40.0 }, out);
    }
    let radius = rng.scale(25.0, 260.0);
    for _ in 0..1 + rng.below(3) {
        let ends = [edge * 1.5, tip].map(|end| (end + rng.within(Vec2::splat(radius))).extend(0.0));
        let radii = [1.3, rng.between(0.3, 1.0)].map(|share| share * radius);
        out.push(Solid::capsule(ends, radii, Paint::new(Vec3::ZERO, 0.0), Part::Clutter));
    }
}
