//! Chooses one route for every dog at once, by branch and bound, and keeps the best rival to each pairing.

use super::lengths::Expectation;
use super::routes::{Route, Strands, Tangle};
use crate::vision::tune;

/// Solutions this much worse than the best are of no interest.
pub const HORIZON: f32 = 9.0;
/// Routes examined before the search gives up, which bounds its time.
const BUDGET: usize = 3_000_000;

#[derive(Clone)]
pub struct Solution {
    pub cost: f32,
    /// For each dog, a place in its list of routes.
    pub routes: Vec<Option<usize>>,
}

pub struct Choice {
    /// For each dog and ball, the best solution that pairs them. The last ball stands for none.
    pub with_pairing: Vec<Vec<Option<Solution>>>,
    pub best: Solution,
    /// Every solution within this much of the best has been looked at.
    pub searched: f32,
}

struct Search<'a> {
    tangle: &'a Tangle<'a>,
    routes: &'a [Vec<Route>],
    all_neglected: f32,
    horizon: f32,
    spent: usize,
    chosen: Vec<Option<usize>>,
    choice: Choice,
}

/// A dog still to be placed, with the routes still open to it and their costs so far.
type Open = (usize, Vec<(u32, f32)>);

pub fn choose(tangle: &Tangle, routes: &[Vec<Route>], balls: usize, expected: &Expectation) -> Choice {
    let none = vec![None; routes.len()];
    let best = Solution { cost: f32::INFINITY, routes: none.clone() };
    let choice = Choice { with_pairing: vec![vec![None; balls + 1]; routes.len()], best, searched: 0.0 };
    let all_neglected = tangle.neglect.iter().sum();
    let mut search = Search { tangle, routes, all_neglected, horizon: 0.0, spent: 0, chosen: none, choice };
    let open = |(dog, routes): (usize, &Vec<Route>)| {
        (dog, routes.iter().zip(0..).map(|(route, index)| (index, route.cost)).collect())
    };
    // Widening the ceiling step by step finds a good solution before any time goes on poor ones.
    for ceiling in (1..40).map(|round| 8.0 * round as f32) {
        search.horizon = ceiling;
        search.descend(routes.iter().enumerate().map(open).collect(), 0.0, Strands::default(), expected);
        if search.spent > BUDGET {
            break;
        }
        search.choice.searched = (ceiling - search.choice.best.cost).clamp(0.0, HORIZON);
        if search.choice.searched >= HORIZON {
            break;
        }
    }
    search.choice
}

impl Search<'_> {
    fn bound(&self) -> f32 {
        self.horizon.min(self.choice.best.cost + HORIZON)
    }

    fn descend(&mut self, mut open: Vec<Open>, cost: f32, covered: Strands, expected: &Expectation) {
        let lost = tune("lost", 24.0);
        let cheapest = |options: &Open| options.1.iter().map(|option| option.1).fold(lost, f32::min);
        let slack = self.bound() - cost - open.iter().map(cheapest).sum::<f32>();
        if slack < 0.0 || self.spent > BUDGET {
            return;
        }
        for options in &mut open {
            let most = cheapest(options) + slack;
            options.1.retain(|option| option.1 <= most);
        }
        let Some(tightest) = (0..open.len()).min_by_key(|&index| open[index].1.len()) else {
            return self.record(cost, covered);
        };
        let (dog, mut options) = open.swap_remove(tightest);
        let others: f32 = open.iter().map(cheapest).sum();
        let routes = self.routes;
        options.iter_mut().for_each(|option| option.1 += expected.surprise(routes[dog][option.0 as usize].extent));
        options.sort_by(|a, b| a.1.total_cmp(&b.1));
        for (index, price) in options {
            if cost + price + others > self.bound() {
                break;
            }
            let route = &routes[dog][index as usize];
            let (next, ceiling) = (expected.after(route.extent), self.bound() - cost - price - others);
            let narrowed = open.iter().map(|options| {
                let most = cheapest(options) + ceiling;
                let repriced = options.1.iter().filter_map(|&(index, price)| {
                    let other = &routes[options.0][index as usize];
                    let price = price + other.strands.price_shared(&route.strands, &self.tangle.sharing);
                    (other.ball != route.ball && price <= most).then_some((index, price))
                });
                (options.0, repriced.collect())
            });
            let narrowed = narrowed.collect();
            self.spent += 20 + open.iter().map(|options| options.1.len()).sum::<usize>();
            self.chosen[dog] = Some(index as usize);
            self.descend(narrowed, cost + price, covered.union(route.strands), &next);
        }
        self.chosen[dog] = None;
        self.descend(open, cost + lost, covered, expected);
    }

    fn record(&mut self, cost: f32, covered: Strands) {
        let cost = cost + self.all_neglected - covered.price_shared(&covered, &self.tangle.neglect);
        let solution = || Solution { cost, routes: self.chosen.clone() };
        for (dog, pairings) in self.choice.with_pairing.iter_mut().enumerate() {
            let ball = self.chosen[dog].map_or(pairings.len() - 1, |route| self.routes[dog][route].ball);
            if pairings[ball].as_ref().is_none_or(|known| cost < known.cost) {
                pairings[ball] = Some(solution());
            }
        }
        if cost < self.choice.best.cost {
            self.choice.best = solution();
        }
    }
}
