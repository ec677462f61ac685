//! A safetensors file, read one tensor at a time so that the model is never in memory twice.

use std::collections::HashMap;
use std::io::{Read, Seek, SeekFrom};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;

use crate::hearing::matrix::Rows;

const LONGEST_HEADER: u64 = 1 << 20;

#[derive(Deserialize)]
struct Entry {
    dtype: String,
    shape: Vec<u32>,
    data_offsets: [u64; 2],
}

pub trait File: Read + Seek {}

impl<T: Read + Seek> File for T {}

pub struct Weights<'a> {
    file: &'a mut dyn File,
    entries: HashMap<String, Value>,
    data_start: u64,
}

impl<'a> Weights<'a> {
    pub fn open(file: &'a mut dyn File) -> Result<Self> {
        let mut length = [0; 8];
        file.read_exact(&mut length)?;
        let length = u64::from_le_bytes(length);
        ensure!(length < LONGEST_HEADER, "it is not a safetensors file");
        let mut header = vec![0; length as usize];
        file.read_exact(&mut header)?;
        Ok(Self { file, entries: serde_json::from_slice(&header)?, data_start: 8 + length })
    }

    pub fn has(&self, name: &str) -> bool {
        self.entries.contains_key(&format!("model.{name}"))
    }

    /// With a row for each step of its first dimension.
    pub fn read(&mut self, name: &str) -> Result<Rows> {
        let entry = self.entries.get(&format!("model.{name}")).with_context(|| format!("it has no {name}"))?;
        let Entry { dtype, shape, data_offsets: [start, end] } = Entry::deserialize(entry)?;
        ensure!(dtype == "F32", "its numbers are {dtype}, not F32");
        let size = shape.iter().fold(4_u64, |size, &side| size.saturating_mul(side.into()));
        let (start, end) = (self.data_start.saturating_add(start), self.data_start.saturating_add(end));
        ensure!(end <= self.file.seek(SeekFrom::End(0))?, "it is cut short");
        ensure!(size > 0 && end.checked_sub(start) == Some(size), "its {name} has the wrong size");

        let mut values = vec![0.0_f32; size as usize / 4];
        self.file.seek(SeekFrom::Start(start))?;
        self.file.read_exact(zerocopy::IntoBytes::as_mut_bytes(values.as_mut_slice()))?;
        Ok(Rows { width: values.len() / shape.first().map_or(1, |&rows| rows as usize), values })
    }
}
