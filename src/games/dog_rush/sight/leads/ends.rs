//! The places where a lead may end, and what each costs.

use glam::Vec2;

use super::pieces::{SeenBall, SeenDog};
use super::routes::Role;
use crate::vision::cords::{Terminal, Web, plane};
use crate::vision::network::Maps;

/// Ending a lead at a ball or knot that is barely seen, or at a dog with no knot in sight.
const FAINT_BALL_COST: f32 = 2.0;
const FAINT_KNOT_COST: f32 = 1.5;
const NO_KNOT_COST: f32 = 5.0;
/// What the network says of whose a knot is, and how far it is from the dog, can each be wrong.
const LEAST_CLAIM: f32 = 0.02;
const MOST_AWAY_COST: f32 = 2.0;
/// Dogs nearer than this share of their two radii may lie on each other.
const HEAPED: f32 = 0.8;

/// For each cell, whether a dog or ball lies there or very near.
pub fn cover(maps: &Maps, dogs: &[SeenDog], balls: &[SeenBall], width: f32) -> Vec<bool> {
    let mut covered = vec![false; maps.cells.element_product() as usize];
    let dogs = dogs.iter().flat_map(|dog| &dog.cells).map(|&cell| (maps.centre_of(cell), 0.7 * width));
    for (at, reach) in dogs.chain(balls.iter().map(|ball| (ball.at, 0.5 * ball.width_px))) {
        maps.cells_near(at, reach)
            .filter(|&cell| maps.centre_of(cell).distance(at) <= reach + 1.0)
            .for_each(|cell| covered[cell] = true);
    }
    covered
}

/// Where a cord stops with nothing in sight, there may be a ball that was missed.
pub fn add_hidden_balls(web: &Web, balls: &mut Vec<SeenBall>, width_px: f32, is_covered: impl Fn(Vec2) -> bool) {
    for end in (0..2 * web.strand_count()).filter(|end| web.evidence(end / 2) > 3.0) {
        let Some(tail) = web.loose_tail(end) else { continue };
        let at = tail.last().copied().unwrap_or_else(|| web.points_from(end)[0]);
        if balls.len() < 30 && balls.iter().all(|ball| ball.at.distance(at) > width_px) {
            balls.push(SeenBall { at, strength: if is_covered(at) { 0.02 } else { 0.006 }, width_px });
        }
    }
}

pub fn terminals(
    maps: &Maps,
    dogs: &[SeenDog],
    balls: &[SeenBall],
    ball_px: f32,
    width: f32,
) -> (Vec<Terminal>, Vec<Role>) {
    let doubt = |strength: f32| -(strength / 0.65).min(1.0).ln();
    let mut all = Vec::new();
    for (index, ball) in balls.iter().enumerate() {
        let cost = FAINT_BALL_COST * doubt(ball.strength) + ((ball.width_px / ball_px).ln() / 0.25).powi(2).min(5.0);
        all.push((
            Terminal { at: ball.at, radius_px: 0.55 * ball_px, slack_px: 0.14 * ball_px },
            Role::Ball { ball: index, cost },
        ));
    }
    let knots = maps.peaks(plane::KNOT, 0.04, width);
    let claim = |dog: &SeenDog, at: Vec2| maps.value_at(plane::KNOT_OF_DOG + dog.seems as usize, at) + LEAST_CLAIM;
    for (index, dog) in dogs.iter().enumerate() {
        let mut add = |terminal: Terminal, cost: f32| all.push((terminal, Role::Knot { dog: index, cost }));
        for knot in &knots {
            let away =
                dog.cells.iter().map(|&cell| maps.centre_of(cell).distance(knot.at)).fold(f32::MAX, f32::min) / width;
            // Where dogs lie on each other, a knot need not be the nearest one's.
            let outbid =
                (dogs.iter().map(|other| claim(other, knot.at)).fold(0.0, f32::max) / claim(dog, knot.at)).ln();
            if away < 2.5 || (outbid < 2.0 && dog.at.distance(knot.at) < 2.0 * dog.radius_px()) {
                let cost = FAINT_KNOT_COST * doubt(knot.strength) + outbid + (away * away).min(MOST_AWAY_COST);
                add(Terminal { at: knot.at, radius_px: width, slack_px: width }, cost);
            }
        }
        // The knot may be under the dog, under other cords, or under a dog that lies on this one.
        for over in dogs.iter().filter(|over| over.at.distance(dog.at) < HEAPED * (over.radius_px() + dog.radius_px()))
        {
            let cost = NO_KNOT_COST + if over.dog == dog.dog { 0.0 } else { 1.0 };
            add(Terminal { at: over.at, radius_px: over.radius_px(), slack_px: 0.6 * over.radius_px() }, cost);
        }
    }
    all.into_iter().unzip()
}
