//! Arms and heads, told from shadows and pieces by comparing a frame with an earlier one. No skin colour is assumed.

mod fingertips;
mod people;

use anyhow::Result;
use base::seat::Seat;
use fingertips::Fingertips;
pub use fingertips::owners_bearing;
use glam::{Vec2, Vec3};
use image::RgbImage;
use models::planes::arms::{ARM, BEARING, BODY, FROM_THE_EDGE, TO_SHOULDER};
pub use people::People;
use serde::{Deserialize, Serialize};

use super::network::{ARMS, ARMS_EDGE, Maps, Region, size_of};
use super::{Doubt, Reading, color};

const VIEW_PIXELS: f32 = 224.0 * 128.0;
const EDGE_PX: f32 = 5.0;
/// About how far a palm lies behind its fingertips.
const HAND_PX: f32 = 13.0;
/// In radians between two bearings.
const SAME_OWNER: f32 = 0.6;
const PLAINLY_OBLIQUE: f32 = 0.8;
/// Smaller patches, in cells, are pieces or noise.
const LEAST_ARM_CELLS: usize = 8;
/// A fawn pug at the edge looks like a little of someone.
const LEAST_BODY_CELLS: usize = 32;

/// Positions are in the picture's pixels.
#[derive(Default)]
pub struct Arms {
    maps: Option<Maps>,
    /// For each cell, whether it belongs to an arm that comes in from the picture's edge.
    mask: Vec<bool>,
    pub people: People,
    pub hands: Vec<DetectedHand>,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct DetectedHand {
    pub fingertips: Vec2,
    pub to_shoulder: Vec2,
    /// Where the arm leads, a little beyond the picture, which runs from -1 to 1 on each axis.
    /// From the table's edge, it is the bearing.
    pub shoulder: Vec2,
    /// From the middle of the game towards its owner, as `Seat::direction` has it.
    pub bearing: Vec2,
    pub strength: f32,
    /// The rest is known once it has been followed. This is the same from frame to frame.
    pub id: u32,
    /// Its bearing over the last moments, which a crossing arm does not upset.
    pub owner: Vec2,
    /// How long it has stayed about where it is.
    pub stayed_s: f64,
    /// Whether it came there in view, as no false find does.
    pub has_moved: bool,
    /// Whether it has stayed long, and near the edge.
    pub is_resting: bool,
}

/// The small picture in which arms are looked for.
pub fn view_of(image: &RgbImage, window: Region) -> Result<RgbImage> {
    window.view_of(image, view_size(window))
}

pub(crate) fn view_size(window: Region) -> Vec2 {
    let size = window.size() * (VIEW_PIXELS / window.size().element_product()).sqrt();
    (size / 32.0).round().clamp(Vec2::ONE, Vec2::splat(16.0)) * 32.0
}

/// Whether a small view was plainly taken from the table's edge, by the room, the people and the table in it.
pub fn looks_oblique(view: &RgbImage, earlier: &RgbImage) -> Result<bool> {
    let mut pair = [view.clone(), earlier.clone()];
    color::brighten(&mut pair);
    let ([view, earlier], window) = (pair, Region::whole(view));
    let maps = ARMS_EDGE.compare(view, &earlier, window, window.size())?;
    let cells = maps.cells.element_product() as usize;
    let chance = (0..cells).map(|cell| maps.value(FROM_THE_EDGE, cell)).sum::<f32>() / cells as f32;
    Ok(chance > PLAINLY_OBLIQUE)
}

impl DetectedHand {
    pub fn seat(&self, seats: &[Seat]) -> Reading<Seat> {
        seat_towards(self.bearing, seats)
    }

    pub fn is_owned_from(&self, bearing: Vec2) -> bool {
        bearing != Vec2::ZERO && bearing.angle_to(self.owner).abs() < SAME_OWNER
    }
}

/// The seat in a direction from the picture's middle, among all twelve if `seats` is empty.
pub fn seat_towards(direction: Vec2, seats: &[Seat]) -> Reading<Seat> {
    let off = |seat: &Seat| direction.normalize_or(Vec2::Y).angle_to(seat.direction()).abs().to_degrees();
    let mut ranked: Vec<Seat> = if seats.is_empty() { Seat::all().collect() } else { seats.to_vec() };
    ranked.sort_by(|a, b| off(a).total_cmp(&off(b)));
    let is_clear =
        ranked.get(1).is_none_or(|second| off(second) > 1.35 * off(&ranked[0]) + 3.0) && off(&ranked[0]) < 70.0;
    Reading::from_ranked(ranked, (!is_clear).then_some(Doubt::CloseRival))
}

impl Arms {
    /// `is_lively` says which pixels of the view have changed lately: what has not moved for long is no arm.
    pub fn find(
        view: RgbImage,
        earlier: &RgbImage,
        window: Region,
        picture: Vec2,
        is_from_the_edge: bool,
        is_lively: impl Fn(Vec2) -> bool,
    ) -> Result<Self> {
        let mut pair = [view, earlier.clone()];
        color::brighten(&mut pair);
        let [view, earlier] = pair;
        let maps = if is_from_the_edge { &ARMS_EDGE } else { &ARMS }.compare(view, &earlier, window, picture)?;
        let size = size_of(&maps.view);
        let depth = |cell: usize| maps.centre_of(cell).min(size - maps.centre_of(cell)).min_element();
        let at_edge = |&cell: &usize| depth(cell) < EDGE_PX;
        let mut mask = vec![false; maps.cells.element_product() as usize];
        let is_thick =
            |&cell: &usize| maps.cells_near(maps.centre_of(cell), 2.0).all(|near| maps.logit(ARM, near) > 0.0);
        let has_moved = |clump: &[usize]| {
            clump.iter().filter(|&&cell| is_lively(maps.centre_of(cell))).count() >= clump.len() / 50 + 2
        };
        let mut people = mask.clone();
        for clump in maps.clumps(&maps.cells_above(BODY, 0.5).collect::<Vec<_>>(), 2.0) {
            // Someone who sits opposite may be wholly in view.
            let is_whole = is_from_the_edge && clump.len() >= 4 * LEAST_BODY_CELLS;
            if clump.len() >= LEAST_BODY_CELLS && (is_whole || clump.iter().any(at_edge)) && has_moved(&clump) {
                clump.iter().for_each(|&cell| people[cell] = true);
            }
        }
        for clump in maps.clumps(&maps.cells_above(ARM, 0.45).collect::<Vec<_>>(), 4.0) {
            let is_joined =
                |cell: &usize| at_edge(cell) || maps.cells_near(maps.centre_of(*cell), 4.0).any(|near| people[near]);
            let is_joined = clump.iter().any(is_joined);
            // A sleeve may vanish against a dark floor, so a large hand counts without reaching the edge.
            let is_large =
                clump.iter().filter(|cell| is_thick(cell)).count() >= LEAST_ARM_CELLS * if is_joined { 1 } else { 8 };
            // What only shows along the edge is a player's body.
            let reaches_in = clump.iter().any(|&cell| depth(cell) > 0.11 * size.min_element());
            if (is_large || (is_joined && clump.len() >= LEAST_BODY_CELLS)) && has_moved(&clump) {
                clump.iter().for_each(|&cell| (mask[cell], people[cell]) = (is_large && reaches_in, true));
            }
        }
        let mut tips = fingertips::find(&maps);
        // Whatever ends at the picture's edge seems to end in fingers.
        tips.retain(|tip| !at_edge(&maps.cell_at(tip.at)));
        let people = People { window, cells: maps.cells, is_someone: people };
        let mut arms = Self { maps: Some(maps), mask, people, hands: Vec::new() };
        for tip in tips {
            let hand = arms.hand_at(&tip, is_from_the_edge);
            let is_same = |other: &DetectedHand| {
                hand.is_some_and(|hand| {
                    hand.shoulder.distance(other.shoulder) < 0.2 && hand.strength < 0.6 * other.strength
                })
            };
            if !arms.hands.iter().any(is_same) {
                arms.hands.extend(hand);
            }
        }
        Ok(arms)
    }

    pub fn is_empty(&self) -> bool {
        self.people.is_empty()
    }

    /// Points all over the arms.
    pub fn points(&self) -> impl Iterator<Item = Vec2> {
        let cells = (0..self.mask.len()).filter(|&cell| self.mask[cell]);
        cells.filter_map(|cell| self.maps.as_ref().map(|maps| maps.picture_from_view(maps.centre_of(cell))))
    }

    /// How much of the picture the arms hide, from 0 to 1.
    pub(crate) fn share(&self) -> f32 {
        self.mask.iter().filter(|&&is_arm| is_arm).count() as f32 / self.mask.len().max(1) as f32
    }

    /// Whether anyone's arm, head or body comes within reach of a point.
    pub fn hide(&self, at: Vec2, reach_px: f32) -> bool {
        self.people.hide(at, reach_px)
    }

    /// The direction to the shoulder of the arm that covers a point.
    pub fn to_shoulder(&self, at: Vec2) -> Option<Vec2> {
        let maps = self.maps.as_ref()?;
        let cell = maps.cell_at(maps.view_from_picture(at));
        self.mask[cell].then(|| direction(maps, cell).normalize_or_zero())
    }

    /// The front of a hand. Faint fingertips hop from finger to finger, so it is then taken on the hand's middle line.
    pub(crate) fn front_of(&self, hand: &DetectedHand) -> Vec2 {
        let Some(maps) = &self.maps else { return hand.fingertips };
        let tip = maps.view_from_picture(hand.fingertips);
        let (mut palm, mut along) = (tip + 0.8 * HAND_PX * hand.to_shoulder, hand.to_shoulder);
        for _ in 0..3 {
            let is_own = |&cell: &usize| self.mask[cell] && direction(maps, cell).normalize_or_zero().dot(along) > 0.7;
            let own = Vec::from_iter(maps.cells_near(palm, HAND_PX).filter(is_own));
            let offset = own.iter().map(|&cell| maps.centre_of(cell) - palm).sum::<Vec2>() / own.len().max(1) as f32;
            along = own.iter().map(|&cell| direction(maps, cell)).sum::<Vec2>().normalize_or(along);
            palm += offset.reject_from(along);
        }
        maps.picture_from_view((palm + (tip - palm).project_onto(along)).lerp(tip, hand.strength.powi(2)))
    }

    /// Walks up the arm, keeping to its owner's cells that point the same way, so that a crossing arm does not lead it astray.
    fn hand_at(&self, tip: &Fingertips, is_from_the_edge: bool) -> Option<DetectedHand> {
        let maps = self.maps.as_ref()?;
        maps.cells_near(tip.at, HAND_PX).find(|&cell| self.mask[cell])?;
        let is_own = |&cell: &usize| {
            self.mask[cell] && vector(maps, BEARING, cell).normalize_or_zero().dot(tip.bearing) > SAME_OWNER.cos()
        };
        let arm_near = |at: Vec2, reach: f32| maps.cells_near(at, reach).filter(is_own);
        // Fingers lie on their shoulder's side of the tips.
        let behind = |cell: usize| {
            direction(maps, cell)
                * direction(maps, cell).dot((maps.centre_of(cell) - tip.at).normalize_or_zero()).max(0.0).powi(4)
        };
        let to_shoulder = [HAND_PX, 3.0 * HAND_PX]
            .into_iter()
            .find_map(|reach| arm_near(tip.at, reach).map(behind).sum::<Vec2>().try_normalize())?;
        let (size, mut at, mut heading) = (size_of(&maps.view), tip.at + to_shoulder * 8.0, to_shoulder);
        let is_inside = |at: Vec2| at.min(size - at).min_element() > 0.0;
        let mut bearing = tip.bearing;
        for _ in 0..80 {
            if !is_inside(at + heading * 5.0) {
                break;
            }
            at += heading * 5.0;
            let (mut middle, mut along) = (Vec3::ZERO, heading);
            for cell in arm_near(at, 10.0).filter(|&cell| direction(maps, cell).normalize_or_zero().dot(heading) > 0.85)
            {
                middle += maps.centre_of(cell).extend(1.0);
                along += direction(maps, cell) * 0.02;
                bearing += vector(maps, BEARING, cell) * 0.01;
            }
            if middle.z > 4.0 {
                at += heading.perp() * 0.5 * heading.perp().dot(middle.truncate() / middle.z - at);
                heading = along.normalize_or(heading);
            }
        }
        // From above, an arm leaves the picture at its seat. One that is seen whole bends at the elbow.
        let beyond = (at + heading * 0.3 * size.min_element()) / size * 2.0 - 1.0;
        let shoulder = if is_from_the_edge { bearing.normalize() } else { beyond };
        Some(DetectedHand {
            fingertips: maps.picture_from_view(tip.at),
            to_shoulder,
            shoulder,
            bearing: shoulder,
            strength: tip.strength,
            ..DetectedHand::default()
        })
    }

    pub fn picture(&self, view: &RgbImage) -> RgbImage {
        let mut picture = view.clone();
        let Some(maps) = &self.maps else { return picture };
        for (x, y, pixel) in picture.enumerate_pixels_mut() {
            let cell = maps.cell_at(Vec2::new(x as f32, y as f32));
            if self.mask[cell] {
                pixel.0 = color::to_bytes((direction(maps, cell) / 2.0 + 0.5).extend(1.0));
            } else if self.people.is_someone[cell] {
                pixel.0 = [255, 255, 0];
            }
        }
        for hand in &self.hands {
            let ends = [maps.view_from_picture(hand.fingertips), (hand.shoulder + 1.0) / 2.0 * size_of(view)];
            super::overlay::path(&mut picture, &ends, 0.0, [255, 0, 0]);
        }
        picture
    }
}

fn direction(maps: &Maps, cell: usize) -> Vec2 {
    vector(maps, TO_SHOULDER, cell)
}

fn vector(maps: &Maps, plane: usize, cell: usize) -> Vec2 {
    Vec2::new(maps.value(plane, cell), maps.value(plane + 1, cell)) * 2.0 - 1.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arm_between_two_seats_is_in_doubt() {
        let seats = [12, 3].map(|hour| Seat::try_from(hour).unwrap());
        assert_eq!(seat_towards(Vec2::new(1.0, -0.2), &seats), Reading::Sure(seats[1]));
        assert!(!seat_towards(Vec2::new(1.0, -1.0), &seats).is_sure());
    }
}
