//! Whisper's encoder, run on a second or two in place of its thirty.
//!
//! Cut short, the model hears far worse: it leans on the silence that it always had after a short sound.
//! But that silence hardly depends on the sound, so it is worked out once and attended to ever after.

use anyhow::{Result, ensure};

use super::layers::{Attention, FeedForward, Linear, Memory, Norm, Padding, Reach};
use super::mel::Mel;
use super::weights::Weights;
use crate::hearing::matrix::Rows;
use crate::hearing::spectrum::HOP;

/// The steps of silence that are worked out afresh after each sound.
const FRESH_SILENCE: usize = 8;

pub struct Encoder {
    mel: Mel,
    convolutions: [Linear; 2],
    positions: Rows,
    layers: Vec<(Attention, FeedForward)>,
    norm: Norm,
    padding: Vec<Padding>,
}

impl Encoder {
    /// With its output for a whole window of silence.
    pub fn load(weights: &mut Weights) -> Result<(Self, Rows)> {
        let mut layers = Vec::new();
        while let name = format!("encoder.layers.{}", layers.len())
            && weights.has(&format!("{name}.fc1.weight"))
        {
            layers.push((Attention::load(weights, &format!("{name}.self_attn"))?, FeedForward::load(weights, &name)?));
        }
        let mut encoder = Self {
            mel: Mel::new(),
            convolutions: [Linear::load(weights, "encoder.conv1")?, Linear::load(weights, "encoder.conv2")?],
            positions: weights.read("encoder.embed_positions.weight")?,
            layers,
            norm: Norm::load(weights, "encoder.layer_norm")?,
            padding: Vec::new(),
        };
        let mut padding = Vec::new();
        let whole = encoder.run(&[], encoder.positions.count(), |memory| padding.push(Padding::new(memory)))?;
        encoder.padding = padding;
        Ok((encoder, whole))
    }

    /// A row for each fiftieth of a second.
    pub fn encode(&self, samples: &[f32]) -> Result<Rows> {
        let steps = samples.len() / (2 * HOP) + FRESH_SILENCE;
        ensure!(steps <= self.positions.count(), "the sound is too long for the speech model");
        self.run(samples, steps, |_| {})
    }

    fn run(&self, samples: &[f32], steps: usize, mut keep: impl FnMut(&Memory)) -> Result<Rows> {
        let [first, second] = &self.convolutions;
        // One step more, so that the last does not see an edge.
        let mel = self.mel.of(samples, 2 * steps + 2)?;
        let mut rows = second.activate(&in_threes(&first.activate(&in_threes(&mel, 1))?, 2))?;
        rows.values.truncate(steps * rows.width);
        rows.add(&self.positions);
        for (index, (attention, feed_forward)) in self.layers.iter().enumerate() {
            let normed = attention.norm.apply(&rows)?;
            let memory = attention.remember(&normed)?;
            rows.add(&attention.attend(&normed, &memory, self.padding.get(index).map_or(Reach::All, Reach::Padded))?);
            feed_forward.add_to(&mut rows)?;
            keep(&memory);
        }
        self.norm.apply(&rows)
    }
}

/// Every `stride`th row woven with its two neighbours, which makes a convolution a product.
fn in_threes(rows: &Rows, stride: usize) -> Rows {
    let edge = vec![0.0; rows.width];
    let padded = Rows { values: [&edge[..], &rows.values, &edge].concat(), width: rows.width };
    let mut woven = Rows::empty(3 * rows.width);
    for at in (0..rows.count()).step_by(stride) {
        let three = padded.row(at).iter().zip(padded.row(at + 1)).zip(padded.row(at + 2));
        woven.values.extend(three.flat_map(|((&before, &here), &after)| [before, here, after]));
    }
    woven
}
