//! Where everything truly is in the picture, and what hides it, worked out with no rendering.

use std::collections::BTreeMap;

use dog_rush::sim::LeadsTable;
use dog_rush::sim::physics::{BALL, Ropes};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use sim::render::{Camera, Form, Part, Solid, Stage};
use vision::arms::People;
use vision::network::Region;

/// The beads of a lead that are watched near its ball.
const WATCHED: std::ops::Range<usize> = BALL - 28..BALL - 4;
/// Along the picture's diagonal.
const MASK_CELLS: f32 = 64.0;

#[derive(Clone, Serialize, Deserialize)]
pub struct TrueScene {
    pub t: f64,
    /// These two have one for each lead.
    pub balls: Vec<TrueBall>,
    pub dogs: Vec<TrueDog>,
    pub hands: Vec<TrueHand>,
}

/// A clearance is the distance to whoever is nearest in the picture, in ball widths, and is negative under them.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct TrueBall {
    pub at: Vec2,
    pub width_px: f32,
    /// Of the place where it landed.
    pub clearance: f32,
    /// How many of five stretches of its lead are in view, and how many of those have moved.
    pub lead: (u8, u8),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct TrueDog {
    pub at: Vec2,
    pub radius_px: f32,
    pub clearance: f32,
    pub is_in_the_picture: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct TrueHand {
    pub arm: u8,
    pub fingertips: Vec2,
    pub to_shoulder: Vec2,
    pub bearing: Vec2,
    /// Of a ball that is as far from the camera.
    pub width_px: f32,
    /// From those in front of it.
    pub clearance: f32,
    /// The bearing of the other arm that is nearest, and how near that is.
    pub neighbour: Option<(Vec2, f32)>,
    pub is_in_the_picture: bool,
}

/// A part of someone, as a capsule in the picture.
struct Limb {
    part: Part,
    ends: [Vec2; 2],
    radius_px: f32,
    depth: f32,
}

impl Limb {
    fn distance(&self, at: Vec2) -> f32 {
        let ([from, to], span) = (self.ends, self.ends[1] - self.ends[0]);
        from.lerp(to, ((at - from).dot(span) / span.length_squared().max(1e-9)).clamp(0.0, 1.0)).distance(at)
            - self.radius_px
    }
}

fn nearest<'a>(limbs: impl Iterator<Item = &'a Limb>, at: Vec2) -> (f32, Option<Part>) {
    limbs.fold((1e6, None), |best, limb| match limb.distance(at) {
        distance if distance < best.0 => (distance, Some(limb.part)),
        _ => best,
    })
}

/// Everyone in the picture.
pub struct Silhouettes<'a> {
    camera: &'a Camera,
    limbs: Vec<Limb>,
    arms: BTreeMap<u8, (Vec3, Vec3, Vec2)>,
}

impl<'a> Silhouettes<'a> {
    pub fn of(solids: &[Solid], stage: &'a Stage) -> Self {
        let camera = &stage.camera;
        let limb = |solid: &Solid| {
            let (ends, radii) = solid.outline();
            let middle = ends[0].midpoint(ends[1]);
            let (ends, radius_px) = (ends.map(|end| camera.project(end)), radii[0] * camera.px_per_mm(middle));
            let is_someone = matches!(solid.part, Part::Arm(_) | Part::Body);
            let is_drawn = is_someone && middle.z > 0.0 && camera.has_in_front(middle, radii[0]);
            is_drawn.then(|| Limb { part: solid.part, ends, radius_px, depth: camera.depth(middle) })
        };
        Self {
            camera,
            limbs: solids.iter().filter_map(limb).collect(),
            arms: arms_in(solids, camera, !stage.people.is_empty()),
        }
    }

    /// In pixels, from whoever is in front of a point.
    pub fn clearance_before(&self, at: Vec3) -> f32 {
        nearest(self.limbs.iter().filter(|limb| limb.depth < self.camera.depth(at)), self.camera.project(at)).0
    }

    pub fn mask(&self) -> People {
        let (window, cells) =
            (Region { low: Vec2::ZERO, high: self.camera.size() }, MASK_CELLS * self.camera.size().normalize());
        let is_near = |limb: &&Limb| {
            Region::around(limb.ends, limb.radius_px)
                .is_some_and(|it| it.high.min(window.high).cmpgt(it.low.max(window.low)).all())
        };
        let limbs = Vec::from_iter(self.limbs.iter().filter(is_near));
        People::wherever(window, cells.as_ivec2(), |at| limbs.iter().any(|limb| limb.distance(at) < 0.0))
    }

    /// Their lengths are in widths of a ball of this size.
    pub fn hands(&self, width_mm: f32) -> Vec<TrueHand> {
        let Self { camera, limbs, arms } = self;
        let hand = |(&arm, &(tips, ahead, bearing)): (&u8, &(Vec3, Vec3, Vec2))| {
            let (fingertips, width_px) = (camera.project(tips), width_mm * camera.px_per_mm(tips));
            let others = || limbs.iter().filter(move |limb| limb.part != Part::Arm(arm));
            let neighbour = match nearest(others().filter(|limb| limb.part != Part::Body), fingertips) {
                (apart, Some(Part::Arm(other))) => arms.get(&other).map(|other| (other.2, apart / width_px)),
                _ => None,
            };
            TrueHand {
                arm,
                fingertips,
                to_shoulder: (camera.project(tips - 80.0 * ahead + 25.0 * Vec3::Z) - fingertips).normalize_or(Vec2::Y),
                bearing,
                width_px,
                clearance: nearest(others().filter(|limb| limb.depth < camera.depth(tips)), fingertips).0 / width_px,
                neighbour,
                is_in_the_picture: camera.sees(tips, 0.0) && camera.has_in_front(tips, 0.0),
            }
        };
        arms.iter().map(hand).collect()
    }
}

impl TrueScene {
    pub fn of(t: f64, table: &LeadsTable, [landed, now]: [&Ropes; 2], people: &[Solid]) -> Self {
        let (camera, build, people) = (&table.stage.camera, table.pieces.build, Silhouettes::of(people, &table.stage));
        let width_at = |at: Vec3| 2.0 * build.ball_radius_mm * camera.px_per_mm(at);
        let clearance = |at: Vec3| nearest(people.limbs.iter(), camera.project(at)).0 / width_at(at);
        let ball = |(was, now): (&[Vec3], &[Vec3])| {
            let open = Vec::from_iter(was[WATCHED].iter().rev().step_by(3).filter(|&&at| clearance(at) > 0.9).take(5));
            let has_moved = |at: &&&Vec3| now.iter().all(|bead| bead.distance(***at) > 3.0 * build.cord_radius_mm);
            let lead = (open.len() as u8, open.iter().filter(has_moved).count() as u8);
            TrueBall {
                at: camera.project(now[BALL]),
                width_px: width_at(was[BALL]),
                clearance: clearance(was[BALL]),
                lead,
            }
        };
        let dog = |lead: &[Vec3]| TrueDog {
            at: camera.project(lead[0]),
            radius_px: build.dog_reach_mm * camera.px_per_mm(lead[0]),
            clearance: clearance(lead[0]),
            is_in_the_picture: camera.sees(lead[0], 0.0),
        };
        let (balls, dogs) = (landed.leads().zip(now.leads()).map(ball).collect(), now.leads().map(dog).collect());
        Self { t, balls, dogs, hands: people.hands(2.0 * build.ball_radius_mm) }
    }
}

/// Each arm's fingertips, the way that they point, and its bearing. An arm is drawn from its palm to its shoulder.
fn arms_in(people: &[Solid], camera: &Camera, are_seated: bool) -> BTreeMap<u8, (Vec3, Vec3, Vec2)> {
    let arm = |solids: &[Solid]| {
        let (Part::Arm(number), Form::Ellipsoid { axes, .. }) = (solids[0].part, &solids[0].form) else { return None };
        let (ahead, shoulder) = (axes.x_axis.normalize(), solids.last()?.outline().0[1]);
        let tips =
            solids.iter().map(|solid| solid.outline().0[1]).max_by(|a, b| a.dot(ahead).total_cmp(&b.dot(ahead)))?;
        let bearing = if are_seated { shoulder.xy() } else { camera.project(shoulder) / camera.size() - 0.5 };
        Some((number, (tips, ahead, bearing.normalize_or(Vec2::Y))))
    };
    people.chunk_by(|a, b| a.part == b.part).filter_map(arm).collect()
}
