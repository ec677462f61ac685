//! What a pull shows of the leads. It drags the dogs, and it lays the tangle out anew, so that each later trace is
//! a fresh try: dogs that lay on each other have parted, and other leads cross.

use glam::Vec2;
use rules::Dog;

use super::clues::Retrace;
use super::tug::Tug;
use crate::Profile;
use crate::sight::leads::{Lead, Tangle, ties};

/// In radians. A ball goes on about the way that it set off.
const MOST_ASTRAY: f32 = 0.7;
/// In ball widths.
const STAYED: f32 = 0.7;
/// With no outlines, a later trace is apt to take the same wrong knot as the first. The weights were fitted with them.
/// From the table's edge they hold as they are.
const WITHOUT_OUTLINES: f32 = 0.4;

#[derive(Clone, Default)]
pub struct AfterPull {
    /// Where dogs were seen during the pull.
    trail: Vec<(Dog, Vec2)>,
    tugs: Vec<Tug>,
    /// Each with what it is worth.
    traces: Vec<(Tangle, f32)>,
}

impl AfterPull {
    /// Takes in where some dogs are while these balls are being pulled.
    pub fn follow(&mut self, dogs: impl IntoIterator<Item = (Dog, Vec2)>, tugs: &[Tug]) {
        self.trail.extend(dogs);
        self.tugs = tugs.iter().filter(|tug| tug.heading != Vec2::ZERO).cloned().collect();
    }

    pub fn add(&mut self, trace: Tangle, profile: &Profile) {
        self.traces.push((
            trace,
            if ties::are_known(profile) || profile.oblique().is_some() { 1.0 } else { WITHOUT_OUTLINES },
        ));
    }

    pub fn pulled(&self) -> impl Iterator<Item = usize> {
        self.tugs.iter().map(|tug| tug.ball)
    }

    /// How far a dog has been seen to go from where it lay, or else from where it was first seen, in its radii.
    /// One stray sighting does not count.
    pub fn travel_of(&self, dog: Dog, lay_at: Option<Vec2>, radius_px: f32) -> Option<f32> {
        let own = || self.trail.iter().filter(|seen| seen.0 == dog).map(|seen| seen.1);
        let from = lay_at.or(own().next())?;
        let away: Vec<f32> = own().map(|at| at.distance(from) / radius_px).collect();
        away.windows(2).map(|pair| pair[0].min(pair[1])).reduce(f32::max)
    }

    /// What each trace says of a dog's being on one of the `balls`, which are given as they landed.
    /// The ball itself is often in a hand or out of the picture, but a dog on a ball that stayed is ruled out.
    pub fn retraces(&self, dog: Dog, ball: usize, balls: &[(Vec2, f32)]) -> Vec<Option<Retrace>> {
        let ((from, width), tug) = (balls[ball], self.tugs.iter().find(|tug| tug.ball == ball));
        let may_be_it = |at: Vec2| {
            let mut others = balls.iter().enumerate().filter(|(other, _)| *other != ball);
            others.all(|(_, &(was, width))| was.distance(at) > STAYED * width)
        };
        let is_on_its_way = |at: Vec2| {
            at.distance(from) < width || tug.is_none_or(|tug| (at - from).angle_to(tug.heading).abs() < MOST_ASTRAY)
        };
        let is_likely_it = |at: Vec2| may_be_it(at) && is_on_its_way(at);
        let retrace = |(trace, worth): &(Tangle, f32)| {
            let lead = trace.lead(dog).filter(|lead| !lead.options.is_empty())?;
            let least_regret = |wanted: &dyn Fn(Vec2) -> bool| {
                let ends = lead.options.iter().map(|option| option.ball).filter(|&at| wanted(at));
                ends.chain([Vec2::INFINITY]).map(|at| lead.regret(at, 0.1 * width)).fold(f32::MAX, f32::min)
            };
            let is_chosen = |lead: &&Lead| lead.options.first().is_some_and(|best| is_likely_it(best.ball));
            let chosen = trace.leads.iter().filter(is_chosen).count();
            Some(Retrace {
                regret: worth * least_regret(&is_likely_it),
                regret_any_way: worth * least_regret(&may_be_it),
                share: f32::from(is_chosen(&lead)) / chosen.max(1) as f32,
                margin: worth * lead.margin,
            })
        };
        self.traces.iter().map(retrace).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sight::leads::Pairing;

    #[test]
    fn a_later_trace_rules_out_dogs_on_balls_that_stayed_or_went_another_way() {
        let balls = [100.0, 200.0, 300.0].map(|x| (Vec2::new(x, 100.0), 20.0));
        let ends = [(Dog::Red, [105.0, 700.0]), (Dog::Blue, [203.0, 100.0]), (Dog::Green, [600.0, 90.0])];
        let lead = |(dog, end): (Dog, [f32; 2])| Lead {
            dog,
            options: vec![Pairing { ball: end.into(), path: Vec::new(), regret: 0.0 }],
            margin: 6.0,
            dog_at: Vec2::ZERO,
            dog_radius_px: 9.0,
            rgb: glam::Vec3::ONE,
            dog_points: Vec::new(),
        };
        let mut after = AfterPull::default();
        after.follow([], &[Tug { heading: Vec2::Y, ..Tug::unseen(0, balls[0].0, 0.0) }]);
        after.traces.push((Tangle { leads: ends.map(lead).into(), ..Tangle::default() }, 1.0));
        let said = |dog: Dog| after.retraces(dog, 0, &balls)[0].map(|it| [it.regret, it.regret_any_way, it.share]);
        assert_eq!(
            [Dog::Red, Dog::Blue, Dog::Green, Dog::Pink].map(said),
            [Some([0.0, 0.0, 1.0]), Some([6.0, 6.0, 0.0]), Some([6.0, 0.0, 0.0]), None]
        );
    }
}
