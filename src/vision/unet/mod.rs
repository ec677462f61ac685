//! Runs the U-Net of `training/network.py`. A general runtime spends most of its time rearranging pictures with so
//! few channels, and takes about three times as long; a test holds this to `rten`'s answers.

mod convolution;
mod features;
mod kernels;

use anyhow::{Context, Result, ensure};
use image::RgbImage;
use rayon::prelude::*;
use rten_onnx::onnx::{GraphProto, ModelProto, NodeProto};
use rten_simd::SimdOp;

use convolution::Convolution;
use features::Features;
use kernels::Quantise;

pub struct UNet {
    /// Two layers for each level, the first of which halves the picture.
    downs: Vec<Convolution>,
    bottom: Convolution,
    /// Two layers for each level but the last: one before magnifying and one after.
    ups: Vec<Convolution>,
    head: Convolution,
    /// Whether the second picture is seen as its difference from the first.
    subtracts: bool,
}

/// One cell for every 2×2 pixels, with its planes side by side. Fixed point halves the largest buffer of all.
pub struct Logits {
    values: Vec<i16>,
    per_cell: usize,
}

impl Logits {
    const STEPS: f32 = 512.0;

    pub fn get(&self, plane: usize, cell: usize) -> f32 {
        f32::from(self.values[cell * self.per_cell + plane]) * (1.0 / Self::STEPS)
    }
}

impl UNet {
    pub fn load(onnx: &[u8]) -> Result<Self> {
        let graph = ModelProto::parse_buf(onnx)?.graph.context("it has no graph")?;
        let nodes = |kind: &'static str| graph.node.iter().filter(move |node| node.op_type.as_deref() == Some(kind));
        let mut downs: Vec<Convolution> = nodes("Conv").map(|node| layer(&graph, node)).collect::<Result<_>>()?;
        ensure!(downs.len().is_multiple_of(4), "it is no U-Net");
        let mut ups = downs.split_off(downs.len() / 2);
        let head = ups.pop().context("it has no layers")?;
        Ok(Self { downs, bottom: ups.remove(0), ups, head, subtracts: nodes("Sub").next().is_some() })
    }

    /// The pictures are of one size, which can be halved once for each level.
    pub fn run(&self, pictures: &[&RgbImage]) -> Result<Logits> {
        ensure!(3 * pictures.len() == self.downs[0].inputs, "a network was given the wrong number of pictures");
        let mut levels: Vec<Features> = Vec::new();
        for pair in self.downs.chunks_exact(2) {
            let halved = levels
                .last()
                .map_or_else(|| pair[0].apply(&self.input(pictures), 0.0), |above| pair[0].apply(above, 0.0));
            levels.push(pair[1].apply(&halved, 0.0));
        }
        let mut features = levels.pop().context("a network has no levels")?;
        features.add(&self.bottom.apply(&features, 0.0));
        for (pair, mut skipped) in self.ups.chunks_exact(2).zip(levels.into_iter().rev()) {
            skipped.add(&pair[0].apply(&features, f32::MIN));
            features = pair[1].apply(&skipped, 0.0);
        }
        let per_cell = self.head.outputs();
        let (mut values, length) = (vec![0; features.width * features.height * per_cell], features.width * per_cell);
        let rows = values.par_chunks_exact_mut(length).with_min_len(8).enumerate();
        rows.for_each_init(
            || vec![0.0; length],
            |exact, (y, row)| {
                self.head.fill_row(exact, y, &features, f32::MIN);
                Quantise { values: exact, steps: Logits::STEPS, out: row }.dispatch();
            },
        );
        Ok(Logits { values, per_cell })
    }

    fn input(&self, pictures: &[&RgbImage]) -> Features {
        let (width, channels) = (pictures[0].width() as usize, 3 * pictures.len());
        let mut input = Features::zeros(width, pictures[0].height() as usize, channels);
        input.rows_mut().into_par_iter().with_min_len(32).enumerate().for_each(|(y, row)| {
            for (index, picture) in pictures.iter().enumerate() {
                let colors = picture.as_raw()[3 * width * y..].chunks_exact(3);
                for (pixel, color) in row.chunks_exact_mut(channels).zip(colors) {
                    for (channel, &level) in color.iter().enumerate() {
                        let value = f32::from(level) * (1.0 / 127.5) - 1.0;
                        let difference = || (4.0 * (pixel[channel] - value)).clamp(-1.0, 1.0);
                        pixel[3 * index + channel] = if self.subtracts && index > 0 { difference() } else { value };
                    }
                }
            }
        });
        input
    }
}

fn layer(graph: &GraphProto, node: &NodeProto) -> Result<Convolution> {
    let numbers = |input: usize| -> Option<Vec<f32>> {
        let tensor = graph.initializer.iter().find(|tensor| tensor.name.as_ref() == node.input.get(input))?;
        Some(tensor.raw_data.as_ref()?.borrow().as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect())
    };
    let size = |name: &str| {
        let attribute = node.attribute.iter().find(|attribute| attribute.name.as_deref() == Some(name))?;
        usize::try_from(*attribute.ints.first()?).ok()
    };
    let layer = || Some(Convolution::new(&numbers(1)?, &numbers(2)?, size("kernel_shape")?, size("strides")?));
    layer().context("a layer of it is incomplete")
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};
    use rten_tensor::NdTensor;
    use rten_tensor::prelude::*;

    use super::*;
    use crate::vision::network::{ARMS, LEADS, PUGS};

    #[test]
    fn every_network_answers_as_it_does_in_a_general_runtime() {
        let mut rng = StdRng::seed_from_u64(1);
        for onnx in [LEADS.onnx, PUGS.onnx, ARMS.onnx] {
            let (ours, general) = (UNet::load(onnx).unwrap(), rten::Model::load_static_slice(onnx).unwrap());
            for (width, height) in [(32, 32), (160, 96), (288, 160)] {
                let channels = ours.downs[0].inputs;
                let mut noise =
                    |_| RgbImage::from_fn(width, height, |_, _| [0; 3].map(|_| rng.random_range(90..170)).into());
                let pictures: Vec<RgbImage> = (0..channels / 3).map(&mut noise).collect();
                let input = NdTensor::from_fn([1, channels, height as usize, width as usize], |[_, channel, y, x]| {
                    f32::from(pictures[channel / 3].get_pixel(x as u32, y as u32)[channel % 3]) / 127.5 - 1.0
                });
                let expected = general.run_one(input.view().into(), None).unwrap().into_tensor::<f32>().unwrap();
                let (logits, cells) = (ours.run(&pictures.iter().collect::<Vec<_>>()).unwrap(), width * height / 4);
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
}
