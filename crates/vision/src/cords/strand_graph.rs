//! Ridges cut into strands, which can only be one stretch of cord, and the doubtful places between them.

use std::ops::Range;

use glam::{IVec2, Vec2};
use image::RgbImage;

use super::Field;
use super::ridges::Node;
use crate::overlay;

const BUCKET_PX: f32 = 12.0;
/// Bounds the work on a picture that is all lines.
const MOST_NODES: usize = 6000;
/// Ridges within this many cord widths, and with at least this cosine between them, can be confused.
const SIDE_BY_SIDE: f32 = 1.2;
const ALIGNED: f32 = 0.8;
const DISTINCT: f32 = 0.42;

pub struct StrandGraph {
    pub(super) nodes: Vec<Node>,
    /// For each node, the nodes of its ridge.
    pub(super) ridge_of: Vec<Range<usize>>,
    pub(super) strand_of: Vec<Option<usize>>,
    /// Strand `n` has the ends `2n`, at its first node, and `2n + 1`, at its last.
    pub(super) strands: Vec<Range<usize>>,
    pub width_px: f32,
    /// The nodes in each square of a grid over the view, row by row.
    buckets: Vec<Vec<usize>>,
    grid: IVec2,
}

impl StrandGraph {
    /// A cord may end wherever `may_end` says, so no strand runs through such a place.
    pub fn new(field: &Field, ridges: Vec<Vec<Node>>, width_px: f32, may_end: impl Fn(Vec2) -> bool) -> Self {
        let grid = (field.size.as_vec2() / BUCKET_PX).as_ivec2() + 1;
        let mut graph = Self {
            nodes: Vec::new(),
            ridge_of: Vec::new(),
            strand_of: Vec::new(),
            strands: Vec::new(),
            width_px,
            buckets: vec![Vec::new(); grid.element_product() as usize],
            grid,
        };
        for ridge in ridges {
            let range = graph.nodes.len()..graph.nodes.len() + ridge.len();
            if range.end <= MOST_NODES {
                graph.ridge_of.resize(range.end, range);
                graph.nodes.extend(ridge);
            }
        }
        for index in 0..graph.nodes.len() {
            let square = graph.square_of(graph.nodes[index].at);
            graph.buckets[(square.y * grid.x + square.x) as usize].push(index);
        }
        let mut clear: Vec<bool> =
            (0..graph.nodes.len()).map(|node| graph.is_clear(node) && !may_end(graph.nodes[node].at)).collect();
        graph.blur_forks(&mut clear);

        graph.strand_of = vec![None; graph.nodes.len()];
        let indices: Vec<usize> = (0..graph.nodes.len()).collect();
        for run in indices.chunk_by(|&a, &b| clear[a] && clear[b] && graph.ridge_of[a] == graph.ridge_of[b]) {
            if run.len() >= 3 {
                run.iter().for_each(|&node| graph.strand_of[node] = Some(graph.strands.len()));
                graph.strands.push(run[0]..run[0] + run.len());
            }
        }
        graph
    }

    /// Whether a node is distinct, and no other ridge runs close by in nearly its direction.
    fn is_clear(&self, index: usize) -> bool {
        let node = self.nodes[index];
        let confusable = |other: usize| {
            let is_neighbour = self.ridge_of[index].contains(&other) && other.abs_diff(index) <= 4;
            let rival = self.nodes[other];
            let beside = (rival.at - node.at).perp_dot(node.heading).abs() < SIDE_BY_SIDE * self.width_px;
            !is_neighbour && beside && rival.strength > 0.25 && rival.heading.dot(node.heading).abs() > ALIGNED
        };
        node.strength > DISTINCT && !self.near(node.at, 1.4 * self.width_px).any(confusable)
    }

    /// Where a ridge stops, its cord may go on inside another ridge just ahead.
    fn blur_forks(&self, clear: &mut [bool]) {
        for (index, ridge) in self.ridge_of.iter().enumerate().filter(|(_, ridge)| ridge.len() >= 4) {
            let tip = match index {
                _ if index == ridge.start => self.nodes[index].reversed(),
                _ if index == ridge.end - 1 => self.nodes[index],
                _ => continue,
            };
            for other in self.near(tip.at + tip.heading * 1.5 * self.width_px, 1.6 * self.width_px) {
                let is_own = ridge.contains(&other) && other.abs_diff(index) <= 4;
                clear[other] &= is_own || self.nodes[other].heading.dot(tip.heading).abs() < 0.75;
            }
        }
    }

    fn square_of(&self, at: Vec2) -> IVec2 {
        (at / BUCKET_PX).as_ivec2().clamp(IVec2::ZERO, self.grid - 1)
    }

    pub(super) fn near(&self, at: Vec2, reach: f32) -> impl Iterator<Item = usize> {
        let (low, high) = (self.square_of(at - reach), self.square_of(at + reach));
        let buckets = (low.y..=high.y)
            .flat_map(move |y| &self.buckets[(y * self.grid.x) as usize..][low.x as usize..=high.x as usize]);
        buckets.flatten().copied().filter(move |&node| self.nodes[node].at.distance_squared(at) <= reach * reach)
    }

    pub fn strand_count(&self) -> usize {
        self.strands.len()
    }

    /// A strand's points, starting from one of its ends.
    pub fn points_from(&self, end: usize) -> Vec<Vec2> {
        let mut points: Vec<Vec2> = self.nodes[self.strands[end / 2].clone()].iter().map(|node| node.at).collect();
        if end % 2 == 1 {
            points.reverse();
        }
        points
    }

    /// A strand's length in cord widths, discounted where the network is unsure of it.
    pub fn evidence(&self, strand: usize) -> f32 {
        self.nodes[self.strands[strand].clone()].iter().map(|node| node.strength.powi(2)).sum::<f32>() * 4.0
            / self.width_px
    }

    /// The rest of an end's ridge, if it stops before reaching another strand.
    pub fn loose_tail(&self, end: usize) -> Option<Vec<Vec2>> {
        let (strand, ridge) = (&self.strands[end / 2], &self.ridge_of[self.strands[end / 2].start]);
        let rest: Vec<usize> =
            if end % 2 == 1 { (strand.end..ridge.end).collect() } else { (ridge.start..strand.start).rev().collect() };
        rest.iter()
            .all(|&node| self.strand_of[node].is_none())
            .then(|| rest.iter().map(|&node| self.nodes[node].at).collect())
    }

    /// The length of everything that looks like cord, once `place` has undone the perspective.
    pub fn cord_length(&self, place: impl Fn(Vec2) -> Vec2) -> f32 {
        let plain = self.nodes.iter().filter(|node| node.strength > 0.3);
        plain.map(|node| place(node.at - 2.0 * node.heading).distance(place(node.at + 2.0 * node.heading))).sum()
    }

    pub fn picture(&self, view: &RgbImage) -> RgbImage {
        let mut picture = overlay::dimmed(view);
        for index in (1..self.nodes.len()).filter(|&index| self.ridge_of[index].start != index) {
            let strand = self.strand_of[index].filter(|_| self.strand_of[index - 1].is_some());
            let link = [self.nodes[index - 1].at, self.nodes[index].at];
            overlay::path(&mut picture, &link, 0.0, strand.map_or(overlay::WHITE, overlay::distinct));
        }
        picture
    }
}
