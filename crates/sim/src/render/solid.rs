//! The few solids that every piece and hand is built from.

use std::sync::Arc;

use glam::{Mat3, Vec3};
use image::RgbaImage;

use super::{DiePrint, Print};

/// What a pixel shows, for the truth.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Table,
    Clutter,
    Cord,
    Ball,
    Dog(u8),
    Arm(u8),
    /// A head or a trunk.
    Body,
    Pug,
    Tongue(u8),
    DieSide,
    DieTop,
    DieSpot(u8),
}

#[derive(Clone, Copy)]
pub struct Paint {
    pub color: Vec3,
    pub gloss: f32,
    /// The depth of a twist, weave or stripe, and its period in millimetres.
    pub ribs: (f32, f32),
    /// 0 is round, and 1 has a flat top.
    pub flatness: f32,
    pub print: Print,
}

impl Paint {
    pub fn new(color: Vec3, gloss: f32) -> Self {
        Self { color, gloss, ribs: (0.0, 1.0), flatness: 0.0, print: Print::Plain }
    }
}

#[derive(Clone)]
pub enum Form {
    /// `start_mm` is how far along its cord or limb it begins.
    Capsule {
        ends: [Vec3; 2],
        radii: [f32; 2],
        start_mm: f32,
    },
    /// The columns of `axes` are its half-axes.
    Ellipsoid {
        centre: Vec3,
        axes: Mat3,
    },
    Die {
        centre: Vec3,
        axes: Mat3,
        faces: [Vec3; 6],
        print: DiePrint,
        number: u8,
    },
    /// A level, square photograph. `up` runs from its middle to its top edge, and `across` to its right edge.
    Cutout {
        centre: Vec3,
        up: Vec3,
        across: Vec3,
        picture: Arc<RgbaImage>,
    },
}

#[derive(Clone)]
pub struct Solid {
    pub form: Form,
    pub paint: Paint,
    pub part: Part,
}

impl Solid {
    pub fn capsule(ends: [Vec3; 2], radii: [f32; 2], paint: Paint, part: Part) -> Self {
        Self { form: Form::Capsule { ends, radii, start_mm: 0.0 }, paint, part }
    }

    pub fn ellipsoid(centre: Vec3, turn: Mat3, half_size: Vec3, paint: Paint, part: Part) -> Self {
        Self { form: Form::Ellipsoid { centre, axes: turn * Mat3::from_diagonal(half_size) }, paint, part }
    }

    /// A capsule of about this solid's size, to cast its shadow.
    pub fn outline(&self) -> ([Vec3; 2], [f32; 2]) {
        match self.form {
            Form::Capsule { ends, radii, .. } => (ends, radii),
            Form::Ellipsoid { centre, axes } => {
                let radius = axes.y_axis.length().min(axes.x_axis.length());
                let reach = axes.x_axis * (1.0 - radius / axes.x_axis.length());
                ([centre - reach, centre + reach], [radius; 2])
            }
            Form::Die { centre, axes, .. } => ([centre; 2], [axes.x_axis.length() * 1.25; 2]),
            Form::Cutout { centre, up, .. } => ([centre - 0.6 * up, centre + 0.3 * up], [0.3 * up.length(); 2]),
        }
    }
}
