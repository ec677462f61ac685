//! The plausible routes from one dog to any ball.

use glam::Vec2;
use vision::cords::{Links, StrandGraph, length_of};

use super::lengths::{Expectation, Extent, Span};

const BEAM: usize = 700;
const MOST_ROUTES: usize = 800;
const MOST_STRANDS_IN_A_ROUTE: usize = 40;
pub const MOST_STRANDS: usize = 256;
/// The cost of a second lead in a strand, and more for each cord width of it; and of no lead, for each width.
const SHARING_COST: f32 = 0.5;
const SHARING_PER_WIDTH: f32 = 0.2;
const NEGLECT_PER_WIDTH: f32 = 0.45;
const DEAREST_ROUTE: f32 = 28.0;

/// A set of strands.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Strands([u64; MOST_STRANDS / 64]);

impl Strands {
    fn has(&self, strand: usize) -> bool {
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

/// What a terminal stands for.
#[derive(Clone, Copy)]
pub enum Role {
    Knot { dog: usize, cost: f32 },
    Ball { ball: usize, cost: f32, is_adrift: bool },
}

#[derive(Clone)]
pub struct Route {
    pub ball: usize,
    pub cost: f32,
    pub span: Span,
    pub strands: Strands,
    knot: usize,
    /// The end by which it enters each strand in turn.
    entries: Vec<u16>,
}

/// The strand graph with its prices. Each end's share of its cheapest link is moved from the links to the strand, so that
/// a route pays only for what it could have avoided, and routes through many junctions compete fairly.
pub struct PricedGraph<'a> {
    graph: &'a StrandGraph,
    links: &'a Links,
    roles: &'a [Role],
    tolls: Vec<f32>,
    strand_extents: Vec<Extent>,
    link_extents: Vec<Vec<Extent>>,
    terminal_extents: Vec<Vec<Extent>>,
    /// For each strand, the cost of a second lead in it, and of none.
    pub sharing: Vec<f32>,
    pub neglect: Vec<f32>,
}

#[derive(Clone, Copy)]
struct Partial {
    entry: usize,
    /// Its place in the list of all partial routes, or for the first its knot.
    before: Result<usize, usize>,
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
    pub fn new(
        graph: &'a StrandGraph,
        links: &'a Links,
        roles: &'a [Role],
        measure: impl Fn(&[Vec2]) -> Extent,
    ) -> Self {
        let count = graph.strand_count().min(MOST_STRANDS);
        let extents = |lists: &[Vec<vision::cords::Link>]| {
            lists.iter().map(|links| links.iter().map(|link| measure(&link.points)).collect()).collect()
        };
        let tolls = tolls(links, roles);
        let toll = |strand: usize| tolls[2 * strand] + tolls[2 * strand + 1];
        let widths = |strand: usize| length_of(&graph.points_from(2 * strand)) / graph.width_px;
        Self {
            strand_extents: (0..count).map(|strand| measure(&graph.points_from(2 * strand))).collect(),
            link_extents: extents(&links.to_strands),
            terminal_extents: extents(&links.to_terminals),
            sharing: (0..count)
                .map(|strand| toll(strand) + SHARING_COST + SHARING_PER_WIDTH * widths(strand))
                .collect(),
            neglect: (0..count)
                .map(|strand| (NEGLECT_PER_WIDTH * graph.evidence(strand) - toll(strand)).clamp(0.0, 25.0))
                .collect(),
            graph,
            links,
            roles,
            tolls,
        }
    }

    /// The likeliest, counting their lengths; cheapest first, not counting them.
    pub fn routes(&self, dog: usize, expected: &Expectation) -> Vec<Route> {
        let (count, longest) = (self.strand_extents.len(), expected.longest());
        let (mut all, mut beam, mut finished) = (Vec::<Partial>::new(), Vec::new(), Vec::new());
        for entry in 0..2 * count {
            for (link, &extent) in self.links.to_terminals[entry].iter().zip(&self.terminal_extents[entry]) {
                if let Role::Knot { dog: owner, cost } = self.roles[link.to]
                    && owner == dog
                {
                    let cost = (cost + link.cost - self.tolls[entry]).max(0.0);
                    beam.push(Partial { entry, before: Err(link.to), cost, extent, strands: Strands::default() });
                }
            }
        }
        let mut onwards = Vec::new();
        for _ in 0..MOST_STRANDS_IN_A_ROUTE {
            for mut partial in beam.drain(..) {
                let (strand, exit, place) = (partial.entry / 2, partial.entry ^ 1, all.len());
                partial.cost += if partial.strands.has(strand) { self.sharing[strand] } else { 0.0 };
                partial.strands.0[strand / 64] |= 1 << (strand % 64);
                partial.extent = partial.extent + self.strand_extents[strand];
                if partial.extent.length() > longest || partial.cost > DEAREST_ROUTE {
                    continue;
                }
                all.push(partial);
                let cost_here = partial.cost - self.tolls[exit];
                for (link, index) in self.links.to_strands[exit].iter().zip(0..).filter(|(link, _)| link.to < 2 * count)
                {
                    let cost = (cost_here + link.cost - self.tolls[link.to]).max(partial.cost);
                    onwards.extend((cost <= DEAREST_ROUTE).then_some(Onward {
                        cost,
                        place: place as u32,
                        link: index,
                    }));
                }
                for (link, &extent) in self.links.to_terminals[exit].iter().zip(&self.terminal_extents[exit]) {
                    if let Role::Ball { ball, cost, is_adrift } = self.roles[link.to] {
                        let span = if is_adrift { Span::UNKNOWN } else { (partial.extent + extent).into() };
                        let cost = (cost_here + link.cost + cost).max(partial.cost);
                        finished.push((cost + expected.surprise(span), cost, ball, span, place));
                    }
                }
            }
            keep_cheapest(&mut onwards, BEAM, |onward| onward.cost);
            beam.extend(onwards.drain(..).map(|Onward { cost, place, link }| {
                let (before, link) = (all[place as usize], usize::from(link));
                let (exit, strands) = (before.entry ^ 1, before.strands);
                let (entry, extent) =
                    (self.links.to_strands[exit][link].to, before.extent + self.link_extents[exit][link]);
                Partial { entry, before: Ok(place as usize), cost, extent, strands }
            }));
        }
        let route = |(_, cost, ball, span, last): (f32, f32, usize, Span, usize)| {
            let steps: Vec<&Partial> =
                std::iter::successors(Some(&all[last]), |partial| Some(&all[partial.before.ok()?])).collect();
            let knot = steps[steps.len() - 1].before.err().unwrap_or_default();
            Route {
                ball,
                cost,
                span,
                strands: all[last].strands,
                knot,
                entries: steps.iter().rev().map(|step| step.entry as u16).collect(),
            }
        };
        keep_cheapest(&mut finished, MOST_ROUTES, |route| route.0);
        finished.sort_by(|a, b| a.1.total_cmp(&b.1));
        finished.into_iter().map(route).collect()
    }

    /// From the dog to the ball.
    pub fn path(&self, route: &Route) -> Vec<Vec2> {
        let entries: Vec<usize> = route.entries.iter().map(|&entry| usize::from(entry)).collect();
        let first = self.links.to_terminals[entries[0]].iter().find(|link| link.to == route.knot);
        let mut path: Vec<Vec2> = first.iter().flat_map(|link| link.points.iter().rev().copied()).collect();
        for (index, &entry) in entries.iter().enumerate() {
            path.extend(self.graph.points_from(entry));
            let is_its_ball =
                |terminal: usize| matches!(self.roles[terminal], Role::Ball { ball, .. } if ball == route.ball);
            let onward = match entries.get(index + 1) {
                Some(&next) => self.links.to_strands[entry ^ 1].iter().find(|link| link.to == next),
                None => self.links.to_terminals[entry ^ 1].iter().find(|link| is_its_ball(link.to)),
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
fn tolls(links: &Links, roles: &[Role]) -> Vec<f32> {
    let mut tolls = vec![0.0; links.to_strands.len()];
    for step in [0.5, 0.5, 1.0] {
        let spare = |end: usize, tolls: &[f32]| {
            let onward = links.to_strands[end].iter().map(|link| link.cost - tolls[link.to]);
            let ending = links.to_terminals[end].iter().map(|link| match roles[link.to] {
                Role::Knot { cost, .. } | Role::Ball { cost, .. } => link.cost + cost,
            });
            onward.chain(ending).fold(4.0, f32::min) - tolls[end]
        };
        for end in 0..tolls.len() {
            tolls[end] += step * spare(end, &tolls).max(0.0);
        }
    }
    tolls
}
