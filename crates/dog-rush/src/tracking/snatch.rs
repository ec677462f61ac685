//! A ball that was pulled before the leads were seen to land. No race was watched, so it is told afterwards:
//! fingers stopped, drew back and let go, and a lead that lay elsewhere before is now drawn out along their way.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec2;
use image::RgbImage;
use vision::arms::DetectedHand;
use vision::color;
use vision::cords::length_of;
use vision::network::size_of;
use vision::scene::{Bounds, Scene};

use super::limits::{DISTANCES, TIMES};
use crate::sight::leads::Tangle;

const OTHER_COLOR: f32 = 0.15;

/// Where hands have been since the last tangle.
#[derive(Default)]
pub struct Trail(VecDeque<Step>);

#[derive(Clone)]
pub struct Step {
    t: f64,
    pub hand: DetectedHand,
    /// How long the leads had lain still.
    pub lain_s: f64,
    view: Arc<RgbImage>,
}

impl Trail {
    pub fn follow(&mut self, scene: &Scene) {
        let Some(view) = scene.view() else { return };
        let step =
            |&hand: &DetectedHand| Step { t: scene.t, hand, lain_s: scene.t - scene.table_moved_s, view: view.clone() };
        self.0.extend(scene.arms.hands.iter().map(step));
        while self.0.pop_front_if(|old| scene.t - old.t > TIMES.memory).is_some() {}
    }

    /// The moment at which a hand took hold of one of this tangle's balls, if one was pulled. An unnoticed pull only
    /// voids the round later, and a false one would spoil a good round, so everything must fit.
    pub fn snatch(&self, tangle: &Tangle, now: &RgbImage, bounds: Bounds) -> Option<Step> {
        let width = tangle.balls.first()?.1;
        let changed_share = |step: &Step, points: &[Vec2]| {
            let color_in = |view: &RgbImage, at: Vec2| color::at(view, bounds.in_window(at) * size_of(view) - 0.5);
            let changed =
                points.iter().filter(|&&at| color_in(&step.view, at).distance(color_in(now, at)) > OTHER_COLOR);
            changed.count() as f32 / points.len().max(1) as f32
        };
        let has_landed = |step: &Step| {
            3 * tangle.leads.iter().filter(|lead| changed_share(step, &lead.dog_points) < 0.3).count()
                >= tangle.leads.len()
        };
        let pauses: Vec<&Step> = self.0.iter().filter(|step| self.pauses(step, width)).collect();
        let mut leads = tangle.leads.iter().filter_map(|lead| lead.options.first());
        leads.find_map(|lead| {
            let is_at_the_ball = |step: &&&Step| step.hand.fingertips.distance(lead.ball) < DISTANCES.released * width;
            let release = pauses.iter().filter(is_at_the_ball).find(|step| has_landed(step))?;
            let is_the_grip = |grip: &&&Step| {
                let (from, to) = (grip.hand.fingertips, release.hand.fingertips);
                let is_beside_the_arm = |at: &Vec2| (*at - from).perp_dot(grip.hand.to_shoulder).abs() > 3.0 * width;
                (0.0..TIMES.longest_pull).contains(&(release.t - grip.t))
                    && release.hand.is_owned_from(grip.hand.owner)
                    // Or it is the dropper's hand, with the whole bunch in it.
                    && has_landed(grip)
                    && from.distance(to) > DISTANCES.least_pull * width
                    && (to - from).normalize().dot(grip.hand.to_shoulder) > 0.8
                    && is_drawn_out(&lead.path, from, width)
                    && {
                        let open: Vec<Vec2> = lead.path.iter().copied().filter(is_beside_the_arm).collect();
                        open.len() < 8 || changed_share(grip, &open) > changed_share(release, &open) + 0.1
                    }
            };
            pauses.iter().find(is_the_grip).map(|&grip| grip.clone())
        })
    }

    fn pauses(&self, step: &Step, width: f32) -> bool {
        self.0.iter().any(|later| {
            (TIMES.pause..2.0 * TIMES.pause).contains(&(later.t - step.t))
                && later.hand.fingertips.distance(step.hand.fingertips) < 0.4 * width
        })
    }
}

/// Whether a lead runs straight to its ball from the direction of `from`, for some way.
fn is_drawn_out(path: &[Vec2], from: Vec2, width: f32) -> bool {
    let Some(&ball) = path.last() else { return false };
    let reach = 0.4 * ball.distance(from).max(DISTANCES.least_pull * width);
    let Some(start) = path.iter().rposition(|at| at.distance(ball) > reach) else { return false };
    length_of(&path[start..]) < 1.05 * path[start].distance(ball)
        && (path[start] - ball).angle_to(from - ball).abs() < 0.55
}

#[cfg(test)]
mod tests {
    use glam::Vec3;
    use image::Rgb;
    use rules::Dog;
    use vision::network::Region;

    use super::*;
    use crate::sight::leads::{Lead, Pairing};

    /// Fingers stop, draw back along a lead and let go at its ball. The dogs have lain in their places since `landed_s`.
    fn snatched_at(landed_s: f64) -> Option<f64> {
        let (dog_at, ball) = (Vec2::new(20.0, 50.0), Vec2::new(180.0, 50.0));
        let path = Vec::from_iter((0..=16).map(|step| dog_at.lerp(ball, step as f32 / 16.0)));
        let options = vec![Pairing { ball, path, regret: 0.0 }];
        let (rgb, dog_points) = (Vec3::X, vec![dog_at]);
        let lead = Lead { dog: Dog::Red, options, margin: 9.0, dog_at, dog_radius_px: 9.0, rgb, dog_points };
        let tangle = Tangle { leads: vec![lead], balls: vec![(ball, 10.0)], ..Tangle::default() };
        let view = |t: f64| RgbImage::from_fn(200, 100, |x, _| Rgb([255 * u8::from(x < 30 && t >= landed_s), 0, 0]));
        let step = |(t, x): (f64, f32)| {
            let (fingertips, to_shoulder, owner) = (Vec2::new(x, 50.0), Vec2::X, Vec2::X);
            let hand = DetectedHand { fingertips, to_shoulder, owner, ..DetectedHand::default() };
            Step { t, hand, lain_s: 0.0, view: Arc::new(view(t)) }
        };
        let trail = Trail([(0.0, 100.0), (0.15, 100.0), (1.0, 180.0), (1.15, 180.0)].map(step).into());
        let now = view(2.0);
        let bounds = Bounds { picture: size_of(&now), window: Region::whole(&now), area: None };
        trail.snatch(&tangle, &now, bounds).map(|grip| grip.t)
    }

    #[test]
    fn the_hand_that_held_the_bunch_and_drew_back_has_snatched_nothing() {
        assert_eq!([0.0, 0.5].map(snatched_at), [Some(0.0), None]);
    }
}
