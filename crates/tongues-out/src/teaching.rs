//! Learns a box from its pugs as they are set up, each face of its dice, and a squeeze.

use anyhow::{Result, bail, ensure};
use base::fault::Unfit;
use glam::{Vec2, Vec3};
use image::RgbImage;
use rules::Color;
use vision::calibration::{Caution, Learnt, Perspective, Showing, Swatch, unless_ill_lit};
use vision::marks::Marks;
use vision::network::size_of;
use vision::rings::{self, Newcomer, Rings};
use vision::{Reading, Stages, color};

use super::checking::FEWEST_PUGS;
use super::sight::toys::dice::Face;
use super::sight::toys::{self, Patch, Pug, Sight, Toys};
use crate::Profile;
use crate::profile::{Dice, Pugs, Tongues};

/// No tongue can be read on a pug that is shorter than this in the picture's pixels.
const SHORTEST_PX: f32 = 20.0;
/// Two dice that are more unlike than this show different faces.
const OTHER_FACE: f32 = 9.0;
const MOST_TRIMMINGS: usize = 12;
/// How far a player's word moves a colour towards what was seen.
const CORRECTION: f32 = 0.3;

pub fn learn(mut profile: Profile, showing: Showing) -> Result<Learnt<Pugs>> {
    let Showing { empty, pieces } = showing;
    let (picture, first) = (size_of(pieces), toys::read(pieces, &profile, &mut Stages::default())?);
    profile.light = Some(showing.lighting(first.light));
    let known: Vec<Pug> = first.plain_pugs().copied().collect();
    let unfamiliar = pugs_among(&newcomers(&profile, pieces, empty));
    let are_strange = unfamiliar.len() >= FEWEST_PUGS.max(2 * known.len());
    let pugs = if are_strange { unfamiliar } else { known };
    let bare = toys::read(empty, &profile, &mut Stages::default())?;
    ensure!(bare.plain_pugs().count() < 6, Unfit::TableNotEmpty);
    ensure!(pugs.len() >= FEWEST_PUGS, unless_ill_lit(Unfit::FewPugs(pugs.len()), pieces));

    let perspective = Perspective::fit(&[(0.04, pugs.iter().map(|pug| (pug.at, pug.length_px)).collect())], picture);
    let lengths = pugs.iter().map(|pug| perspective.size_on_table(pug.at, pug.length_px, picture));
    let length = color::median(lengths).unwrap_or_default();
    ensure!(length * picture.y >= SHORTEST_PX, Unfit::TooFar);
    let sight = sight_of(pieces, &profile, length);
    let dice = plain(&first.dice);
    let bodies: Vec<Vec3> = dice.iter().filter_map(|die| die.top?.body).collect();
    let body = bodies.first().filter(|first| bodies.iter().all(|other| other.distance(**first) < 0.3));
    let places = || pugs.iter().map(|pug| pug.at).chain(dice.iter().map(|die| die.at));
    let is_a_piece = |at: Vec2| places().any(|piece| piece.distance(at) < 0.65 * sight.pug_px);
    let at_set_up = |seen: Vec3| color::to_bytes(sight.light.own(seen) * profile.lamp().gain);
    profile.pieces = Some(Pugs {
        length,
        die_rgb: body.map(|&seen| at_set_up(seen)),
        look: toys::mean_look(pieces, pugs.iter(), &sight.light, FEWEST_PUGS),
        are_strange,
        dice: measure(&dice),
        marks: Marks::on(pieces, &sight.light, is_a_piece),
        ..Pugs::default()
    });

    let bare = toys::read(empty, &profile, &mut Stages::default())?;
    let decoys = bare.plain_pugs().map(|pug| pug.at).chain(bare.dice.iter().chain(&bare.tongues).map(|patch| patch.at));
    profile.table = Some(showing.table(perspective, decoys));
    let tried = toys::read_all(pieces, &profile)?;
    note_trimmings(&mut profile, &tried);
    let trimmed = tried.tongues.iter().any(|tongue| tongue.strength > 0.8).then_some(Caution::Trimmed);
    let cautions = plain(&tried.dice).is_empty().then_some(Caution::NoDice).into_iter().chain(trimmed).collect();
    Ok(Learnt { overlay: tried.overlay(pieces, &profile), pieces: pugs.len(), profile, cautions })
}

/// Teaches a colour from a picture in which the dice show it on top. With the `empty` table to compare, they need not
/// be dice that the network knows.
pub fn learn_face(
    profile: &mut Profile,
    name: &Color,
    picture: &RgbImage,
    empty: Option<&RgbImage>,
) -> Result<Vec<Caution>> {
    // The faces that are known so far must not speak against a new one.
    let mut blank = profile.clone();
    blank.palette.iter_mut().for_each(|swatch| swatch.face = None);
    let toys = toys::read_all(picture, &blank)?;
    let plainest = toys.dice.first().map_or(0.0, |die| die.strength);
    let mut dice: Vec<Patch> =
        toys.dice.iter().copied().filter(|die| die.strength > (0.5 * plainest).max(0.2)).collect();
    if plainest < 0.5
        && let Some(pair) = empty.and_then(|empty| twins_in(&blank, picture, empty))
        && let (Some(pugs), Some(measured)) = (&mut profile.pieces, measure(&pair))
    {
        pugs.dice = Some(Dice { are_strange: true, ..pugs.dice.unwrap_or(measured) });
        dice = pair.into();
    }
    match dice[..] {
        [] => bail!(unless_ill_lit(Unfit::NoDie(name.clone()), picture)),
        [first, second] if color::unlikeness(first.rgb(), second.rgb()) > OTHER_FACE => {
            // The fainter may be a mark on a card.
            ensure!(second.strength < 0.8 * first.strength, Unfit::TwoColors(name.clone()));
            dice.truncate(1);
        }
        _ => {}
    }
    let rgb = dice.iter().map(Patch::rgb).sum::<Vec3>() / dice.len() as f32;
    let looks: Vec<Rings> = dice.iter().filter_map(|die| Some(die.top?.look)).collect();
    profile.teach(name, rgb, 1.0).face = Rings::mean_of(&looks);
    if let Some(pugs) = &mut profile.pieces {
        pugs.dice = pugs.dice.or(measure(&dice));
    }
    note_trimmings(profile, &toys);
    let taught: Vec<Swatch> = profile.palette.iter().filter(|swatch| swatch.face.is_some()).cloned().collect();
    let rival =
        Patch { strength: 1.0, top: None, ..dice[0] }.color(&taught).candidates().get(..2).map(<[Color]>::to_vec);
    Ok(rival
        .into_iter()
        .flatten()
        .filter(|rival| rival != name)
        .take(1)
        .map(|rival| Caution::Alike(rival, name.clone()))
        .collect())
}

/// Learns how plain this box's tongues are, and the shade of this one, from a picture of a squeeze.
pub fn learn_squeeze(profile: &mut Profile, picture: &RgbImage) -> Result<Vec<Caution>> {
    let mut blank = profile.clone();
    blank.pieces.iter_mut().for_each(|pugs| pugs.tongues = None);
    let Some(tongue) = toys::read_all(picture, &blank)?.tongues.first().copied() else {
        return Ok(vec![Caution::NoTongue]);
    };
    if let Some(pugs) = &mut profile.pieces {
        let Tongues { shown, plainness } = pugs.tongues.unwrap_or(Tongues { shown: 0, plainness: 0.0 });
        let shown = shown.saturating_add(1);
        pugs.tongues = Some(Tongues { shown, plainness: plainness + (tongue.strength - plainness) / f32::from(shown) });
    }
    Ok(match tongue.color(&profile.palette) {
        Reading::Sure(name) => {
            profile.teach(&name, tongue.rgb(), 0.0).moulded = Some(color::to_bytes(tongue.rgb()));
            Vec::new()
        }
        unsure => match unsure.candidates() {
            [first, second, ..] if tongue.strength > 0.8 => vec![Caution::Alike(first.clone(), second.clone())],
            _ => Vec::new(),
        },
    })
}

/// Learns from the players' word for a colour, and says whether it did. A word that the picture plainly denies is
/// taken for a slip, and teaches nothing.
pub fn correct(profile: &mut Profile, name: &Color, patch: &Patch) -> bool {
    if !patch.could_be(name, &profile.palette) {
        return false;
    }
    let is_tongue = patch.sample.is_moulded;
    let swatch = profile.teach(name, patch.rgb(), if is_tongue { 0.0 } else { CORRECTION });
    if is_tongue {
        let known = color::from_bytes(swatch.moulded.unwrap_or(swatch.rgb));
        swatch.moulded = Some(color::to_bytes(known.lerp(patch.rgb(), CORRECTION)));
    }
    true
}

fn sight_of<'a>(image: &'a RgbImage, profile: &'a Profile, pug_length: f32) -> Sight<'a> {
    let pug_px = pug_length * image.height() as f32;
    Sight {
        image,
        at_rest: None,
        profile,
        pug_px,
        light: toys::light_in(image, profile),
        is_from_the_edge: profile.oblique().is_some(),
    }
}

fn plain(dice: &[Patch]) -> Vec<Patch> {
    dice.iter().copied().filter(|die| die.strength > 0.35).collect()
}

fn measure(dice: &[Patch]) -> Option<Dice> {
    let tops = || dice.iter().filter_map(|die| die.top);
    let leans: Vec<Vec2> = tops().filter_map(|top| top.lean).collect();
    let level = (!leans.is_empty()).then(|| leans.iter().sum::<Vec2>() / leans.len() as f32);
    Some(Dice { width: color::median(tops().map(|top| top.width))?, are_strange: false, level })
}

/// No tongue was out, so whatever seemed to be one is something else.
fn note_trimmings(profile: &mut Profile, toys: &Toys) {
    if let Some(pugs) = &mut profile.pieces {
        let seen = toys.tongues.iter().filter(|tongue| tongue.strength > 0.25);
        pugs.trimmings.extend(seen.map(|tongue| (color::to_bytes(tongue.rgb()), tongue.strength.min(0.8))));
        pugs.trimmings.sort_by(|a, b| b.1.total_cmp(&a.1));
        pugs.trimmings.truncate(MOST_TRIMMINGS);
    }
}

fn newcomers(profile: &Profile, picture: &RgbImage, empty: &RgbImage) -> Vec<Newcomer> {
    rings::newcomers((picture, &toys::light_in(picture, profile)), (empty, &toys::light_in(empty, profile)))
}

/// The two small, colourful things that are most alike, taken for the dice.
fn twins_in(profile: &Profile, picture: &RgbImage, empty: &RgbImage) -> Option<[Patch; 2]> {
    let sight = sight_of(picture, profile, profile.pieces.as_ref()?.length);
    let is_small = |thing: &&Newcomer| (0.22..0.72).contains(&(thing.width_px / sight.pug_px_at(thing.at)));
    let face = |thing: &Newcomer| Face::by_look(&sight, thing.at, 0.9 * thing.width_px, 1.0).patch(&sight);
    let mut small: Vec<Patch> = newcomers(profile, picture, empty).iter().filter(is_small).map(face).collect();
    small.retain(|thing| color::vividness(thing.rgb()) > 0.25);
    let pairs = small.iter().enumerate().flat_map(|(index, one)| small[..index].iter().map(|other| [*one, *other]));
    let unlikeness = |[one, other]: &[Patch; 2]| color::unlikeness(one.rgb(), other.rgb());
    pairs.filter(|pair| unlikeness(pair) < 2.0).min_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b)))
}

/// The largest set of things of one size, taken for the pugs.
fn pugs_among(things: &[Newcomer]) -> Vec<Pug> {
    let of_its_size = |one: &Newcomer| {
        let alike = things.iter().filter(|other| (other.width_px / one.width_px).ln().abs() < 0.2);
        alike.map(|thing| Pug { at: thing.at, length_px: 1.1 * thing.width_px, strength: 1.0 }).collect::<Vec<_>>()
    };
    things.iter().filter(|thing| thing.width_px > SHORTEST_PX).map(of_its_size).max_by_key(Vec::len).unwrap_or_default()
}
