//! Close-ups of dropped leads and of bare cords.

use std::f32::consts::PI;

use anyhow::Result;
use dog_rush::sim::cables;
use dog_rush::sim::haul::{self, Haul};
use dog_rush::sim::physics::{BALL, BEADS, Build, Ropes};
use dog_rush::sim::pieces::{self, Pieces};
use glam::{Vec2, Vec3, Vec3Swizzles};
use models::planes::leads::{
    self as plane, BALL_WIDTH, CORD, CORD_WIDTH, COUNT, DIRECTIONS, DOGS, KNOT, KNOT_OF_DOG, LINES,
};
use rules::Dog;
use sim::hand::{Arm, Pinch, Pose};
use sim::head::Head;
use sim::render::{Crease, Part, Shot, Stage, Surface, each_in_capsule};
use sim::{Random, clutter};

use super::viewpoint::{CloseUp, SIDE, Viewpoint};
use super::{Album, Example, Labels, bystander, size_label, visible};

/// Not for the network to predict: where its errors count most.
const EMPHASIS: usize = COUNT;

/// One drop, in several boxes' colours on several tables.
pub fn examples(rng: &mut Random, album: &Album, is_at_the_edge: bool) -> Result<Vec<Example>> {
    let bare = !is_at_the_edge && rng.odds(0.18);
    let mut build = Pieces::random(rng, Vec3::ZERO).build;
    if bare {
        build = Build { ball_radius_mm: build.cord_radius_mm, dog_reach_mm: 1.0, dog_half_height_mm: 1.0, ..build };
    }
    let count = if bare { 1 + rng.below(4) } else { rng.pick(&[4, 6, 6, 6]) };
    // Leads are also seen straight: laid out for calibration, and after a pull.
    let tangle = if rng.odds(0.07) {
        let (apart_mm, any_way) = (rng.between(30.0, 80.0), rng.direction());
        Ropes::laid_out(rng, build, count, apart_mm).flattened(Vec2::ZERO, rng.pick(&[Vec2::X, Vec2::Y, any_way]))
    } else {
        let spread = Vec2::new(0.5, 0.36) * build.length_mm * rng.scale(if bare { 1.0 } else { 0.6 }, 1.7);
        Ropes::held(rng, build, count, spread)
    };
    let mut tangle = tangle.settled();
    if !bare && rng.odds(0.15) {
        tangle.cling = rng.between(0.0, 0.4);
        let pull = Haul::any(rng, &tangle, 0, build.length_mm, 0.0);
        haul::play(&mut tangle, &[pull], 0.0, rng.between(0.3, 1.3));
    }
    let snarls = snarls(&tangle, build);
    let viewpoint = if is_at_the_edge { Viewpoint::from_the_edge } else { Viewpoint::from_above };
    let one = |_| {
        let viewpoint = viewpoint(rng, build.length_mm);
        example(rng, album, (&tangle, &snarls), (build, bare), (&viewpoint, is_at_the_edge))
    };
    (0..6).map(one).collect()
}

/// Where a lead can be lost: beside another that runs the same way, or at another's dog or ball.
fn snarls(tangle: &Ropes, build: Build) -> Vec<Vec3> {
    let leads: Vec<&[Vec3]> = tangle.leads().collect();
    let mut links = Vec::new();
    for (lead, line) in leads.iter().map(|lead| pieces::centre_line(lead)).enumerate() {
        let link =
            |(place, ends): (usize, &[Vec3])| (lead, place, ends[0], (ends[1] - ends[0]).xy().normalize_or_zero());
        links.extend(line.windows(2).enumerate().map(link));
    }
    let is_snarled = |&&(lead, place, at, heading): &&(usize, usize, Vec3, Vec2)| {
        let is_within = |other: Vec3, reach_mm: f32| other.xy().distance(at.xy()) < reach_mm;
        let runs_beside = links.iter().any(|&(other, its_place, near, its_heading)| {
            (other != lead || its_place.abs_diff(place) > 8)
                && is_within(near, 3.6 * build.cord_radius_mm)
                && its_heading.dot(heading).abs() > 0.8
        });
        let mut others = leads.iter().enumerate().filter(|(other, _)| *other != lead);
        runs_beside
            || others.any(|(_, other)| {
                is_within(other[0], build.dog_reach_mm) || is_within(other[BALL], 1.3 * build.ball_radius_mm)
            })
    };
    links.iter().filter(is_snarled).map(|link| link.2).collect()
}

fn example(
    rng: &mut Random,
    album: &Album,
    (tangle, snarls): (&Ropes, &[Vec3]),
    (build, bare): (Build, bool),
    (viewpoint, is_at_the_edge): (&Viewpoint, bool),
) -> Result<Example> {
    let leads: Vec<&[Vec3]> = tangle.leads().collect();
    let lead = rng.pick(&leads);
    let any_bead = rng.below(BEADS);
    let pinched = !bare && rng.odds(0.1);
    let bead = if pinched { BALL } else { rng.pick(&[0, BALL, any_bead]) };
    let &Viewpoint { ref wide, cord_px, is_a_glance, .. } = viewpoint;
    let stray = if rng.odds(0.03) { 400.0 } else { 80.0 * build.cord_radius_mm / cord_px };
    let is_heaped = |lead: &&&[Vec3]| {
        leads.iter().filter(|other| other[0].distance(lead[1]) < 1.7 * build.dog_reach_mm).count() > 1
    };
    let aim = match leads.iter().find(is_heaped) {
        _ if pinched => lead[bead],
        Some(heaped) if rng.odds(0.4) => heaped[1],
        _ if !snarls.is_empty() && rng.odds(0.55) => rng.pick(snarls),
        _ => lead[bead],
    };
    let focus = aim + rng.within(Vec2::splat(stray)).extend(0.0);
    let (mut solids, mut dogs) = (Vec::new(), Dog::ALL);
    let has_a_room = is_at_the_edge && rng.odds(if is_a_glance { 0.45 } else { 0.04 });
    let beyond = has_a_room.then(|| bystander(rng, album, wide, &mut solids));
    let focus = beyond.as_ref().map_or(focus, |beyond| beyond.1);
    let camera = viewpoint.close_up(focus, build.cord_radius_mm);

    rng.shuffle(&mut dogs);
    let lines: Vec<Vec<Vec3>> = leads.iter().map(|lead| pieces::centre_line(lead)).collect();
    let reach_mm = SIDE as f32 * build.cord_radius_mm / cord_px;
    // Cables lie on any desk, but games are mostly played on a clear table.
    let photos = if bare || rng.odds(0.4) { &album.surfaces[..] } else { &[] };
    let mut surface = Surface::any(rng, photos, focus.xy(), reach_mm);
    if bare && rng.odds(0.1) {
        surface = surface.dimmed(rng.between(0.0, 0.15));
    }
    surface.room = beyond.map(|beyond| beyond.0);
    let creases = if rng.odds(if bare { 0.5 } else { 0.15 }) { 1 + rng.below(2) } else { 0 };
    surface.creases = (0..creases).map(|_| Crease::random(rng, focus.xy(), 0.8 * reach_mm)).collect();
    let (table, mut radii) = (surface.color_near(focus.xy()), vec![build.cord_radius_mm; lines.len()]);
    if bare {
        radii = cables::solids(rng, &lines, build.cord_radius_mm, table, &mut solids);
    } else {
        let look = Pieces::random(rng, table).rebuilt(rng, build);
        let look = if rng.odds(0.7) { look.restyled(rng, table) } else { look };
        look.solids(tangle, &dogs, &mut solids);
    }
    if rng.odds(0.18) {
        let at = focus.xy() + rng.direction() * rng.between(0.5, 1.3) * reach_mm;
        clutter::anything(rng, at, &mut solids);
    }
    if is_at_the_edge && rng.odds(0.08) {
        let edge = rng.direction() * 450.0;
        let (mut arm, away) = (Arm::any(rng, 1, edge), edge.normalize() * rng.between(0.0, 1.0) * reach_mm);
        arm.pose = rng.pick(&[Pose::Flat, Pose::Pointing]);
        arm.solids(Pinch { at: (focus.xy() + away).extend(10.0), gap_mm: 40.0 }, &mut solids);
    }
    if rng.odds(0.04) {
        let (away, under) = (rng.direction(), focus.lerp(wide.position, rng.between(0.15, 0.4)));
        Head::random(rng).solids(under + (away * rng.between(60.0, 110.0)).extend(0.0), -away, &mut solids);
    }
    if pinched {
        let edge = rng.direction() * 450.0;
        let slack = if rng.odds(0.6) { 0.0 } else { rng.between(0.0, 30.0) };
        let at = lead[BALL] + rng.within(Vec2::splat(slack)).extend(slack + rng.between(0.0, 6.0));
        let hands = if slack > 12.0 { &album.hands[..] } else { &[] };
        Arm::any(rng, 0, edge)
            .photographed(rng, hands)
            .solids(Pinch { at, gap_mm: build.ball_radius_mm * rng.between(1.0, 2.2) + slack }, &mut solids);
    }
    let shot = camera.view_of(&Stage::any(rng, camera.camera.clone(), &surface).shoot(&solids, rng)?)?;

    let mut labels = Labels::new(&shot.image, COUNT + 1);
    snarls.iter().for_each(|&snarl| labels.peak(EMPHASIS, camera.project(snarl), 2.0 * cord_px, None));
    labels.masks(&shot, |part| if let Part::Dog(dog) = part { Some(DOGS + usize::from(dog)) } else { None });
    for (((line, lead), dog), radius_mm) in lines.iter().zip(&leads).zip(dogs).zip(radii) {
        mark_cord(&mut labels, &shot, &camera, line, radius_mm);
        let (ball, knot) = (camera.project(lead[BALL]), camera.project(lead[1]));
        let ball_px = 2.0 * build.ball_radius_mm * camera.px_per_mm(lead[BALL]);
        if visible(&shot, ball, ball_px * 0.4, |part| part == Part::Ball) > 0.12 {
            labels.peak(plane::BALL, ball, (ball_px * 0.16).max(1.8), Some((BALL_WIDTH, ball_px)));
        }
        if visible(&shot, knot, cord_px, |part| matches!(part, Part::Dog(_))) > 0.05 {
            labels.peak(KNOT, knot, (cord_px * 0.9).max(2.0), None);
            labels.peak(KNOT_OF_DOG + dog as usize, knot, (cord_px * 1.5).max(2.0), None);
        }
    }
    Ok(Example { pictures: vec![shot.image], labels })
}

/// The centre line in the planes of its direction, also where a dog or another cord hides it.
fn mark_cord(labels: &mut Labels, shot: &Shot, camera: &CloseUp, line: &[Vec3], radius_mm: f32) {
    let points: Vec<Vec2> = line.iter().map(|&point| camera.project(point)).collect();
    let heading = |index: usize| points[(index + 1).min(points.len() - 1)] - points[index.saturating_sub(1)];
    for index in 0..points.len() - 1 {
        let width_px = 2.0 * radius_mm * camera.px_per_mm(line[index]);
        let sigma = (0.22 * width_px).max(0.85);
        each_in_capsule(
            Vec2::splat(SIDE as f32),
            [points[index], points[index + 1]],
            [3.0 * sigma; 2],
            |pixel, along, offset, _| {
                if matches!(shot.parts[pixel], Part::Arm(_) | Part::Body | Part::Clutter) {
                    return;
                }
                let (cell, corner) = labels.cell_of(pixel);
                let strength = (-4.5 * offset.length_squared()).exp();
                let bin = heading(index).lerp(heading(index + 1), along).to_angle().rem_euclid(PI) / PI
                    * DIRECTIONS as f32
                    - 0.5;
                for near in bin.floor() as i32 - 1..=bin.floor() as i32 + 2 {
                    let plane = LINES + corner * DIRECTIONS + near.rem_euclid(DIRECTIONS as i32) as usize;
                    labels.raise(cell, plane, strength * (-(near as f32 - bin).powi(2)).exp());
                }
                labels.raise(cell, CORD, strength);
                labels.raise(cell, CORD_WIDTH, size_label(width_px));
            },
        );
    }
}
