//! Pairs of small pictures: a table with arms over it, and the same table a little earlier.

use std::f32::consts::TAU;

use anyhow::Result;
use dog_rush::sim::physics::Ropes;
use glam::{UVec2, Vec2, Vec3};
use image::RgbImage;
use models::planes::arms::{ARM, BEARING, BODY, COUNT, FINGERTIPS, FROM_THE_EDGE, OWNED_TIPS, OWNERS, TO_SHOULDER};
use rules::Dog;
use sim::hand::{self, Arm, Pinch};
use sim::render::{Camera, Paint, Part, Room, Shot, Solid, Stage, Surface, each_in_box};
use sim::{Random, clutter};
use tongues_out::sim::pieces::{Die, Pug};
use vision::arms::owners_bearing;
use vision::network::size_of;
use vision::pixels;

use super::company::{Company, Posed};
use super::{Album, Example, Labels, signed_label};

/// As the referee shrinks a wide, a squarer and an upright picture.
const SIZES: [[u32; 2]; 3] = [[224, 128], [192, 160], [128, 224]];
/// Pictures are rendered this much larger.
const FINER: f32 = 1.5;
/// Not for the network to predict: where its errors count most, which is at the hands.
const EMPHASIS: usize = COUNT;

/// About `edge_share` of them are seen from the table's edge.
pub fn examples(rng: &mut Random, album: &Album, edge_share: f32) -> Result<Vec<Example>> {
    let mut surface = Surface::any(rng, &album.surfaces, Vec2::ZERO, 400.0);
    let (is_at_the_edge, [width, height]) = (rng.odds(edge_share), SIZES[rng.pick(&[0, 0, 0, 0, 1, 2])]);
    let size = [width, height].map(|side| (side as f32 * FINER) as u32);
    let (camera, reach) = if is_at_the_edge {
        let (span_mm, tilt) = (rng.scale(700.0, 2800.0), rng.between(35.0, 80.0));
        let further_off = Camera::new(rng, size, span_mm, tilt);
        (if rng.odds(0.2) { further_off } else { Camera::at_the_edge(rng, size, 520.0) }, Vec2::new(350.0, 260.0))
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
        for posed in &arms {
            if rng.odds(0.12) {
                smear(&mut shot, &earlier, posed.arm.part(), rng.direction() * rng.scale(2.0, 10.0));
            }
        }
        let mut labels = labels(&shot, &camera, &arms);
        (0..labels.size.element_product() as usize)
            .for_each(|cell| labels.raise(cell, FROM_THE_EDGE, is_at_the_edge.into()));
        let mut earlier = earlier.clone();
        if !arms.is_empty() && rng.odds(0.3) {
            // A hand that kept still was taken for the table, and has since drawn back or gone on.
            let (Posed { arm, pinch, .. }, mut solids) = (rng.pick(&arms), before.clone());
            let way = arm.heading(pinch.at) * rng.between(-60.0, 170.0) + rng.within(Vec2::splat(50.0));
            arm.solids(Pinch { at: pinch.at + way.extend(0.0), ..pinch }, &mut solids);
            let haunted = small(&stage.shoot(&solids, rng)?.image)?;
            take_tiles(rng, &mut earlier, &haunted);
        }
        Ok(Example { labels, pictures: vec![shot.image, earlier] })
    };
    (0..4).map(|_| example(rng)).collect()
}

/// All of them or most, as the referee's background takes them one by one.
fn take_tiles(rng: &mut Random, picture: &mut RgbImage, from: &RgbImage) {
    let (share, across) = (rng.pick(&[1.0, 1.0, 0.85, 0.6]), from.width() / 8);
    let taken = Vec::from_iter((0..across * from.height() / 8).map(|_| rng.odds(share)));
    for (x, y, pixel) in picture.enumerate_pixels_mut().filter(|(x, y, _)| taken[(y / 8 * across + x / 8) as usize]) {
        *pixel = from[(x, y)];
    }
}

/// Blurs a part that moves by `way` while the shutter is open. What it uncovers is taken from `behind`.
fn smear(shot: &mut Shot, behind: &RgbImage, part: Part, way: Vec2) {
    let (sharp, last) = (shot.image.clone(), size_of(behind) - 1.0);
    let is_on = |at: UVec2| shot.parts[(at.y * sharp.width() + at.x) as usize] == part;
    for (x, y, pixel) in shot.image.enumerate_pixels_mut() {
        let here = UVec2::new(x, y);
        let under = if is_on(here) { behind[(x, y)] } else { *pixel };
        let seen = [-0.5, -0.25, 0.0, 0.25, 0.5].map(|share| {
            let from = (here.as_vec2() + share * way + 0.5).clamp(Vec2::ZERO, last).as_uvec2();
            Vec3::from(if is_on(from) { sharp[from.into()] } else { under }.0.map(f32::from))
        });
        pixel.0 = (seen.iter().sum::<Vec3>() / seen.len() as f32).to_array().map(|level| level as u8);
    }
}

fn labels(shot: &Shot, camera: &Camera, arms: &[Posed]) -> Labels {
    let mut labels = Labels::new(&shot.image, COUNT + 1);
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
            mark_fingertips(&mut labels, tips, *bearing);
        }
    }
    labels
}

fn mark_fingertips(labels: &mut Labels, at_px: Vec2, bearing: Vec2) {
    let (at, sigma) = ((at_px - 0.5) / 2.0, 1.5);
    each_in_box(labels.size, at - 3.0 * sigma, at + 3.0 * sigma + 1.0, |cell, here| {
        let strength = (-here.distance_squared(at) / (2.0 * sigma * sigma)).exp();
        labels.raise(cell, FINGERTIPS, strength);
        for owner in 0..OWNERS {
            let owners_off = owners_bearing(owner).angle_to(bearing) / TAU * OWNERS as f32;
            labels.raise(cell, OWNED_TIPS + owner, strength * (-owners_off.powi(2)).exp());
        }
    });
    labels.peak(EMPHASIS, at_px, 9.0, None);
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
