//! Finds three rows of four among the pugs, whichever way they are turned.

use glam::{Mat2, Mat3, Vec2, Vec3};

use crate::Spot;

const CELLS: usize = Spot::ROWS * Spot::COLUMNS;
/// Fewer pugs fit some grid by chance.
pub const FEWEST_PUGS: usize = 8;
/// How far a pug may stand from its place, as a share of the distance to the next.
const SLACK: f32 = 0.36;
/// The sine of the least angle between rows and columns.
const SQUARE: f32 = 0.85;
/// Rows may be this many times further apart than columns, or the other way round.
const STRETCH: f32 = 3.0;

/// Its cells are numbered row by row, from any corner.
#[derive(Debug, Clone)]
pub struct Grid {
    corner: Vec2,
    /// To the next column, and to the next row.
    axes: Mat2,
    /// The index of each cell's pug.
    pub cells: [Option<usize>; CELLS],
    misfit: f32,
}

impl Grid {
    /// The one that has most of these pugs in its cells.
    pub fn among(pugs: &[Vec2]) -> Option<Self> {
        if !(FEWEST_PUGS..=2 * CELLS).contains(&pugs.len()) {
            return None;
        }
        // Each guess takes one pug for a corner, one for the end of its row and one for the end of its column, or
        // for the place before an end that is empty.
        let steps = |corner: Vec2, most: usize| {
            pugs.iter().flat_map(move |&end| [most - 1, most - 2].map(|steps| (end - corner) / steps as f32))
        };
        let guesses = pugs.iter().flat_map(|&corner| {
            steps(corner, Spot::COLUMNS).flat_map(move |across| {
                steps(corner, Spot::ROWS)
                    .filter_map(move |along| Self::at(corner, Mat2::from_cols(across, along), pugs))
            })
        });
        let best = guesses.min_by(|a, b| a.misfit.total_cmp(&b.misfit))?;
        Some(best.refined(pugs).filter(|refined| refined.misfit < best.misfit).unwrap_or(best))
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().flatten().count()
    }

    pub fn place(&self, cell: usize) -> Vec2 {
        self.corner + self.axes * coordinates(cell)
    }

    fn at(corner: Vec2, axes: Mat2, pugs: &[Vec2]) -> Option<Self> {
        let (across, along) = (axes.x_axis.length(), axes.y_axis.length());
        if axes.determinant().abs() <= SQUARE * across * along || across.max(along) > STRETCH * across.min(along) {
            return None;
        }
        let (inverse, mut cells, mut errors) = (axes.inverse(), [None; CELLS], [SLACK; CELLS]);
        for (pug, &at) in pugs.iter().enumerate() {
            let own = inverse * (at - corner);
            let nearest = own.round().clamp(Vec2::ZERO, coordinates(CELLS - 1));
            let cell = nearest.y as usize * Spot::COLUMNS + nearest.x as usize;
            if own.distance(nearest) < errors[cell] {
                (cells[cell], errors[cell]) = (Some(pug), own.distance(nearest));
            }
        }
        let empty = cells.iter().filter(|cell| cell.is_none()).count() as f32;
        Some(Self { corner, axes, cells, misfit: empty + errors.iter().sum::<f32>() })
    }

    /// By least squares, since the three pugs of a guess stand no straighter than the rest.
    fn refined(&self, pugs: &[Vec2]) -> Option<Self> {
        let (mut normal, mut xs, mut ys) = (Mat3::ZERO, Vec3::ZERO, Vec3::ZERO);
        for (cell, pug) in self.cells.iter().enumerate().filter_map(|(cell, pug)| Some((cell, pugs[(*pug)?]))) {
            let row = coordinates(cell).extend(1.0);
            normal += Mat3::from_cols(row * row.x, row * row.y, row);
            (xs, ys) = (xs + row * pug.x, ys + row * pug.y);
        }
        let inverse = (normal.determinant().abs() > 0.5).then(|| normal.inverse())?;
        let (x, y) = (inverse * xs, inverse * ys);
        Self::at(Vec2::new(x.z, y.z), Mat2::from_cols(Vec2::new(x.x, y.x), Vec2::new(x.y, y.y)), pugs)
    }
}

fn coordinates(cell: usize) -> Vec2 {
    Vec2::new((cell % Spot::COLUMNS) as f32, (cell / Spot::COLUMNS) as f32)
}

/// The name of each of a grid's places, given as a player sees them, if its rows of four run across that player.
pub fn spots(places: &[Vec2]) -> Option<Vec<Spot>> {
    let last_row = CELLS - Spot::COLUMNS;
    let [first, row_end, column_end, last] = [0, Spot::COLUMNS - 1, last_row, CELLS - 1].map(|cell| places.get(cell));
    let (first, row_end, column_end, last) = (*first?, *row_end?, *column_end?, *last?);
    let (across, along) = (row_end - first + last - column_end, column_end - first + last - row_end);
    let counted = |index: usize, of: usize, is_in_order: bool| if is_in_order { index } else { of - 1 - index };
    let spot = |cell| Spot {
        row: counted(cell / Spot::COLUMNS, Spot::ROWS, along.y > 0.0),
        column: counted(cell % Spot::COLUMNS, Spot::COLUMNS, across.x > 0.0),
    };
    (across.normalize_or_zero().x.abs() > along.normalize_or_zero().x.abs()).then(|| (0..CELLS).map(spot).collect())
}
