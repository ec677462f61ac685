//! The plausible routes from one dog to any ball.

use glam::Vec2;
use vision::cords::{Links, StrandGraph};

use super::lengths::{Extent, Span};
use super::puzzle::{Prices, Puzzle, Role};

const BEAM: usize = 700;
const MOST_ROUTES: usize = 800;
const MOST_STRANDS_IN_A_ROUTE: usize = 40;
pub const MOST_STRANDS: usize = 256;
const DEAREST_ROUTE: f32 = 28.0;
pub const MOST_NEGLECT: f32 = 25.0;

/// A set of strands.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Strands([u64; MOST_STRANDS / 64]);

impl Strands {
    pub fn has(&self, strand: usize) -> bool {
        self.0[strand / 64] >> (strand % 64) & 1 == 1
    }

    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    /// The sum of `prices` over the strands in both sets, given up once it reaches `most`.
    #[inline]
    pub fn price_shared(&self, other: &Self, prices: &[f32], most: f32) -> f32 {
        let mut sum = 0.0;
        for word in 0..self.0.len() {
            let mut both = self.0[word] & other.0[word];
            while both != 0 {
                sum += prices[word * 64 + both.trailing_zeros() as usize];
                if sum >= most {
                    return sum;
                }
                both &= both - 1;
            }
        }
        sum
    }
}

#[derive(Clone)]
pub struct Route {
    pub ball: usize,
    pub cost: f32,
    pub span: Span,
    pub strands: Strands,
    /// The end by which it enters each strand in turn.
    pub entries: Vec<u16>,
    /// The places of its knot among the endings of the first of those ends, and of its ball among those of its last exit.
    pub endings: [u8; 2],
}

/// The strand graph with its prices. Each end's share of its cheapest link is moved from the links to the strand, so that
/// a route pays only for what it could have avoided, and routes through many junctions compete fairly.
pub struct PricedGraph<'a> {
    puzzle: &'a Puzzle,
    prices: &'a Prices,
    tolls: Vec<f32>,
    /// For each strand, the cost of a second lead in it, and of none.
    pub sharing: Vec<f32>,
    pub neglect: Vec<f32>,
}

#[derive(Clone, Copy)]
struct Partial {
    entry: usize,
    /// Its place in the list of all partial routes, or for the first its knot.
    before: Result<usize, u8>,
    cost: f32,
    extent: Extent,
    strands: Strands,
}

/// A partial route and one of its onward links. Most are dropped before they are worked out in full.
struct Onward {
    cost: f32,
    place: u32,
    link: u8,
}

impl<'a> PricedGraph<'a> {
    pub fn new(puzzle: &'a Puzzle, prices: &'a Prices) -> Self {
        let tolls = tolls(puzzle, prices);
        let strand_tolls = || tolls.as_chunks().0.iter().map(|[first, last]| first + last);
        Self {
            sharing: prices.sharing.iter().zip(strand_tolls()).map(|(price, toll)| price + toll).collect(),
            neglect: prices
                .neglect
                .iter()
                .zip(strand_tolls())
                .map(|(price, toll)| (price - toll).clamp(0.0, MOST_NEGLECT))
                .collect(),
            puzzle,
            prices,
            tolls,
        }
    }

    /// The likeliest, counting their lengths; cheapest first, not counting them.
    pub fn routes(&self, dog: usize) -> Vec<Route> {
        let Puzzle { strands, joins, endings, expected, .. } = self.puzzle;
        let priced_endings = |end: usize| endings[end].iter().zip(&self.prices.endings[end]).zip(0..);
        let (mut all, mut beam, mut finished) = (Vec::<Partial>::new(), Vec::new(), Vec::new());
        for entry in 0..endings.len() {
            for ((ending, price), index) in priced_endings(entry) {
                if matches!(ending.to, Role::Knot { dog: owner } if owner == dog) {
                    let (cost, extent) = ((price - self.tolls[entry]).max(0.0), ending.extent);
                    beam.push(Partial { entry, before: Err(index), cost, extent, strands: Strands::default() });
                }
            }
        }
        let (mut onwards, longest) = (Vec::new(), expected.longest());
        for _ in 0..MOST_STRANDS_IN_A_ROUTE {
            for mut partial in beam.drain(..) {
                let (strand, exit, place) = (partial.entry / 2, partial.entry ^ 1, all.len());
                partial.cost += if partial.strands.has(strand) { self.sharing[strand] } else { 0.0 };
                partial.strands.0[strand / 64] |= 1 << (strand % 64);
                partial.extent = partial.extent + strands[strand].extent;
                if partial.extent.length() > longest || partial.cost > DEAREST_ROUTE {
                    continue;
                }
                all.push(partial);
                let cost_here = partial.cost - self.tolls[exit];
                for ((join, price), link) in joins[exit].iter().zip(&self.prices.joins[exit]).zip(0..) {
                    let cost = (cost_here + price - self.tolls[join.to]).max(partial.cost);
                    onwards.extend((cost <= DEAREST_ROUTE).then_some(Onward { cost, place: place as u32, link }));
                }
                for ((ending, price), index) in priced_endings(exit) {
                    if let Role::Ball { ball, is_adrift } = ending.to {
                        let span = if is_adrift { Span::UNKNOWN } else { (partial.extent + ending.extent).into() };
                        let cost = (cost_here + price).max(partial.cost);
                        finished.push((cost + expected.surprise(span), cost, (ball, index), span, place));
                    }
                }
            }
            keep_cheapest(&mut onwards, BEAM, |onward| onward.cost);
            beam.extend(onwards.drain(..).map(|Onward { cost, place, link }| {
                let before = all[place as usize];
                let join = &joins[before.entry ^ 1][usize::from(link)];
                Partial {
                    entry: join.to,
                    before: Ok(place as usize),
                    cost,
                    extent: before.extent + join.extent,
                    ..before
                }
            }));
        }
        let route = |(_, cost, (ball, ending), span, last): (f32, f32, (usize, u8), Span, usize)| {
            let steps: Vec<&Partial> =
                std::iter::successors(Some(&all[last]), |partial| Some(&all[partial.before.ok()?])).collect();
            Route {
                ball,
                cost,
                span,
                strands: all[last].strands,
                entries: steps.iter().rev().map(|step| step.entry as u16).collect(),
                endings: [steps[steps.len() - 1].before.err().unwrap_or_default(), ending],
            }
        };
        keep_cheapest(&mut finished, MOST_ROUTES, |route| route.0);
        finished.sort_by(|a, b| a.1.total_cmp(&b.1));
        finished.into_iter().map(route).collect()
    }
}

impl Route {
    /// From the dog to the ball.
    pub fn path(&self, graph: &StrandGraph, links: &Links) -> Vec<Vec2> {
        let entries: Vec<usize> = self.entries.iter().map(|&entry| usize::from(entry)).collect();
        let [knot, ball] = self.endings.map(usize::from);
        let mut path: Vec<Vec2> = links.to_terminals[entries[0]][knot].points.iter().rev().copied().collect();
        for (index, &entry) in entries.iter().enumerate() {
            path.extend(graph.points_from(entry));
            let onward = match entries.get(index + 1) {
                Some(&next) => links.to_strands[entry ^ 1].iter().find(|link| link.to == next),
                None => links.to_terminals[entry ^ 1].get(ball),
            };
            path.extend(onward.iter().flat_map(|link| &link.points));
        }
        path
    }
}

fn keep_cheapest<T>(things: &mut Vec<T>, count: usize, cost: impl Fn(&T) -> f32) {
    if things.len() > count {
        things.select_nth_unstable_by(count, |a, b| cost(a).total_cmp(&cost(b)));
        things.truncate(count);
    }
}

/// For each end, as much as can be taken off all its links without making any cheaper than free.
fn tolls(puzzle: &Puzzle, prices: &Prices) -> Vec<f32> {
    let mut tolls = vec![0.0; puzzle.joins.len()];
    for step in [0.5, 0.5, 1.0] {
        for end in 0..tolls.len() {
            let onward = puzzle.joins[end].iter().zip(&prices.joins[end]).map(|(join, price)| price - tolls[join.to]);
            let spare = onward.chain(prices.endings[end].iter().copied()).fold(4.0, f32::min) - tolls[end];
            tolls[end] += step * spare.max(0.0);
        }
    }
    tolls
}
