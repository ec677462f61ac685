//! Turns a picture back that a phone has turned over, mirrored or put in portrait, so that seats and places hold.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::Result;
use base::source::Frame;
use glam::{UVec2, UVec3, Vec2Swizzles, Vec3};
use image::{RgbImage, imageops};

use super::border;
use crate::network::Region;
use crate::{color, pixels};

/// Pictures are compared as so many cells a side, each the mean of so many points a side.
const CELLS: u32 = 32;
const POINTS: u32 = 4;
/// Of a cell's difference in levels, the first are noise, and no more than the second count.
const NOISE: f32 = 2.0;
const MOST: f32 = 12.0;
/// Mean differences: under the first nothing has happened, and over the second it is another picture.
const STIRRED: f32 = 0.3;
const OTHER: f32 = 3.5;
const DARK: f32 = 30.0;
/// A phone may take this long to turn its picture.
const TURNING_S: f64 = 1.5;
/// A camera is seen to have moved within this many seconds of starting to.
const REMEMBERED_S: usize = 4;

#[derive(Default)]
pub struct Upright {
    /// The last frame that was not dark: its cells as it came, and its picture as it was passed on.
    last: Option<(Cells, Arc<RgbImage>)>,
    /// One upright frame of each of the last seconds.
    earlier: VecDeque<Frame>,
    /// When the picture last became another at a stroke.
    broke_s: Option<f64>,
    /// The picture from before the camera was moved, until it is seen again.
    lost: Option<Arc<RgbImage>>,
    righting: Option<Righting>,
}

/// Takes the window `from` of a frame, turned, to the window `to` of a picture like `like`.
struct Righting {
    size: (u32, u32),
    from: Region,
    turn: Turn,
    to: Region,
    like: Arc<RgbImage>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Turn {
    /// Clockwise.
    quarters: u8,
    then_mirrored: bool,
}

struct Cells(Vec<Vec3>);

impl Upright {
    /// The frame as the first ones were, and whether it has just been found to have turned.
    pub fn right(&mut self, frame: &Frame) -> Result<(Frame, bool)> {
        let (t, image) = (frame.t, &frame.image);
        let cells = Cells::of(image, Region::whole(image));
        self.righting.take_if(|righting| righting.size != image.dimensions());
        if cells.0.iter().all(|cell| cell.max_element() < DARK) {
            return Ok((self.righted(frame)?, false));
        }
        let jump = self.last.as_ref().map_or(0.0, |(last, _)| last.unlikeness(&cells));
        self.broke_s = if jump > OTHER { Some(t) } else { self.broke_s.filter(|broke_s| t - broke_s < TURNING_S) };
        let known = [
            self.last.as_ref().filter(|_| jump > STIRRED).map(|(_, last)| last),
            self.earlier.front().filter(|_| self.broke_s.is_some()).map(|earlier| &earlier.image),
            self.lost.as_ref(),
        ];
        let found = known.into_iter().flatten().find_map(|was| self.find(was, image));
        let turn = self.righting.as_ref().map(|righting| righting.turn).unwrap_or_default();
        let has_turned = found.as_ref().is_some_and(|found| found.turn != turn);
        if let Some(found) = found {
            self.righting = Some(found).filter(|found| !found.changes_nothing());
        }

        let upright = self.righted(frame)?;
        self.lost.take_if(|lost| is_seen_again(lost, &upright.image));
        if self.earlier.back().is_none_or(|earlier| t - earlier.t >= 1.0) {
            self.earlier.drain(..self.earlier.len().saturating_sub(REMEMBERED_S - 1));
            self.earlier.push_back(upright.clone());
        }
        self.last = Some((cells, upright.image.clone()));
        Ok((upright, has_turned))
    }

    /// The camera has been moved, so the picture from before is watched for.
    pub fn watch_for_the_old_picture(&mut self) {
        self.lost = self.lost.take().or(self.earlier.front().map(|earlier| earlier.image.clone()));
    }

    pub fn is_lost(&self) -> bool {
        self.lost.is_some()
    }

    pub fn give_up_the_old_picture(&mut self) {
        self.lost = None;
    }

    /// A way to make `image` like `was` that is plainly better than the way in use.
    fn find(&self, was: &Arc<RgbImage>, image: &RgbImage) -> Option<Righting> {
        let whole = Region::whole(image);
        let (from, turn, to) =
            self.righting.as_ref().map_or((whole, Turn::default(), Region::whole(was)), |it| (it.from, it.turn, it.to));
        let in_use = Cells::of(was, to).unlikeness(&Cells::of(image, from).turned(turn));
        if in_use <= STIRRED {
            return None;
        }
        let to = self.righting.as_ref().map_or_else(|| border::inside(was), |righting| righting.to);
        let from = border::inside(image);
        let (off, turn) = Cells::of(was, to).found_in(&Cells::of(image, from))?;
        // Another shape shows another part of the table.
        let shape = if turn.quarters % 2 == 0 { from.size() } else { from.size().yx() };
        (off < 0.5 * in_use && shape.angle_to(to.size()).abs() < 0.03).then(|| Righting {
            size: image.dimensions(),
            from,
            turn,
            to,
            like: was.clone(),
        })
    }

    fn righted(&self, frame: &Frame) -> Result<Frame> {
        let Some(Righting { from, turn, to, like, .. }) = &self.righting else { return Ok(frame.clone()) };
        let (low, size, wanted) = (from.low.as_uvec2(), from.size().as_uvec2(), to.size().as_uvec2());
        let mut part = turn.of(imageops::crop_imm(&*frame.image, low.x, low.y, size.x, size.y).to_image());
        if UVec2::from(part.dimensions()) != wanted {
            part = pixels::resize(&part, wanted.x, wanted.y)?;
        }
        if part.dimensions() != like.dimensions() {
            let window = std::mem::replace(&mut part, (**like).clone());
            imageops::replace(&mut part, &window, to.low.x as i64, to.low.y as i64);
        }
        Ok(Frame { t: frame.t, image: Arc::new(part) })
    }
}

fn is_seen_again(was: &RgbImage, image: &RgbImage) -> bool {
    let whole = |image: &RgbImage| Cells::of(image, Region::whole(image));
    was.dimensions() == image.dimensions()
        && whole(was).found_in(&whole(image)).is_some_and(|(_, turn)| turn == Turn::default())
}

impl Righting {
    fn changes_nothing(&self) -> bool {
        let is_in_place = self.from.low.distance(self.to.low).max(self.from.high.distance(self.to.high)) < 8.0;
        self.turn == Turn::default() && self.size == self.like.dimensions() && is_in_place
    }
}

impl Turn {
    fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|index| Self { quarters: index % 4, then_mirrored: index >= 4 })
    }

    fn of(self, image: RgbImage) -> RgbImage {
        let mut turned = match self.quarters {
            0 => image,
            1 => imageops::rotate90(&image),
            2 => imageops::rotate180(&image),
            _ => imageops::rotate270(&image),
        };
        if self.then_mirrored {
            imageops::flip_horizontal_in_place(&mut turned);
        }
        turned
    }
}

impl Cells {
    fn of(image: &RgbImage, window: Region) -> Self {
        let step = window.size() / (CELLS * POINTS) as f32;
        let last = UVec2::from(image.dimensions()) - 1;
        let place = |index: u32| (window.low + (index as f32 + 0.5) * step).as_uvec2().min(last);
        let (places, pixels) = (Vec::from_iter((0..CELLS * POINTS).map(place)), image.as_chunks::<3>().0);
        let mut cells = Vec::with_capacity((CELLS * CELLS) as usize);
        for rows in places.chunks(POINTS as usize) {
            for columns in places.chunks(POINTS as usize) {
                let mut sum = UVec3::ZERO;
                for (row, column) in rows.iter().flat_map(|row| columns.iter().map(move |column| (row.y, column.x))) {
                    let [red, green, blue] = pixels[(row * image.width() + column) as usize];
                    sum += UVec3::new(red.into(), green.into(), blue.into());
                }
                cells.push(sum.as_vec3() / (POINTS * POINTS) as f32);
            }
        }
        Self(cells)
    }

    fn turned(&self, turn: Turn) -> Self {
        let source = |cell: u32| {
            let (x, y) = (cell % CELLS, cell / CELLS);
            let unmirrored = (if turn.then_mirrored { CELLS - 1 - x } else { x }, y);
            let (x, y) = (0..turn.quarters).fold(unmirrored, |(x, y), _| (y, CELLS - 1 - x));
            self.0[(y * CELLS + x) as usize]
        };
        Self((0..CELLS * CELLS).map(source).collect())
    }

    /// The unlikeness under the one turn that makes `now` these. A plain table fits any turn, and so says nothing.
    fn found_in(&self, now: &Self) -> Option<(f32, Turn)> {
        let mut ranked: Vec<_> = Turn::all().map(|turn| (self.unlikeness(&now.turned(turn)), turn)).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let [best, second, ..] = ranked[..] else { return None };
        (best.0 < OTHER.min(0.6 * second.0)).then_some(best)
    }

    /// In levels, once exposure and white balance are allowed for.
    fn unlikeness(&self, now: &Self) -> f32 {
        let pairs = || self.0.iter().zip(&now.0);
        // Black bars say nothing of the exposure.
        let lit = pairs().step_by(7).filter(|(was, now)| was.max_element().min(now.max_element()) > DARK);
        let ratios: Vec<Vec3> = lit.map(|(was, now)| (now + 4.0) / (was + 4.0)).collect();
        let gain = if ratios.is_empty() { Vec3::ONE } else { color::median_color(&ratios) };
        let off = |(was, now): (&Vec3, &Vec3)| ((was * gain).min(Vec3::splat(255.0)) - now).abs().max_element();
        pairs().map(|pair| (off(pair) - NOISE).clamp(0.0, MOST)).sum::<f32>() / self.0.len() as f32
    }
}
