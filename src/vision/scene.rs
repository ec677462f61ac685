//! The cheap look at every frame: what moves, where the arms are, and whether the camera can still see.

use std::sync::Arc;

use anyhow::Result;
use glam::{Affine2, Vec2};
use image::RgbImage;

use super::flow::Landmarks;
use crate::calibration::Profile;
use crate::engine::tracking::{self, Obstruction};
use crate::seat::Seat;
use crate::source::Frame;
use crate::vision::arms::{self, Arms};
use crate::vision::color;
use crate::vision::network::size_of;

/// A change of this many levels in the small view is motion, not noise.
const MOVED_LEVELS: f32 = 16.0;
/// No real arm keeps this still, so what does has become part of the table.
const FROZEN_S: f64 = 3.0;
/// A camera's first frames are often dark or torn.
const WARM_UP_S: f64 = 0.15;
const OBSTRUCTED_S: f64 = 0.7;
/// A camera that was swung away is reported for this long, while tracking goes on with whatever it sees.
const MOVE_REPORTED_S: f64 = 5.0;
/// Motion within this many picture heights of an arm, or of the edge, is put down to the players.
const FIDGET_REACH: f32 = 0.12;
const RIM: f32 = 0.2;

#[derive(Default)]
pub struct Scene {
    pub t: f64,
    /// The time since the frame before.
    pub step_s: f64,
    pub picture: Vec2,
    pub arms: Arc<Arms>,
    /// Points of the picture that changed since the frame before.
    pub moving: Vec<Vec2>,
    pub moved_s: f64,
    /// So many more points of the small view may change in a still scene, as in a steadied clip.
    pub shimmer: usize,
    /// When something last moved, not counting hands that fidget, nor their shadows.
    pub table_moved_s: f64,
    /// Set for one frame after a knock: from the old picture to the new.
    pub bump: Option<Affine2>,
    pub obstruction: Option<Obstruction>,
    reported: Option<Obstruction>,
    move_reported_until_s: f64,
    previous: Option<Arc<RgbImage>>,
    /// When each pixel of the small view last changed.
    changed_s: Vec<f64>,
    started_s: f64,
    /// The table when it last lay still with no arm over it: the small view and the whole frame.
    rest: Option<(RgbImage, Arc<RgbImage>)>,
    /// How far the camera has moved from there is looked into once for each time that things stop.
    compared_s: f64,
    usual_brightness: Option<f32>,
    seeing_s: f64,
}

impl Scene {
    pub fn new(profile: &Profile) -> Self {
        Self { usual_brightness: profile.light.as_ref().map(|light| light.brightness), ..Self::default() }
    }

    pub fn still_s(&self) -> f64 {
        self.t - self.moved_s
    }

    /// The newest frame, small.
    pub fn view(&self) -> Option<&Arc<RgbImage>> {
        self.previous.as_ref()
    }

    /// The frame in which the table last lay still with no arm over it.
    pub fn at_rest(&self) -> Option<&RgbImage> {
        self.rest.as_ref().map(|(_, image)| &**image)
    }

    /// Takes the table as it is now for its resting state, although hands at its edge never keep still.
    pub fn settle(&mut self, image: &Arc<RgbImage>) {
        self.rest = self.previous.as_deref().map(|view| (view.clone(), image.clone()));
    }

    pub fn report_a_move(&mut self) {
        self.move_reported_until_s = self.t + MOVE_REPORTED_S;
    }

    pub fn has_arms(&self) -> bool {
        self.arms.share() > 0.0
    }

    pub fn hands(&self, seats: &[Seat]) -> Vec<tracking::Hand> {
        let seated =
            |hand: &arms::Hand| Some(tracking::Hand { fingertips: hand.fingertips, seat: *hand.seat(seats).best()? });
        self.arms.hands.iter().filter_map(seated).collect()
    }

    /// Returns news of an obstruction, if there is any.
    pub fn see(&mut self, frame: &Frame) -> Result<Option<Option<Obstruction>>> {
        let (view, picture) = (arms::view_of(&frame.image)?, size_of(&frame.image));
        self.bump = None;
        if picture != self.picture {
            let bump = self.previous.is_some().then(|| Affine2::from_scale(picture / self.picture));
            *self = Self {
                picture,
                bump,
                t: frame.t,
                moved_s: frame.t,
                seeing_s: frame.t,
                started_s: frame.t,
                changed_s: vec![f64::MIN; view.len() / 3],
                usual_brightness: self.usual_brightness,
                shimmer: self.shimmer,
                obstruction: self.obstruction,
                reported: self.reported,
                ..Self::default()
            };
        }
        (self.step_s, self.t) = (frame.t - self.t, frame.t);
        let scale = picture / size_of(&view);
        let changed = self.previous.as_ref().map(|previous| changes(previous, &view)).unwrap_or_default();
        changed.iter().for_each(|&pixel| self.changed_s[pixel] = frame.t);
        let place =
            |pixel: usize| Vec2::new((pixel as u32 % view.width()) as f32, (pixel as u32 / view.width()) as f32);
        self.moving = changed.into_iter().map(|pixel| (place(pixel) + 0.5) * scale).collect();
        if self.moving.len() >= 3 + self.shimmer {
            self.moved_s = frame.t;
        }

        if self.is_blind(&view) {
            self.obstruction =
                (frame.t - self.seeing_s > OBSTRUCTED_S).then_some(Obstruction::Covered).or(self.obstruction);
            (self.moved_s, self.arms) = (frame.t, Arc::default());
        } else {
            self.seeing_s = frame.t;
            self.obstruction = None;
            self.find_arms(&view, frame)?;
        }
        let is_fidget = |at: Vec2| {
            at.min(picture - at).min_element() < RIM * picture.y || self.arms.are_near(at, FIDGET_REACH * picture.y)
        };
        if self.seeing_s < frame.t || self.moving.iter().filter(|&&at| !is_fidget(at)).nth(2 + self.shimmer).is_some() {
            self.table_moved_s = frame.t;
        }
        self.previous = Some(Arc::new(view));
        let report = self.obstruction.or((frame.t < self.move_reported_until_s).then_some(Obstruction::Moved));
        Ok((std::mem::replace(&mut self.reported, report) != report).then_some(report))
    }

    fn is_blind(&self, view: &RgbImage) -> bool {
        let limit = 255.0 * self.usual_brightness.map_or(0.09, |usual| (0.3 * usual).clamp(0.04, 0.13));
        view.iter().filter(|&&level| f32::from(level) > limit).count() < view.len() / 500
    }

    fn find_arms(&mut self, view: &RgbImage, frame: &Frame) -> Result<()> {
        let (rest, rest_image) = self.rest.get_or_insert_with(|| (view.clone(), frame.image.clone()));
        let changed = changes(rest, view).len();
        let has_stopped = self.t - self.moved_s > 0.25 && self.compared_s < self.moved_s;
        if has_stopped && changed > 60 {
            self.compared_s = self.t;
            let bump = Landmarks::of(rest_image)?.find_in(&frame.image, Affine2::IDENTITY)?;
            // Hands that hide most of the landmarks can fake a knock, but then it explains little.
            let explains = |bump: &Affine2| 10 * changes(&moved(rest, *bump, self.picture), view).len() < 6 * changed;
            self.bump = bump.filter(explains);
            if bump.is_none() && changed > view.len() / 3 / 2 {
                (self.obstruction, self.move_reported_until_s) = (Some(Obstruction::Moved), self.t + MOVE_REPORTED_S);
            }
        }
        let starts_afresh = self.bump.is_some()
            || self.obstruction.is_some()
            || self.t - self.moved_s > FROZEN_S
            || self.t - self.started_s < WARM_UP_S;
        if changed < 12 || starts_afresh {
            self.arms = Arc::default();
        } else if self.moved_s == self.t || self.t - self.moved_s < 0.1 || has_stopped {
            let is_lively =
                |at: Vec2| self.t - self.changed_s[at.y as usize * view.width() as usize + at.x as usize] < FROZEN_S;
            self.arms = Arc::new(Arms::find(view.clone(), rest, self.picture, is_lively)?);
        }
        if starts_afresh || (!self.has_arms() && self.still_s() > 0.25) {
            self.rest = Some((view.clone(), frame.image.clone()));
        }
        Ok(())
    }
}

/// A small view as it would look after a knock.
fn moved(view: &RgbImage, bump: Affine2, picture: Vec2) -> RgbImage {
    let (back, scale, last) = (bump.inverse(), picture / size_of(view), size_of(view) - 1.001);
    RgbImage::from_fn(view.width(), view.height(), |x, y| {
        let from = (back.transform_point2((Vec2::new(x as f32, y as f32) + 0.5) * scale) / scale - 0.5)
            .clamp(Vec2::ZERO, last);
        image::imageops::interpolate_bilinear(view, from.x, from.y).unwrap_or(*view.get_pixel(x, y))
    })
}

/// The pixels that differ, once exposure and white balance are allowed for.
fn changes(before: &RgbImage, now: &RgbImage) -> Vec<usize> {
    let pairs = || before.chunks_exact(3).zip(now.chunks_exact(3));
    let gain = [0, 1, 2].map(|channel| {
        let ratios = pairs()
            .step_by(37)
            .map(|(before, now)| (f32::from(now[channel]) + 4.0) / (f32::from(before[channel]) + 4.0));
        color::median(ratios).unwrap_or(1.0)
    });
    let differs = |(before, now): (&[u8], &[u8])| {
        (0..3).any(|channel| {
            ((f32::from(before[channel]) * gain[channel]).min(255.0) - f32::from(now[channel])).abs() > MOVED_LEVELS
        })
    };

    pairs().enumerate().filter(|&(_, pair)| differs(pair)).map(|(index, _)| index).collect()
}
