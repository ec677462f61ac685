//! The dogs and balls in the network's view.

use glam::{Vec2, Vec3};
use image::RgbImage;
use models::planes::leads as plane;
use rules::Dog;
use vision::color;
use vision::network::{Maps, Peak, sigmoid};

use crate::Profile;

/// How much likelier a dog's colour must be than any other, as a log, to be sure.
const SURE_COLOR_MARGIN: f32 = 2.5;
const DOG_LIKE: f32 = 0.25;
/// What finding a dog is worth, as a log.
const FOUND: f32 = 8.0;
/// About how wide a cord is in a glance at the whole picture.
pub(crate) const GLANCED_CORD_PX: f32 = 1.8;

pub struct SeenDog {
    pub dog: Dog,
    /// What the network, which knows nothing of this box, takes it for.
    pub seems: Dog,
    pub color_is_sure: bool,
    pub rgb: Vec3,
    pub at: Vec2,
    pub cells: Vec<usize>,
}

pub struct SeenBall {
    pub at: Vec2,
    pub strength: f32,
    pub width_px: f32,
    /// Whether it may be held up, or is only where a lead goes out of sight. Then the length says nothing.
    pub is_adrift: bool,
}

impl SeenDog {
    /// About half its length.
    pub(crate) fn radius_px(&self) -> f32 {
        radius_of(&self.cells)
    }
}

fn radius_of(cells: &[usize]) -> f32 {
    1.7 * (cells.len() as f32).sqrt()
}

/// The long cords in view. A crayon or a toy can have a dog's colour and size, but it lies away from them.
struct Leashes {
    points: Vec<Vec2>,
    dog_radius_px: f32,
}

impl Leashes {
    fn of(maps: &Maps, blobs: &[Vec<usize>]) -> Self {
        let largest = &blobs[..blobs.len().min(Dog::ALL.len())];
        let dog_radius_px = color::median(largest.iter().map(|cells| radius_of(cells))).unwrap_or(1.0);
        let cords = maps.clumps(&maps.cells_above(plane::CORD, 0.2).collect::<Vec<_>>(), 6.0);
        let long = cords.into_iter().filter(|cells| cells.len() as f32 > 4.0 * dog_radius_px).flatten();
        let mut leashes = Self { points: long.map(|cell| maps.centre_of(cell)).collect(), dog_radius_px };
        // Cords that barely show say nothing against any dog.
        if 2 * largest.iter().filter(|cells| leashes.cost(maps.middle_of(cells)) < 1.0).count() < largest.len() {
            leashes.points.clear();
        }
        leashes
    }

    /// Of supposing a dog at this place.
    fn cost(&self, at: Vec2) -> f32 {
        let apart_px = self.points.iter().map(|point| point.distance(at)).reduce(f32::min).unwrap_or(0.0);
        2.0 * (apart_px / self.dog_radius_px - 2.0).max(0.0)
    }
}

pub fn balls(maps: &Maps, least: f32) -> Vec<SeenBall> {
    let mut balls: Vec<SeenBall> = Vec::new();
    for Peak { at, strength } in maps.peaks(plane::BALL, least, 3.0) {
        if balls.iter().all(|ball| maps.distance(ball.at, at) > 0.4 * ball.width_px) {
            let width_px = maps.size(plane::BALL_WIDTH, maps.cell_at(at));
            balls.push(SeenBall { at, strength, width_px, is_adrift: false });
        }
    }
    balls.truncate(14);
    balls
}

/// Believes each ball more if it has a colour that was taught, and less if it plainly has not.
pub(crate) fn recognise(balls: &mut [SeenBall], maps: &Maps, profile: &Profile) {
    let Some(taught) = profile.pieces.as_ref().map(|leads| &leads.ball_rgbs).filter(|rgbs| !rgbs.is_empty()) else {
        return;
    };
    for ball in balls.iter_mut() {
        let seen = ball_rgb(&maps.view, ball.at, ball.width_px);
        let unlikeness = taught.iter().map(|&rgb| color::unlikeness(seen, color::from_bytes(rgb))).fold(8.0, f32::min);
        ball.strength = sigmoid((ball.strength / (1.0 - ball.strength)).ln() + 0.4 - 0.2 * unlikeness);
    }
    balls.sort_by(|a, b| b.strength.total_cmp(&a.strength));
}

pub(crate) fn ball_rgb(image: &RgbImage, at: Vec2, width_px: f32) -> Vec3 {
    color::median_color(&color::over_disc(image, at, 0.35 * width_px, 24))
}

/// The colours of the likeliest dogs in a glance.
pub(crate) fn dog_colors(maps: &Maps) -> Vec<Vec3> {
    blobs(maps, GLANCED_CORD_PX).iter().take(Dog::ALL.len()).map(|cells| color_of(maps, cells)).collect()
}

/// At most one dog of each colour in play.
pub fn dogs(maps: &Maps, cord_px: f32, in_play: &[Dog], profile: &Profile) -> Vec<SeenDog> {
    let mut blobs = blobs(maps, cord_px);
    blobs.retain(|cells| !profile.is_decoy(maps.picture_from_view(maps.middle_of(cells)), maps.picture));
    let leashes = Leashes::of(maps, &blobs);
    blobs.retain(|cells| leashes.cost(maps.middle_of(cells)) < FOUND);
    blobs.truncate(8);
    let strays: Vec<f32> = blobs.iter().map(|cells| leashes.cost(maps.middle_of(cells))).collect();
    let colors: Vec<Vec3> = blobs.iter().map(|cells| color_of(maps, cells)).collect();
    let typical = color::median(blobs.iter().take(in_play.len().min(4)).map(|cells| cells.len() as f32)).unwrap_or(1.0);
    let trust = if profile.pieces.as_ref().is_some_and(|leads| !leads.were_dropped) { 0.25 } else { 0.08 };
    let tally = |cells: &Vec<usize>| -> [f32; Dog::ALL.len()] {
        std::array::from_fn(|dog| cells.iter().map(|&cell| maps.value(plane::DOGS + dog, cell)).sum())
    };
    let tallies: Vec<_> = blobs.iter().map(tally).collect();
    let votes = |blob: usize, dog: Dog| tallies[blob][dog as usize];
    let cost = |blob: usize, dog: Dog| {
        let share = votes(blob, dog) / Dog::ALL.into_iter().map(|dog| votes(blob, dog)).sum::<f32>();
        let taught = profile.rgb_of(&dog.to_string()).map_or(0.0, |rgb| color::unlikeness(colors[blob], rgb));
        let oddness = (blobs[blob].len() as f32 / typical).ln().abs();
        -(share + 0.003).ln() + (trust * taught).min(6.0) + 2.0 * oddness * oddness + strays[blob] - FOUND
    };
    let costs: Vec<Vec<f32>> =
        in_play.iter().map(|&dog| (0..blobs.len()).map(|blob| cost(blob, dog)).collect()).collect();
    let (best, chosen) = assign(&costs, &mut Vec::new());
    let found = chosen.iter().enumerate().filter_map(|(index, blob)| Some((index, (*blob)?)));
    found
        .map(|(index, blob)| {
            let mut otherwise = costs.clone();
            otherwise[index][blob] = f32::INFINITY;
            let color_is_sure = assign(&otherwise, &mut Vec::new()).0 - best > SURE_COLOR_MARGIN;
            SeenDog {
                dog: in_play[index],
                seems: Dog::ALL
                    .into_iter()
                    .max_by(|&a, &b| votes(blob, a).total_cmp(&votes(blob, b)))
                    .unwrap_or(in_play[index]),
                color_is_sure,
                rgb: colors[blob],
                at: maps.middle_of(&blobs[blob]),
                cells: blobs[blob].clone(),
            }
        })
        .collect()
}

/// The cheapest choice of a different column, or none at no cost, for each row after those `chosen`.
pub(super) fn assign(costs: &[Vec<f32>], chosen: &mut Vec<Option<usize>>) -> (f32, Vec<Option<usize>>) {
    let Some(row) = costs.get(chosen.len()) else { return (0.0, chosen.clone()) };
    let mut best = (f32::INFINITY, Vec::new());
    for column in (0..row.len()).filter(|&column| row[column] < 0.0).map(Some).chain([None]) {
        if column.is_none() || !chosen.contains(&column) {
            chosen.push(column);
            let (rest, all) = assign(costs, chosen);
            chosen.pop();
            let cost = rest + column.map_or(0.0, |column| row[column]);
            if cost < best.0 {
                best = (cost, all);
            }
        }
    }
    best
}

fn color_of(maps: &Maps, cells: &[usize]) -> Vec3 {
    color::of_the_vivid(
        cells.iter().map(|&cell| color::at(&maps.view, maps.centre_of(cell))).collect(),
        0.65,
        Vec3::ONE,
    )
}

/// Dog-like patches of one colour, largest first. Cords that lie across a dog do not split it.
fn blobs(maps: &Maps, cord_px: f32) -> Vec<Vec<usize>> {
    let mut blobs: Vec<Vec<usize>> = Vec::new();
    for dog in plane::DOGS..plane::DOGS + 6 {
        let is_this_dog = |&cell: &usize| {
            let planes = plane::DOGS..plane::DOGS + 6;
            planes.clone().all(|other| maps.logit(other, cell) <= maps.logit(dog, cell))
                && planes.map(|other| maps.value(other, cell)).sum::<f32>() > DOG_LIKE
        };
        let cells: Vec<usize> = maps.cells_above(dog, 0.1).filter(is_this_dog).collect();
        blobs.extend(
            maps.clumps(&cells, 2.0 * cord_px).into_iter().filter(|cells| cells.len() as f32 > 0.3 * cord_px * cord_px),
        );
    }
    blobs.sort_by_key(|cells| std::cmp::Reverse(cells.len()));
    let mut merged: Vec<Vec<usize>> = Vec::new();
    for cells in blobs.into_iter().take(20) {
        let same_dog = |other: &&mut Vec<usize>| {
            let near = maps.middle_of(other).distance(maps.middle_of(&cells))
                < 2.6 * ((other.len() + cells.len()) as f32).sqrt();
            near && color::unlikeness(color_of(maps, other), color_of(maps, &cells)) < 1.5
        };
        match merged.iter_mut().find(same_dog) {
            Some(other) => other.extend(cells),
            None => merged.push(cells),
        }
    }
    merged.retain(|cells| cells.len() as f32 > cord_px * cord_px);
    merged
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dog_gives_up_its_best_blob_to_one_that_needs_it_more() {
        let costs = [vec![-5.0, -4.0], vec![-5.0, 1.0], vec![2.0, 2.0]];
        assert_eq!(assign(&costs, &mut Vec::new()), (-9.0, vec![Some(1), Some(0), None]));
    }
}
