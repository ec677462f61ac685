//! Simulated Tongues Out!: a box on a table, moments of play, and whole games.

pub mod game;
pub mod pieces;

use anyhow::Result;
use base::seat::Seat;
use glam::{Vec2, Vec3, Vec3Swizzles};
use image::RgbImage;
use pieces::{COLOR_NAMES, Die, Pieces, Pug};
use rules::Color;
use sim::hand::{self, Pinch};
use sim::person::Person;
use sim::render::{Camera, Card, Part, Room, Shot, Solid, Stage, Surface};
use sim::{Random, clutter};

/// One copy of the game, on one surface, under one camera.
#[derive(Clone)]
pub struct PugsTable {
    pub stage: Stage,
    pub pieces: Pieces,
    pub parklets: Vec<(Seat, Card)>,
}

/// Where every piece is.
#[derive(Clone)]
pub struct Layout {
    pub pugs: Vec<Pug>,
    pub dice: [Die; 2],
}

pub struct Moment {
    pub image: RgbImage,
    pub dice: [Color; 2],
    pub tongue: Option<Color>,
    /// From the table's edge, an arm or a piece often hides a die's top or the tongue.
    pub shows_dice: bool,
    pub shows_tongue: bool,
}

pub fn color_named(index: usize) -> Color {
    Color::new(COLOR_NAMES[index])
}

impl PugsTable {
    pub fn random(rng: &mut Random, size: [u32; 2], tilt_degrees: f32, seats: &[Seat]) -> Self {
        let (pieces, mut surface) = (Pieces::random(rng), Surface::random(rng));
        let span_mm = pieces.pug_length_mm * rng.between(15.0, 19.0);
        let camera = Camera::new(rng, size, span_mm, tilt_degrees);
        let parklets = lay_parklets(&pieces, &camera, seats, &mut surface);
        Self { stage: Stage::random(rng, camera, &surface), pieces, parklets }
    }

    /// Any box that the rulebook allows, under any camera.
    pub fn any(rng: &mut Random, size: [u32; 2], tilt_degrees: f32, seats: &[Seat]) -> Self {
        let (pieces, mut surface) = (Pieces::any(rng), Surface::any(rng, &[], Vec2::ZERO, 500.0));
        let span_mm = pieces.pug_length_mm * rng.between(15.0, 19.0);
        let camera = Camera::new(rng, size, span_mm, tilt_degrees);
        let parklets = lay_parklets(&pieces, &camera, seats, &mut surface);
        Self { stage: Stage::any(rng, camera, &surface), pieces, parklets }
    }

    /// The same from the table's edge, with someone at each seat and a room behind them.
    pub fn at_the_edge(rng: &mut Random, size: [u32; 2], seats: &[Seat]) -> Self {
        let (pieces, mut surface) = (Pieces::any(rng), Surface::any(rng, &[], Vec2::ZERO, 500.0));
        let camera = Camera::at_the_edge(rng, size, 13.0 * pieces.pug_length_mm);
        let ring = Vec2::new(6.5, 4.6) * pieces.pug_length_mm;
        let parklet = |&seat: &Seat| (seat, pieces.parklet(seat.direction() * ring, seat.direction().perp()));
        let parklets: Vec<_> = seats.iter().map(parklet).collect();
        let room = Room::random(rng, &camera, ring + 2.0 * pieces.pug_length_mm, &[]);
        let people = Person::round(rng, &room, seats);
        (surface.cards, surface.room) = (parklets.iter().map(|(_, card)| card.clone()).collect(), Some(room.into()));
        let mut stage = Stage::any(rng, camera, &surface);
        stage.people = people;
        Self { stage, pieces, parklets }
    }

    pub fn homely(rng: &mut Random, seats: &[Seat]) -> Self {
        let (pieces, mut surface) = (Pieces::homely(rng), Surface::birch(rng));
        let camera = Camera::new(rng, [960, 540], 880.0, 8.0);
        let parklets = lay_parklets(&pieces, &camera, seats, &mut surface);
        Self { stage: Stage::homely(rng, camera, &surface), pieces, parklets }
    }

    /// The game as it starts.
    pub fn set_up(&self, rng: &mut Random) -> Layout {
        let length = self.pieces.pug_length_mm;
        let mut colors: Vec<usize> = (0..12).map(|pug| pug % 6).collect();
        rng.shuffle(&mut colors);
        let pugs = colors.iter().enumerate().map(|(pug, &color)| {
            let grid = Vec2::new((pug % 4) as f32 - 1.5, (pug / 4) as f32 - 1.0) * Vec2::new(1.6, 1.35);
            let at = (grid + rng.within(Vec2::new(0.25, 0.14))) * length;
            Pug::standing(rng, at, color)
        });
        Layout { pugs: pugs.collect(), dice: self.roll(rng) }
    }

    /// Two dice that have landed beside the pugs.
    pub fn roll(&self, rng: &mut Random) -> [Die; 2] {
        let length = self.pieces.pug_length_mm;
        let first = Vec2::new(rng.pick(&[-1.0, 1.0]) * rng.between(4.1, 4.6), rng.around(1.8)) * length;
        let apart = Vec2::from_angle(rng.around(0.5)).perp() * self.pieces.die_half_mm * rng.between(3.0, 6.0);
        [first, first + apart].map(|at| Die::rolled(rng, at))
    }

    pub fn solids(&self, layout: &Layout) -> Vec<Solid> {
        let mut solids: Vec<Solid> = layout.dice.iter().map(|die| self.pieces.die_solid(die)).collect();
        layout.pugs.iter().for_each(|pug| self.pieces.pug_solids(pug, &mut solids));
        solids
    }

    /// The bare table, and the game as set up.
    pub fn calibration_photos(&self, rng: &mut Random) -> Result<[RgbImage; 2]> {
        let solids = self.solids(&self.set_up(rng));
        Ok([self.stage.photo(&[], rng)?, self.stage.photo(&solids, rng)?])
    }

    /// The game as set up, with both dice turned to one colour.
    pub fn face_photo(&self, rng: &mut Random, top: usize) -> Result<RgbImage> {
        let mut layout = self.set_up(rng);
        layout.dice.iter_mut().for_each(|die| die.top = top);
        self.stage.photo(&self.solids(&layout), rng)
    }

    /// A moment in a game, with both dice on the table, and usually a tongue out.
    pub fn moment(&self, rng: &mut Random) -> Result<Moment> {
        let mut layout = self.set_up(rng);
        for taken in 1..1 + rng.below(6) {
            layout.pugs[taken].at = rng.pick(&self.parklets).1.space(taken).extend(0.0);
        }
        let dice_side = layout.dice[0].at.x.signum();
        let direction = Vec2::from_angle(rng.around(1.3)) * -dice_side;
        let arm = self.stage.arm_from(rng, 0, direction);
        let lifted = layout.pugs[0].shown(rng, arm.heading(layout.pugs[0].at));
        let squeezed = rng.odds(0.75);
        layout.pugs[0] = Pug { tongue: f32::from(squeezed), at: lifted.at.with_xy(lifted.at.xy() * 0.6), ..lifted };
        let mut solids = self.solids(&layout);
        arm.solids(grip_on(&self.pieces, &layout.pugs[0]), &mut solids);
        if rng.odds(0.3) {
            let at = Vec2::new(rng.around(5.0), rng.pick(&[-3.3, 3.3])) * self.pieces.pug_length_mm;
            clutter::something(rng, at, &mut solids);
        }
        let (Shot { image, parts }, camera) = (self.stage.labelled_photo(&solids, rng)?, &self.stage.camera);
        let shows_top = |top: Vec3| {
            let pixel = camera.project(top).as_uvec2();
            camera.sees(top, 2.0)
                && matches!(parts[(pixel.y * camera.width + pixel.x) as usize], Part::DieSpot(_) | Part::DieTop)
        };
        let tongue_px = parts.iter().filter(|part| matches!(part, Part::Tongue(_))).count() as f32;
        Ok(Moment {
            image,
            shows_dice: layout.dice.iter().all(|die| shows_top(self.pieces.top_of(die))),
            shows_tongue: !squeezed || tongue_px.sqrt() > 0.1 * self.pieces.pug_length_mm * camera.px_per_mm(lifted.at),
            dice: layout.dice.map(|die| color_named(die.top)),
            tongue: squeezed.then(|| color_named(lifted.color)),
        })
    }
}

/// Fingers on either flank.
pub fn grip_on(pieces: &Pieces, pug: &Pug) -> Pinch {
    let length = pieces.pug_length_mm;
    Pinch { at: pieces.middle_of(pug) - pug.turn * Vec3::X * 0.15 * length, gap_mm: 0.66 * length }
}

fn lay_parklets(pieces: &Pieces, camera: &Camera, seats: &[Seat], surface: &mut Surface) -> Vec<(Seat, Card)> {
    let parklets: Vec<_> = seats
        .iter()
        .map(|&seat| {
            let (edge, outward) = (hand::edge_of(camera, seat), seat.direction());
            (seat, pieces.parklet(edge - outward * 1.2 * pieces.pug_length_mm, outward.perp()))
        })
        .collect();
    surface.cards = parklets.iter().map(|(_, card)| card.clone()).collect();
    parklets
}
