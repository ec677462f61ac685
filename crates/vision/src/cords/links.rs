//! Every plausible way on from the end of a strand, and what each costs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec2;
use rayon::prelude::*;

use super::curve::{bridge, strain};
use super::ridges::Node;
use super::{Field, StrandGraph};

const MOST_COST: f32 = 16.0;
const MOST_LINKS: usize = 10;
/// How much of each strand a link must continue smoothly.
const TAIL_NODES: usize = 11;
/// Support from the network below this costs something, for each four pixels of cord; less where a piece hides it.
const FULL_SUPPORT: f32 = 0.6;
const LEAST_SUPPORT: f32 = 0.01;
const FAINT_COST: f32 = 0.35;
const HIDDEN_COST: f32 = 0.2;
const ON_RIDGE_DISCOUNT: f32 = 0.5;
/// Leaving a ridge, bending while off it, and missing a terminal sideways.
const JUMP_COST: f32 = 0.5;
const BEND_COST: f32 = 14.0;
const MISS_COST: f32 = 0.7;
/// How far the cord may be from a strand, from a ridge between strands, and from a bridge over a gap.
const STRAND_SLACK_PX: f32 = 0.4;
const RIDGE_SLACK_PX: f32 = 0.9;
const BRIDGE_SLACK_PX: f32 = 6.0;
/// The cost of strain grows as a logarithm from its knee on, since cords do kink.
const STRAIN_KNEE: f32 = 3.0;

/// How much a change of bend strains a cord, and what strain costs.
#[derive(Clone, Copy)]
pub struct Stiffness {
    rigidity: f32,
    strain_cost: f32,
}

impl Stiffness {
    pub const LEAD: Self = Self { rigidity: 220.0, strain_cost: 3.7 };
    /// In a stretched view, the tilt is only roughly undone, and a cord that climbs over another seems to bend.
    pub const STRETCHED_LEAD: Self = Self { rigidity: 110.0, ..Self::LEAD };
    /// A thick rope makes loops of a few widths.
    pub const UNKNOWN: Self = Self { rigidity: 60.0, strain_cost: 2.5 };
}

/// A place where a cord may end: a ball, or a knot on a dog.
#[derive(Debug, Clone, Copy)]
pub struct Terminal {
    pub at: Vec2,
    /// The cord is hidden within this distance of it.
    pub radius_px: f32,
    /// How far it may be from where it seems.
    pub slack_px: f32,
}

#[derive(Clone)]
pub struct Link {
    /// The end of a strand, or a terminal's number.
    pub to: usize,
    pub cost: f32,
    /// From the end that it leaves to the end or terminal that it reaches.
    pub points: Vec<Vec2>,
    pub flaws: Flaws,
}

/// What a link's cost is made of.
#[derive(Clone, Copy, Default)]
pub struct Flaws {
    /// How often it leaves a ridge.
    pub jumps: f32,
    /// The costs of missing support, off the ridges and on them.
    pub gaps: f32,
    pub faintness: f32,
    pub strain: f32,
    /// The square of how far it passes beside its terminal, in slacks.
    pub miss: f32,
}

/// Both lists have one entry for each end of each strand, cheapest link first.
pub struct Links {
    pub to_strands: Vec<Vec<Link>>,
    pub to_terminals: Vec<Vec<Link>>,
}

/// A node, and whether it is passed against its ridge's order (odd) or with it (even).
type Way = usize;

struct Linker<'a, H> {
    graph: &'a StrandGraph,
    field: &'a Field,
    stiffness: Stiffness,
    is_hidden: H,
    hops: Vec<Vec<(Way, f32)>>,
}

impl Links {
    /// `is_hidden` says where something lies on the cords.
    pub fn new(
        graph: &StrandGraph,
        field: &Field,
        stiffness: Stiffness,
        terminals: &[Terminal],
        is_hidden: impl Fn(Vec2) -> bool + Sync,
    ) -> Self {
        let mut linker = Linker { graph, field, stiffness, is_hidden, hops: Vec::new() };
        let leaps: Vec<_> = (0..2 * graph.nodes.len()).into_par_iter().map(|way| linker.hops_from(way)).collect();
        linker.hops = vec![Vec::new(); leaps.len()];
        for (from, hops) in leaps.into_iter().enumerate() {
            for (to, cost, both_ways) in hops {
                linker.hops[from].push((to, cost));
                if both_ways {
                    linker.hops[to ^ 1].push((from ^ 1, cost));
                }
            }
        }
        let ends = 0..2 * graph.strand_count();
        let (to_strands, to_terminals) = ends.into_par_iter().map(|end| linker.links_from(end, terminals)).unzip();
        Self { to_strands, to_terminals }
    }
}

impl<H: Fn(Vec2) -> bool> Linker<'_, H> {
    fn node(&self, way: Way) -> Node {
        let node = self.graph.nodes[way / 2];
        if way % 2 == 1 { node.reversed() } else { node }
    }

    fn leaving(&self, end: usize) -> Way {
        let strand = &self.graph.strands[end / 2];
        if end % 2 == 1 { 2 * (strand.end - 1) } else { 2 * strand.start + 1 }
    }

    /// The end of a strand by which this way enters it.
    fn entering(&self, way: Way) -> Option<usize> {
        let end = 2 * self.graph.strand_of[way / 2]? + way % 2;
        (self.leaving(end) == way ^ 1).then_some(end)
    }

    fn is_open(&self, way: Way) -> bool {
        self.graph.strand_of[way / 2].is_none() || self.entering(way).is_some()
    }

    fn next_on_ridge(&self, way: Way) -> Option<Way> {
        let next = if way % 2 == 1 { way.checked_sub(2)? } else { way + 2 };
        self.graph.ridge_of[way / 2].contains(&(next / 2)).then_some(next)
    }

    /// The cost of four pixels of cord where the network sees this much.
    fn faintness(&self, at: Vec2, support: f32) -> f32 {
        if support + LEAST_SUPPORT >= FULL_SUPPORT {
            return 0.0;
        }
        let cost = |support: f32| -((support + LEAST_SUPPORT) / FULL_SUPPORT).ln() * FAINT_COST;
        // Most places are bare, and this logarithm is taken when the program is built.
        let cost = if support == 0.0 { cost(0.0) } else { cost(support) };
        if cost > HIDDEN_COST && (self.is_hidden)(at) { HIDDEN_COST } else { cost }
    }

    /// It is given up once it reaches `most`.
    fn bridge_cost(&self, from: Node, to: Node, most: f32) -> f32 {
        let mut cost = 0.0;
        for (at, heading) in bridge((from.at, from.heading), (to.at, to.heading)) {
            if cost >= most {
                break;
            }
            cost += self.faintness(at, self.field.support(at, heading, FULL_SUPPORT - LEAST_SUPPORT));
        }
        cost
    }

    /// Along the ridge, across to one beside it, or from a ridge's tip over a gap. The last also go backwards.
    fn hops_from(&self, way: Way) -> Vec<(Way, f32, bool)> {
        if !self.is_open(way ^ 1) {
            return Vec::new();
        }
        let (here, next, width) = (self.node(way), self.next_on_ridge(way), self.graph.width_px);
        let mut hops: Vec<_> =
            next.map(|next| (next, 0.02 + self.faintness(here.at, here.strength), false)).into_iter().collect();
        let is_tip = next.and_then(|next| self.next_on_ridge(next)).and_then(|next| self.next_on_ridge(next)).is_none();
        let reach = if is_tip { 22.0 } else { 4.0 } * width;
        for other in self.graph.near(here.at + here.heading * reach / 2.0, reach / 2.0) {
            let span = self.graph.nodes[other].at - here.at;
            let to = 2 * other + usize::from(self.graph.nodes[other].heading.dot(span) < 0.0);
            let is_own = self.graph.ridge_of[way / 2].contains(&other)
                && other.abs_diff(way / 2) as f32 * 4.0 < 1.5 * span.length() + 4.0;
            let is_far = span.length() > 8.0 * width
                && self.next_on_ridge(to ^ 1).and_then(|way| self.next_on_ridge(way)).is_some();
            if span.length() < 3.0 || is_own || is_far || !self.is_open(to) {
                continue;
            }
            let there = self.node(to);
            let (out, into) = (span.angle_to(here.heading), span.angle_to(there.heading));
            let bending = BEND_COST * width * (out * out + out * into + into * into) / (span.length() + width);
            if bending < 7.0 {
                let cost = 0.3 + bending + self.bridge_cost(here, there, MOST_COST - bending);
                hops.extend((cost < MOST_COST).then_some((to, cost, is_tip)));
            }
        }
        hops
    }

    fn links_from(&self, end: usize, terminals: &[Terminal]) -> (Vec<Link>, Vec<Link>) {
        let start = self.leaving(end);
        let mut came_from: Vec<Option<u16>> = vec![None; self.hops.len()];
        let mut queue = BinaryHeap::from([Reverse((0, start, start, 0))]);
        let (mut to_strands, mut arrivals) = (Vec::new(), vec![(MOST_COST, None); terminals.len()]);
        while let Some(Reverse((milli_cost, way, before, steps))) = queue.pop() {
            if to_strands.len() >= 2 * MOST_LINKS {
                break;
            } else if came_from[way].is_some() {
                continue;
            }
            came_from[way] = Some(before as u16);
            if let Some(other) = self.entering(way) {
                to_strands.push((other, way));
                continue;
            }
            let cost = milli_cost as f32 / 1000.0;
            for (terminal, arrival) in terminals.iter().zip(&mut arrivals) {
                if let Some(last_leg) = self.last_leg(self.node(way), terminal, arrival.0 - cost) {
                    *arrival = (cost + last_leg, Some(way));
                }
            }
            let is_worth_it =
                |&&(to, hop): &&(Way, f32)| cost + hop < MOST_COST && steps < 70 && came_from[to].is_none();
            for &(to, hop) in self.hops[way].iter().filter(is_worth_it) {
                queue.push(Reverse((milli_cost + (hop * 1000.0) as u32, to, way, steps + 1)));
            }
        }
        let route = |last: Way| {
            let mut ways: Vec<Way> =
                std::iter::successors(Some(last), |&way| came_from[way].filter(|_| way != start).map(Way::from))
                    .collect();
            ways.reverse();
            ways
        };
        let to_strands = to_strands.into_iter().map(|(other, way)| self.link(end, &route(way), other, None));
        let arrivals = arrivals.into_iter().enumerate();
        let to_terminals =
            arrivals.filter_map(|(index, (_, way))| Some(self.link(end, &route(way?), index, Some(&terminals[index]))));
        let cheapest = |links: &mut dyn Iterator<Item = Link>| {
            let mut links: Vec<Link> = links.filter(|link| link.cost < MOST_COST).collect();
            links.sort_by(|a, b| a.cost.total_cmp(&b.cost));
            links.truncate(MOST_LINKS);
            links
        };
        (cheapest(&mut { to_strands }), cheapest(&mut { to_terminals }))
    }

    /// The cost of going straight on from a node to a terminal, if that is less than `most`.
    fn last_leg(&self, node: Node, terminal: &Terminal, most: f32) -> Option<f32> {
        let span = terminal.at - node.at;
        let (ahead, aside) = (span.dot(node.heading), span.perp_dot(node.heading));
        let slack = terminal.slack_px + 0.25 * ahead.max(0.0);
        let within_reach = (-terminal.slack_px..terminal.radius_px + 14.0 * self.graph.width_px).contains(&ahead);
        let miss = (within_reach && aside.abs() < 3.0 * slack).then(|| (aside / slack).powi(2) + 0.02 * ahead.abs());
        let miss = miss.filter(|&miss| miss < most)?;
        let gap = self.gap_to(node, terminal, most - miss);
        (gap < most - miss).then_some(miss + gap)
    }

    fn gap_to(&self, node: Node, terminal: &Terminal, most: f32) -> f32 {
        let toward = (terminal.at - node.at).normalize_or(node.heading);
        let rim = Node { at: terminal.at - toward * terminal.radius_px, heading: toward, strength: 0.0 };
        if (rim.at - node.at).dot(toward) > 4.0 { self.bridge_cost(node, rim, most) } else { 0.0 }
    }

    /// Prices a route by how well the network supports it, and how smoothly it continues what it joins.
    fn link(&self, end: usize, route: &[Way], to: usize, terminal: Option<&Terminal>) -> Link {
        // What a strand's ridge does beyond it is a fair guess at how a short strand goes on.
        let tail = |end: usize| {
            let ways =
                std::iter::successors(Some(self.leaving(end) ^ 1), |&way| self.next_on_ridge(way)).take(TAIL_NODES);
            ways.map(move |way| {
                (
                    self.node(way).at,
                    if self.graph.strand_of[way / 2] == Some(end / 2) { STRAND_SLACK_PX } else { RIDGE_SLACK_PX },
                )
            })
        };
        let (mut points, mut slack): (Vec<Vec2>, Vec<f32>) = tail(end).unzip();
        points.reverse();
        slack.reverse();
        let (first, mut flaws) = (points.len() - 1, Flaws::default());
        for hop in route.windows(2) {
            let (from, next) = (self.node(hop[0]), self.node(hop[1]));
            if self.next_on_ridge(hop[0]) != Some(hop[1]) {
                points.extend(bridge((from.at, from.heading), (next.at, next.heading)).map(|(at, _)| at));
                slack.resize(points.len(), BRIDGE_SLACK_PX);
                flaws.jumps += 1.0;
                flaws.gaps += self.bridge_cost(from, next, MOST_COST);
            }
            points.push(next.at);
            slack.push(RIDGE_SLACK_PX);
            flaws.faintness += ON_RIDGE_DISCOUNT * self.faintness(next.at, next.strength);
        }
        let mut last = points.len() - 1;
        if let Some(terminal) = terminal {
            let node = self.node(route[route.len() - 1]);
            flaws.gaps += self.gap_to(node, terminal, MOST_COST);
            let to_go = (terminal.at - node.at).dot(node.heading);
            let aside = (terminal.at - node.at).perp_dot(node.heading) / (terminal.slack_px + 0.25 * to_go.max(0.0));
            flaws.miss = aside * aside;
            last += 1;
        } else {
            for (at, its_slack) in tail(to).skip(1) {
                points.push(at);
                slack.push(its_slack);
            }
        }
        flaws.strain = (strain(&points, &slack, self.graph.width_px, self.stiffness.rigidity) / STRAIN_KNEE).ln_1p();
        points.extend(terminal.map(|terminal| terminal.at));
        let Flaws { jumps, gaps, faintness, strain, miss } = flaws;
        let cost = JUMP_COST * jumps + gaps + faintness + self.stiffness.strain_cost * strain + MISS_COST * miss;
        Link { to, cost, points: points[first..=last].to_vec(), flaws }
    }
}
