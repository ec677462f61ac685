//! The last seconds of the picture, compressed and in memory only, and the photo finish cut from them.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::Result;
use image::{Rgb, RgbImage};
use imageproc::drawing::{draw_filled_circle_mut, draw_hollow_circle_mut};
use opencv::core::{Mat, Vec3b, Vector};
use opencv::{imgcodecs, imgproc};

use crate::journal::{Call, Deed, to_the_millisecond};
use crate::rules::Dog;
use crate::source::Frame;
use crate::tracking::Pulls;

const KEPT_S: f64 = 40.0;
const KEPT_BYTES: usize = 80 << 20;
const QUALITY: i32 = 85;
/// A photo finish starts this long before the first pull.
const RUN_UP_S: f64 = 1.0;

const RIGHT_LEAD: Rgb<u8> = Rgb([40, 230, 90]);
const WRONG_LEAD: Rgb<u8> = Rgb([255, 70, 40]);

/// One compressed frame.
#[derive(Debug, Clone, PartialEq)]
pub struct Still {
    pub t: f64,
    pub size: (u32, u32),
    pub jpeg: Arc<[u8]>,
}

impl Still {
    /// OpenCV's encoder is several times faster than `image`'s.
    fn new(frame: &Frame) -> Result<Self> {
        let (width, height) = frame.image.dimensions();
        let rgb = Mat::new_rows_cols_with_bytes::<Vec3b>(height as i32, width as i32, frame.image.as_raw())?;
        let (mut bgr, mut jpeg) = (Mat::default(), Vector::new());
        imgproc::cvt_color_def(&rgb, &mut bgr, imgproc::COLOR_RGB2BGR)?;
        imgcodecs::imencode(".jpg", &bgr, &mut jpeg, &Vector::from_slice(&[imgcodecs::IMWRITE_JPEG_QUALITY, QUALITY]))?;
        Ok(Self { t: to_the_millisecond(frame.t), size: (width, height), jpeg: jpeg.as_slice().into() })
    }

    pub fn decode(&self) -> Result<RgbImage> {
        Ok(image::load_from_memory(&self.jpeg)?.into_rgb8())
    }
}

#[derive(Default)]
pub(super) struct Replay {
    stills: VecDeque<Still>,
    bytes: usize,
}

impl Replay {
    pub fn push(&mut self, frame: &Frame) -> Result<()> {
        let still = Still::new(frame)?;
        self.bytes += still.jpeg.len();
        self.stills.push_back(still);
        while let Some(old) = self.stills.pop_front_if(|old| self.bytes > KEPT_BYTES || frame.t - old.t > KEPT_S) {
            self.bytes -= old.jpeg.len();
        }
        Ok(())
    }

    pub fn between(&self, from_s: f64, to_s: f64) -> Vec<Still> {
        self.stills.iter().filter(|still| (from_s..=to_s).contains(&still.t)).cloned().collect()
    }
}

/// The pulls of one round, and the frames that show them.
#[derive(Debug, Clone, PartialEq)]
pub struct PhotoFinish {
    /// With every lead's path. It has no pull if the round ended without one.
    pub pulls: Pulls,
    /// `None` while the referee is asking.
    pub verdict: Option<Call>,
    /// From just before the first pull to the call. Empty unless the session keeps a replay.
    pub stills: Vec<Still>,
}

impl PhotoFinish {
    pub(super) fn new(pulls: Pulls, now_s: f64, replay: Option<&Replay>) -> Self {
        let from_s = pulls.pulls.first().map_or(now_s - RUN_UP_S, |pull| pull.at_s) - RUN_UP_S;
        Self { pulls, verdict: None, stills: replay.map(|replay| replay.between(from_s, now_s)).unwrap_or_default() }
    }

    /// Between the first two pulls.
    pub fn gap_ms(&self) -> Option<f64> {
        let [first, second, ..] = &self.pulls.pulls[..] else { return None };
        Some((second.at_s - first.at_s) * 1000.0)
    }

    /// The dog that was pulled and the one that was called, as far as the verdict names them.
    pub fn pulled_and_called(&self) -> (Option<Dog>, Option<Dog>) {
        match self.verdict.as_ref().map(|call| &call.deed) {
            Some(&Deed::Pull { dog, called, .. }) => (Some(dog), Some(called)),
            Some(&Deed::PullTwo { dog, called, .. }) => (dog, Some(called)),
            _ => (None, None),
        }
    }

    /// The last frame in which the leads still lie as their paths say.
    pub fn before_the_pull(&self) -> Option<&Still> {
        let at_s = self.pulls.pulls.first().map_or(f64::INFINITY, |pull| pull.at_s);
        self.stills.iter().rfind(|still| still.t < at_s).or(self.stills.first())
    }

    /// That frame with each pulled ball ringed, the right lead drawn solid and a wrongly pulled one dashed.
    pub fn picture(&self) -> Result<Option<RgbImage>> {
        let Some(still) = self.before_the_pull() else { return Ok(None) };
        let mut picture = still.decode()?;
        let radius = (picture.height() as i32 / 240).max(1);
        let (pulled, called) = self.pulled_and_called();
        let bounds = glam::Vec2::new(picture.width() as f32, picture.height() as f32);
        for lead in self.pulls.leads.iter().filter(|lead| [pulled, called].contains(&Some(lead.dog))) {
            let right = Some(lead.dog) == called;
            let pixels = lead.path.windows(2).flat_map(|pair| {
                let [from, to] = [pair[0], pair[1]].map(|at| at.clamp(glam::Vec2::ZERO, bounds));
                let steps = from.distance(to).ceil() as i32;
                (0..steps).map(move |step| from.lerp(to, step as f32 / steps as f32))
            });
            for (at, _) in pixels.zip(0..).filter(|(_, along)| right || along / (6 * radius) % 3 != 2) {
                let color = if right { RIGHT_LEAD } else { WRONG_LEAD };
                draw_filled_circle_mut(&mut picture, at.as_ivec2().into(), radius, color);
            }
        }
        for pull in &self.pulls.pulls {
            let centre = pull.ball.clamp(glam::Vec2::ZERO, bounds).as_ivec2().into();
            (9 * radius..10 * radius)
                .for_each(|ring| draw_hollow_circle_mut(&mut picture, centre, ring, Rgb([255; 3])));
        }
        Ok(Some(picture))
    }
}
