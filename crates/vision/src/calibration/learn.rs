//! Learns a profile from a picture of the bare table and one of the pieces.

use anyhow::{Result, ensure};
use base::fault::Unfit;
use glam::Vec2;
use image::RgbImage;

use super::{Caution, Lighting, Perspective, Pieces, Profile, Tabletop, centred};
use crate::light::{Light, Thumbnail};
use crate::network::size_of;

pub struct Learnt<P> {
    pub profile: Profile<P>,
    /// What was found, drawn over the picture of the pieces.
    pub overlay: RgbImage,
    /// How many pieces were found.
    pub pieces: usize,
    pub cautions: Vec<Caution>,
}

/// The same view of the table, bare and with the pieces laid out.
#[derive(Clone, Copy)]
pub struct Showing<'a> {
    pub empty: &'a RgbImage,
    pub pieces: &'a RgbImage,
}

/// `start` gives the palette to begin from.
pub fn learn<P: Pieces>(start: &Profile<P>, empty: &RgbImage, pieces: &RgbImage) -> Result<Learnt<P>> {
    let shape = |image: &RgbImage| image.width() as f32 / image.height() as f32;
    ensure!((shape(empty) / shape(pieces) - 1.0).abs() < 0.02, Unfit::Reshaped);
    let (mut profile, showing) = (Profile::embedded(), Showing { empty, pieces });
    profile.palette.clone_from(&start.palette);
    let mut learnt = P::learn(profile, showing)?;
    learnt.cautions.splice(..0, Caution::about_light(pieces));
    Ok(learnt)
}

impl Showing<'_> {
    /// `light` is that on the pieces. The camera may have chosen another exposure for the bare table.
    pub fn lighting(&self, light: Light) -> Lighting {
        let (table, levels) = (Thumbnail::of(self.empty), self.empty.iter().map(|&level| u64::from(level)));
        let drift = Light::on_table(self.pieces, &table, Light::default()).gain;
        Lighting {
            brightness: levels.sum::<u64>() as f32 / self.empty.len() as f32 / 255.0,
            table: Some(table),
            lamp: Some((light.gain / drift, light.doubt.x)),
        }
    }

    /// `decoys` are marks in the picture of the bare table that look like pieces.
    pub fn table(&self, perspective: Perspective, decoys: impl Iterator<Item = Vec2>) -> Tabletop {
        Tabletop { perspective, decoys: decoys.map(|at| centred(at, size_of(self.empty))).collect() }
    }
}
