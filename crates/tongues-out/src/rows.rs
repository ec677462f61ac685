//! Checks that the pugs stand in the rows whose names a player by ear is taught.

use engine::narrator::Bearings;
use glam::Vec2;

use crate::Spot;
use crate::grid::{self, Grid};
use crate::observation::View;

/// How long the pugs must be seen to stand one way before that is said.
const STEADY_S: f64 = 1.0;
/// A camera that cannot make out the rows must not hold the game up for ever.
const PATIENCE_S: f64 = 30.0;
/// A hand within this many hands of a pug may still be moving it.
const AT_WORK: f32 = 1.0;
/// With more pugs out of line than this, there are no rows to put right.
const MOST_ASTRAY: usize = 2;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Layout {
    #[default]
    Unseen,
    Miscounted {
        seen: usize,
        wanted: usize,
    },
    Scattered,
    /// The rows of four run away from the listener.
    Turned,
    /// A pug stands `near` one place, and belongs in the `gap`, which may be the same.
    Astray {
        near: Spot,
        gap: Spot,
    },
    Good,
    /// Nobody has acted on the advice, so the pugs are named as they stand.
    LetBe,
}

#[derive(Debug, Default)]
pub struct RowCheck {
    pub layout: Layout,
    /// How the pugs stand while no hand is at them, and since when.
    seen: Option<(Layout, f64)>,
}

impl RowCheck {
    /// `wanted` is how many pugs belong in the middle.
    pub fn follow(&mut self, t: f64, view: &View, grid: Option<&Grid>, wanted: usize, bearings: Bearings) {
        let pugs = view.middle();
        let is_at_work = |hand: Vec2| pugs.iter().any(|&pug| bearings.ruler.hands_between(hand, pug) < AT_WORK);
        if view.hands.iter().any(|hand| is_at_work(hand.fingertips)) {
            self.seen = None;
            return;
        }
        let layout = judged(&pugs, grid, wanted, bearings);
        let since_s = self.seen.filter(|seen| seen.0 == layout).map_or(t, |seen| seen.1);
        self.seen = Some((layout, since_s));
        if t - since_s > PATIENCE_S && layout != Layout::Good {
            self.layout = Layout::LetBe;
        } else if t - since_s >= STEADY_S && (self.layout != Layout::LetBe || layout == Layout::Good) {
            self.layout = layout;
        }
    }
}

fn judged(pugs: &[Vec2], grid: Option<&Grid>, wanted: usize, Bearings { seat, ruler }: Bearings) -> Layout {
    if wanted < grid::FEWEST_PUGS {
        return Layout::LetBe;
    } else if pugs.len() != wanted {
        return Layout::Miscounted { seen: pugs.len(), wanted };
    }
    let Some(grid) = grid.filter(|grid| grid.filled() + MOST_ASTRAY >= wanted) else { return Layout::Scattered };
    let cells = || 0..grid.cells.len();
    let places: Vec<_> = cells().map(|cell| seat.seen_from(ruler.in_picture(grid.place(cell)))).collect();
    let Some(spots) = grid::spots(&places) else { return Layout::Turned };
    let Some(stray) = (0..pugs.len()).find(|&pug| !grid.cells.contains(&Some(pug))) else { return Layout::Good };
    let apart = |cell: &usize| grid.place(*cell).distance(ruler.on_table(pugs[stray]));
    let nearer = |a: &usize, b: &usize| apart(a).total_cmp(&apart(b));
    match cells().min_by(nearer).zip(cells().filter(|&cell| grid.cells[cell].is_none()).min_by(nearer)) {
        Some((near, gap)) => Layout::Astray { near: spots[near], gap: spots[gap] },
        None => Layout::Scattered,
    }
}
