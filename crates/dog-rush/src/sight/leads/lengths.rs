//! All leads are equally long on the table. How long, and how the camera's tilt distorts them, is only roughly
//! known, so each lead of a solution sharpens what is expected of the next.

use std::iter::Sum;
use std::ops::Add;

use glam::{Mat4, Vec2, Vec4};
use models::planes::leads as plane;
use serde::{Deserialize, Serialize};
use vision::calibration::Perspective;
use vision::network::Maps;

use super::pieces;
use crate::Leads;

/// How well one lead is measured, as a share of its length.
const LENGTH_ERROR: f32 = 0.017;
const SURPRISE_COST: f32 = 6.0;
const SURPRISE_KNEE: f32 = 7.0;

/// The camera's tilt, judged from how cords and balls grow towards it.
pub fn perspective_in(maps: &Maps) -> Perspective {
    let sized = |at: Vec2, size: f32| (maps.picture_from_view(at), size);
    let width_at = |cell: usize| sized(maps.centre_of(cell), maps.size(plane::CORD_WIDTH, cell));
    let cords: Vec<_> = maps.cells_above(plane::CORD, 0.7).map(width_at).collect();
    let balls = pieces::balls(maps, 0.5).into_iter().map(|ball| sized(ball.at, ball.width_px)).collect();
    // Neighbouring cells make the same mistake, so all of them count as only a few.
    let spread = 0.007 * (cords.len() as f32).sqrt();
    Perspective::fit(&[(spread, cords), (0.03, balls)], maps.picture)
}

/// A stretch of cord: its length, and how that would change if the perspective were a little different.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Extent(Vec4);

impl Extent {
    /// `points` are in the picture's pixels.
    pub fn of(points: &[Vec2], perspective: &Perspective, picture: Vec2) -> Self {
        let points: Vec<Vec2> = points.iter().map(|&at| perspective.table_from_image(at, picture)).collect();
        let part = |link: &[Vec2]| {
            let (span, at) = (link[1] - link[0], link[0]);
            let upright = span.normalize_or_zero().y.powi(2);
            Self(span.length() * Vec4::new(1.0, at.x * (2.0 - upright), at.y * (1.0 + upright), upright))
        };
        points.windows(2).map(part).sum()
    }

    /// In picture heights at the picture's middle.
    pub fn length(self) -> f32 {
        self.0.x
    }
}

/// A whole lead's extent, in the terms in which it is compared with what is expected.
#[derive(Clone, Copy)]
pub struct Span {
    log_length: f32,
    features: Vec4,
}

impl Span {
    /// Whatever is expected, this is about as odd as a lead usually is, and teaches nothing.
    pub const UNKNOWN: Self = Self { log_length: 1.5 * LENGTH_ERROR, features: Vec4::ZERO };
}

impl From<Extent> for Span {
    fn from(lead: Extent) -> Self {
        Self { log_length: lead.length().ln(), features: lead.0 / lead.length() }
    }
}

impl Add for Extent {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sum for Extent {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}

/// A Kalman filter on the log of the length, two gradients of scale, and foreshortening.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Expectation {
    mean: Vec4,
    covariance: Mat4,
}

impl Expectation {
    pub fn calibrated(leads: &Leads, perspective: &Perspective) -> Self {
        // Leads that are laid out all run one way, and so do not show the foreshortening.
        let unseen = if leads.were_dropped { 0.0 } else { 0.5 * perspective.foreshortening().ln() };
        Self::new(leads.length, 0.0, Vec4::new(0.02, 0.03, 0.04, 0.025 + unseen))
    }

    pub fn guessed(length: f32) -> Self {
        Self::new(length, -0.03, Vec4::new(0.09, 0.06, 0.15, 0.12))
    }

    fn new(length: f32, foreshortening: f32, spread: Vec4) -> Self {
        let mean = Vec4::new(length.ln() - foreshortening / 2.0, 0.0, 0.0, foreshortening);
        Self { mean, covariance: Mat4::from_diagonal(spread * spread) }
    }

    fn innovation(&self, Span { log_length, features }: Span) -> (f32, Vec4, f32) {
        let gain = self.covariance * features;
        (log_length - self.mean.dot(features), gain, features.dot(gain) + LENGTH_ERROR.powi(2))
    }

    /// The cost of a lead of this length. It grows slowly far out, since a route may be right but for one loop.
    #[inline]
    pub fn surprise(&self, lead: Span) -> f32 {
        self.surprise_under(lead, f32::INFINITY).unwrap_or(f32::INFINITY)
    }

    /// The same, unless it is plainly over `most`.
    #[inline]
    pub fn surprise_under(&self, lead: Span, most: f32) -> Option<f32> {
        let (error, _, variance) = self.innovation(lead);
        let oddness = error * error / (variance * SURPRISE_KNEE);
        // ln(1 + x) is at least 2x / (2 + x), which spares most logarithms.
        (2.0 * SURPRISE_COST * oddness <= most * (2.0 + oddness)).then(|| SURPRISE_COST * (1.0 + oddness).ln())
    }

    pub fn after(&self, lead: Span) -> Self {
        let (error, gain, variance) = self.innovation(lead);
        let variance = variance.max(error * error / 6.0);
        let learnt = Mat4::from_cols(gain * gain.x, gain * gain.y, gain * gain.z, gain * gain.w) / variance;
        Self { mean: self.mean + gain * error / variance, covariance: self.covariance - learnt }
    }

    pub fn longest(&self) -> f32 {
        (self.mean.x + 0.15 + 2.0 * self.covariance.x_axis.x.sqrt()).exp()
    }
}
