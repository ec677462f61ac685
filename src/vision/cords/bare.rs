//! Bare cords: no dogs, no balls, and no telling how many or how long.

use anyhow::Result;
use glam::{Vec2, Vec3};
use image::RgbImage;

use super::{Field, Link, Links, Web, length_of, plane, resample};
use crate::vision::network::{LEADS, Maps, Region, size_of};
use crate::vision::{Stages, color, overlay};

/// What it costs to leave an end loose, away from the picture's edge.
const LOOSE_END: f32 = 6.0;
/// With no pieces to hide a cord, each four pixels where none shows cost this much more.
const BARE_GAP: f32 = 1.0;
const FIRST_LOOK_PX: f32 = 352.0;

#[derive(Debug, Clone)]
pub struct Cord {
    pub path: Vec<Vec2>,
    pub width_px: f32,
}

pub fn trace(image: &RgbImage, stages: &mut Stages) -> Result<Vec<Cord>> {
    let Some((maps, width)) = look_at_cord_scale(image)? else { return Ok(Vec::new()) };
    let field = Field::new(&maps);
    stages.finish("network", || field.picture());
    let web = Web::new(&field, width, |_| false);
    stages.finish("strands", || web.picture(&maps.view));
    let partners = pair_ends(&web, &maps, Links::new(&web, &field, &[], |_| false).to_strands);

    let (mut chains, mut used) = (Vec::new(), vec![false; web.strand_count()]);
    for first in (0..partners.len()).filter(|&end| partners[end].is_none()) {
        let mut path: Vec<Vec2> = web.loose_tail(first).into_iter().flatten().rev().collect();
        let (mut end, mut evidence) = (first, 0.0);
        while !std::mem::replace(&mut used[end / 2], true) {
            path.extend(web.points_from(end));
            evidence += web.evidence(end / 2);
            match &partners[end ^ 1] {
                Some(link) => {
                    path.extend(&link.points);
                    end = link.to;
                }
                None => path.extend(web.loose_tail(end ^ 1).into_iter().flatten()),
            }
        }
        chains.push((evidence, path));
    }
    // Scraps far shorter than the cords are grain, seams and shadows.
    let least = chains.iter().map(|chain| 0.12 * chain.0).fold(8.0, f32::max).min(25.0);
    let mut cords: Vec<Cord> =
        chains.iter().filter(|chain| chain.0 >= least).map(|(_, path)| cord(&maps, path)).collect();
    cords.sort_by(|a, b| length_of(&b.path).total_cmp(&length_of(&a.path)));
    stages.finish("cords", || Cord::overlay(image, &cords));
    Ok(cords)
}

impl Cord {
    pub fn overlay(image: &RgbImage, cords: &[Self]) -> RgbImage {
        let mut picture = overlay::dimmed(image);
        for (index, cord) in cords.iter().enumerate() {
            overlay::path(&mut picture, &cord.path, cord.width_px / 4.0, overlay::distinct(index));
        }
        picture
    }
}

fn cord(maps: &Maps, path: &[Vec2]) -> Cord {
    let width =
        color::median(path.iter().map(|&at| maps.size(plane::CORD_WIDTH, maps.cell_at(at)))).unwrap_or_default();
    Cord {
        path: resample(path, 3.0).into_iter().map(|at| maps.picture_from_view(at)).collect(),
        width_px: width / maps.zoom(),
    }
}

/// Starts small, and looks closer until the cords are as wide as the network likes.
fn look_at_cord_scale(image: &RgbImage) -> Result<Option<(Maps, f32)>> {
    let whole = Region::whole(image);
    let (mut zoom, mut found) = ((FIRST_LOOK_PX / size_of(image).max_element()).min(1.0), None);
    for look in 0..6 {
        let maps = LEADS.look(image, whole, zoom)?;
        let width = super::width_in(&maps);
        // Cords that do not show may be too thick as well as too thin.
        let unseen = if look == 0 { 9.0 } else { 1.5 };
        let next = super::zoom_for(width.unwrap_or(unseen) / maps.zoom(), whole);
        found = width.map(|width| (maps, width)).or(found);
        if (0.68..1.3).contains(&(next / zoom)) {
            break;
        }
        zoom = next;
    }
    Ok(found)
}

/// Joins ends in pairs, first those that have most to lose by waiting.
fn pair_ends(web: &Web, maps: &Maps, mut links: Vec<Vec<Link>>) -> Vec<Option<Link>> {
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
            let over_nothing = link.points.iter().filter(|&&at| maps.value_at(plane::CORD, at) < 0.1).count();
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
