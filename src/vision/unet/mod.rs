//! Runs the U-Net of `training/network.py`. A general runtime spends most of its time rearranging pictures with so
//! few channels, and takes several times as long; a test holds this to `rten`'s answers.

mod convolution;
mod features;
mod floats;
mod head;
mod kernels;
mod winograd;

use anyhow::{Context, Result, ensure};
use image::RgbImage;
use rayon::prelude::*;
use rten_onnx::onnx::{GraphProto, ModelProto, NodeProto};
use rten_simd::SimdOp;

pub use head::Logits;

use convolution::Convolution;
use features::{Features, Shape, Window};
use floats::Floats;
use head::Head;
use kernels::AddMagnified;
use winograd::Winograd;

/// Each step's first layer feeds its second row by row, so that what lies between them is never stored.
pub struct UNet {
    /// One for each level. Its first layer halves the picture.
    downs: Vec<Step>,
    bottom: Winograd,
    /// One for each level but the last. Its first layer comes before magnifying.
    ups: Vec<Step>,
    head: Head,
    /// Whether the second picture is seen as its difference from the first.
    subtracts: bool,
}

struct Step(Convolution, Winograd);

impl UNet {
    /// Cells where none of the `presence` planes says anything are left blank. With no such planes, none is.
    pub fn load(onnx: &[u8], presence: &[usize]) -> Result<Self> {
        let graph = ModelProto::parse_buf(onnx)?.graph.context("it has no graph")?;
        let nodes = |kind: &'static str| graph.node.iter().filter(move |node| node.op_type.as_deref() == Some(kind));
        let (count, mut layers) = (nodes("Conv").count(), nodes("Conv").map(|node| layer(&graph, node)));
        ensure!(count >= 8 && count.is_multiple_of(4), "it is no U-Net");
        let mut next = || layers.next().context("it is no U-Net")?;
        let downs = (0..count / 4).map(|_| Ok(Step(next()?, Winograd::new(&next()?)?))).collect::<Result<_>>()?;
        let bottom = Winograd::new(&next()?)?;
        let ups = (1..count / 4).map(|_| Ok(Step(next()?, Winograd::new(&next()?)?))).collect::<Result<_>>()?;
        Ok(Self { downs, bottom, ups, head: Head::new(next()?, presence), subtracts: nodes("Sub").next().is_some() })
    }

    /// The pictures are of one size, which can be halved once for each level.
    pub fn run(&self, pictures: &[&RgbImage]) -> Result<Logits> {
        ensure!(3 * pictures.len() == self.downs[0].0.inputs, "a network was given the wrong number of pictures");
        let (mut features, mut skipped) = (self.stem(pictures), Vec::new());
        for Step(halve, layer) in &self.downs[1..] {
            let source = || |y: usize, out: &mut [f32]| halve.fill_row(out, &features.bordered_rows::<3>(2 * y), 0.0);
            let halved = layer.apply(halved(features.shape, halve), source);
            skipped.push(std::mem::replace(&mut features, halved));
        }
        let deepest = features;
        features = self.bottom.apply(deepest.shape, || |y: usize, out: &mut [f32]| out.copy_from_slice(deepest.row(y)));
        features.rows_mut().into_iter().enumerate().for_each(|(y, row)| add(row, deepest.row(y)));
        let (Step(narrow, layer), inner) = self.ups.split_last().context("a network has no levels")?;
        for (Step(narrow, layer), skipped) in inner.iter().zip(skipped.drain(1..).rev()) {
            features = layer.apply(skipped.shape, || magnified(&features, narrow, &skipped));
        }

        let (shape, height) = (skipped[0].shape, Winograd::stripe_height(skipped[0].shape));
        let stripes = (0..shape.height).into_par_iter().step_by(height).map(|top| {
            let (rows, mut reader) = (top..shape.height.min(top + height), self.head.reader(shape.width));
            layer.stripe(shape, rows, magnified(&features, narrow, &skipped[0]), |y, row| reader.read(y, row));
            reader
        });
        Ok(Logits::gather(&stripes.collect::<Vec<_>>(), shape.width * shape.height))
    }

    fn stem(&self, pictures: &[&RgbImage]) -> Features {
        let Step(halve, layer) = &self.downs[0];
        let (width, height) = (pictures[0].width() as usize, pictures[0].height() as usize);
        let shape = Shape { width, height, channels: halve.inputs };
        layer.apply(halved(shape, halve), || {
            let mut window = Window::<4>::new(shape, width);
            move |y: usize, out: &mut [f32]| {
                halve.fill_row(out, &window.slide_to(2 * y, |y, row| self.fill_input(row, y, pictures)), 0.0);
            }
        })
    }

    fn fill_input(&self, out: &mut [f32], y: usize, pictures: &[&RgbImage]) {
        let length = 3 * pictures[0].width() as usize;
        let row = |picture: usize| &pictures[picture].as_raw()[length * y..][..length];
        let value = |level: u8| f32::from(level) * (1.0 / 127.5) - 1.0;
        if pictures.len() == 1 {
            return out.iter_mut().zip(row(0)).for_each(|(out, &level)| *out = value(level));
        }
        let colors = row(0).as_chunks::<3>().0.iter().zip(row(1).as_chunks::<3>().0);
        for (pixel, (now, earlier)) in out.as_chunks_mut::<6>().0.iter_mut().zip(colors) {
            for channel in 0..3 {
                let (now, earlier) = (value(now[channel]), value(earlier[channel]));
                pixel[channel] = now;
                pixel[3 + channel] = if self.subtracts { (4.0 * (now - earlier)).clamp(-1.0, 1.0) } else { earlier };
            }
        }
    }
}

fn halved(shape: Shape, layer: &Convolution) -> Shape {
    Shape { width: shape.width / 2, height: shape.height / 2, channels: layer.outputs() }
}

/// Fills rows with those of `skipped`, plus those of the level below narrowed and magnified.
fn magnified(below: &Features, narrow: &Convolution, skipped: &Features) -> impl FnMut(usize, &mut [f32]) {
    let channels = narrow.outputs();
    let (mut narrowed, mut held) = (Floats::zeros(below.shape.width * channels), None);
    move |y, out| {
        if held.replace(y / 2) != Some(y / 2) {
            narrow.fill_row(&mut narrowed, &[below.row(y / 2)], f32::MIN);
        }
        AddMagnified { small: &narrowed, large: skipped.row(y), channels, out }.dispatch();
    }
}

fn add(sums: &mut [f32], values: &[f32]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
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
            let (ours, general) = (UNet::load(onnx, &[]).unwrap(), rten::Model::load_static_slice(onnx).unwrap());
            for (width, height) in [(32, 32), (160, 96), (288, 160)] {
                let channels = ours.downs[0].0.inputs;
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

    #[test]
    fn only_cells_with_nothing_in_them_are_left_blank() {
        let is_cord = |x: u32, y: u32| ((x as f32 - 48.0).hypot(y as f32 - 40.0) - 30.0).abs() < 2.0;
        let ring = RgbImage::from_fn(112, 80, |x, y| [if is_cord(x, y) { 30 } else { 200 }; 3].into());
        let [whole, sparse] =
            [&[], LEADS.presence].map(|presence| UNet::load(LEADS.onnx, presence).unwrap().run(&[&ring]).unwrap());
        let shows = |&cell: &usize| LEADS.presence.iter().any(|&plane| whole.get(plane, cell) > -3.6);
        let (shown, kept): (Vec<_>, Vec<_>) = (whole.cells().filter(shows).collect(), sparse.cells().collect());
        assert!(shown.len() > 90 && kept.len() < 2 * shown.len(), "{} and {}", shown.len(), kept.len());
        for cell in shown {
            assert!((0..65).all(|plane| sparse.get(plane, cell) == whole.get(plane, cell)), "at {cell}");
        }
    }
}
