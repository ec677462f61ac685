//! The last seconds of the picture, compressed and in memory only, and the photo finish cut from them.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::Result;
use image::{Rgb, RgbImage};
use imageproc::drawing::{draw_filled_circle_mut, draw_hollow_circle_mut};
use opencv::core::{Mat, Vec3b, Vector};
use opencv::{imgcodecs, imgproc};

use crate::engine::journal::{Call, Deed, to_the_millisecond};
use crate::engine::tracking::Pulls;
use crate::rules::Dog;
use crate::source::Frame;

const KEPT_S: f64 = 40.0;
const KEPT_BYTES: usize = 40 << 20;
/// When memory runs short, frames older than this are first thinned out, to no fewer than 15 a second.
const WHOLE_S: f64 = 6.0;
const THINNED_STEP_S: f64 = 0.07;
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
        self.keep(Still::new(frame)?);
        Ok(())
    }

    fn keep(&mut self, still: Still) {
        let now_s = still.t;
        self.bytes += still.jpeg.len();
        self.stills.push_back(still);
        while let Some(old) = self.next_to_forget(now_s).and_then(|index| self.stills.remove(index)) {
            self.bytes -= old.jpeg.len();
        }
    }

    fn next_to_forget(&self, now_s: f64) -> Option<usize> {
        let stills = &self.stills;
        if now_s - stills.front()?.t > KEPT_S {
            return Some(0);
        }
        // Frames that a photo finish holds would free nothing, and are those that a report needs most.
        let can_go = |&index: &usize| {
            stills[index + 1].t - stills[index - 1].t < THINNED_STEP_S && Arc::strong_count(&stills[index].jpeg) == 1
        };
        let mut old = (1..stills.len() - 1).take_while(|&index| now_s - stills[index].t > WHOLE_S);
        (self.bytes > KEPT_BYTES).then(|| old.find(can_go).unwrap_or(0))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_frames_are_thinned_out_before_the_oldest_are_lost() {
        let (mut replay, mut finish) = (Replay::default(), Vec::new());
        for frame in 0..900 {
            replay.keep(Still { t: f64::from(frame) / 30.0, size: (1280, 720), jpeg: vec![0; 70_000].into() });
            if frame == 150 {
                finish = replay.between(3.0, 5.0);
            }
        }
        assert!(replay.bytes <= KEPT_BYTES);
        assert_eq!([(0.0, 1.99), (28.0, 30.0)].map(|(from_s, to_s)| replay.between(from_s, to_s).len()), [30, 60]);
        assert_eq!(replay.between(3.0, 5.0), finish);
    }
}
