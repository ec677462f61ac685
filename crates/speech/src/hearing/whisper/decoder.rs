//! Whisper's decoder, which follows several texts at once as branches of a tree.

use std::iter::successors;

use anyhow::{Result, ensure};
use rten_simd::SimdOp;
use rten_vecmath::LogSoftmax;

use super::layers::{Attention, FeedForward, Memory, Norm, Padding, Reach};
use super::tokens::{self, Token};
use super::weights::Weights;
use crate::hearing::matrix::{Rows, product};

pub struct Decoder {
    embeddings: Rows,
    positions: Rows,
    layers: Vec<Layer>,
    norm: Norm,
}

struct Layer {
    on_text: Attention,
    on_sound: Attention,
    padding: Padding,
    feed_forward: FeedForward,
}

/// A token, and the number of the node that it follows.
#[derive(Clone, Copy, PartialEq)]
struct Node {
    after: Option<usize>,
    token: Token,
}

/// The texts that have been tried on one sound.
pub struct Tree<'a> {
    decoder: &'a Decoder,
    nodes: Vec<Node>,
    /// For each layer, of the sound and of the nodes that have been run.
    memories: Vec<(Memory, Memory)>,
    /// For each node that has been run, the chances of what follows, if they were asked for.
    chances: Vec<Vec<f32>>,
}

impl Decoder {
    /// `whole_window` is the encoder's, for thirty seconds of silence.
    pub fn load(weights: &mut Weights, whole_window: &Rows) -> Result<Self> {
        let mut layers = Vec::new();
        while let name = format!("decoder.layers.{}", layers.len())
            && weights.has(&format!("{name}.fc1.weight"))
        {
            let on_sound = Attention::load(weights, &format!("{name}.encoder_attn"))?;
            layers.push(Layer {
                on_text: Attention::load(weights, &format!("{name}.self_attn"))?,
                padding: Padding::new(&on_sound.remember(whole_window)?),
                on_sound,
                feed_forward: FeedForward::load(weights, &name)?,
            });
        }
        let embeddings = weights.read("decoder.embed_tokens.weight")?;
        ensure!(embeddings.count() == tokens::COUNT, "it is not the multilingual Whisper tiny, base or small");
        let positions = weights.read("decoder.embed_positions.weight")?;
        Ok(Self { embeddings, positions, layers, norm: Norm::load(weights, "decoder.layer_norm")? })
    }

    pub fn tree(&self, sound: &Rows) -> Result<Tree<'_>> {
        let no_text = || Memory { keys: Rows::empty(sound.width), values: Rows::empty(sound.width) };
        let memories = self.layers.iter().map(|layer| Ok((layer.on_sound.remember(sound)?, no_text())));
        Ok(Tree { decoder: self, nodes: Vec::new(), memories: memories.collect::<Result<_>>()?, chances: Vec::new() })
    }
}

impl Tree<'_> {
    /// The node of this token, which is shared if it is there already.
    pub fn add(&mut self, after: Option<usize>, token: Token) -> usize {
        let node = Node { after, token };
        self.nodes.iter().position(|&known| known == node).unwrap_or_else(|| {
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }

    /// The logarithm of each token's chance of following this node.
    pub fn next(&self, node: usize) -> &[f32] {
        &self.chances[node]
    }

    /// Runs the new nodes. Those from `first` on can then be asked what comes next.
    pub fn grow(&mut self, first: usize) -> Result<()> {
        let Decoder { embeddings, positions, layers, norm } = self.decoder;
        let new = self.chances.len()..self.nodes.len();
        if new.is_empty() {
            return Ok(());
        }
        let mut rows = Rows::empty(embeddings.width);
        let mut mask = Rows { values: vec![f32::NEG_INFINITY; new.len() * new.end], width: new.end };
        for (node, mask) in new.clone().zip(mask.iter_mut()) {
            let line: Vec<_> = successors(Some(node), |&node| self.nodes[node].after).collect();
            ensure!(line.len() <= positions.count(), "the words are too long for the speech model");
            line.iter().for_each(|&earlier| mask[earlier] = 0.0);
            let (token, position) = (embeddings.row(self.nodes[node].token), positions.row(line.len() - 1));
            rows.values.extend(token.iter().zip(position).map(|(token, position)| token + position));
        }
        for (layer, (sound, text)) in layers.iter().zip(&mut self.memories) {
            let normed = layer.on_text.norm.apply(&rows)?;
            let more = layer.on_text.remember(&normed)?;
            text.keys.values.extend(more.keys.values);
            text.values.values.extend(more.values.values);
            rows.add(&layer.on_text.attend(&normed, text, Reach::Masked(&mask))?);
            rows.add(&layer.on_sound.attend(
                &layer.on_sound.norm.apply(&rows)?,
                sound,
                Reach::Padded(&layer.padding),
            )?);
            layer.feed_forward.add_to(&mut rows)?;
        }

        rows.values.drain(..(first - new.start) * rows.width);
        // With the embeddings on the left, the one copy of them serves both to look up and to multiply.
        let scores = product(embeddings.view().slice(..tokens::END + 1), norm.apply(&rows)?.view().transposed())?;
        self.chances.resize(first, Vec::new());
        for node in 0..scores.width {
            let mut chances: Vec<_> = scores.values[node..].iter().step_by(scores.width).copied().collect();
            LogSoftmax::new_mut(&mut chances).dispatch();
            self.chances.push(chances);
        }
        Ok(())
    }
}
