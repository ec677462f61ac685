//! The light in a picture: how it differs from white, and how well that is known.

use glam::{UVec2, Vec2, Vec3};
use image::RgbImage;
use serde::{Deserialize, Serialize};

use super::color;
use super::network::size_of;

/// How a lamp's red, green and blue change, as logs, when it grows warmer.
const WARMER: Vec3 = Vec3::new(0.5, 0.0, -1.0);
/// A level from here up may have been cut off by the camera.
pub const CLIPPED: f32 = 0.975;
/// Below this, noise and the camera's black level spoil a ratio.
const DARK: f32 = 0.1;
/// How light a white thing is in white light.
pub const WHITE: f32 = 0.93;
/// How much brighter than it seems a table is taken to be, when all of it is burnt out.
const BURNT: f32 = 1.25;
/// The doubt about a light that was plainly measured.
const MEASURED: Vec2 = Vec2::new(0.04, 0.1);
/// Several times as far from the line of warm and cold lamps as a fluorescent tube is, as a log.
const COLOURED: f32 = 0.35;
const CELLS: UVec2 = UVec2::new(16, 9);

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Light {
    /// What it multiplies a colour by.
    pub gain: Vec3,
    /// The spread of its warmth and of its level, as logs.
    pub doubt: Vec2,
    /// How much more its warmth is in doubt for a colour that was not taught, if it was measured against the light
    /// in which others were.
    pub lamp_doubt: Option<f32>,
}

/// The middling colour of each part of a picture. It is too coarse to show a person.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Thumbnail([u8; 3 * (CELLS.x * CELLS.y) as usize]);

impl From<Thumbnail> for String {
    fn from(thumbnail: Thumbnail) -> Self {
        hex::encode(thumbnail.0)
    }
}

impl TryFrom<String> for Thumbnail {
    type Error = hex::FromHexError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let mut thumbnail = Self([0; _]);
        hex::decode_to_slice(text, &mut thumbnail.0).map(|()| thumbnail)
    }
}

impl Thumbnail {
    pub fn of(image: &RgbImage) -> Self {
        let cell_px = size_of(image) / CELLS.as_vec2();
        let cell = |index: u32| {
            let corner = UVec2::new(index % CELLS.x, index / CELLS.x).as_vec2();
            let sample = |point: u32| corner + (UVec2::new(point % 5, point / 5).as_vec2() + 0.5) / 5.0;
            color::median_color(&std::array::from_fn::<_, 25, _>(|point| {
                color::at(image, sample(point as u32) * cell_px)
            }))
        };
        let mut thumbnail = Self([0; _]);
        thumbnail.0.as_chunks_mut().0.iter_mut().zip(0..).for_each(|(rgb, index)| *rgb = color::to_bytes(cell(index)));
        thumbnail
    }

    /// How much brighter one channel is in `now`, and whether that could be told.
    fn gain_in(&self, now: &Self, channel: usize) -> (f32, bool) {
        let levels = |thumbnail: &Self| {
            thumbnail.0.iter().skip(channel).step_by(3).map(|&level| f32::from(level) / 255.0).collect::<Vec<_>>()
        };
        let mut pairs: Vec<(f32, f32)> = levels(self).into_iter().zip(levels(now)).collect();
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let plain: Vec<_> = pairs.iter().copied().filter(|pair| (DARK..CLIPPED).contains(&pair.0)).collect();
        // A clipped cell still counts as one of the brighter. Left out, it would leave the vote to arms and shadows.
        let ratio = |&(was, now): &(f32, f32)| if now < CLIPPED { now / was } else { f32::INFINITY };
        let told = [&plain[..], &plain[..plain.len() / 4]]
            .into_iter()
            .filter(|cells| cells.len() >= 12)
            .filter_map(|cells| color::median(cells.iter().map(ratio)))
            .find(|gain| gain.is_finite());
        let roughly = || color::median(pairs.iter().map(|(was, now)| (now + 0.02) / (was + 0.02))).unwrap_or(1.0);
        (told.unwrap_or_else(roughly).clamp(0.1, 5.0), told.is_some())
    }
}

/// How much warmer than grey a colour is.
pub fn warmth_of(rgb: Vec3) -> f32 {
    let logs = rgb.max(Vec3::splat(0.02)).ln();
    (logs - logs.y).dot(WARMER) / WARMER.length_squared()
}

pub fn warmer(warmth: f32) -> Vec3 {
    (WARMER * warmth).exp()
}

impl Default for Light {
    /// An ordinary room, of which nothing is known.
    fn default() -> Self {
        Self { gain: Vec3::ONE, doubt: Vec2::new(0.14, 0.2), lamp_doubt: None }
    }
}

impl Light {
    /// The light on a table that looked like `bare` under `lamp`.
    pub fn on_table(image: &RgbImage, bare: &Thumbnail, lamp: Self) -> Self {
        let now = Thumbnail::of(image);
        let channels = [0, 1, 2].map(|channel| bare.gain_in(&now, channel));
        // A channel that is burnt out has gained at least as much as it seems, and probably as much as the others.
        let others = color::median(channels.iter().filter(|channel| channel.1).map(|channel| channel.0));
        let gain = |(gain, is_told): (f32, bool)| {
            if is_told || gain <= 1.0 { gain } else { others.map_or(BURNT * gain, |others| others.max(gain)) }
        };
        Self {
            gain: lamp.gain * Vec3::from(channels.map(gain)),
            doubt: match channels.iter().filter(|channel| channel.1).count() {
                3 => MEASURED,
                2 => Vec2::new(0.07, 0.12),
                _ => Vec2::new(0.14, 0.25),
            },
            lamp_doubt: Some(lamp.doubt.x),
        }
    }

    /// With nothing else to go by, a picture with nothing light in it is a dim one.
    pub fn by_the_brightest(image: &RgbImage) -> Self {
        Self { gain: Vec3::splat((color::brightest(&[image]) / 0.85).clamp(0.3, 1.0)), ..Self::default() }
    }

    /// Judged by something that is probably white or cream. Its tint is nearly as likely its own as the lamp's, and
    /// a thing that is dark or plainly coloured says nothing.
    fn on_pale(seen: Vec3, is_flooded: bool) -> Option<Self> {
        let level = seen.max_element();
        if level < 0.3 || color::chromaticity(seen).length() > 0.13 {
            return None;
        }
        let tint = (seen / level).max(Vec3::splat(0.05));
        let warmth = tint.ln().dot(WARMER) / WARMER.length_squared();
        let (beyond, level_doubt) = match (seen.y >= CLIPPED, is_flooded) {
            (false, _) => (1.0, 0.1),
            (true, false) => (1.04, 0.12),
            (true, true) => (BURNT, 0.22),
        };
        Some(Self {
            gain: tint.powf(0.45) * level / WHITE * beyond,
            doubt: Vec2::new(0.05 + 0.25 * warmth.abs(), level_doubt),
            lamp_doubt: None,
        })
    }

    /// The same, unless something whiter in the picture shows that the tint is the thing's own.
    pub fn on_pale_in(image: &RgbImage, seen: Vec3) -> Option<Self> {
        let sampled = image.pixels().step_by(11).map(|pixel| color::from_bytes(pixel.0));
        let mut whiter: Vec<Vec3> = sampled
            .filter(|rgb| rgb.max_element() < CLIPPED && rgb.min_element() > 1.05 * seen.min_element())
            .collect();
        let count = image.pixels().len() / 11 / 2000 + 1;
        // A white thing is the first to burn out, and light that is far too strong burns out much more.
        let burnt = image.pixels().step_by(11).filter(|pixel| color::from_bytes(pixel.0).y >= CLIPPED).count();
        let is_flooded = 11 * 20 * burnt > image.pixels().len();
        let by_itself = Self::on_pale(seen, is_flooded)?;
        if whiter.len() <= 2 * count {
            return Some(by_itself);
        }
        whiter.select_nth_unstable_by(count, |a, b| b.min_element().total_cmp(&a.min_element()));
        let white = color::median_color(&whiter[..count]);
        let by_the_white = Self::on_pale(white / white.max_element() * seen.max_element(), is_flooded);
        Some(by_the_white.map_or(by_itself, |light| Self { doubt: by_itself.doubt, ..light }))
    }

    pub fn is_plainly_measured(&self) -> bool {
        self.doubt == MEASURED
    }

    /// Whether it is much greener or more purple than any lamp, as a screen's or a toy's can be.
    pub fn is_coloured(&self) -> bool {
        self.gain.ln().dot(Vec3::ONE.cross(WARMER).normalize()).abs() > COLOURED
    }

    /// The light on one thing whose own colour is known. Small differences of tint are put down to blur.
    pub fn on(self, seen: Vec3, own: Vec3) -> Self {
        if own.min_element() < 0.25 {
            return self;
        }
        let ratio = (seen.max(Vec3::splat(0.02)) / (own * self.gain)).ln();
        let is_hidden = seen.cmpge(Vec3::splat(CLIPPED)) & ratio.cmplt(Vec3::ZERO);
        let ratio = Vec3::select(is_hidden, Vec3::ZERO, ratio);
        let level = ratio.element_sum() / 3.0;
        if !(-0.7..0.5).contains(&level) {
            return self;
        }
        let tint = ratio - level;
        // Unless it is burnt out, it has measured the light as well as a table can.
        let doubt = if seen.y >= CLIPPED { self.doubt } else { self.doubt.min(MEASURED) };
        let believed = tint.length_squared() / (tint.length_squared() + 0.1 * 0.1);
        Self {
            gain: self.gain * (tint * believed + 0.8 * level).exp(),
            doubt: doubt.with_x(doubt.x.hypot(0.3 * believed * tint.length())),
            ..self
        }
    }

    /// The part that is worth taking off before a network looks. What was clipped cannot be brought back, so too
    /// much light is only half undone.
    fn excess(&self) -> Vec3 {
        let level = self.gain.y;
        let excess = self.gain / level * if level > 1.0 { level.sqrt() } else { (level / 0.8).clamp(0.3, 1.0) };
        if excess.ln().abs().max_element() < 0.1 { Vec3::ONE } else { excess }
    }

    /// The picture, nearer to how it would look in white light.
    pub fn undo(&self, mut image: RgbImage) -> RgbImage {
        if self.excess() != Vec3::ONE {
            let curve = |gain: f32| -> [u8; 256] { std::array::from_fn(|level| (level as f32 / gain + 0.5) as u8) };
            let curves = self.excess().to_array().map(curve);
            for pixel in image.pixels_mut() {
                pixel.0 = [0, 1, 2].map(|channel| curves[channel][usize::from(pixel[channel])]);
            }
        }
        image
    }

    /// How a thing of this colour looks in a picture that was undone.
    pub fn undone(&self, own: Vec3) -> Vec3 {
        ((own * self.gain).saturate() / self.excess()).saturate()
    }

    /// What a colour in a picture that was undone looked like before.
    pub fn redone(&self, undone: Vec3) -> Vec3 {
        undone * self.excess()
    }

    /// The own colour of a thing that looks like this.
    pub fn own(&self, seen: Vec3) -> Vec3 {
        seen / self.gain
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Pale wood, with a dark mat on a third of it.
    fn table(gain: Vec3, arm_px: u32) -> RgbImage {
        RgbImage::from_fn(320, 180, |x, y| {
            let wood = if x < 110 { Vec3::new(0.3, 0.4, 0.25) } else { Vec3::new(0.85, 0.75, 0.6) };
            color::to_bytes(gain * if y < arm_px { Vec3::new(0.15, 0.2, 0.5) } else { wood }).into()
        })
    }

    #[test]
    fn a_lamp_is_measured_on_the_table_past_an_arm_and_through_clipping() {
        let bare = Thumbnail::of(&table(Vec3::ONE, 0));
        for gain in [Vec3::new(1.12, 0.95, 0.7), Vec3::splat(0.4), Vec3::splat(1.6)] {
            let light = Light::on_table(&table(gain, 20), &bare, Light::default());
            assert!((light.gain / gain).abs_diff_eq(Vec3::ONE, 0.03), "{gain}: {light:?}");
        }
    }

    #[test]
    fn a_piece_of_known_colour_overrules_a_table_that_was_changed() {
        let (misled, white) = (Light { gain: Vec3::new(1.0, 0.75, 0.5), ..Light::default() }, Vec3::splat(0.9));
        let gain = misled.on(white, white).gain;
        assert!(gain.max_element() / gain.min_element() < 1.05, "{gain}");
    }
}
