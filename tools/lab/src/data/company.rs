//! The people in an example for the arms network, and what their hands are doing.

use glam::{Vec2, Vec3, Vec3Swizzles};
use sim::Random;
use sim::hand::{self, Arm, Pinch, Pose};
use sim::head::Head;
use sim::person::Person;
use sim::render::{Camera, Room, Solid};
use tongues_out::sim::grip_on;
use tongues_out::sim::pieces::{Pieces, Pug};

use super::Album;

pub enum Company {
    /// Seen from above: a few heads lean in, and arms come from anywhere beyond the picture.
    Under(Camera, Vec<Sitter>),
    /// Seen from the table's edge.
    Round(Vec<Person>),
}

/// Where a head is and which way it faces, and a hand that rests in view.
pub struct Sitter {
    head: Head,
    at: Vec3,
    facing: Vec2,
    resting: Option<Posed>,
}

#[derive(Clone)]
pub struct Posed {
    pub arm: Arm,
    pub pinch: Pinch,
    /// Towards its owner's seat.
    pub bearing: Vec2,
}

impl Company {
    pub fn under(rng: &mut Random, album: &Album, camera: &Camera) -> Self {
        let sitters = (0..rng.pick(&[0, 0, 1, 2, 3])).map(|number| Sitter::random(rng, album, camera, number));
        Self::Under(camera.clone(), sitters.collect())
    }

    pub fn round(rng: &mut Random, room: &Room) -> Self {
        let (count, mut people) = (rng.pick(&[1, 2, 2, 3, 3, 4, 4, 5, 6]), Vec::<Person>::new());
        for _ in 0..60 {
            let bearing = rng.direction();
            if people.len() < count && people.iter().all(|other| other.bearing.dot(bearing) < 0.72) {
                people.push(Person::random(rng, room, people.len() as u8, bearing));
            }
        }
        Self::Round(people)
    }

    /// The hands that rest in view.
    fn resting(&self) -> Vec<Posed> {
        let of = |person: &Person| {
            person.arms.clone().map(|mut arm| {
                arm.pose = Pose::Flat;
                Posed { pinch: Pinch { at: arm.rest(), gap_mm: 40.0 }, arm, bearing: person.bearing }
            })
        };
        match self {
            Self::Under(_, sitters) => sitters.iter().filter_map(|sitter| sitter.resting.clone()).collect(),
            Self::Round(people) => people.iter().flat_map(of).collect(),
        }
    }

    /// What of them has kept still for long enough to be taken for the table.
    pub fn earlier(&self, rng: &mut Random, out: &mut Vec<Solid>) {
        match self {
            Self::Under(_, sitters) => {
                sitters.iter().filter(|_| rng.odds(0.4)).for_each(|it| it.head.solids(it.at, it.facing, out));
            }
            Self::Round(people) => people.iter().filter(|_| rng.odds(0.8)).for_each(|it| it.body(Vec3::ZERO, out)),
        }
        self.resting().iter().filter(|_| rng.odds(0.6)).for_each(|posed| posed.arm.solids(posed.pinch, out));
    }

    /// Draws one moment of play within `reach` of the middle of a table of some colour, and returns every arm in it.
    pub fn play(
        &self,
        rng: &mut Random,
        album: &Album,
        (reach, table): (Vec2, Vec3),
        toys: &Pieces,
        out: &mut Vec<Solid>,
    ) -> Vec<Posed> {
        let lean = |rng: &mut Random| {
            let lean_mm = rng.pick(&[1.0, 10.0, 60.0, 60.0]);
            rng.within(Vec2::splat(lean_mm)).extend(0.0)
        };
        match self {
            Self::Under(_, sitters) => sitters.iter().for_each(|it| it.head.solids(it.at + lean(rng), it.facing, out)),
            Self::Round(people) => people.iter().for_each(|person| person.body(lean(rng), out)),
        }
        let mut arms = self.resting();
        arms.retain(|_| rng.odds(0.85));
        for posed in &mut arms {
            let fidget_mm = rng.pick(&[1.0, 5.0, 25.0]);
            posed.pinch.at += rng.within(Vec2::splat(fidget_mm)).extend(0.0);
        }
        // In a race every hand is down on the same tangle, and arms cross.
        let (meeting, is_race) = (rng.within(reach * 0.7), rng.odds(0.35));
        for number in 0..rng.pick(if is_race { &[2, 2, 3, 4] } else { &[0, 1, 1, 2, 2, 3] }) {
            let (arm, bearing, edge) = self.any_arm(rng, number);
            let arm = in_any_pose(rng, album, arm);
            let mut arm = if rng.odds(0.1) { arm.camouflaged(rng, table) } else { arm };
            let at = if is_race || rng.odds(0.3) {
                meeting + rng.within(Vec2::splat(130.0))
            } else {
                edge.lerp(rng.within(reach), rng.between(0.0, 1.0))
            };
            let height_mm = rng.scale(6.0, if is_race { 40.0 } else { 200.0 });
            let mut pinch = Pinch { at: at.extend(height_mm), gap_mm: rng.between(8.0, 55.0) };
            if !is_race && rng.odds(0.12) {
                // A wave.
                (arm.pose, arm.pitch, arm.roll) = (Pose::Flat, rng.between(0.6, 1.5), rng.around(0.5));
                arm.wrist_height_mm = rng.between(0.0, 30.0);
                let over = edge * rng.between(0.5, 1.0) + rng.within(Vec2::splat(110.0));
                pinch.at = over.extend(rng.between(170.0, 400.0));
            } else if !is_race && rng.odds(0.25) {
                let pug = Pug::standing(rng, at, 0).shown(rng, arm.heading(pinch.at));
                toys.pug_solids(&pug, out);
                (pinch, arm.pose) = (grip_on(toys, &pug), Pose::Pinching);
            }
            arms.retain(|posed| posed.arm.part() != arm.part());
            arms.push(Posed { arm, pinch, bearing });
        }
        arms.iter().for_each(|posed| posed.arm.solids(posed.pinch, out));
        arms
    }

    /// With its owner's bearing, and the place on the table where it starts from.
    fn any_arm(&self, rng: &mut Random, number: u8) -> (Arm, Vec2, Vec2) {
        match self {
            Self::Under(camera, _) => {
                let bearing = rng.direction();
                let edge = hand::edge_towards(camera, bearing);
                (Arm::any(rng, number, edge), bearing, edge)
            }
            Self::Round(people) => {
                let person = &people[usize::from(number) % people.len()];
                let arm = rng.pick(&person.arms);
                let rest = arm.rest().xy();
                (arm, person.bearing, rest)
            }
        }
    }
}

fn in_any_pose(rng: &mut Random, album: &Album, mut arm: Arm) -> Arm {
    arm.pose = rng.pick(&[Pose::Pinching, Pose::Pinching, Pose::Pinching, Pose::Pointing, Pose::Flat]);
    if rng.odds(0.4) {
        (arm.pitch, arm.roll) = (rng.between(-0.55, 0.15), rng.between(-0.3, 0.9));
    }
    let arm = if rng.odds(0.25) { arm.photographed(rng, &album.hands) } else { arm };
    if rng.odds(0.25) { arm.underexposed(rng) } else { arm }
}

impl Sitter {
    fn random(rng: &mut Random, album: &Album, camera: &Camera, number: u8) -> Self {
        let side = rng.direction();
        let edge = hand::edge_towards(camera, side);
        let over = (edge + edge.normalize_or_zero() * rng.between(-70.0, 150.0)).extend(0.0);
        let at = over.lerp(camera.position, (rng.between(120.0, 340.0) / camera.position.z).min(0.38));
        let resting = rng.odds(0.6).then(|| {
            let bearing = Vec2::from_angle(rng.around(0.9)).rotate(side);
            let edge = hand::edge_towards(camera, bearing);
            let arm = Arm::any(rng, 10 + number, edge);
            let mut arm = in_any_pose(rng, album, arm);
            arm.wrist_height_mm = rng.between(10.0, 35.0);
            let at = edge - edge.normalize_or_zero() * rng.between(35.0, 170.0) + rng.within(Vec2::splat(40.0));
            Posed { arm, pinch: Pinch { at: at.extend(8.0), gap_mm: rng.between(10.0, 60.0) }, bearing }
        });
        let facing = Vec2::from_angle(rng.around(0.5)).rotate(-edge.normalize_or(Vec2::X));
        Self { head: Head::random(rng), at, facing, resting }
    }
}
