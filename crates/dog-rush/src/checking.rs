//! Holds a profile against the leads in a picture, and sets aside what no longer fits them.

use anyhow::Result;
use glam::Vec2;
use image::RgbImage;
use rules::Dog;
use vision::cords::length_of;
use vision::network::size_of;
use vision::{Stages, color};

use super::sight::leads::{Lead, MultiPassTrace, Tangle, lighting};
use crate::Profile;

/// How far the middling lead may be from the profile: in length and in its ball's width, as logs, and in colour.
const LENGTH_SLACK: f32 = 0.07;
const WIDTH_SLACK: f32 = 0.2;
const COLOR_SLACK: f32 = 1.5;

/// What is worth reading with. Leads that are laid out do not show how much a camera at the table's edge foreshortens,
/// and from there a dog's outline changes as it turns, so of such a set-up only the colours count.
pub fn trusted(profile: &Profile) -> Profile {
    if profile.oblique().is_some() { profile.on_another_table() } else { profile.clone() }
}

/// Traces a picture with as much of the profile as fits it. If that is not all, it is returned too.
pub fn trace(
    image: &RgbImage,
    profile: &Profile,
    in_play: &[Dog],
    stages: &mut Stages,
) -> Result<(MultiPassTrace, Option<Profile>)> {
    let trace = MultiPassTrace::of(image, profile, in_play, stages)?;
    if !profile.knows_a_table() || fits(&trace.tangle(), profile, size_of(image)) {
        return Ok((trace, None));
    }
    let (moved, unknown) = (profile.on_another_table(), Profile::embedded());
    let rest = if lighting::misfit(image, &moved)? < lighting::misfit(image, &unknown)? { moved } else { unknown };
    let afresh = MultiPassTrace::of(image, &rest, in_play, stages)?;
    // A bare table says nothing against a profile, and nor does a box that cannot be seen without one.
    let traced = |trace: &MultiPassTrace| trace.tangle().leads.iter().filter(|lead| !lead.options.is_empty()).count();
    Ok(if traced(&afresh) >= traced(&trace).saturating_sub(1).max(2) { (afresh, Some(rest)) } else { (trace, None) })
}

fn fits(tangle: &Tangle, profile: &Profile, picture: Vec2) -> bool {
    let Some((leads, table)) = profile.pieces.as_ref().zip(profile.table.as_ref()) else { return false };
    let length = |lead: &Lead| {
        let path = lead.options.first()?.path.iter().map(|&at| table.perspective.table_from_image(at, picture));
        Some(length_of(&path.collect::<Vec<_>>()) / leads.length)
    };
    let width =
        |&(at, width_px): &(Vec2, f32)| table.perspective.size_on_table(at, width_px, picture) / leads.ball_width;
    let unlikeness = |lead: &Lead| Some(color::unlikeness(lead.rgb, profile.rgb_of(&lead.dog.to_string())?));
    color::median(tangle.leads.iter().filter_map(length)).is_some_and(|share| share.ln().abs() < LENGTH_SLACK)
        && color::median(tangle.balls.iter().map(width)).is_some_and(|share| share.ln().abs() < WIDTH_SLACK)
        && color::median(tangle.leads.iter().filter_map(unlikeness)).is_some_and(|it| it < COLOR_SLACK)
}
