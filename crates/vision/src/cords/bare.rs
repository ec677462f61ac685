//! Bare cords: no dogs, no balls, and no telling how many or how long.

use anyhow::Result;
use glam::{BVec2, Vec2};
use image::RgbImage;

use super::pairs::pair_ends;
use super::{Links, Stiffness, StrandGraph, length_of, plane, resample};
use crate::network::{LEADS, Maps, Region, size_of};
use crate::{Stages, color, overlay};

const FIRST_LOOK_PX: f32 = 352.0;
/// Further looks, by zoom and mirroring, for when a reading leaves this much cord over or has a link this dear.
const OTHER_ANGLES: [(f32, BVec2); 2] = [(1.15, BVec2::TRUE), (0.92, BVec2::new(true, false))];
const SUSPECT_LEFTOVER: f32 = 3.0;
const SUSPECT_LINK: f32 = 5.0;
/// Readings are compared by the cord widths that they explain, less their links' costs and a price for each cord.
const MERIT_PER_WIDTH: f32 = 0.4;
const CORD_COST: f32 = 14.0;

struct Tracing {
    cords: Vec<Cord>,
    link_costs: f32,
    is_suspect: bool,
}

#[derive(Debug, Clone)]
pub struct Cord {
    pub path: Vec<Vec2>,
    pub width_px: f32,
}

pub fn trace(image: &RgbImage, stages: &mut Stages) -> Result<Vec<Cord>> {
    let Some((maps, width)) = look_at_cord_scale(image)? else { return Ok(Vec::new()) };
    let width_px = width / maps.zoom();
    let merit = |reading: &Tracing| {
        let cords = reading.cords.iter().map(|cord| MERIT_PER_WIDTH * length_of(&cord.path) / width_px - CORD_COST);
        cords.sum::<f32>() - reading.link_costs
    };
    let (whole, mut best) = (Region::whole(image), read(&maps, width, stages));
    for (closer, mirror) in OTHER_ANGLES {
        if !best.is_suspect {
            break;
        }
        let other = LEADS.look_past_the_plain(image, super::affordable(maps.zoom() * closer, whole), mirror)?;
        let reading = read(&other, width_px * other.zoom(), &mut Stages::default());
        best = if merit(&reading) > merit(&best) { reading } else { best };
    }
    stages.finish("cords", || Cord::overlay(image, &best.cords));
    Ok(best.cords)
}

fn read(maps: &Maps, width: f32, stages: &mut Stages) -> Tracing {
    let (field, ridges) = super::ridges_in(maps);
    stages.finish("network", || field.picture());
    let graph = StrandGraph::new(&field, ridges, width, |_| false);
    stages.finish("strands", || graph.picture(&maps.view));
    let links = Links::new(&graph, &field, Stiffness::UNKNOWN, &[], |_| false).to_strands;
    let partners = pair_ends(&graph, maps, links);

    let (mut chains, mut used) = (Vec::new(), vec![false; graph.strand_count()]);
    for first in (0..partners.len()).filter(|&end| partners[end].is_none()) {
        let mut path: Vec<Vec2> = graph.loose_tail(first).into_iter().flatten().rev().collect();
        let (mut end, mut evidence) = (first, 0.0);
        while !std::mem::replace(&mut used[end / 2], true) {
            path.extend(graph.points_from(end));
            evidence += graph.evidence(end / 2);
            match &partners[end ^ 1] {
                Some(link) => {
                    path.extend(&link.points);
                    end = link.to;
                }
                None => path.extend(graph.loose_tail(end ^ 1).into_iter().flatten()),
            }
        }
        chains.push((evidence, path));
    }
    // Scraps far shorter than the cords are grain, seams and shadows.
    let least = chains.iter().map(|chain| 0.12 * chain.0).fold(8.0, f32::max).min(25.0);
    chains.retain(|chain| chain.0 >= least);
    drop_seams(&mut chains, width);
    let mut cords: Vec<Cord> = chains.iter().map(|(_, path)| cord(maps, path)).collect();
    cords.sort_by(|a, b| length_of(&b.path).total_cmp(&length_of(&a.path)));

    let all: f32 = (0..graph.strand_count()).map(|strand| graph.evidence(strand)).sum();
    let leftover = all - chains.iter().map(|chain| chain.0).sum::<f32>();
    let costs = || partners.iter().flatten().map(|link| link.cost);
    let is_suspect = leftover > SUSPECT_LEFTOVER || costs().any(|cost| cost > SUSPECT_LINK);
    Tracing { cords, link_costs: costs().sum::<f32>() / 2.0, is_suspect }
}

/// Joints between tiles and planks are as straight as no loose cord is. Those that stand out less than some
/// bent cord does are dropped. Each chain is its evidence and its path.
fn drop_seams(chains: &mut Vec<(f32, Vec<Vec2>)>, width: f32) {
    let is_straight = |path: &[Vec2]| {
        let (start, chord) = (path[0], path[path.len() - 1] - path[0]);
        let slack = 0.5 * width + 0.01 * chord.length();
        path.iter().all(|&at| (at - start).perp_dot(chord.normalize_or_zero()).abs() < slack)
    };
    let plainness = |(evidence, path): &(f32, Vec<Vec2>)| evidence / length_of(path);
    let plainest = chains.iter().filter(|chain| !is_straight(&chain.1)).map(plainness).fold(0.0, f32::max);
    chains.retain(|chain| !is_straight(&chain.1) || plainness(chain) > 0.8 * plainest);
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
        let maps = LEADS.look_past_the_plain(image, zoom, BVec2::FALSE)?;
        let width = super::width_in(&maps);
        // Cords that do not show may be too thick as well as too thin.
        let unseen = if look == 0 { 9.0 } else { 1.5 };
        let next = super::zoom_for(width.unwrap_or(unseen) / maps.zoom(), whole);
        found = width.map(|width| (maps, width)).or(found);
        if (0.72..1.2).contains(&(next / zoom)) {
            break;
        }
        zoom = next;
    }
    Ok(found)
}
