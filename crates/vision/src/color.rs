//! Measuring colours, and how far apart two of them look. RGB runs from 0 to 1.

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles};
use image::RgbImage;

pub fn from_bytes(rgb: [u8; 3]) -> Vec3 {
    Vec3::from(rgb.map(f32::from)) / 255.0
}

pub fn to_bytes(rgb: Vec3) -> [u8; 3] {
    (rgb * 255.0).round().to_array().map(|level| level as u8)
}

/// The nearest pixel's colour.
pub fn at(image: &RgbImage, point: Vec2) -> Vec3 {
    let pixel = point.round().as_uvec2();
    from_bytes(image.get_pixel(pixel.x.min(image.width() - 1), pixel.y.min(image.height() - 1)).0)
}

pub fn median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<f32> = values.into_iter().collect();
    let middle = values.len() / 2;
    (!values.is_empty()).then(|| *values.select_nth_unstable_by(middle, f32::total_cmp).1)
}

/// The colours at so many points, spread evenly over a disc.
pub fn over_disc(image: &RgbImage, middle: Vec2, radius_px: f32, points: u8) -> Vec<Vec3> {
    let offset = |step: u8| Vec2::from_angle(2.4 * f32::from(step)) * (f32::from(step) / f32::from(points)).sqrt();
    (0..points).map(|step| at(image, middle + radius_px * offset(step))).collect()
}

pub fn median_color(colors: &[Vec3]) -> Vec3 {
    Vec3::from([0, 1, 2].map(|channel| median(colors.iter().map(|color| color[channel])).unwrap_or_default()))
}

/// The highest level, but for a few glints.
pub(crate) fn brightest(pictures: &[&RgbImage]) -> f32 {
    let mut levels: Vec<u8> = pictures.iter().flat_map(|picture| picture.iter().step_by(7).copied()).collect();
    let rank = levels.len() - 1 - levels.len() / 500;
    f32::from(*levels.select_nth_unstable(rank).1) / 255.0
}

/// Lifts dim pictures, all alike, to the levels that the networks were trained on.
pub(crate) fn brighten(pictures: &mut [RgbImage]) {
    const BRIGHT_ENOUGH: f32 = 0.667;
    let gain = (BRIGHT_ENOUGH / brightest(&Vec::from_iter(&*pictures))).min(3.0);
    if gain > 1.0 {
        pictures
            .iter_mut()
            .flat_map(|picture| picture.iter_mut())
            .for_each(|level| *level = (f32::from(*level) * gain) as u8);
    }
}

/// Björn Ottosson's Oklab: lightness, then two opposed pairs of hues.
fn oklab(rgb: Vec3) -> Vec3 {
    const CONES: Mat3 =
        Mat3::from_cols_array(&[0.4122, 0.2119, 0.0883, 0.5363, 0.6807, 0.2817, 0.0514, 0.1074, 0.6300]);
    const OPPOSED: Mat3 =
        Mat3::from_cols_array(&[0.2105, 1.9780, 0.0259, 0.7936, -2.4286, 0.7828, -0.0041, 0.4506, -0.8087]);
    OPPOSED * (CONES * rgb.max(Vec3::splat(0.01)).powf(2.2)).map(f32::cbrt)
}

/// Colourfulness and hue as a vector that shade does not change.
pub fn chromaticity(rgb: Vec3) -> Vec2 {
    Tone::of(rgb).tint
}

pub fn vividness(rgb: Vec3) -> f32 {
    rgb.max_element() - rgb.min_element()
}

/// The colour of the most vivid `share`. Blur, white markings and shine only ever make a colour duller.
pub fn of_the_vivid(mut colors: Vec<Vec3>, share: f32, gain: Vec3) -> Vec3 {
    colors.sort_by(|a, b| vividness(b / gain).total_cmp(&vividness(a / gain)));
    median_color(&colors[..(share * colors.len() as f32).ceil() as usize])
}

/// A colour as the eye sorts it.
#[derive(Clone, Copy)]
pub struct Tone {
    lightness: f32,
    tint: Vec2,
}

impl Tone {
    pub fn of(rgb: Vec3) -> Self {
        let lab = oklab(rgb);
        Self { lightness: lab.x, tint: lab.yz() / lab.x }
    }

    /// In hue, as degrees that count less between dull colours, and in colourfulness and lightness, as logs.
    pub fn difference(self, other: Self) -> Vec3 {
        let (a, b) = (self.tint, other.tint);
        let hue = a.perp_dot(b).atan2(a.dot(b)).to_degrees() * (a.length().min(b.length()) / 0.08).min(1.0);
        Vec3::new(hue, ((a.length() + 0.03) / (b.length() + 0.03)).ln(), (self.lightness / other.lightness).ln())
    }
}

/// The squared difference, in units of the spread between makers and lamps. Hue counts most, because
/// shade, glare and blur change lightness and colourfulness.
pub fn unlikeness(a: Vec3, b: Vec3) -> f32 {
    (Tone::of(a).difference(Tone::of(b)) / Vec3::new(9.0, 0.3, 0.2)).length_squared()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shaded_red_is_more_like_red_than_orange_or_pink_is() {
        let [red, orange, pink] = [[215, 40, 45], [245, 135, 35], [240, 115, 180]].map(from_bytes);
        assert!(unlikeness(red * 0.6, red) < unlikeness(orange, red).min(unlikeness(pink, red)) / 2.0);
    }
}
