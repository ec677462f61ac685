//! Whether a picture is sharp and coloured enough to referee by. It needs no better picture to compare with.

use anyhow::Result;
use image::RgbImage;

use super::{Obstruction, window_of};
use crate::network::Region;
use crate::pixels;

/// Edges are measured in a picture of this size, in stretches of so many pixels.
const PIXELS: f32 = 640.0 * 360.0;
const STRETCH_PX: usize = 16;
/// A stretch with this much contrast holds an edge, which is sharp if this share of it lies in one step.
const EDGE_LEVELS: u8 = 36;
const SHARP_STEP: f32 = 0.3;
const FEWEST_EDGES: usize = 24;
/// Shadows, moving arms and the room behind are soft in any picture, so few edges need be sharp.
const FEWEST_SHARP: f32 = 0.04;
/// The channels of a grey picture differ by no more than rounding.
const GREY_LEVELS: u8 = 3;
const MEASURE_EVERY_S: f64 = 0.25;
/// A camera that hunts for its focus has found it by then.
pub(super) const LONGEST_BLUR_S: f64 = 1.5;

/// What is wrong with one picture, if it shows enough to tell.
pub fn flaw_of(image: &RgbImage) -> Result<Option<Obstruction>> {
    Ok(match look(image, window_of(image))? {
        Look::Flawed(flaw) => Some(flaw),
        Look::Clear | Look::Blank => None,
    })
}

enum Look {
    Clear,
    Flawed(Obstruction),
    /// A bare, plain table looks the same through any lens.
    Blank,
}

fn look(image: &RgbImage, window: Region) -> Result<Look> {
    let zoom = (PIXELS / window.size().element_product()).sqrt().min(1.0);
    let small = window.view_of(image, (window.size() * zoom).round())?;
    let (edges, sharp) = count_edges(&pixels::to_gray(&small)?);
    Ok(match () {
        () if edges < FEWEST_EDGES => Look::Blank,
        () if !has_colour(&small) => Look::Flawed(Obstruction::Grey),
        () if (sharp as f32) < FEWEST_SHARP * edges as f32 => Look::Flawed(Obstruction::Blurred),
        () => Look::Clear,
    })
}

fn has_colour(image: &RgbImage) -> bool {
    let is_coloured = |rgb: &&[u8]| rgb[0].abs_diff(rgb[1]).max(rgb[2].abs_diff(rgb[1])) > GREY_LEVELS;
    image.chunks_exact(3).filter(is_coloured).nth(image.len() / 3 / 1000).is_some()
}

/// How many there are, and how many of them are sharp.
fn count_edges(gray: &image::GrayImage) -> (usize, usize) {
    let (width, levels, mut counts) = (gray.width() as usize, gray.as_raw(), (0, 0));
    let mut count = |start: usize, stride: usize| {
        let stretch: [u8; STRETCH_PX + 1] = std::array::from_fn(|index| levels[start + index * stride]);
        let (low, high) = stretch.iter().fold((u8::MAX, 0), |(low, high), &level| (low.min(level), high.max(level)));
        if high - low >= EDGE_LEVELS {
            let steepest = stretch.windows(2).map(|pair| pair[0].abs_diff(pair[1])).fold(0, u8::max);
            counts.0 += 1;
            counts.1 += usize::from(f32::from(steepest) > SHARP_STEP * f32::from(high - low));
        }
    };
    for y in (0..(gray.height() as usize).saturating_sub(STRETCH_PX)).step_by(STRETCH_PX) {
        for x in (0..width.saturating_sub(STRETCH_PX)).step_by(STRETCH_PX) {
            for line in (0..STRETCH_PX).step_by(4) {
                count((y + line) * width + x, 1);
                count(y * width + x + line, width);
            }
        }
    }
    counts
}

/// Follows a film's clarity.
#[derive(Default)]
pub struct Clarity {
    measured_s: Option<f64>,
    /// What is wrong, and since when.
    flaw: Option<(Obstruction, f64)>,
    has_lasted: bool,
}

impl Clarity {
    /// `view` is the window, small.
    pub fn see(&mut self, t: f64, image: &RgbImage, window: Region, view: &RgbImage) -> Result<()> {
        let is_due = self.measured_s.is_none_or(|measured_s| (t - measured_s).abs() >= MEASURE_EVERY_S);
        if is_due || self.flaw.is_some() || !has_colour(view) {
            self.measured_s = Some(t);
            self.flaw = match look(image, window)? {
                Look::Flawed(flaw) => Some((flaw, self.flaw.map_or(t, |(_, since_s)| since_s))),
                Look::Blank => self.flaw.filter(|_| self.has_lasted),
                Look::Clear => None,
            };
        }
        self.has_lasted = self.flaw.is_some_and(|(_, since_s)| t - since_s >= LONGEST_BLUR_S);
        Ok(())
    }

    /// What is wrong with the newest frame.
    pub(crate) fn flaw(&self) -> Option<Obstruction> {
        self.flaw.map(|(flaw, _)| flaw)
    }

    /// The same, once it is no passing thing.
    pub(crate) fn lasting_flaw(&self) -> Option<Obstruction> {
        self.flaw().filter(|_| self.has_lasted)
    }
}
