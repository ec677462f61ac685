//! The places where a lead may end, and what each costs.

use glam::Vec2;
use models::planes::leads as plane;
use vision::cords::{StrandGraph, Terminal};
use vision::network::Maps;

use super::pieces::{SeenBall, SeenDog};
use super::puzzle::Role;
use super::ties::Tie;

/// Ending a lead at a ball or knot that is barely seen, or at a dog with no knot in sight.
const FAINT_BALL_COST: f32 = 2.0;
const FAINT_KNOT_COST: f32 = 1.5;
const NO_KNOT_COST: f32 = 5.0;
/// And where only the dog's pose says that the knot is.
const POSED_KNOT_COST: f32 = 1.0;
/// What the network says of whose a knot is, and how far it is from the dog, can each be wrong.
const LEAST_CLAIM: f32 = 0.02;
const MOST_AWAY_COST: f32 = 2.0;
/// Dogs nearer than this share of their two radii may lie on each other.
const HEAPED: f32 = 0.8;
/// A cord that goes out of sight counts as a ball this plain.
const WAY_OUT: f32 = 0.4;
const MOST_BALLS: usize = 30;

/// A place where a lead may end, with a guess at its cost.
pub struct End {
    pub terminal: Terminal,
    pub role: Role,
    pub cost: f32,
    pub doubts: Doubts,
}

/// What that guess is made of.
#[derive(Default)]
pub struct Doubts {
    pub faintness: f32,
    pub odd_size: f32,
    /// Whether only the dog's pose says that a knot is there, or nothing does.
    pub is_posed: bool,
    pub is_unseen: bool,
    /// How much more the network gives the knot to another dog, as a log.
    pub outbid: f32,
    /// From the dog, in cord widths.
    pub away: f32,
    /// What the dog's pose says against it.
    pub untied: f32,
}

/// For each cell, whether a dog or ball lies there.
pub fn cover(maps: &Maps, dogs: &[SeenDog], balls: &[SeenBall]) -> Vec<bool> {
    let mut covered = vec![false; maps.cells.element_product() as usize];
    dogs.iter().flat_map(|dog| &dog.cells).for_each(|&cell| covered[cell] = true);
    for (at, reach) in balls.iter().map(|ball| (ball.at, 0.5 * ball.width_px)) {
        maps.cells_near(at, reach * maps.stretch())
            .filter(|&cell| maps.distance(maps.centre_of(cell), at) <= reach + 1.0)
            .for_each(|cell| covered[cell] = true);
    }
    covered
}

/// Where the ridge of a strand with this much evidence stops, and no other strand goes on.
fn loose_ends(graph: &StrandGraph, least_evidence: f32) -> impl Iterator<Item = Vec2> {
    let ends = (0..2 * graph.strand_count()).filter(move |end| graph.evidence(end / 2) > least_evidence);
    ends.filter_map(|end| Some(graph.loose_tail(end)?.last().copied().unwrap_or_else(|| graph.points_from(end)[0])))
}

/// Where a cord goes out of sight, its ball may be anywhere beyond.
pub fn add_ways_out(
    graph: &StrandGraph,
    balls: &mut Vec<SeenBall>,
    width_px: f32,
    is_out_of_sight: impl Fn(Vec2, f32) -> bool,
) {
    balls.iter_mut().for_each(|ball| ball.is_adrift = is_out_of_sight(ball.at, 0.7 * width_px));
    for at in loose_ends(graph, 1.5).filter(|&at| is_out_of_sight(at, 4.0 * graph.width_px)) {
        let is_apart =
            |ball: &SeenBall| ball.at.distance(at) > if ball.strength > WAY_OUT { width_px } else { graph.width_px };
        if balls.len() < MOST_BALLS && balls.iter().all(is_apart) {
            balls.push(SeenBall { at, strength: WAY_OUT, width_px, is_adrift: true });
        }
    }
}

/// Where a cord stops with nothing in sight, there may be a ball that was missed.
pub fn add_hidden_balls(
    graph: &StrandGraph,
    balls: &mut Vec<SeenBall>,
    width_px: f32,
    is_covered: impl Fn(Vec2) -> bool,
) {
    for at in loose_ends(graph, 3.0) {
        if balls.len() < MOST_BALLS && balls.iter().all(|ball| ball.at.distance(at) > width_px) {
            balls.push(SeenBall {
                at,
                strength: if is_covered(at) { 0.02 } else { 0.006 },
                width_px,
                is_adrift: false,
            });
        }
    }
}

pub fn all(maps: &Maps, (dogs, ties): (&[SeenDog], &[Tie]), balls: &[SeenBall], ball_px: f32, width: f32) -> Vec<End> {
    let faintness = |strength: f32| -(strength / 0.65).min(1.0).ln();
    let mut all = Vec::new();
    for (index, ball) in balls.iter().enumerate() {
        let odd_size = ((ball.width_px / ball_px).ln() / 0.25).powi(2).min(5.0);
        all.push(End {
            terminal: Terminal { at: ball.at, radius_px: 0.55 * ball_px, slack_px: 0.14 * ball_px },
            role: Role::Ball { ball: index, is_adrift: ball.is_adrift },
            cost: FAINT_BALL_COST * faintness(ball.strength) + odd_size,
            doubts: Doubts { faintness: faintness(ball.strength), odd_size, ..Doubts::default() },
        });
    }
    let knots = maps.peaks(plane::KNOT, 0.04, width);
    let claim = |dog: &SeenDog, at: Vec2| maps.value_at(plane::KNOT_OF_DOG + dog.seems as usize, at) + LEAST_CLAIM;
    for (index, (dog, tie)) in dogs.iter().zip(ties).enumerate() {
        let mut add =
            |terminal, cost, doubts| all.push(End { terminal, role: Role::Knot { dog: index }, cost, doubts });
        for knot in &knots {
            let away =
                dog.cells.iter().map(|&cell| maps.centre_of(cell).distance(knot.at)).fold(f32::MAX, f32::min) / width;
            // Where dogs lie on each other, a knot need not be the nearest one's.
            let outbid =
                (dogs.iter().map(|other| claim(other, knot.at)).fold(0.0, f32::max) / claim(dog, knot.at)).ln();
            if away < 2.5 || (outbid < 2.0 && dog.at.distance(knot.at) < 2.0 * dog.radius_px()) {
                let (faintness, untied) = (faintness(knot.strength), tie.cost(knot.at));
                let cost = FAINT_KNOT_COST * faintness + outbid + (away * away).min(MOST_AWAY_COST) + untied;
                let doubts = Doubts { faintness, outbid, away, untied, ..Doubts::default() };
                add(Terminal { at: knot.at, radius_px: width, slack_px: width }, cost, doubts);
            }
        }
        for at in tie.likely_places() {
            let doubts = Doubts { is_posed: true, untied: tie.cost(at), ..Doubts::default() };
            add(Terminal { at, radius_px: width, slack_px: 1.3 * width }, POSED_KNOT_COST + doubts.untied, doubts);
        }
        // The knot may be under the dog, under other cords, or under a dog that lies on this one.
        for over in dogs.iter().filter(|over| over.at.distance(dog.at) < HEAPED * (over.radius_px() + dog.radius_px()))
        {
            let (untied, outbid) = (tie.cost(Vec2::INFINITY), f32::from(over.dog != dog.dog));
            let terminal = Terminal { at: over.at, radius_px: over.radius_px(), slack_px: 0.6 * over.radius_px() };
            let doubts = Doubts { is_unseen: true, outbid, untied, ..Doubts::default() };
            add(terminal, NO_KNOT_COST + 0.5 * untied + outbid, doubts);
        }
    }
    all
}
