//! Learns a profile from a picture of the bare table and one of the pieces.

use anyhow::{Context, Result, ensure};
use glam::{Vec2, Vec3};
use image::RgbImage;

use super::perspective::centred;
use super::profile::{Leads, Light, Pugs, Table};
use super::{Perspective, Profile, Swatch};
use crate::games::dog_rush::sight::leads;
use crate::games::tongues_out::sight::toys;
use crate::rules::{Color, Dog, GameKind};
use crate::vision::cords::length_of;
use crate::vision::network::size_of;
use crate::vision::{Stages, color};

pub struct Learnt {
    pub profile: Profile,
    /// What was found, drawn over the picture of the pieces.
    pub overlay: RgbImage,
    /// How many leads or pugs were found.
    pub pieces: usize,
}

/// `start` gives the game and the palette to begin from.
pub fn learn(start: &Profile, empty: &RgbImage, pieces: &RgbImage) -> Result<Learnt> {
    let shape = |image: &RgbImage| image.width() as f32 / image.height() as f32;
    ensure!(
        (shape(empty) / shape(pieces) - 1.0).abs() < 0.02,
        "the two pictures differ in shape: take both with the same camera, without moving it"
    );
    let brightness = empty.iter().map(|&level| u64::from(level)).sum::<u64>() as f32 / empty.len() as f32 / 255.0;
    let mut profile = Profile::embedded(start.game);
    profile.palette.clone_from(&start.palette);
    profile.light = Some(Light { brightness });
    match start.game {
        GameKind::DogRush => learn_leads(profile, empty, pieces),
        GameKind::TonguesOut => learn_toys(profile, empty, pieces),
    }
}

fn bare_table(decoys: impl Iterator<Item = Vec2>, picture: Vec2) -> Table {
    Table { perspective: Perspective::default(), decoys: decoys.map(|at| centred(at, picture)).collect() }
}

fn learn_leads(mut profile: Profile, empty: &RgbImage, pieces: &RgbImage) -> Result<Learnt> {
    let (picture, bare) = (size_of(pieces), leads::glance(empty)?);
    let dogs = leads::pieces::dogs(&bare, 2.0, &Dog::ALL, &profile);
    ensure!(dogs.len() < 3, "the picture of the empty table has dogs in it: clear the table, or swap the two pictures");
    let decoys = dogs.iter().map(|dog| dog.at).chain(leads::pieces::balls(&bare, 0.3).into_iter().map(|ball| ball.at));
    let table = bare_table(decoys.map(|at| bare.picture_from_view(at)), size_of(empty));
    profile.table = Some(table.clone());

    let tangle = leads::read(pieces, &profile, &Dog::ALL, &mut Stages::default())?;
    let paths: Vec<&[Vec2]> = tangle.leads.iter().filter_map(|lead| Some(&lead.options.first()?.path[..])).collect();
    ensure!(
        paths.len() >= 3,
        "only {} leads were found: lay at least 3 side by side, apart, with every dog and ball in view",
        paths.len()
    );
    let middle = |path: &[Vec2]| path.iter().sum::<Vec2>() / path.len() as f32;
    let mut lengths: Vec<(Vec2, f32)> = paths.iter().map(|path| (middle(path), length_of(path))).collect();
    let fit =
        |lengths: &[(Vec2, f32)]| Perspective::fit(&[(0.01, lengths.to_vec()), (0.04, tangle.balls.clone())], picture);
    let on_table = |perspective: Perspective, path: &[Vec2]| {
        length_of(&path.iter().map(|&at| perspective.table_from_image(at, picture)).collect::<Vec<_>>())
    };
    let typical = |perspective: Perspective| {
        color::median(paths.iter().map(|path| on_table(perspective, path))).unwrap_or_default()
    };
    // Twice more, now allowing for foreshortening and leaving out any lead that was misread.
    let mut perspective = fit(&lengths);
    for _ in 0..2 {
        let fair = paths.iter().filter(|path| (on_table(perspective, path) / typical(perspective) - 1.0).abs() < 0.08);
        lengths = fair
            .map(|path| {
                (middle(path), on_table(perspective, path) / perspective.size_on_table(middle(path), 1.0, picture))
            })
            .collect();
        perspective = fit(&lengths);
    }
    let balls = tangle.balls.iter().map(|&(at, width)| perspective.size_on_table(at, width, picture));
    let ball_width = color::median(balls).context("no ball was found: lay the leads out with every ball in view")?;
    profile.leads =
        Some(Leads { length: typical(perspective), cord_width: tangle.cord_width_px / picture.y, ball_width });
    profile.table = Some(Table { perspective, ..table });
    tangle.leads.iter().for_each(|lead| profile.teach(&Color::new(&lead.dog.to_string()), lead.rgb, 1.0));
    Ok(Learnt { overlay: tangle.overlay(pieces, &profile), pieces: paths.len(), profile })
}

fn learn_toys(mut profile: Profile, empty: &RgbImage, pieces: &RgbImage) -> Result<Learnt> {
    let picture = size_of(pieces);
    let toys = toys::read(pieces, &profile, &mut Stages::default())?;
    let pugs: Vec<(Vec2, f32)> = toys.plain_pugs().map(|pug| (pug.at, pug.length_px)).collect();
    ensure!(
        pugs.len() >= 4,
        "only {} pugs were found: stand them all in view, apart, with the dice beside them",
        pugs.len()
    );
    let perspective = Perspective::fit(&[(0.04, pugs.clone())], picture);
    let length =
        color::median(pugs.iter().map(|&(at, px)| perspective.size_on_table(at, px, picture))).unwrap_or_default();
    profile.pugs = Some(Pugs { length, die_rgb: toys.die_rgb.map(color::to_bytes) });

    let bare = toys::read(empty, &profile, &mut Stages::default())?;
    ensure!(
        bare.plain_pugs().count() < 6,
        "the picture of the empty table has pugs in it: clear the table, or swap the two pictures"
    );
    let decoys = bare.plain_pugs().map(|pug| pug.at).chain(bare.dice.iter().chain(&bare.tongues).map(|patch| patch.at));
    profile.table = Some(Table { perspective, ..bare_table(decoys, size_of(empty)) });
    for die in &toys.dice {
        if let crate::vision::Reading::Sure(name) = die.color(&profile.palette) {
            profile.teach(&name, die.rgb, 0.5);
        }
    }
    Ok(Learnt { overlay: toys.overlay(pieces, &profile), pieces: pugs.len(), profile })
}

/// Teaches a colour from a picture in which the dice show it on top.
pub fn learn_face(profile: &mut Profile, name: &Color, picture: &RgbImage) -> Result<()> {
    let toys = toys::read(picture, profile, &mut Stages::default())?;
    let dice: Vec<_> = toys.dice.into_iter().filter(|die| die.strength > 0.4).collect();
    let agree = dice.windows(2).all(|pair| color::unlikeness(pair[0].rgb, pair[1].rgb) < 4.0);
    ensure!(agree, "the dice show two colours: turn both to {name}");
    let face =
        toys::Patch::fused(&dice).with_context(|| format!("no die was found: put one in view with {name} on top"))?;
    profile.teach(name, face.rgb, 1.0);
    Ok(())
}

impl Profile {
    /// Moves a colour `weight` of the way to what was seen, or adds it to the palette.
    pub fn teach(&mut self, name: &Color, rgb: Vec3, weight: f32) {
        match self.palette.iter_mut().find(|swatch| swatch.name == *name) {
            Some(swatch) => swatch.rgb = color::to_bytes(color::from_bytes(swatch.rgb).lerp(rgb, weight)),
            None => self.palette.push(Swatch { name: name.clone(), rgb: color::to_bytes(rgb) }),
        }
    }
}
