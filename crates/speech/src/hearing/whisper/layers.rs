//! The parts that Whisper's encoder and decoder are both made of.

use anyhow::{Result, ensure};
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_vecmath::{Gelu, Normalize, NormalizeOptions, Softmax, Sum, SumSquareSub};

use super::weights::Weights;
use crate::hearing::matrix::{Packed, Rows, product};

/// In every size of Whisper.
const HEAD_WIDTH: usize = 64;

pub struct Linear {
    weight: Packed,
    bias: Option<Vec<f32>>,
}

impl Linear {
    pub fn load(weights: &mut Weights, name: &str) -> Result<Self> {
        let bias = format!("{name}.bias");
        Ok(Self {
            weight: Packed::new(weights.read(&format!("{name}.weight"))?.view().transposed()),
            bias: weights.has(&bias).then(|| weights.read(&bias)).transpose()?.map(|bias| bias.values),
        })
    }

    pub fn apply(&self, rows: &Rows) -> Result<Rows> {
        self.weight.after(rows.view(), self.bias.as_deref())
    }

    pub fn activate(&self, rows: &Rows) -> Result<Rows> {
        let mut rows = self.apply(rows)?;
        Gelu {}.map_mut(&mut rows.values);
        Ok(rows)
    }
}

pub struct Norm {
    scale: Vec<f32>,
    bias: Vec<f32>,
}

impl Norm {
    pub fn load(weights: &mut Weights, name: &str) -> Result<Self> {
        let mut read = |part| weights.read(&format!("{name}.{part}")).map(|rows| rows.values);
        Ok(Self { scale: read("weight")?, bias: read("bias")? })
    }

    pub fn apply(&self, rows: &Rows) -> Result<Rows> {
        ensure!([self.scale.len(), self.bias.len()] == [rows.width; 2], "the speech model's widths differ");
        let mut rows = rows.clone();
        for row in rows.iter_mut() {
            let mean = Sum::new(row).dispatch() / row.len() as f32;
            let variance = SumSquareSub::new(row, mean).dispatch() / row.len() as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: (variance + 1e-5).sqrt().recip(),
                element_scale: Some(&self.scale),
                bias: 0.0,
                element_bias: Some(&self.bias),
            };
            Normalize::new_mut(row, options).dispatch();
        }
        Ok(rows)
    }
}

pub struct FeedForward {
    norm: Norm,
    widen: Linear,
    narrow: Linear,
}

impl FeedForward {
    pub fn load(weights: &mut Weights, layer: &str) -> Result<Self> {
        Ok(Self {
            norm: Norm::load(weights, &format!("{layer}.final_layer_norm"))?,
            widen: Linear::load(weights, &format!("{layer}.fc1"))?,
            narrow: Linear::load(weights, &format!("{layer}.fc2"))?,
        })
    }

    pub fn add_to(&self, rows: &mut Rows) -> Result<()> {
        let more = self.narrow.apply(&self.widen.activate(&self.norm.apply(rows)?)?)?;
        rows.add(&more);
        Ok(())
    }
}

/// What can be attended to.
pub struct Memory {
    pub keys: Rows,
    pub values: Rows,
}

/// The memory of a whole window of thirty seconds of silence, head by head.
pub struct Padding(Vec<[Packed; 2]>);

impl Padding {
    pub fn new(memory: &Memory) -> Self {
        let pack = |head: std::ops::Range<usize>| {
            [Packed::new(memory.keys.columns(head.clone()).transposed()), Packed::new(memory.values.columns(head))]
        };
        Self(heads(memory.keys.width).map(pack).collect())
    }
}

/// What a row attends to.
#[derive(Clone, Copy)]
pub enum Reach<'a> {
    All,
    /// The memory, which takes the place of the padding's first rows, and the rest of the padding.
    Padded(&'a Padding),
    /// Only where this is 0, and not where it is minus infinity.
    Masked(&'a Rows),
}

pub struct Attention {
    pub norm: Norm,
    query: Linear,
    key: Linear,
    value: Linear,
    out: Linear,
}

impl Attention {
    pub fn load(weights: &mut Weights, name: &str) -> Result<Self> {
        let norm = Norm::load(weights, &format!("{name}_layer_norm"))?;
        let mut linear = |part| Linear::load(weights, &format!("{name}.{part}_proj"));
        Ok(Self { norm, query: linear("q")?, key: linear("k")?, value: linear("v")?, out: linear("out")? })
    }

    pub fn remember(&self, rows: &Rows) -> Result<Memory> {
        Ok(Memory { keys: self.key.apply(rows)?, values: self.value.apply(rows)? })
    }

    pub fn attend(&self, normed: &Rows, memory: &Memory, reach: Reach) -> Result<Rows> {
        let mut queries = self.query.apply(normed)?;
        queries.values.iter_mut().for_each(|value| *value *= (HEAD_WIDTH as f32).sqrt().recip());
        let mut found = queries.clone();
        for (index, head) in heads(queries.width).enumerate() {
            let queries = queries.columns(head.clone());
            let mut shares = product(queries, memory.keys.columns(head.clone()).transposed())?;
            let mut from_padding = None;
            match reach {
                Reach::Padded(padding) => {
                    let [keys, values] = &padding.0[index];
                    let mut all = keys.after(queries, None)?;
                    for (all, own) in all.iter_mut().zip(shares.iter_mut()) {
                        all[..own.len()].copy_from_slice(own);
                        Softmax::new_mut(all).dispatch();
                        own.copy_from_slice(&all[..own.len()]);
                        all[..own.len()].fill(0.0);
                    }
                    from_padding = Some(values.after(all.view(), None)?);
                }
                Reach::Masked(mask) => {
                    shares.add(mask);
                    softmax(&mut shares);
                }
                Reach::All => softmax(&mut shares),
            }
            let mut mixed = product(shares.view(), memory.values.columns(head.clone()))?;
            from_padding.iter().for_each(|more| mixed.add(more));
            found.iter_mut().zip(mixed.iter_mut()).for_each(|(row, part)| row[head.clone()].copy_from_slice(part));
        }
        self.out.apply(&found)
    }
}

fn softmax(rows: &mut Rows) {
    for row in rows.iter_mut() {
        Softmax::new_mut(row).dispatch();
    }
}

fn heads(width: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    (0..width / HEAD_WIDTH).map(|head| head * HEAD_WIDTH..(head + 1) * HEAD_WIDTH)
}
