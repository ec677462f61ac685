//! Tongues Out! in one picture: the pugs, the dice's top faces, and any tongue.

pub(crate) mod dice;
mod tongues;

use anyhow::Result;
use glam::{Vec2, Vec3};
use image::RgbImage;
use models::planes::pugs as plane;
use rules::Color;
use serde::{Deserialize, Serialize};
use vision::calibration::{Perspective, Swatch, focal_of};
use vision::light::Light;
use vision::network::{Maps, PUGS, PUGS_EDGE, Peak, Region, size_of};
use vision::palette::Sample;
use vision::rings::{self, Rings};
use vision::scene::PlayArea;
use vision::{Doubt, Reading, Stages, color, overlay};

use crate::Profile;
use crate::profile::Pugs;

/// The network sees best when a pug is about this long.
pub(crate) const IDEAL_PUG_PX: f32 = 40.0;
/// A pug's look is taken within this many of its lengths.
const PUG_RADIUS: f32 = 0.38;
/// The players sit about this many pug lengths from the middle of the game.
pub const PLAYED_WITHIN: f32 = 5.4;
const CLOSER: f32 = 1.25;
const FURTHER: f32 = 0.85;
/// How much worse the second colour must fit than the first, for a reading to be sure.
const SURE_MARGIN: f32 = 4.0;
/// What fits worse than this is no colour of the palette.
const STRANGE: f32 = 8.5;
/// How plain a die must be to be sure. A tongue has more mimics.
const PLAIN_DIE: f32 = 0.55;
const PLAIN_TONGUE: f32 = 0.72;

/// Positions are in the picture's pixels.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Toys {
    pub pugs: Vec<Pug>,
    /// Plainest first. There may be more than two.
    pub dice: Vec<Patch>,
    pub tongues: Vec<Patch>,
    pub light: Light,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Pug {
    pub at: Vec2,
    pub length_px: f32,
    pub strength: f32,
}

/// A tongue, or the mark on top of a die.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Patch {
    pub at: Vec2,
    pub sample: Sample,
    /// How plainly it is what it seems, from 0 to 1.
    pub strength: f32,
    pub top: Option<dice::Top>,
}

/// What is known before a picture is read.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub image: &'a RgbImage,
    /// The table before any hand came: beside it, a tongue stands out from a card of the same colour.
    pub at_rest: Option<&'a RgbImage>,
    pub profile: &'a Profile,
    pub pug_px: f32,
    pub light: Light,
    pub is_from_the_edge: bool,
}

impl Patch {
    /// As it would look in white light, as far as that can be told.
    pub fn rgb(&self) -> Vec3 {
        self.sample.rgb()
    }

    pub fn color(&self, palette: &[Swatch]) -> Reading<Color> {
        let ranked = self.sample.ranked(palette);
        let plain = if self.sample.is_moulded { PLAIN_TONGUE } else { PLAIN_DIE };
        let doubt = match ranked[..] {
            _ if self.strength < plain || self.top.is_some_and(|top| top.is_cocked) => Some(Doubt::Hidden),
            _ if self.sample.light.is_coloured() => Some(Doubt::Hidden),
            [first, second, ..] if first.0 < STRANGE && second.0 - first.0 > SURE_MARGIN => None,
            _ => Some(Doubt::CloseRival),
        };
        Reading::from_ranked(ranked.into_iter().map(|(_, name)| name.clone()).collect(), doubt)
    }

    /// Whether it might have this colour, however unlikely.
    pub(crate) fn could_be(&self, name: &Color, palette: &[Swatch]) -> bool {
        let ranked = self.sample.ranked(palette);
        ranked.iter().any(|&(misfit, color)| color == name && misfit - ranked[0].0 < 2.0 * SURE_MARGIN)
    }

    /// The same thing seen several times.
    pub(crate) fn fused(sightings: &[Self]) -> Option<Self> {
        let strength = sightings.iter().map(|patch| patch.strength).fold(0.0, f32::max);
        let plain = || sightings.iter().filter(|patch| patch.strength >= 0.8 * strength);
        let rgb = color::median_color(&plain().map(Self::rgb).collect::<Vec<_>>());
        let typical = plain().min_by(|a, b| a.rgb().distance(rgb).total_cmp(&b.rgb().distance(rgb)))?;
        Some(Self { at: sightings.last()?.at, strength, ..*typical })
    }
}

/// The light before any piece has been looked at.
pub(crate) fn light_in(image: &RgbImage, profile: &Profile) -> Light {
    profile.light_in(image).unwrap_or_else(|| Light::by_the_brightest(image))
}

/// The mean look of these pugs, unless they are fewer than `fewest`.
pub(crate) fn mean_look<'a>(
    image: &RgbImage,
    pugs: impl Iterator<Item = &'a Pug>,
    light: &Light,
    fewest: usize,
) -> Option<Rings> {
    let looks = Vec::from_iter(pugs.map(|pug| Rings::around(image, pug.at, PUG_RADIUS * pug.length_px, light)));
    Rings::mean_of(&looks).filter(|_| looks.len() >= fewest)
}

/// Reads a whole photo, in which there are two dice at most.
pub fn read(image: &RgbImage, profile: &Profile, stages: &mut Stages) -> Result<Toys> {
    let mut toys = read_all(image, profile)?;
    // What many pugs show at once is a collar or a paw.
    let seen = toys.tongues.clone();
    toys.tongues.retain(|tongue| {
        let is_twin = |other: &&Patch| other.strength > 0.7 && color::unlikeness(other.rgb(), tongue.rgb()) < 4.0;
        seen.iter().filter(is_twin).count() < 3
    });
    let plainest = toys.tongues.first().map_or(0.0, |tongue| tongue.strength);
    // Either of two may be the true one.
    if let [first, second, ..] = &mut toys.tongues[..]
        && (0.8 * plainest..=0.92).contains(&second.strength)
    {
        first.strength = first.strength.min(0.99 * PLAIN_TONGUE);
        toys.tongues.truncate(1);
    }
    let plainest = toys.tongues.first().map_or(0.0, |tongue| tongue.strength);
    toys.tongues.retain(|tongue| tongue.strength > 0.47 && (tongue.strength == plainest || tongue.strength > 0.92));
    stages.finish("toys", || toys.overlay(image, profile));
    Ok(toys)
}

/// The same with everything that may be a tongue, plainest first.
pub fn read_all(image: &RgbImage, profile: &Profile) -> Result<Toys> {
    // The edge's network knows both views, so it can tell which this is.
    let toys = read_all_from(image, profile, true)?;
    if toys.perspective(size_of(image)).is_oblique() { Ok(toys) } else { read_all_from(image, profile, false) }
}

fn read_all_from(image: &RgbImage, profile: &Profile, is_from_the_edge: bool) -> Result<Toys> {
    let picture = size_of(image);
    let pug_px = profile.pieces.as_ref().map_or(picture.max_element() / 17.0, |pugs| pugs.length * picture.y);
    let mut sight = Sight { image, at_rest: None, profile, pug_px, light: light_in(image, profile), is_from_the_edge };
    let mut toys = Toys::default();
    for _ in 0..3 {
        toys = sight.read(Region::whole(image))?;
        match toys.pug_px().filter(|seen| !(0.8..1.3).contains(&(seen / sight.pug_px))) {
            Some(seen) => sight.pug_px = seen.max(picture.max_element() / 40.0),
            None => break,
        }
    }
    let sight = Sight { light: toys.light, ..sight };
    toys.dice = sight.plainest_two_up_close(&toys.dice)?;
    dice::doubt_the_cocked(&mut toys.dice, profile);
    toys.tongues.truncate(8);
    // With no earlier picture to compare, a tongue is looked at from nearer and further too.
    for tongue in &mut toys.tongues {
        for zoom in [CLOSER, FURTHER] {
            let seen = sight.read_zoomed(sight.around(tongue.at), zoom)?.tongues;
            let again = seen.iter().find(|again| again.at.distance(tongue.at) < 0.3 * sight.pug_px);
            tongue.strength += again.map_or(0.0, |again| again.strength);
        }
        tongue.strength /= 3.0;
    }
    toys.tongues.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    Ok(toys)
}

impl Sight<'_> {
    pub fn read(&self, region: Region) -> Result<Toys> {
        self.read_zoomed(region, 1.0)
    }

    /// Regions that do not overlap. The network sees a little beyond each, so what it finds there is left to the other.
    pub(crate) fn read_each(&self, regions: &[Region]) -> Result<Toys> {
        let mut all = Toys { light: self.light, ..Toys::default() };
        for region in regions {
            let toys = self.read(*region)?;
            all.pugs.extend(toys.pugs.into_iter().filter(|pug| region.contains(pug.at)));
            all.dice.extend(toys.dice.into_iter().filter(|die| region.contains(die.at)));
            all.tongues.extend(toys.tongues.into_iter().filter(|tongue| region.contains(tongue.at)));
            all.light = if toys.light == self.light { all.light } else { toys.light };
        }
        all.dice.sort_by(|a, b| b.strength.total_cmp(&a.strength));
        Ok(all)
    }

    /// The tongues around a point, at a greater zoom. One on a card of its own colour may show at only one zoom.
    pub(crate) fn tongues_up_close(&self, at: Vec2) -> Result<Vec<Patch>> {
        Ok(self.read_zoomed(self.around(at), CLOSER)?.tongues)
    }

    fn around(&self, at: Vec2) -> Region {
        Region { low: at - 1.7 * self.pug_px, high: at + 1.7 * self.pug_px }
    }

    fn taught(&self) -> Option<&Pugs> {
        self.profile.pieces.as_ref()
    }

    /// How long a pug looks at this place.
    pub(crate) fn pug_px_at(&self, at: Vec2) -> f32 {
        let picture = size_of(self.image);
        match (self.taught(), &self.profile.table) {
            (Some(pugs), Some(table)) if (0.8..1.3).contains(&(pugs.length * picture.y / self.pug_px)) => {
                pugs.length / table.perspective.size_on_table(at, 1.0, picture)
            }
            _ => self.pug_px,
        }
    }

    fn read_zoomed(&self, region: Region, closer: f32) -> Result<Toys> {
        let zoom = (closer * IDEAL_PUG_PX / self.pug_px).min(1280.0 / size_of(self.image).max_element());
        let network = if self.is_from_the_edge { &PUGS_EDGE } else { &PUGS };
        let maps = network.look_back(self.image, self.at_rest, region, zoom, &self.light)?;
        // A real piece may stand on a decoy, but then it is seen more plainly.
        let is_real = |at: Vec2, strength: f32| strength > 0.7 || !self.profile.is_decoy(at, maps.picture);
        let mut pugs = self.pugs(&maps, region);
        pugs.retain(|pug| is_real(pug.at, pug.strength));
        let mut faces = dice::faces(self, &maps, region);
        faces.retain(|face| is_real(face.at, face.strength));

        let checked = Self { light: self.light_on(&faces, &pugs), ..*self };
        let mut dice: Vec<Patch> = faces.iter().map(|face| face.patch(&checked)).collect();
        dice.sort_by(|a, b| b.strength.total_cmp(&a.strength));
        let mut tongues = tongues::find(&checked, &maps, &pugs);
        tongues.retain(|tongue| is_real(tongue.at, tongue.strength));
        Ok(Toys { pugs, dice, tongues, light: checked.light })
    }

    fn pugs(&self, maps: &Maps, region: Region) -> Vec<Pug> {
        let pug = |peak: Peak| Pug {
            at: maps.picture_from_view(peak.at),
            length_px: maps.size(plane::PUG_LENGTH, maps.cell_at(peak.at)) / maps.zoom(),
            strength: peak.strength,
        };
        match self.taught().filter(|pugs| pugs.are_strange).and_then(|pugs| pugs.look) {
            None => maps.peaks(plane::PUG, 0.12, 0.35 * IDEAL_PUG_PX).into_iter().map(pug).collect(),
            Some(look) => rings::find(self.image, region, PUG_RADIUS * self.pug_px, &self.light, &[look])
                .into_iter()
                .map(|(at, strength)| Pug { at, length_px: self.pug_px_at(at), strength })
                .collect(),
        }
    }

    /// Light that was measured on the table stands unless the pieces deny it, as they do on another table.
    fn light_on(&self, faces: &[dice::Face], pugs: &[Pug]) -> Light {
        let bodies = || faces.iter().filter(|face| face.strength > 0.5).filter_map(|face| face.body);
        if self.light.lamp_doubt.is_none() {
            let whites = faces.iter().filter(|face| face.strength > 0.5).filter_map(dice::Face::white);
            let palest = whites.max_by(|a, b| a.element_sum().total_cmp(&b.element_sum()));
            return palest.and_then(|body| Light::on_pale_in(self.image, body)).unwrap_or(self.light);
        }
        let coats = mean_look(self.image, pugs.iter().filter(|pug| pug.strength > 0.5), &self.light, 3);
        let coats = coats.zip(self.taught().and_then(|pugs| pugs.look));
        let by_coats = coats.map(|(seen, own)| (seen.rgb() * self.light.gain, own.rgb()));
        let by_dice = bodies().filter_map(|seen| Some((seen, dice::own_body(self.profile)?)));
        let is_pale = |(_, own): &(Vec3, Vec3)| own.min_element() > 0.25;
        let lights = by_dice.chain(by_coats).filter(is_pale).map(|(seen, own)| self.light.on(seen, own));
        let tint = |light: &Light| color::vividness((light.gain / self.light.gain).ln());
        // Where the table could not tell a channel, the coats alone may deny it.
        let on_coats =
            by_coats.filter(|_| !self.light.is_plainly_measured()).map(|(seen, own)| self.light.on(seen, own));
        let mildest = lights.min_by(|a, b| tint(a).total_cmp(&tint(b)));
        let is_denial = |light: &Light| tint(light) > 0.15;
        let mildest = mildest.filter(|light| is_denial(light) || self.light.doubt.x > 0.1);
        on_coats.filter(is_denial).or(mildest).unwrap_or(self.light)
    }

    /// The full picture's colours under some cells.
    fn colors_under(&self, maps: &Maps, cells: impl Iterator<Item = usize>) -> Vec<Vec3> {
        let corners = [Vec2::new(-0.5, -0.5), Vec2::new(0.5, -0.5), Vec2::new(-0.5, 0.5), Vec2::new(0.5, 0.5)];
        let points = cells.flat_map(|cell| corners.map(|corner| maps.picture_from_view(maps.centre_of(cell) + corner)));
        points.map(|at| color::at(self.image, at)).collect()
    }
}

impl Toys {
    pub fn plain_pugs(&self) -> impl Iterator<Item = &Pug> {
        self.pugs.iter().filter(|pug| pug.strength > 0.35)
    }

    pub fn pug_px(&self) -> Option<f32> {
        color::median(self.plain_pugs().map(|pug| pug.length_px))
    }

    /// By how the dice's tops lean or, with no die in sight, by how the pugs grow towards the camera.
    fn perspective(&self, picture: Vec2) -> Perspective {
        let leans = self.dice.iter().filter(|die| die.strength > PLAIN_DIE).filter_map(|die| die.top?.lean);
        let leans: Vec<f32> = leans.map(|lean| (-lean.y).clamp(0.0, 1.0)).collect();
        if leans.is_empty() {
            return Perspective::fit(
                &[(0.08, self.plain_pugs().map(|pug| (pug.at, pug.length_px)).collect())],
                picture,
            );
        }
        Perspective::tilted((leans.iter().sum::<f32>() / leans.len() as f32).asin(), focal_of(picture))
    }

    /// Where they are played with, if they were seen from the table's edge.
    pub fn play_area(&self, picture: Vec2) -> Option<PlayArea> {
        let (perspective, places) = (self.perspective(picture), Vec::from_iter(self.plain_pugs().map(|pug| pug.at)));
        let lengths = self.plain_pugs().map(|pug| perspective.size_on_table(pug.at, pug.length_px, picture));
        PlayArea::around(&places, PLAYED_WITHIN * color::median(lengths)?, perspective, picture)
    }

    pub fn overlay(&self, image: &RgbImage, profile: &Profile) -> RgbImage {
        let mut picture = image.clone();
        self.plain_pugs()
            .for_each(|pug| overlay::ring(&mut picture, pug.at, pug.length_px / 2.0, overlay::WHITE, false));
        for patch in self.dice.iter().chain(&self.tongues) {
            let reading = patch.color(&profile.palette);
            let ink =
                reading.best().and_then(|name| profile.rgb_of(name.name())).map_or(overlay::WHITE, color::to_bytes);
            overlay::ring(&mut picture, patch.at, self.pug_px().unwrap_or(60.0) / 3.0, ink, reading.is_sure());
        }
        picture
    }
}
