//! The light on a tangle. The table tells it if it was set up, and the dogs' own colours check that.

use anyhow::{Context, Result};
use glam::{Vec2, Vec3};
use image::RgbImage;
use rules::Dog;
use serde::{Deserialize, Serialize};
use vision::calibration::Swatch;
use vision::light::{self, Light};
use vision::network::{Framing, Maps};
use vision::{color, scene};

use super::{network_for, pieces};
use crate::Profile;

const GLANCE_PIXELS: f32 = 512.0 * 288.0;
/// What it costs to suppose that the table is not the one that was set up.
const OTHER_TABLE: f32 = 8.0;
/// A picture that is warmer or colder than this may be so by its lamp.
const STRONG: f32 = 0.35;
/// A dog that nothing is more like than this says nothing about the light.
const NO_DOG: f32 = 10.0;

/// The whole picture, small and in white light: enough to find the dogs.
pub(crate) fn glance(image: &RgbImage, profile: &Profile) -> Result<(Maps, Light)> {
    glance_near(None, image, profile)
}

/// With `places`, only at those, as for `Network::look_near`.
pub(super) fn glance_near(
    places: Option<&[(Vec2, f32)]>,
    image: &RgbImage,
    profile: &Profile,
) -> Result<(Maps, Light)> {
    let window = scene::window_of(image);
    let zoom = (GLANCE_PIXELS / window.size().element_product()).sqrt().min(1.5);
    let (network, framing) = (network_for(profile), Framing::plain(window, zoom));
    let look = |light: &Light| match places {
        Some(places) => network.look_near(places, image, framing, light),
        None => network.look_lit(image, framing, light),
    };
    let measured = profile.light_in(image);
    let mut firsts = vec![measured.unwrap_or_default()];
    // In a strong, unknown light some dogs do not show until it is taken off.
    let warmth = light::warmth_of(color::median_color(&Vec::from_iter(
        image.pixels().step_by(997).map(|pixel| color::from_bytes(pixel.0)),
    )));
    firsts.extend(
        (measured.is_none() && warmth.abs() > STRONG)
            .then(|| Light { gain: light::warmer(warmth.clamp(-STRONG, 1.5 * STRONG)), ..Light::default() }),
    );
    let mut tries = Vec::new();
    for first in firsts {
        let maps = look(&first)?;
        let dogs: Vec<Vec3> = pieces::dog_colors(&maps).into_iter().map(|rgb| first.redone(rgb)).collect();
        tries.push((likeliest(&dogs, measured, profile), first, maps));
    }
    let ((_, light), first, maps) =
        tries.into_iter().min_by(|a, b| a.0.0.total_cmp(&b.0.0)).context("no light was tried")?;
    let is_much_the_same = (light.gain / first.gain).ln().abs().max_element() < 0.15;
    Ok((if is_much_the_same { maps } else { look(&light)? }, light))
}

/// How badly the dogs in a picture fit a profile's palette, in the light that suits it best.
pub(crate) fn misfit(image: &RgbImage, profile: &Profile) -> Result<f32> {
    let (maps, light) = glance(image, profile)?;
    let dogs: Vec<Vec3> = pieces::dog_colors(&maps).into_iter().map(|rgb| light.redone(rgb)).collect();
    Ok(likeliest(&dogs, None, profile).0)
}

/// Where a glance finds dogs, in the picture's pixels.
pub fn dogs_in(image: &RgbImage, profile: &Profile) -> Result<Vec<(Dog, Vec2)>> {
    Ok(glance_at_dogs(None, image, profile)?.into_iter().map(|seen| (seen.dog, seen.at)).collect())
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct GlancedDog {
    pub dog: Dog,
    pub at: Vec2,
    pub color_is_sure: bool,
}

pub fn glance_at_dogs(places: Option<&[(Vec2, f32)]>, image: &RgbImage, profile: &Profile) -> Result<Vec<GlancedDog>> {
    let (maps, light) = glance_near(places, image, profile)?;
    let seen = pieces::dogs(&maps, pieces::GLANCED_CORD_PX, &Dog::ALL, &relit(profile, &light));
    let glanced = |it: &pieces::SeenDog| GlancedDog {
        dog: it.dog,
        at: maps.picture_from_view(it.at),
        color_is_sure: it.color_is_sure,
    };
    Ok(seen.iter().map(glanced).collect())
}

/// The light in which dogs of these colours are most like the palette's, after its cost.
fn likeliest(dogs: &[Vec3], measured: Option<Light>, profile: &Profile) -> (f32, Light) {
    let cost = |(light, prior): (Light, f32)| {
        let gain = |swatch: &Swatch| {
            let expected = light.own((color::from_bytes(swatch.rgb) * light.gain).saturate());
            NO_DOG - dogs.iter().map(|&dog| color::unlikeness(light.own(dog), expected)).fold(NO_DOG, f32::min)
        };
        (prior - profile.palette.iter().map(gain).sum::<f32>(), light)
    };
    let unknown = Light::default();
    let guess = |step: i8| {
        let (warmth, prior) = (0.1 * f32::from(step), measured.map_or(0.0, |_| OTHER_TABLE));
        (
            Light { gain: light::warmer(warmth), ..unknown },
            prior + 3.0 * (1.0 + (warmth / unknown.doubt.x).powi(2)).ln(),
        )
    };
    let lights = measured.map(|light| (light, 0.0)).into_iter().chain((-4..=7).map(guess));
    lights.map(cost).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, unknown))
}

/// The profile with its colours as they look in a picture from which this light was taken off.
pub fn relit(profile: &Profile, light: &Light) -> Profile {
    let mut relit = profile.clone();
    let balls = relit.pieces.iter_mut().flat_map(|leads| &mut leads.ball_rgbs);
    for rgb in relit.palette.iter_mut().map(|swatch| &mut swatch.rgb).chain(balls) {
        *rgb = color::to_bytes(light.undone(color::from_bytes(*rgb)));
    }
    relit
}
