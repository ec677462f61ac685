//! Which strand goes on in which, when nothing is known of the cords' number or length.

use glam::{Vec2, Vec3};

use super::{Link, Web, plane};
use crate::vision::color;
use crate::vision::network::{Maps, size_of};

/// What it costs to leave an end loose, away from the picture's edge.
const LOOSE_END: f32 = 6.0;
/// With no pieces to hide a cord, each four pixels where none shows cost this much more.
const BARE_GAP: f32 = 1.0;

/// Joins ends in pairs, first those that have most to lose by waiting.
pub fn pair_ends(web: &Web, maps: &Maps, mut links: Vec<Vec<Link>>) -> Vec<Option<Link>> {
    add_shared_stretches(web, &mut links);
    let tips: Vec<Vec<Vec2>> =
        (0..links.len()).map(|end| web.points_from(end).into_iter().take(12).collect()).collect();
    let tint =
        |tip: &Vec<Vec2>| color::median_color(&tip.iter().map(|&at| color::at(&maps.view, at)).collect::<Vec<_>>());
    let tints: Vec<Vec3> = tips.iter().map(tint).collect();
    let loose = |end: usize| {
        let tip = web.loose_tail(end).and_then(|tail| tail.last().copied()).unwrap_or(tips[end][0]);
        let at_edge = tip.min(size_of(&maps.view) - tip).min_element() < 1.5 * web.width_px;
        if at_edge { 1.0 } else { LOOSE_END.min(2.0 + web.evidence(end / 2)) }
    };
    let mut offers: Vec<(usize, &Link, f32)> = Vec::new();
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
        offers.extend(
            links.iter().filter(|link| link.to > end).map(|link| (end, link, gain(link))).filter(|offer| offer.2 > 0.0),
        );
    }

    let mut partners: Vec<Option<Link>> = vec![None; links.len()];
    let mut far_end: Vec<usize> = (0..links.len()).map(|end| end ^ 1).collect();
    loop {
        offers.retain(|&(end, link, _)| {
            partners[end].is_none() && partners[link.to].is_none() && far_end[end] != link.to
        });
        let Some((end, link)) = surest(&offers, links.len()) else { return partners };
        let (a, b) = (far_end[end], far_end[link.to]);
        (far_end[a], far_end[b]) = (b, a);
        partners[link.to] =
            Some(Link { to: end, cost: link.cost, points: link.points.iter().rev().copied().collect() });
        partners[end] = Some(link.clone());
    }
}

/// The offer most likely to be in the best matching, by belief propagation.
fn surest<'a>(offers: &[(usize, &'a Link, f32)], ends: usize) -> Option<(usize, &'a Link)> {
    let mut claims: Vec<[f64; 2]> = offers.iter().map(|offer| [f64::from(offer.2).exp(); 2]).collect();
    let mut beliefs = vec![0.0; offers.len()];
    for _ in 0..12 {
        let mut demand = vec![1.0; ends];
        for (&(end, link, _), claim) in offers.iter().zip(&claims) {
            demand[end] += claim[0];
            demand[link.to] += claim[1];
        }
        for ((&(end, link, gain), claim), belief) in offers.iter().zip(&mut claims).zip(&mut beliefs) {
            let (weight, others) = (f64::from(gain).exp(), [demand[end] - claim[0], demand[link.to] - claim[1]]);
            *claim = [(claim[0] * weight / others[1]).sqrt(), (claim[1] * weight / others[0]).sqrt()];
            *belief = weight / (others[0] * others[1]);
        }
    }
    offers.iter().zip(beliefs).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(&(end, link, _), _)| (end, link))
}

/// Two cords that cross at a shallow angle look like one short strand, so a link may also pass through one.
fn add_shared_stretches(web: &Web, links: &mut [Vec<Link>]) {
    let direct = links.to_vec();
    for (end, firsts) in direct.iter().enumerate() {
        for first in firsts.iter().take(3).filter(|first| web.evidence(first.to / 2) < 20.0) {
            for second in direct[first.to ^ 1].iter().take(3) {
                let points = [&first.points[..], &web.points_from(first.to), &second.points].concat();
                let cost = first.cost + second.cost + 1.0 + 0.15 * web.evidence(first.to / 2);
                if direct[end].iter().all(|link| link.to != second.to) {
                    links[end].push(Link { to: second.to, cost, points });
                }
            }
        }
    }
}
