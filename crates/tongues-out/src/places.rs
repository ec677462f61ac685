//! Names for the pugs' places that last the whole game.

use std::collections::HashMap;

use base::seat::Seat;
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::observation::{PugId, View, Zone};

/// A place in the middle: row 0 is nearest the listener, and column 0 is on their left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Spot {
    pub row: usize,
    pub column: usize,
}

impl Spot {
    pub(crate) const ROWS: usize = 3;
    pub(crate) const COLUMNS: usize = 4;
}

/// Where the pugs stood at the first roll. They stand at random, so rows and columns go by rank,
/// which gives each of the twelve a name of its own.
#[derive(Debug, Default)]
pub struct Places {
    /// As the picture had them then. The names come from these.
    homes: Vec<Vec2>,
    /// Whether the journal has the homes, which then change no more.
    is_noted: bool,
    /// The homes as the picture has them now, which differs once the camera has been moved.
    now_at: Vec<Vec2>,
    /// Where each pug last stood in the middle, since a squeezed pug is in a hand.
    stood: HashMap<PugId, Vec2>,
    /// The time of each squeeze. A pug's number lasts only until the match is resumed.
    squeezes: Vec<(f64, Squeezed)>,
}

/// What the journal keeps with a call.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Note {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    homes: Vec<IVec2>,
    #[serde(flatten)]
    squeezed: Option<Squeezed>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Squeezed {
    pug: u32,
    /// An index into the homes.
    home: usize,
}

impl Places {
    /// Pugs may still be moved until play has `begun`.
    pub fn follow(&mut self, view: &View, begun: bool) {
        let middle = || view.pugs.iter().filter(|&&(_, place, _)| place == Zone::Middle);
        let standing: Vec<_> = middle().map(|&(_, _, at)| at.round()).collect();
        if !begun || !self.is_noted {
            self.stood.clear();
            (self.homes, self.now_at, self.is_noted) = (standing.clone(), standing, false);
        } else if view.hands.is_empty()
            && let Some(moved) = realigned(&self.now_at, &standing)
        {
            self.now_at = moved;
        }
        for &(pug, _, at) in middle() {
            if view.hands.is_empty() || !self.stood.contains_key(&pug) {
                self.stood.insert(pug, at);
            }
        }
    }

    /// `None` if a call about this pug, or about none, has nothing to add to the journal.
    pub fn note(&self, pug: Option<PugId>) -> Option<Note> {
        let homes = self.homes.iter().filter(|_| !self.is_noted).map(|home| home.as_ivec2()).collect();
        let squeezed = pug.and_then(|pug| Some(Squeezed { pug: pug.0, home: self.home_at(*self.stood.get(&pug)?)? }));
        Some(Note { homes, squeezed }).filter(|note| *note != Note::default())
    }

    pub(crate) fn recall(&mut self, t: f64, note: Note) {
        if !note.homes.is_empty() {
            self.homes = note.homes.iter().map(|home| home.as_vec2()).collect();
            (self.now_at, self.is_noted) = (self.homes.clone(), true);
        }
        self.squeezes.extend(note.squeezed.map(|squeezed| (t, squeezed)));
    }

    /// Where the pug stood that was squeezed in the call made at `t`.
    pub(crate) fn spot_of(&self, pug: PugId, t: f64, seat: Seat) -> Option<Spot> {
        let (_, squeezed) = self.squeezes.iter().rfind(|(at_s, squeezed)| *at_s == t && squeezed.pug == pug.0)?;
        self.name(squeezed.home, seat)
    }

    pub(crate) fn spot_at(&self, at: Vec2, seat: Seat) -> Option<Spot> {
        self.name(self.home_at(at)?, seat)
    }

    pub fn position(&self, spot: Spot, seat: Seat) -> Option<Vec2> {
        self.named(seat).into_iter().find(|&(named, _)| named == spot).map(|(_, home)| self.now_at[home])
    }

    /// The spots on which a pug still stands, in reading order.
    pub(crate) fn occupied(&self, view: &View, seat: Seat) -> Vec<Spot> {
        let middle = view.pugs.iter().filter(|&&(_, place, _)| place == Zone::Middle);
        let mut spots: Vec<_> = middle.filter_map(|&(_, _, at)| self.spot_at(at, seat)).collect();
        spots.sort();
        spots.dedup();
        spots
    }

    fn home_at(&self, at: Vec2) -> Option<usize> {
        (0..self.now_at.len()).min_by(|&a, &b| self.now_at[a].distance(at).total_cmp(&self.now_at[b].distance(at)))
    }

    fn name(&self, home: usize, seat: Seat) -> Option<Spot> {
        self.named(seat).into_iter().find(|&(_, named)| named == home).map(|(spot, _)| spot)
    }

    /// Each with the index of its home.
    fn named(&self, seat: Seat) -> Vec<(Spot, usize)> {
        let mut homes: Vec<_> = self.homes.iter().map(|&at| seat.seen_from(at)).enumerate().collect();
        homes.sort_by(|a, b| a.1.y.total_cmp(&b.1.y));
        let per_row = homes.len().div_ceil(Spot::ROWS).max(1);
        let mut named = Vec::new();
        for (row, homes) in homes.chunks_mut(per_row).enumerate() {
            homes.sort_by(|a, b| a.1.x.total_cmp(&b.1.x));
            let column = |rank: usize| (2 * rank + 1) * Spot::COLUMNS / (2 * homes.len());
            named.extend(homes.iter().enumerate().map(|(rank, &(home, _))| (Spot { row, column: column(rank) }, home)));
        }
        named
    }
}

/// Where the homes are now, if most pugs have left them and one shift, turn and zoom of the camera explains it.
fn realigned(homes: &[Vec2], pugs: &[Vec2]) -> Option<Vec<Vec2>> {
    /// Fewer would fit some homes by chance.
    const FEWEST_PUGS: usize = 4;
    /// How far a pug may be put down from its home, as a share of the distance between homes.
    const SLACK: f32 = 0.4;
    /// Rows of pugs look alike when turned round, so the smaller turn is preferred.
    const COST_A_HALF_TURN: f32 = 0.3;

    let nearest = |to: Vec2, among: &[Vec2]| among.iter().map(|at| at.distance(to)).fold(f32::MAX, f32::min);
    let misfit = |homes: &[Vec2], spacing: f32| {
        pugs.iter().map(|&pug| (nearest(pug, homes) / spacing / SLACK).min(1.0)).sum::<f32>() / pugs.len() as f32
    };
    let others = |index: usize| [&homes[..index], &homes[index + 1..]].concat();
    let spacing = (0..homes.len()).map(|index| nearest(homes[index], &others(index))).sum::<f32>() / homes.len() as f32;
    if pugs.len() < FEWEST_PUGS || homes.len() < pugs.len() || misfit(homes, spacing) < 0.75 {
        return None;
    }
    // Each guess lays two homes on two pugs that stand far apart.
    let farthest = |from: Vec2| pugs.iter().copied().max_by(|a, b| a.distance(from).total_cmp(&b.distance(from)));
    let anchors = pugs.iter().take(3).filter_map(|&pug| Some((pug, farthest(pug)?)));
    let pairs = || homes.iter().flat_map(|&one| homes.iter().map(move |&other| (one, other))).filter(|(a, b)| a != b);
    let guesses = anchors.flat_map(|(pug, far_pug)| {
        pairs().map(move |(home, far_home)| {
            let (was, is) = (far_home - home, far_pug - pug);
            let turn = Vec2::new(was.dot(is), was.perp_dot(is)) / was.length_squared();
            let moved: Vec<_> = homes.iter().map(|&at| pug + turn.rotate(at - home)).collect();
            let misfit = misfit(&moved, spacing * turn.length());
            (misfit + COST_A_HALF_TURN * turn.to_angle().abs() / std::f32::consts::PI, misfit, moved)
        })
    });
    guesses.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(_, misfit, _)| misfit < 0.3).map(|(_, _, moved)| moved)
}
