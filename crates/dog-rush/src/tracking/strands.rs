//! Which stretches of the traced routes a pull has moved.

use glam::Vec2;
use image::RgbImage;
use vision::arms::Arms;
use vision::{color, cords};

use super::after_pull::Glance;
use crate::sight::leads::{Pairing, Tangle};

/// In cord widths, from the middle of a cord to the table beside it.
const BESIDE: f32 = 1.5;
/// A cord that stood out less than this cannot be missed.
const LEAST_CONTRAST: f32 = 0.04;
/// With less of the cord left, a stretch has moved, and with more it has stayed.
const LEFT: [f32; 2] = [0.4, 0.6];

/// For each lead and each of its routes, how much of the cord still lies at each of its stretches, if that shows.
pub type Strands = Vec<Vec<Vec<Option<f32>>>>;

/// Points along a route from its ball, about a ball's width apart.
fn stretches(route: &Pairing, tangle: &Tangle) -> Vec<Vec2> {
    let from_ball = Vec::from_iter(route.path.iter().rev().copied());
    if from_ball.len() < 2 { from_ball } else { cords::resample(&from_ball, 4.0 * tangle.cord_width_px) }
}

/// `tangle` was traced in `before`.
pub fn see(tangle: &Tangle, [before, now]: [&RgbImage; 2], arms: &Arms) -> Strands {
    let width = tangle.cord_width_px;
    let left_of = |route: &Pairing, at: Vec2| {
        let link =
            route.path.windows(2).min_by(|a, b| a[0].distance_squared(at).total_cmp(&b[0].distance_squared(at)))?;
        let along = (link[1] - link[0]).try_normalize()? * width;
        let contrast = |image: &RgbImage, at: Vec2| {
            let [left, right] = [-BESIDE, BESIDE].map(|side| color::at(image, at + side * along.perp()));
            color::at(image, at) - left.midpoint(right)
        };
        let pairs = [-1.0, 0.0, 1.0].map(|step| [before, now].map(|image| contrast(image, at + step * along)));
        let was = pairs.iter().map(|[was, _]| was.length_squared()).sum::<f32>() / 3.0;
        let is = pairs.iter().map(|[was, is]| was.dot(*is)).sum::<f32>() / 3.0;
        (was.sqrt() > LEAST_CONTRAST && !arms.hide(at, 2.0 * width)).then(|| (is / was).clamp(0.0, 1.0))
    };
    let of_route = |route: &Pairing| stretches(route, tangle).into_iter().map(|at| left_of(route, at)).collect();
    tangle.leads.iter().map(|lead| lead.options.iter().map(of_route).collect()).collect()
}

/// For each stretch of one route of a lead, from its ball: 1 if it has been seen to move, -1 if it still lies there, or 0.
pub fn motion(glances: &[Glance], lead: usize, route: usize) -> Vec<f32> {
    let seen = Vec::from_iter(glances.iter().filter_map(|glance| glance.strands.get(lead)?.get(route)));
    let of_stretch = |stretch: usize| {
        let left = Vec::from_iter(seen.iter().map(|stretches| stretches[stretch]));
        // A hand's blur or shadow passes sooner than two glances.
        let has_moved = left.windows(2).any(|pair| pair.iter().all(|left| left.is_some_and(|left| left < LEFT[0])));
        let lies = left.iter().rev().take(2).flatten().any(|&left| left > LEFT[1]);
        if has_moved { 1.0 } else { -f32::from(lies) }
    };
    (0..seen.first().map_or(0, |stretches| stretches.len())).map(of_stretch).collect()
}

#[cfg(test)]
mod tests {
    use glam::Vec3;
    use rules::Dog;

    use super::*;
    use crate::sight::leads::Lead;

    #[test]
    fn the_half_of_a_cord_that_has_gone_has_moved_and_the_half_in_a_shadow_has_stayed() {
        let picture = |until_x: u32, light: u8| {
            RgbImage::from_fn(200, 40, |x, y| [if x < until_x && y.abs_diff(20) < 2 { 20 } else { light }; 3].into())
        };
        let path = Vec::from_iter((1..=9_u8).map(|step| Vec2::new(20.0 * f32::from(step), 20.0)));
        let options = vec![Pairing { ball: path[8], path, regret: 0.0 }];
        let (dog_at, dog_points) = Default::default();
        let lead = Lead { dog: Dog::Red, dog_at, dog_radius_px: 9.0, rgb: Vec3::ONE, dog_points, options, margin: 9.0 };
        let tangle = Tangle { leads: vec![lead], cord_width_px: 4.0, ..Tangle::default() };
        let strands = see(&tangle, [&picture(200, 200), &picture(108, 160)], &Arms::default());
        let glances = vec![Glance { t: 0.0, dogs: Vec::new(), hands: Vec::new(), strands }; 2];
        assert_eq!(motion(&glances, 0, 0), [[1.0; 5].as_slice(), &[-1.0; 6]].concat());
        assert!(!motion(&glances[..1], 0, 0).contains(&1.0));
    }
}
