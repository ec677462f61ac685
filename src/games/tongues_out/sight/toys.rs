//! Tongues Out! in one picture: the pugs, the dice's top faces, and any tongue.

use anyhow::Result;
use glam::{Vec2, Vec3};
use image::RgbImage;

use crate::calibration::{Profile, Swatch};
use crate::rules::Color;
use crate::vision::network::{Maps, PUGS, Region, size_of};
use crate::vision::{Doubt, Reading, Stages, color, overlay};

const PUG: usize = 0;
const PUG_LENGTH: usize = 1;
const DIE: usize = 2;
const SWEET: usize = 3;
const FACE: usize = 4;
const TONGUE: usize = 5;

/// The network sees best when a pug is about this long.
pub const IDEAL_PUG_PX: f32 = 40.0;
const CLOSER: f32 = 1.35;
/// How far a tongue's colour is from most of what surrounds it, as a share of its brightness.
const LEAST_CONTRAST: f32 = 0.04;
const FULL_CONTRAST: f32 = 0.1;
/// How much more unlike the second colour must be than the first, for a reading to be sure.
const SURE_MARGIN: f32 = 2.5;
/// More unlike than this is no colour of the palette.
const STRANGE: f32 = 14.0;

/// Positions are in the picture's pixels.
#[derive(Debug, Clone, Default)]
pub struct Toys {
    pub pugs: Vec<Pug>,
    /// Plainest first. There may be more than two.
    pub dice: Vec<Patch>,
    pub tongues: Vec<Patch>,
    /// The colour of the dice's bodies.
    pub die_rgb: Option<Vec3>,
}

#[derive(Debug, Clone, Copy)]
pub struct Pug {
    pub at: Vec2,
    pub length_px: f32,
    pub strength: f32,
}

/// A tongue, or the sweet on top of a die.
#[derive(Debug, Clone, Copy)]
pub struct Patch {
    pub at: Vec2,
    /// As it would look in white light, as far as that can be told.
    pub rgb: Vec3,
    /// How plainly it is what it seems, from 0 to 1.
    pub strength: f32,
}

impl Patch {
    pub fn color(&self, palette: &[Swatch]) -> Reading<Color> {
        let mut ranked: Vec<(f32, &Color)> = palette
            .iter()
            .map(|swatch| (color::unlikeness(self.rgb, color::from_bytes(swatch.rgb)), &swatch.name))
            .collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let doubt = match ranked[..] {
            _ if self.strength < 0.55 => Some(Doubt::Hidden),
            [first, second, ..] if first.0 < STRANGE && second.0 - first.0 > SURE_MARGIN => None,
            _ => Some(Doubt::CloseRival),
        };
        Reading::from_ranked(ranked.into_iter().map(|(_, name)| name.clone()).collect(), doubt)
    }

    /// The same thing seen several times.
    pub fn fused(sightings: &[Self]) -> Option<Self> {
        let strength = sightings.iter().map(|patch| patch.strength).fold(0.0, f32::max);
        let plain: Vec<Vec3> =
            sightings.iter().filter(|patch| patch.strength >= 0.8 * strength).map(|patch| patch.rgb).collect();
        Some(Self { at: sightings.last()?.at, rgb: color::median_color(&plain), strength })
    }
}

/// Reads a whole photo, in which there are two dice at most.
pub fn read(image: &RgbImage, profile: &Profile, stages: &mut Stages) -> Result<Toys> {
    let height = image.height() as f32;
    let mut pug_px = profile.pugs.as_ref().map_or(size_of(image).max_element() / 17.0, |pugs| pugs.length * height);
    let mut toys = Toys::default();
    for _ in 0..3 {
        toys = read_region(image, None, Region::whole(image), pug_px, profile, None)?;
        match toys.pug_px().filter(|seen| !(0.8..1.3).contains(&(seen / pug_px))) {
            Some(seen) => pug_px = seen.max(size_of(image).max_element() / 40.0),
            None => break,
        }
    }
    toys.dice.truncate(2);
    toys.tongues.truncate(8);
    // With no earlier picture to compare, a tongue must also show from closer up.
    for tongue in toys.tongues.iter_mut() {
        let close = tongues_up_close(image, None, tongue.at, pug_px, profile, toys.die_rgb)?;
        let again = close.iter().find(|again| again.at.distance(tongue.at) < 0.3 * pug_px);
        tongue.strength = (tongue.strength * (again.map_or(0.0, |again| again.strength) + 0.1)).sqrt().min(1.0);
    }
    toys.tongues.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    // What many pugs show at once is a collar or a paw.
    let seen = toys.tongues.clone();
    toys.tongues.retain(|tongue| {
        seen.iter().filter(|other| other.strength > 0.7 && color::unlikeness(other.rgb, tongue.rgb) < 4.0).count() < 3
    });
    let plainest = toys.tongues.first().map_or(0.0, |tongue| tongue.strength);
    toys.tongues.retain(|tongue| tongue.strength > 0.4 && (tongue.strength == plainest || tongue.strength > 0.92));
    stages.finish("toys", || toys.overlay(image, profile));
    Ok(toys)
}

/// The tongues around a point, at a greater zoom. One on a card of its own colour may show at only one zoom.
pub fn tongues_up_close(
    image: &RgbImage,
    at_rest: Option<&RgbImage>,
    at: Vec2,
    pug_px: f32,
    profile: &Profile,
    die_rgb: Option<Vec3>,
) -> Result<Vec<Patch>> {
    let region = Region { low: at - 1.4 * pug_px, high: at + 1.4 * pug_px };
    Ok(read_region(image, at_rest, region, pug_px / CLOSER, profile, die_rgb)?.tongues)
}

/// `at_rest` is the table before any hand came: beside it, a tongue stands out from a card of the same colour.
/// `die_rgb` is how the dice last looked, for when none is in the region.
pub fn read_region(
    image: &RgbImage,
    at_rest: Option<&RgbImage>,
    region: Region,
    pug_px: f32,
    profile: &Profile,
    die_rgb: Option<Vec3>,
) -> Result<Toys> {
    let zoom = (IDEAL_PUG_PX / pug_px).min(1280.0 / size_of(image).max_element());
    let maps = PUGS.look_back(image, at_rest, region, zoom)?;
    let pug = |peak: crate::vision::network::Peak| Pug {
        at: maps.picture_from_view(peak.at),
        length_px: maps.size(PUG_LENGTH, maps.cell_at(peak.at)) / maps.zoom(),
        strength: peak.strength,
    };
    let pugs: Vec<Pug> = maps.peaks(PUG, 0.12, 0.35 * IDEAL_PUG_PX).into_iter().map(pug).collect();
    let dice: Vec<(Patch, Vec3)> = maps
        .peaks(DIE, 0.15, 0.2 * IDEAL_PUG_PX)
        .into_iter()
        .filter_map(|peak| die(&maps, image, peak.at, peak.strength))
        .collect();
    let bodies = dice.iter().filter(|(patch, _)| patch.strength > 0.5).map(|(_, body)| *body);
    let seen_rgb = bodies.max_by(|a, b| a.element_sum().total_cmp(&b.element_sum()));
    let balance = seen_rgb.or(die_rgb).or(profile.die_rgb()).map_or(Vec3::ONE, white_balance);

    let clumps = maps.clumps(&maps.cells_above(TONGUE, 0.3).collect::<Vec<_>>(), 2.0);
    let mut tongues: Vec<Patch> =
        clumps.iter().filter_map(|cells| tongue(&maps, image, cells, &pugs, balance)).collect();
    tongues.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    let mut toys = Toys { pugs, dice: dice.into_iter().map(|(patch, _)| patch).collect(), tongues, die_rgb: seen_rgb };
    // A real piece may stand on a decoy, but then it is seen more plainly.
    let is_real = |at: Vec2, strength: f32| strength > 0.7 || !profile.is_decoy(at, maps.picture);
    toys.pugs.retain(|pug| is_real(pug.at, pug.strength));
    toys.dice.retain(|die| is_real(die.at, die.strength));
    toys.tongues.retain(|tongue| is_real(tongue.at, tongue.strength));
    Ok(toys)
}

/// The gains that undo the light, judged by a pale die. Its tint is as likely its own as the lamp's, so only part is
/// taken off, and a die that is plainly coloured says nothing.
fn white_balance(body: Vec3) -> Vec3 {
    let paleness =
        ((0.13 - color::chromaticity(body).length()) / 0.05).clamp(0.0, 1.0) * f32::from(body.max_element() > 0.3);
    let level = body.max_element().max(0.05);
    ((level / body.max(Vec3::splat(0.05))).powf(0.45) * 0.93 / level).powf(paleness)
}

/// The full picture's colours under some cells.
fn colors_under(maps: &Maps, image: &RgbImage, cells: impl Iterator<Item = usize>) -> Vec<Vec3> {
    let corners = [Vec2::new(-0.5, -0.5), Vec2::new(0.5, -0.5), Vec2::new(-0.5, 0.5), Vec2::new(0.5, 0.5)];
    cells
        .flat_map(|cell| corners.map(|corner| color::at(image, maps.picture_from_view(maps.centre_of(cell) + corner))))
        .collect()
}

/// The sweet on a die's top face, and the colour of the face around it.
fn die(maps: &Maps, image: &RgbImage, at: Vec2, strength: f32) -> Option<(Patch, Vec3)> {
    let under = |plane: usize, reach: f32| {
        let top = maps.cells_near(at, reach).map(|cell| maps.value(plane, cell)).fold(0.15, f32::max);
        colors_under(maps, image, maps.cells_near(at, reach).filter(|&cell| maps.value(plane, cell) > 0.7 * top))
    };
    let (mut sweet, face) = (under(SWEET, 0.11 * IDEAL_PUG_PX), under(FACE, 0.22 * IDEAL_PUG_PX));
    let body = if face.is_empty() { Vec3::splat(0.93) } else { color::median_color(&face) };
    // Swirls and blur only ever bring the sweet nearer to the body's colour.
    sweet.sort_by(|a, b| b.distance_squared(body).total_cmp(&a.distance_squared(body)));
    let rgb = color::median_color(&sweet[..sweet.len().div_ceil(3)]) * white_balance(body);
    (!sweet.is_empty()).then(|| (Patch { at: maps.picture_from_view(at), rgb, strength }, body))
}

fn tongue(maps: &Maps, image: &RgbImage, cells: &[usize], pugs: &[Pug], balance: Vec3) -> Option<Patch> {
    let at = maps.picture_from_view(maps.middle_of(cells));
    let pug = pugs.iter().find(|pug| pug.at.distance(at) < 1.05 * pug.length_px);
    let values = || cells.iter().map(|&cell| maps.value(TONGUE, cell));
    let (top, mass) = (values().fold(0.0, f32::max), values().sum::<f32>());
    let core = cells.iter().copied().filter(|&cell| maps.value(TONGUE, cell) > 0.7 * top);
    // At its rim a tongue is mixed with the coat, which is duller.
    let mut colors = colors_under(maps, image, core);
    let vividness = |rgb: &Vec3| rgb.max_element() - rgb.min_element();
    colors.sort_by(|a, b| vividness(b).total_cmp(&vividness(a)));
    let seen = color::median_color(&colors[..colors.len().div_ceil(2)]);
    let rgb = seen * balance;
    // A paw has a tongue's shape, but the coat's colour.
    let is_no_paw = pug.map_or(0.4, |pug| {
        let mut coat = colors_under(maps, image, maps.cells_near(maps.view_from_picture(pug.at), 0.2 * IDEAL_PUG_PX));
        coat.sort_by(|a, b| b.element_sum().total_cmp(&a.element_sum()));
        let apart =
            color::chromaticity(color::median_color(&coat[..coat.len() * 2 / 3])).distance(color::chromaticity(seen));
        ((apart - 0.015) / 0.035).clamp(0.0, 1.0)
    });
    // A patch of table or card by the mouth does not stand out from what lies around it.
    let middle = maps.middle_of(cells);
    let is_around = |cell: &usize| {
        let apart =
            cells.iter().map(|&own| maps.centre_of(own).distance(maps.centre_of(*cell))).fold(f32::MAX, f32::min);
        (3.5..6.5).contains(&apart)
    };
    let around = colors_under(maps, image, maps.cells_near(middle, 0.45 * IDEAL_PUG_PX).filter(is_around));
    let mut contrasts: Vec<f32> = around.iter().map(|other| other.distance(seen) / (seen.length() + 0.2)).collect();
    contrasts.sort_by(f32::total_cmp);
    let contrast = contrasts.get(contrasts.len() / 5).copied().unwrap_or(1.0);
    let stands_out = ((contrast - LEAST_CONTRAST) / (FULL_CONTRAST - LEAST_CONTRAST)).clamp(0.0, 1.0);
    let colorful = (color::chromaticity(rgb).length() / 0.08).min(1.0);
    let strength = top * (mass / 8.0).min(1.0).sqrt() * colorful * is_no_paw * stands_out;
    (strength > 0.2).then_some(Patch { at, rgb, strength })
}

impl Toys {
    pub fn plain_pugs(&self) -> impl Iterator<Item = &Pug> {
        self.pugs.iter().filter(|pug| pug.strength > 0.35)
    }

    pub fn pug_px(&self) -> Option<f32> {
        color::median(self.plain_pugs().map(|pug| pug.length_px))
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
