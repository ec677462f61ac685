//! Names for the pugs' places that last the whole game.

use std::collections::HashMap;

use glam::Vec2;
use serde::Serialize;

use super::observation::{Place, PugId, View};
use crate::seat::Seat;

/// A place in the middle: row 0 is nearest the listener, and column 0 is on their left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Spot {
    pub row: usize,
    pub column: usize,
}

impl Spot {
    pub const ROWS: usize = 3;
    pub const COLUMNS: usize = 4;
}

/// Where the pugs stood at the first roll. They stand at random, so rows and columns go by rank,
/// which gives each of the twelve a name of its own.
#[derive(Debug, Default)]
pub struct Places {
    homes: Vec<Vec2>,
    /// Where each pug last stood in the middle, since a squeezed pug is in a hand.
    stood: HashMap<PugId, Vec2>,
}

impl Places {
    /// Pugs may still be moved until play has `begun`.
    pub fn follow(&mut self, view: &View, begun: bool) {
        let middle = view.pugs.iter().filter(|&&(_, place, _)| place == Place::Middle);
        if !begun || self.homes.is_empty() {
            self.stood.clear();
            self.homes = middle.clone().map(|&(_, _, at)| at).collect();
        }
        for &(pug, _, at) in middle {
            if view.hands.is_empty() || !self.stood.contains_key(&pug) {
                self.stood.insert(pug, at);
            }
        }
    }

    pub fn spot_of(&self, pug: PugId, seat: Seat) -> Option<Spot> {
        self.spot_at(*self.stood.get(&pug)?, seat)
    }

    pub fn spot_at(&self, at: Vec2, seat: Seat) -> Option<Spot> {
        let nearest = self.named(seat).into_iter().min_by(|a, b| a.1.distance(at).total_cmp(&b.1.distance(at)));
        nearest.map(|(spot, _)| spot)
    }

    pub fn position(&self, spot: Spot, seat: Seat) -> Option<Vec2> {
        self.named(seat).into_iter().find(|&(named, _)| named == spot).map(|(_, at)| at)
    }

    /// The spots on which a pug still stands, in reading order.
    pub fn occupied(&self, view: &View, seat: Seat) -> Vec<Spot> {
        let middle = view.pugs.iter().filter(|&&(_, place, _)| place == Place::Middle);
        let mut spots: Vec<_> = middle.filter_map(|&(_, _, at)| self.spot_at(at, seat)).collect();
        spots.sort();
        spots.dedup();
        spots
    }

    fn named(&self, seat: Seat) -> Vec<(Spot, Vec2)> {
        let mut homes = self.homes.clone();
        homes.sort_by(|a, b| seat.seen_from(*a).y.total_cmp(&seat.seen_from(*b).y));
        let per_row = homes.len().div_ceil(Spot::ROWS).max(1);
        let mut named = Vec::new();
        for (row, homes) in homes.chunks_mut(per_row).enumerate() {
            homes.sort_by(|a, b| seat.seen_from(*a).x.total_cmp(&seat.seen_from(*b).x));
            let column = |rank: usize| (2 * rank + 1) * Spot::COLUMNS / (2 * homes.len());
            named.extend(homes.iter().enumerate().map(|(rank, &at)| (Spot { row, column: column(rank) }, at)));
        }
        named
    }
}
