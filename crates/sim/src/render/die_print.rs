//! What is printed on a die. A face runs from -1 to 1.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

#[derive(Clone, Copy)]
pub struct DiePrint {
    pub motif: Motif,
    pub radius: f32,
    pub offset: Vec2,
    /// The share of a lollipop that is a pale spiral, and how pale that is.
    pub swirl: (f32, f32),
    /// How many arms that has, and how often they wind round from the middle to the rim.
    pub winding: (f32, f32),
    pub stick: Vec3,
    pub rounding: f32,
    /// A sticker or an outline behind the motif: its colour and radius.
    pub backing: Option<(Vec3, f32)>,
    /// Whether the face has the colour, and the motif is left in the body's.
    pub is_reversed: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Motif {
    Lollipop,
    Pips,
    Paw,
    Bone,
    /// One of the shapes on every face.
    Shape(usize),
    /// Another shape for each colour, starting from this one.
    Shapes(usize),
    /// The face is coloured all over, but for a margin.
    Whole,
}

impl DiePrint {
    /// The colour at a place on the face of this `number`, and whether that is part of what names the face.
    pub(super) fn color_at(&self, on_face: Vec2, number: usize, body: Vec3, ink: Vec3) -> (Vec3, bool) {
        let from_spot = on_face - self.offset;
        let (at, down_stick) = (from_spot / self.radius, -self.offset.normalize_or_zero());
        let is_inside = match self.motif {
            Motif::Lollipop => from_spot.length() / self.radius < 1.0,
            Motif::Pips => is_in_pips(on_face, number + 1, 0.1 + 0.24 * self.radius),
            Motif::Paw => is_in_paw(at),
            Motif::Bone => (at.x.abs() < 0.8 && at.y.abs() < 0.27) || at.abs().distance(Vec2::new(0.8, 0.27)) < 0.33,
            Motif::Shape(shape) => is_in_shape(at, shape),
            Motif::Shapes(first) => is_in_shape(at, first + number),
            Motif::Whole => on_face.abs().powf(6.0).element_sum() < (0.5 + self.radius).powi(6),
        };
        let is_lollipop = self.motif == Motif::Lollipop;
        if self.is_reversed {
            let is_ink = !is_inside && on_face.abs().max_element() < 0.94;
            (if is_ink { ink } else { body }, is_ink)
        } else if is_inside {
            let distance = from_spot.length() / self.radius;
            let turn = (distance * self.winding.1 + self.winding.0 * from_spot.to_angle() / TAU).rem_euclid(1.0);
            let is_swirl = is_lollipop && turn < self.swirl.0 && (distance < 0.85 || self.winding.0 > 1.0);
            (if is_swirl { ink.lerp(Vec3::ONE, self.swirl.1) } else { ink }, true)
        } else if is_lollipop
            && from_spot.dot(down_stick) > 0.0
            && from_spot.perp_dot(down_stick).abs() < 0.06
            && on_face.length() < 0.9
        {
            (self.stick, false)
        } else {
            (self.backing.filter(|backing| from_spot.length() < backing.1).map_or(body, |backing| backing.0), false)
        }
    }
}

fn is_in_pips(at: Vec2, count: usize, radius: f32) -> bool {
    let pips = [(count % 2 == 1, 0.0, 0.0), (count > 1, 1.0, 1.0), (count > 3, 1.0, -1.0), (count == 6, 1.0, 0.0)];
    pips.into_iter().any(|(is_there, x, y)| {
        let (pip, radius) = (0.53 * Vec2::new(x, y), if count == 1 { 1.4 * radius } else { radius });
        is_there && at.distance(pip).min(at.distance(-pip)) < radius
    })
}

fn is_in_paw(at: Vec2) -> bool {
    let mirrored = at.with_x(at.x.abs());
    ((at - Vec2::new(0.0, -0.38)) / Vec2::new(0.62, 0.52)).length() < 1.0
        || [Vec2::new(0.32, 0.68), Vec2::new(0.82, 0.22)].iter().any(|toe| mirrored.distance(*toe) < 0.28)
}

fn is_in_shape(at: Vec2, shape: usize) -> bool {
    let from_corner = |corners: f32| (at.to_angle().rem_euclid(TAU / corners) - TAU / corners / 2.0).abs();
    let is_in_polygon = |corners: f32, inner: f32| at.length() * from_corner(corners).cos() < inner;
    match shape % 10 {
        0 => at.length() < 1.0,
        1 => is_in_polygon(3.0, 0.6),
        2 => at.length() < 0.5 + 1.1 * from_corner(5.0),
        3 => at.abs().max_element() < 0.85,
        4 => at.abs().min_element() < 0.36 && at.abs().max_element() < 1.0,
        5 => Vec2::new(at.x, 1.15 * at.y + 0.3 - 0.75 * at.x.abs().sqrt()).length() < 0.95,
        6 => (0.5..1.05).contains(&at.length()),
        7 => at.abs().dot(Vec2::new(1.25, 0.9)) < 1.1,
        8 => at.length() < 1.05 && at.distance(Vec2::X * 0.6) > 0.75,
        _ => at.length() < 1.1 - from_corner(6.0).powi(2) * 1.6,
    }
}
