//! Numbers that start on a cache line, since a vector that straddles two is read at half speed.

use std::ops::{Deref, DerefMut};

use super::kernels::LANES;

pub struct Floats {
    values: Vec<f32>,
    start: usize,
}

impl Floats {
    pub fn zeros(count: usize) -> Self {
        let mut values = vec![0.0; count + LANES];
        let start = values.as_ptr().align_offset(LANES * size_of::<f32>()).min(LANES);
        values.truncate(start + count);
        Self { values, start }
    }
}

impl Deref for Floats {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        &self.values[self.start..]
    }
}

impl DerefMut for Floats {
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.values[self.start..]
    }
}
