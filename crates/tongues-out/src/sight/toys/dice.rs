//! The dice: where they are, what is printed on top, and whether they lie flat.

use anyhow::Result;
use glam::{Vec2, Vec3};
use models::planes::dice::{LEAN, VIEW_PUGS, VIEW_PX};
use serde::{Deserialize, Serialize};
use vision::calibration::{centred, focal_of};
use vision::color;
use vision::light::CLIPPED;
use vision::network::{DICE, Framing, Maps, Peak, Region, sigmoid, size_of};
use vision::palette::Sample;
use vision::rings::{self, Rings};

use super::{IDEAL_PUG_PX, PLAIN_DIE, Patch, Sight, plane};
use crate::Profile;

/// The sine of the lean at which a die no longer lies flat.
const COCKED: f32 = 0.38;
/// No lamp's tint differs this much from one part of a table to another.
const TINTED: f32 = 0.18;
/// A die's look says something about a mark only when nearly all its faces were taught.
const ENOUGH_FACES: usize = 5;

/// A die is small, and from the table's edge its top is a sliver, so it is looked at again this much closer.
const CLOSER: f32 = 1.4;
/// Within so many pug lengths, two sightings are of one face, and of one die.
const SAME_FACE: f32 = 0.15;
const SAME_DIE: f32 = 0.3;

/// The share of its picture by which each further look at a lean is moved.
const ASIDE: f32 = 0.07;

/// A die's top face as it shows in the picture.
pub struct Face {
    pub at: Vec2,
    pub strength: f32,
    pub ink: Vec3,
    /// The palest thing that it may be mixed with.
    beside: Vec3,
    /// The colour around the ink, if that is plain.
    pub body: Option<Vec3>,
    width_px: f32,
    lean: Option<Vec2>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Top {
    pub look: Rings,
    pub body: Option<Vec3>,
    /// In pug lengths.
    pub width: f32,
    /// The way that it faces, as it would be seen at the picture's middle.
    pub lean: Option<Vec2>,
    pub is_cocked: bool,
}

/// The dice's body in white light.
pub fn own_body(profile: &Profile) -> Option<Vec3> {
    Some(profile.lamp().own(color::from_bytes(profile.pieces.as_ref()?.die_rgb?)))
}

pub fn taught_faces(profile: &Profile) -> Vec<Rings> {
    profile.palette.iter().filter_map(|swatch| swatch.face).collect()
}

pub(super) fn faces(sight: &Sight, maps: &Maps, region: Region) -> Vec<Face> {
    let peaks = maps.peaks(plane::DIE, 0.1, 0.2 * IDEAL_PUG_PX);
    let mut faces: Vec<Face> = peaks.into_iter().filter_map(|peak| Face::at_peak(sight, maps, peak)).collect();
    if let Some(dice) = sight.taught().and_then(|pugs| pugs.dice).filter(|dice| dice.are_strange)
        && faces.iter().filter(|face| face.strength > 0.5).count() < 2
    {
        let width_px = dice.width * sight.pug_px;
        let found = rings::find(sight.image, region, width_px / 2.0, &sight.light, &taught_faces(sight.profile));
        for (at, strength) in found.into_iter().take(4) {
            let is_here = |face: &Face| face.at.distance(at) < width_px;
            faces.retain(|face| !is_here(face) || face.strength > strength);
            faces.extend((!faces.iter().any(is_here)).then(|| Face::by_look(sight, at, width_px, strength)));
        }
    }
    faces
}

/// A lens sees the tops of things lean outwards, the more so the more squarely they face it.
fn as_at_the_middle(seen: Vec2, at: Vec2, picture: Vec2) -> Vec2 {
    let outwards = centred(at, picture) / focal_of(picture);
    (0..4).fold(seen, |lean, _| seen - outwards * (1.0 - lean.length_squared()).max(0.1).sqrt())
}

impl Sight<'_> {
    /// What a closer look makes of a die, whose side may have passed for its top.
    pub fn die_up_close(&self, die: &Patch) -> Result<Option<Patch>> {
        let region = Region { low: die.at - 1.2 * self.pug_px, high: die.at + 1.2 * self.pug_px };
        let apart = |again: &Patch| again.at.distance(die.at) / self.pug_px;
        let mut seen = self.read_zoomed(region, CLOSER)?.dice;
        seen.retain(|again| apart(again) < SAME_DIE);
        let worth = |again: &Patch| again.strength - apart(again);
        let Some(mut again) = seen.into_iter().max_by(|a, b| worth(a).total_cmp(&worth(b))) else { return Ok(None) };
        if let Some(lean) = again.top.as_mut().and_then(|top| top.lean.as_mut()) {
            *lean = self.lean_at(again.at)?;
        }
        Ok(Some(again))
    }

    /// How a face leans, by a network that looks at nothing else. The pugs network sees only half of a lean.
    /// A face's middle is not always found, so it is asked about several places and the median counts.
    fn lean_at(&self, at: Vec2) -> Result<Vec2> {
        let side = VIEW_PUGS * self.pug_px_at(at);
        let look = |step: Vec2| {
            let middle = at + ASIDE * side * step;
            let region = Region { low: middle - side / 2.0, high: middle + side / 2.0 };
            let maps = DICE.look_lit(self.image, Framing::plain(region, VIEW_PX as f32 / side), &self.light)?;
            Ok(Vec2::from([0, 1].map(|axis| maps.value_at(LEAN + axis, maps.view_from_picture(middle)))))
        };
        let steps = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        let looks: Vec<Vec2> = steps.into_iter().map(look).collect::<Result<_>>()?;
        let median = [0, 1].map(|axis| color::median(looks.iter().map(|look| look[axis])).unwrap_or(0.5));
        Ok(as_at_the_middle(Vec2::from(median) * 2.0 - 1.0, at, size_of(self.image)))
    }

    /// The two of these that are plainest in both looks.
    pub(super) fn plainest_two_up_close(&self, seen: &[Patch]) -> Result<Vec<Patch>> {
        let mut dice: Vec<Patch> = Vec::new();
        for die in seen.iter().take(4) {
            let is_new = |again: &Patch| dice.iter().all(|it| it.at.distance(again.at) > SAME_FACE * self.pug_px);
            let again = self.die_up_close(die)?.filter(is_new);
            let strength = die.strength.midpoint(again.map_or(0.0, |again| again.strength));
            dice.extend(Some(Patch { strength, ..again.unwrap_or(*die) }).filter(is_new));
        }
        dice.sort_by(|a, b| b.strength.total_cmp(&a.strength));
        dice.truncate(2);
        Ok(dice)
    }
}

/// Marks the dice that lean, against set-up's or else against each other.
pub fn doubt_the_cocked(dice: &mut [Patch], profile: &Profile) {
    let leans: Vec<Vec2> = dice.iter().filter(|die| die.strength > 0.3).filter_map(|die| die.top?.lean).collect();
    let level = profile.pieces.as_ref().and_then(|pugs| pugs.dice?.level);
    for top in dice.iter_mut().filter_map(|die| die.top.as_mut()) {
        let is_off = |other: &Vec2| top.lean.is_some_and(|lean| lean.distance(*other) > COCKED);
        // Two dice that agree lie flat, and a camera that was moved only seems to tip them both.
        top.is_cocked =
            (leans.len() < 2 || leans.iter().any(is_off)) && level.map_or(leans.len() > 1, |it| is_off(&it));
    }
}

impl Face {
    fn at_peak(sight: &Sight, maps: &Maps, Peak { at, strength }: Peak) -> Option<Self> {
        let pug_px = sight.pug_px * maps.zoom();
        let near = |reach: f32| maps.cells_near(at, reach * pug_px);
        let top = near(0.17).map(|cell| maps.value(plane::INK, cell)).fold(0.15, f32::max);
        let mark = sight.colors_under(maps, near(0.17).filter(|&cell| maps.value(plane::INK, cell) > 0.7 * top));
        let ink = (!mark.is_empty()).then(|| color::of_the_vivid(mark.clone(), 0.3, sight.light.gain))?;
        let around = sight.colors_under(maps, near(0.24).filter(|&cell| maps.value(plane::FACE, cell) > 0.5));
        // The ink bleeds into what lies beside it, and a white swirl is easily taken for the body.
        let mut duller = around.clone();
        duller.sort_by(|a, b| color::vividness(*a).total_cmp(&color::vividness(*b)));
        let body = color::median_color(&duller[..duller.len() * 2 / 3]);
        let agreeing = around.iter().filter(|other| other.distance(body) < 0.2 * body.length() + 0.03).count();
        let beside = mark.iter().chain(&around).copied().max_by(|a, b| a.min_element().total_cmp(&b.min_element()));
        let cells: f32 = near(0.3).map(|cell| maps.value(plane::INK, cell) + maps.value(plane::FACE, cell)).sum();
        let lean = Vec2::new(maps.value_at(plane::LEAN, at), maps.value_at(plane::LEAN + 1, at)) * 2.0 - 1.0;
        let at = maps.picture_from_view(at);
        Some(Self {
            at,
            strength,
            ink,
            beside: beside.unwrap_or(ink),
            body: (agreeing >= 10.max(around.len() / 2)).then_some(body),
            width_px: 2.0 * cells.sqrt() / maps.zoom(),
            lean: Some(as_at_the_middle(lean, at, maps.picture)),
        })
    }

    /// A face that the network does not know.
    pub fn by_look(sight: &Sight, at: Vec2, width_px: f32, strength: f32) -> Self {
        let colors = color::over_disc(sight.image, at, 0.4 * width_px, 100);
        let ink = color::of_the_vivid(colors, 0.2, sight.light.gain);
        Self { at, strength, ink, beside: ink, body: None, width_px, lean: None }
    }

    /// The body, unless something printed on it is lighter, which shows it to be grey.
    pub fn white(&self) -> Option<Vec3> {
        self.body.filter(|body| body.max_element() > 0.85 * self.ink.max(self.beside).max_element())
    }

    pub fn patch(&self, sight: &Sight) -> Patch {
        let known = self.body.zip(own_body(sight.profile)).filter(|_| sight.light.lamp_doubt.is_some());
        let light = known.map_or(sight.light, |(seen, own)| sight.light.on(seen, own));
        let (pug_px, taught) = (sight.pug_px_at(self.at), sight.taught().and_then(|pugs| pugs.dice));
        let width_px = taught.map_or(self.width_px, |dice| dice.width * pug_px);
        let look = Rings::around(sight.image, self.at, width_px / 2.0, &light);
        let (faces, mut strength) = (taught_faces(sight.profile), self.strength);
        if faces.len() >= ENOUGH_FACES.max(sight.profile.palette.len() - 1) && self.lean.is_some() {
            let evidence = (1.5 - 0.8 * look.least_unlikeness(&faces)).max(-2.5);
            strength = sigmoid((strength / (1.0 - strength)).ln() + evidence);
        }
        // Where a pale die has nothing pale on it, a coloured light lies on it that the rest of the table does not show.
        let tint = |own: Vec3| color::chromaticity(sight.light.own(self.beside)).distance(color::chromaticity(own));
        if own_body(sight.profile)
            .is_some_and(|own| own.min_element() > 0.6 && self.beside.max_element() < CLIPPED && tint(own) > TINTED)
        {
            strength = strength.min(0.99 * PLAIN_DIE);
        }
        Patch {
            at: self.at,
            sample: Sample { seen: self.ink, beside: self.beside, light, glare: self.glare(sight), is_moulded: false },
            strength,
            top: Some(Top { look, body: self.body, width: self.width_px / pug_px, lean: self.lean, is_cocked: false }),
        }
    }

    /// A screen's reflection makes the table around a die lighter and bluer than it is further off.
    fn glare(&self, sight: &Sight) -> Option<Vec3> {
        let around = |lengths: f32| {
            let point = |step: usize| self.at + Vec2::from_angle(0.4 * step as f32) * lengths * sight.pug_px;
            color::median_color(&std::array::from_fn::<_, 16, _>(|step| color::at(sight.image, point(step))))
        };
        let (near, far) = (around(0.4), around(3.0));
        let glare = (near - far) / (1.0 - far).max(Vec3::splat(0.2));
        (glare.z > 0.12 && glare.z > glare.x && glare.min_element() > -0.1).then(|| glare.saturate())
    }
}
