//! Averaging still frames takes out the noise.

use image::RgbImage;

const MOST_FRAMES: u16 = 8;

#[derive(Default)]
pub struct Average {
    sums: Vec<u16>,
    size: (u32, u32),
    frames: u16,
}

impl Average {
    pub fn clear(&mut self) {
        self.frames = 0;
    }

    pub fn add(&mut self, image: &RgbImage) {
        if self.frames == 0 || self.size != image.dimensions() {
            self.sums.clear();
            self.sums.extend(image.iter().map(|&level| u16::from(level)));
            (self.size, self.frames) = (image.dimensions(), 1);
        } else if self.frames < MOST_FRAMES {
            self.sums.iter_mut().zip(image.iter()).for_each(|(sum, &level)| *sum += u16::from(level));
            self.frames += 1;
        }
    }

    pub fn image(&self) -> RgbImage {
        // In whole numbers, which are many times quicker to make bytes of.
        let (half, share) = (self.frames / 2, (1_u32 << 16).div_ceil(self.frames.into()));
        let levels = self.sums.iter().map(|sum| ((u32::from(sum + half) * share) >> 16) as u8).collect();
        RgbImage::from_raw(self.size.0, self.size.1, levels).unwrap_or_default()
    }
}
