//! What a pull shows of the leads. It drags the dogs, and it lays the tangle out anew, so that each later trace is
//! a fresh try: dogs that lay on each other have parted, and other leads cross.

use glam::Vec2;
use rules::Dog;
use serde::{Deserialize, Serialize};
use vision::arms::DetectedHand;

use super::limits::DISTANCES;
use super::strands::Strands;
use crate::sight::leads::lighting::GlancedDog;

use super::clues::Retrace;
use super::landing::Landing;
use super::tug::Tug;
use crate::sight::leads::{Lead, Tangle};

/// From above with no outlines, a later trace is apt to take the same wrong knot as the first.
const WITHOUT_OUTLINES: f32 = 0.4;
const SAME_MOMENT_S: f64 = 0.11;

/// One look at the table during a pull.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Glance {
    pub t: f64,
    pub dogs: Vec<GlancedDog>,
    pub hands: Vec<DetectedHand>,
    pub strands: Strands,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct AfterPull {
    pub glances: Vec<Glance>,
    /// Each with its time.
    pub traces: Vec<(f64, Tangle)>,
}

impl AfterPull {
    /// Takes in the tangle as it has come to rest.
    pub fn lies(&mut self, t: f64, tangle: &Tangle) {
        let dogs = tangle.leads.iter().map(|lead| GlancedDog { dog: lead.dog, at: lead.dog_at, color_is_sure: true });
        self.glances.push(Glance { t, dogs: dogs.collect(), hands: Vec::new(), strands: Vec::new() });
        self.traces.push((t, tangle.clone()));
    }

    /// How far a dog has been seen to go from where it lay, or else from where it was first seen, in its radii.
    /// One stray sighting does not count.
    pub fn travel_of(&self, dog: Dog, lay_at: Option<Vec2>, radius_px: f32) -> Option<f32> {
        let own = || self.glances.iter().flat_map(|it| &it.dogs).filter(|seen| seen.dog == dog).map(|seen| seen.at);
        let from = lay_at.or(own().next())?;
        let away: Vec<f32> = own().map(|at| at.distance(from) / radius_px).collect();
        away.windows(2).map(|pair| pair[0].min(pair[1])).reduce(f32::max)
    }

    /// Where the pulling hand was at each glance.
    fn way(&self, tug: &Tug) -> impl Iterator<Item = (f64, Vec2)> {
        let way = tug.way(self.glances.iter().map(|glance| glance.hands.iter()));
        self.glances.iter().zip(way).filter_map(|(glance, at)| Some((glance.t, at?)))
    }

    fn farthest(&self, tug: &Tug) -> Option<Vec2> {
        self.way(tug).map(|(_, at)| at).max_by(|a, b| a.distance(tug.from).total_cmp(&b.distance(tug.from)))
    }

    /// How far the hand has been seen to go, in leads' lengths.
    pub fn haul(&self, tug: &Tug, landing: &Landing) -> f32 {
        let gone = self.farthest(tug).map(|at| landing.on_table(at).distance(landing.on_table(tug.from)));
        gone.zip(landing.lead_length()).map_or(0.0, |(gone, length)| gone / length)
    }

    /// What each trace says of a dog's being on a pulled ball.
    /// The ball itself is often in a hand or out of the picture, but a dog on a ball that stayed is ruled out.
    pub fn retraces(&self, dog: Dog, tug: &Tug, landing: &Landing) -> Vec<Option<Retrace>> {
        let ((from, width), heading) =
            (landing.balls[tug.ball], self.farthest(tug).map_or(tug.heading, |at| at - tug.from));
        let worth = if landing.knows_outlines || landing.perspective.is_oblique() { 1.0 } else { WITHOUT_OUTLINES };
        let may_be_it = |at: Vec2| {
            let mut others = landing.balls.iter().enumerate().filter(|(other, _)| *other != tug.ball);
            others.all(|(_, &(was, width))| was.distance(at) > DISTANCES.same_ball * width)
        };
        let is_on_its_way = |at: Vec2| {
            let is_ahead = heading == Vec2::ZERO || (at - from).angle_to(heading).abs() < DISTANCES.astray;
            may_be_it(at) && (is_ahead || at.distance(from) < width)
        };
        let retrace = |(t, trace): &(f64, Tangle)| {
            let lead = trace.lead(dog).filter(|lead| !lead.options.is_empty())?;
            let least_regret = |wanted: &dyn Fn(Vec2) -> bool| {
                let ends = lead.options.iter().map(|option| option.ball).filter(|&at| wanted(at));
                ends.chain([Vec2::INFINITY]).map(|at| lead.regret(at, 0.1 * width)).fold(f32::MAX, f32::min)
            };
            let hand = self.way(tug).find(|(seen_s, _)| (seen_s - t).abs() < SAME_MOMENT_S).map(|(_, at)| at);
            let is_in_hand = |at: Vec2| match hand {
                Some(hand) => {
                    may_be_it(at)
                        && at.distance(hand)
                            < (DISTANCES.hand * width).max(DISTANCES.hidden_share * hand.distance(from))
                }
                None => is_on_its_way(at),
            };
            let is_chosen = |lead: &&Lead| lead.options.first().is_some_and(|best| is_on_its_way(best.ball));
            let chosen = trace.leads.iter().filter(is_chosen).count();
            Some(Retrace {
                regret: least_regret(&is_in_hand),
                regret_any_way: least_regret(&may_be_it),
                share: f32::from(is_chosen(&lead)) / chosen.max(1) as f32,
                margin: worth * lead.margin,
                plainness: worth * trace.plainness(),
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
        after.traces.push((0.4, Tangle { leads: ends.map(lead).into(), ..Tangle::default() }));
        let tug = Tug { heading: Vec2::Y, ..Tug::unseen(0, balls[0].0, 0.0) };
        let landing = Landing { balls: balls.into(), ..Landing::default() };
        let said = |dog: Dog| after.retraces(dog, &tug, &landing)[0].map(|it| [it.regret, it.regret_any_way, it.share]);
        assert_eq!(
            [Dog::Red, Dog::Blue, Dog::Green, Dog::Pink].map(said),
            [Some([0.0, 0.0, 1.0]), Some([6.0, 6.0, 0.0]), Some([6.0, 0.0, 0.0]), None]
        );
    }
}
