//! Looks at one tangle as often as its doubt calls for.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use anyhow::Result;
use base::helper;
use glam::{BVec2, IVec2, Vec2};
use image::RgbImage;
use rules::Dog;
use serde::{Deserialize, Serialize};
use vision::Stages;
use vision::calibration::Perspective;
use vision::light::Light;
use vision::network::{Framing, Maps, size_of};

use super::job::{Job, Look};
use super::puzzle::Puzzle;
use super::{Hides, Lead, Survey, Tangle, consensus, focus, lighting, network_for, solve};
use crate::Profile;

/// Each look's magnification and mirroring. The network makes different mistakes in each, and closer looks part bundles.
const ANGLES: [(f32, BVec2); 5] = [
    (1.0, BVec2::FALSE),
    (1.25, BVec2::TRUE),
    (1.1, BVec2::new(true, false)),
    (1.4, BVec2::new(false, true)),
    (0.95, BVec2::TRUE),
];

/// The same from the table's edge, where the picture must stay upright.
const EDGE_ANGLES: [(f32, BVec2); ANGLES.len()] = [
    (1.0, BVec2::FALSE),
    (1.1, BVec2::new(true, false)),
    (0.88, BVec2::FALSE),
    (0.95, BVec2::new(true, false)),
    (1.18, BVec2::FALSE),
];

/// With this margin more looks would change nothing. Short of it a picture gets a second, and a third if those disagree.
pub const AMPLE_MARGIN: f32 = 8.0;
const RECALLED_LOOKS: usize = 3;
/// The places where leads may be are kept this far apart in the picture, and looked around this far in a glance.
const PLACE_STEP_PX: f32 = 8.0;
const PLACE_REACH_PX: f32 = 8.0;

#[derive(Clone, Default)]
pub struct MultiPassTrace {
    /// `None` if no tangle was found.
    framed: Option<Framed>,
    in_play: Vec<Dog>,
    looks: Vec<Tangle>,
    consensus: Tangle,
    angles_used: usize,
    /// The next looks, as far as a helper has been given them.
    ahead: VecDeque<Job>,
}

/// What the first look at a tangle settles for the later ones.
#[derive(Clone, Serialize, Deserialize)]
pub struct Framed {
    /// Where the tangle is, and the zoom at which its cords are as wide as the network likes.
    framing: Framing,
    /// Set if it is seen from the table's edge.
    oblique: Option<Perspective>,
    /// Where the first close look found anything. Later looks keep to it.
    trail: Vec<Vec2>,
    light: Light,
}

/// What is known of leads that were traced before they were pulled.
#[derive(Clone, Serialize, Deserialize)]
pub struct Earlier {
    framing: Framing,
    /// Where they lay, and wherever the picture has changed since.
    places: Vec<Vec2>,
}

/// A puzzle, with which dog each of its dogs is, and where in the picture its balls are.
pub struct Exercise {
    pub puzzle: Puzzle,
    pub dogs: Vec<Dog>,
    pub balls: Vec<Vec2>,
}

impl MultiPassTrace {
    pub fn of(image: &RgbImage, profile: &Profile, in_play: &[Dog], stages: &mut Stages) -> Result<Self> {
        let mut trace = Self::at_its_tilt(image, profile, in_play, stages)?;
        stages.finish("first", || trace.tangle().overlay(image, profile));
        if !trace.is_settled() {
            trace.look_again(image, profile)?;
        }
        if !trace.is_settled() && !trace.looks_agree() {
            trace.look_again(image, profile)?;
        }
        Ok(trace)
    }

    /// The puzzles of the first few looks at a picture.
    pub fn exercises(image: &RgbImage, profile: &Profile, looks: usize) -> Result<Vec<Exercise>> {
        let trace = Self::at_its_tilt(image, profile, &Dog::ALL, &mut Stages::default())?;
        let Some(framed) = &trace.framed else { return Ok(Vec::new()) };
        let (profile, mut exercises) = (&tilted(profile, framed.oblique), Vec::new());
        for angle in 0..looks.min(ANGLES.len()) {
            let maps = framed.look(image, profile, angle)?;
            let solve::Findings { puzzle, dogs, balls, .. } =
                solve::find(&maps, &lighting::relit(profile, &framed.light), None, &mut Stages::default());
            let balls = balls.iter().map(|ball| maps.picture_from_view(ball.at)).collect();
            exercises.push(Exercise { puzzle, dogs: dogs.iter().map(|dog| dog.dog).collect(), balls });
        }
        Ok(exercises)
    }

    fn at_its_tilt(image: &RgbImage, profile: &Profile, in_play: &[Dog], stages: &mut Stages) -> Result<Self> {
        let mut trace = Self::first_look(image, profile, in_play, None, None, stages)?;
        let tilt_in = |trace: &Self| {
            Some(Survey::of(&trace.consensus, size_of(image)).perspective)
                .filter(|it| it.is_oblique() && trace.consensus.leads.len() > 1)
        };
        if profile.table.is_none()
            && let Some(tilt) = tilt_in(&trace)
        {
            let again = Self::first_look(image, &tilted(profile, Some(tilt)), in_play, None, None, stages)?;
            // The second reading is the better judge of the tilt.
            if let Some(tilt) = tilt_in(&again) {
                trace = Self { framed: again.framed.map(|framed| Framed { oblique: Some(tilt), ..framed }), ..again };
            }
        }
        Ok(trace)
    }

    /// One look at leads that are being pulled, which may run out of the picture or under an arm.
    pub fn in_passing(
        image: &RgbImage,
        profile: &Profile,
        in_play: &[Dog],
        hides: Hides,
        earlier: Option<&Earlier>,
    ) -> Result<Tangle> {
        Ok(Self::first_look(image, profile, in_play, Some(hides), earlier, &mut Stages::default())?.tangle())
    }

    fn first_look(
        image: &RgbImage,
        profile: &Profile,
        in_play: &[Dog],
        hides: Option<Hides>,
        earlier: Option<&Earlier>,
        stages: &mut Stages,
    ) -> Result<Self> {
        let places = earlier.map(|earlier| Vec::from_iter(earlier.places.iter().map(|&at| (at, PLACE_REACH_PX))));
        let (small, light) = lighting::glance_near(places.as_deref(), image, profile)?;
        stages.finish("glance", || small.view.clone());
        let Some((framing, maps)) = focus::close_look(image, &small, profile, &light, earlier.map(|it| it.framing))?
        else {
            return Ok(Self::default());
        };
        let framed = Framed { framing, oblique: profile.oblique(), trail: network_for(profile).trail(&maps), light };
        let look = framed.solve(&maps, profile, hides, stages);
        let mut trace = Self { framed: Some(framed), in_play: in_play.to_vec(), angles_used: 1, ..Self::default() };
        trace.add([look]);
        Ok(trace)
    }

    fn add(&mut self, looks: impl IntoIterator<Item = Tangle>) {
        self.looks.extend(looks);
        self.consensus = consensus::of(&self.looks);
    }

    fn is_settled(&self) -> bool {
        let tangle = &self.consensus;
        let is_plain = |lead: &Lead| lead.margin >= AMPLE_MARGIN || !self.in_play.contains(&lead.dog);
        tangle.balls.len() <= tangle.leads.len() && tangle.leads.iter().all(is_plain)
    }

    fn looks_agree(&self) -> bool {
        let tangle = self.tangle();
        let is_backed = |lead: &Lead, look: &Tangle| {
            let ball = |lead: &Lead| lead.options.first().map(|best| best.ball);
            let balls = ball(lead).zip(look.lead(lead.dog).and_then(ball));
            balls.is_some_and(|(a, b)| a.distance(b) < 2.0 * tangle.cord_width_px)
        };
        tangle.leads.iter().all(|lead| self.looks.iter().all(|look| is_backed(lead, look)))
    }

    /// Returns whether there was another way left to look.
    pub fn look_again(&mut self, image: &RgbImage, profile: &Profile) -> Result<bool> {
        let Some(framed) = self.framed.as_ref().filter(|_| self.angles_used < ANGLES.len()) else { return Ok(false) };
        let look = match self.ahead.pop_front() {
            Some(job) => job.finish()?,
            None => framed.read(image, profile, self.angles_used)?,
        };
        self.add([look]);
        self.angles_used += 1;
        Ok(true)
    }

    /// Gives an idle helper one more look. It counts only once `look_again` asks for it, so the result is the same.
    pub fn look_ahead(&mut self, image: &Arc<RgbImage>, profile: &Profile) {
        let angle = self.angles_used + self.ahead.len();
        if let Some(framed) = self.framed.as_ref().filter(|_| angle < ANGLES.len() && helper::is_idle()) {
            self.ahead.push_back(Job::start(Look::Again(framed.clone(), angle), image.clone(), profile));
        }
    }

    pub(crate) fn awaits_a_look(&self) -> bool {
        self.ahead.front().is_some_and(Job::is_away)
    }

    /// For a later picture, in which these places have changed.
    pub fn with_changes(&self, changes: impl Iterator<Item = Vec2>, profile: &Profile) -> Option<Earlier> {
        let framed = self.framed.as_ref().filter(|it| it.oblique.is_some() == profile.oblique().is_some())?;
        let squares: BTreeSet<[i32; 2]> =
            framed.trail.iter().copied().chain(changes).map(|at| (at / PLACE_STEP_PX).as_ivec2().into()).collect();
        let places = squares.into_iter().map(|square| (IVec2::from(square).as_vec2() + 0.5) * PLACE_STEP_PX);
        Some(Earlier { framing: framed.framing, places: places.collect() })
    }

    /// Adds what was seen in an earlier picture of the same tangle.
    pub(crate) fn recall(&mut self, earlier: Self) {
        self.add(earlier.looks.into_iter().take(RECALLED_LOOKS));
    }

    pub(crate) fn oblique(&self) -> Option<Perspective> {
        self.framed.as_ref()?.oblique
    }

    pub fn looks(&self) -> &[Tangle] {
        &self.looks
    }

    pub(crate) fn in_play(&self) -> &[Dog] {
        &self.in_play
    }

    /// What the looks so far say of the dogs in play. The others may lie there too, and are traced with them.
    pub fn tangle(&self) -> Tangle {
        let mut tangle = self.consensus.clone();
        tangle.leads.retain(|lead| self.in_play.contains(&lead.dog));
        tangle
    }
}

impl Framed {
    pub(super) fn read(&self, image: &RgbImage, profile: &Profile, angle: usize) -> Result<Tangle> {
        let profile = &tilted(profile, self.oblique);
        Ok(self.solve(&self.look(image, profile, angle)?, profile, None, &mut Stages::default()))
    }

    fn look(&self, image: &RgbImage, profile: &Profile, angle: usize) -> Result<Maps> {
        let (closer, mirror) = if self.oblique.is_some() { EDGE_ANGLES } else { ANGLES }[angle];
        let framing = focus::affordable(Framing { zoom: self.framing.zoom * closer, mirror, ..self.framing });
        network_for(profile).look_along(&self.trail, image, framing, &self.light)
    }

    fn solve(&self, maps: &Maps, profile: &Profile, hides: Option<Hides>, stages: &mut Stages) -> Tangle {
        let findings = solve::find(maps, &lighting::relit(profile, &self.light), hides, stages);
        let mut tangle = solve::solve(maps, findings, stages);
        tangle.leads.iter_mut().for_each(|lead| lead.rgb = self.light.own(self.light.redone(lead.rgb)));
        tangle
    }
}

/// The profile as it would be if it knew this tilt from the table's edge, or that there is none.
fn tilted(profile: &Profile, oblique: Option<Perspective>) -> Profile {
    let mut profile = profile.clone();
    match oblique {
        Some(tilt) if profile.oblique().is_none() => profile.set_perspective(tilt),
        None if profile.oblique().is_some() => profile.table = None,
        _ => {}
    }
    profile
}
