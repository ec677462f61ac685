//! Looks at one tangle as often as its doubt calls for.

use std::sync::Arc;

use anyhow::Result;
use glam::{BVec2, Vec2};
use image::RgbImage;
use models::planes::leads as plane;
use rules::Dog;
use vision::light::Light;
use vision::network::{LEADS, Maps, Region};
use vision::{Stages, color, cords};

use super::{Hides, Lead, Tangle, consensus, lengths, lighting, pieces, solve};
use crate::Profile;

/// Each look's magnification and mirroring. The network makes different mistakes in each, and closer looks part bundles.
const ANGLES: [(f32, BVec2); 5] = [
    (1.0, BVec2::FALSE),
    (1.25, BVec2::TRUE),
    (1.1, BVec2::new(true, false)),
    (1.4, BVec2::new(false, true)),
    (0.95, BVec2::TRUE),
];

/// A picture gets a second look unless every margin is this wide, and a third if those two disagree.
const AMPLE_MARGIN: f32 = 8.0;
const RECALLED_LOOKS: usize = 3;
/// A look whose zoom proves to be off by more than this, as a log, is taken again.
const ZOOM_TOLERANCE: f32 = 0.22;
/// The margin around the leads may stick out of a look by this many cord widths.
const CUT_OFF: f32 = 8.0;
/// Only for a first guess: cords are too thin to be measured at a glance.
const DOG_RADIUS_IN_WIDTHS: f32 = 7.5;

#[derive(Clone, Default)]
pub struct MultiPassTrace {
    /// Where the tangle is, and the zoom at which its cords are as wide as the network likes.
    focus: Option<(Region, f32)>,
    /// Where the first close look found anything. Later looks keep to it.
    trail: Arc<[Vec2]>,
    light: Light,
    in_play: Vec<Dog>,
    looks: Vec<Tangle>,
    consensus: Tangle,
    angles_used: usize,
}

impl MultiPassTrace {
    pub fn of(image: &RgbImage, profile: &Profile, in_play: &[Dog], stages: &mut Stages) -> Result<Self> {
        let Some((mut trace, maps)) = Self::focused(image, profile, in_play, stages)? else {
            return Ok(Self::default());
        };
        trace.solve(&maps, profile, None, stages);
        drop(maps);
        stages.finish("first", || trace.tangle().overlay(image, profile));
        if !trace.is_settled() {
            trace.look_again(image, profile)?;
        }
        if !trace.is_settled() && !trace.looks_agree() {
            trace.look_again(image, profile)?;
        }
        Ok(trace)
    }

    /// One look at leads that are being pulled, which may run out of the picture or under an arm.
    pub fn in_passing(image: &RgbImage, profile: &Profile, in_play: &[Dog], hides: Hides) -> Result<Tangle> {
        let stages = &mut Stages::default();
        let Some((mut trace, maps)) = Self::focused(image, profile, in_play, stages)? else {
            return Ok(Tangle::default());
        };
        trace.solve(&maps, profile, Some(hides), stages);
        Ok(trace.tangle())
    }

    /// Finds the tangle, and takes the first close look at it.
    fn focused(
        image: &RgbImage,
        profile: &Profile,
        in_play: &[Dog],
        stages: &mut Stages,
    ) -> Result<Option<(Self, Maps)>> {
        let (small, light) = lighting::glance(image, profile)?;
        stages.finish("glance", || small.view.clone());
        let Some((mut region, mut zoom)) = find(&small, &lighting::relit(profile, &light)) else {
            return Ok(None);
        };
        let mut maps = LEADS.look_along(&LEADS.trail(&small), image, region, zoom, &light, BVec2::FALSE)?;
        // Thin cords can vanish from a glance, and then the close look cuts them off.
        for _ in 0..2 {
            let Some(wider) = wider_if_cut_off(&maps, region, profile) else { break };
            let survey = LEADS.look_lit(image, wider, cords::affordable(zoom, wider), &light)?;
            region = around_the_leads(&survey, profile).unwrap_or(wider);
            zoom = cords::affordable(zoom, region);
            maps = LEADS.look_along(&LEADS.trail(&survey), image, region, zoom, &light, BVec2::FALSE)?;
        }
        for _ in 0..2 {
            let better = best_zoom(&maps, region, profile).unwrap_or(zoom);
            if (better / std::mem::replace(&mut zoom, better)).ln().abs() < ZOOM_TOLERANCE {
                break;
            }
            maps = LEADS.look_along(&LEADS.trail(&maps), image, region, zoom, &light, BVec2::FALSE)?;
        }
        let (focus, trail) = (Some((region, zoom)), LEADS.trail(&maps).into());
        Ok(Some((Self { focus, trail, light, in_play: in_play.to_vec(), angles_used: 1, ..Self::default() }, maps)))
    }

    fn solve(&mut self, maps: &Maps, profile: &Profile, hides: Option<Hides>, stages: &mut Stages) {
        let mut tangle = solve::solve(maps, &lighting::relit(profile, &self.light), hides, stages);
        tangle.leads.iter_mut().for_each(|lead| lead.rgb = self.light.own(self.light.redone(lead.rgb)));
        self.add([tangle]);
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
        let (Some((region, zoom)), Some(&(closer, mirror))) = (self.focus, ANGLES.get(self.angles_used)) else {
            return Ok(false);
        };
        let zoom = cords::affordable(zoom * closer, region);
        let maps = LEADS.look_along(&self.trail, image, region, zoom, &self.light, mirror)?;
        self.solve(&maps, profile, None, &mut Stages::default());
        self.angles_used += 1;
        Ok(true)
    }

    /// Adds what was seen in an earlier picture of the same tangle.
    pub(crate) fn recall(&mut self, earlier: Self) {
        self.add(earlier.looks.into_iter().take(RECALLED_LOOKS));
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

/// Where the tangle lies in a glance, and the zoom to look at it with.
fn find(small: &Maps, profile: &Profile) -> Option<(Region, f32)> {
    let dogs = pieces::dogs(small, pieces::GLANCED_CORD_PX, &Dog::ALL, profile);
    let dog_px = color::median(dogs.iter().map(|dog| dog.radius_px() / small.zoom()))?;
    let balls = small.peaks(plane::BALL, 0.3, 4.0);
    let ends: Vec<Vec2> = dogs.iter().map(|dog| dog.at).chain(balls.into_iter().map(|peak| peak.at)).collect();
    let region = Region::around(cords::points_joined_to(small, &ends, 1.5 * dog_px * small.zoom()), 1.5 * dog_px)?;
    let taught = profile.pieces.as_ref().map(|leads| leads.cord_width * small.picture.y);
    let guessed = dog_px / DOG_RADIUS_IN_WIDTHS;
    let crowding = profile.table.as_ref().map_or(1.0, |table| table.perspective.foreshortening().sqrt());
    Some((region, cords::zoom_for(taught.unwrap_or(guessed) / crowding, region)))
}

/// Around the dogs in a close look, and all the cord that is joined to them.
fn around_the_leads(maps: &Maps, profile: &Profile) -> Option<Region> {
    let dogs = pieces::dogs(maps, cords::IDEAL_WIDTH_PX, &Dog::ALL, profile);
    let reach_px = 1.5 * color::median(dogs.iter().map(|dog| dog.radius_px()))?;
    let ends: Vec<Vec2> = dogs.iter().map(|dog| dog.at).collect();
    Region::around(cords::points_joined_to(maps, &ends, reach_px), reach_px / maps.zoom())
}

/// A larger part of the picture, if the leads run out of this one.
fn wider_if_cut_off(maps: &Maps, region: Region, profile: &Profile) -> Option<Region> {
    let (leads, slack_px) = (around_the_leads(maps, profile)?, CUT_OFF * cords::IDEAL_WIDTH_PX / maps.zoom());
    let inside = |at: Vec2| at.clamp(Vec2::ZERO, maps.picture);
    let overhang = (inside(region.low) - inside(leads.low)).max(inside(leads.high) - inside(region.high));
    let reach_px = 0.6 * region.size().max_element();
    (overhang.max_element() > slack_px)
        .then(|| Region { low: inside(region.low - reach_px), high: inside(region.high + reach_px) })
}

/// A tilted camera crowds the cords together, so it needs a closer look.
fn best_zoom(maps: &Maps, region: Region, profile: &Profile) -> Option<f32> {
    let perspective = profile.table.as_ref().map_or_else(|| lengths::perspective_in(maps), |table| table.perspective);
    Some(cords::zoom_for(cords::width_in(maps)? / maps.zoom() / perspective.foreshortening().sqrt(), region))
}
