//! A small network over two sets and time, such as every ball with every player in each of the last frames.
//! It treats the members of a set alike, so it takes any number of them. `training/set_net.py` is its twin.

use anyhow::{Context, Result};
use rten_onnx::onnx::{GraphProto, ModelProto};

const WIDTH: usize = 32;

type Cell = [f32; WIDTH];

/// One row for each input.
struct Matrix(Vec<Cell>);

struct Block {
    /// For the step so many before, this one, and the one as many after.
    in_time: Matrix,
    /// For the largest values over each of the three axes.
    pooled: Matrix,
    bias: Cell,
    out: Matrix,
}

pub struct SetNet {
    stem: Matrix,
    blocks: Vec<Block>,
    head: Cell,
}

/// Runs from -1 to 1, by the first set, the second, time and feature.
#[derive(Debug, Clone, Default)]
pub struct Sequences {
    pub shape: [usize; 3],
    pub values: Vec<f32>,
}

impl Matrix {
    fn read(graph: &GraphProto, name: &str) -> Option<Self> {
        let tensor = graph.initializer.iter().find(|tensor| tensor.name.as_deref() == Some(name))?;
        let values =
            Vec::from_iter(tensor.raw_data.as_ref()?.borrow().as_chunks().0.iter().copied().map(f32::from_le_bytes));
        Some(Self(values.as_chunks().0.into()))
    }

    /// Adds the product of `input` and the rows from `first` on.
    fn add(&self, first: usize, input: &[f32], mut sum: Cell) -> Cell {
        for (value, row) in input.iter().zip(&self.0[first..]) {
            sum.iter_mut().zip(row).for_each(|(sum, weight)| *sum += value * weight);
        }
        sum
    }
}

fn relu(cell: Cell) -> Cell {
    cell.map(|value| value.max(0.0))
}

impl SetNet {
    pub fn load(onnx: &[u8]) -> Result<Self> {
        let graph = ModelProto::parse_buf(onnx)?.graph.context("it has no graph")?;
        let row = |name: &str| Matrix::read(&graph, name)?.0.first().copied();
        let block = |number: usize| {
            let [in_time, pooled, bias, out] =
                ["in_time", "pooled", "bias", "out"].map(|it| format!("blocks.{number}.{it}"));
            let [in_time, pooled, out] = [in_time, pooled, out].map(|name| Matrix::read(&graph, &name));
            Some(Block { in_time: in_time?, pooled: pooled?, bias: row(&bias)?, out: out? })
        };
        let (stem, head) = Matrix::read(&graph, "stem").zip(row("head")).context("it is no network over sets")?;
        Ok(Self { stem, blocks: (0..).map_while(block).collect(), head })
    }

    /// A logit for each pair of members at each step.
    pub fn run(&self, input: &Sequences) -> Vec<f32> {
        let embed = |features: &[f32]| self.stem.add(0, features, [0.0; WIDTH]);
        let mut cells = Vec::from_iter(input.values.chunks(self.stem.0.len()).map(embed));
        for (number, block) in self.blocks.iter().enumerate() {
            cells = block.run(&cells, input.shape, 1 << number);
        }
        cells.iter().map(|cell| cell.iter().zip(self.head).map(|(value, weight)| value * weight).sum()).collect()
    }
}

impl Block {
    fn run(&self, cells: &[Cell], [first, second, steps]: [usize; 3], dilation: usize) -> Vec<Cell> {
        // A cell's place among those that are left when one axis is pooled away.
        let places =
            |cell: usize| [cell % (second * steps), cell / (second * steps) * steps + cell % steps, cell / steps];
        let mut pools = [second * steps, first * steps, first * second].map(|count| vec![[f32::MIN; WIDTH]; count]);
        for (index, cell) in cells.iter().enumerate() {
            for (pool, place) in pools.iter_mut().zip(places(index)) {
                pool[place]
                    .iter_mut()
                    .zip(cell)
                    .for_each(|(most, &value)| *most = if value > *most { value } else { *most });
            }
        }
        for (axis, pool) in pools.iter_mut().enumerate() {
            pool.iter_mut().for_each(|most| *most = self.pooled.add(axis * WIDTH, most, [0.0; WIDTH]));
        }
        let next = |(index, cell): (usize, &Cell)| {
            let mut sum = self.bias;
            for (pool, place) in pools.iter().zip(places(index)) {
                sum.iter_mut().zip(pool[place]).for_each(|(sum, value)| *sum += value);
            }
            for tap in (0..3).filter(|tap| (dilation..steps + dilation).contains(&(index % steps + tap * dilation))) {
                sum = self.in_time.add(tap * WIDTH, &cells[index + tap * dilation - dilation], sum);
            }
            self.out.add(0, &relu(sum), *cell)
        };
        cells.iter().enumerate().map(next).collect()
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};
    use rten_tensor::NdTensor;
    use rten_tensor::prelude::*;

    use super::*;

    #[test]
    fn each_network_answers_as_it_does_in_a_general_runtime() {
        let mut rng = StdRng::seed_from_u64(1);
        for onnx in [models::PULLS, models::DOGS] {
            let (ours, general) = (SetNet::load(onnx).unwrap(), rten::Model::load_static_slice(onnx).unwrap());
            for shape @ [first, second, steps] in [[1, 1, 15], [3, 2, 56], [2, 5, 20]] {
                let input =
                    NdTensor::from_fn([1, first, second, steps, ours.stem.0.len()], |_| rng.random_range(-1.0..1.0));
                let expected =
                    general.run_one(input.view().into(), None).unwrap().into_tensor::<f32>().unwrap().to_vec();
                let logits = ours.run(&Sequences { shape, values: input.to_vec() });
                assert_eq!(logits.len(), expected.len());
                assert!(
                    logits
                        .iter()
                        .zip(expected)
                        .all(|(ours, theirs)| (ours - theirs).abs() < 1e-3 * (1.0 + theirs.abs()))
                );
            }
        }
    }
}
