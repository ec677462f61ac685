//! The operations of [`crate::pixels`] without OpenCV. Each is described beside its native twin.

mod flow;

use anyhow::{Context, Result, ensure};
pub use flow::{corners, fit_similarity, follow};
use glam::{Affine2, UVec2, Vec2, Vec3};
use image::codecs::jpeg::JpegEncoder;
use image::{GrayImage, Rgb, RgbImage};

use crate::pixels::Rect;

/// Of a weight that is a whole number.
const WHOLE: u32 = 256;

/// With the weights of BT.601, as the networks were trained. `image` has those of sRGB.
pub fn to_gray(image: &RgbImage) -> Result<GrayImage> {
    let level = |pixel: &[u8; 3]| {
        let [red, green, blue] = pixel.map(u32::from);
        ((19_595 * red + 38_470 * green + 7_471 * blue + (1 << 15)) >> 16) as u8
    };
    let levels = image.as_chunks().0.iter().map(level).collect();
    GrayImage::from_raw(image.width(), image.height(), levels).context("not a grey picture")
}

fn levels(pixel: Rgb<u8>) -> Vec3 {
    Vec3::from(pixel.0.map(f32::from))
}

pub fn resize_through(image: &RgbImage, part: Rect, sizes: &[UVec2]) -> Result<RgbImage> {
    let is_inside = part.x + part.width <= image.width() && part.y + part.height <= image.height();
    ensure!(is_inside && part.width > 0 && part.height > 0, "that part is not in the picture");
    let (&first, others) = sizes.split_first().context("no size was given")?;
    let whole = |image: &RgbImage| Rect { x: 0, y: 0, width: image.width(), height: image.height() };
    Ok(others.iter().fold(interpolate(image, part, first), |last, &size| interpolate(&last, whole(&last), size)))
}

/// For each of `to` places along an axis: the two of `from` that it lies between, and the second one's weight.
fn neighbours(from: u32, to: u32) -> impl Iterator<Item = (usize, usize, u32)> {
    (0..to).map(move |index| {
        let at = ((index as f32 + 0.5) * from as f32 / to as f32 - 0.5).max(0.0);
        let low = (at as u32).min(from - 1);
        (low as usize, (low + 1).min(from - 1) as usize, (at.fract() * WHOLE as f32 + 0.5) as u32)
    })
}

/// `image` would widen its filter when it shrinks, and so give the networks softer cords.
/// Whole rows are blended first, since that much can be done in vectors.
fn interpolate(image: &RgbImage, part: Rect, size: UVec2) -> RgbImage {
    let row = |y: usize| {
        let start = (part.y as usize + y) * image.width() as usize + part.x as usize;
        &image.as_raw()[3 * start..][..3 * part.width as usize]
    };
    let (mut resized, mut blend) = (RgbImage::new(size.x, size.y), vec![0_u16; 3 * part.width as usize]);
    if 2 * size == UVec2::new(part.width, part.height) {
        let mut means = vec![0; blend.len()];
        for (y, out) in resized.chunks_mut(3 * size.x as usize).enumerate() {
            halve([row(2 * y), row(2 * y + 1)], &mut blend, &mut means, out);
        }
        return resized;
    }
    let columns: Vec<_> = neighbours(part.width, size.x).collect();
    for (out, (upper, lower, weight)) in resized.chunks_mut(3 * size.x as usize).zip(neighbours(part.height, size.y)) {
        let weights = [WHOLE - weight, weight].map(|weight| weight as u16);
        for ((blend, &upper), &lower) in blend.iter_mut().zip(row(upper)).zip(row(lower)) {
            *blend = u16::from(upper) * weights[0] + u16::from(lower) * weights[1];
        }
        let blend = blend.as_chunks::<3>().0;
        for (out, &(left, right, weight)) in out.as_chunks_mut::<3>().0.iter_mut().zip(&columns) {
            let (left, right) = (blend[left], blend[right]);
            *out = std::array::from_fn(|channel| {
                let sum = u32::from(left[channel]) * (WHOLE - weight) + u32::from(right[channel]) * weight;
                ((sum + WHOLE * WHOLE / 2) / (WHOLE * WHOLE)) as u8
            });
        }
    }
    resized
}

/// Every frame is halved. Each pixel's mean with its neighbours is found, in vectors, and every other one is kept.
fn halve([upper, lower]: [&[u8]; 2], sums: &mut [u16], means: &mut [u8], out: &mut [u8]) {
    for ((sum, &upper), &lower) in sums.iter_mut().zip(upper).zip(lower) {
        *sum = u16::from(upper) + u16::from(lower);
    }
    for ((mean, left), right) in means.iter_mut().zip(&*sums).zip(&sums[3..]) {
        *mean = ((left + right + 2) >> 2) as u8;
    }
    for (out, pair) in out.as_chunks_mut::<3>().0.iter_mut().zip(means.as_chunks::<6>().0) {
        out.copy_from_slice(&pair[..3]);
    }
}

/// From the four nearest pixels.
fn between(image: &RgbImage, at: Vec2) -> Rgb<u8> {
    let (at, last) = (at.max(Vec2::ZERO), UVec2::from(image.dimensions()) - 1);
    let (low, high, part) = (at.as_uvec2().min(last), (at.as_uvec2() + 1).min(last), at.fract());
    let row = |y| levels(image[(low.x, y)]).lerp(levels(image[(high.x, y)]), part.x);
    Rgb((row(low.y).lerp(row(high.y), part.y) + 0.5).to_array().map(|level| level as u8))
}

pub fn warp(image: &RgbImage, new_from_old: Affine2) -> Result<RgbImage> {
    let (old_from_new, size) = (new_from_old.inverse(), UVec2::from(image.dimensions()));
    Ok(RgbImage::from_fn(size.x, size.y, |x, y| {
        let at = old_from_new.transform_point2(UVec2::new(x, y).as_vec2());
        let is_inside = at.cmpge(Vec2::splat(-0.5)).all() && at.cmple(size.as_vec2() - 0.5).all();
        if is_inside { between(image, at) } else { Rgb([0; 3]) }
    }))
}

/// The row that is nearest to `y`.
fn row_at(levels: &[u8], length: usize, y: isize) -> &[u8] {
    &levels[y.clamp(0, (levels.len() / length) as isize - 1) as usize * length..][..length]
}

/// `imageproc` walks down the columns for this blur and the next, which makes the demo's table too slow to film.
pub fn box_blur(image: &GrayImage, side_px: i32) -> Result<GrayImage> {
    let (reach, width) = (side_px.unsigned_abs() as isize / 2, image.width() as usize);
    let share = 1.0 / (2 * reach + 1).pow(2) as f32;
    let (mut blurred, mut columns) = (image.clone(), vec![0_u32; width]);
    for y in -reach - 1..reach {
        columns.iter_mut().zip(row_at(image, width, y)).for_each(|(sum, &level)| *sum += u32::from(level));
    }
    for (y, out) in (0..).zip(blurred.chunks_mut(width)) {
        let (entering, leaving) = (row_at(image, width, y + reach), row_at(image, width, y - reach - 1));
        for ((sum, &entering), &leaving) in columns.iter_mut().zip(entering).zip(leaving) {
            *sum = *sum + u32::from(entering) - u32::from(leaving);
        }
        let column = |x: isize| columns[x.clamp(0, width as isize - 1) as usize];
        let mut sum: u32 = (-reach - 1..reach).map(column).sum();
        for (x, out) in (0..).zip(out) {
            sum = sum + column(x + reach) - column(x - reach - 1);
            *out = (sum as f32 * share + 0.5) as u8;
        }
    }
    Ok(blurred)
}

pub fn gaussian_blur(image: &RgbImage, (across_px, down_px): (f32, f32)) -> Result<RgbImage> {
    let (reach, length) = ((across_px.max(down_px) * 2.5).ceil() as isize, 3 * image.width() as usize);
    let kernel = |sigma: f32| {
        let bell = (-reach..=reach).map(|offset| (-0.5 * (offset as f32 / sigma).powi(2)).exp());
        let total: f32 = bell.clone().sum();
        bell.map(|weight| weight / total).collect::<Vec<_>>()
    };
    let (across, down, margin) = (kernel(across_px), kernel(down_px), 3 * reach as usize);
    let (mut blurred, mut padded, mut sums) = (image.clone(), vec![0.0; length + 2 * margin], vec![0.0; length]);
    for (y, out) in (0..).zip(blurred.chunks_mut(length)) {
        padded.fill(0.0);
        for (y, weight) in (y - reach..).zip(&down) {
            let row = row_at(image, length, y);
            padded[margin..].iter_mut().zip(row).for_each(|(sum, &level)| *sum += weight * f32::from(level));
        }
        for index in 0..margin {
            padded[index] = padded[margin + index % 3];
            padded[margin + length + index] = padded[margin + length - 3 + index % 3];
        }
        sums.fill(0.5);
        for (weight, start) in across.iter().zip((0..).step_by(3)) {
            sums.iter_mut().zip(&padded[start..]).for_each(|(sum, level)| *sum += weight * level);
        }
        out.iter_mut().zip(&sums).for_each(|(out, &sum)| *out = sum as u8);
    }
    Ok(blurred)
}

pub fn to_jpeg(image: &RgbImage, quality: i32) -> Result<Vec<u8>> {
    let mut jpeg = Vec::new();
    image.write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, quality.try_into()?))?;
    Ok(jpeg)
}

pub fn from_jpeg(jpeg: &[u8]) -> Result<RgbImage> {
    Ok(image::load_from_memory(jpeg)?.into_rgb8())
}
