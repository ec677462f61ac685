//! Which part of a picture a network is shown, and how large.

use anyhow::Result;
use glam::{BVec2, Vec2};
use image::RgbImage;
use serde::{Deserialize, Serialize};

use crate::pixels;

/// A rectangle of a picture, in its pixels.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Region {
    pub low: Vec2,
    pub high: Vec2,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Framing {
    pub region: Region,
    /// About how much it is magnified across.
    pub zoom: f32,
    /// How much more it is magnified down, to undo a tilted camera's foreshortening.
    pub stretch: f32,
    /// Turns it over across or down, since a network makes other mistakes in a mirror.
    pub mirror: BVec2,
}

/// The part of a picture that becomes a view of size `side`.
pub(super) struct Crop {
    pub origin: Vec2,
    pub size: Vec2,
    pub side: Vec2,
}

impl Crop {
    pub fn view_of(&self, image: &RgbImage) -> Result<RgbImage> {
        let part = pixels::Rect {
            x: self.origin.x as u32,
            y: self.origin.y as u32,
            width: self.size.x as u32,
            height: self.size.y as u32,
        };
        pixels::resize_part(image, part, self.side.x as u32, self.side.y as u32)
    }
}

pub fn size_of(image: &RgbImage) -> Vec2 {
    Vec2::new(image.width() as f32, image.height() as f32)
}

impl Region {
    pub fn whole(image: &RgbImage) -> Self {
        Self { low: Vec2::ZERO, high: size_of(image) }
    }

    pub fn around(points: impl IntoIterator<Item = Vec2>, margin: f32) -> Option<Self> {
        let regions = points.into_iter().map(|at| Self { low: at - margin, high: at + margin });
        regions.reduce(|a, b| Self { low: a.low.min(b.low), high: a.high.max(b.high) })
    }

    pub fn contains(&self, at: Vec2) -> bool {
        at.cmpge(self.low).all() && at.cmple(self.high).all()
    }

    pub fn size(&self) -> Vec2 {
        self.high - self.low
    }

    /// Joins those that overlap.
    pub fn merged(regions: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut merged: Vec<Self> = Vec::new();
        for mut region in regions {
            while let Some(index) =
                merged.iter().position(|other| other.low.max(region.low).cmplt(other.high.min(region.high)).all())
            {
                let other = merged.swap_remove(index);
                region = Self { low: region.low.min(other.low), high: region.high.max(other.high) };
            }
            merged.push(region);
        }
        merged
    }

    /// This part of a picture, made into a view of another size.
    pub fn view_of(&self, image: &RgbImage, side: Vec2) -> Result<RgbImage> {
        Crop { origin: self.low, size: self.size(), side }.view_of(image)
    }
}

impl Framing {
    pub fn plain(region: Region, zoom: f32) -> Self {
        Self { region, zoom, stretch: 1.0, mirror: BVec2::FALSE }
    }

    /// The view's sides are multiples of `grain`.
    pub(super) fn crop(&self, picture: Vec2, grain: u32) -> Crop {
        let (region, zoom, grain) = (self.region, self.zoom * Vec2::new(1.0, self.stretch), grain as f32);
        let wanted = region.high.min(picture) - region.low.max(Vec2::ZERO);
        let side = ((wanted * zoom / grain - 0.25).ceil() * grain).max(Vec2::splat(grain));
        let size = (side / zoom).round().clamp(Vec2::ONE, picture);
        let origin = (region.low.max(Vec2::ZERO) - (size - wanted) / 2.0).round().clamp(Vec2::ZERO, picture - size);
        Crop { origin, size, side }
    }
}
