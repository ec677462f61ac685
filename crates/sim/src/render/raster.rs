//! Draws solids into a depth buffer, with soft edges.

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles, Vec4};
use image::{RgbaImage, imageops};

use super::{Camera, DiePrint, Form, Lamp, Paint, Part, Solid};

#[derive(Clone, Copy)]
pub struct Fragment {
    pub color: Vec3,
    pub depth: f32,
    pub cover: f32,
    pub part: Part,
}

const NOTHING: Fragment = Fragment { color: Vec3::ZERO, depth: f32::MAX, cover: 0.0, part: Part::Table };

/// Each pixel keeps the nearest solid that fills it, and the nearest edge that crosses it.
pub struct Canvas<'a> {
    camera: &'a Camera,
    light: &'a Lamp,
    pub filled: Vec<Fragment>,
    pub edges: Vec<Fragment>,
}

/// Visits the pixels of a capsule drawn in the picture, with how far along it each lies, its offset from the
/// axis in radii, and how much of it is covered.
pub fn each_in_capsule(size: Vec2, [a, b]: [Vec2; 2], radii: [f32; 2], mut visit: impl FnMut(usize, f32, Vec2, f32)) {
    let axis = b - a;
    let inverse = 1.0 / axis.length_squared().max(1e-6);
    let reach = radii[0].max(radii[1]) + 1.0;
    each_in_box(size, a.min(b) - reach, a.max(b) + reach, |index, pixel| {
        let along = ((pixel - a).dot(axis) * inverse).clamp(0.0, 1.0);
        let offset = pixel - a - axis * along;
        let radius = radii[0] + (radii[1] - radii[0]) * along;
        if offset.length_squared() < (radius + 0.5).powi(2) {
            visit(index, along, offset / radius, (radius + 0.5 - offset.length()).min(1.0));
        }
    });
}

pub fn each_in_box(size: Vec2, low: Vec2, high: Vec2, mut visit: impl FnMut(usize, Vec2)) {
    let (low, high) = (low.max(Vec2::ZERO).as_uvec2(), high.ceil().clamp(Vec2::ZERO, size).as_uvec2());
    for y in low.y..high.y {
        for x in low.x..high.x {
            visit((y * size.x as u32 + x) as usize, Vec2::new(x as f32, y as f32));
        }
    }
}

impl<'a> Canvas<'a> {
    /// Nothing is drawn beyond `depths`, of which each pixel has one.
    pub fn new(camera: &'a Camera, light: &'a Lamp, depths: impl Iterator<Item = f32>) -> Self {
        let filled: Vec<Fragment> = depths.map(|depth| Fragment { depth, ..NOTHING }).collect();
        Self { camera, light, edges: vec![NOTHING; filled.len()], filled }
    }

    pub fn draw(&mut self, solid: &Solid) {
        let (ends, radii) = solid.outline();
        if !ends.iter().zip(radii).all(|(&end, radius)| self.camera.has_in_front(end, radius)) {
            return;
        }
        match solid.form {
            Form::Capsule { ends, radii, start_mm } => self.capsule(solid, ends, radii, start_mm),
            Form::Ellipsoid { centre, axes } => self.ellipsoid(solid, centre, axes),
            Form::Die { centre, axes, ref faces, print, number } => {
                self.die(solid.paint, centre, axes, (faces, print, number))
            }
            Form::Cutout { centre, up, across, ref picture } => self.cutout(solid, centre, [across, up], picture),
        }
    }

    fn put(&mut self, index: usize, fragment: Fragment) {
        let edge = &mut self.edges[index];
        let same_thing = edge.part == fragment.part && (edge.depth - fragment.depth).abs() < 2.0;
        if fragment.cover >= 1.0 {
            self.filled[index] = fragment;
        } else if if same_thing { fragment.cover > edge.cover } else { fragment.depth < edge.depth } {
            *edge = fragment;
        }
    }

    fn capsule(&mut self, solid: &Solid, ends: [Vec3; 2], radii: [f32; 2], start_mm: f32) {
        let camera = self.camera;
        let (pixels, depths) = (ends.map(|end| camera.project(end)), ends.map(|end| camera.depth(end)));
        let radii_px = [0, 1].map(|end| radii[end] * camera.focal_px / depths[end]);
        let (length, across) = (ends[0].distance(ends[1]), (pixels[1] - pixels[0]).normalize_or_zero().perp());
        each_in_capsule(camera.size(), pixels, radii_px, |index, along, offset, cover| {
            let bulge = (1.0 - offset.length_squared()).max(0.0).sqrt();
            let depth =
                depths[0] + (depths[1] - depths[0]) * along - bulge * (radii[0] + (radii[1] - radii[0]) * along);
            if depth < self.filled[index].depth {
                let mut paint = solid.paint.at(Vec2::new(start_mm + length * along, offset.dot(across) * radii[0]));
                if paint.ribs.0 > 0.0 {
                    let phase = (start_mm + length * along + offset.dot(across) * radii[0]) / paint.ribs.1;
                    paint.color *= 1.0 - paint.ribs.0 * (2.0 * phase.rem_euclid(1.0) - 1.0).abs();
                }
                let color = self.light.shade(paint, camera.axes * offset.extend(-bulge), -camera.axes.z_axis);
                self.put(index, Fragment { color, depth, cover, part: solid.part });
            }
        });
    }

    fn each_ray(&mut self, centre: Vec3, reach_mm: f32, mut cast: impl FnMut(&mut Self, usize, Vec2)) {
        let (at, reach) = (self.camera.project(centre), 1.3 * reach_mm * self.camera.px_per_mm(centre) + 1.0);
        each_in_box(self.camera.size(), at - reach, at + reach, |index, pixel| cast(self, index, pixel));
    }

    fn ellipsoid(&mut self, solid: &Solid, centre: Vec3, axes: Mat3) {
        let camera = self.camera;
        let sizes = Vec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length());
        let unit_from_table = axes.inverse();
        let origin = unit_from_table * (camera.position - centre);
        let radius_px = sizes.element_sum() / 3.0 * camera.px_per_mm(centre);
        let at = camera.project(centre);
        let reach =
            |axis: Vec3| (camera.project(centre + axis) - at).abs().max((camera.project(centre - axis) - at).abs());
        let squares = [axes.x_axis, axes.y_axis, axes.z_axis].map(|axis| reach(axis).powf(2.0));
        let reach = 1.1 * squares.iter().sum::<Vec2>().powf(0.5) + 2.0;
        each_in_box(camera.size(), at - reach, at + reach, |index, pixel| {
            let ray = camera.ray(pixel);
            let direction = unit_from_table * ray;
            let nearest = -origin.dot(direction) / direction.length_squared();
            let miss = (origin + direction * nearest).length();
            let cover = ((1.0 - miss) * radius_px + 0.5).min(1.0);
            let depth = nearest - (1.0 - miss * miss).max(0.0).sqrt() / direction.length();
            if cover > 0.0 && depth < self.filled[index].depth {
                let hit = origin + direction * depth;
                let paint = solid.paint.at((hit * sizes).xy());
                let color = self.light.shade(paint, unit_from_table.transpose() * hit, -ray.normalize());
                self.put(index, Fragment { color, depth, cover, part: solid.part });
            }
        });
    }

    fn cutout(&mut self, solid: &Solid, centre: Vec3, [across, up]: [Vec3; 2], picture: &RgbaImage) {
        let camera = self.camera;
        self.each_ray(centre, 1.1 * up.length(), |canvas, index, pixel| {
            let ray = camera.ray(pixel);
            let depth = (centre.z - camera.position.z) / ray.z.min(-0.05);
            let offset = camera.position + ray * depth - centre;
            let at = Vec2::new(offset.dot(across) / across.length_squared(), -offset.dot(up) / up.length_squared());
            let Some(texel) = imageops::sample_bilinear(picture, 0.5 + at.x / 2.0, 0.5 + at.y / 2.0) else { return };
            let texel = Vec4::from(texel.0.map(f32::from)) / 255.0;
            if texel.w > 0.0 && depth < canvas.filled[index].depth {
                let (color, cover) = (texel.truncate() * solid.paint.color, (1.05 * texel.w).min(1.0));
                canvas.put(index, Fragment { color, depth, cover, part: solid.part });
            }
        });
    }

    fn die(&mut self, paint: Paint, centre: Vec3, axes: Mat3, (faces, print, number): (&[Vec3; 6], DiePrint, u8)) {
        let camera = self.camera;
        let unit_from_table = axes.inverse();
        let origin = unit_from_table * (camera.position - centre);
        self.each_ray(centre, axes.x_axis.length() * 1.75, |canvas, index, pixel| {
            let mut sum = NOTHING;
            for nudge in
                [Vec2::new(-0.37, -0.12), Vec2::new(0.12, -0.37), Vec2::new(0.37, 0.12), Vec2::new(-0.12, 0.37)]
            {
                let ray = camera.ray(pixel + nudge);
                let direction = unit_from_table * ray;
                let (a, b) = ((-1.0 - origin) / direction, (1.0 - origin) / direction);
                let (depth, exit) = (a.min(b).max_element(), a.max(b).min_element());
                let hit = origin + direction * depth;
                if depth > exit || (origin + direction * (depth + exit) / 2.0).length() > 1.74 - print.rounding {
                    continue;
                }
                let axis = hit.abs().max_position();
                let on_face = [hit.yz(), hit.xz(), hit.xy()][axis];
                let face = axis + if hit[axis] > 0.0 { 0 } else { 3 };
                let (color, in_spot) =
                    print.color_at(on_face, (usize::from(number) + face + 4) % 6, paint.color, faces[face]);
                let normal = axes * hit.powf(2.0).powf(2.0).powf(2.0).copysign(hit);
                sum.color += canvas.light.shade(Paint { color, ..paint }, normal, -ray.normalize());
                sum.cover += 0.25;
                sum.depth = depth;
                sum.part = match (face, in_spot) {
                    (2, true) => Part::DieSpot(number),
                    (2, false) => Part::DieTop,
                    _ => Part::DieSide,
                };
            }
            if sum.depth < canvas.filled[index].depth {
                canvas.put(index, Fragment { color: sum.color / (4.0 * sum.cover), ..sum });
            }
        });
    }
}
