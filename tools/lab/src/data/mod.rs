//! Training examples for the networks: a small picture, and label planes at half its size.
//! `models::planes` names the planes, and each model's card explains them.

mod arms;
mod company;
mod dice;
mod leads;
mod pugs;
mod viewpoint;

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use glam::{Vec2, Vec2Swizzles, Vec3};
use image::{RgbImage, RgbaImage};
use models::planes;
use rayon::prelude::*;
use serde_json::json;
use sim::Random;
use sim::person::Person;
use sim::render::{Camera, Part, Room, Shot, Solid, each_in_box, read_photos};

#[derive(clap::Args)]
pub struct Args {
    network: Network,
    /// At least this many examples are written
    #[arg(long)]
    count: usize,
    #[arg(long)]
    seed: u64,
    /// Folders of pictures to use as table tops, beside the generated ones
    #[arg(long)]
    surfaces: Vec<PathBuf>,
    /// A folder of cut-out hands, from `training/pictures.py`
    #[arg(long)]
    hands: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Network {
    Leads,
    LeadsEdge,
    Pugs,
    PugsEdge,
    Dice,
    Arms,
    ArmsEdge,
}

/// Real photographs to learn from. Either list may be empty.
#[derive(Default)]
pub struct Album {
    pub surfaces: Vec<Arc<RgbImage>>,
    /// Cut out, with the fingers up.
    pub hands: Vec<Arc<RgbaImage>>,
}

pub struct Example {
    pub pictures: Vec<RgbImage>,
    labels: Labels,
}

struct Labels {
    size: Vec2,
    planes: usize,
    values: Vec<u8>,
}

/// Writes a line of JSON that names the label planes, and then each example: a byte for its height and one for its
/// width, its pictures, and its labels with their planes interleaved.
pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let (album, mut rng, mut written) = (Album::read(args)?, Random::new(args.seed), 0);
    writeln!(out, "{}", json!({ "outputs": args.network.outputs() }))?;
    while written < args.count {
        let seeds: Vec<u64> = (0..32).map(|_| rng.seed()).collect();
        let batch = seeds.par_iter().map(|&seed| args.network.examples(&mut Random::new(seed), &album));
        for example in batch.collect::<Result<Vec<_>>>()?.iter().flatten() {
            out.write_all(&example.bytes())?;
            written += 1;
        }
    }
    Ok(out.flush()?)
}

impl Network {
    fn outputs(self) -> &'static [(&'static str, usize)] {
        match self {
            Self::Leads | Self::LeadsEdge => planes::leads::OUTPUTS,
            Self::Pugs | Self::PugsEdge => planes::pugs::OUTPUTS,
            Self::Dice => planes::dice::OUTPUTS,
            Self::Arms | Self::ArmsEdge => planes::arms::OUTPUTS,
        }
    }

    fn examples(self, rng: &mut Random, album: &Album) -> Result<Vec<Example>> {
        match self {
            Self::Leads => leads::examples(rng, album, false),
            Self::LeadsEdge => leads::examples(rng, album, true),
            Self::Pugs => pugs::examples(rng, album, 0.0),
            Self::PugsEdge => pugs::examples(rng, album, 0.55),
            Self::Dice => dice::examples(rng, album),
            Self::Arms => arms::examples(rng, album, 0.0),
            Self::ArmsEdge => arms::examples(rng, album, 0.75),
        }
    }
}

impl Album {
    fn read(args: &Args) -> Result<Self> {
        let mut album = Self::default();
        for folder in &args.surfaces {
            // A few choice pictures are not to be lost among many.
            let photos = read_photos(folder)?;
            album.surfaces.extend(photos.iter().cycle().take(photos.len().max(120)).cloned());
        }
        if let Some(folder) = &args.hands {
            let mut paths = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
            paths.sort();
            for path in paths {
                album.hands.push(image::open(path)?.into_rgba8().into());
            }
        }
        Ok(album)
    }
}

impl Example {
    fn bytes(&self) -> Vec<u8> {
        let mut bytes = (2.0 * self.labels.size.yx()).as_u8vec2().to_array().to_vec();
        self.pictures.iter().for_each(|picture| bytes.extend(picture.as_raw()));
        bytes.extend(&self.labels.values);
        bytes
    }
}

impl Labels {
    fn new(picture: &RgbImage, planes: usize) -> Self {
        let (width, height) = (picture.width() as usize / 2, picture.height() as usize / 2);
        Self { size: Vec2::new(width as f32, height as f32), planes, values: vec![0; width * height * planes] }
    }

    fn raise(&mut self, cell: usize, plane: usize, value: f32) {
        let stored = &mut self.values[cell * self.planes + plane];
        *stored = (*stored).max((value * 255.0).round() as u8);
    }

    /// The cell that holds a pixel, and which of its four pixels that is.
    fn cell_of(&self, pixel: usize) -> (usize, usize) {
        let (x, y) = (pixel % (2 * self.size.x as usize), pixel / (2 * self.size.x as usize));
        (y / 2 * self.size.x as usize + x / 2, y % 2 * 2 + x % 2)
    }

    /// The share of each cell that shows a part; `plane_of` says in which plane each part belongs.
    fn masks(&mut self, shot: &Shot, plane_of: impl Fn(Part) -> Option<usize>) {
        for (pixel, &part) in shot.parts.iter().enumerate() {
            if let Some(plane) = plane_of(part) {
                let index = self.cell_of(pixel).0 * self.planes + plane;
                self.values[index] = self.values[index].saturating_add(64);
            }
        }
    }

    /// A bell around a point, and under it a size in pixels in another plane.
    fn peak(&mut self, plane: usize, at_px: Vec2, sigma_px: f32, size: Option<(usize, f32)>) {
        let (at, sigma) = ((at_px - 0.5) / 2.0, sigma_px / 2.0);
        each_in_box(self.size, at - 3.0 * sigma, at + 3.0 * sigma + 1.0, |cell, here| {
            self.raise(cell, plane, (-here.distance_squared(at) / (2.0 * sigma * sigma)).exp());
            size.inspect(|&(plane, px)| self.raise(cell, plane, size_label(px)));
        });
    }
}

/// A room with someone in it who is no piece of any game, and a place in the picture that shows them or it.
fn bystander(rng: &mut Random, album: &Album, camera: &Camera, out: &mut Vec<Solid>) -> (Arc<Room>, Vec3) {
    let room = Room::random(rng, camera, Vec2::new(350.0, 280.0), &album.surfaces);
    let bearing = Vec2::from_angle(rng.around(1.4)).rotate(Vec2::NEG_Y);
    Person::random(rng, &room, 5, bearing).solids(rng.between(0.0, 100.0), out);
    let place = room.edge_towards(bearing) + rng.within(Vec2::splat(200.0));
    (room.into(), place.extend(350.0 * rng.between(0.0, 1.0).powi(2)))
}

/// A number from -1 to 1 as a label.
fn signed_label(value: f32) -> u8 {
    (127.5 + 127.0 * value) as u8
}

/// A size from 1 to 128 pixels as a label.
fn size_label(px: f32) -> f32 {
    px.log2() / planes::SIZE_OCTAVES
}

/// The share of the pixels around a point that show something wanted.
fn visible(shot: &Shot, at: Vec2, radius: f32, wanted: impl Fn(Part) -> bool) -> f32 {
    let (mut seen, mut all) = (0.0, 1e-3);
    each_in_box(
        Vec2::new(shot.image.width() as f32, shot.image.height() as f32),
        at - radius,
        at + radius,
        |pixel, _| {
            seen += f32::from(wanted(shot.parts[pixel]));
            all += 1.0;
        },
    );
    seen / all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn examples_have_the_pictures_and_planes_that_training_expects() {
        // The leads and arms have one more plane of labels, for emphasis.
        for (network, pictures, extra) in [
            (Network::Leads, 1, 1),
            (Network::LeadsEdge, 1, 1),
            (Network::PugsEdge, 2, 0),
            (Network::Dice, 1, 0),
            (Network::ArmsEdge, 2, 1),
        ] {
            let planes = extra + network.outputs().iter().map(|output| output.1).sum::<usize>();
            let examples = network.examples(&mut Random::new(1), &Album::default()).unwrap();
            assert!(examples.iter().any(|example| example.labels.values.iter().any(|&label| label > 200)));
            for bytes in examples.iter().map(Example::bytes) {
                let pixels = usize::from(bytes[0]) * usize::from(bytes[1]);
                assert_eq!(bytes.len(), 2 + 3 * pictures * pixels + planes * pixels / 4);
            }
        }
    }
}
