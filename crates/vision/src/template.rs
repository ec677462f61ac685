//! How a small part of the picture looked, to tell later whether the same thing still lies there. It needs no network.

use glam::{Vec2, Vec3};
use image::RgbImage;

use crate::color;

/// Samples across.
const SIDE: usize = 9;
/// A place that varies less than this, as a mean square, looks the same with the thing as without it.
const LEAST_CONTRAST: f32 = 0.002;
/// The share of that which may have changed, beyond the light.
const MOST_CHANGED: f32 = 0.25;

pub struct Template {
    pub at: Vec2,
    radius_px: f32,
    colors: Vec<Vec3>,
}

impl Template {
    pub fn of(image: &RgbImage, at: Vec2, radius_px: f32) -> Self {
        let offset =
            |sample: usize| Vec2::new((sample % SIDE) as f32, (sample / SIDE) as f32) * 2.0 / (SIDE - 1) as f32 - 1.0;
        let colors = (0..SIDE * SIDE).map(|sample| color::at(image, at + radius_px * offset(sample))).collect();
        Self { at, radius_px, colors }
    }

    /// Under a shadow too, but not under a hand.
    pub fn is_still_in(&self, image: &RgbImage) -> bool {
        let (was, now) = (&self.colors, Self::of(image, self.at, self.radius_px).colors);
        let [mean, mean_now] = [was, &now].map(|colors| colors.iter().sum::<Vec3>() / colors.len() as f32);
        let shade = (mean.element_sum() / mean_now.element_sum().max(0.01)).clamp(0.6, 1.7);
        let contrast: f32 = was.iter().map(|color| color.distance_squared(mean)).sum();
        let change: f32 = was.iter().zip(now).map(|(was, now)| was.distance_squared(now * shade)).sum();
        contrast > LEAST_CONTRAST * was.len() as f32 && change < MOST_CHANGED * contrast
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn toy_at(middle_x: u32, light: f32) -> RgbImage {
        let color = |x: u32, y: u32| {
            if x.abs_diff(middle_x) < 12 && y.abs_diff(30) < 6 { [200.0, 40.0, 40.0] } else { [180.0; 3] }
        };
        RgbImage::from_fn(120, 60, |x, y| color(x, y).map(|level: f32| (level * light) as u8).into())
    }

    #[test]
    fn a_toy_still_lies_under_a_shadow_but_not_once_it_has_moved_and_bare_table_is_no_toy() {
        let [toy, bare] = [30.0, 90.0].map(|x| Template::of(&toy_at(30, 1.0), Vec2::new(x, 30.0), 14.0));
        assert_eq!(
            [(30, 0.7), (38, 1.0), (90, 1.0)].map(|(x, light)| toy.is_still_in(&toy_at(x, light))),
            [true, false, false]
        );
        assert!(!bare.is_still_in(&toy_at(30, 1.0)));
    }
}
