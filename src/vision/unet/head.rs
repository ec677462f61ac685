//! A network's last layer. Most of a picture is bare table, so the other planes are worked out and kept only where
//! a few of them say that something is there.

use rten_simd::SimdOp;

use super::convolution::Convolution;
use super::floats::Floats;
use super::kernels::{LANES, Quantise};

/// A likelihood of about one in forty.
const PRESENT: f32 = -3.7;
const BLANK: f32 = -8.0;
/// Fixed point halves the largest buffer of all.
const STEPS: f32 = 512.0;

pub struct Head {
    layer: Convolution,
    /// The planes of presence alone.
    presence: Option<Convolution>,
}

/// Takes in the rows of one stripe.
pub struct Reader<'a> {
    head: &'a Head,
    features: Floats,
    exact: Floats,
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
    pub fn new(layer: Convolution, presence: &[usize]) -> Self {
        Self { presence: (!presence.is_empty()).then(|| layer.only(presence)), layer }
    }

    /// `width` is even.
    pub fn reader(&self, width: usize) -> Reader<'_> {
        let [features, exact] = [self.layer.inputs, self.layer.outputs()].map(|count| Floats::zeros(width * count));
        Reader { head: self, features, exact, cells: Vec::new(), values: Vec::new() }
    }
}

impl Reader<'_> {
    pub fn read(&mut self, y: usize, row: &[f32]) {
        let Head { layer, presence } = self.head;
        let (width, before) = (row.len() / layer.inputs, self.cells.len());
        let features = if let Some(presence) = presence {
            let logits = &mut self.exact[..width * presence.outputs()];
            presence.fill_row(logits, &[row], f32::MIN);
            let cells = logits.chunks_exact(presence.outputs()).zip(row.chunks_exact(layer.inputs)).enumerate();
            let present =
                cells.filter(|(_, (logits, _))| logits[..presence.planes].iter().any(|&logit| logit > PRESENT));
            for ((x, (_, features)), kept) in present.zip(self.features.chunks_exact_mut(layer.inputs)) {
                kept.copy_from_slice(features);
                self.cells.push((y * width + x) as u32);
            }
            &self.features
        } else {
            self.cells.extend((y * width..(y + 1) * width).map(|cell| cell as u32));
            row
        };
        let (start, count) = (self.values.len(), (self.cells.len() - before) * layer.outputs());
        layer.fill_row(&mut self.exact[..count], &[features], f32::MIN);
        self.values.resize(start + count.next_multiple_of(2 * LANES), 0);
        Quantise { values: &self.exact, steps: STEPS, out: &mut self.values[start..] }.dispatch();
        self.values.truncate(start + count);
    }
}

impl Logits {
    /// `stripes` are in order, and not empty.
    pub(super) fn gather(stripes: &[Reader], count: usize) -> Self {
        let (per_cell, padded) = (stripes[0].head.layer.planes, stripes[0].head.layer.outputs());
        let cells: Vec<u32> = stripes.iter().flat_map(|stripe| &stripe.cells).copied().collect();
        let (mut starts, mut values) = (vec![0; count], Vec::with_capacity((cells.len() + 1) * per_cell));
        values.resize(per_cell, (BLANK * STEPS) as i16);
        for cell in stripes.iter().flat_map(|stripe| stripe.values.chunks_exact(padded)) {
            values.extend_from_slice(&cell[..per_cell]);
        }
        cells.iter().zip(1..).for_each(|(&cell, place)| starts[cell as usize] = place * per_cell as u32);
        Self { cells, starts, values }
    }

    pub fn get(&self, plane: usize, cell: usize) -> f32 {
        f32::from(self.values[self.starts[cell] as usize + plane]) * (1.0 / STEPS)
    }

    /// Those that are not blank.
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.cells.iter().map(|&cell| cell as usize)
    }
}
