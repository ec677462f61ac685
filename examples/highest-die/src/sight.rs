//! Finds a white die on a dark table, and counts its pips once it lies still.

use std::collections::HashMap;

use anyhow::Result;
use base::source::Frame;
use engine::tracking::{Hand, Mark, Tracker, Visible};
use glam::Vec2;
use image::{GrayImage, Luma};
use imageproc::region_labelling::{Connectivity, connected_components};
use vision::{Doubt, Reading, pixels};

use super::HighestDie;

const WHITE_LEVEL: u8 = 160;
const LEAST_DIE_PX: f32 = 400.0;
const LEAST_PIP_PX: u32 = 8;
const STILL_PX: f32 = 3.0;
const STILL_S: f64 = 0.25;

/// The die has been thrown, and has stopped on these pips.
#[derive(Debug, Clone, PartialEq)]
pub struct Rolled(pub Reading<u8>);

#[derive(Debug, Clone, Default, PartialEq)]
pub struct View {
    pub die: Option<Vec2>,
}

impl Visible for View {
    fn hands(&self) -> &[Hand] {
        &[]
    }

    fn marks(&self) -> Vec<Mark> {
        Vec::from_iter(self.die.map(Mark::Ring))
    }
}

#[derive(Default)]
pub struct DieTracker {
    view: View,
    /// When the die last moved, until its roll is reported.
    moved_s: Option<f64>,
}

impl Tracker<HighestDie> for DieTracker {
    fn observe(&mut self, frame: &Frame) -> Result<Vec<Rolled>> {
        let white = white_in(&frame.image)?;
        let die = middle_of(&white);
        let was = std::mem::replace(&mut self.view.die, die);
        if die.zip(was).is_none_or(|(die, was)| die.distance(was) > STILL_PX) {
            self.moved_s = Some(frame.t);
        }
        let has_stopped = self.moved_s.take_if(|moved_s| frame.t - *moved_s >= STILL_S).is_some();
        Ok(Vec::from_iter(has_stopped.then(|| Rolled(count_pips(&white)))))
    }

    fn watch(&mut self, watch: engine::Never) {
        match watch {}
    }

    fn view(&self) -> View {
        self.view.clone()
    }
}

pub fn white_in(picture: &image::RgbImage) -> Result<GrayImage> {
    let mut white = pixels::to_gray(picture)?;
    white.iter_mut().for_each(|level| *level = u8::from(*level > WHITE_LEVEL));
    Ok(white)
}

pub fn middle_of(white: &GrayImage) -> Option<Vec2> {
    let pixels = white.enumerate_pixels().filter(|(_, _, level)| level[0] > 0);
    let sum: glam::Vec3 = pixels.map(|(x, y, _)| glam::Vec3::new(x as f32, y as f32, 1.0)).sum();
    (sum.z >= LEAST_DIE_PX).then(|| sum.truncate() / sum.z)
}

/// Pips are the holes in the white. One of another size may be a crumb, or two pips run together.
pub fn count_pips(white: &GrayImage) -> Reading<u8> {
    let mut areas = HashMap::<u32, u32>::new();
    let dark_patches = connected_components(white, Connectivity::Four, Luma([1]));
    dark_patches.iter().filter(|&&patch| patch != 0).for_each(|&patch| *areas.entry(patch).or_default() += 1);
    let mut holes: Vec<u32> = areas.into_values().filter(|&area| area >= LEAST_PIP_PX).collect();
    holes.sort();
    // The largest dark patch is the table.
    holes.pop();
    let is_odd = holes.last().zip(holes.first()).is_some_and(|(largest, smallest)| 2 * largest > 3 * smallest);
    let count = (1..=6).filter(|&count| usize::from(count) == holes.len());
    Reading::from_ranked(count.collect(), is_odd.then_some(Doubt::Hidden))
}
