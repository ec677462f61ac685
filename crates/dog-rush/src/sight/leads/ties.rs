//! Where a dog's lead is tied on. Any of the cords that reach a dog could be its own, but set-up showed each dog
//! alone, so the way in which it lies tells where its knot is, also under another dog.

use anyhow::Result;
use glam::{Mat2, Vec2};
use image::RgbImage;
use models::planes::leads as plane;
use rules::Dog;
use vision::calibration::Perspective;
use vision::cords::IDEAL_WIDTH_PX;
use vision::network::{Framing, LEADS, Maps, Region};
use vision::silhouette::Silhouette;

use super::pieces::{self, SeenBall, SeenDog};
use super::{Lead, lighting};
use crate::Profile;

const DOG_LIKE: f32 = 0.4;
/// Bare table where a dog should be counts this many times as much as the dog itself does.
const BARE: f32 = 1.5;
/// How far a knot may be from where its dog's pose puts it, in cord widths.
const SPREAD: f32 = 1.6;
/// How often it is somewhere else altogether.
const MISLED: f32 = 0.02;
/// A place that is this likely is tried, though no knot shows there.
const WORTH_TRYING: f32 = 0.15;

/// Where one dog's knot may be, in the view. It says nothing of a dog whose shape is unknown or does not fit.
#[derive(Default)]
pub struct Tie {
    marks: Vec<(Vec2, f32)>,
    spread_px: f32,
    /// Each with its chance, the likeliest first.
    places: Vec<(Vec2, f32)>,
}

/// From steps in the view near a point, to steps on the table.
fn table_from_view(maps: &Maps, perspective: &Perspective, at: Vec2) -> Mat2 {
    let on_table = |at: Vec2| perspective.table_from_image(maps.picture_from_view(at), maps.picture);
    let step = |way: Vec2| (on_table(at + 8.0 * way) - on_table(at - 8.0 * way)) / 16.0;
    Mat2::from_cols(step(Vec2::X), step(Vec2::Y))
}

fn doglikeness(maps: &Maps, cell: usize) -> f32 {
    (plane::DOGS..plane::KNOT_OF_DOG).map(|plane| maps.value(plane, cell)).sum()
}

fn is_own(maps: &Maps, dog: &SeenDog, cell: usize) -> bool {
    doglikeness(maps, cell) > DOG_LIKE && dog.cells.contains(&cell)
}

/// The shape of a dog that lies alone, marked where its lead starts.
pub fn learn(image: &RgbImage, profile: &Profile, lead: &Lead, cord_px: f32) -> Result<Option<Silhouette>> {
    let (reach, light) = (4.0 * lead.dog_radius_px, profile.light_in(image).unwrap_or_default());
    let region = Region { low: lead.dog_at - reach, high: lead.dog_at + reach };
    let maps = LEADS.look_lit(image, Framing::plain(region, IDEAL_WIDTH_PX / cord_px), &light)?;
    let dogs = pieces::dogs(&maps, IDEAL_WIDTH_PX, &Dog::ALL, &lighting::relit(profile, &light));
    let is_it = |dog: &&SeenDog| maps.picture_from_view(dog.at).distance(lead.dog_at) < 0.3 * lead.dog_radius_px;
    let learnt = || {
        let (dog, knot) = (dogs.iter().find(is_it)?, maps.view_from_picture(*lead.options.first()?.path.first()?));
        let to_table = table_from_view(&maps, &profile.table.as_ref()?.perspective, dog.at);
        let area = 4.0 * dog.cells.len() as f32 * to_table.determinant().abs();
        let covers = |at: Vec2| is_own(&maps, dog, maps.cell_at(dog.at + to_table.inverse() * at));
        // A lead that was only traced to the dog's middle did not show its knot.
        Silhouette::of(area, covers, to_table * (knot - dog.at)).filter(|_| knot.distance(dog.at) > IDEAL_WIDTH_PX)
    };
    Ok(learnt())
}

impl Tie {
    /// `scale` is how many times as large as at set-up the pieces look.
    pub fn of(
        (maps, profile): (&Maps, &Profile),
        dog: &SeenDog,
        balls: &[SeenBall],
        (cord_px, scale): (f32, f32),
        is_out_of_sight: impl Fn(Vec2) -> bool,
    ) -> Self {
        let shape = profile.pieces.as_ref().and_then(|leads| leads.dogs.get(&dog.dog));
        let Some((shape, table)) = shape.zip(profile.table.as_ref()) else { return Self::default() };
        let to_view = table_from_view(maps, &table.perspective, dog.at).inverse() * scale;
        let seen = |offset: Vec2| {
            let at = dog.at + to_view * offset;
            let cell = maps.cell_at(at);
            let is_on = |ball: &SeenBall| ball.strength > 0.3 && maps.distance(ball.at, at) < 0.55 * ball.width_px;
            match () {
                () if is_own(maps, dog, cell) => 1.0,
                () if balls.iter().any(is_on) || is_out_of_sight(at) => 0.0,
                () => BARE * (2.0 * doglikeness(maps, cell) + 2.5 * maps.value(plane::CORD, cell) - 1.0).min(0.0),
            }
        };
        let marks = shape.marks(seen).into_iter().map(|(at, chance)| (dog.at + to_view * at, chance)).collect();
        let mut tie = Self { marks, spread_px: SPREAD * cord_px, places: Vec::new() };
        tie.marks.sort_by(|a, b| b.1.total_cmp(&a.1));
        for &(at, _) in tie.marks.iter().take(100) {
            if tie.places.iter().all(|place| place.0.distance(at) > 2.0 * tie.spread_px) {
                tie.places.push((at, tie.chance_near(at)));
            }
        }
        tie.places.sort_by(|a, b| b.1.total_cmp(&a.1));
        tie
    }

    fn chance_near(&self, at: Vec2) -> f32 {
        let closeness = |mark: Vec2| (-0.5 * (mark.distance(at) / self.spread_px).powi(2)).exp();
        self.marks.iter().map(|&(mark, chance)| chance * closeness(mark)).sum()
    }

    /// Of the knot's being here, and not in the likeliest place.
    pub fn cost(&self, at: Vec2) -> f32 {
        let best = self.places.first().map_or(0.0, |place| place.1);
        ((best + MISLED) / (self.chance_near(at) + MISLED)).ln().max(0.0)
    }

    pub fn likely_places(&self) -> impl Iterator<Item = Vec2> {
        self.places.iter().filter(|place| place.1 > WORTH_TRYING).map(|place| place.0)
    }
}
