//! Brings HDR video, which phones film by default, into the range and colours of an ordinary picture.

use glam::{Mat3, Vec3};
use image::RgbImage;
use rayon::prelude::*;

/// The light of white paper, and the peak of HLG's reference screen (ITU-R BT.2408).
const PAPER_NITS: f32 = 203.0;
const HLG_PEAK_NITS: f32 = 1000.0;
const BT601_LUMA: Vec3 = Vec3::new(0.299, 0.587, 0.114);
const BT2020_LUMA: Vec3 = Vec3::new(0.2627, 0.678, 0.0593);
const BT709_FROM_BT2020: Mat3 =
    Mat3::from_cols_array(&[1.6605, -0.1246, -0.0182, -0.5876, 1.1329, -0.1006, -0.0728, -0.0083, 1.1187]);
/// Light up to this share of paper white is kept as it is. The rest is squeezed into what is left.
const KNEE: f32 = 0.7;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Transfer {
    Hlg,
    Pq,
}

impl Transfer {
    /// By its number in ITU-T H.273.
    pub fn numbered(number: u64) -> Option<Self> {
        match number {
            16 => Some(Self::Pq),
            18 => Some(Self::Hlg),
            _ => None,
        }
    }

    /// From 0 to 1 (ITU-R BT.2100).
    fn light(self, signal: f32) -> f32 {
        match self {
            Self::Hlg if signal <= 0.5 => signal * signal / 3.0,
            Self::Hlg => (((signal - 0.559_910_7) / 0.178_832_77).exp() + 0.284_668_92) / 12.0,
            Self::Pq => {
                let root = signal.powf(1.0 / 78.843_75);
                ((root - 0.835_937_5).max(0.0) / (18.851_563 - 18.6875 * root)).powf(1.0 / 0.159_301_76)
            }
        }
    }

    /// How many nits that light stands for, in a pixel of this luminance.
    fn nits(self, luminance: f32) -> f32 {
        match self {
            Self::Hlg => HLG_PEAK_NITS * luminance.powf(0.2),
            Self::Pq => 10_000.0,
        }
    }
}

/// A function from 0 to 1, worked out in advance.
struct Curve(Vec<f32>);

impl Curve {
    const STEPS: u16 = 8191;

    fn of(function: impl Fn(f32) -> f32) -> Self {
        Self((0..=Self::STEPS).map(|step| function(f32::from(step) / f32::from(Self::STEPS))).collect())
    }

    fn at(&self, x: f32) -> f32 {
        self.0[(x.clamp(0.0, 1.0) * f32::from(Self::STEPS) + 0.5) as usize]
    }
}

pub struct ToneMap {
    signal_from_levels: Mat3,
    light: Curve,
    gain: Curve,
    srgb: Curve,
}

impl ToneMap {
    pub fn new(transfer: Transfer) -> Self {
        Self {
            // OpenCV turns every video into RGB by BT.601's weights, whatever the video states.
            signal_from_levels: to_ycbcr(BT2020_LUMA).inverse() * to_ycbcr(BT601_LUMA) / 255.0,
            light: Curve::of(|signal| transfer.light(signal)),
            gain: Curve::of(|luminance| transfer.nits(luminance) / PAPER_NITS),
            srgb: Curve::of(|x| 255.0 * if x < 0.003_130_8 { 12.92 * x } else { 1.055 * x.powf(1.0 / 2.4) - 0.055 }),
        }
    }

    pub fn apply(&self, image: &mut RgbImage) {
        image.as_chunks_mut().0.par_iter_mut().with_min_len(1 << 14).for_each(|pixel| *pixel = self.mapped(*pixel));
    }

    fn mapped(&self, levels: [u8; 3]) -> [u8; 3] {
        let light = (self.signal_from_levels * Vec3::from(levels.map(f32::from))).map(|signal| self.light.at(signal));
        let colour = BT709_FROM_BT2020 * light * self.gain.at(light.dot(BT2020_LUMA));
        // All three channels are scaled alike, since squeezing each by itself turns orange into yellow.
        let (peak, room) = (colour.max_element().max(KNEE), 1.0 - KNEE);
        let squeezed = KNEE + room * (peak - KNEE) / (peak - KNEE + room);
        (colour * squeezed / peak).to_array().map(|light| (self.srgb.at(light) + 0.5) as u8)
    }
}

fn to_ycbcr(luma: Vec3) -> Mat3 {
    Mat3::from_cols(luma, (Vec3::Z - luma) / (2.0 - 2.0 * luma.z), (Vec3::X - luma) / (2.0 - 2.0 * luma.x)).transpose()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_orange_far_brighter_than_paper_keeps_its_hue() {
        let hue = |[red, green, blue]: [u8; 3]| 60.0 * f32::from(green - blue) / f32::from(red - blue);
        // [240, 130, 30] in two and a half times the light.
        for (transfer, signal) in [(Transfer::Hlg, [214, 172, 78]), (Transfer::Pq, [160, 137, 94])] {
            let map = ToneMap::new(transfer);
            let levels =
                map.signal_from_levels.inverse() * Vec3::from(signal.map(|level: u8| f32::from(level) / 255.0));
            let seen = map.mapped(levels.to_array().map(|level| level.round() as u8));
            assert!(seen[0] > 240 && (hue(seen) - hue([240, 130, 30])).abs() < 3.0, "{transfer:?}: {seen:?}");
        }
    }
}
