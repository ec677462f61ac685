//! Measures the camera's tilt and the leads' sizes on tangles as they lie, so that nobody has to lay them out.
//! On the table all balls are of one size, all leads are of one length, and cord runs every way alike.

use std::collections::VecDeque;

use glam::Vec2;
use vision::calibration::{Perspective, focal_of};
use vision::color::median;
use vision::cords::length_of;
use vision::scene::PlayArea;

use super::{Lead, Tangle};

const KEPT_DROPS: usize = 8;
/// So many likely leads give a length, and they must agree this well, as a log.
const FEWEST_LENGTHS: usize = 4;
const AGREED: f32 = 0.04;
/// The players sit about this many leads' lengths from the middle of a drop.
const PLAYED_WITHIN: f32 = 0.65;

/// The standard deviation of each thing that is measured. All but the second are of logs.
struct Errors {
    ball_width: f32,
    flattening: f32,
    length: f32,
    focal: f32,
}

/// These two were measured on 200 rendered drops, from above and from the edge.
const USUAL_FLATTENING: f32 = -0.02;
const ERRORS: Errors = Errors { ball_width: 0.08, flattening: 0.11, length: 0.025, focal: 0.2 };
/// The focal lengths that are tried, as shares of a webcam's. A phone's is shorter.
const FOCALS: [f32; 5] = [0.65, 0.76, 0.88, 1.0, 1.18];
const STEEPEST_DEGREES: u8 = 68;

#[derive(Clone, Default)]
pub struct Survey {
    picture: Vec2,
    drops: VecDeque<Tangle>,
    pub perspective: Perspective,
}

impl Survey {
    pub fn of(tangle: &Tangle, picture: Vec2) -> Self {
        let mut survey = Self::default();
        survey.add(tangle, picture);
        survey
    }

    pub fn is_empty(&self) -> bool {
        self.drops.is_empty()
    }

    pub fn add(&mut self, tangle: &Tangle, picture: Vec2) {
        if std::mem::replace(&mut self.picture, picture) != picture {
            self.drops.clear();
        }
        self.drops.push_front(tangle.clone());
        self.drops.truncate(KEPT_DROPS);
        let tilts = (0..=STEEPEST_DEGREES).step_by(2).map(|degrees| f32::from(degrees).to_radians());
        let tried = tilts.flat_map(|tilt| FOCALS.map(|share| Perspective::tilted(tilt, share * focal_of(picture))));
        let best = tried.map(|it| (self.misfit(&it), it)).min_by(|a, b| a.0.total_cmp(&b.0));
        self.perspective = best.map(|best| best.1).unwrap_or_default();
    }

    /// In picture heights at the picture's middle, once enough leads agree on it.
    pub fn lead_length(&self) -> Option<f32> {
        let lengths = self.lengths(&self.perspective, Lead::is_likely);
        let middle = median(lengths.iter().copied())?;
        let agreeing = lengths.iter().filter(|&&length| (length / middle).ln().abs() < AGREED).count();
        (agreeing >= FEWEST_LENGTHS && 2 * agreeing > lengths.len()).then_some(middle)
    }

    pub fn ball_width(&self) -> Option<f32> {
        median(self.ball_widths(&self.perspective))
    }

    pub fn cord_width(&self) -> Option<f32> {
        median(self.drops.iter().map(|drop| drop.cord_width_px / self.picture.y))
    }

    /// Where the game is played, if it is seen from the table's edge.
    pub fn play_area(&self) -> Option<PlayArea> {
        let length = self.lead_length().or_else(|| median(self.lengths(&self.perspective, |_| true)))?;
        let points: Vec<Vec2> = self.drops.iter().flat_map(|drop| paths(drop, |_| true)).flatten().copied().collect();
        PlayArea::around(&points, PLAYED_WITHIN * length, self.perspective, self.picture)
    }

    /// A negative log-likelihood.
    fn misfit(&self, perspective: &Perspective) -> f32 {
        let flattening = |drop: &Tangle| {
            let paths = paths(drop, |_| true).map(|path| self.on_table(path, perspective));
            outlier_cost((flattening(paths) - USUAL_FLATTENING) / ERRORS.flattening)
        };
        outlier_cost((perspective.focal / focal_of(self.picture) / FOCALS[2]).ln() / ERRORS.focal)
            + self.drops.iter().map(flattening).sum::<f32>()
            + unevenness(self.ball_widths(perspective), ERRORS.ball_width)
            + unevenness(self.lengths(perspective, Lead::is_likely), ERRORS.length)
    }

    fn on_table(&self, path: &[Vec2], perspective: &Perspective) -> Vec<Vec2> {
        path.iter().step_by(2).chain(path.last()).map(|&at| perspective.table_from_image(at, self.picture)).collect()
    }

    fn lengths(&self, perspective: &Perspective, counts: fn(&Lead) -> bool) -> Vec<f32> {
        let paths = self.drops.iter().flat_map(|drop| paths(drop, counts));
        paths.map(|path| length_of(&self.on_table(path, perspective))).collect()
    }

    fn ball_widths(&self, perspective: &Perspective) -> Vec<f32> {
        let balls = self.drops.iter().flat_map(|drop| &drop.balls);
        balls.map(|&(at, width_px)| perspective.size_on_table(at, width_px, self.picture)).collect()
    }
}

fn paths(tangle: &Tangle, counts: fn(&Lead) -> bool) -> impl Iterator<Item = &[Vec2]> {
    tangle.leads.iter().filter(move |lead| counts(lead)).filter_map(|lead| Some(&lead.options.first()?.path[..]))
}

/// From 1 if all the cord runs across, to -1 if it all runs towards the camera.
fn flattening(paths: impl Iterator<Item = Vec<Vec2>>) -> f32 {
    let of = |span: Vec2| Vec2::new(span.x * span.x - span.y * span.y, span.length_squared()) / span.length().max(1e-9);
    let sum: Vec2 = paths.map(|path| path.windows(2).map(|link| of(link[1] - link[0])).sum::<Vec2>()).sum();
    sum.x / sum.y.max(1e-9)
}

/// The cost of sizes that should all be the same.
fn unevenness(sizes: Vec<f32>, error: f32) -> f32 {
    let middle = median(sizes.iter().copied()).unwrap_or(1.0);
    sizes.iter().map(|size| outlier_cost((size / middle).ln() / error)).sum()
}

/// Student's t with three degrees of freedom, since some leads are misread and some balls are none.
fn outlier_cost(deviations: f32) -> f32 {
    2.0 * (deviations * deviations / 3.0).ln_1p()
}

#[cfg(test)]
mod tests {
    use rules::Dog;
    use sim::Random;
    use sim::render::Camera;

    use super::*;
    use crate::sight::leads::Pairing;
    use crate::sim::LeadsTable;
    use crate::sim::physics::BALL;

    /// A drop as it would be read with no mistake.
    fn read(rng: &mut Random, table: &LeadsTable) -> Tangle {
        let (ropes, camera) = (table.throw(rng, 6).settled(), &table.stage.camera);
        let lead = |(beads, dog): (&[glam::Vec3], Dog)| {
            let path: Vec<Vec2> = beads[1..].iter().map(|&bead| camera.project(bead)).collect();
            let options = vec![Pairing { ball: path[path.len() - 1], path, regret: 0.0 }];
            let (dog_at, rgb, dog_points) = Default::default();
            Lead { dog, dog_at, dog_radius_px: 9.0, rgb, dog_points, options, margin: 9.0 }
        };
        let ball = |beads: &[glam::Vec3]| (camera.project(beads[BALL]), 20.0 * camera.px_per_mm(beads[BALL]));
        let (leads, balls) = (ropes.leads().zip(Dog::ALL).map(lead).collect(), ropes.leads().map(ball).collect());
        Tangle { leads, balls, ..Tangle::default() }
    }

    #[test]
    fn three_drops_tell_the_tilt_and_the_length_from_above_and_from_the_edge() {
        for (seed, size, is_oblique) in [(1, [1280, 720], false), (2, [1280, 720], true), (3, [720, 1280], true)] {
            let (rng, mut survey) = (&mut Random::new(seed), Survey::default());
            let mut table = LeadsTable::homely(rng);
            table.stage.camera =
                if is_oblique { Camera::at_the_edge(rng, size, 700.0) } else { Camera::new(rng, size, 700.0, 0.0) };
            let (camera, degrees) = (&table.stage.camera, table.stage.camera.tilt().to_degrees());
            (0..3).for_each(|_| survey.add(&read(rng, &table), camera.size()));
            let (found, length) = (survey.perspective, 400.0 * camera.px_per_mm(glam::Vec3::ZERO) / camera.size().y);
            // A slight tilt hardly shortens anything, so it can hardly be measured.
            let slack = if is_oblique { 5.0 } else { 20.0 };
            assert!((found.tilt_degrees() - degrees).abs() < slack, "{found:?} for {degrees}°");
            assert!((survey.lead_length().unwrap() / length - 1.0).abs() < 0.05, "{degrees}°");
            assert_eq!(survey.play_area().is_some(), is_oblique);
        }
    }
}
