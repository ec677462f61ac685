//! The outline of a flat piece with one point marked on it, and the ways in which it may be lying.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

/// A piece fills about this many squares.
const SQUARES: f32 = 140.0;
const MOST_SIDE: usize = 64;
const TURNS: u8 = 32;
/// It is tried this many squares to each side of where it seems to be, since a part may be hidden.
const SHIFT: i32 = 5;
const SHIFTS: usize = 2 * SHIFT as usize + 1;
/// With less of it in sight, its middle may be further off than that.
const LEAST_SHOWN: f32 = 0.45;
/// A pose in which all of the piece fits is this much likelier than one in which none does, as a log.
const SHARPNESS: f32 = 30.0;
/// What fits worse than this is another shape: the piece may be standing, or is not the one that was shown.
const MOST_MISFIT: f32 = 0.35;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Silhouette {
    /// The side of one square.
    pub square: f32,
    /// `#` is a square of the piece.
    rows: Vec<String>,
    /// In squares, from the first of the first row.
    mark: Vec2,
}

impl Silhouette {
    /// From the `area` of a piece and whether it `covers` each point. Positions are from its middle.
    pub fn of(area: f32, covers: impl Fn(Vec2) -> bool, mark: Vec2) -> Option<Self> {
        let (square, half) = ((area / SQUARES).sqrt(), MOST_SIDE as i32 / 2);
        let all = (-half..half).flat_map(|y| (-half..half).map(move |x| IVec2::new(x, y)));
        let filled: Vec<IVec2> = all.filter(|at| covers(at.as_vec2() * square)).collect();
        let (low, high) = (filled.iter().copied().reduce(IVec2::min)?, filled.iter().copied().reduce(IVec2::max)?);
        let row = |y| (low.x..=high.x).map(|x| if filled.contains(&IVec2::new(x, y)) { '#' } else { '.' }).collect();
        Some(Self { square, rows: (low.y..=high.y).map(row).collect(), mark: mark / square - low.as_vec2() })
    }

    pub fn is_sound(&self) -> bool {
        let fits = self.rows.len() <= MOST_SIDE && self.rows.iter().all(|row| row.len() <= MOST_SIDE);
        fits && self.filled().count() > 0 && self.mark.abs().cmplt(Vec2::splat(2.0 * MOST_SIDE as f32)).all()
    }

    fn filled(&self) -> impl Iterator<Item = Vec2> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| Vec2::new(x as f32, y as f32)))
    }

    /// Where the mark may be, and how likely each place is. The piece may have been turned round and over.
    /// `seen` is 1 at a point where it shows, 0 where it could be hidden, and less where it plainly is not.
    /// Positions are from the middle of what shows. Empty if that is too little, or does not fit.
    pub fn marks(&self, seen: impl Fn(Vec2) -> f32) -> Vec<(Vec2, f32)> {
        let count = self.filled().count() as f32;
        let middle = self.filled().sum::<Vec2>() / count;
        let points: Vec<Vec2> = self.filled().map(|at| at - middle).collect();
        let reach = points.iter().map(|at| at.length()).fold(0.0, f32::max).ceil() as i32 + SHIFT;
        let side = 2 * reach + 1;
        let place = |index: i32, side: i32| (IVec2::new(index % side, index / side) - side / 2).as_vec2();
        let grid: Vec<f32> = (0..side * side).map(|index| seen(place(index, side) * self.square) / count).collect();

        let mut poses: Vec<(Vec2, f32)> = Vec::new();
        for (turn, over) in (0..TURNS).flat_map(|turn| [(turn, 1.0), (turn, -1.0)]) {
            let turn = Vec2::from_angle(TAU * f32::from(turn) / f32::from(TURNS));
            let (laid, mut fits) = (|at: Vec2| turn.rotate(at * Vec2::new(1.0, over)), [[0.0; SHIFTS]; SHIFTS]);
            for corner in points.iter().map(|&at| laid(at).round().as_ivec2() + reach - SHIFT) {
                for (y, fits) in (corner.y..).zip(&mut fits) {
                    let row = &grid[(y * side + corner.x) as usize..][..SHIFTS];
                    fits.iter_mut().zip(row).for_each(|(fit, seen)| *fit += seen);
                }
            }
            let mark = |shift: i32| (laid(self.mark - middle) + place(shift, SHIFTS as i32)) * self.square;
            poses.extend((0..).zip(fits.as_flattened()).map(|(shift, &fit)| (mark(shift), fit)));
        }
        let best = poses.iter().map(|pose| pose.1).fold(f32::MIN, f32::max);
        let shown: f32 = grid.iter().map(|seen| seen.max(0.0)).sum();
        let fits = shown > LEAST_SHOWN && shown - best < MOST_MISFIT;
        poses.retain(|pose| fits && SHARPNESS * (best - pose.1) < 7.0);
        poses.iter_mut().for_each(|pose| pose.1 = (SHARPNESS * (pose.1 - best)).exp());
        let all: f32 = poses.iter().map(|pose| pose.1).sum();
        poses.into_iter().map(|(mark, weight)| (mark, weight / all)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOE: Vec2 = Vec2::new(13.0, 9.0);

    /// A boot, about its middle.
    fn is_boot(at: Vec2) -> bool {
        let within = |low: [f32; 2], high: [f32; 2]| at.clamp(low.into(), high.into()) == at;
        within([-7.0, -19.0], [2.0, 13.0]) || within([-7.0, 5.0], [14.0, 13.0])
    }

    fn chance_at(place: Vec2, seen: impl Fn(Vec2) -> f32) -> f32 {
        let marks = Silhouette::of(384.0, is_boot, TOE).unwrap().marks(seen);
        marks.iter().filter(|mark| mark.0.distance(place) < 4.0).map(|mark| mark.1).sum()
    }

    #[test]
    fn the_mark_is_found_however_the_piece_lies_and_also_where_that_part_is_hidden() {
        for (angle, over) in [(0.0, 1.0), (0.9, -1.0), (2.3, 1.0), (4.4, -1.0)] {
            let (turn, flip) = (Vec2::from_angle(angle), Vec2::new(1.0, over));
            let toe = turn.rotate(TOE * flip);
            let seen = |at: Vec2| if is_boot(Vec2::from_angle(-angle).rotate(at) * flip) { 1.0 } else { -1.0 };
            assert!(chance_at(toe, seen) > 0.95, "{angle}");
            assert!(chance_at(toe, |at| if at.distance(toe) < 8.0 { 0.0 } else { seen(at) }) > 0.8, "{angle}");
        }
    }

    #[test]
    fn another_shape_has_no_mark_and_nor_has_a_glimpse() {
        let glimpse = |at: Vec2| f32::from(at.length() < 5.0);
        assert_eq!(Silhouette::of(384.0, is_boot, TOE).unwrap().marks(glimpse), []);
        let marks = Silhouette::of(384.0, is_boot, TOE).unwrap().marks(|at| (11.0 - at.length()).signum());
        assert_eq!(marks, []);
    }
}
