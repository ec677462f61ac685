//! A safetensors file, read one tensor at a time so that the model is never in memory twice.

use std::io::{Read, Seek, SeekFrom};

use anyhow::{Context, Result, ensure};
use safetensors::Dtype;
use safetensors::tensor::{Metadata, TensorInfo};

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
        let TensorInfo { dtype, shape, data_offsets: (start, end) } =
            self.header.info(&format!("model.{name}")).with_context(|| format!("it has no {name}"))?;
        ensure!(*dtype == Dtype::F32, "its numbers are {dtype}, not F32");
        ensure!(start < end, "its {name} is empty");
        let mut values = vec![0.0_f32; (end - start) / 4];
        self.file.seek(SeekFrom::Start(self.data_start + *start as u64))?;
        self.file.read_exact(zerocopy::IntoBytes::as_mut_bytes(values.as_mut_slice()))?;
        Ok(Rows { values, width: shape.iter().skip(1).product() })
    }
}
