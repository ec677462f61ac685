//! Makes a handheld clip look as if the camera had stood still.
//!
//! On a plain table a hand can be all there is to follow, and its way looks like the camera's. So until the table is
//! known to lie still, the way so far is forgotten whenever its landmarks are lost or come to a dead stop.

use anyhow::Result;
use glam::{Affine2, Vec2};
use image::RgbImage;

use super::flow::Landmarks;
use crate::network::size_of;
use crate::pixels;

/// Nobody holds a camera this still for this long.
const STOPPED_PX: f32 = 0.3;
const STOPPED_FRAMES: u32 = 6;
/// How long hands may hide the table.
const HIDDEN_FRAMES: u32 = 90;

#[derive(Default)]
pub struct Steadier {
    /// The frame that others are compared with, and the way from the steady picture to it.
    key: Option<(Landmarks, Affine2)>,
    now_from_key: Affine2,
    is_anchored: bool,
    frames_lost: u32,
    /// Where the key's centre is, and for how many frames it has been there.
    stop: (Vec2, u32),
    /// What has drifted out of view stays as it was last seen.
    steady: RgbImage,
}

impl Steadier {
    /// Takes the frame that was steadied last for one in which everything lies still.
    pub fn anchor(&mut self, filmed: &RgbImage) -> Result<()> {
        self.key = Some((Landmarks::of(filmed)?, self.now_from_steady()));
        (self.now_from_key, self.is_anchored, self.frames_lost) = (Affine2::IDENTITY, true, 0);
        Ok(())
    }

    pub fn steady(&mut self, filmed: &RgbImage) -> Result<RgbImage> {
        if self.follow(filmed)? {
            self.lay_over(filmed)?;
        } else {
            let key = Some((Landmarks::of(filmed)?, Affine2::IDENTITY));
            *self = Self { key, steady: filmed.clone(), ..Self::default() };
        }
        Ok(self.steady.clone())
    }

    fn now_from_steady(&self) -> Affine2 {
        self.key.as_ref().map_or(Affine2::IDENTITY, |(_, key_from_steady)| self.now_from_key * *key_from_steady)
    }

    /// Whether the key is still worth following.
    fn follow(&mut self, filmed: &RgbImage) -> Result<bool> {
        let Some((key, _)) = &self.key else { return Ok(false) };
        let Some(found) = key.find_in(filmed, self.now_from_key)? else {
            self.frames_lost += 1;
            return Ok(self.is_anchored && self.frames_lost <= HIDDEN_FRAMES);
        };
        (self.now_from_key, self.frames_lost) = (found, 0);
        let (centre, (stop, frames)) = (found.transform_point2(size_of(filmed) / 2.0), self.stop);
        self.stop = if centre.distance(stop) < STOPPED_PX { (stop, frames + 1) } else { (centre, 1) };
        Ok(self.is_anchored || self.stop.1 < STOPPED_FRAMES)
    }

    fn lay_over(&mut self, filmed: &RgbImage) -> Result<()> {
        let (now_from_steady, last) = (self.now_from_steady(), size_of(filmed) - 1.0);
        let warped = pixels::warp(filmed, now_from_steady.inverse())?;
        for ((x, y, seen), kept) in warped.enumerate_pixels().zip(self.steady.pixels_mut()) {
            let from = now_from_steady.transform_point2(Vec2::new(x as f32, y as f32));
            if from.cmpge(Vec2::ZERO).all() && from.cmple(last).all() {
                *kept = *seen;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use image::imageops;

    use super::*;

    /// A plain table with a mottled thing on it, this far from the left.
    fn table_with_a_thing(left: i64) -> RgbImage {
        let mottled = |x: u32, y: u32| [((x / 7 + 3).pow(3) * (y / 7 + 5).pow(2) % 251) as u8; 3].into();
        let mut table = RgbImage::from_pixel(320, 180, [128; 3].into());
        imageops::replace(&mut table, &imageops::blur(&RgbImage::from_fn(84, 84, mottled), 1.0), left, 48);
        table
    }

    fn differ(one: &RgbImage, other: &RgbImage) -> bool {
        one.iter().zip(other.iter()).any(|(one, other)| one.abs_diff(*other) > 20)
    }

    #[test]
    fn what_is_carried_over_a_plain_table_does_not_take_the_picture_with_it() {
        let carried_in = || (0..40).map(|frame| 20 + 3 * frame);
        let (put_down, swept_off) = (vec![140; 10], (47..110).map(|frame| 3 * frame).chain([140; 2]).collect());
        for ending in [put_down, swept_off] {
            let mut steadier = Steadier::default();
            let frames = carried_in().chain(ending).map(|left| steadier.steady(&table_with_a_thing(left)).unwrap());
            assert!(!differ(&frames.reduce(|_, later| later).unwrap(), &table_with_a_thing(140)));
        }
    }

    #[test]
    fn an_anchored_table_stays_put_when_the_camera_moves_stops_or_is_hidden() {
        let (mut steadier, lying) = (Steadier::default(), table_with_a_thing(100));
        steadier.steady(&lying).unwrap();
        steadier.anchor(&lying).unwrap();
        for left in (100..112).chain([112; 10]).chain([999; 3]).chain([113, 110]) {
            let steady = steadier.steady(&table_with_a_thing(left)).unwrap();
            assert!(left == 999 || !differ(&steady, &lying), "at {left}");
        }
    }
}
