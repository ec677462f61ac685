//! Chooses one route for every dog at once, and finds the best rival to each pairing.

use rayon::prelude::*;

use super::lengths::Expectation;
use super::routes::{PricedGraph, Route, Strands};

/// Solutions this much worse than the best are of no interest.
pub(crate) const HORIZON: f32 = 9.0;
const BEAM: usize = 150;
const RIVAL_BEAM: usize = 40;
const MOST_DOGS: usize = 6;
/// The cost of giving a dog no route at all.
const NO_ROUTE_COST: f32 = 24.0;

#[derive(Clone, Copy)]
pub struct Solution {
    pub cost: f32,
    /// The part of the cost that is for cord that no route explains.
    pub neglect: f32,
    /// For each dog, a place in its list of routes.
    pub routes: [Option<u16>; MOST_DOGS],
}

pub struct Choice {
    /// For each dog and ball, the best solution found that pairs them. The last ball stands for none.
    pub with_pairing: Vec<Vec<Option<Solution>>>,
    pub best: Solution,
}

struct Search<'a> {
    priced: &'a PricedGraph<'a>,
    routes: &'a [Vec<Route>],
    expected: &'a Expectation,
}

/// Routes for some of the dogs.
#[derive(Clone, Copy)]
struct Draft {
    solution: Solution,
    covered: Strands,
    /// One bit for each ball that is taken.
    balls: u64,
    expected: Expectation,
}

pub fn choose(priced: &PricedGraph, routes: &[Vec<Route>], balls: usize, expected: &Expectation) -> Choice {
    let search = Search { priced, routes, expected };
    let ball_in = |solution: &Solution, dog: usize| {
        solution.routes[dog].map_or(balls, |route| routes[dog][usize::from(route)].ball)
    };
    let best = Solution { cost: f32::INFINITY, neglect: 0.0, routes: [None; MOST_DOGS] };
    let mut choice = Choice { with_pairing: vec![vec![None; balls + 1]; routes.len()], best };
    let (mut found, mut forbidden) = (search.beam(BEAM, None), Vec::new());
    // Forbidding a pairing sometimes turns up a better solution, whose own rivals are then needed.
    for _ in 0..3 {
        for solution in found {
            for (dog, pairings) in choice.with_pairing.iter_mut().enumerate() {
                let known = &mut pairings[ball_in(&solution, dog)];
                *known = known.filter(|known| known.cost <= solution.cost).or(Some(solution));
            }
            choice.best = if solution.cost < choice.best.cost { solution } else { choice.best };
        }
        let untried: Vec<_> = (0..routes.len())
            .map(|dog| (dog, ball_in(&choice.best, dog)))
            .filter(|pairing| !forbidden.contains(pairing))
            .collect();
        found = untried.par_iter().flat_map_iter(|&pairing| search.beam(RIVAL_BEAM, Some(pairing))).collect();
        forbidden.extend(untried);
    }
    choice
}

impl Search<'_> {
    /// Places the dogs one by one, those with fewest good routes first, keeping the most promising drafts.
    fn beam(&self, width: usize, forbidden: Option<(usize, usize)>) -> Vec<Solution> {
        let close_calls = |dog: usize| {
            self.routes[dog].iter().take_while(|route| route.cost < self.routes[dog][0].cost + 6.0).count()
        };
        let mut order: Vec<usize> = (0..self.routes.len()).collect();
        order.sort_by_key(|&dog| (forbidden.is_none_or(|pairing| pairing.0 != dog), close_calls(dog)));
        let solution = Solution { cost: 0.0, neglect: 0.0, routes: [None; MOST_DOGS] };
        let mut drafts = vec![Draft { solution, covered: Strands::default(), balls: 0, expected: *self.expected }];
        for (placed, &dog) in order.iter().enumerate() {
            let barred = forbidden.filter(|pairing| pairing.0 == dog).map(|pairing| pairing.1);
            let extended = self.extend(&drafts, dog, barred, 5 * width);
            drafts = match &order[placed + 1..] {
                [] => extended.collect(),
                waiting => self.most_promising(extended, waiting, width),
            };
        }
        let all: f32 = self.priced.neglect.iter().sum();
        let neglect =
            |draft: &Draft| all - draft.covered.price_shared(&draft.covered, &self.priced.neglect, f32::INFINITY);
        drafts
            .iter()
            .map(|draft| Solution {
                cost: draft.solution.cost + neglect(draft),
                neglect: neglect(draft),
                ..draft.solution
            })
            .collect()
    }

    /// The `count` drafts that would cost least if each waiting dog could then take its cheapest route.
    /// `drafts` come cheapest first.
    fn most_promising(&self, drafts: impl Iterator<Item = Draft>, waiting: &[usize], count: usize) -> Vec<Draft> {
        let at_best =
            |dog: usize| self.routes[dog].first().map_or(NO_ROUTE_COST, |route| route.cost.min(NO_ROUTE_COST));
        let all_at_best: f32 = waiting.iter().map(|&dog| at_best(dog)).sum();
        let (mut ranked, mut kept) = (Vec::<(f32, usize)>::with_capacity(count + 1), Vec::new());
        for draft in drafts {
            let to_beat = ranked.get(count - 1).map_or(f32::INFINITY, |last| last.0);
            if draft.solution.cost + all_at_best >= to_beat {
                break;
            }
            // The sum is given up as soon as it cannot get among the best.
            let outlook = waiting.iter().try_fold(draft.solution.cost + all_at_best, |outlook, &dog| {
                let others = outlook - at_best(dog);
                let most = to_beat - others;
                let price = self.cheapest(&draft, dog, most.min(NO_ROUTE_COST));
                (price < most).then_some(others + price)
            });
            if let Some(outlook) = outlook {
                ranked.insert(ranked.partition_point(|other| other.0 <= outlook), (outlook, kept.len()));
                kept.push(draft);
                ranked.truncate(count);
            }
        }
        ranked.into_iter().map(|(_, place)| kept[place]).collect()
    }

    /// What a route adds to a draft, if that is less than `most`.
    #[inline(always)]
    fn price(&self, draft: &Draft, route: &Route, most: f32) -> Option<f32> {
        if draft.balls >> route.ball & 1 == 1 {
            return None;
        }
        let price = route.cost + route.strands.price_shared(&draft.covered, &self.priced.sharing, most - route.cost);
        let surprise = (price < most).then(|| draft.expected.surprise_under(route.span, most - price))??;
        Some(price + surprise).filter(|&price| price < most)
    }

    fn cheapest(&self, draft: &Draft, dog: usize, mut least: f32) -> f32 {
        for route in &self.routes[dog] {
            if route.cost >= least {
                break;
            }
            least = self.price(draft, route, least).unwrap_or(least);
        }
        least
    }

    /// The `count` cheapest ways to add a dog to any of the drafts, in order.
    fn extend(&self, drafts: &[Draft], dog: usize, barred: Option<usize>, count: usize) -> impl Iterator<Item = Draft> {
        let (mut ways, mut most) = (Vec::<(f32, usize, Option<u16>)>::new(), f32::INFINITY);
        let keep_cheapest = |ways: &mut Vec<(f32, usize, Option<u16>)>| {
            let dearest = ways.select_nth_unstable_by(count, |a, b| a.0.total_cmp(&b.0)).1.0;
            ways.truncate(count);
            dearest
        };
        for (from, draft) in drafts.iter().enumerate() {
            let so_far = draft.solution.cost;
            ways.push((so_far + NO_ROUTE_COST, from, None));
            let open = self.routes[dog]
                .iter()
                .zip(0..)
                .take_while(|(route, _)| so_far + route.cost < most)
                .filter(|(route, _)| Some(route.ball) != barred);
            ways.extend(open.filter_map(|(route, index)| {
                Some((so_far + self.price(draft, route, most - so_far)?, from, Some(index)))
            }));
            if ways.len() > 2 * count || (ways.len() > count && from + 1 == drafts.len()) {
                most = keep_cheapest(&mut ways);
            }
        }
        ways.sort_by(|a, b| a.0.total_cmp(&b.0));
        ways.into_iter().map(move |(cost, from, index)| {
            let mut draft = drafts[from];
            (draft.solution.cost, draft.solution.routes[dog]) = (cost, index);
            if let Some(route) = index.map(|index| &self.routes[dog][usize::from(index)]) {
                draft = Draft {
                    covered: draft.covered.union(route.strands),
                    balls: draft.balls | 1 << route.ball,
                    expected: draft.expected.after(route.span),
                    ..draft
                };
            }
            draft
        })
    }
}
