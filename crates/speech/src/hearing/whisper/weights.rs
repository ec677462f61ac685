//! A safetensors file, read one tensor at a time so that the model is never in memory twice.

use std::io::{Read, Seek, SeekFrom};

use anyhow::{Context, Result, ensure};
use safetensors::Dtype;
use safetensors::tensor::{Metadata, TensorInfo};
use zerocopy::{FromBytes, IntoBytes};

use crate::hearing::matrix::Rows;

const LONGEST_HEADER: u64 = 1 << 20;

pub trait File: Read + Seek {}

impl<T: Read + Seek> File for T {}

pub struct Weights<'a> {
    file: &'a mut dyn File,
    header: Metadata,
    data_start: u64,
}

impl<'a> Weights<'a> {
    pub fn open(file: &'a mut dyn File) -> Result<Self> {
        let mut length = [0; 8];
        file.read_exact(&mut length)?;
        let length = u64::from_le_bytes(length);
        ensure!(length < LONGEST_HEADER, "it is not a safetensors file");
        let mut json = vec![0; length as usize];
        file.read_exact(&mut json)?;
        // `SafeTensors` wants the whole file in memory, but the header alone checks its sizes and offsets.
        let (header, data_start): (Metadata, _) = (serde_json::from_slice(&json)?, 8 + length);
        ensure!(file.seek(SeekFrom::End(0))? - data_start >= header.data_len() as u64, "it is cut short");
        Ok(Self { file, header, data_start })
    }

    pub fn has(&self, name: &str) -> bool {
        self.header.info(&format!("model.{name}")).is_some()
    }

    /// With a row for each step of its first dimension.
    pub fn read(&mut self, name: &str) -> Result<Rows> {
        let info = self.info(name)?;
        let values = if info.dtype == Dtype::I8 { self.widened(name)? } else { self.numbers(name, Dtype::F32)? };
        Ok(Rows { values, width: info.shape.iter().skip(1).product() })
    }

    /// `web/shrink` keeps a byte for each number, and a scale for each group of them.
    fn widened(&mut self, name: &str) -> Result<Vec<f32>> {
        let bytes: Vec<i8> = self.numbers(name, Dtype::I8)?;
        let scales: Vec<f32> = self.numbers(&format!("{name}.scales"), Dtype::F32)?;
        ensure!(bytes.len().is_multiple_of(scales.len()), "the scales of its {name} do not fit");
        let mut values = Vec::with_capacity(bytes.len());
        for (group, scale) in bytes.chunks(bytes.len() / scales.len()).zip(scales) {
            values.extend(group.iter().map(|&byte| scale * f32::from(byte)));
        }
        Ok(values)
    }

    fn info(&self, name: &str) -> Result<TensorInfo> {
        self.header.info(&format!("model.{name}")).cloned().with_context(|| format!("it has no {name}"))
    }

    fn numbers<T: FromBytes + IntoBytes + Clone + Default>(&mut self, name: &str, wanted: Dtype) -> Result<Vec<T>> {
        let TensorInfo { dtype, data_offsets: (start, end), .. } = self.info(name)?;
        ensure!(dtype == wanted, "its numbers are {dtype}, not {wanted}");
        ensure!(start < end, "its {name} is empty");
        let mut numbers = vec![T::default(); (end - start) / size_of::<T>()];
        self.file.seek(SeekFrom::Start(self.data_start + start as u64))?;
        self.file.read_exact(numbers.as_mut_bytes())?;
        Ok(numbers)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use safetensors::tensor::TensorView;

    use super::*;

    fn read_with(scales: &[f32]) -> Result<Rows> {
        let tensors = [
            ("model.it", TensorView::new(Dtype::I8, vec![2, 2], [1_i8, -127, 0, 3].as_bytes())?),
            ("model.it.scales", TensorView::new(Dtype::F32, vec![scales.len()], scales.as_bytes())?),
        ];
        Weights::open(&mut Cursor::new(safetensors::serialize(tensors, None)?))?.read("it")
    }

    #[test]
    fn bytes_are_widened_by_their_groups_scales_if_those_fit() -> Result<()> {
        let rows = read_with(&[0.5, 2.0])?;
        assert_eq!((rows.values, rows.width), (vec![0.5, -63.5, 0.0, 6.0], 2));
        assert!([0, 3, 8].iter().all(|&count| read_with(&vec![1.0; count]).is_err()));
        Ok(())
    }
}
