//! The light on a tangle. The table tells it if it was set up, and the dogs' own colours check that.

use anyhow::Result;
use glam::Vec3;
use image::RgbImage;

use super::pieces;
use crate::calibration::{Profile, Swatch};
use crate::vision::color;
use crate::vision::light::{self, Light};
use crate::vision::network::{LEADS, Maps, Region, size_of};

const GLANCE_PIXELS: f32 = 512.0 * 288.0;
/// What it costs to suppose that the table is not the one that was set up.
const OTHER_TABLE: f32 = 8.0;
/// A thing that is more unlike every dog than this says nothing about the light.
const NO_DOG: f32 = 10.0;

/// The whole picture, small and in white light: enough to find the dogs.
pub fn glance(image: &RgbImage, profile: &Profile) -> Result<(Maps, Light)> {
    let zoom = (GLANCE_PIXELS / size_of(image).element_product()).sqrt().min(1.5);
    let look = |light: &Light| LEADS.look_lit(image, Region::whole(image), zoom, light);
    let (unknown, measured) = (Light::default(), profile.light_in(image));
    let first = measured.unwrap_or(unknown);
    let maps = look(&first)?;
    let dogs: Vec<Vec3> = pieces::dog_colors(&maps).into_iter().map(|rgb| first.redone(rgb)).collect();
    let cost = |&(light, prior): &(Light, f32)| {
        let expected = |swatch: &Swatch| light.own((color::from_bytes(swatch.rgb) * light.gain).saturate());
        let misfit = |&dog: &Vec3| {
            profile
                .palette
                .iter()
                .map(|swatch| color::unlikeness(light.own(dog), expected(swatch)))
                .fold(NO_DOG, f32::min)
        };
        prior + dogs.iter().map(misfit).sum::<f32>()
    };
    let guess = |step: i8| {
        let (warmth, prior) = (0.1 * f32::from(step), measured.map_or(0.0, |_| OTHER_TABLE));
        (
            Light { gain: light::warmer(warmth), ..unknown },
            prior + 3.0 * (1.0 + (warmth / unknown.doubt.x).powi(2)).ln(),
        )
    };
    let lights = measured.map(|light| (light, 0.0)).into_iter().chain((-4..=7).map(guess));
    let light = lights.min_by(|a, b| cost(a).total_cmp(&cost(b))).map_or(first, |best| best.0);
    let is_much_the_same = (light.gain / first.gain).ln().abs().max_element() < 0.15;
    Ok((if is_much_the_same { maps } else { look(&light)? }, light))
}

/// The profile with its colours as they look in a picture from which this light was taken off.
pub fn relit(profile: &Profile, light: &Light) -> Profile {
    let mut relit = profile.clone();
    let balls = relit.leads.iter_mut().flat_map(|leads| &mut leads.ball_rgbs);
    for rgb in relit.palette.iter_mut().map(|swatch| &mut swatch.rgb).chain(balls) {
        *rgb = color::to_bytes(light.undone(color::from_bytes(*rgb)));
    }
    relit
}
