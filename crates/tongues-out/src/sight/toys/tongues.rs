//! Tongues, told from paws, collars and the card under a pug's chin.

use glam::Vec3;
use vision::color;
use vision::light::Light;
use vision::network::Maps;
use vision::palette::Sample;

use super::{IDEAL_PUG_PX, Patch, Pug, Sight, plane};

/// How far a tongue's colour is from most of what surrounds it, as a share of its brightness.
const LEAST_CONTRAST: f32 = 0.04;
const FULL_CONTRAST: f32 = 0.1;
/// How plain the network finds a tongue of a kind that it knows.
const USUAL_PLAINNESS: f32 = 0.85;
const MOST_BOOST: f32 = 2.5;
/// A tongue tilts and hangs in its pug's shade, so its level is less certain than a die's.
const SHADE: f32 = 0.16;

/// Plainest first.
pub(super) fn find(sight: &Sight, maps: &Maps, pugs: &[Pug]) -> Vec<Patch> {
    let shown = sight.taught().and_then(|pugs| pugs.tongues);
    let boost = shown.map_or(1.0, |tongues| (USUAL_PLAINNESS / tongues.plainness).clamp(1.0, MOST_BOOST));
    let clumps = maps.clumps(&maps.cells_above(plane::TONGUE, 0.3 / boost).collect::<Vec<_>>(), 2.0);
    let mut tongues: Vec<Patch> = clumps.iter().map(|cells| tongue(sight, maps, cells, pugs)).collect();
    for tongue in &mut tongues {
        let is_its_like = |&(rgb, strength): &([u8; 3], f32)| {
            tongue.strength < strength + 0.1 && color::unlikeness(color::from_bytes(rgb), tongue.rgb()) < 4.0
        };
        let is_trimming = sight.taught().is_some_and(|pugs| pugs.trimmings.iter().any(is_its_like));
        // With the table at rest to compare, the network sees that for itself.
        let is_printed = sight.at_rest.is_none()
            && sight.taught().is_some_and(|pugs| pugs.marks.has_one(tongue.at, maps.picture, tongue.rgb()));
        tongue.strength = (tongue.strength * if is_trimming || is_printed { 0.3 } else { boost }).min(1.0);
    }
    tongues.retain(|tongue| tongue.strength > 0.15);
    tongues.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    tongues
}

fn tongue(sight: &Sight, maps: &Maps, cells: &[usize], pugs: &[Pug]) -> Patch {
    let middle = maps.middle_of(cells);
    let at = maps.picture_from_view(middle);
    let values = || cells.iter().map(|&cell| maps.value(plane::TONGUE, cell));
    let (top, mass) = (values().fold(0.0, f32::max), values().sum::<f32>());
    let core = cells.iter().copied().filter(|&cell| maps.value(plane::TONGUE, cell) > 0.7 * top);
    let seen = color::of_the_vivid(sight.colors_under(maps, core), 0.5, sight.light.gain);
    let tint = |rgb: Vec3| color::chromaticity(sight.light.own(rgb));

    // A paw has a tongue's shape, but the coat's colour.
    let is_no_paw = pugs.iter().find(|pug| pug.at.distance(at) < 1.05 * pug.length_px).map_or(0.4, |pug| {
        let mut coat = sight.colors_under(maps, maps.cells_near(maps.view_from_picture(pug.at), 0.2 * IDEAL_PUG_PX));
        coat.sort_by(|a, b| b.element_sum().total_cmp(&a.element_sum()));
        let apart = tint(color::median_color(&coat[..coat.len() * 2 / 3])).distance(tint(seen));
        ((apart - 0.015) / 0.035).clamp(0.0, 1.0)
    });
    // A patch of table or card by the mouth does not stand out from what lies around it.
    let is_around = |cell: &usize| {
        let apart =
            cells.iter().map(|&own| maps.centre_of(own).distance(maps.centre_of(*cell))).fold(f32::MAX, f32::min);
        (3.5..6.5).contains(&apart)
    };
    let around = sight.colors_under(maps, maps.cells_near(middle, 0.45 * IDEAL_PUG_PX).filter(is_around));
    let mut contrasts: Vec<f32> = around.iter().map(|other| other.distance(seen) / (seen.length() + 0.2)).collect();
    contrasts.sort_by(f32::total_cmp);
    let contrast = contrasts.get(contrasts.len() / 5).copied().unwrap_or(1.0);
    let stands_out = ((contrast - LEAST_CONTRAST) / (FULL_CONTRAST - LEAST_CONTRAST)).clamp(0.0, 1.0);
    let colorful = (tint(seen).length() / 0.08).min(1.0);

    let light = Light { doubt: sight.light.doubt.with_y(sight.light.doubt.y.max(SHADE)), ..sight.light };
    let beside = if around.is_empty() { seen } else { color::median_color(&around) };
    Patch {
        at,
        sample: Sample { seen, beside, light, glare: None, is_moulded: true },
        strength: top * (mass / 8.0).min(1.0).sqrt() * colorful * is_no_paw * stands_out,
        top: None,
    }
}
