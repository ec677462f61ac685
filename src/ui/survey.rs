//! The pieces that a profile finds in one picture, for a user to check and point at.

use anyhow::Result;
use glam::{Vec2, Vec3};
use image::RgbImage;

use crate::calibration::Profile;
use crate::games::dog_rush::sight::leads;
use crate::games::tongues_out::sight::toys;
use crate::rules::{Color, Dog, GameKind};
use crate::vision::Stages;

pub struct Survey {
    /// The pieces, drawn over the picture.
    pub overlay: RgbImage,
    pub pieces: Vec<Piece>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Piece {
    pub kind: PieceKind,
    pub at: Vec2,
}

#[derive(Debug, Clone, PartialEq)]
pub enum PieceKind {
    /// With the colour that it was taken for, and the one that was measured.
    Dog(Color, Vec3),
    Ball,
    Die(Color),
    Pug,
}

pub(super) fn survey(picture: &RgbImage, profile: &Profile) -> Result<Survey> {
    let stages = &mut Stages::default();
    Ok(match profile.game {
        GameKind::DogRush => {
            let tangle = leads::read(picture, profile, &Dog::ALL, stages)?;
            let dogs = tangle.leads.iter().map(|lead| Piece {
                kind: PieceKind::Dog(Color::new(&lead.dog.to_string()), lead.rgb),
                at: lead.dog_at,
            });
            let balls = tangle.balls.iter().map(|ball| Piece { kind: PieceKind::Ball, at: ball.0 });
            Survey { overlay: tangle.overlay(picture, profile), pieces: dogs.chain(balls).collect() }
        }
        GameKind::TonguesOut => {
            let toys = toys::read(picture, profile, stages)?;
            let dice = toys.dice.iter().filter_map(|die| {
                Some(Piece { kind: PieceKind::Die(die.color(&profile.palette).best()?.clone()), at: die.at })
            });
            let pugs = toys.plain_pugs().map(|pug| Piece { kind: PieceKind::Pug, at: pug.at });
            Survey { overlay: toys.overlay(picture, profile), pieces: dice.chain(pugs).collect() }
        }
    })
}
