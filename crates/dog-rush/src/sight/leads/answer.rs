//! Solves a puzzle, and says how far each dog's part of the answer can be trusted.

use rayon::prelude::*;

use super::choice::{self, Choice, Solution};
use super::puzzle::{Pricer, Prices, Puzzle, TRUST_CUES, corrected};
use super::routes::{PricedGraph, Route};

/// A guess at what a margin is worth when nothing seems amiss, and how much distrust each sign of a misreading adds.
const FULL_TRUST: f32 = 1.2;
const PER_SPARE_BALL: f32 = 0.6;
const PER_NEGLECT: f32 = 0.02;
const PER_ODD_LENGTH: f32 = 0.15;
const PER_ROUTE_COST: f32 = 0.03;
/// A dog with no rival pairing is taken to have one that costs this much more.
pub const WIDEST_GAP: f32 = 20.0;

pub struct Answer {
    pub prices: Prices,
    /// For each dog.
    pub routes: Vec<Vec<Route>>,
    pub choice: Choice,
}

/// Where cord or balls are left over, or a route is rough or of an odd length, something was misread, and the true
/// solution may not have been among those compared.
pub struct Trust {
    pub worth: f32,
    pub cues: [f32; TRUST_CUES],
}

impl Answer {
    pub fn to(puzzle: &Puzzle, pricer: &Pricer) -> Self {
        let prices = pricer.prices(puzzle);
        let priced = PricedGraph::new(puzzle, &prices);
        let routes: Vec<_> = (0..puzzle.dogs).into_par_iter().map(|dog| priced.routes(dog)).collect();
        let choice = choice::choose(&priced, &routes, puzzle.ball_strengths.len(), &puzzle.expected);
        Self { prices, routes, choice }
    }

    pub fn route(&self, solution: &Solution, dog: usize) -> Option<&Route> {
        solution.routes[dog].map(|route| &self.routes[dog][usize::from(route)])
    }

    pub fn chosen(&self, dog: usize) -> Option<&Route> {
        self.route(&self.choice.best, dog)
    }

    pub fn uses(&self, ball: usize) -> bool {
        (0..self.routes.len()).filter_map(|dog| self.chosen(dog)).any(|route| route.ball == ball)
    }

    /// How much more the best solution costs that gives a dog another ball.
    pub fn gap(&self, dog: usize) -> f32 {
        let (best, own) = (&self.choice.best, self.chosen(dog).map(|route| route.ball));
        let rivals = self.choice.with_pairing[dog].iter().flatten();
        let rivals = rivals.filter(|rival| self.route(rival, dog).map(|route| route.ball) != own);
        rivals.map(|rival| rival.cost - best.cost).fold(WIDEST_GAP, f32::min)
    }

    pub fn trust(&self, puzzle: &Puzzle, pricer: &Pricer, dog: usize) -> Trust {
        let (best, strengths) = (&self.choice.best, &puzzle.ball_strengths);
        let others = || (0..puzzle.dogs).filter(move |&other| other != dog);
        let expected = others().filter_map(|it| self.chosen(it)).fold(puzzle.expected, |sum, it| sum.after(it.span));
        let own = |cue: &dyn Fn(&Route) -> f32| self.chosen(dog).map_or(0.0, cue);
        let (surprise, cost) = (own(&|route| expected.surprise(route.span)), own(&|route| route.cost));
        let spare = (0..strengths.len()).filter(|&ball| strengths[ball] > 0.5 && !self.uses(ball)).count() as f32;
        let distrust =
            PER_SPARE_BALL * spare + PER_NEGLECT * best.neglect + PER_ODD_LENGTH * surprise + PER_ROUTE_COST * cost;
        let cues = [
            spare,
            best.neglect.ln_1p() - 1.0,
            surprise.ln_1p(),
            cost.ln_1p() - 1.0,
            best.cost.ln_1p() - 3.0,
            self.gap(dog).ln_1p() - 2.0,
            others().map(|other| self.gap(other).ln_1p() - 2.0).sum::<f32>() / 3.0,
            others().filter(|&other| self.chosen(other).is_none()).count() as f32,
            own(&|route| -strengths[route.ball].ln() / 2.0),
            own(&|route| (route.entries.len() as f32).ln() - 1.5),
            puzzle.dogs as f32 / 2.0 - 3.0,
            f32::from(puzzle.is_stretched),
        ];
        Trust { worth: corrected(FULL_TRUST / (1.0 + distrust), &pricer.trust, &cues), cues }
    }
}
