//! `shrink FROM TO` writes Whisper's weights with a byte for each number of its large matrices.
//! `crates/speech/src/hearing/whisper/weights.rs` reads them.

use anyhow::{Result, bail, ensure};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

/// So many numbers in a row share a scale.
const GROUP: usize = 32;

/// The bytes, and each group's scale.
fn quantised(floats: &[u8]) -> (Vec<u8>, Vec<u8>) {
    let (mut bytes, mut scales) = (Vec::new(), Vec::new());
    for group in floats.as_chunks::<4>().0.as_chunks::<GROUP>().0 {
        let values = group.map(f32::from_le_bytes);
        let scale = values.iter().fold(f32::MIN_POSITIVE, |most, value| most.max(value.abs())) / 127.0;
        bytes.extend(values.map(|value| (value / scale).round() as i8 as u8));
        scales.extend(scale.to_le_bytes());
    }
    (bytes, scales)
}

fn main() -> Result<()> {
    let [_, from, to] = &std::env::args_os().collect::<Vec<_>>()[..] else { bail!("usage: shrink FROM TO") };
    let file = std::fs::read(from)?;
    let mut tensors = Vec::new();
    for (name, tensor) in SafeTensors::deserialize(&file)?.iter() {
        ensure!(tensor.dtype() == Dtype::F32, "{name} is not F32");
        let shape = tensor.shape().to_vec();
        match shape[..] {
            [rows, width] if width % GROUP == 0 && !name.contains("embed_positions") => {
                let (bytes, scales) = quantised(tensor.data());
                tensors.push((name.to_owned(), Dtype::I8, shape, bytes));
                tensors.push((format!("{name}.scales"), Dtype::F32, vec![rows, width / GROUP], scales));
            }
            _ => tensors.push((name.to_owned(), Dtype::F32, shape, tensor.data().to_vec())),
        }
    }
    let views =
        tensors.iter().map(|(name, dtype, shape, data)| Ok((name, TensorView::new(*dtype, shape.clone(), data)?)));
    Ok(std::fs::write(to, safetensors::serialize(views.collect::<Result<Vec<_>>>()?, None)?)?)
}
