//! Runs the U-Net of `training/network.py`. A general runtime spends most of its time rearranging pictures with so
//! few channels, and cannot skip bare table; a test holds this to `rten`'s answers.

mod head;
mod layer;
mod matrix;
mod roi;
mod stem;
mod tiles;
mod weights;
mod winograd;

use std::iter;
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use glam::IVec2;
use head::Head;
pub use head::Logits;
use image::RgbImage;
use layer::Layer;
use matrix::{Block, Matrices, ROWS};
pub use roi::RegionOfInterest;
use rten_onnx::onnx::ModelProto;
use stem::Stem;
use tiles::{FeatureMaps, Level};
use weights::ConvWeights;
use winograd::{Halving, ThreeTaps};

type Plain = Layer<ThreeTaps, 6>;

pub struct UNet {
    stem: Stem,
    first: Plain,
    /// One for each level but the first.
    downs: Vec<(Layer<Halving, 9>, Plain)>,
    /// The same from the bottom up. Each is narrowed to the channels of the level above.
    ups: Vec<(Plain, Matrices)>,
    last: Plain,
    head: Head,
}

impl UNet {
    /// Cells where none of the `presence` planes says anything are left blank. With no such planes, none is.
    pub fn load(onnx: &[u8], presence: &[usize]) -> Result<Self> {
        let graph = ModelProto::parse_buf(onnx)?.graph.context("it has no graph")?;
        let nodes = |kind: &'static str| graph.node.iter().filter(move |node| node.op_type.as_deref() == Some(kind));
        let (count, mut layers) = (nodes("Conv").count(), nodes("Conv").map(|node| ConvWeights::read(&graph, node)));
        ensure!(count >= 8 && count.is_multiple_of(4), "it is no U-Net");
        let mut next = || layers.next().context("it is no U-Net")?;
        let (stem, first) = (Stem::new(&next()?, nodes("Sub").next().is_some())?, Layer::new(&next()?, 1)?);
        let down = |_| Ok((Layer::new(&next()?, 2)?, Layer::new(&next()?, 1)?));
        let downs = (1..count / 4).map(down).collect::<Result<_>>()?;
        let ups = (1..count / 4).map(|_| Ok((Layer::new(&next()?, 1)?, next()?.whole()?))).collect::<Result<_>>()?;
        Ok(Self { stem, first, downs, ups, last: Layer::new(&next()?, 1)?, head: Head::new(&next()?, presence)? })
    }

    /// The pictures are of one size, which can be halved once for each level. Cells outside the region of interest are blank.
    pub fn run(&self, pictures: &[&RgbImage], roi: Option<&RegionOfInterest>) -> Result<Logits> {
        ensure!(pictures.len() == self.stem.pictures, "a network was given the wrong number of pictures");
        let size = IVec2::new(pictures[0].width() as i32, pictures[0].height() as i32) / 2;
        let whole = || [(); 2].map(|()| Level::new(size, false, |_| true));
        let [first, reported] = roi.map_or_else(whole, RegionOfInterest::levels);
        let levels: Vec<Level> =
            iter::successors(Some(first), |level| Some(level.halved())).take(self.downs.len() + 1).collect();
        let bare = roi.map_or([0; 3], |roi| roi.bare);
        // From outside the pool, every layer would put this thread to sleep and wake it again.
        Ok(rayon::scope(|_| {
            let features = self.first.apply(&self.stem.apply(pictures, &levels[0], bare), &levels[0]);
            let features = self.with_deeper(features, &levels[1..]);
            let parts =
                self.last.apply_then(&features, &reported, |slots, tiles| self.head.read(&reported, slots, &tiles));
            drop(features);
            self.head.gather(parts, size.element_product() as usize)
        }))
    }

    /// Adds what the levels below make of these features.
    fn with_deeper<'a>(&self, mut features: FeatureMaps<'a>, levels: &[Level]) -> FeatureMaps<'a> {
        let [level, deeper @ ..] = levels else { return features };
        let ((halve, down), (up, narrow)) = (&self.downs[self.downs.len() - levels.len()], &self.ups[deeper.len()]);
        let below = self.with_deeper(down.apply(&halve.apply(&features, level), level), deeper);
        let narrowed = |slots: Range<usize>, mut tiles: Vec<Block>| {
            let mut narrowed = Block::zeros(slots.len() * narrow.outputs);
            let pairs = tiles.chunks_exact_mut(narrow.inputs).zip(narrowed.chunks_exact_mut(narrow.outputs));
            for (slot, (tile, out)) in slots.zip(pairs) {
                // The bottom layer is added to its input.
                for (sums, block) in tile.iter_mut().zip(below.tile(slot)).filter(|_| deeper.is_empty()) {
                    sums.rows.iter_mut().zip(&block.rows).for_each(|(sums, values)| tiles::add(sums, values));
                }
                narrow.multiply(tile, ROWS, out);
            }
            narrowed
        };
        features.add_magnified(&FeatureMaps::new(level, up.apply_then(&below, level, narrowed)));
        features
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};
    use rten_tensor::NdTensor;
    use rten_tensor::prelude::*;

    use super::*;
    use crate::network::{ARMS, ARMS_EDGE, DICE, LEADS, LEADS_EDGE, PUGS, PUGS_EDGE};

    #[test]
    fn every_network_answers_as_it_does_in_a_general_runtime() {
        let mut rng = StdRng::seed_from_u64(1);
        for onnx in [LEADS.onnx, LEADS_EDGE.onnx, PUGS.onnx, PUGS_EDGE.onnx, DICE.onnx, ARMS.onnx, ARMS_EDGE.onnx] {
            let (ours, general) = (UNet::load(onnx, &[]).unwrap(), rten::Model::load_static_slice(onnx).unwrap());
            for (width, height) in [(32, 32), (160, 96), (288, 160)] {
                let channels = 3 * ours.stem.pictures;
                let mut noise =
                    |_| RgbImage::from_fn(width, height, |_, _| [0; 3].map(|_| rng.random_range(90..170)).into());
                let pictures: Vec<RgbImage> = (0..channels / 3).map(&mut noise).collect();
                let input = NdTensor::from_fn([1, channels, height as usize, width as usize], |[_, channel, y, x]| {
                    f32::from(pictures[channel / 3].get_pixel(x as u32, y as u32)[channel % 3]) / 127.5 - 1.0
                });
                let expected = general.run_one(input.view().into(), None).unwrap().into_tensor::<f32>().unwrap();
                let (logits, cells) =
                    (ours.run(&pictures.iter().collect::<Vec<_>>(), None).unwrap(), width * height / 4);
                for (index, expected) in expected.iter().enumerate() {
                    let found = logits.get(index / cells as usize, index % cells as usize);
                    assert!(
                        (found - expected.clamp(-64.0, 64.0)).abs() < 0.01,
                        "{found} for {expected} at {index} of {width}×{height}"
                    );
                }
            }
        }
    }

    #[test]
    fn only_cells_with_nothing_in_them_are_left_blank() {
        let is_cord = |x: u32, y: u32| ((x as f32 - 48.0).hypot(y as f32 - 40.0) - 30.0).abs() < 2.0;
        let ring = RgbImage::from_fn(112, 80, |x, y| [if is_cord(x, y) { 30 } else { 200 }; 3].into());
        let [whole, sparse] = [&[], LEADS.presence]
            .map(|presence| UNet::load(LEADS.onnx, presence).unwrap().run(&[&ring], None).unwrap());
        let shows = |&cell: &usize| LEADS.presence.iter().any(|&plane| whole.get(plane, cell) > -3.6);
        let (shown, kept): (Vec<_>, Vec<_>) = (whole.cells().filter(shows).collect(), sparse.cells().collect());
        assert!(shown.len() > 90 && kept.len() < 2 * shown.len(), "{} and {}", shown.len(), kept.len());
        for cell in shown {
            assert!((0..65).all(|plane| sparse.get(plane, cell) == whole.get(plane, cell)), "at {cell}");
        }
    }
}
