//! A network's last layer. Most of a picture is bare table, so the other planes are worked out and kept only where
//! a few of them say that something is there.

use std::ops::Range;

use anyhow::{Result, ensure};
use rten_simd::ops::{BitOps, FloatOps, NarrowSaturate, NumOps};
use rten_simd::{Isa, SimdOp};

use super::matrix::{Block, LANES, Matrices, ROWS};
use super::tiles::{Level, TILE};
use super::weights::ConvWeights;

/// A likelihood of about one in forty.
const PRESENT: f32 = -3.7;
const BLANK: f32 = -8.0;
/// Fixed point halves the largest buffer of all.
const STEPS: f32 = 512.0;

pub struct Head {
    layer: Matrices,
    planes: usize,
    /// The planes of presence alone, and how many they are.
    presence: Option<(Matrices, usize)>,
}

/// What one batch of tiles shows.
pub struct Part {
    cells: Vec<u32>,
    values: Vec<i16>,
}

/// One cell for every 2×2 pixels, with its planes side by side.
pub struct Logits {
    /// Those that are not blank, in order.
    cells: Vec<u32>,
    /// For each cell, where its values start. The first values are those of a blank.
    starts: Vec<u32>,
    values: Vec<i16>,
}

impl Head {
    pub fn new(weights: &ConvWeights, presence: &[usize]) -> Result<Self> {
        ensure!(presence.len() <= LANES, "it has too many planes of presence");
        let presence = Some((weights.pointwise(presence)?, presence.len())).filter(|(_, planes)| *planes > 0);
        Ok(Self { layer: weights.whole()?, planes: weights.bias.len(), presence })
    }

    pub fn read(&self, level: &Level, slots: Range<usize>, tiles: &[Block]) -> Part {
        let Matrices { inputs, outputs, .. } = self.layer;
        let (mut cells, mut kept) = (Vec::with_capacity(ROWS * slots.len()), Vec::with_capacity(tiles.len()));
        let mut logits = vec![Block::default(); outputs];
        for (place, tile) in slots.map_while(|slot| level.place(slot)).zip(tiles.chunks_exact(inputs)) {
            let (corner, width) = (place.as_usizevec2() * TILE, level.size.x as usize);
            let cell = |pixel: usize| ((corner.y + pixel / TILE) * width + corner.x + pixel % TILE) as u32;
            let Some((presence, planes)) = &self.presence else {
                cells.extend((0..ROWS).map(cell));
                continue;
            };
            presence.multiply(tile, ROWS, &mut logits);
            for (pixel, logits) in logits[0].rows.iter().enumerate() {
                if logits.0[..*planes].iter().any(|&logit| logit > PRESENT) {
                    let (group, row) = (cells.len() / ROWS * inputs, cells.len() % ROWS);
                    kept.resize_with(group + inputs, Block::default);
                    kept[group..].iter_mut().zip(tile).for_each(|(kept, block)| kept.rows[row] = block.rows[pixel]);
                    cells.push(cell(pixel));
                }
            }
        }
        // Each cell's padding is overwritten by the next cell.
        let mut values = vec![0; cells.len().next_multiple_of(ROWS) * self.planes + outputs * LANES];
        let groups = if self.presence.is_some() { &kept[..] } else { &tiles[..cells.len() / ROWS * inputs] };
        for (index, group) in groups.chunks_exact(inputs).enumerate() {
            self.layer.multiply(group, cells.len() - ROWS * index, &mut logits);
            Quantise { logits: &logits, planes: self.planes, out: &mut values[ROWS * index * self.planes..] }
                .dispatch();
        }
        values.truncate(cells.len() * self.planes);
        Part { cells, values }
    }

    pub fn gather(&self, parts: Vec<Part>, count: usize) -> Logits {
        let found: usize = parts.iter().map(|part| part.cells.len()).sum();
        let (mut starts, mut values) = (vec![0; count], Vec::with_capacity((found + 1) * self.planes));
        values.resize(self.planes, (BLANK * STEPS) as i16);
        for part in parts {
            for (&cell, start) in part.cells.iter().zip((values.len()..).step_by(self.planes)) {
                starts[cell as usize] = start as u32;
            }
            values.extend(part.values);
        }
        let mut logits = Logits { cells: Vec::with_capacity(found), starts, values };
        logits.list_cells();
        logits
    }
}

impl Logits {
    pub const STEPS: f32 = STEPS;

    fn list_cells(&mut self) {
        self.cells.clear();
        self.cells.extend((0..).zip(&self.starts).filter(|(_, start)| **start != 0).map(|(cell, _)| cell));
    }

    /// Takes in what was found in other cells of the same view.
    pub fn merge(&mut self, other: &Self) {
        for cell in other.cells() {
            self.starts[cell] = self.values.len() as u32 + other.starts[cell];
        }
        self.values.extend(&other.values);
        self.list_cells();
    }

    #[inline]
    pub fn get(&self, plane: usize, cell: usize) -> f32 {
        f32::from(self.values[self.starts[cell] as usize + plane]) * (1.0 / STEPS)
    }

    /// A cell's first planes, in steps of `1 / Self::STEPS`.
    #[inline]
    pub fn fixed(&self, cell: usize, planes: usize) -> &[i16] {
        &self.values[self.starts[cell] as usize..][..planes]
    }

    /// Those that are not blank.
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.cells.iter().map(|&cell| cell as usize)
    }
}

/// Rounds sixteen cells to fixed point.
struct Quantise<'a> {
    logits: &'a [Block],
    planes: usize,
    out: &'a mut [i16],
}

impl SimdOp for Quantise<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let (ops, pair) = (isa.f32(), isa.i16().len());
        for row in 0..ROWS {
            for (index, block) in self.logits.iter().enumerate() {
                let (values, mut rounded) = (&block.rows[row].0, [0; 2 * LANES]);
                for lane in (0..LANES).step_by(pair) {
                    let (low, high) = (ops.load(&values[lane..]), ops.load(&values[(lane + ops.len()) % LANES..]));
                    let low = ops.to_int_round(ops.mul(low, ops.splat(STEPS)));
                    let high = ops.to_int_round(ops.mul(high, ops.splat(STEPS)));
                    isa.i16().store(isa.i32().narrow_saturate(low, high), &mut rounded[lane..]);
                }
                self.out[row * self.planes + index * LANES..][..LANES].copy_from_slice(&rounded[..LANES]);
            }
        }
    }
}
