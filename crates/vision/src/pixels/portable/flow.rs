//! Shi and Tomasi's corners, Lucas and Kanade's flow, and a fit by random samples, with the native program's settings.

use std::borrow::Cow;

use anyhow::Result;
use glam::{Affine2, IVec2, Mat2, Vec2, Vec3, Vec4};
use image::GrayImage;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

/// A corner is at least this share as strong as the strongest.
const LEAST_QUALITY: f32 = 0.01;
const HALVINGS: usize = 3;
const MOST_STEPS: usize = 15;
const LEAST_STEP_PX: f32 = 0.02;
/// In squared levels for each pixel. A window with less cannot be followed.
const LEAST_TEXTURE: f32 = 0.01;
const SAMPLES: usize = 200;

/// Levels that go on beyond the edges as they are there.
struct Plane {
    size: IVec2,
    levels: Vec<f32>,
}

impl Plane {
    fn of(gray: &GrayImage) -> Self {
        let size = IVec2::new(gray.width() as i32, gray.height() as i32);
        Self { size, levels: gray.iter().copied().map(f32::from).collect() }
    }

    fn get(&self, at: IVec2) -> f32 {
        let at = at.clamp(IVec2::ZERO, self.size - 1);
        self.levels[(at.y * self.size.x + at.x) as usize]
    }

    /// The levels at whole steps from a corner that may lie between pixels.
    fn patch(&self, corner: Vec2, size: IVec2) -> Self {
        let (low, part) = (corner.floor().as_ivec2(), corner - corner.floor());
        let (width, mut levels) = (size.x as usize, Vec::with_capacity(size.element_product() as usize));
        let row = |y: i32| -> Cow<[f32]> {
            let start = IVec2::new(low.x, y.clamp(0, self.size.y - 1));
            if low.x >= 0 && low.x + size.x < self.size.x {
                self.levels[(start.y * self.size.x + start.x) as usize..][..=width].into()
            } else {
                (0..=size.x).map(|x| self.get(start + IVec2::X * x)).collect()
            }
        };
        for y in low.y..low.y + size.y {
            let (upper, lower) = (row(y), row(y + 1));
            let pairs = upper.iter().zip(&upper[1..]).zip(lower.iter().zip(&lower[1..]));
            let across = |(left, right): (&f32, &f32)| left + (right - left) * part.x;
            levels.extend(pairs.map(|(upper, lower)| across(upper) * (1.0 - part.y) + across(lower) * part.y));
        }
        Self { size, levels }
    }

    /// The levels and their slopes across and down, but for the outermost ones. `side` is the weight of each neighbouring row.
    fn slopes(&self, side: f32) -> [Vec<f32>; 3] {
        let (width, inner) = (self.size.x as usize, self.size.x as usize - 2);
        let [mut levels, mut across, mut down] = [(); 3].map(|()| Vec::with_capacity(self.levels.len()));
        for rows in self.levels.windows(3 * width).step_by(width) {
            let [a, b, c, d, e, f, g, h, i] = std::array::from_fn(|at| &rows[at / 3 * width + at % 3..][..inner]);
            levels.extend_from_slice(e);
            across.extend((0..inner).map(|x| (0.5 - side) * (f[x] - d[x]) + 0.5 * side * (c[x] - a[x] + i[x] - g[x])));
            down.extend((0..inner).map(|x| (0.5 - side) * (h[x] - b[x]) + 0.5 * side * (g[x] - a[x] + i[x] - c[x])));
        }
        [levels, across, down]
    }

    /// Whole rows are blended first, since that much can be done in vectors.
    fn halved(&self) -> Self {
        let smooth = |[a, b, c, d, e]: [f32; 5]| (a + e + 4.0 * (b + d) + 6.0 * c) / 16.0;
        let (size, width) = ((self.size + 1) / 2, self.size.x as usize);
        let (mut levels, mut padded) = (Vec::with_capacity(size.element_product() as usize), vec![0.0; width + 4]);
        for y in 0..size.y {
            let row = |step: i32| &self.levels[(2 * y + step).clamp(0, self.size.y - 1) as usize * width..][..width];
            let (a, b, c, d, e) = (row(-2), row(-1), row(0), row(1), row(2));
            for (x, level) in padded[2..][..width].iter_mut().enumerate() {
                *level = smooth([a[x], b[x], c[x], d[x], e[x]]);
            }
            let (first, last) = (padded[2], padded[width + 1]);
            padded[..2].fill(first);
            padded[width + 2..].fill(last);
            levels.extend(padded.array_windows().step_by(2).copied().map(smooth));
        }
        Self { size, levels }
    }
}

fn pixels_in(low: IVec2, high: IVec2) -> impl Iterator<Item = IVec2> + Clone {
    (low.y..high.y + 1).flat_map(move |y| (low.x..high.x + 1).map(move |x| IVec2::new(x, y)))
}

/// In four lanes, since the compiler may not reorder a sum.
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks(), b.as_chunks());
    let lanes: Vec4 = a.iter().zip(b).map(|(&a, &b)| Vec4::from_array(a) * Vec4::from_array(b)).sum();
    lanes.element_sum() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

/// The sums of two planes' products over squares of five pixels.
fn summed_products(a: &[f32], b: &[f32], width: usize) -> Vec<f32> {
    let (mut sums, mut columns) = (Vec::with_capacity(a.len()), vec![0.0; width + 4]);
    for start in (0..a.len()).step_by(width) {
        let rows = start.saturating_sub(2 * width)..a.len().min(start + 3 * width);
        columns.fill(0.0);
        for (a, b) in a[rows.clone()].chunks(width).zip(b[rows].chunks(width)) {
            columns[2..].iter_mut().zip(a.iter().zip(b)).for_each(|(sum, (a, b))| *sum += a * b);
        }
        let [v, w, x, y, z] = std::array::from_fn(|step| &columns[step..][..width]);
        sums.extend((0..width).map(|at| v[at] + w[at] + x[at] + y[at] + z[at]));
    }
    sums
}

/// The smaller eigenvalue of the sums of xx, xy and yy: how well the window is pinned in its loosest direction.
fn texture(sum: Vec3) -> f32 {
    (sum.x + sum.z - Vec2::new(sum.x - sum.z, 2.0 * sum.y).length()) / 2.0
}

pub fn corners(gray: &GrayImage, mask: Option<&GrayImage>, most: i32, apart_px: f32) -> Result<Vec<Vec2>> {
    let plane = Plane::of(gray);
    let last = plane.size - 1;
    let [_, across, down] = plane.patch(Vec2::NEG_ONE, plane.size + 2).slopes(0.25);
    let [xx, xy, yy] = [[&across, &across], [&across, &down], [&down, &down]]
        .map(|[a, b]| summed_products(a, b, plane.size.x as usize));
    let levels = xx.iter().zip(&xy).zip(&yy).map(|((&xx, &xy), &yy)| texture(Vec3::new(xx, xy, yy))).collect();
    let strength = Plane { size: plane.size, levels };
    let is_wanted = |at: &IVec2| mask.is_none_or(|mask| mask[(at.x as u32, at.y as u32)][0] != 0);
    let mut peaks: Vec<(IVec2, f32)> =
        pixels_in(IVec2::ONE, last - 1).filter(is_wanted).map(|at| (at, strength.get(at))).collect();
    let least = LEAST_QUALITY * peaks.iter().map(|peak| peak.1).fold(0.0, f32::max);
    peaks.retain(|&(at, own)| own > least && pixels_in(at - 1, at + 1).all(|near| strength.get(near) <= own));
    peaks.sort_by(|a, b| b.1.total_cmp(&a.1));

    let mut found: Vec<Vec2> = Vec::new();
    for at in peaks.iter().map(|peak| peak.0.as_vec2()) {
        if found.len() < most as usize && found.iter().all(|other| other.distance(at) >= apart_px) {
            found.push(at);
        }
    }
    Ok(found)
}

pub fn follow(
    from: &GrayImage,
    to: &GrayImage,
    points: &[Vec2],
    guesses: &[Vec2],
    window_px: i32,
) -> Result<Vec<Option<Vec2>>> {
    let pyramid = |gray| {
        let halve = |plane: &Plane| (plane.size.min_element() > 2 * window_px).then(|| plane.halved());
        std::iter::successors(Some(Plane::of(gray)), halve).take(1 + HALVINGS).collect::<Vec<_>>()
    };
    let (from, to) = (pyramid(from), pyramid(to));
    let follow_one = |(&point, &guess): (&Vec2, &Vec2)| {
        let (mut guess, mut found) = (guess, None);
        for (halvings, (from, to)) in from.iter().zip(&to).enumerate().rev() {
            let zoom = 0.5_f32.powi(halvings as i32);
            found = refine(from, to, point * zoom, guess * zoom, window_px).map(|at| at / zoom);
            guess = found.unwrap_or(guess);
        }
        found
    };
    Ok(points.iter().zip(guesses).map(follow_one).collect())
}

fn refine(from: &Plane, to: &Plane, point: Vec2, mut guess: Vec2, window_px: i32) -> Option<Vec2> {
    let reach = (window_px - 1) as f32 / 2.0;
    let side = IVec2::splat(window_px);
    let [window, across, down] = from.patch(point - reach - 1.0, side + 2).slopes(3.0 / 16.0);
    let sum = Vec3::new(dot(&across, &across), dot(&across, &down), dot(&down, &down));
    if texture(sum) < LEAST_TEXTURE * window.len() as f32 {
        return None;
    }
    let step_from_misfit = Mat2::from_cols_array(&[sum.x, sum.y, sum.y, sum.z]).inverse();
    let is_in_reach = |at: Vec2| at.cmpge(Vec2::splat(-reach)).all() && at.cmplt(to.size.as_vec2() + reach).all();
    for _ in 0..MOST_STEPS {
        if !is_in_reach(guess) {
            return None;
        }
        let mut misfits = to.patch(guess - reach, side).levels;
        misfits.iter_mut().zip(&window).for_each(|(now, level)| *now = level - *now);
        let step = step_from_misfit * Vec2::new(dot(&misfits, &across), dot(&misfits, &down));
        guess += step;
        if step.length() < LEAST_STEP_PX {
            break;
        }
    }
    Some(guess)
}

pub fn fit_similarity(from: &[Vec2], to: &[Vec2], slack_px: f32) -> Result<Option<(Affine2, usize)>> {
    let pairs: Vec<(Vec2, Vec2)> = from.iter().copied().zip(to.iter().copied()).collect();
    let agreeing = |fit: Affine2| -> Vec<_> {
        pairs.iter().copied().filter(|&(from, to)| fit.transform_point2(from).distance(to) <= slack_px).collect()
    };
    // A fixed seed, so that a recording gives the same calls each time.
    let mut rng = StdRng::seed_from_u64(0);
    let samples = (0..SAMPLES).take_while(|_| pairs.len() >= 2);
    let fits = samples.filter_map(|_| least_squares(&[(); 2].map(|()| pairs[rng.random_range(0..pairs.len())])));
    let best = fits.map(agreeing).max_by_key(Vec::len).unwrap_or_default();
    Ok(least_squares(&best).map(|fit| (fit, best.len())))
}

/// `None` unless the points to be moved lie apart.
fn least_squares(pairs: &[(Vec2, Vec2)]) -> Option<Affine2> {
    let mean = |side: fn(&(Vec2, Vec2)) -> Vec2| pairs.iter().map(side).sum::<Vec2>() / pairs.len() as f32;
    let (from_mean, to_mean) = (mean(|pair| pair.0), mean(|pair| pair.1));
    let centred = pairs.iter().map(|&(from, to)| (from - from_mean, to - to_mean));
    let sum: Vec3 = centred.map(|(from, to)| Vec3::new(from.dot(to), from.perp_dot(to), from.length_squared())).sum();
    let across = sum.truncate() / sum.z;
    let turn = Mat2::from_cols(across, across.perp());
    (sum.z > 1e-3).then(|| Affine2::from_mat2_translation(turn, to_mean - turn * from_mean))
}
