//! Which strand goes on in which, when nothing is known of the cords' number or length.

use glam::{Vec2, Vec3};

use super::matching::{self, Offer};
use super::{Link, StrandGraph, plane};
use crate::color;
use crate::network::{Maps, size_of};

/// What it costs to leave an end loose, away from the picture's edge.
const LOOSE_END: f32 = 6.0;
/// With no pieces to hide a cord, each four pixels where none shows cost this much more.
const BARE_GAP: f32 = 1.0;

/// For each end, the link by which its cord goes on.
pub fn pair_ends(graph: &StrandGraph, maps: &Maps, mut links: Vec<Vec<Link>>) -> Vec<Option<Link>> {
    add_shared_stretches(graph, &mut links);
    let tips: Vec<Vec<Vec2>> =
        (0..links.len()).map(|end| graph.points_from(end).into_iter().take(12).collect()).collect();
    let tint =
        |tip: &Vec<Vec2>| color::median_color(&tip.iter().map(|&at| color::at(&maps.view, at)).collect::<Vec<_>>());
    let tints: Vec<Vec3> = tips.iter().map(tint).collect();
    let loose = |end: usize| {
        let tip = graph.loose_tail(end).and_then(|tail| tail.last().copied()).unwrap_or(tips[end][0]);
        let at_edge = tip.min(size_of(&maps.view) - tip).min_element() < 1.5 * graph.width_px;
        if at_edge { 1.0 } else { LOOSE_END.min(2.0 + graph.evidence(end / 2)) }
    };
    let (mut offers, mut offered) = (Vec::new(), Vec::new());
    for (end, links) in links.iter().enumerate() {
        let gain = |link: &Link| {
            // The network guesses that a cord goes on, so a faint one must also have the colour.
            let is_bare = |at: &&Vec2| {
                let is_unlike = color::at(&maps.view, **at).distance(tints[end]) > 0.35;
                maps.value_at(plane::CORD, **at) < if is_unlike { 0.5 } else { 0.1 }
            };
            let over_nothing = link.points.iter().filter(is_bare).count();
            loose(end) + loose(link.to)
                - link.cost
                - BARE_GAP * over_nothing as f32
                - (0.4 * color::unlikeness(tints[end], tints[link.to])).min(7.0)
        };
        for link in links.iter().filter(|link| link.to > end) {
            let offer = Offer { ends: [end, link.to], gain: gain(link) };
            if offer.gain > 0.0 {
                offers.push(offer);
                offered.push(link);
            }
        }
    }

    let mut partners = vec![None; links.len()];
    for index in matching::best(&offers, links.len()) {
        let (Offer { ends: [end, other], .. }, link) = (offers[index], offered[index]);
        partners[other] = Some(Link { to: end, points: link.points.iter().rev().copied().collect(), ..*link });
        partners[end] = Some(link.clone());
    }
    partners
}

/// Two cords that cross at a shallow angle look like one short strand, so a link may also pass through one.
fn add_shared_stretches(graph: &StrandGraph, links: &mut [Vec<Link>]) {
    let direct = links.to_vec();
    for (end, firsts) in direct.iter().enumerate() {
        for first in firsts.iter().take(3).filter(|first| graph.evidence(first.to / 2) < 20.0) {
            for second in direct[first.to ^ 1].iter().take(3) {
                let points = [&first.points[..], &graph.points_from(first.to), &second.points].concat();
                let cost = first.cost + second.cost + 1.0 + 0.15 * graph.evidence(first.to / 2);
                if direct[end].iter().all(|link| link.to != second.to) {
                    links[end].push(Link { cost, points, ..*second });
                }
            }
        }
    }
}
