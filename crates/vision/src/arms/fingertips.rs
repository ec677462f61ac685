//! Fingertips, found by place and owner at once, so that two hands on one spot stay two.

use std::f32::consts::{PI, TAU};

use glam::Vec2;
use models::planes::arms::{OWNED_TIPS, OWNERS};

use crate::network::{Maps, Peak};

const FAINTEST: f32 = 0.12;
/// In the view's pixels. One owner's fingertips that are closer than this are of one hand.
const APART_PX: f32 = 7.0;

pub struct Fingertips {
    /// In the view's pixels.
    pub at: Vec2,
    pub bearing: Vec2,
    pub strength: f32,
}

/// The bearing that one of the `OWNED_TIPS` planes stands for.
pub fn owners_bearing(owner: usize) -> Vec2 {
    Vec2::from_angle((owner as f32 + 0.5) / OWNERS as f32 * TAU).rotate(Vec2::NEG_Y)
}

/// The strongest come first.
pub fn find(maps: &Maps) -> Vec<Fingertips> {
    let of_owner = |owner| {
        let peaks = maps.peaks(OWNED_TIPS + owner, FAINTEST / 2.0, APART_PX);
        peaks.into_iter().filter_map(move |peak| between_owners(maps, owner, peak))
    };
    let mut all: Vec<Fingertips> = (0..OWNERS).flat_map(of_owner).filter(|tip| tip.strength >= FAINTEST).collect();
    all.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    let mut kept: Vec<Fingertips> = Vec::new();
    for tip in all {
        let is_same = |other: &Fingertips| other.at.distance(tip.at) < APART_PX && other.bearing.dot(tip.bearing) > 0.6;
        if !kept.iter().any(is_same) {
            kept.push(tip);
        }
    }
    kept
}

/// A bearing is shared between neighbouring planes, in a bell whose sum is √π. `None` if a neighbour has more of it.
fn between_owners(maps: &Maps, owner: usize, peak: Peak) -> Option<Fingertips> {
    let near = [OWNERS - 1, 0, 1].map(|step| (owner + step) % OWNERS);
    let shares = near.map(|owner| maps.value_at(OWNED_TIPS + owner, peak.at));
    let bearing: Vec2 = near.iter().zip(shares).map(|(&owner, share)| owners_bearing(owner) * share).sum();
    let strength = (shares.iter().sum::<f32>() / PI.sqrt()).min(1.0);
    (shares[1] >= shares[0].max(shares[2])).then(|| Fingertips { at: peak.at, bearing: bearing.normalize(), strength })
}
