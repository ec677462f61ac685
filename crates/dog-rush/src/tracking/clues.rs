//! Judges which dog is on a pulled ball. The weights are in `clues.toml`, which `lab fit dogs` writes.

use std::sync::LazyLock;

use engine::judge::linear_model::{self, Features, LinearModel, ramp};
use rules::Dog;
use vision::{Doubt, Reading, color};

use super::after_pull::AfterPull;
use super::landing::Landing;
use super::limits::ODDS;
use super::tug::Tug;
use super::{dog_model, strands};
use crate::sight::leads::{HORIZON, Lead, SURE_MARGIN};

/// For so many glances, a pull has hardly begun to drag other leads.
const FIRST_GLANCES: usize = 3;

engine::features! {
    DogFeature: Came, EndMoved, LaterMargin, LaterRegret, LaterRegretAnyWay, Margin, Moved, NoRoute, PlainRegret, Regret,
    RegretInAHeap, RouteRan, RouteStayed, Voted,
}

static MODEL: LazyLock<LinearModel<DogFeature>> = LazyLock::new(|| LinearModel::embedded(include_str!("clues.toml")));

/// What is known of one dog being on one ball. Regrets and margins are those of the traces.
#[derive(Debug, Clone, Default)]
pub struct Clues {
    /// Against the pairing, if the dog's lead was traced at all.
    pub regret: Option<f32>,
    /// Of the trace's own choice for this dog, whichever ball that is.
    pub margin: f32,
    /// The share of the looks that chose it.
    pub votes: f32,
    /// How much it lies on or under the dog that the trace chose.
    pub heaped: f32,
    /// The log of its probability, by the ways of the dogs and the hands alone, once there has been a glance.
    pub came: Option<f32>,
    /// Whether its lead was traced, but no route of it reaches the ball.
    pub has_no_route: bool,
    /// That of the whole tangle, which says how far any of this can be trusted.
    pub plainness: f32,
    /// From -1 to 1: how its route to the ball moved as the pull began, and how its own end of its lead has since.
    pub route_ran: f32,
    pub end_moved: f32,
    /// The share of that route that still lies there. It counts once the hand has gone far.
    pub route_stayed: f32,
    /// How far the pull moved it, in its radii.
    pub travel: Option<f32>,
    /// Whether the fingers may have held another ball. The traces then rank the dogs, but only one that comes is sure.
    pub may_be_another_ball: bool,
    /// One for each trace made since the pull began, unless that missed the dog or its lead.
    pub retraces: Vec<Option<Retrace>>,
}

#[derive(Debug, Clone, Copy)]
pub struct Retrace {
    /// Against its lead's ending in the hand, and anywhere but on a ball that stayed.
    pub regret: f32,
    pub regret_any_way: f32,
    /// Among the dogs whose leads seem to end where the ball was heading.
    pub share: f32,
    pub margin: f32,
    pub plainness: f32,
}

/// What is known of each dog in play being on the ball of one of the `tugs`.
pub fn of(landing: &Landing, after: &AfterPull, tugs: &[Tug], tug: usize) -> Vec<(Dog, Clues)> {
    let (Landing { tangle, looks, balls, .. }, (at, width)) = (landing, landing.balls[tugs[tug].ball]);
    let holds = |lead: &Lead| lead.options.first().is_some_and(|best| best.ball.distance(at) < 0.5 * width);
    let holder = tangle.leads.iter().find(|lead| holds(lead));
    let radii = tangle.leads.iter().map(|lead| lead.dog_radius_px);
    let usual_radius_px = color::median(radii).filter(|_| landing.perspective.is_oblique());
    let came = dog_model::log_odds(landing, &after.glances, tugs, tug);
    let haul = after.haul(&tugs[tug], landing);
    let travel_of = |dog: Dog| match tangle.lead(dog) {
        Some(lead) => after.travel_of(dog, Some(lead.dog_at), lead.dog_radius_px),
        // From the table's edge a dog is often hidden until the pull brings it out.
        None => usual_radius_px.and_then(|radius_px| after.travel_of(dog, None, radius_px)),
    };
    let clues_of = |(number, &dog): (usize, &Dog)| {
        let lead = tangle.lead(dog);
        let traced = lead.filter(|lead| !lead.options.is_empty());
        let route = traced.and_then(|lead| lead.options.iter().position(|it| it.ball.distance(at) < 0.5 * width));
        let motion = |route: Option<usize>, glances: usize| {
            let lead = tangle.leads.iter().position(|lead| lead.dog == dog);
            lead.zip(route)
                .map(|(lead, route)| strands::motion(&after.glances[..glances.min(after.glances.len())], lead, route))
                .unwrap_or_default()
        };
        let (to_the_ball, likeliest) = (motion(route, usize::MAX), motion(Some(0), usize::MAX));
        let clues = Clues {
            has_no_route: traced.is_some() && route.is_none(),
            plainness: tangle.plainness(),
            route_ran: mean(motion(route, FIRST_GLANCES).into_iter()),
            route_stayed: ramp(haul, 0.2, 0.9) * mean(to_the_ball.iter().map(|&motion| f32::from(motion < 0.0))),
            end_moved: mean(likeliest.iter().rev().take(likeliest.len().div_ceil(4)).copied()),
            regret: traced.map(|lead| lead.regret(at, width)),
            margin: traced.map_or(0.0, |lead| lead.margin),
            votes: mean(looks.iter().map(|look| f32::from(look.lead(dog).is_some_and(holds)))),
            heaped: lead.zip(holder).map_or(0.0, |(lead, holder)| lead.heaped_with(holder)),
            came: came.as_ref().map(|came| came[number]),
            travel: travel_of(dog),
            may_be_another_ball: tugs[tug].may_be_another,
            retraces: after.retraces(dog, &tugs[tug], landing),
        };
        (dog, clues)
    };
    // A dog that no look found may lie under the others, or may have been left in the box.
    let is_missing_a_dog = balls.len() > tangle.leads.len() || holder.is_none_or(|lead| !lead.is_sure());
    let dogs = landing.in_play.iter().enumerate().filter(|(_, dog)| is_missing_a_dog || tangle.lead(**dog).is_some());
    dogs.map(clues_of).collect()
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = values.len().max(1);
    values.sum::<f32>() / count as f32
}

impl Clues {
    pub fn features(&self) -> Features<DogFeature> {
        // Traces of one pull share many of their mistakes.
        let later = |value: fn(&Retrace) -> f32| {
            self.retraces.iter().flatten().map(value).sum::<f32>()
                / (self.retraces.len().max(1) as f32).sqrt()
                / HORIZON
        };
        let regret = self.regret.unwrap_or(0.0) / HORIZON;
        vec![
            (DogFeature::Regret, regret),
            (DogFeature::PlainRegret, self.plainness * regret),
            (DogFeature::RegretInAHeap, self.heaped * regret),
            (DogFeature::NoRoute, self.plainness * f32::from(self.has_no_route)),
            (DogFeature::Margin, self.margin / HORIZON),
            (DogFeature::Voted, f32::from(self.votes > 0.0)),
            (DogFeature::RouteRan, self.route_ran),
            (DogFeature::RouteStayed, self.route_stayed),
            (DogFeature::EndMoved, self.end_moved),
            (DogFeature::Came, self.came.map_or(0.0, |came| (came.exp() + ODDS.blunder).ln())),
            (DogFeature::Moved, ramp(self.travel.unwrap_or(0.0), 0.5, 1.5)),
            (DogFeature::LaterRegret, later(|retrace| retrace.plainness * retrace.regret)),
            (DogFeature::LaterRegretAnyWay, later(|retrace| retrace.plainness * retrace.regret_any_way)),
            (DogFeature::LaterMargin, later(|retrace| retrace.share * retrace.margin)),
        ]
    }
}

pub fn verdict(dogs: &[(Dog, Clues)], is_final: bool) -> Reading<Dog> {
    let probabilities = linear_model::softmax(&Vec::from_iter(dogs.iter().map(|dog| MODEL.odds(&dog.1.features()))));
    let mut ranked: Vec<(f32, Dog)> = probabilities.into_iter().zip(dogs.iter().map(|dog| dog.0)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    // The probabilities only compare the dogs. One that wins though it did not come shows that all were misread.
    let is_denied =
        |clues: &Clues| clues.came.is_some_and(|came| came < -(dogs.len() as f32).ln()) && clues.margin < SURE_MARGIN;
    let is_unproven = |clues: &Clues| clues.may_be_another_ball && clues.came < Some(ODDS.came.ln());
    let is_likely = ranked.len() > 1 && ranked[0].0 >= if is_final { ODDS.at_last } else { ODDS.at_once };
    let is_sure =
        is_likely && !dogs.iter().any(|(dog, clues)| *dog == ranked[0].1 && (is_denied(clues) || is_unproven(clues)));
    Reading::from_ranked(ranked.into_iter().map(|(_, dog)| dog).collect(), (!is_sure).then_some(Doubt::CloseRival))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Red by a margin over blue, and four other dogs that are plainly elsewhere.
    fn traced(margin: f32, travels: [Option<f32>; 2]) -> Vec<(Dog, Clues)> {
        let (were_followed, plainness) = (travels[0].is_some(), (2.0 * margin / HORIZON + 4.0) / 6.0);
        let moved = |travel: Option<f32>| {
            let came = if were_followed && travel.is_none_or(|radii| radii == 0.0) { -4.0 } else { 0.0 };
            Clues { travel, came: Some(came), plainness, ..Clues::default() }
        };
        let clues = |dog: Dog| match dog {
            Dog::Red => Clues { regret: Some(0.0), margin, votes: 1.0, ..moved(travels[0]) },
            Dog::Blue => Clues { regret: Some(margin), margin, ..moved(travels[1]) },
            _ => Clues { regret: Some(HORIZON), margin: HORIZON, has_no_route: true, ..moved(None) },
        };
        Dog::ALL.map(|dog| (dog, clues(dog))).into()
    }

    #[test]
    fn a_plain_trace_is_called_at_once_and_a_close_one_is_not() {
        assert_eq!(verdict(&traced(HORIZON, [None; 2]), false), Reading::Sure(Dog::Red));
        assert!(!verdict(&traced(2.0, [None; 2]), true).is_sure());
    }

    #[test]
    fn a_dog_that_did_not_come_is_not_named_on_a_doubtful_trace_however_badly_the_others_fit() {
        let mut dogs = traced(6.5, [None; 2]);
        for (dog, clues) in &mut dogs {
            (clues.came, clues.has_no_route) = (Some(if *dog == Dog::Red { -1.5 } else { -1.9 }), *dog != Dog::Red);
        }
        assert_eq!(verdict(&dogs, true), Reading::Sure(Dog::Red));
        dogs.iter_mut().for_each(|(_, clues)| clues.came = clues.came.map(|came| came - 0.5));
        assert!(!verdict(&dogs, true).is_sure());
    }

    #[test]
    fn the_dog_that_moved_settles_a_close_trace_but_only_casts_doubt_on_a_good_one() {
        assert_eq!(verdict(&traced(3.0, [Some(3.0), Some(0.0)]), true), Reading::Sure(Dog::Red));
        assert!(!verdict(&traced(6.0, [Some(0.0), Some(3.0)]), true).is_sure());
    }
}
