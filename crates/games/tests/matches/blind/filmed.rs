//! The players' arms, rendered on a bare table and found by the referee's own sight.

use sim::hand::{Arm, Pinch, Pose};
use sim::person::Person;
use sim::render::{Room, Stage, Surface};
use vision::calibration::{Perspective, focal_of};
use vision::scene::{PlayArea, Scene};

use super::*;

/// Half the depth of the part of the table that is played on.
const PLAYED_MM: f32 = 290.0;
/// No hand keeps quite still.
const TREMOR_MM: f32 = 1.5;
/// Rendering is dear, so frames are this far apart while nobody is being guided.
const IDLE_S: f64 = 0.4;

pub struct Filmed {
    stage: Stage,
    seats: [Seat; 2],
    arms: [Arm; 2],
    scene: Scene,
    rng: Random,
}

impl Filmed {
    pub fn new(camera: &Camera, seats: [Seat; 2], from_the_edge: bool, seed: u64) -> Self {
        let (mut rng, mut scene) = (Random::new(seed), Scene::default());
        let (mut surface, mut people) = (Surface::random(&mut rng), Vec::new());
        if from_the_edge {
            let room = Room::random(&mut rng, camera, Vec2::new(420.0, 320.0), &[]);
            people = Person::round(&mut rng, &room, &seats);
            surface.room = Some(room.into());
            let (picture, perspective) = (camera.size(), Perspective::tilted(camera.tilt(), focal_of(camera.size())));
            let half_depth = PLAYED_MM * camera.px_per_mm(glam::Vec3::ZERO) / picture.y;
            scene.area = PlayArea::around(&[picture / 2.0], half_depth, perspective, picture);
        }
        let mut stage = Stage::random(&mut rng, camera.clone(), &surface);
        stage.people = people;
        let mut arms = [0, 1].map(|number| stage.arm_from(&mut rng, number, seats[usize::from(number)].direction()));
        arms[0].pose = rng.pick(&[Pose::Flat, Pose::Pinching]);
        Self { stage, seats, arms, scene, rng }
    }

    pub fn hands(&mut self, t: f64, places: [Option<Vec2>; 2], is_guided: bool) -> Vec<Hand> {
        if is_guided || t - self.scene.t > IDLE_S {
            let (tremor, mut solids) = (TREMOR_MM * Vec2::from_angle(3.0 * t as f32), Vec::new());
            for (arm, at) in self.arms.iter().zip(places) {
                let at = at.map_or(arm.rest(), |at| (at + tremor).extend(PIECE_MM.midpoint(FINGERS_MM)));
                arm.solids(Pinch { at, gap_mm: 30.0 }, &mut solids);
            }
            for person in &self.stage.people {
                person.body(tremor.extend(0.0), &mut solids);
                person.arms[1].solids(Pinch { at: person.arms[1].rest(), gap_mm: 30.0 }, &mut solids);
            }
            let (image, area) = (self.stage.shoot(&solids, &mut self.rng).unwrap().image, self.scene.area);
            self.scene.see(&Frame { t, image: Arc::new(image) }).unwrap();
            self.scene.area = area;
        }
        self.scene.hands(&self.seats)
    }
}
