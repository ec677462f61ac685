//! Holds a profile against the pugs and dice in a picture, and sets aside what no longer fits them.

use anyhow::Result;
use image::RgbImage;
use vision::light::Light;
use vision::network::size_of;
use vision::{Stages, color};

use super::sight::toys::{self, Pug, Toys};
use crate::Profile;

/// Fewer pugs than this say nothing of a box.
pub(crate) const FEWEST_PUGS: usize = 4;
/// How far the middling pug may be from the profile: in length, as a log, and in look.
const LENGTH_SLACK: f32 = 0.15;
const LOOK_SLACK: f32 = 1.2;
/// How far the table's word for the light may be from the pieces', as logs of its tint and its level.
const TINT_SLACK: f32 = 0.2;
const LEVEL_SLACK: f32 = 0.3;
/// How unlike every face that was taught a die may be.
const FACE_SLACK: f32 = 2.5;

/// Reads a picture with as much of the profile as fits it. If that is not all, it is returned too.
pub fn read(image: &RgbImage, profile: &Profile, stages: &mut Stages) -> Result<(Toys, Option<Profile>)> {
    let toys = toys::read(image, profile, stages)?;
    if !profile.knows_a_table() || (is_its_table(image, &toys, profile) && is_its_box(image, &toys, profile)) {
        return Ok((toys, None));
    }
    if profile.palette.iter().any(|swatch| swatch.face.is_some()) {
        let moved = profile.on_another_table();
        let elsewhere = toys::read(image, &moved, stages)?;
        if is_its_box(image, &elsewhere, &moved) {
            return Ok((elsewhere, Some(moved)));
        }
    }
    let untaught = profile.untaught();
    let afresh = toys::read(image, &untaught, stages)?;
    // A bare table says nothing against a profile, and nor does a box that cannot be seen without one.
    let is_seen = afresh.plain_pugs().count() >= FEWEST_PUGS.max(toys.plain_pugs().count() / 2);
    Ok(if is_seen { (afresh, Some(untaught)) } else { (toys, None) })
}

fn is_its_table(image: &RgbImage, toys: &Toys, profile: &Profile) -> bool {
    let Some((pugs, table)) = profile.pieces.as_ref().zip(profile.table.as_ref()) else { return false };
    let error = |pug: &Pug| (table.perspective.size_on_table(pug.at, pug.length_px, size_of(image)) / pugs.length).ln();
    // A table that is dark or burnt out in one channel cannot tell the light, so the pieces' word is taken.
    let light = Some(toys::light_in(image, profile)).filter(Light::is_plainly_measured).unwrap_or(toys.light);
    let coats = toys::mean_look(image, toys.plain_pugs(), &light, FEWEST_PUGS)
        .zip(pugs.look)
        .map(|(seen, own)| ((seen.rgb() + 0.05) / (own.rgb() + 0.05)).ln());
    color::median(toys.plain_pugs().map(error)).is_some_and(|error| error.abs() < LENGTH_SLACK)
        && coats.is_none_or(|error| color::vividness(error) < TINT_SLACK && error.y.abs() < LEVEL_SLACK)
}

fn is_its_box(image: &RgbImage, toys: &Toys, profile: &Profile) -> bool {
    let faces = toys::dice::taught_faces(profile);
    let tops = || toys.dice.iter().filter_map(|die| die.top).map(|top| top.look.least_unlikeness(&faces));
    let own = profile.pieces.as_ref().and_then(|pugs| pugs.look);
    toys::mean_look(image, toys.plain_pugs(), &toys.light, FEWEST_PUGS)
        .is_some_and(|seen| own.is_none_or(|own| seen.unlikeness(&own) < LOOK_SLACK))
        && (faces.len() < profile.palette.len() || tops().reduce(f32::min).is_none_or(|least| least < FACE_SLACK))
}
