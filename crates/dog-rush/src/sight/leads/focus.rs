//! Finds where a tangle lies, and the zoom at which its cords are as wide as the network likes.

use anyhow::Result;
use glam::Vec2;
use image::RgbImage;
use models::planes::leads as plane;
use rules::Dog;
use vision::light::Light;
use vision::network::{Framing, Maps, Region};
use vision::{color, cords};

use super::{lengths, lighting, network_for, pieces};
use crate::Profile;

/// A look whose zoom proves to be off by more than this, as a log, is taken again.
const ZOOM_TOLERANCE: f32 = 0.22;
/// The margin around the leads may stick out of a look by this many cord widths.
const CUT_OFF: f32 = 8.0;
/// A look that only finds how far the leads reach. It has no bare table to skip, and so takes the most memory of all.
const OVERVIEW_PIXELS: f32 = 0.45e6;
/// Only for a first guess: cords are too thin to be measured at a glance.
const DOG_RADIUS_IN_WIDTHS: f32 = 7.5;
/// From the table's edge: how wide a cord that runs down the view should be, and how much of the foreshortening
/// is undone, as a power. Both were chosen on 100 rendered drops.
const EDGE_WIDTH_PX: f32 = 3.8;
const UNDONE: f32 = 0.8;

/// The first close look at the tangle in a glance, and how it was taken. An `earlier` look's zoom is kept.
pub fn close_look(
    image: &RgbImage,
    glance: &Maps,
    profile: &Profile,
    light: &Light,
    earlier: Option<Framing>,
) -> Result<Option<(Framing, Maps)>> {
    let Some(found) = find(glance, &lighting::relit(profile, light)) else { return Ok(None) };
    let mut framing = earlier.map_or(found, |earlier| affordable(Framing { region: found.region, ..earlier }));
    let network = network_for(profile);
    let look_along = |earlier: &Maps, framing| network.look_along(&network.trail(earlier), image, framing, light);
    let mut maps = look_along(glance, framing)?;
    // Thin cords can vanish from a glance, and then the close look cuts them off.
    for _ in 0..2 {
        let Some(wider) = wider_if_cut_off(&maps, framing.region, profile) else { break };
        let most_zoom = (OVERVIEW_PIXELS / wider.size().element_product() / framing.stretch).sqrt();
        let wide = Framing { region: wider, zoom: framing.zoom.min(most_zoom), ..framing };
        let overview =
            if earlier.is_some() { look_along(&maps, wide)? } else { network.look_lit(image, wide, light)? };
        framing = affordable(Framing { region: around_the_leads(&overview, profile).unwrap_or(wider), ..framing });
        maps = look_along(&overview, framing)?;
    }
    if earlier.is_some() {
        return Ok(Some((framing, maps)));
    }
    for _ in 0..2 {
        let better = best_framing(&maps, framing.region, profile).unwrap_or(framing);
        if (better.zoom / std::mem::replace(&mut framing, better).zoom).ln().abs() < ZOOM_TOLERANCE {
            break;
        }
        maps = look_along(&maps, framing)?;
    }
    Ok(Some((framing, maps)))
}

pub fn affordable(framing: Framing) -> Framing {
    let stretched = Region { low: Vec2::ZERO, high: framing.region.size() * Vec2::new(1.0, framing.stretch) };
    Framing { zoom: cords::affordable(framing.zoom, stretched), ..framing }
}

/// For cords that are `width_px` wide in the picture. A tilted camera crowds them together. From the table's edge the view is
/// stretched to undo that, and otherwise it is only taken from closer.
fn framing_for(region: Region, width_px: f32, foreshortening: f32, profile: &Profile) -> Framing {
    affordable(match profile.oblique() {
        Some(_) => Framing { stretch: foreshortening.powf(UNDONE), ..Framing::plain(region, EDGE_WIDTH_PX / width_px) },
        None => Framing::plain(region, cords::IDEAL_WIDTH_PX / (width_px / foreshortening.sqrt())),
    })
}

fn find(small: &Maps, profile: &Profile) -> Option<Framing> {
    let dogs = pieces::dogs(small, pieces::GLANCED_CORD_PX, &Dog::ALL, profile);
    let dog_px = color::median(dogs.iter().map(|dog| dog.radius_px() / small.zoom()))?;
    let balls = small.peaks(plane::BALL, 0.3, 4.0);
    let ends: Vec<Vec2> = dogs.iter().map(|dog| dog.at).chain(balls.into_iter().map(|peak| peak.at)).collect();
    let region = Region::around(cords::points_joined_to(small, &ends, 1.5 * dog_px * small.zoom()), 1.5 * dog_px)?;
    let taught = profile.pieces.as_ref().map(|leads| leads.cord_width * small.picture.y);
    let guessed = dog_px / DOG_RADIUS_IN_WIDTHS;
    let foreshortening = profile.table.as_ref().map_or(1.0, |table| table.perspective.foreshortening());
    Some(framing_for(region, taught.unwrap_or(guessed), foreshortening, profile))
}

/// Around the dogs in a close look, and all the cord that is joined to them.
fn around_the_leads(maps: &Maps, profile: &Profile) -> Option<Region> {
    let dogs = pieces::dogs(maps, cords::IDEAL_WIDTH_PX, &Dog::ALL, profile);
    let reach_px = 1.5 * color::median(dogs.iter().map(|dog| dog.radius_px()))?;
    let ends: Vec<Vec2> = dogs.iter().map(|dog| dog.at).collect();
    Region::around(cords::points_joined_to(maps, &ends, reach_px), reach_px / maps.zoom() / maps.stretch().sqrt())
}

/// A larger part of the picture, if the leads run out of this one.
fn wider_if_cut_off(maps: &Maps, region: Region, profile: &Profile) -> Option<Region> {
    let (leads, slack_px) = (around_the_leads(maps, profile)?, CUT_OFF * cords::IDEAL_WIDTH_PX / maps.zoom());
    let inside = |at: Vec2| at.clamp(Vec2::ZERO, maps.picture);
    let overhang = (inside(region.low) - inside(leads.low)).max(inside(leads.high) - inside(region.high));
    let reach_px = 0.6 * region.size().max_element();
    (overhang.max_element() > slack_px)
        .then(|| Region { low: inside(region.low - reach_px), high: inside(region.high + reach_px) })
}

fn best_framing(maps: &Maps, region: Region, profile: &Profile) -> Option<Framing> {
    let perspective = profile.table.as_ref().map_or_else(|| lengths::perspective_in(maps), |table| table.perspective);
    Some(framing_for(region, cords::width_in(maps)? / maps.zoom(), perspective.foreshortening(), profile))
}
