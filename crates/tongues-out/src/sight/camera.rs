//! Turns a camera's frames into the evidence that the tracker judges.

use anyhow::Result;
use base::seat::Seat;
use base::source::Frame;
use engine::tracking::{Hand, Obstruction, Tempo};
use glam::{Vec2, Vec3};
use image::RgbImage;
use vision::light::Light;
use vision::scene::Scene;
use vision::{Stages, color};

use super::attention::Attention;
use super::toys::{Patch, Sight, Toys};
use crate::tracking::evidence::{Eyes, Finds, Moment};
use crate::{Profile, checking};

/// A held pug and its tongue lie within this many picture heights of the fingertips.
const HELD_REACH: f32 = 0.2;
/// A pug from a parklet is shown where it stood, for about this long.
pub const HELD_S: f64 = 2.2;
/// Until the pugs are found, they are sought this often.
const SEARCH_EVERY_S: f64 = 0.7;

pub struct CameraEyes {
    scene: Scene,
    attention: Attention,
    pug_px: Option<f32>,
    searched_s: f64,
    /// As the pieces last showed it.
    light: Light,
    /// The last frame that was read, and the light that it was read in.
    last: Option<(Frame, Light)>,
}

impl CameraEyes {
    pub fn new(profile: &Profile) -> Self {
        let mut scene = Scene::new(profile);
        (scene.held_reach, scene.held_s) = (HELD_REACH, HELD_S);
        let (attention, pug_px, light, last) = Default::default();
        Self { scene, attention, pug_px, searched_s: f64::MIN, light, last }
    }

    fn search(&mut self, frame: &Frame, profile: &mut Profile) -> Result<()> {
        let (toys, rest) = checking::read(&frame.image, profile, &mut Stages::default())?;
        if let Some(rest) = rest {
            *profile = rest;
            self.scene.forget_the_table();
        }
        self.pug_px = toys.pug_px().filter(|_| toys.plain_pugs().count() >= checking::FEWEST_PUGS);
        self.scene.area = toys.play_area(self.scene.picture);
        (self.light, self.searched_s, self.attention) = (toys.light, frame.t, Attention::default());
        Ok(())
    }

    fn read(&mut self, frame: Frame, unsettled: &[Vec2], profile: &mut Profile) -> Result<Option<Finds>> {
        // A bead that a shoulder has hidden until now would look new, as a tongue does.
        self.scene.clear_the_table(&frame.image);
        if self.pug_px.is_none() && frame.t - self.searched_s > SEARCH_EVERY_S {
            self.search(&frame, profile)?;
        }
        let Some(pug_px) = self.pug_px else { return Ok(None) };
        let scene = self.scene.surroundings();
        let regions = self.attention.regions(&scene, &self.scene.moving, unsettled, pug_px);
        if regions.is_empty() {
            return Ok(None);
        }
        let (image, at_rest) = (&*frame.image, self.scene.at_rest());
        let light = profile.light_in(image).unwrap_or(self.light);
        let sight = Sight { image, at_rest, profile, pug_px, light, is_from_the_edge: self.scene.area.is_some() };
        let mut toys = sight.read_each(&regions)?;
        self.look_closer(Sight { light: toys.light, ..sight }, &mut toys)?;
        let is_unchanged = |at: &Vec2| at_rest.is_some_and(|rest| is_unchanged([rest, image], *at, pug_px));
        let unchanged = toys.tongues.iter().map(|tongue| tongue.at).filter(is_unchanged).collect();
        (self.light, self.last) = (toys.light, Some((frame, light)));
        Ok(Some(Finds { scene, regions, toys, unchanged, pug_px }))
    }

    /// Looks again at each held pug that shows no plain tongue.
    fn look_closer(&self, sight: Sight, toys: &mut Toys) -> Result<()> {
        let pug_px = sight.pug_px;
        for hand in self.scene.reaching() {
            let is_near = |at: Vec2, lengths: f32| at.distance(hand.fingertips) < lengths * pug_px;
            let Some(held) = toys.plain_pugs().map(|pug| pug.at).find(|&at| is_near(at, 0.7)) else { continue };
            if toys.tongues.iter().any(|tongue| tongue.strength > 0.85 && is_near(tongue.at, 1.5)) {
                continue;
            }
            let close = sight.tongues_up_close(held)?;
            for tongue in close.into_iter().filter(|tongue| tongue.at.distance(held) < pug_px) {
                match toys.tongues.iter_mut().find(|seen| seen.at.distance(tongue.at) < 0.4 * pug_px) {
                    Some(seen) if seen.strength < tongue.strength => *seen = tongue,
                    Some(_) => {}
                    None => toys.tongues.push(tongue),
                }
            }
        }
        Ok(())
    }
}

/// Whether a place looks as it did, or only lies in a shadow.
fn is_unchanged(pictures: [&RgbImage; 2], at: Vec2, pug_px: f32) -> bool {
    let sides = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
    let around = |image| sides.iter().map(|&side| color::at(image, at + side * 0.04 * pug_px)).sum::<Vec3>() / 5.0;
    let [was, now] = pictures.map(around);
    let shade = (now.element_sum() / was.element_sum().max(0.01)).clamp(0.6, 1.05);
    now.distance(was * shade) < 0.05
}

impl Eyes for CameraEyes {
    fn see(&mut self, frame: &Frame, unsettled: &[Vec2], profile: &mut Profile) -> Result<Moment> {
        let obstruction = self.scene.see(frame)?;
        let (scene, moved) = (&self.scene, Some(Obstruction::Moved));
        let (bump, is_useless) = (scene.bump, scene.is_useless());
        let is_moved = scene.obstruction == moved || obstruction == Some(moved);
        let zoom = bump.map_or(1.0, |bump| bump.matrix2.determinant().abs().sqrt());
        self.pug_px = self.pug_px.filter(|_| !is_moved).map(|px| px * zoom);
        let hands = (!scene.is_repeat).then(|| scene.arms.hands.clone());
        let readable = (!(is_useless || scene.is_repeat || scene.is_blurred)).then(|| scene.readable(frame));
        let finds = readable.map(|frame| self.read(frame, unsettled, profile)).transpose()?.flatten();
        Ok(Moment { t: frame.t, obstruction, is_useless, bump, is_moved, hands, finds })
    }

    fn die_up_close(&mut self, die: &Patch, profile: &Profile) -> Result<Option<Patch>> {
        let Some(((frame, light), pug_px)) = self.last.as_ref().zip(self.pug_px) else { return Ok(None) };
        let (image, is_from_the_edge) = (&*frame.image, self.scene.area.is_some());
        // The table as it lay before can mislead the network.
        Sight { image, at_rest: None, profile, pug_px, light: *light, is_from_the_edge }.die_up_close(die)
    }

    fn hands(&self, seats: &[Seat]) -> Vec<Hand> {
        self.scene.hands(seats)
    }

    fn tempo(&self) -> Tempo {
        if self.scene.has_arms() || self.attention.is_busy() { Tempo::Handling } else { Tempo::Waiting }
    }
}
