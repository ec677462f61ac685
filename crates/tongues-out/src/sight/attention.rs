//! Chooses which parts of a frame are read, since reading all of each would be too slow.

use std::collections::VecDeque;

use glam::Vec2;
use vision::network::Region;
use vision::scene::Surroundings;

/// Times are in seconds, and reaches in pug lengths.
struct Limits {
    /// Between looks. Faster cameras add nothing here.
    every_s: f64,
    /// Looking goes on for this long after a place was last seen to move.
    linger_s: f64,
    /// The whole table is read this often: with nobody over it, with someone, and once it has lain still for a while.
    survey_s: [f64; 3],
    a_while_s: f64,
    around_motion: f32,
    around_fingertips: f32,
    around_unsettled: f32,
}

const LIMITS: Limits = Limits {
    every_s: 0.055,
    linger_s: 0.5,
    survey_s: [0.45, 1.0, 3.0],
    a_while_s: 2.5,
    around_motion: 1.0,
    around_fingertips: 1.5,
    around_unsettled: 0.9,
};

#[derive(Default)]
pub struct Attention {
    /// Where things have lately been happening, and when.
    busy: VecDeque<(f64, Region)>,
    looked_s: Option<f64>,
    surveyed_s: Option<f64>,
}

impl Attention {
    /// Around the fingertips, what is `moving` and what is `unsettled`; and now and then the whole table.
    pub fn regions(&mut self, scene: &Surroundings, moving: &[Vec2], unsettled: &[Vec2], pug_px: f32) -> Vec<Region> {
        let around = |at: Vec2, lengths: f32| Region { low: at - lengths * pug_px, high: at + lengths * pug_px };
        let is_within = |since_s: Option<f64>, seconds: f64| since_s.is_some_and(|since_s| scene.t - since_s < seconds);
        let loose = Region::merged(moving.iter().map(|&at| around(at, LIMITS.around_motion)));
        self.busy.extend(loose.into_iter().map(|region| (scene.t, region)));
        self.busy.retain(|(t, _)| scene.t - t < LIMITS.linger_s);
        let pace = if scene.still_s < LIMITS.a_while_s { usize::from(scene.has_arms) } else { 2 };
        let regions = if is_within(self.looked_s, LIMITS.every_s) {
            Vec::new()
        } else if is_within(self.surveyed_s, LIMITS.survey_s[pace]) {
            let tips = scene.reaching().map(|hand| around(hand.fingertips, LIMITS.around_fingertips));
            let unsettled = unsettled.iter().map(|&at| around(at, LIMITS.around_unsettled));
            Region::merged(self.busy.iter().map(|(_, region)| *region).chain(tips).chain(unsettled))
        } else {
            self.surveyed_s = Some(scene.t);
            vec![scene.bounds.window]
        };
        self.looked_s = if regions.is_empty() { self.looked_s } else { Some(scene.t) };
        regions
    }

    pub fn is_busy(&self) -> bool {
        !self.busy.is_empty()
    }
}
