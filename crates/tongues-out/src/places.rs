//! Names for the pugs' places that last the whole game.

use std::collections::HashMap;

use base::seat::Seat;
use engine::tracking::Ruler;
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::grid::{self, Grid};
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

/// Where the pugs stood at the first roll. If that was not in rows, then rows and columns go by rank,
/// which still gives each of the twelve a name of its own.
#[derive(Debug, Default)]
pub struct Places {
    /// As the picture had them then. The names come from these.
    homes: Vec<Vec2>,
    /// Whether the homes are the cells of a grid, in its order.
    in_rows: bool,
    /// The pugs of the middle when they were last seen, and before play the grid that fits them best.
    standing: Vec<Vec2>,
    grid: Option<Grid>,
    /// Whether most pugs have jumped at once, as they do when the camera moves. Pugs that are put back askew do not.
    has_jumped: bool,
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
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    in_rows: bool,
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
    pub fn follow(&mut self, view: &View, begun: bool, ruler: Ruler) {
        let middle = || view.pugs.iter().filter(|&&(_, place, _)| place == Zone::Middle);
        let standing: Vec<_> = middle().map(|&(_, _, at)| at.round()).collect();
        let stayed = standing.iter().filter(|at| self.standing.iter().any(|was| was.distance(**at) < 2.0)).count();
        self.has_jumped |= 2 * stayed < standing.len();
        if !begun || !self.is_noted {
            self.has_jumped = false;
            self.stood.clear();
            if standing != self.standing || self.is_noted {
                self.settle_on(&standing, ruler);
            }
        } else if view.hands.is_empty()
            && std::mem::take(&mut self.has_jumped)
            && let Some(moved) = realigned(&self.now_at, &standing)
        {
            self.now_at = moved;
        }
        self.standing = standing;
        for &(pug, _, at) in middle() {
            if view.hands.is_empty() || !self.stood.contains_key(&pug) {
                self.stood.insert(pug, at);
            }
        }
    }

    /// A gap in the rows is a home too, so that a pug that is hidden there takes no neighbour's name.
    fn settle_on(&mut self, pugs: &[Vec2], ruler: Ruler) {
        const HOMES: usize = Spot::ROWS * Spot::COLUMNS;
        self.grid = Grid::among(&pugs.iter().map(|&at| ruler.on_table(at)).collect::<Vec<_>>());
        let grid = self.grid.as_ref().filter(|grid| grid.filled() == pugs.len().min(HOMES));
        self.homes = match grid {
            Some(grid) => {
                let home =
                    |cell: usize| grid.cells[cell].map_or(ruler.in_picture(grid.place(cell)).round(), |pug| pugs[pug]);
                (0..HOMES).map(home).collect()
            }
            None => {
                // There are only twelve names, and what lies furthest out is least likely to be a pug.
                let (mut homes, middle) = (pugs.to_vec(), pugs.iter().sum::<Vec2>() / pugs.len().max(1) as f32);
                homes.sort_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
                homes.truncate(HOMES);
                homes
            }
        };
        (self.now_at, self.in_rows, self.is_noted) = (self.homes.clone(), grid.is_some(), false);
    }

    pub(crate) fn grid(&self) -> Option<&Grid> {
        self.grid.as_ref()
    }

    pub(crate) fn positions(&self) -> &[Vec2] {
        &self.now_at
    }

    /// `None` if a call about this pug, or about none, has nothing to add to the journal.
    pub fn note(&self, pug: Option<PugId>) -> Option<Note> {
        let homes = self.homes.iter().filter(|_| !self.is_noted).map(|home| home.as_ivec2()).collect();
        let squeezed = pug.and_then(|pug| Some(Squeezed { pug: pug.0, home: self.home_of(*self.stood.get(&pug)?)? }));
        Some(Note { homes, in_rows: self.in_rows && !self.is_noted, squeezed }).filter(|note| *note != Note::default())
    }

    pub(crate) fn recall(&mut self, t: f64, note: Note) {
        if !note.homes.is_empty() {
            self.homes = note.homes.iter().map(|home| home.as_vec2()).collect();
            (self.now_at, self.in_rows, self.is_noted) = (self.homes.clone(), note.in_rows, true);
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

    /// The name of the pug that stands here.
    pub(crate) fn spot_of_standing(&self, pug: Vec2, seat: Seat) -> Option<Spot> {
        self.name(self.home_of(pug)?, seat)
    }

    pub(crate) fn home_under(&self, pug: Vec2) -> Option<Vec2> {
        self.home_of(pug).map(|home| self.now_at[home])
    }

    pub fn position(&self, spot: Spot, seat: Seat) -> Option<Vec2> {
        self.named(seat).into_iter().find(|&(named, _)| named == spot).map(|(_, home)| self.now_at[home])
    }

    /// The spots on which a pug still stands, in reading order.
    pub(crate) fn occupied(&self, view: &View, seat: Seat) -> Vec<Spot> {
        let middle = view.pugs.iter().filter(|&&(_, place, _)| place == Zone::Middle);
        let mut spots: Vec<_> = middle.filter_map(|&(_, _, at)| self.spot_of_standing(at, seat)).collect();
        spots.sort();
        spots.dedup();
        spots
    }

    fn home_at(&self, at: Vec2) -> Option<usize> {
        (0..self.now_at.len()).min_by(|&a, &b| self.now_at[a].distance(at).total_cmp(&self.now_at[b].distance(at)))
    }

    /// Of two pugs by one home, the nearer has it. In rows the other has the nearest that is left, and otherwise it
    /// has no name rather than a wrong one.
    fn home_of(&self, pug: Vec2) -> Option<usize> {
        let nearest = self.home_at(pug)?;
        // It is among those that stand, unless it has been taken since.
        let is_itself = |at: &Vec2| at.distance(pug) < 0.5 * pug.distance(self.now_at[nearest]).max(2.0);
        let pugs: Vec<_> = [pug].into_iter().chain(self.standing.iter().copied().filter(|at| !is_itself(at))).collect();
        let mut pairs: Vec<_> =
            (0..pugs.len()).flat_map(|pug| (0..self.now_at.len()).map(move |home| (pug, home))).collect();
        let apart = |&(pug, home): &(usize, usize)| pugs[pug].distance(self.now_at[home]);
        pairs.sort_by(|a, b| apart(a).total_cmp(&apart(b)));
        while let Some(&(other, taken)) = pairs.first().filter(|pair| pair.0 != 0) {
            pairs.retain(|&(pug, home)| pug != other && home != taken);
        }
        pairs.first().map(|pair| pair.1).filter(|&home| self.in_rows || home == nearest)
    }

    fn name(&self, home: usize, seat: Seat) -> Option<Spot> {
        self.named(seat).into_iter().find(|&(_, named)| named == home).map(|(spot, _)| spot)
    }

    /// Each with the index of its home.
    fn named(&self, seat: Seat) -> Vec<(Spot, usize)> {
        let seen: Vec<_> = self.homes.iter().map(|&at| seat.seen_from(at)).collect();
        if let Some(spots) = grid::spots(&seen).filter(|_| self.in_rows) {
            return spots.into_iter().zip(0..).collect();
        }
        let mut homes: Vec<_> = seen.into_iter().enumerate().collect();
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
